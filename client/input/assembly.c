/* Builds the records of --record. */
#include "client/input/assembly.h"

#include <stdlib.h>

#include "client/util/console.h"
#include "client/util/words.h"

void assembly_init(struct assembly *assembly, const struct format *format)
{
    *assembly = (struct assembly){.format = format};
    assembly->lengths = allocate(format->count + 1, sizeof *assembly->lengths);
}

void assembly_free(struct assembly *assembly)
{
    free(assembly->lengths);
    text_free(&assembly->fields);
}

static void start_field(struct assembly *assembly, size_t index)
{
    const struct format_field *field = &assembly->format->fields[index];
    assembly->field = index;
    assembly->missing = field->has_length ? assembly->lengths[field->length_field] : field->members;
}

enum assembled assembly_add(struct assembly *assembly, struct span number, size_t line)
{
    if (assembly->numbers++ == 0) {
        assembly->fields.length = 0;
        assembly->line = line;
        start_field(assembly, 0);
    }
    text_append(&assembly->fields, number);
    if (assembly->format->fields[assembly->field].is_length &&
        !words_to_count(number, &assembly->lengths[assembly->field]))
        return ASSEMBLED_BAD_LENGTH;
    if (--assembly->missing > 0) {
        text_append_char(&assembly->fields, MEMBER_JOINT);
        return ASSEMBLED_PART;
    }
    /* A list of no numbers is passed over. */
    while (assembly->missing == 0 && assembly->field + 1 < assembly->format->count) {
        text_append_char(&assembly->fields, ' ');
        start_field(assembly, assembly->field + 1);
    }
    if (assembly->missing > 0)
        return ASSEMBLED_PART;
    assembly->numbers = 0;
    return ASSEMBLED_WHOLE;
}

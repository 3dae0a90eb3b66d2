/* Reads the FORMAT of --head and --record into steps. */
#include "client/request/record.h"

#include <stdlib.h>

#include "base/quote.h"
#include "client/request/arithmetic.h"
#include "client/util/console.h"
#include "client/util/words.h"

struct span record_field(struct span fields, size_t index)
{
    struct span field;
    do
        span_cut(fields, ' ', &field, &fields);
    while (index-- > 0 && (fields.length > 0 || field.length > 0));
    return field;
}

bool record_matches(struct span fields, struct span others)
{
    for (;;) {
        struct span word = span_next_word(&fields);
        if (!span_matches(words_unpad(word), words_unpad(span_next_word(&others))))
            return false;
        if (word.length == 0)
            return true;
    }
}

bool record_format_find(const struct record_format *format, struct span name, size_t *field)
{
    const struct named_field *fields = format->fields;
    bool found = false;
    for (size_t i = 0; i < format->count; i++)
        if (found ? span_equals(fields[i].name, name) : span_matches(fields[i].name, name)) {
            *field = i;
            found = true;
        }
    return found;
}

static size_t add_step(struct record_format *format, struct format_step step)
{
    format->steps = reallocate(format->steps, format->step_count + 1, sizeof step);
    format->steps[format->step_count] = step;
    return format->step_count++;
}

static void add_field(struct record_format *format, struct named_field field)
{
    format->fields = reallocate(format->fields, format->count + 1, sizeof field);
    format->fields[format->count++] = field;
}

static bool mark_length(void *context, struct span name, mpz_t value)
{
    struct record_format *format = context;
    size_t field = 0;
    mpz_set_ui(value, 1);
    if (!record_format_find(format, name, &field) || format->fields[field].depth > 0)
        return false;
    format->fields[field].is_length = true;
    return true;
}

/* Takes a length off `rest`. A sum would be unclear without brackets: is a*n-1 one less of a? */
static bool read_length(struct record_format *format, struct span *rest, struct span *length,
                        const char *option)
{
    struct arithmetic arithmetic = {*rest, mark_length, format};
    mpz_t value;
    mpz_init(value);
    bool sound = arithmetic_read_product(&arithmetic, value) &&
                 (arithmetic.rest.length == 0 || !is_one_of(arithmetic.rest.start[0], "+-/"));
    mpz_clear(value);
    if (!sound)
        return complain("%s: the length %s must be made of earlier fields of one number, as in "
                        "a*n, a*(n-1) or a*n*2",
                        option, quote(span_next_word(rest)).string);
    *length = words_trim(words_between(rest->start, arithmetic.rest.start));
    *rest = arithmetic.rest;
    return true;
}

static bool read_items(struct record_format *format, struct span *rest, bool is_inner,
                       const char *option);

/* Reads NAME, NAME*LENGTH or (ITEMS)*LENGTH. */
static bool read_item(struct record_format *format, struct span *rest, bool is_inner,
                      const char *option)
{
    struct span item = *rest;
    struct span name = arithmetic_take_name(rest);
    size_t first = format->count;
    size_t loop = format->step_count;
    bool is_group = name.length == 0 && span_strip(rest, "(");
    bool repeats = is_group || words_start_with(*rest, '*');
    if (repeats)
        add_step(format, (struct format_step){STEP_LOOP, first, .is_inner = is_inner});
    if (is_group) {
        format->has_groups = true;
        if (!read_items(format, rest, true, option))
            return false;
    } else if (name.length > 0 && !ascii_is_digit(name.start[0])) {
        size_t earlier = 0;
        if (record_format_find(format, name, &earlier) &&
            span_equals(format->fields[earlier].name, name))
            return complain("%s: two fields are named %s", option, quote(name).string);
        add_step(format, (struct format_step){.kind = STEP_READ, .field = first});
        add_field(format, (struct named_field){.name = name});
    }
    if (format->count == first || (repeats && !span_strip(rest, is_group ? ")*" : "*")))
        return complain("%s: %s is not NAME, NAME*LENGTH or (FIELDS)*LENGTH", option,
                        quote(item).string);
    if (!repeats)
        return true;
    for (size_t field = first; field < format->count; field++)
        format->fields[field].depth++;
    size_t repeat = add_step(format, (struct format_step){STEP_REPEAT, .partner = loop});
    format->steps[loop].partner = repeat;
    format->steps[loop].end = format->count;
    return read_length(format, rest, &format->steps[loop].length, option);
}

static bool read_items(struct record_format *format, struct span *rest, bool is_inner,
                       const char *option)
{
    while ((*rest = span_skip_blanks(*rest)).length > 0 && !(is_inner && rest->start[0] == ')'))
        if (!read_item(format, rest, is_inner, option))
            return false;
    return true;
}

static bool read_fields(struct record_format *format, const char *text, const char *option)
{
    size_t known = format->count;
    struct span rest = span_of(text ? text : "");
    format->has_groups = false;
    bool sound = read_items(format, &rest, false, option);
    add_step(format, (struct format_step){.kind = STEP_END});
    return sound && (!text || format->count > known ||
                     complain("%s needs fields, as in 'n m set*m'", option));
}

/* The user has not chosen the names of --sized, so they give way to those of the head. */
static const char *sized_format(const struct record_format *format)
{
    size_t field = 0;
    bool has_n = record_format_find(format, span_of("n"), &field);
    if (record_format_find(format, span_of("heaps"), &field))
        return "_n _heaps*_n";
    return has_n ? "_n heaps*_n" : "n heaps*n";
}

bool record_format_read(struct record_format *format, const struct options *options)
{
    *format = (struct record_format){0};
    struct span records = span_of(options->records ? options->records : "");
    if (!read_fields(format, options->head, "--head") ||
        (options->records && !read_length(format, &records, &format->records, "--records")))
        return false;
    if (records.length > 0)
        return complain("--records takes one length, such as m or (m-1)");
    format->head_count = format->count;
    format->record_step = format->step_count;
    if (!read_fields(format, options->sized ? sized_format(format) : options->record, "--record"))
        return false;
    if (format->has_groups)
        add_field(format, (struct named_field){span_of(""), .depth = 1});
    if (record_format_width(format) == 0)
        format->columns = allocate(1, sizeof *format->columns);
    return true;
}

void record_format_free(struct record_format *format)
{
    for (size_t i = 0; i < format->count; i++)
        text_free(&format->fields[i].value);
    if (format->columns)
        free(format->columns->items);
    free(format->columns);
    free(format->fields);
    free(format->steps);
}

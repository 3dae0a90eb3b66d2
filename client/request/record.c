/* Reads the FORMAT of --head and --record into steps. */
#include "client/request/record.h"

#include "client/request/arithmetic.h"
#include "number/decimal.h"

/* A daemon takes lines of a quarter of this by default. */
#define LONGEST_MIB 256

bool record_matches(struct span fields, struct span others)
{
    for (;;) {
        const struct span word = span_next_word(&fields);
        const struct span other = span_next_word(&others);
        const bool is_same_number = span_equals(decimal_trim(word), decimal_trim(other)) &&
                                    words_are_digits(word) && words_are_digits(other);
        if (!is_same_number && !span_matches(word, other))
            return false;
        if (word.length == 0)
            return true;
    }
}

struct named_field *record_format_find(const struct record_format *format, size_t count,
                                       struct span name)
{
    struct named_field *found = NULL;
    for (size_t i = 0; i < count && name.length > 0; i++) {
        struct named_field *field = &format->fields[i];
        const bool case_counts = found || !field->value;
        if (case_counts ? span_equals(field->name, name) : span_matches(field->name, name))
            found = field;
    }
    return found;
}

struct named_field *record_format_add(struct record_format *format, struct named_field field)
{
    format->fields = pool_grow(format->fields, format->count, sizeof field);
    format->fields[format->count] = field;
    return &format->fields[format->count++];
}

static void add_field(struct record_format *format, struct span name, size_t depth)
{
    record_format_add(format, (struct named_field){name, format->count - format->head_count, depth,
                                                   .value = pool_text()});
}

static size_t add_step(struct record_format *format, struct format_step step)
{
    format->steps = pool_grow(format->steps, format->step_count, sizeof step);
    format->steps[format->step_count] = step;
    return format->step_count++;
}

static struct span mark_length(void *context, struct span name)
{
    const struct record_format *format = context;
    struct named_field *field = record_format_find(format, format->count, name);
    if (!field || field->depth > 0)
        return span_of("");
    field->is_length = true;
    return span_of("1");
}

/* Takes a length off `rest`. A sum would be unclear without brackets: is a*n-1 one less of a? */
static bool read_length(struct record_format *format, struct span *rest, struct span *length,
                        const char *option)
{
    struct arithmetic product = {*rest, mark_length, format, true};
    if (!arithmetic_evaluate(&product) ||
        (product.rest.length > 0 && is_one_of(product.rest.start[0], "+-/")))
        return complain("%s: the length %s must be made of earlier fields of one number, as in "
                        "a*n, a*(n-1) or a*n*2",
                        option, quote(span_next_word(rest)).string);
    *length = words_trim(words_between(rest->start, product.rest.start));
    *rest = product.rest;
    return true;
}

static bool read_items(struct record_format *format, struct span *rest, bool is_inner,
                       const char *option);

/* Reads NAME, NAME*LENGTH or (ITEMS)*LENGTH. */
static bool read_item(struct record_format *format, struct span *rest, bool is_inner,
                      const char *option)
{
    struct span item = *rest;
    struct span name = words_take_name(rest);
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
        const struct named_field *earlier = record_format_find(format, first, name);
        if (earlier && span_equals(earlier->name, name))
            return complain("%s: two fields are named %s", option, quote(name).string);
        add_step(format, (struct format_step){.kind = STEP_READ, .field = first});
        add_field(format, name, 0);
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
    if (record_format_find(format, format->count, span_of("heaps")))
        return "_n _heaps*_n";
    return record_format_find(format, format->count, span_of("n")) ? "_n heaps*_n" : "n heaps*n";
}

bool record_format_read(struct record_format *format, const struct options *options)
{
    /* The client holds a few copies of a line. With no daemon, they count against memory_mib. */
    format->longest_mib = MIN(LONGEST_MIB, options->limits.memory_mib / 4);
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
        add_field(format, span_of(""), 1);
    format->width = format->count - format->head_count;
    format->has_rows = format->width == 0 && options->words.length > 0;
    return true;
}

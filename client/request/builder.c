/*
 * Runs the steps of a format, and pauses at each one that needs a number. It is fed its numbers,
 * and does not fetch them, so that a second builder can follow a rival reading of the same input.
 */
#include "client/request/builder.h"

#include "client/request/arithmetic.h"
#include "number/decimal.h"

struct record_builder record_builder_make(const struct record_format *format, bool stores)
{
    return (struct record_builder){format, stores, pool_array(format->count, sizeof(size_t)),
                                   .left = pool_array(format->step_count, sizeof(size_t))};
}

struct length_scope {
    const struct record_builder *builder;
    size_t known;
    char digits[DECIMAL_WORD_SPACE];
};

static struct span look_up_length(void *context, struct span name)
{
    struct length_scope *scope = context;
    return decimal_of_word(record_builder_length(scope->builder, name, scope->known),
                           scope->digits);
}

size_t record_builder_length(const struct record_builder *builder, struct span length, size_t known)
{
    const struct named_field *field = record_format_find(builder->format, known, length);
    if (field)
        return builder->lengths[field - builder->format->fields];
    const struct pool_block *mark = pool_mark();
    struct arithmetic product = {length, look_up_length,
                                 &(struct length_scope){builder, .known = known}, true};
    const size_t value = words_count_or_max(span_of(arithmetic_evaluate(&product)));
    pool_release(mark);
    return value;
}

static inline void store(struct record_builder *builder, size_t field, struct span member)
{
    struct text *value = builder->format->fields[field].value;
    builder->bytes += member.length + 1;
    if (!builder->stores)
        return;
    if (value->length > 0)
        text_append_char(value, MEMBER_JOINT);
    text_append(value, member);
}

static void store_bracket(struct record_builder *builder, const struct format_step *loop,
                          const char *bracket)
{
    for (size_t field = loop->field; loop->is_inner && field < loop->end; field++)
        store(builder, field, span_of(bracket));
}

/* Runs on to the next step that reads a number, or to the end. Returns NULL, or a fault. */
static inline const char *advance(struct record_builder *builder)
{
    const struct format_step *steps = builder->format->steps;
    size_t at = builder->step;
    for (; steps[at].kind == STEP_LOOP || steps[at].kind == STEP_REPEAT; at++) {
        if (steps[at].kind == STEP_REPEAT) {
            at = steps[at].partner;
            builder->left[at]--;
        } else {
            builder->left[at] = record_builder_length(builder, steps[at].length, steps[at].field);
            store_bracket(builder, &steps[at], "[");
        }
        if (builder->left[at] == SIZE_MAX || builder->bytes > builder->format->longest_mib * MIB)
            return pool_format("the length of %s is below 0, or the record passes %zu MiB",
                               quote(builder->format->fields[steps[at].field].name).string,
                               builder->format->longest_mib);
        if (builder->left[at] == 0) {
            store_bracket(builder, &steps[at], "]");
            at = steps[at].partner;
        }
    }
    builder->step = at;
    builder->is_begun = steps[at].kind == STEP_READ;
    return NULL;
}

static const char *begin(struct record_builder *builder, bool in_head)
{
    const struct record_format *format = builder->format;
    const size_t end = format->head_count + (in_head ? 0 : format->width);
    for (size_t field = in_head ? 0 : format->head_count; builder->stores && field < end; field++)
        buffer_clear(format->fields[field].value);
    builder->bytes = 0;
    builder->step = in_head ? 0 : format->record_step;
    const char *fault = advance(builder);
    return fault || builder->is_begun ? fault : "the head leaves no number for a record";
}

const char *record_builder_add(struct record_builder *builder, struct span number, bool in_head)
{
    const struct record_format *format = builder->format;
    const char *fault = builder->is_begun ? NULL : begin(builder, in_head);
    if (fault)
        return fault;
    const size_t field = format->steps[builder->step++].field;
    store(builder, field, number);
    if (format->fields[field].is_length && !words_to_count(number, &builder->lengths[field]))
        return pool_format("%s is no length", quote(number).string);
    if (format->has_groups && !in_head && !format->fields[field].is_length)
        store(builder, format->count - 1, number);
    /* Most numbers are in the middle of a plain list, whose loop has just one step. */
    const struct format_step *next = &format->steps[builder->step];
    if (next->kind != STEP_REPEAT || builder->step != next->partner + 2 ||
        builder->left[next->partner] == 1 || builder->bytes > format->longest_mib * MIB)
        return advance(builder);
    builder->left[next->partner]--;
    builder->step--;
    return NULL;
}

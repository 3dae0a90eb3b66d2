/* Runs the steps of a format, and pauses at each one that needs a number. */
#include "client/request/builder.h"

#include <stdlib.h>

#include "client/request/arithmetic.h"
#include "client/util/console.h"
#include "client/util/words.h"

struct record_builder record_builder_make(struct record_format *format, struct span terminator,
                                          bool stores)
{
    return (struct record_builder){format,
                                   terminator,
                                   stores,
                                   .lengths = allocate(format->count + 1, sizeof(size_t)),
                                   .left = allocate(format->step_count, sizeof(size_t)),
                                   .in_head = format->head_count > 0,
                                   .records = SIZE_MAX};
}

void record_builder_free(struct record_builder *builder)
{
    free(builder->lengths);
    free(builder->left);
}

/* The fields that a length can see: those before its own loop. */
struct length_scope {
    struct record_format earlier;
    const size_t *lengths;
};

static bool look_up_length(void *context, struct span name, mpz_t value)
{
    const struct length_scope *scope = context;
    size_t field = 0;
    record_format_find(&scope->earlier, name, &field);
    mpz_set_ui(value, scope->lengths[field]);
    return true;
}

/* False if the length is below 0, or too large. */
static bool evaluate(const struct record_builder *builder, struct span length, size_t known,
                     size_t *count)
{
    struct length_scope scope = {{builder->format->fields, .count = known}, builder->lengths};
    size_t field = 0;
    if (record_format_find(&scope.earlier, length, &field)) {
        *count = builder->lengths[field];
        return true;
    }
    mpz_t value;
    mpz_init(value);
    arithmetic_read_product(&(struct arithmetic){length, look_up_length, &scope}, value);
    bool fits = mpz_sgn(value) >= 0 && mpz_fits_slong_p(value);
    *count = mpz_get_ui(value);
    mpz_clear(value);
    return fits;
}

static inline void store(struct record_builder *builder, size_t field, struct span member)
{
    struct text *value = &builder->format->fields[field].value;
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

/* Runs on to the next step that reads a number, or to the end. */
static enum built advance(struct record_builder *builder)
{
    const struct format_step *steps = builder->format->steps;
    for (; steps[builder->step].kind != STEP_END; builder->step++) {
        size_t at = builder->step;
        if (steps[at].kind == STEP_READ)
            return BUILT_PART;
        if (steps[at].kind == STEP_REPEAT) {
            at = steps[at].partner;
            builder->left[at]--;
        } else if (evaluate(builder, steps[at].length, steps[at].field, &builder->left[at])) {
            store_bracket(builder, &steps[at], "[");
        } else {
            return BUILT_BAD_LIST;
        }
        builder->step = at;
        if (builder->bytes > LONGEST_MIB * MIB)
            return BUILT_BAD_LIST;
        if (builder->left[at] == 0) {
            store_bracket(builder, &steps[at], "]");
            builder->step = steps[at].partner;
        }
    }
    return BUILT_WHOLE;
}

/* The terminator stands in the place of a head if there are several, and else of a record. */
static enum built begin(struct record_builder *builder)
{
    struct record_format *format = builder->format;
    size_t end = builder->in_head ? format->head_count : format->count;
    for (size_t field = builder->in_head ? 0 : format->head_count; field < end; field++)
        if (builder->stores)
            format->fields[field].value.length = 0;
    builder->is_begun = true;
    builder->bytes = 0;
    builder->step = builder->in_head ? 0 : format->record_step;
    builder->unmatched = builder->terminator;
    builder->may_terminate =
        builder->terminator.length > 0 && builder->in_head == (format->records.length > 0);
    enum built built = advance(builder);
    return built == BUILT_WHOLE ? BUILT_NOTHING : built;
}

void record_builder_count(struct record_builder *builder)
{
    builder->in_head = --builder->records == 0;
}

static enum built finish(struct record_builder *builder)
{
    const struct record_format *format = builder->format;
    builder->is_begun = false;
    if (!builder->in_head) {
        record_builder_count(builder);
        return BUILT_WHOLE;
    }
    if (format->records.length > 0 &&
        !evaluate(builder, format->records, format->head_count, &builder->records))
        return BUILT_BAD_COUNT;
    builder->in_head = builder->records == 0;
    return BUILT_HEAD;
}

enum built record_builder_add(struct record_builder *builder, struct span number)
{
    const struct record_format *format = builder->format;
    enum built built = builder->is_begun ? BUILT_PART : begin(builder);
    if (built != BUILT_PART)
        return built;
    if (builder->may_terminate)
        builder->may_terminate = record_matches(span_next_word(&builder->unmatched), number);
    size_t field = format->steps[builder->step++].field;
    store(builder, field, number);
    if (format->fields[field].is_length && !words_to_count(number, &builder->lengths[field]))
        return BUILT_BAD_LENGTH;
    if (format->has_groups && !builder->in_head && !format->fields[field].is_length)
        store(builder, format->count - 1, number);
    const struct format_step *next = &format->steps[builder->step];
    if (next->kind == STEP_REPEAT && builder->left[next->partner] > 1 &&
        builder->step == next->partner + 2 && builder->bytes <= LONGEST_MIB * MIB) {
        builder->left[next->partner]--; /* most numbers are in the middle of a list */
        builder->step--;
        return BUILT_PART;
    }
    built = advance(builder);
    return built == BUILT_WHOLE ? finish(builder) : built;
}

/* Small things to do with spans, beyond those of base/span.h. */
#include "client/util/words.h"

#include "number/decimal.h"
#include "number/numeral.h"

struct span words_trim(struct span span)
{
    span = span_skip_blanks(span);
    while (span.length > 0 && is_blank(span.start[span.length - 1]))
        span.length--;
    return span;
}

bool words_include(const char *list, struct span word)
{
    for (struct span rest = span_of(list); rest.length > 0;)
        if (span_matches(span_next_word(&rest), word))
            return true;
    return false;
}

struct span words_member(struct span list, char joint, size_t index)
{
    struct span member;
    do
        span_cut(list, joint, &member, &list);
    while (index-- > 0 && (list.length > 0 || member.length > 0));
    return member;
}

struct span words_take_name(struct span *rest)
{
    const char *start = rest->start;
    while (rest->length > 0 && is_name_byte(*rest->start))
        *rest = span_skip(*rest, 1);
    return words_between(start, rest->start);
}

struct span words_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return span_of(dot ? dot : "");
}

size_t words_count_or_max(struct span span)
{
    const struct span digits = decimal_trim(span);
    return words_are_digits(span) && digits.length <= 18 ? decimal_value(digits) : SIZE_MAX;
}

bool words_to_count(struct span span, size_t *count)
{
    const size_t value = words_count_or_max(span);
    if (value < SIZE_MAX)
        *count = value;
    return value < SIZE_MAX;
}

bool words_look_numeric(struct span word)
{
    while (word.length > 0 && is_one_of(word.start[0], "+-.,([{$='\""))
        word = span_skip(word, 1);
    span_strip(&word, "f");
    return word.length > 0 && ascii_is_digit(word.start[0]);
}

struct numeral_reading {
    struct span word;
    uint64_t value;
};

static void read_numeral(struct work *work, void *argument)
{
    struct numeral_reading *reading = argument;
    reading->value = numeral_read(work, reading->word).word;
}

/* The core's reader of numbers fails by ending its request, so it gets one of its own. */
const char *words_to_number(struct span word, uint64_t *value)
{
    struct memory memory = {.limit = default_limits.memory_mib * MIB};
    struct numeral_reading reading = {word, UINT64_MAX};
    struct work work;
    work_init(&work, &memory);
    work.limits = &default_limits;
    work.budget = &(struct budget){0};
    work.reply = &(struct text){0};
    work_run(&work, read_numeral, &reading);
    work_destroy(&work);
    *value = reading.value;
    return work.error == ERROR_NONE || work.error == ERROR_LIMIT ? NULL
                                                                 : pool_format("%s", work.message);
}

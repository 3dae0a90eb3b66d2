/* Small things to do with spans, beyond those of base/span.h. */
#include "client/util/words.h"

#include "number/decimal.h"

struct span words_trim(struct span span)
{
    span = span_skip_blanks(span);
    while (span.length > 0 && is_blank(span.start[span.length - 1]))
        span.length--;
    return span;
}

struct span words_unpad(struct span span)
{
    while (span.length > 1 && span.start[0] == '0' && ascii_is_digit(span.start[1]))
        span = span_skip(span, 1);
    return span;
}

bool words_to_count(struct span span, size_t *count)
{
    span = words_unpad(span);
    if (!words_are_digits(span) || span.length > 18)
        return false;
    *count = decimal_value(span);
    return true;
}

bool words_look_numeric(struct span word)
{
    while (word.length > 0 && is_one_of(word.start[0], "+-.,([{$='\""))
        word = span_skip(word, 1);
    span_strip(&word, "f");
    return word.length > 0 && ascii_is_digit(word.start[0]);
}

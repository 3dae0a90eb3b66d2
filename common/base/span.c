/* Cutting and comparing spans. Words may be millions of digits long, so scans go by eight bytes. */
#include "base/span.h"

#include "base/octet.h"

bool span_matches(struct span a, struct span b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (ascii_lower(a.start[i]) != ascii_lower(b.start[i]))
            return false;
    return true;
}

/* How many bytes the span starts with that are certainly no blanks; it may stop short. */
static size_t skip_printable(struct span span)
{
    size_t length = 0;
    for (; length + OCTET <= span.length; length += OCTET) {
        const uint64_t found = octet_find_below(octet_load(span.start + length), ' ' + 1);
        if (found)
            return length + octet_first(found);
    }
    return length;
}

struct span span_next_word(struct span *rest)
{
    struct span word = span_skip_blanks(*rest);
    size_t length = skip_printable(word);
    while (length < word.length && !is_blank(word.start[length]))
        length++;
    *rest = span_skip(word, length);
    return (struct span){word.start, length};
}

size_t span_count_digits(struct span span)
{
    size_t length = 0;
    while (length + OCTET <= span.length && octet_is_digits(octet_load(span.start + length)))
        length += OCTET;
    while (length < span.length && ascii_is_digit(span.start[length]))
        length++;
    return length;
}

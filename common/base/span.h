/* A view of bytes that someone else owns. It need not end in NUL, and may hold any byte. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

struct span {
    const char *start;
    size_t length;
};

static inline struct span span_of(const char *string)
{
    return (struct span){string, strlen(string)};
}

static inline struct span span_skip(struct span span, size_t count)
{
    assert(count <= span.length);
    return (struct span){span.start + count, span.length - count};
}

static inline char ascii_lower(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline bool ascii_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool is_blank(char letter)
{
    return letter == ' ' || letter == '\t';
}

static inline bool ascii_is_space(char letter)
{
    return is_blank(letter) || letter == '\n' || letter == '\r';
}

/* Like strchr, but a NUL is in no set. */
static inline bool is_one_of(char letter, const char *set)
{
    return letter != '\0' && strchr(set, letter);
}

static inline bool span_holds(struct span span, char letter)
{
    return span.length > 0 && memchr(span.start, letter, span.length);
}

static inline struct span span_skip_blanks(struct span span)
{
    while (span.length > 0 && is_blank(span.start[0]))
        span = span_skip(span, 1);
    return span;
}

static inline bool span_equals(struct span a, struct span b)
{
    return a.length == b.length && (a.length == 0 || memcmp(a.start, b.start, a.length) == 0);
}

/* Whether two spans are equal, letter case apart. */
bool span_matches(struct span a, struct span b);

/* Whether the span is this lower-case word, in any letter case. Most fail at the first letter. */
static inline bool span_is(struct span span, const char *word)
{
    if (span.length > 0 && ascii_lower(span.start[0]) != word[0])
        return false;
    const struct span name = span_of(word);
    return span.length == name.length && (span_equals(name, span) || span_matches(span, name));
}

/* Whether it starts as a game that is written out in place: one word, to the matching bracket. */
static inline bool span_is_rule(struct span span)
{
    return span.length > 4 && span.start[4] == '(' && span_is((struct span){span.start, 4}, "rule");
}

/* Removes this lower-case prefix, if the span starts with it in any letter case. */
static inline bool span_strip(struct span *span, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (span->length < length || !span_is((struct span){span->start, length}, prefix))
        return false;
    *span = span_skip(*span, length);
    return true;
}

/* Cuts at the first `mark`. Without one, `before` is the whole span and `after` is empty. */
static inline bool span_cut(struct span span, char mark, struct span *before, struct span *after)
{
    const char *found = span.length ? memchr(span.start, mark, span.length) : NULL;
    const size_t length = found ? (size_t)(found - span.start) : span.length;
    *before = (struct span){span.start, length};
    *after = span_skip(span, found ? length + 1 : length);
    return found != NULL;
}

/* Takes the next word off `rest`. Spaces and tabs separate words; past the last it is empty. */
struct span span_next_word(struct span *rest);

/* How many decimal digits the span starts with. */
size_t span_count_digits(struct span span);

/* Small things to do with spans, beyond those of base/span.h. */
#pragma once

#include <sys/param.h>

#include "base/quote.h"
#include "client/util/pool.h"
#include "syntax/reply_line.h"

/* The two arguments of a "%.*s". */
#define SPAN(span) (int)(span).length, (span).start

static inline bool is_ascii_letter(char byte)
{
    return ascii_lower(byte) >= 'a' && ascii_lower(byte) <= 'z';
}

/* Any byte outside ASCII is taken for part of a letter. */
static inline bool is_letter_byte(char byte)
{
    return is_ascii_letter(byte) || (signed char)byte < 0;
}

static inline bool is_name_byte(char byte)
{
    return is_letter_byte(byte) || ascii_is_digit(byte) || byte == '_';
}

static inline struct span words_between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static inline const char *words_end(struct span span)
{
    return span.start + span.length;
}

static inline bool words_start_with(struct span span, char letter)
{
    return span.length > 0 && span.start[0] == letter;
}

static inline bool words_end_with(struct span span, char letter)
{
    return span.length > 0 && span.start[span.length - 1] == letter;
}

static inline bool words_are_digits(struct span span)
{
    return span.length > 0 && span_count_digits(span) == span.length;
}

/* Takes the digits off the start of `rest`. */
static inline struct span words_take_digits(struct span *rest)
{
    struct span digits = {rest->start, span_count_digits(*rest)};
    *rest = span_skip(*rest, digits.length);
    return digits;
}

/* Appends the words, with the joint before them unless they or the text are empty. */
static inline void words_join(struct text *out, const char *joint, struct span words)
{
    if (out->length > 0 && words.length > 0)
        text_append_string(out, joint);
    text_append(out, words);
}

/* Without the blanks at either end. */
struct span words_trim(struct span span);

/* Whether the word is one of a list such as "and or not", letter case apart. */
bool words_include(const char *list, struct span word);

/* One of the members that `joint` separates, counted from 0. Past the last it is empty. */
struct span words_member(struct span list, char joint, size_t index);

/* Takes the letters, digits and underscores off the start of `rest`. */
struct span words_take_name(struct span *rest);

/* From the last dot of a file's name on, as in ".svg"; or an empty span. */
struct span words_extension(const char *path);

/* Reads plain decimal. False for anything else, or for more than 18 digits. */
bool words_to_count(struct span span, size_t *count);

/* The same, but it gives SIZE_MAX for a word that is no such count. */
size_t words_count_or_max(struct span span);

/*
 * Reads a number as a request would, with shorthands such as 1e9, 2^40-1 and F80. A larger number
 * than UINT64_MAX gives that value. Returns NULL, or why the word is no number.
 */
const char *words_to_number(struct span word, uint64_t *value);

/* Whether the word starts as a number does, well written or not: 12, 1O, -3, .5 or F30. */
bool words_look_numeric(struct span word);

/* A growing buffer of bytes, not ended by NUL. A zeroed struct is an empty text. */
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "base/memory.h"
#include "base/span.h"

#define PRINTF_LIKE(position)  __attribute__((format(printf, position, (position) + 1)))
#define VPRINTF_LIKE(position) __attribute__((format(printf, position, 0)))

struct text {
    char *bytes;
    size_t length;
    size_t capacity;
    struct memory *memory; /* where the capacity is booked; NULL for nowhere */
};

/* By how much the capacity would grow to make room for `extra` more bytes. */
size_t text_growth(const struct text *text, size_t extra);

/* Makes that room, even if it overdraws the account. False if the system has no memory. */
bool text_reserve(struct text *text, size_t extra);

/* The same, but it aborts if the system has no memory, as GMP does. */
void text_force_room(struct text *text, size_t extra);

/* The appenders never fail, so reserve first for anything large. */
static inline void text_append(struct text *text, struct span span)
{
    if (span.length == 0)
        return;
    if (text->capacity - text->length < span.length)
        text_force_room(text, span.length);
    memcpy(text->bytes + text->length, span.start, span.length);
    text->length += span.length;
}

static inline void text_append_string(struct text *text, const char *string)
{
    text_append(text, span_of(string));
}

static inline void text_append_char(struct text *text, char letter)
{
    text_append(text, (struct span){&letter, 1});
}

void text_append_word(struct text *text, uint64_t word);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vformat(struct text *text, const char *format, va_list arguments) VPRINTF_LIKE(2);

/* How long the formatted string would be. The arguments are not used up. */
size_t text_format_length(const char *format, va_list arguments) VPRINTF_LIKE(1);

static inline struct span text_span(const struct text *text)
{
    return (struct span){text->bytes ? text->bytes : "", text->length};
}

/* Removes the first `count` bytes. */
void text_drop(struct text *text, size_t count);

/* Frees the bytes. The text is then empty, and can be used again with the same account. */
void text_free(struct text *text);

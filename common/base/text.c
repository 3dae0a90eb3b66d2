/* A growing buffer of bytes. */
#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    LEAST_CAPACITY = 256,
};

/* It doubles while small. A large text grows by a quarter, so that little is booked unused. */
size_t text_growth(const struct text *text, size_t extra)
{
    const size_t room = text->capacity - text->length;
    if (room >= extra)
        return 0;
    const size_t step = text->capacity < 4 * MIB ? text->capacity : text->capacity / 4;
    return MAX(MAX(step, LEAST_CAPACITY), extra - room);
}

bool text_reserve(struct text *text, size_t extra)
{
    assert(extra <= SIZE_MAX / 2);
    const size_t growth = text_growth(text, extra);
    if (growth == 0)
        return true;
    char *bytes = realloc(text->bytes, text->capacity + growth);
    if (!bytes)
        return false;
    text->bytes = bytes;
    text->capacity += growth;
    if (text->memory)
        memory_overdraw(text->memory, growth);
    return true;
}

void text_force_room(struct text *text, size_t extra)
{
    if (!text_reserve(text, extra))
        abort();
}

void text_append_word(struct text *text, uint64_t word)
{
    text_format(text, "%" PRIu64, word);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_vformat(struct text *text, const char *format, va_list arguments)
{
    const size_t length = text_format_length(format, arguments);
    text_force_room(text, length + 1);
    (void)vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    text->length += length;
}

size_t text_format_length(const char *format, va_list arguments)
{
    va_list copy;
    va_copy(copy, arguments);
    const int length = vsnprintf(NULL, 0, format, copy);
    va_end(copy);
    return length > 0 ? (size_t)length : 0;
}

void text_drop(struct text *text, size_t count)
{
    assert(count <= text->length);
    text->length -= count;
    if (count > 0 && text->length > 0)
        memmove(text->bytes, text->bytes + count, text->length);
}

void text_free(struct text *text)
{
    if (text->memory && text->capacity > 0)
        memory_give(text->memory, text->capacity);
    free(text->bytes);
    *text = (struct text){.memory = text->memory};
}

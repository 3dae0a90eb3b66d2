/*
 * A text that is used again for each line. It keeps its room, unless a long line has made that
 * large: with no daemon, the room would be missing from the memory of all later requests.
 */
#pragma once

#include "base/text.h"

static inline bool buffer_is_large(const struct text *buffer)
{
    return buffer->capacity > MIB;
}

static inline void buffer_clear(struct text *buffer)
{
    if (buffer_is_large(buffer))
        text_free(buffer);
    buffer->length = 0;
}

/* Removes the first `count` bytes. */
static inline void buffer_drop(struct text *buffer, size_t count)
{
    text_drop(buffer, count);
    if (buffer_is_large(buffer) && buffer->length < buffer->capacity / 4) {
        struct text smaller = {.memory = buffer->memory};
        text_append(&smaller, text_span(buffer));
        text_free(buffer);
        *buffer = smaller;
    }
}

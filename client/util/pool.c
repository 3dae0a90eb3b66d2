/* The pool is a stack of blocks. Each block is an array or a text. */
#include "client/util/pool.h"

#include <stdio.h>
#include <stdlib.h>

#include "client/util/console.h"

static struct pool_block {
    struct pool_block *older;
    struct text text;
    max_align_t array[];
} * newest;

static struct memory *account; /* NULL for none */

void pool_book(struct memory *memory)
{
    account = memory;
}

void *pool_array(size_t count, size_t size)
{
    struct pool_block *block = calloc(1, sizeof *block + count * size);
    if (!block) {
        console_write_error(span_of("grundy: out of memory\n"), false);
        exit(STATUS_ERROR);
    }
    block->older = newest;
    newest = block;
    return block->array;
}

struct text *pool_text(void)
{
    pool_array(0, 0);
    newest->text.memory = account;
    return &newest->text;
}

/* The capacity is the next power of 2. */
void *pool_grow(void *array, size_t count, size_t size)
{
    if (count == 0)
        return pool_array(1, size);
    return count & (count - 1) ? array : memcpy(pool_array(2 * count, size), array, count * size);
}

const char *pool_vformat(const char *format, va_list values)
{
    const size_t size = text_format_length(format, values) + 1;
    char *string = pool_array(size, 1);
    (void)vsnprintf(string, size, format, values);
    return string;
}

const char *pool_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *string = pool_vformat(format, values);
    va_end(values);
    return string;
}

struct span pool_span(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const char *string = pool_vformat(format, values);
    va_end(values);
    return span_of(string);
}

struct span pool_copy(struct span span)
{
    return (struct span){memcpy(pool_array(span.length + 1, 1), span.start, span.length),
                         span.length};
}

struct pool_block *pool_mark(void)
{
    return newest;
}

void pool_release(const struct pool_block *mark)
{
    while (newest != mark) {
        struct pool_block *block = newest;
        newest = block->older;
        text_free(&block->text);
        free(block);
    }
}

/*
 * The client's memory. Whatever it allocates belongs to one pool, so a function can simply return
 * a string, and a struct needs no destructor. Most of it lasts as long as the program. A loop that
 * may run long takes a mark, and releases what each round has allocated.
 *
 * Only the main thread uses the pool. The program ends if the system has no memory.
 */
#pragma once

#include "client/util/buffer.h"

/* From now on, new texts are booked in this account. */
void pool_book(struct memory *memory);

/* An array of zeroed items, and an empty text. */
void *pool_array(size_t count, size_t size);
struct text *pool_text(void);

/* Returns the array with room for one more item. It is NULL at first, and `count` rises by 1. */
void *pool_grow(void *array, size_t count, size_t size);

/* Formatted text, as a C string or as a span. */
const char *pool_format(const char *format, ...) PRINTF_LIKE(1);
struct span pool_span(const char *format, ...) PRINTF_LIKE(1);
const char *pool_vformat(const char *format, va_list values) VPRINTF_LIKE(1);

/* A NUL follows the copy, so its start is a C string too. */
struct span pool_copy(struct span span);

/* Frees all that was allocated after the mark was taken. */
struct pool_block *pool_mark(void);
void pool_release(const struct pool_block *mark);

/* The input's bytes, as lines of UTF-8. Only source_fill() waits, so the caller decides when. */
#pragma once

#include <iconv.h>
#include <sys/types.h>

#include "client/request/record.h"
#include "client/util/queue.h"

/* How a try to read a line, a row or a record went. */
enum reading {
    READING_WHOLE,
    READING_AWAITED, /* fill the source, and try again */
    READING_ENDED,
};

struct source {
    const char *name;
    int descriptor;
    size_t read_bytes; /* the most that one fill reads */
    bool is_file;      /* a regular one, which can be read twice */
    off_t start;       /* the offset at which it was found */
    off_t size;
    off_t offset; /* of the next byte to read */

    struct text raw; /* read, but not yet decoded */
    bool started;    /* the encoding is known */
    size_t unit;     /* the bytes in a unit of UTF-16 or UTF-32; 0 for UTF-8 */
    iconv_t converter;
    bool after_cr;

    struct queue lines;
    size_t line;          /* the number of the last line taken */
    size_t overlong_line; /* that of the last line which was too long, and has lost its start */
    bool ended;
    const char *failure; /* why it ended early, or NULL */
};

/* A NULL path, or "-", is standard input. Complains and returns false on failure. */
bool source_open(struct source *source, const char *path);
void source_close(struct source *source);

/* Starts a file again. */
void source_rewind(struct source *source);

/* Reads once. */
void source_fill(struct source *source);

/* Shows the next line, without its end. It lasts until the next fill. */
enum reading source_peek(struct source *source, struct span *line);

/* Adds one more line to those that are shown. Past `most` bytes in all, there is none. */
enum reading source_peek_more(const struct source *source, struct span *lines, size_t most);

/* Moves past the lines that were shown. */
void source_take(struct source *source, struct span lines);

/* Moves past the whole lines of `held`, which is a start of the text in hand. */
void source_skip(struct source *source, struct span held);

/* Whether this is plainly the last line of a file. */
bool source_ends_with(const struct source *source, struct span line);

/* A place to come back to. It lasts until the next fill. */
struct source_place {
    size_t head;
    size_t line;
};

static inline struct source_place source_here(const struct source *source)
{
    return (struct source_place){source->lines.head, source->line};
}

void source_return(struct source *source, struct source_place place);

/* About how much of a file the lines taken so far are; 0 for a pipe. */
size_t source_percent(const struct source *source);

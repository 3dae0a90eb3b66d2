/* The input's bytes, as lines of UTF-8. */
#pragma once

#include <iconv.h>
#include <sys/types.h>

#include "client/util/console.h"

/* A place to come back to: how many bytes and how many lines lie before it. */
struct source_place {
    size_t bytes;
    size_t line;
};

struct source {
    const char *name;
    int descriptor;
    size_t read_bytes; /* the most that one read takes */
    size_t longest;    /* line, in bytes */
    bool is_file;      /* a regular one, which can be read twice */
    off_t start;       /* the offset at which it was found */
    off_t size;

    /* If set, this waits until a pipe can be read, or returns false to end the input. */
    bool (*await)(void *context);
    void *context;
    bool is_impatient; /* a pipe is not read, so it seems to end with what has come so far */

    struct text *raw; /* read, but not yet decoded */
    bool started;     /* the encoding is known */
    size_t unit;      /* the bytes in a unit of UTF-16 or UTF-32; 0 for UTF-8 */
    iconv_t converter;
    bool after_cr;

    struct text *text;        /* decoded */
    size_t dropped;           /* the bytes that came before that text */
    struct source_place next; /* of the next line. It may be set back as far as `kept`. */
    size_t kept;              /* the bytes from this place on are not dropped; SIZE_MAX for none */
    size_t overlong_line;     /* the last line that was too long, and has lost its start */
    bool ended;
    const char *failure; /* why it ended early, or NULL */
};

/* A NULL path, or "-", is standard input. Complains and returns false on failure. */
bool source_open(struct source *source, const char *path, size_t longest);

/* Starts a file again, and closes its converter. A run has one source, which is never closed. */
void source_rewind(struct source *source);

/* The text in hand, from the next line on. */
static inline struct span source_held(const struct source *source)
{
    return span_skip(text_span(source->text), source->next.bytes - source->dropped);
}

/* Shows the next line, without its end, until the next call. False at the end of the input. */
bool source_peek(struct source *source, struct span *line);

/* Adds a line to those shown, if all then fit in `most` bytes. They may move in any case. */
bool source_peek_more(struct source *source, struct span *lines, size_t most);

/* Moves past the lines, which start the text in hand. */
void source_take(struct source *source, struct span lines);

/* The same for just one line. */
static inline void source_take_line(struct source *source, struct span line)
{
    source->next.bytes += line.length + 1;
    source->next.line++;
}

/* Gives back the room of the lines that have been taken. */
void source_shrink(struct source *source);

/* Whether this is plainly the last line of a file. */
bool source_ends_with(const struct source *source, struct span line);

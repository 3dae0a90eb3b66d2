/* The lines of the input. Only source_fill() reads, so the caller decides when to wait. */
#pragma once

#include "client/input/decoder.h"
#include "client/util/queue.h"

/* The longest line or record that the client holds. A daemon takes a quarter of it by default. */
enum {
    LONGEST_MIB = 256
};

struct source {
    const char *name;
    int descriptor;
    struct decoder decoder;
    struct queue lines;
    size_t line;   /* the number of the last line taken */
    size_t size;   /* of a regular file; else 0 */
    size_t offset; /* how much of it has been read */
    bool overlong; /* the line being read is too long, and is being dropped */
    bool ended;
    bool failed; /* and the user has been told */
};

enum line_status {
    LINE_WHOLE,
    LINE_OVERLONG,
    LINE_AWAITED,
    LINE_NO_MORE,
};

/* A NULL path, or "-", is standard input. Complains and returns false on failure. */
bool source_open(struct source *source, const char *path);
void source_close(struct source *source);

/* Reads once. Call it after LINE_AWAITED. */
void source_fill(struct source *source);

/* The line lasts until the next fill. */
enum line_status source_next_line(struct source *source, struct span *line);

/* About how much of a file the lines taken so far are; 0 for a pipe. */
size_t source_percent(const struct source *source);

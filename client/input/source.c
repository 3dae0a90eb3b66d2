/* Turns the input's bytes, in pieces of any size, into lines of UTF-8. */
#include "client/input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/util/console.h"
#include "client/util/words.h"

/* The first match counts. iconv drops the mark, and takes the byte order from it. */
static const struct {
    struct span mark;
    const char *encoding;
    size_t unit;
} byte_order_marks[] = {
    {{"\xff\xfe\0\0", 4}, "UTF-32", 4}, {{"\0\0\xfe\xff", 4}, "UTF-32", 4},
    {{"\xff\xfe", 2}, "UTF-16", 2},     {{"\xfe\xff", 2}, "UTF-16", 2},
    {{"\xef\xbb\xbf", 3}, NULL, 0},
};

bool source_open(struct source *source, const char *path)
{
    *source = (struct source){.name = "stdin", .descriptor = STDIN_FILENO, .read_bytes = 64 * 1024};
    if (path && strcmp(path, "-") != 0) {
        source->name = path;
        source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    }
    struct stat about;
    if (source->descriptor < 0 || fstat(source->descriptor, &about) != 0)
        return complain("cannot read %s: %s", source->name, strerror(errno));
    source->start = source->offset = lseek(source->descriptor, 0, SEEK_CUR);
    source->is_file = S_ISREG(about.st_mode) && source->offset >= 0;
    source->size = about.st_size;
    return true;
}

static void free_buffers(struct source *source)
{
    if (source->unit > 0)
        iconv_close(source->converter);
    text_free(&source->raw);
    text_free(&source->lines.text);
}

void source_close(struct source *source)
{
    if (source->descriptor > STDIN_FILENO)
        close(source->descriptor);
    free_buffers(source);
}

void source_rewind(struct source *source)
{
    free_buffers(source);
    *source = (struct source){source->name,
                              source->descriptor,
                              source->read_bytes,
                              true,
                              source->start,
                              source->size,
                              .offset = lseek(source->descriptor, source->start, SEEK_SET)};
}

/* It waits for more bytes only while they may be a mark, since a coprocess may send just "5\n". */
static void start_decoding(struct source *source)
{
    struct span raw = text_span(&source->raw);
    for (size_t i = 0; i < sizeof byte_order_marks / sizeof *byte_order_marks; i++) {
        struct span mark = byte_order_marks[i].mark;
        if (memcmp(raw.start, mark.start, MIN(raw.length, mark.length)) != 0 ||
            (raw.length < mark.length && source->ended))
            continue;
        if (raw.length < mark.length)
            return;
        if (!byte_order_marks[i].encoding)
            text_drop(&source->raw, mark.length);
        else if ((intptr_t)(source->converter =
                                iconv_open("UTF-8", byte_order_marks[i].encoding)) == -1)
            source->failure = "this system cannot convert its encoding; save it as UTF-8";
        else
            source->unit = byte_order_marks[i].unit;
        break;
    }
    source->started = true;
}

static void convert(struct source *source, struct text *out)
{
    char *next = source->raw.bytes;
    size_t left = source->raw.length;
    while (left > 0) {
        size_t room = 2 * left;
        text_force_room(out, room);
        char *end = out->bytes + out->length;
        size_t converted = iconv(source->converter, &next, &left, &end, &room);
        out->length = (size_t)(end - out->bytes);
        if (converted != (size_t)-1 || (errno == EINVAL && !source->ended))
            break;
        size_t broken = left < source->unit ? left : source->unit;
        text_append_string(out, "\xef\xbf\xbd"); /* U+FFFD, which spoils only its own record */
        next += broken;
        left -= broken;
    }
    text_drop(&source->raw, source->raw.length - left);
}

/* A CR ends its line at once, since the LF that may follow need not have been sent. */
static void unify_line_ends(struct source *source, struct text *out, size_t from)
{
    bool after_cr = source->after_cr;
    if (!after_cr && !span_holds(span_skip(text_span(out), from), '\r'))
        return;
    char *bytes = out->bytes;
    size_t kept = from;
    for (size_t i = from, end = out->length; i < end; i++) {
        char byte = bytes[i];
        if (byte != '\n' || !after_cr)
            bytes[kept++] = (char)(byte == '\r' ? '\n' : byte);
        after_cr = byte == '\r';
    }
    source->after_cr = after_cr;
    out->length = kept;
}

static void decode(struct source *source)
{
    queue_compact(&source->lines);
    struct text *out = &source->lines.text;
    size_t from = out->length;
    if (source->unit > 0) {
        convert(source, out);
    } else {
        text_append(out, text_span(&source->raw));
        source->raw.length = 0;
    }
    unify_line_ends(source, out, from);
    struct span held = queue_span(&source->lines);
    if (source->ended &&
        (held.length > 0 ? !words_end_with(held, '\n') : source->overlong_line > source->line))
        text_append_char(out, '\n');
}

/* After a failure the unfinished line is never shown: it may be a number cut short. */
void source_fill(struct source *source)
{
    text_force_room(&source->raw, source->read_bytes);
    char *room = source->raw.bytes + source->raw.length;
    ssize_t count = read(source->descriptor, room, source->read_bytes);
    if (count >= 0) {
        source->raw.length += (size_t)count;
        source->offset += count;
        source->ended = count == 0;
    } else if (errno != EINTR && errno != EAGAIN) {
        source->failure = strerror(errno);
    }
    if (!source->started && !source->failure)
        start_decoding(source);
    if (source->failure)
        source->ended = true;
    else if (source->started)
        decode(source);
}

enum reading source_peek(struct source *source, struct span *line)
{
    if (queue_peek_line(&source->lines, line))
        return READING_WHOLE;
    if (source->overlong_line > source->line ||
        queue_span(&source->lines).length > LONGEST_MIB * MIB) {
        source->overlong_line = source->line + 1;
        source->lines.text.length = source->lines.head;
        source->lines.searched = 0;
    }
    return source->ended ? READING_ENDED : READING_AWAITED;
}

enum reading source_peek_more(const struct source *source, struct span *lines, size_t most)
{
    struct span held = queue_span(&source->lines);
    size_t reach = held.length < most ? held.length : most;
    size_t next = lines->length + 1;
    const char *end = next < reach ? memchr(held.start + next, '\n', reach - next) : NULL;
    if (!end)
        return source->ended || reach == most ? READING_ENDED : READING_AWAITED;
    *lines = words_between(held.start, end);
    return READING_WHOLE;
}

void source_take(struct source *source, struct span lines)
{
    struct queue *queue = &source->lines;
    source->line++;
    for (size_t at = queue->searched; at < lines.length; at++)
        source->line += lines.start[at] == '\n';
    queue->head += lines.length + 1;
    queue->searched = 0;
}

void source_skip(struct source *source, struct span held)
{
    const char *end = memrchr(held.start, '\n', held.length);
    if (end)
        source_take(source, words_between(held.start, end));
}

bool source_ends_with(const struct source *source, struct span line)
{
    char bytes[64];
    ssize_t count =
        pread(source->descriptor, bytes, sizeof bytes, MAX(0, source->size - (off_t)sizeof bytes));
    struct span tail = {bytes, (size_t)MAX(count, 0)};
    while (tail.length > 0 && ascii_is_space(words_end(tail)[-1]))
        tail.length--;
    const char *end = memrchr(bytes, '\n', tail.length);
    return end && span_equals(words_between(end + 1, words_end(tail)), line);
}

void source_return(struct source *source, struct source_place place)
{
    if (source->lines.head != place.head)
        source->lines.searched = 0;
    source->lines.head = place.head;
    source->line = place.line;
}

size_t source_percent(const struct source *source)
{
    off_t held = (off_t)queue_span(&source->lines).length;
    if (!source->is_file || source->offset > source->size || held >= source->offset)
        return 0;
    return (size_t)((source->offset - held) * 100 / source->size);
}

/* Turns the input's bytes, in pieces of any size, into lines of UTF-8. */
#include "client/input/source.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/util/console.h"
#include "client/util/words.h"

/* iconv must be told the encoding. A ? stands for any byte but NUL, and the first match counts. */
static const struct signature {
    char start[5];
    size_t length;
    const char *encoding;
    size_t unit;
    const char *refusal;
} signatures[] = {
    {"\xff\xfe\0\0", 4, "UTF-32LE", 4, NULL},
    {"\0\0\xfe\xff", 4, "UTF-32BE", 4, NULL},
    {"\xff\xfe", 2, "UTF-16LE", 2, NULL},
    {"\xfe\xff", 2, "UTF-16BE", 2, NULL},
    {"?\0\0\0", 4, "UTF-32LE", 4, NULL},
    {"\0\0\0?", 4, "UTF-32BE", 4, NULL},
    {"?\0?\0", 4, "UTF-16LE", 2, NULL},
    {"\0?\0?", 4, "UTF-16BE", 2, NULL},
    {"PK\3\4", 4, NULL, 0, "it is a workbook or a zip archive; save it as CSV or text"},
    {"\xd0\xcf\x11\xe0", 4, NULL, 0, "it is an Office document; save it as CSV or text"},
    {"{\\rt", 4, NULL, 0, "it is rich text; save it as plain text"},
    {"%PDF", 4, NULL, 0, "it is a PDF; copy its numbers into a text file"},
    {"\x1f\x8b", 2, NULL, 0, "it is compressed; pipe it through zcat"},
    {"", 0, NULL, 0, NULL},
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
    source->offset = lseek(source->descriptor, 0, SEEK_CUR);
    source->is_file = S_ISREG(about.st_mode) && source->offset >= 0;
    source->size = about.st_size;
    return true;
}

void source_close(struct source *source)
{
    if (source->descriptor > STDIN_FILENO && !source->is_copy)
        close(source->descriptor);
    if (source->unit > 0 && !source->is_copy)
        iconv_close(source->converter);
    text_free(&source->raw);
    text_free(&source->lines.text);
}

/* These encodings keep no state, so the copy can share the converter. */
struct source source_copy(const struct source *source)
{
    assert(source->started);
    struct source copy = *source;
    copy.is_copy = true;
    copy.raw = (struct text){0};
    copy.lines = (struct queue){0};
    text_append(&copy.raw, text_span(&source->raw));
    text_append(&copy.lines.text, queue_span(&source->lines));
    return copy;
}

/* NULL until more bytes tell. A line as short as "5\n" does not wait: a coprocess would hang. */
static const struct signature *find_signature(struct span raw, bool ended)
{
    for (const struct signature *signature = signatures;; signature++) {
        size_t at = 0;
        while (at < signature->length && at < raw.length &&
               (signature->start[at] == '?' ? raw.start[at] != '\0'
                                            : raw.start[at] == signature->start[at]))
            at++;
        if (at == signature->length)
            return signature;
        if (at == raw.length && !ended)
            return NULL;
    }
}

static void start_decoding(struct source *source)
{
    const struct signature *signature = find_signature(text_span(&source->raw), source->ended);
    if (!signature)
        return;
    source->started = true;
    source->failure = signature->refusal;
    if (!signature->encoding)
        return;
    source->converter = iconv_open("UTF-8", signature->encoding);
    if ((intptr_t)source->converter == -1)
        source->failure = "this system cannot convert its encoding; save it as UTF-8";
    else
        source->unit = signature->unit;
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
    if (source->ended && (held.length > 0 ? !words_end_with(held, '\n') : source->overlong))
        text_append_char(out, '\n');
}

/* After a failure the unfinished line is never shown: it may be a number cut short. */
void source_fill(struct source *source)
{
    assert(source->is_file || !source->is_copy);
    text_force_room(&source->raw, source->read_bytes);
    char *room = source->raw.bytes + source->raw.length;
    ssize_t count = source->is_copy
                        ? pread(source->descriptor, room, source->read_bytes, source->offset)
                        : read(source->descriptor, room, source->read_bytes);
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
    if (source->overlong || queue_span(&source->lines).length > LONGEST_MIB * MIB) {
        source->overlong = true;
        queue_clear(&source->lines);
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
    source->overlong = false;
}

void source_put_back(struct source *source, struct span lines, size_t first)
{
    source->lines.head -= lines.length + 1;
    source->line = first - 1;
}

size_t source_percent(const struct source *source)
{
    off_t held = (off_t)queue_span(&source->lines).length;
    if (!source->is_file || source->offset > source->size || held >= source->offset)
        return 0;
    return (size_t)((source->offset - held) * 100 / source->size);
}

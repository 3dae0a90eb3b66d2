/* Turns the input's bytes, in pieces of any size, into lines of UTF-8. */
#include "client/input/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/work.h"

/* The first match counts. iconv drops the mark, and takes the byte order from it. */
static const struct byte_order_mark {
    struct span bytes;
    size_t unit;
} byte_order_marks[] = {
    {{"\xff\xfe\0\0", 4}, 4}, {{"\0\0\xfe\xff", 4}, 4}, {{"\xff\xfe", 2}, 2},
    {{"\xfe\xff", 2}, 2},     {{"\xef\xbb\xbf", 3}, 0}, {{"", 0}, 0},
};

bool source_open(struct source *source, const char *path, size_t longest)
{
    *source = (struct source){.name = "stdin",
                              .descriptor = STDIN_FILENO,
                              .read_bytes = 64 * 1024,
                              .longest = longest,
                              .raw = pool_text(),
                              .text = pool_text(),
                              .kept = SIZE_MAX};
    if (path && strcmp(path, "-") != 0) {
        source->name = path;
        source->descriptor = open(path, O_RDONLY | O_CLOEXEC);
    }
    struct stat about;
    if (source->descriptor < 0 || fstat(source->descriptor, &about) != 0)
        return complain("cannot read %s: %s", source->name, strerror(errno));
    source->start = lseek(source->descriptor, 0, SEEK_CUR);
    source->is_file = S_ISREG(about.st_mode) && source->start >= 0;
    source->size = about.st_size;
    return true;
}

void source_rewind(struct source *source)
{
    if (source->unit > 0)
        iconv_close(source->converter);
    lseek(source->descriptor, source->start, SEEK_SET);
    source->raw->length = source->text->length = source->unit = 0;
    source->dropped = source->overlong_line = 0;
    source->started = source->after_cr = source->ended = false;
    source->next = (struct source_place){0};
}

/* It waits for more bytes only if they may be a mark, since a coprocess may send just "5\n". */
static void start_decoding(struct source *source)
{
    const struct span raw = text_span(source->raw);
    if (raw.length < 4 && !source->ended && memchr("\xff\xfe\xef", raw.start[0], 4))
        return;
    const struct byte_order_mark *mark = byte_order_marks;
    while (!span_equals(mark->bytes, (struct span){raw.start, MIN(raw.length, mark->bytes.length)}))
        mark++;
    if (mark->unit == 0)
        text_drop(source->raw, mark->bytes.length);
    else
        source->converter = iconv_open("UTF-8", mark->unit == 2 ? "UTF-16" : "UTF-32");
    if ((intptr_t)source->converter == -1)
        source->failure = "this system cannot convert its encoding; save it as UTF-8";
    source->unit = mark->unit;
    source->started = true;
}

/* Returns how many bytes are left over, which start a character. */
static size_t convert(const struct source *source, struct text *out)
{
    char *next = source->raw->bytes;
    size_t left = source->raw->length;
    while (left > 0) {
        size_t room = 2 * left;
        text_force_room(out, room);
        char *end = out->bytes + out->length;
        size_t converted = iconv(source->converter, &next, &left, &end, &room);
        out->length = (size_t)(end - out->bytes);
        if (converted != (size_t)-1 || (errno == EINVAL && !source->ended))
            break;
        text_append_string(out, "\xef\xbf\xbd"); /* U+FFFD, which spoils only its own record */
        next += MIN(left, source->unit);
        left -= MIN(left, source->unit);
    }
    return left;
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

/* It drops the bytes that will not be shown again, once that pays for moving the others. */
void source_shrink(struct source *source)
{
    const size_t spent = MIN(source->next.bytes, source->kept) - source->dropped;
    if (spent > source->text->length / 2) {
        buffer_drop(source->text, spent);
        source->dropped += spent;
    }
}

static void decode(struct source *source)
{
    struct text *out = source->text;
    source_shrink(source);
    const size_t from = out->length;
    size_t left_over = 0;
    if (source->unit == 0)
        text_append(out, text_span(source->raw));
    else
        left_over = convert(source, out);
    text_drop(source->raw, source->raw->length - left_over);
    unify_line_ends(source, out, from);
    const struct span held = source_held(source);
    const bool is_in_line =
        held.length > 0 ? !words_end_with(held, '\n') : source->overlong_line > source->next.line;
    if (source->ended && is_in_line) /* the last line lacks its end */
        text_append_char(out, '\n');
}

/* Reads once. After a failure the unfinished line is never shown: it may be a number cut short. */
OUT_OF_LINE static bool fill(struct source *source)
{
    if (source->ended || source->failure || (!source->is_file && source->is_impatient))
        return false;
    if (!source->is_file && source->await && !source->await(source->context))
        return false;
    struct text *raw = source->raw;
    text_force_room(raw, source->read_bytes);
    const ssize_t count = read(source->descriptor, raw->bytes + raw->length, source->read_bytes);
    if (count < 0 && errno != EINTR && errno != EAGAIN)
        source->failure = strerror(errno);
    if (count < 0)
        return true;
    raw->length += (size_t)count;
    source->ended = count == 0;
    if (!source->started)
        start_decoding(source);
    if (source->started && !source->failure)
        decode(source);
    return true;
}

/* Shows the text up to the first line end from the byte `from` on. It reads up to `most` bytes. */
static inline bool find_line_end(struct source *source, size_t from, size_t most,
                                 struct span *lines)
{
    for (;;) {
        const struct span held = source_held(source);
        const char *end = memchr(held.start + from, '\n', held.length - from);
        if (end)
            *lines = words_between(held.start, end);
        if (end || held.length > most || !fill(source))
            return end != NULL;
        from = held.length;
    }
}

bool source_peek(struct source *source, struct span *line)
{
    for (size_t most = source->longest; !find_line_end(source, 0, most, line); most = MIB) {
        if (source_held(source).length <= most)
            return false;
        source->overlong_line = source->next.line + 1;
        source->text->length -= source_held(source).length;
    }
    return true;
}

bool source_peek_more(struct source *source, struct span *lines, size_t most)
{
    struct span more = {0};
    const bool found = find_line_end(source, lines->length + 1, most, &more) && more.length < most;
    *lines = (struct span){source_held(source).start, found ? more.length : lines->length};
    return found;
}

void source_take(struct source *source, struct span lines)
{
    struct span line;
    while (span_cut(lines, '\n', &line, &lines))
        source_take_line(source, line);
    source_take_line(source, line);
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

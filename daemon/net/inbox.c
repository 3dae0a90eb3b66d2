/* Cuts what a client sends into lines. */
#include "daemon/net/inbox.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/socket.h>

void inbox_init(struct inbox *inbox, struct buffers *buffers)
{
    *inbox = (struct inbox){.buffers = buffers, .unread = span_of(""), .is_drained = true};
    inbox->kept.memory = inbox->long_line.memory = buffers->memory;
}

static void free_kept(struct inbox *inbox)
{
    inbox->buffers->backlog_bytes -= inbox->kept.capacity;
    text_free(&inbox->kept);
}

static void stop_growing(struct inbox *inbox, enum arrival due)
{
    if (inbox->is_growing)
        LIST_REMOVE(inbox, link);
    inbox->is_growing = false;
    inbox->is_drained = false;
    inbox->due = due;
}

static struct text take_long_line(struct inbox *inbox)
{
    struct text line = inbox->long_line;
    inbox->buffers->line_bytes -= line.capacity;
    inbox->long_line = (struct text){.memory = line.memory};
    return line;
}

static void free_long_line(struct inbox *inbox)
{
    struct text line = take_long_line(inbox);
    text_free(&line);
}

void inbox_clear(struct inbox *inbox)
{
    stop_growing(inbox, ARRIVAL_NONE);
    free_long_line(inbox);
    free_kept(inbox);
    inbox->unread = span_of("");
    inbox->is_drained = true;
}

/* One blank means as much as many, and so a blank line never grows long enough to be refused. */
static void shorten_indent(struct span *line)
{
    size_t blanks = line->length - span_skip_blanks(*line).length;
    if (blanks > 1)
        *line = span_skip(*line, blanks - 1);
}

static void start_long_line(struct inbox *inbox)
{
    text_append(&inbox->long_line, inbox->unread);
    inbox->buffers->line_bytes += inbox->long_line.capacity;
    inbox->unread = span_of("");
    free_kept(inbox);
    inbox->is_growing = true;
    LIST_INSERT_HEAD(&inbox->buffers->growing, inbox, link);
}

/* A comment gets no reply at any length. */
static void skip_long_line(struct inbox *inbox, enum arrival cause)
{
    struct span start = {inbox->long_line.bytes, LONG_LINE_BYTES};
    bool is_comment = core_is_silent(start) && span_holds(start, '#');
    stop_growing(inbox, is_comment ? ARRIVAL_NONE : cause);
    free_long_line(inbox);
    inbox->is_skipping = true;
}

/* Gives up the longest unfinished line, if it is far longer than `length`: it must not cost others
 * their answers. */
static bool evict_longer(struct buffers *buffers, size_t length)
{
    struct inbox *longest = LIST_FIRST(&buffers->growing);
    for (struct inbox *other = longest; other; other = LIST_NEXT(other, link))
        if (other->long_line.length > longest->long_line.length)
            longest = other;
    if (!longest || longest->long_line.length <= 2 * length)
        return false;
    skip_long_line(longest, ARRIVAL_NO_ROOM);
    return true;
}

static bool grow_long_line(struct inbox *inbox)
{
    struct buffers *buffers = inbox->buffers;
    struct text *line = &inbox->long_line;
    size_t before = line->capacity;
    while (buffers->line_bytes >= buffers_line_share(buffers) || !text_reserve(line, 1))
        if (!evict_longer(buffers, line->length))
            return false;
    buffers->line_bytes += line->capacity - before;
    return true;
}

/* Makes room to read more of the long line, or gives it up. The core holds the exact limit. */
static void make_room(struct inbox *inbox, size_t line_limit)
{
    size_t length = inbox->long_line.length;
    if (length > line_limit + strlen("\r"))
        skip_long_line(inbox, ARRIVAL_TOO_LONG);
    else if (length >= buffers_line_share(inbox->buffers))
        skip_long_line(inbox, ARRIVAL_NEVER_FITS);
    else if (length == inbox->long_line.capacity && !grow_long_line(inbox))
        skip_long_line(inbox, ARRIVAL_NO_ROOM);
}

/* Makes these bytes the unread ones, at the start of the shared buffer. */
static void borrow(struct inbox *inbox, struct span bytes)
{
    char *shared = inbox->buffers->input.bytes;
    memmove(shared, bytes.start, bytes.length);
    inbox->unread = (struct span){shared, bytes.length};
    free_kept(inbox);
}

static ssize_t read_long(struct inbox *inbox, int fd, size_t portion)
{
    struct text *line = &inbox->long_line;
    char *place = line->bytes + line->length;
    ssize_t count = recv(fd, place, MIN(portion, line->capacity - line->length), 0);
    if (count < 0)
        return count;
    struct span before;
    struct span after;
    if (span_cut((struct span){place, (size_t)count}, '\n', &before, &after) || count == 0) {
        stop_growing(inbox, ARRIVAL_LINE);
        borrow(inbox, after);
    }
    line->length += before.length;
    return count;
}

static ssize_t read_short(struct inbox *inbox, int fd, size_t portion)
{
    borrow(inbox, inbox->unread);
    ssize_t count = recv(fd, inbox->buffers->input.bytes + inbox->unread.length, portion, 0);
    if (count < 0)
        return count;
    inbox->unread.length += (size_t)count;
    inbox->is_drained = false;
    if (inbox->is_skipping) {
        struct span skipped;
        inbox->is_skipping = !span_cut(inbox->unread, '\n', &skipped, &inbox->unread);
    }
    return count;
}

bool inbox_read(struct inbox *inbox, int fd, size_t line_limit)
{
    if (!inbox->is_drained || inbox->has_ended)
        return true;
    shorten_indent(&inbox->unread);
    if (inbox->unread.length >= LONG_LINE_BYTES)
        start_long_line(inbox);
    if (inbox->is_growing)
        make_room(inbox, line_limit);

    size_t portion = buffers_portion(inbox->buffers);
    ssize_t count = (inbox->is_growing ? read_long : read_short)(inbox, fd, portion);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR;
    inbox->bytes_read += (size_t)count;
    inbox->has_ended = count == 0;
    if (inbox->is_growing)
        make_room(inbox, line_limit); /* so that a line past the limit is refused at once */
    return true;
}

enum arrival inbox_next(struct inbox *inbox, struct span *line)
{
    if (inbox->due != ARRIVAL_NONE) {
        enum arrival due = inbox->due;
        inbox->due = ARRIVAL_NONE;
        *line = text_span(&inbox->long_line);
        return due;
    }
    struct span unread = inbox->unread;
    const char *end = memchr(unread.start, '\n', unread.length);
    if (!end && (!inbox->has_ended || unread.length == 0)) {
        inbox->is_drained = true;
        return ARRIVAL_NONE;
    }
    *line = (struct span){unread.start, end ? (size_t)(end - unread.start) : unread.length};
    inbox->unread = span_skip(unread, line->length + (end != NULL));
    return ARRIVAL_LINE;
}

struct text inbox_take(struct inbox *inbox, struct span line)
{
    if (line.start == inbox->long_line.bytes)
        return take_long_line(inbox);
    struct text copy = {.memory = inbox->buffers->memory};
    text_append(&copy, line);
    return copy;
}

void inbox_keep(struct inbox *inbox)
{
    if (inbox->long_line.bytes && !inbox->is_growing && inbox->due == ARRIVAL_NONE)
        free_long_line(inbox);
    if (inbox->kept.capacity > 0) {
        if (!inbox->is_drained || inbox->unread.length == inbox->kept.length)
            return;
        borrow(inbox, inbox->unread); /* to keep no more than the unfinished line */
    }
    text_append(&inbox->kept, inbox->unread);
    inbox->buffers->backlog_bytes += inbox->kept.capacity;
    inbox->unread = text_span(&inbox->kept);
}

bool inbox_is_mid_line(const struct inbox *inbox)
{
    return inbox->is_drained && !inbox->has_ended &&
           (inbox->unread.length > 0 || inbox->is_growing || inbox->is_skipping);
}

/* Cuts what a client sends into lines. */
#include "daemon/net/buffers.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/socket.h>

void inbox_init(struct inbox *inbox, struct buffers *buffers)
{
    *inbox = (struct inbox){.buffers = buffers, .unread = span_of(""), .is_drained = true};
    inbox->kept.memory = inbox->long_line.memory = buffers->memory;
}

static void stop_growing(struct inbox *inbox, enum arrival due)
{
    inbox->is_growing = false;
    inbox->is_drained = false;
    inbox->due = due;
}

static void free_long_line(struct inbox *inbox)
{
    workers_discard(inbox->buffers->workers, &inbox->long_line);
}

void inbox_clear(struct inbox *inbox)
{
    stop_growing(inbox, ARRIVAL_NONE);
    free_long_line(inbox);
    text_free(&inbox->kept);
    inbox->unread = span_of("");
    inbox->is_drained = true;
}

/* Keeps one of the leading blanks, so that a blank line never grows long enough to be refused. */
static void shorten_indent(struct span *line)
{
    size_t blanks = line->length - span_skip_blanks(*line).length;
    if (blanks > 1)
        *line = span_skip(*line, blanks - 1);
}

static void start_long_line(struct inbox *inbox)
{
    text_append(&inbox->long_line, inbox->unread);
    inbox->unread = span_of("");
    text_free(&inbox->kept);
    inbox->is_growing = true;
}

/* A comment gets no reply at any length. */
static void skip_long_line(struct inbox *inbox, enum arrival cause)
{
    struct span start = {inbox->long_line.bytes, LONG_LINE_BYTES};
    bool is_comment = core_is_silent(start) && span_holds(start, '#');
    inbox->is_skipping = inbox->is_growing;
    stop_growing(inbox, is_comment ? ARRIVAL_NONE : cause);
    free_long_line(inbox);
}

bool inbox_refuse_long_line(struct inbox *inbox)
{
    if (!inbox->long_line.bytes)
        return false;
    skip_long_line(inbox, ARRIVAL_NO_ROOM);
    return true;
}

/* Makes room to read more of the long line, or skips it. The core checks the exact limit. */
static void make_room(struct inbox *inbox, size_t line_limit, const struct buffer_limits *limits)
{
    size_t length = inbox->long_line.length;
    if (length > line_limit + strlen("\r"))
        skip_long_line(inbox, ARRIVAL_TOO_LONG);
    else if (length >= limits->longest_line)
        skip_long_line(inbox, ARRIVAL_NEVER_FITS);
    else if (length == inbox->long_line.capacity &&
             !(limits->may_grow_line && text_reserve(&inbox->long_line, 1)))
        skip_long_line(inbox, ARRIVAL_NO_ROOM);
}

/* Makes these bytes the unread ones, at the start of the shared buffer. */
static void borrow(struct inbox *inbox, struct span bytes)
{
    assert(bytes.length <= sizeof inbox->buffers->input);
    char *shared = inbox->buffers->input;
    memmove(shared, bytes.start, bytes.length);
    inbox->unread = (struct span){shared, bytes.length};
    text_free(&inbox->kept);
}

static ssize_t read_long(struct inbox *inbox, int fd)
{
    struct text *line = &inbox->long_line;
    char *place = line->bytes + line->length;
    ssize_t count = recv(fd, place, MIN(PORTION_BYTES, line->capacity - line->length), 0);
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
    assert(inbox->unread.length < LONG_LINE_BYTES && portion <= PORTION_BYTES);
    borrow(inbox, inbox->unread);
    ssize_t count = recv(fd, inbox->buffers->input + inbox->unread.length, portion, 0);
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

bool inbox_read(struct inbox *inbox, int fd, size_t line_limit, const struct buffer_limits *limits)
{
    if (!inbox->is_drained || inbox->has_ended)
        return true;
    shorten_indent(&inbox->unread);
    if (inbox->unread.length >= LONG_LINE_BYTES)
        start_long_line(inbox);
    if (inbox->is_growing)
        make_room(inbox, line_limit, limits);

    ssize_t count =
        inbox->is_growing ? read_long(inbox, fd) : read_short(inbox, fd, limits->portion);
    if (count < 0)
        return errno == EAGAIN || errno == EINTR;
    inbox->bytes_read += (size_t)count;
    inbox->has_ended = count == 0;
    if (inbox->is_growing)
        make_room(inbox, line_limit, limits); /* so that a line past the limit is refused at once */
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
    struct text taken = {.memory = inbox->buffers->memory};
    if (line.start == inbox->long_line.bytes) {
        taken = inbox->long_line;
        inbox->long_line = (struct text){.memory = taken.memory};
    } else {
        text_append(&taken, line);
    }
    return taken;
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
    inbox->unread = text_span(&inbox->kept);
}

bool inbox_is_mid_line(const struct inbox *inbox)
{
    return inbox->is_drained && !inbox->has_ended &&
           (inbox->unread.length > 0 || inbox->is_growing || inbox->is_skipping);
}

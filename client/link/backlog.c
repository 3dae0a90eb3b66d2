/* The requests that have no reply yet. */

#include "client/link/sides.h"

void backlog_add(struct backlog *backlog, struct span request)
{
    struct text *lines = &backlog->lines;
    const size_t done = MIN(backlog->head, backlog->sent);
    if (done > lines->length / 2) {
        buffer_drop(lines, done);
        backlog->head -= done;
        backlog->sent -= done;
        backlog->released -= done;
    }
    text_append(lines, request);
    text_append_char(lines, '\n');
    char *end = lines->bytes + lines->length - 1;
    for (char *at = end - request.length; (at = memchr(at, '\n', (size_t)(end - at)));)
        *at = ' ';
    backlog->count++;
}

static struct span line_at(const struct backlog *backlog, size_t offset)
{
    const char *start = backlog->lines.bytes + offset;
    return words_between(start, memchr(start, '\n', backlog->lines.length - offset));
}

struct span backlog_first(const struct backlog *backlog)
{
    return line_at(backlog, backlog->head);
}

struct span backlog_take(struct backlog *backlog)
{
    const struct span request = backlog_first(backlog);
    backlog->head += request.length + 1;
    backlog->count--;
    if (backlog->in_flight > 0)
        backlog->in_flight--;
    else /* it was answered without being sent */
        backlog->sent = backlog->released = backlog->head;
    if (backlog->window > 0)
        backlog->window++;
    return request;
}

struct span backlog_unsent(struct backlog *backlog, bool one_by_one)
{
    const size_t window = one_by_one ? 1 : backlog->window;
    if (window == 0 || window >= backlog->count) {
        backlog->released = backlog->lines.length;
        backlog->in_flight = backlog->count;
    }
    for (; backlog->in_flight < MIN(window, backlog->count); backlog->in_flight++)
        backlog->released += line_at(backlog, backlog->released).length + 1;
    return span_skip((struct span){text_span(&backlog->lines).start, backlog->released},
                     backlog->sent);
}

void backlog_rewind(struct backlog *backlog)
{
    backlog->sent = backlog->released = backlog->head;
    backlog->in_flight = 0;
    backlog->window = 1;
}

/* Bytes that leave in the order in which they came. A zeroed struct is an empty queue. */
#pragma once

#include "client/util/buffer.h"

struct queue {
    struct text text; /* append to it by queue_room() */
    size_t head;      /* the bytes before it have left */
    size_t searched;  /* so many bytes from the head hold no LF */
};

static inline struct span queue_span(const struct queue *queue)
{
    return span_skip(text_span(&queue->text), queue->head);
}

/* Takes the first line, without its LF, if it is whole. It lasts until the queue is added to. */
static inline bool queue_take_line(struct queue *queue, struct span *line)
{
    struct span held = queue_span(queue);
    const char *end = memchr(held.start + queue->searched, '\n', held.length - queue->searched);
    queue->searched = end ? 0 : held.length;
    if (!end)
        return false;
    *line = (struct span){held.start, (size_t)(end - held.start)};
    queue->head += line->length + 1;
    return true;
}

/* The text to append to. It reuses the room of what has left, once that pays for the move. */
static inline struct text *queue_room(struct queue *queue)
{
    if (queue->head > queue->text.length / 2) {
        buffer_drop(&queue->text, queue->head);
        queue->head = 0;
    }
    return &queue->text;
}

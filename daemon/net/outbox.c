/* A client's replies, in the order of its requests. */
#include "daemon/net/buffers.h"

#include <errno.h>
#include <sys/socket.h>

#include "daemon/util/allocated.h"

enum {
    SLOTS_PER_WRITE = 256
};

void outbox_init(struct outbox *outbox, struct buffers *buffers)
{
    *outbox = (struct outbox){.buffers = buffers};
    TAILQ_INIT(&outbox->slots);
}

static struct reply_slot *add_slot(struct outbox *outbox, struct job *job)
{
    struct reply_slot *slot = allocated(malloc(sizeof *slot));
    *slot = (struct reply_slot){.job = job, .bytes.memory = outbox->buffers->memory};
    memory_overdraw(outbox->buffers->memory, sizeof *slot);
    outbox->held += sizeof *slot;
    TAILQ_INSERT_TAIL(&outbox->slots, slot, link);
    return slot;
}

void outbox_remove(struct outbox *outbox, struct reply_slot *slot)
{
    outbox->held -= sizeof *slot + slot->bytes.capacity;
    memory_give(outbox->buffers->memory, sizeof *slot);
    TAILQ_REMOVE(&outbox->slots, slot, link);
    workers_discard(outbox->buffers->workers, &slot->bytes);
    free(slot);
}

/* Empties the shared buffer into a slot, but for the bytes that are already sent. */
static void stash(struct outbox *outbox, size_t sent)
{
    struct text *replies = &outbox->buffers->replies;
    if (sent < replies->length) {
        struct reply_slot *slot = add_slot(outbox, NULL);
        text_append(&slot->bytes, span_skip(text_span(replies), sent));
        outbox->held += slot->bytes.capacity;
    }
    replies->length = 0;
}

struct reply_slot *outbox_expect(struct outbox *outbox, struct job *job)
{
    stash(outbox, 0);
    return add_slot(outbox, job);
}

void outbox_fill(struct outbox *outbox, struct reply_slot *slot, struct text *reply)
{
    assert(slot->job || slot->is_one_reply);
    outbox->held += reply->capacity - slot->bytes.capacity;
    workers_discard(outbox->buffers->workers, &slot->bytes);
    slot->job = NULL;
    slot->bytes = *reply;
    slot->is_one_reply = true;
    *reply = (struct text){.memory = reply->memory};
}

/* Counts what a write returned: a full socket is no failure, and takes no bytes. */
static bool count_sent(struct outbox *outbox, ssize_t result, size_t *sent)
{
    *sent = result > 0 ? (size_t)result : 0;
    outbox->bytes_sent += *sent;
    return result >= 0 || errno == EAGAIN || errno == EINTR;
}

static bool send_shared(struct outbox *outbox, int fd)
{
    const struct text *replies = &outbox->buffers->replies;
    if (replies->length == 0)
        return true;
    size_t sent = 0;
    bool good = count_sent(outbox, send(fd, replies->bytes, replies->length, MSG_NOSIGNAL), &sent);
    stash(outbox, sent);
    return good;
}

static size_t gather(const struct outbox *outbox, struct iovec pieces[SLOTS_PER_WRITE])
{
    size_t count = 0;
    size_t offset = outbox->offset;
    for (const struct reply_slot *slot = TAILQ_FIRST(&outbox->slots);
         slot && !slot->job && count < SLOTS_PER_WRITE; slot = TAILQ_NEXT(slot, link)) {
        if (slot->bytes.length > 0)
            pieces[count++] =
                (struct iovec){slot->bytes.bytes + offset, slot->bytes.length - offset};
        offset = 0;
    }
    return count;
}

static void remove_sent(struct outbox *outbox, size_t sent)
{
    outbox->offset += sent;
    struct reply_slot *slot = TAILQ_FIRST(&outbox->slots);
    while (slot && !slot->job && outbox->offset >= slot->bytes.length) {
        struct reply_slot *next = TAILQ_NEXT(slot, link);
        outbox->offset -= slot->bytes.length;
        outbox_remove(outbox, slot);
        slot = next;
    }
}

static bool send_slots(struct outbox *outbox, int fd)
{
    stash(outbox, 0);
    struct iovec pieces[SLOTS_PER_WRITE];
    struct msghdr message = {.msg_iov = pieces, .msg_iovlen = gather(outbox, pieces)};
    size_t sent = 0;
    if (message.msg_iovlen > 0 && !count_sent(outbox, sendmsg(fd, &message, MSG_NOSIGNAL), &sent))
        return false;
    remove_sent(outbox, sent);
    return true;
}

bool outbox_send(struct outbox *outbox, int fd)
{
    return outbox_is_empty(outbox) ? send_shared(outbox, fd) : send_slots(outbox, fd);
}

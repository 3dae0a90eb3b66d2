/* What the connections' buffers have in common, and how much of the memory they may take. */
#include "daemon/net/buffers.h"

#include <sys/param.h>

#include "daemon/work/heap.h"

enum {
    SMALL_PORTION_BYTES = 2048,
    PROGRAM_BYTES = 4 * MIB, /* code, libraries and stacks, which nobody books */
    CLIENT_BYTES = 8192,     /* what one client can overdraw in small portions */
};

void buffers_init(struct buffers *buffers, struct memory *memory)
{
    *buffers = (struct buffers){.memory = memory, .input.memory = memory, .replies.memory = memory};
    text_force_room(&buffers->input, LONG_LINE_BYTES + PORTION_BYTES);
    text_force_room(&buffers->replies, (size_t)2 * PORTION_BYTES);
    LIST_INIT(&buffers->growing);
}

void buffers_destroy(struct buffers *buffers)
{
    text_free(&buffers->input);
    text_free(&buffers->replies);
}

void buffers_configure(struct buffers *buffers, const struct settings *settings)
{
    size_t total = settings->core.limits.memory_mib * MIB;
    size_t for_clients = MIN(settings->clients * CLIENT_BYTES, total / 8);
    size_t reserve = PROGRAM_BYTES + for_clients + heap_slack(settings);
    atomic_store(&buffers->memory->limit, total - reserve);
    memory_take(buffers->memory, 0); /* evicts the tables that are past a lower limit */
}

static size_t limit_of(const struct buffers *buffers)
{
    return atomic_load_explicit(&buffers->memory->limit, memory_order_relaxed);
}

static bool is_short(const struct buffers *buffers)
{
    return buffers->backlog_bytes > limit_of(buffers) / 4 ||
           atomic_load_explicit(&buffers->memory->used, memory_order_relaxed) > limit_of(buffers);
}

size_t buffers_line_share(const struct buffers *buffers)
{
    return limit_of(buffers) / 2;
}

size_t buffers_portion(const struct buffers *buffers)
{
    return is_short(buffers) ? SMALL_PORTION_BYTES : PORTION_BYTES;
}

size_t buffers_reply_allowance(const struct buffers *buffers)
{
    return is_short(buffers) ? SMALL_PORTION_BYTES : MIB;
}

size_t buffers_reply_ceiling(const struct buffers *buffers)
{
    return is_short(buffers) ? SMALL_PORTION_BYTES : limit_of(buffers) / 32;
}

bool buffers_is_surplus(const struct buffers *buffers, size_t bytes, size_t own_backlog)
{
    return own_backlog >= buffers_reply_ceiling(buffers) &&
           own_backlog + bytes > limit_of(buffers) / 8;
}

bool buffers_admit_reply(const struct buffers *buffers, size_t bytes, size_t own_backlog)
{
    return bytes <= PORTION_BYTES || buffers->backlog_bytes + bytes <= limit_of(buffers) / 2 ||
           buffers->backlog_bytes - own_backlog <= limit_of(buffers) / 4;
}

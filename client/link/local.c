/* Answers in this process, through the core's door. */
#include <stdlib.h>

#include "client/link/sides.h"
#include "protocol/core.h"

enum {
    QUICK_STEPS = 100000,
    KEPT_REPLY_BYTES = 64 * 1024, /* a larger buffer would take memory from later requests */
};

struct local {
    struct core *core;
    struct context *context;
    struct core_settings settings;
    struct text reply;
    bool stand_in; /* no daemon was found, so `ping` and `stats` must fail */
    bool answered; /* `reply` is that of the oldest request */
};

struct local *local_new(const struct options *options)
{
    struct local *local = allocate(1, sizeof *local);
    local->settings.limits = options->limits;
    local->core = core_new(local->settings.limits.memory_mib);
    local->reply.memory = core_memory(local->core);
    local->reply.memory->limit = memory_prepare_process(options->limits.memory_mib, 1);
    local->context = context_new(local->core);
    local->stand_in = !options->local;
    return local;
}

void local_free(struct local *local)
{
    text_free(&local->reply);
    context_free(local->context);
    core_free(local->core);
    free(local);
}

static struct answer answer_first(struct local *local, struct backlog *backlog,
                                  const struct budget *budget)
{
    if (local->reply.capacity > KEPT_REPLY_BYTES)
        text_free(&local->reply);
    local->reply.length = 0;
    struct answer answer = core_answer(local->context, &local->settings, backlog_first(backlog),
                                       budget, &local->reply);
    if (answer.limit) { /* here the limits are the user's own to raise */
        local->reply.length--;
        text_format(&local->reply, "; %s--limit %s=N raises it\n",
                    local->stand_in ? "--local " : "", answer.limit->name);
    }
    if (answer.status == ANSWER_STATS)
        text_append_string(&local->reply, "err unsupported only a daemon has stats\n");
    bool for_daemon = verbs[answer.verb] && verbs[answer.verb]->needs_daemon;
    local->answered = local->reply.length > 0 && !(local->stand_in && for_daemon);
    return answer;
}

bool local_receive(struct local *local, struct backlog *backlog, struct exchange *exchange)
{
    if (!local->answered && backlog->count > 0)
        answer_first(local, backlog, &(struct budget){.quick_steps = QUICK_STEPS});
    if (!local->answered)
        return false;
    local->answered = false;
    exchange->request = backlog_take(backlog);
    exchange->reply = reply_read((struct span){local->reply.bytes, local->reply.length - 1});
    return true;
}

enum link_status local_wait(struct local *local, struct backlog *backlog,
                            const atomic_bool *cancelled)
{
    struct answer answer = answer_first(local, backlog, &(struct budget){.cancelled = cancelled});
    if (local->answered)
        return LINK_OK;
    if (answer.status == ANSWER_CANCELLED)
        return LINK_CANCELLED;
    complain("no daemon is running, and only a daemon can answer %s", verbs[answer.verb]->name);
    return LINK_LOST;
}

void local_forget(struct local *local)
{
    local->answered = false;
}

size_t local_table_length(const struct local *local)
{
    return core_table_usage(local->core).progress;
}

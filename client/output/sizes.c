/* The sizes come from the request, which may write them as shorthands, so the core reads them. */
#include "client/output/sizes.h"

#include "client/request/query.h"
#include "client/util/words.h"
#include "number/numeral.h"
#include "number/reply.h"

struct sizing {
    struct query query;
    const struct move_words *move;
    bool after;
};

static size_t index_of(struct span word)
{
    size_t index = 1;
    words_to_count(word, &index);
    return index;
}

static void write_size(struct work *work, const struct sizing *sizing, size_t heap,
                       struct span take)
{
    const struct move_words *move = sizing->move;
    struct number size = numeral_read(work, query_heap(&sizing->query, index_of(move->part), heap));
    if (sizing->after)
        size = number_subtract(work, size, numeral_read(work, take));
    if (sizing->after && move->split.length > 0 && !number_is(size, 0))
        reply_span(work, move->split);
    else
        reply_number(work, size);
}

static void write_sizes(struct work *work, void *argument)
{
    const struct sizing *sizing = argument;
    struct span heaps = sizing->move->heap;
    for (struct span takes = sizing->move->take; takes.length > 0;) {
        struct span heap;
        struct span take;
        span_cut(heaps, ',', &heap, &heaps);
        span_cut(takes, ',', &take, &takes);
        write_size(work, sizing, index_of(heap), take);
        if (takes.length > 0)
            reply_string(work, ",");
    }
}

void sizes_append(struct span request, const struct move_words *move, bool after, struct text *out)
{
    /* The request has been answered, so its numbers are within the daemon's limits. */
    static const struct limits unlimited = {.digits = UINT32_MAX,
                                            .reply_mib = UINT32_MAX,
                                            .memory_mib = UINT32_MAX,
                                            .request_seconds = UINT32_MAX};
    struct memory memory = {.limit = unlimited.memory_mib * MIB};
    struct work work;
    work_init(&work, &memory);
    work.limits = &unlimited;
    work.budget = &(struct budget){0};
    work.reply = out;
    if (work_run(&work, write_sizes, &(struct sizing){query_read(request), move, after}) !=
        WORK_DONE)
        text_append_string(out, "error");
    work_destroy(&work);
}

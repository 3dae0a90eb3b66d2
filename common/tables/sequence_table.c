/* Extends a sequence's table block by block, and notes where the default amount of work ends. */
#include "tables/sequence_table.h"

enum {
    FIRST_CHECKPOINT = 256,
};

size_t sequence_next_checkpoint(size_t length)
{
    if (length < FIRST_CHECKPOINT)
        return FIRST_CHECKPOINT;
    const int top_bit = 63 - __builtin_clzll(length);
    const size_t spacing = (size_t)1 << (top_bit - 3);
    return (length | (spacing - 1)) + 1;
}

void sequence_table_extend(struct work *work, struct table *table, size_t wanted)
{
    const struct sequence_kind *kind = (const struct sequence_kind *)table_kind_of(table);
    struct sequence_state *state = table_state(table);
    const size_t length = (wanted + SEQUENCE_BLOCK - 1) / SEQUENCE_BLOCK * SEQUENCE_BLOCK;
    void *values = table_reserve(work, table, length, kind->width);
    if (kind->prepare)
        kind->prepare(work, table, length);

    while (state->built < length && !state->overflow) {
        const uint64_t steps = kind->build(work, table, values, state->built);
        state->built += SEQUENCE_BLOCK;
        state->steps += steps;
        const bool spent =
            state->steps >= SEQUENCE_DEFAULT_STEPS || state->built >= SEQUENCE_DEFAULT_MOST;
        if (spent && !state->default_reach && sequence_is_checkpoint(state->built))
            state->default_reach = state->built;
        table_publish(table, state->built < wanted ? state->built : wanted);
        work_charge(work, steps);
    }
    table_publish(table, wanted);
}

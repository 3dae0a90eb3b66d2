/* Builds an automaton's table. */
#include "automata/draft.h"

enum {
    FIRST_SLOTS = 32,
    MOST_ENTRIES = 1 << 23,
    STEPS_PER_DRAFT = 300,
    STEPS_PER_STATE = 20,
    STEPS_PER_TRANSITION = 4,
};

uint32_t tracks_letters(const struct automata *automata, const struct tracks *tracks)
{
    uint64_t letters = 1;
    for (size_t i = 0; i < tracks->count; i++) {
        letters *= numeration_radix(automata->numeration);
        if (letters > MOST_LETTERS)
            tracks_fail_too_many(automata->work);
    }
    return (uint32_t)letters;
}

void draft_check_size(struct work *work, size_t entries)
{
    if (entries > MOST_ENTRIES)
        work_fail(work, ERROR_UNSUPPORTED, "an automaton would be too large");
}

static void set_slot_count(struct automaton_draft *draft, size_t count)
{
    draft->slots =
        work_grow(draft->work, draft->slots, &draft->slot_capacity, count, sizeof *draft->slots);
    draft->slot_count = count;
    memset(draft->slots, 0xff, count * sizeof *draft->slots);
    for (uint32_t state = 0; state < draft->states; state++)
        *draft_slot_of(draft, draft->keys[state]) = (struct draft_slot){draft->keys[state], state};
}

struct automaton_draft *draft_begin(struct automata *automata, struct tracks tracks)
{
    struct automaton_draft *draft = automata->draft;
    work_charge(draft->work, STEPS_PER_DRAFT);
    arena_release(&draft->scratch, (struct arena_mark){0});
    draft->tracks = tracks;
    draft->letters = tracks_letters(automata, &tracks);
    draft->states = 0;
    set_slot_count(draft, FIRST_SLOTS);
    return draft;
}

uint32_t draft_add(struct automaton_draft *draft, uint64_t key)
{
    const uint32_t state = draft->states;
    draft_charge(draft, STEPS_PER_STATE);
    draft_check_size(draft->work, (size_t)state * draft->letters);
    draft->keys = work_grow(draft->work, draft->keys, &draft->key_capacity, state + 1, sizeof key);
    draft->keys[draft->states++] = key;
    *draft_slot_of(draft, key) = (struct draft_slot){key, state};
    if (2 * (size_t)draft->states > draft->slot_count)
        set_slot_count(draft, 4 * draft->slot_count);
    return state;
}

uint32_t *draft_row(struct automaton_draft *draft, uint32_t state, uint64_t output)
{
    const size_t start = (size_t)state * draft->letters;
    draft_charge(draft, (uint64_t)STEPS_PER_TRANSITION * draft->letters);
    draft->outputs =
        work_grow(draft->work, draft->outputs, &draft->output_capacity, state + 1, sizeof output);
    draft->next = work_grow(draft->work, draft->next, &draft->next_capacity, start + draft->letters,
                            sizeof *draft->next);
    draft->outputs[state] = output;
    return draft->next + start;
}

const int64_t *draft_digit_sums(struct automata *automata, const struct tracks *tracks,
                                const int64_t *factors)
{
    const uint32_t letters = tracks_letters(automata, tracks);
    work_charge(automata->work, letters);
    int64_t *sums = arena_allocate(&automata->draft->scratch, letters, sizeof *sums);
    sums[0] = 0;
    size_t filled = 1;
    for (size_t track = 0; track < tracks->count; track++) {
        const size_t place = filled;
        for (; filled < place * numeration_radix(automata->numeration); filled++)
            sums[filled] = sums[filled - place] + factors[track];
    }
    return sums;
}

const int64_t *draft_letter_map(struct automata *automata, const struct tracks *tracks,
                                const uint32_t *variables, size_t count)
{
    int64_t factors[MOST_TRACKS + 1] = {0};
    int64_t place = 1;
    for (size_t i = 0; i < count; i++) {
        factors[tracks_find(tracks, variables[i])] += place;
        place *= numeration_radix(automata->numeration);
    }
    return draft_digit_sums(automata, tracks, factors);
}

const struct automaton *draft_finish_numerals(struct automata *automata)
{
    const struct automaton *a = draft_finish(automata);
    if (!automata->numeration.is_second_order)
        return a;
    return automaton_and(automata, automaton_constant(automata, a->tracks, 1), a);
}

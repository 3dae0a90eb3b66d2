/*
 * Private to automata/: the table of an automaton that is being built.
 *
 * Every construction has the same form. It names each state by a key of its own choosing, and goes
 * through the states in the order in which they were first named:
 *
 *     struct automaton_draft *draft = draft_begin(automata, tracks);
 *     draft_state(draft, start_key);
 *     for (uint32_t state = 0; state < draft->states; state++) {
 *         uint32_t *row = draft_row(draft, state, output_of(draft->keys[state]));
 *         for (uint32_t letter = 0; letter < draft->letters; letter++)
 *             row[letter] = draft_state(draft, key_after(draft->keys[state], letter));
 *     }
 *     return draft_finish(automata);
 */
#pragma once

#include "automata/automaton.h"

struct draft_slot {
    uint64_t key;
    uint32_t state; /* NO_STATE in an empty slot */
};

struct automaton_draft {
    struct work *work;
    struct tracks tracks;
    uint32_t letters;
    uint32_t states;
    uint64_t *keys;
    uint64_t *outputs;
    uint32_t *next;
    struct draft_slot *slots; /* a hash table from keys to states */
    size_t slot_count;

    size_t key_capacity;
    size_t output_capacity;
    size_t next_capacity;
    size_t slot_capacity;

    struct arena scratch;   /* for one construction: draft_begin() empties it */
    struct cell_list edges; /* these three are room for subsets.c */
    struct cell_list members;
    struct cell_list ends;
};

/* Fails the work as unsupported if a table would have more entries than is reasonable. */
void draft_check_size(struct work *work, size_t entries);

noreturn void tracks_fail_too_many(struct work *work);

struct automaton_draft *draft_begin(struct automata *automata, struct tracks tracks);

/* Adds the state for a key that has none. */
uint32_t draft_add(struct automaton_draft *draft, uint64_t key);

static inline size_t draft_hash(uint64_t key)
{
    return (key ^ key >> 31) * UINT64_C(0x9e3779b97f4a7c15) >> 32;
}

/* The slot that holds the key, or the empty one where it belongs. */
static inline struct draft_slot *draft_slot_of(const struct automaton_draft *draft, uint64_t key)
{
    for (size_t place = draft_hash(key);; place++) {
        struct draft_slot *slot = &draft->slots[place & (draft->slot_count - 1)];
        if (slot->state == NO_STATE || slot->key == key)
            return slot;
    }
}

static inline uint32_t draft_state(struct automaton_draft *draft, uint64_t key)
{
    const uint32_t state = draft_slot_of(draft, key)->state;
    return state != NO_STATE ? state : draft_add(draft, key);
}

/* Pays for steps that touch the draft's tables, which take longer once those outgrow the cache. */
static inline void draft_charge(const struct automaton_draft *draft, uint64_t steps)
{
    work_charge(draft->work, draft->states < 1 << 15 ? steps : 3 * steps);
}

/* Sets a state's output, and pays for its row of transitions, which the caller then fills. */
uint32_t *draft_row(struct automaton_draft *draft, uint32_t state, uint64_t output);

/* The minimal automaton with the draft's outputs. */
const struct automaton *draft_finish(struct automata *automata);

/* The same, but with the output 0 for words that are not numerals. */
const struct automaton *draft_finish_numerals(struct automata *automata);

/* For each letter on the tracks, the sum of its digits, each times the factor of its track. */
const int64_t *draft_digit_sums(struct automata *automata, const struct tracks *tracks,
                                const int64_t *factors);

/* For each letter on `tracks`, the letter that it shows to an automaton on these variables. */
const int64_t *draft_letter_map(struct automata *automata, const struct tracks *tracks,
                                const uint32_t *variables, size_t count);

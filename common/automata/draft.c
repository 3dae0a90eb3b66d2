/*
 * Builds an automaton's table, and minimises it by Moore's method. The states start in classes by
 * their outputs. Each round splits the classes whose states lead to different classes on some
 * letter. When a round splits nothing, the classes are the states of the minimal automaton.
 */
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
    work_charge(draft->work, STEPS_PER_STATE);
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
    work_charge(draft->work, (uint64_t)STEPS_PER_TRANSITION * draft->letters);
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

/* A class of states is named by its first state. */
struct state_partition {
    const struct automaton_draft *draft;
    uint32_t *classes; /* by state */
    uint32_t *refined; /* the same, after this round */
    bool *has_several; /* by class: whether it has more than one state, and so may be split */
    uint32_t *slots;   /* a hash table of the first states of the refined classes */
    size_t slot_count;
    uint32_t class_count;
};

static size_t hash_of_state(const struct state_partition *partition, uint32_t state,
                            uint32_t letters)
{
    const uint32_t *row = partition->draft->next + (size_t)state * letters;
    uint64_t hash = partition->draft->outputs[state] * 0x10001 + partition->classes[state];
    for (uint32_t letter = 0; letter < letters; letter++)
        hash = hash * 257 + partition->classes[row[letter]];
    return draft_hash(hash);
}

static bool are_alike(const struct state_partition *partition, uint32_t a, uint32_t b,
                      uint32_t letters)
{
    const struct automaton_draft *draft = partition->draft;
    const uint32_t *classes = partition->classes;
    const uint32_t *row_a = draft->next + (size_t)a * letters;
    const uint32_t *row_b = draft->next + (size_t)b * letters;
    if (classes[a] != classes[b] || draft->outputs[a] != draft->outputs[b])
        return false;
    for (uint32_t letter = 0; letter < letters; letter++)
        if (classes[row_a[letter]] != classes[row_b[letter]])
            return false;
    return true;
}

/* The first state so far that this one is like, which may be itself. */
static uint32_t first_alike(struct state_partition *partition, uint32_t state, uint32_t letters)
{
    work_charge(partition->draft->work, 8 + 3 * (uint64_t)letters / 2);
    for (size_t place = hash_of_state(partition, state, letters);; place++) {
        uint32_t *slot = &partition->slots[place & (partition->slot_count - 1)];
        if (*slot == NO_STATE)
            return *slot = state;
        if (are_alike(partition, *slot, state, letters))
            return *slot;
    }
}

/* One round, which looks at all the letters or at none. Returns whether a class was split. */
static bool refine(struct state_partition *partition, uint32_t letters)
{
    const uint32_t states = partition->draft->states;
    work_charge(partition->draft->work, 3 * (uint64_t)states);
    memset(partition->slots, 0xff, partition->slot_count * sizeof *partition->slots);
    uint32_t *refined = partition->refined;
    for (uint32_t state = 0; state < states; state++)
        refined[state] = partition->has_several[partition->classes[state]]
                             ? first_alike(partition, state, letters)
                             : state;
    partition->refined = partition->classes;
    partition->classes = refined;

    const uint32_t old_count = partition->class_count;
    partition->class_count = 0;
    for (uint32_t state = 0; state < states; state++) {
        partition->has_several[refined[state]] = refined[state] != state;
        partition->class_count += refined[state] == state;
    }
    return partition->class_count > old_count;
}

static struct state_partition coarsest_partition(struct automaton_draft *draft)
{
    struct state_partition partition = {
        .draft = draft,
        .classes = arena_allocate(&draft->scratch, draft->states, sizeof(uint32_t)),
        .refined = arena_allocate(&draft->scratch, draft->states, sizeof(uint32_t)),
        .has_several = arena_allocate(&draft->scratch, draft->states, sizeof(bool)),
        .slots = arena_allocate(&draft->scratch, draft->slot_count, sizeof(uint32_t)),
        .slot_count = draft->slot_count,
        .class_count = 1,
    };
    memset(partition.classes, 0, draft->states * sizeof *partition.classes);
    partition.has_several[0] = true;
    for (bool was_split = refine(&partition, 0); was_split;)
        was_split = refine(&partition, draft->letters);
    return partition;
}

/* The draft's states were named breadth first, so the first states of the classes are too. */
const struct automaton *draft_finish(struct automata *automata)
{
    struct automaton_draft *draft = automata->draft;
    const struct state_partition partition = coarsest_partition(draft);
    const uint32_t letters = draft->letters;
    uint32_t *numbers = partition.refined;
    for (uint32_t state = 0, count = 0; state < draft->states; state++)
        numbers[state] =
            partition.classes[state] == state ? count++ : numbers[partition.classes[state]];

    const size_t states = partition.class_count;
    work_charge(draft->work, states * letters);
    uint32_t *next = arena_allocate(&automata->arena, states * letters, sizeof *next);
    uint64_t *outputs = arena_allocate(&automata->arena, states, sizeof *outputs);
    struct automaton *a = arena_allocate(&automata->arena, 1, sizeof *a);
    *a = (struct automaton){draft->tracks, letters, (uint32_t)states, NO_STATE, next, outputs};
    for (uint32_t state = 0; state < draft->states; state++) {
        if (partition.classes[state] != state)
            continue;
        const uint32_t *row = draft->next + (size_t)state * letters;
        const uint32_t number = numbers[state];
        bool is_dead = draft->outputs[state] == 0;
        outputs[number] = draft->outputs[state];
        for (uint32_t letter = 0; letter < letters; letter++) {
            *next = numbers[row[letter]];
            is_dead &= *next++ == number;
        }
        if (is_dead)
            a->dead = number;
    }
    return a;
}

const struct automaton *draft_finish_numerals(struct automata *automata)
{
    const struct automaton *a = draft_finish(automata);
    if (!automata->numeration.is_second_order)
        return a;
    return automaton_and(automata, automaton_constant(automata, a->tracks, 1), a);
}

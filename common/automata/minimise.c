/*
 * Minimises a draft, by Moore's method with a list of the states that need another look.
 *
 * The states start in one class. A round splits each class by the outputs of its states, and by the
 * classes to which their letters lead. When a round splits nothing, the classes are the states of
 * the minimal automaton. One part of a split class keeps its name. So only a state that leads to a
 * renamed state can differ from its fellows in the next round, and the others are left alone. That
 * matters for the automaton of a long constant, which takes a round for each digit. The states that
 * need another look are called *suspects* below.
 */
#include "automata/draft.h"

/* Suspects of one class that are alike. */
struct state_group {
    uint32_t first;
    uint32_t size;
    uint32_t name; /* of its class, before and then after the round */
};

struct state_class {
    uint32_t size;
    uint32_t suspects;
    uint32_t largest_group; /* of its suspects, if it has any */
};

struct state_partition {
    const struct automaton_draft *draft;
    uint32_t *class_of; /* by state */
    struct state_class *classes;
    uint32_t class_count;

    uint32_t *sources;       /* the states that lead to each state in turn */
    uint32_t *source_starts; /* by state, and one more for the end */

    uint32_t *suspects; /* the states that need another look */
    uint32_t suspect_count;
    uint32_t *group_of; /* by state: NO_STATE unless it is a suspect */
    struct state_group *groups;
    uint32_t *slots; /* a hash table of the groups */
    uint32_t *renamed;
};

static void *allocate(struct automaton_draft *draft, size_t count, size_t size)
{
    return memset(arena_allocate(&draft->scratch, count, size), 0, count * size);
}

static const uint32_t *row_of(const struct automaton_draft *draft, uint32_t state)
{
    return draft->next + (size_t)state * draft->letters;
}

/* A counting sort of the transitions by their targets. Neighbours with one target count once. */
static void list_sources(struct automaton_draft *draft, struct state_partition *partition)
{
    uint32_t *starts = allocate(draft, draft->states + 1, sizeof *starts);
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint32_t *row = row_of(draft, state);
        for (uint32_t letter = 0; letter < draft->letters; letter++)
            if (letter == 0 || row[letter] != row[letter - 1])
                starts[row[letter]]++;
    }
    for (uint32_t state = 0; state < draft->states; state++)
        starts[state + 1] += starts[state];
    partition->sources = arena_allocate(&draft->scratch, starts[draft->states], sizeof(uint32_t));
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint32_t *row = row_of(draft, state);
        for (uint32_t letter = 0; letter < draft->letters; letter++)
            if (letter == 0 || row[letter] != row[letter - 1])
                partition->sources[--starts[row[letter]]] = state;
    }
    partition->source_starts = starts;
}

static size_t hash_of_state(const struct state_partition *partition, uint32_t state)
{
    const uint32_t *row = row_of(partition->draft, state);
    uint64_t hash = partition->draft->outputs[state] * 0x10001 + partition->class_of[state];
    for (uint32_t letter = 0; letter < partition->draft->letters; letter++)
        hash = hash * 257 + partition->class_of[row[letter]];
    return draft_hash(hash);
}

static bool are_alike(const struct state_partition *partition, uint32_t a, uint32_t b)
{
    const struct automaton_draft *draft = partition->draft;
    const uint32_t *class_of = partition->class_of;
    if (class_of[a] != class_of[b] || draft->outputs[a] != draft->outputs[b])
        return false;
    for (uint32_t letter = 0; letter < draft->letters; letter++)
        if (class_of[row_of(draft, a)[letter]] != class_of[row_of(draft, b)[letter]])
            return false;
    return true;
}

/* Sorts the suspects into groups, and returns how many there are. */
static uint32_t group_suspects(struct state_partition *partition)
{
    size_t slot_count = 2;
    while (slot_count < 2 * (size_t)partition->suspect_count)
        slot_count *= 2;
    memset(partition->slots, 0xff, slot_count * sizeof *partition->slots);
    struct state_group *groups = partition->groups;
    uint32_t count = 0;
    for (uint32_t i = 0; i < partition->suspect_count; i++) {
        const uint32_t state = partition->suspects[i];
        draft_charge(partition->draft, 20 + 3 * (uint64_t)partition->draft->letters / 2);
        size_t place = hash_of_state(partition, state) & (slot_count - 1);
        while (partition->slots[place] != NO_STATE &&
               !are_alike(partition, groups[partition->slots[place]].first, state))
            place = (place + 1) & (slot_count - 1);
        if (partition->slots[place] == NO_STATE) {
            groups[count] = (struct state_group){state, 0, partition->class_of[state]};
            partition->slots[place] = count++;
        }
        const uint32_t group = partition->group_of[state] = partition->slots[place];
        struct state_class *class = &partition->classes[partition->class_of[state]];
        groups[group].size++;
        if (class->suspects++ == 0 || groups[group].size > groups[class->largest_group].size)
            class->largest_group = group;
    }
    return count;
}

/* A class's name stays with its states that are no suspects, or else with its largest group. */
static void name_groups(struct state_partition *partition, uint32_t group_count)
{
    for (uint32_t i = 0; i < group_count; i++) {
        struct state_group *group = &partition->groups[i];
        struct state_class *class = &partition->classes[group->name];
        const bool stays = class->suspects == class->size && class->largest_group == i;
        if (!stays) {
            class->size -= group->size;
            class->suspects -= group->size;
            group->name = partition->class_count++;
            partition->classes[group->name] = (struct state_class){.size = group->size};
        }
    }
}

/* Moves the suspects to their new classes. Those that lead to them are the next suspects. */
static void rename_suspects(struct state_partition *partition)
{
    uint32_t renamed_count = 0;
    for (uint32_t i = 0; i < partition->suspect_count; i++) {
        const uint32_t state = partition->suspects[i];
        const uint32_t class = partition->groups[partition->group_of[state]].name;
        if (class != partition->class_of[state])
            partition->renamed[renamed_count++] = state;
        partition->class_of[state] = class;
        partition->classes[class].suspects = 0;
        partition->group_of[state] = NO_STATE;
    }
    partition->suspect_count = 0;
    for (uint32_t i = 0; i < renamed_count; i++) {
        const uint32_t *start = &partition->source_starts[partition->renamed[i]];
        draft_charge(partition->draft, 2 * (uint64_t)(start[1] - start[0]));
        for (uint32_t edge = start[0]; edge < start[1]; edge++) {
            const uint32_t source = partition->sources[edge];
            if (partition->group_of[source] == NO_STATE &&
                partition->classes[partition->class_of[source]].size > 1) {
                partition->group_of[source] = 0;
                partition->suspects[partition->suspect_count++] = source;
            }
        }
    }
}

static struct state_partition coarsest_partition(struct automaton_draft *draft)
{
    const uint32_t states = draft->states;
    draft_charge(draft, (uint64_t)states * (10 + 2 * draft->letters));
    struct state_partition partition = {
        .draft = draft,
        .class_of = allocate(draft, states, sizeof(uint32_t)),
        .classes = allocate(draft, states, sizeof(struct state_class)),
        .class_count = 1,
        .suspects = allocate(draft, states, sizeof(uint32_t)),
        .suspect_count = states,
        .group_of = allocate(draft, states, sizeof(uint32_t)),
        .groups = allocate(draft, states, sizeof(struct state_group)),
        .slots = allocate(draft, 4 * (size_t)states, sizeof(uint32_t)),
        .renamed = allocate(draft, states, sizeof(uint32_t)),
    };
    list_sources(draft, &partition);
    partition.classes[0].size = states;
    for (uint32_t state = 0; state < states; state++)
        partition.suspects[state] = state;
    while (partition.suspect_count > 0) {
        name_groups(&partition, group_suspects(&partition));
        rename_suspects(&partition);
    }
    return partition;
}

/* The draft's states were named breadth first, so the first states of the classes are too. */
const struct automaton *draft_finish(struct automata *automata)
{
    struct automaton_draft *draft = automata->draft;
    const struct state_partition partition = coarsest_partition(draft);
    const uint32_t letters = draft->letters;
    uint32_t *numbers = partition.group_of; /* by class; all are NO_STATE so far */
    uint32_t *firsts = partition.renamed;
    uint32_t states = 0;
    for (uint32_t state = 0; state < draft->states; state++)
        if (numbers[partition.class_of[state]] == NO_STATE) {
            firsts[states] = state;
            numbers[partition.class_of[state]] = states++;
        }

    draft_charge(draft, (uint64_t)states * letters);
    uint32_t *next = arena_allocate(&automata->arena, (size_t)states * letters, sizeof *next);
    uint64_t *outputs = arena_allocate(&automata->arena, states, sizeof *outputs);
    struct automaton *a = arena_allocate(&automata->arena, 1, sizeof *a);
    *a = (struct automaton){draft->tracks, letters, states, NO_STATE, next, outputs};
    for (uint32_t state = 0; state < states; state++) {
        const uint32_t *row = row_of(draft, firsts[state]);
        outputs[state] = draft->outputs[firsts[state]];
        bool is_dead = outputs[state] == 0;
        for (uint32_t letter = 0; letter < letters; letter++) {
            *next = numbers[partition.class_of[row[letter]]];
            is_dead &= *next++ == state;
        }
        if (is_dead)
            a->dead = state;
    }
    return a;
}

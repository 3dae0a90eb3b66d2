/*
 * The operations that drop tracks.
 *
 * Without some of its tracks, an automaton is nondeterministic: a letter leads to a set of states.
 * Projection makes each set that can be reached a state of its own, and there may be very many.
 * A search for an uncovered tuple needs far fewer. It runs `wanted` beside the sets, and passes
 * over a set if it has already met a subset of it beside the same state: whatever word the larger
 * set fails to cover, the subset fails to cover too. This is known as the antichain method.
 */
#include "automata/draft.h"

/* The union of some automata, on some of their tracks, and the sets of its states that were met. */
struct subsets {
    struct work *work;
    uint32_t letters;
    uint64_t *outputs;       /* by state */
    struct cell_list *edges; /* the states that follow, for each state and letter in turn */
    size_t *edge_starts;     /* by state * letters + letter, and one more for the end */

    struct cell_list *members; /* of all the sets, one after another; the last is `open` */
    struct cell_list *ends;    /* by set */
    size_t open_start;
    uint64_t *stamps; /* by state: `stamp`, if it is in the open set */
    uint64_t stamp;
};

static void open_set(struct subsets *subsets)
{
    subsets->members->count = subsets->open_start;
    subsets->stamp++;
}

static void include(struct subsets *subsets, uint32_t state)
{
    if (subsets->stamps[state] != subsets->stamp) {
        subsets->stamps[state] = subsets->stamp;
        cell_list_add(subsets->work, subsets->members, state);
    }
}

static void include_successors(struct subsets *subsets, uint32_t state, uint32_t letter)
{
    const size_t *start = &subsets->edge_starts[(size_t)state * subsets->letters + letter];
    work_charge(subsets->work, 4 + 3 * (start[1] - start[0]));
    for (size_t edge = start[0]; edge < start[1]; edge++)
        include(subsets, subsets->edges->items[edge]);
}

static struct cell_span members_of(const struct subsets *subsets, uint32_t set)
{
    const size_t start = set ? subsets->ends->items[set - 1] : 0;
    const size_t end =
        set < subsets->ends->count ? subsets->ends->items[set] : subsets->members->count;
    if (start == end)
        return (struct cell_span){NULL, 0};
    return (struct cell_span){subsets->members->items + start, end - start};
}

static struct cell_span open_members(const struct subsets *subsets)
{
    return members_of(subsets, (uint32_t)subsets->ends->count);
}

/* Makes the open set the one to which the letter leads from a set that was kept. */
static void follow(struct subsets *subsets, uint32_t set, uint32_t letter)
{
    open_set(subsets);
    const size_t end = subsets->ends->items[set];
    for (size_t i = set ? subsets->ends->items[set - 1] : 0; i < end; i++)
        include_successors(subsets, subsets->members->items[i], letter);
}

static void keep_open_set(struct subsets *subsets)
{
    subsets->open_start = subsets->members->count;
    draft_check_size(subsets->work, subsets->open_start);
    cell_list_add(subsets->work, subsets->ends, (uint32_t)subsets->open_start);
}

static bool is_within_open_set(const struct subsets *subsets, uint32_t set)
{
    const struct cell_span members = members_of(subsets, set);
    size_t found = 0;
    while (found < members.count && subsets->stamps[members.items[found]] == subsets->stamp)
        found++;
    work_charge(subsets->work, 8 + found);
    return found == members.count;
}

static uint64_t output_of(const struct subsets *subsets, uint32_t set)
{
    const struct cell_span members = members_of(subsets, set);
    uint64_t output = 0;
    for (size_t i = 0; i < members.count; i++)
        output |= subsets->outputs[members.items[i]];
    return output;
}

/* Adds the states of an automaton, with numbers from `first` on, and leaves out its dead state. */
static void add_edges(struct automata *automata, struct subsets *subsets, const struct automaton *a,
                      uint32_t first)
{
    const struct tracks *kept = &automata->draft->tracks;
    struct tracks dropped = a->tracks;
    for (size_t i = 0; i < kept->count; i++)
        dropped = tracks_without(dropped, kept->variables[i]);
    const int64_t *shown = draft_letter_map(automata, kept, a->tracks.variables, a->tracks.count);
    const int64_t *hidden =
        draft_letter_map(automata, &dropped, a->tracks.variables, a->tracks.count);
    const uint32_t hidden_count = tracks_letters(automata, &dropped);

    size_t *starts = subsets->edge_starts + (size_t)first * subsets->letters;
    for (uint32_t state = 0; state < a->states; state++) {
        subsets->outputs[first + state] = a->outputs[state];
        work_charge(automata->work, subsets->letters * (4 + 2 * (uint64_t)hidden_count));
        for (uint32_t letter = 0; letter < subsets->letters; letter++) {
            const uint32_t *row = a->next + (size_t)state * a->letters + shown[letter];
            const uint64_t stamp = ++subsets->stamp;
            for (uint32_t i = 0; i < hidden_count; i++) {
                const uint32_t next = row[hidden[i]];
                if (next != a->dead && subsets->stamps[first + next] != stamp) {
                    subsets->stamps[first + next] = stamp;
                    cell_list_add(automata->work, subsets->edges, first + next);
                }
            }
            *++starts = subsets->edges->count;
        }
    }
}

/*
 * The union on the draft's tracks, with its start as the open set. A dropped number may be longer
 * than the kept ones, so the start holds every state to which their leading zeros can lead.
 */
static struct subsets subsets_new(struct automata *automata, const struct automaton *const *parts,
                                  size_t count)
{
    struct automaton_draft *draft = automata->draft;
    size_t states = 0;
    for (size_t i = 0; i < count; i++)
        states += parts[i]->states;
    draft_check_size(automata->work, states * draft->letters);
    struct subsets subsets = {
        .work = automata->work,
        .letters = draft->letters,
        .outputs = arena_allocate(&draft->scratch, states, sizeof(uint64_t)),
        .edges = &draft->edges,
        .edge_starts = arena_allocate(&draft->scratch, states * draft->letters + 1, sizeof(size_t)),
        .members = &draft->members,
        .ends = &draft->ends,
        .stamps = arena_allocate(&draft->scratch, states, sizeof(uint64_t)),
    };
    memset(subsets.stamps, 0, states * sizeof *subsets.stamps);
    draft->edges.count = draft->ends.count = subsets.edge_starts[0] = 0;
    for (uint32_t i = 0, first = 0; i < count; first += parts[i++]->states)
        add_edges(automata, &subsets, parts[i], first);

    open_set(&subsets);
    for (uint32_t i = 0, first = 0; i < count; first += parts[i++]->states)
        include(&subsets, first);
    for (size_t i = 0; i < subsets.members->count; i++)
        include_successors(&subsets, subsets.members->items[i], 0);
    return subsets;
}

/* A hash that does not depend on the order of the members. */
static uint64_t hash_of_open_set(const struct subsets *subsets)
{
    const struct cell_span members = open_members(subsets);
    uint64_t hash = 0;
    for (size_t i = 0; i < members.count; i++) {
        const uint64_t mixed = (members.items[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
        hash += mixed * (mixed >> 32);
    }
    return hash;
}

/* The draft's state for the open set. Its key is the set's hash, or the next that is free. */
static uint32_t state_of_open_set(struct automaton_draft *draft, struct subsets *subsets)
{
    const size_t size = open_members(subsets).count;
    for (uint64_t key = hash_of_open_set(subsets);; key++) {
        const uint32_t state = draft_state(draft, key);
        if (state == subsets->ends->count) {
            keep_open_set(subsets);
            return state;
        }
        if (members_of(subsets, state).count == size && is_within_open_set(subsets, state))
            return state;
    }
}

const struct automaton *automaton_project(struct automata *automata, const struct automaton *a,
                                          struct tracks kept)
{
    struct tracks tracks = a->tracks;
    for (size_t i = 0; i < a->tracks.count; i++)
        if (tracks_find(&kept, a->tracks.variables[i]) == kept.count)
            tracks = tracks_without(tracks, a->tracks.variables[i]);
    if (tracks.count == a->tracks.count)
        return a;

    struct automaton_draft *draft = draft_begin(automata, tracks);
    struct subsets subsets = subsets_new(automata, &a, 1);
    state_of_open_set(draft, &subsets);
    for (uint32_t state = 0; state < draft->states; state++) {
        uint32_t *row = draft_row(draft, state, output_of(&subsets, state));
        for (uint32_t letter = 0; letter < draft->letters; letter++) {
            follow(&subsets, state, letter);
            row[letter] = state_of_open_set(draft, &subsets);
        }
    }
    return draft_finish(automata);
}

/* The sets kept beside one state of `wanted`. A summary has bit m % 64 for each member m. */
struct antichain {
    struct chain_link {
        uint64_t summary;
        uint32_t set;
    } * links;
    size_t count;
    size_t capacity;
};

/* Keeps the open set, unless the antichain has a subset of it. */
static bool join_antichain(struct antichain *chain, struct subsets *subsets)
{
    const struct cell_span members = open_members(subsets);
    uint64_t summary = 0;
    for (size_t i = 0; i < members.count; i++)
        summary |= UINT64_C(1) << members.items[i] % 64;
    work_charge(subsets->work, 10 + members.count + chain->count / 2);
    for (size_t i = 0; i < chain->count; i++)
        if (!(chain->links[i].summary & ~summary) &&
            is_within_open_set(subsets, chain->links[i].set))
            return false;
    chain->links = work_grow(subsets->work, chain->links, &chain->capacity, chain->count + 1,
                             sizeof *chain->links);
    chain->links[chain->count++] = (struct chain_link){summary, (uint32_t)subsets->ends->count};
    keep_open_set(subsets);
    return true;
}

bool automaton_uncovered(struct automata *automata, const struct automaton *wanted,
                         const struct automaton *const *others, size_t count, struct example *found)
{
    struct work *work = automata->work;
    struct automaton_draft *draft = draft_begin(automata, wanted->tracks);
    struct subsets subsets = subsets_new(automata, others, count);
    struct antichain *chains = arena_allocate(&draft->scratch, wanted->states, sizeof *chains);
    memset(chains, 0, wanted->states * sizeof *chains);
    struct word_tree words = {0};  /* by set: the word that led to it */
    struct cell_list states = {0}; /* and the state of `wanted` after that word */

    join_antichain(&chains[0], &subsets);
    word_tree_add(work, &words, NO_STATE, 0);
    cell_list_add(work, &states, 0);
    for (uint32_t set = 0; set < states.count; set++) {
        const uint32_t state = states.items[set];
        if (wanted->outputs[state] & ~output_of(&subsets, set)) {
            *found =
                (struct example){wanted->tracks, word_tree_word(&automata->arena, &words, set)};
            return true;
        }
        for (uint32_t letter = 0; letter < wanted->letters; letter++) {
            const uint32_t next = automaton_step(wanted, state, letter);
            if (next == wanted->dead)
                continue;
            follow(&subsets, set, letter);
            if (join_antichain(&chains[next], &subsets)) {
                word_tree_add(work, &words, set, letter);
                cell_list_add(work, &states, next);
            }
        }
    }
    return false;
}

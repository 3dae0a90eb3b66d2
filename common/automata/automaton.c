/* Tracks, and the operations that need no subsets: products, renaming and the shortest word. */
#include "automata/digits.h"
#include "automata/draft.h"

#define DEAD_KEY UINT64_MAX

struct automata *automata_new(struct work *work, struct numeration numeration)
{
    struct automaton_draft *draft = work_allocate(work, 1, sizeof *draft);
    *draft = (struct automaton_draft){.work = work, .scratch = {.work = work}};
    struct automata *automata = work_allocate(work, 1, sizeof *automata);
    *automata = (struct automata){work, numeration, {.work = work}, draft};
    return automata;
}

void tracks_fail_too_many(struct work *work)
{
    work_fail(work, ERROR_UNSUPPORTED, "too many numbers depend on one another for an automaton");
}

struct tracks tracks_below(size_t count)
{
    struct tracks tracks = {.count = count};
    for (uint32_t i = 0; i < count; i++)
        tracks.variables[i] = i;
    return tracks;
}

size_t tracks_find(const struct tracks *tracks, size_t variable)
{
    size_t place = 0;
    while (place < tracks->count && tracks->variables[place] != variable)
        place++;
    return place;
}

struct tracks tracks_with(struct work *work, struct tracks tracks, size_t variable)
{
    if (tracks_find(&tracks, variable) < tracks.count)
        return tracks;
    if (tracks.count == MOST_TRACKS)
        tracks_fail_too_many(work);
    size_t place = tracks.count++;
    for (; place > 0 && tracks.variables[place - 1] > variable; place--)
        tracks.variables[place] = tracks.variables[place - 1];
    tracks.variables[place] = (uint32_t)variable;
    return tracks;
}

struct tracks tracks_without(struct tracks tracks, size_t variable)
{
    struct tracks rest = {0};
    for (size_t i = 0; i < tracks.count; i++)
        if (tracks.variables[i] != variable)
            rest.variables[rest.count++] = tracks.variables[i];
    return rest;
}

/* The letter's tracks, a bit for each, whose digits are `least` or more. */
static uint64_t tracks_reaching(uint32_t letter, unsigned radix, unsigned least)
{
    uint64_t bits = 0;
    for (uint64_t bit = 1; letter > 0; letter /= radix, bit *= 2)
        bits |= letter % radix >= least ? bit : 0;
    return bits;
}

/* A state is the set of tracks whose last digit was the highest, and whose next must thus be 0. */
const struct automaton *automaton_constant(struct automata *automata, struct tracks tracks,
                                           uint64_t output)
{
    const struct numeration numeration = automata->numeration;
    const unsigned radix = numeration_radix(numeration);
    const bool may_end_high = numeration_may_end_high(numeration);
    struct automaton_draft *draft = draft_begin(automata, tracks);
    draft_state(draft, 0);
    uint64_t *nonzero = arena_allocate(&draft->scratch, draft->letters, sizeof *nonzero);
    uint64_t *highest = arena_allocate(&draft->scratch, draft->letters, sizeof *highest);
    for (uint32_t letter = 0; letter < draft->letters; letter++) {
        nonzero[letter] = tracks_reaching(letter, radix, 1);
        highest[letter] = tracks_reaching(letter, radix, numeration.multiplier);
    }
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint64_t key = draft->keys[state];
        const bool accepts = key == 0 || (key != DEAD_KEY && may_end_high);
        uint32_t *row = draft_row(draft, state, accepts ? output : 0);
        for (uint32_t letter = 0; letter < draft->letters; letter++) {
            const bool is_dead = key == DEAD_KEY || key & nonzero[letter];
            row[letter] = draft_state(draft, is_dead ? DEAD_KEY : highest[letter]);
        }
    }
    return draft_finish(automata);
}

/* Drafts a copy of the table, in which track i is that of variables[i]. */
static struct automaton_draft *draft_copy(struct automata *automata, const struct automaton *a,
                                          const uint32_t *variables)
{
    struct tracks tracks = {0};
    for (size_t i = 0; i < a->tracks.count; i++)
        tracks = tracks_with(automata->work, tracks, variables[i]);
    struct automaton_draft *draft = draft_begin(automata, tracks);
    draft_state(draft, 0);
    const int64_t *letters = draft_letter_map(automata, &tracks, variables, a->tracks.count);
    for (uint32_t state = 0; state < draft->states; state++) {
        const uint32_t old = (uint32_t)draft->keys[state];
        uint32_t *row = draft_row(draft, state, a->outputs[old]);
        for (uint32_t letter = 0; letter < draft->letters; letter++)
            row[letter] = draft_state(draft, automaton_step(a, old, (uint32_t)letters[letter]));
    }
    return draft;
}

const struct automaton *automaton_of_table(struct automata *automata, const struct automaton *table)
{
    draft_copy(automata, table, table->tracks.variables);
    const struct automaton *a = draft_finish_numerals(automata);
    if (automaton_step(a, 0, 0) != 0)
        work_fail(automata->work, ERROR_INVALID, "an automaton must ignore leading zeros");
    return a;
}

const struct automaton *automaton_map(struct automata *automata, const struct automaton *a,
                                      uint64_t (*function)(uint64_t output))
{
    struct automaton_draft *draft = draft_copy(automata, a, a->tracks.variables);
    for (uint32_t state = 0; state < draft->states; state++)
        draft->outputs[state] = draft->outputs[state] ? function(draft->outputs[state]) : 0;
    return draft_finish(automata);
}

const struct automaton *automaton_select(struct automata *automata, const struct automaton *a,
                                         uint64_t bits)
{
    struct automaton_draft *draft = draft_copy(automata, a, a->tracks.variables);
    for (uint32_t state = 0; state < draft->states; state++)
        draft->outputs[state] = (draft->outputs[state] & bits) != 0;
    return draft_finish(automata);
}

const struct automaton *automaton_rename(struct automata *automata, const struct automaton *a,
                                         const uint32_t *variables)
{
    for (size_t i = 1; i < a->tracks.count; i++)
        if (variables[i - 1] >= variables[i]) {
            draft_copy(automata, a, variables);
            return draft_finish(automata);
        }
    /* The tracks keep their order, so the table serves as it is. */
    struct automaton *renamed = arena_allocate(&automata->arena, 1, sizeof *renamed);
    *renamed = *a;
    for (size_t i = 0; i < a->tracks.count; i++)
        renamed->tracks.variables[i] = variables[i];
    return renamed;
}

const struct automaton *automaton_replace(struct automata *automata, const struct automaton *a,
                                          size_t old, size_t new)
{
    struct tracks tracks = a->tracks;
    const size_t track = tracks_find(&tracks, old);
    if (track < tracks.count)
        tracks.variables[track] = (uint32_t) new;
    return automaton_rename(automata, a, tracks.variables);
}

/* How a product's output comes from those of its sides. It is 0 unless a needed side accepts. */
struct connective {
    uint64_t (*function)(uint64_t a, uint64_t b);
    bool needs_a;
    bool needs_b;
};

/* Runs both automata at once. A state's key is the pair of their states. */
static void draft_product(struct automata *automata, const struct automaton *a,
                          const struct automaton *b, struct connective connective)
{
    struct tracks tracks = a->tracks;
    for (size_t i = 0; i < b->tracks.count; i++)
        tracks = tracks_with(automata->work, tracks, b->tracks.variables[i]);
    struct automaton_draft *draft = draft_begin(automata, tracks);
    draft_state(draft, 0);
    const int64_t *map_a =
        draft_letter_map(automata, &tracks, a->tracks.variables, a->tracks.count);
    const int64_t *map_b =
        draft_letter_map(automata, &tracks, b->tracks.variables, b->tracks.count);
    const uint32_t fatal_a = connective.needs_a ? a->dead : NO_STATE;
    const uint32_t fatal_b = connective.needs_b ? b->dead : NO_STATE;
    const uint32_t letters = draft->letters;
    uint32_t dead = NO_STATE;
    for (uint32_t state = 0; state < draft->states; state++) {
        /* The dead state of the product keeps the key of the first pair that was fatal. */
        const uint32_t x = (uint32_t)(draft->keys[state] >> 32);
        const uint32_t y = (uint32_t)draft->keys[state];
        const bool is_refused =
            (connective.needs_a && !a->outputs[x]) || (connective.needs_b && !b->outputs[y]);
        uint32_t *row = draft_row(
            draft, state, is_refused ? 0 : connective.function(a->outputs[x], b->outputs[y]));
        const uint32_t *row_a = a->next + (size_t)x * a->letters;
        const uint32_t *row_b = b->next + (size_t)y * b->letters;
        for (uint32_t letter = 0; letter < letters; letter++) {
            const uint32_t next_x = row_a[map_a[letter]];
            const uint32_t next_y = row_b[map_b[letter]];
            const bool is_fatal = next_x == fatal_a || next_y == fatal_b;
            if (is_fatal && dead != NO_STATE) {
                row[letter] = dead;
                continue;
            }
            row[letter] = draft_state(draft, (uint64_t)next_x << 32 | next_y);
            dead = is_fatal ? row[letter] : dead;
        }
    }
}

static const struct automaton *product(struct automata *automata, const struct automaton *a,
                                       const struct automaton *b, struct connective connective)
{
    draft_product(automata, a, b, connective);
    /* A side that accepts vouches only for the numerals on its own tracks. */
    const size_t tracks = automata->draft->tracks.count;
    const bool is_vouched =
        (connective.needs_a && connective.needs_b) ||
        (a->tracks.count == tracks && (connective.needs_a || b->tracks.count == tracks));
    return is_vouched ? draft_finish(automata) : draft_finish_numerals(automata);
}

static uint64_t second(uint64_t a UNUSED, uint64_t b)
{
    return b;
}

static uint64_t united(uint64_t a, uint64_t b)
{
    return a | b;
}

static uint64_t first_unless_second(uint64_t a, uint64_t b)
{
    return b ? 0 : a;
}

const struct automaton *automaton_and(struct automata *automata, const struct automaton *a,
                                      const struct automaton *b)
{
    if (a->tracks.count == 0 && !automaton_is_empty(a))
        return b;
    return product(automata, a, b, (struct connective){second, true, true});
}

const struct automaton *automaton_or(struct automata *automata, const struct automaton *a,
                                     const struct automaton *b)
{
    return product(automata, a, b, (struct connective){united, false, false});
}

const struct automaton *automaton_minus(struct automata *automata, const struct automaton *a,
                                        const struct automaton *b)
{
    return product(automata, a, b, (struct connective){first_unless_second, true, false});
}

const struct automaton *automaton_combine(struct automata *automata, const struct automaton *a,
                                          const struct automaton *b,
                                          uint64_t (*function)(uint64_t a, uint64_t b))
{
    return product(automata, a, b, (struct connective){function, true, true});
}

const struct automaton *automaton_not(struct automata *automata, const struct automaton *a)
{
    return automaton_minus(automata, automaton_constant(automata, a->tracks, 1), a);
}

/* States are numbered breadth first, so the first that accepts has the word that is wanted. */
bool automaton_example(struct automata *automata, const struct automaton *a, struct example *found)
{
    if (automaton_is_empty(a))
        return false;
    struct word_tree tree = {0};
    word_tree_add(automata->work, &tree, NO_STATE, 0);
    uint32_t state = 0;
    for (; !a->outputs[state]; state++) {
        work_charge(automata->work, a->letters);
        for (uint32_t letter = 0; letter < a->letters; letter++)
            if (automaton_step(a, state, letter) == tree.parents.count)
                word_tree_add(automata->work, &tree, state, letter);
    }
    *found = (struct example){a->tracks, word_tree_word(&automata->arena, &tree, state)};
    return true;
}

struct value example_number(struct automata *automata, const struct example *example,
                            size_t variable)
{
    const size_t track = tracks_find(&example->tracks, variable);
    const unsigned radix = numeration_radix(automata->numeration);
    uint32_t place = 1;
    for (size_t i = 0; i < track; i++)
        place *= radix;
    const size_t length = example->word.length;
    struct digits digits = {0};
    digits_clear(automata->work, &digits, length);
    for (size_t i = 0; i < length; i++)
        digits.at[length - 1 - i] = (uint8_t)(example->word.letters[i] / place % radix);
    digits_trim(&digits);
    return value_of_number(&automata->arena,
                           digits_read(automata->work, automata->numeration, &digits));
}

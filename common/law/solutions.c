/*
 * Finds the least number on one track of an automaton, in three passes over the places.
 *
 * The first pass notes the set of states that can be reached at each place. The second goes back,
 * and keeps those from which the rest of the word can be accepted. The third takes, from the top,
 * the least digit that stays among them. The same few sets come again and again, so they are
 * numbered and the steps between them are cached: a place then costs a few lookups.
 */
#include "law/solutions.h"

#include <sys/param.h>

enum {
    EMPTY_SET = 0,
    LEAST_CACHE = 256,
    MOST_CACHE = 1 << 15,
    MOST_SETS = 1 << 16, /* that are kept from one call to the next */
    STEPS_PER_PLACE = 20,
    SHORT_SLACK = 3,
};

enum step_kind {
    STEP_FORWARD,  /* the states that follow the set */
    STEP_WITHIN,   /* those of them that are in the other set */
    STEP_BACKWARD, /* the states of the set that one in the other set follows */
};

struct set_step {
    const struct automaton *automaton;
    uint32_t set;
    uint32_t other;
    uint16_t letter; /* with 0 on the free tracks */
    uint16_t free;   /* a bit for each track */
    enum step_kind kind;
    uint32_t result;
};

struct path_finder {
    struct work *work;
    struct interner sets;
    struct set_step *cache;
    size_t cache_size;
    struct cell_list members; /* of the set that is being made */
    struct cell_list letters; /* that a step may read */
    uint8_t *marks;           /* by state: MARK_ bits, which are 0 between steps */
    size_t mark_count;

    /* By place, from the least significant. */
    uint16_t *given;
    size_t given_capacity;
    uint32_t *live; /* the states after the place is read */
    size_t live_capacity;
};

enum {
    MARK_MEMBER = 1,
    MARK_OTHER = 2
};

struct path_finder *path_finder_new(struct work *work)
{
    struct path_finder *finder = work_allocate(work, 1, sizeof *finder);
    *finder = (struct path_finder){.work = work};
    return finder;
}

void equation_give(struct equation *equation, size_t variable, const struct digits *digits)
{
    const struct tracks *tracks = &equation->automaton->tracks;
    const size_t track = tracks_find(tracks, variable);
    if (track < tracks->count)
        equation->given[track] = digits;
}

size_t equation_length(const struct equation *equation)
{
    size_t length = 0;
    for (size_t track = 0; track < equation->automaton->tracks.count; track++)
        if (equation->given[track])
            length = MAX(length, equation->given[track]->length);
    return length;
}

static uint16_t given_letter(const struct equation *equation, size_t place)
{
    const unsigned radix = numeration_radix(equation->numeration);
    unsigned letter = 0;
    for (size_t track = equation->automaton->tracks.count; track-- > 0;)
        letter = letter * radix +
                 (equation->given[track] ? digits_at(equation->given[track], place) : 0);
    return (uint16_t)letter;
}

static uint16_t free_tracks(const struct equation *equation)
{
    unsigned free = 0;
    for (size_t track = 0; track < equation->automaton->tracks.count; track++)
        free |= (unsigned)!equation->given[track] << track;
    return (uint16_t)free;
}

/* Every way to fill in the free tracks of a letter. */
static void list_letters(struct work *work, unsigned radix, uint32_t letter, unsigned free,
                         struct cell_list *letters)
{
    letters->count = 0;
    cell_list_add(work, letters, letter);
    for (uint32_t weight = 1; free; free >>= 1, weight *= radix)
        for (size_t i = 0, count = letters->count; (free & 1) && i < count * (radix - 1); i++)
            cell_list_add(work, letters, letters->items[i] + weight);
}

uint64_t equation_output(struct work *work, const struct equation *equation)
{
    const size_t length = equation_length(equation);
    work_charge(work, length * (2 + equation->automaton->tracks.count));
    uint32_t state = 0;
    for (size_t place = length; place-- > 0;)
        state = automaton_step(equation->automaton, state, given_letter(equation, place));
    return equation->automaton->outputs[state];
}

static uint32_t intern_members(struct path_finder *finder)
{
    cell_list_sort(&finder->members);
    return interner_add(finder->work, &finder->sets, cell_list_span(&finder->members));
}

static void clear_marks(struct path_finder *finder, struct cell_span states)
{
    for (size_t i = 0; i < states.count; i++)
        finder->marks[states.items[i]] = 0;
}

OUT_OF_LINE static uint32_t work_out(struct path_finder *finder, unsigned radix,
                                     const struct set_step *step)
{
    const struct automaton *a = step->automaton;
    const struct cell_span set = interner_cells(&finder->sets, step->set);
    const struct cell_span other = interner_cells(&finder->sets, step->other);
    struct cell_list *members = &finder->members;
    list_letters(finder->work, radix, step->letter, step->free, &finder->letters);
    work_charge(finder->work, 100 + 2 * set.count * finder->letters.count + other.count);
    members->count = 0;
    for (size_t i = 0; i < other.count; i++)
        finder->marks[other.items[i]] = MARK_OTHER;
    for (size_t i = 0; i < set.count; i++) {
        for (size_t j = 0; j < finder->letters.count; j++) {
            const uint32_t next = automaton_step(a, set.items[i], finder->letters.items[j]);
            if (next == a->dead ||
                (step->kind != STEP_FORWARD && !(finder->marks[next] & MARK_OTHER)))
                continue;
            const uint32_t member = step->kind == STEP_BACKWARD ? set.items[i] : next;
            if (!(finder->marks[member] & MARK_MEMBER))
                members->items[members->count++] = member;
            finder->marks[member] |= MARK_MEMBER;
        }
    }
    clear_marks(finder, other);
    clear_marks(finder, cell_list_span(members));
    return intern_members(finder);
}

/* What the passes for one variable share. */
struct passes {
    struct path_finder *finder;
    const struct automaton *automaton;
    unsigned radix;
    unsigned weight; /* of the variable's digit in a letter */
    uint16_t free;
    uint16_t others; /* the free tracks but the variable's */
};

static inline uint32_t take_step(const struct passes *passes, enum step_kind kind, uint32_t set,
                                 uint32_t other, unsigned letter)
{
    struct path_finder *finder = passes->finder;
    const uint16_t free = kind == STEP_WITHIN ? passes->others : passes->free;
    const uint32_t hash =
        (set * 40503 + other * 1021 + letter * 67 + free * 7U + kind) * 2654435761U;
    struct set_step *slot = &finder->cache[hash >> 16 & (finder->cache_size - 1)];
    if (slot->automaton != passes->automaton || slot->set != set || slot->other != other ||
        slot->letter != letter || slot->free != free || slot->kind != kind) {
        struct set_step step = {passes->automaton, set, other, (uint16_t)letter, free, kind, 0};
        step.result = work_out(finder, passes->radix, &step);
        *slot = step;
    }
    return slot->result;
}

static void make_room(struct path_finder *finder, const struct automaton *a, size_t length)
{
    struct work *work = finder->work;
    size_t size = MAX(finder->cache_size, LEAST_CACHE);
    while (size < MOST_CACHE && size < 4 * MAX(length, finder->sets.count))
        size *= 2;
    if (size > finder->cache_size || finder->sets.count > MOST_SETS) {
        finder->cache = work_resize(work, finder->cache, size, sizeof *finder->cache);
        finder->cache_size = size;
        memset(finder->cache, 0, size * sizeof *finder->cache);
        interner_clear(&finder->sets);
    }
    if (finder->sets.count == 0)
        interner_add(work, &finder->sets, (struct cell_span){&(uint32_t){0}, 0});
    if (a->states > finder->mark_count) {
        finder->marks = work_allocate_zeroed(work, a->states, 1);
        finder->mark_count = a->states;
    }
    struct cell_list *members = &finder->members;
    members->items =
        work_grow(work, members->items, &members->capacity, a->states, sizeof(uint32_t));
    finder->given =
        work_grow(work, finder->given, &finder->given_capacity, length + 1, sizeof *finder->given);
    finder->live =
        work_grow(work, finder->live, &finder->live_capacity, length + 1, sizeof *finder->live);
}

/* The other free numbers may be longer than the word, so it may start wherever they can lead. */
static uint32_t starting_set(const struct passes *passes)
{
    struct passes above = *passes;
    above.free = passes->others;
    passes->finder->members.count = 1;
    passes->finder->members.items[0] = 0;
    uint32_t set = intern_members(passes->finder);
    for (uint32_t before = EMPTY_SET; set != before;) {
        before = set;
        set = take_step(&above, STEP_FORWARD, set, EMPTY_SET, 0);
    }
    return set;
}

/* The first two passes. */
static void find_live_sets(const struct passes *passes, const struct equation *equation,
                           size_t length)
{
    struct path_finder *finder = passes->finder;
    make_room(finder, passes->automaton, length);
    work_charge(finder->work, STEPS_PER_PLACE * length);
    uint32_t *live = finder->live;
    live[length] = starting_set(passes);
    for (size_t place = length; place-- > 0;) {
        finder->given[place] = given_letter(equation, place);
        live[place] =
            take_step(passes, STEP_FORWARD, live[place + 1], EMPTY_SET, finder->given[place]);
    }
    const struct cell_span last = interner_cells(&finder->sets, live[0]);
    finder->members.count = 0;
    for (size_t i = 0; i < last.count; i++)
        if (passes->automaton->outputs[last.items[i]] & equation->outputs)
            finder->members.items[finder->members.count++] = last.items[i];
    live[0] = intern_members(finder);
    for (size_t place = 0; place < length; place++)
        live[place + 1] = live[place] == EMPTY_SET
                              ? EMPTY_SET
                              : take_step(passes, STEP_BACKWARD, live[place + 1], live[place],
                                          finder->given[place]);
}

/* A digit of the variable, and the live states after it. */
struct digit_choice {
    size_t place;
    unsigned digit;
    uint32_t set;
};

/* The least digit from `first` to just before `end` that can be read. Its set is empty if none. */
static inline struct digit_choice choose(const struct passes *passes, uint32_t set, size_t place,
                                         unsigned first, unsigned end)
{
    const struct path_finder *finder = passes->finder;
    struct digit_choice choice = {place, first, EMPTY_SET};
    for (; choice.digit < end; choice.digit++) {
        choice.set = take_step(passes, STEP_WITHIN, set, finder->live[place],
                               finder->given[place] + choice.digit * passes->weight);
        if (choice.set != EMPTY_SET)
            break;
    }
    return choice;
}

/* The third pass. It follows the bound as far as it can, and leaves it as late as it can. */
static bool pick_least(const struct passes *passes, size_t length, const struct digits *bound,
                       bool is_strict, struct digits *least)
{
    struct digit_choice turn = {0};
    uint32_t set = passes->finder->live[length];
    for (size_t place = length; place-- > 0 && set != EMPTY_SET;) {
        const unsigned digit = digits_at(bound, place);
        const struct digit_choice above = choose(passes, set, place, digit + 1, passes->radix);
        turn = above.set != EMPTY_SET ? above : turn;
        set = choose(passes, set, place, digit, digit + 1).set;
    }
    const bool is_at_bound = set != EMPTY_SET && !is_strict;
    if (!is_at_bound && turn.set == EMPTY_SET)
        return false;
    least->at = work_grow(passes->finder->work, least->at, &least->capacity, length + 1, 1);
    for (size_t place = 0; place < length; place++)
        least->at[place] = (uint8_t)digits_at(bound, place);
    for (; !is_at_bound; turn = choose(passes, turn.set, turn.place - 1, 0, passes->radix)) {
        least->at[turn.place] = (uint8_t)turn.digit;
        if (turn.place == 0)
            break;
    }
    least->length = length;
    digits_trim(least);
    return true;
}

/*
 * False if the variable plainly cannot be more than SHORT_SLACK digits longer than those given.
 * That spares a second, much longer try wherever there is no solution.
 */
static bool may_be_longer(const struct passes *passes)
{
    struct passes above = *passes;
    above.free = passes->others;
    const uint32_t start = starting_set(passes);
    for (unsigned digit = 1; digit < passes->radix; digit++) {
        uint32_t set = take_step(&above, STEP_FORWARD, start, EMPTY_SET, digit * passes->weight);
        for (size_t i = 0; i < SHORT_SLACK; i++)
            set = take_step(passes, STEP_FORWARD, set, EMPTY_SET, 0);
        if (set != EMPTY_SET)
            return true;
    }
    return false;
}

bool equation_least(struct path_finder *finder, const struct equation *equation, size_t variable,
                    const struct digits *bound, bool is_strict, struct digits *least)
{
    const struct automaton *a = equation->automaton;
    const size_t track = tracks_find(&a->tracks, variable);
    assert(track < a->tracks.count && !equation->given[track]);
    struct passes passes = {
        finder, a, numeration_radix(equation->numeration), 1, free_tracks(equation), 0};
    passes.others = (uint16_t)(passes.free & ~(1U << track));
    for (size_t i = 0; i < track; i++)
        passes.weight *= passes.radix;
    bound = bound ? bound : &(struct digits){0};

    /* If there is a solution, then by pumping one is longer by no more than there are states. */
    const size_t length = MAX(equation_length(equation), bound->length) + SHORT_SLACK;
    find_live_sets(&passes, equation, length);
    if (pick_least(&passes, length, bound, is_strict, least))
        return true;
    if (!may_be_longer(&passes))
        return false;
    find_live_sets(&passes, equation, length + a->states);
    return pick_least(&passes, length + a->states, bound, is_strict, least);
}

/* Gives the numbers from `first` on their least values. */
static bool complete(struct path_finder *finder, struct solutions *solutions, size_t first)
{
    struct equation *equation = &solutions->equation;
    for (size_t i = first; i < solutions->count; i++)
        equation_give(equation, solutions->variables[i], NULL);
    for (size_t i = first; i < solutions->count; i++) {
        struct digits *number = &solutions->numbers[i];
        if (!equation_least(finder, equation, solutions->variables[i], NULL, false, number))
            return false;
        equation_give(equation, solutions->variables[i], number);
    }
    return true;
}

bool solutions_first(struct path_finder *finder, struct solutions *solutions)
{
    const struct equation *equation = &solutions->equation;
    if (solutions->count == 0)
        return (equation_output(finder->work, equation) & equation->outputs) != 0;
    return complete(finder, solutions, 0);
}

bool solutions_advance(struct path_finder *finder, struct solutions *solutions, size_t decisive,
                       bool is_strict)
{
    struct equation *equation = &solutions->equation;
    for (size_t i = 0; i < solutions->count; i++)
        equation_give(equation, solutions->variables[i],
                      i < decisive ? &solutions->numbers[i] : NULL);
    for (size_t i = decisive; i-- > 0; is_strict = true) {
        struct digits *number = &solutions->numbers[i];
        equation_give(equation, solutions->variables[i], NULL);
        if (equation_least(finder, equation, solutions->variables[i], number, is_strict, number)) {
            equation_give(equation, solutions->variables[i], number);
            return complete(finder, solutions, i + 1);
        }
    }
    return false;
}

/* How many words lead to each state. A state's variable is made when it is first reached. */
struct word_tally {
    mpz_ptr *words;
    size_t bits;
};

static mpz_ptr tally_of(struct work *work, const struct word_tally *tally, uint32_t state)
{
    if (!tally->words[state])
        tally->words[state] = number_variable(work, tally->bits);
    return tally->words[state];
}

/* Moves all of one tally into the next, by the letters that have `given` added. */
static void pass_on(struct work *work, const struct automaton *a, struct cell_span letters,
                    uint32_t given, const struct word_tally *from, const struct word_tally *to)
{
    work_charge(work, a->states);
    for (uint32_t state = 0; state < a->states; state++) {
        mpz_ptr words = from->words[state];
        if (!words || mpz_sgn(words) == 0)
            continue;
        work_charge(work, letters.count * (10 + mpz_size(words)));
        for (size_t i = 0; i < letters.count; i++) {
            const uint32_t next = automaton_step(a, state, given + letters.items[i]);
            if (next != a->dead)
                mpz_add(tally_of(work, to, next), tally_of(work, to, next), words);
        }
        mpz_set_ui(words, 0);
    }
}

struct number equation_count(struct work *work, const struct equation *equation, size_t slack)
{
    const struct automaton *a = equation->automaton;
    const size_t length = equation_length(equation) + slack;
    struct cell_list letters = {0};
    list_letters(work, numeration_radix(equation->numeration), 0, free_tracks(equation), &letters);
    const size_t bits =
        length * number_bits(work, number_of(letters.count - 1)) + 2 * GMP_NUMB_BITS;
    const struct word_tally tallies[] = {
        {work_allocate_zeroed(work, a->states, sizeof(mpz_ptr)), bits},
        {work_allocate_zeroed(work, a->states, sizeof(mpz_ptr)), bits},
    };
    const struct number_mark mark = number_mark(work);
    mpz_set_ui(tally_of(work, &tallies[length % 2], 0), 1);
    for (size_t place = length; place-- > 0;)
        pass_on(work, a, cell_list_span(&letters), given_letter(equation, place),
                &tallies[(place + 1) % 2], &tallies[place % 2]);
    mpz_ptr sum = number_variable(work, bits);
    for (uint32_t state = 0; state < a->states; state++)
        if (tallies->words[state] && (a->outputs[state] & equation->outputs))
            mpz_add(sum, sum, tallies->words[state]);
    const struct number total = number_from_integer(work, sum);
    number_release(work, mark, &total, 1);
    return total;
}

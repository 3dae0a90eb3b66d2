/*
 * The moves of a state of any size, in the rule's order.
 *
 * Each piece of the linear form becomes an automaton that reads a state, the loop counters and the
 * result, and gives what the law says of that result. With the state given, its solutions in the
 * dictionary order of the counters are the piece's moves in order. The pieces are then merged.
 */
#include <sys/param.h>

#include "automata/arithmetic.h"
#include "law/reader.h"
#include "law/translate.h"

struct option_making {
    struct derivation derivation;
    const struct law *law;
    struct option_sets sets;
};

/* Whether the results plainly tell the counters apart, as n - k does, but n / k need not. */
static bool results_fix_keys(struct work *work, const struct linear_rule *rule,
                             const struct linear_piece *piece)
{
    bool *is_fixed = work_allocate_zeroed(work, rule->context.variable_count, sizeof *is_fixed);
    memset(is_fixed, true, rule->width);
    for (size_t round = 0; round < piece->key_count; round++) {
        for (size_t i = 0; i < piece->part_count * rule->width; i++) {
            size_t unfixed = 0;
            size_t last = 0;
            for (size_t j = 0; j < piece->results[i].count; j++) {
                const size_t variable = piece->results[i].terms[j].variable;
                unfixed += !is_fixed[variable];
                last = is_fixed[variable] ? last : variable;
            }
            is_fixed[last] |= unfixed == 1;
        }
    }
    for (size_t i = 0; i < piece->key_count; i++)
        if (piece->keys[i].count > 0 && !is_fixed[piece->keys[i].terms->variable])
            return false;
    return true;
}

static bool last_counter_splits(const struct linear_rule *rule, const struct linear_piece *piece)
{
    const struct linear_sum *last = &piece->keys[piece->key_count - 1];
    if (last->count == 0 || rule->width > 1 || piece->part_count != 2)
        return false;
    /* Variables that depend on a counter have higher numbers, so it must be the last term. */
    const struct linear_sum *a = &piece->results[0];
    const struct linear_sum *b = &piece->results[1];
    return a->count > 0 && b->count > 0 &&
           a->terms[a->count - 1].variable == last->terms->variable &&
           b->terms[b->count - 1].variable == last->terms->variable &&
           a->terms[a->count - 1].coefficient == -b->terms[b->count - 1].coefficient;
}

/* Keeps the first move to each result, since there may be too many of the others to skip. */
static const struct automaton *drop_repeats(struct automata *automata,
                                            const struct automaton *moves,
                                            const struct option_set *set, uint32_t spare)
{
    for (size_t i = 0; i < set->key_count; i++) {
        if (!set->keys[i].is_variable)
            continue;
        const uint32_t key = set->keys[i].number;
        struct tracks kept = moves->tracks;
        for (size_t later = i + 1; later < set->key_count; later++)
            if (set->keys[later].is_variable)
                kept = tracks_without(kept, set->keys[later].number);
        struct tracks renamed = kept;
        renamed.variables[tracks_find(&kept, key)] = spare;
        const struct automaton *other =
            automaton_rename(automata, automaton_project(automata, moves, kept), renamed.variables);
        other = automaton_and(automata, other, automaton_less(automata, spare, key));
        moves = automaton_minus(automata, moves, automaton_project(automata, other, kept));
    }
    return moves;
}

static struct option_set option_set_of(struct automata *automata,
                                       const struct option_making *making,
                                       const struct linear_rule *rule,
                                       const struct linear_piece *piece)
{
    struct work *work = automata->work;
    const struct move_relation relation = translate_piece(automata, rule, piece, true);
    struct order_key *keys = work_allocate(work, piece->key_count, sizeof *keys);
    struct option_set set = {.keys = keys,
                             .key_count = piece->key_count,
                             .results = relation.results,
                             .part_count = piece->part_count,
                             .last_counter_splits = last_counter_splits(rule, piece)};
    struct tracks tracks = tracks_below(rule->width);
    for (size_t i = 0; i < piece->key_count; i++) {
        const struct linear_sum *key = &piece->keys[i];
        keys[i].is_variable = key->count > 0;
        keys[i].number =
            key->count > 0 ? (uint32_t)key->terms->variable : (uint32_t)key->constant.word;
        tracks = key->count > 0 ? tracks_with(work, tracks, keys[i].number) : tracks;
    }
    for (size_t i = 0; i < piece->part_count * rule->width; i++)
        tracks = tracks_with(work, tracks, relation.results[i]);
    const struct automaton *moves =
        automaton_and(automata, relation.automaton, automaton_constant(automata, tracks, 1));
    const size_t value = making->sets.value_variable;
    if (!results_fix_keys(work, rule, piece))
        moves = drop_repeats(automata, moves, &set, (uint32_t)value);
    if (making->law && !automaton_is_empty(moves))
        moves = automaton_and(
            automata, moves,
            law_of_sum(automata, making->law, relation.results, piece->part_count, value));
    set.automaton = *moves;
    return set;
}

static void make_option_sets(struct law_reader *reader, struct derivation *derivation)
{
    struct option_making *making = (struct option_making *)derivation;
    struct work *work = reader->work;
    const struct linear_rule rule = linear_rule_of(work, reader_tree(reader));
    struct automata *automata = reader_automata(reader, making->law, &rule.context);
    struct option_set *items = work_allocate(work, rule.piece_count + 1, sizeof *items);
    struct option_sets *sets = &making->sets;
    *sets = (struct option_sets){items, 0, rule.width, 0, automata->numeration};
    for (size_t i = 0; i < rule.piece_count; i++)
        sets->value_variable = MAX(sets->value_variable, rule.pieces[i].part_count * rule.width);
    sets->value_variable += rule.context.variable_count;
    for (size_t i = 0; i < rule.piece_count; i++) {
        items[sets->count] = option_set_of(automata, making, &rule, &rule.pieces[i]);
        sets->count += !automaton_is_empty(&items[sets->count].automaton);
    }
}

static void store_option_sets(struct block *block, struct derivation *derivation)
{
    const struct option_sets *sets = &((struct option_making *)derivation)->sets;
    struct option_sets *stored = block_add(block, sets, sizeof *sets);
    struct option_set *items = block_add(block, sets->items, sets->count * sizeof *items);
    for (size_t i = 0; i < sets->count; i++) {
        struct option_set set = sets->items[i];
        set.automaton = block_add_automaton(block, &set.automaton);
        set.keys = block_add(block, set.keys, set.key_count * sizeof *set.keys);
        set.results =
            block_add(block, set.results, set.part_count * sets->width * sizeof *set.results);
        if (stored)
            items[i] = set;
    }
    if (stored)
        stored->items = items;
}

const struct option_sets *law_option_sets(struct law_reader *reader, const struct law *law)
{
    static const struct table_kind kind = {0};
    const struct option_sets **sets = &reader->option_sets[law != NULL];
    if (*sets && (!law || law == reader->options_law))
        return *sets;
    /* A rule has only one minimal law of each kind in each numeration. */
    const uint32_t variant = !law ? 0
                                  : law->numeration.multiplier << 8 | law->kind << 2 |
                                        (unsigned)law->numeration.is_second_order << 1 |
                                        law->is_misere;
    struct option_making making = {{&kind, variant, make_option_sets, store_option_sets},
                                   .law = law};
    *sets = reader_derive(reader, &making.derivation, true);
    reader->options_law = law ? law : reader->options_law;
    return *sets;
}

/* One piece's next move. Its unknowns are the counters, and then the results. */
struct cursor {
    const struct option_set *set; /* NULL once it has no more */
    struct solutions solutions;
    size_t counters;
};

/* A sink may start another walk, so they are pooled. */
struct option_walk {
    struct option_walk *next_idle;
    struct law_reader *reader;
    const struct option_sets *sets;
    const struct number *heap;
    struct digits fields[RULE_MOST_WIDTH];
    struct digits value;
    struct cursor *cursors;
    size_t cursor_count;
    struct number *pieces;
    size_t piece_capacity;
};

static struct option_walk *begin_walk(struct law_reader *reader, const struct law *law,
                                      const struct number *heap)
{
    const struct option_sets *sets = law_option_sets(reader, law);
    struct option_walk *walk = reader->idle_walks;
    if (walk)
        reader->idle_walks = walk->next_idle;
    else
        walk = work_allocate_zeroed(reader->work, 1, sizeof *walk);
    if (walk->cursor_count < sets->count + 2) {
        walk->cursor_count = sets->count + 2;
        walk->cursors =
            work_allocate_zeroed(reader->work, walk->cursor_count, sizeof *walk->cursors);
    }
    walk->reader = reader;
    walk->sets = sets;
    walk->heap = heap;
    reader_write_heap(reader, sets->numeration, heap, sets->width, walk->fields);
    return walk;
}

static void end_walk(struct option_walk *walk)
{
    walk->next_idle = walk->reader->idle_walks;
    walk->reader->idle_walks = walk;
}

/* Gives the state, and makes the counters the unknowns. */
static void open_cursor(const struct option_walk *walk, const struct option_set *set,
                        struct cursor *cursor)
{
    struct solutions *solutions = &cursor->solutions;
    solutions->equation =
        (struct equation){&set->automaton, walk->sets->numeration, UINT64_MAX, {0}};
    for (size_t i = 0; i < walk->sets->width; i++)
        equation_give(&solutions->equation, i, &walk->fields[i]);
    solutions->count = 0;
    for (size_t i = 0; i < set->key_count; i++)
        if (set->keys[i].is_variable)
            solutions->variables[solutions->count++] = set->keys[i].number;
    cursor->set = set;
    cursor->counters = solutions->count;
}

/* Where the keys before it agree, a key is a variable in both moves or in neither. */
static bool precedes(const struct cursor *a, const struct cursor *b)
{
    size_t counter = 0;
    for (size_t i = 0; i < a->set->key_count && i < b->set->key_count; i++) {
        const struct order_key key = a->set->keys[i];
        const int order = key.is_variable ? digits_compare(&a->solutions.numbers[counter],
                                                           &b->solutions.numbers[counter])
                                          : word_compare(key.number, b->set->keys[i].number);
        if (order != 0)
            return order < 0;
        counter += key.is_variable;
    }
    return false;
}

static void open_moves_to(struct option_walk *walk, const struct option_set *set,
                          const struct law *law, struct number value, struct cursor *cursor)
{
    struct solutions *solutions = &cursor->solutions;
    open_cursor(walk, set, cursor);
    for (size_t i = 0; i < set->part_count * walk->sets->width; i++)
        if (set->results[i] >= walk->sets->width)
            solutions->variables[solutions->count++] = set->results[i];
    if (law)
        reader_give_value(walk->reader, law, value, walk->sets->value_variable, &walk->value,
                          &solutions->equation);
    if (!solutions_first(reader_finder(walk->reader), solutions))
        cursor->set = NULL;
}

static enum option_wish hand_over(struct option_walk *walk, const struct cursor *cursor,
                                  const struct law *law, struct option_sink *sink)
{
    struct work *work = walk->reader->work;
    const struct option_set *set = cursor->set;
    const size_t count = set->part_count * walk->sets->width;
    const struct digits *number = &cursor->solutions.numbers[cursor->counters];
    const struct number_mark mark = number_mark(work);
    walk->pieces =
        work_grow(work, walk->pieces, &walk->piece_capacity, count + 1, sizeof *walk->pieces);
    for (size_t i = 0; i < count; i++)
        walk->pieces[i] = set->results[i] < walk->sets->width
                              ? walk->heap[set->results[i]]
                              : digits_read(work, walk->sets->numeration, number++);
    const bool is_sure = !law || law->kind != LAW_OUTCOMES || set->part_count < 2 ||
                         equation_output(work, &cursor->solutions.equation) == OUTPUT_P;
    const enum option_wish wish = sink->take(sink, walk->pieces, set->part_count, is_sure);
    number_release(work, mark, NULL, 0);
    return wish;
}

/* False if the sink wants no more. */
static bool merge(struct option_walk *walk, size_t count, const struct law *law,
                  struct option_sink *sink)
{
    for (;;) {
        struct cursor *first = NULL;
        work_charge(walk->reader->work, 10 * count);
        for (struct cursor *cursor = walk->cursors; cursor < walk->cursors + count; cursor++)
            if (cursor->set && (!first || precedes(cursor, first)))
                first = cursor;
        if (!first)
            return true;
        const enum option_wish wish = hand_over(walk, first, law, sink);
        if (wish == WISH_NO_MORE)
            return false;
        const bool skips = wish == WISH_OTHER_TAKES && first->set->last_counter_splits;
        if (!solutions_advance(reader_finder(walk->reader), &first->solutions,
                               first->counters - skips, true))
            first->set = NULL;
    }
}

void law_list_options(struct law_reader *reader, const struct law *law, const struct number *heap,
                      struct number value, struct option_sink *sink)
{
    struct option_walk *walk = begin_walk(reader, law, heap);
    const struct option_set *set = walk->sets->items;
    const struct option_set *end = set + walk->sets->count;
    /* The first key is the kind of move, so a later kind need not be looked at yet. */
    for (bool goes_on = true; goes_on && set < end;) {
        size_t count = 0;
        for (const uint32_t kind = set->keys->number; set < end && set->keys->number == kind; set++)
            open_moves_to(walk, set, law, value, &walk->cursors[count++]);
        goes_on = merge(walk, count, law, sink);
    }
    end_walk(walk);
}

/* Whether a move of the set leaves these numbers. The cursor is then at the first such. */
static bool leaves(struct option_walk *walk, const struct option_set *set,
                   const struct number *pieces, struct cursor *cursor)
{
    struct work *work = walk->reader->work;
    open_cursor(walk, set, cursor);
    struct digits *number = &cursor->solutions.numbers[cursor->counters];
    for (size_t i = 0; i < set->part_count * walk->sets->width; i++) {
        if (set->results[i] >= walk->sets->width) {
            digits_write(work, walk->sets->numeration, pieces[i], number);
            equation_give(&cursor->solutions.equation, set->results[i], number++);
        } else if (!number_equal(work, pieces[i], walk->heap[set->results[i]])) {
            return false;
        }
    }
    return solutions_first(reader_finder(walk->reader), &cursor->solutions);
}

/* The search for the first move that leaves some states, in any order. */
struct arranging {
    struct option_walk *walk;
    struct number *pieces;
    size_t count;
    struct number *best_pieces;
    struct cursor *best; /* NULL until one is found */
    size_t spare;        /* which of the first two cursors is not the best */
};

/* Says whether a move that leaves the pieces as they stand comes before the best so far. */
static bool try_arrangement(struct arranging *arranging)
{
    struct option_walk *walk = arranging->walk;
    bool is_better = false;
    for (size_t i = 0; i < walk->sets->count; i++) {
        struct cursor *trial = &walk->cursors[arranging->spare];
        if (walk->sets->items[i].part_count != arranging->count ||
            !leaves(walk, &walk->sets->items[i], arranging->pieces, trial) ||
            (arranging->best && !precedes(trial, arranging->best)))
            continue;
        arranging->best = trial;
        arranging->spare = 1 - arranging->spare;
        memcpy(arranging->best_pieces, arranging->pieces,
               arranging->count * walk->sets->width * sizeof *arranging->pieces);
        is_better = true;
    }
    return is_better;
}

static void swap_states(struct number *a, struct number *b, size_t width)
{
    for (size_t i = 0; i < width; i++) {
        const struct number first = a[i];
        a[i] = b[i];
        b[i] = first;
    }
}

static void try_arrangements(struct arranging *arranging, size_t placed)
{
    const size_t width = arranging->walk->sets->width;
    struct number *place = arranging->pieces + placed * width;
    work_charge(arranging->walk->reader->work, 20);
    if (placed == arranging->count)
        try_arrangement(arranging);
    for (size_t i = 0; placed + i < arranging->count; i++) {
        swap_states(place, place + i * width, width);
        try_arrangements(arranging, placed + 1);
        swap_states(place, place + i * width, width);
    }
}

bool law_find_option(struct law_reader *reader, const struct number *heap, struct number *pieces,
                     size_t count)
{
    struct option_walk *walk = begin_walk(reader, NULL, heap);
    const size_t size = count * walk->sets->width * sizeof *pieces;
    struct arranging arranging = {walk, pieces, count, work_allocate(reader->work, size + 1, 1),
                                  NULL, 0};
    bool has_so_many = false;
    for (size_t i = 0; i < walk->sets->count; i++)
        has_so_many |= walk->sets->items[i].part_count == count;
    try_arrangement(&arranging);
    if (!arranging.best && has_so_many && count > 1)
        try_arrangements(&arranging, 0);
    if (arranging.best)
        memcpy(pieces, arranging.best_pieces, size);
    end_walk(walk);
    return arranging.best != NULL;
}

bool law_sort_options(struct law_reader *reader, const struct number *heap, struct number *lefts,
                      size_t count)
{
    const struct option_sets *sets = law_option_sets(reader, NULL);
    for (size_t i = 0; i < sets->count; i++)
        if (sets->items[i].part_count != 1)
            return false;
    struct option_walk *walk = begin_walk(reader, NULL, heap);
    for (size_t placed = 0; placed + 1 < count; placed++) {
        struct arranging arranging = {walk, NULL, 1, &(struct number){0}, NULL, 0};
        for (size_t i = placed; i < count; i++) {
            arranging.pieces = &lefts[i];
            if (try_arrangement(&arranging))
                swap_states(&lefts[placed], &lefts[i], 1);
        }
    }
    end_walk(walk);
    return true;
}

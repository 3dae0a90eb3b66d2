/*
 * The moves of a state of any size, in the rule's order.
 *
 * Each piece of the linear form becomes an automaton that reads a state, the loop counters and the
 * result, and gives what the law says of that result. With the state given, its solutions in the
 * dictionary order of the counters are the piece's moves in order. A *cursor* stands at one such
 * solution, and a queue of cursors merges the pieces.
 *
 * A narrower question only gives the numbers on more tracks: the value that the moves must leave,
 * the amount that they must take, or the result itself.
 */
#include "law/options.h"

#include <sys/param.h>

#include "automata/arithmetic.h"
#include "law/translate.h"

/*
 * Whether the results plainly tell the counters apart, as n - k does, but k / 2 does not. Such a
 * piece can skip drop_repeats(), whose extra track would be one too many in a large base.
 */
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
        const struct automaton *other =
            automaton_replace(automata, automaton_project(automata, moves, kept), key, spare);
        other = automaton_and(automata, other, automaton_less(automata, spare, key));
        moves = automaton_minus(automata, moves, automaton_project(automata, other, kept));
    }
    return moves;
}

/* That the take and what the move leaves add up to the heap. */
static const struct automaton *take_adds_up(struct automata *automata, const struct option_set *set,
                                            size_t take)
{
    struct track_sum sum = {2, {0, (uint32_t)take}, {-1, 1}, value_of_word(0)};
    for (size_t i = 0; i < set->part_count; i++)
        track_sum_add(automata->work, &sum, set->results[i], 1);
    return automaton_zero(automata, &sum);
}

static struct option_set option_set_of(struct automata *automata, const struct option_query *query,
                                       const struct linear_rule *rule,
                                       const struct linear_piece *piece, size_t label)
{
    struct work *work = automata->work;
    const struct move_relation relation = translate_piece(automata, rule, piece, true);
    struct order_key *keys = work_allocate(work, piece->key_count, sizeof *keys);
    struct option_set set = {.keys = keys, piece->key_count, relation.results, piece->part_count};
    struct tracks tracks = tracks_below(rule->width);
    for (size_t i = 0; i < piece->key_count; i++) {
        const struct linear_sum *key = &piece->keys[i];
        keys[i].is_variable = key->count > 0;
        keys[i].number =
            key->count > 0 ? (uint32_t)key->terms->variable : (uint32_t)key->constant.word;
        tracks = key->count > 0 ? tracks_with(work, tracks, keys[i].number) : tracks;
    }
    for (size_t i = 0; i < piece->part_count * rule->width; i++)
        tracks = tracks_with(work, tracks, set.results[i]);
    const struct automaton *moves =
        automaton_and(automata, relation.automaton, automaton_constant(automata, tracks, 1));
    if (!results_fix_keys(work, rule, piece))
        moves = drop_repeats(automata, moves, &set, (uint32_t)label);
    if (query->takes)
        moves = automaton_and(automata, moves, take_adds_up(automata, &set, label));
    if (query->law && !automaton_is_empty(moves))
        moves = automaton_and(automata, moves,
                              law_of_sum(automata, query->law, set.results, set.part_count, label));
    set.automaton = *moves;
    return set;
}

/* A rule has only one minimal law of each kind in each numeration. */
static uint32_t name_of_sets(const struct option_query *query)
{
    const struct law *law = query->law;
    if (!law)
        return query->takes ? DERIVED_TAKES : DERIVED_MOVES;
    return law->numeration.multiplier << 8 | law->kind << 2 |
           (unsigned)law->numeration.is_second_order << 1 | law->is_misere;
}

static const void *derive_sets(struct law_reader *reader, struct table *table, const void *argument)
{
    const struct option_query *query = argument;
    struct work *work = reader->work;
    const struct linear_rule rule = linear_rule_of(work, reader_tree(reader));
    struct automata *automata = reader_automata(reader, query->law, &rule.context);
    struct option_set *items = work_allocate(work, rule.piece_count + 1, sizeof *items);
    struct option_sets sets = {name_of_sets(query), NULL, 0, rule.width, 0, automata->numeration};
    for (size_t i = 0; i < rule.piece_count; i++)
        sets.label = MAX(sets.label, rule.pieces[i].part_count * rule.width);
    sets.label += rule.context.variable_count;
    for (size_t i = 0; i < rule.piece_count; i++) {
        items[sets.count] = option_set_of(automata, query, &rule, &rule.pieces[i], sets.label);
        sets.count += !automaton_is_empty(&items[sets.count].automaton);
    }
    for (struct option_set *set = items; set < items + sets.count; set++) {
        set->automaton = keep_automaton(work, table, set->automaton);
        set->keys = keep_bytes(work, table, set->keys, set->key_count * sizeof *set->keys);
        set->results =
            keep_bytes(work, table, set->results, set->part_count * rule.width * sizeof(uint32_t));
    }
    sets.items = keep_bytes(work, table, items, sets.count * sizeof *items);
    return keep_bytes(work, table, &sets, sizeof sets);
}

const struct option_sets *law_option_sets(struct law_reader *reader, struct option_query query)
{
    const struct derivation derivation = {name_of_sets(&query), derive_sets, &query};
    const struct option_sets **sets = &reader->option_sets[query.law != NULL];
    if (!*sets || (*sets)->name != derivation.name)
        *sets = reader_derive(reader, derivation);
    return *sets;
}

/* A cursor's unknowns are the counters, and then those results that are not just a field. */
struct option_cursor {
    struct option_cursor *next;
    const struct option_set *set;
    struct solutions solutions;
    size_t counters;
    struct digits label;
};

/* Where the keys before it agree, a key is a variable in both moves or in neither. */
static bool precedes(const struct option_cursor *a, const struct option_cursor *b)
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

/* Puts a cursor in its place in the queue; or among the idle ones, if it has no move. */
static void enqueue(struct option_walk *walk, struct option_cursor *cursor, bool has_move)
{
    struct option_cursor **place = has_move ? &walk->queue : &walk->idle;
    for (; has_move && *place && precedes(*place, cursor); place = &(*place)->next)
        work_charge(walk->reader->work, 10);
    cursor->next = *place;
    *place = cursor;
}

static struct option_cursor *dequeue(struct option_cursor **list)
{
    struct option_cursor *first = *list;
    *list = first->next;
    return first;
}

/* A cursor that is given the state, and has only the counters as its unknowns so far. */
static struct option_cursor *new_cursor(struct option_walk *walk, const struct option_set *set)
{
    struct option_cursor *cursor =
        walk->idle ? dequeue(&walk->idle)
                   : work_allocate_zeroed(walk->reader->work, 1, sizeof *cursor);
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
    return cursor;
}

/* Queues the set's moves with this label, which is their value or their take if either is asked. */
static void open_labelled(struct option_walk *walk, const struct option_set *set,
                          struct number label)
{
    const struct option_sets *sets = walk->sets;
    struct option_cursor *cursor = new_cursor(walk, set);
    struct solutions *solutions = &cursor->solutions;
    for (size_t i = 0; i < set->part_count * sets->width; i++)
        if (set->results[i] >= sets->width)
            solutions->variables[solutions->count++] = set->results[i];
    if (walk->query.law) {
        reader_give_value(walk->reader, walk->query.law, label, sets->label, &cursor->label,
                          &solutions->equation);
    } else if (walk->query.takes) {
        digits_write(walk->reader->work, sets->numeration, label, &cursor->label);
        equation_give(&solutions->equation, sets->label, &cursor->label);
    }
    enqueue(walk, cursor, solutions_first(reader_finder(walk->reader), solutions));
}

void option_walk_begin(struct option_walk *walk, struct law_reader *reader,
                       struct option_query query)
{
    while (walk->queue)
        enqueue(walk, dequeue(&walk->queue), false);
    walk->reader = reader;
    walk->query = query;
    walk->sets = law_option_sets(reader, query);
    walk->sets_opened = 0;
    walk->has_move = false;
    reader_write_heap(reader, walk->sets->numeration, query.heap, walk->sets->width, walk->fields);
}

static void read_result(const struct option_walk *walk, const struct option_cursor *cursor,
                        struct number *pieces)
{
    const struct option_set *set = cursor->set;
    const struct digits *number = &cursor->solutions.numbers[cursor->counters];
    for (size_t i = 0; i < set->part_count * walk->sets->width; i++)
        pieces[i] = set->results[i] < walk->sets->width
                        ? walk->query.heap[set->results[i]]
                        : digits_read(walk->reader->work, walk->sets->numeration, number++);
}

bool option_walk_next(struct option_walk *walk)
{
    struct work *work = walk->reader->work;
    const struct option_query *query = &walk->query;
    if (walk->has_move) {
        struct option_cursor *last = dequeue(&walk->queue);
        enqueue(
            walk, last,
            solutions_advance(reader_finder(walk->reader), &last->solutions, last->counters, true));
    }
    /* The first key is the kind of move, so a later kind waits until the earlier ones run out. */
    for (; walk->sets_opened < walk->sets->count; walk->sets_opened++) {
        const struct option_set *set = &walk->sets->items[walk->sets_opened];
        if (walk->queue && walk->queue->set->keys->number < set->keys->number)
            break;
        for (size_t i = 0; i < (query->takes ? query->take_count : 1); i++)
            open_labelled(walk, set, query->takes ? query->takes[i] : query->value);
    }
    const struct option_cursor *first = walk->queue;
    walk->has_move = first != NULL;
    if (!first)
        return false;
    walk->piece_count = first->set->part_count;
    walk->pieces = work_grow(work, walk->pieces, &walk->piece_capacity,
                             walk->piece_count * walk->sets->width + 1, sizeof *walk->pieces);
    read_result(walk, first, walk->pieces);
    walk->is_sure = !query->law || query->law->kind != LAW_OUTCOMES || walk->piece_count < 2 ||
                    equation_output(work, &first->solutions.equation) == OUTPUT_P;
    return true;
}

/* Queues the set's move that leaves these numbers, if it has one. */
static void open_leaving(struct option_walk *walk, const struct option_set *set,
                         const struct number *pieces)
{
    struct work *work = walk->reader->work;
    const uint64_t start = work_steps(work);
    struct option_cursor *cursor = new_cursor(walk, set);
    struct digits *number = &cursor->solutions.numbers[cursor->counters];
    bool keeps_fields = true;
    for (size_t i = 0; i < set->part_count * walk->sets->width; i++) {
        if (set->results[i] < walk->sets->width) {
            keeps_fields &= number_equal(work, pieces[i], walk->query.heap[set->results[i]]);
        } else {
            digits_write(work, walk->sets->numeration, pieces[i], number);
            equation_give(&cursor->solutions.equation, set->results[i], number++);
        }
    }
    enqueue(walk, cursor,
            keeps_fields && solutions_first(reader_finder(walk->reader), &cursor->solutions));
    reader_count_work(walk->reader, start);
}

/* The same for each order of the pieces in which the first `placed` stay where they are. */
static void open_orders(struct option_walk *walk, const struct option_set *set,
                        struct number *pieces, size_t placed)
{
    const size_t width = walk->sets->width;
    struct number *place = pieces + placed * width;
    work_charge(walk->reader->work, 20);
    if (placed == set->part_count)
        open_leaving(walk, set, pieces);
    for (size_t i = 0; placed + i < set->part_count; i++) {
        states_swap(place, place + i * width, width);
        open_orders(walk, set, pieces, placed + 1);
        states_swap(place, place + i * width, width);
    }
}

bool law_find_option(struct law_reader *reader, const struct number *heap, struct number *pieces,
                     size_t count)
{
    struct option_walk walk = {0};
    option_walk_begin(&walk, reader, (struct option_query){.heap = heap});
    const struct option_set *sets = walk.sets->items;
    for (size_t i = 0; i < walk.sets->count && !walk.queue; i++)
        if (sets[i].part_count == count)
            open_leaving(&walk, &sets[i], pieces);
    if (walk.queue)
        return true;
    for (size_t i = 0; i < walk.sets->count && count > 1; i++)
        if (sets[i].part_count == count)
            open_orders(&walk, &sets[i], pieces, 0);
    if (walk.queue)
        read_result(&walk, walk.queue, pieces);
    return walk.queue != NULL;
}

/*
 * The legal and the winning moves of a position.
 *
 * A game offers the moves of one component, and knows nothing of the sum around it. A *relay*
 * stands between the game and the caller's sink. It adds the component's place to each move, and
 * may drop those that do not win. How a win is recognised depends on how the position was solved:
 * by the value that the component must reach, by a product in the misere quotient, or by a search.
 */
#include <assert.h>

#include "solver/quotient.h"
#include "solver/solver.h"

enum {
    LONG_HEAP = 4096, /* the moves of a shorter one are soon all tried */
    MOST_TWIN_TAKES = 32,
};

/* Takes the moves of one component. */
struct relay {
    struct move_sink sink;
    struct move_sink *outlet;
    const struct position *position;
    struct component component;

    /* If not NULL, only moves that pass this test go on. The members below are for the tests. */
    bool (*wins)(struct relay *self, const struct move *move);
    struct solver *solver;
    struct number target;
    struct position room;

    /* With a quotient: the component, the element of the others, and its latest winning split. */
    struct quotient_heap heap;
    element_t others;
    uint64_t latest_piece;
    bool run_is_over;
};

/* A theory that sees several parts as one numbers all their heaps in a row. */
static void place_in_whole(const struct position *position, struct move *move)
{
    const size_t width = position->parts->width;
    const struct number *heap = position->numbers + move->first * width;
    size_t high = position->count;
    while (high - move->part > 1) {
        const size_t middle = move->part + (high - move->part) / 2;
        if (position->parts[middle].heaps <= heap)
            move->part = middle;
        else
            high = middle;
    }
    move->first = (size_t)(heap - position->parts[move->part].heaps) / width;
}

static struct move placed(const struct relay *relay, const struct move *offered)
{
    struct move move = *offered;
    if (relay->component.heaps.rules) {
        move.part = relay->component.part;
        move.first = relay->component.first;
    } else if (relay->position->count > 1) {
        place_in_whole(relay->position, &move);
    }
    return move;
}

FLAT static bool pass_move(struct move_sink *sink, const struct move *offered)
{
    struct relay *relay = (struct relay *)sink;
    const struct move move = placed(relay, offered);
    if (relay->wins) {
        if (!move_is_wanted(relay->outlet, &move))
            return false;
        const struct number_mark mark = number_mark(sink->work);
        const bool wins = relay->wins(relay, &move);
        number_release(sink->work, mark, NULL, 0);
        if (!wins)
            return !relay->run_is_over;
    }
    return offer_move(relay->outlet, &move);
}

static bool wants_move(struct move_sink *sink, const struct move *offered)
{
    const struct relay *relay = (struct relay *)sink;
    const struct move move = placed(relay, offered);
    return move_is_wanted(relay->outlet, &move);
}

static struct relay relay_to(struct move_sink *outlet, const struct position *position)
{
    return (struct relay){{pass_move, outlet->work, wants_move}, outlet, .position = position};
}

static void pass_all_moves(struct relay *relay)
{
    struct work *work = relay->sink.work;
    const struct part *component = &relay->component.heaps;
    const struct number_mark mark = number_mark(work);
    while (component_next(relay->position, &relay->component)) {
        component->rules->game->moves(work, component, &relay->sink);
        number_release(work, mark, NULL, 0);
    }
}

void solver_legal_moves(const struct position *position, struct move_sink *sink)
{
    struct relay relay = relay_to(sink, position);
    pass_all_moves(&relay);
}

static void winning_by_theory(const struct analysis *analysis, struct relay *relay)
{
    const bool offered UNUSED =
        analysis->theory->moves_to(relay->sink.work, &analysis->whole, number_of(0), &relay->sink);
    assert(offered);
}

static bool leaves_a_loss(struct relay *relay, const struct move *move)
{
    search_budget_spend_on(relay->sink.work, 2, &relay->component.heaps);
    return solver_loses(relay->solver,
                        position_after(relay->sink.work, relay->position, move, &relay->room));
}

/* The amounts that the winning moves take from each heap, by the heap's place in the position. */
struct winning_takes {
    struct move_sink sink;
    const struct position *position;
    struct heap_takes {
        struct number *amounts;
        size_t count; /* MOST_TWIN_TAKES if there may be more */
    } * heaps;
};

static struct heap_takes *takes_at(const struct winning_takes *takes, size_t part, size_t first)
{
    const struct part *heaps = &takes->position->parts[part];
    return &takes->heaps[(size_t)(heaps->heaps - takes->position->numbers) + first * heaps->width];
}

static bool note_winning_take(struct move_sink *sink, const struct move *move)
{
    struct winning_takes *takes = (struct winning_takes *)sink;
    struct heap_takes *heap = takes_at(takes, move->part, move->first);
    if (move->take_count != 1 || heap->count == MOST_TWIN_TAKES)
        return false;
    if (!heap->amounts)
        heap->amounts = work_allocate(sink->work, MOST_TWIN_TAKES, sizeof *heap->amounts);
    number_pin(move->takes->amount);
    heap->amounts[heap->count++] = move->takes->amount;
    return !move_replaces(move);
}

/* False if the twins could only find them by trying every move too. */
static bool find_winning_takes(struct solver *solver, struct winning_takes *takes)
{
    const struct position *position = takes->position;
    struct position twins;
    struct analysis analysis;
    if (!solver_twins(solver, position, &twins))
        return false;
    solver_analyse(solver, &twins, &analysis);
    if (analysis.method == METHOD_SEARCH)
        return false;
    takes->heaps = work_allocate_zeroed(solver->work, position->number_count, sizeof *takes->heaps);
    solver_winning_moves(&analysis, &takes->sink);
    return true;
}

/* The twins tell which takes win, so that a rule need not offer all the moves of a long heap. */
OUT_OF_LINE static void winning_by_twins(struct relay *relay)
{
    struct work *work = relay->sink.work;
    const struct position *position = relay->position;
    struct winning_takes takes = {{note_winning_take, work, NULL}, position, NULL};
    bool has_long_heap = false;
    for (size_t i = 0; i < position->number_count; i++)
        has_long_heap |= position->numbers[i].word > LONG_HEAP;
    const bool has_takes = has_long_heap && find_winning_takes(relay->solver, &takes);

    const struct part *component = &relay->component.heaps;
    const struct number_mark mark = number_mark(work);
    relay->wins = leaves_a_loss;
    while (component_next(position, &relay->component)) {
        const struct rules *rules = component->rules;
        const struct heap_takes *heap =
            has_takes ? takes_at(&takes, relay->component.part, relay->component.first) : NULL;
        if (heap && heap->count < MOST_TWIN_TAKES && rules_twin(work, rules) != rules)
            rules->theory->moves_taking(component, heap->amounts, heap->count, &relay->sink);
        else
            rules->game->moves(work, component, &relay->sink);
        number_release(work, mark, NULL, 0);
    }
}

static const struct position *component_after(struct relay *relay, const struct move *move)
{
    struct move within = *move;
    within.first = 0;
    return part_after(relay->sink.work, &relay->component.heaps, &within, &relay->room);
}

/*
 * Once both pieces of a split lie in the periodic part, the outcomes of the splits repeat too. So a
 * whole period of splits without a win ends their run.
 */
static bool leaves_a_losing_product(struct relay *relay, const struct move *move)
{
    struct quotient *quotient = relay->solver->quotient;
    const struct monoid *monoid = quotient_monoid(quotient);
    const struct table_period period = relay->heap.period;
    const element_t left = relay->heap.game < QUOTIENT_MOST_GAMES
                               ? quotient_after(quotient, &relay->heap, move)
                               : quotient_product(quotient, component_after(relay, move));
    const bool wins = monoid->loses[monoid_times(monoid, relay->others, left)];
    const uint64_t smaller = move->piece_count > 0 ? move->pieces->word : 0;
    work_charge(relay->sink.work, 30);
    if (wins || smaller <= period.start + 1)
        relay->latest_piece = smaller;
    relay->run_is_over = period.length && smaller >= relay->latest_piece + period.length;
    return wins;
}

OUT_OF_LINE static void winning_by_quotient(struct relay *relay)
{
    struct work *work = relay->sink.work;
    const struct position *position = relay->position;
    const struct part *component = &relay->component.heaps;
    struct quotient *quotient = relay->solver->quotient;
    const struct monoid *monoid = quotient_monoid(quotient);
    element_t *later = work_resize(work, NULL, position->number_count + 1, sizeof *later);
    size_t count = 0;
    for (struct component next = {0}; component_next(position, &next);)
        later[count++] = quotient_heap(quotient, &next.heaps).element;
    /* Each entry becomes the product of the elements from there to the end. */
    for (later[count] = 0; count > 0; count--)
        later[count - 1] = monoid_times(monoid, later[count - 1], later[count]);

    const struct number_mark mark = number_mark(work);
    element_t before = 0;
    relay->wins = leaves_a_losing_product;
    for (size_t i = 0; component_next(position, &relay->component); i++) {
        relay->heap = quotient_heap(quotient, component);
        relay->others = monoid_times(monoid, before, later[i + 1]);
        component->rules->game->moves(work, component, &relay->sink);
        before = monoid_times(monoid, before, relay->heap.element);
        number_release(work, mark, NULL, 0);
    }
    work_resize(work, later, 0, 1);
}

static bool leaves_the_target(struct relay *relay, const struct move *move)
{
    struct work *work = relay->sink.work;
    search_budget_spend_on(work, 2, &relay->component.heaps);
    const struct position *after = component_after(relay, move);
    struct number rest = relay->target;
    for (struct component piece = {0}; component_next(after, &piece);)
        rest = number_xor(work, rest, solver_component_value(relay->solver, &piece.heaps));
    return number_is(rest, 0);
}

static void pass_moves_to_target(struct relay *relay)
{
    struct work *work = relay->sink.work;
    const struct part *component = &relay->component.heaps;
    const struct theory *theory = component->rules->theory;
    relay->wins = NULL;
    if (theory->moves_to && theory->moves_to(work, component, relay->target, &relay->sink))
        return;
    relay->wins = leaves_the_target;
    component->rules->game->moves(work, component, &relay->sink);
}

FLAT static void winning_by_values(const struct analysis *analysis, struct relay *relay)
{
    struct work *work = relay->sink.work;
    const struct nim_sum *sum = &analysis->sum;
    const struct number_mark mark = number_mark(work);
    for (size_t i = 0; component_next(analysis->position, &relay->component); i++) {
        work_charge(work, 20);
        if (!solver_is_past_values(sum->total, &relay->component.heaps)) {
            relay->target = nim_sum_target(work, sum, analysis->values[i]);
            pass_moves_to_target(relay);
        }
        number_release(work, mark, NULL, 0);
    }
}

void solver_winning_moves(const struct analysis *analysis, struct move_sink *sink)
{
    if (analysis->loses)
        return;
    struct relay relay = relay_to(sink, analysis->position);
    relay.solver = analysis->solver;
    switch (analysis->method) {
    case METHOD_THEORY:
        winning_by_theory(analysis, &relay);
        break;
    case METHOD_VALUES:
        winning_by_values(analysis, &relay);
        break;
    case METHOD_QUOTIENT:
        winning_by_quotient(&relay);
        break;
    case METHOD_TWINS:
        winning_by_twins(&relay);
        break;
    case METHOD_SEARCH:
        relay.wins = leaves_a_loss;
        pass_all_moves(&relay);
        break;
    }
}

FLAT const struct move *solver_best_move(const struct analysis *analysis, enum order order)
{
    struct ranking first = ranking_new(analysis->solver->work, analysis->position, order, 1);
    if (analysis->loses)
        solver_legal_moves(analysis->position, &first.sink);
    else
        solver_winning_moves(analysis, &first.sink);
    return first.count > 0 ? &first.items->move : NULL;
}

/* Losing starts come from a game's theory, or else from trying each start in turn. */
#include "solver/starts.h"

#include "model/fields.h"
#include "tables/sequence.h"

enum {
    STEPS_PER_HEAP = 4,
    MISSES_BEFORE_SKIP = 64, /* a skip costs as much as so many tests */
};

void starts_read_odometer(struct starts *starts)
{
    const struct rules *rules = starts->position.parts->rules;
    for (size_t i = 0; i < starts->odometer->count; i++) {
        arena_release(&starts->arena, (struct arena_mark){0});
        starts->position.numbers[i] =
            field_number(&starts->arena, rules, i % rules->shape->start,
                         odometer_value(starts->odometer, &starts->arena, i));
    }
    starts->is_past_end = number_less(starts->solver->work, starts->range.upto, starts->range.from);
}

void starts_rewind(struct starts *starts)
{
    for (size_t i = 0; i < starts->position.number_count; i++)
        starts->position.numbers[i] = starts->range.from;
    if (starts->odometer) {
        odometer_rewind(starts->odometer);
        starts_read_odometer(starts);
    }
}

struct starts starts_of(struct solver *solver, const struct position *game, size_t heaps,
                        struct start_range range)
{
    struct work *work = solver->work;
    const struct rules *rules = game->parts->rules;
    const struct shape *shape = rules->shape;
    const size_t count = shape->complete ? heaps * shape->start : heaps;
    struct part *part = work_allocate(work, 1, sizeof *part);
    *part = (struct part){rules, work_allocate(work, count, sizeof *part->heaps), count, 1};
    struct starts starts = {.solver = solver,
                            .position = position_of(part),
                            .range = range,
                            .filter = state_formula_new(work, shape, range.only),
                            .arena = {.work = work}};
    if (shape->intern) {
        starts.odometer = work_allocate(work, 1, sizeof *starts.odometer);
        *starts.odometer = odometer_new(work, &range, shape->kinds, shape->start, count);
    }
    starts_rewind(&starts);
    if (shape->complete)
        starts.whole =
            (struct part){rules, work_allocate(work, heaps * shape->width, sizeof *part->heaps),
                          heaps, shape->width};
    return starts;
}

struct starts starts_all(struct solver *solver, const struct position *game,
                         struct start_range range)
{
    const struct shape *shape = game->parts->rules->shape;
    if (shape->intern && !range.bounded)
        work_fail(solver->work, ERROR_SYNTAX, "give upto=, the largest number of a start");
    if (shape->start > 1 && !range.bounded)
        work_fail(solver->work, ERROR_SYNTAX,
                  "a start of this game has %zu numbers, so give upto=", shape->start);
    struct starts starts = starts_of(solver, game, shape->heaps ? shape->heaps : 1, range);
    starts.in_dictionary_order = true;
    return starts;
}

struct starts starts_listed(struct solver *solver, const struct position *game,
                            struct start_range range)
{
    const struct shape *shape = game->parts->rules->shape;
    if (!shape->rising)
        return starts_all(solver, game, range);
    const struct number from = range.from;
    range.from = number_of(0);
    const struct starts starts = starts_of(solver, game, shape->start, range);
    starts.position.numbers[shape->start - 1] = from;
    return starts;
}

struct starts starts_copy(const struct starts *starts)
{
    struct start_range range = starts->range;
    if (!starts->odometer)
        range.from = starts->position.numbers[starts->position.number_count - 1];
    return starts_listed(starts->solver, &starts->position, range);
}

struct position starts_position(struct starts *starts)
{
    struct part *whole = &starts->whole;
    if (!whole->rules)
        return starts->position;
    const struct shape *shape = whole->rules->shape;
    for (size_t i = 0; i < whole->count; i++) {
        struct number *heap = whole->heaps + i * whole->width;
        memcpy(heap, starts->position.numbers + i * shape->start, shape->start * sizeof *heap);
        shape->complete(starts->solver->work, whole->rules, heap, shape->start);
    }
    return position_of(whole);
}

static const struct part *part_of(const struct starts *starts)
{
    return starts->position.parts;
}

bool starts_are_single(const struct starts *starts)
{
    return starts->position.number_count == part_of(starts)->rules->shape->start;
}

bool starts_passes(struct starts *starts, struct state_formula *filter)
{
    if (!filter)
        return true;
    const struct position position = starts_position(starts);
    for (struct component component = {0}; component_next(&position, &component);)
        if (state_formula_at(filter, &component.heaps).word == 0)
            return false;
    return true;
}

bool starts_is_valid(struct starts *starts)
{
    const struct shape *shape = part_of(starts)->rules->shape;
    const bool is_valid = (!shape->fault || !shape->fault(starts->solver->work, part_of(starts))) &&
                          starts_passes(starts, starts->filter);
    starts->misses = is_valid ? 0 : starts->misses + 1;
    return is_valid;
}

bool starts_loses(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct number_mark mark = number_mark(work);
    const struct position position = starts_position(starts);
    const bool loses = solver_loses(starts->solver, &position);
    number_release(work, mark, NULL, 0);
    return loses;
}

void starts_spend_try(const struct starts *starts)
{
    const struct part *part = part_of(starts);
    search_budget_spend_on(starts->solver->work, STEPS_PER_HEAP * part->count, part);
}

bool starts_is_within(const struct starts *starts, const struct start_range *range)
{
    struct work *work = starts->solver->work;
    if (starts->odometer)
        return !starts->is_past_end;
    work_charge(work, starts->position.number_count);
    for (size_t i = 0; i < starts->position.number_count; i++) {
        const struct number heap = starts->position.numbers[i];
        if (number_less(work, heap, range->from) ||
            (range->bounded && number_less(work, range->upto, heap)))
            return false;
    }
    return true;
}

bool starts_advance(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct start_range *range = &starts->range;
    struct number *heaps = starts->position.numbers;
    const size_t last = starts->position.number_count - 1;
    const bool rising = part_of(starts)->rules->shape->rising;
    if (starts->odometer) {
        const bool has_more = odometer_advance(starts->odometer);
        starts_read_odometer(starts);
        starts->is_past_end = !has_more;
        return has_more;
    }
    if (starts->in_dictionary_order) {
        size_t i = last;
        while (i > 0 && !number_less(work, heaps[i], range->upto))
            heaps[i--] = range->from;
        heaps[i] = number_next(work, heaps[i]);
        return !range->bounded || !number_less(work, range->upto, heaps[0]);
    }
    size_t i = 0;
    while (i < last && !number_less(work, heaps[i], rising ? heaps[i + 1] : range->upto))
        heaps[i++] = range->from;
    heaps[i] = number_next(work, heaps[i]);
    return !range->bounded || !number_less(work, range->upto, heaps[last]);
}

/* A theory speaks of single numeric starts, and its `seek` goes in dictionary order. */
static const struct theory *theory_of(const struct starts *starts)
{
    const struct theory *theory = part_of(starts)->rules->theory;
    const bool is_in_order = starts->in_dictionary_order || starts->position.number_count == 1;
    return starts->odometer || !starts_are_single(starts) || (theory->seek && !is_in_order)
               ? &no_theory
               : theory;
}

bool starts_skip(struct starts *starts)
{
    const struct theory *theory = theory_of(starts);
    return !starts->filter || !theory->seek ||
           theory->seek(starts->solver->work, part_of(starts)->rules, &starts->range, false,
                        starts->position.numbers) != SEEK_PAST_END;
}

bool starts_walk_on(struct starts *starts)
{
    if (!starts_advance(starts))
        return false;
    if (starts->misses < MISSES_BEFORE_SKIP)
        return true;
    starts->misses = 0;
    return starts_skip(starts);
}

/* Advances to a loser, past none that the filter would keep. */
static enum seek_end jump_to_loser(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct rules *rules = part_of(starts)->rules;
    const struct theory *theory = theory_of(starts);
    const struct start_range *range = &starts->range;
    struct number *numbers = starts->position.numbers;
    enum seek_end end =
        theory->seek ? theory->seek(work, rules, range, true, numbers) : SEEK_DECLINED;
    if (theory->next_loser) {
        end = theory->next_loser(work, rules, range, numbers) ? SEEK_FOUND : SEEK_PAST_END;
    } else if (end == SEEK_DECLINED && !starts->odometer && starts_are_single(starts)) {
        struct sequence *losers = solver_misere_losers(starts->solver, &starts->position, false);
        if (losers)
            end = sequence_find(work, losers, 0, numbers, range->bounded ? &range->upto : NULL)
                      ? SEEK_FOUND
                      : SEEK_PAST_END;
    }
    return end == SEEK_FOUND && !starts_is_within(starts, range) ? SEEK_PAST_END : end;
}

bool starts_seek_loser(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct position *position = &starts->position;
    const struct number_mark mark = number_mark(work);
    for (bool more = starts_is_within(starts, &starts->range); more;
         more = starts_walk_on(starts)) {
        /* A start that the filter leaves out is not solved, unless a jump comes upon it. */
        const enum seek_end end = jump_to_loser(starts);
        if (end == SEEK_PAST_END)
            return false;
        if (end == SEEK_FOUND && starts_passes(starts, starts->filter))
            return true;
        starts_spend_try(starts);
        number_release(work, mark, position->numbers, position->number_count);
        if (end == SEEK_DECLINED && starts_is_valid(starts) && starts_loses(starts))
            return true;
    }
    return false;
}

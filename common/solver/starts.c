/* Losing starts come from a game's theory, or else from trying each start in turn. */
#include "solver/starts.h"

#include "tables/sequence.h"

enum {
    STEPS_PER_HEAP = 4,
};

struct starts starts_of(struct solver *solver, const struct position *game, size_t heaps,
                        struct start_range range)
{
    struct work *work = solver->work;
    const struct rules *rules = game->parts->rules;
    const struct shape *shape = rules->shape;
    const size_t count = shape->complete ? heaps * shape->start : heaps;
    struct part *part = work_allocate(work, 1, sizeof *part);
    *part = (struct part){rules, work_allocate(work, count, sizeof *part->heaps), count, 1};
    for (size_t i = 0; i < count; i++)
        part->heaps[i] = range.from;
    struct starts starts = {.solver = solver, .position = position_of(part), .range = range};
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

bool starts_is_valid(const struct starts *starts)
{
    const struct shape *shape = part_of(starts)->rules->shape;
    return !shape->fault || !shape->fault(starts->solver->work, part_of(starts));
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

/* A theory speaks of single starts only. */
static const struct theory *theory_of(const struct starts *starts)
{
    return starts_are_single(starts) ? part_of(starts)->rules->theory : &no_theory;
}

static bool try_each(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct position *position = &starts->position;
    const struct number_mark mark = number_mark(work);
    do {
        struct sequence *losers = solver_misere_losers(starts->solver, position, false);
        if (losers)
            return sequence_find(work, losers, 0, position->numbers,
                                 starts->range.bounded ? &starts->range.upto : NULL);
        starts_spend_try(starts);
        number_release(work, mark, position->numbers, position->number_count);
        if (starts_is_valid(starts) && starts_loses(starts))
            return true;
    } while (starts_advance(starts));
    return false;
}

bool starts_seek_loser(struct starts *starts)
{
    const struct theory *theory = theory_of(starts);
    if (!starts_is_within(starts, &starts->range))
        return false;
    if (!theory->next_loser)
        return try_each(starts);
    return theory->next_loser(starts->solver->work, part_of(starts)->rules, &starts->range,
                              starts->position.numbers) &&
           starts_is_within(starts, &starts->range);
}

/* Counts and totals come from a game's theory, or else from each start in turn. */
#include "solver/totals.h"

#include <assert.h>

#include "base/quote.h"
#include "model/theory.h"

enum {
    STEPS_PER_START = 4,
    LONG_WALK = 10000000,  /* steps of the work */
    STEPS_PER_LOSER = 100, /* likewise */
    FEW_LOSERS = 10000,
    MOST_LISTED_VALUE = INT32_MAX,
};

static struct number end_of(const struct starts *starts)
{
    struct work *work = starts->work;
    return number_max(work, starts->first, number_next(work, starts->range.upto));
}

/* Whether the range is all the tuples of numbers between two bounds, as theories take it to be. */
static bool is_box(const struct starts *starts)
{
    return !starts->rules->shape->intern && !starts->filter;
}

/* A range that is too long in one number is not worth raising to a power. */
uint64_t totals_size(const struct starts *starts)
{
    const struct number side = number_subtract(starts->work, end_of(starts), starts->first);
    return number_is_word(side) ? starts_count(starts).word : side.word;
}

static bool total_by_shortcut(const struct starts *starts, enum measure measure,
                              struct number *total)
{
    const struct rules *rules = starts->rules;
    return rules->theory->range_total &&
           rules->theory->range_total(starts->work, rules, &starts->range, measure, total);
}

void totals_expect(const struct starts *starts, unsigned steps)
{
    struct number count;
    if (!starts->filter || !total_by_shortcut(starts, MEASURE_STARTS, &count))
        count = number_of(totals_size(starts));
    search_budget_expect(starts->work, (double)count.word * steps, "going through every start");
}

/* Whether a walk through the range would be past the search's budget. */
static bool is_long(const struct starts *starts)
{
    return totals_size(starts) > starts->work->search->steps / STEPS_PER_START;
}

/* In a range that is too long to walk, a built-in game with the same moves may have a shortcut. */
static void turn_to_twin(struct starts *starts)
{
    if (starts->rules->theory->twin && is_box(starts) && is_long(starts))
        *starts =
            starts_listed(starts->solver, rules_twin(starts->work, starts->rules), starts->range);
}

struct number totals_starts(struct starts *starts)
{
    struct work *work = starts->work;
    if (starts->is_past_end || (!starts->filter && !starts->rules->shape->fault))
        return starts_count(starts);
    struct number total;
    if (total_by_shortcut(starts, MEASURE_STARTS, &total))
        return total;
    totals_expect(starts, 1);
    uint64_t count = 0;
    const struct number_mark mark = number_mark(work);
    do {
        starts_release(starts, mark);
        search_budget_spend(work, 1);
        count += starts_is_valid(starts);
    } while (starts_walk_on(starts));
    return number_of(count);
}

static void fill_by_theory(const struct starts *starts, struct histogram *histogram)
{
    const struct rules *rules = starts->rules;
    rules->theory->histogram(histogram->work, rules, end_of(starts), histogram);
    histogram->removing = true;
    rules->theory->histogram(histogram->work, rules, starts->first, histogram);
}

static void fill_from_each(struct starts *starts, struct histogram *histogram)
{
    struct work *work = histogram->work;
    totals_expect(starts, 1);
    struct histogram_layer *layer = histogram_add_list(histogram, number_of(1));
    const struct number_mark mark = number_mark(work);
    do {
        starts_release(starts, mark);
        if (!starts_is_valid(starts))
            continue;
        const struct position start = starts_position(starts);
        const struct number value = solver_value(starts->solver, &start);
        if (value.word > MOST_LISTED_VALUE)
            work_fail(work, ERROR_LIMIT, "the values that are listed one by one go up to %d",
                      MOST_LISTED_VALUE);
        if (layer->end.word == INT32_MAX)
            work_fail(work, ERROR_LIMIT, "the values of at most %d starts are listed", INT32_MAX);
        histogram_note(work, layer, (uint32_t)value.word);
    } while (starts_walk_on(starts));
}

void totals_histogram(struct starts *starts, struct histogram *histogram)
{
    const struct rules *rules = starts->rules;
    const struct theory *theory = rules->theory;
    if (starts->is_past_end ||
        (theory->range_histogram &&
         theory->range_histogram(histogram->work, rules, &starts->range, histogram)))
        return;
    turn_to_twin(starts);
    if (is_box(starts) && starts->rules->theory->histogram)
        fill_by_theory(starts, histogram);
    else
        fill_from_each(starts, histogram);
}

/* Drops the numbers of a round, but for the start in hand and the total so far. */
static void keep_total(const struct starts *starts, struct number_mark mark, struct number total)
{
    struct number kept[RULE_MOST_WIDTH + 1] = {total};
    const size_t count = starts->count;
    assert(count <= RULE_MOST_WIDTH);
    memcpy(kept + 1, starts->numbers, count * sizeof *kept);
    number_release(starts->work, mark, kept, count + 1);
}

/* Finds the least or the greatest winning take of one start after another. */
struct take_finder {
    struct move_sink sink;
    struct position start;
    bool greatest;
    bool found;
    mpz_ptr take; /* the best so far, which outlasts the numbers of the game's loop */
};

static bool consider_move(struct move_sink *sink, const struct move *move)
{
    struct take_finder *finder = (struct take_finder *)sink;
    struct work *work = sink->work;
    const struct position *start = &finder->start;
    search_budget_spend_on(work, 1, start->parts);
    struct number take = number_of(0);
    if (!part_taken(work, start->parts, move, &take))
        work_fail(work, ERROR_UNSUPPORTED,
                  "cannot add up takes: a winning move of %s makes the heap larger",
                  quote(start->parts->rules->name).string);
    struct number_view view;
    const mpz_srcptr integer = number_integer(work, take, &view);
    if (!finder->found || (mpz_cmp(integer, finder->take) > 0) == finder->greatest)
        mpz_set(finder->take, integer);
    finder->found = true;
    return move->rank == RANK_AS_OFFERED || (finder->greatest && !move_replaces(move));
}

/* 0 for a start that loses, or has no move. */
static struct number find_take(struct take_finder *finder, struct starts *starts)
{
    if (!starts_is_valid(starts))
        return number_of(0);
    struct analysis analysis;
    finder->start = starts_position(starts);
    finder->found = false;
    solver_analyse(starts->solver, &finder->start, &analysis);
    solver_winning_moves(&analysis, &finder->sink);
    return finder->found ? number_from_integer(finder->sink.work, finder->take) : number_of(0);
}

static struct number add_up_takes(struct starts *starts, bool greatest)
{
    struct work *work = starts->work;
    struct take_finder finder = {{consider_move, work, NULL}, .greatest = greatest};
    struct number total = number_of(0);
    totals_expect(starts, STEPS_PER_START);
    finder.take = number_variable(work, number_bits(work, starts->range.upto) + 1);
    const struct number_mark mark = number_mark(work);
    uint64_t next_look = LONG_WALK;
    do {
        /* As the walk grows long, it pays for a longer hunt for a shortcut. */
        if (work_steps(work) > next_look) {
            struct number whole;
            if (total_by_shortcut(starts, greatest ? MEASURE_GREATEST_TAKE : MEASURE_LEAST_TAKE,
                                  &whole))
                return whole;
            next_look = 2 * work_steps(work);
        }
        total = number_add(work, total, find_take(&finder, starts));
        keep_total(starts, mark, total);
    } while (starts_walk_on(starts));
    return total;
}

/* The sum of the numbers of the start in hand, those in its lists too. */
static struct number size_of_start(const struct starts *starts)
{
    struct work *work = starts->work;
    const struct rules *rules = starts->rules;
    struct number sum = number_of(0);
    for (size_t i = 0; i < starts->count; i++) {
        if (starts->wheels[i].kind == FIELD_STRING)
            work_fail(work, ERROR_UNSUPPORTED, "of=losing adds up numbers, and a string has none");
        sum = number_add(work, sum, heap_size(work, rules, starts->numbers, i));
    }
    return sum;
}

static struct number add_up_losers(struct starts *starts, enum measure measure)
{
    struct work *work = starts->work;
    struct number total = number_of(0);
    const struct number_mark mark = number_mark(work);
    for (; starts_seek_loser(starts); starts_advance(starts)) {
        total = number_add(work, total,
                           measure == MEASURE_LOSERS ? number_of(1) : size_of_start(starts));
        keep_total(starts, mark, total);
    }
    return total;
}

/* Over the heaps from `from` to just before `end`, which is not 0. */
static struct number measure_between(const struct starts *starts, enum measure measure,
                                     struct number from, struct number end)
{
    const struct start_range range = {
        .from = from, .upto = number_previous(starts->work, end), .bounded = true};
    struct starts stretch = starts_listed(starts->solver, starts->rules, range);
    return totals_measure(&stretch, measure);
}

/* Each round of a period has the losers of the round before, a period later. */
static bool add_up_periods(const struct starts *starts, struct period period, struct number *total)
{
    struct work *work = starts->work;
    const struct number end = end_of(starts);
    const struct number first = number_max(work, starts->first, period.preperiod);
    const struct number second = number_add(work, first, period.length);
    if (!number_less(work, second, end))
        return false;
    /* These rounds follow the first, and the last may be cut short. */
    const struct number later = number_subtract(work, end, second);
    const struct number rounds = number_divide(work, later, period.length);
    const struct number shift = number_multiply(work, number_triangle(work, rounds), period.length);
    const struct number rest =
        number_subtract(work, end, number_modulo(work, later, period.length));
    const struct number terms[] = {
        measure_between(starts, MEASURE_LOSING_HEAPS, starts->first, second),
        number_multiply(work, rounds, measure_between(starts, MEASURE_LOSING_HEAPS, first, second)),
        number_multiply(work, shift, measure_between(starts, MEASURE_LOSERS, first, second)),
        measure_between(starts, MEASURE_LOSING_HEAPS, rest, end),
    };
    *total = number_sum(work, terms, sizeof terms / sizeof *terms);
    return true;
}

/* Of the losers in a box, for a game that has no closed form of the total. */
static struct number measure_box(struct starts *starts, enum measure measure)
{
    struct work *work = starts->work;
    if (!starts->rules->theory->next_loser) {
        const struct rules *known =
            solver_misere_losers(starts->solver, starts->rules, is_long(starts));
        if (known)
            *starts = starts_listed(starts->solver, known, starts->range);
    }
    const struct rules *rules = starts->rules;
    const struct theory *theory = rules->theory;
    if (measure == MEASURE_LOSERS && theory->histogram) {
        struct histogram histogram = {.work = work};
        fill_by_theory(starts, &histogram);
        return histogram_of_value(&histogram, theory_losing_value(rules));
    }
    if (!theory->next_loser)
        totals_expect(starts, STEPS_PER_START);
    if (theory->histogram || theory->total_below[MEASURE_LOSERS]) {
        /* A period may be hard to prove, so it gets no more steps than a walk, if one will do. */
        const uint64_t losers = totals_measure(starts, MEASURE_LOSERS).word;
        const uint64_t steps = losers > work->search->steps ? UINT64_MAX : STEPS_PER_LOSER * losers;
        struct period period;
        struct number total = number_of(0);
        if (losers > word_min(FEW_LOSERS, work->search->steps) &&
            rules_try_period(work, rules, steps, &period) && add_up_periods(starts, period, &total))
            return total;
        search_budget_expect(work, (double)losers, "going through every losing start");
    }
    return add_up_losers(starts, measure);
}

struct number totals_measure(struct starts *starts, enum measure measure)
{
    struct work *work = starts->work;
    const struct rules *rules = starts->rules;
    const struct theory *theory = rules->theory;
    struct number total = number_of(0);
    if (starts->is_past_end || total_by_shortcut(starts, measure, &total))
        return total;
    if (is_box(starts) && theory->total_below[measure]) {
        const struct number all = theory->total_below[measure](work, rules, end_of(starts));
        return number_subtract(work, all, theory->total_below[measure](work, rules, starts->first));
    }
    if (measure == MEASURE_LEAST_TAKE || measure == MEASURE_GREATEST_TAKE)
        return add_up_takes(starts, measure == MEASURE_GREATEST_TAKE);
    turn_to_twin(starts);
    if (starts->rules != rules)
        return totals_measure(starts, measure);
    if (is_box(starts) && !theory->seek)
        return measure_box(starts, measure);
    if (starts->rules->shape->intern || !(theory->next_loser || theory->seek))
        totals_expect(starts, STEPS_PER_START);
    return add_up_losers(starts, measure);
}

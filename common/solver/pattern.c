/* Tabulates a game's starts, and finds periods, a recurrence and the records among them. */
#include <assert.h>
#include <inttypes.h>

#include "math/recurrence.h"
#include "math/walsh.h"
#include "number/reply.h"
#include "solver/totals.h"
#include "tables/period.h"

enum {
    LEAST_PERIODS = 4,    /* that must follow a preperiod */
    LEAST_SPARSENESS = 8, /* at most one heap in this many is rare */
    MOST_MASKS = 1 << 16,
    VALUE_SHARE = 16, /* misere values get one step of the search in this many */
};

#define NO_START UINT32_MAX

/* A cell for each tuple of numbers from 0 to `upto`, in dictionary order. */
struct survey {
    struct work *work;
    size_t numbers; /* in a tuple */
    size_t side;    /* upto + 1 */
    size_t size;
    uint32_t *cells; /* each a value, or NO_START */
    bool has_values; /* else a cell only says whether its value is 0 */

    /* As cells, in the order of the game's starts. */
    size_t largest;
    size_t last_zero;
    size_t zeros;
};

/* Of the numbers that stand for a cell. */
static size_t least_number(const struct survey *survey, size_t cell)
{
    size_t least = survey->side;
    for (size_t i = 1; i < survey->numbers; i++, cell /= survey->side)
        least = word_min(least, cell % survey->side);
    return word_min(least, cell);
}

/* A tuple that is written in base `side`, as 2/3. */
static void write_tuple(const struct survey *survey, size_t tuple, size_t side, size_t numbers)
{
    if (numbers > 1) {
        write_tuple(survey, tuple / side, side, numbers - 1);
        reply_string(survey->work, "/");
    }
    reply_number(survey->work, number_of(tuple % side));
}

static void record(struct survey *survey, const struct starts *starts, uint32_t value)
{
    const struct number *numbers = starts->position.numbers;
    const bool rising = starts->position.parts->rules->shape->rising;
    size_t cell = 0;
    for (size_t i = 0; i < survey->numbers; i++)
        cell = cell * survey->side + numbers[i].word;
    survey->cells[cell] = value;
    if (rising)
        survey->cells[numbers[1].word * survey->side + numbers[0].word] = value;

    if (survey->cells[survey->largest] == NO_START || value > survey->cells[survey->largest])
        survey->largest = cell;
    if (value == 0 && (rising ? cell : least_number(survey, cell)) > 0) {
        survey->last_zero = cell;
        survey->zeros++;
    }
}

static struct survey tabulate(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const size_t numbers = starts->position.parts->rules->shape->start;
    totals_expect(starts, 1);
    const struct number side = number_next(work, starts->range.upto);
    struct survey survey = {work, numbers, side.word,
                            .size = number_power(work, side, number_of(numbers)).word};
    if (survey.size > INT32_MAX)
        work_fail(work, ERROR_LIMIT, "a pattern is sought in at most %d starts", INT32_MAX);
    work_charge(work, survey.size);
    survey.cells = work_allocate(work, survey.size, sizeof *survey.cells);
    memset(survey.cells, 0xff, survey.size * sizeof *survey.cells);
    const struct number_mark mark = number_mark(work);
    do {
        if (!starts_is_valid(starts))
            continue;
        const struct position start = starts_position(starts);
        /* Misere outcomes come far cheaper than values, which must not use up the budget. */
        survey.has_values =
            start.play == PLAY_NORMAL || work->search->spent <= work->search->steps / VALUE_SHARE;
        const uint64_t value = survey.has_values ? solver_value(starts->solver, &start).word
                                                 : !solver_loses(starts->solver, &start);
        assert(value < INT32_MAX); /* it is no more than a heap, a table or a search is long */
        record(&survey, starts, (uint32_t)value);
        number_release(work, mark, NULL, 0);
    } while (starts_advance(starts));
    return survey;
}

static bool repeats_at(const struct survey *survey, size_t cell, size_t period)
{
    for (size_t stride = 1; stride < survey->size; stride *= survey->side)
        if (cell / stride % survey->side + period < survey->side &&
            survey->cells[cell] != survey->cells[cell + period * stride])
            return false;
    return survey->cells[cell] != NO_START;
}

/* The least number from which the period holds in every direction, or any that is past `most`. */
static size_t preperiod_of(const struct survey *survey, size_t period, size_t most)
{
    size_t start = 0;
    for (size_t cell = survey->size; cell-- > 0 && start <= most;) {
        work_charge(survey->work, 20);
        const size_t least = least_number(survey, cell);
        if (least >= start && !repeats_at(survey, cell, period))
            start = least + 1;
    }
    return start;
}

/*
 * The least period that is worth reporting, of the starts up to `upto`. Any such fits twice into
 * the second half of the last row, and so is a multiple of the least period of that.
 */
static struct table_period find_period(const struct survey *survey, size_t upto)
{
    const size_t half = survey->side - upto / 2;
    const struct value_array row = {survey->cells + survey->size - half, half,
                                    sizeof *survey->cells};
    work_charge(survey->work, 4 * half);
    const size_t least =
        period_find(&row, (struct period_test){PERIOD_OF_TAKES, (half + 1) / 2}).length;
    for (size_t period = least; period > 0 && LEAST_PERIODS * period <= upto + 1; period += least) {
        const size_t most = word_min(upto / 2, upto + 1 - LEAST_PERIODS * period);
        const size_t start = preperiod_of(survey, period, most);
        if (start <= most)
            return (struct table_period){start, period};
        if (survey->numbers == 1)
            break;
    }
    return (struct table_period){0, 0};
}

/* Values rise by a saltus in each period exactly where their differences repeat. */
static void report_values(const struct survey *survey)
{
    struct survey steps = *survey;
    steps.side = steps.size = survey->size - 1;
    steps.cells = work_resize(survey->work, NULL, survey->size, sizeof *steps.cells);
    for (size_t heap = 0; heap < steps.size; heap++)
        steps.cells[heap] = INT32_MAX + survey->cells[heap + 1] - survey->cells[heap];
    const struct table_period period = find_period(&steps, steps.size);
    work_resize(survey->work, steps.cells, 0, sizeof *steps.cells);
    if (period.length)
        reply_step(survey->work, "values preperiod=%zu period=%zu saltus=%" PRId64, period.start,
                   period.length,
                   (int64_t)survey->cells[period.start + period.length] -
                       survey->cells[period.start]);
}

/* The first cell past the preperiod whose numbers have these residues. */
static size_t cell_of_residues(const struct survey *survey, struct table_period period,
                               size_t tuple)
{
    const size_t shift = period.length - period.start % period.length;
    size_t cell = 0;
    for (size_t stride = 1; stride < survey->size; stride *= survey->side, tuple /= period.length)
        cell += (period.start + (tuple + shift) % period.length) * stride;
    return cell;
}

static bool report_outcomes(const struct survey *outcomes)
{
    struct work *work = outcomes->work;
    const struct table_period period = find_period(outcomes, outcomes->side - 1);
    if (!period.length)
        return false;
    const size_t tuples =
        number_power(work, number_of(period.length), number_of(outcomes->numbers)).word;
    bool any = false;
    for (size_t tuple = 0; tuple < tuples; tuple++) {
        if (outcomes->cells[cell_of_residues(outcomes, period, tuple)] != 0)
            continue;
        if (any)
            reply_string(work, ",");
        else
            reply_step(work, "outcomes preperiod=%zu period=%zu losing=", period.start,
                       period.length);
        write_tuple(outcomes, tuple, period.length, outcomes->numbers);
        any = true;
    }
    return any;
}

/* The list of losers takes the place of the outcomes. */
static void report_losers(struct survey *outcomes)
{
    uint32_t *losers = outcomes->cells;
    size_t count = 0;
    for (uint32_t heap = 1; heap < outcomes->size; heap++)
        if (outcomes->cells[heap] == 0)
            losers[count++] = heap;
    const struct recurrence recurrence = recurrence_find(outcomes->work, losers, count);
    if (recurrence.length)
        reply_step(outcomes->work, "losers from=%" PRIu32 " recurrence=", losers[recurrence.first]);
    for (size_t i = 0; i < recurrence.length; i++)
        reply_format(outcomes->work, "%s%" PRId64, i ? "," : "", recurrence.coefficients[i]);
}

static void report_who_loses(const struct survey *survey)
{
    struct survey outcomes = *survey;
    outcomes.cells = work_resize(survey->work, NULL, survey->size, sizeof *outcomes.cells);
    for (size_t cell = 0; cell < survey->size; cell++)
        outcomes.cells[cell] = survey->cells[cell] == NO_START ? NO_START : survey->cells[cell] > 0;
    if (!report_outcomes(&outcomes) && survey->numbers == 1)
        report_losers(&outcomes);
}

/* The least mask that leaves the fewest values with an even number of its bits. */
static void report_sparse_space(const struct survey *survey)
{
    struct work *work = survey->work;
    struct histogram histogram = {.work = work};
    struct histogram_layer *values = histogram_add_list(&histogram, number_of(1));
    for (size_t heap = 0; heap < survey->size; heap++)
        histogram_note(work, values, survey->cells[heap]);
    walsh_transform(values->counts, values->size);
    uint32_t best = 0;
    for (uint32_t mask = 1; mask < values->size; mask++)
        if (values->counts[mask] < values->counts[best])
            best = mask;
    const size_t rare = (size_t)((int64_t)values->counts[0] + values->counts[best]) / 2;
    if (rare == 0 || rare > (survey->size - 1) / LEAST_SPARSENESS)
        return;
    size_t last = survey->size - 1;
    while (__builtin_parity(survey->cells[last] & best))
        last--;
    reply_step(work, "sparse mask=0x%" PRIx32 " rare=%zu last=%zu", best, rare, last);
}

void totals_pattern(struct starts *starts)
{
    struct work *work = starts->solver->work;
    const struct survey survey = tabulate(starts);
    const uint32_t largest = survey.cells[survey.largest];

    reply_step(work, "checked=%zu", survey.side - 1);
    if (survey.has_values && survey.numbers == 1)
        report_values(&survey);
    report_who_loses(&survey);
    if (survey.has_values) {
        reply_step(work, "largest value=%" PRIu32 " at=", largest);
        write_tuple(&survey, survey.largest, survey.side, survey.numbers);
    }
    if (survey.zeros > 0) {
        reply_step(work, "zeros count=%zu last=", survey.zeros);
        write_tuple(&survey, survey.last_zero, survey.side, survey.numbers);
    }
    if (starts->position.play == PLAY_NORMAL && survey.numbers == 1 && largest < MOST_MASKS)
        report_sparse_space(&survey);
}

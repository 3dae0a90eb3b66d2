/* Finds periods, a recurrence and the records in a survey of a game's starts. */
#include "solver/pattern.h"

#include "math/walsh.h"
#include "solver/survey.h"

enum {
    LEAST_PERIODS = 4,    /* that must follow a preperiod */
    LEAST_SPARSENESS = 8, /* at most one heap in this many is rare */
    MOST_MASKS = 1 << 16,
};

/* The least of the numbers in the start that has this index. */
static size_t least_number(const struct survey *survey, size_t index)
{
    size_t least = survey->side;
    for (size_t i = 1; i < survey->numbers; i++, index /= survey->side)
        least = word_min(least, index % survey->side);
    return word_min(least, index);
}

static bool repeats_at(const struct survey *survey, size_t index, size_t period)
{
    for (size_t stride = 1; stride < survey->size; stride *= survey->side)
        if (index / stride % survey->side + period < survey->side &&
            survey->entries[index] != survey->entries[index + period * stride])
            return false;
    return survey->entries[index] != NO_START;
}

/* The least number from which the period holds in every direction, or any that is past `most`. */
static size_t preperiod_of(const struct survey *survey, size_t period, size_t most)
{
    size_t start = 0;
    for (size_t index = survey->size; index-- > 0 && start <= most;) {
        work_charge(survey->work, 20);
        const size_t least = least_number(survey, index);
        if (least >= start && !repeats_at(survey, index, period))
            start = least + 1;
    }
    return start;
}

/*
 * The least period of the starts up to `upto` that is worth reporting. Such a period fits twice
 * into the second half of the last row. So it is a multiple of the least period of that half, and
 * only those multiples are tried.
 */
static struct table_period find_period(const struct survey *survey, size_t upto)
{
    const size_t half = survey->side - upto / 2;
    const struct value_array row = {survey->entries + survey->size - half, half,
                                    sizeof *survey->entries};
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
static void find_values(const struct survey *survey, struct pattern *pattern)
{
    const uint32_t *values = survey->entries;
    struct survey steps = *survey;
    steps.side = steps.size = survey->size - 1;
    steps.entries = work_resize(survey->work, NULL, survey->size, sizeof *steps.entries);
    for (size_t heap = 0; heap < steps.size; heap++)
        steps.entries[heap] = INT32_MAX + values[heap + 1] - values[heap];
    const struct table_period period = pattern->values = find_period(&steps, steps.size);
    pattern->saltus = (int64_t)values[period.start + period.length] - values[period.start];
    work_resize(survey->work, steps.entries, 0, sizeof *steps.entries);
}

/* The first index past the preperiod whose numbers have these residues. */
static size_t index_of_residues(const struct survey *survey, struct table_period period,
                                size_t tuple)
{
    const size_t shift = period.length - period.start % period.length;
    size_t index = 0;
    for (size_t stride = 1; stride < survey->size; stride *= survey->side, tuple /= period.length)
        index += (period.start + (tuple + shift) % period.length) * stride;
    return index;
}

/* A period in which no start loses says nothing of where the losers are. */
static void find_outcomes(const struct survey *outcomes, struct pattern *pattern)
{
    struct work *work = outcomes->work;
    const struct table_period period = find_period(outcomes, outcomes->side - 1);
    if (!period.length)
        return;
    const size_t tuples =
        number_power(work, number_of(period.length), number_of(outcomes->numbers)).word;
    for (uint32_t tuple = 0; tuple < tuples; tuple++)
        if (outcomes->entries[index_of_residues(outcomes, period, tuple)] == 0)
            cell_list_add(work, &pattern->losing_residues, tuple);
    if (pattern->losing_residues.count > 0)
        pattern->outcomes = period;
}

/*
 * A few losers in a row fit some recurrence by chance. So one counts only if it starts in the first
 * half of the table, as a period must, and if the next loser that it predicts lies past the table.
 */
static void find_recurrence(struct survey *outcomes, struct pattern *pattern)
{
    uint32_t *losers = outcomes->entries; /* their list takes the place of the outcomes */
    size_t count = 0;
    for (uint32_t heap = 1; heap < outcomes->size; heap++)
        if (outcomes->entries[heap] == 0)
            losers[count++] = heap;
    const struct recurrence found = recurrence_find(outcomes->work, losers, count);
    if (found.length && losers[found.first] <= pattern->upto / 2 &&
        recurrence_next(&found, losers + count - found.length) > pattern->upto) {
        pattern->recurrence = found;
        pattern->first_loser = losers[found.first];
    }
}

static void find_who_loses(const struct survey *survey, struct pattern *pattern)
{
    struct survey outcomes = *survey;
    outcomes.entries = work_resize(survey->work, NULL, survey->size, sizeof *outcomes.entries);
    for (size_t i = 0; i < survey->size; i++)
        outcomes.entries[i] = survey->entries[i] == NO_START ? NO_START : survey->entries[i] > 0;
    find_outcomes(&outcomes, pattern);
    if (!pattern->outcomes.length && survey->numbers == 1)
        find_recurrence(&outcomes, pattern);
}

/* "First" and "last" are in the order in which `losing` lists the starts. */
static void find_records(const struct survey *survey, struct starts starts, struct pattern *pattern)
{
    const bool rising = starts.rules->shape->rising;
    do {
        const size_t index = survey_index(survey, starts.numbers);
        const uint32_t value = survey->entries[index];
        work_charge(survey->work, 20);
        if (value != NO_START && value > pattern->largest) {
            pattern->largest = value;
            pattern->largest_at = index;
        }
        if (value == 0 && (rising ? index : least_number(survey, index)) > 0) {
            pattern->last_zero = index;
            pattern->zeros++;
        }
    } while (starts_advance(&starts));
}

/* The least mask that leaves the fewest values with an even number of its bits. */
static void find_sparse_space(const struct survey *survey, struct pattern *pattern)
{
    struct work *work = survey->work;
    struct histogram histogram = {.work = work};
    struct histogram_layer *values = histogram_add_list(&histogram, number_of(1));
    for (size_t heap = 0; heap < survey->size; heap++)
        histogram_note(work, values, survey->entries[heap]);
    walsh_transform(values->counts, values->size);
    uint32_t best = 0;
    for (uint32_t mask = 1; mask < values->size; mask++)
        if (values->counts[mask] < values->counts[best])
            best = mask;
    const size_t rare = (size_t)((int64_t)values->counts[0] + values->counts[best]) / 2;
    if (rare == 0 || rare > (survey->size - 1) / LEAST_SPARSENESS)
        return;
    pattern->mask = best;
    pattern->rare = rare;
    pattern->last_rare = survey->size - 1;
    while (__builtin_parity(survey->entries[pattern->last_rare] & best))
        pattern->last_rare--;
}

struct pattern pattern_find(struct solver *solver, const struct rules *game, struct number upto)
{
    const struct survey survey = survey_make(solver, game, upto);
    struct pattern pattern = {survey.numbers, survey.side - 1, .has_values = survey.has_values};
    const struct start_range reached = {.upto = number_of(pattern.upto), .bounded = true};
    find_records(&survey, starts_listed(solver, game, reached), &pattern);
    if (survey.has_values && survey.numbers == 1)
        find_values(&survey, &pattern);
    find_who_loses(&survey, &pattern);
    if (game->play == PLAY_NORMAL && survey.numbers == 1 && pattern.largest < MOST_MASKS)
        find_sparse_space(&survey, &pattern);
    return pattern;
}

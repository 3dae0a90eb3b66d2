/* Fills a survey, one start at a time. */
#include "solver/survey.h"

#include "solver/totals.h"

enum {
    VALUE_SHARE = 16, /* misere values may use only 1 / VALUE_SHARE of the search's budget */
};

struct surveyor {
    struct survey survey;
    struct starts starts;
    size_t reached; /* all the starts whose numbers are less than this are done */
};

size_t survey_index(const struct survey *survey, const struct number *start)
{
    size_t index = 0;
    for (size_t i = 0; i < survey->numbers; i++)
        index = index * survey->side + start[i].word;
    return index;
}

static void survey_start(struct surveyor *surveyor)
{
    struct survey *survey = &surveyor->survey;
    struct starts *starts = &surveyor->starts;
    struct work *work = survey->work;
    if (!starts_is_valid(starts))
        return;
    const struct number_mark mark = number_mark(work);
    const struct position start = starts_position(starts);
    /* Misere outcomes come far cheaper than values, which must not use up the budget. */
    survey->has_values =
        start.play == PLAY_NORMAL || work->search->spent <= work->search->steps / VALUE_SHARE;
    const uint64_t value = survey->has_values ? solver_value(starts->solver, &start).word
                                              : !solver_loses(starts->solver, &start);
    if (value >= INT32_MAX)
        work_fail(work, ERROR_LIMIT, "a pattern is sought in values below %d", INT32_MAX);
    const struct number *numbers = starts->numbers;
    survey->entries[survey_index(survey, numbers)] = (uint32_t)value;
    if (start.parts->rules->shape->rising)
        survey->entries[survey_index(survey, (struct number[]){numbers[1], numbers[0]})] =
            (uint32_t)value;
    number_release(work, mark, NULL, 0);
}

static void survey_all(struct surveyor *surveyor)
{
    do
        survey_start(surveyor);
    while (starts_advance(&surveyor->starts));
}

/*
 * Solves the starts in the order of their largest number. So wherever the search stops, all the
 * starts below some bound are solved.
 */
static void survey_by_shells(struct work *work UNUSED, void *argument)
{
    struct surveyor *surveyor = argument;
    for (; surveyor->reached < surveyor->survey.side; surveyor->reached++) {
        starts_open_shell(&surveyor->starts, number_of(surveyor->reached));
        survey_all(surveyor);
    }
}

/* Keeps the entries whose numbers are all less than `side`. */
static void crop(struct survey *survey, size_t side)
{
    size_t kept = 0;
    work_charge(survey->work, 10 * survey->size);
    for (size_t index = 0; index < survey->size; index++) {
        size_t rest = index;
        while (rest > 0 && rest % survey->side < side)
            rest /= survey->side;
        if (rest == 0)
            survey->entries[kept++] = survey->entries[index];
    }
    survey->side = side;
    survey->size = kept;
}

static struct survey empty_survey(struct work *work, size_t numbers, struct number upto)
{
    const struct number side = number_next(work, upto);
    struct survey survey = {work, numbers, side.word,
                            .size = number_power(work, side, number_of(numbers)).word};
    if (survey.size > INT32_MAX)
        work_fail(work, ERROR_LIMIT, "a pattern is sought in at most %d starts", INT32_MAX);
    work_charge(work, survey.size);
    survey.entries = work_allocate(work, survey.size, sizeof *survey.entries);
    memset(survey.entries, 0xff, survey.size * sizeof *survey.entries);
    return survey;
}

struct survey survey_make(struct solver *solver, const struct rules *game, struct number upto)
{
    struct work *work = solver->work;
    const struct start_range range = {.upto = upto, .bounded = true};
    struct surveyor surveyor = {.starts = starts_listed(solver, game, range)};
    totals_expect(&surveyor.starts, 1);
    surveyor.survey = empty_survey(work, game->shape->start, upto);
    if (game->play == PLAY_NORMAL) {
        survey_all(&surveyor);
    } else if (work_try(work, UINT64_MAX, survey_by_shells, &surveyor) != TRY_DONE) {
        if (work->error != ERROR_LIMIT || surveyor.reached == 0)
            work_fail_again(work);
        crop(&surveyor.survey, surveyor.reached);
    }
    return surveyor.survey;
}

/*
 * A rule's shortcuts through a range of starts: to the next loser, and to totals.
 *
 * Without a shortcut the solver *walks* the range, start by start. An automaton of the law skips
 * any number of starts at once, but it must first be found. So a short range is left to the walk, a
 * longer one gives the hunt a tenth of what the walk would cost, and a range that no walk could
 * finish gives the hunt all that it needs.
 */
#include <math.h>
#include <sys/param.h>

#include "games/rule/answers.h"

enum {
    FEW_STARTS = 1000,        /* so many are simply walked */
    HUNT_STEPS_PER_START = 5, /* a tenth of the least that a walk spends on one */
    BUDGET_PER_START = 4,
    STARTS_PER_STEP = 100, /* more than the fastest search gets through */
    SHARE = 10,
    MOST_SET_STEPS = 1000000000,
};

/* A set of starts, which is made once for a range. */
struct made_set {
    struct law_reader *reader; /* NULL until it has been tried */
    const struct law *law;
    struct start_range range;
    struct start_set *set; /* NULL if it has no automaton */
};

struct rule_seeker {
    struct made_set losers;      /* with no regard to `only` */
    struct made_set kept;        /* the starts that pass it */
    struct made_set kept_losers; /* both */
    uint64_t hunted_at;          /* the work's steps, when it last hunted for the sake of `only` */
    double kept_count;           /* negative until it is known */
    bool has_faulted;
};

static double starts_in(struct work *work, const struct rules *rules,
                        const struct start_range *range)
{
    if (!range->bounded)
        return INFINITY;
    const struct number end = number_max(work, range->from, number_next(work, range->upto));
    return pow((double)number_subtract(work, end, range->from).word, (double)rules->shape->start);
}

static bool is_past_walking(struct work *work, double starts)
{
    return starts * BUDGET_PER_START > (double)work->search->steps;
}

static void make_set(struct work *work UNUSED, void *argument)
{
    struct made_set *made = argument;
    made->set = law_starts(made->reader, made->law, &made->range);
}

static struct start_set *set_for(struct rule_answers *answers, struct made_set *made,
                                 const struct law *law, struct start_range range)
{
    struct work *work = answers->work;
    if (made->reader && made->law == law && made->range.only == range.only &&
        made->range.bounded == range.bounded && number_equal(work, made->range.from, range.from) &&
        (!range.bounded || number_equal(work, made->range.upto, range.upto)))
        return made->set;
    range.upto = range.bounded ? range.upto : number_of(0);
    number_pin(range.from);
    number_pin(range.upto);
    *made = (struct made_set){&answers->reader, law, range, NULL};
    work_try(work, MOST_SET_STEPS, make_set, made);
    return made->set;
}

static enum seek_end end_of_seek(bool is_found)
{
    return is_found ? SEEK_FOUND : SEEK_PAST_END;
}

static enum seek_end seek_in(struct start_set *set, struct number *start)
{
    return set ? end_of_seek(start_set_seek(set, start)) : SEEK_DECLINED;
}

struct loser_inquiry {
    struct rule_inquiry inquiry;
    const struct start_range *range;
    int64_t state[RULE_MOST_WIDTH];
    bool is_found;
};

static void search_loser(struct work *work, void *argument)
{
    struct loser_inquiry *asked = argument;
    const struct start_range *range = asked->range;
    const bool is_clipped = !range->bounded || range->upto.word > INT64_MAX;
    for (size_t i = 0; is_clipped && i < asked->inquiry.count; i++)
        if (asked->state[i] > INT64_MAX - UINT32_MAX)
            work_fail(work, ERROR_LIMIT, "a search ends at 2^63-1, and this range goes past that");
    asked->is_found =
        rule_next_zero(asked->inquiry.answers->game, rule_goal_for(asked->inquiry.question),
                       (int64_t)range->from.word,
                       is_clipped ? INT64_MAX : (int64_t)range->upto.word, asked->state);
}

static enum seek_end seek_loser(struct rule_answers *answers, struct start_range range,
                                struct number *start)
{
    const struct rules *rules = answers->rules;
    struct loser_inquiry asked = {.inquiry = {answers, rule_outcome_question(rules), false, start,
                                              rules->shape->start, search_loser},
                                  .range = &range};
    range.only = NULL;
    for (size_t i = 0; i < rules->shape->start; i++)
        asked.state[i] = (int64_t)start[i].word;
    const struct rule_source source = rule_settle(&asked.inquiry);
    if (source.kind == SOURCE_AUTOMATON)
        return seek_in(set_for(answers, &answers->seeker->losers, source.law, range), start);
    if (source.kind == SOURCE_THEOREM)
        return end_of_seek(rule_theorem_seek(answers, range, start));
    for (size_t i = 0; asked.is_found && i < rules->shape->start; i++)
        start[i] = number_of((uint64_t)asked.state[i]);
    return end_of_seek(asked.is_found);
}

/* A walk of unknown length pays for the hunt as it goes. */
static const struct law *law_for_walk(struct rule_answers *answers, const struct start_range *range,
                                      double starts)
{
    struct work *work = answers->work;
    struct rule_seeker *seeker = answers->seeker;
    const enum law_question question = rule_outcome_question(answers->rules);
    if (range->bounded && is_past_walking(work, starts))
        return rule_automaton(answers, question, HUNT_TO_THE_END);
    if (work_steps(work) < 2 * seeker->hunted_at)
        return answers->hunts[question].law;
    const struct law *law = rule_automaton(answers, question, work_steps(work) / 2 / SHARE);
    seeker->hunted_at = work_steps(work);
    return law;
}

struct totalling {
    struct law_reader *reader;
    const struct start_range *range;
    enum measure measure;
    struct number total;
    struct histogram *histogram; /* if that is what is wanted */
    const struct law *law;
    bool is_done;
};

static void run_totalling(struct work *work UNUSED, void *argument)
{
    struct totalling *task = argument;
    task->is_done =
        task->histogram
            ? law_histogram(task->reader, task->law, task->range, task->histogram)
            : law_total(task->reader, task->law, task->range, task->measure, &task->total);
}

/* False if the range, or what is asked of it, has no automaton. */
static bool add_up(struct totalling *task)
{
    struct work *work = task->reader->work;
    if (work_try(work, UINT64_MAX, run_totalling, task) != TRY_DONE &&
        work->error != ERROR_UNSUPPORTED)
        work_fail_again(work);
    return task->is_done;
}

/* How many starts pass the range's `only`; or all of them, if that cannot be told. */
static double starts_kept(struct rule_answers *answers, const struct start_range *range)
{
    struct totalling task = {&answers->reader, range, MEASURE_STARTS, .law = NULL};
    return range->only && range->bounded && add_up(&task)
               ? (double)task.total.word
               : starts_in(answers->work, answers->rules, range);
}

struct loser_seek {
    struct rule_answers *answers;
    const struct start_range *range;
    struct number *start;
    enum seek_end end;
};

static void run_loser_seek(struct work *work UNUSED, void *argument)
{
    struct loser_seek *seek = argument;
    seek->end = seek_loser(seek->answers, *seek->range, seek->start);
}

/*
 * The next loser that passes `only`. An automaton for both finds it at once. Without one, a long
 * range goes from loser to loser, and a short one is left to the caller, who filters first.
 */
static enum seek_end seek_kept_loser(struct rule_answers *answers, const struct start_range *range,
                                     struct number *start)
{
    struct work *work = answers->work;
    struct rule_seeker *seeker = answers->seeker;
    if (seeker->kept_count < 0)
        seeker->kept_count = starts_kept(answers, range);
    const struct law *law = law_for_walk(answers, range, seeker->kept_count);
    struct start_set *both = law ? set_for(answers, &seeker->kept_losers, law, *range) : NULL;
    if (both)
        return seek_in(both, start);
    if (seeker->has_faulted || !range->bounded || !is_past_walking(work, seeker->kept_count))
        return SEEK_DECLINED;
    /* The rule may be at fault in a start that `only` is there to leave out. */
    struct loser_seek seek = {answers, range, start, SEEK_DECLINED};
    seeker->has_faulted = work_try(work, UINT64_MAX, run_loser_seek, &seek) != TRY_DONE;
    if (seeker->has_faulted && work->error != ERROR_INVALID)
        work_fail_again(work);
    return seek.end;
}

enum seek_end rule_seek(struct work *work, const struct rules *rules,
                        const struct start_range *range, bool must_lose, struct number *start)
{
    if (must_lose && !rule_has_lone_outcomes(rules))
        return SEEK_DECLINED;
    struct rule_answers *answers = rule_answers_of(rules);
    if (!answers->seeker) {
        answers->seeker = work_allocate_zeroed(work, 1, sizeof *answers->seeker);
        answers->seeker->kept_count = -1;
    }
    if (!range->only)
        return must_lose ? seek_loser(answers, *range, start) : SEEK_DECLINED;
    if (starts_in(work, rules, range) <= FEW_STARTS)
        return SEEK_DECLINED;
    return must_lose ? seek_kept_loser(answers, range, start)
                     : seek_in(set_for(answers, &answers->seeker->kept, NULL, *range), start);
}

/* Refuses at once a range that is far too long for any walk. */
static void expect_walk(struct rule_answers *answers, enum law_question question, double starts)
{
    const char *obstacle = answers->hunts[question].obstacle;
    const double most = (double)answers->work->search->steps * STARTS_PER_STEP;
    if (starts > most && obstacle)
        work_fail(answers->work, ERROR_LIMIT,
                  "a search reaches some millions of starts, or more with search=, and this range "
                  "has far more. "
                  "No law of the rule's %s was proved: %s",
                  question == QUESTION_VALUES ? "values" : "outcomes", obstacle);
}

static bool add_up_by_law(struct rule_answers *answers, struct totalling *task,
                          enum law_question question)
{
    struct work *work = answers->work;
    const struct start_range *range = task->range;
    const double starts = starts_kept(answers, range);
    if (starts <= FEW_STARTS)
        return false;
    const uint64_t allowance =
        is_past_walking(work, starts)
            ? HUNT_TO_THE_END
            : MAX((uint64_t)starts * HUNT_STEPS_PER_START, work_steps(work) / 2 / SHARE);
    const struct theorem *theorem = rule_theorem(answers, allowance);
    const bool is_of_losers = !task->histogram && task->measure <= MEASURE_LOSING_HEAPS;
    /* A twin has its own way through a range, and the losers of maximum nim are few. */
    const bool has_way =
        answers->twin ? !range->only && theorem->floor == 0 && (is_of_losers || task->histogram)
                      : theorem && theorem->kind == THEOREM_MAXIMUM_NIM && is_of_losers &&
                            question != QUESTION_VALUES;
    if (has_way && is_past_walking(work, starts))
        return false;
    task->law = rule_has_lone_outcomes(answers->rules)
                    ? rule_automaton(answers, question, allowance)
                    : NULL;
    if (!task->law)
        expect_walk(answers, question, starts);
    return task->law && add_up(task);
}

bool rule_range_total(struct work *work, const struct rules *rules, const struct start_range *range,
                      enum measure measure, struct number *total)
{
    struct rule_answers *answers = rule_answers_of(rules);
    struct totalling task = {&answers->reader, range, measure, .law = NULL};
    if (rules->shape->intern || starts_in(work, rules, range) <= FEW_STARTS)
        return false;
    if (measure == MEASURE_STARTS)
        add_up(&task);
    else if (!add_up_by_law(answers, &task, rule_outcome_question(rules)) && task.law &&
             measure > MEASURE_LOSING_HEAPS && rule_may_split(answers->game))
        add_up_by_law(answers, &task, QUESTION_VALUES); /* only they may tell which splits win */
    *total = task.total;
    return task.is_done;
}

bool rule_range_histogram(struct work *work UNUSED, const struct rules *rules,
                          const struct start_range *range, struct histogram *histogram)
{
    struct rule_answers *answers = rule_answers_of(rules);
    struct totalling task = {&answers->reader, range, .histogram = histogram};
    return !rules->shape->intern && add_up_by_law(answers, &task, QUESTION_VALUES);
}

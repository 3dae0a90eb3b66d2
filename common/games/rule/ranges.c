/* A rule's shortcuts through a range of starts: to the next loser, and to totals. */
#include <math.h>

#include "games/rule/answers.h"

enum {
    FEW_STARTS = 1000,        /* so many are simply walked */
    HUNT_STEPS_PER_START = 5, /* a tenth of the least that a walk spends on one */
    BUDGET_PER_START = 4,
    SHARE = 10,
    MOST_SET_STEPS = 1000000000,
};

/* A set of starts, which is made once for a range. */
struct made_set {
    const struct law *law;
    struct start_range range;
    bool is_tried;
    struct start_set *set; /* NULL if it has no automaton */
};

struct rule_seeker {
    struct made_set losers;      /* with no regard to `only` */
    struct made_set kept;        /* the starts that pass it */
    struct made_set kept_losers; /* both */
    uint64_t hunted_at;          /* the work's steps, when it last hunted for the sake of `only` */
    struct number chain;         /* of maximum nim: the latest loser */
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

struct set_making {
    struct law_reader *reader;
    struct made_set *made;
};

static void make_set(struct work *work UNUSED, void *argument)
{
    const struct set_making *making = argument;
    making->made->set = law_starts(making->reader, making->made->law, &making->made->range);
}

static struct start_set *set_for(struct rule_answers *answers, struct made_set *made,
                                 const struct law *law, struct start_range range)
{
    struct work *work = answers->work;
    if (made->is_tried && made->law == law && made->range.only == range.only &&
        made->range.bounded == range.bounded && number_equal(work, made->range.from, range.from) &&
        (!range.bounded || number_equal(work, made->range.upto, range.upto)))
        return made->set;
    range.upto = range.bounded ? range.upto : number_of(0);
    number_pin(range.from);
    number_pin(range.upto);
    *made = (struct made_set){law, range, true, NULL};
    work_try(work, MOST_SET_STEPS, make_set, &(struct set_making){&answers->reader, made});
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
    struct inquiry inquiry;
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

static enum seek_end seek_in_chain(struct rule_answers *answers, struct number *start)
{
    struct work *work = answers->work;
    struct rule_seeker *seeker = answers->seeker;
    struct number loser = number_less(work, seeker->chain, *start) ? seeker->chain : number_of(0);
    if (!maximum_nim_follow(&answers->reader, answers->theorem, &loser, *start))
        return SEEK_PAST_END;
    number_pin(loser);
    seeker->chain = *start = loser;
    return SEEK_FOUND;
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
    const struct source source = rule_settle(&asked.inquiry);
    switch (source.kind) {
    case SOURCE_AUTOMATON:
        return seek_in(set_for(answers, &answers->seeker->losers, source.law, range), start);
    case SOURCE_TWIN:
        return end_of_seek(
            answers->twin->theory->next_loser(answers->work, answers->twin, &range, start));
    case SOURCE_MAXIMUM_NIM:
        return seek_in_chain(answers, start);
    default:
        for (size_t i = 0; asked.is_found && i < rules->shape->start; i++)
            start[i] = number_of((uint64_t)asked.state[i]);
        return end_of_seek(asked.is_found);
    }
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

enum seek_end rule_seek(struct work *work, const struct rules *rules,
                        const struct start_range *range, bool must_lose, struct number *start)
{
    if (rules->shape->intern || (must_lose && !rule_has_lone_outcomes(rules)))
        return SEEK_DECLINED;
    struct rule_answers *answers = rule_answers_of(rules);
    if (!answers->seeker)
        answers->seeker = work_allocate_zeroed(work, 1, sizeof *answers->seeker);
    if (!range->only)
        return must_lose ? seek_loser(answers, *range, start) : SEEK_DECLINED;

    const double starts = starts_in(work, rules, range);
    if (starts <= FEW_STARTS)
        return SEEK_DECLINED;
    struct start_set *kept = set_for(answers, &answers->seeker->kept, NULL, *range);
    if (!must_lose)
        return seek_in(kept, start);
    const struct law *law = law_for_walk(answers, range, starts);
    struct start_set *both =
        law && kept ? set_for(answers, &answers->seeker->kept_losers, law, *range) : NULL;
    if (both)
        return seek_in(both, start);
    return law || (!kept && is_past_walking(work, starts)) ? seek_loser(answers, *range, start)
                                                           : SEEK_DECLINED;
}

struct totalling {
    struct rule_answers *answers;
    const struct start_range *range;
    enum measure measure;
    struct number total;
    struct histogram *histogram; /* if that is what is wanted */
    const struct law *law;
    bool is_done;
};

static void add_up(struct work *work UNUSED, void *argument)
{
    struct totalling *task = argument;
    struct law_reader *reader = &task->answers->reader;
    task->is_done = task->histogram
                        ? law_histogram(reader, task->law, task->range, task->histogram)
                        : law_total(reader, task->law, task->range, task->measure, &task->total);
}

static bool add_up_by_law(struct totalling *task, enum law_question question, bool is_for_twin)
{
    struct rule_answers *answers = task->answers;
    struct work *work = answers->work;
    const double starts = starts_in(work, answers->rules, task->range);
    if (starts <= FEW_STARTS || answers->rules->shape->intern)
        return false;
    const uint64_t allowance =
        is_past_walking(work, starts) ? HUNT_TO_THE_END : (uint64_t)starts * HUNT_STEPS_PER_START;
    /* A theorem has its own way through a range. */
    const struct theorem *theorem =
        is_for_twin && !task->range->only ? rule_theorem(answers, allowance) : NULL;
    if (theorem && theorem->kind != THEOREM_NONE &&
        (answers->twin || question == QUESTION_OUTCOMES))
        return false;
    task->law = rule_automaton(answers, question, allowance);
    if (task->law && work_try(work, UINT64_MAX, add_up, task) != TRY_DONE &&
        work->error != ERROR_UNSUPPORTED)
        work_fail_again(work);
    return task->is_done;
}

bool rule_range_total(struct work *work UNUSED, const struct rules *rules,
                      const struct start_range *range, enum measure measure, struct number *total)
{
    struct totalling task = {rule_answers_of(rules), range, measure, .total = number_of(0)};
    const bool is_of_takes = measure == MEASURE_LEAST_TAKE || measure == MEASURE_GREATEST_TAKE;
    if (!rule_has_lone_outcomes(rules))
        return false;
    /* Only the values may tell which splits win. */
    if (!add_up_by_law(&task, rule_outcome_question(rules), !is_of_takes) && is_of_takes &&
        task.law && rule_may_split(rules->detail))
        add_up_by_law(&task, QUESTION_VALUES, false);
    *total = task.total;
    return task.is_done;
}

bool rule_range_histogram(struct work *work UNUSED, const struct rules *rules,
                          const struct start_range *range, struct histogram *histogram)
{
    struct totalling task = {rule_answers_of(rules), range, .histogram = histogram};
    return add_up_by_law(&task, QUESTION_VALUES, true);
}

/*
 * The hunt tries each numeration and kind of law in turn, in rounds whose budgets grow.
 *
 * A round starts from nothing, in memory of its own, and searches the rule in a table of its own.
 * Its budgets are counts of steps. So what it finds depends only on the rule. The shared table
 * remembers which round comes next, and in the end holds the law or the obstacle, which then never
 * changes.
 */
#include "law/hunt.h"

#include <sys/param.h>

#include "law/candidates.h"
#include "law/keep.h"
#include "law/learner.h"

enum {
    LEAST_ALLOWANCE = 50 * 1000, /* less is not worth a start */
    LEAST_ROOM = 32 << 20, /* a failure for want of memory is kept only if there was this much */
};

/* The candidates that are left divide a round's steps among them, by their shares. */
static const uint64_t round_steps[] = {5000000, 35000000, 250000000, 700000000};

#define ROUND_COUNT (sizeof round_steps / sizeof *round_steps)

/* What the rounds so far have shown. */
struct findings {
    uint32_t hopeless;    /* a bit for each candidate that no budget could help */
    const char *ending;   /* once it is proved that every play ends */
    const char *obstacle; /* until then, why the first attempt failed */
};

/* The state of a hunt's table. The table has the length 1 once `result` is final. */
struct hunt_table {
    struct hunt_result result;
    struct findings findings;
    size_t round;
    uint64_t cut_short; /* the most steps with which that round was begun and not finished */
};

/* One call's part in a hunt. */
struct hunt {
    const struct rule_tree *rule;
    struct span text;
    enum law_question question;
    uint64_t last_step; /* of the allowance */
    struct table *table;
    struct hunt_table *shared;
    bool has_paused;
    const char *passing_obstacle; /* one that is this request's alone */

    struct rule_game *game;
    struct linear_rule linear;
    struct law_candidates candidates;
};

struct round {
    const struct hunt *hunt;
    struct rule_game *game;
    struct findings findings;
    struct law *law;
    const char *obstacle; /* one that ends the hunt */
    const struct law_candidate *candidate;
    struct automata *automata; /* NULL, or that in which `moves` were translated */
    struct move_relations moves;
    bool lacked_memory;
};

static void attempt(struct work *work, void *argument)
{
    struct round *round = argument;
    const struct hunt *hunt = round->hunt;
    const struct law_candidate *candidate = round->candidate;
    if (!round->automata ||
        !numeration_equals(round->automata->numeration, candidate->numeration)) {
        struct automata *automata = automata_new(work, candidate->numeration);
        round->moves = translate_rule(automata, &hunt->linear);
        round->automata = automata;
    }
    if (!round->findings.ending)
        round->findings.ending = check_ending(round->automata, &round->moves, hunt->rule->fields);
    if (!round->findings.ending) {
        const char *state = check_self_loop(round->automata, &round->moves);
        round->obstacle =
            state ? work_format(work, "play may never end, since the state %s has a move to itself",
                                state)
                  : "no proof was found that every play ends";
        return;
    }
    struct teacher teacher = teacher_new(round->automata, hunt->rule, round->game, candidate->kind,
                                         hunt->question == QUESTION_MISERE_OUTCOMES);
    struct law *law = work_allocate(work, 1, sizeof *law);
    *law = (candidate->is_periodic ? law_from_periods : law_learn)(&teacher, &round->moves);
    round->law = law;
}

static bool is_hopeless(const struct round *round, size_t candidate)
{
    return round->findings.hopeless >> candidate & 1;
}

/*
 * A candidate's share of the present round. The guesser of periods sits out the first round, since
 * the learner finds a short period just as quickly. A law that needs the last round is large, and
 * large laws seldom have a rare numeration or a value track, so that round favours the others. In
 * that round a hopeless candidate's share is left unspent, so that a hunt fails sooner.
 */
static unsigned share_of(const struct round *round, size_t index)
{
    const struct law_candidate *candidate = &round->hunt->candidates.items[index];
    const size_t number = round->hunt->shared->round;
    if (number + 1 < ROUND_COUNT)
        return is_hopeless(round, index) || (candidate->is_periodic && number == 0)
                   ? 0
                   : candidate->share;
    const bool has_track =
        candidate->kind == LAW_VALUE_TRACK || candidate->kind == LAW_WEIGHT_TRACK;
    return has_track ? 0 : candidate->share * candidate->share;
}

static void play_round(struct work *work, void *argument)
{
    struct round *round = argument;
    const struct hunt *hunt = round->hunt;
    uint64_t shares = 0;
    for (size_t i = 0; i < hunt->candidates.count; i++)
        shares += share_of(round, i);
    const uint64_t steps_per_share = shares ? round_steps[hunt->shared->round] / shares : 0;
    for (size_t i = 0; i < hunt->candidates.count; i++) {
        if (is_hopeless(round, i) || share_of(round, i) == 0)
            continue;
        round->candidate = &hunt->candidates.items[i];
        const enum try_end end =
            work_try(work, steps_per_share * share_of(round, i), attempt, round);
        if (end == TRY_DONE)
            return;
        if (end == TRY_FAILED) {
            round->findings.hopeless |= UINT32_C(1) << i;
            round->lacked_memory |= work->error == ERROR_LIMIT;
            if (!round->findings.obstacle)
                round->findings.obstacle = work_format(work, "%s", work->message);
        }
    }
}

static void publish(struct work *work, const struct hunt *hunt, struct law *law,
                    const char *obstacle)
{
    if (law)
        law->automaton = keep_automaton(work, hunt->table, law->automaton);
    hunt->shared->result =
        (struct hunt_result){keep_bytes(work, hunt->table, law, law ? sizeof *law : 0),
                             keep_string(work, hunt->table, obstacle)};
    table_publish(hunt->table, 1);
}

static void record_round(struct work *work, const struct hunt *hunt, const struct round *round)
{
    struct hunt_table *shared = hunt->shared;
    const struct findings findings = {round->findings.hopeless,
                                      keep_string(work, hunt->table, round->findings.ending),
                                      keep_string(work, hunt->table, round->findings.obstacle)};
    if (round->law)
        round->law->ending = findings.ending;
    if (round->law || round->obstacle)
        publish(work, hunt, round->law, round->obstacle);
    else if (shared->round + 1 < ROUND_COUNT)
        *shared = (struct hunt_table){.findings = findings, .round = shared->round + 1};
    else
        publish(work, hunt, NULL,
                findings.ending || !findings.obstacle ? "no automaton was found"
                                                      : findings.obstacle);
}

static void take_round(struct work *work, void *argument)
{
    struct hunt *hunt = argument;
    struct hunt_table *shared = hunt->shared;
    const uint64_t allowed =
        hunt->last_step > work_steps(work) ? hunt->last_step - work_steps(work) : 0;
    /* A round that was cut short is begun again only with twice the steps, so little is lost. */
    hunt->has_paused = allowed < 2 * shared->cut_short + LEAST_ALLOWANCE;
    if (hunt->has_paused)
        return;
    const bool had_room = work_can_hold(work, MAX(work->memory->limit / 2, LEAST_ROOM));
    struct round round = {
        .hunt = hunt, .game = rule_open_private(hunt->game), .findings = shared->findings};
    const enum try_end end = work_try(work, allowed, play_round, &round);
    if (end == TRY_SPENT) {
        shared->cut_short = allowed;
        hunt->has_paused = true;
    } else if (end == TRY_FAILED || (round.lacked_memory && !had_room)) {
        /* The failure is not kept, since a request with more room may fare better. */
        hunt->passing_obstacle = "there is too little memory to look for one";
        hunt->has_paused = true;
    } else {
        record_round(work, hunt, &round);
    }
}

static void hunt_on(struct work *work, void *argument)
{
    struct hunt *hunt = argument;
    hunt->linear = linear_rule_of(work, hunt->rule);
    const char *obstacle = candidates_list(work, &hunt->linear, hunt->question, &hunt->candidates);
    if (obstacle) {
        publish(work, hunt, NULL, obstacle);
        return;
    }
    hunt->game = rule_open(work, hunt->text);
    while (!hunt->has_paused && table_peek(hunt->table).length == 0)
        work_apart(work, take_round, hunt);
}

static void build(struct work *work, struct table *table, void *argument)
{
    if (table_peek(table).length == 0)
        work_apart(work, hunt_on, argument);
}

struct hunt_result law_hunt(struct work *work, const struct rule_tree *rule, struct span text,
                            enum law_question question, uint64_t allowance)
{
    static const struct table_kind kinds[] = {
        [QUESTION_OUTCOMES] = {.state_size = sizeof(struct hunt_table)},
        [QUESTION_MISERE_OUTCOMES] = {.state_size = sizeof(struct hunt_table)},
        [QUESTION_VALUES] = {.state_size = sizeof(struct hunt_table)},
    };
    struct table *table = table_open(work, &kinds[question], text.start, text.length);
    struct hunt_table *shared = table_state(table);
    if (table_peek(table).length == 0 && allowance >= LEAST_ALLOWANCE) {
        const bool is_endless = allowance >= HUNT_TO_THE_END - work_steps(work);
        struct hunt hunt = {
            .rule = rule,
            .text = text,
            .question = question,
            .last_step = is_endless ? UINT64_MAX : work_steps(work) + allowance,
            .table = table,
            .shared = shared,
        };
        /* While another request hunts, only one that needs the answer waits for it. */
        do
            table_build(work, table, build, &hunt);
        while (is_endless && !hunt.has_paused && table_peek(table).length == 0);
        if (table_peek(table).length == 0)
            return (struct hunt_result){.obstacle = hunt.passing_obstacle};
    }
    return table_peek(table).length > 0 ? shared->result : (struct hunt_result){0};
}

/*
 * The hunt tries each numeration and kind of law in turn, in rounds whose budgets grow.
 *
 * An attempt starts from nothing, in memory of its own and with a table of its own, and its budget
 * is a count of steps. So its result depends only on the rule. The shared table remembers which
 * attempt comes next, and in the end holds the law or the obstacle, which then never changes.
 */
#include "law/hunt.h"

#include <stdlib.h>

#include "law/learner.h"

enum {
    MOST_NUMERATIONS = 6,
    MOST_CANDIDATES = 4 * MOST_NUMERATIONS,
    LARGEST_BASE = 64,
    LEAST_ALLOWANCE = 50 * 1000, /* less is not worth a start */
};

/* The candidates that are left divide a round's steps among them, by their shares. */
static const uint64_t round_steps[] = {4000000, 30000000, 170000000, 800000000};

#define ROUND_COUNT (sizeof round_steps / sizeof *round_steps)

struct candidate {
    struct numeration numeration;
    enum law_kind kind;
    unsigned share; /* 0 once no budget could help it */
};

/* The state of a hunt's table. The table has the length 1 once `result` is final. */
struct hunt_table {
    struct hunt_result result;

    struct candidate *candidates; /* NULL until the first attempt */
    size_t count;
    size_t round;
    size_t next;          /* the candidate whose turn it is */
    uint64_t cut_short;   /* the most steps with which that attempt was begun and not finished */
    const char *ending;   /* once it is proved that every play ends */
    const char *obstacle; /* why the first attempt failed, if it failed before that */
};

/* One call's part in a hunt. */
struct hunt {
    const struct rule_tree *rule;
    struct span text;
    enum law_question question;
    uint64_t last_step; /* of the allowance */
    struct table *table;
    struct hunt_table *shared;
    struct rule_game *game;
    struct linear_rule linear;
    struct hunt_result passing; /* an obstacle that is this request's alone */
    bool has_paused;

    /* The present attempt. */
    struct rule_game *private_game;
    const char *ending;
    bool may_not_end;
    struct law law;
};

static void *keep(struct work *work, const struct hunt *hunt, const void *items, size_t bytes)
{
    return memcpy(table_resize(work, hunt->table, NULL, bytes, 1), items, bytes);
}

static const char *keep_words(struct work *work, const struct hunt *hunt, const char *words)
{
    return keep(work, hunt, words, strlen(words) + 1);
}

static void publish_obstacle(struct work *work, const struct hunt *hunt, const char *obstacle)
{
    hunt->shared->result.obstacle = keep_words(work, hunt, obstacle);
    table_publish(hunt->table, 1);
}

static void publish_law(struct work *work, const struct hunt *hunt)
{
    struct law law = hunt->law;
    struct automaton *a = &law.automaton;
    a->next = keep(work, hunt, a->next, (size_t)a->states * a->letters * sizeof *a->next);
    a->outputs = keep(work, hunt, a->outputs, a->states * sizeof *a->outputs);
    law.ending = hunt->shared->ending;
    hunt->shared->result.law = keep(work, hunt, &law, sizeof law);
    table_publish(hunt->table, 1);
}

/* The factors in a sum that could be bases, as a set in which bit i stands for i + 1. */
static uint64_t factors_in_sum(const struct linear_sum *sum)
{
    uint64_t factors = 0;
    for (size_t i = 0; i < sum->count; i++) {
        const int64_t factor = llabs(sum->terms[i].coefficient);
        factors |= factor <= LARGEST_BASE ? UINT64_C(1) << (factor - 1) : 0;
    }
    return factors;
}

static uint64_t factors_in_guard(struct work *work, const struct guard *guard)
{
    work_charge(work, 5);
    if (!guard)
        return 0;
    return factors_in_sum(&guard->sum) | factors_in_guard(work, guard->left) |
           factors_in_guard(work, guard->right);
}

/* A base and its powers have the same laws. */
static bool is_power_of(uint64_t n, uint64_t base)
{
    while (n % base == 0)
        n /= base;
    return n == 1;
}

/* The four usual numerations, and then the bases by which the rule multiplies or divides. */
static size_t list_numerations(struct work *work, const struct linear_rule *rule,
                               struct numeration *numerations)
{
    if (rule->context.base != LINEAR_ANY_BASE) {
        const unsigned base = rule->context.base;
        numerations[0] = base == LINEAR_ZECKENDORF ? NUMERATION_ZECKENDORF : NUMERATION_BASE(base);
        return base <= LARGEST_BASE;
    }
    uint64_t factors = 0;
    for (const struct linear_piece *piece = rule->pieces; piece < rule->pieces + rule->piece_count;
         piece++) {
        factors |= factors_in_guard(work, piece->guard);
        for (size_t i = 0; i < piece->part_count * rule->width; i++)
            factors |= factors_in_sum(&piece->results[i]);
    }
    size_t count = 0;
    numerations[count++] = NUMERATION_BASE(2);
    numerations[count++] = NUMERATION_ZECKENDORF;
    numerations[count++] = NUMERATION_BASE(3);
    numerations[count++] = NUMERATION_PELL;
    for (unsigned base = 5; base <= LARGEST_BASE && count < MOST_NUMERATIONS; base++)
        if (factors >> (base - 1) & 1 && !is_power_of(base, 2) && !is_power_of(base, 3))
            numerations[count++] = NUMERATION_BASE(base);
    return count;
}

static bool may_split(const struct linear_rule *rule)
{
    for (size_t i = 0; i < rule->piece_count; i++)
        if (rule->pieces[i].part_count > 1)
            return true;
    return false;
}

static bool is_wanted(const struct hunt *hunt, enum law_kind kind, struct numeration numeration)
{
    if (kind == LAW_OUTCOMES)
        return hunt->question != QUESTION_VALUES;
    if (!may_split(&hunt->linear))
        return hunt->question == QUESTION_VALUES;
    return kind == LAW_SMALL_VALUES ||
           (kind == LAW_VALUE_TRACK && numeration_equals(numeration, NUMERATION_BASE(2)));
}

/* Most laws are in base 2, and most of the others in Zeckendorf's numeration. */
static void list_candidates(struct work *work, const struct hunt *hunt)
{
    static const unsigned shares[MOST_NUMERATIONS] = {8, 3, 1, 1, 1, 1};
    /* A law of the values serves more requests, so it comes first where either would do. */
    static const enum law_kind kinds[] = {LAW_SMALL_VALUES, LAW_VALUE_TRACK, LAW_WEIGHT_TRACK,
                                          LAW_OUTCOMES};
    struct numeration numerations[MOST_NUMERATIONS];
    const size_t numeration_count = list_numerations(work, &hunt->linear, numerations);
    struct candidate candidates[MOST_CANDIDATES] = {0};
    size_t count = 0;
    for (size_t i = 0; i < numeration_count; i++)
        for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
            if (is_wanted(hunt, kinds[k], numerations[i]))
                candidates[count++] = (struct candidate){numerations[i], kinds[k], shares[i]};
    hunt->shared->candidates = keep(work, hunt, candidates, sizeof candidates);
    hunt->shared->count = count;
}

static void attempt(struct work *work, void *argument)
{
    struct hunt *hunt = argument;
    const struct candidate *candidate = &hunt->shared->candidates[hunt->shared->next];
    struct automata *automata = automata_new(work, candidate->numeration);
    const struct move_relations moves = translate_rule(automata, &hunt->linear);
    if (!hunt->shared->ending) {
        hunt->ending = check_ending(automata, &moves, hunt->rule->fields);
        hunt->may_not_end = !hunt->ending;
        if (hunt->may_not_end)
            return;
    }
    struct teacher teacher = teacher_new(automata, hunt->rule, hunt->private_game, candidate->kind,
                                         hunt->question == QUESTION_MISERE_OUTCOMES);
    hunt->law = law_learn(&teacher, &moves);
}

static uint64_t attempt_budget(const struct hunt_table *shared)
{
    uint64_t shares = 0;
    for (size_t i = 0; i < shared->count; i++)
        shares += shared->candidates[i].share;
    return round_steps[shared->round] / shares * shared->candidates[shared->next].share;
}

/* Records an attempt that has had its whole budget, or has ended within it. */
static void record_attempt(struct work *work, struct hunt *hunt, enum try_end end)
{
    struct hunt_table *shared = hunt->shared;
    if (hunt->ending)
        shared->ending = keep_words(work, hunt, hunt->ending);
    if (end == TRY_DONE && hunt->may_not_end) {
        publish_obstacle(work, hunt, "play may never end");
    } else if (end == TRY_DONE) {
        publish_law(work, hunt);
    } else {
        if (end == TRY_FAILED && !shared->ending && !shared->obstacle)
            shared->obstacle = keep_words(work, hunt, work->message);
        if (end == TRY_FAILED)
            shared->candidates[shared->next].share = 0;
        shared->next++;
        shared->cut_short = 0;
    }
}

static void take_turn(struct work *work, void *argument)
{
    struct hunt *hunt = argument;
    struct hunt_table *shared = hunt->shared;
    const uint64_t budget = attempt_budget(shared);
    const uint64_t allowed =
        hunt->last_step > work_steps(work) ? hunt->last_step - work_steps(work) : 0;
    /* An attempt that was cut short is begun again only with twice the steps, so little is lost. */
    hunt->has_paused = allowed < budget && allowed < 2 * shared->cut_short + LEAST_ALLOWANCE;
    if (hunt->has_paused)
        return;
    hunt->private_game = rule_open_private(hunt->game);
    hunt->ending = NULL;
    const bool has_room = work_can_hold(work, work->memory->limit / 2);
    const enum try_end end = work_try(work, allowed < budget ? allowed : budget, attempt, hunt);
    if (end == TRY_SPENT && allowed < budget) {
        shared->cut_short = allowed;
        hunt->has_paused = true;
    } else if (end == TRY_FAILED && work->error == ERROR_LIMIT && !has_room) {
        hunt->passing.obstacle = "the hunt for one ran out of memory";
        hunt->has_paused = true;
    } else {
        record_attempt(work, hunt, end);
    }
}

/* Moves on to the next candidate that still has a share. False after the last round. */
static bool find_turn(struct hunt_table *shared)
{
    for (; shared->round < ROUND_COUNT; shared->round++, shared->next = 0)
        for (; shared->next < shared->count; shared->next++)
            if (shared->candidates[shared->next].share > 0)
                return true;
    return false;
}

static void hunt_on(struct work *work, void *argument)
{
    struct hunt *hunt = argument;
    struct hunt_table *shared = hunt->shared;
    hunt->linear = linear_rule_of(work, hunt->rule);
    const char *obstacle = hunt->linear.context.refusal;
    if (!obstacle && hunt->question == QUESTION_MISERE_OUTCOMES && may_split(&hunt->linear))
        obstacle = "in misere play, a move that leaves several heaps is beyond the prover";
    if (obstacle) {
        publish_obstacle(work, hunt, obstacle);
        return;
    }
    if (!shared->candidates)
        list_candidates(work, hunt);
    hunt->game = rule_open(work, hunt->text);
    while (!hunt->has_paused && table_peek(hunt->table).length == 0) {
        if (find_turn(shared))
            work_apart(work, take_turn, hunt);
        else
            publish_obstacle(work, hunt,
                             shared->obstacle && !shared->ending ? shared->obstacle
                                                                 : "no automaton was found");
    }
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
        const bool is_endless =
            allowance > UINT64_MAX - work_steps(work) || allowance == HUNT_TO_THE_END;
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
            return hunt.passing;
    }
    return table_peek(table).length > 0 ? shared->result : (struct hunt_result){0};
}

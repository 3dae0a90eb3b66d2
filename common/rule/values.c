/*
 * Opens a rule's table, and answers from it. A result that is missing is found by a search from the
 * state down (walker.c) and a fill from the bottom up (fill.c), which take turns and share one
 * memo.
 */
#include "rule/values.h"

#include <math.h>

#include "rule/refusal.h"

enum {
    WALK_SLICE = 1 << 13,  /* the steps of a walker's turn */
    LONGEST_RUN = 1 << 16, /* of states that are read under one lock */
    STEPS_PER_LOOKUP = 20,
    STEPS_PER_TASK = 80,
};

/* One request's work on a rule. */
struct rule_solver {
    struct cleanup turn_guard;
    struct cleanup task_guard;
    struct rule_game *game;
    struct rule_machine *machine;
    struct rule_walker *walkers[RULE_GOAL_COUNT];
    struct rule_filler *fillers[RULE_GOAL_COUNT];
    int64_t horizon; /* the end of the range whose starts are being gone through, or INT64_MAX */

    /* Each goal has a budget, so that a request may fall back from values to outcomes. */
    const struct search_budget *search; /* it changes with each request of a batch */
    uint64_t spent[RULE_GOAL_COUNT];
    uint64_t origin;    /* the work's step count, less what the goal in hand has spent */
    uint64_t last_step; /* the step count at which that goal's budget ends */

    /* The latest question. */
    enum rule_goal goal;
    const int64_t *state;
    struct rule_shortfall shortfall; /* how far it had come, if it was cut short */
};

static const struct table_kind rule_kind = {.state_size = sizeof(struct rule_table)};

static bool is_outcome(enum rule_goal goal)
{
    return goal == RULE_OUTCOME || goal == RULE_MISERE_OUTCOME;
}

/* The goal whose results settle this one's. */
static enum rule_goal value_goal(enum rule_goal goal)
{
    return goal < RULE_MISERE_VALUE ? RULE_VALUE : RULE_MISERE_VALUE;
}

static void init_memos(struct rule_table *shared)
{
    for (enum rule_goal goal = 0; goal < RULE_GOAL_COUNT; goal++)
        rule_memo_init(&shared->memos[goal], shared->program.width, is_outcome(goal),
                       goal >= RULE_MISERE_VALUE);
}

static void install(struct work *work, struct table *table, void *source)
{
    if (table_peek(table).length > 0)
        return;
    struct rule_table *shared = table_state(table);
    shared->program = rule_compile(work, table, *(struct span *)source);
    rule_sequences_init(&shared->sequences);
    init_memos(shared);
    table_publish(table, 1);
}

struct rule_game *rule_open(struct work *work, struct span text)
{
    struct rule_game *game = work_allocate(work, 1, sizeof *game);
    *game = (struct rule_game){.work = work, .source = text, .text = rules_normal_form(work, text)};
    game->least_search = DEFAULT_SEARCH;
    game->table = table_open(work, &rule_kind, text.start, text.length);
    game->shared = table_state(game->table);
    game->interner = (struct rule_interner){
        .work = work, .table = game->table, .sequences = &game->shared->sequences};
    while (table_peek(game->table).length == 0)
        table_build(work, game->table, install, &text);
    return game;
}

struct rule_game *rule_open_private(const struct rule_game *game)
{
    struct work *work = game->work;
    struct rule_game *copy = work_allocate(work, 1, sizeof *copy);
    *copy = (struct rule_game){.work = work, .source = game->source, .interner = game->interner};
    copy->least_search = game->least_search;
    copy->table = table_open_private(work, &rule_kind);
    copy->shared = table_state(copy->table);
    copy->shared->program = game->shared->program;
    init_memos(copy->shared);
    return copy;
}

bool rule_may_split(const struct rule_game *game)
{
    return game->shared->program.may_split;
}

static struct rule_solver *solver_of(struct rule_game *game)
{
    if (!game->solver) {
        struct rule_machine *machine = rule_machine_new(&game->shared->program, game->interner);
        struct rule_solver *solver = work_allocate(game->work, 1, sizeof *solver);
        *solver = (struct rule_solver){.game = game, .machine = machine, .horizon = INT64_MAX};
        game->solver = solver;
    }
    return game->solver;
}

static void note_spent(struct cleanup *guard)
{
    struct rule_solver *solver =
        (struct rule_solver *)((char *)guard - offsetof(struct rule_solver, task_guard));
    solver->spent[solver->goal] = work_steps(solver->game->work) - solver->origin;
}

/* All of a request's tasks for the goal in hand share a budget. */
static void run_on_budget(struct rule_game *game, void (*task)(struct work *, void *),
                          void *argument)
{
    struct work *work = game->work;
    struct rule_solver *solver = solver_of(game);
    const uint64_t search = MAX(work->search ? work->search->steps : 0, game->least_search);
    const uint64_t budget = MIN(search, UINT64_MAX / 1000) * RULE_STEPS_PER_SEARCH;
    if (solver->search != work->search)
        memset(solver->spent, 0, sizeof solver->spent);
    solver->search = work->search;
    const uint64_t spent = solver->spent[solver->goal];
    if (spent < budget)
        solver->shortfall = (struct rule_shortfall){.box.bytes = INFINITY};
    solver->origin = work_steps(work) - spent;
    solver->last_step = solver->origin + budget;
    work_charge(work, STEPS_PER_TASK);
    work_guard(work, &solver->task_guard, note_spent);
    const enum try_end end = work_try(work, budget - MIN(spent, budget), task, argument);
    work_unguard(work);
    note_spent(&solver->task_guard);
    if (end == TRY_DONE)
        return;
    if (end == TRY_FAILED &&
        work->limit != limit_setting_of(work->limits, &work->limits->memory_mib))
        work_fail_again(work);
    solver->shortfall.search = search;
    solver->shortfall.lacks_memory = end == TRY_FAILED;
    rule_refuse(work, solver->shortfall);
}

struct rule_defaults {
    struct rule_machine *machine;
    int64_t *state;
    size_t given;
};

static void run_defaults(struct work *work UNUSED, void *argument)
{
    const struct rule_defaults *defaults = argument;
    rule_run_defaults(defaults->machine, defaults->state, defaults->given);
}

void rule_fill_defaults(struct rule_game *game, int64_t *state, size_t given)
{
    if (given < game->shared->program.width)
        run_on_budget(game, run_defaults,
                      &(struct rule_defaults){solver_of(game)->machine, state, given});
}

static uint64_t count_solved(const struct rule_solver *solver)
{
    const struct rule_table *shared = solver->game->shared;
    const struct rule_memo *memo = &shared->memos[solver->goal];
    return MAX(memo->boxed + memo->hashed, shared->fills[solver->goal].done.states);
}

/* It runs as a failure leaves the builder, since only the builder may read these. */
static void note_shortfall(struct cleanup *guard)
{
    struct rule_solver *solver = (struct rule_solver *)guard;
    const struct rule_survey *survey = rule_walker_survey(solver->walkers[solver->goal]);
    solver->shortfall.solved = count_solved(solver);
    solver->shortfall.survey = *survey;
    solver->shortfall.box = rule_filler_estimate(solver->fillers[solver->goal], survey);
}

static void take_turn(struct work *work, struct rule_solver *solver)
{
    struct rule_walker *walker = solver->walkers[solver->goal];
    struct rule_filler *filler = solver->fillers[solver->goal];
    const struct rule_survey *survey = rule_walker_survey(walker);
    rule_walker_aim(walker, solver->state);
    work_guard(work, &solver->turn_guard, note_shortfall);
    if (!rule_filler_run(filler, survey, solver->horizon,
                         solver->last_step - MIN(work_steps(work), solver->last_step))) {
        const uint64_t start = work_steps(work);
        rule_walker_run(walker, start + WALK_SLICE);
        rule_filler_earn(filler, survey, solver->horizon, work_steps(work) - start);
    }
    work_unguard(work);
}

static void build(struct work *work, struct table *table, void *argument)
{
    struct rule_solver *solver = argument;
    while (!rule_memo_cell(&solver->game->shared->memos[solver->goal], solver->state)) {
        take_turn(work, solver);
        table_publish(table, MAX(table_peek(table).length, count_solved(solver)));
        table_take_turns(work, table);
    }
}

static void become_builder(struct work *work, void *argument)
{
    struct rule_solver *solver = argument;
    struct rule_game *game = solver->game;
    const enum rule_goal goal = solver->goal;
    if (!solver->walkers[goal]) {
        const struct rule_tools tools = {work, game->table, &game->shared->program, solver->machine,
                                         &game->shared->memos[goal]};
        solver->fillers[goal] = rule_filler_new(tools, &game->shared->fills[goal], game->source);
        solver->walkers[goal] = rule_walker_new(tools, &game->shared->windows[goal]);
    }
    table_build(work, game->table, build, solver);
}

/* The outcome of a split depends on its pieces' values. */
static enum rule_goal searched_goal(const struct rule_game *game, enum rule_goal goal)
{
    return rule_may_split(game) ? value_goal(goal) : goal;
}

static uint32_t peek(struct rule_game *game, enum rule_goal goal, const int64_t *state)
{
    struct rule_memo *memo = &game->shared->memos[goal];
    work_charge(game->work, STEPS_PER_LOOKUP);
    rule_memo_lock(game->work, memo);
    const uint32_t cell = rule_memo_cell(memo, state);
    pthread_mutex_unlock(&memo->lock);
    return cell;
}

bool rule_known(struct rule_game *game, enum rule_goal goal, const int64_t *state, uint32_t *result)
{
    const enum rule_goal searched = searched_goal(game, goal);
    uint32_t cell = peek(game, searched, state);
    if (!cell && is_outcome(searched))
        cell = peek(game, value_goal(goal), state);
    *result = is_outcome(goal) ? cell > CELL_LOSES : cell & CELL_VALUE;
    return cell != 0;
}

static void peek_batch(struct rule_game *game, enum rule_goal goal, const struct rule_batch *batch,
                       uint32_t *cells)
{
    struct rule_memo *memo = &game->shared->memos[goal];
    uint32_t live[RULE_BLOCK];
    rule_memo_lock(game->work, memo);
    rule_memo_read(memo, READER_LOCKS, batch, batch->mask ? live : cells);
    pthread_mutex_unlock(&memo->lock);
    for (size_t lane = 0, next = 0; batch->mask && lane < batch->lanes; lane++)
        cells[lane] = rule_mask_has(batch->mask, lane) ? live[next++] : CELL_NO_MOVE;
}

static bool are_known(const uint32_t *cells, size_t count)
{
    uint32_t known = CELL_KNOWN;
    for (size_t i = 0; i < count; i++)
        known &= cells[i];
    return known;
}

void rule_known_batch(struct rule_game *game, enum rule_goal goal, const struct rule_batch *batch,
                      uint32_t *cells)
{
    const enum rule_goal searched = searched_goal(game, goal);
    const size_t lanes = batch->lanes;
    peek_batch(game, searched, batch, cells);
    if (!is_outcome(goal) || (searched == goal && are_known(cells, lanes)))
        return;
    uint32_t values[RULE_BLOCK];
    if (searched == goal)
        peek_batch(game, value_goal(goal), batch, values);
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t cell = searched == goal ? MAX(cells[lane], values[lane]) : cells[lane];
        cells[lane] = cell == CELL_NO_MOVE ? cell : MIN(cell, CELL_WINS);
    }
}

uint32_t rule_solve(struct rule_game *game, enum rule_goal goal, const int64_t *state)
{
    uint32_t result = 0;
    while (!rule_known(game, goal, state, &result)) {
        work_expect_long(game->work);
        struct rule_solver *solver = solver_of(game);
        solver->goal = searched_goal(game, goal);
        solver->state = state;
        run_on_budget(game, become_builder, solver);
    }
    return result;
}

/* Moves the state along its row, as far as `upto`, past states that are known not to be 0. */
static void skip_known(struct rule_game *game, enum rule_goal goal, int64_t upto, int64_t *state)
{
    struct rule_memo *memo = &game->shared->memos[goal];
    int64_t *last = &state[memo->width - 1];
    rule_memo_lock(game->work, memo);
    const uint64_t run = rule_memo_run(memo, state, (uint64_t)MIN(upto - *last, LONGEST_RUN));
    pthread_mutex_unlock(&memo->lock);
    *last += (int64_t)run;
    work_charge(game->work, STEPS_PER_LOOKUP + run / 4);
}

bool rule_next_zero(struct rule_game *game, enum rule_goal goal, int64_t from, int64_t upto,
                    int64_t *state)
{
    const struct rule_program *program = &game->shared->program;
    solver_of(game)->horizon = upto;
    for (;;) {
        if (program->start == program->width)
            skip_known(game, searched_goal(game, goal), upto, state);
        rule_fill_defaults(game, state, program->start);
        if (rule_solve(game, goal, state) == 0)
            return true;
        size_t i = program->start;
        while (i > 0 && state[i - 1] == upto)
            state[--i] = from;
        if (i == 0)
            return false;
        state[i - 1]++;
    }
}

double rule_search_outlook(const struct rule_game *game)
{
    const struct rule_solver *solver = game->solver;
    const struct rule_walker *walker = solver ? solver->walkers[solver->goal] : NULL;
    return walker ? rule_walker_outlook(walker) : 0;
}

/*
 * Solves states depth first, with a stack of its own. A *try* runs the moves of the state on top:
 * it finds the mex, or else pushes some states that are missing, and is made again after them.
 *
 * The stack is only a list of hints, since a later try finds again whatever is still missing. So
 * nothing is marked or undone when a request is cut short, and a deep stack can be thinned.
 *
 * A request pays for the states that it solves and those on its path, and for the moves of each
 * once. That is never more than it would pay with an empty table. Its steps are bounded too, for
 * the rule whose moves are few but costly.
 */
#include "rule/values.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

#include "model/game.h"

enum {
    FIRST_WANTED = 64, /* missing states that a try looks for; 8 times as many on each later try */
    DEEP = 1024,       /* past this depth a game is long rather than wide, and fewer will do */
    DEEP_WANTED = 4,
    MOST_WANTED = 1 << 14,
    THICK_ENTRIES = 1 << 16, /* under so many, the stack keeps only one entry in THINNING */
    THINNING = 256,
    ANCHORS = 7,
    ANCHOR_BITS = 4,
    SHORTEST_WINDOW = 64,
    MOST_COUNT = 1 << 30, /* of values, and of the heaps in an interval */
    STEPS_PER_TRY = 60,
    STEPS_PER_LOOKUP = 8,
    STEPS_PER_PUSH = 60,
};

/* A state to be solved. On the stack it has only the rule's `width` numbers. */
struct rule_entry {
    uint64_t owed; /* the moves of the states on the path to it; at first, its distance */
    uint64_t depth : 48;
    uint64_t wanted : 16;
    int64_t state[RULE_MOST_WIDTH];
};

struct rule_solver {
    struct rule_sink sink;
    struct rule_game *game;
    struct rule_machine *machine;
    enum rule_goal question;
    struct rule_memo *memo;
    const int64_t *goal;
    uint64_t most_states;
    uint64_t states; /* that the request has solved */
    uint64_t moves;  /* of those */
    uint64_t steps;  /* that solving and defaults have taken so far */

    char *stack;
    size_t entry_size;
    size_t count;
    size_t capacity;
    size_t thinned;
    struct rule_entry anchors[ANCHORS]; /* on the path, at depths that are multiples of 16^i */

    /* The try in hand. */
    struct rule_entry top;
    size_t missing;
    unsigned windows; /* a bit for each that holds one of its intervals */
    bool has_marks;
    bool has_move;
};

static uint64_t rule_most_states(const struct work *work)
{
    return MAX(1 << 22, work->search ? work->search->asked : 0);
}

static noreturn void rule_fail_budget(struct work *work, uint64_t most, const char *what)
{
    work_fail(work, ERROR_LIMIT,
              "the rule needs more than %" PRIu64 " %s: search=N allows N states", most, what);
}

static char *entry_at(const struct rule_solver *solver, size_t index)
{
    return solver->stack + index * solver->entry_size;
}

static void push(struct rule_solver *solver, const struct rule_entry *entry)
{
    if (solver->count == solver->capacity)
        solver->stack = work_grow(solver->game->work, solver->stack, &solver->capacity,
                                  solver->count + 1, solver->entry_size);
    memcpy(entry_at(solver, solver->count++), entry, solver->entry_size);
}

/* Pushes the state unless it is solved, and says whether the try should go on. */
static bool push_if_missing(struct rule_solver *solver, const int64_t *state)
{
    const struct rule_memo *memo = solver->memo;
    work_charge(solver->game->work, STEPS_PER_LOOKUP);
    if (rule_memo_cell(memo, state))
        return true;
    struct rule_entry entry = {.depth = solver->top.depth + 1U,
                               .wanted = solver->top.depth < DEEP ? FIRST_WANTED : DEEP_WANTED};
    for (size_t i = 0; i < memo->width; i++) {
        entry.state[i] = state[i];
        entry.owed = MAX(entry.owed, (uint64_t)llabs(state[i] - solver->top.state[i]));
    }
    work_charge(solver->game->work, STEPS_PER_PUSH);
    push(solver, &entry);
    return ++solver->missing < solver->top.wanted;
}

static bool push_lane(struct rule_solver *solver, const struct rule_batch *batch, size_t lane)
{
    const size_t width = solver->memo->width;
    for (size_t piece = 0; piece < batch->pieces; piece++) {
        int64_t state[RULE_MOST_WIDTH];
        for (size_t i = 0; i < width; i++)
            state[i] = rule_column_at(batch->columns[piece * width + i], lane);
        if (!push_if_missing(solver, state))
            return false;
    }
    return true;
}

/* Makes `seen` hold any xor of values, and gives the try its stamp. */
static void begin_marks(struct rule_solver *solver)
{
    struct rule_table *shared = solver->game->shared;
    size_t size = MAX(shared->seen_size, 2);
    while (size <= solver->memo->largest)
        size *= 2;
    if (size > shared->seen_size) {
        shared->seen = table_resize(solver->game->work, solver->game->table, shared->seen, size + 1,
                                    sizeof *shared->seen);
        shared->seen_size = size;
    }
    if (++shared->stamp == 0) {
        memset(shared->seen, 0, (size + 1) * sizeof *shared->seen);
        shared->stamp = 1;
    }
    solver->has_marks = true;
}

/* The loop that one would write by hand. A masked lane marks the spare place at the end. */
static inline __attribute__((always_inline)) bool mark_lanes(const struct rule_table *shared,
                                                             size_t lanes, size_t pieces,
                                                             struct rule_line a, struct rule_line b,
                                                             struct rule_mask mask)
{
    uint32_t *seen = shared->seen;
    const uint32_t stamp = shared->stamp;
    const uint32_t spare = CELL_KNOWN | (uint32_t)shared->seen_size;
    uint32_t known = CELL_KNOWN;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t x = a.cells[(ptrdiff_t)lane * a.stride];
        const uint32_t y = pieces > 1 ? b.cells[(ptrdiff_t)lane * b.stride] : CELL_KNOWN;
        if (mask.items) {
            const uint32_t cell = (x ^ (y & CELL_VALUE)) & (y | CELL_VALUE);
            const uint32_t chosen =
                __builtin_expect_with_probability(rule_mask_passes(mask, lane), 1, 0.5) ? cell
                                                                                        : spare;
            known &= chosen;
            seen[chosen & CELL_VALUE] = stamp;
        } else {
            known &= x & y;
            seen[(x ^ y) & CELL_VALUE] = stamp;
        }
    }
    return known;
}

/* The same for single heaps in any order. */
static bool mark_heaps(const struct rule_table *shared, const struct rule_memo *memo, size_t lanes,
                       const int64_t *heaps)
{
    const uint32_t *cells = memo->box.cells;
    const uint64_t extent = memo->box.extents[0];
    uint32_t *seen = shared->seen;
    const uint32_t stamp = shared->stamp;
    uint32_t known = CELL_KNOWN;
    for (size_t lane = 0; lane < lanes; lane++) {
        if ((uint64_t)heaps[lane] < extent) {
            known &= cells[heaps[lane]];
            seen[cells[heaps[lane]] & CELL_VALUE] = stamp;
        } else if (heaps[lane] >= 0) {
            return false;
        }
    }
    return known;
}

/* Marks the values of a batch of a usual form. It says false unless all were known, in the box. */
static bool mark_quickly(const struct rule_table *shared, const struct rule_memo *memo,
                         const struct rule_batch *batch)
{
    const struct rule_mask no_mask = {0};
    const int64_t *tests = batch->mask.items;
    if (batch->pieces == 0 || batch->pieces > 2 || batch->copies != 1)
        return false;
    if (memo->width == 1 && batch->pieces == 1 && batch->columns->items && !tests)
        return mark_heaps(shared, memo, batch->lanes, batch->columns->items);
    const struct rule_line a = rule_memo_line(memo, batch->columns, batch->lanes);
    if (!a.cells)
        return false;
    if (batch->pieces == 1 && !tests)
        return mark_lanes(shared, batch->lanes, 1, a, a, no_mask);
    if (batch->pieces == 1)
        return batch->mask.wants_zero
                   ? mark_lanes(shared, batch->lanes, 1, a, a, (struct rule_mask){tests, true})
                   : mark_lanes(shared, batch->lanes, 1, a, a, (struct rule_mask){tests, false});
    const struct rule_line b = rule_memo_line(memo, batch->columns + memo->width, batch->lanes);
    if (!b.cells)
        return false;
    return tests ? mark_lanes(shared, batch->lanes, 2, a, b, batch->mask)
                 : mark_lanes(shared, batch->lanes, 2, a, b, no_mask);
}

static bool take_block(struct rule_solver *solver, const struct rule_batch *batch)
{
    const struct rule_table *shared = solver->game->shared;
    const size_t lanes = batch->lanes;
    if (!solver->has_marks)
        begin_marks(solver);
    work_charge(solver->game->work, lanes);
    if (solver->question < RULE_MISERE_VALUE && mark_quickly(shared, solver->memo, batch))
        return true;
    uint32_t cells[RULE_BLOCK];
    work_charge(solver->game->work, lanes * batch->pieces * STEPS_PER_LOOKUP);
    rule_memo_read(solver->memo, batch, cells);
    uint32_t *seen = shared->seen;
    const uint32_t stamp = shared->stamp;
    for (size_t lane = 0; lane < lanes; lane++) {
        const uint32_t cell = cells[lane];
        if (cell < CELL_KNOWN) {
            if (!push_lane(solver, batch, lane))
                return false;
        } else if (cell != CELL_NO_MOVE) {
            solver->has_move = true;
            seen[batch->pieces ? cell & CELL_VALUE : solver->question >= RULE_MISERE_VALUE] = stamp;
        }
    }
    return true;
}

/* The free window that has least far to slide, or else any free one. */
static size_t choose_window(struct rule_solver *solver, struct rule_interval interval)
{
    struct rule_table *shared = solver->game->shared;
    const struct rule_window *windows = shared->windows[solver->question];
    size_t best = RULE_WINDOWS;
    for (size_t i = 0; i < RULE_WINDOWS; i++)
        if (!(solver->windows >> i & 1) && rule_window_serves(&windows[i], interval) &&
            (best == RULE_WINDOWS || windows[i].next > windows[best].next))
            best = i;
    while (best == RULE_WINDOWS || solver->windows >> best & 1)
        best = shared->next_window++ % RULE_WINDOWS;
    return best;
}

/* Far states are solved first, so the intervals of later ones slide towards the state in hand. */
static bool take_long_interval(struct rule_solver *solver, int64_t low, int64_t high)
{
    struct rule_game *game = solver->game;
    const struct rule_interval interval = low > solver->top.state[0]
                                              ? (struct rule_interval){-high, -low, -1}
                                              : (struct rule_interval){low, high, 1};
    const size_t index = choose_window(solver, interval);
    struct rule_window *window = &game->shared->windows[solver->question][index];
    solver->windows |= 1U << index;
    if (rule_window_slide(game->work, game->table, window, solver->memo, interval))
        return true;
    for (int64_t next = window->next; next <= interval.last; next++)
        if (!push_if_missing(solver, &(int64_t){next * interval.direction}))
            return false;
    return true;
}

static bool take_interval(struct rule_solver *solver, const struct rule_batch *batch)
{
    const int64_t first = batch->columns->first;
    const int64_t last = rule_column_at(*batch->columns, batch->lanes - 1);
    const int64_t low = MIN(first, last);
    const int64_t high = MAX(first, last);
    const uint64_t length = batch->lanes;
    if (solver->memo->width > 1 || llabs(batch->columns->step) != 1) {
        struct rule_column columns[RULE_MOST_WIDTH];
        struct rule_batch block = {.columns = columns, .pieces = 1, .copies = 1};
        for (uint64_t done = 0; done < length; done += RULE_BLOCK) {
            for (size_t i = 0; i < solver->memo->width; i++)
                columns[i] = rule_column_from(batch->columns[i], done);
            block.lanes = MIN(length - done, RULE_BLOCK);
            if (!take_block(solver, &block))
                return false;
        }
        return true;
    }
    if (length > solver->memo->count && length - solver->memo->count > solver->most_states)
        rule_fail_budget(solver->game->work, solver->most_states, "states");
    if (length >= SHORTEST_WINDOW && length < MOST_COUNT && high < INT64_MAX &&
        solver->windows != (1U << RULE_WINDOWS) - 1)
        return take_long_interval(solver, low, high);
    for (uint64_t done = 0; done < length; done += RULE_BLOCK) {
        const struct rule_column heaps = {.first = low + (int64_t)done, .step = 1};
        const struct rule_batch block = {
            .columns = &heaps, .pieces = 1, .copies = 1, .lanes = MIN(length - done, RULE_BLOCK)};
        if (!take_block(solver, &block))
            return false;
    }
    return true;
}

static bool take(struct rule_sink *sink, const struct rule_batch *batch)
{
    return (batch->is_interval ? take_interval : take_block)((struct rule_solver *)sink, batch);
}

static uint32_t find_mex(const struct rule_solver *solver)
{
    const struct rule_table *shared = solver->game->shared;
    const size_t marks = solver->has_marks ? shared->seen_size : 0;
    size_t value = 0;
    for (size_t before = 1; value != before;) {
        before = value;
        while (value < marks && shared->seen[value] == shared->stamp)
            value++;
        work_charge(solver->game->work, value - before + (solver->windows ? STEPS_PER_TRY : 0));
        for (unsigned left = solver->windows; left; left &= left - 1)
            value =
                rule_window_absent(&shared->windows[solver->question][__builtin_ctz(left)], value);
    }
    if (value >= MOST_COUNT)
        rule_fail_at_state(solver->machine, solver->top.state, ERROR_LIMIT, "has a value past %d",
                           MOST_COUNT - 1);
    if (solver->question >= RULE_MISERE_VALUE && !solver->has_move && !solver->windows)
        return 1;
    return (uint32_t)value;
}

/* Brent's method, at several scales at once: a path that goes round soon meets an anchor again. */
static void watch_for_loop(struct rule_solver *solver)
{
    const struct rule_entry *top = &solver->top;
    const size_t width = solver->memo->width;
    for (size_t i = 0; i < ANCHORS; i++) {
        struct rule_entry *anchor = &solver->anchors[i];
        const bool is_on_path = anchor->depth < top->depth;
        if (is_on_path && anchor->state[0] == top->state[0] &&
            memcmp(anchor->state, top->state, width * sizeof *top->state) == 0)
            rule_fail_at_state(solver->machine, solver->top.state, ERROR_INVALID,
                               "can come back to that same state, but a game must end");
        if (!is_on_path || top->depth % (UINT64_C(1) << ANCHOR_BITS * i) == 0)
            *anchor = *top;
    }
}

static int compare_distances(const void *a, const void *b)
{
    return word_compare(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* The farthest state goes on top: in most games, the nearer ones lead to it. */
static void order_missing(struct rule_solver *solver, uint64_t owed)
{
    const size_t first = solver->count - solver->missing;
    if (solver->missing > 1)
        qsort(entry_at(solver, first), solver->missing, solver->entry_size, compare_distances);
    for (size_t i = first; i < solver->count; i++)
        memcpy(entry_at(solver, i), &owed, sizeof owed);
    solver->top.wanted = MIN(8U * solver->top.wanted, MOST_WANTED) & UINT16_MAX;
    memcpy(entry_at(solver, first - 1), &solver->top, solver->entry_size);
}

/* A game that is millions of moves long is walked down twice, and costs hardly any memory. */
static void thin_stack(struct rule_solver *solver)
{
    if (solver->count - solver->thinned < 2 * THICK_ENTRIES)
        return;
    const size_t thick = solver->count - THICK_ENTRIES;
    for (size_t i = solver->thinned; i < thick; i += THINNING)
        memmove(entry_at(solver, solver->thinned++), entry_at(solver, i), solver->entry_size);
    memmove(entry_at(solver, solver->thinned), entry_at(solver, thick),
            THICK_ENTRIES * solver->entry_size);
    solver->count = solver->thinned + THICK_ENTRIES;
}

/* Says whether the state on top is now solved. */
static bool try_top(struct rule_solver *solver)
{
    struct rule_game *game = solver->game;
    const struct rule_entry *top = &solver->top;
    work_charge(game->work, STEPS_PER_TRY);
    if (solver->states + top->depth >= solver->most_states)
        rule_fail_budget(game->work, solver->most_states, "states");
    solver->missing = solver->windows = 0;
    solver->has_marks = solver->has_move = false;
    rule_run_moves(solver->machine, top->state, &solver->sink);
    if (solver->missing > 0) {
        watch_for_loop(solver);
        order_missing(solver, 0);
        thin_stack(solver);
        return false;
    }
    struct rule_memo *memo = solver->memo;
    rule_memo_store(game->work, game->table, memo, top->state, find_mex(solver), solver->goal);
    table_publish(game->table, table_peek(game->table).length + 1);
    solver->states++;
    return true;
}

static void solve_goal(struct work *work, struct table *table, void *argument)
{
    struct rule_solver *solver = argument;
    const struct rule_memo *memo = solver->memo;
    struct rule_entry goal = {.wanted = FIRST_WANTED};
    memcpy(goal.state, solver->goal, memo->width * sizeof *goal.state);
    solver->count = solver->thinned = 0;
    push(solver, &goal);
    while (solver->count > 0) {
        table_take_turns(work, table);
        memcpy(&solver->top, entry_at(solver, solver->count - 1), solver->entry_size);
        if (rule_memo_cell(memo, solver->top.state) || try_top(solver))
            solver->count--;
        solver->thinned = MIN(solver->thinned, solver->count);
    }
}

static struct rule_solver *solver_of(struct rule_game *game)
{
    if (game->solver)
        return game->solver;
    const struct rule_program *program = &game->shared->program;
    game->solver = work_allocate(game->work, 1, sizeof *game->solver);
    *game->solver = (struct rule_solver){
        .sink = {take, .takes_intervals = true},
        .game = game,
        .machine = rule_machine_new(program, game->interner),
        .most_states = rule_most_states(game->work),
        .entry_size = offsetof(struct rule_entry, state) + program->width * sizeof(int64_t),
    };
    return game->solver;
}

void rule_fill_defaults(struct rule_game *game, int64_t *state, size_t given)
{
    struct rule_solver *solver = solver_of(game);
    rule_run_defaults(solver->machine, state, given);
}

bool rule_may_split(const struct rule_game *game)
{
    return game->shared->program.may_split;
}

static enum rule_goal value_goal(enum rule_goal goal)
{
    return goal < RULE_MISERE_VALUE ? RULE_VALUE : RULE_MISERE_VALUE;
}

bool rule_known(struct rule_game *game, enum rule_goal goal, const int64_t *state, uint32_t *result)
{
    const uint32_t cell = rule_memo_peek(game->work, &game->shared->memos[value_goal(goal)], state);
    *result = goal == value_goal(goal) ? cell & CELL_VALUE : cell > CELL_KNOWN;
    return cell != 0;
}

void rule_known_batch(struct rule_game *game, enum rule_goal goal, const struct rule_batch *batch,
                      uint32_t *cells)
{
    struct rule_memo *memo = &game->shared->memos[value_goal(goal)];
    rule_memo_lock(game->work, memo);
    rule_memo_read(memo, batch, cells);
    pthread_mutex_unlock(&memo->lock);
    for (size_t lane = 0; goal != RULE_VALUE && lane < batch->lanes; lane++)
        if (cells[lane] != CELL_NO_MOVE &&
            (batch->pieces ? goal != value_goal(goal) && cells[lane] > CELL_KNOWN
                           : goal >= RULE_MISERE_VALUE))
            cells[lane] = CELL_KNOWN | 1;
}

uint32_t rule_solve(struct rule_game *game, enum rule_goal goal, const int64_t *state)
{
    uint32_t result = 0;
    while (!rule_known(game, goal, state, &result)) {
        struct rule_solver *solver = solver_of(game);
        solver->question = value_goal(goal);
        solver->memo = &game->shared->memos[solver->question];
        solver->goal = state;
        table_build(game->work, game->table, solve_goal, solver);
    }
    return result;
}

bool rule_next_zero(struct rule_game *game, enum rule_goal goal, int64_t from, int64_t upto,
                    int64_t *state)
{
    const size_t start = game->shared->program.start;
    for (;;) {
        rule_fill_defaults(game, state, start);
        if (rule_solve(game, goal, state) == 0)
            return true;
        size_t i = start;
        while (i > 0 && state[i - 1] == upto)
            state[--i] = from;
        if (i == 0)
            return false;
        state[i - 1]++;
    }
}

static void install(struct work *work, struct table *table, void *source)
{
    if (table_peek(table).length > 0)
        return;
    struct rule_table *shared = table_state(table);
    const struct rule_program program = rule_compile(work, table, *(struct span *)source);
    shared->program = program;
    rule_sequences_init(&shared->sequences);
    for (size_t goal = 0; goal < RULE_GOAL_COUNT; goal++)
        rule_memo_init(&shared->memos[goal], program.width);
    table_publish(table, 1);
}

struct rule_game *rule_open(struct work *work, struct span text)
{
    static const struct table_kind kind = {.state_size = sizeof(struct rule_table)};
    struct rule_game *game = work_allocate(work, 1, sizeof *game);
    *game = (struct rule_game){.work = work, .source = text, .text = rules_normal_form(work, text)};
    game->table = table_open(work, &kind, text.start, text.length);
    game->shared = table_state(game->table);
    game->interner = (struct rule_interner){
        .work = work, .table = game->table, .sequences = &game->shared->sequences};
    while (table_peek(game->table).length == 0)
        table_build(work, game->table, install, &text);
    return game;
}

struct rule_game *rule_open_private(const struct rule_game *game)
{
    static const struct table_kind kind = {.state_size = sizeof(struct rule_table)};
    struct work *work = game->work;
    struct rule_game *copy = work_allocate(work, 1, sizeof *copy);
    const uint64_t key[] = {(uintptr_t)copy, clock_now()};
    *copy = (struct rule_game){.work = work, .source = game->source, .interner = game->interner};
    copy->table = table_open(work, &kind, key, sizeof key);
    copy->shared = table_state(copy->table);
    copy->shared->program = game->shared->program;
    for (size_t goal = 0; goal < RULE_GOAL_COUNT; goal++)
        rule_memo_init(&copy->shared->memos[goal], copy->shared->program.width);
    return copy;
}

/*
 * A memoised depth-first search with a stack of its own, since a game may be millions of moves
 * long.
 *
 * The state on top of the stack is *tried* (options.c). Either that solves it, or it is now *open*,
 * and the options that it lacks are pushed above it. The open states are the path from the first
 * state to the top. When an option loses, a search for outcomes drops the option's siblings.
 * A search for values hands each option's value down the stack to its parent, as a bit of a word.
 * So a state whose value is below 64 need not be tried a second time.
 *
 * The stack is only a list of hints, since another try finds again whatever is still missing. So
 * nothing is marked in the memo, nothing has to be undone when a request is cut short, and a deep
 * stack can be thinned. Loops are found by Brent's method, which needs no marks either.
 */
#include "rule/walker.h"

#include "language/arithmetic.h"
#include "rule/options.h"

enum {
    FIRST_WANTED = 64, /* missing states that a try looks for; 8 times as many on each later try */
    DEEP = 256,        /* past this depth a game is long rather than wide, and fewer will do */
    DEEP_WANTED = 4,
    MOST_WANTED = 1 << 14,
    THICK_ENTRIES = 1 << 16, /* below the top so many, the stack keeps one open state in THINNING */
    THINNING = 256,
    FIRST_SAMPLED = 256, /* open states, whose moves are surveyed; then one in SAMPLING is */
    SAMPLING = 61,
    ANCHORS = 7,
    ANCHOR_BITS = 4,
    STEPS_PER_ENTRY = 10,
    STEPS_PER_OPENING = 30,
};

/* A state to be solved. On the stack it has only the rule's `width` numbers. */
struct rule_entry {
    uint64_t depth;
    uint64_t seen;     /* if it is open: the values of its options, as in struct rule_findings */
    uint64_t siblings; /* the values of its parent's options that lay above it */
    uint32_t cell;     /* if not 0, what it gets once the entries above it are gone */
    uint16_t wanted;
    bool is_open;
    int64_t state[];
};

struct rule_anchor {
    uint64_t depth;
    int64_t state[RULE_MOST_WIDTH];
};

struct rule_walker {
    struct rule_tools tools;
    struct rule_options *options;
    struct rule_survey survey;
    uint64_t openings; /* of states */

    char *stack;
    size_t entry_size;
    size_t count;
    size_t capacity;
    size_t thinned;                      /* the entries at the bottom that are thin already */
    struct rule_anchor anchors[ANCHORS]; /* on the path, at depths that are multiples of 16^i */
};

static struct rule_entry *entry_at(const struct rule_walker *walker, size_t index)
{
    return (struct rule_entry *)(void *)(walker->stack + index * walker->entry_size);
}

static bool is_same(const struct rule_walker *walker, const int64_t *a, const int64_t *b)
{
    return a[0] == b[0] && memcmp(a, b, walker->tools.memo->width * sizeof *a) == 0;
}

static void make_room(struct rule_walker *walker, size_t more)
{
    if (walker->count + more > walker->capacity)
        walker->stack = work_grow(walker->tools.work, walker->stack, &walker->capacity,
                                  walker->count + more, walker->entry_size);
}

static void push(struct rule_walker *walker, const int64_t *parent, const int64_t *state,
                 uint64_t depth)
{
    struct rule_survey *survey = &walker->survey;
    struct rule_entry *entry = entry_at(walker, walker->count++);
    *entry =
        (struct rule_entry){.depth = depth, .wanted = depth < DEEP ? FIRST_WANTED : DEEP_WANTED};
    for (size_t i = 0; i < walker->tools.memo->width; i++) {
        entry->state[i] = state[i];
        survey->corner[i] = MAX(survey->corner[i], state[i]);
        if (survey->strides[i] != 1)
            survey->strides[i] = gcd(survey->strides[i], state[i] - parent[i], &(unsigned){0});
    }
}

/* Brent's method, at several scales at once: a path that goes round soon meets an anchor again. */
static void watch_for_loop(struct rule_walker *walker, const struct rule_entry *top)
{
    for (size_t i = 0; i < ANCHORS; i++) {
        struct rule_anchor *anchor = &walker->anchors[i];
        const bool is_on_path = anchor->depth < top->depth;
        if (is_on_path && is_same(walker, anchor->state, top->state))
            rule_fail_loop(walker->tools.machine, top->state);
        if (is_on_path && top->depth % (UINT64_C(1) << ANCHOR_BITS * i) != 0)
            continue;
        anchor->depth = top->depth;
        for (size_t j = 0; j < walker->tools.memo->width; j++)
            anchor->state[j] = top->state[j];
    }
}

/* A game that is millions of moves long is walked down twice, and costs hardly any memory. */
static void thin_stack(struct rule_walker *walker)
{
    if (walker->count - walker->thinned < 2 * THICK_ENTRIES)
        return;
    const size_t thick = walker->count - THICK_ENTRIES;
    for (size_t i = walker->thinned, opened = 0; i < thick; i++) {
        struct rule_entry *entry = entry_at(walker, i);
        entry->cell = 0; /* the options on which that rested may be dropped */
        entry->seen = UINT64_MAX;
        if (entry->is_open && opened++ % THINNING == 0)
            memmove(entry_at(walker, walker->thinned++), entry, walker->entry_size);
    }
    memmove(entry_at(walker, walker->thinned), entry_at(walker, thick),
            THICK_ENTRIES * walker->entry_size);
    walker->count = walker->thinned + THICK_ENTRIES;
}

static void open_top(struct rule_walker *walker, struct rule_findings found)
{
    work_charge(walker->tools.work, STEPS_PER_OPENING);
    make_room(walker, found.missing);
    struct rule_entry *top = entry_at(walker, walker->count - 1);
    watch_for_loop(walker, top);
    top->is_open = true;
    top->cell = found.cell;
    top->seen = found.seen;
    walker->thinned = MIN(walker->thinned, walker->count - 1); /* thinning must visit it again */
    top->wanted = (uint16_t)MIN(8 * top->wanted, MOST_WANTED);
    walker->survey.depth = MAX(walker->survey.depth, (uint64_t)top->depth + 1);
    const bool is_sampled = walker->openings < FIRST_SAMPLED || walker->openings % SAMPLING == 0;
    walker->openings++;
    for (size_t i = 0; i < found.missing; i++) {
        const int64_t *option = rule_options_missing(walker->options, i);
        push(walker, top->state, option, top->depth + 1);
        if (is_sampled)
            rule_trends_add(&walker->survey.trends, walker->tools.memo->width, top->state, option);
    }
    thin_stack(walker);
}

static void hand_down(const struct rule_entry *top, struct rule_entry *below, uint32_t value)
{
    const uint64_t values = top->siblings | (value < 64 ? UINT64_C(1) << value : 0);
    if (!below->is_open) {
        below->siblings |= values;
        return;
    }
    below->seen |= values;
    if (below->seen != UINT64_MAX)
        below->cell = CELL_KNOWN | (uint32_t)__builtin_ctzll(~below->seen);
}

/* Pops the state on top, which is solved. A loser settles the outcome of its parent. */
static void pop(struct rule_walker *walker, uint32_t cell)
{
    const struct rule_entry *top = entry_at(walker, --walker->count);
    const uint64_t depth = top->depth;
    if (!walker->tools.memo->is_outcome && walker->count > 0)
        hand_down(top, entry_at(walker, walker->count - 1), cell & CELL_VALUE);
    if (walker->tools.memo->is_outcome && cell == CELL_LOSES && walker->count > 0) {
        while (!entry_at(walker, walker->count - 1)->is_open)
            walker->count--;
        struct rule_entry *below = entry_at(walker, walker->count - 1);
        if (below->depth + 1 == depth) /* else the parent was thinned out */
            below->cell = CELL_WINS;
    }
    walker->thinned = MIN(walker->thinned, walker->count);
}

static void step(struct rule_walker *walker)
{
    const struct rule_tools *tools = &walker->tools;
    const struct rule_entry *top = entry_at(walker, walker->count - 1);
    work_charge(tools->work, STEPS_PER_ENTRY);
    const uint32_t known = rule_memo_cell(tools->memo, top->state);
    if (known) {
        pop(walker, known);
        return;
    }
    const struct rule_findings found =
        top->cell ? (struct rule_findings){.cell = top->cell}
                  : rule_options_try(walker->options, top->state, top->wanted);
    if (found.missing > 0) {
        open_top(walker, found);
        return;
    }
    rule_memo_store(tools->work, tools->table, tools->memo, top->state, found.cell);
    pop(walker, found.cell);
}

void rule_walker_aim(struct rule_walker *walker, const int64_t *state)
{
    if (walker->count > 0 && is_same(walker, entry_at(walker, 0)->state, state))
        return;
    walker->count = walker->thinned = 0;
    make_room(walker, 1);
    walker->survey = (struct rule_survey){0};
    push(walker, state, state, 0);
}

bool rule_walker_run(struct rule_walker *walker, uint64_t pause)
{
    do
        step(walker);
    while (walker->count > 0 && work_steps(walker->tools.work) < pause);
    return walker->count == 0;
}

bool rule_walker_solve(struct rule_walker *walker, const int64_t *state, uint64_t pause)
{
    const struct rule_tools *tools = &walker->tools;
    work_charge(tools->work, STEPS_PER_ENTRY);
    if (rule_memo_cell(tools->memo, state))
        return true;
    const struct rule_findings found = rule_options_try(walker->options, state, 1);
    if (found.missing > 0) {
        rule_walker_aim(walker, state);
        return rule_walker_run(walker, pause);
    }
    rule_memo_store(tools->work, tools->table, tools->memo, state, found.cell);
    return true;
}

/* How far, for each move, an entry lies from the aim. */
static double pace_to(const struct rule_walker *walker, const struct rule_entry *entry)
{
    uint64_t distance = entry->depth;
    for (size_t i = 0; i < walker->tools.memo->width; i++)
        distance = MAX(distance, magnitude(entry_at(walker, 0)->state[i] - entry->state[i]));
    return (double)distance / (double)entry->depth;
}

double rule_walker_outlook(const struct rule_walker *walker)
{
    if (walker->count < 2 || !rule_survey_is_deep(&walker->survey))
        return 0;
    double pace = pace_to(walker, entry_at(walker, 1));
    for (size_t i = 2; i < MIN(walker->count, FIRST_WANTED); i++)
        pace = MIN(pace, pace_to(walker, entry_at(walker, i)));
    double states = 1;
    for (size_t i = 0; i < walker->tools.memo->width; i++)
        if (walker->survey.strides[i] != 0)
            states *= 1 + (double)entry_at(walker, 0)->state[i] / pace;
    return states;
}

const struct rule_survey *rule_walker_survey(const struct rule_walker *walker)
{
    return &walker->survey;
}

struct rule_walker *rule_walker_new(struct rule_tools tools, struct rule_window **kept)
{
    struct rule_walker *walker = work_allocate(tools.work, 1, sizeof *walker);
    *walker = (struct rule_walker){
        .tools = tools,
        .options = rule_options_new(tools, kept),
        .entry_size = sizeof(struct rule_entry) + tools.memo->width * sizeof(int64_t),
    };
    return walker;
}

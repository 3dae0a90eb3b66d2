/*
 * Builds a quotient one heap at a time, and keeps every stage of it: the quotient of the first n
 * heaps stays readable after later heaps have made the monoid larger.
 *
 * A step either finds the next heap's element in the present monoid, or checks a larger candidate.
 * It changes the table only at its end. So a request that is cut short loses one step, and the
 * steps and their costs are the same whichever requests take them.
 */
#include "quotient/table.h"

enum {
    FIRST_CAPACITY = 64,
    STEPS_PER_PRODUCT = 16,   /* roughly, to check and mend a candidate */
    CHECKS_PER_DOUBLING = 32, /* for a period */
};

/* The table's item for one heap. */
struct proved_heap {
    const struct quotient_stage *stage;
    uint64_t due; /* the search budget that was needed to prove this heap */
};

struct quotient_state {
    _Atomic uint64_t due; /* the budget that the next step needs */
    atomic_bool is_stuck;

    /* The builder's own. */
    uint64_t steps;
    struct quotient_stage *stage;
    struct quotient_stage *pending; /* a candidate with one more heap, or NULL */
    bool *matters; /* for each heap, whether the verifier recorded a stuck sum for it */
    size_t next_check;
};

void quotient_table_open(struct quotient_table *hold, const void *key, size_t key_size)
{
    static const struct table_kind kind = {.state_size = sizeof(struct quotient_state)};
    struct work *work = hold->guesser.verifier.work;
    hold->table = key ? table_open(work, &kind, key, key_size) : table_open_private(work, &kind);
    hold->passed = 0;
}

static void *carve(char **block, const void *source, size_t bytes)
{
    void *copy = memcpy(*block, source, bytes);
    *block += bytes;
    return copy;
}

/* One block, whose arrays go from the widest items to the narrowest. */
static struct quotient_stage *keep(struct quotient_table *hold, const struct candidate *candidate)
{
    const struct monoid *monoid = &candidate->monoid;
    const size_t order = monoid->order;
    const size_t capacity = 2 * candidate->heaps + FIRST_CAPACITY;
    const size_t bytes = sizeof(struct quotient_stage) +
                         (order * order + capacity) * sizeof(element_t) +
                         order * (sizeof *candidate->least + sizeof *monoid->loses);
    struct quotient_stage *stage =
        table_resize(hold->guesser.verifier.work, hold->table, NULL, bytes, 1);
    char *block = (char *)(stage + 1);
    *stage = (struct quotient_stage){.proved = *candidate, .capacity = capacity};
    stage->proved.least = carve(&block, candidate->least, order * sizeof *candidate->least);
    stage->proved.monoid.products =
        carve(&block, monoid->products, order * order * sizeof(element_t));
    stage->proved.elements =
        carve(&block, candidate->elements, candidate->heaps * sizeof(element_t));
    block += (capacity - candidate->heaps) * sizeof(element_t);
    stage->proved.monoid.loses = carve(&block, monoid->loses, order * sizeof *monoid->loses);
    return stage;
}

static void make_room(struct quotient_table *hold, struct quotient_state *state, size_t heaps)
{
    struct work *work = hold->guesser.verifier.work;
    element_t identity = 0;
    if (!state->stage)
        state->stage = keep(hold, &(struct candidate){{1, &identity, &(bool){false}},
                                                      &(struct least_sum){0, NO_HEAP},
                                                      &identity,
                                                      0});
    if (heaps == state->stage->capacity)
        state->stage = keep(hold, &state->stage->proved);
    state->matters = table_grow(work, hold->table, state->matters, heaps + 1, sizeof(bool));
    table_reserve(work, hold->table, heaps + 1, sizeof(struct proved_heap));
}

/*
 * Replays the proof so far, which another request may have made. Only heaps that matter cost time.
 */
static void catch_up(struct quotient_table *hold, const struct quotient_state *state)
{
    const struct candidate *proved = &state->stage->proved;
    struct verifier *verifier = &hold->guesser.verifier;
    verifier_start(verifier, &proved->monoid);
    for (uint32_t heap = 0; heap < proved->heaps; heap++) {
        if (state->matters[heap]) {
            guesser_take(&hold->guesser, proved, heap);
            verifier_add(verifier, proved->elements[heap]);
        } else {
            verifier_skip(verifier);
        }
    }
}

/*
 * The proof of Guy and Smith: once a game's elements have repeated for long enough, each further
 * heap has the options of one that the verifier has passed.
 */
static bool find_periods(const struct quotient_table *hold, const struct candidate *candidate,
                         size_t heaps, struct table_period *periods)
{
    struct work *work = hold->guesser.verifier.work;
    const size_t length = (heaps - hold->others) / hold->games;
    element_t *elements = work_resize(work, NULL, length, sizeof *elements);
    bool found = true;
    for (size_t game = 0; found && game < hold->games; game++) {
        work_charge(work, 4 * length);
        for (size_t size = 0; size < length; size++)
            elements[size] = candidate->elements[hold->others + size * hold->games + game];
        periods[game] = period_find(&(struct value_array){elements, length, sizeof *elements},
                                    hold->tests[game]);
        found = periods[game].length > 0;
    }
    work_resize(work, elements, 0, 1);
    return found;
}

/* The stage has one more heap than the table. The verifier's sums from `known` on are new. */
static void publish(struct quotient_table *hold, struct quotient_state *state,
                    struct quotient_stage *stage, size_t known)
{
    const struct verifier *verifier = &hold->guesser.verifier;
    const size_t heaps = table_peek(hold->table).length + 1;
    struct proved_heap *items = table_reserve(verifier->work, hold->table, heaps, sizeof *items);
    assert(verifier->passed == heaps);
    if (hold->games > 0 && heaps > hold->others + state->next_check) {
        struct quotient_stage whole = *stage;
        whole.is_whole = find_periods(hold, &stage->proved, heaps, whole.periods);
        if (whole.is_whole) {
            stage = table_resize(verifier->work, hold->table, NULL, 1, sizeof whole);
            *stage = whole;
        }
        state->next_check += 1 + state->next_check / CHECKS_PER_DOUBLING;
    }

    if (known == 0)
        memset(state->matters, 0, heaps);
    for (size_t i = known; i < verifier->count; i++)
        if (verifier->sums[i].heap != NO_HEAP)
            state->matters[verifier->sums[i].heap] = true;
    stage->proved.heaps = hold->passed = heaps;
    state->stage = stage;
    state->pending = NULL;
    items[heaps - 1] = (struct proved_heap){stage, state->due};
    table_publish(hold->table, heaps);
}

static void step(struct quotient_table *hold, struct quotient_state *state, size_t heaps)
{
    struct quotient_guesser *guesser = &hold->guesser;
    struct verifier *verifier = &guesser->verifier;
    struct quotient_stage *pending = state->pending;
    make_room(hold, state, heaps);
    if (!pending && (heaps == 0 || hold->passed != heaps))
        catch_up(hold, state);
    const size_t known = pending ? 0 : verifier->count;
    hold->passed = 0;
    verifier->steps = 0;

    const enum guess_result result = pending ? guesser_check(guesser, &pending->proved)
                                             : guesser_extend(guesser, &state->stage->proved);
    if (result == GUESS_PROVED) {
        if (pending && !monoid_is_sound(verifier->work, &pending->proved.monoid))
            work_fail(verifier->work, ERROR_INTERNAL, "a misere quotient is no monoid");
        publish(hold, state, pending ? pending : state->stage, known);
    } else {
        state->pending = result == GUESS_MADE ? keep(hold, &guesser->guess) : NULL;
        table_resize(verifier->work, hold->table, pending, 0, 1);
    }
    state->is_stuck = result == GUESS_TOO_LARGE;
    state->steps += verifier->steps;

    /*
     * The next step's cost counts in advance, so that a small budget never starts a large
     * candidate.
     */
    const size_t order = state->pending ? state->pending->proved.monoid.order : 0;
    const uint64_t due = state->steps + STEPS_PER_PRODUCT * order * order;
    if (!state->is_stuck && due > state->due)
        state->due = due;
}

static struct quotient_view view_of(struct table_view view, size_t heaps)
{
    const struct proved_heap *items = view.items;
    return (struct quotient_view){heaps ? items[heaps - 1].stage : NULL, heaps};
}

struct quotient_goal {
    struct quotient_table *hold;
    size_t heaps;
    uint64_t budget;
};

static bool is_wanted(const struct quotient_goal *goal)
{
    const struct quotient_state *state = table_state(goal->hold->table);
    if (state->is_stuck || state->due > goal->budget)
        return false;
    const struct table_view view = table_peek(goal->hold->table);
    return view.length < goal->heaps &&
           !(view.length && view_of(view, view.length).stage->is_whole);
}

static void build(struct work *work, struct table *table, void *argument)
{
    const struct quotient_goal *goal = argument;
    work_check(work);
    while (is_wanted(goal))
        step(goal->hold, table_state(table), table_peek(table).length);
}

struct quotient_view quotient_table_reach(struct quotient_table *hold, size_t heaps,
                                          uint64_t budget)
{
    struct quotient_goal goal = {hold, heaps, budget};
    while (is_wanted(&goal))
        table_build(hold->guesser.verifier.work, hold->table, build, &goal);
    const struct table_view view = table_peek(hold->table);
    return view_of(view, view.length);
}

struct quotient_view quotient_table_prefix(const struct quotient_table *hold, size_t heaps,
                                           uint64_t budget)
{
    const struct table_view view = table_peek(hold->table);
    const struct proved_heap *items = view.items;
    size_t low = 0;
    size_t high = view.length < heaps ? view.length : heaps;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (items[middle].due <= budget)
            low = middle + 1;
        else
            high = middle;
    }
    return view_of(view, low);
}

bool quotient_table_is_stuck(const struct quotient_table *hold)
{
    const struct quotient_state *state = table_state(hold->table);
    return state->is_stuck;
}

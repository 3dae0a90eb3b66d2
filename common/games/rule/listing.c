/*
 * Lists a state's moves in the rule's order, with equal results once.
 *
 * The search may be cut short in favour of a law, so it only collects results, some at a time, and
 * they are offered in between. Every source gives the same order. So one can take over from
 * another by starting again, and the results that were offered before are dropped as repeats.
 */
#include "games/rule/answers.h"

enum {
    STEPS_PER_LOOKUP = 4,
    FIRST_LEGAL_MOVES = 64,
    GROWTH = 16,
    MANY_LISTINGS = 100,
    SHORT_RUN = 32,
};

/* A sink may start another listing, so these are pooled. */
struct rule_lister {
    struct rule_inquiry inquiry;
    struct rule_lister *next_idle;
    struct rule_machine *machine;
    struct move_sink *offers;
    struct number wanted;
    struct interner results;
    size_t offered; /* of those */
    size_t most;    /* that the search collects in this round */
    struct cell_list key;
    struct number *pieces;
    size_t piece_capacity;
};

/* Adds a result, unless it is there already. */
static bool is_new(struct rule_lister *lister, const struct number *numbers, size_t count)
{
    struct work *work = lister->inquiry.answers->work;
    lister->key.count = 0;
    cell_list_add_numbers(work, &lister->key, numbers, count);
    const size_t known = lister->results.count;
    return interner_add(work, &lister->results, cell_list_span(&lister->key)) == known;
}

static bool is_more_wanted(const struct rule_lister *lister)
{
    return move_is_wanted(lister->offers, &(struct move){.rank = RANK_AS_OFFERED});
}

static bool offer(struct rule_lister *lister, const struct number *pieces, size_t count)
{
    lister->offered++;
    return offer_move(
        lister->offers,
        &(struct move){.pieces = pieces, .piece_count = count, .rank = RANK_AS_OFFERED});
}

/* For a law's result. It says whether more are wanted. */
static bool offer_if_new(struct rule_lister *lister, const struct number *pieces, size_t count)
{
    return !is_new(lister, pieces, count * lister->inquiry.count) ||
           (offer(lister, pieces, count) && is_more_wanted(lister));
}

struct collector {
    struct rule_sink sink;
    struct rule_lister *lister;
    enum rule_goal goal;
};

static void collect_lane(struct rule_lister *lister, const struct rule_batch *batch, size_t lane)
{
    struct work *work = lister->inquiry.answers->work;
    if (batch->pieces > work->limits->heaps / batch->copies)
        work_fail_limit(work, &work->limits->heaps, "a move of the rule leaves more heaps than");
    const size_t period = batch->pieces * lister->inquiry.count;
    const size_t numbers = period * batch->copies;
    lister->pieces = work_grow(work, lister->pieces, &lister->piece_capacity, numbers + 1,
                               sizeof *lister->pieces);
    for (size_t i = 0; i < numbers; i++)
        lister->pieces[i] = number_of((uint64_t)rule_column_at(batch->columns[i % period], lane));
    is_new(lister, lister->pieces, numbers);
}

/* A search for an outcome stops at the first winning move, so later ones may be unsolved. */
OUT_OF_LINE static uint32_t solve_lane(const struct collector *collector,
                                       const struct rule_batch *batch, size_t lane)
{
    const struct rule_inquiry *inquiry = &collector->lister->inquiry;
    int64_t state[RULE_MOST_WIDTH];
    for (size_t i = 0; i < inquiry->count; i++)
        state[i] = rule_column_at(batch->columns[i], lane);
    return rule_solve(inquiry->answers->game, collector->goal, state);
}

bool rule_lane_is_move(const struct rule_batch *batch, size_t lane, size_t width)
{
    for (size_t i = 0; i < batch->pieces * width; i++)
        if (rule_column_at(batch->columns[i], lane) < 0)
            return false;
    return !batch->mask.items || rule_mask_passes(batch->mask, lane);
}

static bool is_full(const struct rule_lister *lister)
{
    return lister->results.count == lister->most;
}

static bool collect_legal(struct rule_sink *sink, const struct rule_batch *batch)
{
    struct rule_lister *lister = ((struct collector *)sink)->lister;
    search_budget_spend(lister->inquiry.answers->work, batch->lanes / RULE_LANES_PER_TRY);
    for (size_t lane = 0; lane < batch->lanes && !is_full(lister); lane++)
        if (rule_lane_is_move(batch, lane, lister->inquiry.count))
            collect_lane(lister, batch, lane);
    return !is_full(lister);
}

static bool collect_batch(struct rule_sink *sink, const struct rule_batch *batch)
{
    const struct collector *collector = (struct collector *)sink;
    struct rule_lister *lister = collector->lister;
    const struct rule_answers *answers = lister->inquiry.answers;
    const uint64_t wanted = lister->wanted.word;
    uint32_t cells[RULE_BLOCK];
    work_charge(answers->work, STEPS_PER_LOOKUP * batch->lanes * (1 + batch->pieces));
    if (collector->goal != RULE_VALUE) /* else the search has paid for every move */
        search_budget_spend(answers->work, batch->lanes / RULE_LANES_PER_TRY);
    rule_known_batch(answers->game, collector->goal, batch, cells);
    for (size_t lane = 0, lanes = batch->lanes; lane < lanes; lane++) {
        if (cells[lane] == CELL_NO_MOVE ||
            ((cells[lane] & CELL_KNOWN) ? cells[lane] & CELL_VALUE
                                        : solve_lane(collector, batch, lane)) != wanted)
            continue;
        collect_lane(lister, batch, lane);
        if (is_full(lister))
            return false;
    }
    return true;
}

/* Makes the index cover the heaps from `low` to `high`. It solves no others. */
static void cover(struct rule_game *game, enum rule_goal goal, struct loser_index *index,
                  int64_t low, int64_t high)
{
    if (low < index->first || low > index->end)
        *index = (struct loser_index){index->heaps, 0, index->capacity, low, low};
    for (; index->end <= high; index->end++) {
        if (rule_solve(game, goal, &index->end) != 0)
            continue;
        index->heaps = work_grow(game->work, index->heaps, &index->capacity, index->count + 1,
                                 sizeof *index->heaps);
        index->heaps[index->count++] = index->end;
    }
}

static size_t losers_below(const struct loser_index *index, int64_t heap)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (index->heaps[middle] < heap)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Finds the losers in a run of consecutive heaps without a look at the others. */
static bool collect_losers(const struct collector *collector, struct rule_column run,
                           uint64_t lanes)
{
    struct rule_lister *lister = collector->lister;
    struct rule_answers *answers = lister->inquiry.answers;
    const struct loser_index *index = &answers->losers;
    const int64_t low = run.step > 0 ? run.first : rule_column_at(run, lanes - 1);
    const int64_t high = low + (int64_t)(lanes - 1);
    cover(answers->game, collector->goal, &answers->losers, low, high);
    const size_t first = losers_below(index, low);
    const size_t end = losers_below(index, high + 1);
    for (size_t i = first; i < end && !is_full(lister); i++) {
        const struct rule_column loser = {.first =
                                              index->heaps[run.step > 0 ? i : first + end - 1 - i]};
        collect_lane(lister, &(struct rule_batch){.columns = &loser, .pieces = 1, .copies = 1}, 0);
    }
    return !is_full(lister);
}

/* For a sink that takes intervals, of a state that is one number. */
static bool collect_interval(struct rule_sink *sink, const struct rule_batch *batch)
{
    if (!batch->is_interval)
        return collect_batch(sink, batch);
    const struct rule_column run = batch->columns[0];
    if ((run.step == 1 || run.step == -1) && batch->lanes > SHORT_RUN && run.first < RULE_VAST)
        return collect_losers((struct collector *)sink, run, batch->lanes);
    for (uint64_t lane = 0; lane < batch->lanes; lane += RULE_BLOCK) {
        const struct rule_column column = rule_column_from(run, lane);
        const struct rule_batch block = {&column, 1, 1, word_min(batch->lanes - lane, RULE_BLOCK),
                                         .is_interval = false};
        if (!collect_batch(sink, &block))
            return false;
    }
    return true;
}

static void run_machine(struct rule_lister *lister, const int64_t *state, struct rule_sink *sink)
{
    struct rule_game *game = lister->inquiry.answers->game;
    if (!lister->machine)
        lister->machine = rule_machine_new(&game->shared->program, game->interner);
    rule_run_moves(lister->machine, state, sink);
}

static void search_moves(struct work *work UNUSED, void *argument)
{
    struct rule_lister *lister = argument;
    struct rule_answers *answers = lister->inquiry.answers;
    const bool splits = rule_may_split(answers->game);
    struct collector collector = {
        {.take = lister->inquiry.needs_no_law ? collect_legal : collect_batch},
        lister,
        splits ? RULE_VALUE : rule_goal_for(lister->inquiry.question)};
    int64_t state[RULE_MOST_WIDTH];
    rule_state_of_heap(answers->rules, lister->inquiry.heap, state);
    /* Many listings in one request are those of a total, whose runs of heaps overlap. */
    if (!lister->inquiry.needs_no_law && collector.goal != RULE_VALUE &&
        lister->inquiry.count == 1 && ++answers->listings > MANY_LISTINGS)
        collector.sink = (struct rule_sink){.take = collect_interval, .takes_intervals = true};
    /* The search of a misere sum cannot tell a loop through splits from a sum that only grows. */
    if (lister->inquiry.needs_no_law ? splits && answers->rules->play == PLAY_MISERE
                                     : collector.goal == RULE_VALUE)
        rule_solve(answers->game, RULE_VALUE, state);
    run_machine(lister, state, &collector.sink);
}

/* Says whether more are wanted. */
static bool offer_collected(struct rule_lister *lister)
{
    while (lister->offered < lister->results.count) {
        struct cell_span cells = interner_cells(&lister->results, (uint32_t)lister->offered);
        size_t count = 0;
        while (cells.count > 0)
            lister->pieces[count++] = number_of(cell_span_next_word(&cells));
        if (!offer(lister, lister->pieces, count / lister->inquiry.count))
            return false;
    }
    return true;
}

static bool has_value(const struct rule_lister *lister, const struct number *pieces, size_t count)
{
    const struct rule_answers *answers = lister->inquiry.answers;
    struct number rest = lister->wanted;
    for (size_t i = 0; i < count; i++)
        rest = number_xor(
            answers->work, rest,
            rule_result(answers->rules, QUESTION_VALUES, pieces + i * lister->inquiry.count));
    return number_is(rest, 0);
}

struct option_relay {
    struct option_sink sink;
    struct rule_lister *lister;
};

static enum option_wish relay_option(struct option_sink *sink, const struct number *pieces,
                                     size_t count, bool is_sure)
{
    struct rule_lister *lister = ((struct option_relay *)sink)->lister;
    if (!is_sure && !has_value(lister, pieces, count)) {
        search_budget_spend(lister->offers->work, RULE_BUDGET_PER_TRY);
        return WISH_MORE;
    }
    return offer_if_new(lister, pieces, count) ? WISH_MORE : WISH_NO_MORE;
}

static void list_by_law(struct rule_lister *lister, struct rule_source source)
{
    struct rule_answers *answers = lister->inquiry.answers;
    struct option_relay relay = {{relay_option}, lister};
    struct number left = number_of(0);
    if (source.kind == SOURCE_AUTOMATON)
        law_list_options(&answers->reader, source.law, lister->inquiry.heap, lister->wanted,
                         &relay.sink);
    else if (source.kind == SOURCE_TWIN)
        rule_twin_list(&lister->inquiry, lister->wanted, &relay.sink);
    else if (maximum_nim_move(&answers->reader, answers->theorem, *lister->inquiry.heap,
                              rule_theorem_value(lister->inquiry.question, lister->wanted), &left))
        offer_if_new(lister, &left, 1);
}

static bool is_solved(const struct rule_inquiry *inquiry)
{
    const struct rule_answers *answers = inquiry->answers;
    int64_t state[RULE_MOST_WIDTH];
    if (!rule_heap_fits(answers->rules, inquiry->heap))
        return false;
    rule_state_of_heap(answers->rules, inquiry->heap, state);
    return rule_known(answers->game, rule_goal_for(inquiry->question), state, &(uint32_t){0});
}

static struct rule_lister *begin_listing(struct rule_inquiry inquiry, struct number wanted,
                                         struct move_sink *sink)
{
    struct rule_answers *answers = inquiry.answers;
    struct rule_lister *lister = answers->idle_listers;
    if (lister)
        answers->idle_listers = lister->next_idle;
    else
        lister = work_allocate_zeroed(answers->work, 1, sizeof *lister);
    answers->search_leads |= !inquiry.needs_no_law && is_solved(&inquiry);
    lister->inquiry = inquiry;
    lister->offers = sink;
    lister->wanted = wanted;
    lister->offered = 0;
    interner_clear(&lister->results);
    return lister;
}

static void end_listing(struct rule_lister *lister)
{
    struct rule_answers *answers = lister->inquiry.answers;
    lister->next_idle = answers->idle_listers;
    answers->idle_listers = lister;
}

static void list_moves(struct rule_inquiry inquiry, struct number wanted, struct move_sink *sink)
{
    struct rule_lister *lister = begin_listing(inquiry, wanted, sink);
    lister->most = inquiry.needs_no_law ? FIRST_LEGAL_MOVES : 1;
    for (bool goes_on = true; goes_on && is_more_wanted(lister); lister->most *= GROWTH) {
        const struct rule_source source = rule_settle(&lister->inquiry);
        goes_on = offer_collected(lister);
        if (goes_on && source.kind != SOURCE_SEARCH)
            list_by_law(lister, source);
        goes_on &= source.kind == SOURCE_SEARCH && is_full(lister);
    }
    end_listing(lister);
}

void rule_list_moves(const struct part *component, enum law_question question, struct number wanted,
                     struct move_sink *sink)
{
    list_moves((struct rule_inquiry){rule_answers_of(component->rules), question, false,
                                     component->heaps, component->width, search_moves},
               wanted, sink);
}

void rule_legal_moves(struct work *work UNUSED, const struct part *component,
                      struct move_sink *sink)
{
    const struct rules *rules = component->rules;
    list_moves((struct rule_inquiry){rule_answers_of(rules), rule_outcome_question(rules), true,
                                     component->heaps, component->width, search_moves},
               number_of(0), sink);
}

void rule_moves_taking(const struct part *component, const struct number *takes, size_t count,
                       struct move_sink *sink)
{
    struct rule_answers *answers = rule_answers_of(component->rules);
    struct rule_lister *lister =
        begin_listing((struct rule_inquiry){.answers = answers, .needs_no_law = true, .count = 1},
                      number_of(0), sink);
    if (count > 0 && is_more_wanted(lister))
        rule_twin_list_taking(answers, *component->heaps, takes, count,
                              &(struct option_relay){{relay_option}, lister}.sink);
    end_listing(lister);
}

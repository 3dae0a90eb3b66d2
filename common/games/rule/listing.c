/*
 * Lists a state's moves in the rule's order, with equal results once.
 *
 * The search may be cut short in favour of a law, so it only collects results, some at a time, and
 * they are offered in between. Every source gives the same order. So one can take over from
 * another by starting again, and the results that were offered before are dropped as repeats.
 *
 * A twin knows which takes win, but it has an order and a spelling of its own. Unless the rule's
 * order is the same, the rule's own moves with those takes are listed, and each is checked. If that
 * goes on in vain for long, an automaton of the law is sought.
 */
#include "games/rule/answers.h"

enum {
    STEPS_PER_LOOKUP = 4,
    FIRST_LEGAL_MOVES = 64,
    GROWTH = 16,
    MANY_LISTINGS = 100,
    SHORT_RUN = 32,
    MOST_SUBTRACTIONS = 32, /* where more takes win, it is quicker to try all the moves */
    PATIENT_TRIES = 20000,
};

/* A sink may start another listing, so these are pooled. */
struct rule_lister {
    struct rule_inquiry inquiry;
    struct rule_lister *next_idle;
    struct move_sink *offers;
    struct number wanted;
    struct interner results;
    size_t offered; /* of those */
    size_t most;    /* that the search collects in this round */
    struct cell_list key;
    struct number *pieces;
    size_t piece_capacity;
    struct option_walk walk;
    struct number *takes; /* that win in the twin */
    size_t take_capacity;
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
    return !batch->mask || rule_mask_has(batch->mask, lane);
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
    /* A request with many listings is a total. Its intervals overlap, so their losers are indexed.
     */
    if (!lister->inquiry.needs_no_law && collector.goal != RULE_VALUE &&
        lister->inquiry.count == 1 && ++answers->listings > MANY_LISTINGS)
        collector.sink = (struct rule_sink){.take = collect_interval, .takes_intervals = true};
    /* The search of a misere sum cannot tell a loop through splits from a sum that only grows. */
    if (lister->inquiry.needs_no_law ? splits && answers->rules->play == PLAY_MISERE
                                     : collector.goal == RULE_VALUE)
        rule_solve(answers->game, RULE_VALUE, state);
    rule_scan_moves(answers, state, &collector.sink);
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

/* Whether the move in hand leaves the value: that of the twin, unless the walk follows a law. */
static bool leaves_value(struct rule_lister *lister, const struct option_query *query)
{
    struct rule_answers *answers = lister->inquiry.answers;
    struct number rest = query->value;
    for (size_t i = 0; i < lister->walk.piece_count; i++) {
        const struct number *piece = lister->walk.pieces + i * lister->inquiry.count;
        rest = number_xor(answers->work, rest,
                          query->law ? rule_result(answers->rules, QUESTION_VALUES, piece)
                                     : rule_theorem_value(answers, *piece));
    }
    return number_is(rest, 0);
}

/* Offers the moves that automata list. False if it gave up, after so many that were not wanted. */
static bool offer_options(struct rule_lister *lister, struct option_query query, uint64_t patience)
{
    struct law_reader *reader = &lister->inquiry.answers->reader;
    struct work *work = reader->work;
    struct option_walk *walk = &lister->walk;
    query.heap = lister->inquiry.heap;
    option_walk_begin(walk, reader, query);
    const struct number_mark mark = number_mark(work);
    for (bool goes_on = true; goes_on && patience > 0; number_release(work, mark, NULL, 0)) {
        const uint64_t start = work_steps(work);
        if (!option_walk_next(walk))
            break;
        const bool is_known = query.law && walk->is_sure;
        if (!is_known)
            reader_count_work(reader, start);
        if (is_known || lister->inquiry.needs_no_law || leaves_value(lister, &query))
            goes_on = offer_if_new(lister, walk->pieces, walk->piece_count);
        else
            patience--;
    }
    return patience > 0;
}

/* For a rule whose moves each leave one heap. It says whether more are wanted. */
static bool offer_taking(struct rule_lister *lister, struct number take)
{
    const struct number left = number_subtract(lister->offers->work, *lister->inquiry.heap, take);
    return offer_if_new(lister, &left, 1);
}

struct twin_sink {
    struct move_sink sink;
    struct rule_lister *lister;
    size_t count; /* of the lister's takes */
};

static bool note_twin_move(struct move_sink *sink, const struct move *move)
{
    struct twin_sink *twin = (struct twin_sink *)sink;
    struct rule_lister *lister = twin->lister;
    const struct theorem *theorem = lister->inquiry.answers->theorem;
    const struct number take = move->takes->amount;
    if (theorem->is_by_take)
        return offer_taking(lister, take);
    lister->takes =
        work_grow(sink->work, lister->takes, &lister->take_capacity, twin->count + 1, sizeof take);
    number_pin(take);
    if (twin->count == 0 || number_less(sink->work, lister->takes[twin->count - 1], take))
        lister->takes[twin->count++] = take;
    /* One split is enough to tell of its take. */
    return theorem->kind == THEOREM_OCTAL ? !move_replaces(move) : twin->count <= MOST_SUBTRACTIONS;
}

static void list_by_twin(struct rule_lister *lister, struct number value)
{
    struct rule_answers *answers = lister->inquiry.answers;
    struct number heap = *lister->inquiry.heap;
    const struct part part = rule_twin_part(answers, &heap);
    struct twin_sink twin = {{note_twin_move, answers->work, NULL}, lister, 0};
    if (lister->inquiry.needs_no_law)
        answers->twin->game->moves(answers->work, &part, &twin.sink);
    else if (!number_equal(answers->work, value,
                           rule_theorem_value(answers, *lister->inquiry.heap)))
        answers->twin->theory->moves_to(answers->work, &part, value, &twin.sink);

    if (twin.count == 1 && answers->theorem->leaves_one_heap) {
        offer_taking(lister, *lister->takes);
        return;
    }
    const bool has_all = answers->theorem->kind == THEOREM_OCTAL || twin.count <= MOST_SUBTRACTIONS;
    const struct option_query query = {
        .value = value, .takes = has_all ? lister->takes : NULL, .take_count = twin.count};
    if (twin.count == 0 || offer_options(lister, query, PATIENT_TRIES))
        return;
    const struct law *law = rule_automaton(answers, lister->inquiry.question, HUNT_TO_THE_END);
    offer_options(lister, law ? (struct option_query){.law = law, .value = lister->wanted} : query,
                  UINT64_MAX);
}

static void list_by_law(struct rule_lister *lister, struct rule_source source)
{
    struct rule_answers *answers = lister->inquiry.answers;
    const struct number value = rule_theorem_target(lister->inquiry.question, lister->wanted);
    struct number left = number_of(0);
    if (source.kind == SOURCE_AUTOMATON)
        offer_options(lister, (struct option_query){.law = source.law, .value = lister->wanted},
                      UINT64_MAX);
    else if (answers->twin)
        list_by_twin(lister, value);
    else if (maximum_nim_move(&answers->reader, answers->theorem, *lister->inquiry.heap, value,
                              &left))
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
    const struct rule_inquiry inquiry = {answers, .needs_no_law = true, component->heaps, 1};
    struct rule_lister *lister = begin_listing(inquiry, number_of(0), sink);
    bool goes_on = count > 0 && is_more_wanted(lister);
    if (goes_on && !answers->theorem->is_by_take)
        offer_options(lister, (struct option_query){.takes = takes, .take_count = count},
                      UINT64_MAX);
    for (size_t i = 0; goes_on && answers->theorem->is_by_take && i < count; i++)
        goes_on = offer_taking(lister, takes[i]);
    end_listing(lister);
}

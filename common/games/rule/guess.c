/* Looks for a move that leaves some heaps: in their order if there is one, and else in any. */
#include "games/rule/answers.h"

struct rule_match {
    struct rule_inquiry inquiry;
    struct part shown;
    struct number *order; /* room to put the shown heaps in the order of one move */
    struct number *found; /* the pieces, in the rule's order */
    bool is_found;
};

struct matcher {
    struct rule_sink sink;
    struct rule_match *match;
};

static bool is_piece(const struct number *heap, size_t width, const struct rule_batch *batch,
                     size_t lane, size_t piece)
{
    const struct rule_column *columns = batch->columns + piece % batch->pieces * width;
    for (size_t i = 0; i < width; i++)
        if (heap[i].word != (uint64_t)rule_column_at(columns[i], lane))
            return false;
    return true;
}

/* Notes a move that leaves the heaps, and says whether it leaves them in the order shown. */
static bool match_lane(struct rule_match *match, const struct rule_batch *batch, size_t lane)
{
    const size_t count = match->shown.count;
    const size_t width = match->shown.width;
    bool is_in_order = true;
    for (size_t i = 0; i < count * width; i++)
        match->order[i] = match->shown.heaps[i];
    for (size_t piece = 0; piece < count; piece++) {
        size_t place = piece;
        while (place < count && !is_piece(match->order + place * width, width, batch, lane, piece))
            place++;
        work_charge(match->inquiry.answers->work, 5 * (1 + place - piece));
        if (place == count)
            return false;
        is_in_order &= place == piece;
        states_swap(match->order + piece * width, match->order + place * width, width);
    }
    if (is_in_order || !match->is_found)
        memcpy(match->found, match->order, count * width * sizeof *match->order);
    match->is_found = true;
    return is_in_order;
}

static bool match_batch(struct rule_sink *sink, const struct rule_batch *batch)
{
    struct rule_match *match = ((struct matcher *)sink)->match;
    const struct part *shown = &match->shown;
    search_budget_spend(match->inquiry.answers->work, batch->lanes / RULE_LANES_PER_TRY);
    if (batch->pieces * word_min(batch->copies, shown->count + 1) != shown->count)
        return true;
    for (size_t lane = 0; lane < batch->lanes; lane++)
        if (rule_lane_is_move(batch, lane, shown->width) && match_lane(match, batch, lane))
            return false;
    return true;
}

static void search_match(struct work *work UNUSED, void *argument)
{
    struct rule_match *match = argument;
    int64_t state[RULE_MOST_WIDTH];
    rule_state_of_heap(match->inquiry.answers->rules, match->inquiry.heap, state);
    rule_scan_moves(match->inquiry.answers, state,
                    &(struct matcher){{.take = match_batch}, match}.sink);
}

bool rule_guess(struct guess *guess)
{
    const struct rules *rules = guess->component.rules;
    const struct number *heap = guess->component.heaps;
    const struct part shown = guess->shown;
    const size_t numbers = shown.count * shown.width;
    struct rule_answers *answers = rule_answers_of(rules);
    struct number *room = work_allocate(guess->work, 2 * numbers + 1, sizeof *room);
    struct rule_match match = {
        {answers, rule_outcome_question(rules), true, heap, shown.width, search_match},
        shown,
        .order = room,
        .found = room + numbers};
    const enum source_kind source = rule_settle(&match.inquiry).kind;
    for (size_t i = 0; source != SOURCE_SEARCH && i < numbers; i++)
        match.found[i] = shown.heaps[i];
    if (source == SOURCE_THEOREM)
        match.is_found = shown.count == 1 && rule_twin_leaves(answers, *heap, *shown.heaps);
    else if (source == SOURCE_AUTOMATON)
        match.is_found = law_find_option(&answers->reader, heap, match.found, shown.count);
    guess->move =
        (struct move){.pieces = match.found, .piece_count = shown.count, .rank = RANK_AS_OFFERED};
    return match.is_found || guess_reject(guess, "the rule has no move that leaves that");
}

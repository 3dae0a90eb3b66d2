/* Looks for a move that leaves some heaps: in their order if there is one, and else in any. */
#include <stdlib.h>

#include "games/rule/answers.h"

enum {
    STEPS_PER_SORTED_STATE = 200,
};

typedef int64_t state_words[RULE_MOST_WIDTH];

struct rule_match {
    struct rule_inquiry inquiry;
    struct part shown;
    state_words *states;  /* those that are shown */
    state_words *sorted;  /* the same */
    state_words *scratch; /* those of one move */
    struct number *found; /* the pieces, in the rule's order */
    bool is_found;
};

struct matcher {
    struct rule_sink sink;
    struct rule_match *match;
};

static int compare_states(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(state_words));
}

static void sort_states(struct work *work, state_words *states, size_t count)
{
    work_charge(work, STEPS_PER_SORTED_STATE * count);
    qsort(states, count, sizeof *states, compare_states);
}

/* Says whether the move leaves the heaps in the order shown. */
static bool match_lane(struct rule_match *match, const struct rule_batch *batch, size_t lane)
{
    const size_t count = match->shown.count;
    const size_t width = match->shown.width;
    for (size_t i = 0; i < count * width; i++)
        match->scratch[i / width][i % width] =
            rule_column_at(batch->columns[i % (batch->pieces * width)], lane);
    const bool is_same = memcmp(match->scratch, match->states, count * sizeof(state_words)) == 0;
    if (!is_same && (match->is_found || count == 1))
        return false;
    for (size_t i = 0; i < count * width; i++)
        match->found[i] = number_of((uint64_t)match->scratch[i / width][i % width]);
    sort_states(match->inquiry.answers->work, match->scratch, count);
    match->is_found = memcmp(match->scratch, match->sorted, count * sizeof(state_words)) == 0;
    return is_same;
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

static void search_match(struct work *work, void *argument)
{
    struct rule_match *match = argument;
    struct rule_answers *answers = match->inquiry.answers;
    const struct part *shown = &match->shown;
    state_words state;
    rule_state_of_heap(answers->rules, match->inquiry.heap, state);
    for (size_t i = 0; i < shown->count * shown->width;
         i++) /* a number past 64 bits matches none */
        match->states[i / shown->width][i % shown->width] =
            shown->heaps[i].word > INT64_MAX ? -1 : (int64_t)shown->heaps[i].word;
    memcpy(match->sorted, match->states, shown->count * sizeof(state_words));
    sort_states(work, match->sorted, shown->count);
    match->is_found = false;
    rule_scan_moves(answers, state, &(struct matcher){{.take = match_batch}, match}.sink);
}

bool rule_guess(struct guess *guess)
{
    struct work *work = guess->work;
    const struct rules *rules = guess->component.rules;
    const struct part shown = guess->shown;
    state_words *states = work_allocate_zeroed(work, 3 * shown.count + 1, sizeof *states);
    struct rule_match match = {
        .inquiry = {rule_answers_of(rules), rule_outcome_question(rules), true,
                    guess->component.heaps, shown.width, search_match},
        .shown = shown,
        .states = states,
        .sorted = states + shown.count,
        .scratch = states + 2 * shown.count,
        .found = work_allocate(work, shown.count * shown.width, sizeof *match.found),
    };
    const enum source_kind source = rule_settle(&match.inquiry).kind;
    for (size_t i = 0; source != SOURCE_SEARCH && i < shown.count * shown.width; i++)
        match.found[i] = shown.heaps[i];
    if (source == SOURCE_TWIN) {
        match.is_found =
            shown.count == 1 &&
            rule_twin_leaves(match.inquiry.answers, *guess->component.heaps, *shown.heaps);
    } else if (source == SOURCE_AUTOMATON) {
        match.is_found = law_find_option(&match.inquiry.answers->reader, guess->component.heaps,
                                         match.found, shown.count);
    }
    guess->move =
        (struct move){.pieces = match.found, .piece_count = shown.count, .rank = RANK_AS_OFFERED};
    return match.is_found || guess_reject(guess, "the rule has no move that leaves that");
}

/*
 * Answers from a rule's *twin*: the built-in subtraction or octal game that is proved to have the
 * same moves.
 *
 * The twin knows which moves win, but in its own order and spelling. If the rule's order is the
 * same, the twin's moves are handed on. If they are few, they are sorted. Otherwise the rule's own
 * moves are tried in turn, and an automaton is sought if that takes long.
 */
#include "games/rule/answers.h"

enum {
    MOST_SORTED = 32,
    MOST_OCTAL_TAKE = 1000,
    PATIENT_TRIES = 20000, /* after which it pays to hunt for an automaton */
};

struct number rule_twin_heap(const struct rule_answers *answers, struct number heap)
{
    const struct number floor = number_of(answers->theorem->floor);
    return number_subtract(answers->work, heap, number_min(answers->work, heap, floor));
}

struct number rule_twin_value(struct rule_answers *answers, struct number heap)
{
    heap = rule_twin_heap(answers, heap);
    struct number value = number_of(0);
    const bool has_value UNUSED = answers->twin->theory->value(
        answers->work, &(struct part){answers->twin, &heap, 1, 1}, &value);
    assert(has_value);
    return value;
}

bool rule_twin_leaves(const struct rule_answers *answers, struct number heap, struct number left)
{
    struct work *work = answers->work;
    if (!number_less(work, left, heap) || left.word < answers->theorem->floor)
        return false;
    const struct take take = {0, number_subtract(work, heap, left)};
    heap = rule_twin_heap(answers, heap);
    return !answers->twin->game->refuse(work, &(struct part){answers->twin, &heap, 1, 1},
                                        &(struct move){.takes = &take, .take_count = 1});
}

bool rule_twin_seek(struct rule_answers *answers, struct start_range range, struct number *start)
{
    struct work *work = answers->work;
    const struct number floor = number_of(answers->theorem->floor);
    /* Below the floor there is no move. */
    if (number_less(work, *start, floor) && answers->rules->play == PLAY_NORMAL)
        return true;
    range.from = rule_twin_heap(answers, range.from);
    range.upto = range.bounded ? rule_twin_heap(answers, range.upto) : range.upto;
    *start = rule_twin_heap(answers, *start);
    const bool is_found = answers->twin->theory->next_loser(work, answers->twin, &range, start);
    *start = number_add(work, *start, floor);
    return is_found;
}

/* What the twin says of the moves from a heap. */
struct twin_moves {
    struct move_sink sink;
    const struct theorem *theorem;
    struct number heap;
    struct option_sink *options;
    size_t count;                         /* of the twin's offers that were not handed on */
    struct number lefts[MOST_SORTED + 1]; /* of a subtraction game: what the first ones leave */
    bool take_wins[MOST_OCTAL_TAKE + 1];  /* of an octal game */
};

static bool note_move(struct move_sink *sink, const struct move *move)
{
    struct twin_moves *twin = (struct twin_moves *)sink;
    if (twin->theorem->kind == THEOREM_OCTAL) {
        twin->count++;
        twin->take_wins[move->takes->amount.word] = true;
        return !move_replaces(move);
    }
    const struct number left = number_subtract(sink->work, twin->heap, move->takes->amount);
    if (twin->theorem->is_by_take)
        return twin->options->take(twin->options, &left, 1, true) != WISH_NO_MORE;
    if (twin->count <= MOST_SORTED) {
        number_pin(left);
        twin->lefts[twin->count++] = left;
    }
    return twin->count <= MOST_SORTED;
}

/* Whether it is known that no move wins that takes as much as this one. */
static bool is_idle_take(const struct twin_moves *twin, const struct number *pieces, size_t count)
{
    struct work *work = twin->sink.work;
    return twin->theorem->kind == THEOREM_OCTAL &&
           !twin->take_wins[number_subtract(work, twin->heap, number_sum(work, pieces, count))
                                .word];
}

/* Tries the rule's legal moves, and hands on those whose heaps have the value in the twin. */
struct twin_trial {
    struct option_sink sink;
    struct rule_answers *answers;
    const struct twin_moves *twin;
    struct number value;
    uint64_t tries_left;
};

static enum option_wish try_option(struct option_sink *sink, const struct number *pieces,
                                   size_t count, bool is_sure UNUSED)
{
    struct twin_trial *trial = (struct twin_trial *)sink;
    const struct twin_moves *twin = trial->twin;
    struct work *work = trial->answers->work;
    struct number rest = trial->value;
    search_budget_spend(work, RULE_BUDGET_PER_TRY);
    for (size_t i = 0; i < count; i++)
        rest = number_xor(work, rest, rule_twin_value(trial->answers, pieces[i]));
    if (number_is(rest, 0))
        return twin->options->take(twin->options, pieces, count, true);
    if (--trial->tries_left == 0)
        return WISH_NO_MORE;
    return is_idle_take(twin, pieces, count) ? WISH_OTHER_TAKES : WISH_MORE;
}

static void try_options(struct twin_trial *trial, enum law_question question, struct number wanted)
{
    struct law_reader *reader = &trial->answers->reader;
    const struct twin_moves *twin = trial->twin;
    law_list_options(reader, NULL, &twin->heap, wanted, &trial->sink);
    if (trial->tries_left > 0)
        return;
    const struct law *law = rule_automaton(trial->answers, question, HUNT_TO_THE_END);
    trial->tries_left = UINT64_MAX;
    law_list_options(reader, law, &twin->heap, wanted, law ? twin->options : &trial->sink);
}

/* False if the twin's moves cannot be put in the rule's order. */
static bool hand_on_sorted(struct law_reader *reader, struct twin_moves *twin)
{
    if (twin->theorem->kind != THEOREM_SUBTRACT || twin->count > MOST_SORTED ||
        !(twin->theorem->is_by_take ||
          law_sort_options(reader, &twin->heap, twin->lefts, twin->count)))
        return false;
    for (size_t i = 0; i < twin->count; i++)
        if (twin->options->take(twin->options, &twin->lefts[i], 1, true) == WISH_NO_MORE)
            break;
    return true;
}

void rule_twin_list(const struct rule_inquiry *inquiry, struct number wanted,
                    struct option_sink *sink)
{
    struct rule_answers *answers = inquiry->answers;
    struct work *work = answers->work;
    struct twin_moves twin = {
        .sink = {note_move, work, NULL}, answers->theorem, *inquiry->heap, sink};
    struct number above = rule_twin_heap(answers, twin.heap);
    const struct part heap = {answers->twin, &above, 1, 1};
    if (inquiry->needs_no_law) {
        answers->twin->game->moves(work, &heap, &twin.sink);
        return;
    }
    const struct number value = rule_theorem_value(inquiry->question, wanted);
    if (number_equal(work, value, rule_twin_value(answers, twin.heap)))
        return;
    if (!answers->twin->theory->moves_to(work, &heap, value, &twin.sink))
        memset(twin.take_wins, true, sizeof twin.take_wins);
    else if (twin.count == 0 || hand_on_sorted(&answers->reader, &twin))
        return;
    try_options(&(struct twin_trial){{try_option}, answers, &twin, value, PATIENT_TRIES},
                inquiry->question, wanted);
}

static enum option_wish sift_option(struct option_sink *sink, const struct number *pieces,
                                    size_t count, bool is_sure)
{
    const struct twin_moves *twin = ((struct twin_trial *)sink)->twin;
    search_budget_spend(twin->sink.work, RULE_BUDGET_PER_TRY);
    return is_idle_take(twin, pieces, count)
               ? WISH_OTHER_TAKES
               : twin->options->take(twin->options, pieces, count, is_sure);
}

void rule_twin_list_taking(struct rule_answers *answers, struct number heap,
                           const struct number *takes, size_t count, struct option_sink *sink)
{
    struct twin_moves twin = {.sink.work = answers->work,
                              .theorem = answers->theorem,
                              .heap = heap,
                              .options = sink,
                              .count = count};
    for (size_t i = 0; i < count; i++) {
        if (twin.theorem->kind == THEOREM_OCTAL)
            twin.take_wins[takes[i].word] = true;
        else if (i < MOST_SORTED)
            twin.lefts[i] = number_subtract(answers->work, heap, takes[i]);
    }
    if (!hand_on_sorted(&answers->reader, &twin))
        law_list_options(&answers->reader, NULL, &heap, number_of(0),
                         &(struct twin_trial){{sift_option}, .twin = &twin}.sink);
}

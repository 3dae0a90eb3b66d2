/* `infer`: the legal move that a player means by words that leave things out. */

#include "number/numeral.h"
#include "number/reply.h"
#include "protocol/move_options.h"
#include "syntax/notation.h"
#include "syntax/partial_moves.h"

enum {
    STEPS_PER_TRY = 100,
};

static const struct verb_option option_field = {
    "field", "NAME", "under a rule: the field of the state that take= or leave= speaks of"};

/* Writes the first two moves that leave different positions. */
struct inference {
    struct move_sink sink;
    const struct position *position;
    size_t part;
    size_t heap;              /* under a rule: the one whose moves are being offered */
    struct position after[2]; /* what those moves leave */
    size_t found;
    const char *reason; /* why the first move that was tried is illegal */
    size_t refused;
};

static bool note_move(struct move_sink *sink, const struct move *offered)
{
    struct inference *inference = (struct inference *)sink;
    struct work *work = sink->work;
    struct move move = *offered;
    move.part = inference->part;
    move.first += inference->heap;
    const struct position *after =
        position_after(work, inference->position, &move, &inference->after[inference->found]);
    const struct part *part = &after->parts[move.part];
    if (inference->found > 0 && part_equals(work, part, &inference->after->parts[move.part]))
        return true;
    for (size_t i = 0; i < part->count * part->width; i++)
        number_pin(part->heaps[i]);
    reply_item(work);
    notation_write_move(work, inference->position, &move, DETAIL_WHOLE);
    reply_string(work, " to ");
    notation_write_position(work, after, DETAIL_WHOLE);
    return ++inference->found < 2;
}

/*
 * The tokens that the move takes from one heap. `amount` is what the player said: a number, `all`,
 * or nothing (its start is NULL). With nothing, the move is a split, and takes what its pieces
 * leave over. In a game such as candy, whose pieces come from the other pile, it takes the whole
 * pile.
 */
static struct number take_from(struct work *work, const struct part *part, struct number heap,
                               struct span amount, const struct number_list *pieces)
{
    if (amount.start && !span_is(amount, "all"))
        return numeral_read(work, amount);
    if (move_options_no_such(work, "heap", heap, part->count))
        return number_of(1);
    const struct number size = part->heaps[(heap.word - 1) * part->width];
    if (amount.start || !part->rules->shape->independent)
        return size;
    const struct number kept = number_sum(work, pieces->items, pieces->count);
    return number_subtract(work, size, number_min(work, size, kept));
}

/* The last amount serves for any further heaps. */
static void try_heaps(struct inference *inference, struct move_numbers *words, struct span amounts)
{
    struct work *work = inference->sink.work;
    const struct part *part = &inference->position->parts[inference->part];
    struct span amount = {0};
    work_charge(work, STEPS_PER_TRY);
    words->takes.count = 0;
    for (size_t i = 0; syntax_next_member(&amounts, &amount) || i < words->heaps.count; i++) {
        const struct number heap = i < words->heaps.count ? words->heaps.items[i] : number_of(0);
        number_list_add(work, &words->takes, take_from(work, part, heap, amount, &words->pieces));
    }
    struct move move = {0};
    const char *reason = move_options_place(work, words, part, &move);
    if (!reason)
        note_move(&inference->sink, &move);
    else if (inference->refused++ == 0)
        inference->reason = reason;
}

/* Where no heap is named, one amount may come from any heap, and several come one from each. */
static void infer_takes(struct inference *inference, const struct request *request)
{
    struct work *work = inference->sink.work;
    const struct part *part = &inference->position->parts[inference->part];
    const struct span amounts = option_value(request, &option_take);
    const size_t count = syntax_count_members(amounts);
    struct move_numbers words = {.heaps = option_list(work, request, &option_heap),
                                 .pieces = move_options_split(work, request)};
    if (option_is_given(request, &option_leave) || option_is_given(request, &option_field))
        move_options_fail_kind(work, part);
    if (words.heaps.count == 0 && count > 1 && count == part->count)
        for (size_t i = 0; i < count; i++)
            number_list_add(work, &words.heaps, number_of(i + 1));
    if (words.heaps.count > 0) {
        try_heaps(inference, &words, amounts);
        return;
    }
    number_list_add(work, &words.heaps, number_of(0));
    for (size_t i = 0; count <= 1 && i < part->count && inference->found < 2; i++) {
        words.heaps.items[0] = number_of(i + 1);
        if (!number_is(part->heaps[i * part->width], 0))
            try_heaps(inference, &words, amounts);
    }
}

static void infer_leave(struct inference *inference, const struct request *request)
{
    struct work *work = inference->sink.work;
    const struct part *part = &inference->position->parts[inference->part];
    const struct partial_move partial =
        partial_move_read(work, part->rules,
                          &(struct move_words){.take = option_value(request, &option_take),
                                               .split = option_value(request, &option_split),
                                               .leave = option_value(request, &option_leave)},
                          option_value(request, &option_field));
    size_t end = part->count;
    if (option_is_given(request, &option_heap)) {
        const struct number heap = option_number(work, request, &option_heap, 0);
        inference->reason = move_options_no_such(work, "heap", heap, part->count);
        if (inference->reason)
            return;
        inference->heap = heap.word - 1;
        end = heap.word;
    }
    for (; inference->heap < end && inference->found < 2; inference->heap++) {
        const struct part heap = part_slice(part, inference->heap, 1);
        partial_move_complete(&heap, &partial, &inference->sink);
    }
    inference->reason = "the rule has no such move";
}

static void answer_infer(struct work *work, struct request *request)
{
    const struct position *position = request_position(work, request);
    if (!option_is_given(request, &option_take) && !option_is_given(request, &option_split) &&
        !option_is_given(request, &option_leave))
        request_fail_missing(work, request, "take=, split= or leave=");
    const struct number place = move_options_part(work, request, position);
    const char *no_part = move_options_no_such(work, "part", place, position->count);
    if (no_part)
        work_fail(work, ERROR_INVALID, "%s", no_part);
    struct inference inference = {
        {note_move, work, NULL}, position, place.word - 1, .reason = "that fits no heap"};
    if (position->parts[inference.part].rules->shape->leaves)
        infer_leave(&inference, request);
    else
        infer_takes(&inference, request);
    if (inference.found == 0)
        work_fail(work, ERROR_INVALID, "%s%s", inference.reason,
                  inference.refused > 1 ? ", and no other heap allows it either" : "");
}

const struct verb infer_verb = {
    .name = "infer",
    .summary = "the legal move that a player's words mean, or two moves if they are ambiguous",
    .example = "infer take=5 nim 3 4 5",
    .options = {&option_field, &option_heap, &option_leave, &option_part, &option_split,
                &option_take},
    .operand = OPERAND_POSITION,
    .reply = {{"moves", MEMBER_MOVES}},
    .answer = answer_infer,
};

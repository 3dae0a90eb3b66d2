/* `check`: judges a move, given by its own words or by the position that it leaves. */
#include "base/quote.h"
#include "number/reply.h"
#include "protocol/request.h"
#include "solver/solver.h"
#include "syntax/notation.h"

static const struct verb_option option_part = {
    "part", "I", "the part of a sum that the move is made in, counted from 1"};
static const struct verb_option option_heap = {
    "heap", "I[,I...]", "the heaps that the move takes from, counted from 1"};
static const struct verb_option option_take = {
    "take", "T[,T...]", "the tokens that the move takes from each of its heaps"};
static const struct verb_option option_split = {
    "split", "A,B", "the two heaps that the move leaves in place of one"};
static const struct verb_option option_leave = {
    "leave", "HEAP[,HEAP...]|none", "under a rule: what the move leaves in place of its heap"};

/* A move's words, as numbers. A split without take= takes nothing. */
struct move_numbers {
    struct number_list heaps;
    struct number_list takes;
    struct number_list pieces;
};

static struct move_numbers read_words(struct work *work, const struct request *request)
{
    struct move_numbers words = {.heaps = option_list(work, request, &option_heap)};
    words.takes = option_list(work, request, &option_take);
    words.pieces = option_list(work, request, &option_split);
    if (words.pieces.count != 0 && words.pieces.count != 2)
        work_fail(work, ERROR_SYNTAX, "split= names two pieces, as in split=2,3");
    if (words.pieces.count == 2 &&
        number_less(work, words.pieces.items[1], words.pieces.items[0])) {
        const struct number larger = words.pieces.items[0];
        words.pieces.items[0] = words.pieces.items[1];
        words.pieces.items[1] = larger;
    }
    if (words.takes.count == 0 && words.pieces.count == 0)
        work_fail(work, ERROR_SYNTAX, "the move lacks take=, which says how many tokens it takes");
    if (words.takes.count == 0)
        number_list_add(work, &words.takes, number_of(0));
    if (words.heaps.count > 0 && words.heaps.count != words.takes.count)
        work_fail(work, ERROR_SYNTAX,
                  "heap= names %zu and take= names %zu: give a take for each heap",
                  words.heaps.count, words.takes.count);
    return words;
}

static bool is_among(struct number place, size_t count)
{
    return place.word >= 1 && place.word <= count;
}

static const char *no_such(struct work *work, const char *noun, struct number place, size_t count)
{
    if (count == 0)
        return "there is no heap to move in";
    return work_format(work, "there is no %s %s: they go from 1 to %zu", noun,
                       number_brief(work, place), count);
}

/* Without heap=, there is a take for every heap. A take of 0 is dropped, unless it is the only one.
 */
static const char *place_takes(struct work *work, const struct move_numbers *words,
                               const struct part *part, struct move *move)
{
    if (words->heaps.count == 0 && words->takes.count != part->count && part->count > 1)
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks heap=, which says from which of the %zu heaps "
                  "it takes",
                  part->count);
    struct take *takes = work_allocate(work, words->takes.count, sizeof *takes);
    move->takes = takes;
    for (size_t i = 0; i < words->takes.count; i++) {
        const struct number heap = words->heaps.count ? words->heaps.items[i] : number_of(i + 1);
        if (!is_among(heap, part->count))
            return no_such(work, "heap", heap, part->count);
        const bool is_last_chance = move->take_count == 0 && i + 1 == words->takes.count;
        if (is_last_chance || !number_is(words->takes.items[i], 0))
            takes[move->take_count++] = (struct take){heap.word - 1, words->takes.items[i]};
    }
    move_sort_takes(takes, move->take_count);
    return NULL;
}

static const char *move_by_leave(struct work *work, const struct request *request,
                                 const struct part *part, struct move *move)
{
    struct guess guess = {
        .work = work,
        .shown = operands_pieces(work, part->rules, option_value(request, &option_leave))};
    if (part->count > 1 && !option_is_given(request, &option_heap))
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks heap=, which says in which of the %zu heaps it is made",
                  part->count);
    const struct number heap = option_number(work, request, &option_heap, 1);
    if (!is_among(heap, part->count))
        return no_such(work, "heap", heap, part->count);
    guess.component = part_slice(part, heap.word - 1, 1);
    if (!part->rules->shape->guess(&guess))
        return guess.reason;
    guess.move.part = move->part;
    guess.move.first = heap.word - 1;
    *move = guess.move;
    return NULL;
}

static const char *move_from_words(struct work *work, const struct request *request,
                                   const struct position *position, struct move *move)
{
    const bool by_leave = option_is_given(request, &option_leave);
    const bool by_take =
        option_is_given(request, &option_take) || option_is_given(request, &option_split);
    const struct number place = option_number(work, request, &option_part, 1);
    const struct part *part =
        is_among(place, position->count) ? &position->parts[place.word - 1] : NULL;
    if (position->count > 1 && !option_is_given(request, &option_part))
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks part=, which says where in the sum it is made");
    if (part && (part->rules->shape->leaves ? by_take || !by_leave : by_leave))
        work_fail(work, ERROR_SYNTAX, "a move of %s is written with %s: %s",
                  quote(part->rules->name).string,
                  part->rules->shape->leaves ? "leave=" : "take=", part->rules->game->move_help);
    const struct move_numbers words =
        by_leave ? (struct move_numbers){0} : read_words(work, request);
    if (!part)
        return no_such(work, "part", place, position->count);
    *move = (struct move){
        .part = place.word - 1, .pieces = words.pieces.items, .piece_count = words.pieces.count};
    if (by_leave)
        return move_by_leave(work, request, part, move);
    const char *reason = place_takes(work, &words, part, move);
    return reason ? reason : part_refuse(work, part, move);
}

static struct position read_target(struct work *work, struct request *request)
{
    const struct position target = operands_target(work, request->site, &request->rest);
    if (target.count == 0)
        request_fail_missing(work, request, "a position after 'to'");
    request_expect_end(work, request);
    return target;
}

static void answer_check(struct work *work, struct request *request)
{
    const bool brief = option_is_yes(work, request, &option_brief);
    const struct position position = operands_position(work, request->site, &request->rest);
    if (position.count == 0)
        request_fail_missing(work, request, "a position");
    const bool by_target = syntax_next_word(&request->rest).length > 0;
    const bool by_words =
        option_is_given(request, &option_part) || option_is_given(request, &option_heap) ||
        option_is_given(request, &option_take) || option_is_given(request, &option_split) ||
        option_is_given(request, &option_leave);
    if (by_target == by_words)
        work_fail(work, ERROR_SYNTAX,
                  "'check' needs the move once: as in 'check take=9 fibonacci 85', "
                  "or as in 'check fibonacci 85 to fibonacci 76/18'");
    struct move move;
    const struct position target = by_target ? read_target(work, request) : position;
    const char *reason = by_target ? solver_infer_move(work, &position, &target, &move)
                                   : move_from_words(work, request, &position, &move);
    if (reason) {
        reply_string(work, " illegal");
        reply_step(work, "%s", reason);
        return;
    }

    struct solver solver = solver_for(work);
    struct position after = {0};
    position_after(work, &position, &move, &after);
    reply_string(work, solver_loses(&solver, &after) ? " winning" : " losing");
    if (!by_target && !brief) {
        reply_string(work, " to ");
        notation_write_position(work, &after, DETAIL_WHOLE);
    }
}

const struct verb check_verb = {
    .name = "check",
    .summary = "whether a move is winning, losing or illegal, given as take= or as 'to POSITION'",
    .example = "check fibonacci 85 to fibonacci 76/18",
    .options = {&option_brief, &option_heap, &option_leave, &option_part, &option_split,
                &option_take},
    .operand = OPERAND_POSITION,
    .reply = {{"verdict", MEMBER_VERDICT}, {"to", MEMBER_TO}, {"reason", MEMBER_TEXT}},
    .answer = answer_check,
};

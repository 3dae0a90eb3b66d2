/* `check`: judges a move, given by its own words or by the position that it leaves. */
#include "number/reply.h"
#include "protocol/answers.h"
#include "solver/referee.h"
#include "solver/solver.h"
#include "syntax/notation.h"
#include "syntax/syntax.h"

enum {
    MOVE_OPTIONS = 1 << OPTION_PART | 1 << OPTION_HEAP | 1 << OPTION_TAKE | 1 << OPTION_SPLIT,
};

/* A move's words, as numbers. A split without take= takes nothing. */
struct move_numbers {
    struct number part;
    struct number_list heaps;
    struct number_list takes;
    struct number_list pieces;
};

static struct move_numbers read_words(struct work *work, const struct request *request,
                                      const struct position *position)
{
    struct move_numbers words = {.part = option_number(work, request, OPTION_PART, 1)};
    words.heaps = option_list(work, request, OPTION_HEAP);
    words.takes = option_list(work, request, OPTION_TAKE);
    words.pieces = option_list(work, request, OPTION_SPLIT);
    if (words.pieces.count != 0 && words.pieces.count != 2)
        work_fail(work, ERROR_SYNTAX, "split= names two pieces, as in split=2,3");
    if (words.takes.count == 0 && words.pieces.count == 0)
        work_fail(work, ERROR_SYNTAX, "the move lacks take=, which says how many tokens it takes");
    if (words.takes.count == 0)
        number_list_add(work, &words.takes, number_of(0));
    if (words.heaps.count > 0 && words.heaps.count != words.takes.count)
        work_fail(work, ERROR_SYNTAX,
                  "heap= names %zu and take= names %zu: give a take for each heap",
                  words.heaps.count, words.takes.count);
    if (position->count > 1 && !option_is_given(request, OPTION_PART))
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks part=, which says where in the sum it is made");
    return words;
}

static bool is_among(struct number place, size_t count)
{
    return place.word >= 1 && place.word <= count;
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
            return work_format(work, "there is no heap %s: they go from 1 to %zu",
                               number_brief(work, heap), part->count);
        const bool is_last_chance = move->count == 0 && i + 1 == words->takes.count;
        if (is_last_chance || !number_is(words->takes.items[i], 0))
            takes[move->count++] = (struct take){heap.word - 1, words->takes.items[i]};
    }
    takes_sort(takes, move->count);
    return NULL;
}

static const char *turn_from_words(struct work *work, const struct request *request,
                                   const struct position *position, struct turn *turn)
{
    const struct move_numbers words = read_words(work, request, position);
    if (!is_among(words.part, position->count))
        return work_format(work, "there is no part %s: they go from 1 to %zu",
                           number_brief(work, words.part), position->count);
    *turn = (struct turn){.term = words.part.word - 1};
    if (words.pieces.count > 0) {
        turn->move.splits = true;
        turn->move.pieces[0] = number_min(work, words.pieces.items[0], words.pieces.items[1]);
        turn->move.pieces[1] = number_max(work, words.pieces.items[0], words.pieces.items[1]);
    }
    const char *reason = place_takes(work, &words, &position->terms[turn->term].part, &turn->move);
    return reason ? reason : referee_turn(work, position, turn);
}

static struct position read_target(struct work *work, struct request *request)
{
    const struct position target = operands_target(work, request->site, &request->rest);
    if (target.count == 0)
        request_fail_missing(work, request, "a position after 'to'");
    request_expect_end(work, request);
    return target;
}

void answer_check(struct work *work, struct request *request)
{
    const bool brief = option_is_yes(work, request, OPTION_BRIEF);
    const struct position position = operands_position(work, request->site, &request->rest);
    if (position.count == 0)
        request_fail_missing(work, request, "a position");
    const bool by_target = syntax_next_word(&request->rest).length > 0;
    if (by_target == ((request->given & MOVE_OPTIONS) != 0))
        work_fail(work, ERROR_SYNTAX,
                  "'check' needs the move once: as in 'check take=9 fibonacci 85', "
                  "or as in 'check fibonacci 85 to fibonacci 76/18'");
    struct turn turn;
    const struct position target = by_target ? read_target(work, request) : position;
    const char *reason = by_target ? referee_target(work, &position, &target, &turn)
                                   : turn_from_words(work, request, &position, &turn);
    if (reason) {
        reply_string(work, " illegal");
        reply_step(work, "%s", reason);
        return;
    }

    struct solver solver = solver_for(work);
    struct position after = position_room(work, &position);
    position_after(work, &position, &turn, &after);
    reply_string(work, solver_loses(&solver, &after) ? " winning" : " losing");
    if (!by_target && !brief) {
        reply_string(work, " to ");
        write_position(work, &after, DETAIL_WHOLE);
    }
}

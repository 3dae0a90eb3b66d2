/* Reads a move from a request's options. */
#include "protocol/move_options.h"

#include "base/quote.h"

const struct verb_option option_part = {
    "part", "I", "the part of a sum that the move is made in, counted from 1"};
const struct verb_option option_heap = {"heap", "I[,I...]",
                                        "the heaps that the move takes from, counted from 1"};
const struct verb_option option_take = {"take", "T[,T...]",
                                        "the tokens that the move takes from each of its heaps"};
const struct verb_option option_split = {"split", "A,B",
                                         "the two heaps that the move leaves in place of one"};
const struct verb_option option_leave = {"leave", "HEAP[,HEAP...]|none",
                                         "under a rule: what the move leaves in place of its heap"};

struct number_list move_options_split(struct work *work, const struct request *request)
{
    const struct number_list pieces = option_list(work, request, &option_split);
    if (pieces.count != 0 && pieces.count != 2)
        work_fail(work, ERROR_SYNTAX, "split= names two pieces, as in split=2,3");
    if (pieces.count == 2 && number_less(work, pieces.items[1], pieces.items[0])) {
        const struct number larger = pieces.items[0];
        pieces.items[0] = pieces.items[1];
        pieces.items[1] = larger;
    }
    return pieces;
}

struct number move_options_part(struct work *work, const struct request *request,
                                const struct position *position)
{
    if (position->count > 1 && !option_is_given(request, &option_part))
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks part=, which says where in the sum it is made");
    return option_number(work, request, &option_part, 1);
}

const char *move_options_no_such(struct work *work, const char *noun, struct number place,
                                 size_t count)
{
    if (place.word >= 1 && place.word <= count)
        return NULL;
    if (count == 0)
        return "there is no heap to move in";
    return work_format(work, "there is no %s %s: they go from 1 to %zu", noun,
                       number_brief(work, place), count);
}

/* A take of 0 is dropped, unless it is the only one. */
const char *move_options_place(struct work *work, const struct move_numbers *words,
                               const struct part *part, struct move *move)
{
    if (words->heaps.count > 0 && words->heaps.count != words->takes.count)
        work_fail(work, ERROR_SYNTAX,
                  "heap= names %zu and take= names %zu: give a take for each heap",
                  words->heaps.count, words->takes.count);
    if (words->heaps.count == 0 && words->takes.count != part->count && part->count > 1)
        work_fail(work, ERROR_SYNTAX,
                  "the move lacks heap=, which says from which of the %zu heaps it takes",
                  part->count);
    struct take *takes = work_allocate(work, words->takes.count, sizeof *takes);
    *move = (struct move){.part = move->part,
                          .takes = takes,
                          .pieces = words->pieces.items,
                          .piece_count = words->pieces.count};
    for (size_t i = 0; i < words->takes.count; i++) {
        const struct number heap = words->heaps.count ? words->heaps.items[i] : number_of(i + 1);
        const char *reason = move_options_no_such(work, "heap", heap, part->count);
        if (reason)
            return reason;
        const bool is_last_chance = move->take_count == 0 && i + 1 == words->takes.count;
        if (is_last_chance || !number_is(words->takes.items[i], 0))
            takes[move->take_count++] = (struct take){heap.word - 1, words->takes.items[i]};
    }
    move_sort_takes(takes, move->take_count);
    return part_refuse(work, part, move);
}

void move_options_fail_kind(struct work *work, const struct part *part)
{
    const struct rules *rules = part->rules;
    work_fail(work, ERROR_SYNTAX, "a move of %s is written with %s: %s", quote(rules->name).string,
              rules->shape->leaves ? "leave=" : "take=", rules->game->move_help);
}

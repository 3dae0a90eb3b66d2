/* Finds the one legal move that a player's words can mean, by asking `infer` about each part. */
#include "client/play/play.h"

#define MOST_PARTS   200 /* that are tried where the words name none */
#define MOST_REASONS 4

struct move_search {
    const struct board *board;
    bool halted;                       /* the player has been told why */
    struct span move;                  /* the first that fits */
    const char *reasons[MOST_REASONS]; /* why no move of a part fits */
    size_t reason_count;
};

/* Two moves that lead to the same position are one. */
static void note_legal(struct move_search *search, struct span move)
{
    const struct board *board = search->board;
    if (search->move.length == 0)
        search->move = pool_copy(move);
    search->halted = !span_equals(move_words_read(move).to, move_words_read(search->move).to);
    if (search->halted)
        screen_say("That fits more than one move. Say which, such as %s or %s.",
                   move_text_quoted(board, move_text_numbers(board, search->move)),
                   move_text_quoted(board, move_text_numbers(board, move)));
}

static const char *option(const char *key, struct span value)
{
    return value.length > 0 ? pool_format(" %s=%.*s", key, SPAN(value)) : "";
}

/* Words that one part of a sum cannot read, such as the heap 3/4, may still suit another. */
static void try_reading(struct move_search *search, struct move_input input, size_t index)
{
    const struct board *board = search->board;
    /* Under a rule, a number alone is what is left. */
    const bool leaves =
        board->parts[index].form.is_rule && input.take_is_bare && !span_is(input.take, "all");
    const char *request = pool_format(
        "infer%s%s%s%s%s%s", board->count > 1 ? pool_format(" part=%zu", index + 1) : "",
        option("heap", input.heap), option(leaves ? "leave" : "take", input.take),
        option("split", input.split), option("leave", input.leave), option("field", input.field));
    struct reply reply = link_ask(board->link, board_request(board, request));
    if (reply.ok) {
        for (struct span move; !search->halted && reply_next_item(&reply.body, &move);)
            note_legal(search, move);
    } else if (!words_include("syntax invalid", reply.code)) {
        search->halted = !display_reply(reply);
    } else if (search->reason_count < MOST_REASONS) {
        search->reasons[search->reason_count++] = pool_format(
            "You cannot %s: %.*s.", move_text_english(board, span_of(request)), SPAN(reply.body));
    }
}

/* With two piles, "2 2" is tried as a take from pile 2, and as a take from each pile. */
static void try_part(struct move_search *search, struct move_input input, size_t index)
{
    if (!input.may_be_takes || words_include("1 2", input.heap))
        try_reading(search, input, index);
    if (!input.may_be_takes || search->halted)
        return;
    const char *takes = pool_format("%.*s,%.*s", SPAN(input.heap), SPAN(input.take));
    try_reading(search, (struct move_input){.heap = span_of("1,2"), .take = span_of(takes)}, index);
}

struct span infer_move(const struct board *board, struct move_input input)
{
    const struct board_part *named = board_part(board, input.part);
    struct move_search search = {board, .halted = true};
    if (input.has_too_many)
        screen_say("That is too many numbers. Type help to see how a move is written.");
    else if (!named)
        screen_say("There is no part %.*s: the last is part %zu.", SPAN(input.part), board->count);
    else if (input.take.length + input.split.length + input.leave.length == 0)
        screen_say("Say how many to %s. Type help to see how a move is written.",
                   named->form.is_rule ? "leave" : "take");
    else if (input.part.length == 0 && board->count > MOST_PARTS)
        screen_say("Say which part.");
    else
        search.halted = false;
    for (size_t i = 0; i < board->count && !search.halted; i++)
        if (input.part.length == 0 || named == &board->parts[i])
            try_part(&search, input, i);
    for (size_t i = 0; i < search.reason_count && !search.halted && search.move.length == 0; i++)
        screen_say("%s", search.reasons[i]);
    return search.halted ? span_of("") : search.move;
}

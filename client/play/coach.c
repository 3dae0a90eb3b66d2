/* What a player can ask for between moves. */
#include "client/play/play.h"

#define MOST_MOVES 20
#define MOST_GAMES 8

/* Says the move in words, and as it is quickest to type. */
static void say_move(const char *lead, const struct board *board, struct span move)
{
    screen_say("%s%s (type %s).", lead, move_text_english(board, move),
               move_text_numbers(board, move));
}

/* Asks a request whose reply starts with a verdict. Returns the later items, or none. */
static struct span ask_items(const struct board *board, const char *start)
{
    struct reply reply = board_ask(board, start);
    return reply.ok && reply_next_item(&reply.body, &(struct span){0}) ? reply.body : span_of("");
}

static void say_rule(const struct board_part *part)
{
    if (!part->form.is_rule) {
        screen_say("The rule of %.*s.", SPAN(part->rule));
        screen_say("To move: %.*s.", SPAN(part->move_help));
        return;
    }
    screen_say("The game is %.*s.", SPAN(part->rule));
    screen_say("To move: say what you leave in a heap's place. A number alone is what is left, so "
               "to take 1, type \"take 1\".");
    if (part->form.width > 1)
        screen_say("A heap has the fields %.*s. Name those that change, as in NAME=3, or type "
                   "\"take 1 from NAME\".",
                   SPAN(part->form.names));
}

void coach_help(const struct turn *turn)
{
    const struct board *board = turn->board;
    for (size_t i = 0, said = 0; i < board->count && said < MOST_GAMES; i++) {
        size_t first = 0;
        while (!span_equals(board->parts[first].game, board->parts[i].game))
            first++;
        if (first < i)
            continue;
        say_rule(&board->parts[i]);
        console_write(span_of(board->count > 1 ? "\n" : ""));
        said++;
    }
    if (board->count > 1)
        screen_say("A move is made in one part of the sum, and part=2 says which.");
    /* The example is the first legal move, which gives nothing away. */
    const struct span move = ask_items(board, "moves all=yes brief=yes max=1");
    if (move.length > 0)
        screen_say("%s can also be typed as %s or as %s.",
                   move_text_quoted(board, pool_copy(move).start),
                   move_text_quoted(board, move_text_numbers(board, move)),
                   move_text_quoted(board, move_text_english(board, move)));
    screen_say("Whoever cannot move %s.", board->misere ? "wins" : "loses");
    screen_say("You can also type hint, why, moves, show, undo, help or quit.");
}

void coach_hint(const struct turn *turn)
{
    say_move(turn->wins ? "You can win: " : "No move wins against the best play. You could ",
             turn->board, turn->best);
}

void coach_why(const struct turn *turn)
{
    struct span steps = ask_items(turn->board, "explain");
    if (steps.length > 0)
        screen_say("The player to move %s:", turn->wins ? "wins" : "loses");
    for (struct span step; reply_next_item(&steps, &step);)
        screen_say("- %.*s", SPAN(step));
}

void coach_moves(const struct turn *turn)
{
    struct span moves =
        ask_items(turn->board, pool_format("moves all=yes brief=yes max=%d", MOST_MOVES + 1));
    struct span move;
    for (size_t said = 0; said < MOST_MOVES && reply_next_item(&moves, &move); said++)
        say_move("- ", turn->board, move);
    if (moves.length > 0)
        screen_say("There are more than these %d.", MOST_MOVES);
}

/* What a player can ask for between moves. */
#include "client/play/match.h"

#include "client/play/move_input.h"
#include "client/terminal/screen.h"

enum {
    MOST_MOVES = 20,
    MOST_GAMES = 8
};

/* Says the move in words, and as it is quickest to type. */
static void say_move(const char *lead, const struct turn *turn, struct span move)
{
    struct text words = {0};
    move_input_english(&words, &turn->board, move);
    text_append_string(&words, " (type ");
    move_input_numbers(&words, &turn->board, move);
    screen_say("%s%.*s).", lead, SPAN(text_span(&words)));
    text_free(&words);
}

static void say_rule(const struct board_part *part)
{
    if (part->leaves) {
        screen_say("The game is %.*s.", SPAN(part->rule));
        screen_say("To move: say what you leave in a heap's place. A number alone is what is left, "
                   "so to take 1, type \"take 1\".");
        if (part->width > 1)
            screen_say("A heap has the fields %.*s. Name those that change, as in NAME=3, or type "
                       "\"take 1 from NAME\".",
                       SPAN(part->names));
    } else {
        screen_say("The rule of %.*s.", SPAN(part->rule));
        screen_say("To move: %.*s.", SPAN(part->move_help));
    }
}

/* The example is the first legal move, which gives nothing away. */
static void say_example(struct match *match)
{
    if (!dialogue_ask(&match->dialogue, "moves all=yes brief=yes max=1 %.*s",
                      SPAN(match->turn->board.position)))
        return;
    struct span rest = match->dialogue.reply.body;
    struct span move;
    reply_next_item(&rest, &move); /* the verdict */
    if (!reply_next_item(&rest, &move))
        return;
    struct text words = {0};
    const char mark = board_quote(&match->turn->board);
    text_format(&words, "%c%.*s%c can also be typed as %c", mark, SPAN(move), mark, mark);
    move_input_numbers(&words, &match->turn->board, move);
    text_format(&words, "%c or as %c", mark, mark);
    move_input_english(&words, &match->turn->board, move);
    screen_say("%.*s%c.", SPAN(text_span(&words)), mark);
    text_free(&words);
}

static bool is_first_of_its_game(const struct board *board, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (span_equals(board->parts[i].game, board->parts[index].game))
            return false;
    return true;
}

void coach_rules(struct match *match)
{
    const struct board *board = &match->turn->board;
    for (size_t i = 0, said = 0; i < board->count && said < MOST_GAMES; i++)
        if (is_first_of_its_game(board, i)) {
            say_rule(&board->parts[i]);
            said++;
            if (board->count > 1)
                console_write(span_of("\n"));
        }
    if (board->count > 1)
        screen_say("A move is made in one part of the sum, and part=2 says which.");
    say_example(match);
    screen_say("Whoever cannot move %s.", board->misere ? "wins" : "loses");
}

void coach_hint(struct match *match)
{
    const struct turn *turn = match->turn;
    say_move(turn->wins ? "You can win: " : "No move wins against the best play. You could ", turn,
             text_span(&turn->best));
}

void coach_why(struct match *match)
{
    if (!dialogue_ask(&match->dialogue, "explain %.*s", SPAN(match->turn->board.position)))
        return;
    struct span rest = match->dialogue.reply.body;
    struct span step;
    reply_next_item(&rest, &step);
    screen_say("The player to move %s:", match->turn->wins ? "wins" : "loses");
    while (reply_next_item(&rest, &step))
        screen_say("- %.*s", SPAN(step));
}

void coach_moves(struct match *match)
{
    if (!dialogue_ask(&match->dialogue, "moves all=yes brief=yes max=%d %.*s", MOST_MOVES,
                      SPAN(match->turn->board.position)))
        return;
    struct span rest = match->dialogue.reply.body;
    struct span head;
    reply_next_item(&rest, &head);
    for (struct span move; reply_next_item(&rest, &move);)
        say_move("- ", match->turn, move);
    if (span_is(syntax_value(head, "more"), "yes"))
        screen_say("There are more than these %d.", MOST_MOVES);
}

static void say_missed_win(const struct turn *turn)
{
    if (!turn) {
        screen_say("You never had a winning move. Try the other side.");
        return;
    }
    struct text words = {0};
    move_input_english(&words, &turn->board, text_span(&turn->best));
    screen_say("Your last chance was at %.*s: %.*s.", SPAN(turn->board.position),
               SPAN(text_span(&words)));
    text_free(&words);
}

void coach_result(const struct match *match)
{
    const struct turn *turn = match->turn;
    const bool user_wins = turn->users == turn->wins;
    struct text out = {0};
    text_format(&out, "%s have no move left. ", turn->users ? "You" : "I");
    display_coloured(&out, screen_measure().style, user_wins ? COLOUR_GOOD : COLOUR_BAD,
                     span_of(user_wins ? "You win!" : "I win."));
    text_append_char(&out, '\n');
    screen_flush(&out);
    if (!user_wins)
        say_missed_win(match_missed_win(match));
}

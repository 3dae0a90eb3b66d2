/* A game against the daemon: whose turn it is, and what the user's lines mean. */
#include "client/play/play.h"

#include "base/suggest.h"
#include "client/request/request_template.h"
#include "client/terminal/editor.h"

#define USUAL_ROWS 20

struct match {
    struct link *link;
    const char *budget;
    struct editor *editor;
    struct turn *turn; /* the latest */
};

/* Goes on to a position, in which the other player is to move. Complains if it cannot. */
static bool advance(struct match *match, struct span position)
{
    const struct reply reply =
        board_ask(&(struct board){match->link, match->budget, .position = position}, "move");
    if (!reply.ok)
        return false;
    struct turn *turn = pool_array(1, sizeof *turn);
    const struct move_words move = move_words_read(reply.body);
    turn->best = move_words_exist(&move) ? pool_copy(reply.body) : span_of("");
    turn->wins = reply_verdict(&reply) == VERDICT_WIN;
    turn->users = !match->turn || !match->turn->users;
    turn->previous = match->turn;
    turn->board = board_read(match->link, match->budget, position);
    turn->mark = pool_mark();
    if (turn->board)
        match->turn = turn;
    return turn->board != NULL;
}

static bool make_move(struct match *match, struct span move)
{
    const struct turn *turn = match->turn;
    if (!advance(match, move_words_read(move).to))
        return false;
    screen_say("%s %s.", turn->users ? "You" : "I", move_text_english(turn->board, move));
    draw_board(match->turn->board, USUAL_ROWS);
    return true;
}

/* Goes back to the user's last turn before the latest. Returns false if there is none. */
static bool undo(struct match *match)
{
    struct turn *turn = match->turn->previous;
    if (turn && !turn->users)
        turn = turn->previous;
    if (!turn)
        return false;
    match->turn = turn;
    screen_say("Back to before your last move.");
    draw_board(turn->board, USUAL_ROWS);
    return true;
}

static void show(const struct turn *turn)
{
    draw_board(turn->board, SIZE_MAX);
    screen_say("%.*s", SPAN(turn->board->position));
}

static const struct action {
    const char *name;
    const char *synonyms;
    void (*tell)(const struct turn *turn); /* NULL for the two that change the game */
} actions[] = {
    {"hint", "", coach_hint},   {"why", "", coach_why},
    {"moves", "", coach_moves}, {"show", "", show},
    {"undo", "", NULL},         {"help", "? rules", coach_help},
    {"quit", "q exit", NULL},   {0},
};

static const struct action *find_action(struct span line)
{
    const struct span word = span_next_word(&line);
    for (const struct action *action = actions; action->name; action++)
        if (span_is(word, action->name) || words_include(action->synonyms, word))
            return action;
    return NULL;
}

bool play_has_action(struct span word)
{
    return find_action(word) != NULL;
}

static void offer_actions(void *context, struct span before, struct completions *completions)
{
    (void)context;
    for (const struct action *action = actions; action->name && words_trim(before).length == 0;
         action++)
        completions_offer(completions, action->name, "");
}

/* Each line starts by freeing what came after the latest turn: old lines, and undone turns. */
static bool read_line(struct match *match, const char *prompt, struct span *line)
{
    pool_release(match->turn->mark);
    return link_status(match->link) != LINK_LOST && editor_read(match->editor, prompt, line);
}

/* Carries out the user's actions until a line is something else. False if the user leaves. */
static bool read_answer(struct match *match, const char *prompt, struct span *line)
{
    while (read_line(match, prompt, line)) {
        const struct action *action = find_action(*line);
        if (!action || !strcmp(action->name, "quit"))
            return !action;
        if (action->tell)
            action->tell(match->turn);
        else if (!undo(match))
            screen_say("You have made no move yet.");
    }
    return false;
}

static bool choose_sides(struct match *match)
{
    for (struct span line; read_answer(match, "Will you move first? [Y/n] ", &line);) {
        if (line.length == 0 || words_include("y yes me n no computer", line)) {
            match->turn->users = !words_include("n no computer", line);
            return true;
        }
        screen_say("Answer yes or no.");
    }
    return false;
}

static void try_users_move(struct match *match, struct span line)
{
    const struct move_input input = move_input_read(match->turn->board, line);
    if (input.unknown.length == 0) {
        const struct span move = infer_move(match->turn->board, input);
        if (move.length > 0)
            make_move(match, move);
        return;
    }
    struct suggestion suggestion = {.word = input.unknown};
    for (const struct action *action = actions; action->name; action++)
        suggestion_consider(&suggestion, action->name);
    screen_say("I do not understand %s. %s", quote(input.unknown).string,
               suggestion_is_close(&suggestion) ? pool_format("Did you mean %s?", suggestion.name)
                                                : "Type help to see how a move is written.");
}

/* Tells the result. Returns whether the user, who threw away a win, goes back to try again. */
static bool conclude(struct match *match)
{
    struct turn *turn = match->turn;
    const bool user_wins = turn->users == turn->wins;
    struct text *out = pool_text();
    text_format(out, "%s have no move left. ", turn->users ? "You" : "I");
    display_coloured(out, screen_measure().style, user_wins ? COLOUR_GOOD : COLOUR_BAD,
                     span_of(user_wins ? "You win!" : "I win."));
    text_append_char(out, '\n');
    console_write(text_span(out));
    if (user_wins)
        return false;
    while (turn && !(turn->users && turn->wins))
        turn = turn->previous;
    if (!turn) {
        screen_say("You never had a winning move. Try the other side.");
        return false;
    }
    screen_say("Your last chance was at %.*s: %s.", SPAN(turn->board->position),
               move_text_english(turn->board, turn->best));
    struct span line;
    if (!editor_read(match->editor, "Undo your moves back to there? [y/N] ", &line) ||
        !words_include("y yes undo", line))
        return false;
    match->turn = turn;
    draw_board(turn->board, USUAL_ROWS);
    return true;
}

/* If the daemon cannot go on from its own move, the user gets to try another. */
static bool take_turns(struct match *match)
{
    while (match->turn->best.length > 0 || conclude(match)) {
        struct span line;
        if (!match->turn->users) {
            if (!make_move(match, match->turn->best) &&
                (link_status(match->link) == LINK_LOST || !undo(match)))
                return false;
        } else if (!read_answer(match, "your move> ", &line)) {
            break;
        } else if (line.length > 0) {
            try_users_move(match, line);
        }
    }
    return true;
}

bool play_run(struct link *link, const struct options *options)
{
    struct span words = options->words;
    const struct reply refusal = fit_request(link, &words, options->as_is);
    if (!refusal.ok)
        return display_reply(refusal);
    const struct query query = query_read(words);
    struct match match = {link, .budget = query_budget(&query)};
    if (query.operands.length == 0 ||
        !span_matches(query.options, words_trim(span_of(match.budget))))
        return complain("play takes a position, as in: play nim 3 4 5");
    if (!advance(&match, query.operands))
        return false;
    if (match.turn->best.length == 0)
        return complain("that game is over: no move is left");
    coach_help(match.turn);
    draw_board(match.turn->board, USUAL_ROWS);
    match.turn->users = !options->first || !strcmp(options->first, "me");
    match.editor = editor_open(offer_actions, NULL, false);
    match.turn->mark = pool_mark(); /* so the editor stays */
    const bool has_sides = options->first || choose_sides(&match);
    const bool ended_well = !has_sides || take_turns(&match);
    editor_close(match.editor);
    return ended_well && link_status(link) != LINK_LOST;
}

/* A game against the daemon: whose turn it is, and what the user's lines mean. */
#include "client/play/play.h"

#include "base/quote.h"
#include "base/suggest.h"
#include "client/play/match.h"
#include "client/play/move_input.h"
#include "client/terminal/editor.h"
#include "client/terminal/screen.h"
#include "client/util/words.h"

enum {
    USUAL_ROWS = 20
};

static void draw(const struct match *match)
{
    draw_board(&match->turn->board, USUAL_ROWS);
}

static void show(struct match *match)
{
    draw_board(&match->turn->board, SIZE_MAX);
    screen_say("%.*s", SPAN(match->turn->board.position));
}

static void undo(struct match *match)
{
    const struct turn *turn = match_last_choice(match);
    if (!turn) {
        screen_say("You have made no move yet.");
        return;
    }
    match_rewind(match, turn);
    screen_say("Back to before your last move.");
    draw(match);
}

static void help(struct match *match)
{
    coach_rules(match);
    screen_say("You can also type hint, why, moves, show, undo, help or quit.");
}

static const struct action {
    const char *name;
    void (*run)(struct match *match); /* NULL to leave */
} actions[] = {
    {"hint", coach_hint}, {"why", coach_why}, {"moves", coach_moves}, {"show", show},
    {"undo", undo},       {"help", help},     {"quit", NULL},
};

#define ACTION_COUNT (sizeof actions / sizeof *actions)

static const struct action *find_action(struct span line)
{
    struct span word = span_next_word(&line);
    if (span_is(word, "?") || span_is(word, "rules"))
        word = span_of("help");
    if (span_is(word, "q") || span_is(word, "exit"))
        word = span_of("quit");
    for (size_t i = 0; i < ACTION_COUNT; i++)
        if (span_is(word, actions[i].name))
            return &actions[i];
    return NULL;
}

bool play_has_action(struct span word)
{
    const struct action *action = find_action(word);
    return action && action->run;
}

static void offer_actions(const struct completer *self, struct span before,
                          struct completions *completions)
{
    (void)self;
    for (size_t i = 0; i < ACTION_COUNT && words_trim(before).length == 0; i++)
        completions_offer(completions, span_of(actions[i].name), span_of(""), span_of(""));
}

/* Carries out the user's actions until a line is something else. False if the user leaves. */
static bool read_answer(struct match *match, struct editor *editor, const char *prompt,
                        struct span *line)
{
    while (match->dialogue.status != LINK_LOST && editor_read(editor, prompt, line)) {
        const struct action *action = find_action(*line);
        if (!action || !action->run)
            return !action;
        action->run(match);
    }
    return false;
}

static bool choose_sides(struct match *match, struct editor *editor)
{
    for (struct span line; read_answer(match, editor, "Will you move first? [Y/n] ", &line);) {
        if (line.length == 0 || words_include("y yes me", line))
            return true;
        if (words_include("n no computer", line)) {
            match->turn->users = false;
            return true;
        }
        screen_say("Answer yes or no.");
    }
    return false;
}

static void refuse_word(struct span word)
{
    struct suggestion suggestion = {.word = word};
    for (size_t i = 0; i < ACTION_COUNT; i++)
        suggestion_consider(&suggestion, actions[i].name);
    if (suggestion_is_close(&suggestion))
        screen_say("I do not understand %s. Did you mean %s?", quote(word).string, suggestion.name);
    else
        screen_say("I do not understand %s. Type help to see how a move is written.",
                   quote(word).string);
}

static bool make_move(struct match *match, struct span move)
{
    const struct turn *turn = match->turn;
    if (!match_advance(match, move_words_read(move).to))
        return false;
    struct text words = {0};
    move_input_english(&words, &turn->board, move);
    screen_say("%s %.*s.", turn->users ? "You" : "I", SPAN(text_span(&words)));
    text_free(&words);
    draw(match);
    return true;
}

static void try_users_move(struct match *match, struct span line)
{
    struct move_input input;
    struct span culprit;
    struct text move = {0};
    const enum move_input_status status =
        move_input_read(&input, &match->turn->board, line, &culprit);
    if (status == MOVE_INPUT_UNKNOWN_WORD)
        refuse_word(culprit);
    else if (status == MOVE_INPUT_TOO_MANY_NUMBERS)
        screen_say("That is too many numbers. Type help to see how a move is written.");
    else if (infer_move(&match->dialogue, &match->turn->board, &input, &move))
        make_move(match, text_span(&move));
    text_free(&move);
    move_input_free(&input);
}

/* If the daemon cannot go on from its own move, the user gets to try another. */
static bool make_own_move(struct match *match)
{
    if (make_move(match, text_span(&match->turn->best)))
        return true;
    if (match->dialogue.status == LINK_LOST || !match_last_choice(match))
        return false;
    undo(match);
    return true;
}

/* Tells the result. Returns whether the user, who threw away a win, goes back to try again. */
static bool conclude(struct match *match, struct editor *editor)
{
    coach_result(match);
    const struct turn *chance = match_missed_win(match);
    struct span line;
    if (!chance || !editor_read(editor, "Undo your moves back to there? [y/N] ", &line) ||
        !words_include("y yes undo", line))
        return false;
    match_rewind(match, chance);
    draw(match);
    return true;
}

static enum status take_turns(struct match *match, struct editor *editor)
{
    while (match->turn->best.length > 0 || conclude(match, editor)) {
        struct span line;
        if (!match->turn->users) {
            if (!make_own_move(match))
                return link_failure(match->dialogue.status);
        } else if (!read_answer(match, editor, "your move> ", &line)) {
            return STATUS_OK;
        } else if (line.length > 0) {
            try_users_move(match, line);
        }
    }
    return STATUS_OK;
}

static enum status hold_match(struct match *match, const char *first)
{
    static const struct completer completer = {offer_actions};
    if (match->turn->best.length == 0) {
        complain("that game is over: no move is left");
        return STATUS_ERROR;
    }
    help(match);
    draw(match);
    match->turn->users = !first || !strcmp(first, "me");
    struct editor *editor = editor_open(&completer, false);
    const enum status status =
        first || choose_sides(match, editor) ? take_turns(match, editor) : STATUS_OK;
    editor_close(editor);
    return match->dialogue.status == LINK_LOST ? STATUS_UNREACHABLE : status;
}

enum status play_run(struct link *link, const struct options *options, struct span words)
{
    struct span key;
    struct span value;
    struct match match = {.dialogue = {.link = link}};
    for (struct span rest = words; dialogue_take_budget(&match.dialogue, span_next_word(&rest));)
        words = rest;
    if (words.length == 0 || syntax_next_option(&words, &key, &value)) {
        complain("play takes a position, as in: play nim 3 4 5");
        return STATUS_ERROR;
    }
    if (!match_advance(&match, words))
        return link_failure(match.dialogue.status);
    const enum status status = hold_match(&match, options->first);
    match_rewind(&match, NULL);
    return status;
}

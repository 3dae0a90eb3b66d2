/* Finds the one legal move that a player's words can mean, by asking `infer` about each part. */
#include "client/play/move_input.h"

#include "client/terminal/screen.h"
#include "client/util/words.h"

enum {
    MOST_PARTS = 200, /* that are tried where the words name none */
    MOST_REASONS = 4,
};

struct move_search {
    struct dialogue *dialogue;
    const struct board *board;
    bool halted;         /* the player has been told why */
    struct text *move;   /* the first that fits */
    struct text reasons; /* why no move of a part fits, a line for each */
    size_t reason_count;
};

/* Two moves that lead to the same position are one. */
static void note_legal(struct move_search *inference, struct span move)
{
    const struct span first = text_span(inference->move);
    if (first.length == 0) {
        text_append(inference->move, move);
    } else if (!span_equals(move_words_read(move).to, move_words_read(first).to)) {
        const char mark = board_quote(inference->board);
        struct text choice = {0};
        move_input_numbers(&choice, inference->board, first);
        text_format(&choice, "%c or %c", mark, mark);
        move_input_numbers(&choice, inference->board, move);
        screen_say("That fits more than one move. Say which, such as %c%.*s%c.", mark,
                   SPAN(text_span(&choice)), mark);
        text_free(&choice);
        inference->halted = true;
    }
}

static void note_illegal(struct move_search *inference, struct span options, struct span reason)
{
    if (inference->reason_count++ >= MOST_REASONS)
        return;
    text_append_string(&inference->reasons, "You cannot ");
    move_input_english(&inference->reasons, inference->board, options);
    text_format(&inference->reasons, ": %.*s.\n", SPAN(reason));
}

static void append_option(struct text *options, const char *key, const struct text *value)
{
    if (value->length > 0)
        text_format(options, " %s=%.*s", key, SPAN(text_span(value)));
}

/* Under a rule, a number alone is what is left. */
static void write_options(const struct move_search *inference, const struct move_input *input,
                          size_t index, struct text *options)
{
    const bool leaves = inference->board->parts[index].leaves && input->take_is_bare &&
                        !span_is(text_span(&input->take), "all");
    if (inference->board->count > 1)
        text_format(options, "part=%zu", index + 1);
    append_option(options, "heap", &input->heap);
    append_option(options, leaves ? "leave" : "take", &input->take);
    append_option(options, "split", &input->split);
    append_option(options, "leave", &input->leave);
    append_option(options, "field", &input->field);
}

/* Words that one part of a sum cannot read, such as the heap 3/4, may still suit another. */
static void try_reading(struct move_search *inference, const struct move_input *input, size_t index)
{
    struct dialogue *dialogue = inference->dialogue;
    struct text options = {0};
    write_options(inference, input, index, &options);
    const bool ok = dialogue_try(dialogue, "infer %.*s %.*s", SPAN(text_span(&options)),
                                 SPAN(inference->board->position));
    struct span body = dialogue->reply.body;
    if (ok) {
        for (struct span move; !inference->halted && reply_next_item(&body, &move);)
            note_legal(inference, move);
    } else if (words_include("syntax invalid", dialogue->reply.code)) {
        note_illegal(inference, text_span(&options), body);
    } else {
        dialogue_show(dialogue);
        inference->halted = true;
    }
    text_free(&options);
}

/* With two piles, "2 2" is tried as a take from pile 2, and as a take from each pile. */
static void try_part(struct move_search *inference, const struct move_input *input, size_t index)
{
    const struct span first = text_span(&input->heap);
    if (!input->may_be_takes || span_is(first, "1") || span_is(first, "2"))
        try_reading(inference, input, index);
    if (!input->may_be_takes || inference->halted)
        return;
    struct move_input takes = {0};
    text_append_string(&takes.heap, "1,2");
    text_format(&takes.take, "%.*s,%.*s", SPAN(first), SPAN(text_span(&input->take)));
    try_reading(inference, &takes, index);
    move_input_free(&takes);
}

/* Whether there is anything to ask about. If not, the player is told. */
static bool is_complete(const struct board *board, const struct move_input *input)
{
    const struct board_part *named = board_part(board, text_span(&input->part));
    if (!named)
        screen_say("There is no part %.*s: the last is part %zu.", SPAN(text_span(&input->part)),
                   board->count);
    else if (input->take.length + input->split.length + input->leave.length == 0)
        screen_say("Say how many to %s. Type help to see how a move is written.",
                   named->leaves ? "leave" : "take");
    else if (input->part.length == 0 && board->count > MOST_PARTS)
        screen_say("Say which part.");
    else
        return true;
    return false;
}

bool infer_move(struct dialogue *dialogue, const struct board *board,
                const struct move_input *input, struct text *move)
{
    if (!is_complete(board, input))
        return false;
    const struct board_part *named = board_part(board, text_span(&input->part));
    struct move_search inference = {dialogue, board, .move = move};
    for (size_t i = 0; i < board->count && !inference.halted; i++)
        if (input->part.length == 0 || named == &board->parts[i])
            try_part(&inference, input, i);
    for (struct span rest = text_span(&inference.reasons), reason;
         !inference.halted && move->length == 0 && span_cut(rest, '\n', &reason, &rest);)
        screen_say("%.*s", SPAN(reason));
    text_free(&inference.reasons);
    return !inference.halted && move->length > 0;
}

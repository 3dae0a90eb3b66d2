/* Finds the one legal move that a player's words can mean. */
#include "client/play/move_input.h"

#include "client/terminal/screen.h"
#include "client/util/words.h"
#include "number/decimal.h"

enum {
    MOST_TRIALS = 200,
    MOST_REASONS = 4,
    MOST_LISTED = 100000, /* of the moves of one heap */
};

struct inference {
    struct dialogue *dialogue;
    const struct board *board;
    const struct move_input *input;
    size_t trials;
    size_t legal;
    bool halted;         /* the player has been told why */
    struct text *move;   /* the first legal one */
    struct text reasons; /* against the others, a line each */
};

/* Names the part and the heaps only where a reply would. */
static void write_move(const struct inference *inference, const struct board_part *part,
                       struct move_words words, struct text *move)
{
    const struct board *board = inference->board;
    char digits[DECIMAL_WORD_SPACE];
    if (board->count > 1)
        words.part = decimal_of_word((uint64_t)(part - board->parts) + 1, digits);
    if (part->count == 1 && span_is(words.heap, "1"))
        words.heap = span_of("");
    move_words_append(move, &words);
}

/* Two moves that lead to the same position are one. */
static void note_legal(struct inference *inference, struct span move)
{
    const struct span to = move_words_read(inference->dialogue->reply.body).to;
    const struct span first = text_span(inference->move);
    inference->legal++;
    if (first.length == 0) {
        text_format(inference->move, "%.*s to %.*s", SPAN(move), SPAN(to));
    } else if (!span_matches(to, move_words_read(first).to)) {
        struct text choice = {0};
        move_input_numbers(&choice, first);
        text_append_string(&choice, "\" or \"");
        move_input_numbers(&choice, move);
        screen_say("That fits more than one move. Say which, such as \"%.*s\".",
                   SPAN(text_span(&choice)));
        text_free(&choice);
        inference->halted = true;
    }
}

static void note_illegal(struct inference *inference, struct span move, struct span reason)
{
    text_append_string(&inference->reasons, "You cannot ");
    move_input_english(&inference->reasons, inference->board, move);
    text_format(&inference->reasons, ": %.*s.\n", SPAN(reason));
}

/* Words that one part of a sum cannot read, such as the heap 3/4, may still suit another. */
static void try_move(struct inference *inference, const struct board_part *part,
                     struct move_words words)
{
    struct dialogue *dialogue = inference->dialogue;
    if (inference->halted)
        return;
    struct text move = {0};
    write_move(inference, part, words, &move);
    const bool ok = dialogue_try(dialogue, "check %.*s %.*s", SPAN(text_span(&move)),
                                 SPAN(inference->board->position));
    struct span reason = dialogue->reply.body;
    struct span verdict = span_of("");
    if (ok && reply_next_item(&reason, &verdict) && !span_is(verdict, "illegal")) {
        note_legal(inference, text_span(&move));
    } else if (ok || span_is(dialogue->reply.code, "syntax") ||
               span_is(dialogue->reply.code, "invalid")) {
        note_illegal(inference, text_span(&move), reason);
    } else {
        dialogue_show(dialogue);
        inference->halted = true;
    }
    text_free(&move);
}

/* Tries each legal move of the heap that agrees with the input. False if they are too many. */
static bool try_listed(struct inference *inference, const struct board_part *part,
                       struct span number)
{
    const struct span heap = board_heap(part, number);
    inference->halted =
        !dialogue_ask(inference->dialogue, "moves all=yes brief=yes max=%d %.*s %.*s", MOST_LISTED,
                      SPAN(part->game), SPAN(heap));
    struct text moves = {0};
    text_append(&moves, inference->dialogue->reply.body);
    for (struct span rest = text_span(&moves), move;
         !inference->halted && reply_next_item(&rest, &move);) {
        const struct span leave = move_words_read(move).leave;
        if (leave.length > 0 && spell_fits(inference->input, part, heap, leave))
            try_move(inference, part, (struct move_words){.heap = number, .leave = leave});
    }
    const bool more = span_is(syntax_value(text_span(&moves), "more"), "yes");
    text_free(&moves);
    return !more;
}

/* A take is refused in the player's own terms, and not as the pieces that it was tried as. */
static void refuse_take(struct inference *inference, const struct board_part *part,
                        struct span number, const char *reason)
{
    const struct move_input *input = inference->input;
    struct text move = {0};
    write_move(inference, part,
               (struct move_words){.heap = number,
                                   .take = text_span(&input->take),
                                   .split = text_span(&input->split)},
               &move);
    note_illegal(inference, text_span(&move), span_of(reason));
    text_free(&move);
}

/* The words as they stand come first. Only the game knows what else they may be short for. */
static void try_leave(struct inference *inference, const struct board_part *part,
                      struct span number)
{
    const struct span heap = board_heap(part, number);
    const size_t legal = inference->legal;
    const size_t reasons = inference->reasons.length;
    struct text leave = {0};
    spell_leave(inference->input, part, heap, &leave);
    if (leave.length > 0)
        try_move(inference, part, (struct move_words){.heap = number, .leave = text_span(&leave)});
    text_free(&leave);
    if (inference->legal > legal || inference->halted || heap.length == 0)
        return;
    const bool saw_all = try_listed(inference, part, number);
    if (move_input_names_take(inference->input)) {
        inference->reasons.length = reasons;
        refuse_take(inference, part, number,
                    saw_all ? "the rule has no such move"
                            : "among so many moves, say in full what you leave");
    }
}

static void try_heaps(struct inference *inference, const struct board_part *part, struct span heaps)
{
    const struct move_input *input = inference->input;
    if (inference->halted || (!part->leaves && input->leave.length > 0))
        return;
    if (++inference->trials > MOST_TRIALS) {
        screen_say("Say which %.*s.", SPAN(part->noun));
        inference->halted = true;
    } else if (part->leaves) {
        try_leave(inference, part, heaps);
    } else {
        struct text takes = {0};
        spell_takes(input, part, heaps, &takes);
        try_move(inference, part,
                 (struct move_words){
                     .heap = heaps, .take = text_span(&takes), .split = text_span(&input->split)});
        text_free(&takes);
    }
}

/* Where the input names no heap: each that may have a move, or all at once for as many amounts. */
static void try_part(struct inference *inference, const struct board_part *part)
{
    if (inference->input->heap.length > 0) {
        try_heaps(inference, part, text_span(&inference->input->heap));
        return;
    }
    const size_t amounts =
        part->leaves ? 1 : syntax_count_members(text_span(&inference->input->take));
    struct text heaps = {0};
    for (size_t i = 0; i < part->count; i++) {
        if (amounts <= 1)
            heaps.length = 0;
        char digits[DECIMAL_WORD_SPACE];
        syntax_add_member(&heaps, decimal_of_word(i + 1, digits));
        if (amounts <= 1 && (part->leaves || !span_is(board_size(part->heaps[i]), "0")))
            try_heaps(inference, part, text_span(&heaps));
    }
    if (amounts > 1 && amounts == part->count)
        try_heaps(inference, part, text_span(&heaps));
    text_free(&heaps);
}

static void give_reasons(const struct inference *inference)
{
    struct span rest = text_span(&inference->reasons);
    struct span reason;
    if (rest.length == 0)
        screen_say("That fits no heap. Type help to see how a move is written.");
    for (size_t i = 0; i < MOST_REASONS && span_cut(rest, '\n', &reason, &rest); i++)
        screen_say("%.*s", SPAN(reason));
    if (rest.length > 0)
        screen_say("No other heap allows it either.");
}

bool infer_move(struct dialogue *dialogue, const struct board *board,
                const struct move_input *input, struct text *move)
{
    const struct board_part *named = board_part(board, text_span(&input->part));
    if (!named) {
        screen_say("There is no part %.*s: the last is part %zu.", SPAN(text_span(&input->part)),
                   board->count);
        return false;
    }
    if (input->take.length + input->split.length + input->leave.length == 0) {
        screen_say("Say how many to %s. Type help to see how a move is written.",
                   named->leaves ? "leave" : "take");
        return false;
    }
    struct inference inference = {
        .dialogue = dialogue, .board = board, .input = input, .move = move};
    for (size_t i = 0; i < board->count; i++)
        if (input->part.length == 0 || named == &board->parts[i])
            try_part(&inference, &board->parts[i]);
    if (!inference.halted && move->length == 0)
        give_reasons(&inference);
    text_free(&inference.reasons);
    return !inference.halted && move->length > 0;
}

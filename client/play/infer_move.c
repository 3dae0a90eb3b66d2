/* Finds the one legal move that a player's words can mean. */
#include "client/play/infer_move.h"

#include "client/play/move_input.h"
#include "client/terminal/screen.h"
#include "client/util/words.h"
#include "number/decimal.h"

enum {
    MOST_TRIALS = 200,
    MOST_REASONS = 4
};

struct inference {
    struct dialogue *dialogue;
    const struct board *board;
    const struct move_input *input;
    size_t trials;
    bool halted;         /* the player has been told why */
    struct text *move;   /* the first legal one */
    struct text reasons; /* against the others, a line each */
};

/* The size of heap `number`, or an empty span if the part has none such. */
static struct span heap_size(const struct board_part *part, struct span number)
{
    size_t index = 0;
    words_to_count(number, &index);
    return index >= 1 && index <= part->count ? board_size(part->heaps[index - 1]) : span_of("");
}

/*
 * A split with no take named. Pieces stay in their own heap where each heap is a game to itself,
 * and the take is what they leave over. Elsewhere they replace it.
 */
static void add_implied_take(struct text *takes, const struct board_part *part, struct span size,
                             struct span pieces)
{
    size_t whole;
    size_t kept;
    if (part->independent && words_to_count(size, &whole) && list_sum(pieces, &kept))
        text_append_word(takes, whole > kept ? whole - kept : 0);
    else
        list_add(takes, size);
}

/* One amount serves for every heap named, and "all" is the heap's size. */
static void list_takes(const struct move_input *input, const struct board_part *part,
                       struct span heaps, struct text *takes)
{
    struct span amounts = text_span(&input->take);
    struct span amount = span_of("");
    for (struct span heap; syntax_next_member(&heaps, &heap);) {
        const struct span size =
            heap_size(part, heap).length > 0 ? heap_size(part, heap) : span_of("1");
        syntax_next_member(&amounts, &amount);
        if (amount.length == 0)
            add_implied_take(takes, part, size, text_span(&input->split));
        else
            list_add(takes, span_is(amount, "all") ? size : amount);
    }
    if (amounts.length > 0)
        list_add(takes, amounts);
}

static void write_move(const struct inference *inference, const struct board_part *part,
                       struct span heaps, struct text *move)
{
    const struct board *board = inference->board;
    char digits[DECIMAL_WORD_SPACE];
    struct text takes = {0};
    list_takes(inference->input, part, heaps, &takes);
    struct move_words words = {.take = text_span(&takes),
                               .split = text_span(&inference->input->split)};
    if (board->count > 1)
        words.part = decimal_of_word((uint64_t)(part - board->parts) + 1, digits);
    if (part->count > 1 || !span_is(heaps, "1"))
        words.heap = heaps;
    move_words_append(move, &words);
    text_free(&takes);
}

/* Two moves that lead to the same position are one. */
static void note_legal(struct inference *inference, struct span move)
{
    const struct span to = move_words_read(inference->dialogue->reply.body).to;
    const struct span first = text_span(inference->move);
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

static void try_move(struct inference *inference, const struct board_part *part, struct span heaps)
{
    if (inference->halted)
        return;
    if (++inference->trials > MOST_TRIALS) {
        screen_say("Say which %.*s.", SPAN(part->noun));
        inference->halted = true;
        return;
    }
    struct text move = {0};
    write_move(inference, part, heaps, &move);
    inference->halted = !dialogue_ask(inference->dialogue, "check %.*s %.*s",
                                      SPAN(text_span(&move)), SPAN(inference->board->position));
    struct span reason = inference->dialogue->reply.body;
    struct span verdict;
    if (!inference->halted && reply_next_item(&reason, &verdict)) {
        if (span_is(verdict, "illegal"))
            note_illegal(inference, text_span(&move), reason);
        else
            note_legal(inference, text_span(&move));
    }
    text_free(&move);
}

/* Where the input names no heap: each that holds tokens, or all at once for as many amounts. */
static void try_part(struct inference *inference, const struct board_part *part)
{
    if (inference->input->heap.length > 0) {
        try_move(inference, part, text_span(&inference->input->heap));
        return;
    }
    const size_t amounts = list_length(text_span(&inference->input->take));
    struct text heaps = {0};
    for (size_t i = 0; i < part->count; i++) {
        if (amounts <= 1)
            heaps.length = 0;
        text_format(&heaps, "%s%zu", heaps.length > 0 ? "," : "", i + 1);
        if (amounts <= 1 && !span_is(board_size(part->heaps[i]), "0"))
            try_move(inference, part, text_span(&heaps));
    }
    if (amounts > 1 && amounts == part->count)
        try_move(inference, part, text_span(&heaps));
    text_free(&heaps);
}

static void give_reasons(const struct inference *inference)
{
    struct span rest = text_span(&inference->reasons);
    struct span reason;
    if (inference->trials == 0)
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
    if (input->take.length == 0 && input->split.length == 0) {
        screen_say("Say how many to take. Type help to see how a move is written.");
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

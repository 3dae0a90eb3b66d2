/* Finds the one legal move that a wish can mean. */
#include "client/play/referee.h"

#include "client/play/list.h"
#include "client/play/narration.h"
#include "client/util/screen.h"
#include "client/util/words.h"

enum {
    MOST_TRIALS = 200,
    MOST_REASONS = 4
};

struct referee {
    struct oracle *oracle;
    const struct board *board;
    const struct wish *wish;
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
    return index >= 1 && index <= part->count ? part->heaps[index - 1] : span_of("");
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
    if (part->game->shape == SHAPE_HEAPS && words_to_count(size, &whole) && list_sum(pieces, &kept))
        text_append_word(takes, whole > kept ? whole - kept : 0);
    else
        list_add(takes, size);
}

/* One amount serves for every heap named, and "all" is the heap's size. */
static void list_takes(const struct wish *wish, const struct board_part *part, struct span heaps,
                       struct text *takes)
{
    struct span amounts = text_span(&wish->take);
    struct span amount = span_of("");
    for (struct span heap; list_next(&heaps, &heap);) {
        const struct span size =
            heap_size(part, heap).length > 0 ? heap_size(part, heap) : span_of("1");
        list_next(&amounts, &amount);
        if (amount.length == 0)
            add_implied_take(takes, part, size, text_span(&wish->split));
        else
            list_add(takes, span_is(amount, "all") ? size : amount);
    }
    if (amounts.length > 0)
        list_add(takes, amounts);
}

static void write_move(const struct referee *referee, const struct board_part *part,
                       struct span heaps, struct text *move)
{
    const struct wish *wish = referee->wish;
    struct text takes = {0};
    list_takes(wish, part, heaps, &takes);
    if (referee->board->count > 1)
        text_format(move, "part=%td ", part - referee->board->parts + 1);
    if (part->count > 1 || !span_is(heaps, "1"))
        text_format(move, "heap=%.*s ", SPAN(heaps));
    text_format(move, "take=%.*s", SPAN(text_span(&takes)));
    if (wish->split.length > 0)
        text_format(move, " split=%.*s", SPAN(text_span(&wish->split)));
    text_free(&takes);
}

/* Two moves that lead to the same position are one. */
static void note_legal(struct referee *referee, struct span move)
{
    const struct span to = response_move(referee->oracle->response.body).to;
    const struct span first = text_span(referee->move);
    if (first.length == 0) {
        text_format(referee->move, "%.*s to %.*s", SPAN(move), SPAN(to));
    } else if (!span_matches(to, response_move(first).to)) {
        struct text choice = {0};
        narrate_shortly(&choice, first);
        text_append_string(&choice, "\" or \"");
        narrate_shortly(&choice, move);
        say("That fits more than one move. Say which, such as \"%.*s\".", SPAN(text_span(&choice)));
        text_free(&choice);
        referee->halted = true;
    }
}

static void note_illegal(struct referee *referee, struct span move, struct span reason)
{
    text_append_string(&referee->reasons, "You cannot ");
    narrate(&referee->reasons, referee->board, move);
    text_format(&referee->reasons, ": %.*s.\n", SPAN(reason));
}

static void try_move(struct referee *referee, const struct board_part *part, struct span heaps)
{
    if (referee->halted)
        return;
    if (++referee->trials > MOST_TRIALS) {
        say("Say which %s.", board_noun(part));
        referee->halted = true;
        return;
    }
    struct text move = {0};
    write_move(referee, part, heaps, &move);
    referee->halted = !oracle_ask(referee->oracle, "check %.*s %.*s", SPAN(text_span(&move)),
                                  SPAN(text_span(&referee->board->position)));
    struct span reason = referee->oracle->response.body;
    if (!referee->halted && span_strip(&reason, "illegal ; "))
        note_illegal(referee, text_span(&move), reason);
    else if (!referee->halted)
        note_legal(referee, text_span(&move));
    text_free(&move);
}

/* Where the wish names no heap: each that holds tokens, or all at once for as many amounts. */
static void try_part(struct referee *referee, const struct board_part *part)
{
    if (referee->wish->heap.length > 0) {
        try_move(referee, part, text_span(&referee->wish->heap));
        return;
    }
    const size_t amounts = list_length(text_span(&referee->wish->take));
    struct text heaps = {0};
    for (size_t i = 0; i < part->count; i++) {
        if (amounts <= 1)
            heaps.length = 0;
        text_format(&heaps, "%s%zu", heaps.length > 0 ? "," : "", i + 1);
        if (amounts <= 1 && !span_is(part->heaps[i], "0"))
            try_move(referee, part, text_span(&heaps));
    }
    if (amounts > 1 && amounts == part->count)
        try_move(referee, part, text_span(&heaps));
    text_free(&heaps);
}

static void give_reasons(const struct referee *referee)
{
    struct span rest = text_span(&referee->reasons);
    struct span reason;
    if (referee->trials == 0)
        say("That fits no heap. Type help to see how a move is written.");
    for (size_t i = 0; i < MOST_REASONS && span_cut(rest, '\n', &reason, &rest); i++)
        say("%.*s", SPAN(reason));
    if (rest.length > 0)
        say("No other heap allows it either.");
}

bool referee_judge(struct oracle *oracle, const struct board *board, const struct wish *wish,
                   struct text *move)
{
    const struct board_part *named = board_part(board, text_span(&wish->part));
    if (!named) {
        say("There is no part %.*s: the last is part %zu.", SPAN(text_span(&wish->part)),
            board->count);
        return false;
    }
    if (wish->take.length == 0 && wish->split.length == 0) {
        say("Say how many to take. Type help to see how a move is written.");
        return false;
    }
    struct referee referee = {.oracle = oracle, .board = board, .wish = wish, .move = move};
    for (size_t i = 0; i < board->count; i++)
        if (wish->part.length == 0 || named == &board->parts[i])
            try_part(&referee, &board->parts[i]);
    if (!referee.halted && move->length == 0)
        give_reasons(&referee);
    text_free(&referee.reasons);
    return !referee.halted && move->length > 0;
}

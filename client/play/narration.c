/* Says a move in ways that a player could also type. */
#include "client/play/narration.h"

#include "client/play/list.h"

static void append_joined(struct text *out, struct span list, const char *joint)
{
    for (struct span member; list_next(&list, &member);)
        text_format(out, "%.*s%s", SPAN(member), list.length > 0 ? joint : "");
}

static void narrate_takes(struct text *out, const char *noun, struct move_words words)
{
    text_append_string(out, "take ");
    for (struct span take, heap; list_next(&words.take, &take);) {
        text_append(out, take);
        if (list_next(&words.heap, &heap))
            text_format(out, " from %s %.*s", noun, SPAN(heap));
        if (words.take.length > 0)
            text_append_string(out, " and ");
    }
}

void narrate(struct text *out, const struct board *board, struct span move)
{
    const struct move_words words = response_move(move);
    const char *noun = board_noun(board_part(board, words.part));
    const bool only_splits = words.split.length > 0 && span_is(words.take, "0");
    const bool names_heap = words.heap.length > 0;
    if (!only_splits)
        narrate_takes(out, noun, words);
    else if (names_heap)
        text_format(out, "split %s %.*s", noun, SPAN(words.heap));
    else
        text_format(out, "split the %s", noun);
    if (words.part.length > 0)
        text_format(out, " %s part %.*s", names_heap || only_splits ? "of" : "from",
                    SPAN(words.part));
    if (words.split.length > 0) {
        text_append_string(out, only_splits ? " into " : " and split the rest into ");
        append_joined(out, words.split, " and ");
    }
}

void narrate_shortly(struct text *out, struct span move)
{
    const struct move_words words = response_move(move);
    if (words.part.length > 0)
        text_format(out, "%.*s ", SPAN(words.part));
    if (words.heap.length > 0)
        text_format(out, "%.*s ", SPAN(words.heap));
    if (words.split.length > 0)
        append_joined(out, words.split, "+");
    else
        text_append(out, words.take);
}

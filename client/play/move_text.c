/* Writes a move in the ways that a player can type it. */
#include "client/play/play.h"

struct span move_text_state(const struct board_part *part, struct span state)
{
    if (!part->form.is_rule || !syntax_has_fields(state))
        return state;
    struct text *out = pool_text();
    for (struct span names = part->form.names, name, field;
         syntax_next_member(&names, &name) && syntax_next_field(&state, &field);)
        words_join(out, " ", pool_span("%.*s=%.*s", SPAN(name), SPAN(field)));
    return text_span(out);
}

const char *move_text_quoted(const struct board *board, const char *words)
{
    return pool_format(board->has_strings ? "'%s'" : "\"%s\"", words);
}

static void append_joined(struct text *out, struct span list, const char *joint)
{
    for (struct span member; syntax_next_member(&list, &member);)
        text_format(out, "%.*s%s", SPAN(member), list.length > 0 ? joint : "");
}

static void append_takes(struct text *out, struct span noun, struct move_words words)
{
    text_append_string(out, "take ");
    for (struct span take = span_of(""), heap;
         syntax_next_member(&words.take, &take) || words.heap.length > 0;) {
        text_append(out, take);
        if (syntax_next_member(&words.heap, &heap))
            text_format(out, " from %.*s %.*s", SPAN(noun), SPAN(heap));
        if (words.take.length + words.heap.length > 0)
            text_append_string(out, " and ");
    }
}

static void append_leave(struct text *out, const struct board_part *part, struct move_words words)
{
    text_append_string(out, "leave ");
    for (struct span piece; syntax_next_member(&words.leave, &piece);) {
        text_append(out,
                    span_is(piece, "none") ? span_of("nothing") : move_text_state(part, piece));
        text_append_string(out, words.leave.length > 0 ? " and " : "");
    }
    if (words.heap.length > 0)
        text_format(out, " in %.*s %.*s", SPAN(part->form.noun), SPAN(words.heap));
}

const char *move_text_english(const struct board *board, struct span move)
{
    struct text *out = pool_text();
    const struct move_words words = move_words_read(move);
    const struct board_part *part = board_part(board, words.part);
    const struct span noun = part->form.noun;
    const bool only_splits =
        words.split.length > 0 && (words.take.length == 0 || span_is(words.take, "0"));
    const char *place = words.leave.length > 0 ? "in" : "from";
    if (words.leave.length > 0)
        append_leave(out, part, words);
    else if (!only_splits)
        append_takes(out, noun, words);
    else if (words.heap.length > 0)
        text_format(out, "split %.*s %.*s", SPAN(noun), SPAN(words.heap));
    else
        text_format(out, "split the %.*s", SPAN(noun));
    if (words.part.length > 0)
        text_format(out, " %s part %.*s", words.heap.length > 0 || only_splits ? "of" : place,
                    SPAN(words.part));
    if (words.split.length > 0)
        text_append_string(out, only_splits ? " into " : " and split the rest into ");
    append_joined(out, words.split, " and ");
    return pool_copy(text_span(out)).start;
}

const char *move_text_numbers(const struct board *board, struct span move)
{
    struct text *out = pool_text();
    const struct move_words words = move_words_read(move);
    if (words.part.length > 0)
        text_format(out, "%.*s ", SPAN(words.part));
    if (words_are_digits(words.heap) && board_part(board, words.part)->form.is_pair)
        text_format(out, "pile %.*s: ", SPAN(words.heap));
    else if (words.heap.length > 0)
        text_format(out, "%.*s ", SPAN(words.heap));
    if (words.split.length + words.leave.length > 0)
        append_joined(out, words.split.length > 0 ? words.split : words.leave, "+");
    else
        text_append(out, words.take);
    return pool_copy(text_span(out)).start;
}

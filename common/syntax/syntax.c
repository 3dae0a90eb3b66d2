/* Cuts requests, positions and moves into their words. */
#include "syntax/syntax.h"

bool syntax_next_option(struct span *rest, struct span *key, struct span *value)
{
    struct span after = *rest;
    if (!span_cut(syntax_next_word(&after), '=', key, value))
        return false;
    *rest = after;
    return true;
}

struct span syntax_value(struct span words, const char *key)
{
    for (struct span name, value; words.length > 0;)
        if (span_cut(syntax_next_word(&words), '=', &name, &value) && span_is(name, key))
            return value;
    return span_of("");
}

bool syntax_next_member(struct span *list, struct span *member)
{
    if (list->length == 0)
        return false;
    span_cut(*list, ',', member, list);
    return true;
}

/* An accent may be on a small or a capital letter, or be a character of its own. */
bool syntax_is_misere(struct span word)
{
    return span_strip(&word, "mis") && (span_is(word, "ere") || span_is(word, "\u00e8re") ||
                                        span_is(word, "\u00c8re") || span_is(word, "e\u0300re"));
}

static enum word_kind kind_after(enum word_kind previous, struct span word)
{
    if (word.length == 0)
        return WORD_END;
    if (span_is(word, "+"))
        return WORD_PLUS;
    if (previous == WORD_GAME || previous == WORD_HEAP)
        return span_is(word, "to") ? WORD_TO : WORD_HEAP;
    return previous == WORD_TO && syntax_is_misere(word) ? WORD_MISERE : WORD_GAME;
}

void scanner_advance(struct scanner *scanner)
{
    scanner->word = syntax_next_word(&scanner->rest);
    scanner->kind = kind_after(scanner->kind, scanner->word);
}

struct scanner scanner_start(struct span position)
{
    struct scanner scanner = {.kind = WORD_TO, .rest = position};
    scanner_advance(&scanner);
    return scanner;
}

struct move_words move_words_read(struct span item)
{
    const struct span none = span_of("");
    struct move_words move = {none, none, none, none, none};
    while (item.length > 0) {
        struct span word = syntax_next_word(&item);
        if (span_is(word, "to")) {
            move.to = span_skip_blanks(item);
            break;
        }
        if (span_strip(&word, "take="))
            move.take = word;
        else if (span_strip(&word, "heap="))
            move.heap = word;
        else if (span_strip(&word, "part="))
            move.part = word;
        else if (span_strip(&word, "split="))
            move.split = word;
    }
    return move;
}

static void append_word(struct text *out, size_t start, const char *key, struct span value)
{
    if (value.length == 0)
        return;
    if (out->length > start)
        text_append_char(out, ' ');
    text_append_string(out, key);
    text_append(out, value);
}

void move_words_append(struct text *out, const struct move_words *move)
{
    const size_t start = out->length;
    append_word(out, start, "part=", move->part);
    append_word(out, start, "heap=", move->heap);
    append_word(out, start, "take=", move->take);
    append_word(out, start, "split=", move->split);
    append_word(out, start, "to ", move->to);
}

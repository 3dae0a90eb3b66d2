/* Cuts requests, positions and moves into their words. */
#include "syntax/syntax.h"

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
    syntax_cut(*list, ',', member, list);
    return true;
}

bool syntax_next_field(struct span *state, struct span *field)
{
    if (state->length == 0)
        return false;
    syntax_cut(*state, '/', field, state);
    return true;
}

size_t syntax_count_members(struct span list)
{
    size_t count = 0;
    for (struct span member; syntax_next_member(&list, &member);)
        count++;
    return count;
}

void syntax_add_member(struct text *list, struct span member)
{
    if (list->length > 0)
        text_append_char(list, ',');
    text_append(list, member);
}

void syntax_add_field(struct text *state, struct span field)
{
    if (state->length > 0)
        text_append_char(state, '/');
    text_append(state, field);
}

bool syntax_has_fields(struct span word)
{
    struct span first;
    return syntax_cut(word, '/', &first, &word);
}

char syntax_open_field(struct span *field)
{
    if (field->length < 2 || !is_one_of(field->start[0], "[\""))
        return 0;
    const char mark = field->start[0];
    if (field->start[field->length - 1] != (mark == '[' ? ']' : '"'))
        return 0;
    *field = (struct span){field->start + 1, field->length - 2};
    return mark;
}

struct span syntax_next_in_batch(struct span *rest)
{
    const char *joint = memmem(rest->start, rest->length, BATCH_JOINT, strlen(BATCH_JOINT));
    const struct span next = {rest->start, joint ? (size_t)(joint - rest->start) : rest->length};
    *rest = span_skip(*rest, next.length + (joint ? strlen(BATCH_JOINT) : 0));
    return next;
}

void scanner_advance(struct scanner *scanner)
{
    const enum word_kind previous = scanner->kind;
    const struct span word = scanner->word = syntax_next_word(&scanner->rest);
    if (word.length == 0)
        scanner->kind = WORD_END;
    else if (word.length == 1 && word.start[0] == '+')
        scanner->kind = WORD_PLUS;
    else if (previous == WORD_GAME || previous == WORD_HEAP)
        scanner->kind = word.length == 2 && span_is(word, "to") ? WORD_TO : WORD_HEAP;
    else
        scanner->kind = previous == WORD_TO && syntax_is_misere(word) ? WORD_MISERE : WORD_GAME;
}

void scanner_restart(struct scanner *scanner, struct span position)
{
    scanner->kind = WORD_TO;
    scanner->rest = position;
    scanner_advance(scanner);
}

struct scanner scanner_start(struct span position)
{
    struct scanner scanner;
    scanner_restart(&scanner, position);
    return scanner;
}

struct scanner scanner_first_game(struct span position)
{
    struct scanner scanner = scanner_start(position);
    if (scanner.kind == WORD_MISERE)
        scanner_advance(&scanner);
    return scanner;
}

struct move_words move_words_read(struct span item)
{
    const struct span none = span_of("");
    struct move_words move = {none, none, none, none, none, none, none, none};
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
        else if (span_strip(&word, "leave="))
            move.leave = word;
        else if (span_strip(&word, "before="))
            move.before = word;
        else if (span_strip(&word, "after="))
            move.after = word;
    }
    return move;
}

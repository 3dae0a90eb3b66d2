/* Fits the words of a position to the form of its game. */
#include "client/request/form.h"

#include "base/quote.h"
#include "client/request/arithmetic.h"
#include "client/util/words.h"
#include "syntax/syntax.h"

void form_read(struct game_form *form, struct span description)
{
    struct span item;
    span_cut(description, ';', &item, &description);
    form_free(form);
    words_to_count(syntax_value(item, "heaps"), &form->heaps);
    words_to_count(syntax_value(item, "width"), &form->width);
    words_to_count(syntax_value(item, "start"), &form->start);
    form->is_rule = span_is(syntax_value(item, "game"), "rule");
    text_append(&form->names, syntax_value(item, "names"));
    if (form->is_rule)
        text_append(&form->kinds, syntax_value(item, "kinds"));
}

void form_free(struct game_form *form)
{
    text_free(&form->names);
    text_free(&form->kinds);
    *form = (struct game_form){0};
}

static struct span kind_of(const struct game_form *form, size_t field)
{
    return words_member(text_span(&form->kinds), ',', field);
}

static bool is_list_at(const struct game_form *form, size_t field)
{
    return words_include("list multiset", kind_of(form, field));
}

bool form_is_unclear(const struct game_form *form, size_t count)
{
    return count == form->width && form->is_rule && form->width > form->start &&
           !(form->start == 1 && is_list_at(form, 0));
}

bool form_has_string(const struct game_form *form)
{
    return form->kinds.length > 0 && memmem(form->kinds.bytes, form->kinds.length, "string", 6);
}

static bool starts_as_string(const struct game_form *form)
{
    return form->start == 1 && span_is(kind_of(form, 0), "string");
}

void form_append_heap(const struct game_form *form, struct span word, struct text *out)
{
    if (starts_as_string(form) && !words_start_with(word, '"'))
        text_format(out, "\"%.*s\"", SPAN(word));
    else
        text_append(out, word);
}

static void append_field(const struct game_form *form, size_t field, struct span word,
                         struct text *out)
{
    bool is_bare = !is_one_of(word.start[0], "\"[");
    if (is_bare && span_is(kind_of(form, field), "string"))
        text_format(out, "\"%.*s\"", SPAN(word));
    else if (is_bare && is_list_at(form, field))
        text_format(out, "[%.*s]", SPAN(word));
    else
        text_append(out, word);
}

/* From 1; or 0. */
static size_t place_of(struct span name, struct span names)
{
    for (size_t place = 1; names.length > 0; place++)
        if (span_matches(name, record_next_field(&names)))
            return place;
    return 0;
}

size_t form_append_state(const struct game_form *form, struct span names, struct text *out)
{
    size_t length = out->length;
    size_t count = 0;
    struct text word = {0};
    struct span rest = text_span(&form->names);
    for (struct span name; syntax_next_member(&rest, &name) && place_of(name, names) > 0; count++) {
        word.length = 0;
        text_format(&word, "{%zu}", place_of(name, names));
        text_append_string(out, count == 0 || form->heaps > 1 ? " " : "/");
        append_field(form, count, text_span(&word), out);
    }
    text_free(&word);
    if (count >= form->start && count >= form->heaps)
        return count;
    out->length = length;
    return 0;
}

bool form_is_list(const struct record_format *format, struct span word)
{
    size_t field = 0;
    if (!span_strip(&word, "{") || !words_end_with(word, '}'))
        return false;
    struct span name = arithmetic_take_name(&word);
    bool found = words_to_count(name, &field) ? (field += format->head_count - 1) < format->count
                                              : record_format_find(format, name, &field);
    return found && format->fields[field].depth > 0;
}

/* What the words of a part's heaps are. */
struct heap_words {
    size_t count;
    size_t plain; /* those that give one number, or one string */
    size_t named; /* those that are the placeholder of the state's field in their place */
};

static struct heap_words survey(const struct game_form *form, struct span heaps,
                                const struct record_format *format)
{
    struct heap_words words = {0};
    for (struct span word; (word = syntax_next_word(&heaps)).length > 0; words.count++) {
        bool is_string = words.count == 0 && starts_as_string(form);
        bool is_placeholder = words_start_with(word, '{') && words_end_with(word, '}');
        words.plain += !span_holds(word, '/') && !form_is_list(format, word) &&
                       (is_string || is_placeholder || words_look_numeric(word));
        words.named +=
            is_placeholder && span_matches(words_member(text_span(&form->names), ',', words.count),
                                           (struct span){word.start + 1, word.length - 2});
    }
    return words;
}

void form_append_joined(const struct game_form *form, struct span heaps, struct text *out)
{
    size_t field = 0;
    for (struct span word; (word = syntax_next_word(&heaps)).length > 0; field++) {
        text_append_char(out, field == 0 ? ' ' : '/');
        append_field(form, field, word, out);
    }
}

/* A bare {words} is a string for each word, and in {s}/{t} only the first field is the string. */
static bool append_string_placeholder(const struct game_form *form, struct span word,
                                      struct text *out)
{
    struct span name;
    struct span rest;
    if (!starts_as_string(form) || !span_strip(&word, "{") || !span_cut(word, '}', &name, &rest))
        return false;
    if (rest.length > 0 && (form->width == 1 || rest.start[0] != '/'))
        return false;
    text_format(out, "\"{%s%.*s}\"%.*s", rest.length ? "" : "*", SPAN(name), SPAN(rest));
    return true;
}

bool form_append_heaps(const struct game_form *form, struct span heaps,
                       const struct record_format *format, bool as_is, struct text *out)
{
    struct heap_words words = survey(form, heaps, format);
    if (!as_is && form->is_rule && words.named == words.count && words.count >= form->start) {
        form_append_joined(form, heaps, out);
        return true;
    }
    if (!as_is && words.plain == words.count && form_is_unclear(form, words.count)) {
        out->length = 0;
        text_format(out, "%s may be one state, %.*s, or several heaps; write", quote(heaps).string,
                    SPAN(text_span(&form->names)));
        form_append_joined(form, heaps, out);
        text_append_string(out, " for one, or give --as-is for several");
        return false;
    }
    size_t field = 0;
    for (struct span word; (word = syntax_next_word(&heaps)).length > 0; field++) {
        text_append_char(out, ' ');
        if (form->is_rule && form_is_list(format, word) && is_list_at(form, field % form->start))
            text_format(out, "[%.*s]", SPAN(word));
        else if (!append_string_placeholder(form, word, out))
            form_append_heap(form, word, out);
    }
    return true;
}

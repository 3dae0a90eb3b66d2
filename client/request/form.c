/* Fits the words of a position to the form of its game. */
#include "client/request/form.h"

struct game_form form_read(struct span item)
{
    struct game_form form = {
        .is_rule = span_is(syntax_value(item, "move"), "leave"),
        .is_pair = span_is(syntax_value(item, "rising"), "yes"),
        .is_limited = span_is(syntax_value(item, "limit"), "yes"),
        .noun = syntax_value(item, "noun"),
        .names = syntax_value(item, "names"),
    };
    words_to_count(syntax_value(item, "heaps"), &form.heaps);
    words_to_count(syntax_value(item, "width"), &form.width);
    words_to_count(syntax_value(item, "start"), &form.start);
    form.kinds = form.is_rule ? syntax_value(item, "kinds") : span_of("");
    form.has_string = memmem(form.kinds.start, form.kinds.length, "string", strlen("string"));
    return form;
}

static bool is_list_at(const struct game_form *form, size_t field)
{
    return words_include("list multiset", words_member(form->kinds, ',', field));
}

bool form_is_unclear(const struct game_form *form, size_t count)
{
    return count == form->width && form->is_rule && form->width > form->start &&
           !(form->start == 1 && is_list_at(form, 0));
}

static bool starts_as_string(const struct game_form *form)
{
    return form->start == 1 && span_is(words_member(form->kinds, ',', 0), "string");
}

void form_append_heap(const struct game_form *form, struct span word, struct text *out)
{
    if (starts_as_string(form) && !words_start_with(word, '"'))
        text_format(out, "\"%.*s\"", SPAN(word));
    else
        text_append(out, word);
}

struct span form_join(const struct game_form *form, struct span words)
{
    struct text *state = pool_text();
    size_t field = 0;
    for (struct span word; (word = syntax_next_word(&words)).length > 0; field++) {
        const bool is_bare = !is_one_of(word.start[0], "\"[");
        if (is_bare && span_is(words_member(form->kinds, ',', field), "string"))
            word = pool_span("\"%.*s\"", SPAN(word));
        else if (is_bare && is_list_at(form, field))
            word = pool_span("[%.*s]", SPAN(word));
        syntax_add_field(state, word);
    }
    return text_span(state);
}

/* From 1; or 0. */
static size_t place_of(struct span name, struct span names)
{
    for (size_t place = 1; names.length > 0; place++)
        if (span_matches(name, record_next_field(&names)))
            return place;
    return 0;
}

size_t form_pick_state(const struct game_form *form, struct span names, struct span *state)
{
    const char *words = "";
    size_t count = 0;
    struct span rest = form->names;
    for (struct span name; syntax_next_member(&rest, &name) && place_of(name, names) > 0; count++)
        words = pool_format("%s {%zu}", words, place_of(name, names));
    if (count == 0 || count < form->start || count < form->heaps)
        return 0;
    *state = form->heaps > 1 ? words_trim(span_of(words)) : form_join(form, span_of(words));
    return count;
}

bool form_is_list(const struct record_format *format, struct span word)
{
    if (!span_strip(&word, "{") || !words_end_with(word, '}'))
        return false;
    const struct span name = words_take_name(&word);
    const size_t place = words_count_or_max(name) - 1;
    const struct named_field *field = place < format->width
                                          ? &format->fields[format->head_count + place]
                                          : record_format_find(format, format->count, name);
    return field && field->depth > 0;
}

/* A bare {words} is a string for each word. In {s}/{t}, only the first field is the string. */
static void append_word(const struct game_form *form, struct span word, struct text *out)
{
    struct span others = word;
    struct span first;
    syntax_next_field(&others, &first);
    if (starts_as_string(form) && (others.length == 0 || form->width > 1) &&
        memchr(first.start, '}', first.length) == words_end(first) - 1 && span_strip(&first, "{"))
        text_format(out, "\"{%s%.*s\"%.*s", others.length > 0 ? "" : "*", SPAN(first),
                    SPAN(words_between(words_end(first), words_end(word))));
    else
        form_append_heap(form, word, out);
}

const char *form_append_heaps(const struct game_form *form, struct span heaps,
                              const struct record_format *format, bool as_is, struct text *out)
{
    size_t count = 0;
    bool are_plain = !as_is; /* each word gives one number, or one string */
    bool are_named = !as_is; /* each is the placeholder of the state's field in its place */
    const size_t start = out->length;
    for (struct span rest = heaps, word; (word = syntax_next_word(&rest)).length > 0; count++) {
        const bool is_list = form_is_list(format, word);
        const bool is_placeholder = words_start_with(word, '{') && words_end_with(word, '}');
        are_plain &=
            !syntax_has_fields(word) && !is_list &&
            (is_placeholder || words_look_numeric(word) || (count == 0 && starts_as_string(form)));
        are_named &= is_placeholder && span_matches(words_member(form->names, ',', count),
                                                    (struct span){word.start + 1, word.length - 2});
        text_append_char(out, ' ');
        if (form->is_rule && is_list && is_list_at(form, count % form->start))
            text_format(out, "[%.*s]", SPAN(word));
        else
            append_word(form, word, out);
    }
    if (!(form->is_rule && are_named && count >= form->start) &&
        !(are_plain && form_is_unclear(form, count)))
        return NULL;
    const struct span state = form_join(form, heaps);
    out->length = start;
    text_format(out, " %.*s", SPAN(state));
    return are_named ? NULL
                     : pool_format("%s may be one state, %.*s, or several heaps; write %.*s for "
                                   "one, or give --as-is for several",
                                   quote(heaps).string, SPAN(form->names), SPAN(state));
}

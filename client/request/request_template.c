/* How a record becomes a request. */
#include "client/request/request_template.h"

void request_template_set_state(struct request_template *template, struct span state)
{
    template->format.count -= template->state_fields;
    const size_t others = template->format.count;
    template_read(&template->state, state, NULL, &template->format);
    template->state_fields = template->format.count - others;
}

struct layout request_template_layout(const struct request_template *template)
{
    const struct record_format *format = &template->format;
    struct layout layout = {.picks = !template->appends || template->state.count > 0,
                            .has_game = template->has_game,
                            .verbatim = template->form.has_string || template->words.has_strings};
    for (size_t i = format->head_count; i < format->count; i++) {
        const struct named_field *field = &format->fields[i];
        layout.least = MAX(layout.least, field->place + 1);
        layout.used |= field->is_used ? field_bit(field->place) : 0;
        layout.numbers |= field->is_heap ? field_bit(field->place) : 0;
    }
    if (!layout.picks)
        layout.used = layout.numbers = UINT64_MAX;
    return layout;
}

/* Appends the game in hand and its heaps. Many piles make a sum of pairs, and none an empty sum. */
static void append_part(struct scanner *scanner, bool is_paired, struct text *out)
{
    struct span game = scanner->word;
    scanner_advance(scanner);
    if (scanner->kind != WORD_HEAP) {
        text_append(out, is_paired ? span_of("nim") : game);
        text_append_string(out, " none");
        return;
    }
    for (size_t heaps = 0; scanner->kind == WORD_HEAP; heaps++, scanner_advance(scanner)) {
        if (heaps == 0 || (is_paired && heaps % 2 == 0)) {
            text_append_string(out, heaps > 0 ? " + " : "");
            text_append(out, game);
        }
        text_append_char(out, ' ');
        text_append(out, scanner->word);
    }
}

/* Writes the position again, since a list may give a game more or fewer heaps than it takes. */
OUT_OF_LINE static void fit_parts(uint64_t paired, struct text *request)
{
    const struct span draft = pool_copy(text_span(request));
    const struct span position = query_read(draft).operands;
    request->length = words_trim(words_between(draft.start, position.start)).length;
    for (struct scanner scanner = scanner_start(position); scanner.kind != WORD_END;) {
        text_append_char(request, ' ');
        if (scanner.kind == WORD_GAME) {
            append_part(&scanner, paired & 1, request);
            paired >>= 1;
        } else {
            text_append(request, scanner.word);
            scanner_advance(&scanner);
        }
    }
}

static inline void append_row(const struct game_form *form, struct span fields,
                              struct text *request)
{
    text_append_char(request, ' ');
    if (form->kinds.length == 0) {
        text_append(request, fields);
        return;
    }
    if (fields.length == 0)
        text_append_string(request, "[]");
    for (struct span word; (word = span_next_word(&fields)).length > 0;) {
        form_append_heap(form, word, request);
        text_append_string(request, fields.length > 0 ? " " : "");
    }
}

bool request_template_fill(const struct request_template *template, const struct template *words,
                           struct span fields, size_t case_number, struct text *request)
{
    const struct template *state = &template->state;
    bool sound = true;
    bool has_empty_list = template->appends && fields.length == 0;
    request->length = 0;
    text_append(request, words->segments->text); /* the verb, and in most files the game too */
    for (size_t i = 1; i < words->count + state->count; i++) {
        const struct segment *segment =
            i < words->count ? &words->segments[i] : &state->segments[i - words->count];
        const size_t length = request->length;
        sound &= template_append_segment(words, segment, fields, case_number, request);
        has_empty_list |= request->length == length && segment->place == PLACE_HEAPS;
    }
    if (template->appends && state->count == 0)
        append_row(&template->form, fields, request);
    if ((has_empty_list || template->paired) && template->takes_position)
        fit_parts(template->paired, request);
    return sound;
}

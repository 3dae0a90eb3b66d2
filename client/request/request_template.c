/* How a record becomes a request. */
#include "client/request/request_template.h"

#include <sys/param.h>

#include "client/request/columns.h"
#include "client/request/query.h"
#include "client/util/console.h"
#include "client/util/words.h"

/* All but the lengths are heaps, unless their names make them a state. */
static void append_named_fields(const struct request_template *template, uint64_t used, bool as_is,
                                struct text *words)
{
    const struct record_format *format = template->format;
    const struct game_form *form = &template->form;
    size_t width = record_format_width(format);
    struct text names = {0};
    struct text heaps = {0};
    size_t count = 0;
    for (size_t i = format->has_groups ? width - 1 : 0; i < width; i++) {
        const struct named_field *field = &format->fields[format->head_count + i];
        bool is_heap = !field->is_length && !(used & field_bit(i));
        if (is_heap && (field->depth == 0 || form->kinds.length > 0))
            text_append(&names, field->name);
        text_append_char(&names, ' ');
        if (is_heap)
            text_format(&heaps, " {%zu}", i + 1);
        count += is_heap;
    }
    size_t length = words->length;
    size_t named = form->is_rule && !as_is ? form_append_state(form, text_span(&names), words) : 0;
    if (named < count &&
        !(named > 1 && named == form->width && !columns_are_series(text_span(&names)))) {
        words->length = length;
        text_append(words, text_span(&heaps));
    }
    text_free(&names);
    text_free(&heaps);
}

bool request_template_complete(const struct request_template *template, struct text *words,
                               const struct options *options)
{
    if (record_format_width(template->format) == 0)
        return true;
    struct request_template given = {.format = template->format};
    bool sound = template_read_request(&given.words, text_span(words), template->format);
    uint64_t used = request_template_layout(&given).used;
    template_free(&given.words);
    if (sound && (options->sized || used == 0))
        append_named_fields(template, used, options->as_is, words);
    return sound;
}

static void add_picks(struct layout *layout, const struct template *words)
{
    for (size_t i = 0; i < words->count; i++) {
        const struct segment *segment = &words->segments[i];
        layout->verbatim |= segment->place >= PLACE_STRING;
        if (segment->slot != SLOT_FIELD)
            continue;
        size_t field = template_field_of(segment);
        layout->least = MAX(layout->least, field + 1);
        layout->used |= field_bit(field);
        if (segment->place == PLACE_HEAPS)
            layout->numbers |= field_bit(field);
    }
}

struct layout request_template_layout(const struct request_template *template)
{
    struct layout layout = {.picks = !template->appends || template->state.count > 0,
                            .has_game = template->has_game,
                            .verbatim = form_has_string(&template->form),
                            .least = template->shown};
    add_picks(&layout, &template->words);
    add_picks(&layout, &template->state);
    const struct named_columns *columns = template->format->columns;
    for (size_t i = 0; columns && i < columns->count; i++)
        layout.least = MAX(layout.least, columns->items[i].place + 1);
    if (!layout.picks)
        layout.used = layout.numbers = UINT64_MAX;
    return layout;
}

static bool complain_of_no_heap(const struct request_template *template)
{
    static const char cause[] =
        "the game has no heap after it, since a request with placeholders gets no other fields";
    const struct record_format *format = template->format;
    uint64_t used = request_template_layout(template).used;
    for (size_t i = 0; i < record_format_width(format); i++) {
        const struct named_field *field = &format->fields[format->head_count + i];
        if (!(used & field_bit(i)) && !field->is_length && field->name.length > 0)
            return complain("%s; add one, as in '{%.*s}'", cause, SPAN(field->name));
    }
    if (record_format_width(format) > 0)
        return complain("%s; give --record a field for the heap", cause);
    size_t spare = 0;
    while (spare < 63 && used & field_bit(spare))
        spare++;
    return complain("%s; add one, as in '{%zu}'", cause, spare + 1);
}

bool request_template_read(struct request_template *template, struct span words)
{
    if (!template_read_request(&template->words, words, template->format))
        return false;
    bool picks = template->words.slots & 1U << SLOT_FIELD;
    struct query query = query_read(words);
    enum operand operand = query.verb->operand;
    struct span game = scanner_first_game(query.operands).word;
    template->appends = !picks && record_format_width(template->format) == 0;
    template->takes_position = operand == OPERAND_POSITION;
    template->has_game = (operand == OPERAND_POSITION || operand == OPERAND_GAME) &&
                         (game.length == 0 || words_start_with(game, '{'));
    if (operand == OPERAND_NUMBER || query.verb == &check_verb) /* whose rows may hold `to` */
        template->form.heaps = operand == OPERAND_NUMBER;
    if (picks && template->takes_position && !template->has_game && query_lacks_heaps(&query))
        return complain_of_no_heap(template);
    return true;
}

void request_template_free(struct request_template *template)
{
    template_free(&template->words);
    template_free(&template->state);
    text_free(&template->state_words);
    text_free(&template->games);
    form_free(&template->form);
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
static void fit_parts(const struct request_template *template, struct text *request)
{
    struct span position = query_read(text_span(request)).operands;
    struct text whole = {0};
    text_append(&whole, words_trim(words_between(request->bytes, position.start)));
    uint64_t paired = template->paired;
    for (struct scanner scanner = scanner_start(position); scanner.kind != WORD_END;) {
        text_append_char(&whole, ' ');
        if (scanner.kind == WORD_GAME) {
            append_part(&scanner, paired & 1, &whole);
            paired >>= 1;
        } else {
            text_append(&whole, scanner.word);
            scanner_advance(&scanner);
        }
    }
    text_free(request);
    *request = whole;
}

static inline void append_row(const struct game_form *form, struct span fields,
                              struct text *request)
{
    if (form->kinds.length == 0) {
        text_append_char(request, ' ');
        text_append(request, fields);
        return;
    }
    if (fields.length == 0)
        text_append_string(request, " []");
    for (struct span word; (word = span_next_word(&fields)).length > 0;) {
        text_append_char(request, ' ');
        form_append_heap(form, word, request);
    }
}

bool request_template_fill(const struct request_template *template, const struct template *words,
                           const struct record *record, size_t case_number, struct text *request)
{
    request->length = 0;
    if (words->count == 1 && template->state.count == 0 && record->fields.length > 0 &&
        template->appends) {
        text_append(request, words->segments->text); /* as for most files */
        append_row(&template->form, record->fields, request);
        return true;
    }
    bool sound = true;
    bool has_empty_list = template->appends && record->fields.length == 0;
    for (size_t i = 0; i < words->count + template->state.count; i++) {
        const struct segment *segment =
            i < words->count ? &words->segments[i] : &template->state.segments[i - words->count];
        size_t length = request->length;
        sound &= template_append_segment(segment, record->fields, case_number, request);
        has_empty_list |= request->length == length && segment->place == PLACE_HEAPS;
    }
    if (template->appends && template->state.count == 0)
        append_row(&template->form, record->fields, request);
    if ((has_empty_list || template->paired) && template->takes_position)
        fit_parts(template, request);
    return sound;
}

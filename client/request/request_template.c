/* How a record becomes a request. */
#include "client/request/request_template.h"

#include "base/quote.h"
#include "client/request/query.h"
#include "client/util/console.h"
#include "client/util/words.h"

static bool uses_field(const struct template *words, size_t field)
{
    for (size_t i = 0; i < words->count; i++)
        if (words->segments[i].slot == SLOT_FIELD && words->segments[i].field == field)
            return true;
    return false;
}

/* A length is there only to be read, so it is left out. */
static void append_named_fields(struct template *words, const struct record_format *format)
{
    for (size_t field = 0; field < format->count; field++)
        if (!format->fields[field].is_length && !uses_field(words, field)) {
            template_add(words, (struct segment){.text = span_of(" ")});
            template_add(words, (struct segment){.slot = SLOT_FIELD, .field = field});
        }
}

static struct layout find_layout(const struct request_template *template, const struct query *query,
                                 size_t shown)
{
    enum operand operand = query->verb->operand;
    struct span game = query_game(query);
    const struct template *words = &template->words;
    struct layout layout = {
        .picks = !template->appends,
        .has_game = (operand == OPERAND_POSITION || operand == OPERAND_GAME) &&
                    (game.length == 0 || words_start_with(game, '{')),
        .least = shown > words->field_count ? shown : words->field_count,
    };
    if (template->appends) {
        layout.heaps = operand == OPERAND_NUMBER;
        layout.used = layout.numbers = UINT64_MAX;
    }
    for (size_t i = 0; i < words->count; i++) {
        const struct segment *segment = &words->segments[i];
        if (segment->slot != SLOT_FIELD)
            continue;
        layout.used |= field_bit(segment->field);
        if (!segment->in_parameter)
            layout.numbers |= field_bit(segment->field);
    }
    return layout;
}

bool request_template_read(struct request_template *template, struct span words,
                           const struct record_format *format, size_t shown, bool sized)
{
    *template = (struct request_template){0};
    if (!template_read_request(&template->words, words, format))
        return false;
    bool picks = template->words.slots & 1U << SLOT_FIELD;
    if (sized || !picks)
        append_named_fields(&template->words, format);
    template->appends = !picks && format->count == 0;
    struct query query = query_read(words);
    template->takes_position = query.verb->operand == OPERAND_POSITION;
    template->layout = find_layout(template, &query, shown);
    return true;
}

void request_template_learn(struct request_template *template, struct span description)
{
    if (template->appends)
        words_to_count(syntax_value(description, "heaps"), &template->layout.heaps);
}

/* Writes the position again, with a word for the heaps of each part that has none. */
static void complete_parts(struct text *request)
{
    struct span position = query_read(text_span(request)).operands;
    struct text whole = {0};
    text_append(&whole, words_trim(words_between(request->bytes, position.start)));
    for (struct scanner scanner = scanner_start(position); scanner.kind != WORD_END;) {
        bool was_game = scanner.kind == WORD_GAME;
        text_append_char(&whole, ' ');
        text_append(&whole, scanner.word);
        scanner_advance(&scanner);
        if (was_game && scanner.kind != WORD_HEAP)
            text_append_string(&whole, " 0");
    }
    text_free(request);
    *request = whole;
}

void request_template_fill(const struct request_template *template, const struct record *record,
                           size_t case_number, struct text *request)
{
    bool has_empty_list = template->appends && record->fields.length == 0;
    const struct segment *segment = template->words.segments;
    request->length = 0;
    for (const struct segment *end = segment + template->words.count; segment < end; segment++) {
        size_t length = request->length;
        template_append_segment(segment, record->fields, case_number, request);
        has_empty_list |= request->length == length;
    }
    if (template->appends) {
        text_append_char(request, ' ');
        text_append(request, record->fields);
    }
    if (has_empty_list && template->takes_position)
        complete_parts(request);
}

bool request_template_explain_silence(const struct request_template *template, struct span words)
{
    struct span braced = span_of("");
    for (struct span word; (word = syntax_next_word(&words)).length > 0;) {
        if (words_start_with(word, '{'))
            return true;
        if (template_has_placeholder(word))
            braced = word;
    }
    if (braced.length == 0)
        return true;
    /* A script may well be given an empty file, but it would hardly pass over the first field. */
    bool meant = template->layout.used & field_bit(0);
    complain("%sthe braces of %s made grundy read records, and there were none; leave them out if "
             "they are no placeholder",
             meant ? "note: " : "", quote(braced).string);
    return meant;
}

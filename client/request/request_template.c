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

/* Whether the request could still take this field. A length is there only to be read. */
static bool is_spare(const struct template *words, const struct record_format *format, size_t field)
{
    size_t named = format->head_count + field;
    return !uses_field(words, field) && !(named < format->count && format->fields[named].is_length);
}

static void append_named_fields(struct template *words, const struct record_format *format)
{
    for (size_t field = 0; field < record_format_width(format); field++)
        if (is_spare(words, format, field)) {
            template_add(words, (struct segment){.text = span_of(" ")});
            template_add(words, (struct segment){.slot = SLOT_FIELD, .field = field});
        }
}

static bool has_list_of_heaps(const struct template *words, const struct record_format *format)
{
    for (size_t i = 0; i < words->count; i++) {
        const struct segment *segment = &words->segments[i];
        size_t field = segment->field + (segment->slot == SLOT_FIELD ? format->head_count : 0);
        if ((segment->slot == SLOT_FIELD || segment->slot == SLOT_HEAD) && !segment->in_parameter &&
            field < format->count && named_field_is_list(&format->fields[field]))
            return true;
    }
    return false;
}

static struct layout find_layout(const struct request_template *template, const struct query *query,
                                 size_t shown)
{
    enum operand operand = query->verb->operand;
    struct span game = scanner_first_game(query->operands).word;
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

static bool complain_of_no_heap(const struct template *words, const struct record_format *format)
{
    static const char cause[] =
        "the game has no heap after it, since a request with placeholders gets no other fields";
    size_t field = 0;
    while (!is_spare(words, format, field))
        field++;
    if (record_format_width(format) == 0)
        return complain("%s; add one, as in '{%zu}'", cause, field + 1);
    if (field == record_format_width(format))
        return complain("%s; give --record a field for the heap", cause);
    struct span name = format->fields[format->head_count + field].name;
    return complain("%s; add one, as in '{%.*s}'", cause, (int)name.length, name.start);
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
    template->appends = !picks && record_format_width(format) == 0;
    template->has_list = has_list_of_heaps(&template->words, format);
    struct query query = query_read(words);
    template->takes_position = query.verb->operand == OPERAND_POSITION;
    template->layout = find_layout(template, &query, shown);
    if (picks && template->takes_position && !template->layout.numbers && query_lacks_heaps(&query))
        return complain_of_no_heap(&template->words, format);
    return true;
}

void request_template_learn(struct request_template *template, size_t part, bool is_last_word,
                            struct span description)
{
    size_t heaps = 0;
    words_to_count(syntax_value(description, "heaps"), &heaps);
    if (template->appends && is_last_word)
        template->layout.heaps = heaps;
    if (heaps == 2 && template->has_list && part < 64)
        template->paired |= (uint64_t)1 << part;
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
    if ((has_empty_list || template->paired) && template->takes_position)
        fit_parts(template, request);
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

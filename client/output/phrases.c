/* The user's own words for an answer. */
#include "client/output/phrases.h"

#include "client/output/heap_sizes.h"
#include "client/util/console.h"
#include "client/util/words.h"

enum {
    POSITION_SLOTS = 1 << SLOT_TO | 1 << SLOT_LEFT,
    MOVE_SLOTS = 1 << SLOT_PART | 1 << SLOT_HEAP | 1 << SLOT_TAKE | 1 << SLOT_SPLIT |
                 1 << SLOT_BEFORE | 1 << SLOT_AFTER,
};

/* Asks for every move. A reply has run into limits.reply_mib long before. */
#define EVERY_MOVE " max=1000000000000"

static bool read_phrase(struct phrase *phrase, const char *source, const char *option,
                        const struct record_format *format)
{
    phrase->given = source != NULL;
    return !source || template_read_text(&phrase->template, source, option, format);
}

bool phrases_read(struct phrases *phrases, const struct options *options,
                  const struct record_format *format)
{
    *phrases = (struct phrases){0};
    bool read = read_phrase(&phrases->win, options->win, "--win", format) &&
                read_phrase(&phrases->lose, options->lose, "--lose", format) &&
                read_phrase(&phrases->each, options->each, "--each", format);
    phrases->slots =
        phrases->win.template.slots | phrases->lose.template.slots | phrases->each.template.slots;
    return read;
}

void phrases_free(struct phrases *phrases)
{
    template_free(&phrases->win.template);
    template_free(&phrases->lose.template);
    template_free(&phrases->each.template);
}

size_t phrases_field_count(const struct phrases *phrases)
{
    size_t count = phrases->win.template.field_count;
    if (count < phrases->lose.template.field_count)
        count = phrases->lose.template.field_count;
    return count > phrases->each.template.field_count ? count : phrases->each.template.field_count;
}

static bool suit_verb(const struct phrases *phrases, const struct verb *verb)
{
    bool gives_move = verb == &classify_verb || verb == &move_verb || verb == &moves_verb;
    bool has_position = gives_move || verb == &check_verb || verb == &explain_verb;
    if (phrases->each.given && verb != &moves_verb)
        return complain("--each needs the verb moves");
    if ((phrases->win.given || phrases->lose.given) && !has_position && verb != &arrange_verb)
        return complain("--win and --lose need a verb that says who wins, such as classify");
    if ((phrases->slots & MOVE_SLOTS && !gives_move) ||
        (phrases->slots & POSITION_SLOTS && !gives_move && verb != &check_verb) ||
        (phrases_need(phrases, SLOT_COUNT) && !has_position))
        return complain("%s gives no move to fill in; use move or moves", verb ? verb->name : "it");
    return true;
}

static void append_options(struct span options, bool keep_brief, struct text *request)
{
    while (options.length > 0) {
        struct span option = syntax_next_word(&options);
        if (keep_brief || syntax_value(option, "brief").length == 0) {
            text_append_char(request, ' ');
            text_append(request, option);
        }
    }
}

bool phrases_adapt(struct phrases *phrases, const struct query *query, struct text *request)
{
    if (!suit_verb(phrases, query->verb))
        return false;
    bool shows_position = phrases->slots & POSITION_SLOTS;
    phrases->was_classify =
        query->verb == &classify_verb && phrases->slots & (MOVE_SLOTS | POSITION_SLOTS);
    bool hides_reply = (phrases->win.given && phrases->lose.given) || phrases->each.given;
    bool asks_moves = query->verb == &move_verb || query->verb == &moves_verb;
    bool brief = !shows_position && (phrases->was_classify || (asks_moves && hides_reply));

    text_append(request, phrases->was_classify ? span_of("move") : query->name);
    if (brief)
        text_append_string(request, " brief=yes");
    if (query->verb == &moves_verb && hides_reply && !syntax_value(query->options, "max").length)
        text_append_string(request, phrases->each.given ? EVERY_MOVE : " max=1");
    append_options(query->options, !brief && !shows_position, request);
    if (query->operands.length > 0)
        text_append_char(request, ' ');
    text_append(request, query->operands);
    return true;
}

/* The heaps of a position, without its games' names. */
static void append_heaps(struct span position, struct text *out)
{
    size_t start = out->length;
    for (struct scanner words = scanner_start(position); words.kind != WORD_END;
         scanner_advance(&words)) {
        if (words.kind != WORD_HEAP)
            continue;
        if (out->length > start)
            text_append_char(out, ' ');
        text_append(out, words.word);
    }
}

/* A reply leaves out part= and heap= where there is only one. */
static struct span or_first(struct span index, const struct move_words *move)
{
    return index.length == 0 && move_words_exist(move) ? span_of("1") : index;
}

static void append_slot(const struct segment *segment, const struct result *result,
                        struct heap_sizes *sizes, const struct move_words *move, struct text *out)
{
    switch (segment->slot) {
    case SLOT_COUNT:
        text_append_word(out, result->move_count);
        break;
    case SLOT_PART:
        text_append(out, or_first(move->part, move));
        break;
    case SLOT_HEAP:
        text_append(out, or_first(move->heap, move));
        break;
    case SLOT_TAKE:
        text_append(out, move->take);
        break;
    case SLOT_SPLIT:
        text_append(out, move->split);
        break;
    case SLOT_TO:
        text_append(out, move->to);
        break;
    case SLOT_LEFT:
        append_heaps(move->to, out);
        break;
    case SLOT_BEFORE:
    case SLOT_AFTER:
        heap_sizes_append(sizes, move, segment->slot == SLOT_AFTER, out);
        break;
    default:
        template_append_segment(segment, result->fields, result->case_number, out);
    }
}

static void fill(const struct template *template, const struct result *result,
                 struct heap_sizes *sizes, struct span item, struct style style, struct text *out)
{
    struct move_words move = {0};
    if (template->slots & (MOVE_SLOTS | POSITION_SLOTS))
        move = move_words_read(item);
    for (size_t i = 0; i < template->count; i++) {
        const struct segment *segment = &template->segments[i];
        if (!style.terminal || segment->slot == SLOT_TEXT) {
            append_slot(segment, result, sizes, &move, out);
            continue;
        }
        struct text value = {0};
        append_slot(segment, result, sizes, &move, &value);
        display_words(out, style, text_span(&value));
        text_free(&value);
    }
    text_append_char(out, '\n');
}

bool phrases_append(const struct phrases *phrases, const struct result *result, struct style style,
                    struct text *out)
{
    if (!phrases->win.given && !phrases->lose.given && !phrases->each.given)
        return false;
    enum verdict verdict = response_verdict(&result->response);
    const struct phrase *phrase = verdict == VERDICT_WIN ? &phrases->win : &phrases->lose;
    if (verdict == VERDICT_NONE || !(phrase->given || phrases->each.given || phrases->was_classify))
        return false;

    const bool shows_sizes =
        phrases_need(phrases, SLOT_BEFORE) || phrases_need(phrases, SLOT_AFTER);
    struct heap_sizes *sizes = shows_sizes ? heap_sizes_new(result->request) : NULL;
    struct response head = result->response;
    struct span listed = head.body;
    reply_next_item(&listed, &head.body);
    if (phrase->given) {
        struct span first = head.body;
        struct span rest = listed;
        if (phrases->slots & (MOVE_SLOTS | POSITION_SLOTS) && !span_is(first, "illegal"))
            reply_next_item(&rest, &first);
        fill(&phrase->template, result, sizes, first, style, out);
    } else {
        head.body.length = phrases->was_classify ? 1 : head.body.length;
        display_body(out, style, &head, "");
    }
    for (struct span item; phrases->each.given && reply_next_item(&listed, &item);)
        fill(&phrases->each.template, result, sizes, item, style, out);
    heap_sizes_free(sizes);
    return true;
}

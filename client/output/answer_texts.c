/* The user's own words for an answer. */
#include "client/output/answer_texts.h"

#include <sys/param.h>

#include "client/util/console.h"
#include "client/util/words.h"

enum {
    POSITION_SLOTS = 1 << SLOT_TO | 1 << SLOT_LEFT,
    HEAP_SIZE_SLOTS = 1 << SLOT_BEFORE | 1 << SLOT_AFTER,
    SIZE_SLOTS = 1 << SLOT_TAKE | HEAP_SIZE_SLOTS,
    MOVE_SLOTS = 1 << SLOT_PART | 1 << SLOT_HEAP | 1 << SLOT_SPLIT | 1 << SLOT_LEAVE | SIZE_SLOTS,
};

/* Asks for every move. A reply has run into limits.reply_mib long before. */
#define EVERY_MOVE " max=1000000000000"

static bool read_text(struct answer_text *text, const char *source, const char *option,
                      const struct record_format *format)
{
    text->given = source != NULL;
    return !source || template_read_text(&text->template, source, option, format);
}

bool answer_texts_read(struct answer_texts *texts, const struct options *options,
                       const struct record_format *format)
{
    *texts = (struct answer_texts){0};
    bool read = read_text(&texts->win, options->win, "--win", format) &&
                read_text(&texts->lose, options->lose, "--lose", format) &&
                read_text(&texts->each, options->each, "--each", format);
    texts->slots =
        texts->win.template.slots | texts->lose.template.slots | texts->each.template.slots;
    return read;
}

void answer_texts_free(struct answer_texts *texts)
{
    template_free(&texts->win.template);
    template_free(&texts->lose.template);
    template_free(&texts->each.template);
}

size_t answer_texts_field_count(const struct answer_texts *texts)
{
    const size_t count = MAX(texts->win.template.field_count, texts->lose.template.field_count);
    return MAX(count, texts->each.template.field_count);
}

static bool gives(const struct verb *verb, enum member_type type)
{
    for (size_t i = 0; verb && verb->reply[i].key; i++)
        if (verb->reply[i].type == type)
            return true;
    return false;
}

static bool suit_verb(const struct answer_texts *texts, const struct verb *verb)
{
    bool gives_move =
        verb == &classify_verb || gives(verb, MEMBER_MOVE) || gives(verb, MEMBER_MOVES);
    bool has_position = gives(verb, MEMBER_VERDICT);
    if (texts->each.given && !gives(verb, MEMBER_MOVES))
        return complain("--each needs the verb moves");
    if ((texts->win.given || texts->lose.given) && !has_position && !gives(verb, MEMBER_TRUTH))
        return complain("--win and --lose need a verb that says who wins, such as classify");
    if ((texts->slots & MOVE_SLOTS && !gives_move) ||
        (texts->slots & POSITION_SLOTS && !gives_move && !gives(verb, MEMBER_TO)) ||
        (answer_texts_need(texts, SLOT_COUNT) && !has_position))
        return complain("%s gives no move to fill in; use move or moves", verb ? verb->name : "it");
    return true;
}

/* Appends the request from its options on. The sizes that the texts show overrule the user's. */
static void append_rest(const struct answer_texts *texts, const struct query *query,
                        bool keep_brief, struct text *request)
{
    const bool shows_sizes = texts->slots & SIZE_SLOTS;
    if (shows_sizes)
        text_append_string(request, texts->slots & HEAP_SIZE_SLOTS ? " sizes=yes" : " sizes=take");
    for (struct span rest = query->options, option; (option = syntax_next_word(&rest)).length > 0;)
        if ((keep_brief || syntax_value(option, "brief").length == 0) &&
            (!shows_sizes || syntax_value(option, "sizes").length == 0))
            text_format(request, " %.*s", SPAN(option));
    if (query->operands.length > 0)
        text_append_char(request, ' ');
    text_append(request, query->operands);
}

bool answer_texts_adapt(struct answer_texts *texts, const struct query *query, struct text *request)
{
    if (!suit_verb(texts, query->verb))
        return false;
    bool shows_position = texts->slots & POSITION_SLOTS;
    texts->was_classify =
        query->verb == &classify_verb && texts->slots & (MOVE_SLOTS | POSITION_SLOTS);
    bool hides_reply = (texts->win.given && texts->lose.given) || texts->each.given;
    bool asks_moves = query->verb == &move_verb || query->verb == &moves_verb;
    bool brief = !shows_position && (texts->was_classify || (asks_moves && hides_reply));

    text_append(request, texts->was_classify ? span_of("move") : query->name);
    if (brief)
        text_append_string(request, " brief=yes");
    if (query->verb == &moves_verb && hides_reply && !syntax_value(query->options, "max").length)
        text_append_string(request, texts->each.given ? EVERY_MOVE : " max=1");
    append_rest(texts, query, !brief && !shows_position, request);
    return true;
}

struct span answer_texts_adapt_line(const struct answer_texts *texts, struct span line,
                                    struct text *room)
{
    if (!(texts->slots & SIZE_SLOTS))
        return line;
    const struct query query = query_read(line);
    if (query.verb != &move_verb && query.verb != &moves_verb)
        return line;
    room->length = 0;
    text_append(room, query.name);
    append_rest(texts, &query, true, room);
    return text_span(room);
}

void answer_texts_hide_sizes(const struct answer_texts *texts, struct reply *reply,
                             struct text *room)
{
    if (!(texts->slots & SIZE_SLOTS))
        return;
    room->length = 0;
    struct span previous = span_of("");
    for (struct span word; (word = syntax_next_word(&reply->body)).length > 0; previous = word) {
        struct span value = word;
        if (span_strip(&value, "before=") || span_strip(&value, "after=") ||
            (span_strip(&value, "take=") && span_strip(&previous, "leave=")))
            continue;
        text_append_string(room, room->length > 0 ? " " : "");
        text_append(room, word);
    }
    reply->body = text_span(room);
}

/* The heaps of a position, without its games' names. */
static void append_heaps(struct span position, struct text *out)
{
    size_t start = out->length;
    for (struct scanner words = scanner_start(position); words.kind != WORD_END;
         scanner_advance(&words)) {
        if (!scanner_at_heap(&words))
            continue;
        if (out->length > start)
            text_append_char(out, ' ');
        text_append(out, words.word);
    }
}

static void append_slot(const struct segment *segment, const struct result *result,
                        const struct move_words *move, struct text *out)
{
    const struct span none = span_of("");
    const struct span words[] = {
        [SLOT_PART] = move_words_exist(move) ? move_words_place(move->part) : none,
        [SLOT_HEAP] = move_words_exist(move) ? move_words_place(move->heap) : none,
        [SLOT_TAKE] = move->take,
        [SLOT_SPLIT] = move->split,
        [SLOT_LEAVE] = move->leave,
        [SLOT_BEFORE] = move->before,
        [SLOT_AFTER] = move->after,
        [SLOT_TO] = move->to,
    };
    if (segment->slot == SLOT_COUNT)
        text_append_word(out, result->move_count);
    else if (segment->slot == SLOT_LEFT)
        append_heaps(move->to, out);
    else if (1U << segment->slot & (MOVE_SLOTS | POSITION_SLOTS))
        text_append(out, words[segment->slot]);
    else
        template_append_segment(segment, result->fields, result->case_number, out);
}

static void fill(const struct template *template, const struct result *result, struct span item,
                 struct style style, struct text *out)
{
    struct move_words move = {0};
    if (template->slots & (MOVE_SLOTS | POSITION_SLOTS))
        move = move_words_read(item);
    for (size_t i = 0; i < template->count; i++) {
        const struct segment *segment = &template->segments[i];
        if (!style.terminal || segment->slot == SLOT_TEXT) {
            append_slot(segment, result, &move, out);
            continue;
        }
        struct text value = {0};
        append_slot(segment, result, &move, &value);
        display_words(out, style, text_span(&value));
        text_free(&value);
    }
    text_append_char(out, '\n');
}

bool answer_texts_append(const struct answer_texts *texts, const struct result *result,
                         struct style style, struct text *out)
{
    if (!texts->win.given && !texts->lose.given && !texts->each.given)
        return false;
    enum verdict verdict = reply_verdict(&result->reply);
    const struct answer_text *text = verdict == VERDICT_WIN ? &texts->win : &texts->lose;
    if (verdict == VERDICT_NONE || !(text->given || texts->each.given || texts->was_classify))
        return false;

    struct reply head = result->reply;
    struct span listed = head.body;
    reply_next_item(&listed, &head.body);
    if (text->given) {
        struct span first = head.body;
        struct span rest = listed;
        if (texts->slots & (MOVE_SLOTS | POSITION_SLOTS) && !span_is(first, "illegal"))
            reply_next_item(&rest, &first);
        fill(&text->template, result, first, style, out);
    } else {
        head.body.length = texts->was_classify ? 1 : head.body.length;
        display_body(out, style, &head, "");
    }
    for (struct span item; texts->each.given && reply_next_item(&listed, &item);)
        fill(&texts->each.template, result, item, style, out);
    return true;
}

/* The user's own words for an answer. */
#include "client/output/answer_texts.h"

enum {
    POSITION_SLOTS = 1 << SLOT_TO | 1 << SLOT_LEFT,
    HEAP_SIZE_SLOTS = 1 << SLOT_BEFORE | 1 << SLOT_AFTER,
    SIZE_SLOTS = 1 << SLOT_TAKE | HEAP_SIZE_SLOTS,
    MOVE_SLOTS = 1 << SLOT_PART | 1 << SLOT_HEAP | 1 << SLOT_SPLIT | 1 << SLOT_LEAVE | SIZE_SLOTS,
};

/* Asks for every move. A reply has run into limits.reply_mib long before. */
#define EVERY_MOVE "1000000000000"

bool answer_texts_read(struct answer_texts *texts, const struct options *options,
                       struct record_format *format)
{
    const char *const sources[] = {options->win, options->lose, options->each};
    const char *const names[] = {"--win", "--lose", "--each"};
    struct template *read = pool_array(3, sizeof *read);
    for (size_t i = 0; i < 3; i++)
        if (sources[i] && !template_read(&read[i], span_of(sources[i]), names[i], format))
            return false;
    *texts = (struct answer_texts){options->win ? &read[0] : NULL, options->lose ? &read[1] : NULL,
                                   options->each ? &read[2] : NULL,
                                   .slots = read[0].slots | read[1].slots | read[2].slots};
    return true;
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
    if (texts->each && !gives(verb, MEMBER_MOVES))
        return complain("--each needs the verb moves");
    if ((texts->win || texts->lose) && !has_position && !gives(verb, MEMBER_TRUTH))
        return complain("--win and --lose need a verb that says who wins, such as classify");
    if ((texts->slots & MOVE_SLOTS && !gives_move) ||
        (texts->slots & POSITION_SLOTS && !gives_move && !gives(verb, MEMBER_TO)) ||
        (answer_texts_need(texts, SLOT_COUNT) && !has_position))
        return complain("%s gives no move to fill in; use move or moves", verb ? verb->name : "it");
    return true;
}

/* The sizes that the texts show overrule those that the user asks for. */
static void ask_for_sizes(const struct answer_texts *texts, struct query *query)
{
    if (texts->slots & SIZE_SLOTS)
        query_set(query, "sizes", texts->slots & HEAP_SIZE_SLOTS ? "yes" : "take");
}

bool answer_texts_adapt(struct answer_texts *texts, struct span *request)
{
    struct query query = query_read(*request);
    if (!suit_verb(texts, query.verb))
        return false;
    const bool shows_position = texts->slots & POSITION_SLOTS;
    const bool hides_reply = (texts->win && texts->lose) || texts->each;
    const bool asks_moves = query.verb == &move_verb || query.verb == &moves_verb;
    texts->was_classify =
        query.verb == &classify_verb && texts->slots & (MOVE_SLOTS | POSITION_SLOTS);
    if (texts->was_classify)
        query.name = span_of("move");
    if (shows_position || texts->was_classify || (asks_moves && hides_reply))
        query_set(&query, "brief", shows_position ? "no" : "yes");
    if (query.verb == &moves_verb && hides_reply && syntax_value(query.options, "max").length == 0)
        query_set(&query, "max", texts->each ? EVERY_MOVE : "1");
    ask_for_sizes(texts, &query);
    *request = query_write(&query);
    return true;
}

struct span answer_texts_adapt_line(const struct answer_texts *texts, struct span line)
{
    struct query query = query_read(line);
    if (!(texts->slots & SIZE_SLOTS) || (query.verb != &move_verb && query.verb != &moves_verb))
        return line;
    ask_for_sizes(texts, &query);
    return query_write(&query);
}

bool answer_texts_suit(const struct answer_texts *texts, struct span fields)
{
    const struct template *const all[] = {texts->win, texts->lose, texts->each};
    for (size_t text = 0; text < 3; text++)
        for (size_t i = 0; all[text] && i < all[text]->count; i++)
            if (all[text]->segments[i].computes &&
                !template_append_segment(all[text], &all[text]->segments[i], fields, 0,
                                         pool_text()))
                return false;
    return true;
}

static struct span without_sizes(struct span body)
{
    struct text *kept = pool_text();
    struct span previous = span_of("");
    for (struct span word; (word = syntax_next_word(&body)).length > 0; previous = word) {
        struct span value = word;
        if (span_strip(&value, "before=") || span_strip(&value, "after=") ||
            (span_strip(&value, "take=") && span_strip(&previous, "leave=")))
            continue;
        words_join(kept, " ", word);
    }
    return text_span(kept);
}

/* The heaps of a position, without its games' names. */
static void append_heaps(struct span position, struct text *out)
{
    const char *joint = "";
    for (struct scanner at = scanner_start(position); at.kind != WORD_END; scanner_advance(&at))
        if (scanner_at_heap(&at)) {
            text_append_string(out, joint);
            text_append(out, at.word);
            joint = " ";
        }
}

/* Appends the text as a line. The item holds the move that it shows. */
static void fill(const struct template *template, const struct result *result, struct span item,
                 struct style style, struct text *out)
{
    const bool shows_move = template->slots & (MOVE_SLOTS | POSITION_SLOTS);
    const struct move_words move = shows_move ? move_words_read(item) : (struct move_words){0};
    const struct span words[] = {
        [SLOT_PART] = move_words_exist(&move) ? move_words_place(move.part) : span_of(""),
        [SLOT_HEAP] = move_words_exist(&move) ? move_words_place(move.heap) : span_of(""),
        [SLOT_TAKE] = move.take,
        [SLOT_SPLIT] = move.split,
        [SLOT_LEAVE] = move.leave,
        [SLOT_TO] = move.to,
        [SLOT_BEFORE] = move.before,
        [SLOT_AFTER] = move.after,
    };
    for (size_t i = 0; i < template->count; i++) {
        const struct segment *segment = &template->segments[i];
        struct text *value = style.terminal && segment->slot != SLOT_TEXT ? pool_text() : out;
        if (segment->slot < SLOT_COUNT)
            template_append_segment(template, segment, result->fields, result->case_number, value);
        else if (segment->slot == SLOT_COUNT)
            text_append_word(value, result->move_count);
        else if (segment->slot == SLOT_LEFT)
            append_heaps(move.to, value);
        else
            text_append(value, words[segment->slot]);
        if (value != out)
            display_words(out, style, text_span(value));
    }
    text_append_char(out, '\n');
}

bool answer_texts_append(const struct answer_texts *texts, struct result *result,
                         struct style style, struct text *out)
{
    const enum verdict verdict = reply_verdict(&result->reply);
    const struct template *text = verdict == VERDICT_WIN ? texts->win : texts->lose;
    if (verdict == VERDICT_NONE || !(text || texts->each || texts->was_classify)) {
        if (texts->slots & SIZE_SLOTS)
            result->reply.body = without_sizes(result->reply.body);
        return false;
    }
    struct reply head = result->reply;
    struct span listed = head.body;
    reply_next_item(&listed, &head.body);
    if (text) {
        struct span first = head.body; /* holds the move, unless moves are listed after it */
        if (listed.length > 0 && !span_is(first, "illegal"))
            reply_next_item(&(struct span){listed.start, listed.length}, &first);
        fill(text, result, first, style, out);
    } else {
        if (texts->was_classify)
            head.body.length = 1; /* the N or P alone */
        display_body(out, style, head, "");
    }
    for (struct span item; texts->each && reply_next_item(&listed, &item);)
        fill(texts->each, result, item, style, out);
    return true;
}

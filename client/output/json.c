/* --json: the fields of each verb's reply. */
#include "client/output/json.h"

#include "client/output/json_writer.h"
#include "client/request/query.h"
#include "client/util/words.h"
#include "number/decimal.h"

static void write_truth(struct text *out, const char *key, bool truth)
{
    json_literal(out, key, truth ? "true" : "false");
}

static void write_count(struct text *out, const char *key, size_t count)
{
    char space[DECIMAL_WORD_SPACE];
    json_string(out, key, decimal_of_word(count, space));
}

static void write_items(struct text *out, const char *key, struct span items)
{
    json_open(out, key, '[');
    for (struct span item; response_next_item(&items, &item);)
        json_string(out, NULL, item);
    json_close(out, ']');
}

static void write_move(struct text *out, const char *key, struct span item)
{
    struct move_words move = response_move(item);
    if (move.take.length == 0) {
        json_literal(out, key, "null");
        return;
    }
    json_open(out, key, '{');
    json_string(out, "part", move.part.length > 0 ? move.part : span_of("1"));
    json_list(out, "heap", move.heap.length > 0 ? move.heap : span_of("1"), ',');
    json_list(out, "take", move.take, ',');
    if (move.split.length > 0)
        json_list(out, "split", move.split, ',');
    if (move.to.length > 0)
        json_string(out, "to", move.to);
    json_close(out, '}');
}

/* For the verbs whose reply starts with N or P. */
static void write_outcome(struct text *out, enum verb_id verb, struct span items)
{
    struct span head = items;
    response_next_item(&items, &head);
    json_string(out, "outcome", span_next_word(&head));
    if (verb == VERB_MOVE)
        write_move(out, "move", head);
    if (verb == VERB_EXPLAIN)
        write_items(out, "steps", items);
    if (verb != VERB_MOVES)
        return;
    json_string(out, "count", response_value(head, "count="));
    write_truth(out, "more", span_is(response_value(head, "more="), "yes"));
    json_open(out, "moves", '[');
    for (struct span item; response_next_item(&items, &item);)
        write_move(out, NULL, item);
    json_close(out, ']');
}

static void write_check(struct text *out, struct span items)
{
    struct span head = items;
    response_next_item(&items, &head);
    json_string(out, "verdict", span_next_word(&head));
    struct span to = response_move(head).to;
    if (to.length > 0)
        json_string(out, "to", to);
    if (items.length > 0)
        json_string(out, "reason", items);
}

static void write_zeckendorf(struct text *out, struct span as, struct span body)
{
    if (span_is(as, "bits"))
        json_string(out, "bits", body);
    else
        json_list(out, span_is(as, "indices") ? "indices" : "terms", body, ' ');
}

static void write_positions(struct text *out, struct span items)
{
    json_open(out, "positions", '[');
    for (struct span item; response_next_item(&items, &item);)
        json_list(out, NULL, item, ' ');
    json_close(out, ']');
}

/* An item is the heap, or the two piles, and then the value. */
static void write_values(struct text *out, struct span items)
{
    json_open(out, "values", '[');
    for (struct span item; response_next_item(&items, &item);) {
        const char *space = memrchr(item.start, ' ', item.length);
        const char *value = space ? space + 1 : item.start;
        json_open(out, NULL, '{');
        json_list(out, "heaps", words_trim(words_between(item.start, value)), ' ');
        json_string(out, "value", words_between(value, words_end(item)));
        json_close(out, '}');
    }
    json_close(out, ']');
}

static void write_pairs(struct text *out, struct span words)
{
    for (struct span key, value; words.length > 0;)
        if (span_cut(span_next_word(&words), '=', &key, &value))
            json_pair(out, key, value);
}

static void write_body(struct text *out, const struct query *query, struct span body)
{
    switch (query->verb) {
    case VERB_CLASSIFY:
    case VERB_MOVE:
    case VERB_MOVES:
    case VERB_EXPLAIN:
        write_outcome(out, query->verb, body);
        break;
    case VERB_CHECK:
        write_check(out, body);
        break;
    case VERB_VALUE:
    case VERB_COUNT:
        json_string(out, verbs[query->verb].name, body);
        break;
    case VERB_ZECKENDORF:
        write_zeckendorf(out, response_value(query->options, "as="), body);
        break;
    case VERB_LOSING:
    case VERB_SAMPLE:
        write_positions(out, body);
        break;
    case VERB_VALUES:
        write_values(out, body);
        break;
    case VERB_ARRANGE:
        write_truth(out, "possible", span_is(body, "yes"));
        break;
    case VERB_PERIOD:
    case VERB_VERSION:
        write_pairs(out, body);
        break;
    case VERB_STATS:
        json_open(out, "stats", '{');
        write_pairs(out, body);
        json_close(out, '}');
        break;
    default:
        write_items(out, "items", body);
    }
}

void json_append_result(struct text *out, const struct result *result)
{
    json_open(out, NULL, '{');
    if (result->line > 0) {
        write_count(out, "case", result->case_number);
        write_count(out, "line", result->line);
    }
    if (result->request.length > 0)
        json_string(out, "request", result->request);
    write_truth(out, "ok", result->response.ok);
    if (result->response.ok) {
        struct query query = query_read(result->request);
        write_body(out, &query, result->response.body);
    } else {
        json_open(out, "error", '{');
        json_string(out, "code", result->response.code);
        json_string(out, "message", result->response.body);
        json_close(out, '}');
    }
    json_close(out, '}');
    text_append_char(out, '\n');
}

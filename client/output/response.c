/* Takes a reply line apart. */
#include "client/output/response.h"

#include "client/request/query.h"
#include "client/util/words.h"

static const char joint[] = " ; ";

struct response response_read(struct span line)
{
    if (words_start_with(line, 'o'))
        return (struct response){true, {"", 0}, span_skip(line, line.length < 3 ? line.length : 3)};
    struct response response = {0};
    span_next_word(&line);
    response.code = span_next_word(&line);
    response.body = words_trim(line);
    return response;
}

bool response_next_item(struct span *rest, struct span *item)
{
    if (rest->length == 0)
        return false;
    const char *end = memmem(rest->start, rest->length, joint, strlen(joint));
    *item = end ? words_between(rest->start, end) : *rest;
    *rest = span_skip(*rest, item->length + (end ? strlen(joint) : 0));
    return true;
}

enum verdict response_verdict(const struct response *response)
{
    struct span body = response->body;
    if (!response->ok || body.length == 0)
        return VERDICT_NONE;
    if ((body.length == 1 || body.start[1] == ' ') && (*body.start == 'N' || *body.start == 'P'))
        return *body.start == 'N' ? VERDICT_WIN : VERDICT_LOSE;
    if (span_is(body, "yes") || span_is(body, "winning") || span_strip(&body, "winning to "))
        return VERDICT_WIN;
    if (span_is(body, "no") || span_is(body, "losing") || span_strip(&body, "losing to ") ||
        span_is(body, "illegal") || span_strip(&body, "illegal ; "))
        return VERDICT_LOSE;
    return VERDICT_NONE;
}

struct span response_value(struct span item, const char *key)
{
    while (item.length > 0) {
        struct span word = span_next_word(&item);
        if (span_strip(&word, key))
            return word;
    }
    return span_of("");
}

struct move_words response_move(struct span item)
{
    struct span none = span_of("");
    struct move_words move = {none, none, none, none, none};
    while (item.length > 0) {
        struct span word = span_next_word(&item);
        if (span_is(word, "to")) {
            move.to = words_trim(item);
            break;
        }
        if (span_strip(&word, "take="))
            move.take = word;
        else if (span_strip(&word, "heap="))
            move.heap = word;
        else if (span_strip(&word, "part="))
            move.part = word;
        else if (span_strip(&word, "split="))
            move.split = word;
    }
    return move;
}

bool response_count(struct response *response, size_t *count)
{
    if (!response->ok)
        return false;
    if (span_is(response_value(response->body, "more="), "no") &&
        words_to_count(response_value(response->body, "count="), count))
        return true;
    _Static_assert(QUERY_MOST_COUNTED == 250000, "the message names the limit");
    *response = (struct response){false, span_of("limit"),
                                  span_of("over 250000 moves win, which is too many for {count}")};
    return false;
}

/* Takes a reply line apart. */
#include "client/output/response.h"

#include "client/request/query.h"
#include "client/util/words.h"

struct response response_read(struct span line)
{
    const struct reply reply = reply_read(line);
    return (struct response){reply.ok, reply.code, reply.body};
}

bool response_next_item(struct span *rest, struct span *item)
{
    return reply_next_item(rest, item);
}

enum verdict response_verdict(const struct response *response)
{
    return reply_verdict(&(struct reply){response->ok, response->code, response->body});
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
    return move_words_read(item);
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

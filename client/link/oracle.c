/* A conversation over the link. */
#include "client/link/oracle.h"

#include "base/quote.h"
#include "client/output/display.h"
#include "client/util/interrupt.h"
#include "client/util/words.h"
#include "games/registry.h"

static void set_status(struct oracle *oracle, enum link_status status)
{
    oracle->status = status;
    if (status == LINK_CANCELLED)
        complain("cancelled");
}

bool oracle_interrupted(struct oracle *oracle)
{
    const bool interrupted = interrupt_take();
    if (interrupted)
        set_status(oracle, LINK_CANCELLED);
    return interrupted;
}

bool oracle_take_effort(struct oracle *oracle, struct span word)
{
    struct span value = word;
    if (span_strip(&value, "scan="))
        oracle->scan = word;
    else if (span_strip(&value, "search="))
        oracle->search = word;
    return value.length < word.length;
}

VPRINTF_LIKE(2)
static void write_request(const struct oracle *oracle, const char *format, va_list values,
                          struct text *request)
{
    struct text question = {0};
    text_vformat(&question, format, values);
    struct span rest = text_span(&question);
    text_append(request, span_next_word(&rest));
    text_append_char(request, ' ');
    text_append(request, oracle->scan);
    text_append_char(request, ' ');
    text_append(request, oracle->search);
    text_append(request, rest);
    text_free(&question);
}

VPRINTF_LIKE(2) static bool put_question(struct oracle *oracle, const char *format, va_list values)
{
    struct text request = {0};
    struct span reply = span_of("");
    write_request(oracle, format, values, &request);
    if (!oracle_interrupted(oracle))
        set_status(oracle, link_ask(oracle->link, text_span(&request), &reply));
    text_free(&request);
    oracle->response = response_read(oracle->status == LINK_OK ? reply : span_of("err"));
    return oracle->response.ok;
}

bool oracle_try(struct oracle *oracle, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = put_question(oracle, format, values);
    va_end(values);
    return ok;
}

bool oracle_ask(struct oracle *oracle, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = put_question(oracle, format, values);
    va_end(values);
    if (!ok && oracle->status == LINK_OK)
        display_response(&oracle->response);
    return ok;
}

bool oracle_expand(struct oracle *oracle, struct span numeral, struct text *out)
{
    if (words_are_digits(numeral)) {
        text_append(out, words_unpad(numeral));
        return true;
    }
    /* This echoes the number, under the daemon's own limits. */
    if (!oracle_ask(oracle, "value nim %.*s", SPAN(numeral)))
        return false;
    text_append(out, oracle->response.body);
    return true;
}

/* A usage starts with the game's name, as in "wythoff[:A] PILE PILE". */
static const struct game *game_of_usage(struct span usage)
{
    struct span name;
    span_cut(span_next_word(&usage), '[', &name, &usage);
    return game_find(name);
}

const struct game *oracle_game(struct oracle *oracle, struct span word)
{
    const struct game *game = game_find(word);
    if (game)
        return game;
    if (oracle_try(oracle, "help %.*s", SPAN(word))) {
        struct span rest = oracle->response.body;
        for (struct span item; response_next_item(&rest, &item);)
            if ((game = game_of_usage(item)))
                return game;
    }
    /* A verb that wants a game has the best words for a wrong one. */
    if (oracle->status == LINK_OK && oracle_ask(oracle, "losing max=1 %.*s", SPAN(word)))
        complain("the daemon knows the game %s, but this client does not", quote(word).string);
    return NULL;
}

/* A dialogue with the daemon, and the Ctrl-C that may come between two of its requests. */
#include "client/terminal/dialogue.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "base/quote.h"
#include "client/output/display.h"
#include "client/util/words.h"
#include "games/registry.h"

static atomic_bool pending;

static void note_interrupt(int signal)
{
    (void)signal;
    pending = true;
}

void dialogue_catch_interrupts(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool dialogue_take_interrupt(void)
{
    return atomic_exchange(&pending, false);
}

static void set_status(struct dialogue *dialogue, enum link_status status)
{
    dialogue->status = status;
    if (status == LINK_CANCELLED)
        complain("cancelled");
}

bool dialogue_interrupted(struct dialogue *dialogue)
{
    const bool interrupted = dialogue_take_interrupt();
    if (interrupted)
        set_status(dialogue, LINK_CANCELLED);
    return interrupted;
}

bool dialogue_take_budget(struct dialogue *dialogue, struct span word)
{
    struct span value = word;
    if (span_strip(&value, "scan="))
        dialogue->scan = word;
    else if (span_strip(&value, "search="))
        dialogue->search = word;
    return value.length < word.length;
}

VPRINTF_LIKE(2)
static void write_request(const struct dialogue *dialogue, const char *format, va_list values,
                          struct text *request)
{
    struct text question = {0};
    text_vformat(&question, format, values);
    struct span rest = text_span(&question);
    text_append(request, span_next_word(&rest));
    text_append_char(request, ' ');
    text_append(request, dialogue->scan);
    text_append_char(request, ' ');
    text_append(request, dialogue->search);
    text_append(request, rest);
    text_free(&question);
}

VPRINTF_LIKE(2)
static bool put_question(struct dialogue *dialogue, const char *format, va_list values)
{
    struct text request = {0};
    struct span reply = span_of("");
    write_request(dialogue, format, values, &request);
    if (!dialogue_interrupted(dialogue))
        set_status(dialogue, link_ask(dialogue->link, text_span(&request), &reply));
    text_free(&request);
    dialogue->response = response_read(dialogue->status == LINK_OK ? reply : span_of("err"));
    return dialogue->response.ok;
}

bool dialogue_try(struct dialogue *dialogue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = put_question(dialogue, format, values);
    va_end(values);
    return ok;
}

bool dialogue_ask(struct dialogue *dialogue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = put_question(dialogue, format, values);
    va_end(values);
    if (!ok && dialogue->status == LINK_OK)
        display_response(&dialogue->response);
    return ok;
}

bool dialogue_expand(struct dialogue *dialogue, struct span numeral, struct text *out)
{
    if (words_are_digits(numeral)) {
        text_append(out, words_unpad(numeral));
        return true;
    }
    /* This echoes the number, under the daemon's own limits. */
    if (!dialogue_ask(dialogue, "value nim %.*s", SPAN(numeral)))
        return false;
    text_append(out, dialogue->response.body);
    return true;
}

/* A usage starts with the game's name, as in "wythoff[:A] PILE PILE". */
static const struct game *game_of_usage(struct span usage)
{
    struct span name;
    span_cut(span_next_word(&usage), '[', &name, &usage);
    return game_find(name);
}

const struct game *dialogue_game(struct dialogue *dialogue, struct span word)
{
    const struct game *game = game_find(word);
    if (game)
        return game;
    if (dialogue_try(dialogue, "help %.*s", SPAN(word))) {
        struct span rest = dialogue->response.body;
        for (struct span item; response_next_item(&rest, &item);)
            if ((game = game_of_usage(item)))
                return game;
    }
    /* A verb that wants a game has the best words for a wrong one. */
    if (dialogue->status == LINK_OK && dialogue_ask(dialogue, "losing max=1 %.*s", SPAN(word)))
        complain("the daemon knows the game %s, but this client does not", quote(word).string);
    return NULL;
}

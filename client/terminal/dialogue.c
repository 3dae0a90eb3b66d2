/* A dialogue with the daemon, and the Ctrl-C that may come between two of its requests. */
#include "client/terminal/dialogue.h"

#include <signal.h>
#include <stdatomic.h>

#include "client/output/display.h"

static atomic_bool interrupt_pending;

static void note_interrupt(int signal)
{
    (void)signal;
    interrupt_pending = true;
}

void dialogue_catch_interrupts(void)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = SA_RESTART},
              NULL);
}

bool dialogue_take_interrupt(void)
{
    return atomic_exchange(&interrupt_pending, false);
}

static void set_status(struct dialogue *dialogue, enum link_status status)
{
    dialogue->status = status;
    if (status != LINK_OK)
        dialogue->reply = reply_read(span_of("err"));
    if (status == LINK_CANCELLED)
        complain("cancelled");
}

/* Ctrl-C since the last request counts as a cancelled one. */
static bool is_interrupted(struct dialogue *dialogue)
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
    struct text words = {0};
    text_vformat(&words, format, values);
    struct span rest = text_span(&words);
    text_append(request, span_next_word(&rest));
    text_append_char(request, ' ');
    text_append(request, dialogue->scan);
    text_append_char(request, ' ');
    text_append(request, dialogue->search);
    text_append(request, rest);
    text_free(&words);
}

VPRINTF_LIKE(2)
static bool converse(struct dialogue *dialogue, const char *format, va_list values)
{
    struct text request = {0};
    write_request(dialogue, format, values, &request);
    if (!is_interrupted(dialogue))
        set_status(dialogue, link_ask(dialogue->link, text_span(&request), &dialogue->reply));
    text_free(&request);
    return dialogue->reply.ok;
}

bool dialogue_try(struct dialogue *dialogue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = converse(dialogue, format, values);
    va_end(values);
    return ok;
}

bool dialogue_ask(struct dialogue *dialogue, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    const bool ok = converse(dialogue, format, values);
    va_end(values);
    if (!ok)
        dialogue_show(dialogue);
    return ok;
}

bool dialogue_describe(struct dialogue *dialogue, struct span words)
{
    set_status(dialogue, link_describe(dialogue->link, words, &dialogue->reply));
    if (!dialogue->reply.ok)
        dialogue_show(dialogue);
    return dialogue->reply.ok;
}

void dialogue_send(struct dialogue *dialogue, const char *format, ...)
{
    struct text request = {0};
    va_list values;
    va_start(values, format);
    write_request(dialogue, format, values, &request);
    va_end(values);
    link_send(dialogue->link, text_span(&request));
    text_free(&request);
}

bool dialogue_receive(struct dialogue *dialogue)
{
    struct exchange exchange;
    while (dialogue->status == LINK_OK && !is_interrupted(dialogue) &&
           !link_receive(dialogue->link, &exchange))
        set_status(dialogue, link_wait(dialogue->link, &(struct pollfd){.fd = -1}));
    if (dialogue->status == LINK_OK)
        dialogue->reply = exchange.reply;
    if (dialogue->reply.ok)
        return true;
    dialogue_show(dialogue);
    link_abandon(dialogue->link);
    return false;
}

void dialogue_show(const struct dialogue *dialogue)
{
    if (dialogue->status == LINK_OK)
        display_reply(&dialogue->reply);
}

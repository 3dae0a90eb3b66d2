/* The libFuzzer target: any bytes as a request, and an `ok` is held to the core's other answers. */
#include "door.h"

#include "syntax/words.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct exchange {
    struct door door;
    struct span line;
    struct text operand; /* the request's words, less its verb and options */
    struct text reply;
};

static void read_operand(struct exchange *exchange)
{
    struct span rest = syntax_before_comment(exchange->line);
    while (rest.length > 0 && ascii_is_space(rest.start[rest.length - 1]))
        rest.length--;
    syntax_next_word(&rest);
    for (struct span key, value; syntax_next_option(&rest, &key, &value);)
        continue;
    text_append(&exchange->operand, rest);
    text_append_char(&exchange->operand, '\0');
}

/* The reply to a further request, unless that runs into a limit, must be `wanted` or must not. */
PRINTF_LIKE(4)
static void cross_check(const struct exchange *exchange, bool equal, const char *wanted,
                        const char *format, ...)
{
    struct text line = {0};
    struct text reply = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&line, format, arguments);
    va_end(arguments);

    const struct answer answer = door_ask(exchange->door, text_span(&line), &reply);
    if (answer.status == ANSWER_REPLIED && answer.error != ERROR_LIMIT &&
        answer.error != ERROR_BUSY)
        require(answer.error == ERROR_NONE && !strcmp(reply.bytes, wanted) == equal,
                exchange->reply.bytes, text_span(&line), &reply);
    text_free(&line);
    text_free(&reply);
}

/* The text up to the end of its item. */
static int item_length(const char *text)
{
    const char *end = strstr(text, " ; ");
    return (int)(end ? (size_t)(end - text) : strlen(text));
}

/* The position after the reply's first move, if it shows one, is P or not as `wins` says. */
static void check_position_left(const struct exchange *exchange, bool wins)
{
    const char *to = strstr(exchange->reply.bytes, " to ");
    if (!to)
        return;
    const char *position = to + strlen(" to ");
    const int length = item_length(position);
    cross_check(exchange, wins, "ok P", "classify %.*s", length, position);
    cross_check(exchange, true, wins ? "ok winning" : "ok losing", "check %s to %.*s",
                exchange->operand.bytes, length, position);
}

static void check_answer(const struct exchange *exchange, const struct verb *verb)
{
    const char *operand = exchange->operand.bytes;
    const char *reply = exchange->reply.bytes;
    const char *answer = reply + strlen("ok ");
    const bool lost = *answer == 'P';

    if (verb == &classify_verb)
        cross_check(exchange, lost, "ok 0", "value %s", operand);
    if (verb == &value_verb)
        cross_check(exchange, !strcmp(answer, "0"), "ok P", "classify %s", operand);
    if (verb == &move_verb || verb == &moves_verb || verb == &explain_verb)
        cross_check(exchange, lost, "ok P", "classify %s", operand);
    if (verb == &move_verb || (verb == &moves_verb && lost))
        check_position_left(exchange, !lost);
    if (verb == &check_verb && *answer != 'i')
        check_position_left(exchange, *answer == 'w');
    if (verb == &losing_verb)
        cross_check(exchange, true, "ok P", "classify %s %.*s", operand, item_length(answer),
                    answer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The door takes one line. Ending at the input's last byte shows any read past it. */
    const uint8_t *newline = memrchr(data, '\n', size);
    const size_t start = newline ? (size_t)(newline - data) + 1 : 0;
    struct exchange exchange = {door_open(), {(const char *)data + start, size - start}, {0}, {0}};

    const struct answer answer = door_ask(exchange.door, exchange.line, &exchange.reply);
    if (answer.error == ERROR_NONE && exchange.reply.length > strlen("ok")) {
        read_operand(&exchange);
        check_answer(&exchange, verbs[answer.verb]);
    }
    text_free(&exchange.operand);
    text_free(&exchange.reply);
    door_close(exchange.door);
    return 0;
}

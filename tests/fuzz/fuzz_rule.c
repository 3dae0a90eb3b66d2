/* The libFuzzer target for rules: any text in rule(...), and a value is held to its moves' values.
 */
#include <stdlib.h>

#include "door.h"
#include "syntax/reply_line.h"
#include "syntax/syntax.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    NO_ANSWER = -1,
    LARGEST_CHECKED = 63,
};

/* The items of an `ok` reply, in `reply`. */
static bool ask(struct door door, const char *words, struct span position, struct text *reply,
                struct span *items)
{
    struct text line = {0};
    text_append_string(&line, words);
    text_append(&line, position);
    const struct answer answer = door_ask(door, text_span(&line), reply);
    text_free(&line);
    *items = reply_read(text_span(reply)).body;
    return answer.status == ANSWER_REPLIED && answer.error == ERROR_NONE;
}

static long value_of(struct door door, struct span position)
{
    struct text reply = {0};
    struct span items;
    const long value =
        ask(door, "value ", position, &reply, &items) ? strtol(items.start, NULL, 10) : NO_ANSWER;
    text_free(&reply);
    return value;
}

/* The values of the options come from another core, whose table fills in another order. */
static void check_mex(struct door door, struct span position)
{
    const long value = value_of(door, position);
    struct text reply = {0};
    struct span items;
    struct span item;
    if (value != NO_ANSWER && value <= LARGEST_CHECKED &&
        ask(door, "moves all=yes max=30 ", position, &reply, &items) &&
        reply_next_item(&items, &item) && span_is(syntax_value(item, "more"), "no")) {
        const struct door other = door_open();
        uint64_t seen = 0;
        long option = 0;
        while (option != NO_ANSWER && reply_next_item(&items, &item)) {
            option = value_of(other, move_words_read(item).to);
            if (option != NO_ANSWER && option <= LARGEST_CHECKED)
                seen |= UINT64_C(1) << option;
        }
        require(option == NO_ANSWER || __builtin_ctzll(~seen) == value,
                "a value is the mex of the moves' values", position, &reply);
        door_close(other);
    }
    text_free(&reply);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Plain numbers are also a list. The third makes loops long enough to be run in blocks. */
    static const char *const heaps[] = {"9", "5 4", "300", "\"abbacab\""};
    const struct span text = {(const char *)data, size};
    if (span_holds(text, '\n'))
        return 0;
    const struct door door = door_open();
    for (size_t i = 0; i < sizeof heaps / sizeof *heaps; i++) {
        struct text position = {0};
        text_append_string(&position, "rule(");
        text_append(&position, text);
        text_format(&position, ") %s", heaps[i]);
        check_mex(door, text_span(&position));
        text_free(&position);
    }
    door_close(door);
    return 0;
}

/* Lines come out of the inbox as they went in, however they are cut up on the way. */
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/net/buffers.h"
#include "support.h"

enum {
    LINE_LIMIT = 3 * PORTION_BYTES
};

static struct memory memory;
static struct buffers buffers = {.memory = &memory};
static const struct buffer_limits limits = {
    .portion = PORTION_BYTES, .longest_line = MIB, .may_grow_line = true};

struct client {
    struct inbox inbox;
    int ends[2];
    struct text seen; /* each line and an LF, with the number of its arrival for a skipped one */
};

static int tear_down(void **state UNUSED)
{
    return memory.used > 0;
}

static void join(struct client *client)
{
    *client = (struct client){0};
    inbox_init(&client->inbox, &buffers);
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, client->ends), 0);
}

/* Takes some of the lines, and then spoils the shared buffer as another client would. */
static void take_turn(struct client *client, size_t limit)
{
    assert_true(inbox_read(&client->inbox, client->ends[0], limit, &limits));
    for (uint64_t left = 1 + test_random_below(4); left > 0; left--) {
        struct span line;
        enum arrival arrival = inbox_next(&client->inbox, &line);
        if (arrival == ARRIVAL_NONE)
            break;
        if (arrival != ARRIVAL_LINE) {
            text_append_word(&client->seen, arrival);
        } else if (test_random_below(2)) {
            struct text taken = inbox_take(&client->inbox, line);
            text_append(&client->seen, text_span(&taken));
            text_free(&taken);
        } else {
            text_append(&client->seen, line);
        }
        text_append_char(&client->seen, '\n');
    }
    inbox_keep(&client->inbox);
    memset(buffers.input, '!', sizeof buffers.input);
}

static void feed(struct client *client, struct span bytes, size_t limit)
{
    while (bytes.length > 0) {
        size_t piece = 1 + test_random_below((size_t)1 << test_random_below(18));
        ssize_t count = write(client->ends[1], bytes.start, MIN(piece, bytes.length));
        bytes = span_skip(bytes, count > 0 ? (size_t)count : 0);
        take_turn(client, limit);
    }
}

static void leave(struct client *client, struct span expected, size_t limit)
{
    close(client->ends[1]);
    while (!client->inbox.has_ended || !client->inbox.is_drained)
        take_turn(client, limit);
    close(client->ends[0]);
    assert_int_equal(client->seen.length, expected.length);
    assert_memory_equal(client->seen.bytes, expected.start, expected.length);
    assert_int_equal(inbox_bytes(&client->inbox), 0);
    text_free(&client->seen);
}

static void add_letters(struct text *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text_append_char(text, (char)('a' + (text->length % 23)));
}

static size_t corner_length(void)
{
    static const size_t corners[] = {
        2, 50, LONG_LINE_BYTES, 2 * LONG_LINE_BYTES, PORTION_BYTES, LINE_LIMIT - 1, 2 * LINE_LIMIT,
    };
    return corners[test_random_below(sizeof corners / sizeof *corners)] + test_random_below(5) - 2;
}

TEST(lines_survive_any_cutting)
{
    for (int round = 0; round < 40; round++) {
        struct text sent = {0};
        struct text expected = {0};
        for (int i = 0; i < 8; i++) {
            size_t length = corner_length();
            add_letters(&sent, length);
            if (length > LINE_LIMIT + 1)
                text_append_word(&expected, ARRIVAL_TOO_LONG);
            else if (length > 0)
                text_append(&expected, span_skip(text_span(&sent), sent.length - length));
            text_append_char(&expected, '\n');
            if (i < 7 || length == 0 || round % 2)
                text_append_char(&sent, '\n');
        }
        struct client client;
        join(&client);
        feed(&client, text_span(&sent), LINE_LIMIT);
        leave(&client, text_span(&expected), LINE_LIMIT);
        text_free(&sent);
        text_free(&expected);
    }
}

TEST(a_long_line_that_gives_way_costs_no_other_line)
{
    struct text line = {0};
    add_letters(&line, LINE_LIMIT / 2);
    struct client client;
    join(&client);
    assert_false(inbox_refuse_long_line(&client.inbox));
    feed(&client, text_span(&line), LINE_LIMIT);
    while (client.inbox.bytes_read < line.length)
        take_turn(&client, LINE_LIMIT);
    assert_true(inbox_refuse_long_line(&client.inbox));

    line.length = 0;
    text_format(&line, "%d\nnext\n", ARRIVAL_NO_ROOM);
    feed(&client, span_of("rest\nnext\n"), LINE_LIMIT);
    leave(&client, text_span(&line), LINE_LIMIT);
    text_free(&line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(lines_survive_any_cutting, tear_down),
        cmocka_unit_test_teardown(a_long_line_that_gives_way_costs_no_other_line, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

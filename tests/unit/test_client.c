/* The client's parts whose corners the real program seldom meets: cut input, and resending. */
#include "support.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

#include "client/input/decoder.h"
#include "client/input/row.h"
#include "client/link/sides.h"

#define BYTES(literal) ((struct span){(literal), sizeof(literal) - 1})

static void assert_span_equal(struct span found, struct span wanted)
{
    assert_int_equal(found.length, wanted.length);
    assert_memory_equal(found.start, wanted.start, wanted.length);
}

static void assert_decodes(struct span raw, size_t piece, struct span wanted)
{
    struct decoder decoder = {0};
    struct text out = {0};
    while (raw.length > 0) {
        size_t length = piece < raw.length ? piece : raw.length;
        text_append(&decoder.raw, (struct span){raw.start, length});
        raw = span_skip(raw, length);
        assert_null(decoder_run(&decoder, false, &out));
    }
    assert_null(decoder_run(&decoder, true, &out));
    assert_span_equal(text_span(&out), wanted);
    text_free(&out);
    decoder_free(&decoder);
}

TEST(a_file_decodes_alike_however_it_is_cut)
{
    const struct span cases[][2] = {
        {BYTES("1\r\n2\r3\n\r\n4"), BYTES("1\n2\n3\n\n4")},
        {BYTES("\xff\xfe"
               "1\0\r\0\n\0\x3d\xd8\x00\xde"),
         BYTES("\ufeff1\n\U0001f600")},
        {BYTES("\xfe\xff\0"
               "1\0\r\0\n\xff\x12"),
         BYTES("\ufeff1\n\uff12")},
        {BYTES("1\0\n\0"
               "2\0"),
         BYTES("1\n2")},
        {BYTES("\xff\xfe\0\0"
               "1\0\0\0\r\0\0\0"),
         BYTES("\ufeff1\n")},
        {BYTES("\xff\xfe"
               "1\0"
               "2"),
         BYTES("\ufeff1\ufffd")},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (size_t piece = 1; piece <= cases[i][0].length; piece++)
            assert_decodes(cases[i][0], piece, cases[i][1]);
}

static struct span random_line(struct text *line, const char *const *pieces, size_t count)
{
    line->length = 0;
    for (uint64_t left = test_random_below(12); left > 0; left--)
        text_append_string(line, pieces[test_random_below(count)]);
    return text_span(line);
}

/* A named separator turns the shortcut off. */
TEST(plain_lines_split_as_any_other_does)
{
    static const char *const pieces[] = {"0", "7", "12345678", " ", " ", "\t", "x"};
    const struct layout layout = {.used = UINT64_MAX, .numbers = UINT64_MAX};
    struct text text = {0};
    struct row quick = {0};
    struct row slow = {0};
    for (int i = 0; i < 20000; i++) {
        struct span line = random_line(&text, pieces, sizeof pieces / sizeof *pieces);
        row_split(&quick, line, &layout, &(struct dialect){0});
        row_split(&slow, line, &layout, &(struct dialect){.separator = ' '});
        assert_span_equal(quick.fields, slow.fields);
        assert_int_equal(quick.count, slow.count);
        assert_span_equal(text_span(&quick.problem), text_span(&slow.problem));
    }
    row_free(&quick);
    row_free(&slow);
    text_free(&text);
}

/* Keeps the runs of digits, with a space after each. */
static struct span digit_runs(struct span span, struct text *runs)
{
    runs->length = 0;
    while (span.length > 0) {
        size_t digits = span_count_digits(span);
        text_append(runs, (struct span){span.start, digits});
        text_append_string(runs, digits > 0 ? " " : "");
        span = span_skip(span, digits > 0 ? digits : 1);
    }
    return text_span(runs);
}

TEST(no_punctuation_joins_cuts_or_drops_a_number)
{
    static const char *const pieces[] = {"1",      "23",     "456",    " ",    "\t",  ",", ";",
                                         "|",      "\"",     "'",      "[",    "]",   "=", "\u00a0",
                                         "\u2009", "\u200b", "\ufeff", "\x1a", "\xff"};
    struct text text = {0};
    struct text before = {0};
    struct text after = {0};
    struct row row = {0};
    size_t accepted = 0;
    for (int i = 0; i < 100000; i++) {
        struct layout layout = {.picks = i % 2, .used = UINT64_MAX, .numbers = UINT64_MAX};
        struct span line = random_line(&text, pieces, sizeof pieces / sizeof *pieces);
        row_split(&row, line, &layout, &(struct dialect){0});
        if (row.problem.length == 0) {
            accepted++;
            assert_span_equal(digit_runs(row.fields, &after), digit_runs(line, &before));
        }
    }
    assert_true(accepted > 10000);
    row_free(&row);
    text_free(&after);
    text_free(&before);
    text_free(&text);
}

static struct span send_all(struct backlog *backlog)
{
    backlog_release(backlog, false);
    struct span sent = backlog_unsent(backlog);
    backlog->sent += sent.length;
    return sent;
}

TEST(after_a_rewind_each_reply_lets_two_more_requests_go)
{
    struct backlog backlog = {0};
    for (const char *name = "abcdef"; *name; name++)
        backlog_add(&backlog, (struct span){name, 1});
    assert_span_equal(send_all(&backlog), BYTES("a\nb\nc\nd\ne\nf\n"));
    assert_span_equal(backlog_take(&backlog), BYTES("a"));

    backlog_rewind(&backlog);
    assert_span_equal(send_all(&backlog), BYTES("b\n"));
    assert_span_equal(send_all(&backlog), BYTES(""));
    assert_span_equal(backlog_take(&backlog), BYTES("b"));
    assert_span_equal(send_all(&backlog), BYTES("c\nd\n"));
    assert_span_equal(backlog_take(&backlog), BYTES("c"));
    assert_span_equal(send_all(&backlog), BYTES("e\nf\n"));
    backlog_free(&backlog);
}

TEST(a_line_refused_early_is_still_sent_to_its_end)
{
    struct backlog backlog = {0};
    backlog_add(&backlog, BYTES("a long line"));
    backlog_release(&backlog, false);
    backlog.sent += strlen("a long ");
    backlog_take(&backlog);
    backlog_add(&backlog, BYTES("b"));
    assert_span_equal(send_all(&backlog), BYTES("line\nb\n"));
    assert_span_equal(backlog_take(&backlog), BYTES("b"));
    backlog_free(&backlog);
}

TEST(pauses_start_short_stay_bounded_and_use_up_the_patience)
{
    struct backoff backoff = {.patience = 10000};
    assert_true(backoff_pause(&backoff));
    assert_in_range(backoff.spent, 1, 10);
    size_t pauses = 1;
    for (uint64_t before = backoff.spent; backoff_pause(&backoff); before = backoff.spent, pauses++)
        assert_in_range(backoff.spent - before, 1, 400);
    assert_in_range(backoff.spent, 10000, 10400);
    assert_in_range(pauses, 25, 65);
}

static int tcp_option(int descriptor, int level, int name)
{
    int value = 0;
    assert_int_equal(getsockopt(descriptor, level, name, &value, &(socklen_t){sizeof value}), 0);
    return value;
}

TEST(a_vanished_peer_is_noticed_within_a_minute_with_or_without_data_on_its_way)
{
    struct sockaddr_in place = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&place, sizeof place), 0);
    assert_int_equal(listen(listener, 1), 0);
    getsockname(listener, (struct sockaddr *)&place, &(socklen_t){sizeof place});
    char address[32];
    snprintf(address, sizeof address, "tcp:127.0.0.1:%d", ntohs(place.sin_port));

    int connection = endpoint_connect(address, 10).socket;
    int timeout = tcp_option(connection, IPPROTO_TCP, TCP_USER_TIMEOUT);
    assert_true(timeout > 0 && timeout <= 60000);
    assert_true(tcp_option(connection, SOL_SOCKET, SO_KEEPALIVE));
    assert_true(tcp_option(connection, IPPROTO_TCP, TCP_KEEPIDLE) * 1000 < timeout);
    close(connection);
    close(listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_decodes_alike_however_it_is_cut),
        cmocka_unit_test(plain_lines_split_as_any_other_does),
        cmocka_unit_test(no_punctuation_joins_cuts_or_drops_a_number),
        cmocka_unit_test(after_a_rewind_each_reply_lets_two_more_requests_go),
        cmocka_unit_test(a_line_refused_early_is_still_sent_to_its_end),
        cmocka_unit_test(pauses_start_short_stay_bounded_and_use_up_the_patience),
        cmocka_unit_test(
            a_vanished_peer_is_noticed_within_a_minute_with_or_without_data_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The link's parts whose corners the real program seldom meets. */
#include "support.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <unistd.h>

#include "client/link/sides.h"

#define BYTES(literal) ((struct span){(literal), sizeof(literal) - 1})

static void assert_span_equal(struct span found, struct span wanted)
{
    assert_int_equal(found.length, wanted.length);
    assert_memory_equal(found.start, wanted.start, wanted.length);
}

static struct span send_all(struct backlog *backlog)
{
    struct span sent = backlog_unsent(backlog, false);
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
    text_free(&backlog.lines);
}

TEST(a_line_refused_early_is_still_sent_to_its_end)
{
    struct backlog backlog = {0};
    backlog_add(&backlog, BYTES("a long line"));
    backlog_unsent(&backlog, false);
    backlog.sent += strlen("a long ");
    backlog_take(&backlog);
    backlog_add(&backlog, BYTES("b"));
    assert_span_equal(send_all(&backlog), BYTES("line\nb\n"));
    assert_span_equal(backlog_take(&backlog), BYTES("b"));
    text_free(&backlog.lines);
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
        cmocka_unit_test(after_a_rewind_each_reply_lets_two_more_requests_go),
        cmocka_unit_test(a_line_refused_early_is_still_sent_to_its_end),
        cmocka_unit_test(pauses_start_short_stay_bounded_and_use_up_the_patience),
        cmocka_unit_test(
            a_vanished_peer_is_noticed_within_a_minute_with_or_without_data_on_its_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

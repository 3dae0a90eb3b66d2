"""No client, however greedy or broken, costs the others an answer or the daemon a resource."""

import resource
from contextlib import ExitStack, suppress

import pytest
from harness import wait_until
from probes import (
    ENDLESS,
    LISTING,
    MIB,
    MODEST,
    WORDY,
    descriptors,
    nothing_leaks,
    send_until_blocked,
    has_reply,
    wait_for_reply,
    wait_for_stats,
    wait_until_asleep,
)

pytestmark = pytest.mark.threads


def connect_many(stack, daemon, count):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if hard < count + 100:
        pytest.skip(f"only {hard} descriptors are allowed")
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    return [stack.enter_context(daemon.connect()) for _ in range(count)]


@pytest.mark.parametrize(
    "request_line, setting",
    [
        ("classify fibonacci 10^10^10", "limits.digits"),
        ("classify fibonacci F99999999999", "limits.digits"),
        ("losing max=10^18 fibonacci", "limits.reply_mib"),
        ("zeckendorf 10^499999", "limits.reply_mib"),
    ],
)
def test_a_request_past_a_limit_gets_one_error(start_daemon, request_line, setting):
    daemon = start_daemon("limits = { reply_mib = 2; memory_mib = 32; };")
    error, pong = daemon.ask_all([request_line, "ping"])
    assert error.startswith("err limit ") and setting in error
    assert pong == "ok pong"


def test_an_endless_line_is_refused_before_it_ends(start_daemon):
    daemon = start_daemon("limits = { line_mib = 8; memory_mib = 32; };")
    with nothing_leaks(daemon), daemon.connect() as connection:
        connection.send("classify nim " + "1" * 8 * MIB)
        assert "limits.line_mib = 8" in connection.read()
        block = b"1" * MIB
        for _ in range(128):
            connection.send(block)
        assert daemon.stats()["memory_bytes"] < 10 * MIB
        assert connection.exchange("\nping\n") == ["ok pong"]


def test_work_that_can_never_fit_names_the_memory(start_daemon):
    error = start_daemon("limits = { memory_mib = 16; };").ask("move wythoff 10^9000000 5")
    assert error.startswith("err limit ") and "limits.memory_mib = 16" in error


def test_a_line_that_can_never_fit_names_the_memory(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; };")
    error, pong = daemon.ask_all(["classify nim " + "1" * 12 * MIB, "ping"])
    assert error.startswith("err limit ") and "limits.memory_mib = 16" in error
    assert pong == "ok pong"


def test_a_hundred_clients_in_the_middle_of_long_lines(start_daemon):
    """The proportions of 60 MiB lines under the default limits, at a sixteenth of the size."""
    daemon = start_daemon("limits = { line_mib = 4; memory_mib = 64; };")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        clients = connect_many(stack, daemon, 100)
        for piece in [b"classify bachet:9 ", *[b"1" * (MIB * 15 // 16)] * 4]:
            for client in clients:
                client.send(piece)
        assert watcher.ask("classify bachet:9 " + "1" * 500_000) == "ok N"
        replies = [client.exchange("0\nping\n") for client in clients]
    assert all(pong == "ok pong" for _, pong in replies)
    assert {first[:8] for first, _ in replies} == {"ok P", "err busy"}


def test_one_pipeline_of_long_lines_does_not_crowd_itself_out(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 32; }; workers = 8;")
    assert daemon.ask_all(["classify bachet:9 " + "1" * 2 * MIB] * 24) == ["ok N"] * 24


def test_one_pipeline_of_hungry_work_does_not_crowd_itself_out(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; }; workers = 16;")
    assert daemon.ask_all(["classify fibonacci F2000000"] * 16) == ["ok P"] * 16


def test_a_pipeline_of_hungry_work_with_long_replies_is_answered_whole(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; }; workers = 16;")
    replies = daemon.ask_all(["move wythoff 10^100000 5"] * 8)
    assert replies == ["ok N heap=1 take=" + "9" * 99_999 + "7 to wythoff 3 5"] * 8


def test_later_replies_do_not_crowd_out_the_request_that_they_wait_for(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; }; workers = 4;")
    counts = [400_000, 70_000, 70_001, 70_002]
    replies = daemon.ask_all(f"values max={count} nim" for count in counts)
    assert [reply.rpartition(" ; ")[2] for reply in replies] == [f"{n - 1} {n - 1}" for n in counts]


def test_four_thousand_clients_at_once(start_daemon):
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    daemon = start_daemon(wrapper=["prlimit", f"--nofile=1024:{hard}"])
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        booked = watcher.stats()["memory_bytes"]
        clients = connect_many(stack, daemon, 4000)
        for n, client in enumerate(clients):
            client.send(f"value nim {n}\n")
        assert [client.read() for client in clients] == [f"ok {n}" for n in range(4000)]
        wait_for_stats(watcher, clients=4001, memory_bytes=booked)


def test_one_client_too_many_is_told_so(start_daemon):
    daemon = start_daemon("limits = { clients = 2; };")
    with nothing_leaks(daemon) as watcher, daemon.connect() as second:
        with daemon.connect() as third:
            (refusal,) = third.read_all()
        assert refusal.startswith("err busy ") and "limits.clients = 2" in refusal
        assert second.ask("ping") == "ok pong"
        assert watcher.stats()["clients_refused"] == 1


def test_a_refused_client_may_write_before_it_reads(start_daemon):
    """nc and socat do, and give up if the write fails."""
    daemon = start_daemon("limits = { clients = 1; };")

    def can_write():
        with daemon.connect() as refused:
            assert len(refused.read_all()) == 1
            with suppress(BrokenPipeError):  # this test was held up for too long
                return refused.socket.send(b"ping\n")

    with daemon.connect():
        assert any(can_write() for _ in range(3))


def test_with_no_descriptors_left_newcomers_are_told_so(start_daemon):
    daemon = start_daemon(wrapper=["prlimit", "--nofile=32"])
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        clients = connect_many(stack, daemon, 60)
        for client in clients[30:]:
            (refusal,) = client.read_all()
            assert refusal.startswith("err busy ") and "descriptors = 32" in refusal
        assert clients[0].ask(MODEST) == "ok P"
        daemon.reload("workers = 3;")
        assert watcher.stats()["workers"] == 3
        wait_until_asleep(daemon)


def test_a_failing_accept_is_tried_again_without_spinning(daemon):
    limits = resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, (descriptors(daemon) - 1, limits[1]))
    with daemon.connect() as waiting:
        wait_until(lambda: "cannot accept" in daemon.log(), "accept() to fail")
        wait_until_asleep(daemon)
        resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, limits)
        assert waiting.ask("ping") == "ok pong"


def test_polling_for_the_next_request_ends(start_daemon):
    daemon = start_daemon("poll_microseconds = 1000;")
    with daemon.connect() as connection:
        assert {connection.ask("ping") for _ in range(500)} == {"ok pong"}
        wait_until_asleep(daemon)


def test_a_client_that_does_not_read_is_not_read_and_loses_nothing(daemon):
    with nothing_leaks(daemon) as watcher, daemon.connect() as deaf:
        sent = send_until_blocked(deaf, "ping")
        assert watcher.stats()["memory_bytes"] < 4 * MIB
        wait_until_asleep(daemon)
        replies = deaf.exchange("ping\n"[sent % 5 :])
        assert replies == ["ok pong"] * (sent // 5 + 1)


def test_unread_replies_from_workers_are_bounded_too(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 64; }; workers = 2;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as deaf:
        deaf.send(f"{WORDY}\n" * 200)
        wait_for_reply(deaf)
        wait_for_stats(watcher, deferred=200, workers_busy=0)
        assert watcher.stats()["queue"] > 180
        assert watcher.ask(MODEST) == "ok P"
        assert all(deaf.read().startswith("ok N ") for _ in range(8))


def test_one_client_that_does_not_read_costs_nobody_a_reply(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 64; }; workers = 8;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as deaf:
        deaf.send(f"{LISTING}\n" * 8)
        wait_for_reply(deaf)
        wait_for_stats(watcher, workers_busy=0)
        listing = watcher.ask(LISTING)
        assert listing.endswith(" ; 199999 199999")
        assert [reply == listing for reply in deaf.exchange("")] == [True] * 8


def test_many_clients_that_never_read_stay_within_the_memory(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 32; };")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        for client in connect_many(stack, daemon, 100):
            client.send("help\n" * 5000)
        wait_until_asleep(daemon)
        assert watcher.ask(MODEST) == "ok P"
        assert watcher.stats()["memory_bytes"] < 28 * MIB


@pytest.mark.parametrize("first", ["", "values max=30000 nim\n"], ids=["begun", "not begun"])
def test_unread_replies_give_way_to_work(start_daemon, first):
    """A reply that is partly sent takes its connection with it."""
    daemon = start_daemon("limits = { memory_mib = 32; };")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        clients = connect_many(stack, daemon, 9)
        for count, client in enumerate(clients, 1):
            client.send(f"{first}values max=100000 nim\n")
            wait_for_stats(watcher, requests_values=count * (2 if first else 1))
        assert watcher.ask("values max=300000 nim").endswith(" ; 299999 299999")
        stats = watcher.stats()
        if first:
            assert {client.exchange("")[1][:8] for client in clients} == {"ok 0 0 ;", "err busy"}
            assert stats["clients_stalled"] == 0
        else:
            assert 0 < stats["clients_stalled"] < 9
            assert "its unread replies hold too much" in daemon.log()


def test_only_stuck_clients_are_dropped(start_daemon):
    daemon = start_daemon("limits = { stall_seconds = 1; line_mib = 1; };")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        idle, waiting, short, long, skipped, deaf = connect_many(stack, daemon, 6)
        waiting.send(f"{ENDLESS}\npi")
        short.send("value nim 12")
        long.send("value nim " + "1" * 100_000)
        skipped.send("1" * 2 * MIB)
        deaf.send(f"{WORDY}\n")
        assert short.read_all() == long.read_all() == []
        assert len(skipped.read_all()) == 1
        wait_for_stats(watcher, clients_stalled=4, clients=3)
        assert idle.ask("ping") == "ok pong"
        assert not has_reply(waiting)
    assert "in mid-line" in daemon.log() and "does not read" in daemon.log()


STATES = {
    "idle": "",
    "with a reply unread": "ping\n",
    "in a short line": "classify nim 1",
    "in a long line": "classify nim " + "1" * 500_000,
    "in a line that is skipped": "1" * 2 * MIB,
    "with work running": f"{ENDLESS}\n",
    "with work waiting": f"{ENDLESS}\nping\n" * 9,
    "with too much work to be read": f"{ENDLESS}\n" * 2000,
    "with a reply half sent": f"{WORDY}\n" * 3,
    "after quit": "quit\nping\n",
    "before quit is answered": f"{ENDLESS}\nquit\n",
}


@pytest.mark.parametrize("half_close_first", [False, True])
def test_a_disconnect_in_each_state(start_daemon, half_close_first):
    daemon = start_daemon("limits = { line_mib = 1; request_seconds = 600; }; workers = 32;")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        for client, sent in zip(connect_many(stack, daemon, len(STATES)), STATES.values()):
            client.send(sent)
            if half_close_first:
                client.half_close()
            if sent.startswith(WORDY):
                client.socket.recv(1)
            assert watcher.ask("ping") == "ok pong"
        wait_until_asleep(daemon)

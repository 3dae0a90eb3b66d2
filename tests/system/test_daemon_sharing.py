"""The policy for sharing, as clients see it: by the order of events, never by the clock."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import pytest
from harness import SCALE, wait_until
from probes import (
    ENDLESS,
    LISTING,
    MIB,
    MODEST,
    SANITIZED,
    connect_as,
    has_reply,
    nothing_leaks,
    processor_seconds,
    wait_for_stats,
)

pytestmark = pytest.mark.threads

PATIENT = "limits = { request_seconds = 600; };"
OTHER_USER = 54321
# The first books nearly all of the default memory for many seconds, and the second needs the rest.
HOG = "value scan=22000 wythoff 22000 21999"
HUNGRY = "classify fibonacci F6000000"


def test_one_pipeline_uses_every_worker_and_others_are_still_answered(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 3;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as greedy:
        greedy.send(f"{ENDLESS}\n" * 5)
        wait_for_stats(watcher, workers_busy=3, queue=2)
        assert watcher.ask("ping") == "ok pong"
        assert watcher.ask(MODEST) == "ok P"


@pytest.fixture(params=["another user", "the same user"])
def newcomer(request):
    """Connects to a daemon whose other clients are the user who runs the tests."""
    if request.param == "another user":
        return lambda daemon: connect_as(daemon, OTHER_USER)
    return lambda daemon: daemon.connect()


def send_each(stack, daemon, requests):
    clients = [stack.enter_context(daemon.connect()) for _ in requests]
    for client, request in zip(clients, requests):
        with suppress(BrokenPipeError):  # one that is turned away may be closed already
            client.send(request + "\n")
    return clients


def test_a_pipeline_that_holds_every_worker_gives_one_up(start_daemon, newcomer):
    daemon = start_daemon(PATIENT + "workers = 2;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as greedy, newcomer(daemon) as other:
        greedy.send(f"{ENDLESS}\n" * 5)
        wait_for_stats(watcher, workers_busy=2, queue=3)
        other.send(f"{ENDLESS}\n")
        wait_for_stats(watcher, workers_busy=2, queue=4)


@pytest.mark.parametrize("clients", [2, 40])
def test_modest_requests_do_not_wait_for_huge_ones(start_daemon, newcomer, clients):
    daemon = start_daemon(PATIENT + "workers = 1;")
    huge = [f"period scan=1e9 octal:0.{'0' * (2 + n)}7" for n in range(clients)]
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        waiting = send_each(stack, daemon, huge)
        wait_for_stats(watcher, workers_busy=2, queue=clients - 2)
        modest = stack.enter_context(newcomer(daemon))
        assert modest.ask("value kayles 1000") == "ok 1"
        assert modest.ask(MODEST) == "ok P"
        assert not any(map(has_reply, waiting))


def test_a_step_that_cannot_end_in_time_does_not_wait_for_a_worker(start_daemon):
    limits = "request_seconds = 10; digits = 1000000000; reply_mib = 4096; memory_mib = 8192;"
    daemon = start_daemon(f"limits = {{ {limits} }}; workers = 2;")
    with nothing_leaks(daemon) as watcher, ExitStack() as stack:
        waiting = send_each(stack, daemon, [ENDLESS] * 2)
        wait_for_stats(watcher, workers_busy=2)
        assert watcher.ask("value nim 3^2000000000").startswith("err timeout ")
        assert not any(map(has_reply, waiting))


@pytest.mark.skipif(SANITIZED, reason="a sanitizer maps terabytes")
def test_jobs_wait_where_the_system_allows_few_threads(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 2;", wrapper=["prlimit", f"--as={96 * MIB}"])
    with nothing_leaks(daemon) as watcher, daemon.connect() as late:
        with ExitStack() as stack:
            send_each(stack, daemon, [ENDLESS] * 20)
            wait_until(lambda: "warning: cannot start a worker" in daemon.log(), "the last thread")
            late.send(f"{MODEST}\n")
            wait_for_stats(watcher, deferred=21)
        assert late.read() == "ok P"


def test_a_paused_job_builds_on_for_whoever_waits_for_its_table(start_daemon):
    """The builder's client does not read, so it has no worker of its own."""
    daemon = start_daemon("limits = { memory_mib = 64; stall_seconds = 600; }; workers = 2;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as deaf:
        deaf.send(f"{LISTING}\n{ENDLESS}\n")
        wait_for_stats(watcher, requests_values=1, workers_busy=0, queue=1)
        heap = watcher.stats()["table_reached"] + 2000
        assert watcher.ask(f"value officers {heap}").startswith("ok ")
        assert watcher.stats()["requests_period"] == 0


def test_a_modest_state_of_a_rule_does_not_wait_for_a_huge_one(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 2;")
    rule = "rule(n, m -> (n-k, m) for k in 1..min(n, m) if gcd(n, k) == 1)"
    with nothing_leaks(daemon) as watcher, daemon.connect() as huge:
        huge.send(f"value search=1e9 {rule} 1000000/50000\n")
        wait_until(lambda: watcher.stats()["table_reached"] > 0, "the table to be built")
        assert watcher.ask(f"classify {rule} 50/1") == "ok P"
        assert not has_reply(huge)


def test_clients_that_wait_for_one_table_get_what_one_alone_gets(start_daemon):
    heap = 14001 if SCALE > 1 else 999
    daemon = start_daemon("workers = 8;")
    rule = "rule(n, id -> (n-k, id) for k in 1..n if gcd(n, k) == 1)"
    with ExitStack() as stack:
        clients = send_each(stack, daemon, [f"value {rule} {heap} {i}" for i in range(8)])
        assert [client.read() for client in clients] == ["ok 2"] * 8


def test_time_without_a_core_does_not_count_towards_the_deadline(start_daemon):
    daemon = start_daemon("limits = { request_seconds = 1; };")
    with daemon.connect() as watcher, daemon.connect() as client:
        client.send(f"{ENDLESS}\n")
        wait_until(lambda: watcher.stats()["table_reached"] > 2000, "the job to be under way")
        daemon.signal(signal.SIGSTOP)
        time.sleep(1.1)
        daemon.signal(signal.SIGCONT)
        assert client.read().startswith("err timeout ")
        assert processor_seconds(daemon) >= 0.9


def wait_for_hog(watcher):
    wait_until(lambda: watcher.stats()["tables_bytes"] > 970 * MIB, "the table to be booked")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer is slow to hand out a gigabyte")
def test_a_job_that_holds_the_last_memory_gives_way_and_starts_again(start_daemon, newcomer):
    daemon = start_daemon(PATIENT + "workers = 2;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as hog, newcomer(daemon) as other:
        hog.send(f"{HOG}\n")
        wait_for_hog(watcher)
        assert other.ask(HUNGRY).startswith("ok ")
        wait_for_hog(watcher)
        assert not has_reply(hog)


@pytest.mark.skipif(SANITIZED, reason="a sanitizer is slow to hand out a gigabyte")
def test_a_job_that_must_give_way_again_and_again_is_told_so(start_daemon):
    daemon = start_daemon("limits = { request_seconds = 2; }; workers = 2;")
    with daemon.connect() as hog, daemon.connect() as other:
        hog.send(f"{HOG}\n")

        def has_ended():
            time.sleep(0.3)
            other.ask(HUNGRY)
            return has_reply(hog)

        wait_until(has_ended, "the refusal")
        assert hog.read().startswith("err busy ")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer takes the whole deadline to fill the memory")
def test_a_job_that_another_user_keeps_out_does_not_wait_for_ever(start_daemon):
    """The other holds less, and keeps it: a paused job, and a reply that is not read."""
    limits = "limits = { memory_mib = 64; stall_seconds = 600; request_seconds = %d; };"
    config = limits + "workers = 2;"
    daemon = start_daemon(config % 600)
    with nothing_leaks(daemon) as watcher, connect_as(daemon, OTHER_USER) as deaf:
        deaf.send(f"values max=600000 nim\n{ENDLESS}\n")
        wait_for_stats(watcher, requests_values=1, workers_busy=0, queue=1)
        daemon.reload(config % 2)
        assert watcher.ask("classify nim" + " 2^8000000" * 37).startswith("err busy ")


@pytest.mark.parametrize(
    "config, wrapper", [("limits = { clients = 20; };", []), ("", ["prlimit", "--nofile=32"])]
)
def test_no_user_holds_the_last_connections(start_daemon, config, wrapper):
    daemon = start_daemon(config, wrapper=wrapper)
    with ExitStack() as stack:
        greedy = send_each(stack, daemon, ["ping"] * 30)
        held = [client for client in greedy if client.read() == "ok pong"]
        assert 15 < len(held) < 30
        others = [stack.enter_context(connect_as(daemon, OTHER_USER)) for _ in range(30)]
        refused = [other for other in others[20:] if other.read().startswith("err busy ")]
        half = len(held) // 2
        assert len(refused) == 10 and others[half].read().startswith("err busy ")
        assert [other.ask("ping") for other in others[:half]] == ["ok pong"] * half
        displaced = [client for client in held if has_reply(client)]
        assert len(displaced) == half
        assert all(client.read().startswith("err busy ") for client in displaced)


def test_one_users_long_lines_give_way_to_anothers_work(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 32; };")
    with nothing_leaks(daemon), ExitStack() as stack, connect_as(daemon, OTHER_USER) as other:
        hoarders = [stack.enter_context(daemon.connect()) for _ in range(9)]
        for hoarder in hoarders:
            hoarder.send("classify bachet:9 " + "1" * (2 * MIB - 100))
        assert other.ask("classify bachet:9 " + "1" * 3 * MIB) == "ok N"
        assert {hoarder.exchange("\n")[0][:8] for hoarder in hoarders} == {"ok N", "err busy"}


def test_work_ends_at_its_deadline_and_a_half_close_cancels_nothing(start_daemon):
    daemon = start_daemon("limits = { request_seconds = 1; };")
    error, pong = daemon.ask_all([ENDLESS, "ping"])
    assert error.startswith("err timeout ") and "limits.request_seconds = 1" in error
    assert pong == "ok pong"
    assert "warning: err timeout after" in daemon.log()


def test_work_for_a_client_that_has_gone_is_cancelled(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 1;")
    with daemon.connect() as watcher:
        with daemon.connect() as leaving:
            leaving.send(f"{ENDLESS}\n" * 3)
            wait_for_stats(watcher, workers_busy=1, queue=2)
        wait_for_stats(watcher, workers_busy=0, queue=0, cancelled=3, requests_period=0)


def test_concurrent_pipelines_each_get_their_own_replies(start_daemon):
    daemon = start_daemon("workers = 3;")

    def converse(client):
        takes = [1000 * client + n for n in range(1, 60)]
        replies = daemon.ask_all(f"move brief=yes nim F40000 F40000+{take}" for take in takes)
        return replies == [f"ok N heap=2 take={take}" for take in takes]

    with nothing_leaks(daemon) as watcher, ThreadPoolExecutor(8) as pool:
        assert all(pool.map(converse, range(8)))
        assert watcher.stats()["deferred"] == 8 * 59

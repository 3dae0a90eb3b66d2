"""Heavy requests: sharing the workers, deadlines and cancellation."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from probes import ENDLESS, MODEST, nothing_leaks, wait_for_stats

pytestmark = pytest.mark.threads

PATIENT = "limits = { request_seconds = 600; };"


def test_one_pipeline_uses_every_worker_and_others_are_still_answered(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 3;")
    with nothing_leaks(daemon) as watcher, daemon.connect() as greedy:
        greedy.send(f"{ENDLESS}\n" * 5)
        wait_for_stats(watcher, workers_busy=3, queue=2)
        assert watcher.ask("ping") == "ok pong"
        assert watcher.ask(MODEST) == "ok P"


def test_a_pipeline_that_holds_every_worker_gives_way(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 2;")
    with daemon.connect() as watcher, daemon.connect() as greedy, daemon.connect() as newcomer:
        greedy.send(f"{ENDLESS}\n" * 5)
        wait_for_stats(watcher, workers_busy=2, queue=3)
        newcomer.send(f"{ENDLESS}\n")
        wait_for_stats(watcher, workers_busy=3, queue=3)


def test_a_modest_request_does_not_wait_for_a_worker(start_daemon):
    daemon = start_daemon(PATIENT + "workers = 1;")
    with daemon.connect() as watcher, daemon.connect() as first, daemon.connect() as second:
        first.send(f"{ENDLESS}\n")
        second.send(f"{ENDLESS}\n")
        wait_for_stats(watcher, workers_busy=1, queue=1)
        assert watcher.ask(MODEST) == "ok P"
        assert watcher.ask("value kayles 22") == "ok 6"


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

"""Resident memory stays within limits.memory_mib, in the daemon and under --local."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from harness import GRUNDY, SCALE, SEED, environment, wait_until
from probes import SANITIZED, peak_mib

pytestmark = pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own malloc")

LIMIT = 32


@pytest.fixture(params=["daemon", "local"])
def program(request, start_daemon):
    """Gives a function that asks a list of requests, and the process that answers them."""
    if request.param == "daemon":
        daemon = start_daemon(f"limits = {{ memory_mib = {LIMIT}; }}; workers = 2;")
        yield daemon.ask_all, daemon.pid
    else:
        with local_client() as local:
            yield local


@contextmanager
def local_client():
    command = [GRUNDY, "--local", "--limit", f"memory_mib={LIMIT}"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment(), text=True, **pipes) as client:

        def ask_all(requests):
            with ThreadPoolExecutor(1) as pool:
                replies = pool.submit(lambda: [client.stdout.readline() for _ in requests])
                print(*requests, sep="\n", file=client.stdin, flush=True)
                return replies.result()

        yield ask_all, client.pid


def small_table(number):
    return f"classify rule(n -> n-k for k in [1, {number}] if k*n != 7) 3"


def large_table(number):
    """It takes a good third of the limit."""
    return f"value wythoff:{number} 1900 1700"


def test_after_small_tables_are_evicted_in_random_order(program):
    ask_all, pid = program
    numbers = list(range(2, 15000))
    shuffled = Random(SEED).sample(numbers, len(numbers))
    requests = [*map(small_table, numbers + shuffled), *map(large_table, (2, 3))]
    assert all(reply.startswith("ok ") for reply in ask_all(requests))
    assert LIMIT / 3 < peak_mib(pid) <= LIMIT


def test_under_a_mix_of_small_tables_large_tables_and_long_replies(program):
    ask_all, pid = program
    random = Random(SEED)
    heavy = [
        lambda: f"values max={random.randint(10**4, 10**5)} nim",
        lambda: f"value subtract:2,5,9,{random.randint(30000, 90000)} 300000",
        lambda: f"classify nim 3^{random.randint(10**5, 10**6)} 1",
        lambda: f"value wythoff:{random.randint(2, 50)} {random.randint(300, 1500)} 300",
    ]
    requests = [
        random.choice(heavy)() if random.random() < 0.02 else small_table(random.randint(2, 9999))
        for _ in range(4000 * SCALE)
    ]
    assert all(reply.startswith("ok ") for reply in ask_all(requests))
    assert peak_mib(pid) <= LIMIT


@pytest.mark.parametrize("heaps", [900_000, 5_000_000])
def test_the_copies_of_a_long_line_count_under_local(heaps):
    with local_client() as (ask_all, pid):
        refusal, answer = ask_all(["value nim" + " 7777777" * heaps, "value nim 5"])
        assert refusal.startswith("err ") and answer == "ok 5\n"
        assert peak_mib(pid) <= LIMIT


def test_a_long_line_leaves_its_memory_to_later_requests():
    with local_client() as (ask_all, _):
        ask_all(["value nim" + " 7777777" * 900_000])
        assert ask_all(["value wythoff:2 2400 2300"])[0].startswith("ok ")  # most of the limit


NO_BREAK = "\u00a0"
ROUNDS = 100_000


@pytest.mark.parametrize(
    "words, text, last",
    [
        (
            ["classify", "bachet:{k}", "--head", "k m", "--records", "m"],
            f"3{NO_BREAK}0\n" * ROUNDS + "3 1\n8\n",
            "P",
        ),
        (["value", "nim", "--sized"], f"{2 * ROUNDS}\n" + f"1{NO_BREAK}2\n" * ROUNDS, "0"),
        (["classify", "rule(n, m=0 -> (n-1, m) if n)"], "n,m\nm,n\n" * ROUNDS + "0,3\n", "N"),
        (["play", "nim", "3", "4"], "y\n" + "hint\n1 9\n1 1\nundo\n" * 2000 + "show\n", "nim 3 4"),
    ],
    ids=["heads", "one record", "titles", "play"],
)
def test_lines_that_make_no_record_and_no_move_take_no_memory(words, text, last):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [GRUNDY, "--local", *words]
    with ThreadPoolExecutor(1) as pool:
        with subprocess.Popen(command, env=environment(), encoding="utf-8", **pipes) as client:
            pool.submit(print, text, end="", file=client.stdin, flush=True)
            assert f"{last}\n" in client.stdout
            assert peak_mib(client.pid) < 16


def test_a_law_leaves_no_table_behind_even_if_its_client_hangs_up(daemon):
    before = daemon.stats()["tables_bytes"]
    assert daemon.ask("law rule(n -> n-1 if n > 0; n//2 if n > 0)").startswith("ok proved ")
    assert daemon.stats()["tables_bytes"] == before
    with daemon.connect() as client:
        client.send("law rule(n -> n-k*k for k in 1..isqrt(n))\n")
        wait_until(lambda: daemon.stats()["tables_bytes"] > before, "a table")
    wait_until(lambda: daemon.stats()["tables_bytes"] == before, "the tables to be freed")

"""What one request may spend is its own affair: not that of earlier requests, nor of a reload."""

import pytest
from harness import GRUNDY, run
from probes import MIB, SANITIZED, WORDY, wait_for_stats


def test_an_idle_daemon_never_says_busy(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; };")
    counts = [10**6, *range(20_000, 200_000, 20_000)]
    replies = [daemon.ask(f"sample max={n} heaps=3 outcome=P upto=10^6 nim") for n in counts]
    assert {reply[:3] == "ok " or reply[:10] for reply in replies} == {True, "err limit "}


def test_an_earlier_request_never_spoils_a_later_one(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 24; };")
    listing = "values upto=500000 subtract:fibonacci"
    before = daemon.ask(listing)
    assert before.startswith("ok ")
    for heap in range(1_000_000, 2_200_000, 400_000):
        daemon.ask(f"value subtract:fibonacci {heap}")
        assert daemon.ask(listing) == before


def test_a_long_line_takes_the_room_of_cached_tables(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 16; };")
    for take in range(5, 12):
        assert daemon.ask(f"value wythoff:{take} 700 600").startswith("ok ")
    assert daemon.stats()["tables_bytes"] > 5 * MIB
    assert daemon.ask("classify bachet:9 " + "1" * 3 * MIB) == "ok N"
    assert daemon.stats()["tables_bytes"] < 5 * MIB


def test_a_flood_of_moves_is_refused_without_evicting_a_table(start_daemon):
    daemon = start_daemon("limits = { memory_mib = 64; reply_mib = 16; };")
    assert daemon.ask("value grundy 1000").startswith("ok ")
    assert "limits.reply_mib" in daemon.ask("moves brief=yes max=10^12 kayles 10^12")
    assert daemon.stats()["tables"] == 2


def test_many_moves_that_do_fit_are_all_listed(daemon):
    reply = daemon.ask("moves all=yes brief=yes max=10^12 nim 120000")
    takes = (f"take={take}" for take in range(1, 120_001))
    assert reply == " ; ".join(["ok N count=120000 more=no", *takes])


def test_a_request_keeps_the_memory_limit_that_it_started_with(start_daemon):
    daemon = start_daemon("workers = 1;")
    hungry = "values max=1000000 nim"
    with daemon.connect() as watcher, daemon.connect() as client:
        client.send(f"{WORDY}\n" * 2 + f"{hungry}\n")
        wait_for_stats(watcher, deferred=3)
        daemon.reload("limits = { memory_mib = 16; };")
        assert "limits.memory_mib = 16" in watcher.ask(hungry)
        assert client.exchange("")[2].endswith(" ; 999999 999999")


def test_a_step_that_would_end_long_past_the_deadline_is_not_begun(start_daemon):
    daemon = start_daemon("limits = { request_seconds = 1; digits = 100000000; };")
    assert daemon.ask("value nim 2^200000000").startswith("err timeout ")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer maps terabytes")
@pytest.mark.parametrize("limit", ["--as", "--data"])
def test_both_programs_heed_a_limit_on_address_space(start_daemon, limit):
    wrapper = ["prlimit", f"{limit}={256 * MIB}"]
    request = ["value", "nim", *["2^30000000"] * 120]
    daemon = start_daemon(wrapper=wrapper)
    assert "the limit on address space leaves only" in daemon.log()
    for reply in daemon.ask_all([" ".join(request)] * 3):
        assert reply.startswith("err limit ") and "address space, 256 MiB" in reply
    assert daemon.ask(" ".join(request[:22])) == "ok 0"
    assert "address space, 256 MiB" in run(*wrapper, GRUNDY, "--local", *request).stderr

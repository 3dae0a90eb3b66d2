"""`stats` and the log."""

import itertools
import os
import re
import subprocess

from harness import GRUNDYD, PATIENCE, SOURCE, Connection, environment, wait_until
from probes import ENDLESS, MIB, MODEST, wait_for_stats


def test_requests_are_counted_by_verb_and_by_error(daemon):
    daemon.ask_all(["ping", "ping", "", "# no", MODEST, "classify nim x", "bogus", "move nim 1"])
    stats = daemon.stats()
    counted = {name: n for name, n in stats.items() if n and re.match("requests|errors", name)}
    assert counted == {
        "requests": 6,
        "requests_ping": 2,
        "requests_classify": 2,
        "requests_move": 1,
        "requests_other": 1,
        "errors": 2,
        "errors_syntax": 1,
        "errors_unknown": 1,
    }
    assert (stats["clients"], stats["clients_accepted"], stats["deferred"]) == (1, 3, 1)
    assert 0 < stats["latency_p50_us"] <= stats["latency_p99_us"] <= stats["latency_max_us"]


def test_tables_are_part_of_the_memory(connection):
    assert connection.stats()["tables"] == 0
    assert connection.ask("value officers 5000").startswith("ok ")
    stats = connection.stats()
    assert stats["tables"] == 1 and 5000 <= stats["tables_bytes"] <= stats["memory_bytes"]


def test_a_growing_table_shows_its_progress(daemon, connection):
    with daemon.connect() as client:
        client.send(f"{ENDLESS}\n")
        wait_until(lambda: connection.stats()["table_reached"] > 0, "some progress")
    wait_for_stats(connection, table_reached=0)


def test_lowering_the_memory_drops_tables(daemon):
    requests = (f"value subtract:2,5,9,{take} 900000" for take in itertools.count(300_001))

    def is_filled():
        assert daemon.ask(next(requests)).startswith("ok ")
        return daemon.stats()["tables_bytes"] > 16 * MIB

    wait_until(is_filled, "the tables to fill")
    daemon.reload("limits = { memory_mib = 16; };")
    wait_until(lambda: daemon.stats()["memory_bytes"] < 12 * MIB, "the tables to be evicted")


def test_the_guide_names_every_item(daemon):
    guide = (SOURCE / "docs/grundyd.md").read_text()
    for name in daemon.stats():
        general = re.sub("^errors_.*", "errors_CODE", re.sub("^requests_.*", "requests_VERB", name))
        assert f"`{general}`" in guide


def test_what_clients_cause_is_rate_limited(start_daemon):
    daemon = start_daemon("limits = { clients = 1; };")
    with daemon.connect():
        for _ in range(200):
            with daemon.connect() as refused:
                assert refused.read().startswith("err busy ")
    daemon.stop()
    written = daemon.log().count("refused a client")
    left_out = sum(map(int, re.findall(r"(\d+) more lines", daemon.log())))
    assert written < 100 and written + left_out == 200


def test_a_request_is_logged_short_and_escaped(start_daemon):
    daemon = start_daemon('log_level = "debug";')
    daemon.ask("classify \x1b[2J\r nim " + "1" * 100_000)
    (line,) = [line for line in daemon.log().splitlines() if "debug" in line]
    assert "'classify \\x1b[2J\\x0d nim" in line and len(line) < 200


def test_the_level_silences_lesser_lines(start_daemon):
    daemon = start_daemon('log_level = "error";')
    daemon.stop()
    assert daemon.log() == ""


def test_the_journal_gets_priorities(tmp_path):
    with (tmp_path / "log").open("w+") as log:
        status = os.fstat(log.fileno())
        for stream in (f"{status.st_dev}:{status.st_ino}", "1:1"):
            env = environment(JOURNAL_STREAM=stream)
            subprocess.run([GRUNDYD, "-t", "-c", "/"], stderr=log, env=env, timeout=PATIENCE)
    lines = (tmp_path / "log").read_text().splitlines()
    assert lines == ["<3>/: Is a directory", "grundyd: error: /: Is a directory"]


def test_it_outlives_the_reader_of_its_log(folder):
    command = [GRUNDYD, "-c", "/dev/null", "-s", folder / "socket"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment()) as process:
        try:
            while b"listening" not in process.stderr.readline():
                assert process.poll() is None
            process.stderr.close()
            with Connection(folder / "socket") as connection:
                assert connection.ask("ping") == "ok pong"
        finally:
            process.terminate()
    assert process.returncode == 0


def test_a_closed_log_does_not_lend_its_descriptor(start_daemon):
    daemon = start_daemon(wrapper=["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh"])
    assert os.readlink(f"/proc/{daemon.pid}/fd/2") == "/dev/null"

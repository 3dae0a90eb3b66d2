"""Finding a daemon, streaming to it, and riding out its refusals and its restarts."""

import itertools
import os
import random
import select
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from client_support import Running, client, fake_daemon, numbered_records
from harness import wait_until


def named(name):
    def serve(lines, send):
        for _ in lines:
            send(f"ok {name}\n")

    return serve


def echo(line):
    """The true reply to `value nim N`."""
    return f"ok {line.split()[-1]}\n"


def test_sockets_are_tried_in_order(folder):
    (folder / "grundy").mkdir()
    variables = {"XDG_RUNTIME_DIR": str(folder), "GRUNDY_SYSTEM_SOCKET": str(folder / "system")}

    def who(*options, **more):
        return client(*options, "value", "nim", "7", **variables, **more).stdout.strip()

    assert who() == "7"
    with fake_daemon(folder / "system", named("system")):
        assert who() == "system"
        with fake_daemon(folder / "grundy/grundy.sock", named("user")):
            assert who(GRUNDY_SOCKET="") == "user"
            with fake_daemon(folder / "named", named("named")) as path:
                assert who(GRUNDY_SOCKET=path) == "named"
                assert who("-s", folder / "system", GRUNDY_SOCKET=path) == "system"
                assert who("--local", GRUNDY_SOCKET=path) == "7"
        assert who() == "system", "a stale socket is passed over"
    assert who() == "7"


@pytest.mark.parametrize("verb", ["ping", "stats"])
def test_the_fallback_does_not_speak_for_a_daemon(verb):
    done = client(verb)
    assert (done.returncode, done.stdout) == (3, "") and "no daemon is running" in done.stderr


@pytest.mark.parametrize(
    "address, cause",
    [
        ("missing", "No such file"),
        ("", "No such file"),
        ("x" * 108, "at most 107 bytes"),
        ("tcp:127.0.0.1", "tcp:HOST:PORT"),
        ("tcp:127.0.0.1:65536", "tcp:HOST:PORT"),
    ],
)
def test_a_named_socket_that_fails_is_an_error(address, cause, folder):
    done = client("-s", address, "value", "nim", "7", cwd=folder)
    assert (done.returncode, done.stdout) == (3, "") and cause in done.stderr


def test_a_closed_port_is_an_error():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        done = client("-s", f"tcp:127.0.0.1:{unheard.getsockname()[1]}", "ping")
    assert done.returncode == 3 and "Connection refused" in done.stderr


# Root is denied too, once it has no capabilities.
POWERLESS = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


@pytest.mark.parametrize("place", ["system", "grundy/grundy.sock"])
def test_permission_denied_is_no_reason_to_fall_back(place, folder):
    (folder / "grundy").mkdir()
    variables = {"XDG_RUNTIME_DIR": str(folder), "GRUNDY_SYSTEM_SOCKET": str(folder / "system")}
    with fake_daemon(folder / place, named(place)) as path:
        os.chmod(path, 0)
        done = client("value", "nim", "7", wrapper=POWERLESS, **variables)
    assert (done.returncode, done.stdout) == (3, "") and "Permission denied" in done.stderr


def test_another_users_runtime_folder_is_passed_over(folder):
    (folder / "closed").mkdir(mode=0)
    variables = {
        "XDG_RUNTIME_DIR": str(folder / "closed"),
        "GRUNDY_SYSTEM_SOCKET": str(folder / "system"),
    }
    assert client("value", "nim", "7", wrapper=POWERLESS, **variables).stdout == "7\n"
    with fake_daemon(folder / "system", named("system")):
        assert client("value", "nim", "7", wrapper=POWERLESS, **variables).stdout == "system\n"
    (folder / "closed").rmdir()


def test_a_stranger_is_not_believed(folder):
    with fake_daemon(folder / "s", lambda lines, send: send("okay then\n")) as path:
        done = client("-s", path, "ping")
    assert (done.returncode, done.stdout) == (3, "") and "does not answer as grundyd" in done.stderr


def test_the_sites_own_games_read_records(start_daemon):
    daemon = start_daemon('games = { classroom = "subtract:1,3,4"; };')
    assert daemon.client("classify", "classroom", input="7\n8\n").stdout == "P\nN\n"


@pytest.fixture(params=["daemon", "local"])
def where(request):
    return (
        ["--local"]
        if request.param == "local"
        else ["-s", request.getfixturevalue("daemon").socket]
    )


def test_a_long_stream_keeps_its_order_around_a_bad_line(where):
    requests = [f"value nim {number}" for number in range(100_000)]
    requests[54_321] = "value nim x"
    done = client(*where, input="\n".join(requests))
    replies = done.stdout.splitlines()
    assert done.returncode == 2 and replies.pop(54_321).startswith("err syntax ")
    assert replies == [f"ok {number}" for number in range(100_000) if number != 54_321]


def test_requests_and_replies_larger_than_the_sockets_buffer(where):
    records = "".join(f"{digit * 1_000_000}\n" for digit in "123")
    done = client(*where, "move", "nim", "--win", "{1}", "--lose", "", input=records)
    assert (done.returncode, done.stdout == records) == (0, True)


def test_a_line_past_the_daemons_limit_costs_one_row(start_daemon):
    daemon = start_daemon("limits = { line_mib = 1; };")
    done = daemon.client("value", "nim", input=f"1\n{'7' * 3_000_000}\n3\n")
    assert (done.returncode, done.stdout) == (2, "1\nerror\n3\n") and "line_mib" in done.stderr


@pytest.mark.parametrize(
    "arguments, exchanges",
    [
        ([], [("value nim 5", "ok 5"), ("# note\nping", "ok pong")]),
        (["value", "nim"], [("5", "5"), ("x", "error"), ("1,002", "error"), ("6\r", "6")]),
        (["value", "nim", "--sized"], [("2\n1 2", "3"), ("1 4", "4")]),
    ],
)
def test_a_coprocess_gets_each_reply_at_once(where, arguments, exchanges):
    with Running(*where, *arguments) as running:
        assert [(line, running.ask(line)) for line, _ in exchanges] == exchanges


def test_the_terminator_needs_no_end_of_input(where):
    with Running(*where, "value", "nim", "--until", "0") as running:
        running.send("5\n0\n")
        assert (running.process.wait(), running.read()) == (0, "5")


def test_input_is_not_read_far_ahead_of_the_replies(folder):
    """This is what keeps memory flat."""
    (folder / "in").write_text("1\n" * 4_000_000)
    positions = []

    def answer_some(lines, send):
        for line in itertools.islice(lines, 50_000):
            send(echo(line))
        positions.append(os.lseek(records.fileno(), 0, os.SEEK_CUR))

    with open(folder / "in") as records, fake_daemon(folder / "s", answer_some) as path:
        arguments = ["-s", path, "--retry", "0", "value", "nim"]
        with Running(*arguments, stdin=records, stdout=subprocess.DEVNULL) as running:
            status, _, _ = running.finish()
    assert status == 3 and 100_000 <= positions[0] < 500_000


def test_a_closed_pipe_ends_the_run_in_silence(where, folder):
    path, _ = numbered_records(folder, 100_000)
    with Running(*where, "value", "nim", "-i", path) as running:
        assert running.read() == "0"
        running.process.stdout.close()
        assert (running.process.wait(), running.process.stderr.read()) == (-signal.SIGPIPE, "")


@pytest.mark.parametrize("seed", range(3))
def test_every_row_comes_once_through_refusals_and_breaks(seed, folder):
    chance = random.Random(seed)
    faults = []

    def unreliable(lines, send):
        for line in lines:
            if chance.random() > 0.005:
                send(echo(line))
                continue
            faults.append(chance.choice(["busy", "full", "cut", "closed"]))
            send({"cut": echo(line)[:-2], "closed": ""}.get(faults[-1], "err busy no room\n"))
            if faults[-1] != "busy":
                return

    path, wanted = numbered_records(folder, 4000)
    with fake_daemon(folder / "s", unreliable) as address:
        done = client("-s", address, "value", "nim", "-i", path)
    assert (done.returncode, done.stderr, done.stdout == wanted) == (0, "", True)
    assert set(faults) == {"busy", "full", "cut", "closed"}


def test_busy_is_retried_a_bounded_number_of_times(folder):
    asked = []

    def busy_for_two(lines, send):
        for line in lines:
            asked.append(line)
            send("err busy no room\n" if line.endswith("2") else echo(line))

    with fake_daemon(folder / "s", busy_for_two) as path:
        done = client("-s", path, "--retry", "1", "value", "nim", input="1\n2\n3\n")
    assert (done.returncode, done.stdout, done.stderr) == (2, "1\nerror\n3\n", "stdin:2: no room\n")
    assert 5 <= asked.count("value nim 2") <= 20


def test_a_full_daemon_is_waited_for(start_daemon):
    daemon = start_daemon("limits = { clients = 1; };")
    with daemon.connect() as holder:
        assert holder.ask("ping") == "ok pong"
        refused = daemon.client("--retry", "0", "ping")
        assert refused.returncode == 2 and "limits.clients" in refused.stderr
        before = holder.stats()["clients_refused"]
        with Running("-s", daemon.socket, "--retry", "60", "ping") as running:
            wait_until(lambda: holder.stats()["clients_refused"] > before, "a refusal")
            holder.close()
            assert running.finish() == (0, "pong\n", "")


def test_a_killed_daemon_costs_no_row(daemon, folder):
    path, wanted = numbered_records(folder, 200_000)
    with Running("-s", daemon.socket, "--retry", "60", "value", "nim", "-i", path) as running:
        output = ""
        for _ in range(3):
            output += running.process.stdout.read(200_000)
            daemon.kill()
            daemon.start()
        status, rest, errors = running.finish()
    assert (status, errors, output + rest == wanted) == (0, "", True)
    assert daemon.stats()["requests"] > 1000


def test_a_coprocess_outlives_a_restart(daemon):
    with Running("-s", daemon.socket, "value", "nim") as running:
        assert running.ask("1") == "1"
        daemon.restart()
        assert running.ask("2") == "2"


def test_a_daemon_that_stays_away_leaves_the_place_to_go_on_from(daemon, folder):
    path, wanted = numbered_records(folder, 200_000)
    path.write_text("# a comment\n" + wanted)
    with Running("-s", daemon.socket, "--retry", "1", "value", "nim", "-i", path) as running:
        output = running.process.stdout.read(1000)
        daemon.kill()
        status, rest, errors = running.finish()
    rows = (output + rest).count("\n")
    assert (
        status == 3
        and f"the last record answered was number {rows}, at {path}:{rows + 1}\n" in errors
    )
    resumed = client("--local", "value", "nim", "-i", path, "--skip", str(rows + 1))
    assert output + rest + resumed.stdout == wanted


@pytest.mark.parametrize("arguments", [[], ["value", "nim"]])
def test_a_daemon_that_never_answers_gives_no_row(arguments, folder):
    with fake_daemon(folder / "s", lambda lines, send: next(lines)) as path:
        done = client("-s", path, "--retry", "0", *arguments, input="1\n")
    assert (done.returncode, done.stdout) == (3, "")
    assert "no record of stdin was answered" in done.stderr


def test_answers_are_not_sent_to_the_daemon_when_standard_output_is_closed(daemon):
    done = client("-s", daemon.socket, "ping", wrapper=["sh", "-c", '"$@" >&-', "sh"])
    assert done.returncode == 2 and "cannot write the output" in done.stderr


@pytest.mark.parametrize("stream, record", [("stdout", "{}"), ("stderr", "{}x")])
def test_a_slow_reader_of_a_non_blocking_pipe_gets_every_line(stream, record, folder):
    count = 30_000
    (folder / "in").write_text("".join(record.format(n) + "\n" for n in range(count)))
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    options = {"stdout": subprocess.DEVNULL, stream: writing}
    with Running("--local", "value", "nim", "-i", folder / "in", **options) as running:
        wait_until(lambda: not select.select([], [writing], [], 0)[1], "the pipe to fill")
        stat = Path(f"/proc/{running.process.pid}/stat")
        wait_until(lambda: stat.read_text().rsplit(") ")[-1][0] in "SZ", "it to wait, or to fail")
        os.close(writing)
        with open(reading) as pipe:
            assert len(pipe.readlines()) == count
        assert running.process.wait() == (0 if stream == "stdout" else 2)

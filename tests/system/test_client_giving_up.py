"""When the client gives up on a daemon or on a request, and when it must not."""

import signal
import socketserver
import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest
from client_support import Running, client, fake_daemon, numbered_records
from harness import PATIENCE


@contextmanager
def daemon_for_many(path, answer):
    """Serves connections at once. answer(lines) replies to all that has come, or dies by None."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            rest = ""
            with suppress(ConnectionError):
                while received := self.request.recv(1 << 20):
                    *lines, rest = (rest + received.decode()).split("\n")
                    if (replies := answer(lines)) is None:
                        return
                    self.request.sendall("".join(f"{reply}\n" for reply in replies).encode())

    with socketserver.ThreadingUnixStreamServer(str(path), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield str(path)
        finally:
            server.shutdown()


def test_a_frozen_daemon_ends_the_run(daemon):
    with ExitStack() as stack:
        stream = stack.enter_context(Running("-s", daemon.socket, "--retry", "1", "value", "nim"))
        assert stream.ask("5") == "5"
        daemon.signal(signal.SIGSTOP)
        stack.callback(daemon.signal, signal.SIGCONT)
        patient = stack.enter_context(Running("-s", daemon.socket, "ping"))
        stream.send("6\n")
        single = daemon.client("--retry", "1", "ping")
        assert (single.returncode, single.stdout) == (3, "") and "is frozen" in single.stderr
        status, rest, errors = stream.finish()
        assert (status, rest) == (3, "") and "is frozen" in errors and "number 1, at" in errors
        daemon.signal(signal.SIGCONT)
        assert patient.finish() == (0, "pong\n", "")


def test_a_slow_request_waits_while_the_daemon_answers_pings(folder):
    """A silent daemon is given up on after the time of four pings. A full one is alive too."""
    pongs = ["ok pong", "err busy no room"] * 3
    enough = threading.Event()

    def answer(lines):
        if lines != ["ping"]:
            enough.wait(PATIENCE)
            return ["ok 7"]
        pong = pongs.pop()
        if not pongs:
            enough.set()
        return [pong]

    with daemon_for_many(folder / "s", answer) as path:
        done = client("-s", path, "--retry", "0", "value", "nim", "7")
    assert (done.returncode, done.stdout, done.stderr, pongs) == (0, "7\n", "", [])


def dying_at(deadly, deaths):
    """Like a real daemon, it takes with it the replies to what came just before."""

    def answer(lines):
        words = [line.split()[-1] for line in lines]
        if killer := next((word for word in words if word in deadly), None):
            deaths.append(killer)
            return None
        return [f"ok {word}" for word in words]

    return answer


def test_a_request_that_kills_the_daemon_is_sent_three_times(folder):
    deaths = []
    with daemon_for_many(folder / "s", dying_at({"13"}, deaths)) as path:
        done = client("-s", path, "value", "nim", "13")
    assert (done.returncode, done.stdout, len(deaths)) == (2, "", 3)
    assert "the daemon died each time" in done.stderr


@pytest.mark.parametrize("deadly", [[0], [1500], [2999], [700, 701, 2000]])
def test_a_request_that_kills_the_daemon_costs_one_row(deadly, folder):
    deaths = []
    words = set(map(str, deadly))
    path, text = numbered_records(folder, 3000)
    with daemon_for_many(folder / "s", dying_at(words, deaths)) as address:
        done = client("-s", address, "value", "nim", "-i", path)
    assert done.stdout.split() == ["error" if word in words else word for word in text.split()]
    assert [int(line.split(":")[1]) - 1 for line in done.stderr.splitlines()] == deadly
    assert done.returncode == 2 and all(2 <= deaths.count(word) <= 4 for word in words)


def test_no_request_is_blamed_where_only_the_socket_is_alive(folder):
    """So it is while systemd or a proxy holds the socket of a daemon that cannot start."""
    connections = []

    def serve(lines, send):
        connections.append(next(lines))
        if len(connections) > 5:
            send("ok pong\n")
            send(f"ok {next(lines)}\n")

    with fake_daemon(folder / "s", serve) as path:
        done = client("-s", path, "value", "nim", "7")
    assert (done.returncode, done.stdout, done.stderr) == (0, "value nim 7\n", "")

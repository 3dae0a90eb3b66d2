"""The socket file, reloading and stopping."""

import grp
import os
import signal
import socket
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import GRUNDY, GRUNDYD, PATIENCE, Connection, Daemon, environment, run, wait_until
from probes import (
    ENDLESS,
    MODEST,
    WORDY,
    nothing_leaks,
    wait_for_reply,
    wait_for_stats,
    wait_until_asleep,
)


def start_on(path, *arguments):
    return run(GRUNDYD, "-c", "/dev/null", "-s", path, *arguments)


def test_a_stale_socket_is_replaced(daemon):
    daemon.kill()
    assert daemon.socket.is_socket()
    daemon.start()
    assert daemon.ask("ping") == "ok pong"


def test_a_live_socket_is_left_alone(daemon):
    second = start_on(daemon.socket)
    assert second.returncode == 1 and "already listening" in second.stderr
    assert daemon.ask("ping") == "ok pong"


def test_of_daemons_that_start_together_one_stays(folder):
    with socket.socket(socket.AF_UNIX) as stale:
        stale.bind(str(folder / "socket"))
    command = [GRUNDYD, "-c", "/dev/null", "-s", folder / "socket"]
    rivals = [subprocess.Popen(command, env=environment()) for _ in range(6)]
    try:
        wait_until(lambda: [rival.poll() for rival in rivals].count(1) == 5, "five to give up")
        with Connection(folder / "socket") as connection:
            assert connection.ask("ping") == "ok pong"
    finally:
        for rival in rivals:
            rival.terminate()
    assert sorted(rival.wait(PATIENCE) for rival in rivals) == [0, 1, 1, 1, 1, 1]
    assert os.listdir(folder) == []


@pytest.mark.parametrize(
    "make", [os.mkdir, os.mkfifo, lambda path: path.touch(), lambda path: path.symlink_to("gone")]
)
def test_what_is_not_a_socket_is_never_deleted(folder, make):
    make(folder / "taken")
    done = start_on(folder / "taken")
    assert done.returncode == 1 and "is not a socket" in done.stderr
    assert os.listdir(folder) == ["taken"]


def test_a_missing_folder_is_not_made(folder):
    done = start_on(folder / "typo" / "socket")
    assert done.returncode == 1 and "No such file" in done.stderr
    assert os.listdir(folder) == []


def test_a_long_path_is_refused_and_not_cut(folder):
    done = start_on(f"{folder}/".ljust(108, "s"))
    assert done.returncode == 2 and "108 bytes" in done.stderr and "107" in done.stderr
    assert os.listdir(folder) == []


def test_the_folder_of_the_users_socket_is_made(folder):
    daemon = Daemon(folder, env=environment(XDG_RUNTIME_DIR=str(folder)))
    daemon.socket = folder / "grundy" / "grundy.sock"
    daemon.command[-1] = str(daemon.socket)
    daemon.start()
    reply = daemon.ask("ping")
    daemon.stop()
    assert reply == "ok pong"


def test_mode_and_group(start_daemon):
    assert stat.S_IMODE(start_daemon().socket.stat().st_mode) == 0o660
    is_root = os.geteuid() == 0
    allowed = [group for group in grp.getgrall() if is_root or group.gr_gid in os.getgroups()]
    group = allowed[-1] if allowed else grp.getgrgid(os.getegid())
    made = start_daemon(f'socket = {{ mode = "0606"; group = "{group.gr_name}"; }};').socket.stat()
    assert (stat.S_IMODE(made.st_mode), made.st_gid) == (0o606, group.gr_gid)


def test_an_unknown_group_leaves_no_socket(folder):
    (folder / "conf").write_text('socket = { group = "no-such-group"; };')
    done = start_on(folder / "socket", "-c", folder / "conf")
    assert done.returncode == 1 and "no such group" in done.stderr
    assert os.listdir(folder) == ["conf"]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_closes_idle_clients_and_removes_the_socket(daemon, connection, number):
    assert connection.ask("ping") == "ok pong"
    daemon.signal(number)
    assert connection.read_all() == []
    daemon.wait()
    assert not daemon.socket.exists()


def test_a_stop_spares_a_socket_that_another_daemon_made(daemon):
    daemon.socket.unlink()
    with socket.socket(socket.AF_UNIX) as other:
        other.bind(str(daemon.socket))
        daemon.stop()
        assert daemon.socket.is_socket()


@pytest.mark.threads
def test_a_stop_answers_whole_lines_and_never_half_a_line(start_daemon):
    daemon = start_daemon("workers = 2;")
    with daemon.connect() as watcher, daemon.connect() as client, daemon.connect() as deaf:
        deaf.send(f"{WORDY}\n")
        wait_for_reply(deaf)
        client.send(f"{ENDLESS}\n{MODEST}\nping\nvalue nim 12")
        wait_for_stats(watcher, requests_classify=1, requests_ping=1)
        daemon.signal(signal.SIGTERM)
        wait_until(lambda: not daemon.socket.exists(), "the socket to go")
        assert client.read_all() == ["err busy the daemon is stopping", "ok P", "ok pong"]
        daemon.wait()


@pytest.mark.parametrize("digits", [2, 5000, 100_000])
def test_a_stop_leaves_half_a_line_of_any_length_unanswered(daemon, connection, digits):
    connection.send("ping\nclassify nim " + "1" * digits)
    assert connection.read() == "ok pong"
    wait_until_asleep(daemon)
    daemon.stop()
    assert connection.read_all() == []


@pytest.mark.threads
def test_a_stop_waits_for_replies_to_be_read(daemon, connection):
    connection.send(f"{WORDY}\n")
    wait_for_reply(connection)
    daemon.signal(signal.SIGTERM)
    wait_until(lambda: not daemon.socket.exists(), "the socket to go")
    (reply,) = connection.read_all()
    assert reply.endswith("0" * 1_000_000)
    daemon.wait()


def test_a_reload_applies_to_connections_that_are_open(daemon, connection):
    assert connection.ask("classify classroom 7").startswith("err unknown ")
    daemon.reload('games = { ClassRoom = "Bachet:6"; }; limits = { digits = 30; }; workers = 5;')
    assert connection.ask("move CLASSROOM 8") == "ok N take=1 to classroom 7"
    assert "limits.digits = 30" in connection.ask("classify nim 10^30")
    assert connection.stats()["workers"] == 5
    assert "restart" not in daemon.log()


@pytest.mark.parametrize("config", ["", "not valid"])
def test_a_reload_makes_a_deleted_socket_again(start_daemon, config):
    daemon = start_daemon('socket = { mode = "0600"; };')
    with daemon.connect() as earlier:
        daemon.socket.unlink()
        daemon.reload(config)
        assert daemon.ask("ping") == earlier.ask("ping") == "ok pong"
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o600
    assert "was deleted or replaced: making it again" in daemon.log()
    daemon.stop()
    assert not daemon.socket.exists()


def test_a_reload_says_what_stands_in_the_place_of_its_socket(daemon):
    daemon.socket.unlink()
    daemon.socket.write_text("mine")
    daemon.reload("")
    assert "is not a socket" in daemon.log() and daemon.socket.read_text() == "mine"
    daemon.socket.unlink()
    daemon.reload("")
    assert daemon.ask("ping") == "ok pong"


def test_both_programs_take_an_address_that_starts_with_unix(folder):
    daemon = Daemon(folder)
    daemon.command[-1] = f"unix:{daemon.socket}"
    daemon.start()
    done = run(GRUNDY, "-s", f"unix:{daemon.socket}", "ping")
    daemon.stop()
    assert (done.returncode, done.stdout) == (0, "pong\n")


def test_a_bad_file_changes_nothing(start_daemon):
    daemon = start_daemon("workers = 3;")
    daemon.reload('workers = 4;\nlimits = { clients = "many"; };')
    daemon.reload('@include "/"')
    daemon.config.unlink()
    os.mkfifo(daemon.config)
    daemon.signal(signal.SIGHUP)
    with daemon.connect() as watcher:
        wait_for_stats(watcher, workers=3, reloads=0, reloads_failed=3)
    assert f"{daemon.config}:2: limits.clients" in daemon.log()


def test_a_setting_that_needs_a_restart_says_so(daemon):
    daemon.reload('socket = { mode = "0600"; }; workers = 3;')
    assert "warning: socket.mode has changed, which needs a restart" in daemon.log()
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o660
    assert daemon.stats()["workers"] == 3


@pytest.mark.threads
def test_more_workers_start_on_the_queue_at_once(start_daemon):
    daemon = start_daemon("workers = 1;")
    with daemon.connect() as watcher, daemon.connect() as client:
        client.send(f"{ENDLESS}\n" * 4)
        wait_for_stats(watcher, workers_busy=1, queue=3)
        daemon.reload("workers = 3;")
        wait_for_stats(watcher, workers_busy=3, queue=1)


@pytest.mark.threads
def test_reloads_during_load(start_daemon):
    games = 'games = { fib = "fibonacci"; };'
    daemon = start_daemon(games)
    done = threading.Event()

    def load():
        while True:
            replies = daemon.ask_all(["classify fib F50000", "classify fib 90"] * 20)
            assert replies == ["ok P", "ok N"] * 20
            if done.is_set():
                return

    with nothing_leaks(daemon), ThreadPoolExecutor(3) as pool:
        loads = [pool.submit(load) for _ in range(3)]
        try:
            for n in range(30):
                limits = f"limits = {{ memory_mib = {64 + n}; }};"
                daemon.reload(f"{games} {limits} workers = {1 + n % 4};" if n % 5 else "bad")
        finally:
            done.set()
        for finished in loads:
            finished.result()

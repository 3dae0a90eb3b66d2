"""etc/haproxy.cfg, with two daemons behind it."""

import re
import resource
import socket
import subprocess

import pytest
from client_support import Running, client, numbered_records
from harness import SOURCE, wait_until


@pytest.fixture
def daemons(start_daemon):
    second = re.search(r"socket = .*", (SOURCE / "etc/haproxy.cfg").read_text())[0]
    return [start_daemon(), start_daemon(second)]


@pytest.fixture
def proxy(daemons, folder):
    """The address of a proxy that runs the project's file, with only its addresses changed."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        text = (SOURCE / "etc/haproxy.cfg").read_text()
        for written, wanted in {
            "bind 127.0.0.1:10946": f"bind fd@{listener.fileno()}",
            "unix@/run/grundy/grundy.sock": f"unix@{daemons[0].socket}",
            "unix@/run/grundy/second.sock": f"unix@{daemons[1].socket}",
        }.items():
            assert text.count(written) == 1
            text = text.replace(written, wanted)
        (folder / "haproxy.cfg").write_text(text)
        descriptors = min(4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        command = ["prlimit", f"--nofile={descriptors}", "/usr/sbin/haproxy", "-db"]
        command += ["-f", folder / "haproxy.cfg"]
        process = subprocess.Popen(command, pass_fds=[listener.fileno()])
        address = f"tcp:127.0.0.1:{listener.getsockname()[1]}"
    yield address
    process.kill()
    process.wait()


def values_asked(daemon):
    return daemon.stats()["requests_value"]


def test_both_daemons_are_checked_and_get_clients(proxy, daemons):
    wait_until(lambda: all(each.stats()["requests_ping"] for each in daemons), "the health checks")
    for _ in range(4):
        assert client("-s", proxy, "value", "nim", "7").stdout == "7\n"
    assert all(map(values_asked, daemons))


def test_the_second_daemon_is_open_to_any_user(daemons):
    assert daemons[1].socket.stat().st_mode & 0o777 == 0o666


def test_a_full_daemon_keeps_its_clients(proxy, daemons):
    daemons[1].stop()
    host, port = proxy.split(":")[1:]
    with daemons[0].connect() as watcher, socket.create_connection((host, port)) as working:
        working.sendall(b"ping\n")
        assert working.recv(100) == b"ok pong\n"
        daemons[0].reload("limits = { clients = 2; };")
        wait_until(lambda: watcher.stats()["clients_refused"] > 2, "three checks")
        working.sendall(b"ping\n")
        assert working.recv(100) == b"ok pong\n"


def test_a_killed_daemon_costs_no_row(proxy, daemons, folder):
    path, wanted = numbered_records(folder, 200_000)
    with Running("-s", proxy, "--retry", "60", "value", "nim", "-i", path) as running:
        output = running.process.stdout.read(200_000)
        spare, serving = sorted(daemons, key=values_asked)
        serving.kill()
        status, rest, errors = running.finish()
    assert (status, errors, output + rest == wanted) == (0, "", True)
    assert values_asked(spare) > 1000


@pytest.mark.threads
def test_the_work_of_a_client_that_has_gone_is_cancelled(proxy, daemons):
    def total(name):
        return sum(daemon.stats()[name] for daemon in daemons)

    with Running("-s", proxy, "period", "scan=10^8", "officers"):
        wait_until(lambda: total("workers_busy"), "the work to start")
    wait_until(lambda: total("cancelled"), "the work to be cancelled")


def test_a_proxy_with_no_daemon_left_is_unreachable(proxy, daemons):
    for daemon in daemons:
        daemon.stop()
    done = client("-s", proxy, "--retry", "0", "value", "nim", "7")
    assert (done.returncode, done.stdout) == (3, "")

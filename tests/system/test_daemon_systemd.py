"""Activation, readiness and the watchdog without PID 1, and the units."""

import re
import shutil
import socket

import pytest
from harness import BINDIR, GRUNDYD, PATIENCE, SOURCE, Daemon, environment, run

pytestmark = pytest.mark.skipif(
    b"sd_notify" not in GRUNDYD.read_bytes() or not shutil.which("systemd-analyze"),
    reason="needs systemd's tools, and a build with libsystemd",
)


@pytest.fixture
def manager(folder):
    """The socket on which systemd would hear from the daemon."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as notify:
        notify.bind(str(folder / "notify"))
        notify.settimeout(PATIENCE)
        yield notify


def hear(manager, wanted):
    """The next message that holds this text."""
    while wanted not in (message := manager.recv(4096).decode()):
        pass
    return message


@pytest.fixture
def activated(request, folder, manager):
    """A daemon that is started by its first client, and whose --socket must be ignored.

    It has a watchdog only if asked: ten messages that a slow test left unread would block it.
    """
    microseconds = getattr(request, "param", 0)
    wrapper = ["systemd-socket-activate", "-l", str(folder / "passed")]
    wrapper += ["-E", f"NOTIFY_SOCKET={folder}/notify", "-E", f"WATCHDOG_USEC={microseconds}"]
    daemon = Daemon(folder, wrapper=wrapper)
    daemon.socket = folder / "passed"
    daemon.start()
    yield daemon
    manager.close()
    daemon.stop()


def test_the_passed_socket_is_served_and_never_removed(activated, folder, manager):
    assert "STATUS=Serving" in hear(manager, "READY=1")
    assert activated.ask_all(["ping"] * 3) == ["ok pong"] * 3
    assert not (folder / "socket").exists()
    hear(manager, "0 clients, 3 requests")
    activated.process.terminate()
    hear(manager, "STOPPING=1")
    activated.wait()
    assert activated.socket.is_socket()


@pytest.mark.parametrize("activated", [200_000], indirect=True)
def test_the_watchdog_is_fed_again_and_again(activated, manager):
    assert [hear(manager, "WATCHDOG") for _ in range(3)] == ["WATCHDOG=1"] * 3


@pytest.mark.parametrize("config", ["workers = 1;", "nonsense"])
def test_a_reload_ends_ready_even_if_it_fails(activated, manager, config):
    hear(manager, "READY=1")
    activated.reload(config)
    assert "MONOTONIC_USEC=" in hear(manager, "RELOADING=1")
    assert manager.recv(4096).startswith(b"READY=1\n")


def test_a_reload_says_that_the_passed_socket_is_gone(activated):
    activated.socket.unlink()
    activated.reload("")
    assert "was deleted or replaced: restart grundyd.socket" in activated.log()
    assert not activated.socket.exists()


def test_a_passed_descriptor_that_does_not_listen_is_refused(folder):
    script = 'LISTEN_PID=$$ LISTEN_FDS=1 exec "$0" -c /dev/null -s "$1" 3</dev/null'
    done = run("sh", "-c", script, GRUNDYD, folder / "socket")
    assert done.returncode == 1 and "exactly one ListenStream=" in done.stderr


def install_units(scope, folder):
    """Copies of the units that name the program under test."""
    template = (SOURCE / "systemd" / scope / "grundyd.service.in").read_text()
    (folder / "grundyd.service").write_text(template.replace("@sbindir@", str(BINDIR)))
    shutil.copy(SOURCE / "systemd" / scope / "grundyd.socket", folder)
    return folder / "grundyd.service", folder / "grundyd.socket"


@pytest.mark.parametrize("scope", ["system", "user"])
def test_the_units_verify(folder, scope):
    options = [f"--{scope}", "--man=no", "--recursive-errors=no"]
    env = environment(XDG_RUNTIME_DIR=str(folder))
    done = run("systemd-analyze", "verify", *options, *install_units(scope, folder), env=env)
    assert done.returncode == 0 and "grundyd" not in done.stderr, done.stderr


def test_the_sandbox_scores_at_most_half_a_point(folder):
    service, _ = install_units("system", folder)
    done = run("systemd-analyze", "security", "--offline=true", "--threshold=5", service)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("scope", ["system", "user"])
def test_the_memory_cap_is_a_quarter_above_the_daemons_own(daemon, scope):
    unit = (SOURCE / "systemd" / scope / "grundyd.service.in").read_text()
    cap = int(re.search(r"^MemoryMax=(\d+)M$", unit, re.MULTILINE)[1]) << 20
    assert cap == daemon.stats()["memory_limit_bytes"] * 5 // 4


def test_the_sandbox_does_not_hide_who_is_asking():
    assert "\nPrivateUsers=" not in (SOURCE / "systemd/system/grundyd.service.in").read_text()


@pytest.mark.parametrize("scope", ["system", "user"])
def test_no_rate_of_crashes_reaches_a_limit_that_gives_up_the_socket(folder, scope):
    text = "".join(unit.read_text() for unit in install_units(scope, folder))
    number = {name: int(value) for name, value in re.findall(r"^(\w+)=(\d+)", text, re.MULTILINE)}
    assert number["StartLimitIntervalSec"] == 0
    restarts = number["TriggerLimitIntervalSec"] * 1000 / number["RestartSec"]
    assert restarts < number["TriggerLimitBurst"]


def test_the_limits_of_its_control_group_are_heeded(start_daemon, folder):
    """The daemon sees a folder of ours in place of the groups, with limits at its top."""
    (folder / "memory.max").write_text(f"{1280 << 20}\n")
    (folder / "cpu.max").write_text("50000 100000\n")
    script = 'mount --bind "$0" /sys/fs/cgroup && exec "$@"'
    wrapper = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, str(folder)]
    if run(*wrapper, "grep", "-q", "^0::", "/proc/self/cgroup").returncode != 0:
        pytest.skip("it needs a mount namespace, and version 2 of control groups")
    daemon = start_daemon("limits = { memory_mib = 4096; };", wrapper=wrapper)
    assert "kill the daemon at 1280 MiB: raise MemoryMax= to 5120M" in daemon.log()
    assert daemon.stats()["workers"] == 1
    daemon.reload("")
    assert daemon.log().count("MemoryMax=") == 1

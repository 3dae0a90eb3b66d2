"""scripts/run and scripts/test, in a copy whose package and build tools are stand-ins."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import GRUNDY, GRUNDYD, PATIENCE, SOURCE, environment, run, wait_until

NOBODY = 65534

# Each stand-in notes its call, and is as noisy and as hungry for input as a real tool may be.
STAND_IN = '#!/bin/sh\necho "${0##*/} $*" >>"$CALLS"\necho noise\ncat >/dev/null\n'
STAND_INS = {
    "apt-get": 'test -z "$APT_FAILS"',
    "autoreconf": 'cp "${0%/*}/configure" configure && touch Makefile.in',
    "configure": 'echo "abs_top_builddir = $(pwd -P)" >Makefile',
    "dpkg-query": 'for name; do test "$name" = "$MISSING" || echo " installed:$name "; done',
    "make": 'test -z "$MAKE_FAILS"',
    "sudo": '"$@"',
}
REAL_TOOLS = """bash cat cp dirname env flock grep mkdir mktemp nproc realpath rm setpriv setsid
    sleep touch""".split()


class Checkout:
    """The scripts and the built programs, owned by a user who is not root."""

    def __init__(self, folder):
        self.root = folder / "a check out"
        self.tools = folder / "tools"
        self.calls_file = folder / "calls"
        shutil.copytree(SOURCE / "scripts", self.root / "scripts")
        (self.root / "build").mkdir()
        for program in GRUNDY, GRUNDYD:
            shutil.copy(program, self.root / "build")
        self.tools.mkdir()
        for name in REAL_TOOLS:
            (self.tools / name).symlink_to(shutil.which(name))
        for name, action in STAND_INS.items():
            (self.tools / name).write_text(f"{STAND_IN}{action}\n")
            (self.tools / name).chmod(0o755)

        self.user = {"user": NOBODY, "group": NOBODY} if os.geteuid() == 0 else {}
        for path in folder, self.root, self.root / "build", self.root / "scripts":
            path.chmod(0o777)

    def options(self, **changes):
        env = environment(
            PATH=str(self.tools), CALLS=str(self.calls_file), GRUNDY_BUILDDIR=None, **changes
        )
        env["GCOV_PREFIX"] = str(self.tools.parent)  # this user cannot write in a coverage build
        return {"env": env, "cwd": "/", **self.user}

    def run(self, *arguments, input="", **changes):
        return run(self.root / "scripts/run", *arguments, input=input, **self.options(**changes))

    def start(self, stdin):
        command = self.root / "scripts/run"
        return subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, text=True, **self.options()
        )

    def calls(self, tool):
        return [line for line in self.calls_file.read_text().splitlines() if line.startswith(tool)]

    def processes(self):
        """The command lines of the programs that run from this copy."""
        lines = (command_line(process) for process in Path("/proc").glob("[0-9]*"))
        return [line for line in lines if line[0].startswith(str(self.root / "build"))]


def command_line(process):
    try:
        return os.fsdecode((process / "cmdline").read_bytes()).split("\0")[:-1] or [""]
    except OSError:
        return [""]


@pytest.fixture
def checkout(folder):
    return Checkout(folder)


def test_only_the_answer_is_on_standard_output(checkout):
    done = checkout.run("move", "fibonacci", "85", MISSING="libgmp-dev")
    assert (done.returncode, done.stdout) == (0, "N take=1 to fibonacci 84/2\n")
    assert "noise" not in done.stderr
    assert checkout.processes() == []


def test_a_daemon_answers(checkout):
    assert checkout.run("ping").stdout == "pong\n"


def test_the_set_up_leaves_standard_input_alone(checkout):
    done = checkout.run(input="classify nim 1 1\nping", MISSING="make")
    assert done.stdout == "ok P\nok pong\n"
    assert checkout.run("classify", "nim", input="1 1\n1 2\n").stdout == "P\nN\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_the_first_byte_of_the_input_is_passed_on(checkout, encoding):
    requests = "classify nim 1\n".encode(encoding)
    direct = run(GRUNDY, "--local", input=requests)
    assert checkout.run(input=requests).stdout == direct.stdout != ""


@pytest.mark.parametrize(
    ("request_words", "status"),
    [("-q classify nim 1", 0), ("-q classify nim 1 1", 1), ("classify nom 1", 2)],
)
def test_the_exit_code_is_the_clients(checkout, request_words, status):
    assert checkout.run(*request_words.split()).returncode == status


def test_a_second_run_sets_nothing_up(checkout):
    checkout.run("ping")
    assert checkout.run("ping").stderr == ""
    assert len(checkout.calls("autoreconf")) == len(checkout.calls("configure")) == 1
    assert checkout.calls("apt-get") == []


def test_a_moved_checkout_is_configured_again(checkout):
    checkout.run("ping")
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert checkout.run("ping").stdout == "pong\n"
    assert len(checkout.calls("configure")) == 2


def test_only_what_is_missing_is_installed_with_sudo(checkout):
    checkout.run("ping", MISSING="libgmp-dev")
    assert checkout.calls("sudo")[-1].endswith(" install --yes --no-install-recommends libgmp-dev")


def test_without_sudo_the_command_is_named(checkout):
    (checkout.tools / "sudo").unlink()
    done = checkout.run("ping", MISSING="libgmp-dev")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.endswith("as root, run: apt-get install libgmp-dev\n")


def test_a_failed_installation_is_shown(checkout):
    done = checkout.run("ping", MISSING="libgmp-dev", APT_FAILS="yes")
    assert (done.returncode, done.stdout) == (2, "")
    assert "noise" in done.stderr and "could not install" in done.stderr


def test_without_apt_a_failed_build_names_the_packages(checkout):
    (checkout.tools / "apt-get").unlink()
    assert checkout.run("ping").stdout == "pong\n"
    done = checkout.run("ping", MAKE_FAILS="yes")
    assert (done.returncode, done.stdout) == (2, "")
    assert "noise" in done.stderr and "libgmp-dev libevent-dev" in done.stderr


def test_a_daemon_that_does_not_start_is_reported(checkout):
    (checkout.root / "build/grundyd").write_text("#!/bin/sh\necho no room >&2\nexit 1\n")
    done = checkout.run("ping")
    assert done.returncode == 2
    assert done.stderr.endswith("grundyd did not start: no room\n")


def test_with_nothing_to_answer_there_is_a_tour(checkout):
    with checkout.start(subprocess.DEVNULL) as script:
        assert " move fibonacci 85\nN take=1 to fibonacci 84/2\n" in script.stdout.read()
    assert script.returncode == 0


def test_the_tour_stays_out_of_a_pipeline(checkout):
    done = checkout.run(input="")
    assert (done.returncode, done.stdout) == (0, "")
    assert "move fibonacci 85" in done.stderr


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_nothing_outlives_the_script(checkout, name):
    with checkout.start(subprocess.PIPE) as script:
        print("ping", file=script.stdin, flush=True)
        assert script.stdout.readline() == "ok pong\n"
        (socket,) = (Path(line[-1]) for line in checkout.processes() if "--socket" in line)
        script.send_signal(signal.Signals[name])
        script.wait(PATIENCE)
        wait_until(lambda: not checkout.processes(), "the programs to end")
    if name == "SIGKILL":
        shutil.rmtree(socket.parent)
    assert not socket.parent.exists()


def test_the_debian_package_asks_for_what_the_scripts_install():
    listed = re.findall(r"^(?:build|test) +(\S+)", (SOURCE / "scripts/packages").read_text(), re.M)
    asked = re.findall(r"^ ([\w-]+).*,$", (SOURCE / "debian/control").read_text(), re.M)
    implied = {"gcc", "libc6-dev", "make", "autoconf", "automake"}
    assert set(listed) - set(asked) == implied


PASSED = "[ RUN      ] a\n[       OK ] a\n"
FAILED = "[ RUN      ] b\n[  FAILED  ] b\n[  FAILED  ] 1 test(s), listed below:\n[  FAILED  ] b\n"
SKIPPED = "[ RUN      ] c\n[  SKIPPED ] c\n[  SKIPPED ] 1 test(s), listed below:\n[  SKIPPED ] c\n"
GOOD_EXIT = "PASS program (exit status: 0)\n"
BAD_EXIT = "FAIL program (exit status: 1)\n"

TALLIES = {
    "cmocka": (PASSED * 2 + GOOD_EXIT, "2 passed, 0 failed"),
    "cmocka failures": (PASSED + FAILED * 2 + BAD_EXIT, "1 passed, 2 failed"),
    "failure that exits 0": (PASSED + FAILED + GOOD_EXIT, "1 passed, 1 failed"),
    "cmocka skip": (PASSED + SKIPPED + GOOD_EXIT, "1 passed, 0 failed"),
    "cmocka 1.1.7's skip": (
        SKIPPED.replace("1 test", "tests: 1 test") + PASSED + GOOD_EXIT,
        "1 passed, 0 failed",
    ),
    "a skip and a failure": (SKIPPED + FAILED + SKIPPED + BAD_EXIT, "0 passed, 1 failed"),
    "crash in a case": (PASSED + "[ RUN      ] b\n" + BAD_EXIT, "1 passed, 1 failed"),
    "leak at the exit": (PASSED + "LeakSanitizer\n" + BAD_EXIT, "1 passed, 1 failed"),
    "no case": (GOOD_EXIT, "0 passed, 1 failed"),
    "no log": (None, "0 passed, 1 failed"),
    "pytest": ("== 3 passed, 1 warning in 0.12s ==\n" + GOOD_EXIT, "3 passed, 0 failed"),
    "pytest failures": (
        "== 1 failed, 4 passed, 5 skipped, 2 errors in 61.00s (0:01:01) ==\n" + BAD_EXIT,
        "4 passed, 3 failed",
    ),
    "pytest killed": ("test_a.py ..\n" + BAD_EXIT, "0 passed, 1 failed"),
}


@pytest.mark.parametrize(("log", "total"), TALLIES.values(), ids=TALLIES)
def test_the_tally_is_true(folder, log, total):
    if log:
        (folder / "log").write_text(log)
    done = run("awk", "-f", SOURCE / "scripts/tally.awk", folder / "log")
    assert done.stdout.splitlines()[-1] == total
    assert done.returncode == (0 if " 0 failed" in total else 1)


def test_the_tally_says_why_a_test_was_skipped(folder):
    reason = "SKIPPED [1] test_a.py:3: needs zsh\n"
    (folder / "log").write_text(reason + "== 1 passed, 1 skipped in 0.12s ==\n" + GOOD_EXIT)
    done = run("awk", "-f", SOURCE / "scripts/tally.awk", folder / "log")
    assert done.stdout == reason + "1 skipped\n1 passed, 0 failed\n"


def test_the_tally_adds_the_logs_and_shows_the_failed_ones(folder):
    (folder / "good").write_text(PASSED + GOOD_EXIT)
    (folder / "bad").write_text(PASSED + FAILED + BAD_EXIT)
    done = run("awk", "-f", SOURCE / "scripts/tally.awk", "bad", "good", cwd=folder)
    assert done.stdout == f"\n---- bad\n{PASSED}{FAILED}{BAD_EXIT}2 passed, 1 failed\n"

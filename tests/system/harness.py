"""Runs the real programs, found in $GRUNDY_BINDIR, on sockets of their own."""

import math
import os
import re
import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).resolve().parents[2]
BINDIR = Path(os.environ.get("GRUNDY_BINDIR", SOURCE / "build")).resolve()
GRUNDYD = BINDIR / "grundyd"
GRUNDY = BINDIR / "grundy"

# Random cases are the same on every run, unless the environment asks for others or for more.
SEED = int(os.environ.get("GRUNDY_TEST_SEED", "1"))
SCALE = math.ceil(float(os.environ.get("GRUNDY_TEST_SCALE", "1")))

# Seconds that anything may take. Only a failing test waits this long.
PATIENCE = 60

SANITIZER_REPORT = re.compile(r"Sanitizer|runtime error:")
AMBIENT = re.compile(r"GRUNDY_SOCKET|NOTIFY_SOCKET|LISTEN_.*|WATCHDOG_.*|JOURNAL_STREAM")


def environment(**changes: str | None) -> dict[str, str]:
    """This process's environment, less what points at a real service. None unsets a name."""
    kept = {name: value for name, value in os.environ.items() if not AMBIENT.fullmatch(name)}
    no_sockets = {"XDG_RUNTIME_DIR": None, "GRUNDY_SYSTEM_SOCKET": "/dev/null/socket"}
    merged = {**kept, **no_sockets, **changes}
    return {name: value for name, value in merged.items() if value is not None}


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.003)


def run(
    *command: str | Path, input: str | bytes = "", env: dict[str, str] | None = None, **options: Any
) -> subprocess.CompletedProcess[str]:
    """Runs a program to its end. Its output is decoded, with line endings left as they are."""
    done = subprocess.run(
        command,
        input=input.encode() if isinstance(input, str) else input,
        env=environment() if env is None else env,
        capture_output=True,
        timeout=PATIENCE,
        **options,
    )
    stdout, stderr = done.stdout.decode(), done.stderr.decode()
    assert not SANITIZER_REPORT.search(stderr), stderr
    return subprocess.CompletedProcess(command, done.returncode, stdout, stderr)


class Connection:
    """One connection that speaks the line protocol."""

    def __init__(self, path: Path) -> None:
        self.socket = socket.socket(socket.AF_UNIX)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.socket.settimeout(PATIENCE)
        self.replies = self.socket.makefile("rb")

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.replies.close()
        self.socket.close()

    def send(self, data: str | bytes) -> None:
        """Sends exactly these bytes: no LF is added."""
        self.socket.sendall(data.encode() if isinstance(data, str) else data)

    def half_close(self) -> None:
        self.socket.shutdown(socket.SHUT_WR)

    def read(self) -> str | None:
        """The next reply without its LF, or None once the daemon has closed."""
        try:
            line = self.replies.readline()
        except ConnectionResetError:
            return None
        assert not line or line.endswith(b"\n"), f"a reply was cut short: {line[:80]!r}"
        return line[:-1].decode() if line else None

    def read_all(self) -> list[str]:
        """Every reply until the daemon closes."""
        return list(iter(self.read, None))

    def ask(self, request: str) -> str:
        self.send(request + "\n")
        reply = self.read()
        assert reply is not None, "the daemon closed the connection"
        return reply

    def exchange(self, data: str | bytes) -> list[str]:
        """Sends the bytes while it reads, half-closes, and returns every reply."""
        with ThreadPoolExecutor(1) as pool:
            replies = pool.submit(self.read_all)
            self.send(data)
            self.half_close()
            return replies.result()

    def stats(self) -> dict[str, int]:
        items = self.ask("stats").removeprefix("ok ").split(" ; ")
        return {name: int(value) for name, value in (item.split("=") for item in items)}


class Daemon:
    """A grundyd whose socket, configuration and log are in one folder.

    `wrapper` is a command that ends by executing grundyd, such as prlimit.
    """

    def __init__(
        self,
        folder: Path,
        config: str = "",
        *,
        wrapper: Sequence[str] = (),
        env: dict[str, str] | None = None,
    ) -> None:
        self.socket = folder / "socket"
        self.config = folder / "grundyd.conf"
        self.log_file = folder / "log"
        self.command = [*wrapper, str(GRUNDYD), "-c", str(self.config), "-s", str(self.socket)]
        self.env = environment() if env is None else env
        self.process: subprocess.Popen[bytes] | None = None
        self.config.write_text(config)

    @property
    def pid(self) -> int:
        assert self.process
        return self.process.pid

    def log(self) -> str:
        return self.log_file.read_text()

    def start(self) -> None:
        """Returns once the daemon serves. It has then seen one connection and no request."""
        with self.log_file.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=self.env
            )
        wait_until(self._serves, "the daemon to start")

    def _serves(self) -> bool:
        assert self.process and self.process.poll() is None, f"grundyd exited:\n{self.log()}"
        try:
            with self.connect() as probe:
                probe.half_close()
                return probe.read() is None
        except (FileNotFoundError, ConnectionRefusedError):
            return False

    def signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def wait(self, status: int = 0) -> None:
        """Waits for the exit, which must have this status and no sanitizer's report."""
        assert self.process
        process, self.process = self.process, None
        try:
            process.wait(PATIENCE)
        finally:
            process.kill()
        assert process.returncode == status, f"grundyd exited {process.returncode}:\n{self.log()}"
        assert not SANITIZER_REPORT.search(self.log()), self.log()

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.wait()

    def kill(self) -> None:
        """Ends it as a crash would, which leaves a stale socket."""
        self.signal(signal.SIGKILL)
        self.wait(-signal.SIGKILL)

    def restart(self) -> None:
        self.stop()
        self.start()

    def reload(self, config: str) -> None:
        """Rewrites the configuration, sends SIGHUP, and waits for the log to say how it went."""
        before = self.log().count("reloaded")
        self.config.write_text(config)
        self.signal(signal.SIGHUP)
        wait_until(lambda: self.log().count("reloaded") > before, "the reload")

    def connect(self) -> Connection:
        return Connection(self.socket)

    def ask(self, request: str) -> str:
        with self.connect() as connection:
            return connection.ask(request)

    def ask_all(self, requests: Iterable[str]) -> list[str]:
        with self.connect() as connection:
            return connection.exchange("".join(request + "\n" for request in requests))

    def stats(self) -> dict[str, int]:
        with self.connect() as connection:
            return connection.stats()

    def client_environment(self, **changes: str | None) -> dict[str, str]:
        return environment(**{"GRUNDY_SOCKET": str(self.socket), **changes})

    def client(self, *arguments: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs grundy against this daemon. The options are those of run()."""
        return run(GRUNDY, *arguments, **{"env": self.client_environment(), **options})

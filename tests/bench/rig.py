"""What a row works with: servers of its own, the load generator, and timing by turns."""

import os
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from figures import Figure
from harness import BINDIR, Connection, Daemon, wait_until

TOOLS = BINDIR / "tests" / "bench"
CORES = len(os.sched_getaffinity(0))


@dataclass
class Run:
    seconds: float
    lines: list[str]


def run_tool(name: str, *arguments: object, input: str = "") -> Run:
    with tempfile.TemporaryFile("w+") as file:
        file.write(input)
        file.seek(0)
        output = subprocess.check_output([TOOLS / name, *map(str, arguments)], stdin=file)
    seconds, *lines = output.decode().splitlines()
    return Run(float(seconds), lines)


@dataclass
class Server:
    socket: Path
    request_lines: int = 1
    reply_lines: int = 1

    def load(self, requests: Sequence[str], window: int = 1, connections: int = 1) -> Run:
        framing = self.request_lines, self.reply_lines
        text = "\n".join(requests) + "\n"
        return run_tool("load", self.socket, connections, window, *framing, input=text)


def expect(replies: Sequence[str], answers: Sequence[str]) -> None:
    """A wrong answer ends the benchmark."""
    for reply, answer in zip(replies, answers, strict=True):
        assert reply == answer, f"the reply is {reply[:200]!r}, and should be {answer[:200]!r}"


def status(daemon: Daemon, field: str) -> int:
    """A figure of the daemon's /proc/PID/status: kB, for a size."""
    lines = Path(f"/proc/{daemon.pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field + ":"))


def accepts(socket: Path) -> bool:
    try:
        Connection(socket).close()
    except (FileNotFoundError, ConnectionRefusedError):
        return False
    return True


class Rig(ExitStack):
    """It lasts for one row, and then stops the servers that it started."""

    def __init__(self, folder: Path, summary: Callable[[Iterable[float]], float]) -> None:
        super().__init__()
        self.folder = folder
        self.summary = summary
        self.random = random.Random()

    def by_turns(self, rounds: int, *timers: Callable[[], float]) -> list[float]:
        """The seconds of each timer. They take turns, so that a slow spell falls on all alike."""
        samples = [[timer() for timer in timers] for _ in range(rounds)]
        return [self.summary(column) for column in zip(*samples)]

    def daemon(self, config: str = "") -> Daemon:
        daemon = Daemon(Path(tempfile.mkdtemp(dir=self.folder)), config)
        self.callback(daemon.stop)
        daemon.start()
        return daemon

    def redis(self) -> Path:
        socket = self.folder / "redis"
        options = ["--port", "0", "--save", "", "--dir", self.folder, "--unixsocket", socket]
        return self._serve(["redis-server", *options], socket)

    def echo(self) -> Path:
        socket = self.folder / "echo"
        return self._serve([TOOLS / "echo", socket], socket)

    def _serve(self, command: list[str | Path], socket: Path) -> Path:
        process = self.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        self.callback(process.kill)
        wait_until(lambda: accepts(socket), f"{command[0]} to start")
        return socket


Row = Callable[[Rig], Iterator[Figure]]

"""The files of tests/release, which hold the release's answers without their prose."""

import hashlib
import json
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from harness import BINDIR, GRUNDY, SOURCE, Daemon, run
from terminal_support import CTRL_D, Session

FOLDER = SOURCE / "tests/release"
REPLIES, RUNS, HISTORY = FOLDER / "replies.txt", FOLDER / "runs.txt", FOLDER / "history"

PROMPT = "grundy> "
TYPED = ["value nim 11", "value nim 1 + kayles 22", "value nim ４２", "value rule 8"]

PROSE_VERBS = {"games", "help", "stats"}
PROSE_KEYS = {"message", "steps", "reason", "items", "stats", "grundy"}
LONGEST = 72

# `only PATTERN` keeps what is not prose.
SHELL_PRELUDE = 'set -o pipefail; only() { grep -oE -- "$1"; }; '


class Run(NamedTuple):
    command: str
    output: list[str]
    status: int


def served_config() -> str:
    """The release's file, less the socket's group, which only root may set."""
    return re.sub(r"group = .*", "", (FOLDER / "grundyd.conf").read_text())


def digested(text: str) -> str:
    if len(text) <= LONGEST:
        return text
    return f"{text[:24]}...#{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def answer_of(request: str, reply: str) -> str:
    """What a reply promises."""
    verb = request.split()[0].lower()
    if reply.startswith(("err ", "ok illegal")) or verb == "explain":
        return " ".join(reply.split()[:2])
    if verb in PROSE_VERBS:
        return "ok"
    return digested(re.sub(r"^ok grundy=\S+", "ok grundy=...", reply))


def read_replies() -> dict[str, str]:
    pairs = (line.split(" => ") for line in REPLIES.read_text().splitlines())
    return {request: answer for request, answer in pairs}


def write_replies(replies: dict[str, str]) -> None:
    lines = (f"{request} => {answer_of(request, reply)}\n" for request, reply in replies.items())
    REPLIES.write_text("".join(lines))


def without_prose(line: str) -> str:
    """A line of the client's output."""
    if not line.startswith('{"'):
        return re.sub(r"^(err \w+|ok illegal) .*", r"\1", line)
    fields = json.loads(
        line, object_pairs_hook=lambda pairs: {k: "..." if k in PROSE_KEYS else v for k, v in pairs}
    )
    return json.dumps(fields, separators=(",", ":"), ensure_ascii=False)


def rerun(old: Run, daemon: Daemon) -> Run:
    """Runs the command with bash, in an empty folder."""
    env = daemon.client_environment(LC_ALL="C.UTF-8", COLUMNS=None, LINES=None)
    env |= {"PATH": f"{BINDIR}:{env['PATH']}", "CONFIG": str(FOLDER / "grundyd.conf")}
    with tempfile.TemporaryDirectory() as folder:
        done = run("bash", "-c", SHELL_PRELUDE + old.command, env=env, cwd=Path(folder))
    lines = done.stdout.split("\n")
    ended = lines[:-1] if lines[-1] == "" else [*lines, "(no line end)"]
    return Run(old.command, [without_prose(line) for line in ended], done.returncode)


def read_runs() -> list[Run]:
    """Each is `$ COMMAND`, its output, and `? STATUS` unless that is 0."""
    runs = []
    for block in re.split(r"^\$ ", RUNS.read_text(), flags=re.MULTILINE)[1:]:
        command, *output = block.splitlines()
        status = int(output.pop()[2:]) if output and output[-1].startswith("? ") else 0
        runs.append(Run(command, output, status))
    return runs


def write_runs(runs: list[Run]) -> None:
    lines = []
    for command, output, status in runs:
        lines += [f"$ {command}", *output, *([f"? {status}"] if status else [])]
    RUNS.write_text("\n".join(lines) + "\n")


def enter_all(daemon: Daemon, history: Path, keys: list[str]) -> list[str]:
    """What the prompt answers to each, in one sitting."""
    with Session(GRUNDY, "-s", daemon.socket, GRUNDY_HISTORY=str(history)) as session:
        session.expect(PROMPT)
        answers = [session.enter(line, PROMPT) for line in keys]
        session.type(CTRL_D)
        assert session.finish()[0] == 0
    return answers


def write_history(daemon: Daemon) -> None:
    HISTORY.unlink(missing_ok=True)
    enter_all(daemon, HISTORY, TYPED)
    HISTORY.chmod(0o644)

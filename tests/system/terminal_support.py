"""Types at a program on a pseudo-terminal of its own, and talks to play and the prompt."""

import codecs
import os
import pty
import re
import select
import subprocess
import termios
from contextlib import contextmanager

from client_support import client, local
from harness import GRUNDY, PATIENCE, SANITIZER_REPORT, environment

CTRL_C, CTRL_D, CTRL_R, CTRL_U, UP = "\x03", "\x04", "\x12", "\x15", "\x1b[A"
PROMPT, YOUR_MOVE = "grundy> ", "your move> "
END = r"(You win!|I win\.)\n"
PLAIN = {
    "TERM": "xterm",
    "LC_ALL": "C.UTF-8",
    "NO_COLOR": "1",
    "GRUNDY_HISTORY": "",
    "EDITRC": "/dev/null",
}


class Session:
    def __init__(self, *command, cwd=None, size=(24, 80), **variables):
        self.master, device = pty.openpty()
        termios.tcsetwinsize(device, size)
        self.modes = termios.tcgetattr(self.master)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            env=environment(**{**PLAIN, **variables}),
            cwd=cwd,
            **dict.fromkeys(["stdin", "stdout", "stderr"], device),
        )
        os.close(device)
        self.decoder = codecs.getincrementaldecoder("utf-8")()
        self.unread = ""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)

    def type(self, keys):
        os.write(self.master, keys.encode(errors="surrogateescape"))

    def read_more(self):
        """False once the program has closed the terminal."""
        assert select.select([self.master], [], [], PATIENCE)[0], f"stuck after: {self.unread!r}"
        try:
            chunk = os.read(self.master, 65536)
        except OSError:
            chunk = b""
        self.unread += self.decoder.decode(chunk).replace("\r", "")
        assert not SANITIZER_REPORT.search(self.unread), self.unread
        return bool(chunk)

    def expect(self, pattern):
        """What is shown up to the end of the pattern's next match."""
        while not (match := re.search(pattern, self.unread)):
            assert self.read_more(), f"ended without {pattern!r}: {self.unread!r}"
        shown, self.unread = self.unread[: match.end()], self.unread[match.end() :]
        return shown

    def enter(self, keys, prompt):
        """Types a line, and returns what is shown between it and the next prompt."""
        self.type(keys + "\r")
        self.expect("\n")
        return self.expect(re.escape(prompt)).removesuffix(prompt)

    def finish(self):
        """The exit status and the last output. The terminal must be left as it was found."""
        while self.read_more():
            pass
        status = self.process.wait(PATIENCE)
        assert termios.tcgetattr(self.master) == self.modes
        return status, self.unread


def local_session(*arguments, **options):
    return Session(GRUNDY, "--local", *arguments, **options)


def unwrapped(text):
    return " ".join(text.split())


@contextmanager
def prompt(*arguments, **options):
    with Session(GRUNDY, *(arguments or ["--local"]), **options) as session:
        session.expect(PROMPT)
        yield session
        session.type(CTRL_D)
        assert session.finish()[0] == 0


def ask(session, keys):
    return session.enter(keys, PROMPT)


def transcript(position, *lines, first="me", **options):
    done = local(
        "play", "--first", first, position, input="".join(f"{line}\n" for line in lines), **options
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def replies(position, *lines):
    """What is said after each line."""
    said = transcript(position, *lines).split(YOUR_MOVE)[1 : len(lines) + 1]
    return [unwrapped(each.partition("\n")[2]) for each in said]


def play_by_hints(session):
    shown = session.expect(f"{YOUR_MOVE}|{END}")
    while shown.endswith(YOUR_MOVE):
        hint = re.search(r"\(type (.*)\)", unwrapped(session.enter("hint", YOUR_MOVE)))[1]
        session.type(hint + "\r")
        shown = session.expect(f"{YOUR_MOVE}|{END}")
        assert re.search(r"\nYou (take|split|leave) ", shown)
    assert session.finish()[0] == 0
    return shown.endswith("You win!\n")


def choices(line):
    done = client("--complete", line)
    assert (done.returncode, done.stderr) == (0, "")
    return [choice.partition("\t")[0] for choice in done.stdout.splitlines()]

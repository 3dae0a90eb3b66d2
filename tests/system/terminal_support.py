"""Runs a program on a pseudo-terminal of its own, and types at it."""

import codecs
import os
import pty
import re
import select
import subprocess
import termios

from harness import GRUNDY, PATIENCE, SANITIZER_REPORT, environment

CTRL_C, CTRL_D, CTRL_R, CTRL_U, UP = "\x03", "\x04", "\x12", "\x15", "\x1b[A"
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

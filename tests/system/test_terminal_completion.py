"""Completion of command lines: the program's choices, and the scripts in real shells."""

import os
import re
import shlex
import shutil

import pytest
from client_support import answers, client
from harness import BINDIR, SOURCE
from terminal_support import Session, choices

SCRIPTS = shlex.quote(str(SOURCE / "etc/completion"))


@pytest.mark.parametrize(
    "line, expected",
    [
        ("grundy mo", "move moves"),
        ("grundy pl", "play plot"),
        ("grundy --win 'a b' -s x --local CLA", "classify"),
        ("grundy move m", "matchsticks misere moore:"),
        ("grundy move misere m", "matchsticks moore:"),
        ("grundy move 'nim 3 +' k", "kayles"),
        ("grundy check nim 3 to n", "nim"),
        ("grundy move nim ", ""),
        ("grundy moves a", "all="),
        ("grundy moves all=yes a", ""),
        ("grundy moves all=", "all=yes all=no"),
        ("grundy moves max=", ""),
        ("grundy zeckendorf as=b", "as=bits"),
        ("grundy plot u", "upto="),
        ("grundy help wy", "wythoff"),
        ("grundy play --f", "--first"),
        ("grundy move --f", ""),
        ("grundy play --first ", "me computer"),
        ("grundy play --first=c", "--first=computer"),
        ("grundy --win ", ""),
        ("grundy ping ", ""),
        ("grundy nonsense ", ""),
        ("", ""),
    ],
)
def test_choices(line, expected):
    assert sorted(choices(line)) == sorted(expected.split())


@pytest.mark.parametrize(
    "line", ["grundy -i ", "grundy plot --output=", "grundy value nim < ", "grundy -s 'a b"]
)
def test_a_file_is_left_to_the_shell(line):
    done = client("--complete", line)
    assert (done.returncode, done.stdout) == (1, "")


def test_every_game_and_flag_is_offered():
    games = {re.match(r"[a-z-]+", item)[0] for item in answers("games")}
    assert {choice.rstrip(":(") for choice in choices("grundy play ")} == games | {"misere"}
    flags = set(re.findall(r"--[a-z-]+", client("--help").stdout))
    assert set(choices("grundy --")) == flags


SHELLS = {
    "bash": (["bash", "--norc", "--noprofile", "-i"], f"source {SCRIPTS}/grundy.bash"),
    "zsh": (["zsh", "-f", "-i"], f"fpath=({SCRIPTS} $fpath); autoload compinit; compinit -uD"),
}
TYPED = {
    "zec\ta\tb\t85": "zeckendorf as=bits 85",
    "value ru\tn -> 0)' 5 + kay\t4": "value rule(n -> 0) 5 + kayles 4",
    "value bac\t3 7": "value bachet:3 7",
    "--loc\tmove nim 1 + kay\t4": "--local move nim 1 + kayles 4",
    "play --first=c\twy\t1 2": "play --first=computer wythoff 1 2",
    "--win 'a b' -i rec\tcla\tnim": "--win a b -i records.txt classify nim",
    "--input=rec\tlos\tnim": "--input=records.txt losing nim",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_in_a_real_shell(shell, folder):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    command, setup = SHELLS[shell]
    (folder / "records.txt").touch()
    # The function shows the finished line, in place of running it.
    show = (
        'grundy() { if [[ $1 == --complete ]]; then command grundy "$@"; else echo "ran<$*>"; fi; }'
    )
    path = f"{BINDIR}:{os.environ['PATH']}"
    with Session(
        *command, cwd=folder, size=(24, 400), HOME=str(folder), PATH=path, INPUTRC="/dev/null"
    ) as session:
        session.type(f"{setup}; {show}; PS1=ready'% '; unset HISTFILE\r".replace("%", ">"))
        for keys, line in TYPED.items():
            session.expect("ready> ")
            session.type(f"grundy {keys}\r")
            assert session.expect("ran<.*>\n").endswith(f"ran<{line}>\n")


@pytest.mark.parametrize("line", ["grundy move ''\nni", "grundy move nix\nfib"])
def test_nothing_is_offered_past_a_line_end(line):
    assert not choices(line)

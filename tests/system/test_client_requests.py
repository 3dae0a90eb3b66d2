"""The command line, one request from the arguments, and request lines."""

import json
import re

import pytest
from client_support import Running, answers, client, local, refusal
from harness import SOURCE


@pytest.mark.parametrize(
    "request_line, printed",
    [
        ("move fibonacci 85", ["N take=1 to fibonacci 84/2"]),
        ("CLASSIFY Fibonacci 89", ["P"]),
        ("losing max=3 wythoff", ["1 2", "3 5", "4 7"]),
        ("losing from=6 upto=7 fibonacci", []),
        ("zeckendorf 85", ["55 21 8 1"]),
        ("classify misere nim 1 1", ["N"]),
        ("classify nim 3 + nim 3", ["P"]),
    ],
)
def test_one_request_prints_an_item_a_line(request_line, printed):
    assert answers(*request_line.split(), input="ignored\n") == printed


def test_words_may_share_an_argument_and_span_lines():
    assert answers("classify nim 1\n2", "\r\n３") == ["P"]


def test_options_stand_anywhere_in_any_form():
    assert answers("--win=a", "classify", "nim", "--lose", "b", "1", "1") == ["b"]


def test_short_options_join(daemon):
    assert client("-qs", daemon.socket, "classify", "nim", "0").returncode == 1
    assert client(f"-s{daemon.socket}", "--", "ping").stdout == "pong\n"


def test_a_huge_number_is_whole_in_a_pipe():
    assert answers("value", "nim", "10^4000") == ["1" + "0" * 4000]


@pytest.mark.parametrize(
    "request_line, status",
    [
        ("classify nim 1", 0),
        ("move nim 1 1", 1),
        ("check take=1 nim 1", 0),
        ("check take=1 nim 2", 1),
        ("check take=3 nim 2", 1),
        ("arrange 2 1", 0),
        ("arrange 4 1 1", 1),
        ("value nim 0", 0),
    ],
)
def test_quiet_answers_by_exit_status(request_line, status):
    done = local("-q", *request_line.split())
    assert (done.returncode, done.stdout, done.stderr) == (status, "", "")


def test_quiet_takes_exactly_one_record():
    assert local("-q", "classify", "nim", input="1 1\n").returncode == 1
    assert "holds more" in refusal("-q", "classify", "nim", input="1 1\n1\n")
    assert "got none" in refusal("-q", "classify", "nim", input="")


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("clasify nim 1", "did you mean classify?"),
        ("paly nim 1", "did you mean play?"),
        ("xyzzy", "grundy help lists them"),
        ("nim 1 2", "a verb comes before 'nim'"),
        ("classify fibonaci 5", "fibonacci"),
        ("classify nim -3", "negative"),
        ("-q classify nim x", "'x'"),
        ("--jsno ping", "did you mean --json?"),
        ("--count classify nim", "did you mean --count-line?"),
        ("-json ping", "did you mean --json?"),
        ("losing --max 3 nim", "did you mean max=N"),
        ("--frobnicate", "grundy --help lists them"),
        ("-z", "no option '-z'"),
        ("classify nim --win", "--win needs a value"),
        ("--json=yes ping", "--json takes no value"),
        ("--skip few classify nim", "--skip takes a number"),
        ("--first you play nim 1", "--first takes me|computer"),
        ("--json -q classify nim 1", "does not go with"),
        ("--sized --record n classify nim", "give only one"),
        ("--count-line --no-count-line classify nim", "does not go with"),
        ("--sized classify nim 1", "--sized has no meaning when the arguments are a whole request"),
        ("--count-line", "give a verb and a game"),
        ("values upto=5 kayles -o b.txt", "with > FILE"),
        ("--separator comma classify nim", "--separator takes a mark"),
        ("--until= classify nim", "--until takes a record"),
        ("-i missing classify nim", "cannot read missing: No such file"),
        ("-i . classify nim", "cannot read .: Is a directory"),
    ],
)
def test_bad_usage_names_the_cause(arguments, message, folder):
    assert message in refusal(*arguments.split(), cwd=folder)


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("classify wytoff", "wythoff"),
        ("classify misere bachet:0", "at least 1"),
        ("classify octal:0.9 --sized", "a digit past 7"),
        ("check take={2} nmi {1}", "did you mean 'nim'"),
        ("classify nim 1O {1}", "'1O'"),
        ("moves mx=3 nim", "did you mean max="),
        ("zeckendorf as=words", "not 'words'"),
    ],
)
def test_a_fault_in_the_arguments_is_told_once_for_a_file(arguments, cause):
    [message] = refusal(*arguments.split(), input="1 2\n3 4\n").splitlines()
    assert cause in message


def test_a_placeholder_deep_in_a_long_word_is_no_such_fault():
    number = "1" * 30 + "{1}" + "1" * 30
    assert answers("value", "nim", number, input="7\n") == [number.replace("{1}", "7")]


def test_a_file_among_the_words_gets_a_hint(folder):
    (folder / "cases.txt").write_text("1\n")
    assert "put -i before it" in refusal("classify", "nim", "cases.txt", cwd=folder)
    assert "-i" not in refusal("classify", "nim", "other.txt", cwd=folder)


def test_control_bytes_in_arguments_are_escaped():
    assert "\x1b" not in refusal("--\x1b[2J") + refusal("\x1b[2J") + refusal(
        "value", "nim", "\x1b[2J"
    )


def test_help_fits_a_screen_and_leads_with_examples():
    lines = answers("--help")
    assert len(lines) <= 23 and max(map(len, lines)) <= 80
    request_line, reply = re.split("  +", lines[1].strip())
    assert answers(*request_line.split()[1:]) == [reply]


def test_help_and_the_manual_list_the_same_options():
    section = (SOURCE / "docs/grundy.md").read_text().split("## Options")[1].split("\n## ")[0]
    in_manual = set(re.findall(r"`(--[a-z-]+)", section))
    assert set(re.findall(r"--[a-z-]+", client("-h").stdout)) == in_manual


def test_the_version_is_the_protocols():
    [version] = answers("-V")
    assert answers("version")[0].startswith(version.replace(" ", "=") + " ")


def test_request_lines_get_the_daemons_own_replies(daemon):
    requests = [
        "ping",
        "",
        "# note",
        "moves fibonacci 17",
        "what",
        "losing from=6 upto=7 fibonacci",
    ]
    replies = daemon.ask_all(requests)
    for done in daemon.client(input="\n".join(requests)), local(input="\n".join(requests)):
        assert (done.returncode, done.stdout.splitlines(), done.stderr) == (2, replies, "")


def test_quit_ends_the_lines(grundy):
    done = grundy(input="ping\nquit\n" + "ping\n" * 100_000)
    assert (done.returncode, done.stdout) == (0, "ok pong\nok bye\n")


def test_request_lines_may_come_from_notepad():
    assert answers(input="value nim 5\r\nvalue nim ６\r\n".encode("utf-16")) == ["ok 5", "ok 6"]


def test_request_lines_take_the_users_words():
    lines = "move nim 3\nmove nim 0\nvalue nim 2\n"
    assert answers("--win", "{take}!", "--lose", "-", input=lines) == ["3!", "-", "2"]


@pytest.mark.parametrize("arguments", [["value", "nim", "1"], ["value", "nim"], ["--help"]])
def test_a_full_disk_is_an_error(arguments, folder):
    (folder / "in").write_text("1\n")
    with open("/dev/full", "w") as full, open(folder / "in") as records:
        with Running("--local", *arguments, stdin=records, stdout=full) as running:
            status, _, errors = running.finish()
    assert (status, errors) == (2, "grundy: cannot write the output: No space left on device\n")


@pytest.mark.parametrize("command, word", [("play", "--first"), ("plot", "upto=")])
def test_the_clients_own_verbs_have_help(command, word):
    lines = answers("help", command)
    assert lines[0].startswith(f"usage: {command} ") and word in lines[0]
    assert lines == answers(command, "--help") == answers("-h", command, "nim")
    assert lines == json.loads(answers("--json", "help", command)[0])["items"]
    assert answers(lines[-1].removeprefix("example: "))


@pytest.mark.parametrize(
    "typed, meant",
    [
        ("sample nim heaps=3 max=2", "sample heaps=3 max=2 nim"),
        ("check fibonacci 17 take=1", "check take=1 fibonacci 17"),
        ("check heap=2 nim 3 TAKE=1 4", "check heap=2 take=1 nim 3 4"),
        ("max=2 losing misere nim from=0", "losing max=2 from=0 misere nim"),
    ],
)
def test_a_key_and_value_may_stand_anywhere(typed, meant):
    [reply] = answers(input=meant)
    assert answers(*typed.split()) == reply.removeprefix("ok ").split(" ; ")
    assert local(input=typed).stdout.startswith("err ")


def test_a_key_and_value_may_follow_the_game_of_records():
    assert answers("check", "nim", "{1}", "take={2}", input="3 3\n") == ["winning to nim 0"]
    assert answers("move", "nim", "brief=yes", input="3\n") == ["N take=3"]
    assert "'n'" in refusal("classify", "nim", "n=3", input="3\n")

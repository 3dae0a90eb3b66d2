"""The prompt, on a pseudo-terminal."""

import signal
import stat
from pathlib import Path

import pytest
from harness import wait_until
from terminal_support import CTRL_C, CTRL_R, PROMPT, UP, ask, local_session, prompt


def test_requests_are_answered_and_errors_keep_the_prompt():
    with prompt() as session:
        assert ask(session, "move nim 3") == "N: the player to move wins, with take=3 to nim 0\n"
        assert "'x'" in ask(session, "value nim x")
        assert "'1'000'001' is not a number" in ask(session, "value nim 1'000'001")
        assert "did you mean play?" in ask(session, "paly nim 3")
        assert ask(session, "") == ask(session, "# a comment") == ""
        assert ask(session, "grundy value nim ４２") == "42\n"
        assert ask(session, "value nim 10^100+7") == "100000000000...000000000007 (101 digits)\n"


@pytest.mark.parametrize("locale", [None, "C", "xx_XX.UTF-8", "C.UTF-8"])
def test_no_pasted_byte_is_dropped(locale):
    with prompt(LC_ALL=locale, LC_CTYPE=None, LANG=None) as session:
        assert ask(session, "classify nim 1\xa02\xa03").startswith("P: ")
        assert ask(session, "value nim 1２3") == "123\n"
        assert "'1?2'" in ask(session, "value nim 1\udca02")  # the byte A0 alone
        assert ask(session, "plot upto=3 nim").isascii() == (locale != "C.UTF-8")


def test_a_new_size_or_a_return_from_the_background_keeps_the_line():
    with prompt() as session:
        state = Path(f"/proc/{session.process.pid}/stat")
        session.type("value nim 12")
        session.expect("value nim 12")
        for number in [signal.SIGWINCH, signal.SIGCONT] * 2:
            wait_until(lambda: state.read_text().split()[2] == "S", "a read of the next key")
            session.process.send_signal(number)
            session.expect(PROMPT + "value nim 12")
        assert ask(session, "3") == "123\n"


@pytest.mark.parametrize("word", ["quit", "exit", "QUIT"])
def test_leaving(word):
    with local_session() as session:
        session.expect(PROMPT)
        assert ask(session, "value nim 1") == "1\n"
        session.type(word + "\r")
        assert session.finish() == (0, word + "\n")


def test_colour_unless_no_color_is_set():
    with prompt(NO_COLOR=None) as session:
        assert ask(session, "classify nim 1").startswith("\x1b[1;32mN\x1b[0m")
    with prompt(NO_COLOR="1") as session:
        assert ask(session, "classify nim 1").startswith("N: ")


def test_help_includes_the_clients_own_verbs():
    with prompt() as session:
        shown = ask(session, "help")
        assert all(word in shown for word in ["classify", "play:", "plot:", "Ctrl-C"])
        assert "upto=" in ask(session, "help plot")
        assert "split" in ask(session, "help candy")


@pytest.mark.parametrize(
    "keys, answer",
    [
        ("zec\t85", "55 21 8 1"),
        ("ZEC\ta\ti\t85", "10 8 6 2"),
        ("value kay\t22", "6"),
        ("value bac\t3 7", "3"),
        ("value mis\tni\t0", "1"),
        ("value nim 1 + las\t3", "5"),
        ("value daw\tk\t4", "2"),
    ],
)
def test_tab_finishes_words(keys, answer):
    with prompt() as session:
        assert ask(session, keys) == answer + "\n"


@pytest.mark.parametrize(
    "keys", ["classify nim 1\t2\t3", "classify\tnim\t1\t\t2 \t3\t", "classify bachet:9\t1\t2\t3"]
)
def test_a_pasted_tab_parts_words(keys):
    with prompt() as session:
        assert ask(session, keys).startswith("P: ")
        assert ask(session, "value\tnim\t1\t2") == "3\n"


def test_a_rule_may_span_lines_and_is_recalled_as_one():
    lines = ["value rule(n ->  # (heaps of n", "\tn-1;\t# one", "", "\tn-q\tfor q\tin [3, 4]"]
    with prompt() as session:
        for line in lines:
            assert session.enter(line, "   ...> ") == ""
        assert ask(session, ") 5  # it's five") == ask(session, UP) == "3\n"
        session.enter("$ grundy value 'rule(n -> n-1)' \\", "   ...> ")
        assert ask(session, "  7") == "1\n"
        session.enter("value rule(n -> n-1", "   ...> ")
        session.type(CTRL_C)
        session.expect(PROMPT)
        assert ask(session, "value nim 8") == "8\n"


@pytest.mark.parametrize("local", [True, False], ids=["local", "daemon"])
def test_a_game_may_be_named(daemon, local):
    with prompt("-s", daemon.socket, *["--local"] * local) as session:
        assert ask(session, "halving = 'Rule(n ->  n-k for k in 1..n/2)'") == ""
        assert ask(session, "move hal\t1000").endswith("leave=511 to halving 511\n")
        assert ask(session, "mine = bac\t3") == ask(session, "twin=halving") == ""
        assert ask(session, "value MINE 7 + twin 2") == "2\n"
        assert ask(session, "mine=nim") == ""
        assert ask(session, "value min\t7") == "7\n"
        assert "Grundy values of" in ask(session, "plot upto=9 halving")
        session.enter("play --first me halving 2", "your move> ")
        assert "You win!" in ask(session, "1")
        assert ask(session, "max=2 losing wythoff") == "1 2\n3 5\n"
    with prompt("-s", daemon.socket) as session:
        assert "no game is called 'mine'" in ask(session, "value mine 7")


def test_positions_are_read_as_on_the_command_line():
    with prompt() as session:
        ask(session, 'peel = rule(string s -> s[1:] if s[:1] == "#" or s[:1] == "A")')
        assert ask(session, 'value peel "A#Aa"  # a comment') == "1\n"
        assert ask(session, "value peel AA") == "0\n"
        ask(session, "fresh = rule(n, last=0 -> (n-k, k) for k in 1..3 if k != last)")
        assert "5/1" in ask(session, "classify fresh 5 1")
        assert ask(session, "classify fresh 5 1 --as-is").startswith("N: ")
        assert "only on the command line" in ask(session, "classify nim 1 --json")


def test_a_name_that_is_refused_changes_nothing():
    with prompt() as session:
        ask(session, "mine = nim")
        for name in ["nim", "kayles", "misere", "count", "play", "2nd", "F12", "a:b", ""]:
            assert "is taken, or is no name" in ask(session, f"{name} = bachet:3")
        for game in ["", "nim 3", "misere nim"]:
            assert "one game without heaps" in ask(session, f"mine = {game}")
        assert "no game is called 'chess'" in ask(session, "mine = chess")
        assert ask(session, "value mine 7") == "7\n"


def test_tab_lists_the_choices_and_keeps_the_line():
    with prompt() as session:
        session.type("pl\t")
        assert session.expect(PROMPT + "pl").split()[1:3] == ["play", "plot"]
        assert "of wythoff (second pile" in ask(session, "o\twy\t")


def test_tab_knows_the_sites_games(start_daemon):
    daemon = start_daemon('games = { classroom = "subtract:1,3,4"; };')
    with prompt("-s", daemon.socket) as session:
        assert ask(session, "value cla\t5") == "3\n"


def test_history_is_shared_between_runs_and_private(folder):
    home = {"HOME": str(folder), "GRUNDY_HISTORY": None, "XDG_STATE_HOME": None}
    with prompt(**home) as first, prompt(**home) as second:
        assert ask(first, "value nim 11") == ask(first, UP) == "11\n"
        assert ask(second, "value nim 22") == "22\n"
        assert ask(first, "value nim 33") == "33\n"
    with prompt(**home) as session:
        assert ask(session, UP * 2) == "22\n"
        session.type(CTRL_R + "11\r")
        session.expect("\n11\n" + PROMPT)
    assert stat.S_IMODE((folder / ".local/state/grundy/history").stat().st_mode) == 0o600


def test_a_file_that_is_no_history_is_left_alone(folder):
    (folder / "notes").write_text("mine\n")
    with prompt(GRUNDY_HISTORY=str(folder / "notes")) as session:
        assert ask(session, "value nim 1") == ask(session, UP) == "1\n"
    assert (folder / "notes").read_text() == "mine\n"


def test_ctrl_c_drops_the_line():
    with prompt() as session:
        session.type("value nim 7" + CTRL_C)
        assert session.expect(PROMPT) == "value nim 7^C\n" + PROMPT
        assert ask(session, "value nim 8") == "8\n"


@pytest.mark.threads
@pytest.mark.parametrize("line", ["period scan=10^8 officers", "plot upto=10^7 fibonacci:3"])
@pytest.mark.parametrize("local", [True, False], ids=["local", "daemon"])
def test_ctrl_c_cancels_a_request(daemon, local, line):
    with prompt("-s", daemon.socket, *["--local"] * local) as session:
        session.type(line + "\r")
        session.expect("working for")
        session.type(CTRL_C)
        assert "grundy: cancelled\n" in session.expect(PROMPT)
        assert ask(session, "value nim 8") == "8\n"


def test_the_prompt_outlives_its_daemon(daemon):
    with prompt("-s", daemon.socket, "--retry", "0") as session:
        daemon.stop()
        assert ask(session, "value nim 1").startswith("grundy: ")
        daemon.start()
        assert ask(session, "value nim 2") == "2\n"


def test_play_and_plot_run_from_the_prompt(folder):
    with prompt(cwd=folder) as session:
        session.enter("play --first me nim 2", "your move> ")
        assert "You win!" in ask(session, "2")
        assert ask(session, "plot -o 'a b.svg' kayles") == ""
        assert "usage: plot" in ask(session, "plot --help")
        assert "not closed" in ask(session, "plot 'kayles")
    assert (folder / "a b.svg").read_text().startswith("<svg")


def test_a_pasted_line_may_be_long_and_is_not_saved(folder):
    with prompt(GRUNDY_HISTORY=str(folder / "history")) as session:
        assert ask(session, "value nim 1") == "1\n"
        session.type("value nim ")
        for _ in range(10):
            session.type("7" * 1000)
            session.expect("(7[^7]*){1000}")
        session.type("\r")
        session.expect(r"\(10000 digits\)\n" + PROMPT)
    assert "77" not in (folder / "history").read_text()


def test_a_signal_leaves_the_terminal_as_it_was():
    with local_session() as session:
        session.expect(PROMPT)
        session.type("val")
        session.expect("val")
        session.process.terminate()
        assert session.finish()[0] == -signal.SIGTERM


def test_a_key_and_value_may_stand_anywhere():
    with prompt() as session:
        assert ask(session, "losing wythoff max=2") == "1 2\n3 5\n"


def test_undo_works_after_a_lost_game_and_is_explained_outside_one():
    with prompt() as session:
        session.enter("play --first me nim 2", "your move> ")
        assert "Your last chance" in session.enter("1", "[y/N] ")
        session.enter("undo", "your move> ")
        assert "You win!" in ask(session, "2")
        assert "'undo' works in a game" in ask(session, "undo")

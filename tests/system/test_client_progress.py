"""What a terminal gets that a pipe does not: words, colour, short numbers and progress."""

import signal
import threading

import pytest
from client_support import fake_daemon
from harness import GRUNDY, PATIENCE
from terminal_support import CTRL_C, CTRL_D, Session, local_session

ERASE = "\x1b[K"


def shell_session(script, folder):
    """The script has the client as $0."""
    return Session("sh", "-c", script, GRUNDY, cwd=folder)


@pytest.mark.parametrize(
    "request_line, shown",
    [
        ("classify nim 0", "P: the player to move loses"),
        ("move nim 3", "N: the player to move wins, with take=3 to nim 0"),
        ("move nim 0", "P: the player to move loses; no move is left"),
        (
            "moves max=1 brief=yes nim 1 1 1",
            "N: the player to move wins; 1 listed, and max= shows more\nheap=1 take=1",
        ),
        ("check take=1 nim 2", "losing: the move is legal, but loses; it leads to nim 1"),
        ("losing from=6 upto=7 fibonacci", "(none)"),
        ("value nim 10^100+7", "100000000000...000000000007 (101 digits)"),
        ("move nim 3 --win {take}", "3"),
    ],
)
def test_a_terminal_gets_a_newcomers_words(request_line, shown):
    with local_session(*request_line.split()) as session:
        assert session.finish() == (0, shown + "\n")


def test_rows_on_a_terminal_are_coloured(folder):
    (folder / "in").write_text("1\nx\n")
    with local_session("classify", "nim", "-i", "in", cwd=folder, NO_COLOR=None) as session:
        _, shown = session.finish()
    assert "\x1b[1;32mN\x1b[0m: the player to move wins\n\x1b[1;31merror\x1b[0m\nin:2: " in shown


def test_a_label_cannot_steer_the_terminal(folder):
    (folder / "in").write_text("\x1b[2J\x9b2Jé,1\n", encoding="utf-8")
    with local_session("classify", "nim", "{2}", "--win", "{1}", "-i", folder / "in") as session:
        assert session.finish() == (0, "\\x1b[2J\\xc2\\x9b2Jé\n")


def test_typed_requests_go_to_a_file_without_a_prompt(folder):
    with shell_session('"$0" --local > out', folder) as session:
        session.expect("Ctrl-D ends it\n")
        session.type("value nim 5\r" + CTRL_D)
        assert session.finish()[0] == 0
    assert (folder / "out").read_text() == "ok 5\n"


def test_a_slow_file_shows_the_records_done(folder):
    seen = threading.Event()

    def slow_at_three(lines, send):
        for line in lines:
            if line.endswith("3"):
                seen.wait(PATIENCE)
            send("ok 0\n")

    (folder / "in").write_text("1\n2\n3\n")
    with fake_daemon(folder / "s", slow_at_three):
        with shell_session('"$0" -s s value nim < in > out', folder) as session:
            session.expect(r"working for \d+ s, 2 done \(66%\)")
            seen.set()
            status, shown = session.finish()
    assert (status, (folder / "out").read_text()) == (0, "0\n0\n0\n")
    assert shown.endswith(ERASE * 2)


def test_a_long_range_shows_the_rows_done(folder):
    seen = threading.Event()

    def slow_at_the_end(lines, send):
        next(lines)
        send("ok " + " ; ".join(f"{heap} 0" for heap in range(65536)) + "\n")
        next(lines)
        seen.wait(PATIENCE)
        send("ok 65535 0 ; 65536 0\n")

    with fake_daemon(folder / "s", slow_at_the_end):
        with shell_session('"$0" -s s values upto=131000 nim > out', folder) as session:
            session.expect(r"working for \d+ s, 65536 done \(50%\)")
            seen.set()
            status, shown = session.finish()
    assert (status, (folder / "out").read_text().count("\n")) == (0, 65537)
    assert shown.endswith(ERASE * 2)


@pytest.mark.threads
@pytest.mark.parametrize("options", [["--local"], []], ids=["local", "daemon"])
def test_a_slow_request_shows_how_far_it_is_until_ctrl_c(daemon, options):
    slow = ["period", "scan=10^8", "officers"]
    with Session(GRUNDY, "-s", daemon.socket, *options, *slow) as session:
        session.expect(r"working for \d+ s, table at [1-9]\d*\x1b\[K")
        session.type(CTRL_C)
        status, shown = session.finish()
    assert status == -signal.SIGINT and ERASE in shown

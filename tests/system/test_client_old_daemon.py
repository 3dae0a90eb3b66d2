"""A daemon of 0.1.0 has no `describe`, and may still run after an upgrade or behind a proxy."""

import pytest
from client_support import client, fake_daemon, local


@pytest.fixture
def old(start_daemon, folder):
    """Runs the client against a daemon that knows every verb but that one."""
    daemon = start_daemon('games = { mine = "bachet:3"; }; limits = { reply_mib = 1; };')

    def serve(lines, send):
        with daemon.connect() as connection:
            for line in lines:
                is_new = line.startswith("describe")
                send(("err unknown no such verb" if is_new else connection.ask(line)) + "\n")

    with fake_daemon(folder / "s", serve) as path:
        yield lambda *words, **options: client("-s", path, *words, **options)


@pytest.mark.parametrize(
    "words, typed",
    [
        ("play --first me fibonacci 1e1 + wythoff 1 2", "hint\n1 2\nquit\n"),
        ("plot upto=20 wythoff", ""),
        ("classify wythoff --sized", "4 1 2 3 5\n"),
        ("classify wythoff", "1,200\n"),
        ("classify", "game,heap\nnim,3\n"),
        ("losing max=100000 wythoff", ""),
    ],
)
def test_the_built_in_games_need_no_new_daemon(old, words, typed):
    done, wanted = old(*words.split(), input=typed), local(*words.split(), input=typed)
    assert (done.returncode, done.stdout, done.stderr) == (0, wanted.stdout, wanted.stderr)


def test_a_sites_own_game_is_answered_but_not_drawn(old):
    assert old("classify", "mine", input="4\n5\n").stdout == "P\nN\n"
    done = old("plot", "mine")
    assert done.returncode == 2 and "restart or upgrade the daemon" in done.stderr


def test_a_new_daemon_is_not_blamed_for_an_unknown_game(grundy):
    done = grundy("plot", "mine")
    assert done.returncode == 2 and "'mine'" in done.stderr and "daemon" not in done.stderr

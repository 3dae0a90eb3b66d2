"""The verb `batch`, and the client's use of it where a file's game is long."""

import json
import random

import pytest
from client_support import answers, client, fake_daemon, local
from harness import SEED

TAKES = ",".join(map(str, range(1, 900, 3)))
GAMES = [f"subtract:{TAKES}", f"rule(n -> n-k for k in [{TAKES}] if k % 5)"]


def replies(*lines):
    return local(input="\n".join(lines) + "\n").stdout.splitlines()


@pytest.mark.parametrize("game", [*GAMES, "kayles", "misere kayles"], ids=lambda game: game[:12])
def test_each_reply_is_that_of_its_request_alone(game):
    draw = random.Random(SEED)
    name = game.removeprefix("misere ")
    verbs = ["classify", "move", "moves max=3", "value"]
    prefix = "misere " * game.startswith("misere")
    requests = [f"{draw.choice(verbs)} {prefix}_ {draw.randrange(20)} + nim 2" for _ in range(40)]
    [reply] = replies(" ;; ".join([f"batch {game}", *requests]))
    assert reply.split(" ;; ") == replies(*(line.replace("_", name) for line in requests))


def test_only_the_first_request_may_fail():
    early, first, wrong, play = replies(
        "batch nim ;; value _ 3 ;; value _ x ;; value _ 4",
        "batch nim ;; value _ x ;; value _ 4",
        "batch nim ;; quit",
        "batch nim ;; classify misere _ 1",
    )
    assert (early, first) == ("ok 3", *replies("value nim x"))
    assert wrong.startswith("err syntax") and play.startswith("err syntax")
    assert replies("batch nim ;; value _ 1", "value _ 1")[1].startswith("err unknown")


def test_a_long_number_is_written_whole():
    [reply] = replies("batch nim ;; value _ 1 ;; value _ 2^1000 ;; value _ 2")
    assert reply.split(" ;; ")[:2] == ["ok 1", f"ok {2**1000}"]


@pytest.mark.parametrize("game", ["subtract:{s}", "rule(n -> n-k for k in [{s}])"])
@pytest.mark.parametrize("verb", [["value"], ["move", "--win", "{k} {take} {count}"]], ids=len)
def test_long_heads_give_the_rows_of_single_requests(game, verb, daemon):
    draw = random.Random(SEED)
    text, wanted = "", []
    for size in 3, 300, 200, 2:
        takes = draw.sample(range(1, 999), size)
        heaps = [draw.choice(["x", *map(str, range(0, 2000, 97))]) for _ in range(30)]
        heaps[0] = "5"
        text += f"{size} {' '.join(map(str, takes))} 30\n" + "\n".join(heaps) + "\n"
        whole = game.replace("{s}", ",".join(map(str, takes)))
        words = [word.replace("{k}", str(size)) for word in verb[1:]]
        lines = "".join(f"{verb[0]} {whole} {heap}\n" for heap in heaps)
        if words:
            wanted += local(*words, input=lines).stdout.splitlines()
        else:
            objects = map(json.loads, local("--json", input=lines).stdout.splitlines())
            wanted += [found.get("value", "error") for found in objects]
    for link in ["--local"], ["-s", daemon.socket]:
        done = client(*link, *verb, game, "--head", "k s*k m", "--records", "m", input=text)
        assert done.stdout.splitlines() == wanted


def test_a_long_game_is_sent_once_for_many_records(folder):
    sent = []

    def serve(lines, send):
        for line in lines:
            sent.append(line)
            send(" ;; ".join(["ok P"] * max(1, line.count(";;"))) + "\n")

    (folder / "in").write_text("7\n" * 1000)
    with fake_daemon(folder / "s", serve) as path:
        done = client("-s", path, "classify", GAMES[0], "-i", folder / "in")
    assert done.stdout == "P\n" * 1000
    assert [line.split()[0] for line in sent] == ["describe", "batch"]


def test_a_batch_past_the_limit_of_a_line_refuses_no_record():
    takes = range(100_001, 396_000, 2)  # the game is 13 kB short of 1 MiB
    text = f"{len(takes)} {' '.join(map(str, takes))}\n" + ("0 " * 4000 + "\n") * 3
    words = ["--limit", "line_mib=1", "value", "subtract:{s}", "--head", "n s*n"]
    assert answers(*words, input=text) == ["0"] * 3

"""grundy play: whole games on a pseudo-terminal, and single moves through a pipe."""

import random
import re

import pytest
from client_support import answers, local, refusal
from harness import GRUNDY, SOURCE
from terminal_support import (
    CTRL_C,
    CTRL_D,
    YOUR_MOVE,
    Session,
    local_session,
    play_by_hints,
    replies,
    transcript,
    unwrapped,
)

POSITIONS = [
    "fibonacci 20", "fibonacci 21", "fibonacci:5/2 17/4", "candy 9 14", "candy 7 8", "bachet:3 9 6",
    "matchsticks 7", "wythoff 9 7", "wythoff:2 6 9", "nim 3 4 5", "subtract:1,3,4 9 5", "kayles 9",
    "octal:4.7 6 3", "dawson-chess 11", "grundy 9 5", "lasker 3 4", "moore:2 3 5 6 2",
    "staircase 2 1 3", "euclid 25 7", "misere nim 2 3 4", "misere candy 4 5", "misere fibonacci 12",
    "fibonacci 9 + candy 3 4 + kayles 5 2", "misere wythoff 2 3 + nim 2 + grundy 5",
]  # fmt: skip


@pytest.mark.parametrize("position", POSITIONS)
def test_the_best_play_wins_for_the_side_that_classify_names(position):
    first_wins = answers("classify", position) == ["N"]
    for answer, user_is_first in [("y", True), ("no", False)]:
        with local_session("play", position) as session:
            session.expect(r"Will you move first\? \[Y/n\] ")
            session.type(answer + "\r")
            assert play_by_hints(session) == (first_wins == user_is_first)


@pytest.mark.parametrize(
    "position, moves",
    [
        (
            "fibonacci 11",
            [("3", "I take 1."), ("2", "I take 1."), ("take 1", "I take 1."), ("2", "You win!")],
        ),
        (
            "candy 5 4",
            [
                ("split 2 3", "I take 2 from pile 1 and split the rest into 1 and 2."),
                ("both all", "You win!"),
            ],
        ),
        (
            "nim 2 + kayles 3",
            [
                ("2 1", "I take 1 from part 1."),
                ("take 1 from part 2", "I take 1 from part 1."),
                ("1", "You win!"),
            ],
        ),
    ],
)
def test_a_game_with_typed_moves_through_a_daemon(daemon, position, moves):
    with Session(GRUNDY, "-s", daemon.socket, "play", "--first", "me", position) as session:
        for typed, answer in moves:
            session.expect(YOUR_MOVE)
            session.type(typed + "\r")
            session.expect(re.escape(answer))
        assert session.finish()[0] == 0


@pytest.mark.parametrize("position", POSITIONS)
def test_each_listed_move_can_be_typed_in_all_three_ways(position):
    protocol = answers("moves", "all=yes", "brief=yes", "max=20", position)[1:]
    listed = re.findall(r"- (.*?) \(type (.*?)\)", replies(position, "moves")[0])
    sample = random.Random(1).sample(list(zip(protocol, listed, strict=True)), min(2, len(listed)))
    for words, (english, numbers) in sample:
        for typed in [words, english, numbers]:
            assert replies(position, typed)[0].startswith(f"You {english}."), typed


@pytest.mark.parametrize(
    "position, typed, meant",
    [
        ("nim 3 4 5", "TAKE = 2  Heap=3", "take 2 from heap 3"),
        ("nim 3 4 5", "2 from 3", "take 2 from heap 3"),
        ("nim 3 4 5", "row 3: 2 tokens", "take 2 from heap 3"),
        ("nim 3 4 5", "２　３", "take 3 from heap 2"),
        ("nim 3 4 5", "2 all", "take 4 from heap 2"),
        ("nim 3 4 5", "5", "take 5 from heap 3"),
        ("nim 3 4 5", "heap=1 take=2 to nim 1 4 5", "take 2 from heap 1"),
        ("nim 0 4", "3", "take 3 from heap 2"),
        ("nim 4", "1 3", "take 3"),
        ("nim 1e3", "F10", "take 55"),
        ("wythoff 5 8", "both 2", "take 2 from pile 1 and 2 from pile 2"),
        ("wythoff 5 8", "take 2 from each", "take 2 from pile 1 and 2 from pile 2"),
        ("wythoff 5 8", "2,2", "take 2 from pile 1 and 2 from pile 2"),
        ("moore:2 3 4 5", "take 2 from 1 and 3", "take 2 from heap 1 and 2 from heap 3"),
        ("moore:2 3 4 5", "1 from 2, 4 from 3", "take 1 from heap 2 and 4 from heap 3"),
        ("candy 7 5", "2+3", "take 7 from pile 1 and split the rest into 2 and 3"),
        (
            "candy 7 5",
            "eat pile 2, split 3 4",
            "take 5 from pile 2 and split the rest into 3 and 4",
        ),
        ("candy 4 4", "1+3", "take 4 from pile 1 and split the rest into 1 and 3"),
        ("candy 5 1", "Eat both.", "take 5 from pile 1 and 1 from pile 2"),
        ("kayles 7", "1+4", "take 2 and split the rest into 1 and 4"),
        ("grundy 3 7", "split 7 into 2 and 5", "split heap 2 into 2 and 5"),
        ("grundy 7 7", "split 2 into 3 and 4", "split heap 2 into 3 and 4"),
        ("nim 3 + kayles 4", "take 2 from 2", "take 2 from part 2"),
        ("nim 3 + kayles 4 5", "2 1 2", "take 2 from heap 1 of part 2"),
    ],
)
def test_moves_are_read_forgivingly(position, typed, meant):
    assert replies(position, typed)[0].startswith(f"You {meant}.")


def test_the_manuals_ways_to_type_a_move_agree():
    rows = re.findall(
        r"^\| `(.*)` \| `(.*)` \| `(.*)` \| `(.*)` \|$",
        (SOURCE / "docs/terminal.md").read_text(),
        re.MULTILINE,
    )
    assert len(rows) > 3
    for position, *ways in rows:
        [said] = {replies(position, typed)[0] for typed in ways}
        assert said.startswith(("You take", "You split", "You leave"))


@pytest.mark.parametrize(
    "position, typed, said",
    [
        ("nim 3 4 5", "2", 'more than one move. Say which, such as "1 2" or "2 2".'),
        ("nim 3 4 5", "heap 2", "Say how many"),
        ("nim 3 4 5", "1 2 3", "too many numbers"),
        ("nim 3 4 5", "1 2 3 4 5", "too many numbers"),
        ("nim 3 4 5", "hnit", "Did you mean hint?"),
        ("nim 3 4 5", "\x1bc", r"I do not understand '\x1bc'"),
        ("nim 3 4 5", "1,2", "fits no heap"),
        ("nim 3 + nim 4", "3 1", "There is no part 3"),
        ("nim " + "1 " * 300, "2", "no other heap allows it"),
        ("nim 3", "undo that", "no move yet"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_move_is_explained_and_changes_nothing(position, typed, said):
    answer, shown = replies(position, typed, "show")
    assert said in answer
    assert shown.endswith(position.strip())


@pytest.mark.parametrize(
    "position, move",
    [
        ("fibonacci 10/2", "take=3"),
        ("nim 3 4", "heap=1 take=9"),
        ("grundy 6", "take=0 split=3,3"),
        ("nim 3 4", "heap=7 take=1"),
    ],
)
def test_an_illegal_move_gets_the_daemons_reason(position, move):
    verdict, reason = answers("check", move, position)
    assert verdict == "illegal"
    assert re.fullmatch(f"You cannot .*: {re.escape(reason)}\\.", replies(position, move)[0])


@pytest.mark.parametrize(
    "position", ["nim 9", "moore:2 9 9 9", "candy 9 9 + kayles 9 0 + fibonacci 9"]
)
def test_any_jumble_is_answered_and_only_a_move_changes_the_position(position):
    chance = random.Random(position)
    words = "0 1 1 2 2 3 9 1e30 all both part heap take eat split into from and to , + = é".split()
    jumbles = [" ".join(chance.choices(words, k=chance.randint(1, 7))) for _ in range(400)]
    done = local(
        "play",
        "--first",
        "me",
        f"{position} + nim 40 50",
        input="".join(f"{each}\nundo\n" for each in jumbles),
    )
    undone = done.stdout.split(YOUR_MOVE)[2::2]
    moved = [
        bool(re.search(r"\nYou (take|split)", said))
        for said in done.stdout.split(YOUR_MOVE)[1:-1:2]
    ]
    assert (done.returncode, len(moved)) == (0, len(jumbles))
    assert moved == ["Back to before" in said for said in undone]
    assert any(moved)


def test_undo_takes_back_a_move_and_its_answer():
    said = replies("nim 5 6 9", "1 1", "show", "2 1", "undo", "show", "undo", "show", "undo")
    assert said[2].startswith("You take 1 from heap 2.")
    assert said[4] == said[1] != said[6]
    assert said[6].endswith("nim 5 6 9")
    assert said[7] == "You have made no move yet."


def test_why_is_the_daemons_proof():
    steps = answers("explain", "fibonacci 85")[1:]
    assert replies("fibonacci 85", "why") == ["The player to move wins: - " + " - ".join(steps)]


def test_a_loss_shows_the_last_chance():
    assert "I win. Your last chance was at nim 3: take 3." in replies("nim 3", "1")[0]
    assert "never had a winning move" in replies("nim 1 1", "1 1")[0]


@pytest.mark.parametrize("answer", ["undo", "y"])
def test_a_lost_game_can_be_taken_up_at_the_last_chance(answer):
    shown = transcript("bachet:2 7", "2", "1", answer, "show", "1", "2", "2")
    assert re.search(r"last chance was at bachet:2 7.*\nbachet:2 7\n.*You win!\n$", shown, re.S)


def test_a_lost_game_otherwise_ends():
    assert transcript("nim 3", "1", "", "3").count(YOUR_MOVE) == 1
    assert transcript("nim 1 1", "1 1", "undo").endswith("Try the other side.\n")


@pytest.mark.parametrize(
    "position, typed, said",
    [
        ("wythoff 5 8", "3 3", "You take 3 from pile 1 and 3 from pile 2."),
        ("wythoff:2 5 8", "3 4", "You take 3 from pile 1 and 4 from pile 2."),
        ("nim 1 + wythoff 5 8", "2 3 3", "You take 3 from pile 1 and 3 from pile 2"),
        ("wythoff 5 8", "3 4", "You cannot take 3 from pile 1 and 4 from pile 2"),
        ("wythoff 5 8", "2 2", 'Say which, such as "pile 2: 2" or "1,2 2,2".'),
        ("wythoff 5 8", "pile 2: 2", "You take 2 from pile 2."),
        ("nim 1 + wythoff 5 8", "2 pile 1: 1", "You take 1 from pile 1 of part 2."),
        ("wythoff 5 8", "2 3", "You take 3 from pile 2."),
        ("wythoff:2 5 8", "1 2", "That fits more than one move."),
        ("wythoff 5 8", "pile 3 3", "there is no"),
        ("nim 5 8", "3 3", "there is no"),
    ],
)
def test_two_numbers_are_a_pile_and_a_take_or_a_take_from_each_pile(position, typed, said):
    [reply] = replies(position, typed)
    assert said in reply


@pytest.mark.parametrize("game", ["kayles", "Matchsticks", "dawson-chess", "officers"])
def test_a_named_game_shows_its_own_rule(game):
    own, _, general, *_ = answers("help", game)
    said = unwrapped(transcript(f"{game} 7"))
    assert said.startswith(f"The rule of {own.rpartition(' (')[0]}.")
    assert general not in said


def test_the_rules_come_first():
    said = unwrapped(transcript("misere kayles 4 + candy 2 3"))
    for game in ["octal", "candy"]:
        [how] = [item for item in answers("help", game) if item.startswith("move: ")]
        assert how.removeprefix("move: ") in said
    assert "Whoever cannot move wins." in said


@pytest.mark.parametrize(
    "locale, rows",
    [
        (
            "C.UTF-8",
            ["heap 1    7  ●●○○○ ○○", "pile 1    0", "pile 2  100  " + "●●●●● " * 10 + "…"],
        ),
        ("C", ["heap 1    7  oo... ..", "pile 1    0", "pile 2  100  " + "ooooo " * 10 + ">>"]),
    ],
)
def test_the_drawing(locale, rows):
    drawing = "  part 1: fibonacci, limit 2\n    {}\n  part 2: wythoff\n    {}\n    {}\n".format(
        *rows
    )
    assert drawing in transcript("Fibonacci 007/F3 + wythoff 0 1e2", LC_ALL=locale)


def test_huge_heaps_are_shortened_and_can_be_played():
    with local_session("play", "--first", "me", "nim 10^100 1") as session:
        assert "100000000000...000000000000 (101 digits)" in session.expect(YOUR_MOVE)
        assert "I take 1 from heap 1." in session.enter("1 10^100-1", YOUR_MOVE)


def test_search_bears_on_every_question():
    assert "search=1000 " in refusal("play", "search=1000 misere grundy 30")
    assert replies("search=10^7 misere grundy 30", "1+29")[0].startswith(
        "You split the heap into 1 and 29."
    )


def test_a_sites_own_game_is_played(start_daemon):
    daemon = start_daemon('games = { sweets = "candy"; };')
    shown = daemon.client("play", "sweets 5 4", input="y\n2+2\n").stdout
    assert "You take 5 from pile 1 and split the rest into 2 and 2." in shown


def test_the_user_chooses_who_starts_and_may_ask_first():
    shown = local("play", "nim 3", input="maybe\nhint\nn\n").stdout
    assert re.search(r"Answer yes or no.*You can win.*I take 3\..*I win", shown, re.DOTALL)
    assert "I take 3." in transcript("nim 3", first="computer")


@pytest.mark.parametrize("keys", ["quit\r", "qu\t\r", CTRL_D])
def test_ctrl_c_keeps_the_game_until_the_user_leaves(keys):
    with local_session("play", "--first", "me", "nim 3") as session:
        session.expect(YOUR_MOVE)
        session.type("3" + CTRL_C)
        assert session.expect(YOUR_MOVE) == "3^C\n" + YOUR_MOVE
        session.type(keys)
        assert session.finish()[0] == 0


def test_a_lost_daemon_ends_the_game(daemon):
    with Session(
        GRUNDY, "-s", daemon.socket, "--retry", "0", "play", "--first", "me", "nim 3"
    ) as session:
        session.expect(YOUR_MOVE)
        daemon.stop()
        session.type("1\r")
        assert session.finish()[0] == 3


@pytest.mark.parametrize(
    "words, cause",
    [
        ("", "play takes a position"),
        ("brief=yes nim 3", "play takes a position"),
        ("nmi 3", "nim"),
        ("nim 0", "no move is left"),
        ("candy 0 3", "candy 0 0"),
    ],
)
def test_a_bad_start_is_refused(words, cause):
    assert cause in refusal("play", words)


def test_a_fault_in_the_position_does_not_speak_of_describe():
    message = refusal("play", "nim 1 to nim 0")
    assert "'to'" in message and "describe" not in message

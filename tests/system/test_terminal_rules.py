"""Games that a rule defines, in play, in plots, at the prompt and under completion."""

import re

import pytest
from client_support import answers, client, refusal
from plot_support import ACCENT, PLAIN, losers, pairs, picture
from terminal_support import (
    CTRL_C,
    PROMPT,
    ask,
    choices,
    local_session,
    play_by_hints,
    prompt,
    replies,
    transcript,
    unwrapped,
)

HALF = "rule(n -> n-k for k in 1..n/2)"
KAYLES = "rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2)"
EQUAL = "rule(n -> [n/y]*y for y in divisors(n) if y > 1)"
FIBONACCI = "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))"
NO_REPEAT = "rule(n, last=0 -> (n-k, k) for k in 1..3 if k != last)"
CANDY = "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1)"
KNIGHT = "rule(x, y -> (x-2, y+1); (x-2, y-1); (x-1, y-2) if x+y > 3)"
GRAPH = "rule(v -> w for w in next[v] where next = [[1,2], [2,3], [3], []])"
PILES = "rule(a, b -> (k, b) for k in 0..a-1; (a, k) for k in 0..b-1)"
BOARD = "rule(row, heap -> (row-1, heap); (row, heap-1); (row-1, heap-1))"
CHOMP = (
    "rule(list h -> h[:i] + [min(x, j) for x in h[i:]]"
    " for i in 0..len(h)-1 for j in 0..h[i]-1 if i or j)"
)
FLIP = 'rule(string s -> [s[:i], s[i+2:]] for i in 0..len(s)-2 if s[i:i+2] == "++")'
ENDS = 'rule(string s, t=0 -> (s[1:], 1-t) if len(s); (s[:-1], 1-t) if s[-1:] == "A")'

POSITIONS = [
    f"{HALF} 20 9", f"{KAYLES} 7", f"{EQUAL} 12", f"{FIBONACCI} 12/11 7", f"{CANDY} 4 9 6 6",
    f"{KNIGHT} 7 6", f"{GRAPH} 0 1", f"misere {KAYLES} 5", f"nim 2 3 + {CANDY} 3 4 + {HALF} 5",
    f"{CHOMP} 3 2 2", f'{FLIP} "++-+++" "++"', f'misere {ENDS} "a/,[A" + {CHOMP} [2] [1,1]',
    f"{BOARD} 3 4",
]  # fmt: skip


@pytest.mark.parametrize("position", POSITIONS)
def test_hints_win_for_the_side_that_classify_names(position):
    first_wins = answers("classify", position) == ["N"]
    with local_session("play", "--first", "me" if first_wins else "computer", position) as session:
        assert play_by_hints(session)


@pytest.mark.parametrize("position", POSITIONS)
def test_each_listed_move_can_be_typed_in_all_three_ways(position):
    protocol = answers("moves", "all=yes", "max=20", position)[1:]
    listed = re.findall(r"- (.*?) \(type (.*?)\)", replies(position, "moves")[0])
    moves = [
        (typed, english)
        for words, (english, numbers) in zip(protocol, listed, strict=True)
        for typed in [words, english, numbers]
    ]
    for typed, english in moves[:: 1 + len(moves) // 7]:
        assert f"You {english}." in replies(position, typed)[0], typed


@pytest.mark.parametrize(
    "position, typed, said",
    [
        (f"{HALF} 1000", "511", "You leave 511."),
        (f"{HALF} 1000", "take 489", "You leave 511."),
        (f"{HALF} 300000", "take 140000", "You leave 160000."),
        (f"{HALF} 300000", "take 200000", "You cannot take 200000"),
        (f"{HALF} 10 30", "2 20", "You leave 20 in heap 2."),
        (f"{HALF} 10 30", "take 12", "You leave 18 in heap 2."),
        (f"{HALF} 10 30", "take 2", 'Say which, such as "1 8" or "2 28".'),
        (f"{HALF} 10", "3", "You cannot leave 3"),
        (f"{HALF} 10", "take 7", "You cannot take 7"),
        (f"{HALF} 10", "take 70", "You cannot take 70"),
        (f"{HALF} 10", "heap 2 leave 7", "no heap 2"),
        (f"{HALF} 10", "heap 1", "Say how many to leave."),
        (f"{KAYLES} 7", "4+2", "You leave 2 and 4."),
        (f"{KAYLES} 7", "2 4", "You leave 2 and 4."),
        (f"{KAYLES} 7", "6", "You leave 0 and 6."),
        (f"{KAYLES} 7", "take 2, split 1 4", "You leave 1 and 4."),
        (f"{KAYLES} 7", "take 1, split 1 4", "You cannot take 1 and split"),
        (f"{KAYLES} 7", "take 1", "more than one move"),
        (f"{KAYLES} 2", "take all", "You leave 0 and 0."),
        (f"{EQUAL} 6", "split 6 into 2, 2 and 2", "You leave 2 and 2 and 2."),
        (f"{FIBONACCI} 12", "take 3", "You leave n=9 m=6."),
        (f"{FIBONACCI} 12", "9", "You leave n=9 m=6."),
        (f"{FIBONACCI} 12", "9/4", "You cannot leave n=9 m=4"),
        (f"{FIBONACCI} 3/4", "all", "You leave n=0 m=6."),
        (f"{CANDY} 4 9", "2 7", "You leave a=2 b=7."),
        (f"{CANDY} 4 9", "(2, 7)", "You leave a=2 b=7."),
        (f"{CANDY} 4 9 6 6", "2 1 5", "You leave a=1 b=5 in heap 2."),
        (f"{CANDY} 4 9 6 6", "1 5", "You leave a=1 b=5 in heap 2."),
        (f"{CANDY} 1 9", "leave nothing", "You leave nothing."),
        (f"{PILES} 6 12", "b=6", "You leave a=6 b=6."),
        (f"{PILES} 6 12", "A = 2, b = 12", "You leave a=2 b=12."),
        (f"{PILES} 6 12", "leave 5 in b", "You leave a=6 b=5."),
        (f"{PILES} 6 12", "take 2 from b", "You leave a=6 b=10."),
        (f"{PILES} 6 12", "take all from a", "You leave a=0 b=12."),
        (f"{PILES} 6 12", "take 9", "You leave a=6 b=3."),
        (f"{PILES} 6 12", "take 2", 'Say which, such as "4/12" or "6/10".'),
        (f"{PILES} 6 12", "a=1 b=1", "You cannot leave a=1 and b=1"),
        (f"{PILES} 6 12 3 3", "take 1 from a in heap 2", "You leave a=2 b=3 in heap 2."),
        (f"{FIBONACCI} 12", "m=4", "You leave n=10 m=4."),
        (f"{BOARD} 3 4", "row=2", "You leave row=2 heap=4."),
        (f"{BOARD} 3 4", "take 1 from heap", "You leave row=3 heap=3."),
        (f"{CHOMP} 3 3", "3 1", "You leave [3,1]."),
        (f"{CHOMP} 3 3", "[3, 2]", "You leave [3,2]."),
        (f"{CHOMP} 3 3", "take 3", "You leave [3,0]."),
        (f"{CHOMP} 3 3", "[2, 3]", "You cannot leave [2, 3]"),
        (f'{FLIP} "-+++"', '"-" and "+"', 'You leave "-" and "+".'),
        (f'{FLIP} "-+++"', "-+", 'You leave "-+" and "".'),
        (f"{FLIP} -+++", '"-+"', 'You leave "-+" and "".'),
        (f'{ENDS} "aA"', "leave A", 'You leave s="A" t=1.'),
        (f'{ENDS} "aA"', 's="a"', 'You leave s="a" t=1.'),
        (f"{GRAPH} 0", "go to 2", "You leave 2."),
        (f"nim 3 + {CANDY} 4 9", "3", "You take 3 from part 1."),
        (f"nim 3 + {CANDY} 4 9", "2/7", "You leave a=2 b=7 in part 2."),
        (f"nim 3 + {CANDY} 4 9", "2 2 7", "You leave a=2 b=7 in part 2."),
        (f"wythoff 3 4 + {HALF} 9", "both 2", "You take 2 from pile 1 and 2 from pile 2 of"),
    ],
    ids=lambda value: value[-20:],
)
def test_moves_are_read_as_people_type_them(position, typed, said):
    assert said in replies(position, typed)[0]


def test_the_board_shows_whole_heaps_and_undo_brings_them_back():
    position = f"{FIBONACCI} 4 + {CANDY} 1 2 + nim 5 6"
    shown = transcript(position, "2 none", "undo", LC_ALL="C")
    before, after, undone, _ = shown.split("your move>")
    assert re.search(r"1  n=4 m=3  oooo\n  part 2: rule\(a, b .*\.\.\.\n.*1  a=1 b=2\n", before)
    assert "\n    nothing is left\n  part 3: nim\n" in after
    assert before.endswith(undone.partition("last move.")[2])


def test_a_sites_rule_is_shown_played_and_plotted(start_daemon):
    daemon = start_daemon(f'games = {{ halves = "{HALF}"; }};')
    shown = unwrapped(daemon.client("play", "halves 6", input="y\ntake 3\n2\n1\n").stdout)
    assert re.search(re.escape(HALF) + ".*You leave 3.*I leave 2.*You win!", shown)
    assert daemon.client("plot", "halves").stdout.splitlines()[1:] == answers("plot", HALF)[1:]


@pytest.mark.parametrize("game", [HALF, f"misere {KAYLES}", "rule(n, a=0, b=1 -> (n-b, b, a+b))"])
def test_one_number_is_plotted_as_values(game):
    drawn = picture(f"upto=12 {game}")
    assert drawn.dots(PLAIN) | drawn.dots(ACCENT) == pairs("values upto=12", game)


@pytest.mark.parametrize("low", [0, 5])
def test_two_starts_are_plotted_as_a_grid(low):
    window = [(a, b) for a in range(low, 21) for b in range(low, 21)]
    drawn = picture(f"of=losing from={low} upto=20 {KNIGHT}")
    assert drawn.dots(PLAIN) == losers(KNIGHT, window, "{}/{}")


@pytest.mark.parametrize("game", [FIBONACCI, NO_REPEAT])
def test_a_default_is_plotted_against_the_heap(game):
    drawn = picture(f"of=losing from=1 upto=21 {game}")
    window = [(heap, second) for heap in range(1, 22) for second in range(22)]
    assert drawn.dots(PLAIN) == losers(game, window, "{}/{}")


@pytest.mark.parametrize(
    "words, cause",
    [
        ("rule(a, b, c -> (a-1, b, c))", "one number or two"),
        (f"upto=5000 {FIBONACCI}", "spans up to 1000"),
        ("rule(n -> n-x)", "'x'"),
        ("rule(n, m=9 -> (n-1, m) if 6/(m-3))", "0/3"),
    ],
)
def test_a_rule_that_cannot_be_plotted_is_refused(words, cause):
    assert cause in refusal("plot", words)


def test_a_rule_is_typed_at_the_prompt_with_or_without_quotes():
    with prompt() as session:
        for line in [f"value {FIBONACCI} 12", f"grundy value '{FIBONACCI}' 12"]:
            assert ask(session, line).split() == answers("value", FIBONACCI, "12")
        for words in [HALF, f"'{HALF}'", f'"misere {HALF}"']:
            assert "Grundy values of" in ask(session, f"plot {words} upto=9")
        assert "0/3" in ask(session, "plot rule(n, m=9 -> (n-1, m) if 6/(m-3))")
        session.enter(f"play {HALF} 2 --first me", "your move> ")
        assert "You win!" in ask(session, "1")


def test_ctrl_c_cancels_the_plot_of_a_rule():
    with prompt() as session:
        session.type(f"plot upto=1000 {FIBONACCI}\r")
        session.expect("working for")
        session.type(CTRL_C)
        assert "grundy: cancelled\n" in session.expect(PROMPT)
        assert ask(session, "value nim 8") == "8\n"


def test_tab_opens_a_rule_and_leaves_its_inside_alone():
    with prompt() as session:
        assert ask(session, "value ru\tn -> 0 + k\t for k in 0..n-1) 5 + las\t3") == "1\n"


def test_a_shell_completes_after_a_rule_and_not_within_one():
    assert choices(f"grundy move '{FIBONACCI}' 5 + k") == ["kayles"]
    assert choices("grundy move 'rule(n -> n + k") == []
    assert choices("grundy move 'rule(n -> n' + k") == []
    assert client("--complete", "grundy -i 'a b").returncode == 1


def test_a_game_fits_a_narrow_terminal():
    with local_session("play", f"misere {CANDY} 4 9 + nim 50", size=(24, 40)) as session:
        assert max(map(len, session.expect("first").splitlines())) <= 40


@pytest.mark.parametrize(
    "rule, across, up",
    [
        ("rule(coins -> coins-1)", "coins", "value"),
        ("rule(row, Col -> (row-1, col))", "row", "col"),
        ("rule(n, last=1 -> (n-1, last))", "n", "last"),
    ],
)
def test_axes_bear_the_rules_own_names(rule, across, up):
    assert answers("plot", "upto=5", rule)[0].endswith(f"({up} against {across})")
    assert {across, up} <= set(picture(f"upto=5 {rule}").words)


def test_long_names_of_axes_are_cut_to_fit():
    a, b = "a" * 90, "b" * 90
    title = answers("plot", "upto=5", f"rule({a}, {b} -> ({a}-1, {b}))")[0]
    assert len(title) <= 80 and title.endswith("(bbbbbbbbbbb... against aaaaaaaaaaa...)")


def test_a_move_that_leaves_a_string_is_shown_in_single_quotes():
    shown = unwrapped(transcript(f'{ENDS} "abc"'))
    assert """can also be typed as '"bc"/1' or as""" in shown

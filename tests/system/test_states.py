"""Lists, multisets and strings as states, and the sizes of a move, against plain Python."""

import random
from functools import cache, reduce
from itertools import count
from operator import xor

import pytest
from client_support import answers, local, refusal
from harness import SCALE, SEED

PILES = "rule(a,b -> (k,b) for k in 0..a-1; (a,k) for k in 0..b-1)"
CHOCOLATE = "rule(a, b -> [(a, k), (a, b-k)] for k in 1..b-1)"
CHOMP = (
    "rule(list h -> h[:i] + [min(x, j) for x in h[i:]]"
    " for i in 0..len(h)-1 for j in 0..h[i]-1 if i or j)"
)
LARGEST = "rule(multiset h -> h[:-1] + [k] for k in 0..h[-1]-1)"
FLIP = 'rule(string s -> [s[:i], s[i+2:]] for i in 0..len(s)-2 if s[i:i+2] == "#A")'


def chomp(h):
    for i, row in enumerate(h):
        for j in range(i == 0, row):
            yield [h[:i] + tuple(min(x, j) for x in h[i:])]


def largest(h):
    return ([tuple(sorted(h[:-1] + (k,)))] for k in range(h[-1]))


def flip(s):
    return ([s[:i], s[i + 2 :]] for i in range(len(s) - 1) if s[i : i + 2] == "#A")


def random_list(chance):
    return tuple(chance.randint(0, 3) for _ in range(chance.randint(1, 3)))


def random_string(chance):
    """Some are too long to be packed into one word."""
    return "".join(chance.choices(["#A", "#A", "#a", "A", "/[,", ")"], k=chance.randint(0, 7)))


GAMES = {
    "list": (CHOMP, chomp, random_list),
    "multiset": (LARGEST, largest, lambda chance: tuple(sorted(random_list(chance)))),
    "string": (FLIP, flip, random_string),
}


def written(state):
    return f'"{state}"' if isinstance(state, str) else str(list(state)).replace(" ", "")


def size(state):
    return len(state) if isinstance(state, str) else sum(state)


def successors(moves, states):
    """Each distinct move of a sum: its heap, its pieces, and all that is then left."""
    for i, state in enumerate(states):
        for pieces in dict.fromkeys(map(tuple, moves(state))):
            yield i, pieces, states[:i] + pieces + states[i + 1 :]


@cache
def value(moves, state):
    reached = {total(moves, pieces) for pieces in moves(state)}
    return next(n for n in count() if n not in reached)


def total(moves, states):
    return reduce(xor, (value(moves, state) for state in states), 0)


@cache
def wins_misere(moves, states):
    after = [tuple(sorted(left)) for _, _, left in successors(moves, states)]
    return not after or not all(wins_misere(moves, left) for left in after)


def expected_replies(rule, moves, states, misere):
    """Requests on one position, each with its reply."""

    def wins(heaps):
        return wins_misere(moves, heaps) if misere else total(moves, heaps) > 0

    def position(heaps):
        return f"{'misere ' * misere}{rule} {' '.join(map(written, heaps))}"

    listed = []
    for i, pieces, left in successors(moves, states):
        move = f"heap={i + 1} " * (len(states) > 1) + "leave=" + ",".join(map(written, pieces))
        verdict = "losing" if wins(left) else "winning"
        yield f"check {move} {position(states)}", f"ok {verdict} to {position(left)}"
        yield f"check {position(states)} to {position(left)}", f"ok {verdict}"
        before, after = size(states[i]), [size(piece) for piece in pieces]
        sizes = f"take={before - sum(after)} before={before} after={','.join(map(str, after))}"
        listed += [f" ; {move} {sizes}"] * (verdict == "winning")
    yield (
        f"moves brief=yes sizes=yes {position(states)}",
        f"ok {'PN'[wins(states)]} count={len(listed)} more=no{''.join(listed)}",
    )
    if not misere:
        yield f"value {position(states)} + nim 5", f"ok {total(moves, states) ^ 5}"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("kind", GAMES)
def test_sums_of_states_agree_with_a_plain_search(kind, misere, daemon):
    rule, moves, draw = GAMES[kind]
    chance = random.Random(f"{SEED} {kind}")
    expected = {}
    for _ in range(25 * SCALE):
        states = tuple(draw(chance) for _ in range(chance.randint(1, 2)))
        expected.update(expected_replies(rule, moves, states, misere))
    assert dict(zip(expected, daemon.ask_all(list(expected)), strict=True)) == expected


def reply(request):
    return local(input=request).stdout.removesuffix("\n")


@pytest.mark.parametrize(
    "game, heaps, position",
    [
        (CHOMP, "3 1 2", "[3,1,2]"),
        (CHOMP, "[ 3, 1e1 ] [] [2 2]", "[3,10] [] [2,2]"),
        (LARGEST, "3 1 2", "[1,2,3]"),
        (FLIP, '"#A" "to" "+" "" # "a"', '"#A" "to" "+" ""'),
        ("rule(list h, t=len(h) -> (h, t-1))", "7 7", "[7,7]/2"),
        ("rule(n, string s -> (n-1, s))", '3 "a/b" 4/"]"', '3/"a/b" 4/"]"'),
        ("rule(n, m=n*10^20 -> (n-1, m))", "5 10^20", f"5/{5 * 10**20} {10**20}/{10**40}"),
    ],
)
def test_a_state_is_written_back_in_one_way(game, heaps, position):
    assert reply(f"describe {game} {heaps}").startswith(f"ok position={game} {position} ; ")


@pytest.mark.parametrize(
    "position, cause",
    [
        (f"{CHOMP} 1 [2]", "out of place"),
        (f"{CHOMP} [2] 1", "out of place"),
        (f"{CHOMP} [1,,2]", "each side of each comma"),
        (f"{CHOMP} [1 000, 2]", "each side of each comma"),
        (f"{CHOMP} [1,2", "as in [3,1,2]"),
        (f"{CHOMP} [1,-2]", "negative"),
        (f"{CHOMP} [2^63]", "2^63-1"),
        (f"{FLIP} abc", 'as in "abca"'),
        (f'{FLIP} "a b"', "no blank"),
        (f'{FLIP} "a;b"', "no blank"),
        ("rule(list h, n -> (h, n-1)) [1]", "cut short"),
    ],
    ids=lambda value: value[-16:],
)
def test_a_bad_state_is_refused(position, cause):
    said = reply(f"value {position}")
    assert said.startswith("err ") and cause in said


def test_two_spellings_of_a_rule_share_their_lists():
    """These lists are too long to be packed, so each table numbers them as it meets them."""
    ones, other = "1," * 80, LARGEST.upper().replace(" ", "  ")
    earlier = f"describe {other} [{ones}7] [{ones}8]"
    asked = f"check {LARGEST} [{ones}3] to {other} [{ones}1]"
    assert answers(input=f"{earlier}\n{asked}")[1] == "ok losing"


def test_rules_that_differ_in_the_case_of_a_string_are_two_games():
    upper = 'rule(string s -> s[1:] if s[:1] == "A")'
    assert reply(f'value {upper} "A" + {upper.lower()} "A"') == "ok 1"


@pytest.mark.parametrize(
    "position, sizes",
    [
        (f"{PILES} 6 12", "6 12 6"),
        (f"{PILES} 12 6", "6 12 6"),
        (f"{CHOCOLATE} 5 2", "0 2 1,1"),
        ("rule(t, n -> (1-t, n-3)) 0 10", "3 10 7"),
        ("rule(n -> n+2 if n < 3) 2", "-2 2 4"),
        (f"{CHOMP} 3 3", "1 6 5"),
        (f'{FLIP} "a#Abc"', "2 5 1,2"),
        ("wythoff 5 8", "1,1 5,8 4,7"),
        ("kayles 5", "1 5 2,2"),
        ("nim 10^30+1 10^30", f"1 {10**30 + 1} {10**30}"),
    ],
    ids=lambda value: value[-16:],
)
def test_sizes_speak_of_the_first_field_that_the_move_lowers(position, sizes):
    assert answers("move", position, "--win", "{take} {before} {after}") == [sizes]


def test_total_adds_up_the_same_takes():
    takes = sum(abs(a - b) for a in range(1, 8) for b in range(1, 8))
    assert answers("total", "of=least-take", "upto=7", PILES) == [str(takes)]


@pytest.mark.parametrize("verb", ["move", "moves"])
@pytest.mark.parametrize("position", [f"{PILES} 3 5", "nim 3 5"])
def test_a_reply_that_no_text_replaces_is_printed_as_ever(verb, position):
    assert answers(verb, position, "--lose", "{take} {after}") == answers(verb, position)


@pytest.mark.parametrize(
    "words, moves",
    [
        ("take=all heap=1,2 wythoff 3 3", ["heap=1,2 take=3,3 to wythoff 0 0"]),
        ("split=1,4 kayles 2 7", ["heap=2 take=2 split=1,4 to kayles 2 1 4"]),
        ("split=1,3 candy 4 4", ["heap=1 take=4 split=1,3 to candy 1 3"]),
        ("take=1 nim 1 1 1", ["heap=1 take=1 to nim 0 1 1", "heap=2 take=1 to nim 1 0 1"]),
        (f"leave=b=2 {PILES} 6 12", [f"leave=6/2 to {PILES} 6/2"]),
    ],
)
def test_infer_completes_a_move(words, moves):
    assert answers("infer", words) == moves


@pytest.mark.parametrize("pieces", ["a=1,a=1,b=2", "a=1,b=2,a=1", "a=1,a=1,b=3"])
def test_infer_matches_vague_pieces_in_any_order(pieces):
    rule = "rule(a,b -> [(1,2), (1,3)] if a > 3)"
    assert answers("infer", f"leave={pieces} {rule} 5/5") == [f"leave=1/2,1/3 to {rule} 1/2 1/3"]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("nim 3", "needs take="),
        ("take=, nim 1 2", "number"),
        ("take=9 nim 1 2", "no other heap"),
        (f"leave=c=2 {PILES} 6 12", "a,b"),
        (f"leave=2 {PILES} 6 12", "say which"),
    ],
)
def test_infer_says_why_nothing_fits(words, cause):
    assert cause in refusal("infer", words)

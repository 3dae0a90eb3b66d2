"""Misere quotients against play from the bare rules, and against Sibert and Conway.

With search=1 a search can settle next to nothing, so an answer comes from a quotient.
"""

import json
import re
from collections import Counter
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import xor
from random import Random

import pytest
from harness import SEED

KAYLES = "octal:0.77"


@cache
def options(game, heap):
    """Each move as its take and the heaps that it leaves."""
    def splits(rest):
        return [(a, rest - a) for a in range(1, rest // 2 + 1)]

    if game == "grundy":
        return [(0, pair) for pair in splits(heap) if pair[0] != pair[1]]
    if game in ("nim", "lasker"):
        takes = [(take, (heap - take,)) for take in range(1, heap + 1)]
        return takes + [(0, pair) for pair in splits(heap) if game == "lasker"]
    moves = []
    for take, digit in enumerate(map(int, game.removeprefix("octal:").replace(".", "")[:heap + 1])):
        moves += [(take, (heap - take,))] if digit & (1 if take == heap else 2) else []
        moves += [(take, pair) for pair in splits(heap - take) if digit & 4]
    return moves


def after(heaps, index, pieces):
    left = [*heaps[:index], *heaps[index + 1:], *((heaps[index][0], piece) for piece in pieces)]
    return tuple(sorted(heap for heap in left if options(*heap)))


@cache
def value(heaps):
    left = {value(after(heaps, i, pieces))
            for i, heap in enumerate(heaps) for _, pieces in options(*heap)}
    return min(set(range(len(left) + 1)) - left) if left else 1


def spelled(heaps):
    return "misere " + " + ".join(f"{game} {heap}" for game, heap in heaps)


def random_code(random):
    places = "".join(random.choice("01234567") for _ in range(random.randint(1, 4)))
    return f"octal:{random.choice('0004')}.{places}"


def listed_moves(reply):
    for move in reply.split(" ; ")[1:]:
        words = dict(word.split("=") for word in move.split())
        index = int(words.get("part", words.get("heap", 1))) - 1
        yield index, int(words["take"]), int(words.get("split", "0,").split(",")[0])


def test_sums_of_random_games_agree_with_the_rules(connection):
    random = Random(f"{SEED} sums")
    answered = Counter()
    for _ in range(60):
        games = [random_code(random),
                 random.choice([random_code(random), "grundy", "lasker", "nim"])]
        for mixed in (False, False, True):
            heaps = tuple((games[mixed and i % 2], random.randint(0, 6 if mixed else 8))
                          for i in range(random.randint(2, 3)))
            reply = connection.ask(f"moves search=1 brief=yes max=999 {spelled(heaps)}")
            if reply.startswith("ok"):
                answered["moves"] += 1
                assert reply[3] == "PN"[value(heaps) > 0], heaps
                assert sorted(listed_moves(reply)) == sorted(
                    (i, take, pieces[0] * (len(pieces) - 1)) for i, heap in enumerate(heaps)
                    for take, pieces in options(*heap)
                    if value(after(heaps, i, pieces)) == 0), heaps
        reply = connection.ask(f"value search=1 {spelled(heaps)}")
        if reply.startswith("ok"):
            answered["value"] += 1
            assert reply == f"ok {value(heaps)}", heaps
    assert answered["moves"] > 150 and answered["value"] > 40


def as_rule(code):
    moves = []
    for take, digit in enumerate(map(int, code.removeprefix("octal:").replace(".", ""))):
        moves += [f"[] if n == {take}"] if digit & 1 else []
        moves += [f"n-{take} if n > {take}"] if digit & 2 else []
        moves += [f"[i, n-{take}-i] for i in 1..(n-{take})/2"] if digit & 4 else []
    return f"rule(n -> {'; '.join(moves or ['n if 0'])})"


def test_random_rules_agree_with_the_rules(connection):
    random = Random(f"{SEED} rules")
    answered = 0
    for _ in range(60):
        code = random_code(random)
        heaps = tuple((code, random.randint(0, 8)) for _ in range(3))
        sizes = " ".join(str(size) for _, size in heaps)
        reply = connection.ask(f"move search=1 misere {as_rule(code)} {sizes}")
        if reply.startswith("ok N") and " to " in reply:
            answered += 1
            left = map(int, re.findall(r"\d+", reply.rpartition(")")[2]))
            assert value(heaps) > 0 and value(tuple((code, size) for size in left)) == 0, heaps
        elif reply.startswith("ok P"):
            assert value(heaps) == 0, heaps
    assert answered > 25


def test_a_rule_has_the_quotient_and_the_losers_of_its_code(connection):
    for code in ("octal:0.123", KAYLES):
        for verb in ("quotient brief=yes upto=40", "losing max=999 upto=200 misere"):
            reply = connection.ask(f"{verb} {code}")
            assert reply.startswith("ok ") and connection.ask(f"{verb} {as_rule(code)}") == reply


def powers(word):
    factors = re.findall(r"([a-z]\d*)\^?(\d*)", word)
    return Counter({name: int(power or 1) for name, power in factors})


@pytest.mark.parametrize("game, upto", [
    ("octal:0.75", 9), ("octal:0.123", 10), ("octal:0.07", 12), ("grundy", 14), ("lasker", 6)])
def test_the_written_relations_decide_every_sum(connection, game, upto):
    fields = dict(re.findall(r"(\w+)=(\S+)", connection.ask(f"quotient upto={upto} {game}")))
    relations = [[powers(side) for side in pair.split("=")]
                 for pair in fields["relations"].split(",")]
    elements = [powers(word) for word in fields["heaps"].split(",")]
    losers = [powers(word) for word in fields["losers"].split(",")]

    def rewritten(word):
        return next((rewritten(word - old + new) for old, new in relations if old <= word), word)

    for sizes in combinations_with_replacement(range(upto + 1), 3):
        product = rewritten(sum((elements[size] for size in sizes), Counter()))
        assert (product in losers) == (value(tuple((game, size) for size in sizes)) == 0), sizes
    monoid = [Counter()]
    for word in monoid:
        for generator in fields["generators"].split(","):
            product = rewritten(word + powers(generator))
            monoid += [] if product in monoid else [product]
    assert (len(monoid), len(losers)) == (int(fields["order"]), int(fields["losing"]))


@cache
def kayles_value(heap):
    if heap >= 84:
        return kayles_value(72 + heap % 12)
    left = {reduce(xor, map(kayles_value, pieces)) for _, pieces in options(KAYLES, heap)}
    return min(set(range(len(left) + 1)) - left)


# Each family says how many heaps have certain sizes: an even number, an odd number or just one.
EVEN, ODD, ONE = (lambda n: n % 2 == 0), (lambda n: n % 2 == 1), (lambda n: n == 1)
FAMILIES = [
    [(EVEN, {5}), (EVEN, {1, 4})],
    [(EVEN, {9, 12, 17}), (EVEN, {1, 4, 20})],
    [(ONE, {25}), (EVEN, {9, 12, 17}), (ODD, {1, 4, 20})],
    [(EVEN, {5}), (ODD, {1, 4})],
    [(ODD, {5}), (ODD, {1, 4})],
    [(ODD, {9}), (EVEN, {1, 4})],
    [(ONE, {12}), (EVEN, {1, 4})],
    [(EVEN, {9, 12, 17}), (ODD, {1, 4, 20})],
    [(ONE, {25}), (ODD, {9}), (ODD, {1, 4})],
]


def kayles_loses(heaps):
    """Sibert and Conway: the normal outcome, but for nine families."""
    def holds(family):
        counts = [sum(heap in sizes for heap in heaps) for _, sizes in family]
        return (sum(counts) == sum(map(bool, heaps))
                and all(test(count) for (test, _), count in zip(family, counts)))

    return (reduce(xor, map(kayles_value, heaps), 0) == 0) != any(map(holds, FAMILIES))


def test_kayles_agrees_with_sibert_and_conway(daemon):
    random = Random(f"{SEED} kayles")
    special = [1, 4, 5, 9, 12, 17, 20, 25]
    sums = [heaps for n in range(1, 7) for heaps in combinations_with_replacement(special, n)]
    sums += [random.choices(special, k=random.randint(0, 50))
             + [random.randrange(10 ** random.choice([2, 3, 19, 20, 60]))
                for _ in range(random.randint(1, 3))] for _ in range(1000)]
    asked = ["search=1 misere kayles " + " ".join(map(str, heaps)) for heaps in sums]
    for heaps, reply in zip(sums, daemon.ask_all(f"move {line}" for line in asked), strict=True):
        assert reply[:4] == ("ok P" if kayles_loses(heaps) else "ok N"), heaps
        if reply[3] == "N":
            assert kayles_loses([int(word) for word in reply.split(" kayles ")[1].split()]), heaps


@pytest.mark.parametrize("heap", [300, 2**64 - 1, 2**64 + 5, 10**40 + 3])
def test_the_splits_of_a_long_heap_are_all_found(connection, heap):
    for other in range(20):
        reply = connection.ask(f"moves brief=yes max=40 misere kayles {heap} {other}")
        wanted = [(0, take, piece) for take in (1, 2)
                  for piece in range(min(600, (heap - take) // 2 + 1))
                  if kayles_loses([piece, heap - take - piece, other])]
        found = [move for move in listed_moves(reply) if move[0] == 0]
        assert found == wanted[:len(found)]
        assert found == wanted or "more=yes" in reply


@pytest.mark.parametrize("position", [
    "octal:0.123 10^100 10^100+1 7 3",
    "octal:0.75 10^30 5 + kayles 10^20+1 + nim 3",
    "kayles 10^50 + wythoff 1 2 + fibonacci 3/2",
    "dawson-kayles " + " ".join(str(Random(i).randint(0, 30)) for i in range(10000)),
], ids=["huge", "two periods", "other shapes", "many"])
def test_a_winning_move_leaves_a_loss(connection, position):
    verdict, left = connection.ask(f"move misere {position}").split(" to ")
    assert verdict.startswith("ok N")
    assert connection.ask(f"classify {left}") == "ok P"
    assert connection.ask(f"check misere {position} to {left}").startswith("ok winning")


@pytest.mark.parametrize("game", ["octal:0.123", "octal:0.75", "octal:0.34", KAYLES])
def test_losing_starts_at_any_size(connection, game):
    assert connection.ask(f"losing upto=24 misere {game}") == "ok " + " ; ".join(
        str(heap) for heap in range(1, 25) if value(((game, heap),)) == 0)
    far = 10**30
    losers = [heap for heap in range(far, far + 50)
              if connection.ask(f"classify misere {game} {heap}") == "ok P"]
    listed = connection.ask(f"losing max=99 from={far} upto={far + 49} misere {game}")
    assert list(map(int, re.findall(r"\d+", listed))) == losers
    below, above = (int(connection.ask(f"count upto={end} misere {game}")[3:])
                    for end in (far - 1, far + 49))
    assert above - below == len(losers)
    below, above = (int(connection.ask(f"total of=losing upto={end} misere {game}")[3:])
                    for end in (far - 1, far + 49))
    assert above - below == sum(losers)
    sample = connection.ask(f"sample max=3 heaps=2 outcome=P upto={far} misere {game}")
    assert [connection.ask(f"classify misere {game} {heaps}")
            for heaps in sample[3:].split(" ; ")] == ["ok P"] * 3


@pytest.mark.parametrize("asked, reply", [
    ("octal:0.123", "ok order=20 losing=5 preperiod=5 period=5"),
    ("misere kayles", "ok order=40 losing=9 preperiod=71 period=12"),
    ("bachet:3", "ok order=6 losing=2 preperiod=0 period=4"),
    ("upto=20 grundy", "ok order=48 losing=7 upto=20"),
    ("upto=0 wythoff", "ok order=1 losing=0 upto=0"),
    ("upto=2^64 kayles", f"ok order=40 losing=9 upto={2**64}"),
    ("nim", "err limit no theorem gives the misere quotient of 'nim' a period"),
    ("upto=10^9 wythoff", "err limit going through every start"),
    ("search=1 upto=999 nim", "err limit the misere quotient of 'nim' is known for heaps up to "),
    ("officers", "err limit the misere quotient of 'officers' is known for heaps up to 16, where "
     "its order is 304, and past that it grows too large"),
    ("search=1 upto=30 wythoff", "err limit"),
    ("wythoff", "err limit no theorem gives the misere quotient of 'wythoff' a period"),
    ("kayles 5", "err syntax"),
])
def test_the_verb(connection, asked, reply):
    assert connection.ask(f"quotient brief=yes {asked}").startswith(reply)


def test_an_earlier_quotient_does_not_sway_an_explanation(connection):
    replies = set()
    for upto in (1, 29, 30):
        assert connection.ask(f"quotient brief=yes upto={upto} dawson-kayles").startswith("ok ")
        replies.add(connection.ask("explain search=1 misere dawson-kayles 29"))
    assert len(replies) == 1


@pytest.mark.parametrize("part", ["nim 10^30", "lasker 2^32", "bachet:10^20 10^30"])
def test_a_huge_heap_without_a_period_is_not_worked_on(connection, part):
    reply = connection.ask(f"classify misere kayles 10^30 + {part}")
    assert reply.startswith("err limit") and reply.endswith("that a search holds")


def test_json(grundy):
    assert json.loads(grundy("--json", "quotient", "upto=1", "nim").stdout) == {
        "request": "quotient upto=1 nim", "ok": True, "order": "2", "losing": "1", "upto": "1",
        "generators": "a", "relations": "a^2=1", "losers": "a", "heaps": "1,a"}

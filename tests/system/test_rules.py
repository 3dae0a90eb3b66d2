"""rule(...) against the built-in games, and random rules against Python."""

import itertools
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from harness import SCALE, SEED
from random_rules import Fault, LongWriter, PlainRule

WYTHOFF = "(a-k, b) for k in 1..a; (a, b-k) for k in 1..b"

# The game, its rule, the numbers in one of its positions, and the largest of them to try.
GAMES = [
    ("fibonacci", "n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m)", 1, 150),
    ("fibonacci:5/2", "n, m=n-1 -> (n-k, 5*k/2) for k in 1..min(n, m)", 1, 100),
    ("candy", "a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1", 2, 24),
    ("wythoff", f"a, b -> {WYTHOFF}; (a-k, b-k) for k in 1..min(a, b)", 2, 24),
    ("wythoff:2", f"a, b -> {WYTHOFF}; (a-k, b-j) for k in 1..a for j in max(1, k-1)..k+1", 2, 16),
    ("euclid", "a, b -> (a-k*b, b) if b for k in 1..a/b; (a, b-k*a) if a for k in 1..b/a", 2, 24),
    ("nim", "n -> n-k for k in 1..n", 1, 300),
    ("bachet:4", "n -> n-k for k in 1..4", 1, 100),
    ("subtract:2,5,7", "n -> n-k for k in [2, 5, 7]", 1, 100),
    ("subtract:squares", "n -> n - k*k for k in 1..isqrt(n)", 1, 600),
    ("subtract:primes", "n -> n-k for k in 1..n if is_prime(k)", 1, 600),
    ("subtract:powers-of-4", "n -> n - 4^k for k in 0..bit_length(n)/2", 1, 300),
    ("kayles", "n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2", 1, 600),
    ("dawson-kayles", "n -> [i, n-2-i] for i in 0..n-2", 1, 600),
    ("officers", "n -> [i, n-1-i] for i in 0..(n-1)/2 if n > 1", 1, 600),
    ("grundy", "n -> [i, n-i] for i in 1..(n-1)/2", 1, 600),
    ("lasker", "n -> k for k in 0..n-1; [i, n-i] for i in 1..n/2", 1, 300),
    ("moore:2", "a, b, c -> (i, j, k) for i in 0..a for j in 0..b for k in 0..c "
                "if 1 <= (i < a) + (j < b) + (k < c) <= 2", 3, 6),
    ("staircase", "a, b, c -> (a-k, b, c) for k in 1..a; (a+k, b-k, c) for k in 1..b; "
                  "(a, b+k, c-k) for k in 1..c", 3, 6),
]


def assert_same_replies(daemon, game, rule, requests):
    built_in = daemon.ask_all(request.format(game) for request in requests)
    by_rule = daemon.ask_all(request.format(rule) for request in requests)
    assert all(reply.startswith("ok ") for reply in built_in)
    assert dict(zip(requests, by_rule)) == dict(zip(requests, built_in))


@pytest.mark.parametrize("game, rule, size, largest", GAMES, ids=[row[0] for row in GAMES])
def test_a_built_in_game_agrees_with_its_rule(daemon, game, rule, size, largest):
    requests = []
    for numbers in itertools.product(range(game == "candy", largest + 1), repeat=size):
        heaps = " ".join(map(str, numbers))
        requests += [f"value {{}} {heaps}", f"classify {{}} {heaps} + kayles 3"]
        if sum(numbers) <= 14:
            requests += [f"classify misere {{}} {heaps}", f"value misere {{}} {heaps} + nim 2"]
    assert_same_replies(daemon, game, f"rule({rule})", requests)


def test_fibonacci_nim_agrees_with_its_rule_under_every_limit(daemon):
    states = [f"{heap}/{limit}" for heap in range(50) for limit in range(heap + 2)]
    requests = [f"{verb} {{}} {state}" for state in states for verb in ("value", "classify misere")]
    assert_same_replies(daemon, "fibonacci", f"rule({GAMES[0][1]})", requests)


def written(states, mark):
    return mark.join("/".join(map(str, state)) for state in states) or "none"


def listing(rule, state, options):
    outcome = "N" if rule.value([state]) else "P"
    moves = "".join(f" ; leave={written(option, ',')}" for option in options)
    return f"ok {outcome} count={len(options)} more=no{moves}"


def check_state(connection, rule, state):
    """Returns what the state turned out to be."""
    position = f"{rule.text} {written([state], ' ')}"
    try:
        value = rule.value([state])
    except Fault:
        reply = connection.ask(f"value {position}")
        assert reply.startswith(("err invalid", "err limit")), position
        return "fault"
    assert connection.ask(f"value {position}") == f"ok {value}", position
    options = rule.options(state)
    winning = [option for option in options if rule.value(option) == 0]
    for words, listed in ("all=yes", options), ("all=no", winning):
        reply = connection.ask(f"moves brief=yes max=1e9 {words} {position}")
        assert reply == listing(rule, state, listed), position
    for option in options[:2]:
        reply = connection.ask(f"check brief=yes leave={written(option, ',')} {position}")
        assert reply == ("ok winning" if option in winning else "ok losing"), position
    if max(state) <= 6:
        outcome = "P" if rule.loses_misere([state, state]) else "N"
        twice = f"classify misere {position} {written([state], ' ')}"
        assert connection.ask(twice) == f"ok {outcome}", position
    return "value" if value else "zero"


@pytest.mark.parametrize(
    "width, most_loops, largest, rules",
    [(1, 2, 20, 150), (2, 2, 8, 80), (3, 1, 5, 40), (1, 1, 330, 14)],
)
def test_random_rules_agree_with_python(connection, width, most_loops, largest, rules):
    sys.setrecursionlimit(20000)
    random = Random(f"{SEED} {width} {largest}")
    seen = Counter()
    for _ in range(rules * SCALE):
        rule = PlainRule(random, width, most_loops)
        for bound in largest // 4, largest, largest:
            state = tuple(random.randint(bound // 2, bound) for _ in range(width))
            with suppress(OverflowError):
                seen[check_state(connection, rule, state)] += 1
    assert seen["value"] > rules / 2 and seen["fault"] > 0, seen


def test_long_ranges_agree_with_python(connection):
    """They pass a block and fill the windows. Heaps come in any order, so windows jump too."""
    random = Random(f"{SEED} long")
    heaps = range(560)
    for _ in range(4 * SCALE):
        rule = PlainRule(random, 1, 1, LongWriter, most_kinds=5)
        for heap in reversed(heaps) if "a < 560" in rule.text else heaps:
            rule.value([(heap,)])  # in this order Python need not recurse
        for heap in random.sample(heaps, 60):
            reply = connection.ask(f"value {rule.text} {heap}")
            assert reply == f"ok {rule.value([(heap,)])}", (rule.text, heap)
        check_state(connection, rule, (random.choice(heaps),))

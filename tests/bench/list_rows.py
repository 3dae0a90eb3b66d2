"""Rules on lists and strings, beside a search by hand in C and a memoised one in Python."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import count

from figures import Figure, Ratio, seconds
from rig import Rig, Row, expect, run_tool
from rule_rows import solve

State = tuple[int, ...]


def chomp(h: State) -> Iterable[State]:
    bites = ((i, j) for i in range(len(h)) for j in range(h[i]) if i or j)
    return (h[:i] + tuple([min(x, j) for x in h[i:]]) for i, j in bites)


def subsets(h: State) -> Iterable[State]:
    moves = ([x - (s >> i & 1) for i, x in enumerate(h)] for s in range(1, 2 ** len(h)))
    return (tuple(sorted(move)) for move in moves if min(move) >= 0)


def swaps(h: State) -> Iterable[State]:
    return ((h[i], *h[1:i], h[0] - 1, *h[i + 1:]) for i in range(1, len(h)) if h[0])


def erasures(s: State) -> Iterable[State]:
    return (s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i] != s[i + 1])


@dataclass
class Game:
    title: str
    rule: str
    moves: Callable[[State], Iterable[State]]
    start: State

    def position(self) -> str:
        if self.rule.startswith("string"):
            return f'rule({self.rule}) "{bytes(self.start).decode()}"'
        return f"rule({self.rule}) {list(self.start)}"


GAMES = [
    Game("Chomp, 10 by 10",
         "list h -> h[:i] + [min(x, j) for x in h[i:]]"
         " for i in 0..len(h)-1 for j in 0..h[i]-1 if i or j", chomp, (10,) * 10),
    Game("take one from any of 6 heaps of 16",
         "multiset h -> [h[i] - (s>>i & 1) for i in 0..len(h)-1] for s in 1..2^len(h)-1",
         subsets, (16,) * 6),
    Game("lower the first of 6 numbers, and swap it",
         "list h -> put(put(h, 0, h[i]), i, h[0]-1) for i in 1..len(h)-1", swaps, (9,) * 6),
    Game("erase two unequal neighbours among 30 letters",
         "string s -> s[:i] + s[i+2:] for i in 0..len(s)-2 if s[i] != s[i+1]",
         erasures, tuple(b"abcdacbdbadcabdcbcadbdcacbadbc")),
]


def time_python(game: Game, answer: str) -> float:
    @cache
    def value(state: State) -> int:
        seen = {value(move) for move in game.moves(state)}
        return next(v for v in count() if v not in seen)

    started = time.perf_counter()
    expect([str(value(game.start))], [answer])
    return time.perf_counter() - started


def beside_searches(game: Game, rig: Rig) -> Iterator[Figure]:
    by_hand = partial(run_tool, "plain_lists", game.moves.__name__, *game.start)
    value = by_hand().lines[0]
    ours, theirs = rig.by_turns(
        3, lambda: solve(rig, f"value {game.position()}", value)[0], lambda: by_hand().seconds
    )
    yield Ratio(game.title, seconds, ours, "C with a hash table", theirs, at_most=3)
    yield Ratio("the same", seconds, ours, "Python", time_python(game, value), at_most=0.2)


ROWS: dict[str, Row] = {
    f"list-{game.moves.__name__}": partial(beside_searches, game) for game in GAMES
}

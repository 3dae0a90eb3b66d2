"""Formulas, found from the bare rule by a new daemon."""

from collections.abc import Iterator

from figures import Figure, Ratio, seconds
from rig import Rig, Row, Server, run_tool

# Each is a title, a game, a piece of the reply, and the most that it may take beside the table.
GAMES = [
    ("an easy formula, with its proof", "rule(n -> n-k for k in [1, 3, 4])", "value(", 0.1),
    ("a formula of a list",
     "upto=3 rule(multiset h -> put(h, i, k) for i in 0..len(h)-1 for k in 0..h[i]-1)",
     "value(xor(h))", 8),
    ("a search that finds no formula", "rule(n -> n-k*k for k in 1..isqrt(n))", "err limit", 8),
]


def law(rig: Rig, game: str, piece: str) -> float:
    run = Server(rig.daemon("workers = 1;").socket).load([f"law {game}"])
    if piece not in run.lines[0]:
        raise RuntimeError(f"{game} gave {run.lines[0]}")
    return run.seconds


def formulas(rig: Rig) -> Iterator[Figure]:
    table = run_tool("plain_rules", "queen", 550).seconds
    for title, game, piece, most in GAMES:
        yield Ratio(title, seconds, law(rig, game, piece), "Wythoff's table to 550 in C", table,
                    at_most=most)


ROWS: dict[str, Row] = {"law-formulas": formulas}

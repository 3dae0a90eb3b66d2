"""A file of records under a large head, beside its two parts: one table, and a plain file."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from figures import Figure, Ratio, seconds
from harness import GRUNDY
from rig import Rig, Row, expect

SIZE = 100_000

# A game, the numbers of its head, and the value of each start.
Game = tuple[str, list[int], list[int]]


def run_client(arguments: Sequence[str | Path], file: Path, answers: Sequence[str]) -> float:
    started = time.perf_counter()
    output = subprocess.check_output([GRUNDY, *arguments, "-i", file], text=True)
    elapsed = time.perf_counter() - started
    expect(output.split(), answers)
    return elapsed


def tree(rig: Rig) -> Game:
    """A token moves to its parent."""
    parents = [-1] + [rig.random.randrange(vertex) for vertex in range(1, SIZE)]
    values = [0]
    for parent in parents[1:]:
        values.append(1 - values[parent])
    return "rule(v -> p[v] where p = [{s}])", parents, values


def takes(rig: Rig) -> Game:
    """With odd takes that include 1, a heap's value is its parity."""
    numbers = [1, *rig.random.sample(range(3, 10**7, 2), SIZE - 1)]
    return "subtract:{s}", numbers, [heap % 2 for heap in range(10_000)]


def large_head(make_game: Callable[[Rig], Game], rig: Rig) -> Iterator[Figure]:
    game, numbers, values = make_game(rig)
    starts = [len(values) - 1, *rig.random.choices(range(len(values)), k=SIZE - 1)]
    head = f"{SIZE}\n{' '.join(map(str, numbers))}\n"
    files = {name: rig.folder / name for name in ("all", "one", "plain")}
    records = "".join(f"{start}\n" for start in starts)
    for file, text in zip(files.values(), (head + records, f"{head}{starts[0]}\n", records)):
        file.write_text(text)
    answers = [str(values[start]) for start in starts]
    words = ["value", game, "--head", "n s*n"]
    whole_table = ["count", "from=0", "upto={1}", *words[1:]]

    def timer(where: str, arguments: list[str], name: str, wanted: list[str]) -> float:
        link = ["--local"] if where == "--local" else ["-s", rig.daemon().socket]
        return run_client([*link, *arguments, "--no-count-line"], files[name], wanted)

    for where in "--local", "a daemon":
        ours, table, plain = rig.by_turns(
            5,
            partial(timer, where, words, "all", answers),
            partial(timer, where, whole_table, "one", [str(values.count(0))]),
            partial(timer, where, ["value", "nim"], "plain", list(map(str, starts))),
        )
        title = f"10^5 records under `{game}` of 10^5 numbers, {where}"
        yield Ratio(title, seconds, ours, "one table, and a plain file", table + plain, at_most=2)


ROWS: dict[str, Row] = {
    f"head-{game.__name__}": partial(large_head, game) for game in (tree, takes)
}

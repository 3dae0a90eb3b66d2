"""What the client makes of a law: its JSON, its exit status, and its automaton as a file."""

import json
import re

import pytest
from client_support import answers, local, refusal

PAIRS = "rule(x, y -> (x-2*i, y+i) for i in 1..x/2; (x+i, y-2*i) for i in 1..y/2)"
LOPSIDED = "rule(x, y -> (x-1, y); (x-2, y); (x, y-1))"


def read_walnut(text):
    """The outputs, and the next states by state and digits."""
    outputs, edges = {}, {}
    for block in text.split("\n\n")[1:]:
        head, *lines = block.splitlines()
        state, outputs[head.split()[0]] = head.split()
        edges.update(((state, line.split(" -> ")[0]), line.split(" -> ")[1]) for line in lines)
    return {state: "PN"[int(output)] for state, output in outputs.items()}, edges


def read_graph(text):
    edges = re.findall(r'^(\d+) -> (\d+) \[label="(.*)"', text, re.MULTILINE)
    outputs = re.findall(r'^(\d+) \[label="(.*)"', text, re.MULTILINE)
    return dict(outputs), {(state, digits): after for state, after, digits in edges}


@pytest.mark.parametrize("name, read", [("law.txt", read_walnut), ("law.dot", read_graph)])
def test_the_saved_automaton_gives_the_outcomes(name, read, folder):
    assert answers("law", LOPSIDED, "-o", folder / name) == answers("law", LOPSIDED)
    outputs, edges = read((folder / name).read_text())
    radix = 1 + max(int(digits[0]) for _, digits in edges)
    for x in range(20):
        for y in range(20):
            state = "0"
            for place in reversed(range(5)):
                state = edges[state, " ".join(str(n // radix**place % radix) for n in (x, y))]
            assert (outputs[state] == "P") == (x % 3 == y % 2)


def test_walnut_is_told_each_tracks_numeration(folder):
    answers("law", "fibonacci", "-o", folder / "law.txt")
    assert (folder / "law.txt").read_text().startswith("msd_fib msd_fib\n\n0 ")


def test_no_file_is_written_without_an_automaton_or_a_format(folder):
    assert ".dot" in refusal("law", PAIRS, "-o", folder / "law.svg")
    rule = "rule(n -> n-d for d in divisors(n) if d < n)"
    done = local("law", "loses(n%2)", "upto=9", rule, "-o", folder / "law.dot")
    assert done.returncode == 2 and "no automaton" in done.stderr
    assert not list(folder.glob("law.*"))


@pytest.mark.parametrize("claim, status", [("abs(x-y) <= 1", 0), ("x == y", 1)])
def test_a_refuted_claim_has_the_status_1(claim, status):
    assert local("-q", "law", f"loses({claim})", PAIRS).returncode == status


def test_json_has_the_formula_and_the_table():
    _, formula, automaton, *states = answers("law", "table=yes", PAIRS)
    found = json.loads(answers("--json", "law", "table=yes", PAIRS)[0])
    assert (found["verdict"], f"loses({found['loses']})") == ("proved", formula)
    first = found["automata"][0]
    assert automaton == "{of} base={base} states={states} tracks=x,y".format(**first)
    assert [
        f"state={row['state']} output={row['output']} next={','.join(row['next'])}"
        for row in first["table"]
    ] == states[: int(first["states"])]

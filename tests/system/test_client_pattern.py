"""`pattern` as people read it."""

import json

import pytest
from client_support import answers
from terminal_support import local_session


def on_a_terminal(*words):
    with local_session("pattern", *words) as session:
        status, shown = session.finish()
    assert status == 0
    return shown.splitlines()


def test_a_terminal_gets_words_and_a_caution():
    assert on_a_terminal("upto=400", "dawson-chess")[0] == (
        "Seen in the starts up to 400, and not proved: any of it may fail later. "
        "The verb law looks for a proof."
    )
    assert on_a_terminal("bachet:2")[1:] == [
        "From heap 0, G(n + 3) = G(n) + 0.",
        "From 0, a start loses exactly when it is one of 0 mod 3.",
        "The largest value is 2, first at 2.",
        "From 1 on, 333 starts lose; the last is 999.",
    ]
    assert on_a_terminal("kayles")[-1] == (
        "10 heaps have a value with an even number of the bits of 0xf; the last is 70."
    )


@pytest.mark.parametrize(
    "game, law, coefficients",
    [
        ("fibonacci:3", "From 2, the losing starts follow x(j) = x(j-1) + x(j-4).", "1,0,0,1"),
        (
            "rule(n -> n-k for k in 1..n/2)",
            "From 1, the losing starts follow x(j) = 3 x(j-1) - 2 x(j-2).",
            "3,-2",
        ),
    ],
)
def test_a_recurrence_in_each_form(game, law, coefficients):
    assert on_a_terminal(game)[1] == law
    assert answers("pattern", game)[1].endswith(f" recurrence={coefficients}")
    laws = json.loads(answers("--json", "pattern", game)[0])["laws"]
    assert laws["losers"]["recurrence"] == coefficients.split(",")

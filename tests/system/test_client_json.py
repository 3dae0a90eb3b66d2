"""--json, as jq reads it."""

import json
import re

import pytest
from client_support import answers, local
from harness import SOURCE, run

TAKE_ONE = {"part": "1", "heap": ["1"], "take": ["1"]}

FIELDS = {
    "classify nim 1 1": {"outcome": "P"},
    "move nim 0": {"outcome": "P", "move": None},
    "move brief=yes nim 1": {"outcome": "N", "move": TAKE_ONE},
    "move brief=yes rule(n -> [1, n-2] if n > 2) 3": {
        "outcome": "N",
        "move": {"part": "1", "heap": ["1"], "leave": ["1", "1"], "leave_states": [["1"], ["1"]]},
    },
    'move brief=yes sizes=yes rule(list h, string s -> (h[1:], s) if h) [3,1,2]/"a,/["': {
        "outcome": "N",
        "move": {
            **{"part": "1", "heap": ["1"], "take": ["3"], "before": ["6"], "after": ["3"]},
            "leave": ['[1,2]/"a,/["'],
            "leave_states": [[["1", "2"], "a,/["]],
        },
    },
    "infer take=1 nim 1": {"moves": [{**TAKE_ONE, "to": "nim 0"}]},
    "losing upto=1 length=2 rule(list h -> h[1:] if h)": {"positions": [[["1", "1"]]]},
    "move nim 0 + kayles 5": {
        "outcome": "N",
        "move": {**TAKE_ONE, "part": "2", "split": ["2", "2"], "to": "nim 0 + kayles 2 2"},
    },
    "move wythoff 5 8": {
        "outcome": "N",
        "move": {"part": "1", "heap": ["1", "2"], "take": ["1", "1"], "to": "wythoff 4 7"},
    },
    "moves max=1 brief=yes nim 1 1 1": {
        "outcome": "N",
        "count": "1",
        "more": True,
        "moves": [TAKE_ONE],
    },
    "moves nim 0": {"outcome": "P", "count": "0", "more": False, "moves": []},
    "check nim 2 to nim 1": {"verdict": "losing"},
    "check take=2 nim 2": {"verdict": "winning", "to": "nim 0"},
    "value nim 2^64+1": {"value": str(2**64 + 1)},
    "count upto=100 fibonacci": {"count": "10"},
    "values from=4 max=1 kayles": {"values": [{"heaps": ["4"], "value": "1"}]},
    "losing max=2 wythoff": {"positions": [["1", "2"], ["3", "5"]]},
    "losing from=6 upto=7 fibonacci": {"positions": []},
    "sample outcome=P from=6 upto=9 fibonacci": {"positions": [["8"]]},
    "period kayles": {"preperiod": "71", "period": "12"},
    "total of=losing upto=13 fibonacci": {"total": "32"},
    "pattern upto=0 misere nim": {
        "checked": "0",
        "proved": False,
        "laws": {"law": {"found": "no"}, "largest": {"value": "1", "at": "0", "at_state": ["0"]}},
    },
    "pattern upto=11 bachet:2": {
        "checked": "11",
        "proved": False,
        "laws": {
            "values": {"preperiod": "0", "period": "3", "saltus": "0"},
            "outcomes": {
                "preperiod": "0",
                "period": "3",
                "losing": ["0"],
                "losing_states": [["0"]],
            },
            "largest": {"value": "2", "at": "2", "at_state": ["2"]},
            "zeros": {"count": "3", "last": "9", "last_state": ["9"]},
        },
    },
    "law loses(n==2) nim": {
        "verdict": "refuted",
        **{"at": "2", "at_state": ["2"], "outcome": "N", "automata": []},
    },
    "zeckendorf 4": {"terms": ["3", "1"]},
    "zeckendorf 0": {"terms": []},
    "zeckendorf as=indices 4": {"indices": ["4", "2"]},
    "zeckendorf AS=BITS 4": {"bits": "101"},
    "arrange 4 1 1": {"possible": False},
    "ping": {"items": ["pong"]},
}
UNPROVED = "law loses(n%2) upto=9 rule(n -> n-d for d in divisors(n) if d < n)"
WORDY = ["explain nim 1 2", "check take=3 nim 2", "version", "stats", "classify nim x"]


def through_jq(text):
    done = run("jq", "-c", ".", input=text)
    assert (done.returncode, done.stderr) == (0, "")
    objects = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(objects) == text.count("\n")
    return objects


def ask_all(grundy, requests):
    return through_jq(grundy("--json", input="\n".join(requests)).stdout)


def test_each_verb_has_typed_fields(grundy):
    for number, (request, found) in enumerate(zip(FIELDS, ask_all(grundy, FIELDS), strict=True), 1):
        common = {"case": str(number), "line": str(number), "request": request, "ok": True}
        assert found == {**common, **FIELDS[request]}


def test_sentences_are_those_of_the_reply(daemon):
    explained, illegal, version, stats, error = ask_all(daemon.client, WORDY)
    assert [
        " ; ".join(["ok " + explained["outcome"], *explained["steps"]]),
        f"ok {illegal['verdict']} ; {illegal['reason']}",
        f"ok grundy={version['grundy']} protocol={version['protocol']}",
        f"err {error['error']['code']} {error['error']['message']}",
    ] == daemon.ask_all(request for request in WORDY if request != "stats")
    assert stats["stats"].keys() == daemon.stats().keys()


def keys_in(value):
    if isinstance(value, dict):
        return set(value).union(*(keys_in(value[key]) for key in value if key != "stats"))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_every_key_is_in_the_manual(grundy):
    section = (SOURCE / "docs/grundy.md").read_text().split("## JSON")[1].split("\n## ")[0]
    definitions = " ".join(re.findall(r"^[: ] (.*)", section, re.MULTILINE))
    documented = re.findall(r"`(\w+)`", definitions)
    requests = [*FIELDS, *WORDY, "pattern fibonacci", "law table=yes bachet:3", UNPROVED]
    assert keys_in(ask_all(grundy, requests)) == set(documented)


def test_one_request_has_no_case_or_line():
    assert answers("--json", "value", "nim", "3") == [
        '{"request":"value nim 3","ok":true,"value":"3"}'
    ]


@pytest.mark.parametrize(
    "request_line, code", [("clasify nim 1", "unknown"), ("value nim x", "syntax")]
)
def test_an_error_is_an_object_too(request_line, code):
    done = local("--json", *request_line.split())
    [found] = through_jq(done.stdout)
    assert (done.returncode, found["ok"], found["error"]["code"]) == (2, False, code)


def test_bad_records_keep_their_places():
    found = through_jq(local("--json", "value", "nim", input="n\n1\n\n1,002\n3\n").stdout)
    places = [(each["case"], each["line"], each["ok"]) for each in found]
    assert places == [("1", "2", True), ("2", "4", False), ("3", "5", True)]


def test_any_bytes_stay_text():
    [found] = through_jq(
        local("--json", input=b'a"\\ \x01\x00\x7f\xff\xc3\xa9\xed\xb0\x80 {[').stdout
    )
    assert found["request"] == 'a"\\ \x01\x00\x7f\ufffdé\ufffd\ufffd\ufffd {['

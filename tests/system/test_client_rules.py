"""Rules in the client: in arguments, files and placeholders, and the words for their moves."""

import json

import pytest
from client_support import Running, answers, client, local, refusal

HALF = "rule(n -> n-k for k in 1..n/2)"
CANDY = "rule(a, b -> (i, p-i) for p in [a, b] for i in 1..p/2; [] if min(a, b) == 1)"
FIBONACCI = "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))"
KAYLES = "rule(n -> [i, n-k-i] for k in 1..2 for i in 0..(n-k)/2)"
PAIRS = "rule(a, b, c=0 -> (a-1, b, c))"


def test_a_rules_own_marks_are_not_the_clients():
    rule = "rule(n -> n-k for k in s let max=2 if k != max where s=[1, 2, 3])"
    assert answers("moves", rule, "5", "brief=yes", "max=1") == ["N count=1 more=yes", "leave=4"]
    assert answers("classify", CANDY, input="2 2\n1 5\n") == ["P", "N"]


def test_a_rule_in_the_arguments_may_span_lines():
    assert answers("classify", "rule(n -> n-k\r\n  for k\n\tin 1..n/2)", input="7\n8") == ["P", "N"]


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_rule_in_a_file_of_requests_may_span_lines(quote):
    rule = "rule(value -> value-k\n\n  for k in 1..(\n value)/2\n)"
    lines = f"# rule(n ->\nclassify {quote}{rule}{quote} 7\nvalue nim x\n"
    replies = map(json.loads, local("--json", input=lines).stdout.splitlines())
    assert [(reply["line"], reply.get("outcome")) for reply in replies] == [("2", "P"), ("7", None)]


def test_a_rule_that_is_never_closed_spoils_only_its_own_request():
    with Running("--local") as running:
        assert running.ask("classify rule(n -> (n-1\n  if n > 1) 5\nvalue nim 3").startswith("err ")
        assert running.read() == "ok 3"


@pytest.mark.parametrize("row", ["{} 2 2", '"{}",2,2', "{},2,2", "{}\t2\t2", "{};2;2"])
@pytest.mark.parametrize("words", [[], ["{1}", "{2}", "{3}"]], ids=" ".join)
def test_a_record_may_hold_a_rule(row, words):
    assert answers("classify", *words, input=row.format(CANDY)) == ["P"]


def test_placeholders_inside_a_rule():
    words = ["value", "rule(n -> n-k for k in [{s}] if k <= {most})", "{n}"]
    cases = "3 1 3 4 9 6\n2 1 2 1 5\n0 1 5\n"
    assert answers(*words, "--record", "m s*m most n", input=cases) == ["2", "1", "0"]
    assert answers("value", "rule(n -> n-{1}) {2}", input="2+1,3\n2+1,2") == ["1", "0"]


@pytest.mark.parametrize("cell", ["1 3 4", "1,3,4", "1, 3, 4", "1,3,2^2"])
@pytest.mark.parametrize("game", ["rule(n -> n-k for k in [{1}])", "subtract:{1}"])
def test_a_cell_may_hold_a_list(game, cell):
    assert answers("value", game, "{2}", input=f'"{cell}",6\n"{cell}",7\n') == ["2", "0"]


def test_a_cell_is_a_list_only_where_one_is_meant():
    assert answers("value", "rule(n -> n-k for k in {1})", "{2}", input='"[1, 3, 4]",6') == ["2"]
    done = local("value", "rule(n -> n-k for k in 1..min(n, {1}))", "{2}", input='"2,500",7')
    assert (done.returncode, done.stdout) == (2, "error\n")
    done = local("value", "rule(n -> n-k for k in [{1}])", "{2}", input='"1,002",7')
    assert done.stdout == "error\n" and "one number or a list" in done.stderr


def test_a_graph_in_the_head_may_be_long():
    size = 200_000
    text = f"{size}\n" + " ".join(str(vertex - 1) for vertex in range(size)) + "\n5\n8\n"
    rule = "rule(v -> next[v] where next = [{next}])"
    assert answers("classify", rule, "--head", "n next*n", input=text) == ["N", "P"]


def test_a_list_in_braces_is_told_its_brackets():
    assert "square brackets" in refusal("value", "rule(n -> n-k for k in {n/2, 1})", "5")


def test_a_fault_in_the_rule_is_told_once():
    assert len(refusal("value", "rule(n -> n-q)", input="1\n2\n").splitlines()) == 1


@pytest.mark.parametrize(
    "position, printed",
    [
        (f"{HALF} 1e3", "1 511 489 1000 511"),
        (f"{KAYLES} 5", "1 2,2 1 5 2,2"),
        (f"{FIBONACCI} 85", "1 84/2 1 85 84"),
        (f"{PAIRS} 0 7 3 9", "2 2/9/0 1 3 2"),
        (f"{PAIRS} 0/7/1 0 8 5 9", "3 4/9/0 1 5 4"),
        (f"nim 0 + {PAIRS} 0 2 1 4", "2 0/4/0 1 1 0"),
        ("rule(n -> [] if n > 0) 0 2^63-1", f"2 none {2**63 - 1} {2**63 - 1} 0"),
        ("rule(n -> [2^62]*4 if n == 1) 1", f"1 {f'{2**62},' * 3}{2**62} {1 - 2**64} 1 "),
        ("nim 1 3", "2  2 3 1"),
    ],
)
def test_the_words_of_a_rules_move(position, printed):
    [line] = answers("move", position, "--win", "{heap} {leave} {take} {before} {after}")
    assert line.startswith(printed) and line.count(" ") == 4


@pytest.mark.parametrize("name", ["pairs", "rule"])
def test_a_sites_rule_has_its_numbers_in_groups_too(name, start_daemon):
    daemon = start_daemon(f'games = {{ {name} = "{PAIRS}"; }};')
    words = ["--socket", str(daemon.socket), "--win", "{take} of {before}"]
    assert client("classify", name, "0 7 3 9", *words).stdout == "1 of 3\n"
    assert client(*words, input=f"move {name} 0 7 3 9").stdout == "1 of 3\n"


def test_a_part_without_heaps_adds_nothing_to_those_left():
    assert answers("move", "nim 1 + nim none + nim 2", "--win", "[{left}]") == ["[1 1]"]
    assert answers("move", "rule(n -> [] if n > 0) 2", "--win", "[{left}]") == ["[]"]


def test_json_gives_what_a_move_leaves():
    [line] = answers("--json", "move", "brief=yes", KAYLES, "5")
    assert json.loads(line)["move"]["leave"] == ["2", "2"]


def test_starts_of_several_numbers_are_listed_whole():
    rule = "rule(a, b -> (a-1, b); (a, b-2))"
    rows = [[str(a), str(b), str((a + b // 2) % 2)] for a in range(3) for b in range(3)]
    assert [row.split() for row in answers("values", "upto=2", rule)] == rows
    [line] = answers("--json", "values", "upto=2", rule)
    assert json.loads(line)["values"] == [{"heaps": row[:2], "value": row[2]} for row in rows]
    [line] = answers("--json", "losing", "from=0", "upto=2", rule)
    assert json.loads(line)["positions"] == [row[:2] for row in rows if row[2] == "0"]


@pytest.mark.parametrize("moves", ["1..2{2}", "1..{2}0", "1..k{2}", "1..{2}{2}"])
def test_a_placeholder_may_not_touch_a_digit_or_a_name(moves):
    assert "touches" in refusal("value", f"rule(n -> n-k for k in {moves})", "{1}", input="5 3\n")


@pytest.mark.parametrize(
    "moves, cell, filled",
    [
        ("n-k for k in 1..{2}", "3", "1..3"),
        ("n-k for k in 1..{2}", "0", "1..(0)"),
        ("n-k for k in {2}..2", "3", "(3)..2"),
        ("k for k in n-1..n - {2}", "3", "n - (3)"),
        ("n-{2}^k for k in 0..2", "1", "(1)^k"),
        ("n-{2}^k for k in 0..2", "2", "n-2^k"),
        ("n-2^{2}", "1", "2^(1)"),
        ("n-1 if n > 3 or {2}", "4", "or (4)"),
        ("n-1 if {2} and n > 3", "4", "(4) and"),
        ("n-1 if n > {2} and n < 9", "4", "> 4 and"),
        ("n-1 if n % {2}", "2+1", "% (2+1)"),
    ],
)
def test_a_filled_number_is_never_a_slip(moves, cell, filled):
    [line] = answers("--json", "value", f"rule(n -> {moves})", "{1}", input=f"5 {cell}\n")
    assert filled in json.loads(line)["request"]


def test_a_filled_index_does_not_count_from_the_end():
    done = local("value", "rule(n -> n-s[{2}] where s=[1, 2])", "{1}", input="5 -1\n5 1\n")
    assert done.stdout == "error\n0\n"


COMMENTED = "rule(count -> # it's one :)\n  count-k  # (any\n  for k in 1..\ncount if k <= 2)"


def test_a_comment_in_a_rule_ends_with_its_line():
    assert answers("value", COMMENTED, "5") == ["2"]
    lines = f"value {COMMENTED} 5 # five\nvalue nim 3 # three (3)\n"
    assert answers(input=lines) == ["ok 2", "ok 3"]


FLIPS = 'rule(string s -> [s[:i], s[i+2:]] for i in 0..len(s)-2 if s[i] == s[i+1])'
FIRST = "rule(list h -> h[1:] + [h[0]-k] if len(h) > 0 for k in 1..h[0])"


def test_a_bare_word_is_a_string():
    # A run of n equal letters is the heap n of Dawson's Kayles.
    for word, value in ("aa", "1"), ("----", "2"), ("#,##", "1"), ("0000", "2"), ("+", "0"):
        assert answers("value", FLIPS, word) == [value]
    rows = 'title\n##\n,,,,\n"aa"\n""\nnone\naa ++++\n\n+\n'
    assert answers("value", FLIPS, input=rows) == ["0", "1", "2", "1", "0", "0", "3", "0"]
    assert answers("value", FLIPS, "{2}", input="Ann,####\n#2,aa\n") == ["2", "1"]
    assert answers("value", FLIPS, "--count-line", "--sized", input="1\n2\n## ....\n") == ["3"]
    assert local("value", FLIPS, input="aａ\n").stdout == "error\n"


def test_a_row_is_one_state_of_a_list():
    values = [answers("value", FIRST, state)[0] for state in ("[3,1]", "[2]", "[]")]
    assert answers("value", FIRST, input="[3, 1]\n2\n[]\n") == values
    assert answers("value", FIRST, "--sized", input="2 3 1\n1 2\n0\n") == values
    assert answers("value", FIRST, input="[3, 1] [2]\n") == [str(int(values[0]) ^ int(values[1]))]


def test_words_fill_a_rules_strings():
    rule = 'rule(r, c -> (r+1, c) if r+1 < {n} and g[r+1][c] == "." where g=["{g}"])'
    words = ["value", rule, "0/{c}", "--record", "n g*n c"]
    assert answers(*words, input="2\n#.\n.#\n0\n2\n#.\n.#\n1\n") == ["1", "0"]
    assert local(*words, input='1 a"b 0\n').stdout == "error\n"


def test_words_in_quotes_are_one_string_in_the_position_too():
    words = ["value", FLIPS, "--record", "n rows*n"]
    assert answers(*words, '"{rows}"', input="2\n++\n++\n") == ["2"]
    assert answers(*words, "{rows}", input="2\n++\n++\n") == ["0"]


def test_a_bare_placeholder_is_a_string_only_in_the_strings_own_place():
    rule = "rule(string s, t=0 -> (s[1:], t) if len(s) > t)"
    assert answers("value", rule, "{1}/{2}", input="ab 1\n") == ["1"]
    assert answers("value", FLIPS, "{1}", "+", "nim", "{2}", input="++ 4\n") == ["5"]


@pytest.mark.parametrize("grid", ["[[1,2],[3,4]]", '["ab","cd"]'])
def test_a_grid_given_as_a_list_of_rows_gets_advice(grid):
    assert "rows joined" in local("value", FIRST, grid).stderr


def test_a_filled_numerator_is_no_slip():
    assert answers("value", "rule(n -> n-k for k in 1..{1}/2*3)", "7", input="2\n1\n") == ["3", "0"]


def test_a_filter_may_stand_anywhere_among_the_arguments():
    assert answers("count", "nim", "only(n % 2 == 0)", "from=0", "upto=5", "outcome=N") == ["2"]

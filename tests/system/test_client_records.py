"""Records: their layouts, the requests that they become, and the words printed for them."""

import shlex
import sys

import pytest
from client_support import answers, client, local, refusal
from harness import BINDIR, SOURCE, environment, run


def test_candy_of_any_size():
    piles = [(a, b) for a in (1, 2) for b in range(1, 6)]
    words = ["classify", "candy", "--win", "Matrix67", "--lose", "Shadow"]
    wanted = ["Shadow" if pair in [(2, 2), (2, 3)] else "Matrix67" for pair in piles]
    for prefix in "", "9" * 9999:
        records = "".join(f"{prefix}{a} {prefix}{b}\n" for a, b in piles)
        assert answers(*words, input=records) == wanted


# The arguments, the input and the output, with | for a line end.
LAYOUTS = [
    ("classify fibonacci --win Xian --lose Sha", "701408733", "Sha"),
    ("classify fibonacci", "F30|10/1|10/2|2^3", "P|P|N|P"),
    ("classify", "nim 1 1|misere nim 1 1|nim 1 + nim 2", "P|N|N"),
    ("classify misere nim", "1 1|1", "N|P"),
    ("moves max=2 brief=yes nim", "1 1 1", "N count=2 more=yes ; heap=1 take=1 ; heap=2 take=1"),
    ("zeckendorf", "4|0|5", "3 1||5"),
    ("arrange", "2 1|4 1 1", "yes|no"),
    ("value 'bachet:{2}' '{1}'", "17 3|17 4", "1|2"),
    ("value nim '{2}' + nim 1", "7 2|7 3", "3|2"),
    ("value '{1}' '{2}'", "nim 5|bachet:2 5", "5|2"),
    ("value 'bachet:{2}' '{1}'", "17.0,3.0", "1"),
    ("classify wythoff", "1 2 + nim 1", "N"),
    ("period '{1}'", "kayles", "preperiod=71 period=12"),
    ("count 'upto={1}' fibonacci", "4|100", "3|10"),
    ("check nim '{1}' to nim '{2}'", "3 0|3 1", "winning|losing"),
    ("value nim --skip 2", "5|6|7", "7"),
    ("value nim --count-line", "2|5|6", "5|6"),
    ("value nim --count-line", "0", ""),
    ("value nim --no-count-line", "2|1 2|1 4", "2|3|5"),
    ("value nim --until 0", "5|00|6", "5"),
    ("value nim --until '0 0'", "1 2|0|0 0|junk", "3|0"),
    ("value nim --until 0,0", "1,2|0,0|junk", "3"),
    ("value nim --until -1", "5|-1", "5"),
    ("value nim --until END", "END|5", ""),
    ("value nim --sized", "2 1 2 1|7|3|1|2 4", "3|7|7"),
    ("value nim --sized --count-line", "2 1 5|2|1 2", "5|3"),
    ("value nim --sized --until 0", "1 0|0|1 5", "0"),
    ("value nim --record 'a b'", "1|2|4 1", "3|5"),
    ("value nim --record 'n m a*n*m'", "2 2|1 2|4 8|0 5|1 1 3", "15|0|3"),
    ("value nim --record 'n a*2*n*n'", "1 4 1", "5"),
    ("classify wythoff --record 'n p*n*2'", "2|1 2|3 5|2|1 2|1 1|1|4 7|0", "P|N|P|P"),
    ("value 'wythoff:{k}' '{p}' --record 'k p*4'", "1 0 1 0 2", "3"),
    ("value nim '{a}' + wythoff '{p}' --record 'a*4 p*4'", "1 1 1 5 0 1 0 2", "7"),
    ("move wythoff --record 'p*4' --win '{part} {to}'", "1 2 0 3", "2 wythoff 1 2 + wythoff 0 0"),
    ("value 'bachet:{k}' --head 't k'", "2 3|5|6 1", "1|3"),
    ("value 'bachet:{k}' '{2}' --head k", "3|Ann Lee,5", "1"),
    ("value 'bachet:{k}' --head k --count-line", "2|3|5|6", "1|2"),
    ("value 'bachet:{k}' --head k --sized --until 0", "3 2 5 6 1 7 0 x", "3|3"),
    ("value 'subtract:{s}' --head 'k s*k m' --record 'n a*n'", "2 2 5|2|2 5 12|1 3", "0|1"),
    ("classify wythoff '{a}' --head a", "3|5|4", "P|N"),
    ("value nim --head n --record 'a*n'", "2|1 2 4|1", "3|5"),
    ("value nim '{2}' --head n --record 'a b'", "9 1 2", "2"),
    ("classify nim '{a}' --head 'a*2' --win '{a}!' --lose P", "1 2|3|4", "P|1 2!"),
    ("value nim --record 'a*3'", "1 2|4 1|1 1", "7|1"),
    ("value 'bachet:{m}' '{a}' --record 'n m a*n'", "2 3|5 6", "3"),
    ("value 'bachet:{m}' '{a}' --record 'n m a*n' --until '0 0'", "1 3|5|0 0|x", "1"),
    ("value 'bachet:{m}' '{a}' --record 'n m a*n' --until 0", "1 3|5|0", "1"),
    ("classify 'subtract:{s}' '{n}' --record 'n m s*m'", "7 3 1 3 4|8 3 1 3 4", "P|N"),
    ("value nim --record 'n a*(n-1)*2'", "3|1 2|4 8|1|2|1 2", "15|0|3"),
    ("value nim --record 'n a*(n+1)'", "0 5|1 1 2", "5|3"),
    ("value nim --record 'n a*(n-1)' --until 0", "2 5|0|x", "5"),
    ("value 'bachet:{k}' '{A}' --record 'N K a*n'", "1 3 6", "2"),
    ("value 'bachet:{N}' '{n}' --record 'n N'", "6 3", "2"),
    ("classify 'subtract:{s}' --head 'n s*n' --sized", "2|1 3|2|4 5", "N"),
    ("value 'bachet:{n}' --head n --sized", "3|1 6", "2"),
    # Several heads. This is the sample of POJ 2960.
    (
        "classify 'subtract:{s}' --head 'k s*k m' --records m --sized --until 0",
        "2 2 5|2|1 7|1 5|1 1|2|1 7|1 4|0",
        "P|N|N|P",
    ),
    ("value 'bachet:{k}' --head 'k m' --records m", "2 2|5|7 1|9 0|3 1|7", "2|0|3"),
    ("value 'bachet:{k}' --head 'k m' --records m --count-line", "2|2 2|5|7|3 1|7", "2|1|3"),
    ("value nim --head m --records m --sized --until 0", "2|0|1 5|0|x", "0|5"),
    ("classify nim --head 'k m' --records m --win '{k}'", "7 2|1|2|8 1|3", "7|7|8"),
    # Arithmetic.
    ("value nim '{n-1}' --record n", "5|" + "1" + "0" * 30, "4|" + "9" * 30),
    ("value nim '{x+200}' --record x", "-200|-3", "0|197"),
    ("value nim '{(n-1)*m}' '{2*k}' --head k --record 'n m'", "8|3 2", "20"),
    ("value nim '{a-1}' --record 'n a*n'", "3 2 3 5", "7"),
    ("value nim --record 'n m a*(n+m)'", "1 2 1 2 4", "7"),
    # Groups.
    ("classify wythoff --record 'n (a b)*n'", "2|1 2|3 5|1|2 2", "P|N"),
    ("value nim '{b}' --record 'n (a b)*n'", "2|1 2|3 5", "7"),
    ("value nim --record 'n (k a*k)*n'", "3|2 1 2|0|1 4", "7"),
    (
        "value 'rule(v -> w for w in g[v] where g=[{next}])' '{s}' --record 'n (k next*k)*n s'",
        "3|2 1 2|1 2|0|0",
        "2",
    ),
    # Columns by name.
    ("value 'bachet:{k}' '{N}'", "Round 2|id,n,k|1,17,3|2,17,4", "1|2"),
    ("value nim '{heap1}' '{Heap 2}'", "Heap 2;x;Heap 1|3;a;5", "6"),
    ("value nim '{n}' '{N+1}'", "N n|1 4", "6"),
    ("value nim '{b}' --head k", "3|# a b|1 4", "4"),
    ("classify nim '{h}' --win '{name} wins'", "name,h|Ann Lee,3|Bo,0", "Ann Lee wins|P"),
    ("value nim '{h}' --until total", "name,h|Ann,3|Total,3", "3"),
    ("move nim --record Heap --win '{Heap} {heap}'", "5", "5 1"),
]

PHRASES = [
    ("classify nim --win a", "2|0", "a|P"),
    ("classify nim --lose b", "2|0", "N|b"),
    ("classify nim --win '' --lose ''", "2|0", "|"),
    ("classify nim --win 'take {take}'", "4|0", "take 4|P"),
    ("move nim --win '{case}:{1}+{2}' --lose '{case}'", "1 1|3 4", "1|2:3+4"),
    ("move nim --win '{heap} {take}\\n{left}\\t{to}'", "3 4 5", "1 2|1 4 5\tnim 1 4 5"),
    ("move brief=yes nim --win '{to}'", "3", "nim 0"),
    ("move nim --lose '[{take}]'", "0|1 1", "[]|[1]"),
    ("move nim --win '{{{take}}} \\\\n %s'", "3", "{3} \\n %s"),
    ("move --win '{part} {heap} {before} {after}'", "nim 1 + nim 1 2^3", "2 2 8 0"),
    ("move wythoff --win '{heap} {before} {after}'", "5 8", "1,2 5,8 4,7"),
    ("move candy --win '{take} {split} {left}'", "2 4", "2 2,2 2 2"),
    ("move kayles --win '{before} {after}'", "5", "5 2,2"),
    ("move fibonacci --win '{before} {after} {left}'", "85/3", "85 84 84/2"),
    ("move nim --sized --win '{n}: {heaps}'", "2|1 2", "2: 1 2"),
    ("classify nim --win '{count}' --lose '{count}'", "1 " * 301 + "|4 4", "301|0"),
    ("moves max=1 nim --win '{count} {take}'", "3 5 7", "3 1"),
    (
        "moves order=heap nim --win Yes --lose No --each '{before} {after}'",
        "5 7 8 9 10|1 1",
        "Yes|8 1|9 0|10 3|No",
    ),
    ("moves max=1 nim --each '{heap}'", "1 1 1", "N count=1 more=yes|1"),
    ("moves nim --win '' --each '{heap}'", "1 " * 101, "|" + "|".join(map(str, range(1, 102)))),
    ("check 'take={2}' nim '{1}' --win 'AC {to}' --lose WA", "3 3|3 1|3 9", "AC nim 0|WA|WA"),
    ("arrange --win Yes --lose No", "2 1|4 1 1", "Yes|No"),
]


def lines_of(text):
    return text.split("|") if text else []


@pytest.mark.parametrize(
    "arguments, records, printed", LAYOUTS + PHRASES, ids=lambda text: text[:50]
)
def test_records_are_answered(arguments, records, printed):
    assert answers(*shlex.split(arguments), input=records.replace("|", "\n")) == lines_of(printed)


# The arguments, the input, the output, and the start and a piece of the one message.
FAULTS = [
    ("value nim", "1|x|3", "1|error|3", "stdin:2: ", "'x'"),
    ("value nim", "1||# note|-2|3", "1|error|3", "stdin:4: ", "negative"),
    ("classify candy", "1 1|0 5|2 2", "N|error|P", "stdin:2: ", ""),
    (
        "classify candy",
        "1 1|5|2 2",
        "N|error|P",
        "stdin:2: ",
        "has 1 field, but the request takes 2",
    ),
    ("classify fibonacci", "4|5 6", "N|error", "stdin:2: ", "'{1}/{2}'"),
    ("classify fibonacci", "4|5,checked", "N|error", "stdin:2: ", "pick fields"),
    ("value 'bachet:{2}' '{1}'", "5 2|5", "2|error", "stdin:2: ", "the request takes 2"),
    ("value 'bachet:{2}' '{1}'", "5,2|,2|4,2", "2|error|1", "stdin:2: ", "field 1 is empty"),
    ("classify nim --win '{count} {1}'", "3|4 x|5", "1 3|error|1 5", "stdin:2: ", "'x'"),
    ("classify nim --win '{case} {1}'", "3|1,002|5", "1 3|error|3 5", "stdin:2: ", "'1,002'"),
    (
        "value nim --count-line",
        "3|5|6",
        "5|6",
        "stdin:1: ",
        "the count is 3, but there are 2 records",
    ),
    (
        "value nim --count-line",
        "1|5|6",
        "5|6",
        "stdin:1: ",
        "the count is 1, but there are 2 records",
    ),
    ("value nim --count-line", "1 2|5", "", "stdin:1: ", "'1 2' is not a count"),
    ("value nim --count-line", "", "", "grundy: ", "no count of records"),
    ("value nim --sized", "1 5|3|1 2", "5|error", "stdin:2: ", "'heaps' lacks a number"),
    ("value nim --sized", "1 5|x 1|1 2", "5|error", "stdin:2: ", "'x' is no length"),
    ("value nim --record 'n a*n*n'", "9999999999 1", "error", "stdin:1: ", "passes 256 MiB"),
    ("classify wythoff --record 'a b c d'", "1 2 3 5", "error", "stdin:1: ", "wythoff"),
    ("value nim --head k", "3 4|5", "error", "stdin:1: ", "'4' follows the head"),
    ("value nim --head 'n a*n'", "3 4", "error", "stdin:1: ", "ends inside the head"),
    ("value nim --head n --record 'a*n'", "0|4", "error", "stdin:2: ", "no number for a record"),
    ("value nim '{a}' --head 'n a*n'", "2|1 2", "", "grundy: ", "no record follows the head"),
    ("value nim --head m --records m", "3|5|6", "5|6", "grundy: ", "1 record short"),
    ("value nim '{n-1}' --record n", "5|F9|7", "4|error|6", "stdin:2: ", "needs plain digits"),
    ("classify nim --record n --win '{n+1}'", "5|1e3", "6|error", "stdin:2: ", "plain digits"),
    ("value nim --head k", "", "", "grundy: ", "has no head"),
    ("value nim --sized", "1 None 1 5|1 2", "error|5|2", "stdin:1: ", "a missing value"),
    ("value nim --sized", "3 1 1|1.2E+18|1 2", "error|2", "stdin:1: ", "may be rounded"),
    ("value nim '{a}' --head 'n a'", "1 None|2", "error", "stdin:1: ", "a missing value"),
    ("value nim --record 'n a*(n-1)*2'", "2 1 2|0|2 1 2", "3|error", "stdin:2: ", "'a' is below 0"),
    ("value nim --head n --record 'a*(n-1)'", "0|4", "error", "stdin:2: ", "'a' is below 0"),
    ("value nim --record 'n m g*n*m'", "2 3|010|110", "error", "stdin:1: ", "'g' lacks a number"),
    ("value nim --record 'g*2*3'", "1 2 3|.#.", "error", "stdin:1: ", "'g' lacks a number"),
    ("value nim --sized", "1 x|1 2", "error|2", "stdin:1: ", "'x'"),
    ("value nim --sized", "1 5|2 1,002 3|1 2", "5|error", "stdin:2: ", "the rest is not read"),
    ("value nim --sized", "999999999999999999 1", "error", "stdin:1: ", "the input ends inside"),
]


@pytest.mark.parametrize("arguments, records, printed, start, cause", FAULTS)
def test_a_fault_is_located_and_the_rest_answered(arguments, records, printed, start, cause):
    done = local(*shlex.split(arguments), input=records.replace("|", "\n"))
    assert (done.returncode, done.stdout.splitlines()) == (2, lines_of(printed))
    [message] = done.stderr.splitlines()
    assert message.startswith(start) and cause in message


def test_a_count_is_exact_or_an_error():
    # Keeping a pile of 10^k, one splits it into piles that end in 2 and 8, or 3 and 7.
    done = local("classify", "candy", "--win", "{count}", input="10^18 3\n10^5 3\n")
    assert (done.returncode, done.stdout) == (2, f"error\n{10**5 // 5}\n")
    assert done.stderr == "stdin:1: over 250000 moves win, which is too many for {count}\n"
    assert answers("classify", "nim", "--win", "{count}", input="1 " * 260_001) == ["260001"]


def test_a_message_names_the_file(folder):
    (folder / "cases.txt").write_text("5\nx\n")
    assert local("value", "nim", "-i", "cases.txt", cwd=folder).stderr.startswith("cases.txt:2: ")


def test_sizes_are_given_for_every_move_among_many_heaps():
    words = ["--win", "N", "--lose", "P", "--each", "{before} {after}"]
    ran = local("moves", "nim", *words, input="1e0 " + "1 " * 100_000)
    assert ran.stdout == "N\n" + "1 0\n" * 100_001


def test_one_request_takes_the_users_words():
    words = ["--win", "{case}: {count}", "--each", "{before}-{take}={after}"]
    assert answers("moves", "nim", "2^64", "1", *words) == ["1: 1", f"{2**64}-{2**64 - 1}=1"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("move nim --win '{tkae}'", "did you mean {take}?"),
        ("move nim --win '{take'", "is not closed"),
        ("move nim '{0}'", "no placeholder '{0}' in the request"),
        ("move nim '{take}' --record n", "no placeholder '{take}' in the request"),
        ("move nim '{3}' --record 'a b'", "no placeholder '{3}'"),
        ("move nim 3 --win '{1}'", "needs records"),
        ("move nim --each x", "--each needs the verb moves"),
        ("value nim --win x", "a verb that says who wins"),
        ("arrange --win '{take}'", "arrange gives no move"),
        ("value nim --head ''", "--head needs fields"),
        ("value nim --head n --record n", "two fields are named 'n'"),
        ("value nim --head 'a*n' --record n", "--head: the length 'n'"),
        ("value nim --record 'n a*n*'", "the length 'n*'"),
        ("value nim --record '(a b)'", "(FIELDS)*LENGTH"),
        ("value nim --record 'n (k a*k)*n b*k'", "the length 'k'"),
        ("value nim --head n --records m", "--records: the length 'm'"),
        ("value nim --records m", "names a field of --head"),
        ("value nim '{1+1}'", "no placeholder '{1+1}'"),
        ("value nim --record 'n a*n-1*2'", "a*(n-1)"),
        ("value nim --record 'n a*(n-x)'", "the length '(n-x)'"),
        ("value 'subtract:{a}' --record 'n k a*n'", "add one, as in '{k}'"),
        ("value 'subtract:{a}' --record 'n a*n'", "give --record a field"),
        ("value 'bachet:{1}'", "add one, as in '{2}'"),
        ("value nim --record ''", "--record needs fields"),
        ("value nim --record 'a a'", "two fields are named 'a'"),
        ("value nim --record 'a,b'", "is not NAME, NAME*LENGTH"),
        ("value nim --record 'a*n n'", "earlier fields"),
        ("value nim --record 'a*2 b*a'", "earlier fields of one number"),
    ],
)
def test_a_bad_layout_or_text_is_refused(arguments, message):
    assert message in refusal(*shlex.split(arguments), input="1 2\n")


def judge(folder, heaps, output):
    """Runs the manual's special judge, and returns its verdicts."""
    page = (SOURCE / "docs/grundy.md").read_text()
    script = page.split("cat > judge.py <<'END'")[1].split("> END")[0].replace("\n> ", "\n")
    (folder / "cases").write_text("".join(f"{heap}\n" for heap in heaps))
    (folder / "output").write_bytes(output)
    env = environment(PATH=str(BINDIR))
    done = run(sys.executable, "-c", script, "cases", "output", cwd=folder, env=env)
    assert (done.returncode, done.stderr) == (0, "")
    return [line.partition(":")[0] for line in done.stdout.splitlines()]


def test_the_manuals_judge_accepts_only_a_winning_take_or_a_true_loss(folder):
    wrong = [b"1 2 3 4", b"4 99", b"", b"F2", b"2^2", b"-1", b"+1", b"01", b"1.0", b"0", b"17"]
    wrong += [b"lose", b"1\0", b"\xff", "１".encode(), b"9" * 200_000, b"2"]
    assert judge(folder, [17] * len(wrong), b"\n".join(wrong)) == ["wrong"] * len(wrong)
    assert judge(folder, [17, 17, 13], b"1\r\n4 \r\nlose\r\n\r\n") == ["accepted"] * 3
    assert judge(folder, [13, 17, 17], b"1\n1\n") == ["wrong", "accepted", "wrong"]
    assert judge(folder, [17], b"1\n1\n") == ["accepted", "wrong"]


@pytest.mark.parametrize("words", [["nim", "10^{18}"], ["subtract:{1}", "10"]], ids=" ".join)
def test_braces_that_read_no_records_are_named(words):
    assert "the braces of" in refusal("classify", *words)


def test_a_script_may_be_given_an_empty_file():
    assert answers("classify", "bachet:{2}", "{1}") == []


def test_the_braces_of_a_list_are_no_placeholder():
    assert answers("value", "subtract:{1,3,4}", "6") == ["2"]
    assert answers("value", "subtract:{1,3,{2}}", "{1}", input="6 4") == ["2"]
    assert answers("value", "subtract:{1-3}", input="6\n7") == ["2", "3"]


def test_a_sites_games_are_known_to_the_reader(start_daemon):
    daemon = start_daemon('games = { queens = "wythoff"; pins = "kayles"; };')
    socket = ["--socket", str(daemon.socket)]
    assert client(*socket, "classify", "queens", input="100,162\n").stdout == "P\n"
    done = client(*socket, "period", "{1}", input="game\npins\n")
    assert (done.returncode, done.stdout) == (0, "preperiod=71 period=12\n")

"""Each row gets an answer or an error. Input that reads whole in two ways is refused."""

import shlex

import pytest
from client_support import Running, answers, local

LAST = "'rule(n, last=0 -> (n-k, k) for k in 1..3 if k != last)'"
PAIR = "'rule(x, y -> (x-k, y) for k in 1..2; (x, y-1))'"
WYTHOFF = "classify wythoff '{2}' '{3}'"


def run(arguments, table, folder=None):
    """Reads the table, with | for its line ends, from a pipe or else from a file in the folder."""
    words, text = shlex.split(arguments), table.replace("|", "\n") + "\n"
    if not folder:
        return local(*words, input=text)
    (folder / "in").write_text(text)
    return local(*words, "-i", "in", cwd=folder)


# The arguments, the input, and the output under each remedy that the message must name.
DOUBTS = [
    ("classify fibonacci", "2|89|90", {"--count-line": "P N", "--no-count-line": "P P N"}),
    ("classify fibonacci", "Title|1|89", {"--count-line": "P", "--no-count-line": "P P"}),
    ("value nim", "2|1 2|7 7 7", {"--count-line": "3 7", "--no-count-line": "2 3 7"}),
    ("value nim '{1}'", "1|6,x", {"--count-line": "6", "--no-count-line": "1 6"}),
    ("value nim --sized", "2|1 5|2 1 2", {"--count-line": "5 3", "--no-count-line": "4 3"}),
    ("classify nim", "3 1 2 3|3 5 4 1", {"--sized": "P P", "--as-is": "N N"}),
    ("value nim --until 0", "1 6|2 1 2|0", {"--sized": "6 3", "--as-is": "7 1"}),
    ("value nim", "1 6|2 1 2|0", {"--sized": "6 3 0", "--as-is": "7 1 0"}),
    ("value nim", "12|1\xa0234|56", {"--as-is": "12 235 56"}),
    ("value nim", "3|1 2 3|2|4 5", {"--count-line": "0 2 1", "--sized": "0 1"}),
    (WYTHOFF, "Ann,3,5|Bo,3,5|Cy,3,5|toTAl,9,15", {"--until Total": "P P P"}),
    ("value nim '{3}'", "1,Ann,3|2,Total,3", {"--until Total": "3"}),
    ("value nim", "40000|" + "5|" * 20_000 + "# half|" + "6|" * 20_000,
     {"--count-line": "5 " * 20_000 + "6 " * 20_000}),
    ("value nim", "1 5|2 3 3", {"--sized": "5 0", "--as-is": "4 2"}),
    ("value nim", "2|3 1 2 3|2 4 5", {"--count-line --sized": "0 1", "--as-is": "2 3 3"}),
    ("value nim", "name,a,b|Ann Lee,3,5", {"'{2}' '{3}'": "6"}),
    ("value nim", "Case 1: 3 5", {"'{3}' '{4}'": "6"}),
    ("value nim", "heapa,heaps|1,2", {"--as-is": "3"}),
    ("classify fibonacci", "limit,n|1,10", {"'{2}/{1}'": "P"}),
    ("classify fibonacci", "name,n,limit|Ann,10,1", {"'{2}/{3}'": "P"}),
    ("value nim", "3|1 2 4", {"--sized": "7", "--as-is": "3 7"}),
    ("value nim", "2|2|1 2|1|5", {"--count-line --sized": "3 5", "--as-is": "2 2 3 1 5"}),
    ("classify subtract:squares", "1 0|2 2|3 5", {"'{2}'": "P P P", "--as-is": "N P N"}),
    ("value nim", "0,3,5|1,1,1", {"'{2}' '{3}'": "6 0", "--as-is": "6 1"}),
    (WYTHOFF, "name,a,b|Ann,3,5|Total,3,5", {"--until Total": "P", "--as-is": "P P"}),
    ("value nim '{2}'", "a 1|" * 40_000 + "TOTAL: 7", {"--until Total": "1 " * 40_000}),
    ("classify wythoff --until 0", "3 5|4 6", {"--as-is": "P N"}),
    ("value nim --sized --until '0 0'", "1 5", {"--as-is": "5"}),
    ("classify fibonacci", "about 89|90", {"--skip 1": "N", "--as-is": "error N"}),
    ("classify fibonacci", "Round 2|?|90", {"--skip 2": "N"}),
    ("value nim", "l0 3|5 6", {"--skip 1": "3"}),
    ("value nim", "#N/A|6", {"--skip 1": "6"}),
    ("classify wythoff", "x,5|3,5", {"--skip 1": "P"}),
    ("classify nim", "left,right,total|3,3,6", {"--as-is": "N"}),
    ("classify nim", "student,heap|1,1", {"--as-is": "P"}),
    ("value nim", "id heap|4 1", {"--as-is": "5"}),
    ("value nim", "#,a,b|4,1,2", {"--as-is": "7"}),
    ("value nim", "n,h1,h2|2,3,3", {"--as-is": "2"}),
    ("value nim", "h2,h1|2,3", {"--as-is": "1"}),
    ("value nim", "Test data|2 3", {"--skip 1": "1"}),
    ("value fibonacci", "n,limit|10,1", {"'{1}/{2}'": "0"}),
    ("value nim", "12|1,234|56", {"--separator ,": "12 235 56", "--as-is": "12 235 56"}),
    ("value nim", "5|" * 40_000 + "1,234", {"--as-is": "5 " * 40_000 + "235"}),
    ("value nim", "5|6|1，234|7", {"--as-is": "5 6 235 7"}),
    ("value nim", "7\t\t4|1\t2\t4", {"--separator space": "3 7"}),
    (f"classify {LAST}", "7|5 1", {"--as-is": "N N"}),
    (f"classify {LAST}", "5 1", {"'{1}/{2}'": "P"}),
    (f"classify {LAST}", "n,previous|5,1", {"'{1}/{2}'": "P", "--as-is": "N"}),
    (f"classify {LAST} --record 'a b'", "5 1", {"--as-is": "N"}),
    (f"classify {LAST} '{{1}}' '{{2}}'", "5 1", {"--as-is": "N"}),
]


def name_of(case):
    return str(case)[-24:]


@pytest.mark.parametrize("arguments, table, remedies", DOUBTS, ids=name_of)
def test_a_doubt_fails_the_run_and_names_each_remedy(arguments, table, remedies, folder):
    file, pipe = run(arguments, table, folder), run(arguments, table)
    assert (file.returncode, file.stdout, pipe.returncode) == (2, "", 2)
    for remedy, printed in remedies.items():
        assert remedy in file.stderr and remedy in pipe.stderr
        done = run(f"{arguments} {remedy}", table, folder)
        assert (done.returncode, done.stdout.split()) == (2 * ("error" in printed), printed.split())


# The arguments, the input and the output.
ORDINARY = [
    ("value nim", "1|2|3|4", "1 2 3 4"),
    ("value nim", "3|5|6", "3 5 6"),
    ("value nim", "1|5|1|7", "1 5 1 7"),
    ("value nim", "5|1 2|3 4", "5 3 7"),
    ("value nim --until 0", "2|5|6|0", "2 5 6"),
    ("value nim --no-count-line", "3|1 2 4", "3 7"),
    ("value nim --count-line", "2|1|5", "1 5"),
    ("value nim --sized", "2 1 2|2 3 4", "3 7"),
    ("value nim", "3 1 2 3", "3"),
    ("value nim", "3 1|2 5", "2 7"),
    ("value nim", "7 0|8 2|9 2", "7 10 11"),
    ("value nim", "a,b|1,0|2,2", "1 0"),
    ("classify wythoff", "1 2|2 1|3 5", "P P P"),
    ("classify wythoff", "2|1 2|3 5", "error P P"),
    ("value nim", "100,200|3,4", "172 7"),
    ("value nim", "1,5 2", "6"),
    ("value nim", "1 000,2|1 200,2", "error 203"),
    ("value nim", "2|5|x", "2 5 error"),
    ("value nim", "6|5|5|5|5|5", "6 5 5 5 5 5"),
    ("value nim", "4|5|5|5|5|5", "4 5 5 5 5 5"),
    ("value nim '{2}'", "name\theap|\t6|Ann\t7|\t8", "6 7 8"),
    ("value nim '{2}'", "Round 2, 2024|name;heap|Ann;3", "3"),
    ("value nim '{2}'", "Class 7B|=====|name heap|Ann 3", "3"),
    ("value nim '{2}'", "Ann,3|Bo,x|Cy,4", "3 error 4"),
    ("value nim", "2024-01-05|heap|3", "3"),
    ("value nim", "2^3|heap|3", "8 error 3"),
    ("value nim", "heap|3x|unknown|3", "error error 3"),
    ("value nim", "3 4|a,b|3,3", "7 error 0"),
    ("value nim", "Test cases:|3 5", "6"),
    (WYTHOFF, "# made in May, 2024, 3 rows|# of Ann,3,5|Bo,4,6", "P N"),
    ("value nim", "100\xa0200|300\xa0400|3\xa04", "172 188 7"),
    ("classify wythoff", "100\xa0162", "P"),
    ("value nim '{h}' --count-line", "2|id,h|1,5|2,6", "5 6"),
    ("value nim '{h}' --record 'name h'", "Ann 3|Bo 0", "3 0"),
    (WYTHOFF, "name,a,b|甲，7,3,5", "P"),
    (WYTHOFF, "Jan 5 2024\t3\t5", "P"),
    (WYTHOFF, "#1,3,5|#2,4,6|# the end", "P N"),
    (WYTHOFF, "name,a,b|Game # 1,3,5", "P"),
    (WYTHOFF, "name,a,b|Total Recall,3,5", "P"),
    (WYTHOFF, "name,a,b|Ann,,|Bo,3,5", "error P"),
    (WYTHOFF, "name,a,b|Ann,?,?|Bo,3,5", "error P"),
    (WYTHOFF, "Case#1: 3 5", "P"),
    ("value nim '{2}'", "# 3 cases|#1 5", "5"),
    ("value nim '{2}'", "Round 2|name,heap|Ann,3", "3"),
    *[
        ("classify fibonacci", f"heap|{row}|90", "error N")
        for row in ("about 89", "?", "~89", '""', "NaN", "n/a", "#REF!")
    ],
    ("classify nim", "a,b,c|5,5,|1,2,3", "error P"),
    ("value nim", "\ta\tb|0\t3\t5", "error"),
    ("value nim", "heaps|1 2 4|5", "7 5"),
    ("value nim", "Some test data|3 5", "6"),
    ("value nim", "#\tan indented comment|3\t5", "6"),
    *[
        ("value nim", f"{names}|3,5", "6")
        for names in ("x,y", "Number 1,Number 2", "heap9,heap10", "pile_a,pile_b", "h[0],h[1]")
        + ("Pile A size,Pile C size", "a_size,b_size", "Heap1,heap2", "pileA,pileB", "α,β")
    ],
    ("classify wythoff", "row,col|3,5", "P"),
    ("classify wythoff", "id,a,b|9,3,5", "P"),
    ("classify fibonacci", "n,m|10,2|10,1", "N P"),
    (f"value {PAIR}", "row,col|2,1", "3"),
    (f"value {PAIR}", "y,x|1,2", "3"),
    (f"classify {LAST}", "5/1|5|5 1 1", "P N N"),
    (f"classify {LAST}", "name,last,n|Ann,1,5", "P"),
    (f"classify {LAST}", "name,n|Ann,5", "N"),
    (f"classify {LAST} '{{n}}' '{{last}}'", "n,last|5,1", "P"),
    (f"classify {LAST} --record 'n last'", "5 1", "P"),
    (f"classify {LAST} --record 'last n'", "1 5", "P"),
    (f"classify {LAST} --record 'id n last'", "9 5 1", "P"),
    (f"classify {LAST} --sized", "2 5 1", "N"),
    (f"classify {LAST} --record 'n a*n'", "2 5 1", "N"),
]


@pytest.mark.parametrize("arguments, table, printed", ORDINARY, ids=name_of)
def test_what_reads_in_one_way_is_answered_from_file_and_pipe(arguments, table, printed, folder):
    for done in run(arguments, table, folder), run(arguments, table):
        assert (done.returncode, done.stdout.split()) == (2 * ("error" in printed), printed.split())
        assert done.stderr.count("\n") == printed.count("error")


@pytest.mark.parametrize(
    "arguments, table, cause",
    [
        ("classify fibonacci", "heap|about 89|90", "a field that is not a number"),
        (WYTHOFF, "name,a,b|Ann,,|Bo,3,5", "fill in the missing cells"),
        (f"classify {LAST}", "5,1", "write 5/1 or give '{1}/{2}'"),
    ],
)
def test_a_bad_row_is_told_its_own_cause(arguments, table, cause):
    assert cause in run(arguments, table).stderr


def test_a_pipe_is_answered_as_it_comes_and_fails_at_its_end():
    with Running("--local", "value", "nim") as running:
        assert [running.ask(line) for line in ("2", "5 6", "1 4")] == ["2", "3", "5"]
        status, _, errors = running.finish()
    assert status == 2 and errors.startswith("stdin:1: ") and "give --count-line" in errors


def test_a_slow_pipe_gets_the_answers_of_a_file():
    with Running("--local", "value", "nim") as running:
        assert [running.ask(line) for line in ("100,200", "3,4")] == ["172", "7"]
        assert running.finish() == (0, "", "")


def test_numbers_in_the_arguments_that_may_be_a_state_are_refused():
    words = shlex.split(f"classify {LAST}")
    done = local(*words, "5", "1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "5/1" in done.stderr and "--as-is" in done.stderr
    assert '"ok":false' in local("--json", *words, "5", "1").stdout
    assert answers(*words, "5/1") + answers(*words, "5", "1", "--as-is") == ["P", "N"]
    assert answers(*words, "5", "1", "1") == ["N"]

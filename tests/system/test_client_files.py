"""Files as people save them: each is read as the clean one is, or refused with a remedy."""

import csv
import gzip
import io
import random
import re
from subprocess import DEVNULL

import pytest
from client_support import Running, answers, local, refusal

CLEAN = "3 5\n10 200\n1234 7\n"
VALUES = [str(3 ^ 5), str(10 ^ 200), str(1234 ^ 7)]


def spelled(zero):
    return CLEAN.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


def rows(pattern):
    return "".join(pattern.format(*line.split()) + "\n" for line in CLEAN.splitlines())


SAME = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "no final newline": CLEAN.rstrip(),
    "ctrl-z": CLEAN + "\x1a",
    "ctrl-z after the last digit": CLEAN.rstrip() + "\x1a",
    "bom": "\ufeff" + CLEAN,
    "joined files with boms": rows("\ufeff{} {}"),
    **{
        encoding: ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(encoding)
        for encoding in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "blank rows": "\n \n" + CLEAN.replace("\n", "\n\t\n,,\n;\n"),
    "comments": "# cases, 3 of them\n" + rows("{} {} # why") + '"# quoted, by a spreadsheet"\n',
    "padding": rows("  {}   {} \t"),
    "tabs": rows("{}\t{}\t\t"),
    "tabs that align": "3\t\t5\n10\t200\n\t1234\t\t7\n",
    "a markdown block": "```text\n" + CLEAN + "```\n",
    "exponents with every digit": "3E+00 5e0\n1.0E+01 2.00E+02\n1.234E+03 7\n",
    "no-break spaces": rows("{}\xa0{}\xa0"),
    "full-width spaces": rows("{}\u3000{}"),
    "invisible marks": rows("\u200e{}\u200b {}\u2060"),
    "full-width digits": spelled("０"),
    "persian digits": spelled("۰"),
    "devanagari digits": spelled("०"),
    "tamil digits": spelled("௦"),
    "bold digits": spelled("𝟎"),
    "ogham spaces and isolates": rows("\u2066{}\u1680{}\u2069"),
    "line ends inside a cell": rows('"{}\r\n{}"'),
    "sets": rows("{{{}, {}}}"),
    "assigned lists": rows("Input: piles = [{},{}]"),
    "arrays": rows("int a[2] = {{{}, {}}};"),
    "commas": rows("{},{}"),
    "commas and spaces": rows("{}, {}"),
    "full-width commas": rows("{}，{}"),
    "semicolons": rows("{};{}"),
    "bars": rows("| {} | {} |"),
    "a named separator": "sep=:\n" + rows("{}:{}"),
    "quotes": rows('"{}","{}"'),
    "curly quotes": rows("“{}” “{}”"),
    "a whole row in one cell": rows('"{} {}"'),
    "a list in one cell": rows('"{}, {}"'),
    "a list with no spaces in one cell": '"3,5"\n"10, 200"\n"1234,7"\n',
    "empty trailing cells": rows("{},{},,"),
    "a row in one cell, and empty ones": rows("{} {},,"),
    "an empty first column": rows(",{},{}"),
    "lists": rows("[{}, {}],"),
    "tuples": rows("({}, {})"),
    "leading zeros": rows("{:0>6} {:0>6}"),
    "floats": rows("{}.0,{}.00"),
    "floats with commas": rows("{},0;{},00"),
    "numpy": "".join(
        f"{int(a):.18e} {int(b):.18e}\n" for a, b in map(str.split, CLEAN.splitlines())
    ),
    "cells kept as text": rows('\'{},="{}"'),
}


@pytest.mark.parametrize("name", SAME)
def test_reads_as_the_clean_file(name):
    assert answers("value", "nim", input=SAME[name]) == VALUES


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n" + rows("{},{}"),
        'Round 2, 2024\n\n"heap 1";"heap 2"\n' + rows("{};{}"),
        "| a | b |\n|---|---|\n" + rows("| {} | {} |"),
        "Nim; part 2\nheap 1  heap 2\n" + CLEAN,
        "Author,Ann\nYear,2024\nx,y\n" + rows("{},{}"),
        "2024 results\n=======\na b\n" + CLEAN,
        "2024-01-05\nRound 2\na,b\n" + rows("{},{}"),
        "title\n" * 100 + "a,b\n" + rows("{},{}"),
        "a b\n3 5\na b\n10 200\n1234 7\n",
        "题目\n".encode("gbk") + CLEAN.encode(),
    ],
    ids=lambda text: repr(text[:20]),
)
@pytest.mark.parametrize("layout", [[], ["{1}", "{2}"], ["--record", "a b"]], ids=" ".join)
def test_titles_and_headers_are_skipped(text, layout):
    assert answers("value", "nim", *layout, input=text) == VALUES


@pytest.mark.parametrize("first", ["1 O 3", "-1 3", "1.5 3"])
def test_a_first_row_that_starts_as_a_number_is_a_record(first):
    with Running("--local", "value", "nim") as running:
        assert [running.ask(first), running.ask("4 2")] == ["error", "6"]


@pytest.mark.parametrize(
    "row, remedy",
    [
        ("1,002", "--separator"),
        ("1,234", "--separator"),
        ("1,00,000", "--separator"),
        ('"1,234"', "write its digits alone"),
        ("1.234", "write its digits alone"),
        ("1.000", "write its digits alone"),
        ("1'234", "write its digits alone"),
        ("1\u202f234", "write its digits alone"),
        ("1\xa0000", "digits alone"),
        ("1 234;5", "without spaces"),
        ("1,234 5", "--separator"),
        ("1,5;2", "remove the comma"),
        ("1.23457E+18", "format the column as text"),
        ("1,23457E+18;5", "format the column as text"),
        ("1e+05", "format the column as text"),
        ("1.234567890123456768e+18", "format the column as text"),
        ("3,,4", "fill it in"),
        (",3,4", "fill it in"),
        ("3,#N/A", "fill it in"),
        ("None", "fill it in"),
        ("3,#####", "fill it in"),
        ('"3,4', "stray quote"),
        ("3\u200b4", "'3"),
        ("12#4", "'12#4'"),
        ("3\x004", "UTF-8"),
    ],
)
def test_what_is_ambiguous_is_never_guessed(row, remedy):
    done = local("value", "nim", input=f"1 2\n{row}\n1 4\n")
    assert (done.returncode, done.stdout) == (2, "3\nerror\n5\n")
    assert done.stderr.startswith("stdin:2: ") and remedy in done.stderr


def test_what_settles_a_comma():
    assert answers("value", "nim", "--separator", ",", input="1,002\n") == ["3"]
    assert answers("classify", "wythoff", input="100,162\n") == ["P"]
    assert answers("value", "nim", input="5,6\n1,234\n") == ["3", "235"]
    assert answers("value", "nim", input="1,234\n5,6\n") == ["235", "3"]
    assert "'1,002' may be one number" in local("classify", "wythoff", input="1,002\n").stderr


def test_a_separator_keeps_empty_cells_in_place():
    assert answers("value", "nim", "{3}", "--separator", "tab", input="Ann Lee\t\t7\n") == ["7"]


@pytest.mark.parametrize("row", ["1\t\t4", "\t2\t4"])
@pytest.mark.parametrize("layout", [[], ["{1}", "{2}"]], ids=" ".join)
def test_a_hole_in_a_table_of_tabs_is_seen(row, layout):
    done = local("value", "nim", *layout, input=f"1\t2\t0\n{row}\n")
    assert (done.returncode, done.stdout) == (2, "3\nerror\n") and "fill it in" in done.stderr


def test_names_in_a_table_of_tabs_keep_to_their_cells():
    table = "Ann Lee\t3\t5\nCase 2\t1\t1\nLee; Bo\t1\t2\n\t2\t2\n"
    words = ["--win", "{1}: N", "--lose", "{1}: P"]
    found = answers("classify", "nim", "{2}", "{3}", *words, input=table)
    assert found == ["Ann Lee: N", "Case 2: P", "Lee; Bo: N", ": P"]


def test_tabs_and_spaces_may_mix():
    assert answers("value", "nim", "--sized", input="1\t7\n2\t100 200\n") == ["7", str(100 ^ 200)]
    assert answers("value", "nim", "{3}", input="1\t2 3\n4 5\t6\n") == ["3", "6"]


def test_a_shorthand_in_the_first_row_is_no_header():
    for first in "F12", "f12+0", "12^2", "1e2+44":
        assert answers("value", "nim", input=f"{first}\n") == ["144"]


def test_labelled_rows_are_not_all_taken_for_headers():
    table = "Ann Lee,3,5\nBo,1,2\n"
    assert "pick each heap" in refusal("value", "nim", input=table)
    assert answers("classify", "nim", "{2}", "{3}", "--win", "{1}", input=table) == [
        "Ann Lee",
        "Bo",
    ]


def test_a_header_that_comes_again_is_no_longer_row():
    done = local("value", "nim", input="the heap\n2\nthe heap\n5\n")
    assert (done.returncode, done.stdout) == (0, "2\n5\n")


def test_rows_of_any_width_need_no_option():
    assert answers("value", "nim", input="7\n1 2\n1 2 4\n") == ["7", "3", "7"]
    assert answers("value", "nim", "--until", "0 0", input="2\n5\n0 0\n") == ["2", "5"]


@pytest.mark.parametrize(
    "content",
    [b"PK\3\4" + bytes(40), gzip.compress(b"1\n", mtime=0), CLEAN.encode("utf-16-le")],
    ids=["workbook", "gzip", "utf-16 with no mark"],
)
def test_all_that_is_not_text_gets_one_message(content):
    [message] = refusal("value", "nim", input=content).splitlines()
    assert "is not UTF-8 text" in message


def test_broken_utf16_spoils_only_its_own_record():
    done = local("value", "nim", input="\ufeff1\n2\ud800\n3\n".encode("utf-16-le", "surrogatepass"))
    assert (done.returncode, done.stdout) == (2, "1\nerror\n3\n")


WYTHOFF = ["classify", "wythoff", "{2}", "{3}"]


@pytest.mark.parametrize(
    "label",
    ['"#2 Bo"', '"# 2"', "Case #2", "Team 7 #2", "C#", "round 1; final", "a|b", '12" tall']
    + ['"won 1,5,000,162 times"', '"\t"']
    + ['"say “hi”, go"', '"a ""b"", c"', '"one\n3,5\n# two"', '""', "tab\there"],
)
@pytest.mark.parametrize("above", ["", "name,a,b\n", "Ann,3,5\n"])
def test_a_label_may_hold_any_mark(above, label):
    done = local(*WYTHOFF, input=f"{above}{label},4,6\nCy,4,7\n")
    assert (done.returncode, done.stdout.split()) == (0, ["P"] * ("3" in above) + ["N", "P"])


def test_the_rows_above_show_the_separator():
    assert answers("value", "nim", "{2}", input="Ann,3\nroom 1 2,4\na; 7; b,5\n") == ["3", "4", "5"]


def test_a_comment_may_follow_picked_fields():
    table = "Case #1,3,5 #1 easy, really\n7,#VIP,3\nBo,4,6 # was 4;7\nCy 4 7 #2, 8, 9"
    assert answers("value", "nim", "{3}", input=table) == ["5", "3", "6", "7"]


def test_a_decimal_comma_is_not_taken_for_the_separator():
    done = local("value", "nim", "{1}", input="2,5;\n2,0;x\n")
    assert done.stdout == "error\n2\n"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_a_csv_writer_saves_gives_a_line_for_each_row(separator, quoting):
    draw = random.Random(1)
    words = ["a", "Bo", " ", ",", ";", "|", '"', "\n", "\r\n", "13", "[", "]", "é", "“", "=", "'"]

    def remark():
        return "x" + "".join(draw.choices(words, k=draw.randrange(6)))

    table = [[remark(), heap, remark()] for heap in range(500)]
    saved = io.StringIO()
    writer = csv.writer(saved, delimiter=separator, quoting=quoting)
    writer.writerows([["name", "heap\nsize", "remark"], *table])
    done = local("value", "nim", "{2}", input=saved.getvalue())
    assert (done.returncode, done.stdout.split()) == (0, [str(heap) for heap in range(500)])


def test_a_row_of_several_lines_is_one_record_named_by_its_first():
    table = '89,"try\n13, 21\nthen stop"\n90,x\n9x,"a\nb"\n8x,c\n'
    done = local("classify", "fibonacci", "{1}", input=table)
    assert done.stdout.split() == ["P", "N", "error", "error"]
    assert re.findall(r"stdin:(\d+)", done.stderr) == ["5", "7"]


@pytest.mark.parametrize("below", ['"5","6"\n', "5,6\n", "5,6\n" * 300_000], ids=len)
def test_a_stray_quote_spoils_only_its_own_line(below):
    done = local("value", "nim", input='1,2\n"3,4\n' + below)
    assert done.stdout == "3\nerror\n" + "3\n" * below.count("\n")
    assert done.stderr.startswith("stdin:2: ") and "stray quote" in done.stderr


def from_file(folder, text, *words, encoding="utf-8"):
    (folder / "in").write_text(text, encoding)
    return local(*words, "-i", "in", cwd=folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_read_ahead_to_its_end(folder, encoding):
    done = from_file(folder, "100,200\n" * 20_000 + "3,4\n", "value", "nim", encoding=encoding)
    assert (done.returncode, done.stdout) == (0, "172\n" * 20_000 + "7\n")
    done = from_file(folder, "7\n" + "1 2\n" * 20_000 + "1 2 4\n", "value", "nim")
    assert (done.returncode, done.stdout) == (0, "7\n" + "3\n" * 20_000 + "7\n")


def test_a_file_is_read_ahead_from_where_the_shell_left_it(folder):
    (folder / "in").write_text("3,4\n" + "100,200\n" * 9000)
    with open(folder / "in") as file:
        file.seek(4)
        with Running("--local", "--json", "value", "nim", stdin=file, stderr=DEVNULL) as running:
            status, output, _ = running.finish()
    assert (status, output) == (2, "")


@pytest.mark.parametrize("header", ["", "heaps\n"])
def test_a_line_past_a_quarter_of_the_memory_costs_one_row(header, folder):
    text = f"{header}1 2\n{'7 ' * 2_200_000}\n1 4\n"
    words = ["--limit", "memory_mib=16", "value", "nim"]
    for done in local(*words, input=text), from_file(folder, text, *words):
        assert (done.returncode, done.stdout) == (2, "3\nerror\n5\n")
        assert "the line is longer than 4 MiB" in done.stderr


def test_an_empty_list_is_a_record():
    assert answers("classify", "rule(n -> 1 if n == 0)", input="[]\nnone\n0\n") == list("PPN")
    assert answers("classify", "nim", input="[]\n[1]\n{ }\npiles = []\n| |\n") == list("PNPP")
    assert answers("classify", "misere", "nim", "--sized", input="0\n1\n0\n") == ["N", "N"]
    assert answers("value", "nim", "--record", "n a*n m b*m", input="0 1 5\n0 0\n") == ["5", "0"]
    words = ["nim", "{a}", "+", "kayles", "{k}", "--record", "n a*n k"]
    assert answers("value", *words, input="0 3\n") == ["3"]


def test_a_number_before_a_list_is_not_dropped():
    done = local("value", "nim", input="1\nn = 3, piles = [1,2]\n7 x = [1]\n")
    assert done.stdout.split()[1:] == ["error", "error"]


@pytest.mark.parametrize("first", ["about 3,4,5", "x,4,5", "three,4.0,5.0"])
def test_a_bad_first_row_is_not_taken_for_the_header(first):
    done = local("classify", "nim", input=f"a,b,c\n{first}\n1,2,3\n")
    assert (done.returncode, done.stdout) == (2, "error\nP\n")
    assert done.stderr.startswith("stdin:2: ")


def test_titles_in_cells_may_stand_above_the_header():
    with Running("--local", "value", "nim") as running:
        running.send("Author,Ann\nYear,2024\n")
        assert running.ask("\na,b\n3,5") == "6"
        assert running.finish()[0] == 0


# Each took minutes when the time grew with the square of the length.
@pytest.mark.parametrize(
    "row, printed",
    [
        ("\t" * 10**6 + "1\t2", "3"),
        ("1\t" + " " * 10**6 + "\t2" + "\t" * 10**6 + "#", "3"),
        ("1#" * 10**6 + "1", "error"),
    ],
    ids=["tabs", "blanks", "hashes"],
)
def test_long_runs_of_marks_are_read(row, printed):
    assert local("value", "nim", input=row).stdout == printed + "\n"

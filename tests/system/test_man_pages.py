"""The man pages, as man shows them, against the Markdown that they are made from."""

import re
import shutil

import pytest
from harness import BINDIR, GRUNDYD, SOURCE, run

SOURCES = {
    "grundy.1": "grundy.md",
    "grundyd.8": "grundyd.md",
    "grundyd.conf.5": "configuration.md",
    "grundy-protocol.7": "protocol.md",
}

pytestmark = pytest.mark.skipif(
    not (shutil.which("groff") and shutil.which("lowdown")), reason="needs groff and lowdown"
)
each_page = pytest.mark.parametrize("page", SOURCES)


def render(path):
    done = run("groff", "-ww", "-Kutf8", "-man", "-Tutf8", "-P-cbou", path)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def shown(page):
    """A checkout makes the page in its build folder, and a tarball comes with it."""
    return render(next(path for top in (BINDIR, SOURCE) if (path := top / "docs" / page).exists()))


def markdown(page):
    return (SOURCE / "docs" / SOURCES[page]).read_text()


def headings(text):
    return [line.upper() for line in re.findall(r"^[A-Z][A-Za-z ]+$", text, re.MULTILINE)]


def squeezed(text):
    return re.sub(r"\s", "", text)


@each_page
def test_the_sections_are_in_the_usual_order(page):
    start = ["NAME", "SYNOPSIS", "DESCRIPTION"] if page[-1] in "18" else ["NAME", "DESCRIPTION"]
    found = headings(shown(page))
    assert (found[: len(start)], found[-1]) == (start, "SEE ALSO")


@each_page
def test_code_and_examples_are_shown_as_written(page):
    pieces = re.split(r"^ *```\w*$", markdown(page), flags=re.MULTILINE)
    spans = re.findall(r"`([^`]+)`", "".join(pieces[::2]))
    text = squeezed(shown(page))
    assert spans and [code for code in spans + pieces[1::2] if squeezed(code) not in text] == []


@each_page
def test_no_markdown_is_left(page):
    assert re.findall(r"```|\]\(|\|-+\||^ *\| ", shown(page), re.MULTILINE) == []


@pytest.mark.parametrize("page", ["grundy.1", "grundyd.8"])
def test_every_option_of_the_help_is_described(page):
    def options(text):
        return set(re.findall(r"--[a-z][a-z-]*", text))

    offered = options(run(BINDIR / page[:-2], "--help").stdout)
    assert offered and offered - options(shown(page)) == set()


def test_every_setting_is_described(folder):
    (folder / "empty").touch()
    printed = run(GRUNDYD, "--config", folder / "empty", "--print-config").stdout
    settings = set(re.findall(r"^\W*(\w+) = [^{]", printed, re.MULTILINE))
    described = set(re.findall(r"^ +(?:\w+\.)?(\w+)(?: = .*)?$", shown("grundyd.conf.5"), re.M))
    assert "memory_mib" in settings and settings - described == set()


@each_page
def test_there_is_no_table_which_a_terminal_has_no_room_for(page):
    assert re.findall(r"^\|.*", markdown(page), re.MULTILINE) == []


@each_page
def test_a_link_names_its_page_since_man_shows_only_its_text(page):
    names = {source: re.sub(r"\.(\d)$", r"(\1)", name) for name, source in SOURCES.items()}
    links = re.findall(r"\[([^][]+)\]\(([\w-]+\.md)", markdown(page))
    assert links and [text for text, target in links if names.get(target, target) not in text] == []


@each_page
def test_the_first_line_is_the_name_and_a_summary(page):
    assert re.search(rf"^(?i:name)\n +{page[:-2]} - \w", shown(page), re.MULTILINE)

"""Runs the examples in the README and under docs/, and follows their links.

In a ```console block, bash runs each `$ command`, and the lines below it must be what it prints.
The blocks of one page share a shell, a scratch folder and a daemon. A command goes on over further
lines until bash finds it complete; those lines may start with `> `.
In a ```protocol block, each `> request` is followed by its reply.
"""

import os
import re
from dataclasses import dataclass, field

import pytest
from harness import BINDIR, SOURCE, run

PAGES = sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")])

FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)\s]+)\)|<img [^>]*src=\"([^\"]+)\"")

# Ends each command's output with a mark, and keeps its status for a following `echo $?`.
MARK = "\x1e"
PRELUDE = f"exec 2>&1\nend_example() {{ local status=$?; printf '{MARK}'; return $status; }}\n"


@dataclass
class Example:
    line: int
    command: str
    output: list[str] = field(default_factory=list)


def is_complete(command):
    return not command.endswith("\\") and not run("bash", "-n", input=command + "\n").stderr


def block_lines(match):
    """The numbered lines of a fenced block, less the fence's indentation."""
    first = match.string.count("\n", 0, match.start(3)) + 1
    return enumerate((line.removeprefix(match[1]) for line in match[3].splitlines()), first)


def block_examples(lines, prompt, complete):
    examples = []
    for number, line in lines:
        if line.startswith(prompt):
            command = line.removeprefix(prompt)
            while not complete(command):
                _, more = next(lines, (None, None))
                assert more is not None, f"line {number}: the command never ends"
                command += "\n" + re.sub(r"^>( |$)", "", more)
            examples.append(Example(number, command))
        else:
            assert examples, f"line {number}: output without a command"
            examples[-1].output.append(line)
    return examples


def examples_in(text, language, prompt, complete=lambda command: True):
    blocks = (block_lines(match) for match in FENCE.finditer(text) if match[2] == language)
    return [example for block in blocks for example in block_examples(block, prompt, complete)]


def differences(examples, outputs):
    return [
        "\n".join([f"line {example.line}: {example.command}", "the page says:", *example.output])
        + f"\nbut it gave:\n{output}"
        for example, output in zip(examples, outputs, strict=True)
        if output.rstrip("\n") != "\n".join(example.output).rstrip("\n")
    ]


def console_faults(text, daemon, folder):
    examples = examples_in(text, "console", "$ ", is_complete)
    script = daemon.socket.with_name("examples.sh")
    script.write_text(PRELUDE + "".join(f"{each.command}\nend_example\n" for each in examples))
    env = daemon.client_environment(
        PATH=f"{BINDIR}:/usr/bin:{os.environ['PATH']}", HOME=str(folder), LC_ALL="C.UTF-8"
    )
    *outputs, rest = run("bash", script, env=env, cwd=folder).stdout.split(MARK)
    assert len(outputs) == len(examples), f"the shell ended at {examples[len(outputs)]}: {rest}"
    return differences(examples, outputs)


def protocol_faults(text, daemon):
    examples = examples_in(text, "protocol", "> ")
    return differences(examples, ["\n".join(daemon.ask_all([each.command])) for each in examples])


def prose(text):
    return FENCE.sub("", text)


def anchors(text):
    """The anchors that GitHub gives to the headings."""
    headings = re.findall(r"^#+ +(.*)", prose(text), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def relative_links(text):
    links = (link or image for link, image in LINK.findall(re.sub("`[^`]*`", "", prose(text))))
    return [link for link in links if not re.match(r"\w+:", link)]


def broken_links(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        return target.exists() and (not anchor or anchor in anchors(target.read_text()))

    return [link for link in relative_links(page.read_text()) if not leads_somewhere(link)]


def path_of(page):
    return str(page.relative_to(SOURCE))


def pages_with(piece):
    pages = [page for page in PAGES if piece in page.read_text()]
    return pytest.mark.parametrize("page", pages, ids=path_of)


@pages_with("```console")
def test_console_examples(page, daemon, folder):
    if faults := console_faults(page.read_text(), daemon, folder):
        pytest.fail("\n".join(faults), pytrace=False)


@pages_with("```protocol")
def test_protocol_examples(page, daemon):
    if faults := protocol_faults(page.read_text(), daemon):
        pytest.fail("\n".join(faults), pytrace=False)


@pages_with("](")
def test_links(page):
    assert broken_links(page) == []


def test_readme_lists_every_page():
    linked = {link.partition("#")[0] for link in relative_links((SOURCE / "README.md").read_text())}
    assert {path_of(page) for page in PAGES} - linked == {"README.md"}


def test_a_wrong_console_example_is_found(daemon, folder):
    text = "```console\n$ cat <<END\n> one\nEND\none\n$ false\n$ echo $? >&2\n0\n```\n"
    assert console_faults(text, daemon, folder) == [
        "line 7: echo $? >&2\nthe page says:\n0\nbut it gave:\n1\n"
    ]


def test_a_wrong_protocol_example_is_found(daemon):
    text = "```protocol\n> ping\nok pong\n> ping\nok ping\n```\n"
    assert protocol_faults(text, daemon) == [
        "line 4: ping\nthe page says:\nok ping\nbut it gave:\nok pong"
    ]


def test_a_broken_link_is_found(folder):
    page = folder / "page.md"
    page.write_text("# A `b`, c\n[1](#a-b-c) [2](page.md#d) [3](gone.md) `[4](code)` [5](page.md)")
    assert broken_links(page) == ["page.md#d", "gone.md"]

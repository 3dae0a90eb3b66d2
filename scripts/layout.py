#!/usr/bin/python3 -B
"""Usage: scripts/layout.py [ROOT]

Checks that includes follow the order of the folders in docs/architecture.md, that the page has a
line for each source file, and that no struct tag is defined twice. scripts/lint runs it.
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

PAGE = Path("docs/architecture.md")
COMMON, GAMES = Path("common"), Path("common/games")
PROGRAMS = [COMMON, Path("daemon"), Path("client")]

FOLDER_ROW = re.compile(r"^\| `((?:common|daemon|client)/[\w/]*)` \|", re.MULTILINE)
FOLDER_SECTION = re.compile(r"^### `([\w/]+/)`$(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL)
FILE_ROW = re.compile(r"^\| `(\w+\.[ch])` \|", re.MULTILINE)
INCLUDE = re.compile(r'^# *include *"(.+)"', re.MULTILINE)
DEFINITION = re.compile(r"\b(?:struct|union) (\w+)\s*\{")


def matches(pattern: re.Pattern[str], file: Path) -> Iterator[tuple[str, str]]:
    """Each as FILE:LINE, and what it names."""
    text = file.read_text()
    for match in pattern.finditer(text):
        line = text.count("\n", 0, match.start()) + 1
        yield f"{file}:{line}", match[1]


def program_of(file: Path) -> Path:
    return Path(file.parts[0])


def game_of(file: Path) -> str | None:
    return file.parts[2] if GAMES in file.parent.parents else None


def folder_of(file: Path) -> Path:
    return GAMES if game_of(file) else file.parent


def header_for(name: str, file: Path) -> Path | None:
    places = (Path(os.path.normpath(top / name)) for top in (file.parent, Path(), COMMON))
    return next((place for place in places if place.is_file()), None)


def objection(file: Path, header: Path, order: list[Path]) -> str | None:
    if program_of(header) not in (COMMON, program_of(file)):
        return "belongs to another program"
    here, there = folder_of(file), folder_of(header)
    if here in order and there in order[order.index(here) + 1 :]:
        return f"is in a folder below {here}/ in {PAGE}"
    if here == GAMES and file.stem != "registry" and game_of(header) not in (None, game_of(file)):
        return "belongs to another game"
    return None


def include_faults(files: list[Path]) -> Iterator[str]:
    order = [Path(name) for _, name in matches(FOLDER_ROW, PAGE)]
    for folder in sorted({folder_of(file) for file in files} - set(order)):
        yield f"{PAGE}: {folder}/ has no row in the table of folders"
    for file in files:
        for place, name in matches(INCLUDE, file):
            if (header := header_for(name, file)) and (reason := objection(file, header, order)):
                yield f"{place}: {header} {reason}"


def listing_faults(files: list[Path]) -> Iterator[str]:
    """The row of a .c file also covers its header."""
    sections = FOLDER_SECTION.findall(PAGE.read_text())
    listed = {Path(folder, name) for folder, text in sections for name in FILE_ROW.findall(text)}
    for file in files:
        if not listed & {file, file.with_suffix(".c")}:
            yield f"{PAGE}: {file} has no row under the heading of its folder"
    for file in sorted(listed - set(files)):
        yield f"{PAGE}: {file} has a row, but does not exist"


def tag_faults(files: list[Path]) -> Iterator[str]:
    first: dict[str, str] = {}
    for file in files:
        for place, tag in matches(DEFINITION, file):
            if first.setdefault(tag, place) != place:
                yield f"{place}: struct {tag} is also defined at {first[tag]}"


def main() -> None:
    os.chdir(sys.argv[1] if sys.argv[1:] else Path(__file__).resolve().parents[1])
    files = [file for program in PROGRAMS for file in sorted(program.rglob("*.[ch]"))]
    if faults := [*include_faults(files), *listing_faults(files), *tag_faults(files)]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()

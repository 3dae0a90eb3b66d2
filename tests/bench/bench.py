"""Runs each workload beside its peer, and prints a Markdown table. See docs/performance.md."""

import argparse
import os
import re
import statistics
import tempfile
from pathlib import Path

import count_rows
import file_rows
import formula_rows
import list_rows
import long_rows
import proof_rows
import rule_rows
import service_rows
import sharing_rows
import small_rows
import table_rows
from figures import COLUMNS, table_line
from rig import Rig

ROWS = small_rows.ROWS | long_rows.ROWS | table_rows.ROWS | count_rows.ROWS
ROWS |= rule_rows.ROWS | list_rows.ROWS | proof_rows.ROWS | formula_rows.ROWS
ROWS |= service_rows.ROWS | sharing_rows.ROWS | file_rows.ROWS


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = model[1] if model else os.uname().machine
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="rows: " + " ".join(ROWS))
    parser.add_argument("words", nargs="*", help="run the rows whose name holds one of these")
    parser.add_argument("--best", action="store_true", help="the best round, not the median")
    options = parser.parse_args()
    for word in options.words:
        if not any(word in name for name in ROWS):
            parser.error(f"no row's name holds {word!r}; the rows are: {' '.join(ROWS)}")

    print(f"Measured on: {machine()}.\n")
    print(table_line(COLUMNS))
    print(table_line(["---"] * len(COLUMNS)), flush=True)
    for name, row in ROWS.items():
        if any(word in name for word in options.words or [""]):
            with tempfile.TemporaryDirectory(prefix="bench-") as folder:
                with Rig(Path(folder), min if options.best else statistics.median) as rig:
                    for figure in row(rig):
                        print(table_line([name, *figure.cells()]), flush=True)


if __name__ == "__main__":
    main()

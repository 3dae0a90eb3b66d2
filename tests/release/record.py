#!/usr/bin/python3 -B
"""Usage: tests/release/record.py COMMIT | FOLDER

Records the transcript that tests/system/test_release.py replays: from a commit, which is built in a
temporary folder, or from a folder that holds grundy and grundyd. The requests come from
generate.py, and the client's runs are the `$` lines that runs.txt already has.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from generate import requests

HERE = Path(__file__).resolve().parent
SEED, COUNT = 1, 4000


def build(commit: str, folder: Path) -> Path:
    git = ["git", "-C", str(HERE.parents[1]), "archive", commit]
    archive = subprocess.run(git, stdout=subprocess.PIPE, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    env = {**os.environ, "GRUNDY_BUILDDIR": str(folder / "build")}
    subprocess.run([folder / "scripts/run", "--version"], check=True, env=env)
    return folder / "build"


def record(programs: Path, folder: Path) -> None:
    # The harness finds the programs as it is imported.
    os.environ["GRUNDY_BINDIR"] = str(programs)
    sys.path.insert(0, str(HERE.parent / "system"))
    import transcript
    from harness import Daemon

    daemon = Daemon(folder, transcript.served_config())
    daemon.start()
    try:
        asked = requests(SEED, COUNT, daemon.ask)
        transcript.write_replies(dict(zip(asked, daemon.ask_all(asked), strict=True)))
        transcript.write_runs([transcript.rerun(run, daemon) for run in transcript.read_runs()])
        transcript.write_history(daemon)
    finally:
        daemon.stop()


def main() -> None:
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    source = Path(sys.argv[1])
    with tempfile.TemporaryDirectory(prefix="grundy-", dir="/tmp") as name:
        folder = Path(name)
        record(source if (source / "grundyd").is_file() else build(sys.argv[1], folder), folder)


if __name__ == "__main__":
    main()

"""scripts/layout.py, on a small tree that is spoilt in one way at a time."""

import pytest
from harness import SOURCE, run

FOLDERS = "common/base common/games common/solver daemon client/util client".split()
TREE = {
    "common/base/span.h": "struct span {\n};\n",
    "common/games/registry.c": '#include "candy/candy.h"\n#include "games/moore/moore.h"\n',
    "common/games/nim.c": '#include "base/span.h"\nstruct span none(void)\n{\n}\n',
    "common/games/candy/candy.h": '#include "base/span.h"\n',
    "common/games/candy/values.c": '#include "candy.h"\n',
    "common/games/moore/moore.h": "",
    "common/solver/sum.h": "struct span;\n",
    "daemon/server.h": '#include "solver/sum.h"\n',
    "client/util/status.h": "",
    "client/stream.h": '#include "util/status.h"\n',
    "tests/unit/test_span.c": "struct span {\n};\n",
}
FAULTS = [
    ("common/base/span.h", '#include "solver/sum.h"', "span.h:3: common/solver/sum.h is in a"),
    ("common/games/moore/moore.h", '#include "solver/sum.h"', "below common/games/"),
    ("client/util/status.h", '#include "../stream.h"', "below client/util/"),
    ("client/stream.h", '#include "daemon/server.h"', "another program"),
    ("common/solver/sum.h", '#include "../../daemon/server.h"', "another program"),
    ("common/games/moore/moore.h", '#include "games/candy/candy.h"', "another game"),
    ("common/games/nim.c", '#include "moore/moore.h"', "another game"),
    ("client/extra/new.c", "", "client/extra/ has no row"),
    ("daemon/server.h", "static struct span {", "span is also defined at common/base/span.h:1"),
]


def page_for(files):
    rows = [f"| `{name}/` | A job. |\n" for name in FOLDERS]
    sources = [name.rpartition("/") for name in files if not name.startswith("tests/")]
    rows += [f"### `{top}/`\n\n| `{name}` | A job. |\n" for top, _, name in sources]
    return "".join(rows)


def check(folder, files, listed=None):
    for name, text in (files | {"docs/architecture.md": page_for(listed or files)}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return run(SOURCE / "scripts/layout.py", folder)


def test_a_tree_in_order_passes(folder):
    done = check(folder, TREE)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("name", "line", "message"), FAULTS)
def test_each_fault_is_named(folder, name, line, message):
    done = check(folder, TREE | {name: TREE.get(name, "") + line + "\n"})
    [fault] = done.stderr.splitlines()
    assert done.returncode == 1 and message in fault


def test_the_row_of_a_file_covers_its_header(folder):
    assert check(folder, TREE | {"common/games/nim.h": ""}, TREE).stderr == ""


@pytest.mark.parametrize("name", ["common/base/span.c", "common/base/nim.c", "daemon/log.h"])
def test_a_file_without_a_row_is_named(folder, name):
    done = check(folder, TREE | {name: ""}, TREE)
    assert done.returncode == 1 and f"{name} has no row" in done.stderr


def test_a_row_without_a_file_is_named(folder):
    done = check(folder, TREE, TREE | {"daemon/gone.c": ""})
    assert done.returncode == 1 and "daemon/gone.c has a row, but does not exist" in done.stderr

"""scripts/layout.py, on a small tree that is spoilt in one way at a time."""

import pytest
from harness import SOURCE, run

FOLDERS = "common/base common/games common/solver daemon client/util client".split()
TREE = {
    "docs/architecture.md": "".join(f"| `{name}/` | A job. |\n" for name in FOLDERS),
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


def check(folder, files):
    for name, text in files.items():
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

"""A configuration file or a prompt history that any release could read still opens whole.

tests/stored has a sample of each version of each format. Those files are never edited.
"""

import re
import shutil

from harness import GRUNDYD, SOURCE, run
from terminal_support import PROMPT, UP, prompt

STORED = SOURCE / "tests/stored"
CONFIGURATION_1, HISTORY_1 = STORED / "configuration-1.conf", STORED / "history-1"

SETTINGS_1 = {
    "path": '"/run/grundy/site.sock"',
    "mode": '"0600"',
    "group": '"root"',
    "digits": "2000000",
    "heaps": "50000",
    "line_mib": "32",
    "reply_mib": "48",
    "memory_mib": "2048",
    "clients": "100",
    "request_seconds": "600",
    "stall_seconds": "90",
    "workers": "3",
    "poll_microseconds": "0",
    "log_level": '"warning"',
}
GAMES_1 = {
    "classroom": "subtract:1,3,4",
    "zeck3": "fibonacci:3",
    "queens": "wythoff",
    "pins": "kayles",
    "rule": "bachet:4",
    "none": "subtract:2,5",
    "pattern": "octal:0.75",
    "describe": "lasker",
    "treblecross": "bachet:7",
    "silver-dollar": "nim",
}
TYPED_1 = ["value nim 11", "value nim 1 + kayles 22", "value nim ４２", "value rule 8"]


def start_site(start_daemon):
    """Only root may set the socket's group."""
    return start_daemon(re.sub(r"group = .*", "", CONFIGURATION_1.read_text()))


def test_configuration_1_keeps_every_setting():
    done = run(GRUNDYD, "--config", CONFIGURATION_1, "--print-config")
    assert (done.returncode, done.stderr) == (0, "")
    printed = dict(re.findall(r"([\w-]+) = (.*);", done.stdout))
    wanted = SETTINGS_1 | {name: f'"{game}"' for name, game in GAMES_1.items()}
    assert {name: printed.get(name) for name in wanted} == wanted


def test_configuration_1_keeps_the_meaning_of_its_names(start_daemon):
    site = start_site(start_daemon)
    for name, game in GAMES_1.items():
        by_name, by_game = site.ask_all(f"losing from=0 upto=30 {word}" for word in (name, game))
        assert by_name == by_game and by_name.startswith("ok "), name


def test_a_rule_that_is_now_refused_spoils_only_its_own_name(start_daemon):
    stored = STORED / "configuration-1-slips.conf"
    slips = ["three-heaps", "below-half", "power", "two-cases", "truth", "always", "backwards"]
    checked = run(GRUNDYD, "--config", stored, "--check-config")
    site = start_daemon(stored.read_text())
    site.reload(stored.read_text())
    assert (checked.returncode, site.stats()["reloads"], site.stats()["workers"]) == (0, 1, 3)
    assert site.ask("values upto=20 sound") == site.ask("values upto=20 subtract:1,3,4")
    assert site.ask("games").startswith("ok ") and site.ask("describe").startswith("ok ")
    for name in slips:
        assert f"warning: games.{name}: " in checked.stderr
        assert site.log().count(f"warning: games.{name}: ") == 2
        assert site.ask(f"value {name} 9").startswith(f"err syntax games.{name} in the daemon's ")
    assert "split(" in site.ask("value three-heaps 9")


def test_history_1_recalls_every_line(start_daemon, folder):
    site = start_site(start_daemon)
    history = shutil.copyfile(HISTORY_1, folder / "history")
    with prompt("-s", site.socket, GRUNDY_HISTORY=str(history)) as session:
        # Each line that is entered pushes the next oldest to the same distance.
        answers = [session.enter(UP * len(TYPED_1), PROMPT) for _ in TYPED_1]
    assert answers == [site.client(*line.split()).stdout for line in TYPED_1]
    assert history.read_bytes().startswith(HISTORY_1.read_bytes())

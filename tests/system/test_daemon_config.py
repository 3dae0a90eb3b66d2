"""The command line and the configuration file."""

import os
import re
import signal

import pytest
from harness import GRUNDYD, SOURCE, environment, run, wait_until

SITE = """\
# A site's settings, with a café in a comment.
socket = { path = "/srv/a \\"b\\"\\\\#c"; mode = "600"; group = "staff"; };
limits = { /* "quoted" */
  digits = 5000; // and 4294967297
  heaps = 0x10;
};
log_level = "Debug";
games = { classroom = "subtract:1,3,4"; g2 = "nim"; };
"""


@pytest.fixture
def load(tmp_path):
    def load(content, action="--print-config"):
        saved = content.encode() if isinstance(content, str) else content
        (tmp_path / "site.conf").write_bytes(saved)
        return run(GRUNDYD, "-c", "site.conf", action, cwd=tmp_path)

    return load


def settings_in(text):
    """The settings that a file shows, in or out of comments, by their whole names."""
    found, group = {}, ""
    for line in text.splitlines():
        if opened := re.fullmatch(r"(\w+) = \{", line):
            group = opened[1] + "."
        elif line == "};":
            group = ""
        elif setting := re.match(r" *(?:# )?(\w+) (?:= (.*);|is not set)", line):
            found[group + setting[1]] = setting[2]
    return {name: value for name, value in found.items() if not name.startswith("games.")}


def manual_entries():
    """Each setting's default, and what is said of it."""
    manual = (SOURCE / "docs/configuration.md").read_text()
    entries = re.findall(r"^`([\w.]+)(?: = (.*))?`\n: ((?:.+\n)+)", manual, re.MULTILINE)
    return {name: (default, " ".join(text.split())) for name, default, text in entries}


def assignment(name, value):
    group, _, member = name.rpartition(".")
    return f"{group} = {{ {member} = {value}; }};" if group else f"{name} = {value};"


def test_the_sample_file_shows_every_setting_at_its_default(load):
    sample = (SOURCE / "etc/grundyd.conf").read_text()
    defaults = load("").stdout
    assert load(sample).stdout == defaults
    assert settings_in(sample).keys() == settings_in(defaults).keys()


def test_the_manual_has_every_setting_with_its_default(load):
    defaults, entries = settings_in(load("").stdout), manual_entries()
    assert entries.keys() == defaults.keys() | {"games"}
    for name in defaults.keys() - {"socket.path", "socket.group"}:
        assert entries[name][0] == defaults[name]


def test_the_manual_has_the_ranges_that_are_enforced(load):
    entries = manual_entries().items()
    spans = {name: re.search(r"From (\d+) to (\d+)", text) for name, (_, text) in entries}
    ranges = {name: (int(span[1]), int(span[2])) for name, span in spans.items() if span}
    assert len(ranges) == 10
    for name, (least, most) in ranges.items():
        assert settings_in(load(assignment(name, most)).stdout)[name] == str(most)
        assert f"{name} must be from {least} to {most}\n" in load(assignment(name, most + 1)).stderr


def test_printed_settings_read_back_the_same(load):
    printed = load(SITE).stdout
    assert {
        "socket.path": '"/srv/a \\x22b\\x22\\x5c#c"',
        "socket.mode": '"0600"',
        "limits.digits": "5000",
        "limits.heaps": "16",
        "log_level": '"debug"',
    }.items() <= settings_in(printed).items()
    assert 'classroom = "subtract:1,3,4";' in printed
    assert load(printed).stdout == printed


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SITE,
        SITE.replace("\n", "\r\n"),
        SITE.replace("\n", "\r"),
        SITE + "# no newline",
        SITE + "\x1a",
        SITE.replace(" = ", "\u00a0=\u3000"),
        SITE.encode("latin-1"),
    ],
    ids=["bom", "crlf", "cr", "last-comment", "ctrl-z", "odd-spaces", "latin-1"],
)
def test_however_it_is_saved_it_reads_the_same(load, saved):
    assert load(saved).stdout == load(SITE).stdout != ""


@pytest.mark.parametrize(
    "line, cause",
    [
        ("worker = 2;", "unknown setting worker; did you mean workers?"),
        ("digits = 5;", "did you mean limits.digits?"),
        ("limits = { Digits = 5; };", "did you mean limits.digits?"),
        ("limits = { workers = 5; };", "did you mean workers?"),
        ("limit = { digits = 5; };", "unknown setting limit; did you mean limits?"),
        ("limts = { digits = 5; };", "unknown setting limts; did you mean limits?"),
        ("colour = 1;", "unknown setting colour"),
        ("limits = 5;", "limits must be a group"),
        ('workers = "2";', "workers must be a whole number"),
        ("workers = [1, 2];", "workers must be a whole number"),
        ("limits = { digits = 1e7; };", "limits.digits must be a whole number"),
        ("workers = -1;", "workers must be from 0 to 1024"),
        ("workers = 4294967297;", "workers must be from 0 to 1024"),
        ("workers = 0x100000001;", "workers must be from 0 to 1024"),
        ("workers = 10000000000L;", "workers must be from 0 to 1024"),
        ("workers = 18446744073709551617;", "workers must be from 0 to 1024"),
        ("socket = { mode = 0660; };", "socket.mode must be octal digits in quotes"),
        ('socket = { mode = "0680"; };', "socket.mode must be octal"),
        ('socket = { mode = "4755"; };', "socket.mode must be octal"),
        ('socket = { path = ""; };', "socket.path must be a string"),
        (f'socket = {{ path = "{"s" * 108}"; }};', "1 to 107 bytes"),
        ('log_level = "loud";', 'log_level must be "error"'),
        ('games = "nim";', "games must be a group"),
        ("games = { mine = 3; };", "games.mine must be a game in quotes"),
        ('games = { mine = "chess"; };', "games.mine: "),
        ('games = { mine = "subtract:x"; };', "games.mine: "),
        ('games = { Nim = "bachet:3"; };', "games.Nim: "),
        ('games = { mine = "nim"; MINE = "nim"; };', "games.MINE is set twice"),
        ("workers = 1; workers = 2;", "duplicate setting name"),
        ("/* never closed\nworkers = 1;", "comment is never closed"),
        ('workers = 1; "\nlog_level = "info";', "a quote must follow a name"),
        ('log_level "info";', "a quote must follow a name"),
        ('log_level = "info;\nworkers = 1;', "no closing quote"),
        ("log_level = “info”;", "straight double quotes"),
        ("log_level = info;", "straight double quotes"),
        ("socket = { path = /run/a.sock; };", "straight double quotes"),
        ("workers =\n\nlimits = { };", "a value is missing"),
        ("workers = 1,000;", "syntax error in 'workers = 1,000;'"),
        ('games = { mine = "rule(n ->\n n-1); };', "no closing quote"),
        ('games = { mine = "rule(n -> n-1 fro)"; };', "games.mine: "),
        ('@include "/"', "@include is not supported"),
    ],
)
def test_a_mistake_is_refused_with_its_file_line_and_cause(load, line, cause):
    done = load("/* one\r\ntwo */\r\n" + line, "--check-config")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("grundyd: error: site.conf:3: ") and cause in done.stderr


@pytest.mark.parametrize("content", ["limits = { digits = 5;\nsocket = { };\n", "workers ="])
def test_a_file_that_is_cut_short_is_refused(load, content):
    done = load(content)
    assert done.returncode == 2 and "site.conf: it ends too soon" in done.stderr


@pytest.mark.parametrize(
    "written",
    [
        '"rule(n -> n-1;  # one token\n n-k for k in [3, 4])  # or three or four"',
        '"\r\n  rule(n ->\r\n  # one (or more\r\n  n-1;\r\n  n-3; n-4)\r\n"',
        '"rule(n -> n-1; # one"\n "n-3; # three"  # outside\n " n-4)"',
        '"rule(n -> n-1; # one\\n n-3; n" "-4)"',
        '"Rule(n\u00a0->\u00a0n\u22121; n\u22123; n\u00a0\u2212\u00a04)"',
    ],
    ids=["lines", "crlf", "joined", "escape", "pasted"],
)
def test_a_named_rule_may_be_written_as_in_a_file(start_daemon, load, written):
    daemon = start_daemon(f"games = {{ mine = {written}; }};\nworkers = 3;")
    assert daemon.ask("values upto=20 mine") == daemon.ask("values upto=20 subtract:1,3,4")
    assert daemon.stats()["workers"] == 3 and "#" not in daemon.ask("help mine")
    printed = load(daemon.config.read_bytes()).stdout
    assert load(printed).stdout == printed != ""


def test_the_strings_of_a_named_rule_keep_their_case_and_marks(load):
    rule = r'rule(string s -> s[1:] if s[0] == \"A\" or s[0] == \"#\")'
    printed = load(f'games = {{ mine = "{rule}"; }};').stdout
    assert rule.replace(r'\"', r"\x22") in printed


def test_utf_16_is_named(load):
    assert "UTF-16" in load(SITE.encode("utf-16")).stderr


@pytest.mark.parametrize(
    "path, cause",
    [("/", "Is a directory"), ("/dev/zero", "1 MiB"), ("no\nfile", "no?file: No such")],
)
def test_a_file_that_cannot_be_read(path, cause):
    done = run(GRUNDYD, "-t", "-c", path)
    assert done.returncode == 2 and cause in done.stderr


def test_the_default_socket():
    done = run(GRUNDYD, "-c", "/dev/null", "--print-config", env=environment(XDG_RUNTIME_DIR="/x"))
    folder = "/run" if os.geteuid() == 0 else "/x"
    assert settings_in(done.stdout)["socket.path"] == f'"{folder}/grundy/grundy.sock"'


@pytest.mark.skipif(os.geteuid() == 0, reason="root always has a default socket")
def test_without_a_runtime_folder_it_asks_for_a_socket():
    done = run(GRUNDYD, "-c", "/dev/null")
    assert done.returncode == 2 and "--socket" in done.stderr


@pytest.mark.parametrize("mistake", ["--colour", "-c", "extra"])
def test_bad_usage(mistake):
    done = run(GRUNDYD, "-t", mistake)
    assert (done.returncode, done.stdout) == (2, "") and "--help" in done.stderr


def test_help_and_the_manual_have_the_same_options():
    manual = (SOURCE / "docs/grundyd.md").read_text()
    in_manual = re.findall(r"^(?:`-\w`, )?`(--[\w-]+)", manual, re.MULTILINE)
    assert re.findall(r"--[\w-]+", run(GRUNDYD, "--help").stdout) == in_manual


def test_version(daemon):
    name, version = run(GRUNDYD, "-V").stdout.split()
    assert name == "grundyd" and f" grundy={version} " in daemon.ask("version")


def test_the_check_warns_of_what_would_stop_the_start(load, tmp_path):
    done = load(f'socket = {{ path = "{tmp_path}/no/s"; group = "no-such-group"; }};', "-t")
    assert done.returncode == 0
    assert "there is no such group" in done.stderr
    assert f"cannot open the folder of {tmp_path}/no/s" in done.stderr
    assert load(f'socket = {{ path = "{tmp_path}/s"; group = "root"; }};', "-t").stderr == ""


def test_a_dotted_name_is_told_its_spelling(load):
    assert "as a = { b = 1; };" in load("limits.digits = 500;").stderr
    assert "as a = " not in load("workers = 1.5 2;").stderr


@pytest.mark.parametrize("written", ["010", "0010L", "+10", "0x0A", "10LL"])
def test_a_number_means_the_same_under_any_libconfig(start_daemon, written):
    assert start_daemon(f"workers = {written};").stats()["workers"] == 10


def test_a_sites_game_is_checked_against_the_sites_limits(start_daemon):
    games = 'games = { wide = "bachet:10^9"; };'
    daemon = start_daemon(games + "limits = { digits = 5; };")
    assert "warning: games.wide: " in daemon.log() and "limits.digits = 5" in daemon.log()
    assert run(GRUNDYD, "--check-config", "--config", daemon.config).returncode == 2
    daemon.reload(games + "limits = { digits = 6; };")
    assert daemon.stats()["reloads_failed"] == 1
    daemon.reload('games = { wide = "bachet:2^40000000"; }; limits = { digits = 100000000; };')
    assert daemon.ask("value wide 7") == "ok 7"


def test_clients_are_answered_while_a_reload_checks_the_games(start_daemon):
    daemon = start_daemon()
    games = "".join(f'g{n} = "bachet:7^3000000";' for n in range(10))
    with daemon.connect() as connection:
        daemon.config.write_text(f"games = {{ {games} }};")
        daemon.signal(signal.SIGHUP)
        # The loop takes the signal before the second of these.
        assert [connection.stats()["reloads"] for _ in range(2)] == [0, 0]
        daemon.reload("workers = 3;")
        wait_until(lambda: connection.stats()["workers"] == 3, "the second reload")

"""Replays the release. An answer never changes; prose may, and a refusal may become an answer."""

import shutil

import pytest
from terminal_support import UP
from transcript import (
    HISTORY,
    TYPED,
    Run,
    answer_of,
    enter_all,
    read_replies,
    read_runs,
    rerun,
    served_config,
)

REFUSED = 2


@pytest.fixture
def site(start_daemon):
    return start_daemon(served_config())


def reply_is_kept(old, new):
    if old in ("err unknown", "err unsupported"):  # a new word may be refused for a new reason
        return new != "err internal"
    return new == old or (old.startswith("err ") and new.startswith("ok"))


def is_refusal(line):
    return line == "error" or line.startswith("err ") or '"ok":false' in line


def run_is_kept(old, new):
    if old.status != REFUSED or new.output == old.output:
        return new == old
    if not old.output:
        return new.status == 0
    if len(new.output) != len(old.output):
        return False
    pairs = zip(old.output, new.output)
    kept = all(now == was or (is_refusal(was) and not is_refusal(now)) for was, now in pairs)
    return kept and new.status == (REFUSED if any(map(is_refusal, new.output)) else 0)


def test_replies(site):
    recorded = read_replies()
    assert len(recorded) >= 4000
    changed = [
        f"{request}\n  was {old}\n  now {reply[:200]}"
        for (request, old), reply in zip(recorded.items(), site.ask_all(recorded), strict=True)
        if not reply_is_kept(old, answer_of(request, reply))
    ]
    if changed:
        pytest.fail("\n".join([f"{len(changed)} replies changed", *changed[:30]]), pytrace=False)


def test_runs_of_the_programs(site):
    recorded = read_runs()
    assert len(recorded) >= 100
    changed = [
        f"$ {old.command}\n  was {old.status} {old.output}\n  now {new.status} {new.output}"
        for old in recorded
        if not run_is_kept(old, new := rerun(old, site))
    ]
    if changed:
        pytest.fail("\n".join(changed), pytrace=False)


def test_the_history_opens_whole(site, folder):
    history = shutil.copyfile(HISTORY, folder / "history")
    wanted = [site.client(*line.split()).stdout for line in TYPED]
    # Each line that is entered pushes the next oldest to the same distance.
    assert enter_all(site, history, [UP * len(TYPED)] * len(TYPED)) == wanted
    assert history.read_bytes().startswith(HISTORY.read_bytes())


def test_only_a_refusal_may_change():
    assert reply_is_kept("err limit", "ok P") and reply_is_kept("err unknown", "err invalid")
    for old, new in [("ok P", "ok N"), ("ok P", "err limit"), ("err syntax", "err invalid")]:
        assert not reply_is_kept(old, new)
    old = Run("", ["P", "error"], REFUSED)
    assert run_is_kept(old, Run("", ["P", "N"], 0))
    for output, status in [(["N", "error"], 2), (["P", "error"], 0), (["P"], 0), (["P", "N"], 2)]:
        assert not run_is_kept(old, Run("", output, status))

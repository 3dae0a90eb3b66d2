"""Long runs: `values` and `losing` in stretches, and the limits of a local run."""

import json
import signal

import pytest
from client_support import Running, answers, client, fake_daemon, local, refusal

SMALL_REPLIES = "limits = { reply_mib = 1; };"


def in_one_reply(request):
    """The rows as one request gives them, which request lines never split."""
    return answers(input=request)[0].removeprefix("ok ").split(" ; ")


@pytest.mark.parametrize(
    "request_",
    [
        "values upto=200000 kayles",
        "values upto=65535 kayles",
        "values max=65537 from=7 nim",
        "values max=1e5 upto=10^9 misere bachet:3",
        "values from=34464 upto=100001 nim",
        "values from=10^30-65536 max=70000 kayles",
        "values from=10^20000 max=60 kayles",
        "losing upto=10^6 subtract:1,3,4",
        "losing upto=10^1000 fibonacci",
        "losing max=150000 wythoff",
        "losing from=20 upto=1500 candy",
        "losing from=100003 max=70000 candy",
        "losing upto=900 euclid",
        "values upto=140000 only(n%2==1) kayles",
        "losing only(a%3>0) max=70000 wythoff",
    ],
)
def test_stretches_give_the_rows_of_one_reply(request_, start_daemon):
    wanted = in_one_reply(request_)
    assert answers(*request_.split()) == wanted
    done = start_daemon(SMALL_REPLIES).client(*request_.split())
    assert (done.returncode, done.stderr, done.stdout.splitlines() == wanted) == (0, "", True)


def test_a_sites_name_for_a_game_of_two_piles_is_stretched(start_daemon):
    daemon = start_daemon(SMALL_REPLIES + 'games = { queens = "wythoff"; };')
    rows = daemon.client("losing", "max=100000", "queens").stdout.splitlines()
    assert rows == in_one_reply("losing max=100000 wythoff")


@pytest.mark.parametrize("verb, row", [("losing", "{} 0"), ("values", "{} 0 1")])
def test_tuples_whose_every_number_is_bounded_are_one_request(verb, row, folder):
    whole = f"{verb} upto=999 tuples"

    def serve(lines, send):
        for line in lines:
            count = 70000 if line == whole else 65536
            rows = " ; ".join(map(row.format, range(count)))
            send("ok start=2 rising=no\n" if line == "describe tuples" else f"ok {rows}\n")

    with fake_daemon(folder / "s", serve) as path:
        done = client("-s", path, *whole.split())
    assert done.stdout.splitlines() == [row.format(n) for n in range(70000)]


@pytest.mark.parametrize(
    "options, row",
    [("upto=99999", "[{}]"), ("max=70000 letters=ab", '"a{}"'), ("upto=99999 length=2", "{}")],
)
def test_lists_and_strings_are_one_request(options, row, folder):
    """Their order is by length first, so from= cannot go on after a row."""
    whole = f"losing {options} only(len(h) > 0) game"

    def serve(lines, send):
        for line in lines:
            assert "from=" not in line and "only(len(h) > 0)" in line
            send(f"ok {' ; '.join(map(row.format, range(70000 if line == whole else 65536)))}\n")

    with fake_daemon(folder / "s", serve) as path:
        done = client("-s", path, whole)
    assert done.stdout.splitlines() == [row.format(n) for n in range(70000)]


def test_rows_come_before_the_range_has_ended():
    with Running("--local", "values", "upto=10^30", "nim") as running:
        assert [running.read() for _ in range(3)] == ["0 0", "1 1", "2 2"]
        running.process.stdout.close()
        assert running.process.wait() == -signal.SIGPIPE


def test_a_full_disk_ends_a_range():
    with open("/dev/full", "w") as full:
        with Running("--local", "values", "upto=10^30", "nim", stdout=full) as running:
            status, _, errors = running.finish()
    assert (status, errors.count("cannot write the output")) == (2, 1)


@pytest.mark.parametrize("reach, printed", [(1000, 0), (300_000, 300_000)])
def test_a_refusal_comes_alone_or_after_a_long_run_of_whole_rows(reach, printed, folder):
    def serve(lines, send):
        for line in lines:
            options = dict(word.split("=") for word in line.split()[1:-1])
            first = int(options.get("from", 0))
            heaps = range(first, first + int(options["max"]))
            rows = " ; ".join(f"{heap} 0" for heap in heaps)
            send("err limit too far\n" if heaps[-1] > reach else f"ok {rows}\n")

    with fake_daemon(folder / "s", serve) as path:
        done = client("-s", path, "values", "upto=999999", "nim")
    rows = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (2, "grundy: too far\n")
    assert rows == [f"{heap} 0" for heap in range(len(rows))]
    assert printed * 0.7 <= len(rows) <= printed


@pytest.mark.parametrize(
    "options", ["max=1e5 max=3", "max=x", "max= upto=5", "upto=9 from=1 from=2", "upto=x"]
)
def test_a_bad_option_is_refused_as_in_one_request(options):
    message = local(input=f"values {options} nim").stdout.split(" ", 2)[2]
    assert refusal("values", *options.split(), "nim") == f"grundy: {message}"


def test_an_empty_range_prints_nothing():
    assert answers("losing", "from=90", "upto=100", "fibonacci") == []


def test_json_is_one_object():
    (line,) = answers("--json", "values", "upto=70000", "nim")
    assert len(json.loads(line)["values"]) == 70001


@pytest.mark.parametrize(
    "name, low, high, request_",
    [
        ("digits", 5, 6, "value nim 10^5"),
        ("heaps", 2, 3, "value nim 1 2 3"),
        ("line_mib", 1, 2, "classify nim " + "7" * 1_500_000),
        ("reply_mib", 1, 2, "values upto=100000 nim"),
        ("memory_mib", 16, 80, "classify nim" + " 2^30000000" * 6),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_local_refusal_names_the_limit_that_lifts_it(name, low, high, request_):
    refused = local("--limit", f"{name}={low}", input=request_).stdout
    assert refused.endswith(f"limits.{name} = {low}; --limit {name}=N raises it\n")
    assert local(f"--limit=limits.{name}={high}", input=request_).stdout.startswith("ok ")


def test_a_local_timeout_names_its_limit():
    message = refusal("--limit", "request_seconds=1", "period", "scan=1e8", "octal:0.007")
    assert "limits.request_seconds = 1; --limit request_seconds=N raises it" in message


def test_the_advice_fits_where_the_request_ran(daemon):
    request = ["value", "nim", "10^10000000"]
    assert "--local --limit digits=N" in client(*request).stderr
    assert "--limit" not in daemon.client(*request).stderr
    assert "--limit" not in refusal("period", "scan=100", "grundy")


def test_several_limits_may_be_set():
    limits = ["--limit", "digits=2", "--limit", "heaps=1"]
    assert local(*limits, input="value nim 100\nvalue nim 1 1\n").stdout.count("err limit") == 2


@pytest.mark.parametrize(
    "argument, cause",
    [
        ("8000", "takes NAME=N"),
        ("clients=5", "it sets digits, heaps, line_mib, reply_mib, memory_mib, request_seconds"),
        ("memory_mib=15", "from 16 to 1048576"),
        ("memory_mib=8G", "not '8G'"),
        ("request_seconds=86401", "from 1 to 86400"),
    ],
)
def test_a_bad_limit_is_refused(argument, cause):
    assert cause in refusal("--limit", argument, "ping")


def test_limit_needs_local(daemon):
    done = daemon.client("--limit", "digits=5", "ping")
    assert (done.returncode, done.stdout) == (2, "") and "needs --local" in done.stderr


@pytest.mark.parametrize("typed, stem", [("--limit me", ""), ("--limit=me", "--limit=")])
def test_the_limits_names_are_completed(typed, stem):
    assert client("--complete", f"grundy {typed}").stdout.split() == [stem + "memory_mib="]

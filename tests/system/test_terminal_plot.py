"""grundy plot. The pictures are read back by their own axes, and held to the daemon's answers."""

import re

import pytest
from client_support import answers, client, fake_daemon, local, refusal
from harness import SOURCE
from plot_support import ACCENT, PLAIN, Picture, losers, pairs, picture
from terminal_support import local_session


@pytest.mark.parametrize(
    "game", ["wythoff", "wythoff:2", "candy", "euclid", "misere wythoff", "misere candy"]
)
@pytest.mark.parametrize("low, high", [(0, 40), (25, 45)])
def test_two_piles_show_every_losing_position(game, low, high):
    window = [(a, b) for a in range(high + 1) for b in range(low, high + 1)]
    drawn = picture(f"of=losing from={low} upto={high} {game}")
    assert drawn.dots(PLAIN) == losers(game, window, "{} {}")
    assert {
        f"Losing positions of {game}",
        "first pile",
        "second pile",
        "the player to move loses",
    } < set(drawn.words)


FIBONACCI = "rule(n, m=n-1 -> (n-k, 2*k) for k in 1..min(n, m))"


def values_at(game, points, form):
    replies = local(input="".join(f"value {game} {form.format(*each)}\n" for each in points)).stdout
    return {
        point: int(reply[3:])
        for point, reply in zip(points, replies.splitlines(), strict=True)
        if reply.startswith("ok")
    }


@pytest.mark.parametrize(
    "words, game, form, xs, ys",
    [
        ("upto=40", "wythoff", "{} {}", range(41), range(41)),
        ("from=9 upto=14", "candy", "{} {}", range(15), range(9, 15)),
        ("from=3 upto=12", "rule(a, b -> (a-1, b+1); (a, b-2))", "{}/{}", *[range(3, 13)] * 2),
        ("from=5 upto=21", FIBONACCI, "{}/{}", range(5, 22), range(22)),
        ("of=values upto=13", "fibonacci", "{}/{}", range(14), range(14)),
        ("of=values upto=6", "misere wythoff", "{} {}", range(7), range(7)),
    ],
)
def test_a_heat_map_gives_each_point_the_shade_of_its_value(words, game, form, xs, ys):
    values = values_at(game, [(x, y) for x in xs for y in ys], form)
    shades = picture(f"{words} {game}").heat()
    assert shades.keys() == values.keys()
    assert all(values[point] in shades[point] for point in values)


def test_a_heat_map_in_ascii():
    assert answers("plot", "upto=3", "wythoff", LC_ALL="C") == [
        "Grundy values of wythoff (second pile against first pile)",
        "3 +::::++++",
        "2 +..OO..++",
        "1 +....OO::",
        "0 +OO....::",
        "  ++---+---",
        "   0   2",
        ". 1-2   : 3-4   + 5-6   O 0: the player to move loses",
    ]


@pytest.mark.parametrize(
    "low, high", [(0, 700), (50000, 50004)], ids=["many piles a reply", "many replies a pile"]
)
def test_pairs_that_fill_several_replies_are_all_drawn(low, high):
    words = f"from={low} upto={high} euclid"
    losing = pairs("losing", words)
    assert len(losing) > 5 * 16384
    lines = answers("plot", words, LC_ALL="C")
    width, height = map(int, re.search(r"box of (\d+) by (\d+)", lines[-1]).groups())
    rows = [line[len(str(high)) + 2 :] for line in lines[-5:0:-1]]
    drawn = {(x // 2, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"}
    assert drawn == {
        (x // width, (y - low) // height)
        for pair in losing
        for x, y in (pair, pair[::-1])
        if y >= low
    }


@pytest.mark.parametrize("game", ["fibonacci", "fibonacci:3", "misere fibonacci"])
def test_a_limited_game_shows_heap_against_limit(game):
    losing = losers(
        game, [(heap, limit) for heap in range(41) for limit in range(1, heap + 1)], "{}/{}"
    )
    drawn = picture(f"upto=40 {game}")
    bars = drawn.bars(PLAIN) | drawn.bars(ACCENT)
    assert {(heap, limit) for heap, top in bars.items() for limit in range(1, top + 1)} == losing
    assert set(drawn.bars(ACCENT)) == {
        int(heap) for heap in answers(f"losing from=2 upto=40 {game}")
    } | ({1} & set(bars))


@pytest.mark.parametrize(
    "words",
    [
        "from=0 upto=150 kayles",
        "from=10^12 upto=10^12+50 kayles",
        "from=1000 upto=1030 nim",
        "from=0 upto=12 misere kayles",
        "from=0 upto=99 grundy",
    ],
)
def test_one_heap_shows_its_values(words):
    values = pairs("values", words)
    drawn = picture(words)
    assert drawn.dots(ACCENT) == {(heap, value) for heap, value in values if value == 0}
    assert drawn.dots(PLAIN) == {(heap, value) for heap, value in values if value > 0}


def test_a_proved_period_is_marked_and_no_other():
    kayles = picture("kayles")
    assert "period 12, from heap 71 on" in kayles.words
    assert kayles.bands() == [(71, 106), (71, 82), (95, 106)]
    assert picture("from=100 upto=130 kayles").bands() == [(100, 130), (107, 118)]
    officers = picture("officers")
    assert officers.bands() == []
    assert not any("period" in words for words in officers.words)


def test_misere_values_stay_within_a_searchs_reach_by_default():
    drawn = picture("misere officers")
    assert drawn.dots(PLAIN) | drawn.dots(ACCENT) == pairs("values upto=30 misere officers")


def test_a_million_values_make_a_small_file():
    drawn = picture("upto=10^6 subtract:1-99")
    assert drawn.size < 20_000
    assert "a mark is any point in a box of 2778 by 1" in drawn.words
    assert [round(drawn.y(y)) for _, y, _ in drawn.strokes(PLAIN)] == list(range(1, 100))


def test_a_title_stays_text(folder):
    def accept_any_game(lines, send):
        for _ in lines:
            send("ok 2 2\n")

    with fake_daemon(folder / "s", accept_any_game) as path:
        document = client("-s", path, "plot", "-o", "-", "candy:<b>&\"'\x01").stdout
    assert "Grundy values of candy:<b>&\"'?" in Picture(document).words


@pytest.mark.parametrize("name", ["wythoff", "kayles"])
def test_the_pictures_in_the_manual_are_current(name, folder):
    assert answers("plot", "-o", folder / "new.svg", name) == []
    assert (folder / "new.svg").read_text() == (SOURCE / f"docs/images/{name}.svg").read_text()


def test_a_sites_own_game_is_plotted(start_daemon):
    daemon = start_daemon('games = { queen = "wythoff"; };')
    assert daemon.client("plot", "queen").stdout == daemon.client("plot", "wythoff").stdout.replace(
        "wythoff", "queen"
    )


def test_a_drawing_in_ascii():
    assert answers("plot", "upto=9", "bachet:2", LC_ALL="C") == [
        "Grundy values of bachet:2 (value against heap)",
        "2 +        *           *           *",
        "1 +    *           *           *",
        "0 +O           O           O           O",
        "  ++---+---+---+---+---+---+---+---+---+",
        "   0   1   2   3   4   5   6   7   8   9",
        "   |-----------|-----------|-----------|",
        "* Grundy value   O 0: the player to move loses",
        "|- period 3, from heap 0 on",
    ]


def test_a_fine_drawing_has_a_quarter_block_for_each_point():
    lines = answers("plot", "of=losing upto=33 wythoff", LC_ALL="C.UTF-8")
    rows = [line[4:] for line in lines[17:0:-1]]
    quarters = " ▖▗▄▘▌▚▙▝▞▐▟▀▛▜█"
    drawn = {
        (x, 2 * y + half)
        for y, row in enumerate(rows)
        for x, block in enumerate(row)
        for half in (0, 1)
        if quarters.index(block) >> 2 * half & 3
    }
    assert drawn == losers("wythoff", [(a, b) for a in range(34) for b in range(34)], "{} {}")


LONG_LABELS = [
    "from=F80 upto=F80+9 fibonacci",
    "from=10^17 upto=10^17+500 nim",
    "from=10^17 upto=10^17+40 kayles",
    "from=10^17 upto=10^17+90000 bachet:10^17",
    "from=10^17 upto=10^17+30 wythoff",
    "upto=40 subtract:" + ",".join(map(str, range(10000, 10040))),
]


@pytest.mark.parametrize("words", ["kayles", "fibonacci", "candy", "misere wythoff", *LONG_LABELS])
def test_no_text_leaves_the_page(words):
    """The widths are those of DejaVu Sans, the widest font that is usual."""
    root = picture(words).root
    for text in root.iterfind("{*}text"):
        ems = sum(0.637 if letter.isdigit() else 0.53 for letter in text.text)
        width = ems * float(text.get("font-size", 12)) * (1.15 if text.get("font-weight") else 1)
        share = {None: 0, "middle": 0.5, "end": 1}[text.get("text-anchor")]
        left = float(text.get("x")) - share * width
        assert text.get("transform") or 0 <= left <= float(root.get("width")) - width, text.text


@pytest.mark.parametrize(
    "size, locale",
    [((16, 40), "C"), ((24, 40), "C.UTF-8"), ((16, 60), "C.UTF-8"), ((50, 200), "C")],
)
@pytest.mark.parametrize(
    "words",
    ["candy", "fibonacci", "kayles", "upto=5000 nim", "upto=0 nim", "upto=500 wythoff"]
    + LONG_LABELS,
)
def test_a_drawing_fits_the_terminal(words, locale, size):
    with local_session("plot", words, size=size, LC_ALL=locale, TERM="dumb") as session:
        status, shown = session.finish()
    lines = shown.splitlines()
    assert status == 0
    assert len(lines) <= size[0]
    assert max(map(len, lines)) <= size[1]


@pytest.mark.parametrize(
    "words, cause",
    [
        ("", "needs a game"),
        ("misere", "needs a game"),
        ("wytoff", "wythoff"),
        ("nim 3", "no heaps"),
        ("max=3 nim", "takes from=, upto="),
        ("upto= nim", "needs a number"),
        ("upto=1,000 nim", "'1,000'"),
        ("upto=10^18 nim", "below 10^18"),
        ("upto=10^9 nim", "spans up to"),
        ("from=5 upto=4 nim", "from=5 is past upto=4"),
        ("from=10^17 candy", "up to 20000000 losing pairs"),
        ("of=all wythoff", "values|losing"),
        ("of=values upto=240 wythoff", "up to 240 points"),
        ("of=losing kayles", "two numbers"),
        ("rule(list h -> h[1:] if h)", "a list or a string"),
        ("octal:9", "'9'"),
        ("fibonacci:0", "0"),
        ("search=1000 misere grundy", "search=1000 "),
        ("scan=x kayles", "'x'"),
        ("from=10^17 scan=1000 officers", "scan="),
    ],
)
def test_a_refused_plot_leaves_the_file_alone(words, cause, folder):
    (folder / "old.svg").write_text("old")
    assert cause in refusal("plot", "-o", folder / "old.svg", words)
    assert (folder / "old.svg").read_text() == "old"


def test_a_file_that_cannot_be_written_is_reported(folder):
    assert "No such file" in refusal("plot", "-o", folder / "none/a.svg", "nim")
    assert "No space" in refusal("plot", "-o", "/dev/full", "nim")
    assert "writes SVG" in refusal("plot", "-o", folder / "a.png", "nim")

"""Seeded requests over every verb, option and game, each cheap to answer."""

import re
from collections.abc import Callable, Iterator
from random import Random

Ask = Callable[[str], str]

# One heap of these is answered at any size.
FORMULAS = """nim bachet:1 bachet:3 bachet:10 bachet:1e9 bachet:2^70 matchsticks lasker kayles
    dawson-chess dawson-kayles octal:0.77 octal:.137 octal:0.4 octal:4.3 octal:0.333 octal:0.52
    subtract:1 subtract:1,3,4 subtract:2,4,7 subtract:4,1,1 subtract:1-5,9 subtract:3-6
    subtract:powers-of-2 subtract:powers-of-3 subtract:powers-of-10
    classroom pins rule none pattern describe treblecross silver-dollar""".split()
TABLES = """subtract:squares subtract:primes subtract:fibonacci grundy officers octal:0.007
    octal:0.16 octal:4.7 octal:0.644""".split()
FIBONACCI = ["fibonacci"] * 4 + "fibonacci:1 fibonacci:3/2 fibonacci:7/3 fibonacci:2".split()
WIDE_FIBONACCI = "fibonacci:5/2 fibonacci:3 fibonacci:4 fibonacci:10 zeck3".split()
PAIRS = "candy candy wythoff wythoff wythoff:1 wythoff:2 wythoff:5 euclid euclid queens".split()
BOARDS = "moore:1 moore:2 moore:2 moore:3 staircase staircase".split()
HUGE_FAMILIES = [FORMULAS, FIBONACCI, PAIRS, BOARDS]
FAMILIES = [FORMULAS, FORMULAS, TABLES, FIBONACCI, WIDE_FIBONACCI, PAIRS, BOARDS]

BAD_WORDS = """-1 1.5 1,000 1E+18 four 0x10 1__0 2^ F 3/ + to misere max=1 nim: bachet:0 moore:0
    octal:0.8 subtract: subtract:0 subtract:5-2 fibonacci:1/2 wythoff:0 nim:3 chess""".split()
FIXED = """ping|version|games|stats|help|help nim|help move|help max|help positions|help misere
    help numbers|help chess|ping 1|clasify nim 1|classify|classify nim|classify misere|value 3
    CLASSIFY Misere NIM 1 1|Move Brief=YES Fibonacci f30+4|move   KAYLES\t5 +  Octal:0.77 3
    value nim 2^2^5|value nim 0^0|value nim F0|value nim 10^10^10|value nim 1e3000000
    value nim 1-2|value nim 2^3-9|classify candy 1|classify candy 0 3|classify wythoff 1 2 3
    classify fibonacci 3 4|classify nim 1+nim 1|moves max=0 nim 1|moves max=1 max=2 nim 1
    move order=size nim 1|move brief=maybe nim 1|classify brief=yes nim 1|count nim
    values wythoff|period misere kayles|period nim|period candy|period scan=100 officers
    period scan=1000 kayles|period scan=50 grundy|value scan=300 wythoff 200 300
    value scan=5000 officers 4000|value scan=100000 moore:2 5 6 7 8|value candy 10^9 1
    classify search=10 misere grundy 60|classify search=10^7 misere grundy 25
    value wythoff 10^9 10^8|zeckendorf|zeckendorf 0|zeckendorf as=words 3|arrange|arrange 0
    sample digits=0 nim|sample outcome=X nim|sample heaps=3 wythoff|sample near=yes outcome=P nim
    check nim 3|check take=1 nim 3 to nim 2|check take=0 nim 3|check heap=3 take=1 nim 1 2
    check part=3 take=1 nim 1 + nim 2|check nim 3 to kayles 2|check nim 3 to misere nim 2
    check take=F298 fibonacci F300|check fibonacci F300+4 to fibonacci F300
    check take=10^99,10^99 wythoff 10^100 10^101|check nim 2^200 2^199 to nim 2^199 2^199
    check staircase 0 1 to staircase 1|check nim 3 + kayles 1 to nim 3|check nim 1 to nim 0
    move fibonacci F100000+4|move nim 10^100000 1 10^99999|count upto=10^1000 wythoff"""


class Generator(Random):
    """`ask` gives the legal moves, from which the requests of `check` are made."""

    def __init__(self, seed: int, ask: Ask) -> None:
        super().__init__(seed)
        self.ask = ask

    def maybe(self, words: str, chance: float = 0.3) -> str:
        return words if self.random() < chance else ""

    def huge(self) -> str:
        size, offset = self.randint(19, 300), self.maybe(f"{self.randint(-9, 9):+}", 0.6)
        short = self.choice(["10^", "2^", "F", f"{self.randint(1, 99)}e"]) + f"{size}{offset}"
        edge = f"2^{self.choice([31, 32, 63, 64, 128])}{offset}"
        return self.choice([short, short, edge, f"{self.getrandbits(40):_}", f"00{size % 9 + 1}"])

    def game(self, families: list[list[str]] = FAMILIES) -> str:
        return self.choice(self.choice(families))

    def part(self, game: str, top: int | None, most: int = 4) -> str:
        """Up to `most` heaps, where the game leaves that open. Without a top, they are huge."""

        def heap() -> str:
            return self.huge() if top is None else str(self.randint(game == "candy", top))

        if game in FIBONACCI + WIDE_FIBONACCI:
            return f"{game} {heap()}" + self.maybe(f"/{heap()}", 0.5)
        count = 2 if game in PAIRS else self.randint(1, most)
        return " ".join([game, *(heap() for _ in range(count))])

    def small_position(self) -> str:
        """One that a search from the bare rules settles at once."""
        parts = self.choice([1, 1, 1, 2, 2, 3])
        top, most = {1: (9, 4), 2: (5, 2), 3: (3, 2)}[parts]
        text = " + ".join(self.part(self.game(), top, most) for _ in range(parts))
        return self.maybe("misere ", 0.4) + text

    def position(self) -> str:
        kind = self.random()
        if kind < 0.45:
            return self.small_position()
        if kind < 0.65:
            game = self.game()
            return self.part(game, self.choice([30, 200]), 3 if game in BOARDS else 5)
        if kind < 0.8:
            return " + ".join(self.part(self.game(), 25, 2) for _ in range(self.randint(2, 3)))
        if kind < 0.95:
            return self.part(self.game(HUGE_FAMILIES), None, 3)
        game = self.choice("nim bachet:5 subtract:1,3,4 kayles candy wythoff moore:2".split())
        return "misere " + self.part(game, None, 3)

    def on_position(self) -> Iterator[str]:
        verb = self.choice("classify move move moves moves value explain".split())
        if verb.startswith("move"):
            options = [self.maybe("brief=yes"), self.maybe("order=heap")]
            if verb == "moves":
                options += [self.maybe("all=yes"), self.maybe(f"max={self.randint(1, 6)}", 0.6)]
            verb = " ".join([verb, *options])
        yield f"{verb} {self.position()}"

    def nudged(self, text: str) -> str:
        """One of its numbers is a little off, but no game's parameter."""
        found = self.choice(list(re.finditer(r"(?<=[ =])\d+|(?<=\d[,/])\d+$", text)))
        number = abs(int(found[0]) + self.choice([-2, -1, 1, 2]))
        return text[: found.start()] + str(number) + text[found.end() :]

    def liberty(self, after: str) -> str:
        """The position after a move, with a liberty that `check` allows in some games."""
        pattern, replacement = self.choice(
            [
                (r"( \d+)/\d+", r"\1"),
                (r" (\d+)/\d+", r" \1/\1"),
                (r" 0(?= |$)", ""),
                (r"[a-z][^ ]*( 0)+ \+ | \+ [^ ]+( 0)+$", ""),
                (r" (\d+) (\d+)(?= \+|$)", r" \2 \1"),
                (r"(?<=[^\d]) (\d+) (\d+)", r" \2 \1"),
            ]
        )
        return re.sub(pattern, replacement, after)

    def on_move(self) -> Iterator[str]:
        before = self.small_position()
        moves = self.ask(f"moves all=yes {before}").split(" ; ")[1:]
        if not moves:
            yield f"check take=1 {before}"
            return
        words, after = self.choice(moves).split(" to ")
        bare = re.sub(r"heap=\S+ ", "", words)
        move = self.choice([words, words, bare, self.nudged(words)])
        yield f"check {self.maybe('brief=yes')} {move} {before}"
        free = [text for _ in range(4) if (text := self.liberty(after)) != after]
        yield f"check {before} to {self.choice([*free, after, self.nudged(after)])}"

    def on_game(self) -> Iterator[str]:
        verb = self.choice("losing losing count values".split())
        game, misere = self.game(), self.maybe("misere")
        first = self.randint(0, 6 if misere else 60)
        last = str(first + self.randint(0, 8 if misere else 40))
        if not misere and game in FORMULAS + FIBONACCI + PAIRS and self.random() < 0.25:
            bounds = f"upto={self.huge()}" if verb == "count" else f"from={self.huge()} max=3"
        else:
            limit = self.maybe(f"max={self.randint(1, 9)}") if verb != "count" else ""
            bounds = f"{self.maybe(f'from={first}', 0.5)} upto={last} {limit}"
        yield f"{verb} {bounds} {misere} {game}"

    def sample(self) -> Iterator[str]:
        game, misere = self.game(), self.maybe("misere", 0.15)
        sizes = ["", "digits=2", "from=5 upto=40", "upto=12", "from=3"]
        if game in ["nim", "fibonacci", "candy", "wythoff", "bachet:3", "kayles"]:
            sizes += ["digits=6", "digits=25", "upto=10^12"] * 2
        size = "upto=8" if misere else self.choice(sizes)
        kind = self.choice(["", "outcome=P", "outcome=N", "near=yes"])
        heaps = self.maybe(f"heaps={self.randint(2, 3)}", 0.4 * (game not in PAIRS + FIBONACCI))
        seed = self.maybe(f"seed={self.randint(0, 999)}", 0.8)
        yield f"sample {kind} {size} {heaps} max={self.randint(1, 5)} {seed} {misere} {game}"

    def on_numbers(self) -> Iterator[str]:
        number = self.choice([self.huge(), str(self.randint(1, 999))])
        yield f"zeckendorf {self.choice(['', 'as=indices', 'as=bits'])} {number}"
        yield "arrange " + self.part("", self.choice([5, 5, None]))

    def period(self) -> Iterator[str]:
        takes = sorted({self.randint(1, 14) for _ in range(self.randint(1, 4))})
        yield f"period subtract:{','.join(map(str, takes))}"

    def mistake(self) -> Iterator[str]:
        words = f"{self.choice(['classify', 'move', 'value'])} {self.small_position()}".split()
        words[self.randrange(1, len(words))] = self.choice(BAD_WORDS)
        yield " ".join(words)


def requests(seed: int, count: int, ask: Ask) -> list[str]:
    """That many distinct requests, sorted so that their like stand together."""
    made = {line.strip() for line in re.split(r"[|\n]", FIXED)}
    made |= {f"period {game}" for game in FORMULAS}
    draw = Generator(seed, ask)
    weights = {draw.on_position: 50, draw.on_move: 13, draw.on_game: 12, draw.sample: 7}
    weights |= {draw.on_numbers: 1, draw.period: 1, draw.mistake: 3}
    while len(made) < count:
        [kind] = draw.choices(list(weights), list(weights.values()))
        made |= {" ".join(request.split()) for request in kind()}
    return sorted(made)

"""Random requests with numbers of a given length, and a check of each reply."""

from collections.abc import Callable
from dataclasses import dataclass
from math import log10, sqrt
from random import Random

from gmpy2 import fib, isqrt, mpz

from reference import candy_loses, check_expansion, outcome
from rig import expect

DIGIT_OF_BYTE = bytes(ord("0") + byte % 10 for byte in range(256))
KAYLES_FROM_72 = [4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]
PHI = (1 + sqrt(5)) / 2


@dataclass
class Case:
    words: str
    numbers: str  # the long ones, which end the request
    check: Callable[[str], None]

    def __str__(self) -> str:
        return f"{self.words} {self.numbers}"


def replying(answer: str) -> Callable[[str], None]:
    return lambda reply: expect([reply], [answer])


def draw(random: Random, digits: int) -> str:
    rest = random.randbytes(digits - 1).translate(DIGIT_OF_BYTE).decode()
    return random.choice("123456789") + rest


def candy(random: Random, digits: int) -> Case:
    a, b = draw(random, digits), draw(random, digits)
    loses = candy_loses(int(a[-1]), int(b[-1]))
    return Case("classify candy", f"{a} {b}", replying(outcome(loses)))


# In the next two, a small heap beside the long one makes about half of the positions lose.


def bachet(random: Random, digits: int) -> Case:
    heap, offset = draw(random, digits), random.randrange(2)
    words = f"classify bachet:6 {mpz(heap) % 7 + offset}"
    return Case(words, heap, replying(outcome(offset == 0)))


def kayles(random: Random, digits: int) -> Case:
    heap = draw(random, digits)
    residue = mpz(heap) % 12
    other = (residue + random.randrange(2)) % 12
    loses = KAYLES_FROM_72[residue] == KAYLES_FROM_72[other]
    return Case(f"classify kayles {72 + other}", heap, replying(outcome(loses)))


def opening(random: Random, digits: int) -> Case:
    """At most five numbers of one length are Fibonacci numbers."""
    return Case("classify fibonacci", draw(random, digits), replying("ok N"))


def fibonacci_number(random: Random, digits: int) -> Case:
    index = int(digits / log10(PHI)) - random.randrange(1000)
    return Case("classify fibonacci", str(fib(index)), replying("ok P"))


def wythoff_pair(random: Random, digits: int) -> Case:
    gap = mpz("1" + draw(random, digits - 1))
    lower = (gap + isqrt(5 * gap * gap)) // 2
    return Case("classify wythoff", f"{lower} {lower + gap}", replying("ok P"))


def smallest_term(heap: str) -> int:
    """F(k) is the smallest term if the rest, times phi, is within phi^(-k-1) of a whole number."""
    scaled = mpz(heap) << 128
    fraction = int((scaled + isqrt(5 * scaled * scaled)) // 2 % 2**128) / 2**128
    for index in range(2, 60):
        drift = fraction + (-1 / PHI) ** index
        drift -= round(drift)
        # Terms from F(k+2) up reach phi^(-k-1) on F(k)'s side of 0, and phi^(-k-2) on the other.
        if -(PHI ** (-index - 2)) < drift * (-1) ** (index + 1) < PHI ** (-index - 1):
            return int(fib(index))
    raise AssertionError("a random heap has a small term")


def limited(random: Random, digits: int) -> Case:
    """The limit is the smallest term, or one less."""
    heap, short = draw(random, digits), random.randrange(2)
    while (term := smallest_term(heap)) == short:
        heap = draw(random, digits)
    return Case("classify fibonacci", f"{heap}/{term - short}", replying(outcome(short == 1)))


def move(random: Random, digits: int) -> Case:
    heap = draw(random, digits)
    take = smallest_term(heap)
    reply = f"ok N take={take} to fibonacci {mpz(heap) - take}/{2 * take}"
    return Case("move fibonacci", heap, replying(reply))


def expansion(random: Random, digits: int) -> Case:
    heap = draw(random, digits)
    return Case("zeckendorf as=bits", heap, lambda reply: check_expansion(mpz(heap), reply[3:]))

"""Random expressions on lists and strings. The text is the same for grundy and for Python."""

import re
from random import Random

from harness import SCALE, SEED

# A number, a condition, a list, a string, a plain index and a bound. The first forms end a text.
FORMS = {
    "N": ["n", "2", "5", "len(h)", "N + N", "N - N", "N * N", "N // 3", "N % 4", "(N) // (N)", "-N",
          "~N", "(N & N)", "(N | N)", "(N >> 1)", "(N if C else N)", "len(L)", "len(S)", "sum(L)",
          "(L)[I]", "max(L)", "min(N, N)", "abs(N)", "(N < N)", "sum(x * N for x in (L) if C)"],
    "C": ["n > 2", "n % 2", "h", "s", "N < N", "N <= N != N", "N == N", "not C", "C and C",
          "C or C", "(C)", "N in L", "N not in L", "S in S", "L < L", "L == L", "S >= S", "S != S",
          "(N, N) < (N, N)", "(N, S) == (N, S)", "any(x > N for x in (L))", "all(L)",
          "all(c in S for c in (S))", "(N, N) in [(2, 5), (n, 2)]"],
    "L": ["h", "[n]", "[2, 0, 5]", "h[1:]", "L + L", "(L) * 2", "(L)[B:B]", "(L)[B:B:2]",
          "(L)[B:B:-1]", "(L)[B:B:-2]", "sorted(L)", "[N, N]", "(L if C else L)",
          "[x + N for x in (L) if x != N]", "[x if C else y for x in (L) for y in (L)]"],
    "S": ["s", '"a"', '"ab"', '""', "S + S", "(S)[I]", "(S)[B:B]", "(S)[B:B:-1]", "(S) * (n % 3)",
          "(S if C else S)"],
    "I": ["0", "1", "-1", "-2", "n % 3"],
    "B": ["", "", "0", "1", "3", "9", "-1", "-2", "-9", "n"],
}


def write(random, form, depth):
    def part(match):
        forms = FORMS[match[0]]
        return write(random, random.choice(forms if depth else forms[:4]), max(depth - 1, 0))

    return re.sub("[A-Z]", part, form)


def test_random_expressions_agree_with_python(connection):
    random = Random(f"{SEED} expressions")
    answered = 0
    for _ in range(400 * SCALE):
        text = write(random, random.choice(["N", "1 if C else 0", "sum((L)[::2])", "len(S)"]), 3)
        n = random.randrange(7)
        h = random.choices(range(6), k=random.randrange(5))
        s = "".join(random.choices("ab", k=random.randrange(5)))
        rule = f'rule(list h, string s, n, t -> ([], "", ({text}) % 1009, 0) if t)'
        reply = connection.ask(f'moves all=yes brief=yes {rule} {h}/"{s}"/{n}/1')
        try:
            number = eval(text, {"n": n, "h": h, "s": s}) % 1009
        except (IndexError, ValueError, ZeroDivisionError):
            continue  # grundy may not need the part that fails
        assert reply.endswith(f'leave=[]/""/{number}/0'), (text, n, h, s)
        answered += 1
    assert answered > 200 * SCALE

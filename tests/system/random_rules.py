"""Random rules, each written twice: for grundy, and as Python, whose own parser is the referee."""

import ast
import math
import operator
from functools import cache, reduce
from typing import NamedTuple


class Fault(Exception):
    """The rule has no answer here."""


class Text(NamedTuple):
    ours: str
    python: str


def write(ours, *parts, python=None):
    parts = [part if isinstance(part, Text) else Text(str(part), str(part)) for part in parts]
    return Text(
        ours.format(*(part.ours for part in parts)),
        (python or ours).format(*(part.python for part in parts)),
    )


def join(mark, parts):
    return write(mark.join(["{}"] * len(parts)), *parts)


def fitting(number):
    if not -(2**63) <= number < 2**63:
        raise OverflowError  # the search refuses it, but a law may not
    return number


def natural(number):
    if number < 0:
        raise Fault
    return number


def divisors(n):
    if natural(n) > 10**4:
        raise OverflowError  # too slow to referee
    return [d for d in range(1, n + 1) if n % d == 0]


def is_prime(n):
    return int(n > 1 and len(divisors(n)) == 2)


def span(first, last, step=1):
    if step == 0:
        raise Fault
    return range(first, last + (1 if step > 0 else -1), step)


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: lambda a, b: a ** min(natural(b), 64 + b % 2),
    ast.LShift: lambda a, b: a << min(natural(b), 64),
    ast.RShift: lambda a, b: a >> natural(b),
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}


def checked(function):
    def call(*operands):
        try:
            result = function(*operands)
        except ZeroDivisionError:
            raise Fault from None
        return result if isinstance(result, list) else fitting(result)

    return call


def item(items, index):
    if not 0 <= index < len(items):
        raise Fault
    return items[index]


NAMES = {
    **{kind.__name__: checked(function) for kind, function in OPERATORS.items()},
    "USub": checked(operator.neg),
    "abs": checked(abs),
    "gcd": checked(math.gcd),
    "xor": operator.xor,
    "isqrt": lambda n: math.isqrt(natural(n)),
    "popcount": lambda n: bin(natural(n)).count("1"),
    "bit_length": lambda n: natural(n).bit_length(),
    "is_prime": is_prime,
    "divisors": divisors,
    "prime_factors": lambda n: [d for d in divisors(n) if is_prime(d)],
    "digits": lambda n: [int(digit) for digit in str(natural(n))],
    "span": span,
    "item": item,
    "truth": lambda value: int(bool(value)),
}


class Checker(ast.NodeTransformer):
    """Makes Python's operators fail where a rule's do, and its truths 0 or 1."""

    def call(self, name, *operands):
        return ast.Call(ast.Name(name, ast.Load()), list(operands), [])

    def visit_BinOp(self, node):
        self.generic_visit(node)
        return self.call(type(node.op).__name__, node.left, node.right)

    def visit_UnaryOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.USub):
            return self.call("USub", node.operand)
        return self.call("truth", node) if isinstance(node.op, ast.Not) else node

    def visit_BoolOp(self, node):
        return self.call("truth", self.generic_visit(node))

    visit_Compare = visit_BoolOp

    def visit_Subscript(self, node):
        self.generic_visit(node)
        return self.call("item", node.value, node.slice)


MARKS = "+ + - - * * // // % % & | << >> ** < <= > >= == != and or".split()
ENDS = ["{0}", "{0}", "{0}/2", "{0}-1", "3", "min({0}, 6)", "isqrt({0})"]


class Writer:
    """Makes up the text of a rule."""

    checker = Checker()

    def __init__(self, random, state):
        self.random = random
        self.state = state

    def pick(self, *makers):
        return self.random.choice(makers)()

    def small(self):
        return self.random.choice([0, 1, 1, 2, 2, 3, 4, 5, 7, 10])

    def atom(self, names, depth):
        if depth == 0 or self.random.random() < 0.6:
            return write("{}", self.random.choice([*names, *names, f"({self.small()})"]))

        def inner():
            return self.expression(names, depth - 1)

        one = self.random.choice(["isqrt", "popcount", "bit_length", "is_prime"])
        two = self.random.choice(["min", "max", "gcd", "xor"])
        return self.pick(
            lambda: write("({})", inner()),
            lambda: write("({})", inner()),
            lambda: write(one + "(abs({}) % 1000)", inner()),
            lambda: write(two + "({}, {})", inner(), inner()),
            lambda: write(
                "({} ? {} : {})", inner(), inner(), inner(), python="({1} if {0} else {2})"
            ),
            lambda: write("(!{})", self.atom(names, depth - 1), python="(not {})"),
            lambda: write("table[({}) % len(table)]", inner()),
            lambda: write("len({})", self.items(names, depth - 1)),
            lambda: write("(2^{})", self.atom(names, 0), python="(2**{})"),
            lambda: write("{}{}", self.random.choice("-~"), self.atom(names, depth - 1)),
        )

    def expression(self, names, depth=2):
        """Operators stand without brackets, so that each parser must order them itself."""
        text = self.atom(names, depth)
        for _ in range(self.random.choice([0, 1, 1, 2, 3])):
            mark = self.random.choice(MARKS)
            right = self.atom(names, depth)
            if mark in ("//", "%", "<<", ">>", "**") and self.random.random() < 0.9:
                right = self.random.choice([1, 2, 2, 3, 5])
            ours = self.random.choice([mark, {"and": "&&", "or": "||"}.get(mark, mark)])
            text = write(f"{{}} {ours} {{}}", text, right, python=f"{{}} {mark} {{}}")
        return text

    def items(self, names, depth):
        kind = self.random.choice(["divisors", "prime_factors", "digits"])
        return self.pick(
            lambda: write(kind + "({})", self.state[0]),
            lambda: write(kind + "(abs({}) % 500)", self.expression(names, depth)),
            lambda: write("[{}]", join(", ", [self.atom(names, depth) for _ in range(3)])),
            lambda: write("table"),
        )

    def source(self, names):
        heap = self.random.choice(names)
        first = self.random.choice([0, 1, 1, 1, 2, 3, f"{heap}/3"])
        last = self.random.choice(ENDS)
        last = last.format(f"min(abs({heap}), {self.state[0]})" if heap not in self.state else heap)
        step = self.random.choice([2, 3, "1 + " + self.state[0] + " % 3"])
        return self.pick(
            lambda: write("{}..{}", first, last, python="span({}, {})"),
            lambda: write("{}..{}", first, last, python="span({}, {})"),
            lambda: write("{}..{} by {}", first, last, step, python="span({}, {}, {})"),
            lambda: write("{1}..{0} by -({2})", first, last, step, python="span({1}, {0}, -({2}))"),
            lambda: self.items(names, 1),
        )

    def number(self, name, names):
        """Mostly less than the state's number, so that most games end."""
        other = self.random.choice(names[len(self.state):] or ["1"])
        return self.pick(
            lambda: write("{} - 1 - abs({})", name, other),
            lambda: write("{} - {}", name, other),
            lambda: write("{} - 1 - {}", name, other),
            lambda: write("min({} - 1, {})", name, other),
            lambda: write("min({} - 1, {})", name, self.expression(names)),
            lambda: write("{} - 1 - ({}) % 4", name, self.expression(names)),
        )

    def heap(self, names):
        first, *others = self.state
        numbers = [self.number(first, names)]
        for name in others:
            numbers.append(self.pick(
                lambda: write(name),
                lambda: self.number(name, names),
                lambda: write("({}) % 5", self.expression(names)),
            ))
        return write("({})", join(", ", numbers)) if others else numbers[0]

    def result(self, names):
        return self.pick(
            *[lambda: self.heap(names)] * 5,
            lambda: write("[{}, {}]", self.heap(names), self.heap(names)),
            lambda: write("[{}]*({} % 4)", self.heap(names), self.random.choice(names)),
            lambda: write(
                "split({} for z in 1..2)",
                self.heap([*names, "z"]),
                python="[{} for z in (1, 2)]",
            ),
            lambda: write("[]"),
        )

    def moves(self, most_loops):
        names, clauses = list(self.state), []
        for name in "ij"[: self.random.randint(0, most_loops)]:
            clauses.append(write(f"for {name} in {{}}", self.source(names)))
            names.append(name)
            if self.random.random() < 0.2:
                value = write("({}) % 9", self.expression(names))
                clauses.append(write("let {}2 = {}", name, value, python="for {}2 in [{}]"))
                names.append(name + "2")
            if self.random.random() < 0.4:
                clauses.append(write("if {}", self.expression(names)))
        if not clauses and self.random.random() < 0.5:
            clauses.append(write("if {}", self.expression(names)))
        return write("{} {}", self.result(names), join(" ", clauses), python="[{} for _ in [0] {}]")


class LongWriter(Writer):
    """Writes one long range and little arithmetic: what the evaluator has short cuts for."""

    checker = ast.NodeTransformer()  # nothing here can fail, and Python is much quicker without

    def __init__(self, random, state):
        super().__init__(random, state)
        self.rises = random.random() < 0.3

    def condition(self):
        return self.random.choice([
            "i % 3", "i % 8 == 1", "a & i == 0", "i > 40", "3 < i % 7 < a % 9", "a - 2*i",
            "i % 5 and a // (i % 5) % 2", "i % 2 and is_prime(i)", "(a - 3*i) // 4 % 2",
            "i < 513 or (1 << 62) + (520 - i) * (1 << 40) > 1 << 62",
        ])

    def moves(self, most_loops):
        choose = self.random.choice
        first = choose(["1", "1", "2", "1 + a//3", "1 + a % 70"])
        last = choose(["a", "a//2", "a + 9", "63", "64", "512", "513", "a*a % 301", "a - a % 90"])
        step = choose([1, 1, 1, -1, 3])
        ends = (first, last) if step > 0 else (last, first)
        source = write("{}..{} by {}", *ends, step, python="span({}, {}, {})")
        heap = "a + i" if self.rises else "a - i"
        other = "a + 2*i" if self.rises else choose(["a - 1 - i//2", "a - 2*i", "a // (i + 1)"])
        result = choose([heap, heap, heap, heap, other, f"[{heap}, {other}]"])
        before = "if a < 560" if self.rises else "if a"
        after = f"if {self.condition()}" if self.random.random() < 0.3 else ""
        clauses = write("{} for i in {} {}", before, source, after)
        return write("{} {}", result, clauses, python="[{} for _ in [0] {}]")


class PlainRule:
    """A random rule, solved by the definitions alone."""

    def __init__(self, random, width, most_loops, writer=Writer, most_kinds=3):
        state = list("abc"[:width])
        writer = writer(random, state)
        moves = [writer.moves(most_loops) for _ in range(random.randint(1, most_kinds))]
        table = [random.randint(0, 12) for _ in range(random.randint(1, 5))]
        self.text = f"rule({', '.join(state)} -> {join('; ', moves).ours} where table = {table})"
        source = f"lambda {', '.join(state)}: [{join(', ', moves).python}]"
        tree = ast.fix_missing_locations(writer.checker.visit(ast.parse(source, mode="eval")))
        self.results = eval(compile(tree, "rule", "eval"), {**NAMES, "table": table})
        self.width = width
        self.values = {}
        self.misere = {}
        self.options = cache(self.options)

    def options(self, state):
        """Each is a tuple of states, in the rule's order and without repeats."""
        options = {}
        for result in (result for results in self.results(*state) for result in results):
            pieces = result if isinstance(result, list) else [result]
            pieces = tuple(piece if self.width > 1 else (piece,) for piece in pieces)
            if all(number >= 0 for piece in pieces for number in piece):
                options[pieces] = True
        return list(options)

    def value(self, states):
        return reduce(operator.xor, map(self.value_of_state, states), 0)

    def value_of_state(self, state):
        if state not in self.values:
            self.values[state] = None
            taken = {self.value(option) for option in self.options(state)}
            self.values[state] = min(set(range(len(taken) + 1)) - taken)
        if self.values[state] is None:  # it is on a loop, or leads to a fault
            raise Fault
        return self.values[state]

    def loses_misere(self, states):
        states = tuple(sorted(state for state in states if self.options(state)))
        if states not in self.misere:
            if len(self.misere) > 300 or len(states) > 12:
                raise OverflowError
            self.misere[states] = bool(states) and not any(
                self.loses_misere(states[:i] + option + states[i + 1:])
                for i, state in enumerate(states)
                for option in self.options(state)
            )
        return self.misere[states]

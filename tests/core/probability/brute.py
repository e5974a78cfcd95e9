"""The slow twin of every algorithm for odds: roll each combination of faces, and random expressions to try it on."""

import contextlib
from collections import Counter
from fractions import Fraction

from rollbook import Dice


class TooManyRollsError(Exception):
    pass


class _TooRareError(Exception):
    pass


class _Odometer(Dice):
    """Replays a path of faces, and extends it with ones."""

    def __init__(self, rarest):
        super().__init__()
        self.path, self.at, self.ways, self.rarest = [], 0, 1, rarest

    def face(self, sides):
        if self.ways * sides > self.rarest:
            raise _TooRareError
        if self.at == len(self.path):
            self.path.append([1, sides])
        self.at += 1
        self.ways *= sides
        return self.path[self.at - 1][0]

    def advance(self):
        while self.path and self.path[-1][0] == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.at, self.ways = 0, 1
        return bool(self.path)


def brute_odds(expr, variables=None, rarest=10**6, most_rolls=10**6):
    """Each total's probability, and the probability of the rolls that were left out as rarer than one in `rarest`."""
    dice, counts = _Odometer(rarest), Counter()
    for _ in range(most_rolls):
        with contextlib.suppress(_TooRareError):
            counts[dice.roll(expr, variables).total, dice.ways] += 1
        if not dice.advance():
            chances = Counter()
            for (total, ways), count in counts.items():
                chances[total] += Fraction(count, ways)
            return dict(chances), 1 - sum(chances.values())
    raise TooManyRollsError


class Writer:
    """Writes small random expressions. Endless ones may explode or reroll without limit."""

    def __init__(self, random, endless):
        self.pick, self.number, self.endless, self.names = random.choice, random.randint, endless, ["@v"]

    def operand(self):
        return self.pick([*"112233", "0", "4", self.pick(self.names)])

    def test(self):
        return self.pick(["=", "<", ">", "<=", ">=", "<>", "=", ">="]) + self.operand()

    def keep(self):
        return self.pick(["kh", "kl", "dh", "dl"]) + self.pick(["", "1", "2", "2", "3", self.operand()])

    def step(self, rolls):
        kinds = [self.keep(), self.keep(), self.pick(["min", "max"]) + self.operand()]
        if rolls:
            words = ["!", "!", "!!", "!p", "!!p", "rr", "ro"] if self.endless else ["ro", "ro", "!o", "!!o", "!op"]
            kinds += [self.pick(words) + self.pick(["", "", self.test()]) for _ in range(3)]
        return self.pick(kinds)

    def modifiers(self, rolls=True, counts=True):
        steps = "".join(self.step(rolls) for _ in range(self.pick([0, 1, 1, 2, 2, 3])))
        endings = ["cs" + self.test(), "cf" + self.test(), f"cs{self.test()}f{self.test()}", "even", "odd"]
        return steps + (self.pick(endings) if counts and self.number(0, 3) == 0 else "")

    def dice(self, counts=True):
        number = self.pick(["", *"11222334", "0", "(1d2)", "(1d3-1)", f"({self.pick(self.names)})"])
        sides = self.pick([*"2333444", "F", "{1,1,3}", "{0..2}", "{-2,1,5}", "{2,4,6}", "(1d2+1)", "{1,900}"])
        return f"{number}d{sides}{self.modifiers(counts=counts)}"

    def group(self, depth):
        kind = self.number(0, 4)
        if kind == 0:
            return f"{{{self.dice(False)}+{self.dice(False)}}}{self.modifiers(self.number(0, 2) == 0)}"
        if kind == 1:
            return f"repeat({self.pick(['2', '3', '1d2', '0'])}, {self.expression(depth)}){self.modifiers(False)}"
        if kind == 2:
            dice = self.pick(["d{2,5,8,10}", "d{1,4,6,9}", "d{3,7,12}", "d{0,5,7}"])
            pool = f"{self.number(1, 3)}{dice}{self.pick(['', self.modifiers(counts=False)])}+{self.dice(False)}"
            return f"tens({pool}{self.pick(['', '', ', 13', ', 21'])})"
        members = ",".join(self.expression(depth) for _ in range(self.number(2, 3)))
        return f"{{{members}}}{self.modifiers(False)}"

    def expression(self, depth):
        kind = self.number(0, 11) if depth else self.number(0, 2)
        if kind == 0 and depth < 2:
            return self.operand()
        if kind <= 3:
            return self.dice()
        if kind <= 6:
            return self.group(depth - 1)
        a, b = self.expression(depth - 1), self.expression(depth - 1)
        if kind <= 8:
            symbol = self.pick(["+", "+", "-", "-", "*", "/", "//", "%", "^", "<", ">=", "==", "!="])
            return f"({a} {symbol} {b})"
        if kind == 9:
            return self.pick([f"min({a}, {b})", f"max({a}, {b})", f"abs({a})", f"-{a}", f"round({a} / 2)"])
        if kind == 10:
            return f"if({a} > 2, {b}, {self.expression(depth - 1)})"
        name = self.pick(["@a", "@b"])
        self.names += [name] * 4
        body = self.pick([f"{name} * ", f"{name} - ", ""]) + self.expression(depth - 1)
        body = self.pick([body, f"if({name} + 1 >= 3, {body}, {self.expression(depth - 1)})"])
        del self.names[-4:]
        return f"(let {name} = {a}; {body})"

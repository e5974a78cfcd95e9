"""Accounts for the arithmetic that touches a roll: it is part of the roll, a field to fill, or shown as left out."""

import re

from rollbook.text.names import variable_name
from rollbook_site.detect.dice.printed import Mention, Notation, is_rollable
from rollbook_site.detect.dice.quantities import level_named, name_ending, number_named
from rollbook_site.detect.dice.tokens import BREAK, CLAUSE, DASHES, TIMES_SIGNS, Words, kinds_of, tokens_before
from rollbook_site.detect.vocabulary import COUNTS
from rollbook_site.model.rolls import Field

_MOST_TERMS = 8
_PLAIN_DICE = re.compile(r"(\d+)(d\d+)")
_ASIDE = re.compile(r"(?:['’]?s\b|\s\(or [\dd+]+\))?")
_TEST = re.compile(r"(?:c[sf])?[<>]=?\d+")
_NAMED_COUNT = re.compile(r"(?:\(([^()\0]{1,30})\)|\[([^\[\]\0]{1,30})\]|(\w))\Z")
_EQUAL_TO = re.compile(r"(?:['’]?s| dice) equal to ")
_AS_DIGITS = re.compile(r"[^.\0]{0,60}?(?:\btens\b|\bdigits?\b|percentile)|\s\(1?d100\)")
_DIGIT_DICE = {"2d6": "d66", "2d10": "1d100"}
_SIGN_BEFORE = re.compile(rf"(?:\A|(?<=[ \xa0\0(\[:])|(?<=\n)(?!-))[{DASHES}]\Z")
_NUMBER_BEFORE = re.compile(r"(?<![\w×])\d+(?:['\"’”,.]\d+)*['\"’”]?\s?\Z")
_BEFORE_BRACKET = re.compile(r"(?<![\w,.])(\d+) ?([+×x*]) ?\(\Z")
_AFTER_BRACKET = re.compile(r"\)(?:[-+−/]| ?÷| [+/] \d+(?! \w))")
_LATER_RATE = re.compile(r"\sto(?: \w+){1,3}?(?= per | for each )")
_LATER_CLAUSE = re.compile(r"[^\0\x01\d.;,]{1,50}?(?:,|(?= and ))")
_OPERATORS = {"plus": "+", "add": "+", "minus": "-", "dash": "-", "subtract": "-", "times": "*", "multiply": "*"}
_VERBS = ("add", "subtract", "multiply")
_RATES = ("per", "each", "by")


class Account:
    """A roll with all that touches it. `dice` has a variable for each field, and `expression` has no named modifier."""

    def __init__(self, text: str, mention: Mention, notation: Notation, is_ordered: bool) -> None:
        """`is_ordered` says that the text tells the reader to roll."""
        self.start, self.rule, self.read_to = mention.start, mention.rule, max(mention.end, mention.read_to)
        self.dice = self.expression = mention.expression
        self.fields: list[Field] = []
        self.omits = [mention.omits] if mention.omits else []
        self._text, self._notation, self._is_ordered = text, notation, is_ordered
        if self.rule in ("attack", "chance"):
            return
        if self.dice in _DIGIT_DICE and is_ordered and _AS_DIGITS.match(text, mention.end):
            self._change(_DIGIT_DICE[self.dice], "dice as digits")
        if not self._read_count():
            self._read_before()
        if test := _TEST.match(text, self.read_to):
            self._read_test(test)
        for _ in range(_MOST_TERMS):
            if not self._read_after():
                break

    @property
    def is_sure(self) -> bool:
        """Two d20s that are rolled for no amount are hardly ever added, and nothing here says which one counts."""
        if self.expression != "2d20" or self.omits or not self._is_ordered:
            return is_rollable(self.dice)
        words = Words(self._text, self.read_to)
        return words.token != "s" and (words.at("noun", "purpose") or bool(words.skip(",", "and") and words.at("add")))

    @property
    def _is_compound(self) -> bool:
        """Whether brackets round it may be arithmetic, and not an aside."""
        return not _PLAIN_DICE.fullmatch(self.dice)

    def _change(self, pattern: str, rule: str) -> None:
        """In the pattern, `{}` is the roll so far, and `({})` is that in brackets if it needs them."""

        def changed(roll: str) -> str:
            return pattern.replace("({})", "({})" if re.search(r".[-+]", roll) else "{}").format(roll)

        self.dice, self.rule = changed(self.dice), rule
        if rule != "named modifier":
            self.expression = changed(self.expression)

    def _field(self, label: str, start: str = "") -> str:
        name = variable_name(re.sub(r"\A(?:your|the) ", "", label))
        name = name if re.fullmatch(r"[a-z]\w*", name, re.ASCII) else f"n{len(self.fields) + 1}"
        if all(field.name != name for field in self.fields):
            self.fields.append(Field(name, label, start))
        return f"@{name}"

    def _count(self, label: str) -> None:
        """Rolls the first dice once for each of something."""
        if dice := _PLAIN_DICE.match(self.dice):
            count = self._field(label) if dice[1] == "1" else f"{dice[1]}*{self._field(label)}"
            self._change(f"({count}){self.dice[len(dice[1]) :]}", "named count")
        else:
            self.omits.append(label)

    def _omit(self, start: int) -> None:
        if clause := CLAUSE.match(self._text, start):
            self.omits.append(" ".join(clause[1].split()))

    def _read_count(self) -> bool:
        """Reads "(level)d6", "Xd6" and "a number of d6s equal to your level"."""
        text, start = self._text, self.start
        if self.rule == "named count":
            count = _NAMED_COUNT.search(text, max(0, start - 32), start)
            self._count(count[count.lastindex or 0] if count else "number")
        elif (equal := _EQUAL_TO.match(text, self.read_to)) and (clause := CLAUSE.match(text, equal.end())):
            self._count(number_named(Words(text, equal.end())) or clause[1])
        elif text[start].isalpha() and text.endswith("number of ", 0, start):
            self._count("number")
        return self.rule == "named count"

    def _read_before(self) -> None:
        text, start = self._text, self.start
        if _SIGN_BEFORE.search(text, max(0, start - 1), start):
            self.start -= 1
            self._change("-{}", "signed dice")
            return
        if text.endswith(("(", BREAK), 0, start):
            outer = _BEFORE_BRACKET.search(text, max(0, start - 12), start)
            if outer and text.startswith(")", self.read_to) and (outer[2] == "+" or self._is_compound):
                self._change(outer[1] + ("+{}" if outer[2] == "+" else "*({})"), "dice")
            return
        sign, *before = tokens_before(text, start)
        kinds = kinds_of(sign)
        to, number, verb, *_ = before if "owner" in kinds or "article" in kinds else (sign, *before)
        if "part" in kinds or text.endswith(("±", "+/-"), 0, start):
            self.omits.append(sign if "part" in kinds else "±")
        elif "to" in kinds_of(to) and number.isdecimal() and "add" in kinds_of(verb):
            self._change(f"{{}}+{int(number)}", "modifier in words")
        elif not kinds.isdisjoint(("plus", "minus", "dash", "times")):
            self._read_operand_before(sign, before)

    def _read_operand_before(self, sign: str, before: list[str]) -> None:
        kinds, name, lead = kinds_of(sign), name_ending(before), self._text[max(0, self.start - 60) : self.start]
        left, _, right = lead.rpartition(sign)
        is_minus = "minus" in kinds or sign == "−" or (not right and name.isupper())
        # "Recovery +1d8" is a bonus, and "Acid - d4 targets" has only a dash.
        if left[-1:].isspace() != bool(right) or left.endswith("\n"):
            return
        # The number may be that of a level, or of a row, as in "3 - 1d6 rats".
        is_label = "level" in kinds_of(before[1]) or ("dash" in kinds and "plain" not in kinds_of(before[1]))
        if "times" in kinds and (name or (sign in TIMES_SIGNS and "plain" in kinds_of(before[0]))):
            if self._text[self.start].isalpha():
                self._count(name or before[0])
            else:
                self._change(self._field(name or before[0]) + "*({})", "named factor")
        elif name and (is_minus or "plus" in kinds):
            self._change(self._field(name, "0") + ("+{}" if "plus" in kinds else "-({})"), "named modifier")
        elif (number := _NUMBER_BEFORE.search(left)) and not is_label:
            self.omits.append(f"{number[0].strip()} {sign}")

    def _read_test(self, test: re.Match[str]) -> None:
        """Rollers agree that "5d10>=8" counts dice, but not on what "5d10>8" counts."""
        if "=" in test[0] and not self.dice.startswith("1d") and is_rollable(self.dice + test[0]):
            self._change("{}" + test[0], "counted dice")
        else:
            self.omits.append(test[0])
        self.read_to = test.end()

    def _read_after(self) -> bool:
        """Reads what comes next, and says whether more may follow."""
        aside = _ASIDE.match(self._text, self.read_to)
        words = Words(self._text, aside.end() if aside else self.read_to)
        is_in_sum = self.fields or (_AFTER_BRACKET.match(self._text, words.start) and self._is_compound)
        if is_in_sum and self._text.endswith("(", 0, self.start):
            words.take(")")
        has_unit = bool(words.skip("noun", "of", most=4))
        start = words.position
        words.skip(",", "(", "and", ".", ";", most=3)
        gap = words.since(start)
        if words.at(*_VERBS) and not has_unit:
            return self._read_term(words, is_sure=True, may_omit="." not in gap)
        if "." in gap or ";" in gap:
            return False
        if words.at("minimum") and "-" in self.dice and (least := Words(self._text, words.end).take("number")):
            self._change(f"max({{}},{least})", "minimum")
        elif (
            words.at("other change")
            and (not has_unit or gap == "(" or " " in words.token)
            and (gap or not words.at("limit"))
        ):
            self._omit(words.start)
        elif words.at(*_RATES) and not gap:
            return self._read_rate(words, has_unit)
        elif words.at("plus") or (words.at(*_OPERATORS) and not has_unit and not gap):
            return self._read_term(words, is_sure=not has_unit and not gap)
        elif has_unit and (later := _LATER_RATE.match(self._text, start)):
            if not _is_time(Words(self._text, later.end())):
                self._omit(later.end())
        elif self._is_ordered and (later := _LATER_CLAUSE.match(self._text, self.read_to)):
            words.go_to(later.end())  # As in "roll 2d6 on the table below, adding your Rank".
            words.skip("and")
            return words.at(*_VERBS) and self._read_term(words, is_sure=False)
        return False

    def _read_rate(self, words: Words, has_unit: bool) -> bool:
        """A rate per level gives a count. "Per round" and "roll for each column" ask for separate rolls."""
        start, kinds, sign = words.start, words.kinds, words.advance()
        is_repeated = "each" in kinds and self._is_ordered
        if sign == "/" and not has_unit and words.at("number") and words.token != "1":
            self.omits.append(f"/{words.token}")
        elif (level := level_named(words)) and _PLAIN_DICE.fullmatch(self.dice) and not is_repeated:
            self._count(level)
            self.read_to = words.position
            return True
        elif level or ("by" not in kinds and not is_repeated and not _is_time(Words(self._text, start))):
            self._omit(start)
        return False

    def _read_term(self, words: Words, is_sure: bool, may_omit: bool = True) -> bool:
        """`is_sure` says that no other words stand between the roll and the operator."""
        start, kinds, printed = words.start, words.kinds, words.advance()
        sign = next(sign for kind, sign in _OPERATORS.items() if kind in kinds)
        pattern, is_verb = "({})*" if sign == "*" else "{}" + sign, not kinds.isdisjoint(_VERBS)
        # These may be punctuation, a footnote's mark or a number of times.
        is_doubtful = ("dash" in kinds and printed != "−") or printed in ("*", "times", "mal")
        if is_verb and sign == "*":
            words.skip("filler", "result", "link", "by", most=3)
        elif is_verb and _is_the_roll(Words(self._text, words.position)):
            return False
        dice = self._notation.dice_at(self._text, words.start)
        if dice or words.at("number") or (words.at("count") and not words.at("part")):
            operand = dice.expression if dice else str(COUNTS.get(words.token.lower()) or int(words.token))
            words.go_to(dice.end if dice else words.end)
            rate = Words(self._text, words.position)
            # Dice after a unit, perhaps behind their average, have a button of their own.
            is_another_roll = not is_sure and (
                dice or (words.at("(") and self._notation.dice_at(self._text, words.end))
            )
            if is_another_roll or words.at("no operand") or ("dash" in kinds and not self.fields):
                return False
            rate.skip("noun", most=2)
            if not dice and sign != "*" and rate.take(*_RATES, "times") and (level := level_named(rate)):
                factor = "" if operand == "1" else f"{operand}*"
                return self._took(pattern + factor + self._field(level, "0"), "named modifier", rate)
            if is_sure and _is_for_this_roll(words, is_verb) and not _is_limited(words, is_verb):
                return self._took(pattern + operand, "modifier in words" if printed[1:] else "dice", words)
        elif (name := number_named(words, is_doubtful)) and _is_for_this_roll(words, is_verb):
            if sign == "*":
                return self._took(pattern + self._field(name), "named factor", words)
            return self._took(pattern + self._field(name, "0"), "named modifier", words)
        if may_omit and not is_doubtful:
            self._omit(start)
        return False

    def _took(self, pattern: str, rule: str, words: Words) -> bool:
        self._change(pattern, rule)
        self.read_to = words.position
        return True


def _is_time(words: Words) -> bool:
    return any("time" in kinds_of(words.advance()) for _ in range(4))


def _is_the_roll(words: Words) -> bool:
    """Whether what is added is the roll itself, as in "add them together" and "add the result to your Luck"."""
    words.skip("filler", "owner", "article", most=2)
    if words.at("count") and Words(words.text, words.end).at("result", "die"):
        return True
    return bool(words.skip("result", "die", "filler") or words.at("stop")) and not words.at("of", "noun")


def _is_for_this_roll(words: Words, is_verb: bool) -> bool:
    """Passes "to the result". What is added "to your Luck" is not for this roll."""
    if not is_verb or not (words.at("to") or words.token == "points") or Words(words.text, words.end).at("find"):
        return True
    words.skip("level", "to", "link", "filler", most=4)
    return bool(words.take("result"))


def _is_limited(words: Words, is_verb: bool) -> bool:
    """Whether a number holds only at times, or is not all of its term: "2 if charging", "1/2 level", "2 goblins"."""
    if is_verb:
        words.skip("filler", "result")
    return words.at("condition", "only when", *_RATES, "dash") or (
        is_verb and (words.at("noun") or words.token == "for")
    )

"""Reads a block's lines in order, and checks that each refers only to what is there to be read."""

import re
from collections.abc import Iterator

from rollbook.blocks.lines import split_list
from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.generators.digits import DICE_AS_DIGITS
from rollbook.generators.model import Condition, Line, Piece
from rollbook.generators.values import words_match
from rollbook.tables.model import Table, cell_text
from rollbook.text.names import name_key, page_of, variable_name
from rollbook.text.numbers import number_range
from rollbook_site.blocks.generators.amounts import with_effects_unrolled
from rollbook_site.blocks.generators.brackets import Brackets, is_formula
from rollbook_site.blocks.generators.catalogue import Catalogue
from rollbook_site.blocks.generators.heads import Head
from rollbook_site.blocks.generators.look_ups import SampledKey, read_look_up
from rollbook_site.blocks.generators.outcomes import Outcomes, totals_of
from rollbook_site.model.suggestions import closest, did_you_mean

_REFERENCE = r"@(?:\{([^{}]+)\}|(\w+(?:\.[^\W\d]\w*)?))"
_TOKEN = re.compile(rf"\\([\[\]@:#\\])|\[([^\[\]]*)\]|(?<![A-Za-z0-9]){_REFERENCE}|([\[\]])")
_WORD_TEST = re.compile(rf"{_REFERENCE} (is not|is|has no|has) (.+)", re.IGNORECASE)
_FOLLOWING = re.compile(rf" in {_REFERENCE}(?=\]|$| with |:)", re.IGNORECASE)
_LOOK_UP = re.compile(r"look up (.+?) in (.+)", re.IGNORECASE)
_FLAGS = ("hidden", "on demand", "as a map", "inherited", "editable", "selectable")
_DIGITS = re.compile("(.+) as digits", re.IGNORECASE)
_OPTION = re.compile(r' ?(?:["“]([^"”]*)["”]|([^,]+?))(?: ?, ?(?:or )?| or |$)')


class LineReader:
    def __init__(self, catalogue: Catalogue, generator_id: str) -> None:
        self._catalogue = catalogue
        self._brackets = Brackets(catalogue, generator_id, self._check_formula)
        self._labels = {variable_name(head.label) for head in catalogue.blocks[generator_id].heads}
        self._earlier: dict[str, list[Line | None]] = {}
        """Each name's alternatives. None is one that could not be read, which has been reported already."""
        self.outcomes = Outcomes(catalogue, self._earlier)
        self._fills = catalogue.blocks[generator_id].fills
        self._page = page_of(generator_id)
        bodies = (head.body for head in catalogue.blocks[generator_id].heads)
        self._followed = {_line_name(m[1] or m[2]) for body in bodies for m in _FOLLOWING.finditer(body)}
        self._previous = Head(0, "", "")
        self._name = ""
        self._is_tested = False
        self.used: set[str] = set()
        """The names of the lines that others read."""

    def read(self, head: Head) -> Line:
        line = None
        self._name = variable_name(head.label)
        try:
            otherwise = self._is_alternative(head)
            self._is_tested = otherwise or bool(head.condition)
            condition = self._condition(head.condition) if head.condition else None
            pieces = tuple(self._pieces(head.body))
            flags = (flag in head.flags for flag in _FLAGS)
            line = Line(head.label, pieces, condition, otherwise, *flags)
            _check_shape(line)
            if line.inherited:
                self._check_inherited(line)
            return line
        finally:
            self._previous = head
            self._earlier.setdefault(self._name, []).append(line)

    def _is_alternative(self, head: Head) -> bool:
        follows_test = bool(self._previous.condition)
        if "otherwise" in head.flags and not follows_test:
            raise RollbookError("(otherwise) must come straight after a line with (if ...).")
        if self._name and self._name in self._earlier:
            if not (follows_test and variable_name(self._previous.label) == self._name):
                raise RollbookError(
                    f"An earlier line is also called {head.label!r}. Rename one, or put them together with (if ...) "
                    "on each but the last."
                )
            return True
        return "otherwise" in head.flags

    def _pieces(self, body: str) -> Iterator[Piece]:
        text, start = "", 0
        for match in _TOKEN.finditer(body):
            text += body[start : match.start()] + (match[1] or "")
            start = match.end()
            if match[1]:
                continue
            if match[5] or (match[2] is not None and not match[2].strip()):
                raise RollbookError(
                    "Square brackets hold one name or formula, as in [Table]. For a plain one, write \\[."
                )
            if text:
                yield Piece("text", text)
            text = ""
            yield self._piece(match[2].strip() if match[2] else f"@{{{match[3] or match[4]}}}")
        if text := text + body[start:]:
            yield Piece("text", text)

    def _piece(self, inside: str) -> Piece:
        if alone := re.fullmatch(_REFERENCE, inside):
            self._check_reference(reference := alone[1] or alone[2])
            return Piece("earlier", reference)
        if digits := _DIGITS.fullmatch(inside):
            return self._digits(digits[1])
        if look_up := _LOOK_UP.fullmatch(inside):
            return read_look_up(self._catalogue, self._page, look_up[2], [*map(self._key, split_list(look_up[1]))])
        following = None if re.search(r"\blet\b", inside) else _FOLLOWING.search(inside)
        piece = self._follow(following) if following else self._brackets.read(inside)
        if self._name in self._followed:  # its row gives the link, and does not also draw on what is behind it
            return self._catalogue.with_tables_changed(piece, self._catalogue.places.with_plain_links)
        return self._catalogue.with_tables_changed(piece, with_effects_unrolled) if self._fills else piece

    def _follow(self, match: re.Match[str]) -> Piece:
        self._check_reference(reference := match[1] or match[2])
        if not (places := self.outcomes.places(reference)):
            raise RollbookError(f"Fix the line @{reference} first.")
        return self._brackets.read_following(match.string.replace(match[0], "", 1), reference, places)

    def _key(self, typed: str) -> SampledKey:
        if alone := re.fullmatch(_REFERENCE, typed):
            self._check_reference(reference := alone[1] or alone[2])
            key, samples = f"@{reference}", self.outcomes.of_piece(Piece("earlier", reference))
        elif is_formula(typed) and not number_range(typed):
            self._check_formula(typed)
            key, samples = f"={typed}", totals_of(typed)
        else:
            return SampledKey(f'"{typed}', [typed])
        # Behind a test, a line may never meet the keys that its table lacks.
        return SampledKey(key, [] if self._is_tested else samples)

    def _digits(self, source: str) -> Piece:
        if DICE_AS_DIGITS.fullmatch(source):
            return Piece("digits", source)
        if not re.fullmatch(_REFERENCE, source):
            raise RollbookError(
                '"as digits" follows up to 20 dice of up to 10 sides, as in [3d10 as digits], or an earlier @name.'
            )
        return Piece("digits", f"@{self._piece(source).source}")

    def _check_inherited(self, line: Line) -> None:
        """Checks that there is a line to inherit. With a slip in its label, it would silently be rolled afresh."""
        if not line.label or line.condition or line.otherwise or line.on_demand:
            raise RollbookError("An inherited line needs a label, and no other note but (hidden).")
        heads = (head for source in self._catalogue.blocks.values() for head in source.heads)
        labels = {head.label for head in heads if "inherited" not in head.flags}
        if self._name not in map(variable_name, labels):
            raise RollbookError(
                f"No generator has a line {line.label!r} to inherit.{did_you_mean(line.label, sorted(labels))}"
            )

    def _condition(self, text: str) -> Condition:
        match = _WORD_TEST.fullmatch(text)
        if not match:
            try:
                parse(text)
            except RollbookError as error:
                raise RollbookError(f'A test is "@name is ...", "@name has ..." or a formula. {error}') from None
            self._check_formula(text)
            return Condition("formula", text)
        subject, words = match[1] or match[2], match[3].lower().split()
        self._check_reference(subject)
        options = tuple(quoted or plain for quoted, plain in _OPTION.findall(match[4]))
        condition = Condition("is" if words[0] == "is" else "has", subject, options, negated=len(words) > 1)
        self._check_options(condition)
        return condition

    def _check_options(self, condition: Condition) -> None:
        """Checks that the table can give each word of a test. If not, the line would silently never be used."""
        texts = self._possible_texts(condition.subject)
        for option in condition.options if texts else ():
            if not number_range(option) and not any(words_match(condition.test, option, text) for text in texts):
                is_part = any(words_match("has", option, text) for text in texts)
                hint = (
                    ' For part of a result, write "has" in place of "is".' if is_part else did_you_mean(option, texts)
                )
                raise RollbookError(f"@{condition.subject} never gives {option!r}.{hint}")

    def _possible_texts(self, reference: str) -> list[str]:
        """Lists what a line can give, if it is one draw on a table whose words are all there to see."""
        name, _, field = map(variable_name, reference.partition("."))
        texts: list[str] = []
        for line in self._earlier[name]:
            if not line or line.inherited or line.editable or [piece.kind for piece in line.pieces] != ["table"]:
                return []
            cells = [
                row.cells[column]
                for key, read in line.pieces[0].table_columns()
                for column, title in enumerate(self._catalogue.tables[key].columns)
                if (variable_name(title) == field if field else read in (None, column))
                for row in self._catalogue.tables[key].rows
            ]
            if any(part.kind == "table" for cell in cells for part in cell):
                return []
            texts += map(cell_text, cells)
        return texts

    def _check_formula(self, formula: str) -> None:
        for name in parse(formula).variables:
            self._check_reference(name)

    def _check_reference(self, reference: str) -> None:
        name, _, field = map(variable_name, reference.partition("."))
        if not name or name == self._name or name not in self._earlier:
            if name and name in self._labels:
                raise RollbookError(f"@{name} is not an earlier line. A line can use only those above it.")
            hint = _suggestion(name, set(self._earlier), "@") or " For a plain @, write \\@."
            raise RollbookError(f"No earlier line is called @{name}.{hint}")
        self.used.add(name)
        lines = [line for line in self._earlier[name] if line]
        if any(line.on_demand or any(piece.more for piece in line.pieces) for line in lines):
            raise RollbookError(f"@{name} is rolled only when a reader asks, so no other line can use it.")
        if field and any(line.editable for line in lines):
            raise RollbookError(f"@{name} is editable, and typed words have no .{field}. Let the reader edit the roll.")
        fields = {known for line in lines for known in self._fields(line)}
        if field and field not in fields and len(lines) == len(self._earlier[name]):
            listed = f" It has: {', '.join(sorted(fields))}." if fields else " Put a space after the full stop."
            raise RollbookError(f"@{name} has no .{field}.{_suggestion(field, fields, f'@{name}.') or listed}")

    def _fields(self, line: Line) -> set[str]:
        """What `@line.name` can read, which is in the line's first draw."""
        for piece in line.pieces:
            if piece.times or piece.whole:
                return {"count"}
            if piece.kind == "lookup":
                return {variable_name(column.text) for column in self._catalogue.grids[piece.source].columns} - {""}
            if piece.kind == "table":
                return set.intersection(*(_columns(self._catalogue.tables[key]) for key, _ in piece.table_columns()))
            if piece.kind == "generator":
                heads = self._catalogue.blocks[piece.source].heads
                return {variable_name(head.label) for head in heads if "on demand" not in head.flags} - {""}
        return set()


def _line_name(reference: str) -> str:
    return variable_name(reference.partition(".")[0])


def _columns(table: Table) -> set[str]:
    # `A+` and `A-` would share a name, so neither has one.
    names = [variable_name(key) for key in set(map(name_key, table.columns))]
    return {"roll", *(name for name in names if name and names.count(name) == 1)}


def _suggestion(name: str, known: set[str], prefix: str) -> str:
    return f" Did you mean {prefix}{match}?" if (match := closest(name, sorted(known))) else ""


def _check_shape(line: Line) -> None:
    is_list = any(piece.is_list for piece in line.pieces)
    is_one_draw = [piece.kind for piece in line.pieces] == ["table"] and not is_list and not line.pieces[0].different
    if line.selectable and not (line.label and is_one_draw and not (line.hidden or line.editable or line.inherited)):
        raise RollbookError(
            'A selectable line is shown, and is one draw on a table, as in "Trade (selectable): [Trades]".'
        )
    if line.editable and (not line.label or line.hidden or line.on_demand or line.inherited or is_list):
        raise RollbookError("An editable line needs a label. It cannot be a list, hidden, on demand or inherited.")
    if not line.pieces and not line.editable:
        raise RollbookError(f"Nothing follows {line.label + ':'!r}. Add a [Table], or write \\: for a plain colon.")
    if (line.hidden or line.on_demand) and not line.label:
        raise RollbookError("A line that is hidden or on demand needs a label.")
    if line.hidden and line.on_demand:
        raise RollbookError("A hidden line cannot be on demand, for no reader could ask for it. Remove one note.")
    if line.as_map and not (line.label and len(line.pieces) == 1 and is_list):
        raise RollbookError('A map is one list with a label, as in "Streets (as a map): [d10 x Street]".')
    if any(piece.more for piece in line.pieces) and (len(line.pieces) > 1 or not line.label):
        raise RollbookError('[more ...] needs a line to itself, with a label, as in "Rooms: [more Room]".')

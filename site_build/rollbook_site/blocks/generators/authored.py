"""Turns a book's generator blocks into generators, or says what is wrong with them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter

from rollbook.blocks.lines import at_line, read_lines
from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.generators.limits import MAX_LINES
from rollbook.generators.model import Generator, Line, Piece, Template
from rollbook.probability import odds
from rollbook.tables.model import Table
from rollbook.text.names import name_key, name_slug
from rollbook_site.blocks.find import Block
from rollbook_site.blocks.generators.catalogue import Catalogue, GeneratorBlock
from rollbook_site.blocks.generators.filled_sheet import FilledSheet, fitted, trial_fault
from rollbook_site.blocks.generators.heads import read_head, read_title
from rollbook_site.blocks.generators.lines import LineReader
from rollbook_site.blocks.mistakes import problem_in
from rollbook_site.model.findings import Book, Page, Problem, unused_id

SheetFinder = Callable[[str, Page], FilledSheet]
"""Finds the sheet that a page means by a title."""


class Authored:
    """Reads a book's generator blocks. `used` holds the ids that are taken, and gains theirs."""

    def __init__(self, book: Book, blocks: Sequence[Block], used: dict[str, int], sheets: SheetFinder) -> None:
        self.filled: dict[str, FilledSheet] = {}
        """The sheet of each generator that fills one."""
        self.made: dict[str, Table] = {}
        self._sheets = sheets
        self.problems: list[Problem] = []
        self._faulty: set[str] = set()
        self._templates: dict[str, Template] = {}
        self._blocks = {source.id: source for source in self._read_heads(blocks, used)}
        if self._blocks:
            catalogue = Catalogue(book, self._blocks.values())
            for source in self._blocks.values():
                self._read_lines(source, LineReader(catalogue, source.id))
            self.made = catalogue.made
            self._drop_cycles()
            self._drop_dependants()
            self._drop_unfit()
            self._drop_dependants()

    def generators(self) -> Iterator[tuple[GeneratorBlock, Generator]]:
        for key in self._templates:
            nested, waiting = {}, [key]
            while waiting:
                if (inner := waiting.pop()) not in nested:
                    nested[inner] = self._templates[inner]
                    waiting += nested[inner].sources("generator")
            yield self._blocks[key], Generator(key, nested)

    @contextmanager
    def _reporting(self, block: Block, line: int, generator_id: str = "") -> Iterator[None]:
        try:
            yield
        except RollbookError as error:
            self.problems.append(problem_in(block, error, line))
            self._faulty.add(generator_id)

    def _read_heads(self, blocks: Sequence[Block], used: dict[str, int]) -> list[GeneratorBlock]:
        written: dict[tuple[str, str], GeneratorBlock] = {}
        for block in (block for block in blocks if block.language == "generator"):
            with self._reporting(block, 1):
                lines = read_lines(block.text, MAX_LINES)
                with at_line(lines[0][0] if lines else 0):
                    title, is_hidden, fills = read_title(lines)
                place, slug = (block.page.name, name_key(title)), name_slug(title) or "generator"
                if twin := written.get(place):
                    raise RollbookError(
                        f"The generator at line {twin.block.line} is also called {title!r}. Rename one."
                    )
                source = GeneratorBlock(unused_id(block.page, slug, used), title, block, is_hidden, fills)
                written[place] = source
                for number, text in lines[1:]:
                    with self._reporting(block, number, source.id):
                        source.heads.append(read_head(number, text))
        return list(written.values())

    def _read_lines(self, source: GeneratorBlock, reader: LineReader) -> None:
        """Reads a block's lines, unless a label was faulty: the lines that use it would be blamed too."""
        lines = []
        for head in () if source.id in self._faulty else source.heads:
            with self._reporting(source.block, head.number, source.id):
                lines.append(reader.read(head))
        if source.fills and source.id not in self._faulty:
            self._fit_to_sheet(source, lines, reader)
        if source.id not in self._faulty:
            self._templates[source.id] = Template(source.title, tuple(lines))

    def _fit_to_sheet(self, source: GeneratorBlock, lines: list[Line], reader: LineReader) -> None:
        with self._reporting(source.block, read_lines(source.block.text, MAX_LINES)[0][0], source.id):
            sheet = self.filled[source.id] = self._sheets(source.fills, source.block.page)
            for number, head in enumerate(source.heads):
                with self._reporting(source.block, head.number, source.id):
                    lines[number] = fitted(lines[number], lines, reader.used, sheet.layout, reader.outcomes)

    def _drop_cycles(self) -> None:
        """Drops each generator that always leads back to itself. One that only may do so is allowed."""
        always = {
            key: [piece.source for line in template.lines for piece in line.pieces if _always_nests(line, piece)]
            for key, template in self._templates.items()
        }
        while True:
            try:
                TopologicalSorter(always).prepare()
                return
            except CycleError as error:
                cycle = error.args[1][::-1]
            self._drop(
                cycle[0],
                cycle[1],
                f"{' → '.join(self._blocks[key].title for key in cycle)} never ends. "
                "Mark one of these lines (on demand), or give it an (if ...).",
            )
            del always[cycle[0]]

    def _drop_unfit(self) -> None:
        for source, generator in list(self.generators()):
            if not (sheet := self.filled.get(source.id)):
                continue
            for key in generator.all_tables() & self.made.keys():
                sheet.store.add(self.made[key])
            if fault := trial_fault(generator, sheet):
                line = 1 if fault[0] is None else source.heads[fault[0]].number
                self.problems.append(source.block.problem(source.block.line + line, fault[1]))
                del self._templates[source.id]

    def _drop_dependants(self) -> None:
        while broken := [
            (key, inner)
            for key, template in self._templates.items()
            for inner in [inner for inner in template.sources("generator") if inner not in self._templates][:1]
        ]:
            for key, inner in broken:
                source = self._blocks[inner]
                self._drop(
                    key,
                    inner,
                    f"This uses {source.title!r}. Fix that first, at {source.block.page.path}:{source.block.line}.",
                )

    def _drop(self, key: str, inner: str, message: str) -> None:
        """Reports the line at which one generator nests another."""
        source, lines = self._blocks[key], self._templates.pop(key).lines
        nesting = [
            (not _always_nests(line, piece), head.number)
            for head, line in zip(source.heads, lines, strict=True)
            for piece in line.pieces
            if piece[:2] == ("generator", inner)
        ]
        self.problems.append(source.block.problem(source.block.line + min(nesting)[1], message))


def _always_nests(line: Line, piece: Piece) -> bool:
    if piece.kind != "generator" or piece.more or line.condition or line.otherwise or line.on_demand:
        return False
    try:
        return not piece.times or (not parse(piece.times).variables and (odds(piece.times).min or 0) >= 1)
    except RollbookError:  # the count fails on some rolls, and says so then
        return False

"""The values of a character, or of any state that rules share."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform

from rollbook.errors import RollbookError
from rollbook.forms.choices import rows_in
from rollbook.forms.values import Errors, read_fields, to_raw, value_of
from rollbook.sheets.classes import read_class
from rollbook.sheets.layout import Layout
from rollbook.sheets.origin import Origin
from rollbook.tables.by_name import Tables


class UnfilledError(RollbookError):
    """A value was needed from a field that is empty or invalid."""


@dataclass_transform(kw_only_default=True)
class Sheet:
    """Subclass this. Annotated attributes are inputs, properties are derived values, and `@rule` methods are actions.

    A sheet never changes: a rule returns a new one, made with `replace`.
    """

    shared: ClassVar[bool] = False
    """True for state that the whole table shares, of which a reader keeps one rather than several."""
    sections: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Headings, each with the names of the inputs, properties and actions under it."""
    hidden: ClassVar[Sequence[str]] = ()
    """Inputs and properties that are for rules alone. They are saved, but neither shown nor named in a result."""
    saved_as: ClassVar[str] = ""
    """What its saves are filed under, in place of `file.Class`. A subclass does not inherit it."""
    _SETTINGS = ("shared", "sections", "hidden", "saved_as")
    _inputs: ClassVar[set[str]] = set()
    _defaults: ClassVar[dict[str, Any]] = {}
    _origin: Origin

    def __init_subclass__(cls) -> None:
        """Takes the defaults off the class, so that every read of a field passes through `__getattr__`."""
        annotated = [name for name, hint in cls.__annotations__.items() if "ClassVar" not in str(hint)]
        # A subclass may give an inherited input another default without annotating it again.
        inherited = [name for base in cls.__bases__ if issubclass(base, Sheet) for name in base._inputs]
        cls._inputs = {name for name in (*annotated, *inherited) if name not in cls._SETTINGS and name[0] != "_"}
        inputs = cls._inputs & vars(cls).keys()
        parents = [base._defaults for base in reversed(cls.__bases__) if issubclass(base, Sheet)]
        cls._defaults = {name: value for parent in parents for name, value in parent.items()}
        cls._defaults |= {name: vars(cls)[name] for name in inputs}
        for name in inputs:
            delattr(cls, name)

    def __init__(self, /, **values: Any) -> None:
        self._origin = Origin.new()
        self._fill({}, None, {})
        self._fill(self._with(values), None, {})

    @classmethod
    def from_raw(cls, raw: Mapping[str, Any], tables: Tables | None = None) -> Self:
        """Makes a sheet from values as they are typed or saved."""
        sheet = cls.__new__(cls)
        sheet._origin = Origin.new()
        sheet._fill(raw, tables, {})
        return sheet

    @classmethod
    def _filed_under(cls) -> str:
        return layout_of(cls).saved_as or cls.__name__

    def _fill(self, raw: Mapping[str, Any], tables: Tables | None, known: Mapping[str, Any]) -> None:
        """Reads the raw values, but for those that are `known` already."""
        layout = layout_of(type(self))
        self._layout = _in_book(layout, tables) if tables and layout.reads_rows else layout
        self._raw = raw
        self._tables = tables
        self._errors: Errors = {}
        unread = [field for name, field in self._layout.fields.items() if name not in known]
        self._values = {**known, **read_fields(unread, raw, self._errors)}
        self._reads: dict[str, Any] = {}
        self._maximums: dict[str, int] = {}
        self._settled: dict[str, Any] = {}

    @property
    def tables(self) -> Tables:
        """The book's tables, for derived values to look up."""
        if self._tables is None:
            raise RollbookError("This sheet has no book. Make it with from_raw(values, tables).")
        return self._tables

    def problems(self) -> Iterable[str]:
        """Override this to yield a reason for each rule of character creation that is broken."""
        return ()

    def replace(self, /, **changes: Any) -> Self:
        """A copy with other values. A track stops at its ends; any other value out of bounds is an error."""
        changed = self._changed(changes)
        tracks = {name: changed._value(name) for name in changes if self._layout.has_tracks(name)}
        return changed._changed(tracks) if tracks else changed

    def is_same_as(self, other: "Sheet | None") -> bool:
        """Says whether both are one character, whatever their names and values."""
        return other is not None and type(other) is type(self) and other._origin.id == self._origin.id

    def _changed(self, changes: Mapping[str, Any]) -> Self:
        stale = self._layout.mutable.union(changes)
        sheet = type(self).__new__(type(self))
        sheet._fill(self._with(changes), self._tables, {k: v for k, v in self._values.items() if k not in stale})
        sheet._origin = self._origin
        return sheet

    def _with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        raw = dict(self._raw)
        for name, value in changes.items():
            if (field := self._layout.fields.get(name)) is None:
                raise RollbookError(f"{self._layout.title} has no input called {name}.")
            raw[name] = to_raw(field, value)
            value_of(field, raw[name])
        return raw

    def _value(self, name: str) -> Any:
        if name not in self._values:
            raise UnfilledError(next(text for path, text in self._errors.items() if path.partition(".")[0] == name))
        value = self._values[name]
        if name in self._layout.maximums:
            value = self._most(name) if value is None else min(value, self._most(name))
        elif (rules := self._layout.lists.get(name)) and rules.maximums:
            if name not in self._settled:
                self._settled[name] = rules.within_tracks(self, self._layout.fields[name], value)
            value = self._settled[name]
        self._reads[name] = value
        return value

    def _most(self, track: str) -> int:
        if track not in self._maximums:
            self._maximums[track] = max(self._layout.maximums[track](self), 0)
        return self._maximums[track]

    if not TYPE_CHECKING:  # so that a type checker still catches a mistyped name

        def __getattr__(self, name):
            if isinstance(derived := getattr(type(self), name, None), property):
                return derived.fget(self)  # raises again the AttributeError that Python hid
            if name.startswith("_") or name not in self._layout.fields:
                raise AttributeError(f"{type(self).__name__} has no {name}")
            return self._value(name)

        def __setattr__(self, name, value):
            if not name.startswith("_"):
                raise RollbookError(f"A sheet never changes. Return sheet.replace({name}=...) instead.")
            vars(self)[name] = value

    def __eq__(self, other: object) -> bool:
        """Two saved characters differ even if their values do not."""
        if not isinstance(other, Sheet) or type(other) is not type(self) or other._values != self._values:
            return False
        return self.is_same_as(other) or not (self._origin.is_saved and other._origin.is_saved)

    def __str__(self) -> str:
        return self._origin.name or str(self._values.get("name") or "").strip() or self._layout.title

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._values.items())})"


@lru_cache(maxsize=16)
def _in_book(layout: Layout, tables: Tables) -> Layout:
    """Gives a layout the book's options. It is cached, since odds make thousands of sheets."""
    return layout.with_rows(rows_in(tables))


def layout_of(kind: type[Sheet]) -> Layout:
    """Gives a kind's layout. It is no method, since an input cannot have the name of one."""
    if "_read_layout" not in vars(kind):
        type.__setattr__(kind, "_read_layout", read_class(kind, Sheet))
    layout: Layout = vars(kind)["_read_layout"]
    return layout

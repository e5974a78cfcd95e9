"""The values of a character, or of any state that rules share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias, dataclass_transform

from rollbook.errors import RollbookError
from rollbook.forms.field import Errors, Field, read_field, read_fields, to_raw
from rollbook.tables.shelf import Tables

if TYPE_CHECKING:
    from rollbook.rules.rule import Rule


class UnfilledError(RollbookError):
    """A value was needed from a field that is empty or invalid."""


class Worked(NamedTuple):
    value: Any
    working: str = ""


class Derived(NamedTuple):
    name: str
    label: str
    work_out: "Callable[[Sheet], Worked]"


class RollButton(NamedTuple):
    name: str
    label: str
    expression: str
    variables: "Callable[[Sheet], Mapping[str, object]]"


Item: TypeAlias = "str | Field | Derived | RollButton | Rule"


class Layout:
    """All that a kind of sheet has, in the order shown. A bare string among the items is a heading."""

    def __init__(self, title: str, items: Iterable[Item]) -> None:
        self.title = title
        self.items = tuple(items)
        self.fields = {item.name: item for item in self.items if isinstance(item, Field)}
        self.derived = {item.name: item for item in self.items if isinstance(item, Derived)}
        self.maximums: dict[str, Callable[[Sheet], int]] = {}
        """For each track."""
        self.hidden: set[str] = set()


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
    _SETTINGS = ("shared", "sections", "hidden")
    _defaults: ClassVar[dict[str, Any]] = {}
    _describe: ClassVar[Callable[[type["Sheet"]], Layout]]
    """Set by the module that reads a class, which imports this one."""

    def __init_subclass__(cls) -> None:
        """Defaults leave the class, so that every read of a field passes through `__getattr__`."""
        inputs = [
            name for name in cls.__annotations__ if name in vars(cls) and name not in cls._SETTINGS and name[0] != "_"
        ]
        cls._defaults = {**cls._defaults, **{name: vars(cls)[name] for name in inputs}}
        for name in inputs:
            delattr(cls, name)

    def __init__(self, **values: Any) -> None:
        self._fill({}, None)
        self._fill(self._with(values), None)

    @classmethod
    def _layout(cls) -> Layout:
        if "_read_layout" not in vars(cls):
            type.__setattr__(cls, "_read_layout", Sheet._describe(cls))
        layout: Layout = vars(cls)["_read_layout"]
        return layout

    @classmethod
    def from_raw(cls, raw: Mapping[str, Any], tables: Tables | None = None) -> Self:
        """From values as they are typed or saved."""
        sheet = cls.__new__(cls)
        sheet._fill(raw, tables)
        return sheet

    def _fill(self, raw: Mapping[str, Any], tables: Tables | None) -> None:
        self._raw = raw
        self._tables = tables
        self._errors: Errors = {}
        self._values = read_fields(tuple(self._layout().fields.values()), raw, self._errors)
        self._reads: dict[str, Any] = {}

    @property
    def tables(self) -> Tables:
        """The book's tables, for derived values to look up."""
        if self._tables is None:
            raise RollbookError("This sheet has no book. Make it with from_raw(values, tables).")
        return self._tables

    def problems(self) -> Iterable[str]:
        """Override this to yield a reason for each rule of character creation that is broken."""
        return ()

    def replace(self, **changes: Any) -> Self:
        """A copy with other values. A track stops at its ends; any other value out of bounds is an error."""
        changed = self.from_raw(self._with(changes), self._tables)
        tracks = {name: changed._value(name) for name in changes if name in self._layout().maximums}
        return self.from_raw({**changed._raw, **tracks}, self._tables) if tracks else changed

    def _with(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        raw, errors = dict(self._raw), Errors()
        for name, value in changes.items():
            if (field := self._layout().fields.get(name)) is None:
                raise RollbookError(f"{self._layout().title} has no input called {name}.")
            raw[name] = to_raw(field, max(value, 0) if field.kind == "track" else value)
            read_field(field, raw[name], errors, name)
        if errors:
            raise RollbookError(next(iter(errors.values())))
        return raw

    def _value(self, name: str) -> Any:
        if name not in self._values:
            raise UnfilledError(next(text for path, text in self._errors.items() if path.partition(".")[0] == name))
        value = self._values[name]
        if maximum := self._layout().maximums.get(name):
            most = max(maximum(self), 0)
            value = most if value is None else min(value, most)
        self._reads[name] = value
        return value

    if not TYPE_CHECKING:  # so that a type checker still catches a mistyped name

        def __getattr__(self, name):
            if isinstance(derived := getattr(type(self), name, None), property):
                return derived.fget(self)  # raises again the AttributeError that Python hid
            if name.startswith("_") or name not in self._layout().fields:
                raise AttributeError(f"{type(self).__name__} has no {name}")
            return self._value(name)

        def __setattr__(self, name, value):
            if not name.startswith("_"):
                raise RollbookError(f"A sheet never changes. Return sheet.replace({name}=...) instead.")
            vars(self)[name] = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and type(other) is type(self) and other._values == self._values

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._values.items())})"

"""What `@rule` marks: a function, and what each of its parameters is given."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, get_type_hints, overload

from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.forms.annotations import NO_DEFAULT, field_of, if_optional, label_in, options_of, unwrapped
from rollbook.forms.choices import Rows, with_rows
from rollbook.forms.field import Field
from rollbook.forms.held import kinds_held_by
from rollbook.rules.making import makes_characters
from rollbook.sheets.layout import Action
from rollbook.sheets.sheet import Sheet, layout_of
from rollbook.tables.by_name import Tables
from rollbook.text.words import label_of

Function = TypeVar("Function", bound=Callable[..., object])
_VARIADIC = 0x04 | 0x08


@overload
def rule(function: Function, /) -> Function: ...
@overload
def rule(
    *, title: str = "", button: str = "", odds: bool = True, fill: bool = True
) -> Callable[[Function], Function]: ...
def rule(function: Any = None, /, *, title: str = "", button: str = "", odds: bool = True, fill: bool = True) -> Any:
    """Marks a typed function as a rule. It stays an ordinary function, so a test can call it with `Dice(faces=...)`."""

    def mark(marked: Function) -> Function:
        vars(marked)["rule_options"] = {"title": title, "button": button, "shows_odds": odds, "fills": fill}
        return marked

    if function is not None and not hasattr(function, "__code__") and not hasattr(function, "__wrapped__"):
        raise RollbookError('Put `@rule`, or `@rule(title="...")`, just above a `def`.')
    return mark(function) if function else mark


class Rule(NamedTuple):
    name: str
    title: str
    help: str
    function: Callable[..., object]
    fields: tuple[Field, ...] = ()
    sheets: Mapping[str, type[Sheet]] = {}
    pickers: tuple[Field, ...] = ()
    """The first sheet of a kind is the active character. For each further one, the reader picks another."""
    dice: str | None = None
    tables: str | None = None
    results: tuple[object, ...] = ()
    """Those that its return type lists."""
    button: str = ""
    shows_odds: bool = True
    fills: bool = True
    """Its fields take the active character's values of the same names."""
    makes: bool = False
    """It makes a new character, as far as can be told before it is played."""
    kinds_held: tuple[type[Sheet], ...] = ()
    """The kinds of character that its fields and its shared sheets hold."""

    @staticmethod
    def of(function: Callable[..., object], owner: type[Sheet] | None = None) -> "Rule":
        """Reads a marked function. `owner` is the sheet whose method it is."""
        inner: Any = function
        while hasattr(inner, "__wrapped__"):
            inner = inner.__wrapped__
        defaults, hints = _parameters(inner), get_type_hints(inner, include_extras=True)
        hints |= dict.fromkeys(list(defaults)[:1], owner) if owner else {}
        if untyped := [name for name in defaults if name not in hints]:
            raise RollbookError(f"{untyped[0]} has no type. Write, for example, `{untyped[0]}: int`.")
        kinds = {name: unwrapped(if_optional(hints[name]) or hints[name]) for name in defaults}
        sheets = {name: kind for name, kind in kinds.items() if isinstance(kind, type) and issubclass(kind, Sheet)}
        dice, tables = (next((name for name in kinds if kinds[name] is kind), None) for kind in (Dice, Tables))
        asked = [name for name in defaults if name not in (*sheets, dice, tables)]
        fields = tuple(field_of(name, hints[name], defaults[name]) for name in asked)
        if not sheets and any(field.choices for field in fields):
            raise RollbookError("These Choices come from a sheet, so the rule must take one.")
        options = dict(getattr(function, "rule_options", {}))
        held = kinds_held_by(
            [*fields, *(field for kind in sheets.values() for field in layout_of(kind).fields.values())]
        )
        if makes_characters(inner, unwrapped(hints.get("return")), [*sheets.values(), *held]):
            options |= {"makes": True, "fills": False, "shows_odds": False}
        return Rule(
            name=inner.__name__,
            title=options.pop("title", "") or label_of(inner.__name__),
            help=" ".join((inner.__doc__ or "").strip().partition("\n\n")[0].split()),
            function=function,
            fields=fields,
            sheets=sheets,
            pickers=_pickers(sheets, hints),
            kinds_held=held,
            dice=dice,
            tables=tables,
            results=tuple(option.value for option in options_of(unwrapped(hints.get("return")))),
            **options,
        )

    def with_rows(self, rows: Rows) -> "Rule":
        return self._replace(fields=tuple(with_rows(field, rows) for field in self.fields))


def actions_of(kind: type[Sheet]) -> dict[str, Rule]:
    """Reads a sheet's actions as rules, by name. The first sheet that each takes is the one that it is on."""
    layout = layout_of(kind)
    if layout.rules is None:
        actions = (item for item in layout.items if isinstance(item, Action))
        layout.rules = {name: Rule.of(function, kind)._replace(name=name) for name, function in actions}
    return layout.rules


def _parameters(function: Any) -> dict[str, Any]:
    """Gives each parameter's default. `inspect` would do this, but it would add to every reader's download."""
    code = function.__code__
    if code.co_flags & _VARIADIC or code.co_posonlyargcount:
        raise RollbookError("A rule's parameters must each have a name: no *args, **kwargs or /.")
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    given = zip(reversed(names[: code.co_argcount]), reversed(function.__defaults__ or ()), strict=False)
    return {**dict.fromkeys(names, NO_DEFAULT), **dict(given), **(function.__kwdefaults__ or {})}


def _pickers(sheets: Mapping[str, type[Sheet]], hints: Mapping[str, Any]) -> tuple[Field, ...]:
    pickers, seen = [], set()
    for name, kind in sheets.items():
        if kind is Sheet:
            raise RollbookError("Name your own subclass of Sheet as the parameter's type.")
        if kind in seen and kind.shared:
            raise RollbookError(f"{kind.__name__} is shared, so there is only one. Remove {name}.")
        if kind in seen:
            is_optional = bool(if_optional(hints[name]))
            pickers.append(Field(name, label_in(hints[name], name), "choice", "", is_optional=is_optional))
        seen.add(kind)
    return tuple(pickers)

"""Reads the layout of a sheet that is written as a Python class."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from numbers import Real
from typing import TYPE_CHECKING, Any, ClassVar, get_origin, get_type_hints

from rollbook.author_faults import authors_line, blaming_rules
from rollbook.dice import parse
from rollbook.errors import RollbookError
from rollbook.forms.annotations import NO_DEFAULT, extras_of, field_of, label_in, plain_default
from rollbook.forms.field import Field
from rollbook.forms.markers import RowRoll, is_rule
from rollbook.forms.renaming import renamings
from rollbook.forms.shown import shown
from rollbook.sheets.layout import Action

if TYPE_CHECKING:
    from rollbook.sheets.sheet import Sheet
from rollbook.sheets.layout import Derived, Item, Layout, Worked
from rollbook.sheets.lists import ListRules, RowButton
from rollbook.text.words import first_line

_MOST_READS_SHOWN = 8


def read_class(kind: "type[Sheet]", base: type) -> Layout:
    """Reads a sheet's layout from its class. `base` is `Sheet` itself, whose module imports this one."""
    if "__dataclass_fields__" in vars(kind):
        raise RollbookError("A Sheet makes its own fields. Remove `@dataclass`.")
    hints = {
        name: hint
        for name, hint in get_type_hints(kind, include_extras=True).items()
        if not name.startswith("_") and name not in kind._SETTINGS and ClassVar not in (hint, get_origin(hint))
    }
    if taken := [name for name in hints if name in vars(base)]:
        raise RollbookError(f"Every sheet has {taken[0]} already. Give the input another name.")
    members = {
        name: value for each in reversed(kind.__mro__[:-2]) for name, value in vars(each).items() if name[0] != "_"
    }
    items: list[Field | Derived | Action] = [_input(kind, name, hint) for name, hint in hints.items()]
    items += [_derived(name, one) for name, one in members.items() if isinstance(one, property | cached_property)]
    items += [Action(name, member) for name, member in members.items() if is_rule(member)]
    layout = Layout(first_line(kind.__doc__ or kind.__name__).removesuffix("."), _arranged(items, kind.sections))
    layout.saved_as = vars(kind).get("saved_as")
    list(renamings(layout.fields.values()))  # refuses a name that is in use
    layout.hidden = set(_names(kind.hidden))
    if unknown := layout.hidden - {*layout.fields, *layout.derived}:
        raise RollbookError(f"`hidden` names {min(unknown)}, which is no input or property.")
    for name, hint in hints.items():
        field, rolls = layout.fields[name], [extra for extra in extras_of(hint) if isinstance(extra, RowRoll)]
        if field.most is not None:
            layout.maximums[name] = _maximum(field.most, layout, name)
        if field.kind == "list":
            layout.lists[name] = _list_rules(field, rolls, layout)
        elif rolls or field.slots:
            raise RollbookError(f"Slots and RowRoll are for a list, which {name} is not.")
    return layout


def _list_rules(field: Field, rolls: list[RowRoll], layout: Layout) -> ListRules:
    [record] = field.fields
    own = {*(column.name for column in record.fields), *dir(record.make)} if record.kind == "record" else set()

    def in_row(name: int | str) -> "Callable[[Sheet, Any], Any]":
        if isinstance(name, int):
            return lambda sheet, item: name
        if name not in (*own, *layout.fields, *layout.derived) or name == field.name:
            raise RollbookError(f"The rows of {field.name} use {name}, which neither they nor the sheet have.")
        return lambda sheet, item: getattr(item if name in own else sheet, name)

    def button(roll: RowRoll) -> RowButton:
        getters = {name: in_row(name) for name in parse(roll.expression).variables}
        return RowButton(*roll, lambda sheet, item: {name: get(sheet, item) + 0 for name, get in getters.items()})

    tops = {column.name: in_row(column.most) for column in record.fields if column.most is not None}
    capacity = _maximum(field.slots.capacity if field.slots else 0, layout, field.name)
    return ListRules(tops, tuple(map(button, rolls)), field.slots, capacity)


def _input(kind: "type[Sheet]", name: str, hint: Any) -> Field:
    field = field_of(name, hint, plain_default(kind._defaults.get(name, NO_DEFAULT)))
    if field.choices:
        raise RollbookError(f'On a sheet, the Choices of {name} can only name a table, as in Choices("Skills").')
    if field.kinds_held() and not kind.shared:
        raise RollbookError(f"Only a shared sheet can hold characters, as {name} does. Add `shared = True`.")
    if field.once:
        raise RollbookError(f"Once is for a rule's parameter. Have the rule return the sheet with {name} cleared.")
    return field


def _derived(name: str, member: "property | cached_property[Any]") -> Derived:
    """Reads a property. Its label may be in its return type, as in `-> Annotated[int, "IQ"]`."""
    getter = member.fget if isinstance(member, property) else member.func
    try:
        returns = get_type_hints(getter, include_extras=True).get("return")
    except NameError:  # a type that is imported only for the type checker
        returns = None
    explanation = first_line(member.__doc__ or "").removesuffix(".")
    return Derived(name, label_in(returns, name), partial(_work_out, name, explanation))


def _arranged(items: list[Field | Derived | Action], sections: Mapping[str, Sequence[str]]) -> list[Item]:
    """Puts items under their headings. What no section lists comes first."""
    unlisted = {item.name: item for item in items}
    listed: list[Item] = []
    for heading, names in sections.items():
        if unknown := [name for name in _names(names) if name not in unlisted]:
            raise RollbookError(f"The section {heading!r} names {unknown[0]}, which is unknown or is listed already.")
        listed += [heading, *map(unlisted.pop, _names(names))]
    return [*unlisted.values(), *listed]


def _names(names: Sequence[str]) -> Sequence[str]:
    """Reads a list of names, even `("secret")`, which is a string where a tuple of one was meant."""
    return [names] if isinstance(names, str) else names


def _maximum(most: int | str, layout: Layout, name: str) -> "Callable[[Sheet], int]":
    if isinstance(most, int):
        return lambda _: most
    if most == name or most not in (*layout.fields, *layout.derived):
        raise RollbookError(f"{name} runs to {most}, which is no other input or property of the sheet.")

    def maximum(sheet: "Sheet") -> int:
        try:
            return int(getattr(sheet, most))
        except (TypeError, ValueError, RecursionError) as error:
            if authors_line(error):
                raise
            raise RollbookError(f"{name} runs to {most}, which gives no number.") from None

    return maximum


def _work_out(name: str, explanation: str, sheet: "Sheet") -> Worked:
    """Works out a property. Its working is its docstring or else, for a number, the inputs that it read."""
    sheet._reads.clear()
    with blaming_rules():
        value: Any = getattr(sheet, name)
    layout = sheet._layout
    reads = [(layout.fields[read], seen) for read, seen in sheet._reads.items() if read not in layout.hidden]
    if explanation or not isinstance(value, Real) or any(field.kind not in ("number", "track") for field, _ in reads):
        return Worked(value, explanation)
    inputs = [f"{field.label} {shown(seen)}" for field, seen in reads]
    return Worked(value, ", ".join(inputs[:_MOST_READS_SHOWN] + ["…"] * (len(inputs) > _MOST_READS_SHOWN)))

"""What a host can ask about rules and sheets.

A sheet is named by `{"class": name}` or `{"block": text}`, with its `page` and raw `values`.
"""

from collections.abc import Callable
from typing import Any

from rollbook.author_faults import blaming_rules
from rollbook.blocks.sheet import compile_block
from rollbook.dice import Dice
from rollbook.errors import RollbookError
from rollbook.rules.bars import odds_json
from rollbook.rules.library import Library
from rollbook.rules.play import FormError, RuleCall, form_of, sheets_for
from rollbook.rules.rule import Rule
from rollbook.sheets.sheet import Sheet, layout_of
from rollbook.sheets.starting_values import offered_values, starting_rolls
from rollbook.sheets.view import view
from rollbook.tables.by_name import Shelf, Tables
from rollbook.text.numbers import whole_numbers

Json = dict[str, Any]


def action_of(kind: type[Sheet], name: str) -> Rule:
    """An action as a rule. Its first sheet is the one that it is on."""
    for item in layout_of(kind).items:
        if isinstance(item, Rule) and item.name == name:
            return item if item.sheets else item._replace(sheets={"sheet": kind})
    raise RollbookError(f"{layout_of(kind).title} has no action {name}.")


class RuleOperations:
    def __init__(self, library: Library, shelf: Shelf) -> None:
        self._library = library
        self._shelf = shelf

    def by_name(self) -> dict[str, Callable[[Json], Json]]:
        return {
            "play": lambda request: self._call(request, self._play),
            "rule odds": lambda request: self._call(request, lambda call, _: odds_json(call.odds())),
            "choices": self._choices,
            "sheet": self._view,
            "starting rolls": self._start,
            "offer": self._offer,
        }

    def _kind(self, named: Json) -> type[Sheet]:
        return compile_block(named["block"]) if "block" in named else self._library.sheet(named["class"])

    def _sheet(self, named: Json) -> Sheet:
        with blaming_rules():
            return self._kind(named).from_raw(named["values"], Tables(self._shelf, named["page"]))

    def _rule(self, named: Json) -> Rule:
        return action_of(self._kind(named), named["action"]) if "action" in named else self._library.rule(named["rule"])

    def _call(self, request: Json, answer: Callable[[RuleCall, Json], Json]) -> Json:
        tables = Tables(self._shelf, request["page"])
        try:
            call = RuleCall(self._rule(request), request["values"], request["sheets"], tables)
        except FormError as error:
            return {"errors": error.errors}
        return {**answer(call, request), "marks": tables.marks()}

    @staticmethod
    def _play(call: RuleCall, request: Json) -> Json:
        faces = whole_numbers(request.get("faces", ""), "Each face") or None
        return call.play(request["seed"], faces, spare=True).to_json()

    def _choices(self, request: Json) -> Json:
        rule = self._rule(request)
        with blaming_rules():
            fields = form_of(rule, sheets_for(rule, request["sheets"], Tables(self._shelf, request["page"])))
        return {"fields": [field.to_json() for field in fields if field.choices]}

    def _view(self, request: Json) -> Json:
        sheet = self._sheet(request)
        return {**view(sheet), "marks": sheet.tables.marks()}

    def _start(self, request: Json) -> Json:
        rolled = starting_rolls(self._sheet(request), request["names"], Dice(request["seed"]))
        return {
            "changes": {field.name: value for field, value, _ in rolled},
            "text": "\n".join(f"{field.label}: {roll}" for field, _, roll in rolled),
        }

    def _offer(self, request: Json) -> Json:
        """A character's values for the form of a rule or a calculator."""
        form = request["form"]
        fields = self._rule(form).fields if "rule" in form else layout_of(self._kind(form)).fields.values()
        return {"values": offered_values(self._sheet(request), fields)}

from typing import Annotated, NamedTuple

import pytest

from rollbook import RollbookError, Sheet, Was
from rollbook.author_faults import SourceError
from rollbook.blocks.sheet import compile_block
from rollbook.forms.renaming import renamings
from rollbook.sheets.sheet import layout_of

BLOCK = "Hand\nBrawn: number\nNerve: number\nLift = @brawn\nKit: list of Item, Weight (number)\n"


def renamed(kind):
    return list(renamings(layout_of(kind).fields.values()))


def test_a_block_declares_earlier_labels_of_inputs_and_columns():
    kind = compile_block(BLOCK + "Kit.Weight was Bulk\nbrawn WAS Sinew, Raw might\nKit was Gear")
    assert renamed(kind) == [
        ((), "sinew", "brawn"),
        ((), "raw_might", "brawn"),
        ((), "gear", "kit"),
        (("kit",), "bulk", "weight"),
    ]


def test_a_label_may_still_hold_the_word_was():
    assert list(layout_of(compile_block("Diary\nWhat was lost: text\nIt was = 1")).fields) == ["what_was_lost"]


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("Sinew was Brawn", 6, "no input called Sinew"),
        ("Lift was Heft", 6, "no input called Lift"),
        ("Brawn.Weight was Bulk", 6, "no input called Brawn.Weight"),
        ("Brawn was Nerve", 6, "since Nerve has that name"),
        ("Kit.Weight was Item", 6, "since Item has that name"),
        ("Brawn was Sinew\nNerve was Sinew", 7, "since Brawn has that name or had it"),
    ],
)
def test_an_earlier_label_that_could_misplace_a_value_is_refused_with_its_line(lines, line, words):
    with pytest.raises(SourceError, match=words) as caught:
        compile_block(BLOCK + lines)
    assert caught.value.line == line


def test_a_class_declares_earlier_names_and_what_it_is_saved_as():
    class Item(NamedTuple):
        weight: Annotated[int, Was("bulk")] = 0

    class Hand(Sheet):
        saved_as = "crew.Hand"
        brawn: Annotated[int, Was("sinew"), Was("might")] = 1
        kit: tuple[Item, ...] = ()

    class Mate(Hand):
        pass

    class Muddle(Hand):
        sinew: int = 0

    assert renamed(Hand) == [((), "sinew", "brawn"), ((), "might", "brawn"), (("kit",), "bulk", "weight")]
    assert (layout_of(Hand).saved_as, layout_of(Mate).saved_as) == ("crew.Hand", None)
    with pytest.raises(RollbookError, match="Sinew has that name"):
        layout_of(Muddle)

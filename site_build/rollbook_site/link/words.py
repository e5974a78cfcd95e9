"""The words that tell what a result asks for."""

from rollbook_site.detect.vocabulary import any_of, listed, one_of


def _listed(kind: str) -> str:
    return listed(kind, "results")


AGAIN = any_of(_listed("again"))
IGNORING = any_of(_listed("ignoring"))
THIS_TABLE = any_of(_listed("this_table"))
INSTEAD = any_of(_listed("instead"))
LATER = any_of(_listed("later"))
ON_OUTCOME = any_of(_listed("on_outcome"))
ADVANTAGE = any_of(_listed("advantage"))
PICKING = any_of(_listed("picking"))
MAY = any_of(_listed("may"))
CHOOSING = any_of(_listed("choosing"))
OTHER_ROLL = any_of(_listed("other_roll"))
GEAR_COLUMN = any_of(_listed("gear_column"))
SUFFERED = any_of(_listed("suffered"))
STAT_LINE = any_of(_listed("stat_line"))
SEE = any_of(_listed("see"))
IF = any_of(_listed("if"))
NOT = any_of(_listed("not"))
CHANCE = any_of(_listed("chance"))
ONE_OF = any_of(_listed("one_of"))
EVERY_TABLE = any_of(_listed("every_table"))

# Other modules build these into patterns of their own.
PERIOD = one_of(_listed("period"))
OR = one_of(_listed("or"))
BUT = one_of(_listed("but"))
RATE = one_of(_listed("rate"))
BEFORE_NAME = one_of(_listed("before_name"))
ARTICLE = one_of(_listed("article"))
WITH = one_of(_listed("with"))
ON = one_of(_listed("on"))
THEN = one_of(_listed("then"))
ADDING = one_of(_listed("adding"))
SUBTRACTING = one_of(_listed("subtracting"))
MODIFIER = one_of(_listed("modifier"))
OUTCOMES = one_of(_listed("outcomes"))

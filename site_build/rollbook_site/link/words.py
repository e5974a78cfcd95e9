"""The words that tell what a result asks for, by language. `~` is a space, and `*` ends a stem."""

from rollbook_site.detect.vocabulary import any_of, one_of

_SPACED: dict[str, dict[str, str]] = {
    "en": {
        "again": "again re-?roll another~roll a~second~time once~more",
        "this_table": "(?:on|from)~(?:this|the~same)~(?:table|list|chart|column)",
        "ignoring": r"""ignor* disregard* exclud* except discard*
            re-?roll(?:ing|s)?~(?:any|all|further|this|duplicate|result|\d)*""",
        "instead": "alternatively otherwise optionally or~(?:else~)?roll",
        "or": "or",
        "but": "and but",
        "later": r"tomorrow later daily (?:in|after)~\S+~(?:round|turn|minute|hour|day|week|month|year)s?",
        "on_outcome": r"on~an?~(?:fail\w*|success\w*|hit|miss|\d+)",
        "advantage": "(?:dis)?advantage",
        "picking": "choose pick select",
        "may": "may can",
        "choosing": """higher highest lower lowest better best worse worst either choose pick advantage
            disadvantage""",
        "other_roll": "damage attacks? saves? checks? tests? initiative dice die your their his her its all any failed",
        "gear_column": "damage dmg attacks? weapons? hd hit~dic?e usage die",
        "suffered": "takes? taking suffers? loses? losing",
        "stat_line": "hp armou?r bulky paws? hands? str dex wil",
        "see": "see",
        "period": "rounds turns minutes hours watches days weeks months years",
        "rate": "per each every",
        "before_name": "on for from and",
        "article": "the",
        "with": "with using at",
        "on": "on",
        "then": "and then to",
        "adding": "add adding plus",
        "subtracting": "subtract subtracting minus",
        "modifier": "modifier bonus penalty dm to~(?:the|your|this|that)~(?:die~)?(?:roll|result|total)",
        "outcomes": "(?:the~|both~)?results both them together",
        "if": "if when whenever unless only optional optionally sometimes",
        "not": "no not never without avoid*",
        "chance": "chances?",
        "one_of": """one~of either (?<!or~)(?:choose|pick|select)(?!~or|,) based~on appropriate relevant corresponding
            matching depending according""",
        "every_table": "(?:each|all)~(?:of~)?(?:the~|these~)?(?:\\w+~){0,2}tables?",
    },
    "de": {
        "again": "nochmals? erneut neu",
        "this_table": "auf~(?:dieser|derselben)~(?:tabelle|liste)",
        "choosing": "höhere*",
        "gear_column": "schaden",
        "suffered": "nimm* erleide*",
        "instead": "alternativ ansonsten sonst",
        "or": "oder",
        "but": "und aber",
        "chance": "wahrscheinlichkeit",
        "see": "siehe",
        "rate": "pro",
        "before_name": "auf für",
        "article": "der die den",
        "with": "mit",
        "on": "auf",
        "then": "und dann",
        "if": "wenn falls nur",
        "not": "nicht kein* ohne",
        "one_of": "wähle* passende* entsprechende* je~nach",
    },
    "fr": {
        "again": "relance[rz]? nouveau",
        "this_table": "(?:sur|dans)~cette~table",
        "choosing": "meilleur*",
        "gear_column": "dégâts",
        "suffered": "subi*",
        "instead": "sinon",
        "or": "ou",
        "see": "voir",
        "before_name": "sur dans",
        "article": "la le les",
        "with": "avec",
        "on": "sur",
        "then": "et puis",
        "if": "si lorsque seulement",
        "not": "pas sans aucun*",
        "one_of": "choisis* selon appropriée? correspondante?",
    },
    "es": {
        "again": "nuevo otra~vez",
        "this_table": "en~esta~tabla",
        "choosing": "mayor",
        "gear_column": "daño",
        "suffered": "sufre*",
        "or": "o",
        "see": "ver véase",
        "before_name": "en",
        "article": "el la",
        "with": "con",
        "if": "si cuando",
        "not": "no sin",
        "one_of": "elige según correspondiente",
    },
    "pt": {
        "again": "novamente de~novo",
        "this_table": "nesta~tabela",
        "gear_column": "dano",
        "before_name": "na em",
        "with": "com",
        "if": "quando caso",
        "not": "não sem",
    },
    "it": {"again": "nuovo", "this_table": "su~questa~tabella", "before_name": "su sulla", "with": "con"},
    "pl": {"again": "ponownie", "this_table": "(?:w|na)~tej~tabeli", "see": "patrz", "if": "jeśli jeżeli"},
    "ru": {
        "again": "снова ещ[её]~раз заново переброс*",
        "this_table": "по~этой~таблице",
        "ignoring": "игнор*",
        "gear_column": "урон",
        "see": "см",
        "before_name": "по на",
        "if": "если когда",
        "not": "не без",
    },
}
_UNSPACED: dict[str, dict[str, str]] = {
    "ja": {"again": "再度 もう一度 振り直", "ignoring": "無視"},
    "zh": {"again": "重[掷擲]", "ignoring": "忽略"},
}


def _listed(kind: str, languages: dict[str, dict[str, str]] = _SPACED) -> str:
    return " ".join(words.get(kind, "") for words in languages.values())


AGAIN = any_of(_listed("again"), _listed("again", _UNSPACED))
IGNORING = any_of(_listed("ignoring"), _listed("ignoring", _UNSPACED))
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

"""The words that count as evidence, in the languages that detection knows."""

import re
from functools import lru_cache

UNSPACED = "\u0e00-\u0eff\u1100-\u11ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
"""Scripts that put no space between a word and a number: Thai, Lao, Japanese, Chinese and Korean."""


def one_of(words: str) -> str:
    """A pattern for any in a list of space-separated patterns. `~` is a space."""
    return "(?:" + "|".join(words.split()).replace("~", " ") + ")"


def any_of(spaced: str, unspaced: str = "") -> re.Pattern[str]:
    """Matches any whole word of the first list, where `*` ends a stem, or any text of the second."""
    whole = one_of(spaced).replace("*", r"\w{0,12}")
    return re.compile("|".join([rf"\b{whole}\b", *unspaced.split()]), re.IGNORECASE)


_ROLL = any_of(
    """(?:re-?)?roll(?:s|ed|ing)? throws? (?:aus|er|ge)?würf(?:el|le)* wirf \\w{0,12}wurf lance[rz]? jets? jette[rz]?
    jetez tire[rz] tirage tira tirad(?:a|as) tirar tirate tiro lanza* lancia* rol(?:e|a|ar|agem) jog(?:ue|ar|ada)
    rzu[tć]* rzuc* hoď* hod(?:it|u|em)? брос* кин(?:ьте|уть|ь) кида* кидок zar~at* slå* rul gooi* worp heit[äto]*
    dobj* dobás*""",
    "振[るっりれ] ロール 出目 掷 擲 投骰 굴[려리림]",
)


@lru_cache(maxsize=8)
def roll_words(extra: tuple[str, ...]) -> re.Pattern[str]:
    """Words that tell the reader to roll, with a book's own cue words."""
    own = (rf"(?<![^\W{UNSPACED}]){re.escape(word)}(?![^\W{UNSPACED}])" for word in extra)
    return re.compile("|".join([_ROLL.pattern, *own]), re.IGNORECASE)


# What a table is, and whether it is rolled on
DIE = any_of(
    "die dice percentiles? würfel dés? dados? dadi kość kostk* кубик* кост[ьи] zar tärning* terning* noppa",
    "ダイス 骰 주사위 🎲 ^[dwk]$",
)
RANDOM = any_of(
    "random(?:ly)? zufäll* zufalls* aléatoire* hasard aleat[oó]ri* azar casual[ei] losow* случайн*", "ランダム 随机"
)
TABLE = any_of(
    """tables? charts? lists? \\w{0,20}tabell* tableau* tablas? tabel* tabulk* таблиц* tablo* taulu*
    listes? listas?""",
    "表 표",
)
BELOW = any_of(
    "below following consult* folgend* unten suivant* dessous siguiente* seguinte* seguent* poniż* ниже", "以下"
)
NUMBER_LABEL = any_of(
    """results? outcomes? faces? checks? total sum no nr num number ergebnis résultat resultado risultato wynik
    результат""",
    "^[#№%]$ 結果 结果",
)
WEIGHT = any_of("weights? weighting gewicht* poids peso waga вес")
REST = any_of(
    """miss fail(?:ure|s)? otherwise else other (?:anything|everything)~else any~other(?:~result|~roll)? lower less
    sonst fehlschlag misserfolg sinon échec fallo fracaso falha fallimento porażka провал иначе"""
)
ODDS = any_of("chances? odds probabilit* percent*", "%")
MODIFIER = any_of("mods? modifi* dms? bonus* penalt* adjustments? malus modyfikator* модификатор*", "修正")
CAREER = any_of(
    """personal~development (?:service|specialist)~skills ^specialist$ adv(?:anced|\\.)?~education
    skills~(?:and|&)~training muster(?:ing)?[-~]out (?:material|cash)~benefits?"""
)
POOL = any_of("pools? highest number~of~dice dice~equal")
PROCEDURE = any_of(
    """steps? in~(?:this~|the~following~)?order sequence procedures? phases? checklist contents
    ^how~to these~rules answer~the(?:se)? map~key ^legend$
    schritte? reihenfolge ablauf étapes? pasos?
    passos? krok* шаг*""",
    "手順 步骤 then:$",
)
STEP = any_of(
    """first then next finally choose pick select decide determine calculate note record write assign roll buy declare
    describe resolve repeat compare add subtract apply wähle bestimme notiere würfle choisis* lance[rz]? elige tira
    wybierz rzuć выбер* брос*"""
)
OUTCOME = any_of(
    """success* succeed* fail* miss (?:weak|strong)~hit partial (?:miss|teil)?erfolg* fehlschlag réussite succès échec
    éxito fallo fracaso sucesso falha sukces porażka успех* провал*""",
    "成功 失敗 失败",
)
ADJUST = any_of(
    """add(?:s|ing)? subtract* plus minus modifi* dms? bonus* penalt* apply* addier* modifikator* ajoute* suma* añad*
    some dodaj* прибав* добав*""",
    "修正 加[算え]",
)
CONDITION = any_of(
    """if when whenever unless after upon until may can could each every once~per e\\.g wenn falls kann si peut puede
    jeśli если next~time do~not don['’]t never"""
)


# What dice and tables are for
OTHER_USE = any_of(
    """damage(?!~types?) initiative hit~points hp schaden dégâts daño iniciativa obraże* inicjatyw* урон* инициатив*"""
)
NO_DICE = any_of("zero 0d? no~dice")
OTHER_PURPOSE = re.compile(
    rf" (?:(?:\w+ ){{0,2}}{OTHER_USE.pattern}"
    r"|(?:times|to hit|under|against|for each (?:abil|attr|stat|characteri)\w*)\b)",
    re.I,
)
PLUS_NAME = re.compile(
    r" ?(?:\+|[-−–] ?(?=[^\W\d])|±|plus\b|minus\b)|,? (?:and |then )?(?:add|subtract|modif)", re.IGNORECASE
)
ADD_TO_ROLL = re.compile(
    r"\b(?:add|subtract|apply)\w* [^.]{1,80}\b(?:to|from) (?:the|this|your) (?:\w+ )?(?:roll|result|die|total)", re.I
)
ON_A_FACE = re.compile(r"[:;,.]? +on an? 1\b", re.IGNORECASE)
ROLL_AS_NOUN = re.compile(r"\b(?:each|every|any|failed|successful|attack|damage|skill) rolls?\b(?! on)", re.IGNORECASE)
OWN_POOL = any_of(r"(?:number~of|as~many)~(?:dice|d\d+s?) (?:dice|d\d+s?)~equal (?:dice|your)~pool")
DIE_EACH = re.compile(r"\b(?:die|1?d\d{0,2}) (?:for each|per) (?!column|table|player|character|day|hour|watch)", re.I)
KEEP_LOWEST = any_of("(?:keep|tak|us|read)*~the~(?:single~)?(?:lowest|worst)(?!~(?:of~your|attr|abil|stat|rat))")
OWN_DIE = re.compile(r"\broll (?:your|their) (?:\w+ ){1,2}die\b", re.IGNORECASE)
ROLL_FOR = re.compile(r"Roll (?:for|to see|to find) [^,:]{1,60}:")
TO_DECIDE = re.compile(r"\W*\Z| to (?:determine|decide|find|generate|pick|see wh)")
ALTERNATIVE = re.compile(r"(?:,| ?/|,? or\b| (?:by|at|in|if|when|during)\b)")
COMPARED = any_of("against compar* under to~hit meet beat")
EACH = any_of("each every per")
CHOOSE = any_of(
    "choose pick select ideas? examples? suggestions? inspiration wähle choisis* elige escolha wybierz выбер*"
)

# What columns are called
SITUATION = any_of(
    """spring summer autumn fall winter dry wet day night daytime nighttime dawn dusk morning evening forests? woods?
    desert swamps? marsh mountains? hills? plains? grassland jungle arctic tundra coast* sea ocean river lake city town
    village urban rural road wilderness underground dungeon countryside male female masculine feminine men women easy
    medium hard common uncommon rare human elf elves elven dwarf dwarves dwarven halfling orc north south east west
    frühling sommer herbst tag nacht printemps été automne hiver jour nuit primavera verano verão otoño outono
    invierno inverno весна лето осень зима""",
    "^[春夏秋冬昼夜]$",
)
INDEPENDENT = any_of(
    """first second third last prefix suffix start end adjectives? nouns? verbs? surnames? forenames? given family
    appearance quirks? wants? mannerisms? personality motivation goals? traits? virtues? vices? flaws? ideals? bonds?
    physique hair clothing voice secrets? relationships? occupation action theme subject descriptor focus
    eyes skin face build job profession"""
)
DEPENDENT = any_of("effects? descriptions? notes? costs? prices? values? damage details? results? meaning")


# Words that other modules build into patterns of their own
OR = one_of("or and & oder und ou et o y e lub i или и nebo of eller veya")
LESS = one_of(
    "less lower under below fewer worse weniger niedriger moins menos meno mniej меньше менее ниже minder mindre"
)
MORE = one_of("more higher over above greater better up mehr höher plus más mais più więcej больше более выше meer mer")
COLUMN = one_of(r"column spalte colonne columna coluna colonna kolumn\w* столб\w* колонк\w*")
PICK_COLUMN = any_of(
    f"""(?:use|choose|pick|select|find|consult|check|read|under|wähle|choisis*|elige)~(?:\\w+~){{0,3}}{COLUMN}
    {COLUMN}~(?:for|that|which|matching|corresponding) (?:appropriate|relevant|matching|correct|which)~{COLUMN}"""
)

COUNTS = {
    word: count
    for count, words in enumerate(
        (
            "one once single einmal une una uma raz",
            "two twice zwei beiden zweimal deux dos duas due dwa dwiema dwoma dwukrotnie два дважды",
            "three thrice drei dreimal trois tres três tre trzy три трижды",
            "four viermal quatre cuatro quatro",
            "five",
            "six",
        ),
        1,
    )
    for word in (str(count), *words.split())
}

_SENTENCE_END = re.compile(r"(?<=[.!?;])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？])")


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence]


def sentence_around(text: str, start: int, end: int, reach: int = 160) -> tuple[str, str]:
    """What a sentence says before and after `[start:end]`."""
    before = _SENTENCE_END.split(text[max(0, start - reach) : start])[-1]
    return before, _SENTENCE_END.split(text[end : end + reach], maxsplit=1)[0]

"""The words that change dice or rule them out."""

from rollbook_site.detect.vocabulary import any_of, one_of

KEEP = any_of(
    """us(?:e|es|ing) tak(?:e|es|ing) keep* read* pick* choos* select* nimm nehm* behalt* gard* conserv* pren*
    qu[eé]da* mant[eé]n* tieni wybierz zachowaj остав* выбер* возьми*"""
)
ADD = any_of("add* sum* total*")
DROP = any_of(
    """drop* discard* remov* ignor* minus streich* retir* enl[eè]v* [ée]cart* descart* elimin* scart* odrzu* отбро*
    убер*"""
)
HIGH = any_of(
    """highest higher high best better largest larger top höchste* höhere* beste* bessere* meilleur* haut* élevé*
    alt[oa]s? mayor(?:es)? mejor(?:es)? maior(?:es)? najwyższ* wyższ* наибольш* больш* лучш*"""
)
LOW = any_of(
    """lowest lower low worst worse smallest smaller niedrig* schlechte* pire* bas faible* baj[oa]s? menor(?:es)?
    peor(?:es)? baix[oa]s? bass[oi] najniższ* niższ* наименьш* меньш* худш*"""
)
FILLER = any_of("and then but only just the und nur den die das et puis le les plus y e el los o il más mais più i и")
# Any other word after "the highest" is what it describes, as in "the best weapon".
AFTER_HIGHEST = any_of(
    """die dice rolls? results? numbers? values? faces? ones? totals? of~the(?:m|se|~two|~three|~four|~dice|~rolls)
    (?:and|or)(?!~(?:the~)?(?:high|low)) as for to from each then when if in on würfel* wurf ergebnis* und dés?
    résultats? et dados? resultados? y e wynik* kość kości i результат* кубик* и"""
)
DENIAL = any_of(r"add* sum* total* not never \w+n['’]t unlike other~games")
SEVERAL_DICE = any_of(r"pools? several (?:number|handful)~of~(?:dice|d6s?) (?:dice|d6s?)~equal d(?:ie|6)~for~each")
ENGLISH = any_of("the and with you your this that from are has have when each roll room area see")
PLACE = one_of(
    r"room area hex cell square vitamin figure fig\. section appendix module sector zone deck gate model raum"
)
PRODUCT = one_of("[Ss]ystem Modern SRD Fantasy Future Engine Licen[cs]e")
AMMUNITION = one_of("arrows bolts quarrels bullets darts")
LEVEL = one_of("level lvl tier rank niveau stufe nivel")
UNIT = one_of("round turn min minute hour day week month year feet yard mile damage gold coin")

"""The words that tell what a result asks for."""

from rollbook_site.detect.vocabulary import any_of, one_of

AGAIN = any_of(
    """again re-?roll another~roll a~second~time once~more nochmals? erneut neu relance[rz]? nouveau nuevo
    otra~vez novamente de~novo nuovo ponownie снова ещ[её]~раз заново переброс*""",
    "再度 もう一度 振り直 重[掷擲]",
)
IGNORING = any_of(
    """ignor* disregard* exclud* except re-?roll(?:ing|s)?~(?:any|all|further|this|duplicate|result|\\d)* discard*
    игнор*""",
    "無視 忽略",
)
CHOOSING = any_of(
    """higher highest lower lowest better best worse worst either choose pick advantage disadvantage höhere*
    meilleur* mayor"""
)
OTHER_ROLL = any_of("damage attacks? saves? checks? tests? initiative dice die your their his her its all any failed")
GEAR_COLUMN = any_of("damage dmg attacks? weapons? hd hit~dic?e usage die schaden dégâts daño dano урон")
SUFFERED = any_of("takes? taking suffers? loses? losing nimm* erleide* subi* sufre*")
STAT_LINE = any_of("hp armou?r bulky paws? hands? str dex wil")
SEE = any_of("see siehe voir ver véase patrz см")
PERIOD = one_of("round turn minute hour watche? day week month year")
BEFORE_NAME = one_of("on for from and auf für sur dans en na em su sulla по на")
ARTICLE = one_of("the der die den la le les el")

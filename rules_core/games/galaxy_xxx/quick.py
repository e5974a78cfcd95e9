"""Galaxy XXX: the eight steps of creation, rolled in one tap."""

from collections.abc import Sequence

from rollbook import Dice, Tables, rule

from .parts import Gear, Item, Power, Specialty, listed, names
from .voyeur import DETAILS, ISSUED, KINKS, PERSONAL_ITEMS, STARTING_RANK, TRAIT_POINTS, TRAITS, Voyeur

BEST_SPECIALTY = 3


def _pick(dice: Dice, items: Sequence[Item]) -> Item:
    return items[int(dice.roll(f"1d{len(items)}").total) - 1]


def _several(dice: Dice, tables: Tables, table: str, count: int) -> list[str]:
    return tables.draw(table, dice, count=count, repeats=False).results


def _with_species(hero: Voyeur, dice: Dice) -> Voyeur:
    species = _pick(dice, hero.tables.rows("Species bonuses"))
    hero = hero.replace(species=species, species_bonus=_pick(dice, ("Focused", "Split")))
    return hero.replace(benefits=(_pick(dice, hero.own_benefits()),))


def _with_traits(hero: Voyeur, dice: Dice) -> Voyeur:
    points = dict.fromkeys(map(str.lower, TRAITS), 1)
    while sum(points.values()) < TRAIT_POINTS:
        points[_pick(dice, [trait for trait, rank in points.items() if rank < STARTING_RANK])] += 1
    return hero.replace(**points)


def _with_powers(hero: Voyeur, dice: Dice) -> Voyeur:
    ranks = dict.fromkeys(hero.tables.rows("Powers"), 0) | {power.name: power.rank for power in hero.powers}
    for _ in range(hero.power_points_left):
        ranks[_pick(dice, [power for power, rank in ranks.items() if rank < STARTING_RANK])] += 1
    return hero.replace(powers=[Power(power, rank) for power, rank in ranks.items() if rank])


def _with_specialties(hero: Voyeur, dice: Dice) -> Voyeur:
    """The free ones, and then a rank for each bonus point that is left."""
    skills: list[Specialty] = []
    for trait in TRAITS:
        samples = listed(hero.tables.look_up("What Traits cover", trait, "Sample Specialties").text)
        samples = [hero.powers[0].name if sample == "One Power" else sample for sample in samples]
        for _ in range(hero.open_slots(trait)):
            skills.append(Specialty(_pick(dice, [one for one in samples if one not in names(skills)]), trait))
    for _ in range((hero.budget() - sum(hero.purchases().values())) // hero.cost("Specialty")):
        place = _pick(dice, [place for place, skill in enumerate(skills) if skill.rank < BEST_SPECIALTY])
        skills[place] = skills[place]._replace(rank=skills[place].rank + 1)
    return hero.replace(specialties=skills)


def _with_raise(hero: Voyeur, dice: Dice) -> Voyeur:
    return hero.replace(raises=(_pick(dice, [trait for trait in TRAITS if hero.trait(trait) <= STARTING_RANK]),))


@rule(title="A Voyeur in one tap", odds=False)
def quick_voyeur(dice: Dice, tables: Tables) -> Voyeur:
    """Every point is spent. Change what you like on the sheet, and then tick “Creation is finished”."""
    personal = _several(dice.part("Gear"), tables, "Personal items", PERSONAL_ITEMS)
    hero = Voyeur.from_raw({}, tables).replace(
        name=tables.draw("Voyeur names", dice.part("Name")).text,
        presentation=_pick(dice.part("Presentation"), ("Masculine", "Feminine", "Androgynous")),
        body=_pick(dice.part("Body"), ("Male", "Female", "Androgynous", "Hermaphrodite")),
        orientation=_pick(dice.part("Orientation"), tables.rows("Orientations")),
        details=", ".join(_several(dice.part("Details"), tables, "Sample Details", DETAILS)),
        kinks=", ".join(_several(dice.part("Kinks"), tables, "Sample Details", KINKS)),
    )
    hero = _with_traits(_with_species(hero, dice.part("Species")), dice.part("Traits"))
    hero = _with_powers(_with_raise(hero, dice.part("Traits")), dice.part("Powers"))
    hero = _with_specialties(hero, dice.part("Specialties"))
    return hero.replace(
        gear=[hero.with_components(item, dice.part("Gear")) for item in (*ISSUED, *map(Gear, personal))]
    )

"""A small book whose characters are spread over linked pages."""

CALLINGS = """
# Callings

## Callings

| d4 | Calling | Wage |
|---|---|---|
| 1 | [Lamplighter](callings/lamplighter.md) | 2 |
| 2-3 | [Rat-catcher](callings/rats.md) | 3 |
| 4 | [Sweep](callings/others.md#sweep) | 1 |

## Lodgings

| Grit | Luck | Lodging | Comfort |
|---|---|---|---|
| 1 | 1-3 | Doorway | A sack, torn |
| 1 | 4-6 | Cellar | A candle |
| 2 | 1-3 | Garret | A stove |
| 2 | 4-6 | Barge | A cat |

## Rent

| Grit | Summer | Winter |
|---|---|---|
| 1 | 3 | 5 |
| 2+ | 4 | 9 |
"""
LAMPLIGHTER = """
# Lamplighter

## Names

Wick, Tallow, and Ember.

## Kit

- 2d6 Pennies
- Pole (d6, *long*)
- Oil (d4 uses)

## What did you see from the ladder? Roll d4:

| d4 | Sight |
|---|---|
| 1-2 | A theft |
| 3-4 | A ghost |

## Keepsake

| d4 | Keepsake |
|---|---|
| 1-2 | A moth |
| 3-4 | A lens |
"""
# Its one table is what a plain draw on the link would give.
RATS = """
# Rat-catcher

**Names:** Nip; Tatter, the Younger

**Kit**

1. 3d4 traps
2. d8 cudgel

| d4 | Who bit you? |
|---|---|
| 1-2 | A rat |
| 3-4 | A client |
"""
OTHERS = """
# Others

## Mudlark

### Names

Silt, Shingle, Wrack

## Sweep

| Names | Kit |
|---|---|
| Soot | Brush |
| Flue | |

### Worst chimney

| d4 | Chimney |
|---|---|
| 1-2 | The bakery |
| 3-4 | The gaol |
"""
MAKER = """
New hand (fills Hand)
Calling (selectable): [Callings: Calling]
Name (editable): [Names in @calling]
Grit: [d2]
Kit: Cap, [all Kit in @calling]
Story: [first table in @calling]
"""
SHEET = """
# Hands

```sheet
Hand
Name: text
Calling: text
Grit: 1 to 2
Luck: 1 to 6, start d6
Breath: track up to 2 + @grit
Pennies: 0 or more
Kit: list of Item, Weight (0 or more, start 1)
Story: text
Load = @kit.weight
```
"""
GUILD = {
    "tables.md": CALLINGS,
    "callings/lamplighter.md": LAMPLIGHTER,
    "callings/rats.md": RATS,
    "callings/others.md": OTHERS,
    "hands.md": SHEET,
}

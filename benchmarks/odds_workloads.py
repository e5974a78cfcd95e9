"""The expressions that are timed. This module imports nothing, so the browser's benchmark can use it too."""

ATTACK = "let @a = 2d20kh1; if(@a == 20, 4d6+4, if(@a+7 >= 16, 2d6+4, 0))"

# Timed beside icepool and dyce.
COMPARED = [
    "3d6",
    "100d6",
    "50d100",
    "4d6kh3",
    "10d10kh3",
    "20d20kh10",
    "100d10kh10",
    "10d6!",
    "30d10>=8",
    "{3d6+2d8+1d12}kh3",
    "10d10kh3 > 8d10kh4",
    "(1d6)d6",
    ATTACK,
    "tens(5d10+8d6)",
]

# Parsed and rolled beside d20, which reads these the same way.
ROLLED = ["1d20", "1d20+5", "2d20kh1+7", "4d6kh3", "8d6", "2d6ro<3+4", "3d6e6", "(1d8+4)*2", "1d8+2d6+3", "4d6mi2"]

# Rolls from real play, of other shapes than those that the fast algorithms were written for.
FURTHER = [
    "{1d8!,1d6!}kh1 + 1",  # a trait die and a wild die
    "({1d10!,1d6!}kh1 - 2) // 4",  # raises
    "1d8! + 1d6! > 2d6!",  # opposed exploding rolls
    "10d10!!kh5",  # roll and keep
    "7d10ro1!!kh4 >= 30",
    "12d10!cs>=8",  # ten-again
    "9d10!>=9cs>=8f1",
    "18d6!cs>=5",
    "repeat(6, 4d6kh3)kh1",  # the best of six ability scores
    "repeat(7, 4d6ro1dl1)dl1",
    "3d20dl1dh1 + 5",  # the middle die
    "{2d6+2d8+1d10+1d12}kh2",
    "6d6!kh3",
    "5d6!dl1",
    "floor((20d6 + 20d6) / 2)",
    "4d6ro<=2 + 6d8ro<=2 + 2d10 + 15",
    "repeat(8, if(1d20 + 7 >= 15, 1d8 + 4, 0))",  # a volley
    "(((20d6>=3)d6>=4)d6<5)d3",  # hit, wound, save and damage
    "let @r = 1d20; let @t = @r + 9; if(@t >= 30, 2 * (2d12 + 4), if(@t >= 20, 2d12 + 4, 0))",
    "let @r = 1d100; (@r <= 60) + (@r <= 30) + (@r <= 12)",
    "1000d6",
    "tens(4d10+6d6, 20)",
    "tens(8d10+12d6)",
]

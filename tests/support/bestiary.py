"""A small folder of like entries."""

BEASTS = {
    "Bat": ("Tiny beast", "1/4", "5 sp", "fly 30 ft."),
    "Bear": ("Large beast", "2", "12 gp", "40 ft."),
    "Ghoul": ("Medium undead", "1", "3 gp", "30 ft."),
    "Lich": ("Medium undead", "9", "1,000 gp", "30 ft."),
    "Rat": ("Tiny beast", "0", "8 cp", "20 ft."),
    "Shade": ("Medium undead", "1/2", "1 gp", "40 ft."),
    "Wolf": ("Medium beast", "1", "20 sp", "40 ft."),
    "Wyrm": ("Huge dragon", "10", "900 gp", "40 ft."),
}
_PAGE = "# {}\n\n*{}*\n\n**Challenge** {} (some XP)\n\n**Bounty** {}\n\n**Speed** {}\n"


def bestiary():
    pages = {f"beasts/{name}.md": _PAGE.format(name, *fields) for name, fields in BEASTS.items()}
    return pages | {"index.md": "# Home", "beasts/About.md": "# About\n\nThey bite."}

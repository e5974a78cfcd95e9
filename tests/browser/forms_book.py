"""The book that the tests of forms and of saves both play."""

from tests.browser import playing
from tests.browser.playing import button
from tests.support.books import build, write_book
from tests.support.rules import RULES

PAGES = {
    "rules.py": RULES,
    "index.md": """
        # Hero

        ```sheet
        Hero
        Name: text
        Charm: -3 to 3
        Luck: number, start 1d1 + 6
        Allure = 10 + @charm
        Grit: track up to 4
        Calm: yes or no
        Ills: any of Wet, Cold
        Role: one of Guide, Guard
        Gear: list of Item, Weight (number, start 1)
        Load = @gear.weight
        require @load < 5: Too heavy.
        Flirt: roll 1d1 + @allure
        Bleed: set Grit to @grit - 1
        ```

        ```rule
        haggle
        ```
    """,
    "pack.md": """
        # Pack

        ```sheet
        Porter
        Name: text, start [Porter names]
        Job: one from Jobs
        Wage = look up @job, Wage in Jobs
        Vigour: track up to 6
        Gear: list of Item, Uses (track), 4 slots (bulky 2), start Knife (d1), Rations (3 uses), Tent (bulky), Rope
        Arms: list of Weapon, Bonus (0 to 9, start 2), Hit (roll 1d1 + @bonus + @vigour), start Club
        Shove: roll 1d1
        ```

        ## Jobs

        | d4 | Job | Wage |
        |---|---|---|
        | 1-2 | Carter | 3 |
        | 3-4 | Docker | 5 |

        ## Porter names

        | d2 | Name |
        |---|---|
        | 1 | Ada |
        | 2 | Ada |
    """,
    "tolls.md": """
        # Tolls

        | Carts | Toll |
        |---|---|
        | 1-2 | 5 gp |
        | 3+ | 9 gp |

        ```calculator
        Gate
        Carts: 1 to 9
        Toll = look up @carts in Tolls
        ```

        ```rule
        salvage
        ```
    """,
    "wreck.md": "# Wreck\n\n| d2 | Find |\n|---|---|\n| 1 | Rope |\n| 2 | Tar |\n",
    "faults.md": "# Faults\n\nRoll 1d6.\n\n```rule\nfaulty\n```\n",
    "ward.md": "# Trades\n\n| Trade | Fee |\n|---|---|\n| Barber | 1 |\n| Leech | 2 |\n\n"
    "```sheet\nMedic\n```\n\n```rule\nheal\n```\n",
    "recruits.md": "# Recruits\n\n```rule\nenlist\n```\n",
    "rota.md": "# Rota\n\n```sheet\nRota\n```\n\n```rule\nrest\n```\n",
    "siege.md": "# Siege\n\n```rule\nbatter\n```\n\n```sheet\nSiege\n```\n\n```rule\nsend\n```\n",
}
SAVE = {"format": "rollbook-character", "version": 1, "sheet": "hero", "name": "", "values": {"name": "Ada"}}
KEY = "rollbook:/games/my-book/:character:hero:1"
FILL_STORAGE = (
    "for (let n = 0, size = 1 << 22; size; n++) try { localStorage[`x${n}`] = 'x'.repeat(size) } catch { size >>= 1 }"
)


def build_forms(tmp_path_factory):
    book = write_book(tmp_path_factory.mktemp("forms"), PAGES)
    return build(book, tmp_path_factory.mktemp("site"), "--rules", book / "rules.py", "--strict")


def field(page, label, widget="rb-sheet"):
    return playing.field(page.locator(widget), label)


def press(page, name):
    button(page, name).click()


def stored(page):
    return page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes(':character:')).sort()")


def with_storage(reader, records):
    return reader.store(records).open().page

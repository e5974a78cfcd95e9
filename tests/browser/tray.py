"""Works the tray as a reader does."""


def open_tray(reader, tab):
    reader.page.keyboard.press("Escape")
    reader.page.get_by_role("button", name="Dice tray").click()
    tray = reader.page.locator(".rb-tray")
    tray.get_by_text(tab, exact=True).click()
    return tray


def press(within, name):
    within.get_by_role("button", name=name, exact=True).first.click()

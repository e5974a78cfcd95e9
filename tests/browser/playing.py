"""Fills in and plays rules and sheets by their labels, as a reader does."""


def field(within, label):
    return within.get_by_label(label, exact=True).first


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def derived(page, name):
    return page.locator(f".rb-derived[data-name={name}] b")


def rule_form(page, title):
    return page.get_by_role("form", name=title, exact=True).first


def fill(within, values):
    for label, value in values.items():
        control = field(within, label)
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("(control) => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)


def play(reader, title, values=None, faces=""):
    """Fills in the rule with this title, and returns its result."""
    form = rule_form(reader.page, title)
    fill(form, (values or {}) | ({"Your own dice": faces} if faces else {}))
    return reader.tap(form.locator("[data-roll]"))

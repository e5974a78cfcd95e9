from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
FAULTS = """async () => {
  while (document.querySelector('[aria-busy=true]')) await new Promise(requestAnimationFrame);
  await Promise.all(document.getAnimations().map(({ finished }) => finished.catch(() => {})));
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const grave = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return grave.flatMap(({ id, nodes }) => nodes.map(({ html, any }) => `${id}: ${html} ${any[0]?.message}`));
}"""


@pytest.fixture(scope="module")
def site(starter_site):
    return starter_site


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_page_has_a_serious_fault_before_or_after_a_roll(new_reader, host, scheme):
    reader = new_reader(host, color_scheme=scheme)
    page = reader.page
    page.add_init_script(path=AXE)
    faults = []
    for go, path in ((reader.open, ""), (reader.follow_link, "tables/"), (reader.follow_link, "crew/")):
        faults += go(path).page.evaluate(FAULTS)
        for button in page.locator("article [data-roll]").all():
            page.keyboard.press("Escape")
            reader.tap(button)
        faults += page.evaluate(FAULTS)
    reader.tap("rb-roll")
    for panel, shown in (("Odds", ".rb-chart"), ("Options", ".rb-options")):
        reader.card.get_by_role("button", name=panel).click()
        page.wait_for_selector(shown)
        faults += page.evaluate(FAULTS)
    page.get_by_role("button", name="Dice tray").click()
    for tab in ("Rolls", "Find and pin", "Backup"):
        page.locator(".rb-tray").get_by_text(tab, exact=True).click()
        faults += page.evaluate(FAULTS)
    assert sorted(set(faults)) == []


def test_the_card_follows_its_button_in_the_order_of_tab(reader):
    page = reader.open().page
    focused = page.locator(":focus")
    reader.button("rb-roll").press("Enter")
    reader.result(0)
    assert reader.result(0) in page.locator("body > [role=status]").inner_text()
    names = []
    for _ in range(6):
        page.keyboard.press("Tab")
        names.append(focused.evaluate("(element) => element.ariaLabel ?? element.textContent"))
    assert [*names[:2], *names[3:]] == ["Copy", "Close", "Options", "Odds", "Roll again"]
    page.keyboard.press("Tab")
    assert not reader.card.is_visible()
    page.keyboard.press("Shift+Tab")
    assert focused.get_attribute("title") == reader.button("rb-roll").get_attribute("title")

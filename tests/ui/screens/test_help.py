import pytest

from redwinter.ui.screens import help as help_screen
from redwinter.ui.shared.manual import Manual, manual, parse_page

RULES = """
# Rules
## 8 Combat
- **8.2** Compare strengths, as at Tolvajärvi. See [saves](files.md#old-saves).
  1. A nested step.
- **8.5.1, 8.5.2** Retreats.

| Rule | Effect |
|---|---|
| 8.2 | In a table |
| 8.9 | Only in a table |

{filler}

### 20.10 Coordination
Ten, not one; compare 8.2.
""".format(filler="Filler.\n\n" * 80)
FILES = "# Files\n## Old saves\n8.3 is no rule here.\n\n```\ncode\n```"
MANUAL = Manual([parse_page("rules", RULES), parse_page("files", FILES)])


def text_at(place):
    return MANUAL.pages[place.page].blocks[place.block].text


@pytest.mark.parametrize(
    ("where", "start"),
    [
        ("8.2", "8.2 Compare"),
        ("8.2.7", "8.2 Compare"),
        ("8.5", "8.5.1, 8.5.2"),
        ("8.5.2", "8.5.1, 8.5.2"),
        ("8.9", "8.9 · Only"),
        ("8.3", "8 Combat"),
        ("8.0", "8 Combat"),
        ("20.10", "20.10"),
        ("files", "Files"),
        ("files.md#old-saves", "Old saves"),
    ],
)
def test_a_rule_or_link_leads_to_the_nearest_place(where, start):
    assert text_at(MANUAL.find(where)).startswith(start)


def test_search_forgives_case_and_accents_and_puts_headings_first():
    assert [text_at(place)[:3] for place in MANUAL.search("TOLVAJARVI compare")] == ["8.2"]
    assert [text_at(place)[:3] for place in MANUAL.search("saves")] == ["Old", "8.2"]


@pytest.fixture
def small_manual(monkeypatch):
    monkeypatch.setattr(help_screen, "manual", lambda: MANUAL)


@pytest.mark.usefixtures("small_manual")
def test_following_links_and_searching(driver):
    driver.app.open_help("20.10")
    driver.step()
    assert driver.shows("Ten, not one")
    driver.click("8.2")
    driver.click("saves")
    assert driver.shows("is no rule here")
    driver.press("Alt+Left")
    assert driver.shows("Compare strengths")
    driver.press("/")
    driver.type("ten not")
    driver.press("Enter")
    assert driver.shows("Ten, not one")


@pytest.mark.usefixtures("small_manual")
def test_a_link_in_a_dialog_opens_the_help_and_the_question_waits(driver):
    driver.app.ask("Attack?", "The odds are poor (8.2).")
    driver.step()
    driver.click("8.2")
    assert driver.shows("Compare strengths")
    driver.press("Esc")
    assert driver.shows("The odds are poor")


def test_every_page_that_ships_draws_and_its_links_lead_somewhere(driver):
    for page in manual().pages.values():
        driver.app.open_help(page.name)
        driver.press("End")
        assert driver.problems() == []
        links = {run.link for block in page.blocks for cell in block.cells for run in cell}
        for link in links:
            if not link.startswith(("http", "../")) and (".md" in link or link.startswith("#")):
                place = manual().find(link, page.name)
                assert place, f"{page.name}: {link}"
                assert place.block or "#" not in link, f"{page.name}: {link}"

"""Expected columns and modifiers are those of the printed charts."""

import shutil
from pathlib import Path
from random import Random

import pytest

from redwinter.resources import ASSETS
from redwinter.storage import folders
from redwinter.ui.screens.menu import MenuScreen
from tests.charts.test_files import FIXTURE


def keys(driver, text):
    """As a keyboard sends them: the press, and for a letter or sign its text too. Returns how many."""
    names = text.split()
    for name in names:
        driver.press(name)
        if len(name) == 1:
            driver.type(name.lower())
        elif name == "Space":
            driver.type(" ")
    return len(names)


@pytest.fixture
def aid(driver):
    driver.press("A")
    return driver


def log(driver):
    return [roll.result for roll in driver.screen.log.rolls]


def test_a_plain_combat_takes_six_keys_and_the_next_as_few(aid):
    aid.screen.rng = Random(1)  # its first dice are 2 and 5
    assert keys(aid, "1 2 Enter 5 Enter Enter") == 6
    assert aid.shows("2:1")
    assert aid.shows("2 + 5")
    assert keys(aid, "3 Tab 7 Enter 9 Enter") == 6
    assert log(aid) == ["Soviet Combat at 2:1: 1/1", "Soviet Combat at 1:3: 1/0"]
    assert aid.problems() == []


def test_it_shows_each_results_chance(aid):
    keys(aid, "1 9 Enter 2 D Shift+U")  # 8.3.1: 9:1 with 2L is still 6:1
    texts = aid.texts()
    assert "6:1" in texts
    assert texts[texts.index("0/4") + 1] == "30.6%"


def test_each_letter_shifts_six_against_six_as_the_chart_says(aid):
    cases = [
        (1, "", "1:1"), (1, "I", "1:2"), (1, "B", "1:2"), (1, "L", "4:1"), (1, "S L", "5:1"),
        (1, "I L", "1:2"), (1, "C", "2:1"), (1, "P", "1:2"), (1, "S P", "2:1"), (1, "D", "1:2"),
        (1, "M", "2:1"), (1, "M M", "1:2"), (1, "A", "2:1"), (1, "S A", "1:2"), (1, "T", "1:2"),
        (1, "S F", "3:1"), (1, "S O", "2:1"), (1, "R", "1:2"), (1, "S K", "4:1"), (1, "U U U U", "4:1"),
        (1, "S F S", "1:1"), (1, "R S", "1:1"), (2, "M", "3:1"), (2, "G", "1:2"), (2, "S G", "2:1"),
        (2, "S G L", "5:1"), (2, "C U", "1:1"),
        (1, "A V", "3:1"), (1, "S V D", "1:3"), (2, "S V Y", "2:1"),
    ]  # fmt: skip
    for page, typed, expected in cases:
        keys(aid, f"Ctrl+{page} 6 Enter 6 {typed}")
        assert aid.screen.roll.column == expected, (page, typed)
        keys(aid, "Esc A")


def test_each_letter_modifies_the_roll_as_the_chart_says(aid):
    cases = [
        (3, "4 C C L", 7), (3, "4 S L K", 8), (3, "4 D N", 1), (3, "4 Shift+N", 2), (3, "4 W R", 3),
        (3, "4 W W R", 2), (3, "5 W W W D Shift+R", 5), (3, "5 W W W Shift+R W", 7), (3, "5 Shift+W R", 4),
        (3, "5 W W W Shift+R W W", 5), (3, "5 C D W W W F F", 5), (4, "A", 1), (4, "A U T T", 4),
        (4, "G Shift+T", -3), (5, "F N M", 3), (5, "O Shift+D", -2), (5, "S P K Shift+D", 2),
        (5, "S P S", 0), (6, "9 Enter 5 G P F", 6), (6, "9 Enter 5 R O", 2), (7, "L", -1), (7, "S", 1),
    ]  # fmt: skip
    for page, typed, expected in cases:
        keys(aid, f"Ctrl+{page} {typed}")
        assert aid.screen.roll.modifier == expected, (page, typed)
        keys(aid, "Esc A")


def test_part_of_a_typed_attack_is_halved_and_the_hotel_spares_a_loss(aid):
    keys(aid, "5 Enter 5 H")
    aid.click("Strength to halve")
    keys(aid, "5 Enter 6 + 6 Enter")
    assert aid.screen.log.rolls[0].figures.startswith("8 against 5 (1:1)")
    assert log(aid) == ["Soviet Combat at 1:1: 0/2"]


def test_picked_counters_bring_their_own_rules(aid):
    aid.press("Q")
    for counter in ("1/1/609", "2/1/609", "2/1/609", "T-37"):
        aid.click(counter)
    keys(aid, "Enter W")
    aid.click("MG/1/JR16a")
    keys(aid, "Enter N 7 Enter 7 Enter")  # 5 + 3 + 2 against 6, and 1R for the armor
    assert log(aid) == ["Soviet Combat at 2:1: 1/1"] * 2
    assert aid.screen.log.rolls[1].figures.startswith("10 against 6")
    keys(aid, "X")
    assert aid.screen.roll is None


def test_a_picked_firer_replaces_whatever_was_typed(aid):
    keys(aid, "Ctrl+3 4 . Q")
    aid.click("Mtr/609")
    keys(aid, "Enter 9 Enter")
    assert log(aid) == ["Mtr/609 fire: Suppressed"]


def test_a_raid_goes_on_to_its_fight_unless_it_is_lost(aid):
    keys(aid, "Ctrl+6 9 Enter 4 Enter 2 Enter")
    assert aid.screen.roll.final_chances()["lost, no attack"] == pytest.approx(2 / 6)
    keys(aid, "Enter Enter 6 Enter 4 Space 4 Enter")
    assert log(aid) == ["Raid roll: lost, no attack", "Raid roll: 2R", "Night Raid at 4:1: 0/3"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Enter Enter Enter", "Type the attack"),
        ("2 . 5 Enter 1 Enter Enter", "whole"),
        ("5 Enter 5 Enter 3 4 Enter", "total"),
    ],
)
def test_a_slip_rolls_nothing(aid, typed, said):
    keys(aid, typed)
    assert said in aid.app.toasts[-1].text
    assert log(aid) == []


def test_the_log_outlasts_the_screen_and_a_new_one_keeps_the_old(aid):
    keys(aid, "Ctrl+7 3 Enter Esc")
    assert isinstance(aid.screen, MenuScreen)
    with folders.table_log().open("a") as file:
        file.write("my own note")
    keys(aid, "A Ctrl+7 4 Enter Esc A")
    assert log(aid) == ["Soviet sub-zero roll: loses a step", "my own note", "Soviet sub-zero roll: safe"]
    aid.click("New log")
    [kept] = folders.table_log().parent.glob("table-log*")
    assert (log(aid), len(kept.read_text("utf-8").splitlines())) == ([], 3)


def test_a_log_that_cannot_be_written_does_not_stop_the_dice(aid):
    folders.table_log().mkdir(parents=True)
    keys(aid, "Ctrl+7 4 Enter")
    assert len(log(aid)) == 1
    assert "cannot be written" in aid.app.toasts[-1].text


def test_another_games_table_takes_strengths_and_modifiers(aid):
    keys(aid, "Ctrl+8")
    aid.click("Combat", 1)
    keys(aid, "9 Enter 4 A E Shift+F Enter 1 0 Enter")  # 9 - 2 against 4 + 1, in mud
    assert log(aid)[0].endswith("Combat at +2: 0/1")
    keys(aid, "Esc")
    assert aid.shows("White October")


def test_an_unreadable_cell_is_filled_in_on_the_players_own_copy(aid):
    shipped = (ASSETS / "charts" / "white-october.toml").read_text(encoding="utf-8")
    keys(aid, "Ctrl+8")
    aid.click("Combat", 2)
    keys(aid, "Shift+C B 5 Enter")  # morale 1, and 3 with Trotsky
    assert log(aid) == ["White October, Combat at m3: unreadable"]
    aid.click("Fill it in")
    aid.type("1/rd : r")
    keys(aid, "Enter 5 Enter")
    assert log(aid)[1] == "White October, Combat at m3: 1/rd : r"
    copy = folders.charts() / "white-october.toml"
    assert copy.read_text(encoding="utf-8") == shipped.replace('"1/rd : -", "?"', '"1/rd : -", "1/rd : r"')
    keys(aid, "T")
    aid.click("m3 at 5")
    keys(aid, "Backspace Enter")
    assert copy.read_text(encoding="utf-8") == shipped


def test_a_damaged_copy_is_named_and_never_overwritten(driver):
    folders.charts().mkdir(parents=True)
    (copy := folders.charts() / "gmt-2013.toml").write_text("title = ")
    keys(driver, "A Ctrl+8")
    assert "line 1" in " ".join(driver.texts())
    driver.click("Prices in MSP")
    driver.click("Turns to return at Tank corps")
    keys(driver, "4 Enter")
    assert "Nothing was changed" in driver.app.toasts[-1].text
    assert copy.read_text("utf-8") == "title = "


def test_a_chart_file_opens_when_dropped_on_the_window(driver, tmp_path):
    driver.drop(Path(shutil.copy(FIXTURE, tmp_path)))
    driver.click("weather")
    keys(driver, "0 Enter")
    assert log(driver) == ["Jää ja tuli, weather: Clear"]


def test_every_page_fits_the_smallest_layout(aid):
    aid.resize((1100, 620))
    for page in range(1, 9):
        keys(aid, f"Ctrl+{page} S 5 Enter 5")
        assert aid.problems() == []

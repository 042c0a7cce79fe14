"""The editor, worked by mouse and keys alone."""

import pygame
import pytest

from redwinter.engine import load_scenario, parse_hex
from redwinter.engine.notation import position
from redwinter.engine.queries.authoring import load_unfinished
from redwinter.engine.queries.authoring import scenario_format as keys
from redwinter.engine.queries.position import opening_position
from redwinter.engine.queries.scenarios import area
from redwinter.storage import folders, scenario_files
from redwinter.ui.editor import EditorScreen
from redwinter.ui.editor.fields import CardsField
from redwinter.ui.editor.pages import PAGES
from tests.engine.scenario.inventions import FIXTURE


def scenario(driver):
    return driver.screen.draft.scenario


def hexes(names):
    return set(map(parse_hex, names.split()))


def retype(driver, label, text):
    driver.click(label)
    driver.press("Ctrl+A")
    driver.type(text)
    driver.press("Enter")


def saved(name="New scenario"):
    return folders.scenarios() / f"{name}.toml"


def test_a_scenario_is_built_saved_found_by_the_chooser_and_played(skirmish):
    d = skirmish
    d.click(d.at("M16"))
    d.click("Dug-In")
    d.click(d.at("M16"))  # again, for the first counter alone
    d.click("Reduced")
    d.click("Scenario")
    retype(d, "Title", "Hotel/Night")
    d.click("Last turn −")
    d.click("Setup")
    d.click("Soviets")
    d.click("Add a setup area")
    d.drag(d.at("O20"), d.at("O22"))
    d.click("Pick Units")
    d.click("2/609")
    d.click("Done")
    d.click("Arrivals")
    d.click("Add reinforcements")
    retype(d, "Units", "3/609; 1/47")
    d.click("Support")
    d.click("Pick Ready at start")
    d.click("2/47")
    d.click("Done")
    d.click("Ammo +", times=2)
    d.click("Victory")
    d.click("Add an objective")
    d.click(d.at("M16"))
    retype(d, "VPs for all", "7,5")
    d.click("Add an automatic win")
    d.click(d.at("H19"))
    d.click("Rules")
    d.click("Night Raids")
    d.click("Briefing")
    d.click("Briefing text")
    d.type("Hold on.")
    d.click("Play")

    mine = load_scenario(saved("Hotel_Night"))
    state = opening_position(mine)
    assert (mine.title, mine.last_turn, mine.briefing) == ("Hotel/Night", 4, "Hold on.")
    assert [u.id for u in state.units_at(parse_hex("M16")) if u.reduced] == ["1/1/JR16"]
    assert state.is_dug_in(parse_hex("M16"))
    assert area(mine.soviet.setup[1].area) == hexes("O20 O21 O22")
    assert state.units["4/2/609"].hex in hexes("O20 O21 O22")
    assert [state.units[id_].arrival.turn for id_ in ("7/3/609", "1/47")] == [2, 2]
    assert (state.units["2/47"].status, state.ammo["soviet"]) == ("support", 2)
    assert (mine.victory.objectives[0].all, mine.victory.wins[0].controls) == (7.5, ("H19",))
    assert not mine.rules.night_raids

    assert d.screen.match.game.scenario == mine
    d.app.home()
    d.step()
    d.click("New game")
    assert any("Hotel/Night" in label for label in d.labels())


def test_it_can_be_done_by_keys(editor):
    d = editor
    d.press("2")
    d.tab_to("1/JR16")
    d.press("Down", "Right", "Enter", "M", "Down")
    first = d.screen.map_view.cursor
    d.press("Enter", "R", "Enter", "Up", "Enter")  # put it down, reduce it, and move it a hex north
    assert d.screen.draft.roster["4/2/JR16"][:2] == ("fixed", first - 1)
    assert scenario(d).finnish.reduced == ("4/2/JR16",)
    d.press("1")
    d.tab_to("Paint Soviets own")
    d.press("Enter", "Up", "Enter", "Right", "Down", "Enter")  # a box, from corner to corner
    assert len(area(scenario(d).soviet_control) - hexes("X28")) == 4


def test_every_change_is_undone_and_redone_where_it_was_made(skirmish):
    d = skirmish
    d.click("Scenario")
    d.click("Title")
    for letter in "abc":
        d.type(letter)
    d.click("Victory")
    d.click("Add an objective")
    d.click(d.at("L16"))
    final = scenario(d)
    d.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (scenario(d).title, scenario(d).victory.objectives, d.screen.draft.page) == (
        "New scenario",
        (),
        "scenario",
    )
    d.press("Ctrl+Z", "Ctrl+Z")
    assert not d.screen.draft.roster
    assert d.control("Undo").disabled
    d.press(*["Ctrl+Y"] * 5)
    assert scenario(d) == final


def test_a_stroke_from_a_painted_hex_erases(editor):
    editor.click("Fit")
    editor.click("Paint Play area")
    editor.drag(editor.at("J14"), editor.at("O20"))
    assert scenario(editor).play_area == ("columns J-O and rows 14-20",)
    editor.drag(editor.at("J14"), editor.at("O15"))
    assert scenario(editor).play_area == ("columns J-O and rows 16-20",)


def test_problems_come_and_go_and_lead_to_their_place(skirmish):
    d = skirmish
    d.wait(0.5)
    assert d.shows("Ready to play")
    d.click("Scenario")
    retype(d, "Play area", "columns k-x")
    d.wait(0.5)
    assert d.shows("1 problem")
    d.click("Play")
    assert (d.screen.draft.page, d.screen.draft.side) == ("support", "finnish")
    d.click("Paint Supply source")
    d.click(d.at("K15"))
    d.wait(0.5)
    assert d.shows("Ready to play")


def test_a_bad_drop_or_word_is_refused_with_its_reason(skirmish):
    d, before = skirmish, scenario(skirmish)
    d.drag("4/2/609", d.at("O19"))
    assert "(6.0)" in d.app.toasts[-1].text
    d.click("Scenario")
    retype(d, "Play area", "Kotisari")
    assert "the nearest is 'Kotisaari'" in d.app.toasts[-1].text
    assert scenario(d) == before


def test_a_stack_is_dragged_and_sent_to_a_later_turn(skirmish):
    d = skirmish
    d.drag(d.at("O19"), d.at("K18"))
    assert (scenario(d).soviet.setup[0].area, scenario(d).soviet.setup[0].on_ice) == (("K18",), True)
    assert "14.1" in d.control("Dug-In").disabled
    d.click("Send to")
    d.click("A new turn")
    assert (scenario(d).soviet.setup, scenario(d).soviet.reinforcements[0].units) == ((), ("1/609",))


def test_leaving_asks_and_an_unfinished_scenario_can_be_saved_and_reopened(editor):
    d = editor
    retype(d, "Title", "Half done")
    d.click("Back")
    d.click("Cancel")
    d.post(pygame.QUIT)
    d.step()
    assert d.app.running
    d.click("Save")
    d.step()
    assert not d.app.running
    assert load_unfinished(saved("Half done")).title == "Half done"
    assert scenario_files.drafts() == []
    d.show(EditorScreen.from_file(d.app, saved("Half done")))
    assert (scenario(d).title, d.screen.draft.path) == ("Half done", saved("Half done"))


def test_work_cut_off_by_a_crash_is_offered_again(skirmish):
    d, draft = skirmish, scenario(skirmish)
    d.app.home()
    d.step()
    d.click("Scenario editor")
    assert d.shows("Work that was never saved")
    d.click("New scenario")
    assert scenario(d).soviet == draft.soviet
    d.click("Back")
    d.click("Discard them")
    assert scenario_files.drafts() == []


def test_a_failed_save_keeps_the_editor_open(skirmish):
    d = skirmish
    d.click("Save")
    saved().unlink()
    saved().mkdir()
    d.press("Ctrl+Z")
    d.click("Back")
    d.click("Save")
    assert isinstance(d.screen, EditorScreen)
    assert "is not saved" in d.app.toasts[-1].text


def test_the_players_file_is_edited_in_place_and_its_comments_are_kept_beside_it(driver):
    folders.scenarios().mkdir(parents=True)
    saved("mine").write_bytes(FIXTURE.read_bytes())
    driver.show(EditorScreen(driver.app, load_scenario(saved("mine"))))
    driver.click("Minutes +")
    driver.press("Ctrl+S")
    assert load_scenario(saved("mine")).minutes == 35
    assert (folders.scenarios() / "backups" / "mine.toml").read_bytes() == FIXTURE.read_bytes()


def test_a_playbook_scenario_is_saved_as_a_copy_that_overwrites_nothing(driver):
    for _ in range(2):
        driver.show(EditorScreen(driver.app, load_scenario("17.16")))
        driver.press("Ctrl+S")
    assert load_scenario(saved("Overrun (2)")).finnish == load_scenario("17.16").finnish


def test_a_position_opens_with_what_was_not_kept(driver):
    game = position(9, soviet={"K18": "1/1/609"}, finnish={"H19": "1/PPP7"}, digging_in="H19")
    driver.show(EditorScreen.from_position(driver.app, game.view("soviet")))
    assert "H19" in " ".join(driver.texts())
    driver.press("Enter")
    assert driver.screen.draft.stacks[parse_hex("K18")] == ["1/1/609"]
    assert driver.shows("Ready to play")
    assert driver.shows("Not saved")


def test_balance_is_played_out_in_the_background(skirmish):
    d = skirmish
    d.click("Scenario")
    d.click("Last turn −", times=4)
    d.screen.balance.games = 4
    d.click("Test balance")
    assert d.shows("Playing game 1 of 4")
    trial = d.screen.balance.trial
    d.until(lambda: pygame.time.wait(20) and not trial.running, limit=6000)
    d.step()
    assert d.shows("Played 4 of 4 games")
    assert [game.fault for game in trial.played] == [None] * 4
    assert d.problems() == []


def test_closing_the_editor_stops_the_test(skirmish):
    skirmish.click("Test balance")
    trial = skirmish.screen.balance.trial
    skirmish.app.home()
    assert not trial.running


@pytest.mark.parametrize("size", [(1280, 720), (1100, 620)])
def test_nothing_is_clipped_on_any_page_or_card(driver, size):
    driver.resize(size)
    draft = driver.show(EditorScreen(driver.app, load_scenario(FIXTURE))).draft
    for name, page in PAGES.items():
        for side in ("soviet", "finnish"):
            lists = [item.place_in(()) for item in page.shared if isinstance(item, CardsField)]
            lists += [item.place_in((side,)) for item in page.army if isinstance(item, CardsField)]
            for card in [(), *((*place, 0) for place in lists if draft.value(place))]:
                draft.show(name, side, card)
                driver.app.draw()
                assert driver.problems() == [], (name, card)
    driver.click("Scenario")
    for gesture in (["Paint Play area"], ["Counters", "1/JR16"], ["Send to"], ["Cancel", "Open"]):
        for label in gesture:
            driver.click(label)
        assert driver.problems() == [], gesture


def test_every_key_of_the_format_has_a_field():
    def covered(fields, map_view):
        for item in fields:
            if item.key:
                yield item.place_in(map_view)
            yield from covered(item.fields, item.place_in(map_view)) if isinstance(item, CardsField) else ()

    def leaves(path):
        try:
            return [leaf for key in keys.keys_at(path) for leaf in leaves((*path, key))]
        except StopIteration:  # not a table
            return [path]

    fields = {place for page in PAGES.values() for place in covered(page.shared, ())}
    fields |= {
        p for page in PAGES.values() for side in ("finnish", "soviet") for p in covered(page.army, (side,))
    }
    by_dragging = {(side, "suggested", "hexes") for side in ("finnish", "soviet")}
    playbook_only = {("format",), ("id",), ("name",), ("beginner",), ("continues_as",)}
    assert set(leaves(())) - fields == by_dragging | playbook_only


def test_a_file_changed_elsewhere_is_not_lost(skirmish):
    skirmish.press("Ctrl+S", "Ctrl+Z", "Ctrl+S")
    assert not (saved().parent / "backups").exists()
    saved().write_text('title = "From another window"')
    skirmish.press("Ctrl+Y", "Ctrl+S")
    assert "another window" in (saved().parent / "backups" / saved().name).read_text("utf-8")

import base64
import io
from dataclasses import replace
from html.parser import HTMLParser

import pygame
import pytest

from redwinter.engine import Game, load_scenario
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.umpire import SetAmmo, Umpire
from redwinter.host.matches import watch
from redwinter.storage.files import StorageError
from redwinter.storage.match import Match
from redwinter.storage.notes import Note
from redwinter.ui.report import report_html, write_report
from redwinter.ui.report.story import chapters
from tests.engine.table import move
from tests.ui.board.games import play_on, random_game
from tools.scenes import first_day


def html_of(game, **more):
    return report_html(watch(Match(game)), **more)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def all(self, name):
        return [attrs for tag, attrs in self.tags if tag == name]


@pytest.fixture(scope="module")
def finished():
    games = (random_game(seed) for seed in range(20))
    return next(
        g for g in games if g.view(None).turn == 5 and any(isinstance(e, ev.Fought) for e in g.history)
    )


def test_the_report_has_a_map_a_turn_every_fight_and_the_verdict(finished, tmp_path):
    write_report(Match(finished), tmp_path / "Tolvajärvi.html")
    page = Page((tmp_path / "Tolvajärvi.html").read_text(encoding="utf-8"))
    assert len(page.all("img")) == 1 + 5
    for image in page.all("img"):
        jpeg = base64.b64decode(image["src"].removeprefix("data:image/jpeg;base64,"))
        assert pygame.image.load(io.BytesIO(jpeg)).width == int(image["width"])
    fights = sum(isinstance(event, ev.FightBegan) for event in finished.history)
    assert page.all("span").count({"class": "number"}) == fights
    assert len(page.all("kbd")) == 2 * sum(isinstance(event, ev.Fought) for event in finished.history)
    assert finished.outcome.reason in page.text
    for side in ("soviet", "finnish"):
        thrown = sum(len(e.dice) for e in finished.history if hasattr(e, "dice") and e.side == side)
        assert f"Dice thrown: {thrown}," in page.text


def test_the_report_needs_nothing_outside_itself(finished):
    page = Page(html_of(finished))
    anchors = {f"#{attrs['id']}" for _, attrs in page.tags if "id" in attrs}
    assert {link["href"] for link in page.all("a")} == anchors
    assert all(attrs["src"].startswith("data:") for _, attrs in page.tags if "src" in attrs)
    assert not page.all("script") + page.all("link")


def test_players_text_stays_text():
    text = '</title><blink a="b">Tom & Jerry</blink>'
    scenario = load_scenario("17.2")
    objectives = tuple(o.model_copy(update={"name": text, "side": None}) for o in scenario.victory.objectives)
    victory = scenario.victory.model_copy(update={"objectives": objectives})
    scenario = scenario.model_copy(update={"id": text, "title": text, "victory": victory})
    page = Page(html_of(play_on(Game.new(scenario), 1), name=text))
    assert not page.all("blink")
    assert page.text.count(text) > 4


def test_a_game_still_being_set_up_has_a_report():
    assert "before the first turn" in html_of(Game.new(load_scenario("17.2")))


def test_a_report_that_cannot_be_written_says_where(finished, tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(StorageError, match="taken"):
        write_report(Match(finished), tmp_path / "taken" / "report.html")


def with_a_secret(game, side):
    """The same game, but for a full unit that the side's enemy cannot see, which set up reduced."""
    enemy = game.view("finnish" if side == "soviet" else "soviet")
    unit = next(u for u in game.view(None).units_of(side) if u.steps == 2 and not enemy.units[u.id].hex)
    record = game.record()
    events = list(record.events)
    placed = next(i for i, e in enumerate(events) if isinstance(e, ev.Placed) and unit.id in e.units)
    events.insert(placed + 1, ev.Flipped(unit.id, True, "setup"))
    return Game.resume(replace(record, events=events))


@pytest.mark.parametrize("side", ["soviet", "finnish"])
def test_fog_of_war_keeps_each_sides_secrets_until_the_game_is_over(side):
    game = random_game(1, ["20.7"], until=lambda game: game.decision.kind != "setup")
    other = with_a_secret(game, side)
    assert html_of(game) == html_of(other)
    setup_maps = [
        Page(html_of(game)).all("img")[0],
        Page(html_of(play_on(game, 1))).all("img")[0],
    ]
    assert setup_maps[0] != setup_maps[1]


def test_a_turns_moves_are_one_arrow_each():
    game = position(9, {"O22": "1/1/609 2/1/609"}, {"A13": "1/PPP7"})
    move(game, "1/1/609", "O21 O20")
    move(game, "2/1/609", "O23")
    journeys = chapters(watch(Match(game)).replay)[-1].journeys
    assert journeys == [("soviet", "move", hexes("O22 O21 O20")), ("soviet", "move", hexes("O22 O23"))]


def test_notes_and_the_umpire_are_reported_but_no_private_note_while_an_opponent_plays(tmp_path):
    def report(**arrangements):
        write_report(Match(game, notes=notes, **arrangements), path := tmp_path / "report.html")
        return Page(path.read_text(encoding="utf-8"))

    game = first_day("action")
    game.submit(Umpire("finnish", SetAmmo("soviet", 2)))
    shared = Note(side="finnish", shared=True, turn=3, hexes=("M16",), text="<script>mine</script>")
    notes = (shared,)
    without = report()
    notes = (shared, Note(side="soviet", turn=3, hexes=("O21", "C5"), text="feint"))
    page = report()
    assert (page.tags, page.text) == (without.tags, without.text)
    assert "Note at M16: <script>mine</script>" in page.text
    assert "The umpire made 1 change." in page.text
    assert "Umpire, for the Finns: Soviet 76mm ammo set to 2." in page.text
    alone = report(mode="solitaire")
    assert "feint" in alone.text
    assert alone.all("img")[-1] != page.all("img")[-1]
    game.own_dice = False
    while decision := game.decision:
        game.submit(decision.default)
    assert "Soviets, in private · Arrow from O21 to C5: feint" in report().text

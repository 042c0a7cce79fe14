"""Who is given a note, and how two people agree on an umpire's change."""

import json

import pytest

from redwinter.engine import EndPhase, IllegalCommand, Move, command_from_json
from redwinter.engine.notation import hexes
from redwinter.engine.queries.umpire import FlipCounters, SetAmmo, Umpire
from redwinter.host.host import Host
from redwinter.host.seating import Seating
from redwinter.storage import folders
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from redwinter.storage.notes import MAX_NOTES_A_SIDE, Note
from tests.engine.options.test_fog_hides import fogged
from tests.engine.test_umpire import BLUE, RED, put, table

SECRET = Note(side="soviet", turn=9, hexes=("M16",), text="feint here")
ARROW = Note(side="soviet", shared=True, turn=9, hexes=("O22", "O18"))


def seats(game=None, **arrangements):
    host = Host(Match(game or table(scenario="17.1"), **arrangements))
    return host, host.seat("soviet"), host.seat("finnish")


def test_a_private_note_is_given_only_to_its_own_seat():
    host, red, blue = seats()
    for note in (SECRET, ARROW, ARROW):
        red.add_note(note)
    assert red.notes == (SECRET, ARROW)
    for seat in (blue, host.seat("watcher"), host.seat(None)):
        assert [Note.model_validate(data) for data in seat.to_json()["notes"]] == [ARROW]
        for act in (seat.add_note, seat.erase_note):
            with pytest.raises(IllegalCommand):
                act(ARROW)
    red.erase_note(SECRET)
    assert red.notes == (ARROW,)


def test_one_side_cannot_use_up_the_other_sides_notes():
    host, red, blue = seats()
    host.match.notes = tuple(SECRET.model_copy(update={"text": str(n)}) for n in range(MAX_NOTES_A_SIDE))
    with pytest.raises(IllegalCommand, match="1,000 notes"):
        red.add_note(ARROW)
    blue.add_note(ARROW.model_copy(update={"side": "finnish"}))
    assert len(blue.notes) == 1


def test_by_file_a_private_note_stays_at_home_and_is_there_when_the_answer_comes(monkeypatch, tmp_path):
    def at(home):
        monkeypatch.setenv("REDWINTER_HOME", str(tmp_path / home))

    at("red")
    host, red, _ = seats(mode="by_file", local_side="soviet")
    red.add_note(SECRET)
    red.add_note(ARROW)
    sent = host.match.export()
    assert b"feint" not in sent.read_bytes()
    at("blue")
    theirs = load_match(sent)
    assert theirs.notes == (ARROW,)
    answer = theirs.export()
    at("red")
    mine = load_match(answer)
    assert set(mine.notes) == {SECRET, ARROW}
    Host(mine).seat("soviet").erase_note(SECRET)
    assert load_match(answer).notes == (ARROW,)
    next(folders.notes().iterdir()).write_text("{")
    assert "private notes" in load_match(answer).notices[0]


def test_between_people_a_change_needs_the_other_sides_consent():
    _, red, blue = seats()
    command = Umpire("finnish", SetAmmo("finnish", 3))
    blue.propose(command.change)
    assert command_from_json(json.loads(json.dumps(red.to_json()["proposal"]))) == command
    for cheat in (lambda: blue.answer_proposal(True), lambda: red.submit(command)):
        with pytest.raises(IllegalCommand):
            cheat()
    red.answer_proposal(False)
    assert (blue.proposal, blue.view.ammo["finnish"]) == (None, 10)
    blue.propose(command.change)
    red.answer_proposal(True)
    assert (blue.proposal, blue.view.ammo["finnish"]) == (None, 3)
    assert "agreed" in red.why_no_undo().reason


def test_at_one_screen_an_agreed_change_can_be_undone():
    host, red, blue = seats()
    seating = Seating(host)
    red.propose(SetAmmo("soviet", 3))
    blue.answer_proposal(True)
    seating.seat_for_undo.undo()
    assert red.view.ammo["soviet"] == 10


def test_one_person_needs_no_consent_and_the_change_is_saved():
    host, red, _ = seats(mode="solitaire")
    red.propose(put(BLUE, "M16"))
    again = load_match(next(folders.autosaves().glob("*.redwinter")))
    assert (again.notices, again.game.history) == ([], host.match.game.history)
    assert again.game.view(None).units[BLUE].hex == hexes("M16")[0]


def test_a_proposal_that_play_has_overtaken_is_dropped():
    _, red, blue = seats()
    blue.propose(put(BLUE, "O21"))
    red.submit(Move((RED,), hexes("O21")))
    with pytest.raises(IllegalCommand, match="no longer fits"):
        red.answer_proposal(True)
    assert blue.proposal is None
    red.submit(EndPhase())


def test_a_proposal_names_no_hidden_unit_and_a_watcher_has_no_say():
    host, red, blue = seats(fogged(9, {"O22": RED}, {"O18": f"{BLUE} 2/1/JR16"}))
    blue.propose(FlipCounters(("2/1/JR16",), True))
    for seat in (red, watcher := host.seat("watcher")):
        assert seat.proposal == Umpire("finnish", FlipCounters(("?",), True))
    with pytest.raises(IllegalCommand):
        watcher.answer_proposal(True)


def test_a_change_made_in_the_computers_turn_is_the_persons_to_undo():
    _, _, blue = seats(players={"soviet": "easy", "finnish": "human"})
    blue.propose(SetAmmo("finnish", 3))
    blue.undo()
    assert blue.view.ammo["finnish"] == 10

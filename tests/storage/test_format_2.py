"""Ids, revisions, notes, undo after opening, and journals that are not their save's own."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from redwinter.engine import Game, Move, load_scenario, parse_hex
from redwinter.engine.notation import hexes, position
from redwinter.storage import folders, library
from redwinter.storage.files import StorageError
from redwinter.storage.journal import files_of, journal_of, spare_of
from redwinter.storage.loading import load_match, open_any
from redwinter.storage.match import Match, new_seed
from redwinter.storage.notes import Note
from tests.storage.games import edit, play, started
from tests.storage.test_saves import is_within

FIXTURES = Path(__file__).parents[1] / "fixtures"


def autosave():
    return library.saved_games()[0].path


def old_autosave(save="format-1-autosave.redwinter"):
    folders.autosaves().mkdir(parents=True)
    shutil.copy(FIXTURES / save, path := folders.autosaves() / "old.redwinter")
    shutil.copy(FIXTURES / "format-1-autosave.redwinter.journal", journal_of(path))
    return path


def test_a_save_of_format_2_opens_whole():
    """The file stands for players' old saves: mend the reader, never the file."""
    path = FIXTURES / "format-2.redwinter"
    stored, match = json.loads(path.read_bytes()), load_match(path)
    assert match.notices == []
    assert stored["tail"]
    assert stored["notes"]
    written = json.loads(match.to_bytes())
    for key in stored.keys() - {"format", "checksum", "summary"}:
        assert is_within(stored[key], written[key]), key
    assert play(match, -1).game.outcome


def test_an_autosave_of_format_1_opens_with_its_journal_and_goes_on_in_format_2():
    path, folded = old_autosave(), load_match(FIXTURES / "format-1-autosave-folded.redwinter")
    assert library.latest().summary.status == "Finns to play"
    match = load_match(path)
    assert (match.game.record(), match.id, match.notices) == (folded.game.record(), folded.id, [])
    play(match, 5)
    assert json.loads(path.read_bytes())["format"] == 2
    assert load_match(path).game.record() == match.game.record()


def test_an_old_journal_of_format_1_does_not_take_turns_from_a_later_save():
    path = old_autosave("format-1-autosave-folded.redwinter")
    journal_of(path).write_bytes(b"".join(journal_of(path).read_bytes().splitlines(True)[:5]))
    assert len(load_match(path).game.history) == 72


def test_a_game_keeps_its_id_and_notes_and_its_revision_grows_even_by_undo():
    match = Match(position(9, {"O22": "1/1/609"}, {"E13": "1/1/JR16"}, scenario="17.1", own_dice=False))
    match.autosave()
    revisions = [load_match(autosave()).game.record().revision]
    match.notes = (Note(side="soviet", turn=9, hexes=("M16",), text="Hotelli <b>"),)
    for change in (lambda: match.game.submit(Move(("1/1/609",), hexes("O21"))), match.game.undo):
        change()
        match.autosave()
        again = load_match(autosave())
        revisions.append(again.game.record().revision)
        assert (again.id, again.notes) == (match.id, match.notes)
    assert revisions[0] < revisions[1] < revisions[2]
    assert started(0).id != match.id


def test_a_seed_of_128_bits_is_kept():
    assert 120 < max(new_seed().bit_length() for _ in range(20)) <= 128
    match = Match(Game.new(load_scenario("17.7"), 2**128 - 1))
    assert load_match(match.save_as("x")).game.seed == 2**128 - 1


def test_undo_is_kept_by_an_autosave_and_stops_where_it_did():
    match = started(0, "17.2")
    while match.game.decision.kind == "setup":
        play(match, 1)
    match.game.submit(Move(["1/1/609"], ["P25"]))
    match.autosave()
    game = load_match(autosave()).game
    game.undo()
    match.game.undo()
    assert game.view(None).units["1/1/609"].hex == parse_hex("Q25")
    assert game.why_no_undo() == match.game.why_no_undo()


@pytest.fixture
def copies():
    """A game, and its autosave's three files at three times: early, after leaving once, and late."""
    match, kept = started(8, "17.2"), []
    for step in (
        lambda: None,
        lambda: (play(match, 20), match.close(), play(match, 1)),
        lambda: play(match, 9),
    ):
        step()
        kept.append([path.read_bytes() for path in files_of(autosave())])
    return match, *kept


def test_an_old_journal_beside_a_later_save_is_passed_over(copies):
    match, early, _, _ = copies
    match.close()
    journal_of(autosave()).write_bytes(early[2])
    again = load_match(autosave())
    assert (again.game.record(), again.notices) == (match.game.record(), [])
    assert library.latest().summary.turn == json.loads(match.to_bytes())["summary"]["turn"]


@pytest.mark.parametrize("closed", [False, True])
def test_an_old_save_beside_a_later_journal_or_spare_gives_way_to_them(copies, closed):
    match, early, _, _ = copies
    if closed:
        match.close()
    autosave().write_bytes(early[0])
    again = load_match(autosave())
    assert again.game.record() == match.game.record()
    assert "older than the spare" in again.notices[0]


def test_turns_missing_between_a_save_and_its_journal_are_told_of(copies):
    _, early, _, late = copies
    path = autosave()
    path.write_bytes(early[0])
    spare_of(path).write_bytes(early[1])
    again = load_match(path)
    assert "journal beside it is from another copy" in again.notices[0]
    play(again, 2)
    assert journal_of(path).read_bytes() == late[2]


@pytest.mark.parametrize("same_game", [False, True])
def test_the_journal_of_another_game_or_another_line_of_play_is_told_of(same_game):
    match = started(6, "17.2")
    match.close()
    path = autosave()
    other = load_match(match.save_as("copy")) if same_game else started(6, "17.2")
    play(match, 4, seed=5).close()
    play(other, 5, seed=6).close()
    play(other, 3)
    [theirs] = [entry.path for entry in library.saved_games() if entry.is_autosave and entry.path != path]
    shutil.copy(journal_of(theirs), journal_of(path))
    again = load_match(path)
    assert again.game.record() == match.game.record()
    assert "from another copy" in again.notices[0]


def fought(save):
    return next(event for event in save["events"] if event["type"] == "Fought")


def other_die(save):
    fought(save)["dice"][0] = 7 - fought(save)["dice"][0]


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("change", [other_die, lambda save: fought(save).update(result=[7, 7])])
def test_a_changed_roll_is_told_of(change, version):
    path = started(-1, "17.9", mode="by_file").save_as("game")
    edit(path, lambda save: save.update(format=version))
    assert load_match(path).notices == []
    assert "history was changed" in load_match(edit(path, change)).notices[0]


def test_any_other_change_to_the_history_is_told_of():
    def cheaper(save):
        next(event for event in save["events"] if event["type"] == "Moved")["cost"] = 0

    assert "history was changed" in load_match(edit(started(30, "17.2").save_as("x"), cheaper)).notices[0]


def test_a_save_in_tutorial_mode_is_played_and_saved_as_any_other():
    match = load_match(started(3, mode="tutorial").save_as("lesson"))
    assert play(match, 1).game.record() == load_match(library.latest().path).game.record()


def test_a_zipped_save_is_refused_with_a_word_about_unzipping(tmp_path):
    for name in ("turn.zip", "turn.redwinter"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.write(started(1).save_as("game"), "game.redwinter")
        with pytest.raises(StorageError, match="unzip it"):
            open_any(tmp_path / name)


def test_by_file_a_players_name_for_his_copy_and_his_seat_are_not_sent():
    match = started(3, name="Club final", mode="by_file", local_side="soviet")
    kept = load_match(match.save_as("my doomed plan"))
    assert (kept.title, kept.local_side) == ("my doomed plan", "soviet")
    sent = match.export()
    assert "doomed" not in sent.name + sent.read_text("utf-8")
    assert (load_match(sent).title, load_match(sent).local_side) == ("Club final", None)


@pytest.mark.parametrize("change", [lambda save: save.update(format=9), lambda save: save.update(events=[])])
def test_continue_passes_over_a_save_that_cannot_be_opened(change):
    started(3, name="sound").close()
    started(3, name="broken").close()
    for path in files_of(next(e.path for e in library.saved_games() if e.name == "broken"))[:2]:
        edit(path, change)
    assert library.latest(tried=True).name == "sound"

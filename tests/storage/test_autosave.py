import errno
import os
from pathlib import Path
from random import Random

import pytest

from redwinter.storage import folders, library
from redwinter.storage.files import StorageError, listing
from redwinter.storage.journal import files_of, journal_of
from redwinter.storage.loading import load_match
from tests.storage.games import edit, play, started


def resumed():
    return load_match(library.latest().path)


def test_continue_returns_to_the_very_decision_after_every_command_and_undo():
    match, rng, kinds = started(0, "17.9", ["all"]), Random(3), set()
    for number in range(60):
        if number % 7 == 6 and match.game.last_decider:
            match.game.undo(take_back=True)
            match.autosave()
        else:
            play(match, 1, rng.random())
        again = resumed()
        assert again.game.record() == match.game.record()
        assert again.game.decision.prompt == match.game.decision.prompt
        assert again.notices == []
        kinds.add(bool(match.game.record().tail))
    assert kinds == {True, False}, "it must be tried both between actions and in the middle of one"


def test_the_dice_to_come_are_the_same_after_reopening():
    match = started(12)
    again = resumed()
    assert play(again, -1).game.history == play(match, -1).game.history


def test_a_command_writes_only_what_is_new():
    match = started(60, "17.2")
    save = library.latest().path
    before, size = save.read_bytes(), journal_of(save).stat().st_size
    match.autosave()
    assert save.read_bytes() == before
    assert journal_of(save).stat().st_size - size < 1500


def test_continuing_keeps_to_one_autosave():
    started(5).close()
    play(resumed(), 5)
    play(resumed(), 5).close()
    assert len(library.saved_games()) == 1
    assert not journal_of(library.latest().path).exists()


def test_a_journal_that_outlives_its_folding_leads_to_the_same_game():
    match = started(15)
    match.close()
    for _ in range(6):
        match.game.undo(take_back=True)
        match.autosave()
    journal = journal_of(library.latest().path)
    lines = journal.read_bytes()
    match.close()
    journal.write_bytes(lines)
    assert resumed().game.record() == match.game.record()


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:-9] + b"x" + data[-8:]])
def test_a_damaged_last_autosave_falls_back_to_the_one_before(damage):
    match = started(10)
    before = match.game.record()
    play(match, 1)
    journal = journal_of(library.latest().path)
    journal.write_bytes(damaged := damage(journal.read_bytes()))
    again = resumed()
    assert again.game.record() == before
    assert "the one before it was opened" in again.notices[0]
    play(again, 3)
    assert journal.read_bytes() == damaged


@pytest.mark.parametrize("closed", [False, True])
def test_a_truncated_autosave_falls_back_to_its_spare(closed):
    match = started(10)
    if closed:
        match.close()
    path = library.latest().path
    path.write_bytes(path.read_bytes()[:50])
    assert library.latest().name == "Firefight on the Ice"
    again = resumed()
    assert again.game.record() == match.game.record()
    assert path.name in again.notices[0]


def test_an_autosave_of_a_newer_format_is_not_replaced_by_its_spare():
    started(3).close()
    with pytest.raises(StorageError, match="format 3"):
        load_match(edit(library.latest().path, lambda save: save.update(format=3)))


def test_two_windows_on_one_game_keep_both_their_games():
    first = started(5)
    second = resumed()
    for turn in range(4):
        play(first, 1, seed=turn)
        play(second, 2, seed=100 + turn)
    first.close()
    saved = [load_match(entry.path).game.record() for entry in library.saved_games()]
    assert len(saved) == 2
    assert first.game.record() in saved
    assert second.game.record() in saved


def test_a_game_deleted_in_another_window_is_saved_afresh():
    match = started(5)
    library.delete(library.latest())
    assert play(match, 1).game.record() == resumed().game.record()


@pytest.fixture
def disk(monkeypatch):
    """Set `disk.full` and every write stops after a few bytes."""
    real_open = Path.open

    class Disk:
        full = False

    def failing_open(path, mode="r", *args, **more):
        if Disk.full and mode in ("wb", "ab"):
            with real_open(path, mode) as file:
                file.write(b"half")
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real_open(path, mode, *args, **more)

    monkeypatch.setattr(Path, "open", failing_open)
    return Disk


def test_a_full_disk_is_told_once_keeps_the_old_files_and_is_caught_up_with(disk):
    match = started(5)
    named = match.save_as("mine")
    files = [named, *files_of(library.latest().path)]
    before = [path.read_bytes() for path in files]
    disk.full = True
    play(match, 5)
    with pytest.raises(StorageError, match=r"mine.*No space left"):
        match.save_as("mine", replace=True)
    assert len(match.notices) == 1
    assert [path.read_bytes() for path in files] == before
    assert listing(folders.saves()) == [named]
    disk.full = False
    assert play(match, 1).game.record() == resumed().game.record()


def test_play_goes_on_where_no_folder_can_be_made(home):
    home.write_text("a file where the folder should be")
    match = started(5)
    assert ["not being saved" in notice for notice in match.notices] == [True]
    assert library.saved_games() == []


def test_continue_passes_over_finished_games_and_the_tutorial():
    started(3, name="open")
    started(-1, name="done")
    started(3, name="lesson", mode="tutorial")
    assert library.latest().name == "open"
    assert {entry.name for entry in library.saved_games()} == {"open", "done"}

"""The path, what counts on it, and the file that keeps it."""

import shutil
from pathlib import Path

import pytest

from redwinter.engine import load_scenario
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.engine.queries.umpire import SetAmmo
from redwinter.host.host import Host
from redwinter.host.matches import branched, new_match
from redwinter.learning.path import next_step, path_steps, record_puzzle, record_tutorial
from redwinter.learning.wins import best_win, record_win, suggested_game, win_of
from redwinter.storage import folders, library
from redwinter.storage.loading import load_match
from redwinter.storage.progress import Progress, WonGame, load_progress

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1-progress.json"


@pytest.fixture
def file(home):
    home.mkdir()
    return Path(shutil.copy(FIXTURE, folders.progress_file()))


def overrun(finnish="human", soviet="normal", scenario=None, **more):
    """If nobody moves, the armor never reaches the Hotel and the Finns win."""
    players = {"finnish": finnish, "soviet": soviet}
    return new_match(scenario or load_scenario("17.16"), players=players, mode="solitaire", **more)


def stand_still(match, commands=-1):
    host = Host(match)
    while commands and (seat := host.deciding_seat):
        seat.submit(seat.decision.default)
        commands -= 1
    return match


def test_every_scenario_is_on_the_path_once_under_its_own_title():
    steps = {step.key: step.title for step in path_steps() if step.kind == "scenario"}
    assert steps == {scenario.id: scenario.title for scenario in shipped_scenarios()}
    assert len({step.key for step in path_steps()}) == len(path_steps())


def test_what_comes_next_follows_what_was_done_last_and_then_what_was_skipped():
    def won(*ids):
        wins = [WonGame(scenario=id_, side="soviet", level="easy") for id_ in ids]
        return Progress(wins=wins, last=ids[-1])

    assert next_step(Progress()).kind == "tutorial"
    assert next_step(won("17.10", "17.7")).key == "17.2"
    assert next_step(won("17.14")).kind == "tutorial"
    assert next_step(Progress(), after="17.7").key == "17.10"
    everything = won(*(scenario.id for scenario in shipped_scenarios()))
    everything.tutorial, everything.puzzles = True, {step.key: () for step in path_steps()}
    assert next_step(everything) is None


@pytest.mark.usefixtures("file")
def test_format_1_opens_whole():
    progress, notice = load_progress()
    assert (notice, progress.tutorial, progress.puzzles["no-way-back"]) == ("", True, ("hint",))
    best = best_win(progress, "17.7", "finnish")
    assert (best.level, best.aids) == ("hard", ("advice", "take_backs"))
    assert best_win(progress, "17.7", "finnish", unaided=True).level == "normal"
    assert best_win(progress, "17.7", "soviet") is None
    assert suggested_game(progress, load_scenario("17.10")) == ("finnish", "easy")
    assert suggested_game(Progress(), load_scenario("17.7")) == ("soviet", "beginner")


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "tutor', b"[]", b"\xff\xfe\x00", b'{"winz": []}'])
def test_a_damaged_file_is_told_of_and_kept(file, damage):
    file.write_bytes(damage)
    assert "damaged" in load_progress()[1]
    assert file.read_bytes() == damage
    assert "kept as progress (damaged).json" in record_tutorial()
    assert file.with_name("progress (damaged).json").read_bytes() == damage
    assert load_progress()[0].tutorial


def test_a_newer_file_is_never_written(file):
    file.write_text(newer := '{"format": 2}')
    assert "format 2" in load_progress()[1]
    assert "not recorded" in record_tutorial()
    assert file.read_text("utf-8") == newer


@pytest.mark.usefixtures("file")
def test_a_puzzle_keeps_the_least_help_that_it_was_solved_with():
    record_puzzle("two-sides", ("hint",))
    record_puzzle("no-way-back", ())
    assert load_progress()[0].puzzles == {"two-sides": (), "no-way-back": ()}


def test_a_win_is_recorded_once():
    match = stand_still(overrun())
    record_win(match)
    record_win(match)
    assert load_progress()[0].wins == [WonGame(scenario="17.16", side="finnish", level="normal")]


@pytest.mark.parametrize("players", [("easy", "human"), ("human", "human"), ("human", "random")])
def test_only_a_persons_win_over_a_level_counts(players):
    assert win_of(stand_still(overrun(*players))) is None


def test_a_scenario_of_ones_own_does_not_count_under_a_playbook_number():
    shorter = load_scenario("17.16").model_copy(update={"last_turn": 1})
    match = stand_still(overrun(scenario=shorter))
    assert match.game.outcome.winner == "finnish"
    assert win_of(match) is None


def test_continue_forgets_neither_advice_nor_a_weaker_opponent():
    match = stand_still(overrun(soviet="easy"), 6)
    match.note_aid("advice")
    match = load_match(library.latest().path)
    match.players["soviet"] = "hard"
    win = win_of(stand_still(match))
    assert (win.level, win.aids) == ("easy", ("advice",))


def test_the_computer_standing_in_is_advice():
    match = stand_still(overrun(finnish="hard"), 6)
    match.players["finnish"] = "human"
    assert win_of(stand_still(match)).aids == ("advice",)


def test_going_back_is_a_take_back_however_it_is_done():
    match = stand_still(overrun(take_backs=True), 6)
    assert win_of(stand_still(branched(match, Host(match).seat(None).replay, 1))).aids == ("take_backs",)
    seat = Host(match).seat("finnish")
    seat.undo()
    seat.undo()
    assert win_of(stand_still(match)).aids == ("take_backs",)
    assert win_of(stand_still(overrun(take_backs=True))).aids == ()


def test_an_umpires_change_is_help():
    match = stand_still(overrun(), 6)
    Host(match).seat("finnish").propose(SetAmmo("finnish", 9))
    assert win_of(stand_still(match)).aids == ("umpire",)


def test_a_win_on_a_scratch_copy_does_not_count():
    assert win_of(stand_still(overrun(is_scratch=True))) is None

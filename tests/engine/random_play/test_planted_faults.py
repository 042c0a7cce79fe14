"""Each of the referee's checks can fail: plant a fault in the engine, and that check finds it."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from redwinter.engine import Game, Move, Recover, replay
from redwinter.engine import events as ev
from redwinter.engine.codec import COMMAND_KINDS, EVENT_KINDS
from redwinter.engine.notation import position
from redwinter.engine.queries import narration
from redwinter.engine.queries.board import parse_hex
from redwinter.engine.rules import stacking
from redwinter.engine.sequence.action_phase import ActionPhase
from redwinter.engine.sequence.machine import Transaction
from tests.engine.random_play import referee as referee_module
from tests.engine.random_play.players import never_seen
from tests.engine.random_play.referee import Broken, Effort, Referee


def play_a_little():
    game = position(
        9,
        {"O22": "1/1/609 2/1/609 3/1/609", "O23": "4/2/609", "P25": "5/2/609-"},
        {"J16": "1/1/JR16"},
        options=["20.7"],
        own_dice=False,
    )
    referee = Referee(game, Effort(save=1, short_lists=1, long_lists=1, tried=1, queries=1), Random(0))
    referee.submit(Recover("5/2/609"))
    crowding = Move(("4/2/609",), (parse_hex("O22"),))
    referee.submit(Move(("4/2/609",), (parse_hex("P24"),)) if game.decision.refusal(crowding) else crowding)
    referee.finish_by_defaults()


def overstacking_is_allowed(patch):
    real = ActionPhase.check

    def check(self, state, command):
        refusal = real(self, state, command)
        return None if refusal == stacking.overstacked(parse_hex("O22")) else refusal

    patch.setattr(ActionPhase, "check", check)


def a_decision_has_no_option(patch):
    patch.setattr(ActionPhase, "options", lambda self, state: iter(()))


def a_game_never_ends(patch):
    patch.setattr(referee_module, "MOST_COMMANDS", 2)


def an_illegal_option_is_offered(patch):
    real = ActionPhase.options
    patch.setattr(ActionPhase, "options", lambda self, state: iter([*real(self, state), Recover("1/1/609")]))


def a_rule_changes_the_position_without_an_event(patch):
    real = Transaction.emit

    def emit(self, event):
        real(self, event)
        self.state.armor_vps += isinstance(event, ev.Rolled)

    patch.setattr(Transaction, "emit", emit)


def a_save_forgets_the_dice_used(patch):
    real = Game.resume
    patch.setattr(Game, "resume", lambda record, own_dice: real(replace(record, rolled=0), own_dice))


def a_save_forgets_the_last_event(patch):
    real = Game.record
    patch.setattr(Game, "record", lambda self: replace(real(self), events=real(self).events[:-1]))


def undo_passes_a_roll(patch):
    patch.setattr(Game, "why_no_undo", lambda self: None)


def the_default_never_ends_the_phase(patch):
    real = ActionPhase.options
    patch.setattr(referee_module, "MOST_COMMANDS", 50)
    idle = COMMAND_KINDS["ShowOnTop"]("1/1/609")
    patch.setattr(ActionPhase, "options", lambda self, state: iter([idle, *list(real(self, state))[:1]]))


def the_log_prints_a_placeholder(patch):
    patch.setitem(narration.TESTS, "recovery", ("Recovery of {}", "recovers", "fails"))


def the_replay_hides_nothing(patch):
    patch.setattr(replay, "view_of", lambda state, side: state)


def test_the_little_game_is_sound():
    assert play_a_little() is None


@pytest.mark.parametrize(
    ("plant", "check"),
    [
        (overstacking_is_allowed, "position"),
        (a_decision_has_no_option, "dead end"),
        (a_game_never_ends, "dead end"),
        (an_illegal_option_is_offered, "options"),
        (a_rule_changes_the_position_without_an_event, "events"),
        (a_save_forgets_the_dice_used, "save"),
        (a_save_forgets_the_last_event, "save"),
        (undo_passes_a_roll, "undo"),
        (the_default_never_ends_the_phase, "defaults"),
        (the_log_prints_a_placeholder, "log"),
        (the_replay_hides_nothing, "queries"),
    ],
)
def test_a_planted_fault_is_found_by_its_check(plant, check, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(Broken) as found:
        play_a_little()
    assert found.value.check == check


def test_a_crash_is_not_swallowed(monkeypatch):
    monkeypatch.setattr(ActionPhase, "resolve", lambda self, table, command: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play_a_little()


def test_a_kind_that_never_occurs_is_named():
    missing = never_seen(Counter(f"event {name}" for name in EVENT_KINDS if name != "Overran"))
    assert [kind for kind in missing if kind.startswith("event")] == ["event Overran"]
    assert {"decision park", "command Halt", "roll heart", "fire stray", "fight raid"} <= set(missing)

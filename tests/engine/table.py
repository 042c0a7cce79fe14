"""Short verbs for playing on a position, so that a test reads like a rule book's example.

Units and hexes are written as words: move(game, "1/1/609 2/1/609", "O22 O21").
"""

from contextlib import contextmanager

import pytest

from redwinter.engine import (
    Advance,
    Assault,
    Attack,
    EndPhase,
    Fire,
    IllegalCommand,
    Move,
    Pass,
    Retreat,
    Shot,
    Support,
    TakeLosses,
    hex_name,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes
from redwinter.engine.queries.chances import total_of


def ids(words):
    return tuple(words.split())


def names(hexes):
    return {hex_name(h) for h in hexes}


def move(game, units, path):
    """Returns the MP spent."""
    return sum(event.cost for event in only(ev.Moved, game.submit(Move(ids(units), hexes(path))))) / 2


def assault(game, units, target, via=""):
    return game.submit(Assault(ids(units), hexes(via), target))


def attack(game, units, target, support=""):
    return game.submit(Attack(ids(units), target, ids(support)))


def fire(game, unit, target):
    return game.submit(Fire(unit, target))


def defend(game, shots):
    """Declare defensive support: {unit: attacking hex}."""
    return game.submit(Support(tuple(Shot(unit, target) for unit, target in shots.items())))


def pay(game, steps="", retreat=0, stay=""):
    return game.submit(TakeLosses(ids(steps), retreat, ids(stay)))


def retreat(game, units, hex_):
    return game.submit(Retreat(ids(units), hex_))


def advance(game, units, path):
    return game.submit(Advance(ids(units), hexes(path)))


def decline(game):
    return game.submit(Pass())


def play_until(game, turn, phase, side):
    """End phases, decline offers and roll sixes until this phase is under way."""
    while ((view := game.view(None)).turn, view.phase, view.phasing) != (turn, phase, side):
        assert view.turn <= turn, f"that phase passed by itself: {game.decision}"
        decision = game.decision
        idle = [command for command in (EndPhase(), Pass()) if not decision.refusal(command)]
        game.submit(idle[0] if idle else decision.options[-1])


@contextmanager
def refused(rule):
    """The block's command is refused under this rule."""
    with pytest.raises(IllegalCommand) as caught:
        yield
    assert caught.value.rule == rule, str(caught.value)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def unit(game, id_):
    return game.view(None).units[id_]


def where(game, id_):
    """A hex's name, or the box that the unit is in; with "-" after it if the unit is reduced."""
    it = unit(game, id_)
    return (hex_name(it.hex) if it.hex else it.status) + "-" * it.reduced


def owner(game, hex_):
    return game.view(None).owner(parse_hex(hex_))


def asked(game):
    """Who must decide what, as in "finnish losses"."""
    return f"{game.decision.side} {game.decision.kind}"


def odds(game):
    """Of the fight whose roll is next, once any support and AT fire still on offer are declined."""
    while game.decision.kind in ("support", "anti_tank"):
        decline(game)
    return game.decision._step.roll.odds


def shifts(game):
    return {shift.label: shift.value for shift in odds(game).shifts}


def modifier(events):
    """All that was added to the first roll among these events."""
    return total_of(only(ev.Fired | ev.Rolled, events)[0].modifiers)


# The usual cast. A Soviet company has CS 5 (3 reduced) and MA 5; a JR16 company CS 5 (3) and MA 6.
RED, RED_2, RED_3 = "1/1/609", "2/1/609", "3/1/609"
TWO_REDS, THREE_REDS = "1/1/609 2/1/609", "1/1/609 2/1/609 3/1/609"
THREE_MORE_REDS = "4/2/609 5/2/609 6/2/609"
FINN, FINN_2, FINN_3 = "1/1/JR16", "2/1/JR16", "3/1/JR16"
TWO_FINNS, THREE_FINNS = "1/1/JR16 2/1/JR16", "1/1/JR16 2/1/JR16 3/1/JR16"
THREE_MORE_FINNS = "7/3/JR16 8/3/JR16 9/3/JR16"
RED_MG, FINN_MG = "MG/1/609", "MG/1/JR16a"
RED_MORTAR, FINN_MORTAR = "Mtr/609", "Mtr/JR16a"
RED_GUN, FINN_GUN = "1/1/139AT", "AT/JR16"
TANK = "T-26m33"  # CS 7 (4), MA 8
DAY, NIGHT = 9, 12  # turns of December 9, on which nobody has the morale bonus

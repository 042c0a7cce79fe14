"""The very next click on the way to a command.

It is worked out afresh from the selection, so there is a way on from whatever the player has ticked,
cancelled or undone.
"""

from collections.abc import Sequence
from typing import NamedTuple

from redwinter import engine as cmd
from redwinter.engine import Command, hex_name
from redwinter.engine.queries.board import NOWHERE, Hex
from redwinter.ui.play import control_keys
from redwinter.ui.play.modes import Mode
from redwinter.ui.play.modes.action import ActionMode
from redwinter.ui.play.modes.combat import CombatMode
from redwinter.ui.play.modes.losses import LossesMode


class Cue(NamedTuple):
    text: str
    hex: Hex = NOWHERE
    """The hex to point at; a click on any other is turned down."""
    control: str = ""
    """The key of the control to point at."""


def press(label: str, key: str) -> Cue:
    return Cue(f"Press {label}.", control=key)


def cue_for(mode: Mode, command: Command) -> Cue:
    match mode, command:
        case ActionMode(), cmd.Move(units, path):
            return _select(mode, units) or Cue(f"Click {hex_name(path[-1])} to move there.", path[-1])
        case ActionMode(), cmd.Assault(units, _, target):
            aim = press("Assault", control_keys.ASSAULT) if mode.assault else _aim(target)
            return _select(mode, units) or aim
        case ActionMode(), cmd.Recover(unit):
            return _select(mode, (unit,), tick=False) or press(f"Recover {unit}", control_keys.recover(unit))
        case ActionMode(), cmd.BuildBonfire(units):
            return _select(mode, units) or press("Build a Bonfire", control_keys.BONFIRE)
        case CombatMode(), cmd.Attack(units, target, support):
            if mode.target != target:
                return _aim(target)
            if mode.alone:
                return press("Combat", control_keys.COMBAT)
            return (
                _tick(mode.support, support)
                or _tick(mode.picked, units)
                or press("Attack", control_keys.ATTACK)
            )
        case LossesMode(), cmd.TakeLosses(steps, retreat):
            if mode.payment == command:
                return press("Confirm", control_keys.CONFIRM_LOSSES)
            if retreat:
                return press(f"Retreat {retreat} hex", control_keys.retreat(retreat))
            return Cue(f"Click {steps[0]} in the box on the map.", control=control_keys.take_step(steps[0]))
        case _, cmd.Retreat(units, hex_):
            return _tick(mode.picked, units) or Cue(f"Click {hex_name(hex_)} to retreat there.", hex_)
        case _, cmd.Advance(units, path):
            return _tick(mode.picked, units) or Cue(f"Click {hex_name(path[-1])} to advance.", path[-1])
        case _, cmd.EndPhase():
            return press("End phase", control_keys.END_PHASE)
    raise NotImplementedError(f"no cue leads to {command}")


def _aim(target: Hex) -> Cue:
    return Cue(f"Click the Finns in {hex_name(target)}.", target)


def _select(mode: ActionMode, units: Sequence[str], tick: bool = True) -> Cue | None:
    origin = mode.view.units[units[0]].hex
    if mode.hex == origin:
        return _tick(mode.picked, units) if tick else None
    return Cue(
        f"Click your {'stack' if len(mode.view.units_at(origin)) > 1 else 'counter'} in {hex_name(origin)}.",
        origin,
    )


def _tick(ticked: Sequence[str], wanted: Sequence[str]) -> Cue | None:
    for id_ in sorted(set(ticked) ^ set(wanted)):
        return Cue(
            f"{'Tick' if id_ in wanted else 'Untick'} {id_} on the sheet at the right.",
            control=control_keys.tick(id_),
        )
    return None

"""A game's history cut into choices: what a side decided to do before it saw the next fight's dice.

The commands are read from the events, which every save has and which a seat may know.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from redwinter import engine as e
from redwinter.engine import Command, Event
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import PROVISIONAL_COMPANY, Side
from redwinter.engine.queries.position import State

Frame = tuple[int, Event, State]
FIGHTS = (e.Attack, e.Assault, e.Raid)


class PlayerChoice(NamedTuple):
    number: int
    """How many events of the replay had happened."""
    view: State
    """The position between two actions, in an Action or Combat phase."""
    commands: tuple[Command, ...]
    """Up to and including a fight or the end of the phase, unless the history stops first."""

    @property
    def side(self) -> Side:
        return self.view.phasing


def units_in(command: Command) -> tuple[str, ...]:
    return getattr(command, "units", None) or tuple(filter(None, [getattr(command, "unit", "")]))


def choices_in(frames: Iterable[Frame]) -> Iterator[PlayerChoice]:
    """Left out are those that the umpire, Friction Fire or getting lost cut across."""
    stretch: list[Frame] = []
    for frame in frames:
        _, event, _ = frame
        if isinstance(event, ev.PhaseBegan | ev.FightEnded | ev.GameEnded):
            if stretch and (choice := _choice(stretch, isinstance(event, ev.PhaseBegan) or _ran_out(frame))):
                yield choice
            stretch = [frame] if frame[2].phase in ("action", "combat") and not frame[2].outcome else []
        elif stretch:
            stretch.append(frame)
    if stretch and not stretch[-1][2].fight and (choice := _choice(stretch, False)):
        yield choice


def _ran_out(frame: Frame) -> bool:
    """The game was won as a player-turn ended."""
    outcome, wins = frame[2].outcome, frame[2].config.scenario.victory.wins
    return bool(outcome and any(w.when == "after_enemy_turn" and w.text in outcome.reason for w in wins))


def _choice(stretch: Sequence[Frame], ends_phase: bool) -> PlayerChoice | None:
    events = [event for _, event, _ in stretch]
    if any(map(is_interference, events)):
        return None
    opens = [n for n in range(1, len(events)) if not stretch[n - 1][2].fight and _opens_an_action(events[n])]
    commands = [c for a, b in zip(opens, [*opens[1:], None], strict=False) if (c := _command(events[a:b]))]
    commands += [e.EndPhase()] * ends_phase
    # An attack reveals units before its first event, and an Action phase has upkeep after its own.
    number, _, view = stretch[0 if stretch[0][2].phase == "combat" else opens[0] - 1 if opens else -1]
    return PlayerChoice(number + 1, view, tuple(commands)) if commands else None


def is_interference(event: Event) -> bool:
    if isinstance(event, ev.Halted):
        return event.rule in ("20.1", "20.5")
    return isinstance(event, ev.Umpired)


def _opens_an_action(event: Event) -> bool:
    match event:
        case ev.FightBegan(kind="combat") | ev.Fired(kind="own"):
            return True
        case ev.SetAside(why="committed") | ev.Placed(why="raised"):
            return True
    return isinstance(event, ev.ActionTaken | ev.ArmorEngaged | ev.BrokeDown | ev.Regrouped)


def _command(events: Sequence[Event]) -> Command | None:
    match events[0]:
        case ev.ActionTaken(_, units):
            return _action(units, events[1:])
        case ev.FightBegan(_, side, target, attackers):
            declared = (each for each in events if isinstance(each, ev.SupportDeclared) and each.side == side)
            return e.Attack(attackers, target, tuple(shot.unit for each in declared for shot in each.shots))
        case ev.Fired(unit=unit, target=target):
            return e.Fire(unit, target)
        case ev.ArmorEngaged(gun, tank):
            return e.FireAtArmor(gun, tank)
        case ev.SetAside(units=units):
            return e.CommitArmor(units)
        case ev.Placed(units=units, hex=hex_) if PROVISIONAL_COMPANY in units:
            return e.RaiseCompany(hex_)
        case ev.BrokeDown(unit):
            return e.BreakDown(unit)
        case ev.Regrouped(unit):
            return e.Regroup(unit)
    return None


def _action(units: tuple[str, ...], events: Sequence[Event]) -> Command | None:
    path = tuple(each.hex for each in events if isinstance(each, ev.Moved) and each.gait == "move")
    for event in events:
        match event:
            case ev.FightBegan(kind="assault", target=target):
                return e.Assault(units, path, target)
            case ev.FightBegan(kind="raid", target=target):
                rolls = (each for each in events if isinstance(each, ev.Rolled) and each.test == "raid")
                codes = {factor.code for roll in rolls for factor in roll.modifiers}
                return e.Raid(units, target, "short" in codes, "open_ground" in codes)
            case ev.SetAside(why="exit"):
                return e.Exit(units, path)
            case ev.Marked(mark="rested"):
                return e.Recover(units[0], len(units) > 1)
            case ev.Marked(mark="sheltered"):
                return e.BuildBonfire(units)
            case ev.Dug():
                return e.DigIn(units[0])
    return e.Move(units, path) if path else None

"""A debrief's findings, put into sentences."""

from collections.abc import Collection, Sequence

from redwinter import engine as e
from redwinter.coach.choices import units_in
from redwinter.coach.reasons.contrast import Reason, unit_names
from redwinter.engine import Command, hex_name
from redwinter.engine import events as ev
from redwinter.engine.queries.board import describe_hex
from redwinter.engine.queries.combat import combat_result
from redwinter.engine.queries.narration import FIGHT_NAMES
from redwinter.engine.queries.scenarios import wording

_MOST_COMMANDS = 4
UNEXPLAINED = "No one unit or place accounts for it: the replays simply end in a weaker position."


def percent(share: float) -> str:
    return f"{share:.0%}"


def tell_commands(commands: Sequence[Command], phase: str, first: Collection[str] = ()) -> str:
    """In a line. Fights come first, and then what the units in `first` do."""
    deeds: dict[tuple[str, str], list[str]] = {}
    for command in sorted(
        commands, key=lambda c: (not hasattr(c, "target"), not set(units_in(c)) & set(first))
    ):
        if deed := _deed(command):
            deeds.setdefault(deed, []).extend(units_in(command))
    if not deeds:
        return "No moves." if phase == "action" else "No further attack or fire."
    told = [f"{before}{unit_names(ids)}{after}" for (before, after), ids in deeds.items()]
    if len(told) > _MOST_COMMANDS:
        told[_MOST_COMMANDS - 1 :] = [f"and {len(told) - _MOST_COMMANDS + 1} more orders"]
    return f"{wording.capitalised('; '.join(told))}."


def _deed(command: Command) -> tuple[str, str] | None:
    """The words before and after the units' names."""
    match command:
        case e.Move(_, path):
            return "", f" to {hex_name(path[-1])}"
        case e.Assault(_, _, target):
            return f"Assault {hex_name(target)} with ", ""
        case e.Raid(_, target):
            return f"raid {hex_name(target)} with ", ""
        case e.Attack(_, target, support):
            return (
                f"attack {hex_name(target)} with ",
                f", supported by {unit_names(support)}" if support else "",
            )
        case e.Fire(_, target):
            return f"fire at {hex_name(target)} with ", ""
        case e.FireAtArmor(_, tank):
            return f"fire at {tank} with ", ""
    plain: dict[type, tuple[str, str]] = {
        e.Exit: ("leave the map with ", ""),
        e.Recover: ("try Recovery for ", ""),
        e.DigIn: ("dig in with ", ""),
        e.BuildBonfire: ("Bonfires for ", ""),
        e.CommitArmor: ("commit ", ""),
        e.BreakDown: ("break down ", ""),
        e.Regroup: ("regroup ", ""),
    }
    return plain.get(type(command))


def tell_reasons(reasons: Sequence[Reason], worse: str, better: str) -> str:
    """A paragraph for each. `worse` and `better` name the two ways, as "As played" does."""
    return "\n".join(f"{worse}, {r.worse}. {better}, {r.better}." for r in reasons) or UNEXPLAINED


def tell_roll(event: ev.Fought | ev.Fired | ev.Rolled, rarity: float, is_good: bool) -> str:
    """`is_good` for the side that rolled."""
    return f"{_roll(event)}. The chance of so {'good' if is_good else 'poor'} a result was {percent(rarity)}."


def _roll(event: ev.Fought | ev.Fired | ev.Rolled) -> str:
    rolled = f"rolled {sum(event.dice)}"
    if isinstance(event, ev.Fought):
        ours, theirs = ({0: "no loss", 1: "1 loss"}.get(count, f"{count} losses") for count in event.result)
        fight = f"The {event.side.title()} {FIGHT_NAMES[event.kind]} against {describe_hex(event.target)}"
        result = f"{ours} for the attackers and {theirs} for the defenders"
        if (usual := combat_result(event.odds.column, 7)) != event.result:
            result += ", where a 7 gives {} and {}".format(*usual)
        return f"{fight}, at {event.odds.column}, {rolled}: {result}"
    if isinstance(event, ev.Fired):
        effect = ("missed", "Suppressed it", "took a step", "took two steps")[event.effect]
        why = " in support" * (event.kind == "support")
        return f"{event.unit} fired at {describe_hex(event.target)}{why}, {rolled} and {effect}"
    who, passed = unit_names(event.units), event.passed
    return {
        "recovery": f"{who} {rolled} and {'recovered' if passed else 'failed to recover'}",
        "sub_zero": f"{who} {rolled} for the cold and lost {'nothing' if passed else 'a step'}",
        "anti_tank": f"{event.units[0]} {rolled} and {'hit' if passed else 'missed'} {event.units[-1]}",
    }.get(event.test, f"The Night Raid by {who} {rolled} for its approach")

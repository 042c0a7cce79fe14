"""Figures and commands in the words that the play screen uses."""

from collections.abc import Sequence

from redwinter import engine as cmd
from redwinter.engine import Command
from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Unit

KIND_NAMES = {
    "infantry": "infantry company",
    "mg": "machine guns",
    "mortar": "mortars",
    "infantry_gun": "infantry guns",
    "at_gun": "anti-tank guns",
    "artillery": "artillery",
    "tank": "tanks",
    "armored_car": "armored cars",
    "engineer": "engineers",
    "leader": "leader",
    "field_kitchen": "field kitchen",
    "platoon": "infantry platoon",
    "aerosani": "air sled",
    "unknown": "hidden counter",
}
_ARMS = {
    **dict.fromkeys(("infantry", "platoon", "mg"), "infantry"),
    **dict.fromkeys(("mortar", "infantry_gun", "at_gun"), "guns"),
    **dict.fromkeys(("tank", "armored_car"), "armor"),
}
_CONDITIONS = {
    "acted": "has acted",
    "attacked": "has attacked",
    "fired": "has fired",
    "spent": "spent",
    "retreated": "has retreated",
    "sheltered": "by a Bonfire",
    "skull": "will roll for the cold",
    "lmg": "captured LMGs",
    "feasting": "at the stew",
    "bogged": "stuck for a turn",
    "jammed": "tracks jammed",
    "strong": "proved strong",
    "ordinary": "proved ordinary",
    "weak": "proved weak",
}


def percent(chance: float) -> str:
    """Never "0%" for what can happen, nor "100%" for what can fail."""
    whole = round(100 * chance)
    return (
        "<1%"
        if whole == 0 and chance > 1e-9
        else ">99%"
        if whole == 100 and chance < 1 - 1e-9
        else f"{whole}%"
    )


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "es" if noun.endswith(("x", "s")) else "s")


def a_few(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most} more" * (len(names) > most)


def unit_name(unit: Unit) -> str:
    return "Unknown" if unit.counter.kind == "unknown" else unit.id


def arm_of(unit: Unit) -> str:
    """Its kind in one word."""
    kind = unit.counter.kind
    return _ARMS.get(kind, KIND_NAMES[kind])


def unit_summary(unit: Unit) -> str:
    """ "reduced infantry company, has acted"."""
    kind = "reduced " * unit.reduced + KIND_NAMES[unit.counter.kind]
    return ", ".join([kind, *(text for mark, text in _CONDITIONS.items() if mark in unit.marks)])


def unit_figures(unit: Unit) -> str:
    """What the numbers on the counter mean."""
    counter = unit.counter
    if counter.kind == "unknown":
        return "A unit or a dummy that Fog of War hides."
    parts = [f"strength {unit.cs}"] * counter.is_combat_unit
    if unit.ras is not None:
        parts.append(f"fire {unit.ras}" + (f" at range {counter.range}" if counter.range else ""))
    return ", ".join(parts + [f"movement {counter.ma}"] * bool(counter.ma))


def describe(command: Command) -> str:
    """A command as an instruction, for advice and for buttons."""
    match command:
        case cmd.Move(units, path):
            return f"Move {name_units(units)} to {hex_name(path[-1])}"
        case cmd.Assault(units, path, target):
            return f"Assault {hex_name(target)} with {name_units(units)}" + (
                f" from {hex_name(path[-1])}" if path else ""
            )
        case cmd.Attack(units, target, support):
            backing = f", supported by {name_units(support)}" if support else ""
            return f"Attack {hex_name(target)} with {name_units(units)}{backing}"
        case cmd.Fire(unit, target):
            return f"{unit} at {hex_name(target)}"
        case cmd.FireAtArmor(unit, armor):
            return f"{unit} at {armor}"
        case cmd.HuntArmor(unit, armor):
            return f"Hunt {armor} with {unit}"
        case cmd.MineIce(hex_, least):
            return f"Mine {hex_name(hex_)}, for {plural(least, 'unit')} or more"
        case cmd.LayWire(hexes):
            return f"Lay wire in {', '.join(map(hex_name, hexes))}"
        case cmd.PlanBarrages(shots):
            return "Aim " + ", ".join(f"{shot.unit} at {hex_name(shot.target)}" for shot in shots)
        case cmd.Raid(units, target):
            return f"Raid {hex_name(target)} with {name_units(units)}"
        case cmd.Support(shots) if shots:
            return f"Support with {name_units([shot.unit for shot in shots])}"
        case cmd.TakeLosses(steps, retreat):
            parts = [f"take a step from {id_}" for id_ in steps] + [
                f"retreat {plural(retreat, 'hex')}"
            ] * bool(retreat)
            text = ", ".join(parts) or "stand"
            return text[0].upper() + text[1:]
        case cmd.Retreat(units, hex_):
            return f"Retreat {name_units(units)} " + (f"to {hex_name(hex_)}" if hex_ else "off the map")
        case cmd.Advance(units, path):
            return f"Advance {name_units(units)} to {hex_name(path[-1])}"
        case cmd.Place(units, hex_):
            return f"{name_units(units)} to {hex_name(hex_)}"
        case cmd.Rebuild(unit, reduced, hex_):
            where = f"in {hex_name(hex_)}" if hex_ else "as a reinforcement"
            return f"Rebuild {unit} {'reduced' if reduced else 'at full strength'} {where}"
    text = _PLAIN.get(type(command), "Do nothing more")
    return text.format(
        unit=getattr(command, "unit", ""),
        units=name_units(getattr(command, "units", ())),
        hex=hex_name(getattr(command, "hex", 0)),
    )


_PLAIN: dict[type, str] = {
    cmd.EndPhase: "End the phase",
    cmd.Deploy: "Lay out a whole setup",
    cmd.Exit: "Take {units} off the map",
    cmd.Recover: "Try to recover {unit}",
    cmd.DigIn: "Dig in with {unit}",
    cmd.LiftMarker: "Lift the marker in {hex}",
    cmd.BuildBonfire: "Build a Bonfire with {units}",
    cmd.CommitArmor: "Commit {units}",
    cmd.RaiseCompany: "Raise the Provisional Company in {hex}",
    cmd.BreakDown: "Break {unit} into platoons",
    cmd.Regroup: "Re-form {unit}",
    cmd.Conceal: "Change the Fog of War markers in {hex}",
    cmd.ShowOnTop: "Show {unit} on top",
    cmd.Restore: "Restore {unit}",
    cmd.Equip: "Give the LMGs to {unit}",
    cmd.Halt: "Halt",
    cmd.PlaceTeeth: "Put the dragon's teeth in {hex}",
    cmd.ClearWire: "Clear the wire with {unit}",
    cmd.DirectStrayFire: "Hit {hex}",
    cmd.TakePark: "Give up {unit}",
    cmd.ChangeStance: "Change stance",
    cmd.SetReduced: "Flip {unit}",
    cmd.SetDugIn: "Change the Dug-In marker in {hex}",
}

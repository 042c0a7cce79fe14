"""A side's order of battle, and what the turn track has in store for it."""

from typing import Final, NamedTuple

from redwinter.engine.board.counters import COUNTERS, HIDDEN, Counter, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.board.track import armor_price
from redwinter.engine.rules.morale import morale_holder, soviet_backbone
from redwinter.engine.state import State, Unit

_BOX_ORDER: Final = {id_: place for place, id_ in enumerate(COUNTERS)}


class Formation(NamedTuple):
    """A battalion, or a regiment's other units. Each unit is in one of the four lists."""

    name: str
    present: list[Unit]
    """On the map, being set up, or artillery that has arrived."""
    to_come: list[Unit]
    lost: list[Unit]
    gone: list[Unit]
    """Out of the game, and no loss."""


class TurnSchedule(NamedTuple):
    arrivals: dict[Hex, list[str]]
    """By entry hex, with off-map artillery under NOWHERE. The present turn has those held back too."""
    ammo: int
    replacements: int
    morale_begins: bool
    morale_ends: bool
    """It is the last turn of the bonus."""
    new_armor_price: int | None


def order_of_battle(view: State, side: Side) -> list[Formation]:
    """Every formation of which the view shows a unit, in the order of the counter sheet."""
    formations: dict[str, Formation] = {}
    known = [u for u in view.units.values() if u.side == side and not u.id.startswith(HIDDEN)]
    for unit in sorted(known, key=lambda u: _BOX_ORDER[u.parent or u.id]):
        if unit.status in ("absent", "split") or (unit.arrival and unit.arrival.turn > view.last_turn):
            continue
        name = _formation_name(COUNTERS[unit.parent or unit.id])
        formation = formations.setdefault(name, Formation(name, [], [], [], []))
        if unit.status == "waiting":
            formation.to_come.append(unit)
        elif unit.status in ("dead_pool", "eliminated"):
            formation.lost.append(unit)
        elif unit.status in ("exited", "removed"):
            formation.gone.append(unit)
        else:
            formation.present.append(unit)
    return list(formations.values())


def _formation_name(counter: Counter) -> str:
    if counter.kind == "artillery":
        return "Artillery"
    if counter.is_armor:
        return "Armor"
    if counter.kind == "platoon":
        return "Platoons"
    if counter.kind == "at_gun" and counter.battalion:
        return counter.regiment
    return counter.battalion or (f"{counter.regiment} support" if counter.regiment else counter.id)


def hidden_counters(view: State, side: Side) -> list[Unit]:
    return [u for u in view.units_of(side) if u.id.startswith(HIDDEN)]


def turn_schedule(view: State, side: Side, turn: int) -> TurnSchedule:
    track, arrivals = view.config.sides[side], dict[Hex, list[str]]()
    for unit in view.units_of(side, "waiting"):
        if unit.arrival and max(unit.arrival.turn, view.turn) == turn:
            arrivals.setdefault(unit.arrival.hex, []).append(unit.id)
    may_buy = side == "soviet" and view.config.rules.armor_for_sale
    return TurnSchedule(
        arrivals,
        track.ammo.get(turn, 0),
        track.replacements.get(turn, 0),
        morale_on(view, turn - 1) != morale_on(view, turn) == side,
        morale_on(view, turn + 1) != morale_on(view, turn) == side,
        armor_price(turn) if may_buy and armor_price(turn) != armor_price(turn - 1) else None,
    )


def morale_on(view: State, turn: int) -> Side | None:
    """Who has the morale bonus on that turn."""
    then = view.copy()
    then.turn = turn
    return morale_holder(then)


def collapse_count(view: State, side: Side) -> tuple[int, int] | None:
    """The units that uphold the side's morale, and the number at which it collapses, if it can (17.0.4)."""
    threshold = view.config.rules.morale_collapse
    if side != "soviet" or threshold is None or "collapsed" in view.facts:
        return None
    return soviet_backbone(view), threshold


def lmgs_ready_on(view: State, side: Side) -> int | None:
    """The turn on which the side can next fit captured LMGs (20.4)."""
    return view.lmgs_due[0] if side == "finnish" and view.lmgs_due else None

"""Following the orders that an absent player left for his defence."""

from functools import lru_cache

from redwinter.engine import Command, Decision, Pass, Shot, Support, TakeLosses
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.combat import COMBAT_COLUMNS, odds
from redwinter.engine.queries.decisions import LossDetails, SupportDetails
from redwinter.engine.queries.fire import fire_modifiers, uses_ammo
from redwinter.engine.queries.position import GameConfig, State
from redwinter.engine.queries.scenarios import area
from redwinter.storage.defence_orders import DefenceOrder, DefenceOrders

_WHOLE_REGION = 30
"""An objective of more hexes than this is a region, which no single hex decides."""


def defence_answer(decision: Decision, orders: DefenceOrders) -> Command | None:
    """None where the orders say to stop and ask."""
    view, details = decision.view, decision.details
    if isinstance(details, SupportDetails):
        return _support(decision, details.shots, orders.at(view.fighting.target))
    if isinstance(details, LossDetails):
        hex_ = view.on_map(details.bill.units)[0].hex
        return _losses(decision, hex_, orders.at(hex_))
    return decision.default


@lru_cache(maxsize=8)
def objective_hexes(config: GameConfig) -> frozenset[Hex]:
    """The hexes that score, or that a side must hold to win."""
    victory = config.scenario.victory
    areas = [area(objective.area) for objective in victory.objectives]
    areas += [area(terms) for win in victory.wins for terms in (win.controls, win.occupies)]
    scored_singly = [area(objective.area) for objective in victory.objectives if objective.each]
    return frozenset[Hex]().union(*scored_singly, *(each for each in areas if len(each) <= _WHOLE_REGION))


def _support(decision: Decision, shots: tuple[Shot, ...], order: DefenceOrder) -> Command:
    view, fight = decision.view, decision.view.fighting
    attack = odds(view, fight.kind, view.on_map(fight.attackers), fight.target)
    is_serious = attack and COMBAT_COLUMNS.index(attack.column) >= COMBAT_COLUMNS.index(order.from_odds)
    ammo = min(order.ammo, view.ammo[decision.side])
    chosen: dict[str, Shot] = {}
    for shot in sorted(shots, key=lambda s: -total_of(fire_modifiers(view, view.units[s.unit], s.target))):
        unit = view.units[shot.unit]
        if unit.id in chosen:
            continue
        if unit.counter.calibre and not (is_serious and (ammo if uses_ammo(unit) else order.heavy_artillery)):
            continue
        chosen[unit.id] = shot
        ammo -= uses_ammo(unit)
    return Support(tuple(chosen.values())) if chosen else Pass()


def _losses(decision: Decision, hex_: Hex, order: DefenceOrder) -> Command | None:
    view = decision.view
    is_objective = hex_ in objective_hexes(view.config)
    ways = [way for way in decision.options if isinstance(way, TakeLosses)]
    way = ways[0]  # the longest retreat
    if order.ground == "hold" or (order.ground == "hold_objectives" and is_objective):
        # Dying to the last step would hold nothing.
        way = next((each for each in ways if not _empties(view, each, hex_)), way)
    if order.ask_for_units and any(way.steps.count(id_) == view.units[id_].steps for id_ in way.steps):
        return None
    return None if order.ask_for_objectives and is_objective and _empties(view, way, hex_) else way


def _empties(view: State, way: TakeLosses, hex_: Hex) -> bool:
    survivors = [u.id for u in view.combat_units_at(hex_) if way.steps.count(u.id) < u.steps]
    return not any(id_ in way.stay or not way.retreat for id_ in survivors)

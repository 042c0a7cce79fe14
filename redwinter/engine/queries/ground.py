"""What a hex, or the light, does to a fight, read off the rules' own shifts and modifiers."""

from typing import NamedTuple

from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex
from redwinter.engine.board.track import Light
from redwinter.engine.options import FOXHOLES
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.enemy_turn import COMPANY
from redwinter.engine.rules.combat import hex_facts
from redwinter.engine.rules.modifiers import FirerFacts, TargetFacts, fire_factors
from redwinter.engine.rules.odds import FightFacts, TroopFacts, TurnFacts, is_hampered, shift_factors
from redwinter.engine.state import Factor, State


class GroundEffects(NamedTuple):
    shifts: list[Factor]
    """Positive toward the attacker."""
    spares_a_loss: bool
    """For infantry or MGs."""
    fire: int
    """Added to direct fire at the hex."""
    halves_attacks_out: bool
    halved_from: list[Hex]
    """The neighbours from which an attack on it is halved."""


def ground_effects(view: State, hex_: Hex, defender: Side) -> GroundEffects:
    """For an attack from dry land, with the markers that are in the hex now."""
    facts, turn = hex_facts(view, hex_), TurnFacts(foxholes=view.uses(FOXHOLES))
    fight = FightFacts(ENEMY[defender], TroopFacts(), TroopFacts(infantry=True), facts, turn)
    target = TargetFacts(defender, 0, facts.lake, facts.dug_in, facts.feast)
    return GroundEffects(
        shift_factors(fight),
        fight.spares_a_loss,
        _fire_modifier(target, "day"),
        all(is_hampered(hex_, other) for other in NEIGHBOURS[hex_]),
        [other for other in NEIGHBOURS[hex_] if is_hampered(other, hex_)],
    )


def light_fire_modifier(light: Light) -> int:
    return _fire_modifier(TargetFacts("soviet"), light)


def _fire_modifier(target: TargetFacts, light: Light) -> int:
    return total_of(fire_factors(FirerFacts(COMPANY[ENEMY[target.side]], 0), target, light))

"""Exact chances, from the same tables that the rolls are read on."""

from collections import defaultdict
from collections.abc import Sequence

from redwinter.engine.board.charts import CHARTS, TWO_DICE, DieTable
from redwinter.engine.board.hexes import Hex
from redwinter.engine.rules.combat import odds, with_pajari
from redwinter.engine.rules.fire import fire_effect
from redwinter.engine.rules.movement import Path
from redwinter.engine.rules.odds import result_chances
from redwinter.engine.rules.raid import RaidPlan, raid_modifiers, raid_odds_of
from redwinter.engine.rules.recovery import recovery_modifiers
from redwinter.engine.rules.uneven_units import ways_to_prove
from redwinter.engine.state import Factor, Odds, State, Unit, total_of


def pass_chance(table: DieTable, modifiers: Sequence[Factor]) -> float:
    """Of passing a one-die table."""
    return max(0, min(6, 7 + total_of(modifiers) - table.target)) / 6


def recovery_chance(view: State, unit: Unit, with_pajari: bool = True) -> float:
    return pass_chance(CHARTS.recovery, recovery_modifiers(view, unit, with_pajari))


def fire_chances(modifiers: Sequence[Factor]) -> list[float]:
    """Of nothing, of Suppressed alone, of one step and of two."""
    ways, bonus = [0, 0, 0, 0], total_of(modifiers)
    for total, count in TWO_DICE.items():
        ways[fire_effect(total + bonus)] += count
    return [count / 36 for count in ways]


def combat_odds(view: State, attackers: Sequence[Unit], target: Hex, suppression: int = 0) -> Odds | None:
    return odds(view, "combat", with_pajari(view, attackers), target, suppression) if attackers else None


def assault_odds(view: State, units: Sequence[Unit], path: Path, target: Hex) -> Odds | None:
    """Of an Assault from the end of the path."""
    return odds(view, "assault", [u._replace(hex=path[-1]) for u in units] if path else units, target)


def raid_chances(
    view: State, raiders: Sequence[Unit], target: Hex, plan: RaidPlan
) -> dict[tuple[int, int], float]:
    """Of each pair of losses owed, first fights (H4) allowed for. What is left of 1 is losing the way."""
    bonus, chances = (
        total_of(raid_modifiers(view, raiders, target, plan)),
        defaultdict[tuple[int, int], float](float),
    )
    for units, chance in ways_to_prove(view, [*raiders, *view.combat_units_at(target)]):
        for pips in range(1, 7):
            column = raid_odds_of(units[: len(raiders)], units[len(raiders) :], plan.halved, pips + bonus)
            for owed, share in result_chances(column).items() if column else ():
                chances[owed] += chance * share / 6
    return chances


def is_estimate(view: State, hex_: Hex) -> bool:
    """Fog of War hides part of this stack, so figures for it are guesses."""
    return any(u.counter.kind == "unknown" for u in view.combat_units_at(hex_))

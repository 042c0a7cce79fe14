"""What a player who ends his Action phase now has probably forgotten."""

from collections.abc import Sequence

from redwinter.engine import BuildBonfire, DigIn
from redwinter.engine.queries.actions import finishes_digging, freezing_groups
from redwinter.engine.queries.board import hex_name
from redwinter.engine.queries.danger import Threats
from redwinter.engine.queries.movement import Mover, due_units
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area
from redwinter.ui.play.modes.orders import StackMode, useful_recoveries
from redwinter.ui.play.wording import a_few, plural


def loose_ends(mode: StackMode) -> list[str]:
    """Empty unless something useful is left. Almost any idle unit could dig, so that alone is not enough."""
    view, side, warnings = mode.view, mode.side, mode.marches.halted()
    if waiting := [u.id for u in due_units(view, side) if Mover(view, (u,)).entries]:
        warnings.append(f"{plural(len(waiting), 'reinforcement')} could still enter (13.1).")
    if cold := [g for g in freezing_groups(view) if any(not mode.why_not(BuildBonfire((u.id,))) for u in g)]:
        hexes = ", ".join(hex_name(group[0].hex) for group in cold)
        warnings.append(f"The units in {hexes} could build a Bonfire; without one they may freeze (16.3).")
    if reduced := [command.unit for command in useful_recoveries(mode)]:
        warnings.append(f"{a_few(reduced)} could still try to recover (13.3).")
    diggers = [u for u in view.units_of(side) if not mode.why_not(DigIn(u.id))]
    if scoring := [u for u in diggers if _could_score(view, u)]:
        warnings.append(f"Units in {_places(scoring)} could still dig, and Dug-In scores there (14).")
    finishing = [u for u in diggers if u not in scoring and finishes_digging(view, u)]
    threats = Threats(view, side)
    if finishing := [u for u in finishing if u.hex in view.dug_in_markers or threats.at(u.hex)]:
        warnings.append(f"Units in {_places(finishing)} could dig, and be Dug-In at once (14).")
    if warnings and diggers and not (scoring or finishing):
        warnings.append(f"Units in {_places(diggers)} could still dig (14).")
    return warnings


def _could_score(view: State, digger: Unit) -> bool:
    awards = [a for a in view.config.scenario.victory.awards if (a.feat, a.side) == ("dug_in", digger.side)]
    has_time = view.turn < view.last_turn or finishes_digging(view, digger)
    return has_time and any(award.points > 0 and digger.hex in area(award.area) for award in awards)


def _places(units: Sequence[Unit]) -> str:
    return a_few(list(dict.fromkeys(hex_name(u.hex) for u in units)))

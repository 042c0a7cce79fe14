"""The score, and who has won (17.0.3, 17.0.5 and each scenario's terms)."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil
from typing import Final, NamedTuple

from redwinter.engine.board.counters import COUNTERS, ENEMY, PEOPLE, SIDES, SLEDS, Side
from redwinter.engine.board.hexes import Hex
from redwinter.engine.rules import aerosani
from redwinter.engine.rules.supply import is_in_supply
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.forces import select
from redwinter.engine.scenario.format import Award, LossAward, Objective, Units, Victory, Win
from redwinter.engine.scenario.wording import describe_area, describe_units
from redwinter.engine.state import Outcome, State, Unit

_IN_PLAY: Final = ("map", "waiting", "tray")
_DEPARTED: Final = ("exited", "removed")


class ScoreLine(NamedTuple):
    """Points are whole quarters, which floats hold exactly."""

    side: Side
    label: str
    points: float
    hexes: tuple[Hex, ...] = ()


def vp_text(points: float) -> str:
    """4.5 is "4½"."""
    whole, quarters = divmod(round(abs(points) * 4), 4)
    return "−" * (points < 0) + (str(whole) if whole or not quarters else "") + ("", "¼", "½", "¾")[quarters]


def score_lines(state: State) -> list[ScoreLine]:
    """The score as if the game ended now."""
    victory = state.config.scenario.victory
    lines: list[ScoreLine] = []
    for side in SIDES:
        lines += _objective_lines(state, side)
        lines += [
            line for award in victory.losses if award.side == side for line in _loss_lines(state, award)
        ]
        lines += [award_line(state, award) for award in victory.awards if award.side == side]
        if state.units[SLEDS[ENEMY[side]]].status == "eliminated":
            lines.append(ScoreLine(side, f"The {ENEMY[side].title()} air sled", aerosani.VPS))
        lines.append(ScoreLine(side, "In hand at the start", state.config.scenario.army(side).points))
        lines.append(ScoreLine(side, "The opponent's bid", state.bid_vps[side]))
        lines.append(ScoreLine(side, "By the umpire", state.umpire_vps[side]))
    lines.append(ScoreLine("finnish", "Soviet armor committed", state.armor_vps))
    return [line for line in lines if line.points]


def score(state: State) -> dict[Side, float]:
    lines = score_lines(state)
    return {side: sum(line.points for line in lines if line.side == side) for side in SIDES}


def held_hexes(state: State, side: Side, objective: Objective) -> tuple[Hex, ...]:
    return tuple(h for h in sorted(area(objective.area)) if state.owner(h) == side)


def objective_parts(objective: Objective, held: tuple[Hex, ...]) -> list[tuple[float, tuple[Hex, ...]]]:
    """The VPs for holding these of its hexes, in the parts that are in or out of supply together."""
    if objective.all and len(held) == len(area(objective.area)):
        return [(objective.all, held)]
    if objective.each:
        return [(objective.each, (h,)) for h in held]
    return [(objective.any, held)] if held and objective.any else []


def supply_penalty(victory: Victory, cut_off: Sequence[float]) -> float:
    """The VPs lost when parts of objectives, each worth so much, are out of supply."""
    return sum(cut_off) - ceil(sum(cut_off) / 2) if victory.out_of_supply == "half" else len(cut_off)


def _objective_lines(state: State, side: Side) -> Iterator[ScoreLine]:
    victory = state.config.scenario.victory
    objectives = [o for o in victory.objectives if o.side in (side, None)]
    is_supplied = partial(is_in_supply, state, side)
    cut_off: list[float] = []
    for objective in objectives:
        held, size = held_hexes(state, side, objective), len(area(objective.area))
        parts = objective_parts(objective, held)
        label = objective.name if len(held) == size else f"{objective.name}, {len(held)} of {size} hexes"
        yield ScoreLine(side, label, sum(points for points, _ in parts), held)
        cut_off += [
            points for points, hexes in parts if objective.needs_supply and not any(map(is_supplied, hexes))
        ]
    label = "Objectives out of supply" + ", halved" * (victory.out_of_supply == "half")
    yield ScoreLine(side, label, -supply_penalty(victory, cut_off))


def share_of(state: State, id_: str, units: Units) -> float:
    """How much of a unit this counts as, if it is among `units`: a platoon is a quarter of its company."""
    if id_ not in COUNTERS:  # hidden by Fog of War: it is some unit, but none in particular (20.7)
        return units == ("all",)
    parent = state.units[id_].parent
    return ((parent or id_) in select(units, COUNTERS[id_].side)) * (
        0.25 if COUNTERS[id_].kind == "platoon" else 1
    )


def elimination_vps(unit: Unit) -> int:
    """The standard award (17.0.3); a platoon's is its company's, before quartering."""
    if unit.counter.kind in ("at_gun", "engineer"):
        return 1
    if not unit.counter.is_combat_unit:
        return 0
    return 3 if unit.counter.reduced_cs is not None or unit.counter.kind == "platoon" else 2


def loss_vps(award: LossAward, unit: Unit) -> tuple[float, float]:
    """What the award gives for a whole unit that it covers: reduced, and eliminated."""
    if award.each is not None:
        return 0, award.each
    return award.times * award.reduced, award.times * elimination_vps(unit)


def _loss_lines(state: State, award: LossAward) -> Iterator[ScoreLine]:
    enemy = ENEMY[award.side]
    units = [
        (u, share_of(state, u.id, award.units))
        for u in state.units.values()
        if u.side == enemy and u.id in COUNTERS
    ]
    dead = [(u, share) for u, share in units if share and u.status in ("dead_pool", "eliminated")]
    worth = sum(share * loss_vps(award, u)[1] for u, share in dead)
    what = f"{enemy.title()} {describe_units(award.units)}"
    yield ScoreLine(award.side, f"{what} eliminated: {len(dead)}", worth)
    if award.reduced and award.each is None:
        # Leaving the map, by choice or in retreat, does not mend a unit (4.2).
        reduced = [u for u, share in units if share and u.reduced and u.status in _IN_PLAY + _DEPARTED]
        points = sum(loss_vps(award, u)[0] for u in reduced)
        yield ScoreLine(award.side, f"{what} reduced: {len(reduced)}", points)


def departed_points(state: State, side: Side) -> float:
    """What the side scores for enemy units that have left the map reduced."""
    gone = [u for u in state.units.values() if u.side != side and u.reduced and u.status in _DEPARTED]
    awards = [award for award in state.config.scenario.victory.losses if award.side == side]
    return sum(loss_vps(a, u)[0] for a in awards for u in gone if share_of(state, u.id, a.units))


def exits_need_a_gain(victory: Victory, side: Side) -> bool:
    """Our departure from the print, under which 17.11 is won by walking off the map."""
    scorers = {term.side for term in victory.objectives} | {award.side for award in victory.losses}
    return not victory.exits_score_alone and (side in scorers or None in scorers)


def exits_pay(state: State, side: Side) -> bool:
    """Whether the side's exit VPs would count if the game ended now."""
    victory = state.config.scenario.victory
    return (
        not exits_need_a_gain(victory, side)
        or any(line.points > 0 for a in victory.losses if a.side == side for line in _loss_lines(state, a))
        or sum(line.points for line in _objective_lines(state, side)) > 0
    )


def award_line(state: State, award: Award) -> ScoreLine:
    side, hexes = award.side, area(award.area)
    if award.feat == "artillery_park":
        taken = f"{ENEMY[side]}_park_taken" in state.facts
        return ScoreLine(side, f"The {ENEMY[side].title()} artillery park", award.points * taken)
    if award.feat == "main_road":
        return ScoreLine(
            side, "The whole main road, once held", award.points * (f"{side}_main_road" in state.facts)
        )
    if award.feat == "dug_in":
        dug = tuple(
            h
            for h, marker in state.dug_in_markers.items()
            if h in hexes and marker.finished and marker.side == side
        )
        return ScoreLine(
            side, f"Dug-In markers {describe_area(award.area)}: {len(dug)}", award.points * len(dug), dug
        )
    gone = [
        id_
        for id_, h in state.exits
        if h in hexes and COUNTERS[id_].side == side and not state.units[id_].reduced
    ]
    count = sum(share_of(state, id_, award.units) for id_ in gone)
    paid = award.points < 0 or (count > 0 and exits_pay(state, side))
    return ScoreLine(side, f"Full-strength units exited: {count:g}", award.points * count * paid)


def kill_count(state: State, side: Side, units: Units = ("all",)) -> float:
    """Enemy units eliminated, whatever the cause. Kitchens never count."""
    dead = [u for u in state.named(state.kills) if u.side != side and u.counter.kind != "field_kitchen"]
    return sum(share_of(state, u.id, units) for u in dead)


def is_met(state: State, win: Win) -> bool:
    side, soviet, held = win.side, win.side == "soviet", state.soviet_held
    for hex_ in area(win.controls):
        if held[hex_] != soviet:
            return False
    if win.occupies:
        present = [u for h in area(win.occupies) for u in state.units_at(h) if u.side == side]
        if not any(
            share_of(state, u.id, win.units) and not (win.full_strength and u.reduced) for u in present
        ):
            return False
    if win.kills and (len(state.kills) < win.kills or kill_count(state, side, win.units) < win.kills):
        return False
    if win.no_enemy_in and not area(win.no_enemy_in).isdisjoint(aerosani.holders(state, ENEMY[side])):
        return False
    return not win.not_behind or (totals := score(state))[side] >= totals[ENEMY[side]]


def outcome_of(win: Win) -> Outcome:
    return Outcome(win.side, win.level, f"The {PEOPLE[win.side]} win by {win.text}.")


def final_outcome(state: State) -> Outcome:
    """The verdict if the game ended now."""
    victory = state.config.scenario.victory
    for win in victory.wins:
        if win.when == "end" and is_met(state, win):
            return outcome_of(win)
    if victory.otherwise == "score":
        outcome = _by_points(state)
    elif victory.otherwise == "draw":
        outcome = Outcome(None, "", "Neither side has met its victory terms.")
    else:
        winner = victory.otherwise
        outcome = Outcome(
            winner, "", f"Time is up, and the {PEOPLE[ENEMY[winner]]} have not met their terms."
        )
    return _break_tie(state, outcome) if outcome.winner is None and "tie_breaks" in state.facts else outcome


def _by_points(state: State) -> Outcome:
    totals = score(state)
    margin = totals["soviet"] - totals["finnish"]
    reason = f"The Soviets have {vp_text(totals['soviet'])} VPs and the Finns {vp_text(totals['finnish'])}"
    if levels := sorted(state.config.scenario.victory.levels, key=lambda level: -level.at_least):
        level = next((level for level in levels if margin >= level.at_least), levels[-1])
        return Outcome(level.winner, level.name, f"{reason}, for a Soviet total of {vp_text(margin)}.")
    return Outcome("soviet" if margin > 0 else "finnish" if margin < 0 else None, "", f"{reason}.")


def _break_tie(state: State, draw: Outcome) -> Outcome:
    """A tournament game goes to the side with more kills, then to the one that holds more objectives."""
    places = {area(objective.area) for objective in state.config.scenario.victory.objectives}
    measures: dict[str, list[float]] = {
        "destroyed more enemy units": [kill_count(state, side) for side in SIDES],
        "hold more objectives": [
            sum(all(state.owner(h) == side for h in p) for p in places) for side in SIDES
        ],
    }
    for text, (first, second) in measures.items():
        if first != second:
            winner = SIDES[0] if first > second else SIDES[1]
            return Outcome(winner, "", f"{draw.reason} The tie goes to the {PEOPLE[winner]}, who {text}.")
    return draw

"""A scenario that starts from a position in a game."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import ceil

from redwinter.engine.authoring.editing import own_copy
from redwinter.engine.board.counters import COUNTERS, HIDDEN, PAJARI, PEOPLE, PROVISIONAL_COMPANY, SIDES, Side
from redwinter.engine.board.hexes import HEXES, NOWHERE, Hex, distance, hex_name
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.options import options_named
from redwinter.engine.rules.platoons import platoons_of
from redwinter.engine.scenario.areas import area_terms
from redwinter.engine.scenario.forces import name_counters, select
from redwinter.engine.scenario.format import (
    Army,
    Award,
    DugIn,
    Reinforcement,
    Scenario,
    SetupLine,
    SpecialRules,
    Suggestion,
    Victory,
)
from redwinter.engine.state import State, Unit
from redwinter.engine.victory.score import award_line, departed_points, exits_pay, kill_count


def scenario_from(state: State) -> tuple[Scenario, list[str]]:
    """The scenario, and a sentence for each thing that it cannot keep. A side's view will do."""
    base = own_copy(state.config.scenario)
    if state.phase == "setup":
        return base, ["The setup is not finished, so this is the scenario as it was before it."]
    turn, first = _next_to_move(state)
    changes = {
        "title": f"{base.title[:250]}, from turn {turn}",
        "summary": "",
        "briefing": "",
        "minutes": None,
        "continues_as": "",
        "first_turn": turn,
        "last_turn": state.last_turn,
        "first_player": first,
        "soviet_control": area_terms(h for h in HEXES if state.soviet_held[h]),
        "rules": _rules(state, turn, first),
        "victory": _victory(state),
    }
    armies = {side: _army(state, side, turn) for side in SIDES}
    return base.model_copy(update=changes | armies), list(_not_kept(state, turn, first))


def _next_to_move(state: State) -> tuple[int, Side]:
    if state.phase in ("sub_zero", "victory"):
        return min(state.turn + 1, state.last_turn), state.first_player
    return state.turn, state.phasing


def _has_reset(state: State, side: Side, turn: int) -> bool:
    """The side has already had this turn's ammo and replacement points."""
    turn_over = state.phase in ("sub_zero", "victory")
    return turn == state.turn and (turn_over or side in (state.first_player, state.phasing))


def _units(state: State, side: Side) -> list[Unit]:
    """Without platoons: a broken-down company stands where one of its platoons does."""
    units = []
    for unit in state.units.values():
        if unit.side != side or unit.id not in COUNTERS or unit.counter.kind in ("platoon", "aerosani"):
            continue
        if unit.status == "split":
            hexes = [p.hex for p in state.on_map(platoons_of(state, unit.id))]
            unit = unit._replace(status="map" if hexes else "absent", reduced=len(hexes) <= 2)
            unit = unit._replace(hex=max(hexes, key=hexes.count)) if hexes else unit
        elif unit.id == PAJARI and unit.hex in state.stacks["soviet"]:  # he is about to be displaced (12.3.1)
            refuge = min(sorted(state.stacks["finnish"]), key=partial(distance, unit.hex), default=NOWHERE)
            unit = unit._replace(hex=refuge)
        units.append(unit)
    return units


def _only_kitchens(state: State, hex_: Hex) -> bool:
    """A game without 20.8 would leave the hex empty."""
    return all(unit.counter.kind == "field_kitchen" for unit in state.combat_units_at(hex_))


def _army(state: State, side: Side, turn: int) -> Army:
    army, side_config, units = state.config.scenario.army(side), state.config.sides[side], _units(state, side)
    stacks: dict[Hex, list[str]] = defaultdict(list)
    for unit in units:
        if unit.hex:
            stacks[unit.hex].append(unit.id)
    dug = [h for h in stacks if state.is_dug_in(h) and not _only_kitchens(state, h)]
    ammo, replacements = state.ammo[side], army.replacements
    if _has_reset(state, side, turn):
        ammo = max(0, ammo - side_config.ammo.get(turn, 0))
        if turn in side_config.replacements:
            replacements = {t: points for t, points in side_config.replacements.items() if t > turn}
            if state.phase == "reset" and state.phasing == side and state.replacements:
                replacements = {turn: state.replacements} | replacements
    earned = sum(award_line(state, a).points for a in _earned(state) if a.side == side)
    earned += departed_points(state, side)
    given = state.bid_vps[side] + state.umpire_vps[side] + state.armor_vps * (side == "finnish")
    changes = {
        "forces": (),
        "setup": tuple(
            SetupLine(units=name_counters(ids), area=(hex_name(h),), on_ice=h in LAKE)
            for h, ids in sorted(stacks.items())
        ),
        "limits": (),
        "reduced": name_counters(u.id for u in units if u.hex and u.reduced),
        "reductions": (),
        "dug_in": (DugIn(area=area_terms(dug), at_least=len(dug), up_to=len(dug)),) if dug else (),
        "suggested": Suggestion(),
        "eliminated": name_counters(u.id for u in units if u.status == "eliminated"),
        "dead_pool": name_counters(u.id for u in units if u.status == "dead_pool"),
        "points": army.points + earned + given,
        "artillery": name_counters(u.id for u in units if u.status == "support"),
        "ammo": ammo,
        "replacements": replacements,
        "reinforcements_from_track": False,
        "reinforcements": tuple(_reinforcements(state, side, turn)),
    }
    return army.model_copy(update=changes)


def _reinforcements(state: State, side: Side, turn: int) -> Iterator[Reinforcement]:
    units, called = _units(state, side), set[str]()
    for group in state.config.scenario.army(side).reinforcements:
        named = select(group.units, side) if group.if_enemy_controls else ()
        if ids := [u.id for u in units if u.id in named and u.status in ("absent", "waiting")]:
            called.update(ids)
            yield group.model_copy(update={"units": name_counters(ids), "turn": max(turn, group.turn)})
    due: dict[tuple[int, Hex, int | None], list[str]] = defaultdict(list)
    for unit in units:
        if (arrival := unit.arrival) and unit.id not in called and arrival.turn <= state.last_turn:
            due[max(turn, arrival.turn), arrival.hex, arrival.cost].append(unit.id)
    for (when, entry, cost), ids in sorted(due.items(), key=lambda item: item[0][:2]):
        yield Reinforcement(
            turn=when,
            units=name_counters(ids),
            entry=hex_name(entry) if entry else None,
            entry_cost=None if cost is None else cost // 2,
        )


def _rules(state: State, turn: int, first: Side) -> SpecialRules:
    rules = state.config.rules
    shifted = state.stance_turn is not None
    changes = {
        "morale_collapse": 999 if "collapsed" in state.facts else rules.morale_collapse,
        "stance_change": None if shifted or first == "finnish" else rules.stance_change,
        "stance_shift_turn": turn if state.stance_turn == turn and first == "finnish" else None,
        "provisional_company": rules.provisional_company
        and state.units[PROVISIONAL_COMPANY].status == "absent",
        "first_raid_bonus": rules.first_raid_bonus and "raided" not in state.facts,
    }
    return rules.model_copy(update=changes)


def _earned(state: State) -> list[Award]:
    """Awards for deeds that a position does not show. They become VPs in hand."""
    awards = state.config.scenario.victory.awards
    return [award for award in awards if award.feat != "dug_in" and award_line(state, award).points]


def _victory(state: State) -> Victory:
    victory = state.config.scenario.victory
    spent = [award for award in _earned(state) if award.feat != "exit"]
    wins = tuple(
        win.model_copy(update={"kills": max(1, ceil(win.kills - kill_count(state, win.side, win.units)))})
        if win.kills
        else win
        for win in victory.wins
    )
    return victory.model_copy(
        update={"awards": tuple(a for a in victory.awards if a not in spent), "wins": wins}
    )


def _not_kept(state: State, turn: int, first: Side) -> Iterator[str]:
    def named(what: str, ids: list[str]) -> list[str]:
        return [f"{what}: {', '.join(ids)}."] if ids else []

    units = list(state.units.values())
    if state.outcome or state.phase == "combat" or state.has_acted:
        yield f"Who has acted or fired: turn {turn} starts afresh, with the {PEOPLE[first]} to move."
    if first != state.first_player:
        yield f"The order of play: the {PEOPLE[first]} are to move, so they now go first in every turn."
    if chosen := state.config.options - options_named(state.config.rules.options):
        yield f"Optional rules, which are chosen for each game: {', '.join(sorted(chosen))}."
    if state.config.house_rules:
        yield "What the house rules have placed, noted or marked: they begin afresh."
    if hidden := [u for u in units if u.id.startswith(HIDDEN)]:
        yield f"The {len(hidden)} counters that Fog of War hides from you."
    yield from named("Platoons, which rejoin their companies", [u.id for u in units if u.status == "split"])
    yield from named("Captured LMGs", [u.id for u in units if "lmg" in u.marks])
    yield from named("Reinforcements' reduced strength", [u.id for u in units if u.arrival and u.reduced])
    diverted = [u.id for u in units if u.arrival and u.arrival.diverted]
    yield from named("The choice of entry hex for blocked reinforcements", diverted)
    digging = [hex_name(h) for h, marker in state.dug_in_markers.items() if not marker.finished]
    yield from named("Unfinished Digging In markers", digging)
    unmanned = [hex_name(h) for h in state.dug_in_markers if state.is_dug_in(h) and _only_kitchens(state, h)]
    yield from named("Dug-In markers that only a field kitchen holds", unmanned)
    yield from named("Bonfires", [hex_name(h) for h in sorted(state.bonfires)])
    gone = [u.id for u in units if u.counter.is_armor and u.status in ("exited", "removed")]
    yield from named("That armor has left the map, so it can be committed again", gone)
    for side in SIDES:
        if not exits_pay(state, side):
            unpaid = [id_ for id_, _ in state.exits if COUNTERS[id_].side == side]
            if any(a.side == side and a.feat == "exit" for a in state.config.scenario.victory.awards):
                yield from named("Exits that have not yet scored", unpaid)
    if "column_i_reached" in state.facts and _rules(state, turn, first).provisional_company:
        yield "That the Soviets have reached column I: they must be there, or get there again (12.8)."
    if state.stance_turn == turn and first != "finnish":
        yield "The rest of this turn's stance shift (17.1)."
    if any(win.kills for win in state.config.scenario.victory.wins) and state.kills:
        yield "The count of kills: each win now needs only those still missing. Check its wording."
    for side in SIDES:
        gain = state.config.sides[side].ammo.get(turn, 0)
        if _has_reset(state, side, turn) and state.ammo[side] < gain:
            yield f"The {PEOPLE[side]} get back {gain - state.ammo[side]} ammo that they have used this turn."

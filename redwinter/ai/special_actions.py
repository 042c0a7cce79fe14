"""The rare, large choices: armor, the Provisional Company, Night Raids and the change of stance."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import Final

from redwinter.ai.advice import Advice
from redwinter.ai.attacks import TargetStack
from redwinter.ai.fights import Force
from redwinter.ai.placements import PlacementScorer
from redwinter.ai.strategy import Strategy
from redwinter.engine import ChangeStance, CommitArmor, Decision, Pass, Raid, RaiseCompany
from redwinter.engine.queries.board import disc, distance, hex_name
from redwinter.engine.queries.chances import result_chances, total_of
from redwinter.engine.queries.charts import TURNS, armor_price
from redwinter.engine.queries.combat import (
    RaidPlan,
    may_raid_hex,
    may_raid_with,
    raid_modifiers,
    raid_odds,
    raid_plans,
)
from redwinter.engine.queries.counters import PAJARI
from redwinter.engine.queries.movement import ARMOR
from redwinter.engine.queries.position import State, Unit

_RAID_RANGE: Final = 16


def opening_move(decision: Decision, strategy: Strategy, rng: Random) -> Advice | None:
    """What comes before any unit moves."""
    view = decision.view
    if view.has_acted:
        return None
    offers = _armor(view, strategy) if strategy.side == "soviet" else _finnish_actions(view, strategy, rng)
    return next((advice for advice in offers if not decision.refusal(advice.command)), None)


def _armor(view: State, strategy: Strategy) -> Iterator[Advice]:
    """Armor comes together or not at all, and not so late in the day that the dark finds it alone."""
    price, weights = armor_price(view.turn), strategy.weights
    if not view.config.rules.armor_for_sale or price is None or view.light in ("dusk", "night"):
        return
    turns = min(weights.armor_horizon, strategy.valuation.turns_left)
    use = weights.armor * turns * (weights.rearguard if "collapsed" in view.facts else 1.0)
    reserve = sorted((u for id_ in ARMOR if (u := view.units[id_]).status == "absent"), key=lambda u: -u.cs)
    lot = tuple(u.id for u in reserve if use * u.cs > strategy.valuation.point * price)
    if len(lot) > 1:
        yield Advice(
            CommitArmor(lot), f"Together they can still earn more than the {price} VPs that each costs."
        )


def _finnish_actions(view: State, strategy: Strategy, rng: Random) -> Iterator[Advice]:
    if view.pajari_hex and view.config.rules.provisional_company and "column_i_reached" in view.facts:
        for hex_ in sorted(disc(view.pajari_hex, 1), key=lambda h: h != view.pajari_hex):
            yield Advice(RaiseCompany(hex_), "The Provisional Company costs nothing.")
    if view.is_night and strategy.weights.raids:
        yield from _raid(view, PlacementScorer(view, strategy, rng))


def _raid(view: State, hex_scorer: PlacementScorer) -> Iterator[Advice]:
    free = [u for u in view.units_of("finnish") if not may_raid_with(view, (u,))]
    parties = [list(p) for size in (3, 2) for p in combinations(free, size) if not may_raid_with(view, p)]
    pajari = view.units[PAJARI]
    parties = [[*p, pajari] if pajari.hex and not may_raid_with(view, [*p, pajari]) else p for p in parties]
    parties.sort(key=lambda party: -sum(u.cs or 4 for u in party))
    targets = [hex_scorer.offence.target(h) for h in view.stacks["soviet"] if not may_raid_hex(view, h)]
    # Routes are dear to find, so pairs are first ranked as if the route earned and cost nothing.
    plain = RaidPlan(False, False, (), ())
    hopes = [
        (_raid_gain(view, hex_scorer, party, target, plain), party, target)
        for party in parties[:6]
        for target in targets
        if distance(party[0].hex, target.hex) <= _RAID_RANGE
    ]
    raids = [
        (_raid_gain(view, hex_scorer, party, target, plan), party, target, plan)
        for hope, party, target in sorted(hopes, key=lambda h: -h[0])[:8]
        if hope > 0
        for plan in raid_plans(view, party, target.hex)
    ]
    for gain, party, target, plan in sorted(raids, key=lambda raid: -raid[0])[:1]:
        if gain > hex_scorer.strategy.weights.least_raid:
            raid = Raid(tuple(u.id for u in party), target.hex, plan.short, plan.open_ground)
            yield Advice(
                raid, f"Raid {hex_name(target.hex)}: its losses must all be steps, and should outweigh ours."
            )


def _raid_gain(
    view: State, hex_scorer: PlacementScorer, party: list[Unit], target: TargetStack, plan: RaidPlan
) -> float:
    raiders: Force = hex_scorer.force(tuple(u.id for u in party))
    gain = -sum(hex_scorer.offence.frostbite(hex_scorer.force((u.id,)), u.hex) for u in party)
    bonus = total_of(raid_modifiers(view, party, target.hex, plan))
    for pips in range(1, 7):
        if odds := raid_odds(view, party, target.hex, plan.halved, pips + bonus):
            for (ours, theirs), chance in result_chances(odds).items():
                gain += chance / 6 * (target.force.stand[theirs] - raiders.stand[ours])
    return gain


def choose_stance(decision: Decision, strategy: Strategy) -> Advice:
    """Two turns running and a column are worth most by day, with the companies fresh and at hand."""
    view, enemies = decision.view, decision.view.stacks["soviet"]
    companies = [u for u in view.units_of("finnish") if u.counter.is_company and not u.reduced]
    ready = sum(not disc(u.hex, 2).isdisjoint(enemies) for u in companies)
    if ready >= strategy.weights.stance and TURNS[view.turn + 1].light != "night":
        return Advice(ChangeStance(), f"{ready} full companies are at hand to use two turns running.")
    return Advice(Pass(), "Keep the change of stance for a day turn with more companies at hand.")

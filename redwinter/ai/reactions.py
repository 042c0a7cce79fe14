"""The small decisions inside a fight or a Reset phase."""

from collections.abc import Mapping
from random import Random
from typing import Final

from redwinter.ai.advice import Advice
from redwinter.ai.attacks import zones_on_retreat
from redwinter.ai.combat import anti_tank_shots
from redwinter.ai.fights import TRAPPED
from redwinter.ai.layouts import LayoutScorer
from redwinter.ai.masks import BIT, mask_of, mask_of_area, spread
from redwinter.ai.placements import PlacementScorer
from redwinter.ai.strategy import Strategy
from redwinter.engine import (
    Advance,
    Command,
    Decision,
    DirectStrayFire,
    Equip,
    Pass,
    Place,
    Rebuild,
    Restore,
    Retreat,
    TakeLosses,
    TakePark,
)
from redwinter.engine.queries.actions import rebuild_cost
from redwinter.engine.queries.board import LAKE, Hex, distance, hex_name
from redwinter.engine.queries.combat import retreat_toll
from redwinter.engine.queries.decisions import (
    LossDetails,
    RetreatDetails,
)
from redwinter.engine.queries.position import State

_MOST_ADVANCES: Final = 40


def _scorer(view: State, strategy: Strategy, rng: Random) -> tuple[LayoutScorer, dict[str, Hex]]:
    return LayoutScorer(PlacementScorer(view, strategy, rng)), {
        u.id: u.hex for u in view.units_of(strategy.side)
    }


def _worth(scorer: LayoutScorer, places: Mapping[str, Hex], units: tuple[str, ...], hex_: Hex) -> float:
    return scorer.value(scorer.lay_out({**places, **dict.fromkeys(units, hex_)}))


def pay_losses(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view, valuation, details = decision.view, strategy.valuation, decision.details
    assert isinstance(details, LossDetails)
    units = [u for u in view.on_map(details.bill.units) if u.counter.is_combat_unit]
    hexes = list(dict.fromkeys(u.hex for u in units))
    hold, danger, toll = 0.0, 0.0, 0
    if details.bill.may_retreat:
        allowed = mask_of_area(view.config.sides[strategy.side].open_hexes)
        enemies = mask_of(view.stacks[strategy.enemy])
        toll = sum(zones_on_retreat(h, allowed, enemies) % TRAPPED for h in hexes)
        scorer = PlacementScorer(view, strategy, rng)
        for hex_ in hexes:
            exposure = scorer.exposure(scorer.force(view.stacks[strategy.side][hex_]), hex_)
            danger += exposure
            trench = strategy.weights.trench * valuation.answered + valuation.trenches[strategy.side].get(
                hex_, 0.0
            )
            hold += valuation.holding(hex_) + trench * view.is_dug_in(hex_)
            if hex_ in LAKE:
                hold -= strategy.weights.off_the_ice * exposure
            hold += min(strategy.weights.most_block, strategy.block.get(hex_, 0.0)) * (
                view.phasing != strategy.side
            )
        if view.phasing != strategy.side and view.phase == "action":
            hold *= strategy.weights.second_blow  # the Combat phase may take it anyway

    def cost(command: Command) -> float:
        assert isinstance(command, TakeLosses)
        lost = sum(sum(valuation.steps(u)[: command.steps.count(u.id)]) for u in units)
        left = sorted(s for u in units for s in valuation.steps(u)[command.steps.count(u.id) :])
        if command.retreat:
            return (
                lost
                + hold * (not command.stay)
                + strategy.weights.giving_way * command.retreat
                + sum(left[: retreat_toll(min(toll, command.retreat))])
            )
        if not left:
            return lost + hold
        weakened = len(command.steps) / (len(command.steps) + len(left))
        return (
            lost
            + strategy.weights.staying_cut_off * toll
            + strategy.weights.lingering * danger * (1 + 2 * weakened)
        )

    best = min(decision.options, key=cost)
    if isinstance(best, TakeLosses) and best.retreat:
        return Advice(best, "The ground is worth less than the steps that it would cost.")
    stand = "Standing costs less than a retreat would. " * details.bill.may_retreat
    return Advice(best, f"{stand}These steps are the easiest to spare.")


def retreat(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view, details = decision.view, decision.details
    assert isinstance(details, RetreatDetails)
    options = [c for c in decision.options if isinstance(c, Retreat)]
    options = [c for c in options if c.units == options[0].units]
    scorer, places = _scorer(view, strategy, rng)
    clear = mask_of_area(view.config.sides[strategy.side].open_hexes)
    clear &= ~spread(mask_of(view.stacks[strategy.enemy]))

    def worth(command: Retreat) -> float:
        if not command.hex:
            return float("-inf")
        boxed_in = details.left > 1 and not spread(BIT[command.hex]) & clear & ~BIT[command.hex]
        return _worth(scorer, places, command.units, command.hex) - strategy.weights.boxed_in * boxed_in

    best = max(options, key=worth)
    return Advice(best, f"{hex_name(best.hex).capitalize()} is the safest way back.")


def advance(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view = decision.view
    # After an Assault the Combat phase is still to come, so attacks from the new hex count.
    scorer = LayoutScorer(PlacementScorer(view, strategy, rng, {} if view.phase == "action" else None))
    places = {u.id: u.hex for u in view.units_of(strategy.side)}
    advances = [c for c in decision.options if isinstance(c, Advance)]
    advances.sort(key=lambda c: (-len(c.units), len(c.path)))
    whole = [c for c in advances if c.units == advances[0].units][:_MOST_ADVANCES]
    parts = [c for c in advances if len(c.path) <= 2 and c.units != advances[0].units][:_MOST_ADVANCES]
    worths: dict[Command, float] = {c: _worth(scorer, places, c.units, c.path[-1]) for c in whole + parts}
    if Pass() in decision.options:
        worths[Pass()] = scorer.value(scorer.lay_out(places))
    best = max(worths, key=worths.__getitem__)
    if isinstance(best, Advance):
        return Advice(best, f"{hex_name(best.path[-1])} gains the most ground for its risk.")
    return Advice(best, "Advancing would expose the units for too little.")


def displace(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view = decision.view
    places = [c for c in decision.options if isinstance(c, Place)]
    best = max(places, key=lambda c: sum(u.cs for u in view.combat_units_at(c.hex)))
    return Advice(best, "Pajari does most good with the strongest stack.")


def reset(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view, valuation = decision.view, strategy.valuation

    def worth(command: Command) -> float:
        """For each replacement point."""
        if not isinstance(command, Equip | Restore | Rebuild):
            return 0.0
        unit = view.units[command.unit]
        if isinstance(command, Equip):
            return 100.0 + unit.cs
        steps = valuation.steps(unit._replace(reduced=False))
        if isinstance(command, Restore):
            return steps[0] * (
                1 + strategy.weights.in_the_line * (1 if view.zones[strategy.enemy][unit.hex] else -1)
            )
        away = (
            min((distance(command.hex, h) for h in view.stacks[strategy.enemy]), default=0)
            if command.hex
            else 40
        )
        return (
            (steps[-1] if command.reduced else sum(steps))
            / rebuild_cost(unit, command.reduced)
            * (1 - away / 200)
        )

    best = max(decision.options, key=worth)
    reasons: dict[type, str] = {
        Equip: "The strongest company makes most of the LMGs.",
        Restore: "This company gains most from a replacement point.",
        Rebuild: "A rebuilt company fights again, and no longer counts as lost.",
    }
    return Advice(best, reasons.get(type(best), "There is nothing left to spend."))


def take_park(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view, valuation = decision.view, strategy.valuation
    worth = sum(p.worth for p in valuation.rewards if p.side == strategy.side and p.name)
    offers = [c for c in decision.options if isinstance(c, TakePark)]
    best = min(offers, key=lambda c: valuation.use(view.units[c.unit]))
    if "soviet_park_taken" not in view.facts and worth > valuation.use(view.units[best.unit]):
        return Advice(best, "The park is worth more than the unit.")
    return Advice(Pass(), "The unit is worth more than what is left of the park.")


def direct_stray_fire(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    view = decision.view
    offers = [c for c in decision.options if isinstance(c, DirectStrayFire)]
    best = max(
        offers,
        key=lambda c: sum(u.counter.is_company for u in view.combat_units_at(c.hex)) + 2 * (c.hex in LAKE),
    )
    return Advice(best, "The most crowded and open hex is the easiest to hit.")


def fire_at_armor(decision: Decision, strategy: Strategy, rng: Random) -> Advice:
    shots = (a for a in anti_tank_shots(decision.view, strategy) if not decision.refusal(a.command))
    return next(shots, Advice(Pass(), "No shot could hit."))

"""The Action phase: one plan for all units, played out command by command and mended after each fight."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from random import Random
from typing import Final

from redwinter.ai import reasons
from redwinter.ai.advice import Advice
from redwinter.ai.house_tactics import moving_groups, wire_cutting
from redwinter.ai.layouts import LayoutScorer
from redwinter.ai.masks import BIT, mask_of
from redwinter.ai.placements import PlacementScorer
from redwinter.ai.roster import footing_of, in_play, is_spent, standing
from redwinter.ai.search import LayoutSearch
from redwinter.ai.strategy import Strategy
from redwinter.engine import (
    Assault,
    BuildBonfire,
    Command,
    Conceal,
    Decision,
    DigIn,
    EndPhase,
    Exit,
    Move,
    Recover,
)
from redwinter.engine.queries.actions import fog_markers_left, may_build_bonfire, may_recover
from redwinter.engine.queries.board import NEIGHBOURS, NOWHERE, Hex, distance, hex_name
from redwinter.engine.queries.chances import recovery_chance
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import ENEMY
from redwinter.engine.queries.movement import Mover, Route, may_assault_with, may_move_together
from redwinter.engine.queries.position import State, Unit, ids_of

_Ways = tuple[dict[Hex, Route], dict[Hex, list[Hex]]]
"""A unit's route to each hex, and what it could Assault from there."""

_AFTERSHOCK: Final = 4
"""After a fight, units within this many hexes of any change think again."""


def _enemy_of(view: State, strategy: Strategy) -> dict[Hex, list[tuple[str, bool]]]:
    stacks = view.stacks[strategy.enemy]
    return {h: [(id_, view.units[id_].reduced) for id_ in ids] for h, ids in stacks.items()}


class ActionPlan:
    """Where each unit will end the phase.

    With `earlier`, only what has changed since is thought about. `start` is a plan to improve on.
    """

    def __init__(
        self,
        view: State,
        strategy: Strategy,
        rng: Random,
        earlier: "ActionPlan | None" = None,
        start: "ActionPlan | None" = None,
    ) -> None:
        self._view, self._strategy = view, strategy
        self._enemy = _enemy_of(view, strategy)
        units = in_play(view, strategy.side, view.turn)
        idle = [u for u in units if "acted" not in u.marks]
        ways = start._ways if start else _ways(view, idle, strategy.weights.assaults)
        self._ways: dict[str, _Ways] = ways
        self._routes = {id_: routes for id_, (routes, _) in ways.items()}
        self._hex_scorer = PlacementScorer(
            view, strategy, rng, {id_: assaults for id_, (_, assaults) in ways.items()}, self._routes
        )
        self._scorer = LayoutScorer(self._hex_scorer)
        options = {id_: self._options(view.units[id_]) for id_ in ways}
        places = {u.id: u.hex for u in units}
        self._at_rest = self._scorer.lay_out(places)
        thinkers, passes = list(ways), strategy.weights.passes
        if start:
            places, passes = dict(start.places), (passes + 1) // 2
        elif earlier:
            hoped = places | {i: h for i, h in earlier.places.items() if h in options.get(i, ())}
            if all(
                self._hex_scorer.placement(h, placement.ids)
                for h, placement in self._scorer.lay_out(hoped).items()
            ):
                changed = earlier._changes(view)
                thinkers = [
                    id_
                    for id_ in ways
                    if hoped[id_] != earlier.places.get(id_)
                    or any(
                        distance(hoped[id_] or standing(view.units[id_]), h) <= _AFTERSHOCK for h in changed
                    )
                ]
                places, passes = hoped, (passes + 1) // 2
        search = LayoutSearch(self._scorer, places, options, rng)
        search.run([id_ for id_ in thinkers if not strategy.forgets(standing(view.units[id_]))], passes)
        self.places: Mapping[str, Hex] = search.places
        self._layout = search.layout
        self._attacks = self._scorer.attacks(search.layout)

    def _options(self, unit: Unit) -> Mapping[Hex, Route]:
        routes = self._routes[unit.id]
        exits = [
            h for reward in self._strategy.valuation.exits if reward.is_open_to(unit) for h in reward.hexes
        ]
        if unit.hex and is_spent(self._view, unit):
            exits += self._view.config.sides[unit.side].sources
        for hex_ in exits:
            if hex_ in routes and not Mover(self._view, (unit,)).may_exit(routes[hex_].path):
                self._routes[unit.id] = routes = {**routes, NOWHERE: routes[hex_]}
        return routes

    def _changes(self, view: State) -> list[Hex]:
        """The hexes in which the position is not one that following this plan leads to."""
        enemy = _enemy_of(view, self._strategy)
        hexes = [h for h in {**enemy, **self._enemy} if enemy.get(h) != self._enemy.get(h)]
        for unit in in_play(view, self._strategy.side, view.turn):
            was = self._view.units[unit.id]
            expected = self.places.get(unit.id) if "acted" in unit.marks else was.hex
            undone = "acted" in was.marks and "acted" not in unit.marks
            if unit.hex != expected or unit.id not in self.places or undone or unit.reduced > was.reduced:
                hexes.append(standing(unit))
        return hexes + [
            self._view.units[i].hex for i, h in self.places.items() if h and not standing(view.units[i])
        ]

    def attacks_with(self, id_: str) -> bool:
        return bool(self._layout[self.places[id_]].targets)

    def fits(self, view: State) -> bool:
        return not self._changes(view) and view.house == self._view.house

    def next_step(self, decision: Decision) -> Advice:
        view = decision.view
        steps = chain(self._assaults(view), self._quiet_steps(view))
        return next(a for a in steps if not decision.refusal(a.command))

    def _quiet_steps(self, view: State) -> Iterator[Advice]:
        waiting = self._waiting(view)
        # Attackers go first, as a player would move them. A hex that is changing garrisons keeps its
        # works only if the newcomers arrive before the others leave.
        waiting.sort(
            key=lambda u: (u.hex in view.dug_in_markers, not self._layout[self.places[u.id]].targets)
        )
        yield from self._moves(view, waiting)
        yield from self._chores(view)
        yield from wire_cutting(view)
        yield from self._screens(view)
        yield Advice(EndPhase(), "Every unit is where it should be.")

    def _waiting(self, view: State) -> list[Unit]:
        units = [view.units[id_] for id_ in self._routes]
        return [u for u in units if "acted" not in u.marks and standing(u) and u.hex != self.places[u.id]]

    def _assaults(self, view: State) -> Iterator[Advice]:
        """Assaults go first, since their results change the rest; but after whoever bars the retreat."""
        assaults = [assault for attack in self._attacks for assault in attack.assaults]
        assaulters = {p.id for assault in assaults for p in assault.party.members}
        offence, ours = self._hex_scorer.offence, mask_of(view.stacks[self._strategy.side])
        for assault in assaults:
            units = [view.units[p.id] for p in assault.party.members]
            if may_move_together(view, units):
                continue
            others = [u for u in self._waiting(view) if u.id not in assaulters]
            toll = offence.toll(assault.target, ours | BIT[assault.start])
            if toll < offence.toll(assault.target, mask_of(self._layout)):
                near = [u for u in others if distance(self.places[u.id], assault.target) <= 2]
                yield from self._moves(view, near)
            if offence.assault(assault.party, assault.start, offence.target(assault.target), toll).gain > 0:
                if route := Mover(view, units).routes().get(assault.start):
                    yield Advice(
                        Assault(ids_of(units), route.path, assault.target), reasons.assaulting(assault, toll)
                    )
                yield from self._moves(view, [u for u in others if u.hex == assault.start])

    def _moves(self, view: State, units: Sequence[Unit]) -> Iterator[Advice]:
        parties: dict[tuple[Hex, Hex, Hex], list[Unit]] = defaultdict(list)
        for unit in units:
            parties[unit.hex, standing(unit), self.places[unit.id]].append(unit)
        for (_, _, end), party in parties.items():
            reason = self._why_move(party, end)
            for group in moving_groups(view, self._strategy, party, self._routes[party[0].id][end].path):
                path = self._routes[min(group, key=lambda u: u.counter.ma).id][end].path
                command: Command = Move(ids_of(group), path) if end else Exit(ids_of(group), path)
                yield Advice(command, reason)

    def _chores(self, view: State) -> Iterator[Advice]:
        hex_scorer = self._hex_scorer
        for hex_ in view.stacks[self._strategy.side]:
            stack = view.combat_units_at(hex_)
            builders = [u for u in stack if "sheltered" not in u.marks and not may_build_bonfire(view, u)]
            if builders and all(u in builders or "sheltered" in u.marks for u in stack):
                yield Advice(
                    BuildBonfire(ids_of(builders)), "Far from the enemy, a Bonfire keeps the frost off."
                )
            idle = [u for u in stack if "acted" not in u.marks]
            digger = max(idle, key=lambda u: hex_scorer.digging(u) - hex_scorer.recovering(u), default=None)
            if digger and hex_scorer.digging(digger) > hex_scorer.recovering(digger):
                yield Advice(DigIn(digger.id), f"{hex_name(hex_)} is worth holding, so dig in there.")
            for unit in stack:
                if not may_recover(view, unit) and (chance := recovery_chance(view, unit)):
                    yield Advice(Recover(unit.id), f"{unit.id} has a {chance:.0%} chance to recover.")

    def _screens(self, view: State) -> Iterator[Advice]:
        """Cover each stack within the enemy's reach; then make the thinnest look stronger (20.7.3)."""
        side, stacks = self._strategy.side, view.stacks[self._strategy.side]
        exposed = [h for h in stacks if self._hex_scorer.danger.near(h)] if view.uses(FOG_OF_WAR) else []
        for hex_ in [h for h in exposed if h not in view.fog_markers]:
            yield Advice(
                Conceal(hex_, True), f"The enemy could reach {hex_name(hex_)}, so hide what is there."
            )
        for hex_ in sorted(exposed, key=lambda h: -self._strategy.valuation.holding(h)):
            markers = view.fog_markers.get(hex_)
            if (
                markers
                and not markers.dummies
                and len(stacks[hex_]) == 1
                and fog_markers_left(view, side) > 2
            ):
                yield Advice(
                    Conceal(hex_, markers.cover, 1), f"A dummy makes {hex_name(hex_)} look stronger."
                )

    def _why_move(self, party: Sequence[Unit], end: Hex) -> str:
        if not end:
            return (
                "Off the map they score VPs."
                if self._strategy.valuation.exits
                else "Off the map they are no loss."
            )
        unit = max(party, key=lambda u: u.cs)
        placement, valuation = self._layout[end], self._strategy.valuation
        for number, reward in enumerate(valuation.rewards):
            if placement.rewards >> number & 1:
                return f"Entering {reward.name or hex_name(end)} counts for victory."
        for attack in self._attacks:
            if attack.starts & placement.bit:
                return reasons.joining(end, attack.target, attack.column, attack.toll)
            if attack.target in placement.support and unit.ras and attack.column is not None:
                return f"From {hex_name(end)}, fire can support the attack on {hex_name(attack.target)}."
        if not unit.counter.is_combat_unit:
            return f"Pajari does most good with the stack in {hex_name(end)}."
        if unit.hex and self._scorer.threat(self._at_rest, unit.hex) > 1 + self._scorer.threat(
            self._layout, end
        ):
            return f"{hex_name(unit.hex)} is open to a strong attack; {hex_name(end)} is safer."
        return reasons.marching(self._view, self._strategy, unit, end)


def _ways(view: State, units: Sequence[Unit], may_assault: bool) -> dict[str, _Ways]:
    """Units that move alike share one search."""
    found: dict[tuple[object, ...], _Ways] = {}
    ways = {}
    for unit in units:
        tether = view.config.tethers.get(unit.parent or unit.id)
        assaults = may_assault and (unit.counter.kind == "leader" or not may_assault_with(view, (unit,)))
        key = (
            unit.hex,
            unit.arrival,
            assaults,
            unit.counter.ma,
            footing_of(unit),
            unit.marks,
            tether,
        )
        if key not in found:
            found[key] = _search(view, unit, assaults)
        ways[unit.id] = found[key]
    return ways


def _search(view: State, unit: Unit, may_assault: bool) -> _Ways:
    mover = Mover(view, (unit,))
    routes = mover.routes()
    assaults: dict[Hex, list[Hex]] = defaultdict(list)
    if may_assault:
        zone = view.zones[ENEMY[unit.side]]
        for hex_, route in routes.items():
            for target in NEIGHBOURS[hex_] if zone[hex_] else ():
                cost = (
                    mover.costs[hex_].get(target)
                    if target in mover.enemies and target in mover.open
                    else None
                )
                if cost and mover.can_pay_assault(route.path, route.cost + cost.assault):
                    assaults[hex_].append(target)
    return routes, assaults


def press_on(decision: Decision, strategy: Strategy, rng: Random) -> Advice | None:
    """Armor that has overrun a hex Assaults again, if that pays."""
    view = decision.view
    if not view.momentum:
        return None
    hex_scorer, units = PlacementScorer(view, strategy, rng), view.on_map(view.momentum.units)
    offence, party = hex_scorer.offence, hex_scorer.force(view.momentum.units)
    ours = mask_of(view.stacks[strategy.side])
    best: tuple[float, Advice] | None = None
    for target, route in Mover(view, units).assaults():
        start = route.path[-1] if route.path else units[0].hex
        toll = offence.toll(target, ours | BIT[start])
        assault = offence.assault(party, start, offence.target(target), toll)
        if assault.gain > (best[0] if best else strategy.weights.least_overrun):
            best = (
                assault.gain,
                Advice(Assault(view.momentum.units, route.path, target), reasons.assaulting(assault, toll)),
            )
    return best[1] if best else None

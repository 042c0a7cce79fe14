"""Local search for where each unit should end the phase."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Final

from redwinter.ai.layouts import Layout, LayoutScorer
from redwinter.ai.masks import BIT, FIRM
from redwinter.ai.roster import standing
from redwinter.engine.queries.board import COMPASS, LAKE, NEIGHBOURS, NOWHERE, Hex, disc, distance
from redwinter.engine.queries.fire import seen_from
from redwinter.engine.queries.movement import is_within_limit, load_of

Changes = dict[str, Hex]

_NOTICEABLE: Final = 0.01
_SHORTLIST: Final = 10


class LayoutSearch:
    """`options` holds the hexes open to each unit that may move; `is_allowed` can veto an arrangement."""

    def __init__(
        self,
        scorer: LayoutScorer,
        places: Mapping[str, Hex],
        options: Mapping[str, Collection[Hex]],
        rng: Random,
        is_allowed: Callable[[Mapping[str, Hex]], bool] | None = None,
    ) -> None:
        self._scorer, self._options, self._rng, self._is_allowed = scorer, options, rng, is_allowed
        self._hex_scorer = hex_scorer = scorer.hex_scorer
        self._view, self._strategy, self._weights = (
            hex_scorer.view,
            hex_scorer.strategy,
            hex_scorer.strategy.weights,
        )
        self._enemies = self._view.stacks[self._strategy.enemy]
        self.places = dict(places)
        self.layout = scorer.lay_out(places)
        self.value = scorer.value(self.layout)
        self._menus: dict[tuple[object, ...], list[list[Hex]]] = {}

    def run(self, ids: Sequence[str], passes: int) -> None:
        """Improve the places of these units: by stacks, then as attacks, then one by one."""
        ids = sorted(ids, key=self._distance_to_enemy)
        for number in range(passes):
            for bundle in self._bundles(ids):
                self._improve(bundle, number)
            if number < max(1, passes - 1):
                self._try_attacks(ids, repairs=self._weights.repairs if number == 1 else 0)
            for id_ in ids:
                self._improve((id_,), number)
        self._gather_stacks(ids)
        self._rescue(ids)

    def _rescue(self, ids: Sequence[str]) -> None:
        """A stack left in danger looks at many more hexes, since the few safe ones are easy to miss."""
        for hex_ in [h for h in self.layout if h]:
            if hex_ not in self.layout or self._scorer.threat(self.layout, hex_) < self._weights.peril:
                continue
            if stack := [id_ for id_ in self.layout[hex_].ids if id_ in ids]:
                hexes = sorted(
                    h
                    for h in self._open_to(stack, self._options[stack[0]])
                    if h and h != hex_ and h not in LAKE
                )
                for refuge in self._rng.sample(hexes, min(len(hexes), self._weights.refuges)):
                    self._try(dict.fromkeys(stack, refuge))

    def _gather_stacks(self, ids: Sequence[str]) -> None:
        """Two small stacks may be safer and warmer as one, though neither gains by sending one unit."""
        for hex_ in sorted(filter(None, self.layout), key=lambda h: self.layout[h].force.defence):
            stack = self.layout[hex_].ids if hex_ in self.layout else ()
            if stack and all(id_ in ids for id_ in stack):
                near = self._open_to(stack, self.layout)
                friends = [h for h in near if h and h != hex_ and self._moved(dict.fromkeys(stack, h))]
                for friend in sorted(friends, key=lambda h: distance(h, hex_))[: self._weights.gather]:
                    self._try(dict.fromkeys(stack, friend))

    def _open_to(self, ids: Sequence[str], hexes: Iterable[Hex]) -> Iterator[Hex]:
        return (h for h in hexes if all(h in self._options[id_] for id_ in ids))

    def _distance_to_enemy(self, id_: str) -> int:
        hex_ = self.places[id_] or standing(self._view.units[id_])
        return min((distance(hex_, enemy) for enemy in self._enemies), default=0)

    def _bundles(self, ids: Sequence[str]) -> list[tuple[str, ...]]:
        """The units that stand together and keep pace. A crowd of reinforcements is split into fours."""
        bundles: dict[tuple[object, ...], list[str]] = defaultdict(list)
        for id_ in ids:
            member = self._hex_scorer.rated(id_)
            where = self.places[id_] or standing(member.unit)
            bundles[where, member.ma > 3, member.is_armor].append(id_)
        found = [
            tuple(b[n : n + 4] if len(b) > 6 else b) for b in bundles.values() for n in range(0, len(b), 4)
        ]
        return [bundle for bundle in dict.fromkeys(found) if len(bundle) > 1]

    def _moved(self, changes: Changes) -> Layout | None:
        layout, places = self.layout.copy(), self.places
        for hex_ in {*changes.values(), *[places[id_] for id_ in changes]}:
            ids = [id_ for id_ in layout[hex_].ids if id_ not in changes] if hex_ in layout else []
            ids += [id_ for id_, to in changes.items() if to == hex_]
            if not ids:
                del layout[hex_]
            elif placement := self._hex_scorer.placement(hex_, tuple(sorted(ids))):
                layout[hex_] = placement
            else:
                return None
        return layout

    def _try(self, changes: Changes) -> float | None:
        """Make the changes if they are for the better. Returns what they gain, unless they cannot be made."""
        if self._scorer.evaluations >= self._weights.evaluations or not (layout := self._moved(changes)):
            return None
        gain = self._scorer.value(layout) - self.value
        if gain > _NOTICEABLE:
            if self._is_allowed and not self._is_allowed(self.places | changes):
                return None
            self.places.update(changes)
            self.layout, self.value = layout, self.value + gain
        return gain

    def _improve(self, ids: tuple[str, ...], number: int) -> None:
        for hex_ in self._candidates(ids, number):
            if changes := {id_: hex_ for id_ in ids if self.places[id_] != hex_}:
                self._try(changes)

    def _candidates(self, ids: tuple[str, ...], number: int) -> Iterator[Hex]:
        """A few hexes of each sort: in pass 0 the most promising, later others near the top."""
        slowest = min(ids, key=lambda id_: len(self._options[id_]))
        unit, options, rng = self._view.units[slowest], self._options[slowest], self._rng
        distances, here = self._strategy.assignments.of(unit).distances, self.places[slowest]
        friends = sorted(
            (h for h in self.layout if h and h != here and h in options), key=distances.__getitem__
        )
        hexes = [unit.hex, NOWHERE]
        if self._hex_scorer.rated(slowest).is_leader:
            hexes += friends[: 6 * self._weights.width]
        else:
            if self._view.light in ("dusk", "night") and here:  # a chance to huddle
                hexes += sorted(friends, key=lambda h: distance(h, here))[:2]
            exposed = [h for h in friends if self.layout[h].near]
            beside = [h for h in NEIGHBOURS[here] if h in options and self._hex_scorer.danger.near(h)]
            rng.shuffle(beside)
            for menu in (*self._menu(slowest), exposed[::2] or friends, exposed[1::2], beside):
                if menu:
                    count = min(len(menu), _SHORTLIST)
                    hexes += [
                        menu[int(count * rng.random() ** 1.5)]
                        for _ in range(self._weights.width - (not number))
                    ]
                    hexes += menu[: not number]
        return self._open_to(ids, dict.fromkeys(hexes))

    def _menu(self, id_: str) -> list[list[Hex]]:
        """Sorts of hex worth trying, each with the most promising first."""
        hex_scorer, strategy, unit = self._hex_scorer, self._strategy, self._view.units[id_]
        options, distances = self._options[id_], strategy.assignments.of(unit).distances
        key = (id(options), id(distances), unit.reduced)
        if key not in self._menus:
            zone, valuation = self._view.zones[strategy.enemy], strategy.valuation
            ranked = sorted((h for h in options if h), key=lambda h: distances[h] + 3 * (h in LAKE))
            behind = [h for h in ranked if not zone[h] and h not in LAKE]
            trenches = valuation.trenches[strategy.side]
            keys = {h: worth for h in ranked if (worth := hex_scorer.holding(h) + trenches.get(h, 0.0))}
            firing = [h for h in behind[:40] if BIT[h] & hex_scorer.watched and self._has_a_view(h)]
            lifeline = valuation.lifeline.keys() if valuation.turns_left < 3 else {}.keys()
            road = [h for h in ranked if not lifeline.isdisjoint(disc(h, 1))]
            self._menus[key] = [
                ranked,
                behind,
                [h for h in behind if not BIT[h] & hex_scorer.watched] if unit.reduced else firing,
                [h for h in behind if not hex_scorer.danger.near(h)][:3],
                [h for h in ranked if zone[h]],
                sorted(keys, key=lambda h: -keys[h]),
                [h for h in ranked if h in keys],
                sorted(road, key=lambda h: -max(valuation.lifeline.get(n, 0.0) for n in disc(h, 1))),
            ]
        return self._menus[key]

    def _has_a_view(self, hex_: Hex) -> bool:
        return not seen_from(self._view, hex_).isdisjoint(self._enemies)

    # Attacks need several units at once, which changing one at a time would never find.

    def _try_attacks(self, ids: Sequence[str], repairs: int) -> None:
        fighters = [
            id_
            for id_ in ids
            if self._hex_scorer.rated(id_).assaults or self._hex_scorer.rated(id_).is_leader
        ]
        near_misses = []
        for target in self._enemies:
            able = [id_ for id_ in fighters if any(h in self._options[id_] for h in NEIGHBOURS[target])]
            for changes in self._attacks_on(target, able) if able else ():
                if changes and (gain := self._try(changes)) is not None and gain <= _NOTICEABLE:
                    near_misses.append((gain, target, changes))
        near_misses.sort(key=lambda miss: -miss[0])
        best_on_each = {target: changes for _, target, changes in reversed(near_misses[: 3 * repairs])}
        for target, changes in list(best_on_each.items())[-repairs:]:
            self._repair(target, changes, ids)

    def _repair(self, target: Hex, changes: Changes, ids: Sequence[str]) -> None:
        """Make an attack that looks worse, rearrange the units near it, and keep that if it is better."""
        before = (self.places.copy(), self.layout, self.value)
        if not (layout := self._moved(changes)):
            return
        self.places.update(changes)
        self.layout, self.value = layout, self._scorer.value(layout)
        near = [id_ for id_ in ids if self.places[id_] and distance(self.places[id_], target) <= 3]
        for id_ in sorted(near, key=changes.__contains__):
            self._improve((id_,), 1)
        if self.value <= before[2]:
            self.places, self.layout, self.value = before

    def _attacks_on(self, target: Hex, able: list[str]) -> Iterator[Changes]:
        """Frontal and concentric Combats, each in two strengths, and the best Assaults."""
        hex_scorer, options, rng = self._hex_scorer, self._options, self._rng
        defence = hex_scorer.offence.target(target).force.defence
        slots = [h for h in NEIGHBOURS[target] if any(h in options[id_] for id_ in able)]
        slots.sort(key=lambda h: (not BIT[h] & FIRM[target], rng.random()))
        busy = {id_ for id_ in able if self.places[id_] and self.layout[self.places[id_]].targets}
        able = sorted(
            able,
            key=lambda id_: (
                id_ in busy and self.places[id_] not in slots,
                hex_scorer.rated(id_).unit.reduced,
                distance(standing(self._view.units[id_]), target) + rng.random(),
            ),
        )
        if 2 * sum(hex_scorer.rated(id_).attack for id_ in able) < defence:
            return
        pincers: list[Changes] = [{}]
        compass = COMPASS[target]
        for pair in [
            (a, b) for a, b in zip(compass[:3], compass[3:], strict=True) if a in slots and b in slots
        ]:
            if pincer := self._man(pair, able):
                pincers.append(pincer)
        pincers[1:] = rng.sample(pincers[1:], min(len(pincers) - 1, self._weights.width))
        for pincer in pincers:
            for enough in (3 * defence, 6 * defence):
                yield self._gather(pincer, able, slots, enough)
        yield from self._assaults_on(target, able, slots)

    def _assaults_on(self, target: Hex, able: list[str], slots: list[Hex]) -> Iterator[Changes]:
        hex_scorer = self._hex_scorer
        parties: dict[tuple[Hex, Hex], list[str]] = defaultdict(list)
        for id_ in able:
            for slot in slots:
                if hex_scorer.may_assault(id_, slot, target):
                    parties[standing(self._view.units[id_]), slot].append(id_)
        foe, compass = hex_scorer.offence.target(target), COMPASS[target]
        rated = [
            (hex_scorer.offence.assault(force, slot, foe, 1).gain, slot, ids)
            for (_, slot), ids in parties.items()
            if (force := hex_scorer.force(tuple(sorted(ids)))).attack
        ]
        for gain, slot, ids in sorted(rated, reverse=True)[: 1 + self._weights.width]:
            if gain > 0:
                yield (assault := dict.fromkeys(ids, slot))
                behind = compass[(compass.index(slot) + 3) % 6]
                if behind and (cutter := self._man((behind,), [id_ for id_ in able if id_ not in ids])):
                    yield assault | cutter

    def _man(self, hexes: Sequence[Hex], able: list[str]) -> Changes:
        """A unit for each hex, or nobody."""
        changes: Changes = {}
        for hex_ in sorted(hexes, key=lambda h: sum(h in self._options[id_] for id_ in able)):
            free = (
                i
                for i in able
                if i not in changes and hex_ in self._options[i] and self._hex_scorer.rated(i).attack
            )
            if not (id_ := next(free, "")):
                return {}
            changes[id_] = hex_
        return changes

    def _gather(self, start: Changes, able: list[str], slots: list[Hex], enough: int) -> Changes:
        """Add units to `start`, filling the best hexes first, until their CS is enough."""
        changes, hex_scorer = dict(start), self._hex_scorer
        stacks = {
            h: [i for i in self.layout[h].ids if i not in able] if h in self.layout else [] for h in slots
        }
        for id_, hex_ in start.items():
            stacks[hex_].append(id_)
        strength = sum(hex_scorer.rated(id_).attack for ids in stacks.values() for id_ in ids)
        for id_ in able:
            if id_ in changes or (strength >= enough and self.places[id_] not in slots):
                continue
            for hex_ in slots:
                if hex_ in self._options[id_] and is_within_limit(load_of([*stacks[hex_], id_])):
                    changes[id_] = hex_
                    stacks[hex_].append(id_)
                    strength += hex_scorer.rated(id_).attack
                    break
        return {id_: hex_ for id_, hex_ in changes.items() if self.places[id_] != hex_}

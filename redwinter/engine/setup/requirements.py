"""What a scenario asks of a side's setup (17.0).

A setup is a draft, judged whole, so no order of placing is a dead end.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations, islice, product
from typing import Final, NamedTuple

from redwinter.engine.board.counters import COUNTERS, ENEMY, Side
from redwinter.engine.board.hexes import NEIGHBOURS, Hex, hex_name
from redwinter.engine.board.terrain import LAKE
from redwinter.engine.config import GameConfig
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.digging import may_dig_at
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.forces import name_counters
from redwinter.engine.scenario.format import Area, Quota, Reduction, SetupLine, Units
from redwinter.engine.scenario.wording import (
    capitalised,
    counted,
    describe_area,
    describe_units,
    listed,
    name_formations,
    name_units,
    wanted_terms,
)
from redwinter.engine.setup.quotas import share_out
from redwinter.engine.state import State

_ANY_NUMBER: Final = 999
_MOST_COMBINATIONS: Final = 200
_MOST_BATTALIONS: Final = 3
_MOST_PLACES_NAMED: Final = 3


@dataclass(slots=True)
class Draft:
    hexes: dict[str, Hex] = field(default_factory=dict)
    reduced: list[str] = field(default_factory=list)
    dug_in: list[Hex] = field(default_factory=list)
    split: dict[str, tuple[Hex, ...]] = field(default_factory=dict)
    """Where the platoons of each broken-down company stand; NOWHERE in the tray (20.2.1)."""


class Owed(NamedTuple):
    """One item of the setup checklist, with the units and hexes that it concerns."""

    text: str
    done: bool
    units: tuple[str, ...] = ()
    hexes: frozenset[Hex] = frozenset()


class Group(NamedTuple):
    """A setup line, worked out. `units` is empty if it names only kitchens and 20.8 is not in use."""

    line: SetupLine
    label: str
    units: tuple[str, ...]
    hexes: frozenset[Hex]
    hosts: tuple[str, ...]


def _bounds(quota: Quota) -> tuple[int, int]:
    return quota.at_least, _ANY_NUMBER if quota.up_to is None else quota.up_to


def _describe_quota(quota: Quota) -> tuple[str, bool]:
    """Such as "at least 2"; and whether a singular follows it."""
    if quota.up_to is None:
        return f"at least {quota.at_least}" if quota.at_least else "any number of", quota.at_least == 1
    opening = "" if quota.at_least == quota.up_to else f"{quota.at_least or 'up'} to "
    return f"{opening}{quota.up_to}", quota.up_to == 1


def _where(terms: Area) -> str:
    return "" if terms == ("anywhere",) else " " + describe_area(terms)


class Setup:
    """One side's setup terms, given how many enemy counters already stand in each hex."""

    def __init__(self, config: GameConfig, side: Side, enemies: Mapping[Hex, int]) -> None:
        self.config, self.side, self.army = config, side, config.scenario.army(side)
        self.forces = config.sides[side].forces
        self.enemies = enemies
        self._ground = config.sides[side].open_hexes - enemies.keys()
        self._named: dict[Units, tuple[str, ...]] = {}
        self.groups = [self._group(line) for line in self.army.setup]
        self._areas = self._areas_by_unit()
        self.start_reduced = self._two_step(self.army.reduced)

    @staticmethod
    def of(state: State, side: Side) -> "Setup":
        enemies = {h: len(state.units_at(h)) for h in state.stacks[ENEMY[side]]}
        if side == "soviet" and state.pajari_hex:
            enemies.setdefault(state.pajari_hex, 1)
        return Setup.facing(state.config, side, enemies)

    @staticmethod
    def facing(config: GameConfig, side: Side, enemies: Mapping[Hex, int]) -> "Setup":
        """As the constructor, but remembered: every click and frame of a setup asks for the same terms."""
        return _setup_of(config, side, tuple(sorted(enemies.items())))

    def named(self, units: Units) -> tuple[str, ...]:
        """Those of these units that the side sets up."""
        if units not in self._named:
            selected = self.config.select(units, self.side)
            self._named[units] = tuple(id_ for id_ in selected if id_ in self.forces)
        return self._named[units]

    def _two_step(self, units: Units) -> list[str]:
        return [id_ for id_ in self.named(units) if COUNTERS[id_].reduced_cs is not None]

    # Where units may stand

    def _group(self, line: SetupLine) -> Group:
        hosts = tuple(id_ for id_ in self.named(line.stacked_with) if COUNTERS[id_].is_combat_unit)
        where = describe_area(line.area)
        if line.stacked_with:
            where = f"with any {describe_units(line.stacked_with, one=True)}{_where(line.area)}"
        hexes = area(line.area) & self._ground
        label = line.label or capitalised(where)
        return Group(line, label, self.named(line.units), hexes if line.on_ice else hexes - LAKE, hosts)

    def _areas_by_unit(self) -> dict[str, dict[int, frozenset[Hex]]]:
        """For each unit, the hexes in which it could fill each of its lines, hosts aside."""
        areas: dict[str, dict[int, frozenset[Hex]]] = {}
        for index, group in enumerate(self.groups):
            for id_ in group.units:
                hexes = group.hexes - crowded if (crowded := self._too_near.get(id_)) else group.hexes
                tether = self.config.tethers.get(id_)
                areas.setdefault(id_, {})[index] = hexes if tether is None else hexes & tether
        return areas

    @cached_property
    def _too_near(self) -> dict[str, frozenset[Hex]]:
        """For each unit, the hexes that have more enemies beside them than the scenario allows it."""
        closed: dict[str, frozenset[Hex]] = {}
        for limit in self.army.limits:
            if (most := limit.max_adjacent_enemies) is not None:
                beside = {h: sum(self.enemies.get(n, 0) for n in NEIGHBOURS[h]) for h in area(limit.area)}
                hexes = frozenset(h for h, count in beside.items() if count > most)
                closed |= {id_: hexes.union(closed.get(id_, ())) for id_ in self.named(limit.units)}
        return closed

    def areas_for(self, id_: str, draft: Draft) -> dict[int, frozenset[Hex]]:
        """Where the unit may stand to fill each of its lines, by the line's place in `groups`."""
        areas = dict(self._areas.get(id_, {}))
        for index, hexes in areas.items():
            if self.groups[index].line.stacked_with:
                hosts = [host for host in self.groups[index].hosts if host != id_]
                held = [h for host in hosts for h in draft.split.get(host, (draft.hexes.get(host),))]
                areas[index] = hexes.intersection(held)
        return areas

    def hexes_for(self, id_: str, draft: Draft) -> frozenset[Hex]:
        return frozenset[Hex]().union(*self.areas_for(id_, draft).values())

    def why_not_in(self, id_: str, hex_: Hex, draft: Draft) -> Refusal | None:
        """None if the unit can start in this hex."""
        areas = self.areas_for(id_, draft)
        if any(hex_ in hexes for hexes in areas.values()):
            return None
        if not areas:
            return Refusal("17.0", "not_in_setup", unit=id_)
        lines = [self.groups[index].line for index in areas]
        if any(hex_ in area(line.area) and not line.stacked_with for line in lines):
            if hex_ in self.enemies:
                return Refusal("17.0", "setup_enemy_there", hex=hex_)
            if hex_ not in self._ground:
                return Refusal("17.0", "setup_out_of_bounds", hex=hex_)
            if hex_ in LAKE:
                return Refusal("17.0", "setup_on_ice", hex=hex_)
            if hex_ in self._too_near.get(id_, ()):
                return Refusal("17.0", "setup_near_enemies", hex=hex_)
        labels = list(dict.fromkeys(self.groups[index].label for index in areas))
        if len(labels) > _MOST_PLACES_NAMED:
            return Refusal("17.0", "setup_outside_areas", hex=hex_, unit=id_)
        return Refusal("17.0", "setup_wrong_area", unit=id_, hex=hex_, places=tuple(labels))

    def fixed_hexes(self) -> dict[str, Hex]:
        """The units that have no choice of hex."""
        followers = {id_ for group in self.groups if group.line.stacked_with for id_ in group.units}
        fixed = {}
        for id_ in self.forces:
            areas = self._areas.get(id_, {}).values()
            narrow = id_ not in followers and all(len(hexes) <= 1 for hexes in areas)
            if narrow and len(hexes := frozenset[Hex]().union(*areas)) == 1:
                fixed[id_] = min(hexes)
        return fixed

    # Reductions and Dug-In markers

    def may_be_reduced(self, id_: str) -> bool:
        """Whether the player has a say in the unit's strength."""
        return any(id_ in self._reducible(rule) for rule in self.army.reductions)

    def _reducible(self, rule: Reduction) -> list[str]:
        return [id_ for id_ in self._two_step(rule.units) if id_ not in self.start_reduced]

    def reduction_pool(self, rule: Reduction, draft: Draft) -> tuple[list[str], int]:
        """The units among which the player chooses, and how many of them."""
        hexes, anywhere = area(rule.area), rule.area == ("anywhere",)
        pool = [
            id_
            for id_ in self._reducible(rule)
            if draft.hexes.get(id_) in hexes or (anywhere and id_ not in draft.split)
        ]
        if rule.count is not None:
            return pool, rule.count
        split = [spots for id_, spots in draft.split.items() if id_ in self.named(rule.units)]
        whole = sum(not hexes.isdisjoint(spots) for spots in split)
        return pool, max(0, len(pool) + whole - rule.keep_full)

    def dug_in_rules(self, hex_: Hex, draft: Draft) -> list[int]:
        """Which of the scenario's Dug-In allowances a marker in this hex could come from."""
        here = {id_ for id_, h in draft.hexes.items() if h == hex_ and COUNTERS[id_].is_combat_unit}
        here.update(id_ for id_, hexes in draft.split.items() if hex_ in hexes)
        return [
            index
            for index, rule in enumerate(self.army.dug_in)
            if hex_ in area(rule.area)
            and not may_dig_at(hex_)
            and not here.isdisjoint(self.named(rule.units))
        ]

    def _share_markers(self, hexes: Sequence[Hex], draft: Draft) -> list[list[Hex]]:
        bounds = [_bounds(rule) for rule in self.army.dug_in]
        return share_out({h: self.dug_in_rules(h, draft) for h in hexes}, bounds)

    def why_no_marker(self, hex_: Hex, draft: Draft) -> Refusal | None:
        """None if the hex can take a Dug-In marker beside the draft's."""
        others = [h for h in draft.dug_in if h != hex_]
        if not self.dug_in_rules(hex_, draft):
            rules = [rule for rule in self.army.dug_in if hex_ in area(rule.area) and not may_dig_at(hex_)]
            if not rules:
                return Refusal("17.0", "cannot_start_dug_in", hex=hex_)
            return Refusal("17.0", "marker_needs_unit", hex=hex_, units=rules[0].units)
        if len(others) >= (markers := self.config.sides[self.side].markers):
            return Refusal("17.0", "markers_all_placed", markers=markers)
        before, after = (sum(map(len, self._share_markers(hs, draft))) for hs in (others, [*others, hex_]))
        if after == before:
            return Refusal("17.0", "markers_placed_there", hex=hex_)
        return None

    def fixed_markers(self) -> list[Hex]:
        """The hexes that must start Dug-In, and whose units have no choice of hex."""
        draft = Draft(self.fixed_hexes())
        compulsory = [area(rule.area) for rule in self.army.dug_in if rule.at_least >= len(area(rule.area))]
        return sorted(h for h in frozenset[Hex]().union(*compulsory) if self.dug_in_rules(h, draft))

    @cached_property
    def leaves_a_choice(self) -> bool:
        """Whether the player has anything to decide, platoons aside."""
        markers = set(self.fixed_markers())
        return (
            len(self.fixed_hexes()) < len(self.forces)
            or bool(self.army.reductions)
            or not all(area(rule.area) <= markers for rule in self.army.dug_in)
        )

    # Quotas

    def sharings(self, candidates: Mapping[str, Sequence[int]]) -> Iterator[tuple[int, list[list[str]]]]:
        """For each choice of whole battalions: how far it falls short, and which units fill which line."""
        for chosen in islice(product(*self._battalion_choices), _MOST_COMBINATIONS):
            bounds = [
                _bounds(g.line) if units is None else (len(units), len(units))
                for g, units in zip(self.groups, chosen, strict=True)
            ]
            narrowed = {
                id_: [i for i in lines if (units := chosen[i]) is None or id_ in units]
                for id_, lines in candidates.items()
            }
            lines = share_out(narrowed, bounds)
            unmet = sum(max(0, least - len(line)) for line, (least, _) in zip(lines, bounds, strict=True))
            yield unmet + len(candidates) - sum(map(len, lines)), lines

    @cached_property
    def _battalion_choices(self) -> list[Sequence[tuple[str, ...] | None]]:
        """For each line, the sets of units that could fill it; None where any will do."""
        return [(g.line.whole_battalions and _whole_battalions(g)) or [None] for g in self.groups]

    # The checklist

    def checklist(self, draft: Draft) -> list[Owed]:
        """All that the scenario asks, and whether the draft meets it. A legal setup meets all."""
        return [*self._lines(draft), *self._limits(draft), *self._reductions(draft), *self._markers(draft)]

    def _lines(self, draft: Draft) -> Iterator[Owed]:
        spots: dict[str, tuple[Hex, ...]] = {id_: (h,) for id_, h in draft.hexes.items()}
        spots |= {id_: hexes for id_, hexes in draft.split.items() if all(hexes)}
        tray = tuple(id_ for id_ in self.forces if id_ not in spots)
        yield Owed("Place every unit" + f" ({len(tray)} to go)" * bool(tray), not tray, tray)
        candidates = {
            id_: fits for id_, hexes in spots.items() if (fits := self._fits(id_, hexes, draft)) is not None
        }
        _, lines = min(self.sharings(candidates), key=lambda sharing: sharing[0])
        for index, text in self._quota_texts.items():
            group, filled = self.groups[index], lines[index]
            whole = any(c is None or set(c) == set(filled) for c in self._battalion_choices[index])
            done = len(filled) >= group.line.at_least and whole
            placed = counted(len(filled), "unit") if group.line.whole_battalions else len(filled)
            yield Owed(f"{text} ({placed} placed)", done, group.units, group.hexes)
        seated = {id_ for filled in lines for id_ in filled}
        for id_, fits in candidates.items():
            if id_ not in seated:
                yield Owed(self._stray(id_, spots[id_], fits), False, (id_,), frozenset(spots[id_]))

    def _fits(self, id_: str, hexes: Sequence[Hex], draft: Draft) -> list[int] | None:
        """The lines that the unit could fill where it stands, those without a cap first.

        None for platoons spread over several areas without a cap: they are legal, and fill no quota.
        """
        areas = self.areas_for(id_, draft)
        roomy = [index for index in areas if self.groups[index].line.up_to is None]
        fits = [index for index in dict.fromkeys([*roomy, *areas]) if areas[index].issuperset(hexes)]
        return None if not fits and all(any(h in areas[i] for i in roomy) for h in hexes) else fits

    def _stray(self, id_: str, hexes: Sequence[Hex], fits: Sequence[int]) -> str:
        name = listed(dict.fromkeys(map(hex_name, hexes)))
        if any(self.groups[index].line.whole_battalions for index in fits):
            return f"Move {id_} from {name}: only whole battalions start there"
        if fits:
            return f"Move {id_} from {name}: that area has all the units that it may"
        if len(set(hexes)) > 1:
            return f"Bring the platoons of {id_} into one setup area"
        labels = (self.groups[index].label for index in self._areas.get(id_, ()))
        return f"Move {id_} from {name}: it starts {listed((t[0].lower() + t[1:] for t in labels), 'or')}"

    @cached_property
    def _quota_texts(self) -> dict[int, str]:
        """What each line that has a quota asks for."""
        texts: dict[int, str] = {}
        for index, group in enumerate(self.groups):
            line = group.line
            if not group.units or not (line.at_least or line.up_to is not None or line.whole_battalions):
                continue
            if choices := line.whole_battalions and _whole_battalions(group):
                counts = sorted({len({COUNTERS[id_].battalion for id_ in ids}) for ids in choices})
                what = f"{listed(map(str, counts), 'or')} whole battalion{'s' * (counts[-1] > 1)}"
                what += name_formations(line.units)
            else:
                quota, one = _describe_quota(line)
                more = " more" * any(self.groups[earlier].label == group.label for earlier in texts)
                what = f"{quota}{more} {describe_units(wanted_terms(line.units), one)}{self._besides(group)}"
            texts[index] = f"{group.label}: {what}"
        return texts

    def _besides(self, group: Group) -> str:
        """Names the units that a line leaves out, but only those that a player might see in its area."""
        left_out = [id_ for id_ in self.named(wanted_terms(group.line.units)) if id_ not in group.units]
        near = [id_ for id_ in left_out if not self.hexes_for(id_, Draft()).isdisjoint(group.hexes)]
        return f" besides {name_units(name_counters(near))}" if near else ""

    def _limits(self, draft: Draft) -> Iterator[Owed]:
        for limit in self.army.limits:
            if limit.up_to is not None:
                hexes, units = area(limit.area), self.named(limit.units)
                count: float = sum(draft.hexes.get(id_) in hexes for id_ in units)
                count += sum(h in hexes for id_ in units for h in draft.split.get(id_, ())) / 4
                what = f"up to {limit.up_to} {describe_units(limit.units, limit.up_to == 1)}"
                text = f"{capitalised(describe_area(limit.area))}: {what} ({count:g} placed)"
                yield Owed(text, count <= limit.up_to, units, hexes)

    def _reductions(self, draft: Draft) -> Iterator[Owed]:
        covered = set(self.start_reduced)
        for rule in self.army.reductions:
            pool, wanted = self.reduction_pool(rule, draft)
            covered.update(pool)
            count = sum(id_ in draft.reduced for id_ in pool)
            what = f"{rule.count} {describe_units(rule.units, rule.count == 1)}"
            if rule.count is None:
                what = f"all but {rule.keep_full} of your {describe_units(rule.units)}"
            text = f"Reduce {what}{_where(rule.area)} ({count} of {wanted} reduced)"
            yield Owed(text, count == wanted, tuple(pool))
        for id_ in draft.reduced:
            if id_ not in covered and id_ in draft.hexes:
                text = f"Restore {id_}: it cannot start reduced in {hex_name(draft.hexes[id_])}"
                yield Owed(text, False, (id_,))

    def _markers(self, draft: Draft) -> Iterator[Owed]:
        lines = self._share_markers(draft.dug_in, draft)
        for rule, text, filled in zip(self.army.dug_in, self._marker_texts, lines, strict=True):
            hexes = (area(rule.area) & self._ground) - LAKE
            yield Owed(f"{text} ({len(filled)} placed)", len(filled) >= rule.at_least, (), hexes)
        for h in draft.dug_in:
            if not any(h in filled for filled in lines):
                yield Owed(f"Take the Dug-In marker off {hex_name(h)}", False, (), frozenset((h,)))
        if len(draft.dug_in) > (markers := self.config.sides[self.side].markers):
            yield Owed(f"Use no more than {counted(markers, 'Dug-In marker')}", False)

    @cached_property
    def _marker_texts(self) -> list[str]:
        texts, covered = [], set[Hex]()
        for rule in self.army.dug_in:
            quota, one = _describe_quota(rule)
            quota = "1" if one and not rule.at_least else quota
            more = " more" * (rule.up_to is not None and not covered.isdisjoint(area(rule.area)))
            whom = "your units" if rule.units == ("all",) else describe_units(rule.units)
            verb = "Put" if rule.at_least else "You may put"
            texts.append(f"{verb} {quota}{more} Dug-In marker{'s' * (not one)} on {whom}{_where(rule.area)}")
            covered |= area(rule.area)
        return texts


@lru_cache(maxsize=8)
def _setup_of(config: GameConfig, side: Side, enemies: tuple[tuple[Hex, int], ...]) -> Setup:
    return Setup(config, side, dict(enemies))


def _whole_battalions(group: Group) -> list[tuple[str, ...]]:
    """The sets of whole battalions that are within the line's quota."""
    names = list(dict.fromkeys(filter(None, (COUNTERS[id_].battalion for id_ in group.units))))
    least, most = _bounds(group.line)
    picks = (pick for count in range(_MOST_BATTALIONS + 1) for pick in combinations(names, count))
    units = (tuple(id_ for id_ in group.units if COUNTERS[id_].battalion in pick) for pick in picks)
    return [ids for ids in units if least <= len(ids) <= most]


def draft_of(state: State, side: Side) -> Draft:
    """The side's setup as it stands on the table."""
    draft = Draft(dug_in=[h for h, marker in state.dug_in_markers.items() if marker.side == side])
    for unit in state.units.values():
        if unit.side != side or unit.status not in ("map", "tray"):
            continue
        if unit.parent:
            draft.split[unit.parent] = (*draft.split.get(unit.parent, ()), unit.hex)
        elif unit.hex:
            draft.hexes[unit.id] = unit.hex
        if unit.reduced:
            draft.reduced.append(unit.id)
    return draft

"""A scenario and its optional rules, worked out into the sets and tables that play consults."""

from dataclasses import dataclass
from functools import lru_cache

from redwinter.engine.board.counters import COUNTERS, KITCHENS, SIDES, Side
from redwinter.engine.board.hexes import COMPASS, Hex, parse_hex, within
from redwinter.engine.board.terrain import FINNISH_SOURCE, MAIN_ROAD, PLACES, SOVIET_SOURCE
from redwinter.engine.board.track import TRACK
from redwinter.engine.options import (
    AEROSANI,
    FIELD_KITCHENS,
    FOG_OF_WAR,
    HOUSE_RULES,
    MINED_ICE,
    OBSTACLES,
    OFF_ROAD_ARMOR,
    PLANNED_BARRAGES,
    THICK_ICE,
    options_named,
)
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.forces import select
from redwinter.engine.scenario.format import Scenario, Units

KITCHEN_HEXES = within(4, PLACES["Lutikkamökki"]).intersection(MAIN_ROAD)  # 20.8


@dataclass(frozen=True, slots=True)
class SideConfig:
    """The fixed facts of one side."""

    forces: tuple[str, ...]
    """The units that it sets up."""
    open_hexes: frozenset[Hex]
    """In play and not barred to it."""
    sources: tuple[Hex, ...]
    park: Hex
    markers: int
    morale_turns: range
    ammo: dict[int, int]
    replacements: dict[int, int]


class GameConfig:
    """Everything about a game that does not change while it is played."""

    def __init__(self, scenario: Scenario, options: frozenset[str]) -> None:
        self.scenario = scenario
        self.options = options = options | options_named(scenario.rules.options)
        self.house_rules = options.intersection(HOUSE_RULES)
        self.armor_rules = options & {OFF_ROAD_ARMOR, THICK_ICE}
        """Those that change where armor may go."""
        self.has_sleds = AEROSANI in options
        self.has_noted_hexes = not options.isdisjoint((MINED_ICE, OBSTACLES, PLANNED_BARRAGES))
        self.has_secrets = self.has_noted_hexes or FOG_OF_WAR in options
        """A side's view may lack something."""
        self.rules = scenario.rules
        self.hexes = area(scenario.play_area)
        self.edge = frozenset(h for h in self.hexes if not self.hexes.issuperset(COMPASS[h]))
        self.sides = {side: self._side(side) for side in SIDES}
        self.tethers: dict[str, frozenset[Hex]] = dict.fromkeys(KITCHENS, KITCHEN_HEXES)
        for side in SIDES:
            for tether in scenario.army(side).tethers:
                for id_ in self.select(tether.units, side):
                    self.tethers[id_] = area(tether.area) & self.tethers.get(id_, self.hexes)
        self.has_garrisons = any(scenario.army(side).garrisons for side in SIDES)
        self.instant_wins = tuple(win for win in scenario.victory.wins if win.when == "instant")

    def select(self, units: Units, side: Side) -> tuple[str, ...]:
        """The counters named, less those that only an optional rule brings in."""
        absent = ("platoon",) if FIELD_KITCHENS in self.options else ("platoon", "field_kitchen")
        return tuple(id_ for id_ in select(units, side) if COUNTERS[id_].kind not in absent)

    def _side(self, side: Side) -> SideConfig:
        army, track = self.scenario.army(side), TRACK[side]
        source = SOVIET_SOURCE if side == "soviet" else FINNISH_SOURCE
        lines = [army.forces] if army.forces else [line.units for line in army.setup]
        named = {id_ for units in lines for id_ in self.select(units, side)}
        named.difference_update(select(army.eliminated, side), select(army.dead_pool, side))
        first, last = army.morale or track.morale
        return SideConfig(
            forces=tuple(id_ for id_, c in COUNTERS.items() if id_ in named and c.kind != "artillery"),
            open_hexes=self.hexes - area(army.barred),
            sources=tuple(sorted(area(army.supply))) or (source,),
            park=parse_hex(army.artillery_park) if army.artillery_park else source,
            markers=track.markers if army.markers is None else army.markers,
            morale_turns=range(first, last + 1),
            ammo=track.ammo if army.ammo_from_track else {},
            replacements=track.replacements if army.replacements is None else army.replacements,
        )

    def __reduce__(self) -> tuple[object, tuple[str, frozenset[str]]]:
        # A view sent to another process carries the scenario, not its tables.
        return _rebuild, (self.scenario.model_dump_json(), self.options)


@lru_cache(maxsize=4)
def _rebuild(scenario: str, options: frozenset[str]) -> GameConfig:
    return GameConfig(Scenario.model_validate_json(scenario), options)

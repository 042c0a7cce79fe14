"""What the rules make of the map, laid over it. Draw an overlay between the ground and the counters.

Each takes the side whose case it shows, and the hex that the player points at, if any.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Final, NamedTuple, TypeVar

from pygame import Surface

from redwinter.engine.queries.board import Hex, disc, distance, hex_name
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.fire import blockers, seen_from, sight_limit
from redwinter.engine.queries.movement import supplied_hexes, supply_path
from redwinter.engine.queries.position import State
from redwinter.ui.board.board_view import BoardView, objective_hexes
from redwinter.ui.board.markers import SIDE_COLOURS, Pattern
from redwinter.ui.board.paint import WHITE, faded
from redwinter.ui.theme import ACCENT, INK

_T = TypeVar("_T")

_PATTERNS: Final[dict[Side, Pattern]] = {"soviet": "hatch", "finnish": "dots"}
_CLEAR: Final = (30, 150, 90)
_BARRED: Final = (200, 40, 34)
_DARK: Final = (40, 44, 58, 60)


class Overlay(NamedTuple):
    title: str
    draw: Callable[[Surface, BoardView, State, Side, Hex | None], None]
    legend: Callable[[State, Side, Hex | None], str]
    """One line that says how to read it, or what it finds at the hex."""


def _per_view(work: Callable[[State, Side], _T]) -> Callable[[State, Side], _T]:
    """Keep the answers for the latest view. A view never changes, but cannot be hashed."""
    kept: dict[Side, tuple[State, _T]] = {}

    @wraps(work)
    def recall(view: State, side: Side) -> _T:
        if side not in kept or kept[side][0] is not view:
            kept[side] = view, work(view, side)
        return kept[side][1]

    return recall


def _in_play(view: State, hex_: Hex | None) -> Hex | None:
    return hex_ if hex_ in view.config.hexes else None


def _hexes(count: int) -> str:
    return f"{count} hex{'es' * (count != 1)}"


# ---- Zones of control


@_per_view
def _zone(view: State, side: Side) -> frozenset[Hex]:
    return frozenset(h for h in view.config.hexes if view.zones[side][h] or h in view.stacks[side])


def draw_zones(surface: Surface, board: BoardView, view: State, side: Side, hex_: Hex | None) -> None:
    """Both sides' zones; the enemy's, which stop a move, are the stronger."""
    for owner, alpha in ((side, 26), (ENEMY[side], 64)):
        board.marks.tint(surface, _zone(view, owner), faded(SIDE_COLOURS[owner], alpha), _PATTERNS[owner])
    board.marks.outline(surface, _zone(view, ENEMY[side]), SIDE_COLOURS[ENEMY[side]])


def zones_legend(view: State, side: Side, hex_: Hex | None) -> str:
    return f"Zones of control: Soviet striped, Finnish dotted; the {ENEMY[side].title()} are outlined (7.0)."


# ---- Supply


class _Supply(NamedTuple):
    reached: frozenset[Hex]
    beyond: frozenset[Hex]
    path_from: Callable[[Hex], tuple[Hex, ...] | None]


@_per_view
def _supply(view: State, side: Side) -> _Supply:
    reached = supplied_hexes(view, side)
    return _Supply(reached, view.config.hexes - reached, lru_cache(lambda h: supply_path(view, side, h)))


def _tracer(view: State, side: Side, hex_: Hex | None) -> Side:
    """Pointing at an enemy stack asks about its supply, not one's own."""
    return ENEMY[side] if hex_ in view.stacks[ENEMY[side]] else side


def draw_supply(surface: Surface, board: BoardView, view: State, side: Side, hex_: Hex | None) -> None:
    supply = _supply(view, side)
    board.marks.tint(surface, supply.beyond, _DARK, "backhatch")
    board.marks.outline(surface, supply.reached, _CLEAR)
    for cut_off in supply.beyond.intersection(view.stacks[side]):
        board.marks.ring(surface, cut_off, _BARRED, 0.12, dashed=True)
    if hex_ := _in_play(view, hex_):
        tracer = _tracer(view, side, hex_)
        path = _supply(view, tracer).path_from(hex_)
        board.marks.path(surface, path or (), _CLEAR if tracer == side else SIDE_COLOURS[tracer])
        board.marks.ring(surface, hex_, _CLEAR if path else _BARRED, dashed=not path)


def supply_legend(view: State, side: Side, hex_: Hex | None) -> str:
    if hex_ := _in_play(view, hex_):
        tracer = _tracer(view, side, hex_)
        if path := _supply(view, tracer).path_from(hex_):
            way = f"{_hexes(len(path) - 1)} to {hex_name(path[-1])}" if len(path) > 1 else "it is the source"
            return f"{hex_name(hex_)} is in {tracer.title()} supply: {way} (15.1)."
        return f"{hex_name(hex_)} is out of {tracer.title()} supply (15.1)."
    return f"Striped hexes are out of {side.title()} supply. Point at a hex to trace its path (15.1)."


# ---- Sight and range


def _ranges(view: State, hex_: Hex) -> list[int]:
    return sorted({unit.counter.range for unit in view.units_at(hex_) if unit.ras is not None} - {0})


def _looker(view: State, side: Side, hex_: Hex | None) -> Side:
    """The sides can differ in how far they see (H9). It is the stack's own sight that is shown."""
    return next((unit.side for unit in view.units_at(hex_ or 0)), side)


def draw_sight(surface: Surface, board: BoardView, view: State, side: Side, hex_: Hex | None) -> None:
    """What can be seen from the hex, the hexes that hide the rest, and the ranges of the units in it."""
    if not (hex_ := _in_play(view, hex_)):
        return
    in_play = view.config.hexes
    side = _looker(view, side, hex_)
    within, seen = disc(hex_, sight_limit(view, side)) & in_play, seen_from(view, hex_, side) & in_play
    board.marks.tint(surface, seen, faded(ACCENT, 96))
    board.marks.tint(surface, within - seen - {hex_}, _DARK, "backhatch")
    board.marks.outline(surface, seen | {hex_}, (176, 122, 0), 0.05)
    for reach in _ranges(view, hex_):
        covered = disc(hex_, reach) & in_play
        board.marks.outline(surface, covered, INK, 0.06, dashed=True)
        if rim := [h for h in covered if distance(hex_, h) == reach]:
            board.marks.badge(
                surface, min(rim, key=lambda h: board.camera.to_screen(h)[::-1]), f"Range {reach}", size=0.24
            )
    board.marks.ring(surface, hex_, WHITE, 0.1)


def sight_legend(view: State, side: Side, hex_: Hex | None) -> str:
    sight = sight_limit(view, _looker(view, side, hex_))
    limit = _hexes(sight) + " for Soviets (H9)" * (sight < sight_limit(view))
    if hex_ := _in_play(view, hex_):
        return f"From {hex_name(hex_)}: lit hexes are seen, striped ones hidden. Sight is {limit} now (10.6)."
    return f"Point at a hex to see what it sees. Sight is {limit} now (10.6)."


def _obstacles(view: State, origin: Hex, target: Hex) -> tuple[list[Hex], list[Hex]]:
    """The ground that blocks the line; or failing that the friends who block direct fire along it."""
    ground, stack = blockers(origin, target), view.units_at(origin)
    return ground, blockers(origin, target, view.stacks[stack[0].side]) if stack and not ground else []


def draw_sightline(surface: Surface, board: BoardView, view: State, origin: Hex, target: Hex) -> None:
    """The line between two hexes with whatever blocks it marked. Draw it over the counters."""
    if origin == target:
        return
    ground, friends = _obstacles(view, origin, target)
    board.marks.line_of_fire(
        surface, origin, target, _CLEAR if target in seen_from(view, origin) else _BARRED
    )
    for blocker in filter(None, (ground or friends)[:1]):
        board.marks.ring(surface, blocker, _BARRED, dashed=not ground)
        board.marks.chip(surface, blocker, "blocked")
    board.marks.badge(surface, target, str(distance(origin, target)))


def sightline_legend(view: State, origin: Hex, target: Hex) -> str:
    ground, friends = _obstacles(view, origin, target)
    if ground:
        finding = (hex_name(ground[0]) if ground[0] else "the map's edge") + " blocks the line of sight"
    elif origin != target and target not in seen_from(view, origin):
        finding = f"too far, since sight is {_hexes(TURNS[view.turn].sight)} now"
    elif (
        origin in view.stacks["soviet"]
        and origin != target
        and target not in seen_from(view, origin, "soviet")
    ):
        finding = "too far for Soviets to see a Finn in a snow suit (H9)"
    elif friends:
        finding = f"seen, but friends in {hex_name(friends[0])} block direct fire"
    else:
        finding = "a clear line of sight"
    return f"{hex_name(origin)} to {hex_name(target)}, {_hexes(distance(origin, target))}: {finding} (10.6)."


# ---- Control and objectives


@_per_view
def _held(view: State, side: Side) -> frozenset[Hex]:
    return frozenset(h for h in view.config.hexes if view.owner(h) == side)


def draw_control(surface: Surface, board: BoardView, view: State, side: Side, hex_: Hex | None) -> None:
    board.marks.tint(surface, _held(view, "soviet"), faded(SIDE_COLOURS["soviet"], 50), _PATTERNS["soviet"])
    board.marks.outline(surface, _held(view, "soviet"), SIDE_COLOURS["soviet"])
    for objective in objective_hexes(view, every=True):
        board.marks.ring(surface, objective, ACCENT, 0.1)


def control_legend(view: State, side: Side, hex_: Hex | None) -> str:
    if hex_ := _in_play(view, hex_):
        stake = ", and counts toward victory" * (hex_ in objective_hexes(view, every=True))
        return f"{hex_name(hex_)} is held by the {PEOPLE[view.owner(hex_)]}{stake} (7.3)."
    return "Striped hexes are Soviet-held, the rest Finnish. Ringed hexes count toward victory (7.3)."


OVERLAYS: Final = {
    "zones": Overlay("Zones", draw_zones, zones_legend),
    "supply": Overlay("Supply", draw_supply, supply_legend),
    "sight": Overlay("Sight", draw_sight, sight_legend),
    "control": Overlay("Control", draw_control, control_legend),
}

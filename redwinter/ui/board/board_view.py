"""The board as the screens use it: the map, then their own marks, then the counters."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import Final, NamedTuple

from pygame import Surface

from redwinter.engine.queries.board import Hex, within
from redwinter.engine.queries.charts import Light
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area
from redwinter.ui import theme
from redwinter.ui.board import counters, lettering, markers
from redwinter.ui.board.art import is_being_painted, load_art, sketched_art
from redwinter.ui.board.backdrop import Backdrop, Lighting
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.counters import Face
from redwinter.ui.board.geometry import CENTRES, shifted
from redwinter.ui.board.house_markers import draw_house_ground, draw_house_labels
from redwinter.ui.board.marks import Marks
from redwinter.ui.board.paint import blit_centred, opaque
from redwinter.ui.board.sprites import FrameBudget, Sprites
from redwinter.ui.widgets import Point

COUNTER: Final = 1.18
"""A counter's side, in hex radii."""
_MOST_FLAGS: Final = 12
"""A victory term with more hexes than this, such as the whole main road, is not flagged hex by hex."""


def objective_hexes(view: State, *, every: bool = False) -> frozenset[Hex]:
    """The hexes that earn points or win the game; those of the largest areas only if `every`."""
    victory = view.config.scenario.victory
    terms = [objective.area for objective in victory.objectives]
    terms += [term for win in victory.wins for term in (win.controls, win.occupies)]
    areas = (area(term) & view.config.hexes for term in terms)
    return frozenset(h for hexes in areas if every or len(hexes) <= _MOST_FLAGS for h in hexes)


def _precedence(unit: Unit, selected: Collection[str]) -> tuple[bool, ...]:
    """The unit that sorts last lies on top."""
    counter = unit.counter
    ready = "acted" not in unit.marks
    known = counter.kind != "unknown"
    return (
        known,
        unit.id in selected,
        counter.is_combat_unit,
        "on_top" in unit.marks,
        ready,
        counter.is_infantry,
    )


def total_strength(units: Sequence[Unit]) -> str:
    """The sum of the strengths on a stack's counters, with "+" if some are hidden. Empty for one counter."""
    known = [unit for unit in units if unit.counter.kind != "unknown"]
    return f"{sum(u.cs for u in known)}{'+' * (len(known) < len(units))}" if known and len(units) > 1 else ""


class DrawnStack(NamedTuple):
    at: Point
    top: Face
    height: int = 1
    led: bool = False
    strength: str = ""

    @classmethod
    def of(cls, at: Point, units: Sequence[Unit], selected: Collection[str]) -> DrawnStack:
        top = max(units, key=lambda unit: _precedence(unit, selected))
        led = top.counter.kind != "leader" and any(unit.counter.kind == "leader" for unit in units)
        return cls(at, Face.of(top, top.id in selected), len(units), led, total_strength(units))


def _piles(placed: Iterable[tuple[Point, Unit]]) -> list[tuple[Point, list[Unit]]]:
    stacks: dict[Point, list[Unit]] = {}
    for at, unit in placed:
        stacks.setdefault(at, []).append(unit)
    return [(at, stacks[at]) for at in sorted(stacks)]


class BoardView:
    def __init__(self, cache_dir: Path | None = None, *, may_sketch: bool = False) -> None:
        """Paints the map, unless this process or the cache has it already.

        If another thread is painting it, a board that `may_sketch` shows a plain map meanwhile.
        """
        self.camera = Camera()
        self._budget = FrameBudget()
        self._sprites = Sprites(self._budget)
        self._is_sketch = may_sketch and is_being_painted()
        art = sketched_art() if self._is_sketch else load_art(cache_dir)
        self._backdrop = Backdrop(art, self._budget)
        self.marks = Marks(self.camera, self._sprites)
        self._night = False
        self._standing: tuple[object, list[tuple[DrawnStack, list[Unit]]]] = None, []

    @property
    def busy(self) -> bool:
        """The next frame will differ from the last: the camera is moving, or the picture sharpening."""
        return self.camera.moving or self._budget.behind or self._is_outdated

    @property
    def _is_outdated(self) -> bool:
        return self._is_sketch and not is_being_painted()

    def update(self, seconds: float) -> bool:
        """Call once a frame. True if the board needs drawing."""
        return self.camera.update(seconds) or self.busy

    def draw_map(
        self,
        surface: Surface,
        light: Light = "day",
        play_area: Iterable[Hex] | None = None,
        bonfires: Iterable[Hex] = (),
        labels: Iterable[lettering.Label] = lettering.LABELS,
    ) -> None:
        """Begin a frame by filling the viewport with the map."""
        if self._is_outdated:
            self._is_sketch, self._backdrop = False, Backdrop(load_art(), self._budget)
        self._budget.start_frame(self.camera)
        self._night = light == "night"
        in_play = None if play_area is None else frozenset(play_area)
        with self.marks.clipped(surface):
            self._backdrop.draw(surface, self.camera, Lighting(light, in_play, frozenset(bonfires)))
            if in_play and len(in_play) < len(CENTRES):
                self.marks.outline(surface, in_play, theme.CARD, 0.06)
            lettering.draw_names(surface, self.camera, self._sprites, self._night, labels)

    def draw_ground(self, surface: Surface, view: State) -> None:
        """`draw_map` as this position has it."""
        self.draw_map(surface, view.light, view.config.hexes, view.bonfires)

    def draw_counters(
        self,
        surface: Surface,
        view: State,
        selected: Collection[str] = (),
        moving: Mapping[str, Point] | None = None,
        lifted: bool = False,
    ) -> None:
        """The position's markers and stacks.

        `moving` puts units at points of the sheet instead of their hexes: see `geometry.along`.
        `lifted` leaves only a small emblem of each stack, to show the ground.
        """
        moving = moving or {}
        self._draw_places(surface, view)
        standing = self._standing_stacks(view, frozenset(selected), frozenset(moving))
        if lifted:
            for stack in standing:
                at = shifted(stack.at, (0.48, -0.45))
                self.marks.stamp(surface, at, 0.4, markers.emblem, stack.top.counter.side)
        else:
            self._draw_stacks(surface, standing)
            self._draw_conditions(surface, view)
        for hex_, marker in view.dug_in_markers.items():
            self.marks.spade(surface, hex_, marker.finished)
        in_motion = ((at, view.units[id_]) for id_, at in moving.items() if id_ in view.units)
        self._draw_stacks(surface, [DrawnStack.of(at, units, selected) for at, units in _piles(in_motion)])

    def _standing_stacks(self, view: State, selected: Set[str], moving: Set[str]) -> list[DrawnStack]:
        # Keyed by the units, not by the view: an animation may change a copy of a view in place.
        if self._standing[0] != (key := (list(view.units.values()), moving)):
            piles = _piles((CENTRES[u.hex], u) for u in view.units.values() if u.hex and u.id not in moving)
            self._standing = key, [(DrawnStack.of(at, units, ()), units) for at, units in piles]
        picked = {CENTRES.get(view.units[id_].hex) for id_ in selected if id_ in view.units}
        return [
            DrawnStack.of(stack.at, units, selected) if stack.at in picked else stack
            for stack, units in self._standing[1]
        ]

    def draw_stack(
        self, surface: Surface, at: Point, units: Sequence[Unit], selected: Collection[str] = ()
    ) -> None:
        """Units piled at a point of the sheet, such as `CENTRES[hex]`."""
        self._draw_stacks(surface, [DrawnStack.of(at, units, selected)])

    def draw_face(self, surface: Surface, at: Point, top: Face, height: int = 1, led: bool = False) -> None:
        """A face on a stack `height` counters high; `led` adds Pajari's star."""
        self._draw_stacks(surface, [DrawnStack(at, top, height, led)])

    def _draw_stacks(self, surface: Surface, stacks: list[DrawnStack]) -> None:
        radius, (left, top) = self.camera.radius, self.camera.origin
        near = self.camera.viewport.inflate(2 * radius, 2 * radius)
        with self.marks.clipped(surface):
            for (x, y), face, height, led, strength in stacks:
                if near.collidepoint(at := (left + x * radius, top + y * radius)):
                    sprite = self._sprites.get(
                        COUNTER * radius, counters.draw_stack, face, height, led, strength
                    )
                    blit_centred(surface, sprite, at)

    def _draw_places(self, surface: Surface, view: State) -> None:
        for side, front in view.config.sides.items():
            for hex_ in view.config.hexes.intersection(front.sources):
                self.marks.source(surface, hex_, side)
        if view.config.house_rules:
            draw_house_ground(surface, self.marks, view.house, view.config.hexes)
        for hex_, dug_in in view.dug_in_markers.items():
            self.marks.dug_in(surface, hex_, dug_in.finished)
        with self.marks.clipped(surface):  # the Dug-In markers have just buried these names
            lettering.draw_names(
                surface, self.camera, self._sprites, self._night, lettering.labels_in(view.dug_in_markers)
            )
        for hex_ in objective_hexes(view):
            self.marks.flag(surface, hex_, view.owner(hex_))

    def _draw_conditions(self, surface: Surface, view: State) -> None:
        for hex_, screen in view.fog_markers.items():
            height = len(view.units_at(hex_))
            if not height:
                self.draw_face(
                    surface, CENTRES[hex_], Face.hidden(screen.side), screen.dummies + screen.cover
                )
            words = ["Covered"] * screen.cover + [f"+{screen.dummies} dummy"] * bool(screen.dummies)
            if words and self.camera.radius >= 30:
                self.marks.badge(surface, hex_, " ".join(words), theme.CONTROL, "bottom", 0.2)
        if view.config.house_rules and self.camera.radius >= 24:
            draw_house_labels(surface, self.marks, view.house, view)
        for hex_ in view.bonfires:
            self.marks.stamp(surface, shifted(CENTRES[hex_], (-0.72, 0.42)), 0.56, markers.bonfire)
        for hex_ in view.suppressed:
            word = "Suppressed" if self.camera.radius >= 30 else "S"
            self.marks.badge(surface, hex_, word, (255, 150, 50), "centre", 0.2)


def scene_of(view: State, also: Iterable[Hex] = ()) -> frozenset[Hex]:
    """The part of the play area where the counters and the objectives are."""
    busy = objective_hexes(view).union(also, (unit.hex for unit in view.units.values() if unit.hex))
    return within(1, busy) & view.config.hexes or view.config.hexes


def picture(
    view: State,
    size: tuple[int, int],
    cache_dir: Path | None = None,
    *,
    lit: bool = True,
    close: bool = False,
) -> Surface:
    """The play area with its counters and flags, fitted to `size`. Needs no window.

    Unless `lit`, it is day whatever the turn. `close` shows only the `scene_of` the view.
    """
    board, surface = BoardView(cache_dir), opaque(size)
    board.camera.viewport = surface.get_rect()
    board.camera.fit(scene_of(view) if close else view.config.hexes)
    board.draw_map(surface, view.light if lit else "day", view.config.hexes, view.bonfires if lit else ())
    board.draw_counters(surface, view)
    return surface

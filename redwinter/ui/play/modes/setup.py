"""Setup: a tray of counters, their legal hexes, and a checklist."""

from collections.abc import Sequence
from functools import cached_property, partial

from pygame import Surface

from redwinter.engine import BreakDown, EndPhase, Place, Regroup, SetDugIn, SetReduced
from redwinter.engine.queries.board import Hex, describe_hex, hex_name
from redwinter.engine.queries.decisions import SetupDetails
from redwinter.engine.queries.movement import has_room
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import Unit
from redwinter.engine.queries.setup import Draft, Owed, Setup, completed_setup, draft_of
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import CENTRES
from redwinter.ui.play.modes.base import EDGE, PICKED, Mode, toggled
from redwinter.ui.play.modes.follow_ups import submit_each
from redwinter.ui.play.sheets import draw_counter, unit_row, unit_tip
from redwinter.ui.widgets import Choice, Column, Point, Rect, Ui, cut

_TILE, _TILE_GAP = 46, 5
_CARD = 280
_SHORT_LIST = 3


class SetupMode(Mode):
    def begin(self, previous: Mode | None) -> None:
        self.setup, self.draft = Setup.of(self.view, self.side), draft_of(self.view, self.side)
        self.owed = self.setup.checklist(self.draft)
        self.units = [
            u for u in self.view.units.values() if u.side == self.side and u.status in ("map", "tray")
        ]
        self.finish = Choice("Finish setup", self._finish, hotkey="E", disabled=self.why_not(EndPhase()))
        self.sections = self._sections()
        before = previous if isinstance(previous, SetupMode) and previous.side == self.side else None
        self.is_new = before is None
        self.page: str = before.page if before else "tray"
        self._card_height: float = before._card_height if before else 0
        self.pick(self._still_picked(before))

    def _sections(self) -> dict[tuple[str, ...], list[Unit]]:
        """The tray's units, by the areas open to them."""
        sections: dict[tuple[str, ...], list[Unit]] = {}
        for unit in self.units:
            labels = dict.fromkeys(g.label for g in self.setup.groups if (unit.parent or unit.id) in g.units)
            sections.setdefault(tuple(labels), []).append(unit)
        return sections

    def _still_picked(self, before: "SetupMode | None") -> list[str]:
        """Placing a counter from the tray picks up the next; flipping one keeps it in hand."""
        next_in_tray = [u.id for units in self.sections.values() for u in units if not u.hex][:1]
        if before is None:
            return next_in_tray
        kept = [id_ for id_ in before.picked if self.view.units[id_] in self.units]
        if all(before.view.units[id_].hex == self.view.units[id_].hex for id_ in kept):
            return kept
        return [] if before.hex else next_in_tray

    def refresh(self) -> None:
        units = [self.view.units[id_] for id_ in self.picked]
        areas = [self.setup.hexes_for(u.parent or u.id, self.draft) for u in units]
        self.legal = frozenset(
            h for h in (areas[0].intersection(*areas) if areas else ()) if has_room(self.view, units, h)
        )
        hexes = {u.hex for u in units}
        self.hex = hexes.pop() if len(hexes) == 1 else 0
        self.shown: Owed | None = None

    @property
    def prompt(self) -> str:
        if self.picked and not self.hex:
            rest = "press Enter to place the rest" if self._is_begun else "let Suggest lay everything out"
            return f"Click a lit hex for {name_units(self.picked)}, or {rest}."
        if self.finish.disabled and not self.hex:
            return "Pick a counter and click a lit hex. The checklist shows what is still owed."
        if self.hex:
            return "Click a lit hex to move the ticked units there."
        return "The setup is legal. Move any counter, or finish."

    @property
    def focus(self) -> Sequence[Hex]:
        return (
            [h for group in self.setup.groups if not group.hosts for h in group.hexes] if self.is_new else ()
        )

    def candidates(self) -> Sequence[Hex]:
        return sorted(self.legal or self.view.stacks[self.side])

    def banner(self) -> Sequence[Choice]:
        return (self.finish,)

    def footer(self) -> Sequence[Choice]:
        ready = not self.finish.disabled
        if not (ready or self._is_begun):
            return (Choice("Suggest", self._suggest, True),)
        done = self.finish._replace(label="Done", primary=True, hotkey="")
        return Choice("Suggest", self._suggest, hotkey="S"), done if ready else Choice(
            "Place the rest", self._place_the_rest, True
        )

    @cached_property
    def _is_begun(self) -> bool:
        """The player has made a choice of his own, which Enter must not undo."""
        setup, draft = self.setup, self.draft
        placed = any(setup.hexes_for(id_, Draft()) != {hex_} for id_, hex_ in draft.hexes.items())
        return placed or bool(draft.split) or not set(draft.reduced) <= set(setup.start_reduced)

    def _place_the_rest(self) -> None:
        deploy = completed_setup(self.setup, self.draft)
        if not deploy:
            self.refuse("No legal setup was found that keeps all of this. See the checklist (17.0)")
            return
        self.pick(())
        if not self.draft.split:
            self.screen.submit(deploy)
            return
        # A whole setup knows no platoons, so the rest is placed piece by piece.
        hexes = dict(deploy.hexes)
        rest = sorted((u for u in self.units if not u.hex), key=lambda u: not u.counter.is_combat_unit)
        places = [Place((u.id,), hexes[u.parent or u.id]) for u in rest if (u.parent or u.id) in hexes]
        flips = [SetReduced(id_) for id_ in deploy.reduced if id_ not in self.draft.reduced]
        submit_each(
            self, [*places, *flips, *(SetDugIn(h) for h in deploy.dug_in if h not in self.draft.dug_in)]
        )

    def key(self, name: str) -> bool:
        if name == "S":  # also while the button shows Enter
            self._suggest()
        return name == "S"

    def _finish(self) -> None:
        end = partial(self.screen.submit, EndPhase())
        bare = [h for h in self.view.stacks[self.side] if h not in self.draft.dug_in]
        if any(not self.why_not(SetDugIn(h)) for h in bare):
            text = "You may still place Dug-In markers for free. Click a stack and tick Dug-In (14.3)."
            self.screen.app.ask("Finish the setup?", text, Choice("Go back"), Choice("Finish", end, True))
        else:
            end()

    def _suggest(self) -> None:
        details = self.decision.details
        assert isinstance(details, SetupDetails)
        if deploy := details.suggestion:
            self.pick(())
            self.screen.submit(deploy)
        else:
            self.refuse("No legal setup could be found (17.0)")

    def sheet(self, column: Column) -> None:
        paged = len(self.owed) > _SHORT_LIST
        column.heading(f"{self.side.title()} setup", size=theme.HEADING)
        if paged:
            owed = sum(not item.done for item in self.owed)
            pages = {
                "tray": "Counters",
                "list": f"Checklist: {owed} to do" if owed else "Checklist: all done",
            }
            w.segmented(column.ui, column.row(30), pages, self.page, partial(setattr, self, "page"))
        for labels, units in self.sections.items() if self.page == "tray" else ():
            top = column.y
            title = labels[0] if len(labels) == 1 else f"In any of {len(labels)} areas"
            column.text(title, weight="semibold", size=theme.SMALL + 1)
            column.ui.region((column.rect.x, top, column.rect.w, column.y - top), tooltip="\n".join(labels))
            self._draw_tiles(column, units)
        if self.page == "list" or not paged:
            column.heading("Checklist", "click a line to see where")
            for item in self.owed:
                self._draw_owed(column, item)

    def floating(self, ui: Ui) -> None:
        """What can be done with the picked units lies on the map, so that the tray keeps still."""
        viewport = self.screen.board.camera.viewport
        card = Rect(
            viewport.right / ui.scale - _CARD - 12, viewport.y / ui.scale + 12, _CARD, self._card_height
        )
        if self.hex and card.inflate(80, 80).collidepoint(
            [x / ui.scale for x in self.screen.board.camera.to_screen(self.hex)]
        ):
            card.x = viewport.x / ui.scale + 12
        if self._card_height:
            ui.panel(card, theme.BACKGROUND, 8)
        column = Column(ui, card.inflate(-24, 0).move(0, 10))
        if self.hex:
            self._draw_stack(column)
        else:
            self._draw_unit_actions(column)
        height = column.y - card.y + 4 if column.y > column.rect.y else 0
        ui.unsettled |= height != self._card_height
        self._card_height = height

    def tip(self, hover: Hex) -> str:
        units = [self.view.units[id_] for id_ in self.picked if hover not in self.legal]
        return next(
            (
                why.reason
                for u in units
                if (why := self.setup.why_not_in(u.parent or u.id, hover, self.draft))
            ),
            "",
        )

    def _draw_tiles(self, column: Column, units: list[Unit]) -> None:
        ui, across = column.ui, int((column.rect.w + _TILE_GAP) // (_TILE + _TILE_GAP))
        for first in range(0, len(units), across):
            row = column.row(_TILE)
            for unit in units[first : first + across]:
                tile = cut(row, "left", _TILE, _TILE_GAP)
                draw_counter(ui, tile, unit, unit.id in self.picked)
                if unit.hex:
                    tag = Rect(tile.x, tile.bottom - 17, tile.w, 17)
                    ui.fill(tile, (19, 22, 29, 60 if unit.id in self.picked else 130), 4)
                    ui.fill(tag, theme.WELL, 4)
                    ui.text(tag, hex_name(unit.hex), size=theme.SMALL, weight="semibold", align="centre")
                take = partial(self._take, unit)
                ui.region(
                    tile,
                    unit.id,
                    take,
                    tooltip=unit_tip(unit),
                    on_press=lambda _, t=take: t(),
                    on_drop=self._drop,
                )

    def _take(self, unit: Unit) -> None:
        self.pick([unit.id])
        wanted, camera = sorted(self.legal), self.screen.board.camera
        if wanted and set(camera.visible_hexes()).isdisjoint(wanted):
            camera.centre_on(unit.hex or wanted[len(wanted) // 2])

    def _drop(self, point: Point) -> None:
        if hex_ := self.screen.hex_under(point):
            self.screen.submit(Place(tuple(self.picked), hex_))

    def _draw_stack(self, column: Column) -> None:
        column.heading(describe_hex(self.hex))
        for unit in self.view.units_at(self.hex):
            unit_row(
                column,
                unit,
                unit.id in self.picked,
                partial(self.tick, unit.id),
                only=partial(self.pick, [unit.id]),
            )
        column.space(4)
        dug_in = self.view.is_dug_in(self.hex)
        if self.setup.army.dug_in:
            command = SetDugIn(self.hex, not dug_in)
            column.checkbox(
                "Dug-In",
                dug_in,
                lambda _: self.screen.submit(command),
                hotkey="D",
                note="D",
                disabled=self.why_not(command),
            )
        self._draw_unit_actions(column)
        column.button(
            "Back to the tray", partial(self.screen.submit, Place(tuple(self.picked))), hotkey="Delete"
        )

    def _draw_unit_actions(self, column: Column) -> None:
        for unit in map(self.view.units.__getitem__, self.picked):
            if self.setup.may_be_reduced(unit.id):
                flip = partial(lambda id_, on: self.screen.submit(SetReduced(id_, on)), unit.id)
                column.checkbox(f"{unit.id} starts reduced", unit.reduced, flip)
            if unit.parent:
                column.button(f"Re-form {unit.parent}", partial(self.screen.submit, Regroup(unit.parent)))
                return
            if not self.why_not(BreakDown(unit.id)):
                column.button(
                    f"Break {unit.id} into platoons", partial(self.screen.submit, BreakDown(unit.id))
                )

    def _draw_owed(self, column: Column, item: Owed) -> None:
        ui, size = column.ui, theme.SMALL + 1
        row = column.row(w.paragraph_height(ui, column.rect.w - 22, item.text, size, links=False))
        ui.region(row, item.text, partial(self._show, item))
        mark = cut(row, "left", 16, 6).move_to(height=18)
        ui.text(
            mark,
            "✓" if item.done else "!",
            theme.GOOD if item.done else theme.ACCENT,
            weight="bold",
            align="centre",
        )
        w.paragraph(
            ui,
            (row.x, row.y, row.w, 0),
            item.text,
            theme.MUTED if item.done else theme.TEXT,
            size,
            links=False,
        )

    def _show(self, item: Owed) -> None:
        self.pick(())
        hexes = item.hexes or frozenset(u.hex for u in self.view.on_map(item.units))
        self.shown = item._replace(hexes=hexes)
        if hexes:
            self.screen.board.camera.ensure_visible(sorted(hexes)[len(hexes) // 2])

    def under(self, surface: Surface) -> None:
        self.light(surface, self.legal)
        if self.shown:
            self.marks.tint(surface, self.shown.hexes, (70, 130, 220, 80), "hatch")
            self.marks.outline(surface, self.shown.hexes, EDGE)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if self.hex:
            self.marks.ring(surface, self.hex, PICKED)
        if hover and hover in self.legal and hover != self.hex:
            units = [self.view.units[id_] for id_ in self.picked]
            self.screen.board.draw_stack(surface, CENTRES[hover], units, self.picked)

    def click(self, hex_: Hex, shift: bool = False) -> None:
        here = [u.id for u in self.view.units_at(hex_) if u.side == self.side]
        if hex_ == self.hex and not shift:
            self.pick(())
        elif self.picked and not shift and (hex_ in self.legal or not here):
            self.screen.submit(Place(tuple(self.picked), hex_))
        elif shift:
            self.pick(toggled(self.picked, here[-1], here[-1] not in self.picked) if here else self.picked)
        else:
            self.pick(here)

    def grab(self, hex_: Hex) -> bool:
        here = [u.id for u in self.view.units_at(hex_) if u.side == self.side]
        if here and hex_ != self.hex:
            self.pick(here)
        return bool(here)

    def cancel(self) -> bool:
        had = bool(self.picked or self.shown)
        self.pick(())
        return had

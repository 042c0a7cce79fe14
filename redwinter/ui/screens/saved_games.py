"""The list of saved games."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame

from redwinter.engine.queries.position import State
from redwinter.host.matches import watch
from redwinter.storage import folders, library
from redwinter.storage.files import StorageError
from redwinter.storage.library import Entry
from redwinter.storage.loading import load_match
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens import pictures
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Choice, Column, Rect, Ui, cut

if TYPE_CHECKING:
    from pathlib import Path


_ROW, _PICTURE = 128, (150, 104)


class SavedGamesScreen(Screen):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.entries = library.saved_games()
        self._previews: dict[Path, pygame.Surface | str] = {}  # a picture, or what is wrong with the file
        self._wanted: list[Entry] = []
        self._undo: list[Callable[[], None]] = []

    @property
    def animating(self) -> bool:
        return bool(self._wanted)

    def update(self, seconds: float) -> None:
        """A picture means opening the game, so they are made one to a frame, for the rows in view."""
        if self._wanted:
            path = self._wanted.pop(0).path
            try:
                view = watch(load_match(path)).view
            except StorageError as error:
                self._previews[path] = error.cause
                return
            if view.config.has_secrets and not view.outcome:
                view = State.before_setup(view.config)  # either player may be looking
            size = self.app.ui.px((0, 0, *_PICTURE)).size
            self._previews[path] = pictures.position(self.app, view, size)

    def _change(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except StorageError as error:
            self.app.notify(str(error), "error")
            return False
        finally:
            self.entries = library.saved_games()
        return True

    def _rename(self, entry: Entry) -> None:
        self.app.ask_text(
            "Rename the game",
            entry.name,
            "Rename",
            lambda name: self._change(partial(library.rename, entry, name)),
        )

    def _delete(self, entry: Entry) -> None:
        self.app.guard()  # the next game's Delete slides under the pointer
        if self._change(lambda: self._undo.append(library.delete(entry))):
            self.app.notify(
                f"Deleted “{entry.name}”.", choice=Choice("Undo", partial(self._restore, self._undo[-1]))
            )

    def _restore(self, undo: Callable[[], None]) -> None:
        if undo in self._undo and self._change(undo):
            self._undo.remove(undo)

    def close(self) -> None:
        self.app.toasts.clear()

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, "Saved games", width=1040)
        hint = f"A file can also be dropped on this window. Named saves are in {folders.saves()}"
        ui.text(cut(body, "bottom", 18, 8), hint, theme.MUTED, theme.SMALL, may_shorten=True)
        self._wanted = []
        if not self.entries:
            ui.text(
                body,
                "No games yet. Each one is saved here by itself as you play.",
                theme.MUTED,
                15,
                align="centre",
            )
        w.virtual_list(
            ui, body, "saved games", len(self.entries), _ROW, partial(self._draw_row, ui), main=True
        )
        choose = partial(self.app.go, routes.ToFileChooser())
        w.button(ui, cut(bar, "right", 180, 8), "Open a file…", choose, hotkey="Ctrl+O")
        if self._undo:
            w.button(
                ui,
                cut(bar, "right", 180),
                "Undo delete",
                partial(self._restore, self._undo[-1]),
                hotkey="Ctrl+Z",
            )

    def _draw_row(self, ui: Ui, number: int, row: Rect) -> None:
        entry, preview = self.entries[number], self._previews.get(self.entries[number].path)
        row.h -= 8
        ui.fill(row, theme.CARD, 8)
        row.inflate_ip(-16, _PICTURE[1] - row.h)
        box = cut(row, "left", _PICTURE[0], 16)
        ui.fill(box, theme.WELL, 4)
        if preview is None:
            self._wanted.append(entry)
        elif not isinstance(preview, str):
            ui.image(box, preview)
        buttons = w.split(cut(row, "right", 290, 12).inflate(-16, theme.CONTROL_HEIGHT - row.h), 3)
        column = Column(ui, row.inflate(0, -10), gap=2)
        ui.text(column.row(24), entry.name, size=theme.HEADING, weight="semibold", may_shorten=True)
        date = time.strftime("%d %b %Y, %H:%M", time.localtime(entry.written)).lstrip("0")
        if isinstance(preview, str):
            ui.text(column.row(42), f"Cannot be opened: {preview}", theme.BAD, may_shorten=True)
        elif entry.summary:
            ui.text(column.row(20), entry.summary.scenario, may_shorten=True)
            fault = " · stopped by a fault in the program" * entry.summary.crashed
            ui.text(column.row(20), f"{entry.summary.turn} · {entry.summary.status}{fault}", may_shorten=True)
        ui.text(column.row(20), f"{'Autosave' if entry.is_autosave else 'Saved'} · {date}", theme.MUTED, 13)
        actions = {
            "Open": partial(self.app.go, routes.ToFile(entry.path)),
            "Rename": partial(self._rename, entry),
            "Delete": partial(self._delete, entry),
        }
        for place, (cell, (label, action)) in enumerate(zip(buttons, actions.items(), strict=True)):
            w.button(
                ui,
                cell,
                label,
                action,
                style="plain" if place == 0 else "quiet",
                key=f"{label} {entry.path}",
            )

"""Finding a saved game or a scenario file on the disk."""

import os
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple
from urllib.request import url2pathname

import platformdirs

from redwinter.storage import folders
from redwinter.storage.document import SUFFIX
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Column, Rect, Ui, cut

_BOX, _LIST = "Name or path", "files"
_ROW = 32
# A browser may add to a name, as in "turn.redwinter.txt". A zip is listed so that opening it can explain.
_KINDS = {SUFFIX, ".toml", ".zip"}


class _FolderItem(NamedTuple):
    path: Path
    written: float | None  # None for a folder


@dataclass
class _LastVisit:
    folder: Path


def _places() -> dict[str, Path]:
    places = {
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
        "Documents": platformdirs.user_documents_path(),
        "Home": Path(os.path.expanduser("~")),
        "Named saves": folders.saves(),
        "Sent turns": folders.outbox(),
        "Scenarios": folders.scenarios(),
    }
    if sys.platform == "win32":
        places |= {f"Drive {letter}:": Path(f"{letter}:\\") for letter in ascii_uppercase[2:]}
    else:
        places["Computer"] = Path("/")
    return {name: path for name, path in places.items() if os.path.isdir(path)}


def _contents(folder: Path, everything: bool) -> list[_FolderItem]:
    """Files, the newest first, and then folders by name."""
    items = []
    with os.scandir(folder) as entries:
        for entry in entries:
            path = Path(entry.path)
            if entry.name.startswith(".") and not everything:
                continue
            with suppress(OSError):  # gone since it was listed, or closed to us
                if entry.is_dir():
                    items.append(_FolderItem(path, None))
                elif entry.is_file() and (everything or _KINDS & {s.lower() for s in path.suffixes}):
                    items.append(_FolderItem(path, entry.stat().st_mtime))
    return sorted(items, key=lambda i: (i.written is None, -(i.written or 0), i.path.name.casefold()))


def _typed_path(text: str) -> str:
    """File managers copy a path in quotes, or as an address."""
    text = text.strip().strip("\"'")
    if text.startswith("file://"):
        return url2pathname(text.removeprefix("file://"))
    return os.path.expanduser(text)


class FileChooserScreen(Screen):
    def __init__(self, app: AppContext, folder: Path | None) -> None:
        super().__init__(app)
        self._places = _places()
        first = next(iter(self._places.values()))
        self._last = app.ui.remember("file chooser", lambda: _LastVisit(first))
        self._everything = False
        self._enter(folder or (self._last.folder if os.path.isdir(self._last.folder) else first))

    def _enter(self, folder: Path) -> None:
        self._last.folder, self._fault = folder, ""
        try:
            self._items = _contents(folder, self._everything)
        except OSError as error:
            self._items, self._fault = [], f"This folder cannot be read: {error.strerror}."
        self._filter("")
        self._wants_keyboard = True
        self.app.guard()  # a double click must not open whatever takes the folder's place

    def _filter(self, text: str) -> None:
        self._typed, wanted = text, text.strip().casefold()
        self._shown = [item for item in self._items if wanted in item.path.name.casefold()]
        self.app.ui.forget(_LIST)

    def _show_everything(self, everything: bool) -> None:
        self._everything = everything
        self._enter(self._last.folder)

    def _open(self, path: Path) -> None:
        if os.path.isdir(path):
            self._enter(path)
        else:
            self.app.go(routes.ToFile(path))

    def _submit(self) -> None:
        typed = _typed_path(self._typed)
        if typed and os.path.exists(path := self._last.folder / typed):
            self._open(Path(os.path.abspath(path)))
        elif self._shown:
            self._open(self._shown[0].path)
        elif typed:
            self.app.refuse("There is no file or folder of that name.")

    def _box_key(self, name: str) -> bool:
        """Down goes straight to the first row, and Esc straight back."""
        if name == "Down" and self._shown:
            w.scroll_to(self.app.ui, _LIST, 0)
            self.app.ui.focus = str(self._shown[0].path)
        elif name == "Esc":
            self.back()
        return name in ("Down", "Esc")

    def draw(self, ui: Ui) -> None:
        if self._wants_keyboard:
            ui.focus, self._wants_keyboard = _BOX, False
        body, bar = frame(self, ui, "Open a file", width=1040)
        folder = self._last.folder
        w.checkbox(ui, cut(bar, "right", 150), "Show all files", self._everything, self._show_everything)
        with w.scroll(ui, cut(body, "left", 170, 12), "places", gap=2) as column:
            for name, path in self._places.items():
                go = partial(self._enter, path)
                column.button(name, go, style="quiet", align="left", selected=path == folder)
        column = Column(ui, body, gap=8)
        row = column.row(_ROW)
        at_top = "This is the top folder." if folder.parent == folder else None
        w.button(
            ui,
            cut(row, "left", 110, 12),
            "Up",
            partial(self._enter, folder.parent),
            hotkey="Alt+Up",
            disabled=at_top,
        )
        self._draw_folder(ui, row, folder)
        hint = "Type part of a name, or paste a path"
        w.text_input(
            ui,
            column.row(34),
            _BOX,
            self._typed,
            self._filter,
            placeholder=hint,
            on_submit=self._submit,
            on_key=self._box_key,
            limit=4096,
        )
        body.h -= column.y - body.y
        body.y = column.y
        if not self._shown:
            ui.text(body, self._why_empty(), theme.BAD if self._fault else theme.MUTED, align="centre")
        w.virtual_list(ui, body, _LIST, len(self._shown), _ROW, partial(self._draw_row, ui), main=True)

    def _why_empty(self) -> str:
        if os.path.dirname(self._typed):
            return "Press Enter to open that path."
        if self._typed.strip():
            return "Nothing here has that in its name."
        return self._fault or "No saved games, scenarios or folders here."

    def _draw_folder(self, ui: Ui, row: Rect, folder: Path) -> None:
        """A long path loses its start, since its end says more."""
        endings = [str(folder), *(os.path.join("…", *folder.parts[n:]) for n in range(2, len(folder.parts)))]
        fitting = next(
            (text for text in endings if ui.measure(text, weight="semibold") <= row.w), endings[-1]
        )
        ui.text(row, fitting, weight="semibold", may_shorten=True)

    def _draw_row(self, ui: Ui, number: int, row: Rect) -> None:
        path, written = self._shown[number]
        control = ui.region(row.inflate(-6, -2), path.name, partial(self._open, path), key=str(path))
        if control.hovered or (number == 0 and ui.focus == _BOX):  # the one that Enter would open
            ui.fill(control.rect, theme.CONTROL if control.hovered else theme.CARD, theme.RADIUS)
        row.inflate_ip(-24, 0)
        icon = Rect(0, 0, 16, 16).move_to(center=cut(row, "left", 16, 10).center)
        if written is None:
            ui.fill((icon.x, icon.y + 1, 8, 5), theme.NEUTRAL, 2)
            ui.fill((icon.x, icon.y + 3, 16, 12), theme.NEUTRAL, 2)
        else:
            ui.outline(icon.inflate(-4, 0), theme.ACCENT, 2)
            with suppress(OSError, OverflowError, ValueError):  # a date that the system cannot put in words
                date = time.strftime("%d %b %Y, %H:%M", time.localtime(written)).lstrip("0")
                ui.text(cut(row, "right", 150, 10), date, theme.MUTED, 13, align="right")
        ui.text(row, path.name, may_shorten=True)

"""What every screen may ask of the app, without knowing it or any other screen."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

import pygame

from redwinter.storage import folders
from redwinter.storage.files import StorageError
from redwinter.storage.settings import load_settings
from redwinter.ui import display, theme
from redwinter.ui.shared.routes import Destination, ToHelp
from redwinter.ui.sound import Sounds
from redwinter.ui.widgets import (
    Choice,
    Column,
    Dialog,
    Rect,
    Text,
    Ui,
    progress_bar,
    text_input,
)
from redwinter.ui.widgets.canvas import Canvas
from redwinter.ui.widgets.popups import Toast, Tone

if TYPE_CHECKING:
    from redwinter.ui.board import BoardView


class AppContext(ABC):
    """The window, the settings, the map, dialogs and notices. The app adds the screens and the loop."""

    def __init__(self, size: tuple[int, int] | None, now: float) -> None:
        self.window = display.open_window(size)
        self.settings, notice = load_settings()
        self.ui = Ui(self.open_help, self.refuse)
        self.sounds = Sounds(self.settings.volume / 100, self.settings.muted)
        self.dialogs: list[Dialog] = []
        self.toasts: list[Toast] = []
        self.running = True
        self.now = now
        """Seconds on a steady clock, as of this frame."""
        self.density = 1.0
        """Device pixels to one of the window's points."""
        self.may_sketch_map = False
        """At the very first start, a game begins on a plain map rather than wait for the painted one."""
        self._dirty = self._stale = True
        if self.settings.full_screen:
            self.window.set_fullscreen(desktop=True)
        if notice:
            self.notify(notice, "error")

    @cached_property
    def board(self) -> "BoardView":
        """The map and its camera, shared by all screens."""
        from redwinter.ui.board import BoardView, start_painting

        if self.may_sketch_map:
            start_painting(folders.cache())
        else:
            self.load_map()
        return BoardView(folders.cache(), may_sketch=True)

    def load_map(self) -> None:
        """Have the painted map at hand. The very first start paints it, behind a progress bar."""
        from redwinter.ui.board import load_art

        load_art(folders.cache(), partial(self.show_progress, "Painting the map"))

    # Going somewhere

    @abstractmethod
    def go(self, destination: Destination) -> None: ...

    @abstractmethod
    def pop(self) -> None:
        """Leave the top screen, unless it is the only one."""

    @abstractmethod
    def home(self) -> None:
        """Go back to the first screen, the main menu."""

    @abstractmethod
    def retry_closing(self) -> None:
        """Go on with the quitting, or the opening of a dropped file, unless a screen still holds it up."""

    def open_help(self, place: str = "") -> None:
        self.go(ToHelp(place))

    def quit(self) -> None:
        self.running = False

    # Talking to the player

    def redraw(self) -> None:
        self._dirty = self._stale = True

    def guard(self) -> None:
        """Keep the second click of a double click, or a key pressed twice, from what is about to appear."""
        self.ui.guard.arm()
        self.redraw()

    def notify(self, text: str, tone: Tone = "info", choice: Choice | None = None) -> None:
        """Show a notice for as long as it takes to read. Rule numbers in it are links."""
        seconds = 3 + len(text) / 18 + 6 * (tone == "error" or choice is not None)
        kept = [old for old in self.toasts if old.text != text and old.tone != "refusal"]
        self.toasts[:] = [*kept[-2:], Toast(text, tone, self.now + seconds, choice)]
        self.redraw()

    def refuse(self, reason: str) -> None:
        """Say why something cannot be done; `reason` ends with its rule's number, as a Refusal prints."""
        self.sounds.play("refusal")
        self.notify(reason, "refusal")

    def show(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)
        self._appeared()

    def dismiss(self) -> None:
        """Close the top dialog."""
        del self.dialogs[-1:]
        self._appeared()

    def ask(self, title: str, text: Text, *choices: Choice) -> None:
        self.show(Dialog(title, text, choices) if choices else Dialog(title, text))

    def ask_text(self, title: str, value: str, verb: str, on_done: Callable[[str], object]) -> None:
        """Ask for a name."""

        def edit(text: str) -> None:
            nonlocal value
            value = text

        def body(column: Column) -> None:
            text_input(self.ui, column.row(34), "Name", value, edit, limit=80)
            empty = None if value.strip() else "Type a name first."
            dialog.choices = (
                Choice("Cancel"),
                Choice(verb, lambda: on_done(value.strip()), True, disabled=empty),
            )

        dialog = Dialog(title, body=body)
        self.show(dialog)
        self.ui.forget("Name")
        self.ui.focus = "Name"

    def show_progress(self, label: str, share: float) -> None:
        """Paint a progress bar at once, from inside something slow."""
        pygame.event.pump()
        ui = Canvas()  # not `self.ui`, which may be in the middle of a frame
        ui.begin(self.window.get_surface(), self.ui.scale)
        ui.fill(ui.rect, theme.BACKGROUND)
        bar = Rect(0, 0, 360, 6).move_to(center=ui.rect.center)
        ui.text((bar.x, bar.y - 40, bar.w, 24), label, size=theme.HEADING, align="centre")
        progress_bar(ui, bar, share)
        self.ui.untouched.clear()
        self.window.flip()
        self.redraw()

    # Settings

    def apply_settings(self) -> None:
        """Call after changing `settings`."""
        self.sounds.volume, self.sounds.muted = self.settings.volume / 100, self.settings.muted
        self.redraw()
        try:
            self.settings.save()
        except StorageError as error:
            self.notify(f"The settings will last only until you quit. {error}", "error")

    def set_full_screen(self, full: bool) -> None:
        self.settings.full_screen = full
        if full:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()
        self.apply_settings()

    def _appeared(self) -> None:
        self.ui.start_afresh()
        self.ui.untouched.clear()
        self.ui.forget("dialog")
        self.redraw()

"""The controls that a frame registers, and the routing of mouse and keys to them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, TypeVar

import pygame

from redwinter.ui import theme
from redwinter.ui.widgets.canvas import AnyRect, Canvas, Point, Rect
from redwinter.ui.widgets.input_method import InputMethod
from redwinter.ui.widgets.keys import Guard, key_name
from redwinter.ui.widgets.wheel import Wheel

Action = Callable[[], object]
T = TypeVar("T")


@dataclass(slots=True, eq=False)
class Control:
    """A rectangle that takes input until the next frame. With no callbacks it only shields what is below."""

    rect: Rect
    label: str = ""
    on_click: Action | None = None
    hotkey: str = ""
    tooltip: str = ""
    disabled: str | None = None  # the reason, with its rule number
    focusable: bool = True
    key: str = ""  # what it is known by, from frame to frame and to other code; by default its label
    on_press: Callable[[Point], object] | None = None
    on_drag: Callable[[Point], object] | None = None
    on_drop: Callable[[Point], object] | None = None  # pressed here and released elsewhere
    on_wheel: Callable[[float], object] | None = None
    on_key: Callable[[str], bool] | None = None  # while focused; returns whether it took the key
    on_text: Callable[[str], object] | None = None
    # Set by `Ui.add`.
    exposed: Rect = field(init=False)
    reveal: Callable[[Rect], None] | None = field(init=False)
    hovered: bool = field(init=False)
    focused: bool = field(init=False)


class Ui(Canvas):
    """What a screen draws on. Input goes to the controls of the frame last drawn, topmost first."""

    def __init__(self, open_help: Callable[[str], object], refuse: Callable[[str], object]) -> None:
        super().__init__()
        self.open_help, self._refuse = open_help, refuse
        self.controls: list[Control] = []
        self.mouse: Point = (-1, -1)
        self.focus = ""  # the key of the control that has the keyboard
        self.guard = Guard()
        self.wheel = Wheel()
        self.input_method = InputMethod()
        self.caret: Rect | None = None  # of the text box that last had the keyboard
        self.unsettled = False  # this frame learned something (a height, the hover) that the next will show
        self.reveal: Callable[[Rect], None] | None = None  # scrolls the area being drawn
        self.page_keys: Callable[[str], bool] | None = None  # takes the keys that no control wants
        self._hover = self._pressed = ""
        self._focus_place = -1
        self.names: Counter[str] = Counter()  # how many controls of this frame have each name
        self.epoch = 0  # goes up whenever more than the pointer may have changed
        self._memory: dict[str, Any] = {}

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        super().begin(surface, scale)
        self.controls, self.unsettled, self.page_keys = [], False, None
        self.names.clear()

    def end(self) -> None:
        hover, focused = self.under_mouse, self.focused
        if self._hover != (hover.key if hover else ""):
            self._hover, self.unsettled = hover.key if hover else "", True
        if focused is None:
            self.focus = ""
        elif focused.on_text is None and focused.exposed:
            self.outline(focused.exposed.inflate(4, 4), theme.TEXT, theme.RADIUS + 2, 2)

    def add(self, control: Control) -> Control:
        """Register a control; its `hovered` and `focused` then say how to draw it."""
        name = control.key or control.label
        self.names[name] += 1
        control.key = name if name and self.names[name] == 1 else f"{name}#{self.names[name]}"
        control.exposed, control.reveal = self.visible.clip(control.rect), self.reveal
        control.hovered, control.focused = control.key == self._hover, control.key == self.focus
        self.controls.append(control)
        return control

    def region(self, area: AnyRect, label: str = "", on_click: Action | None = None, **more: Any) -> Control:
        """A control that the caller draws; `more` are further fields of `Control`."""
        more.setdefault("focusable", on_click is not None)
        return self.add(Control(Rect(area), label, on_click, **more))

    def panel(self, area: AnyRect, colour: theme.Colour = theme.BACKGROUND, radius: float = 0) -> None:
        """A box that keeps clicks and the wheel from whatever lies under it."""
        self.fill(area, colour, radius)
        self.region(area)

    def cover(self, colour: theme.Colour = theme.SHADE) -> None:
        """Dim everything drawn so far and put it out of reach of mouse and keys."""
        self.controls, self.texts, self.page_keys = [], [], None
        self.names.clear()
        self.panel(self.rect, colour)

    def remember(self, key: str, make: Callable[[], T]) -> T:
        """A widget's own state (a scroll position, a cursor), kept between frames."""
        if key not in self._memory:
            self._memory[key] = make()
        state: T = self._memory[key]
        return state

    def forget(self, key: str) -> None:
        """Send a scroll area back to its start, say because it now shows something else."""
        self._memory.pop(key, None)

    def start_afresh(self) -> None:
        """Something new has appeared: drop the focus and arm the guard."""
        self.focus, self._pressed, self._focus_place = "", "", -1
        self.guard.arm()

    @property
    def under_mouse(self) -> Control | None:
        """The topmost control or panel under the pointer; None over bare map."""
        return next((c for c in reversed(self.controls) if c.exposed.collidepoint(self.mouse)), None)

    @property
    def focused(self) -> Control | None:
        return self.find(self.focus)

    @property
    def is_pressed(self) -> bool:
        """The mouse holds a control, and may be dragging it from anywhere."""
        return bool(self._pressed)

    @property
    def typing(self) -> bool:
        return self.focused is not None and self.focused.on_text is not None

    def problems(self) -> list[str]:
        """The layout faults of the last frame: clipped text, controls that overlap or leave the window."""
        found = [f"clipped: {text}" for text in self.clipped]
        live = [control for control in self.controls if control.on_click or control.on_text]
        window = self.rect.inflate(2, 2)
        found += [
            f"outside the window: {c.label}" for c in live if not c.reveal and not window.contains(c.rect)
        ]
        for under, over in combinations([c for c in live if c.exposed and not self._shielded(c)], 2):
            nested = under.exposed.inflate(2, 2).contains(over.exposed)
            if not nested and under.exposed.inflate(-2, -2).colliderect(over.exposed):
                found.append(f"overlap: {under.label} and {over.label}")
        return found

    def take(self, event: pygame.Event) -> bool:
        """Give an event to the control that it is for, and say whether there was one."""
        match event.type:
            case pygame.MOUSEMOTION:
                return self._move()
            case pygame.MOUSEBUTTONDOWN:
                return self._press() if event.button == pygame.BUTTON_LEFT else self.under_mouse is not None
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                return self._release()
            case pygame.MOUSEWHEEL:
                return self._wheel(self.wheel.up)
            case pygame.KEYDOWN:
                return self._key(key_name(event))
            case pygame.TEXTINPUT if self.focused and self.focused.on_text:
                self.focused.on_text(event.text)
                return True
        return False

    def find(self, key: str) -> Control | None:
        return next((control for control in self.controls if control.key == key), None) if key else None

    def _shielded(self, control: Control) -> bool:
        above = self.controls[self.controls.index(control) + 1 :]
        return any(not c.label and not c.on_wheel and c.exposed.colliderect(control.exposed) for c in above)

    def _activate(self, control: Control) -> None:
        if control.disabled:
            self._refuse(control.disabled)
        elif control.on_click:
            control.on_click()

    def _move(self) -> bool:
        hover, pressed = self.under_mouse, self.find(self._pressed)
        self._hover = hover.key if hover else ""
        if pressed and pressed.on_drag and not pressed.disabled:
            pressed.on_drag(self.mouse)
            return True
        return False

    def _press(self) -> bool:
        control = self.under_mouse
        self._pressed = control.key if control else ""
        self.focus = control.key if control and control.on_text else ""
        if control and control.on_press and not control.disabled:
            control.on_press(self.mouse)
        return control is not None

    def _release(self) -> bool:
        key, self._pressed = self._pressed, ""
        control = self.find(key)
        if control and control is self.under_mouse:
            self._activate(control)
        elif control and control.on_drop and not control.disabled:
            control.on_drop(self.mouse)
        return bool(key)

    def _wheel(self, notches: float) -> bool:
        for control in reversed(self.controls):
            if control.on_wheel and control.exposed.collidepoint(self.mouse) and not self._covered(control):
                control.on_wheel(notches)
                break
        return self.under_mouse is not None

    def _covered(self, area: Control) -> bool:
        """Whether the pointer is on something that floats over a scroll area rather than lies in it."""
        top = self.under_mouse
        return top is not None and top is not area and top.reveal is None

    def _key(self, name: str) -> bool:
        focused = self.focused
        if name in ("Tab", "Shift+Tab"):
            return self.move_focus(1 if name == "Tab" else -1)
        if focused:
            if focused.on_key and not focused.disabled and focused.on_key(name):
                return True
            if name in ("Enter", "Space") and (focused.on_click or focused.disabled):
                self._activate(focused)
                return True
            if name in ("Up", "Left", "Down", "Right"):
                return self.move_focus(-1 if name in ("Up", "Left") else 1)
        for control in reversed(self.controls):
            if name and control.hotkey == name:
                self._activate(control)
                return True
        return self.page_keys is not None and self.page_keys(name)

    def move_focus(self, by: int) -> bool:
        stops = [control for control in self.controls if control.focusable]
        if not stops:
            return False
        if self.focused in stops:
            place = stops.index(self.focused) + by
        elif 0 <= self._focus_place < len(stops):
            place = self._focus_place  # the focused control went away: carry on from where it was
        else:
            place = 0 if by > 0 else -1
        self._focus_place = place % len(stops)
        target = stops[self._focus_place]
        self.focus = target.key
        if target.reveal:
            target.reveal(target.rect)
        return True

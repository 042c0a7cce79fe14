"""Works the real window as a player would, through posted events alone, on a clock of its own."""

import os

import pygame

from redwinter.ui.app import App

PAUSE = 0.5  # between gestures: longer than a double click
_KEYS = {"Enter": "return", "Esc": "escape", "PageUp": "page up", "PageDown": "page down"}
_MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}


class Driver:
    """Points are in device pixels. A target is a point or a control's label; `nth` tells twins apart."""

    def __init__(self, size=(1280, 720)):
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
        self.time = 0.0
        self.pointer = (0, 0)
        self.app = App(size, clock=lambda: self.time)
        pygame.event.clear()
        self.step()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def screen(self):
        return self.app.screen

    def show(self, screen):
        self.app.push(screen)
        self.step()
        return screen

    # Time

    def step(self, seconds=1 / 60):
        self.time += seconds
        self.app.step()

    def wait(self, seconds):
        for _ in range(max(1, round(seconds * 10))):
            self.step(0.1)

    def until(self, condition, seconds=0.25, limit=2000):
        for _ in range(limit):
            if condition():
                return
            self.step(seconds)
        raise AssertionError(f"it never happened; the window shows {self.texts()}")

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))

    # Looking

    def texts(self):
        return [text for text, _ in self.app.ui.texts]

    def shows(self, text):
        return any(text in shown for shown in self.texts())

    def labels(self):
        return [control.label for control in self.app.ui.controls if control.label]

    def control(self, label, nth=0):
        """The control with this label or, if there is none, with a label that starts so."""
        controls = self.app.ui.controls
        found = [c for c in controls if c.label == label] or [
            c for c in controls if c.label.startswith(label)
        ]
        assert found[nth:], f"no control {label!r} among {self.labels()}"
        return found[nth]

    def problems(self):
        return self.app.ui.problems()

    def screenshot(self, path):
        pygame.image.save(self.app.ui.surface, path)

    # The mouse

    def point_of(self, target, nth=0):
        """Where to click, having wheeled a control into view if need be."""
        if not isinstance(target, str):
            return round(target[0]), round(target[1])
        for _ in range(200):
            control = self.control(target, nth)
            if control.exposed.h >= min(8, control.rect.h):
                return self.app.ui.px(control.exposed).center
            before = self.app.ui.controls[: self.app.ui.controls.index(control)]
            area = [c for c in before if c.on_wheel and c.rect.left <= control.rect.centerx <= c.rect.right][
                -1
            ]
            self.wheel(1 if control.rect.y < area.rect.centery else -1, self.app.ui.px(area.exposed).center)
        raise AssertionError(f"{target!r} cannot be scrolled into view")

    def hover(self, target, nth=0, buttons=(0, 0, 0)):
        point = self.point_of(target, nth)
        moved = point[0] - self.pointer[0], point[1] - self.pointer[1]
        self.pointer = point
        self.post(pygame.MOUSEMOTION, pos=point, rel=moved, buttons=buttons, touch=False)
        self.step()

    def click(self, target, nth=0, button=pygame.BUTTON_LEFT, times=1, shift=False):
        """With `times=2`, a double click."""
        self.time += PAUSE
        self.hover(target, nth)
        pygame.key.set_mods(pygame.KMOD_LSHIFT * shift)
        for _ in range(times):
            self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button, touch=False)
            self.post(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button, touch=False)
            self.step(0.1)
        pygame.key.set_mods(pygame.KMOD_NONE)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.time += PAUSE
        self.hover(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button, touch=False)
        held = tuple(int(button == number) for number in (1, 2, 3))
        end = self.point_of(end)
        self.hover(((self.pointer[0] + end[0]) / 2, (self.pointer[1] + end[1]) / 2), buttons=held)
        self.hover(end, buttons=held)
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=button, touch=False)
        self.step()

    def wheel(self, notches, target=None, sideways=0):
        if target is not None:
            self.hover(target)
        amounts = {"x": int(sideways), "y": int(notches), "precise_x": sideways, "precise_y": notches}
        self.post(pygame.MOUSEWHEEL, flipped=False, touch=False, **amounts)
        self.step()

    # The keyboard

    def press(self, *names, repeats=0):
        """Keys named as hotkeys are: "Enter", "Ctrl+Z", "?". `repeats` holds each one down."""
        for name in names:
            *modifiers, plain = [name] if len(name) == 1 else name.split("+")
            key = ord(plain.lower()) if len(plain) == 1 else pygame.key.key_code(_KEYS.get(plain, plain))
            fields = {"key": key, "mod": sum(_MODIFIERS[m] for m in modifiers), "scancode": 0}
            typed = plain.lower() if len(plain) == 1 and "Ctrl" not in modifiers else ""
            self.time += PAUSE
            for _ in range(1 + repeats):
                self.post(pygame.KEYDOWN, unicode=typed, **fields)
                if repeats:
                    self.step(0.1)
            self.post(pygame.KEYUP, unicode=typed, **fields)
            self.step()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.step()

    def tab_to(self, label):
        for _ in range(len(self.app.ui.controls) + 50):
            if self.app.ui.focused and self.app.ui.focused.label.startswith(label):
                return
            self.press("Tab")
        raise AssertionError(f"Tab never reaches {label!r} among {self.labels()}")

    # The window

    def resize(self, size):
        self.app.window.size = size
        self.step()

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.step()

"""A session that keeps to the lessons."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Final

from redwinter.engine import Command, Decision, load_scenario
from redwinter.host.matches import new_match
from redwinter.resources import ASSETS
from redwinter.storage.match import Match
from redwinter.ui.learn.tutorial.lessons import LESSONS, PLAYER, Lesson, LessonStep
from redwinter.ui.play.animations import Animation
from redwinter.ui.play.local_session import LocalSession

_STEPS: Final = [(lesson, step) for lesson in LESSONS for step in lesson.steps]


def tutorial_match() -> Match:
    """The script enters every roll, so the lessons do not depend on a seed."""
    return new_match(load_scenario(ASSETS / "tutorial.toml"), mode="tutorial", own_dice=True)


def _gist(command: Command) -> object:
    """What a command comes to, whatever the order of its units or the way that they take."""
    parts = asdict(command)
    parts["path"] = parts.get("path", ())[-1:]
    return type(command), {
        name: sorted(part) if isinstance(part, tuple) else part for name, part in parts.items()
    }


class ScriptedSession(LocalSession):
    def __init__(self, match: Match, on_animation: Callable[[Animation], object]) -> None:
        self._done = 0
        """How many steps lie behind. Undo and redo move it with the game."""
        super().__init__(match, on_animation, fixed=PLAYER)

    @property
    def lesson(self) -> Lesson:
        return _STEPS[self._done][0] if self.step else LESSONS[-1]

    @property
    def step(self) -> LessonStep | None:
        """None once the last lesson is reached."""
        return _STEPS[self._done][1] if self._done < len(_STEPS) else None

    @property
    def task(self) -> Command | None:
        """The command that the player is to give next."""
        return self.step.command if self.step and not self.step.scripted else None

    @property
    def is_reading(self) -> bool:
        return self.step is not None and self.step.command is None

    def read_on(self) -> None:
        self._done += self.is_reading

    def expects(self, command: Command) -> bool:
        return self.task is not None and _gist(command) == _gist(self.task)

    @property
    def question(self) -> Decision | None:
        return super().question if self.task else None

    def update(self, seconds: float, slowness: float) -> bool:
        changed, step, seat = super().update(seconds, slowness), self.step, self.host.deciding_seat
        if not (step and step.scripted and step.command and seat) or self.paused or self.animations.current:
            return changed
        seat.submit(step.command)
        self._done += 1
        self._show_news()
        return True

    def submit(self, command: Command) -> None:
        super().submit(command)
        self._done += 1

    def undo(self) -> None:
        super().undo()
        self._done = max(at for at in range(self._done) if _STEPS[at][1].command)

    def redo(self) -> None:
        if self.task:
            super().redo()
            self._done += 1

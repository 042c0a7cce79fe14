"""One input that answers several decisions in a row."""

from collections.abc import Callable, Iterable

from redwinter.engine import Command
from redwinter.ui.play.modes.base import Mode


def submit_each(
    mode: Mode, commands: Iterable[Command], then: Callable[[Mode], object] | None = None
) -> None:
    """Give these one after another, and pass over those that have become illegal. Then call `then`.

    Other decisions on the way, such as a player's own dice, are asked as usual.
    """
    waiting, asked = list(commands), _occasion(mode)

    def go_on(now: Mode) -> None:
        if _occasion(now)[1:] != asked[1:]:
            return
        if _occasion(now) != asked:
            now.screen.follow_up = go_on
            return
        while waiting and now.why_not(waiting[0]):
            del waiting[0]
        if waiting:
            if now.screen.submit(waiting.pop(0)):
                now.screen.follow_up = go_on
        elif then:
            then(now)

    go_on(mode)


def _occasion(mode: Mode) -> tuple[object, ...]:
    return mode.decision.kind, mode.view.turn, mode.view.phasing, mode.view.phase

"""The path, for any screen. The menu uses this, so it needs no engine."""

from typing import NamedTuple

from redwinter.learning.path import next_step
from redwinter.storage.progress import load_progress
from redwinter.ui import theme
from redwinter.ui.shared import routes
from redwinter.ui.widgets import Point, Ui


class NextOnPath(NamedTuple):
    title: str
    route: routes.Destination


def next_on_path(after: str = "") -> NextOnPath | None:
    """For a "Next" button. `after` is the id of the scenario just played. None once all else is done."""
    step = next_step(load_progress()[0], after)
    return NextOnPath(step.title, routes.ToStep(step)) if step else None


def draw_step_mark(ui: Ui, centre: Point, radius: float, is_done: bool, is_next: bool) -> None:
    """A tick, a lit ring or an empty one, so that nothing rests on colour."""
    x, y = centre
    if is_next:
        ui.dot(centre, radius * 1.4, theme.ACCENT)
        ui.dot(centre, radius * 1.1, theme.BACKGROUND)
        ui.dot(centre, radius * 0.75, theme.ACCENT)
    elif is_done:
        ui.dot(centre, radius, theme.GOOD)
        tick = ((-0.5, 0.0), (-0.12, 0.38), (0.5, -0.35))
        ui.line([(x + dx * radius, y + dy * radius) for dx, dy in tick], theme.INK, 2)
    else:
        ui.dot(centre, radius * 0.8, theme.FAINT)
        ui.dot(centre, radius * 0.8 - 1.5, theme.BACKGROUND)

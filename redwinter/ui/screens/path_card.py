"""The path, as the main menu shows it. Like the menu, it needs no engine."""

from functools import partial
from typing import Final

from redwinter.learning.path import PathStep, StepKind, next_step, path_steps
from redwinter.storage.progress import Progress
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.learning_path import draw_step_mark
from redwinter.ui.widgets import Rect, Ui, cut

_HEIGHT, _MOST_WIDTH = 134, 860
_GROUPS: Final[dict[StepKind, str]] = {"tutorial": "Tutorial", "puzzle": "Puzzles", "scenario": "Scenarios"}


def draw_path_card(ui: Ui, room: Rect, app: AppContext, progress: Progress, takes_enter: bool) -> None:
    """At the foot of the room."""
    card = Rect(0, 0, min(_MOST_WIDTH, room.w - 40), _HEIGHT).move_to(midbottom=room.move(0, -24).midbottom)
    ui.panel(card, theme.BACKGROUND, 10)
    card.inflate_ip(-36, -28)
    lit = next_step(progress)
    row = cut(card, "bottom", 36, 10)
    _draw_steps(ui, card, app, progress, lit)
    if row.w > 560:
        story = partial(app.open_help, "history")
        w.button(ui, cut(row, "right", 120, 8), "The battle", story, tooltip="The story of the five days")
    whole = "Your path" if row.w > 420 else "Path"
    width = w.button_width(ui, whole, "P")
    w.button(ui, cut(row, "right", width, 8), whole, partial(app.go, routes.ToPath()), hotkey="P")
    if not lit:
        ui.text(row, "You have done it all. Now for a harder opponent.", theme.GOOD, may_shorten=True)
        return
    label = "Start here: the tutorial" if progress == Progress() else f"Next: {lit.title}"
    hotkey = "Enter" * takes_enter
    if w.button_width(ui, label, hotkey) > row.w:
        label = "Next step"
    go = partial(app.go, routes.ToStep(lit))
    w.button(ui, row, label, go, style="primary", hotkey=hotkey, align="left")


def _draw_steps(ui: Ui, rect: Rect, app: AppContext, progress: Progress, lit: PathStep | None) -> None:
    groups = {kind: [step for step in path_steps() if step.kind == kind] for kind in _GROUPS}
    cells = w.split(rect, [max(len(steps), 3) for steps in groups.values()], 14)
    for (kind, steps), cell in zip(groups.items(), cells, strict=True):
        done = sum(step.is_done(progress) for step in steps)
        caption = _GROUPS[kind] + f" · {done} of {len(steps)}" * (len(steps) > 1)
        ui.text(cut(cell, "top", 20, 4), caption, theme.MUTED, 13, may_shorten=True)
        pitch = cell.w / max(len(steps), 3)
        length = cell.w - pitch if kind == "scenario" else cell.w + 14  # on to the next group's first mark
        ui.fill((cell.x + pitch / 2, cell.centery - 1, length, 2), theme.LINE)
        for step in steps:
            box = cut(cell, "left", pitch)
            # The keyboard reaches each step on the path's own screen, so these are no stops for Tab.
            go = partial(app.go, routes.ToStep(step))
            control = ui.region(box, on_click=go, key=f"path {step.key}", focusable=False)
            if control.hovered:
                control.tooltip = step.title
            draw_step_mark(ui, box.center, min(8, pitch * 0.36), step.is_done(progress), step is lit)

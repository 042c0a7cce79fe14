"""What the banner says and offers at each moment."""

from collections.abc import Sequence
from typing import NamedTuple

from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.engine.queries.narration import PHASE_NAMES
from redwinter.engine.queries.position import State
from redwinter.storage.match import Match
from redwinter.ui.play import advice_view
from redwinter.ui.play.modes import Mode
from redwinter.ui.play.session import Session
from redwinter.ui.play.tools import MapTool
from redwinter.ui.widgets import Action, Choice


class Headline(NamedTuple):
    side: Side | None
    title: str
    prompt: str
    choices: Sequence[Choice] = ()


class BannerActions(NamedTuple):
    undo: Action
    redo: Action
    skip: Action
    show_result: Action


def of(
    session: Session,
    view: State,
    mode: Mode | None,
    actions: BannerActions,
    *,
    reviewing: bool,
    measuring: bool,
    tool: MapTool | None,
) -> Headline:
    decider = session.seat.waiting_for
    result = [Choice("Result", actions.show_result)] if session.view.outcome else []
    if reviewing:
        return Headline(None, "Review", "Step through the game, or play on from any point.", result)
    why = session.why_no_undo()
    undo = Choice("Undo", actions.undo, hotkey="Ctrl+Z", disabled=str(why) if why else None)
    shared = view.phase in ("sub_zero", "victory")
    phase = PHASE_NAMES[view.phase] if shared else f"{view.phasing.title()} {PHASE_NAMES[view.phase]}"
    nothing = None if session.can_redo else "There is nothing to redo (3)"
    redo = Choice("Redo", actions.redo, hotkey="Ctrl+Y", disabled=nothing)
    if tool:
        return Headline(None, tool.title, tool.prompt, [undo, redo] * tool.changes_position)
    if mode:
        title = f"{phase}: the {PEOPLE[mode.side]} decide" if shared or mode.side != view.phasing else phase
        prompt = "Click a hex to measure sight from it. Esc goes back." if measuring else mode.prompt
        return Headline(mode.side, title, prompt, [advice_view.button(session), undo, redo, *mode.banner()])
    animations = session.animations
    pause = Choice("Resume" if animations.paused else "Pause", animations.toggle_pause, hotkey="P")
    if animations.current:
        playing = "The computer is playing." * session.is_computer(view.phasing)
        prompt = (
            "Paused. Point at the map, or click a stack, for a closer look." if animations.paused else playing
        )
        return Headline(
            view.phasing, phase, prompt, [pause, Choice("Skip", actions.skip, hotkey="Space"), undo]
        )
    if not decider:
        return Headline(
            None, "The game is over", view.outcome.reason if view.outcome else "", [undo, *result]
        )
    if session.is_computer(decider):
        return Headline(decider, phase, f"The computer is thinking for the {PEOPLE[decider]}…", [pause])
    return Headline(decider, phase, session.waiting_text(decider))


def clock(match: Match | None) -> str:
    """The time left in a tournament game."""
    if not match or match.time_limit is None:
        return ""
    minutes, seconds = divmod(max(0, int(match.time_limit - match.seconds_played)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"

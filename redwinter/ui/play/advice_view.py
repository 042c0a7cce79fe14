"""Advice: what the computer would do in the player's place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from pygame import Surface

from redwinter.ai import Advice
from redwinter.engine import (
    Advance,
    Assault,
    Attack,
    Command,
    Fire,
    LayWire,
    MineIce,
    Move,
    PlaceTeeth,
    PlanBarrages,
    Raid,
    Retreat,
)
from redwinter.engine.queries.board import NOWHERE, Hex
from redwinter.engine.queries.movement import Path
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import BoardView
from redwinter.ui.board.notes import draw_arrow
from redwinter.ui.play.session import Session
from redwinter.ui.play.sheets import hint
from redwinter.ui.play.wording import describe
from redwinter.ui.widgets import Choice, Column, Span

_PLAN: Final = theme.GOOD


def button(session: Session) -> Choice:
    barred = session.why_no_advice()
    if session.question and session.question.kind == "dice":
        barred = "There is no advice on a roll of the dice."
    return Choice("Advise me", session.ask_advice, hotkey="A", disabled=barred)


def draw_card(column: Column, session: Session, submit: Callable[[Command], object]) -> None:
    if advice := session.advice:
        if advice.plan:
            column.text([Span("Plan: ", _PLAN), advice.plan])
            column.space(4)
        column.text([Span("Advice: ", theme.LINK), f"{describe(advice.command)}."], weight="semibold")
        hint(column, advice.reason)
        follow, dismiss = w.split(column.row(28), 2)
        w.button(column.ui, follow, "Do that", partial(submit, advice.command), hotkey="Y")
        w.button(column.ui, dismiss, "No, thanks", partial(setattr, session, "advice", None))
        column.divider()
    elif session.awaits_advice:
        hint(column, "The computer is thinking in your place…")
        column.divider()


def _origins(view: State, command: Command) -> list[Hex]:
    ids = getattr(command, "units", None) or (getattr(command, "unit", ""),)
    return sorted({unit.hex for unit in view.on_map(ids)})


def _path(command: Command) -> Path:
    if isinstance(command, Retreat):
        return (command.hex,) if command.hex else ()
    return command.path if isinstance(command, Move | Assault | Advance) else ()


def hexes_of(view: State, command: Command) -> list[Hex]:
    """Where the advice starts and ends."""
    target = [command.target] if isinstance(command, Assault | Attack | Fire | Raid) else []
    return [*_origins(view, command), *_path(command)[-1:], *target, *_noted(command)]


def _noted(command: Command) -> Sequence[Hex]:
    if isinstance(command, PlanBarrages):
        return [shot.target for shot in command.shots]
    if isinstance(command, MineIce | PlaceTeeth):
        return (command.hex,)
    return command.hexes if isinstance(command, LayWire) else ()


def draw_plan(surface: Surface, board: BoardView, advice: Advice) -> None:
    """Before the counters, since its arrows run through whole columns of them."""
    for arrow in advice.arrows:
        draw_arrow(surface, board, arrow, _PLAN, dashed=True, cut_corners=True)


def draw_on_map(surface: Surface, board: BoardView, view: State, advice: Advice) -> None:
    command = advice.command
    for hex_ in _noted(command):
        board.marks.ring(surface, hex_, theme.LINK, 0.12, dashed=True)
    for origin in _origins(view, command) or [NOWHERE]:
        way = [h for h in (origin, *_path(command)) if h]
        board.marks.path(surface, way, theme.LINK)
        if origin:
            board.marks.ring(surface, origin, theme.LINK, 0.12)
        if isinstance(command, Assault | Attack) and way:
            board.marks.attack(surface, way[-1], command.target, theme.LINK)
    if isinstance(command, Assault | Attack | Fire | Raid):
        board.marks.ring(surface, command.target, theme.LINK, 0.12, dashed=True)

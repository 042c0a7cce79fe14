"""The dialogs of the play screen: its menu, the players, the briefing and the keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from redwinter.engine.queries.board import Hex, parse_hex
from redwinter.engine.queries.charts import FOG_OF_WAR, HOUSE_RULES, OPTIONS
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.position import GameConfig, State
from redwinter.host.coaching import is_coached, why_no_coach, why_no_debrief
from redwinter.storage.match import Who
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.local_session import LocalSession
from redwinter.ui.play.panels.charts import draw_charts
from redwinter.ui.play.tools import MapTools
from redwinter.ui.shared import routes
from redwinter.ui.shared.briefing import draw_briefing
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.players import PLAYERS
from redwinter.ui.shared.saving import ask_to_save, export
from redwinter.ui.widgets import Action, Choice, Column, Dialog

MenuItem = tuple[str, Action, str, str | None]
"""A label, what it does, its key, and why it cannot be chosen."""

KEYS: Final = {
    "On the map": (
        ("Arrows", "Move the hex cursor"),
        ("Space", "Click the hex at the cursor; skip an animation"),
        ("N, Shift+N", "Next or previous stack, target or lit hex"),
        ("G", "Go to a hex by its name"),
        ("W, Shift+click", "Set a waypoint"),
        ("Shift+arrows, drag, two fingers", "Pan"),
        ("+, −, wheel, Ctrl+two fingers", "Zoom"),
        ("Home", "Show everything"),
        ("Esc, right click", "Step back; then the menu"),
    ),
    "Deciding": (
        ("Enter", "The yellow button"),
        ("1 to 9", "Tick a unit, or take a step from it"),
        ("E", "End the phase"),
        ("D, R, F, K", "Dig in, Recover, Bonfire, Night Raid"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ("H, S", "Hold fire; tick all support, Suggest a setup, or Stay"),
        ("A, Y", "Ask for advice; follow it"),
        ("Tab, Shift+Tab", "Go through every button; Enter presses it"),
    ),
    "Seeing": (
        ("Z, U, V, C, L", "Zones, supply, sight, control; lift the counters"),
        ("Q", "Danger: the enemy's best attack on each hex"),
        ("T", "Next panel: log, news, turns, forces, score, dice"),
        ("P, Shift+P", "Replay the other side's turn, or pause; review the game"),
        ("[, ], comma, full stop", "In a review: a turn or a line, back or on"),
        ("B, X", "Briefing and victory terms; the charts"),
        ("F1", "Help, at the rule last cited"),
        ("Ctrl+S, M, F11", "Save, mute, full screen"),
    ),
    "At the table": (
        ("Ctrl+N, Ctrl+Shift+N", "Write notes, markers and arrows; hide or show them"),
        ("1, 2, 3, S, Delete", "In the notes: note, marker, arrow; share; erase"),
        ("Ctrl+T", "Try it on a scratch copy, and come back"),
        ("Ctrl+U, F, R, W", "The umpire; flip, act again, join a stack"),
        ("Ctrl+D, Ctrl+M", "At a distance: orders for defence; chat"),
    ),
}


def open_menu(
    app: AppContext, session: LocalSession, position: State, replay: Action, review: Action, tools: MapTools
) -> None:
    """`position` is the one of which a scenario would be made."""
    match = session.match
    strict = "Not in a tournament game." if match.mode == "tournament" and not session.view.outcome else None
    unseated = (
        "Not until a player has taken the seat (20.7)"
        if session.awaited and session.host.has_secrets
        else None
    )
    debrief = routes.ToDebrief(match, session.seat.viewer)
    items: list[MenuItem] = [
        ("Save as…", partial(ask_to_save, app, match), "Ctrl+S", None),
        ("Briefing", partial(open_briefing, app, position.config), "B", None),
        ("Charts", partial(open_charts, app), "X", None),
        ("Replay the last turn", replay, "P", unseated),
        ("Review the game", review, "Shift+P", unseated),
        ("Debrief", partial(app.go, debrief), "", unseated or why_no_debrief(match)),
        *tools.entries(),
        ("Players and dice", partial(open_players, app, session), "", strict or unseated),
        ("Settings and orders", partial(app.go, routes.ToSettings(match)), "", None),
        (
            "Make a scenario of this",
            partial(app.go, routes.ToEditor(position)),
            "",
            unseated or _why_no_scenario(session, position),
        ),
        ("Keys", partial(open_keys, app), "?", None),
        ("Help", app.open_help, "F1", None),
    ]
    items += [("Export the file to send", partial(export, app, match), "", None)] * (match.mode == "by_file")

    show_menu(
        app, match.title, items, "The game is saved after every command. Continue brings you back here."
    )


def show_menu(app: AppContext, title: str, items: Sequence[MenuItem], note: str) -> None:
    def choose(action: Action) -> None:
        app.dismiss()
        action()

    def body(column: Column) -> None:
        for first in range(0, len(items), 2):
            for (label, action, key, disabled), cell in zip(
                items[first : first + 2], w.split(column.row(34), 2), strict=False
            ):
                w.button(
                    app.ui, cell, label, partial(choose, action), hotkey=key, disabled=disabled, align="left"
                )
        column.text(note, theme.MUTED, theme.SMALL + 1)

    choices = Choice("Main menu", app.home), Choice("Resume", primary=True)
    app.show(Dialog(title, body=body, choices=choices, width=540))


def _why_no_scenario(session: LocalSession, position: State) -> str | None:
    if session.is_veiled:
        if not position.uses(FOG_OF_WAR):
            return "The Finns' notes are secret until the game is over"
        return "Fog of War hides part of the position until the game is over (20.7)"
    return "Not in the middle of a fight (8.1)" if position.fight else None


def open_briefing(app: AppContext, config: GameConfig) -> None:
    scenario, options = config.scenario, config.options

    def body(column: Column) -> None:
        draw_briefing(column, scenario)
        for heading, group in (("Optional rules in use", OPTIONS), ("House rules in use", HOUSE_RULES)):
            if names := [f"{option.title} ({id_})" for id_, option in group.items() if id_ in options]:
                column.heading(heading, "no part of the printed game" * (group is HOUSE_RULES))
                column.text(", ".join(names))

    app.show(Dialog(scenario.title, body=body, width=760))


def open_charts(app: AppContext) -> None:
    app.show(Dialog("Charts", body=draw_charts, width=720))


def open_keys(app: AppContext) -> None:
    def body(column: Column) -> None:
        for title, keys in KEYS.items():
            column.heading(title)
            for key, meaning in keys:
                column.ui.text(column.field(key, 220, 17), meaning)

    app.show(Dialog("Keys", body=body, width=680))


def open_players(app: AppContext, session: LocalSession) -> None:
    match = session.match

    def seat(side: Side, who: Who) -> None:
        match.players[side] = who
        session.players_changed()

    def allow(field: str, on: bool) -> None:
        setattr(match, field, on)
        session.players_changed()

    def body(column: Column) -> None:
        for side in SIDES:
            w.segmented(
                column.ui, column.field(PEOPLE[side], 70), PLAYERS, match.players[side], partial(seat, side)
            )
        why = "Only in a game with one person at the table." if session.host.is_between_people else None
        column.checkbox(
            "Take-backs past the dice, noted in the log",
            match.take_backs,
            partial(allow, "take_backs"),
            disabled=why,
        )
        column.checkbox("I roll real dice and type them in", match.own_dice, partial(allow, "own_dice"))
        label = "The coach warns me of a grave mistake"
        column.checkbox(label, is_coached(match), partial(allow, "coach"), disabled=why_no_coach(match))

    app.show(Dialog("Players and dice", body=body, width=520))


def open_computer_fault(app: AppContext, session: LocalSession) -> None:
    """Its process has been started afresh once already."""
    side = session.seat.waiting_for
    assert side

    def take_over() -> None:
        session.match.players[side] = "human"
        session.players_changed()

    app.ask(
        "The computer is stuck",
        [
            w.Span(
                f"{session.host.computer_fault} The game is saved, and nothing has been played.", plain=True
            )
        ],
        Choice("Main menu", app.home),
        Choice("Take its default", session.take_default),
        Choice(f"I play the {PEOPLE[side]}", take_over),
        Choice("Try again", session.host.retry, primary=True),
    )


def ask_for_hex(app: AppContext, put_cursor: Callable[[Hex], object]) -> None:
    def go(name: str) -> None:
        try:
            put_cursor(parse_hex(name))
        except ValueError:
            app.refuse(f"The map has no hex {name}. Columns run from A to X, rows from 1 to 31.")

    app.ask_text("Go to hex", "", "Go", go)

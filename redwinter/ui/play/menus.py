"""The dialogs of the play screen: its menu, the players, the briefing and the keys."""

from functools import partial
from typing import TYPE_CHECKING, Final

from redwinter.engine.queries.board import parse_hex
from redwinter.engine.queries.charts import OPTIONS
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.position import State
from redwinter.storage.match import Who
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.panels.charts import draw_charts
from redwinter.ui.screens.briefing import draw_briefing
from redwinter.ui.screens.new_game import PLAYERS
from redwinter.ui.screens.saving import ask_to_save, export
from redwinter.ui.screens.settings import SettingsScreen
from redwinter.ui.widgets import Action, Choice, Column, Dialog

if TYPE_CHECKING:
    from redwinter.ui.play.screen import PlayScreen

KEYS: Final = {
    "On the map": (
        ("Arrows", "Move the hex cursor"),
        ("Space", "Click the hex at the cursor; skip an animation"),
        ("N, Shift+N", "Next or previous stack, target or lit hex"),
        ("G", "Go to a hex by its name"),
        ("W, Shift+click", "Set a waypoint"),
        ("Shift+arrows, drag", "Pan"),
        ("+, −, wheel, Home", "Zoom in, zoom out, show everything"),
        ("Esc, right click", "Step back; then the menu"),
    ),
    "Deciding": (
        ("Enter", "The yellow button"),
        ("1 to 9", "Tick a unit, or take a step from it"),
        ("E", "End the phase"),
        ("D, R, F, K", "Dig in, Recover, Bonfire, Night Raid"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ("H, S", "Hold fire; Suggest a setup, or Stay"),
        ("A, Y", "Ask for advice; follow it"),
        ("Tab, Shift+Tab", "Go through every button; Enter presses it"),
    ),
    "Seeing": (
        ("Z, U, V, C, L", "Zones, supply, sight, control; lift the counters"),
        ("T", "Next panel: log, turns, forces, score, dice"),
        ("P, Shift+P", "Replay the other side's last turn; review the game"),
        ("[, ], comma, full stop", "In a review: a turn or a line, back or on"),
        ("B, X", "Briefing and victory terms; the charts"),
        ("F1", "Help, at the rule last cited"),
        ("Ctrl+S, M, F11", "Save, mute, full screen"),
    ),
}


def open_menu(screen: "PlayScreen") -> None:
    app, session, match = screen.app, screen.session, screen.session.match
    strict = "Not in a tournament game." if match.mode == "tournament" and not match.game.outcome else None
    curtained = (
        "Not until a player has taken the seat (20.7)" if session.awaited and session.has_secrets else None
    )
    position = screen.view if screen.review else session.view
    items: list[tuple[str, Action, str, str | None]] = [
        ("Save as…", partial(ask_to_save, app, match), "Ctrl+S", None),
        ("Briefing", partial(open_briefing, screen), "B", None),
        ("Charts", partial(open_charts, screen), "X", None),
        ("Replay the last turn", screen.replay_last_turn, "P", curtained),
        ("Review the game", screen.open_review, "Shift+P", curtained),
        ("Players and dice", partial(open_players, screen), "", strict or curtained),
        ("Settings and orders", lambda: app.push(SettingsScreen(app, match)), "", None),
        (
            "Make a scenario of this",
            partial(_edit_position, screen, position),
            "",
            curtained or _why_no_scenario(screen, position),
        ),
        ("Keys", partial(open_keys, screen), "?", None),
        ("Help", app.open_help, "F1", None),
    ]
    items += [("Export the file to send", partial(export, app, match), "", None)] * (match.mode == "by_file")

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
        column.text(
            "The game is saved after every command. Continue brings you back here.",
            theme.MUTED,
            theme.SMALL + 1,
        )

    choices = Choice("Main menu", app.home), Choice("Resume", primary=True)
    app.show(Dialog(match.name or match.game.scenario.title, body=body, choices=choices, width=540))


def _why_no_scenario(screen: "PlayScreen", position: State) -> str | None:
    if screen.session.viewer:
        return "Fog of War hides part of the position until the game is over (20.7)"
    return "Not in the middle of a fight (8.1)" if position.fight else None


def _edit_position(screen: "PlayScreen", position: State) -> None:
    from redwinter.ui.editor import EditorScreen  # most games never need it

    screen.app.push(EditorScreen.from_position(screen.app, position))


def open_briefing(screen: "PlayScreen") -> None:
    game = screen.session.game

    def body(column: Column) -> None:
        draw_briefing(column, game.scenario)
        if game.options:
            column.heading("Optional rules in use")
            column.text(
                ", ".join(f"{option.title} ({id_})" for id_, option in OPTIONS.items() if id_ in game.options)
            )

    screen.app.show(Dialog(game.scenario.title, body=body, width=760))


def open_charts(screen: "PlayScreen") -> None:
    screen.app.show(Dialog("Charts", body=draw_charts, width=720))


def open_keys(screen: "PlayScreen") -> None:
    def body(column: Column) -> None:
        for title, keys in KEYS.items():
            column.heading(title)
            for key, meaning in keys:
                column.ui.text(column.field(key, 170, 17), meaning)

    screen.app.show(Dialog("Keys", body=body, width=620))


def open_players(screen: "PlayScreen") -> None:
    session, match = screen.session, screen.session.match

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
        why = "Only in a game with one person at the table." if session.is_between_people else None
        column.checkbox(
            "Take-backs past the dice, noted in the log",
            match.take_backs,
            partial(allow, "take_backs"),
            disabled=why,
        )
        column.checkbox("I roll real dice and type them in", match.own_dice, partial(allow, "own_dice"))

    screen.app.show(Dialog("Players and dice", body=body, width=520))


def ask_for_hex(screen: "PlayScreen") -> None:
    def go(name: str) -> None:
        try:
            screen.steering.put_cursor(parse_hex(name))
        except ValueError:
            screen.app.refuse(f"The map has no hex {name}. Columns run from A to X, rows from 1 to 31.")

    screen.app.ask_text("Go to hex", "", "Go", go)

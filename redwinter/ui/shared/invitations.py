"""The links of a game that this player has created, and the warning before a link that is not encrypted."""

from functools import partial

from redwinter.engine.queries.counters import PEOPLE
from redwinter.net.links import is_on_this_machine, parse_link, plain_text_warning
from redwinter.net.my_games import MyGame
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import copy_text
from redwinter.ui.widgets import Action, Choice, Column, Dialog, Span

HOLDS_THE_SECRETS = (
    "This computer holds the dice and all that is hidden, so your opponent must trust you not to look. "
    "He can reach the game only while Red Winter is running here."
)


def show_links(app: AppContext, game: MyGame) -> None:
    def body(column: Column) -> None:
        for viewer, link in game.invitations.items():
            title = (
                "For watchers"
                if viewer == "watcher"
                else f"For your opponent, who plays the {PEOPLE[viewer]}"
            )
            _draw_link(app, column, title, link)
        if any(is_on_this_machine(parse_link(link).server) for link in game.invitations.values()):
            column.text("These links work only on this computer.", theme.ACCENT)
        trust = HOLDS_THE_SECRETS if game.listens_on else ""
        column.text(f"Whoever has a link has that seat. {trust}", theme.MUTED)

    app.show(Dialog("Send the link", body=body, width=640))


def show_own_link(app: AppContext, game: MyGame, change: Action, why_not: str | None) -> None:
    def body(column: Column) -> None:
        _draw_link(app, column, "For you alone", game.address)
        column.text(
            "Anyone else who has it, such as whoever sent it to you, can see your hidden units and your "
            "orders, and move for you. Change it, and the old one opens nothing. The new one is then only "
            "in your list of games, so keep a copy.",
            theme.MUTED,
        )

    choices = Choice("Close", primary=True), Choice("Change my link", change, disabled=why_not)
    app.show(Dialog("My link", choices=choices, body=body, width=640))


def _draw_link(app: AppContext, column: Column, title: str, link: str) -> None:
    row, copy = column.row(30), partial(copy_text, app, link, "link")
    w.button(column.ui, w.cut(row, "right", 80), "Copy", copy, key=f"copy {title}")
    column.ui.text(row, title, weight="semibold")
    column.text([Span(link, theme.LINK, plain=True)])
    column.space(4)


def after_any_warning(app: AppContext, server: str, connect: Action) -> None:
    if warning := plain_text_warning(server):
        choices = Choice("Cancel", primary=True), Choice("Connect anyway", connect)
        app.ask("The connection is not private", [Span(warning, plain=True)], *choices)
    else:
        connect()

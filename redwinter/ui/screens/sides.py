"""Two ways for two people to settle who plays which side."""

import secrets
from collections.abc import Callable
from functools import partial

from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.ui import theme
from redwinter.ui.board import die
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, split, text_input

_MAX_BID_DIGITS = 3


def roll_for_sides(app: AppContext, begin: Callable[[], object]) -> None:
    """A tournament's opening: each player rolls a die, again on a tie, and the higher chooses."""
    rolls = secrets.SystemRandom().sample(range(1, 7), 2)

    def body(column: Column) -> None:
        ui = column.ui
        for number, (cell, pips) in enumerate(zip(split(column.row(90), 2), rolls, strict=True), 1):
            face = die(pips, ui.dots(56))
            ui.surface.blit(face, face.get_rect(center=ui.px(Rect(cell).move(0, -12)).center))
            ui.text(
                (cell.x, cell.bottom - 20, cell.w, 20),
                f"Player {number}: {pips}",
                theme.MUTED,
                align="centre",
            )

    def roll() -> None:
        app.sounds.play("dice")
        title = f"Player {1 if rolls[0] > rolls[1] else 2} chooses a side"
        app.show(Dialog(title, "", [Choice(f"Play the {PEOPLE[side]}", begin) for side in SIDES], body))

    text = "Agree who is Player 1 and who is Player 2. The higher roll chooses a side."
    app.ask("Roll for sides", text, Choice("Cancel"), Choice("Roll", roll, primary=True))


def bid_for_sides(app: AppContext, begin: Callable[[tuple[Side, int]], object], again: bool = False) -> None:
    """Sealed bids (17.0.2). `begin` gets the side that is paid, and how much."""

    def reveal(first: int, second: int) -> None:
        if first == second:
            bid_for_sides(app, begin, again=True)
            return
        winner, price = (1, first) if first > second else (2, second)
        text = f"The bids were {first} and {second}. The other player starts with {price} VPs (17.0.2)."
        choices = [Choice(f"Play the {PEOPLE[side]}", partial(begin, (ENEMY[side], price))) for side in SIDES]
        app.ask(f"Player {winner} chooses a side", text, *choices)

    preface = "The bids were equal, so bid again. " * again
    _ask_bid(app, 1, preface, lambda first: _ask_bid(app, 2, "", partial(reveal, first)))


def _ask_bid(app: AppContext, player: int, preface: str, on_sealed: Callable[[int], object]) -> None:
    typed = ""

    def edit(text: str) -> None:
        nonlocal typed
        typed = "".join(letter for letter in text if letter in "0123456789")

    def body(column: Column) -> None:
        box = column.row(34)
        text_input(column.ui, box, "Bid", typed, edit, placeholder="0", limit=_MAX_BID_DIGITS, secret=True)

    text = f"{preface}How many victory points will you give to choose your side? What you type is hidden."
    seal = Choice("Seal the bid", lambda: on_sealed(int(typed or 0)), primary=True)
    app.show(Dialog(f"Player {player}'s bid", text, (Choice("Cancel"), seal), body))
    app.ui.forget("Bid")
    app.ui.focus = "Bid"

"""The line above the map: who is there, the clocks, the connection, and what was last said or asked."""

from functools import partial
from math import ceil
from typing import NamedTuple

from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.net.referee import OFFERED
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.online import dialogs
from redwinter.ui.play.online.session import OnlineSession
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Action, Choice, Rect, Ui, cut

HEIGHT = 38
_LONGEST_NAME = 150


class _Message(NamedTuple):
    text: str
    colour: theme.Colour = theme.MUTED
    choice: Choice | None = None


class StripActions(NamedTuple):
    chat: Action
    menu: Action
    show_own_link: Action | None
    """Given for as long as the player uses a link that he was sent."""


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(max(0, ceil(seconds)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def draw(
    ui: Ui, rect: Rect, app: AppContext, session: OnlineSession, unread: int, actions: StripActions
) -> None:
    ui.panel(rect, theme.WELL)
    bar, me = rect.inflate(-20, -10), session.seated
    if me:
        w.button(
            ui, cut(bar, "right", 66, 6), "Game", actions.menu, tooltip="Take-back, draw, advice, resigning"
        )
        label = f"Chat ({unread})" if unread else "Chat"
        w.button(
            ui,
            cut(bar, "right", w.button_width(ui, label), 6),
            label,
            actions.chat,
            tooltip="Ctrl+M",
            selected=unread > 0,
        )
    has_clock = session.remote.seconds_left("soviet") is not None
    for side in SIDES if not me else (ENEMY[me], me) if has_clock else (ENEMY[me],):
        _draw_player(ui, bar, session, side)
    text, colour, choice = _message(app, session, unread, actions.show_own_link)
    if choice:
        choice.draw(ui, cut(bar, "right", choice.width(ui), 10))
    ui.region(ui.text(bar, text, colour, may_shorten=True), tooltip=text, key="online message")


def _draw_player(ui: Ui, bar: Rect, session: OnlineSession, side: Side) -> None:
    remote, is_me = session.remote, side == session.seated
    is_here = remote.is_connected and side in remote.players.present
    if not is_me:
        dot = Rect(0, 0, 10, 10).move_to(center=cut(bar, "left", 10, 7).center)
        ui.fill(dot, theme.GOOD if is_here else theme.FAINT, 5)
    name = "You" if is_me else session.name_of(side)
    cell = cut(bar, "left", min(_LONGEST_NAME, ui.measure(name, weight="semibold") + 2), 6)
    ui.text(cell, name, theme.SIDE_TEXT[side], weight="semibold", may_shorten=True)
    if not is_me and remote.is_connected:
        where = "is here" if is_here else "is away"
        ui.text(cut(bar, "left", ui.measure(where) + 2, 6), where, theme.MUTED)
    if (left := remote.seconds_left(side)) is not None:
        text = clock_text(left)
        colour = theme.BAD if left < 60 else theme.TEXT if remote.waiting_for == side else theme.MUTED
        ui.text(cut(bar, "left", ui.measure("0" * len(text))), text, colour)
    cut(bar, "left", 12)


def _message(app: AppContext, session: OnlineSession, unread: int, show_own_link: Action | None) -> _Message:
    remote, me = session.remote, session.seated
    if trouble := remote.trouble:
        if trouble.may_pass:
            return _Message(f"Reconnecting… {trouble}", theme.ACCENT)
        return _Message(str(trouble), theme.BAD, Choice("Leave", app.pop))
    if offer := remote.players.offer:
        what = OFFERED[offer.kind]
        if offer.side == me:
            withdraw = Choice("Withdraw", partial(remote.answer, offer, False))
            return _Message(f"You have asked for {what}.", theme.TEXT, withdraw)
        answer = Choice("Answer", partial(dialogs.open_offer, app, session, offer, what))
        return _Message(f"{session.name_of(offer.side)} asks for {what}.", theme.ACCENT, answer)
    left = remote.seconds_left(ENEMY[me]) if me and remote.waiting_for else None
    if left is not None and left <= 0:
        return _Message(
            "Your opponent has run out of time.", theme.ACCENT, Choice("Claim the win", remote.claim_time)
        )
    is_early = remote.view.turn == remote.view.config.scenario.first_turn and remote.waiting_for
    if me and show_own_link and is_early and not unread:
        return _Message("Your link's sender has your seat too.", choice=Choice("My link", show_own_link))
    if remote.chat:
        text = "".join(span.text for span in dialogs.words_of(session, remote.chat[-1]))
        return _Message(text, theme.TEXT if unread else theme.MUTED)
    return _Message("" if me else "You are watching.")

"""What two distant players say to each other and agree on."""

from collections.abc import Callable
from functools import partial
from typing import Final

from redwinter.engine.queries.counters import ENEMY, PEOPLE
from redwinter.engine.queries.narration import describe_change
from redwinter.net.protocol import MAX_CHAT, MAX_NAME, ChatLine, Offer, OfferKind
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.online.session import OnlineSession
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Action, Choice, Column, Dialog, Rect, Span

_MEANINGS: Final[dict[OfferKind, str]] = {
    "draw": "The game ends at once, as a draw.",
    "take_back": "The game goes back to before the last action of whoever asks, and goes on with other dice.",
    "advice": "For the rest of the game, both may ask the computer for advice and try things out.",
    "umpire": "The change is shown in the log and the report.",
}
_MESSAGE: Final = "Message"


def words_of(session: OnlineSession, line: ChatLine) -> list[Span]:
    name = Span(session.name_of(line.side), theme.SIDE_TEXT[line.side], "semibold", plain=True)
    if line.is_notice:
        return [name, Span(f" {line.text}.", theme.MUTED, plain=True)]
    return [name, Span(f": {line.text}", plain=True)]


class ChatDialog(Dialog):
    """What is typed and not yet sent waits for the next opening."""

    def __init__(self, app: AppContext, session: OnlineSession) -> None:
        super().__init__("Chat", choices=(Choice("Close"),), body=self._draw, width=560)
        self._app, self._session, self._typed = app, session, ""

    def open(self) -> None:
        self._app.show(self)
        self._app.ui.forget("chat")
        self._app.ui.focus = _MESSAGE

    def _send(self) -> None:
        self._session.remote.say(self._typed)
        self._typed = ""
        self._app.ui.focus = _MESSAGE

    def _draw(self, column: Column) -> None:
        ui, lines, area = column.ui, self._session.remote.chat, column.row(260)

        def height(row: int, width: float) -> float:
            return w.paragraph_height(ui, width, words_of(self._session, lines[row])) + 6

        def draw_row(row: int, rect: Rect) -> None:
            w.paragraph(ui, rect, words_of(self._session, lines[row]))

        if not lines:
            w.paragraph(
                ui, area, "What you write waits here for your opponent. Watchers do not see it.", theme.MUTED
            )
        w.virtual_list(ui, area, "chat", len(lines), height, draw_row, follow=True)
        row = column.row(34)
        w.button(ui, w.cut(row, "right", 80, 8), "Send", self._send)
        edit = partial(setattr, self, "_typed")
        w.text_input(ui, row, _MESSAGE, self._typed, edit, on_submit=self._send, limit=MAX_CHAT)


def open_offer(app: AppContext, session: OnlineSession, offer: Offer, what: str) -> None:
    remote = session.remote
    change = f"{describe_change(remote.proposal.change)}.\n\n" if remote.proposal else ""
    text = [Span(change[:1].upper() + change[1:], weight="semibold", plain=True), Span(_MEANINGS[offer.kind])]
    app.ask(
        f"{session.name_of(offer.side)} asks for {what}",
        text,
        Choice("Later"),
        Choice("Decline", partial(remote.answer, offer, False)),
        Choice("Accept", partial(remote.answer, offer, True)),
    )


def open_game_menu(
    app: AppContext, session: OnlineSession, rename: Action, show_own_link: Action, show_links: Action | None
) -> None:
    remote, side = session.remote, session.seated
    assert side

    def choose(action: Action) -> None:
        app.dismiss()
        action()

    def resign() -> None:
        text = f"The {PEOPLE[ENEMY[side]]} win, and the game is over."
        app.ask("Resign?", text, Choice("Play on", primary=True), Choice("Resign", remote.resign))

    def body(column: Column) -> None:
        over = "The game is over." if remote.view.outcome else None
        busy = over or ("An earlier request is waiting for its answer." if remote.players.offer else None)
        agreed = "Both have agreed to it." if remote.players.advice else None
        offers: tuple[tuple[str, OfferKind, str | None], ...] = (
            ("Ask for a take-back", "take_back", busy),
            ("Ask to allow advice", "advice", agreed or busy),
            ("Offer a draw", "draw", busy),
        )
        for label, kind, why_not in offers:
            ask = partial(choose, partial(remote.offer, kind))
            column.button(label, ask, disabled=why_not, tooltip=_MEANINGS[kind], align="left")
        column.button("Resign", partial(choose, resign), disabled=over, align="left")
        column.divider()
        column.button("Change my name", partial(choose, rename), align="left")
        column.button("My link", partial(choose, show_own_link), align="left")
        if show_links:
            column.button("The links to send", partial(choose, show_links), align="left")

    app.show(Dialog("The game", body=body, width=360))


def ask_for_name(app: AppContext, name: str, on_named: Callable[[str], object]) -> None:
    app.ask_text(
        "Your name, as your opponent sees it", name, "Use it", lambda text: on_named(text[:MAX_NAME])
    )

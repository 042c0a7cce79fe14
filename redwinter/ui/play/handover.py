"""What stands between two players who may not see each other's screen, or who play by file."""

from functools import partial

from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.engine.queries.narration import describe_turn
from redwinter.host.standing_orders import TURNS_OF_PLAY
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board import emblem
from redwinter.ui.play.local_session import LocalSession
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import export
from redwinter.ui.widgets import Action, Rect, Ui, cut


def draw(
    ui: Ui, app: AppContext, session: LocalSession, side: Side, take_seat: Action, leave_orders: Action
) -> None:
    by_file, turn = session.match.mode == "by_file", session.view.turn
    sending = by_file and session.seating.seated is not None

    ui.panel(ui.rect, theme.mix(theme.WELL, theme.SIDE[side], 0.35))
    card = Rect(0, 0, 480, 340 + 44 * sending).move_to(center=ui.rect.center)
    box = ui.px(Rect(0, 0, 72, 72).move_to(center=cut(card, "top", 72, 16).center))
    ui.surface.blit(emblem(side, box.w), box)
    ui.text(
        cut(card, "top", 36, 4),
        f"Over to the {PEOPLE[side]}",
        size=theme.TITLE,
        weight="semibold",
        align="centre",
    )
    ui.text(cut(card, "top", 20, 14), f"Turn {turn} · {describe_turn(turn)}", theme.MUTED, align="centre")
    decider = session.host.deciding_seat
    is_mid_turn = bool(decider and decider.decision and decider.decision.kind not in TURNS_OF_PLAY)
    if sending and is_mid_turn:
        text = f"The {PEOPLE[side]} must decide now. Send the file, and open the one that comes back."
    elif sending:
        text = "Your turn is done. Send the file to your opponent, and open the one that comes back."
    elif by_file:
        text = (
            f"If you play the {PEOPLE[side]}, go on: "
            "you will first see what has happened since your last turn."
        )
    else:
        why = "Fog of War" if session.view.uses(FOG_OF_WAR) else "The Finns' notes are secret"
        text = f"{why}: only the {side.title()} player may look at the screen now."
    w.paragraph(ui, cut(card, "top", 44, 14), text, align="centre")
    go_on: tuple[str, Action] = f"I play the {PEOPLE[side]}", take_seat
    send: tuple[str, Action] = "Export the file to send", partial(export, app, session.match)
    first, *others = ([send, go_on] if sending else [go_on, send]) if by_file else [go_on]
    w.button(ui, cut(card, "top", 42, 10).inflate(-120, 0), *first, style="primary", hotkey="Enter")
    if sending:
        w.button(ui, cut(card, "top", 34, 10).inflate(-120, 0), "Orders for defence", leave_orders)
    buttons = [*others, ("Main menu", app.home)]
    for (label, action), cell in zip(
        buttons, w.split(cut(card, "top", 34).inflate(-120, 0), [len(b[0]) + 4 for b in buttons]), strict=True
    ):
        w.button(ui, cell, label, action)

"""The session of a seat at a server."""

from collections.abc import Callable

from redwinter.engine import Decision, Event
from redwinter.engine.queries.counters import PEOPLE, Side
from redwinter.engine.queries.history import shared_length
from redwinter.engine.queries.position import Refusal
from redwinter.engine.queries.umpire import Change
from redwinter.host.computer import Computer
from redwinter.host.host import Host
from redwinter.host.seat import Seat
from redwinter.net.remote_seat import RemoteSeat
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.settings import StandingOrders
from redwinter.ui.play.animations import Animation
from redwinter.ui.play.session import Session

_NOT_AGREED = "Only once both have agreed to advice. Ask for it in the Game menu."


class OnlineSession(Session):
    """Events after the first `seen` are played back. Once it is over, the game's save becomes its match."""

    def __init__(self, remote: RemoteSeat, on_animation: Callable[[Animation], object], seen: int) -> None:
        super().__init__(on_animation)
        self.remote = remote
        self.notices: list[str] = []
        self.holds_news = False
        """A review has the animations, so new events wait."""
        known = remote.replay.known
        self._shown: list[Event] = list(known[:seen] if seen else known)
        self._orders = remote.players.standing, remote.players.defence
        self._adviser = Computer()
        self._after_the_end: Seat | None = None
        self._has_asked_for_save = False

    @property
    def seat(self) -> Seat:
        return self._after_the_end or self.remote

    @property
    def seated(self) -> Side | None:
        return None if self.remote.viewer == "watcher" else self.remote.viewer

    @property
    def seen(self) -> int:
        return len(self._shown)

    @property
    def is_veiled(self) -> bool:
        return self.view.config.has_secrets and not self.match

    @property
    def question(self) -> Decision | None:
        is_all_shown = not self.animations.current and len(self._shown) == len(self.remote.replay.known)
        return self.remote.decision if is_all_shown else None

    def name_of(self, side: Side) -> str:
        return self.remote.players.names.get(side) or f"The {side.title()} player"

    def is_computer(self, side: Side) -> bool:
        return False

    def waiting_text(self, side: Side) -> str:
        if side != self.seated:
            return f"Waiting for the {PEOPLE[side]}."
        return "" if self.remote.is_connected else "Your move will be sent when the connection is back."

    def _act(self, action: Callable[[Seat], object]) -> None:
        action(self.remote)
        self.advice = self._wants_advice_on = None

    def umpire(self, change: Change) -> None:
        self._act(lambda seat: seat.propose(change))

    def undo(self) -> None:
        self._act(lambda seat: seat.undo())

    def why_no_undo(self) -> Refusal | None:
        return self.remote.why_no_undo()

    def why_no_umpire(self) -> str | None:
        if self.view.outcome or self.view.phase == "setup":
            return "The umpire steps in after the setup, and before the end."
        return None

    def why_no_advice(self) -> str | None:
        return None if self.remote.players.advice else _NOT_AGREED

    def why_no_trying(self) -> str | None:
        return None if self.match else self.why_no_advice()  # in a scratch copy the computer advises

    @property
    def is_distant(self) -> bool:
        return not self.view.outcome

    def orders_of(self, side: Side) -> tuple[StandingOrders, DefenceOrders | None]:
        return self._orders

    def set_orders(self, side: Side, standing: StandingOrders, defence: DefenceOrders | None) -> None:
        self._orders = standing, defence
        self.remote.set_orders(standing, defence)

    def update(self, seconds: float, slowness: float) -> bool:
        remote = self.remote
        changed = remote.poll()
        if not remote.has_unanswered:
            self._orders = remote.players.standing, remote.players.defence
        self.animations.update(seconds, slowness)
        if remote.is_caught_up and not self.holds_news:
            changed |= self._show_news()
            if not slowness:
                self.animations.update(0, 0)
        if remote.view.outcome and not self.match:
            changed |= self._take_save()
        return self._take_advice(self._adviser, self.notices) or changed

    def _show_news(self) -> bool:
        known = self.remote.replay.known
        kept = shared_length(self._shown, known)
        if kept == len(self._shown) and (kept == len(known) or self.animations.current):
            return False
        if kept < len(self._shown):  # something was undone
            self.animations.clear()
        else:
            self.animations.load(self.remote.replay, kept)
        self._shown[kept:] = known[kept:]
        self.advice = self._wants_advice_on = None
        return True

    def _take_save(self) -> bool:
        if not self._has_asked_for_save:
            self._has_asked_for_save = True
            self.remote.fetch_save()
        if not (match := self.remote.finished_match) or self.animations.current or self.holds_news:
            return False
        self.match, self._after_the_end = match, Host(match, autosave=False).seat(self.remote.viewer)
        return True

    def close(self) -> None:
        self._adviser.close()
        self.remote.close()

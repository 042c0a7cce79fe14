"""What the play screen shows of a game, wherever it is held: a seat, its animations, its log and advice."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Final

from redwinter.ai import Advice
from redwinter.engine import Command, Decision
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import Side
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.position import Refusal, State
from redwinter.engine.queries.umpire import Change
from redwinter.host.computer import Computer
from redwinter.host.seat import Seat
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.match import Match, PlayMode
from redwinter.storage.settings import StandingOrders
from redwinter.ui.play.animations import Animation, AnimationQueue
from redwinter.ui.play.known_history import KnownHistory

_ADVISER: Final = "hard"


class Session(ABC):
    match: Match | None = None
    """None while a server holds the game."""

    def __init__(self, on_animation: Callable[[Animation], object]) -> None:
        self.animations = AnimationQueue(on_animation)
        self.advice: Advice | None = None
        self.paused = False
        """The computer waits, as during a review."""
        self._known_histories: dict[Replay, KnownHistory] = {}
        self._wants_advice_on: Decision | None = None

    # What is on screen

    @property
    @abstractmethod
    def seat(self) -> Seat: ...

    @property
    @abstractmethod
    def seated(self) -> Side | None:
        """Whose player has the screen, if anyone's."""

    @property
    def view(self) -> State:
        return self.seat.view

    @property
    def mode(self) -> PlayMode | None:
        return self.match.mode if self.match else None

    @property
    @abstractmethod
    def is_veiled(self) -> bool:
        """Fog of War hides something from the screen."""

    @property
    def known_history(self) -> KnownHistory:
        replay = self.seat.replay
        if replay not in self._known_histories:
            self._known_histories[replay] = KnownHistory(replay)
        self._known_histories[replay].catch_up()
        return self._known_histories[replay]

    @property
    def is_handing_over(self) -> bool:
        """The screen is to pass to the other player."""
        return False

    @property
    def awaited(self) -> Side | None:
        """The side to which the screen must be handed, once all has been shown."""
        return None

    @property
    @abstractmethod
    def question(self) -> Decision | None:
        """The decision that the person at the screen is to make now."""

    @abstractmethod
    def is_computer(self, side: Side) -> bool: ...

    def waiting_text(self, side: Side) -> str:
        """What the banner says while that side's person must decide, and nothing is asked at the screen."""
        return ""

    def replay_last_turn(self) -> bool:
        """Show the other side's latest turn again, and all since. False if it has had none."""
        me, replay = self.seated or self.view.phasing, self.seat.replay
        for number, event in reversed(list(replay.events())):
            if isinstance(event, ev.PhaseBegan) and event.phase == "reset" and event.side != me:
                self.animations.load(replay, number, to_watch=True)
                return True
        return False

    # Playing. Each of these raises IllegalCommand.

    def submit(self, command: Command) -> None:
        self._act(lambda seat: seat.submit(command))

    def roll_for_me(self) -> None:
        self._act(lambda seat: seat.roll())

    @abstractmethod
    def umpire(self, change: Change) -> None: ...

    @abstractmethod
    def undo(self) -> None: ...

    def redo(self) -> None:
        self._act(lambda seat: seat.redo())

    @abstractmethod
    def _act(self, action: Callable[[Seat], object]) -> None: ...

    # What may be done

    @abstractmethod
    def why_no_undo(self) -> Refusal | None: ...

    @property
    def can_redo(self) -> bool:
        return self.seat.can_redo

    @abstractmethod
    def why_no_umpire(self) -> str | None: ...

    @property
    def is_shared_by_opponents(self) -> bool:
        """Both can give their consent at this screen."""
        return False

    @abstractmethod
    def why_no_advice(self) -> str | None: ...

    @abstractmethod
    def why_no_trying(self) -> str | None:
        """What bars a scratch copy, apart from the position."""

    # Orders, where the opponent plays at another computer

    @property
    @abstractmethod
    def is_distant(self) -> bool: ...

    @abstractmethod
    def orders_of(self, side: Side) -> tuple[StandingOrders, DefenceOrders | None]:
        """For the seated side."""

    @abstractmethod
    def set_orders(self, side: Side, standing: StandingOrders, defence: DefenceOrders | None) -> None: ...

    # Advice and time

    def ask_advice(self) -> None:
        self._wants_advice_on = self.question

    @property
    def awaits_advice(self) -> bool:
        return self._wants_advice_on is not None

    def _take_advice(self, computer: Computer, notices: list[str]) -> bool:
        """True once the computer has answered."""
        if not (self._wants_advice_on and (advice := computer.think(self._wants_advice_on, _ADVISER))):
            return False
        self._wants_advice_on = None
        if advice.fault:
            notices.append(advice.fault)
            computer.cancel()
        else:
            self.advice = advice
        return True

    @abstractmethod
    def update(self, seconds: float, slowness: float) -> bool:
        """Let time pass. True if anything changed that is not an animation."""

    @abstractmethod
    def close(self) -> None: ...

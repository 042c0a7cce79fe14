"""A match being played at this window: who may look, who answers, and what has been shown."""

from collections.abc import Callable
from functools import cached_property
from typing import Final

from redwinter.ai import Advice
from redwinter.ai.thinker import Thinker
from redwinter.engine import Command, Decision, Pass
from redwinter.engine import events as ev
from redwinter.engine.queries.charts import FOG_OF_WAR
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import Log
from redwinter.engine.queries.position import Refusal, State
from redwinter.storage.match import Match, new_seed
from redwinter.ui.play.animations import Animation, AnimationQueue, RollEvent

_ORDER_FOR: Final = {
    "support": "support",
    "anti_tank": "support",
    "losses": "losses",
    "retreat": "losses",
    "under_fire": "losses",
    "advance": "advances",
    "friction_fire": "friction_fire",
}
_TURNS_OF_PLAY: Final = ("setup", "reset", "action", "combat", "stance")
"""The decisions for which a game by file changes hands. The rest are interrupts."""
_CLOCK_SAVE_SECONDS: Final = 30
_ADVISER: Final = "hard"


class KnownHistory:
    """The history as one viewer knows it."""

    def __init__(self, match: Match, viewer: Side | None) -> None:
        self._game = match.game
        self.replay = Replay(match.game, viewer)
        self.log = Log()
        self.rolls: list[tuple[int, RollEvent]] = []
        self._read = 0

    def catch_up(self) -> None:
        if self._read < len(self._game.history):
            for index, event in self.replay.events(self._read):
                self.log.add(index, event)
                if isinstance(event, RollEvent):
                    self.rolls.append((index, event))
            self._read = len(self._game.history)

    def forget_from(self, index: int) -> None:
        self._read = min(self._read, index)
        self.log.cut(index)
        while self.rolls and self.rolls[-1][0] >= index:
            self.rolls.pop()


class Session:
    def __init__(self, match: Match, on_animation: Callable[[Animation], object]) -> None:
        self.match, self.game = match, match.game
        self.animations = AnimationQueue(on_animation)
        self.advice: Advice | None = None
        self.paused = False
        """The computer waits, as during a review."""
        self.seated: Side | None = None
        """Who is at the screen, where hand-overs or Fog of War make that matter."""
        self._known_histories: dict[Side | None, KnownHistory] = {}
        self._view: tuple[object, Side | None, State] | None = None
        self._asked: Decision | None = None
        self._answer: Advice | None = None
        self._undone: Decision | None = None
        self._unsaved_seconds = 0.0
        self._thinker_seed = new_seed()  # never the game's, which would tell of the dice to come
        self.game.own_dice = match.own_dice
        if self.game.notice:
            match.notices.append(self.game.notice)
            self.game.notice = None
        if not self._has_ceremony:
            self._mark_seen(*SIDES)
        elif match.mode == "by_file" and self.game.outcome:  # no hand-over is left to show the last turn
            self._show_from(min(*match.seen.values(), len(self.game.history)), to_watch=True)
        self._seat()

    # Who looks and who decides

    @property
    def humans(self) -> list[Side]:
        return [side for side in SIDES if self.match.players[side] == "human"]

    @property
    def is_between_people(self) -> bool:
        return len(self.humans) == 2 and self.match.mode not in ("solitaire", "tutorial")

    @property
    def has_secrets(self) -> bool:
        """Fog of War is in use, and the end of the game has not lifted it."""
        return FOG_OF_WAR in self.game.options and not self.game.outcome

    @property
    def _has_ceremony(self) -> bool:
        return self.is_between_people and (FOG_OF_WAR in self.game.options or self.match.mode == "by_file")

    @property
    def viewer(self) -> Side | None:
        """Whose view is on screen; None when nothing is hidden."""
        return self.seated if self.has_secrets else None

    @property
    def view(self) -> State:
        """The present position, as the viewer knows it."""
        truth, viewer = self.game.view(None), self.viewer
        if not self._view or self._view[0] is not truth or self._view[1] != viewer:
            self._view = truth, viewer, self.game.view(viewer)
        return self._view[2]

    @property
    def known_history(self) -> KnownHistory:
        if self.viewer not in self._known_histories:
            self._known_histories[self.viewer] = KnownHistory(self.match, self.viewer)
        self._known_histories[self.viewer].catch_up()
        return self._known_histories[self.viewer]

    @property
    def awaited(self) -> Side | None:
        """The side to which the screen must be handed before play goes on."""
        decision = self.game.decision
        if not (self._has_ceremony and decision and not self.animations.current):
            return None
        if not self.seated:
            return decision.side if self.match.mode != "by_file" else self._file_holder(decision)
        return decision.side if decision.side != self.seated and not self._standing_answer(decision) else None

    def _file_holder(self, decision: Decision) -> Side:
        return decision.side if decision.kind in _TURNS_OF_PLAY else decision.view.phasing

    @property
    def question(self) -> Decision | None:
        """The decision that the person at the screen is to make now."""
        decision = self.game.decision
        if not decision or self.animations.current or self.awaited or decision.side not in self.humans:
            return None
        return None if self._standing_answer(decision) else decision

    def hand_over(self) -> None:
        """The awaited player has taken the seat; he first sees what he missed."""
        if side := self.awaited:
            self.seated = side
            self.animations.clear()
            self._show_from(min(self.match.seen[side], len(self.game.history)), self.match.mode == "by_file")
            self.match.autosave()

    def _seat(self) -> None:
        humans, decision = self.humans, self.game.decision
        if len(humans) < 2:
            self.seated = humans[0] if humans else None
        elif not self._has_ceremony and decision and not self._standing_answer(decision):
            self.seated = decision.side

    def players_changed(self) -> None:
        self._cancel_thinking()
        self.match.take_backs &= not self.is_between_people
        self.game.own_dice = self.match.own_dice
        self.animations.clear()
        self._seat()
        self.match.autosave()

    def _is_absent(self, side: Side) -> bool:
        return self.match.mode == "by_file" and self.seated not in (side, None)

    def _standing_answer(self, decision: Decision) -> Command | None:
        """What the side's standing orders answer, if they do."""
        own_fire = decision.kind == "anti_tank" and decision.view.phasing == decision.side
        order = "ask"
        if decision.kind in _ORDER_FOR and not own_fire and decision is not self._undone:
            order = getattr(self.match.orders[decision.side], _ORDER_FOR[decision.kind])
        if order == "hold":
            return Pass()
        unattended = self._is_absent(decision.side) and decision.kind not in _TURNS_OF_PLAY
        return decision.default if order == "automatic" or unattended else None

    # Playing

    def submit(self, command: Command) -> None:
        """Raises IllegalCommand."""
        start = len(self.game.history)
        self.game.submit(command)
        self._changed(start)

    def _changed(self, start: int) -> None:
        self._cancel_thinking()
        self._show_from(start)
        self.match.autosave()

    def _show_from(self, start: int, to_watch: bool = False) -> None:
        self.animations.load(self.known_history.replay, start, to_watch)
        self._mark_seen(*([self.seated] if self._has_ceremony and self.seated else SIDES))

    def _mark_seen(self, *sides: Side) -> None:
        self.match.seen.update(dict.fromkeys(sides, len(self.game.history)))

    def why_no_undo(self) -> Refusal | None:
        last = self.game.last_decider
        if self.match.take_backs and last and self.humans:
            return None
        if last and (last not in self.humans or (self._has_ceremony and last != self.seated)):
            return Refusal("3", "Undo stops at the other side's decision.")
        if self.game.outcome and FOG_OF_WAR in self.game.options:
            return Refusal(FOG_OF_WAR, "The end of the game has shown every hidden unit.")
        return self.game.why_no_undo()

    def undo(self) -> None:
        """Take back the last command of a person, and with take-backs the computer's answers to it."""
        history = list(self.game.history)
        while last := self.game.last_decider:
            self.game.undo(self.match.take_backs)
            if last in self.humans:
                break
        kept = min(len(history), len(self.game.history))
        while kept and history[kept - 1] is not self.game.history[kept - 1]:
            kept -= 1
        for known_history in self._known_histories.values():
            known_history.forget_from(kept)
        self.match.seen.update({side: min(seen, kept) for side, seen in self.match.seen.items()})
        self.animations.clear()
        self._undone = self.game.decision  # or a standing order would at once do it again
        self._changed(len(self.game.history))

    def redo(self) -> None:
        start = len(self.game.history)
        self.game.redo()
        self._changed(start)

    def replay_last_turn(self) -> bool:
        """Show the other side's latest turn again, and all since. False if it has had none."""
        me = self.seated or self.view.phasing
        for index in range(len(self.game.history) - 1, -1, -1):
            event = self.game.history[index]
            if isinstance(event, ev.PhaseBegan) and event.phase == "reset" and event.side != me:
                self.animations.load(self.known_history.replay, index, to_watch=True)
                return True
        return False

    # The computer

    @cached_property
    def _thinker(self) -> Thinker:
        return Thinker()

    @property
    def is_thinking(self) -> bool:
        return self._asked is not None and self._answer is None

    def ask_advice(self) -> None:
        if decision := self.question:
            self._ask(decision, _ADVISER)

    def _ask(self, decision: Decision, who: str) -> None:
        self._asked, self._answer = decision, None
        self._thinker.ask(decision, who, self._thinker_seed)

    def _cancel_thinking(self) -> None:
        if self._asked:
            self._thinker.cancel()
        self._asked = self._answer = self.advice = None

    def update(self, seconds: float, slowness: float) -> bool:
        """Let time pass. True if anything changed that is not an animation."""
        self.animations.update(seconds, slowness)
        ticked = self._keep_time(seconds)
        if not self.animations.current:
            self._seat()
        decision = self.game.decision
        if not decision or self.paused:
            return ticked
        who = self.match.players[decision.side]
        if (
            decision.kind == "dice"
            and (who != "human" or self._is_absent(decision.side))
            and not self.animations.current
        ):
            self.roll_for_me()
            return True
        if who != "human" and decision.kind != "dice" and self._asked is not decision:
            self._ask(decision, who)
        if self.is_thinking and (answer := self._thinker.poll()):
            self._answer, ticked = answer, True
            self.advice = answer if who == "human" else None
            if answer.fault:
                self.match.notices.append(answer.fault)
        if self.animations.current or self.awaited:
            return ticked
        command = self._standing_answer(decision) if who == "human" else self._answer and self._answer.command
        if command:
            self.submit(command)
        return ticked or command is not None

    def roll_for_me(self) -> None:
        """Let the game's own dice make the roll that is waiting."""
        start = len(self.game.history)
        self.game.roll()
        self._changed(start)

    def _keep_time(self, seconds: float) -> bool:
        """True when the tournament clock shows a new second."""
        match = self.match
        if self.game.outcome:
            return False
        before = match.seconds_played
        match.seconds_played += seconds
        if match.time_limit is None:
            return False
        self._unsaved_seconds += seconds
        if match.seconds_played >= match.time_limit and not self.animations.current:
            self.game.call_time()
        if self._unsaved_seconds > _CLOCK_SAVE_SECONDS or before < match.time_limit <= match.seconds_played:
            self._unsaved_seconds = 0
            match.autosave()
        return int(before) != int(match.seconds_played)

    def close(self) -> None:
        if "_thinker" in vars(self):
            self._thinker.close()
        self.match.autosave()

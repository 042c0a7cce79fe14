"""A game: commands in, events out."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Final

from redwinter.engine import events as ev
from redwinter.engine.board.counters import SIDES, Side
from redwinter.engine.board.values import MAX_AMOUNT
from redwinter.engine.codec import normalize
from redwinter.engine.commands import Command, EnterDice, Umpire
from redwinter.engine.config import GameConfig
from redwinter.engine.decision import Decision
from redwinter.engine.hidden_units import draw_hidden_units
from redwinter.engine.options import EVERY_OPTION, FOG_OF_WAR, OPTION_NAMES, options_named
from redwinter.engine.record import (
    CommandLog,
    Interjection,
    Played,
    Record,
    RecordError,
    UndoBarrier,
    check_commands,
    rebuild,
    rewound,
    unfinished,
)
from redwinter.engine.refusal import IllegalCommand, Refusal
from redwinter.engine.rules.fog_of_war import Viewer, has_learnt, view_of
from redwinter.engine.rules.noted_hexes import has_tried_the_ground
from redwinter.engine.rules.umpire import may_change
from redwinter.engine.scenario.format import Scenario
from redwinter.engine.scenario.names import unknown
from redwinter.engine.sequence.dice import DiceSource, OwnDice
from redwinter.engine.sequence.machine import DecisionStep, Dice, GameOver, Roll, Task, Transaction
from redwinter.engine.sequence.phases import phase_step
from redwinter.engine.sequence.redaction import steps_seen_by
from redwinter.engine.sequence.setup_phase import Opening
from redwinter.engine.sequence.umpiring import carry_out
from redwinter.engine.sequence.upkeep import EndGame
from redwinter.engine.state import Outcome, State

_SNAPSHOTS: Final = 2
"""Moments kept for undo. Older ones are rebuilt from the history: each one kept slows play."""
_FORK_SNAPSHOTS: Final = 8
"""A fork has no history to rebuild from, so its undo goes no further."""
_BARRIERS: Final[dict[UndoBarrier, Refusal]] = {
    "rolled": Refusal("3", "undo_rolled"),
    "revealed": Refusal(FOG_OF_WAR, "undo_revealed"),
    "answered": Refusal("3", "undo_answered"),
    "tried_ground": Refusal("3", "undo_tried_ground"),
}


@dataclass(slots=True)
class _Moment:
    """All that a game is between two commands, but its position and history, of which it knows the length."""

    stack: tuple[Task, ...]
    length: int
    quiet_length: int
    tail: tuple[Command | ev.Event, ...] = ()
    tail_dice: Dice = ()
    quiet: bool = False
    """Between two actions, where the position alone says what comes next."""


class Game:
    """One game of Red Winter. Make one with `Game.new`; docs/engine.md says which members are promised."""

    def __init__(self, state: State, history: Sequence[ev.Event], seed: int, rolled: int) -> None:
        self._state = state
        self._now = _Moment((), len(history), len(history))
        self._history = list(history)
        self._dice = DiceSource(seed, rolled)
        self._start: State | None = None
        self._revision = 0
        self._commands = CommandLog()
        self._snapshots: deque[tuple[State, _Moment]] = deque(maxlen=_SNAPSHOTS)
        self._undone: tuple[Command, ...] = ()
        self._decision: Decision | None = None
        self.notice: str | None = None
        """Set if a save could not be resumed exactly where it stopped."""

    @classmethod
    def new(
        cls,
        scenario: Scenario,
        seed: int = 0,
        options: Iterable[str] = (),
        *,
        bid: tuple[Side, int] | None = None,
        tie_breaks: bool = False,
    ) -> "Game":
        """Start at the setup. `options` are rule numbers such as "20.4" or "H1", "all" or "house".

        `bid` gives a side VPs (17.0.2). With `tie_breaks` a draw goes to kills, then to objectives.
        """
        if not isinstance(seed, int):
            raise ValueError(f"a seed is a whole number, not {seed!r}")
        if bid and not (bid[0] in SIDES and isinstance(bid[1], int) and 0 <= bid[1] <= MAX_AMOUNT):
            raise ValueError(f"a bid is a side and a whole number of VPs, not {bid!r}")
        game = cls(State.before_setup(GameConfig(scenario, read_options(options))), (), seed, 0)
        txn = Transaction(game._state, (Opening(),))
        if bid and bid[1]:
            txn.emit(ev.BidPaid(*bid))
        if tie_breaks:
            txn.emit(ev.Noted("tie_breaks"))
        game._run(txn)
        return game

    @property
    def scenario(self) -> Scenario:
        return self._state.config.scenario

    @property
    def options(self) -> frozenset[str]:
        return self._state.config.options

    @property
    def seed(self) -> int:
        return self._dice.seed

    @property
    def history(self) -> Sequence[ev.Event]:
        """Every event so far, with nothing hidden."""
        return self._history

    @property
    def start(self) -> State:
        """The position before the first event of the history."""
        return self._start or State.before_setup(self._state.config)

    @property
    def outcome(self) -> Outcome | None:
        """`winner` (None for a draw), `level` and `reason`; None until the game is over."""
        return self._state.outcome

    @property
    def decision(self) -> Decision | None:
        """Who must choose, and among what; None once the game is over."""
        if self._decision is None and self._state.outcome is None:
            step, now = self._waiting_for(), self._now
            view = view_of(self._state, step.side)
            steps = now.stack if now.quiet else steps_seen_by((*now.stack[:-1], step), step.side, view)
            self._decision = Decision(steps, view)
        return self._decision

    def view(self, side: Viewer | None) -> State:
        """The position as one side knows it; with None, with nothing hidden. Treat it as read-only."""
        return view_of(self._state, side) if side else self._state

    def submit(self, command: Command) -> list[ev.Event]:
        """Carry the command out and return what happened, or raise IllegalCommand and change nothing."""
        if (decision := self._decision or self.decision) is None:
            raise IllegalCommand.of(Refusal("3", "game_over"))
        state, before, side, rolled = self._state, self._now, decision.side, self._dice.rolled
        step = decision._step if before.quiet else self._waiting_for()
        if command is None or command is not decision._offered:
            if isinstance(command := normalize(command), Umpire):
                side, refusal = command.by, self.may_umpire(command)
            else:
                refusal = step.check(decision.view, command)
            if refusal:
                raise IllegalCommand.of(refusal)
        txn = Transaction(state.copy(), before.stack[:-1])
        self._run(txn, step, command)
        barrier: UndoBarrier | None = None
        if self._dice.rolled > rolled or type(command) is EnterDice:
            barrier = "rolled"
        elif state.config.has_secrets:
            barrier = _secret_barrier(side, state, txn)
        self._commands.add((before.length, before.quiet_length, rolled, side, command, barrier))
        self._snapshots.append((state, before))
        self._undone = ()
        return txn.events

    def _waiting_for(self) -> DecisionStep:
        step = self._now.stack[-1]
        if isinstance(step, DecisionStep):
            return step
        assert isinstance(step, Roll)
        return OwnDice(step.side, step, step.count(self._state))

    def _run(
        self,
        txn: Transaction,
        step: DecisionStep | None = None,
        command: Command | None = None,
        rolls_first: bool = False,
    ) -> None:
        """Run to the next decision. If a rule fails on the way, the game stays as it was."""
        source, rolled = self._dice, self._dice.rolled
        source.rolls_first, source.thrown = rolls_first, ()
        try:
            if type(command) is Umpire:
                carry_out(txn, command)
            elif step is not None and command is not None:
                step.resolve(txn, command)
            quiet = txn.run(phase_step, source.throw)
        except GameOver:
            quiet, txn.stack = True, []
        except BaseException:
            source.rolled = rolled
            raise
        self._history += txn.events
        self._revision += 1
        self._state, self._decision = txn.state, None
        stack, now, length = tuple(txn.stack), self._now, len(self._history)
        if quiet:
            self._now = _Moment(stack, length, length, (), (), True)
            if txn.view:
                self._decision = Decision(stack, txn.view)
            return
        tail, dice = now.tail, now.tail_dice
        if isinstance(command, EnterDice):
            dice += command.dice
        elif command is not None:
            tail += (command,)
        self._now = _Moment(stack, length, now.quiet_length, tail, dice + source.thrown)

    # Playing ahead

    def fork(self, seed: int = 0) -> "Game":
        """A copy at the same decision, with dice of its own and no history. This game is untouched."""
        fork = Game._starting_at(self._state, self._now.stack, seed)
        fork._dice.players_roll, fork._decision = self._dice.players_roll, self._decision
        return fork

    @classmethod
    def from_decision(cls, decision: Decision, seed: int = 0) -> "Game":
        """A fork from what the deciding side knows: hidden units are drawn at random from the unseen."""
        state = draw_hidden_units(decision.view, decision.side, Random(seed))
        return cls._starting_at(state, decision._steps, seed)

    @classmethod
    def from_view(cls, view: State, viewer: Side | None, seed: int = 0) -> "Game":
        """A fork from a position between two actions, as `viewer` knows it or with nothing hidden."""
        state = draw_hidden_units(view, viewer, Random(seed)) if viewer else view
        fork = cls._starting_at(state, (), seed)
        fork._run(Transaction(state.copy(), ()))
        return fork

    @classmethod
    def _starting_at(cls, state: State, stack: tuple[Task, ...], seed: int) -> "Game":
        if not isinstance(seed, int):
            raise ValueError(f"a seed is a whole number, not {seed!r}")
        fork = cls(state, (), seed, 0)
        fork._snapshots = deque(maxlen=_FORK_SNAPSHOTS)
        fork._start, fork._now = state, _Moment(stack, 0, 0, quiet=_is_quiet(state, stack))
        return fork

    # Undo

    @property
    def _played(self) -> list[Played]:
        return self._commands.played

    @property
    def last_decider(self) -> Side | None:
        """Whose command `undo` would take back."""
        return self._played[-1].side if self._played else None

    @property
    def commands_played(self) -> int:
        return len(self._played)

    @property
    def last_command(self) -> Command | None:
        return self._played[-1].command if self._played else None

    def keep_moments(self, count: int | None) -> None:
        """Make at least so many undos in a row quick. None is all, for a fork, which cannot rebuild one."""
        if most := self._snapshots.maxlen:
            self._snapshots = deque(self._snapshots, count and max(count, most))

    def why_no_undo(self) -> Refusal | None:
        if not self._played:
            return Refusal("3", "nothing_to_undo")
        barrier = self._played[-1].barrier
        return barrier and _BARRIERS[barrier]

    def undo(self, take_back: bool = False) -> None:
        """Undo the last command. A `take_back` passes rolls and reveals, is logged, and gets fresh dice."""
        refusal = self.why_no_undo()
        if refusal and not (take_back and self._played):
            raise IllegalCommand.of(refusal)
        if not self._snapshots:
            earlier = self.before_command(len(self._played) - 1)
            self._snapshots.append((earlier._state, earlier._now))
        (self._state, self._now), last = self._snapshots.pop(), self._played.pop()
        kept = [e for e in self._history[last.at :] if isinstance(e, Interjection)]
        del self._history[last.at :]
        self._decision, self._revision = None, self._revision + 1
        self._undone = () if refusal else (*self._undone, last.command)
        for event in dict.fromkeys([*kept, ev.TakenBack()] if refusal else kept):
            self._interject(event)
        self.own_dice = self._dice.players_roll  # the moment restored may be waiting for dice

    def before_command(self, number: int) -> "Game":
        """The game as it stood before command `number` of its record, with players to roll the dice.

        Raises IllegalCommand if a fork or today's rules cannot get back there.
        """
        with suppress(RecordError):
            game = Game.resume(rewound(self.record(), self._history, number), own_dice=True)
            if game.decision and len(game.history) == self._played[number].at:
                return game
        raise IllegalCommand.of(Refusal("3", "undo_too_far"))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def redo(self) -> list[ev.Event]:
        if not self._undone:
            raise IllegalCommand.of(Refusal("3", "nothing_to_redo"))
        undone = self._undone
        events = self.submit(undone[-1])
        self._undone = undone[:-1]
        return events

    # Ways to play

    @property
    def own_dice(self) -> bool:
        """If set, each roll is a decision of kind "dice", answered by EnterDice."""
        return self._dice.players_roll

    @own_dice.setter
    def own_dice(self, on: bool) -> None:
        self._dice.players_roll = on
        if not on:
            self.roll()

    def roll(self) -> None:
        """If a roll is waiting for a player's dice, make that one with the game's."""
        if self._now.stack and isinstance(self._now.stack[-1], Roll):
            self._run(Transaction(self._state.copy(), self._now.stack), rolls_first=True)
            if self._played:
                self._played[-1] = replace(self._played[-1], barrier="rolled")

    def may_umpire(self, command: Umpire | None = None) -> Refusal | None:
        """Why the umpire cannot make this change now or, without one, any."""
        if self.outcome:
            return Refusal("3", "game_over")
        if self._state.phase == "setup" or not self._now.quiet:
            return Refusal("3", "umpire_not_now")
        if command is None:
            return None
        return may_change(self.view(command.by), command.by, command.change)

    def call_time(self) -> None:
        """Make the game turn under way the last."""
        state = self._state
        last = state.turn + (state.phase == "victory")
        if not self.outcome and last < state.last_turn:
            self._interject(ev.TimeCalled(last))

    def end(self, outcome: Outcome) -> None:
        """End the game where it stands, as when a player resigns or both agree to a draw."""
        if not self.outcome:
            self._run(Transaction(self._state.copy(), (EndGame(outcome),)))

    def _interject(self, event: ev.Event) -> None:
        now, self._state = self._now, self._state.copy()
        event.apply(self._state)
        self._history.append(event)
        self._revision += 1
        length, self._decision = len(self._history), None
        if now.tail or now.length > now.quiet_length:
            self._now = replace(now, length=length, tail=(*now.tail, event))
        else:
            self._now = replace(now, length=length, quiet_length=length)

    def carried_on(self, scenario: Scenario) -> "Game":
        """This finished game, continued under the longer scenario that its own `continues_as` names."""
        return Game.resume(replace(unfinished(self.record()), scenario=scenario))

    def branched(self, index: int, seed: int) -> "Game":
        """A new game that goes on from the first quiet point at or after event number `index`."""
        record, phase = self.record(), "setup"
        for at, event in enumerate(record.events):
            if at >= index and phase != "sub_zero" and _opens_an_action(event):
                played = [command for command in record.played if command.at < at]
                return Game.resume(
                    Record(record.scenario, record.options, seed, 0, record.events[:at], played=played)
                )
            phase = event.phase if isinstance(event, ev.PhaseBegan) else phase
        return Game.resume(replace(record, seed=seed))

    # Saving

    def record(self) -> Record:
        if self._start:
            raise RecordError("a fork has no history to save")
        now, options = self._now, tuple(id_ for id_ in EVERY_OPTION if id_ in self.options)
        events = self._history[: now.quiet_length]
        return Record(
            self.scenario,
            options,
            self._dice.seed,
            self._dice.rolled,
            events,
            now.tail,
            now.tail_dice,
            self._played.copy(),
            self._revision,
        )

    @classmethod
    def resume(cls, record: Record, own_dice: bool = False) -> "Game":
        """Raises RecordError if the record is impossible. See `notice` afterwards."""
        try:
            config = GameConfig(record.scenario, read_options(record.options))
        except ValueError as error:
            raise RecordError(str(error)) from None
        if not record.events or not all(1 <= pips <= 6 for pips in record.tail_dice):
            raise RecordError("it has no history, or a die that shows no number from 1 to 6")
        check_commands(record)
        game = cls(rebuild(config, record.events), record.events, record.seed, record.rolled)
        game._dice.players_roll = own_dice
        game._dice.script.extend(record.tail_dice)
        try:
            if not game.outcome:
                game._run(Transaction(game._state, ()))
            for item in record.tail:
                if isinstance(item, Command):
                    game.submit(item)
                elif isinstance(item, Interjection):
                    game._interject(item)
        except IllegalCommand as refusal:
            played = [command for command in record.played if command.at < len(record.events)]
            game = cls.resume(replace(record, tail=(), tail_dice=(), played=played), own_dice)
            game.notice = f"The action under way cannot be resumed, so play goes on from before it: {refusal}"
            return game
        game._dice.script.clear()
        game._commands, game._revision = CommandLog(record.played), record.revision
        game._snapshots.clear()
        return game


def read_options(options: Iterable[str]) -> frozenset[str]:
    chosen = {options} if isinstance(options, str) else set(options)
    names = {name.casefold(): name for name in OPTION_NAMES}
    for id_ in sorted(id_ for id_ in chosen if str(id_).casefold() not in names):
        raise ValueError(unknown("optional rule", id_, OPTION_NAMES))
    return options_named(names[str(id_).casefold()] for id_ in chosen)


def _secret_barrier(side: Side, before: State, txn: Transaction) -> UndoBarrier | None:
    if FOG_OF_WAR in before.config.options and has_learnt(side, before, txn.events, txn.state):
        return "revealed"
    if before.config.has_noted_hexes and has_tried_the_ground(before, txn.events):
        return "tried_ground"
    return None


def _is_quiet(state: State, stack: tuple[Task, ...]) -> bool:
    return len(stack) == 1 and state.phase != "sub_zero" and stack[0] is phase_step(state)


def _opens_an_action(event: ev.Event) -> bool:
    if isinstance(event, ev.FightBegan | ev.Fired):
        return event.kind in ("combat", "own")
    return isinstance(event, ev.ActionTaken | ev.PhaseBegan | ev.Umpired)

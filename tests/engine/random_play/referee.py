"""A game under watch: every command goes through `Referee.submit`, which checks what must always hold.

The checks that cost the same whatever the game's length run after every command. Those that go through the
whole history or list an Action phase's thousands of options run at the rates of an `Effort`.
"""

import copy
import json
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from random import Random
from typing import Any, NamedTuple

from redwinter.engine import (
    Command,
    Event,
    Game,
    IllegalCommand,
    Scenario,
    command_from_json,
    event_from_json,
    to_json,
)
from redwinter.engine import events as ev
from redwinter.engine.codec import COMMAND_KINDS
from redwinter.engine.queries.actions import fog_markers_left, markers_left, soviet_backbone, top_unit
from redwinter.engine.queries.board import NEIGHBOURS, hex_name, within
from redwinter.engine.queries.chances import assault_odds, combat_odds
from redwinter.engine.queries.combat import defence_strength
from redwinter.engine.queries.counters import ENEMY, HIDDEN, SIDES
from redwinter.engine.queries.fire import fire_modifiers, possible_shots
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.movement import due_units, has_room, supplied_hexes
from redwinter.engine.queries.narration import Log
from redwinter.engine.queries.victory import final_outcome, kill_count, score_lines
from redwinter.engine.record import CommandLog, impossibilities
from redwinter.engine.state import State

MOST_COMMANDS = 30_000
"""Several times the longest campaign: a game that needs more goes round in circles."""
_FIELDS = [f.name for f in fields(State) if f.name != "config"]
_BETWEEN_ACTIONS = ("setup", "reset", "action", "combat", "stance", "mine", "wire", "teeth", "barrages")


class Effort(NamedTuple):
    """The share of commands after which each dear check runs. The last save is always tried."""

    save: float
    short_lists: float
    """Listing the options of a decision inside an action."""
    long_lists: float
    """Listing a whole phase's options, and submitting one of each kind."""
    tried: int
    """How many options of a list are really submitted, on a copy."""
    queries: float


class Broken(AssertionError):
    """An invariant does not hold. `check` names it."""

    def __init__(self, check: str, detail: str) -> None:
        super().__init__(f"{check}: {detail}")
        self.check = check


def twin_of(game: Game) -> Game:
    """A game that can be played on without touching this one. Positions are never altered, so are shared."""
    twin = copy.copy(game)
    vars(twin).update({k: copy.copy(v) for k, v in vars(game).items() if isinstance(v, list | deque)})
    twin._dice, twin._commands = copy.deepcopy(game._dice), CommandLog(game._played)
    return twin


def differences(a: State, b: State) -> list[str]:
    return [name for name in _FIELDS if getattr(a, name) != getattr(b, name)]


def _through_json(items: Sequence[Command | Event]) -> list[Any]:
    data = json.loads(json.dumps([to_json(item) for item in items]))
    return [command_from_json(d) if d["type"] in COMMAND_KINDS else event_from_json(d) for d in data]


class Referee:
    def __init__(self, game: Game, effort: Effort, rng: Random) -> None:
        self.game, self._effort, self._rng = game, effort, rng
        self.checks: Counter[str] = Counter()
        """How often each check has run."""
        self.seen: Counter[str] = Counter()
        """Such as "decision retreat", "command Move" and "event Fired"."""
        self.commands = 0
        self._scenario = Scenario.model_validate_json(game.scenario.model_dump_json(exclude_defaults=True))
        sides = SIDES if game.view(None).config.has_secrets else (None,)
        self._replays = [(side, Replay(game, side)) for side in sides]
        self.start_over()

    def start_over(self) -> None:
        """Follow the game from its first event again, as is needed after an undo."""
        self._rebuilt = State.before_setup(self.game.view(None).config)
        self._read_back: list[Event] = []
        self._logs = [Log() for _ in self._replays]
        self._loaded: Game | None = None
        self.catch_up()

    def submit(self, command: Command) -> None:
        game, decision = self.game, self.game.decision
        assert decision
        self.seen.update((f"decision {decision.kind}", f"command {type(command).__name__}"))
        self.commands += 1
        self._require("dead end", self.commands < MOST_COMMANDS, "the game does not end")
        before, length = game.view(None), len(game.history)
        try:
            events = game.submit(replace(command))  # a copy, since a decision's own command is not checked
        except IllegalCommand as refusal:
            raise Broken("options", f"{command} was offered, and refused: {refusal}") from None
        if changed := differences(before, self._rebuilt):
            raise Broken("events", f"the earlier position was altered in {changed}")
        self._require("events", events == game.history[length:], "those returned are not the history's")
        self._require("save", _through_json([command]) == [command], f"JSON changes {command}", count=False)
        if self._loaded:
            same = self._loaded.submit(command) == events
            self._require("save", same, "the loaded game goes on differently", count=False)
        self._check_undo(before, events)
        self.catch_up()

    def catch_up(self) -> None:
        """Check the game as it now stands."""
        game, effort, start = self.game, self._effort, len(self._read_back)
        events, state = game.history[start:], game.view(None)
        self.seen.update(name for event in events for name in _names(event))
        at_rest = not game.decision or game.decision.kind in _BETWEEN_ACTIONS
        faults = [*impossibilities(state, at_rest), *_untidiness(state, at_rest)]
        self._require("position", not faults, "; ".join(faults))
        self._read_back += _through_json(events)
        for event in self._read_back[start:]:
            event.apply(self._rebuilt)
        changed = differences(state, self._rebuilt)
        self._require("events", not changed, f"they rebuild another position, in {changed}", count=False)
        self._check_logs(start)
        self._check_decision()
        # A save in the middle of an action has more to get right, and there are fewer chances to try one.
        due = game.outcome or self._rng.random() < effort.save * (1 if at_rest else 3)
        self._loaded = self._check_save() if due else None
        if self._rng.random() < effort.queries * (50 if game.outcome else 1):
            self._check_queries()

    def finish_by_defaults(self) -> None:
        """On a copy."""
        game = twin_of(self.game)
        for _ in range(MOST_COMMANDS):
            if not game.decision:
                break
            game.submit(game.decision.default)
        self._require("defaults", game.outcome, "they do not end the game")

    def _require(self, check: str, holds: object, detail: str, count: bool = True) -> None:
        self.checks[check] += count
        if not holds:
            raise Broken(check, detail)

    def _check_decision(self) -> None:
        decision, rng = self.game.decision, self._rng
        self._require("dead end", bool(decision) != bool(self.game.outcome), "no decision and no outcome")
        if not decision:
            return
        try:
            options = [decision.default]
        except StopIteration:
            raise Broken("dead end", f"{decision.kind} has no option") from None
        self._require("dead end", decision.prompt, f"{decision.kind} has no prompt", count=False)
        in_depth = rng.random() < self._effort.long_lists
        if in_depth or (decision.kind not in _BETWEEN_ACTIONS and rng.random() < self._effort.short_lists):
            options = rng.sample(decision.options, len(decision.options))
            one_of_each_kind = {type(option): option for option in options if in_depth}.values()
            for option in dict.fromkeys([*one_of_each_kind, *options[: self._effort.tried]]):
                try:
                    twin_of(self.game).submit(option)
                except IllegalCommand as refusal:
                    raise Broken("options", f"{option} was offered, and refused: {refusal}") from None
                self.checks["options submitted"] += 1
        for option in options[: 1 + 20 * self._effort.tried]:
            why_not = decision.refusal(option)
            self._require("options", not why_not, f"{why_not and option} is offered, but: {why_not}")

    def _check_undo(self, before: State, events: list[Event]) -> None:
        game = twin_of(self.game)
        try:
            game.undo()
        except IllegalCommand:
            self._require("undo", game.why_no_undo(), "it is refused with no reason given")
            return
        rolled = any(isinstance(event, ev.Fired | ev.Fought | ev.Rolled) for event in events)
        self._require("undo", not rolled, "it passed a roll")
        restored = not differences(game.view(None), before) and len(game.history) == len(self._read_back)
        self._require("undo", restored, "it restored another position", count=False)
        if self._rng.random() < 0.2:
            self._require("undo", game.redo() == events, "redo did something else", count=False)

    def _check_logs(self, start: int) -> None:
        for (_, replay), log in zip(self._replays, self._logs, strict=True):
            known = max(0, len(log.lines) - 1)  # a move's line grows
            for index, event in replay.events(replay.count_at(start)):
                log.add(index, event)
            garbled = [line.text for line in log.lines[known:] if _is_garbled(line.text)]
            self._require("log", not garbled, f"it reads {garbled}")

    def _check_save(self) -> Game:
        """The history has been through JSON already, an event at a time as it grew."""
        game, record = self.game, self.game.record()
        events, tail = self._read_back[: len(record.events)], tuple(_through_json(record.tail))
        loaded = Game.resume(
            replace(record, scenario=self._scenario, events=events, tail=tail), game.own_dice
        )
        changed = differences(game.view(None), loaded.view(None))
        changed += ["history"] * (loaded.history != game.history)
        changed += ["decision"] * (_decision_of(loaded) != _decision_of(game))
        changed += ["record"] * (loaded.record() != record)
        self._require("save", not (changed or loaded.notice), f"loading changes {changed or loaded.notice}")
        return loaded

    def _check_queries(self) -> None:
        """What the screen asks of each side's view must have an answer, whatever the fog hides."""
        game = self.game
        for side, replay in self._replays:
            view = game.view(side)
            changed = differences(view, replay.position(len(replay.known)))
            self._require("queries", not changed, f"the replay ends in another view: {changed}")
            ask_everything(view)
            if game.outcome:
                replay.turns()


def ask_everything(view: State) -> list[object]:
    """The answers behind the score, the overlays and the previews, for the units of both sides."""
    answers: list[object] = [score_lines(view), final_outcome(view), soviet_backbone(view)]
    for side in SIDES:
        answers += [supplied_hexes(view, side), due_units(view, side), kill_count(view, side)]
        answers += [fog_markers_left(view, side), markers_left(view, side)]
        for shot in possible_shots(view, side, list(view.stacks[ENEMY[side]])):
            answers.append((shot, fire_modifiers(view, view.units[shot.unit], shot.target)))
        for hex_ in view.stacks[side]:
            stack = view.units_at(hex_)
            answers += [top_unit(stack), defence_strength(view, hex_), has_room(view, stack, hex_)]
            for target in view.stacks[ENEMY[side]].keys() & NEIGHBOURS[hex_]:
                answers.append(combat_odds(view, view.combat_units_at(hex_), target))
                answers.append(assault_odds(view, stack, (), target))
    return answers


def _decision_of(game: Game) -> object:
    decision = game.decision
    return decision and (decision.side, decision.prompt, decision.default, decision._step)


def _is_garbled(text: str) -> bool:
    return not text.strip() or any(sign in text for sign in ("{", "None", HIDDEN))


def _names(event: Event) -> Iterator[str]:
    yield f"event {type(event).__name__}"
    if isinstance(event, ev.Rolled):
        yield f"roll {event.test}"
    elif isinstance(event, ev.Fired):
        yield f"fire {event.kind}"
    elif isinstance(event, ev.Fought):
        yield f"fight {event.kind}"


def _untidiness(state: State, at_rest: bool) -> Iterator[str]:
    """What a save may lack and still be played, but the rules never leave behind."""
    for side in SIDES:
        stacks = state.stacks[side]
        listed = {id_: h for h, ids in stacks.items() for id_ in ids}
        if listed != {u.id: u.hex for u in state.units_of(side) if u.counter.is_combat_unit}:
            yield f"the {side} stacks are not where the units are"
        # A setup is a draft, which may hold too many markers until it is finished.
        if state.phase != "setup" and min(markers_left(state, side), fog_markers_left(state, side)) < 0:
            yield f"more {side} markers are out than exist"
        if at_rest and not state.outcome and state.phase != "setup":
            held = [h for h in stacks if any(u.counter.kind != "aerosani" for u in state.combat_units_at(h))]
            yield from (f"{hex_name(h)} is not its holder's" for h in held if state.owner(h) != side)
            if state.house.open_water in stacks:
                yield "units stand in open water"
            if state.config.has_sleds and any(
                state.zones[side][h] != sum(n in held for n in NEIGHBOURS[h]) for h in within(1, stacks)
            ):
                yield f"the {side} zones of control are not those of its stacks"
            if side == "soviet" and state.pajari_hex in stacks:
                yield "Pajari stands among Soviets"
    if not state.outcome:
        for hex_, side in [(h, m.side) for h, m in state.dug_in_markers.items()] + [
            (h, m.side) for h, m in state.fog_markers.items()
        ]:
            if hex_ not in state.stacks[side]:
                yield f"the marker in {hex_name(hex_)} has nobody with it"
    if at_rest and state.fight:
        yield "a fight was left unfinished"

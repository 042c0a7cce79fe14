"""A decision, as the player who must make it sees it."""

import json
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from redwinter.engine.board.counters import Side
from redwinter.engine.codec import adapter_for, normalize
from redwinter.engine.commands import Assault, Attack, Command, Retreat, TakeLosses
from redwinter.engine.config import GameConfig
from redwinter.engine.details import Details
from redwinter.engine.forecast.outlook import Outlook
from redwinter.engine.refusal import IllegalCommand, Refusal
from redwinter.engine.sequence.loss_costs import LossCost, cost_of
from redwinter.engine.sequence.machine import AnyTask, DecisionStep, Task
from redwinter.engine.state import State
from redwinter.engine.view_codec import view_from_json, view_to_json


class Decision:
    """Who must choose, and among what. It holds nothing that its side may not know.

    It stays as it is when the game moves on, and can be pickled.
    """

    def __init__(self, steps: tuple[Task, ...], view: State) -> None:
        step = steps[-1]
        assert isinstance(step, DecisionStep)
        self.side: Side = step.side
        self.kind: str = step.kind
        """Such as "setup", "action", "combat", "losses" or "retreat"; docs/engine.md lists them."""
        self.rule: str = step.rule
        self.view = view
        """The position as the deciding side knows it."""
        self._step, self._steps = step, steps
        self._offered: Command | None = None
        """The last command that it made up itself, which a game need not check again."""

    @property
    def prompt(self) -> str:
        return self._step.prompt(self.view)

    @cached_property
    def options(self) -> tuple[Command, ...]:
        """Legal commands, the default first. Where subsets or paths abound, only a spread of them."""
        return tuple(self._step.options(self.view))

    @cached_property
    def default(self) -> Command:
        """A legal command. Defaults alone play any game to its end."""
        command = self._offered = next(self._step.options(self.view))
        return command

    @cached_property
    def details(self) -> Details | None:
        """What the decision is about, by its kind. Internal."""
        return self._step.details(self.view)

    def sample(self, rng: Random) -> Command:
        """A random legal command."""
        command = self._offered = self._step.sample(self.view, rng)
        return command

    def refusal(self, command: Command) -> Refusal | None:
        """Why the command would be refused, with `.rule` and `.reason`; None if it is legal."""
        try:
            return self._step.check(self.view, normalize(command))
        except IllegalCommand as malformed:
            return malformed.refusal

    def forecast(self, command: Command) -> dict[str, float]:
        """The chance of each result of an Attack or Assault as the table prints it, such as "0/2".

        "none" is no roll on the table. Every later choice is taken to be the default, and only `view` is
        used. Raises IllegalCommand if the command would be refused, and ValueError if it leads to no fight.
        """
        return self.outlook(command).results

    def outlook(self, command: Command) -> Outlook:
        """The forecast in full; also of the defender's Support or Pass. Internal."""
        command = self._legal(command)
        if not (isinstance(command, Attack | Assault) or self.kind == "support"):
            raise ValueError(f"only an Attack or an Assault has a forecast, not {type(command).__name__}")
        return Outlook(self.view, self._step, command)

    def cost(self, command: TakeLosses | Retreat) -> LossCost:
        """All that this answer would cost, to the end of the retreat. Internal."""
        return cost_of(self.view, self._step, self._legal(command))

    def _legal(self, command: Command) -> Command:
        if refusal := self._step.check(self.view, command := normalize(command)):
            raise IllegalCommand.of(refusal)
        return command

    def __reduce__(self) -> tuple[object, ...]:
        # A plain pickle would also record which equal parts are one object, and that has a history.
        return _unpickle, (self.view.config, json.dumps([view_to_json(self.view), decision_to_json(self)]))

    def __repr__(self) -> str:
        return f"<Decision {self.side} {self.kind}: {self.prompt}>"


def _unpickle(config: GameConfig, text: str) -> Decision:
    view, decision = json.loads(text)
    return decision_from_json(decision, view_from_json(view, config))


def decision_to_json(decision: Decision) -> dict[str, Any]:
    """All but its view. "steps" is for `decision_from_json` alone, which works the options out from it."""
    steps = adapter_for(tuple[AnyTask, ...]).dump_python(decision._steps, mode="json")
    return {name: getattr(decision, name) for name in ("side", "kind", "rule", "prompt")} | {"steps": steps}


def decision_from_json(data: object, view: State) -> Decision:
    """Raises ValueError if the data is no decision."""
    steps = adapter_for(tuple[AnyTask, ...]).validate_python(isinstance(data, Mapping) and data.get("steps"))
    if not (steps and isinstance(steps[-1], DecisionStep)):
        raise ValueError("decision.steps: nothing is asked")
    return Decision(steps, view)

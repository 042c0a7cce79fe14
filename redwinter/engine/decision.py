"""A decision, as the player who must make it sees it."""

import json
from collections.abc import Mapping
from functools import cached_property
from random import Random
from typing import Any

from redwinter.engine.board.counters import Side
from redwinter.engine.codec import adapter_for, normalize
from redwinter.engine.commands import Command
from redwinter.engine.config import GameConfig
from redwinter.engine.details import Details
from redwinter.engine.refusal import IllegalCommand, Refusal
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
        return next(self._step.options(self.view))

    @cached_property
    def details(self) -> Details | None:
        """What the decision is about, by its kind. Internal."""
        return self._step.details(self.view)

    def sample(self, rng: Random) -> Command:
        """A random legal command."""
        return self._step.sample(self.view, rng)

    def refusal(self, command: Command) -> Refusal | None:
        """Why the command would be refused, with `.rule` and `.reason`; None if it is legal."""
        try:
            return self._step.check(self.view, normalize(command))
        except IllegalCommand as malformed:
            return malformed.refusal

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

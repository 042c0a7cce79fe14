"""Seeded random games under a Referee, and the list of all that they should between them meet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple, get_args

from redwinter.engine import (
    BreakDown,
    Command,
    Decision,
    Game,
    Place,
    Regroup,
    SetDugIn,
    SetReduced,
    load_scenario,
)
from redwinter.engine import events as ev
from redwinter.engine.codec import COMMAND_KINDS, EVENT_KINDS
from redwinter.engine.queries.charts import EVERY_OPTION, HOUSE_RULES, OPTIONS
from redwinter.engine.queries.counters import SIDES
from redwinter.engine.sequence.machine import DecisionStep
from redwinter.engine.state import FightKind
from tests.engine.random_play.referee import Effort, Referee

MIXES = ("none", "all", "some", "house", "any")
"""Of the printed options; all the house rules; some of both. A mix such as "h5" is house rules, in bits."""


class Plan(NamedTuple):
    """Names one game: the same plan always plays the same way."""

    scenario: str
    mix: str
    seed: int

    def __str__(self) -> str:
        return f"{self.scenario}:{self.mix}:{self.seed}"

    def new_game(self) -> Game:
        rng = Random(f"{self} table")
        options = [id_ for id_ in OPTIONS if self.mix == "all" or (self.mix == "some" and rng.random() < 0.5)]
        if self.mix in ("house", "any"):
            options = [id_ for id_ in EVERY_OPTION if rng.random() < 0.5] if self.mix == "any" else ["house"]
        scenario = load_scenario(self.scenario)
        if self.mix[1:].isdigit():
            options = [id_ for bit, id_ in enumerate(HOUSE_RULES) if int(self.mix[1:]) >> bit & 1]
            scenario = scenario.model_copy(
                update={"rules": scenario.rules.model_copy(update={"options": ()})}
            )
        bid = (rng.choice(SIDES), rng.randrange(3))
        game = Game.new(scenario, self.seed, options, bid=bid, tie_breaks=rng.random() < 0.3)
        game.own_dice = rng.random() < 0.15
        return game


def house_plans(mixes: Iterable[int]) -> list[Plan]:
    """A game of our own scenario for each mix of house rules, with those alone."""
    return [Plan("HS1", f"h{mix}", mix) for mix in mixes]


def play(referee: Referee, rng: Random, commands: int | None = None, curious: bool = False) -> None:
    """To the end, or for so many commands. Now and then a player takes a move back or changes dice.

    `curious` players do that more, call time, and lean to the kind of command that has been seen least.
    """
    game, whim = referee.game, 0.05 if curious else 0.0005
    while (decision := game.decision) and referee.commands != commands:
        luck = rng.random()
        if luck < whim and game.last_decider:
            game.undo(take_back=True)
            referee.start_over()
        elif luck < 2 * whim and curious:
            game.call_time()
            referee.catch_up()
        elif luck < 0.01 and decision.kind == "dice":
            game.own_dice = False
            referee.catch_up()
        elif luck < 0.6 and decision.kind == "setup" and (edit := _setup_edit(decision, rng)):
            referee.submit(edit)
        elif luck < 0.6 and curious:
            options = rng.sample(decision.options, len(decision.options))
            referee.submit(min(options, key=lambda option: referee.seen[f"command {type(option).__name__}"]))
        else:
            referee.submit(decision.sample(rng))


def play_plan(plan: Plan, effort: Effort, commands: int | None = None) -> Referee:
    """After `commands`, time is called. Somewhere along the way, defaults finish a copy of the game."""
    referee, rng = Referee(plan.new_game(), effort, Random(f"{plan} checks")), Random(f"{plan} players")
    game = referee.game
    try:
        turns = game.scenario.last_turn - game.scenario.first_turn + 1
        play(referee, rng, rng.randrange(min(30 * turns, commands or 30 * turns)))
        referee.finish_by_defaults()
        play(referee, rng, commands)
        if game.decision:
            game.call_time()
            referee.catch_up()
            play(referee, rng)
    except Exception as error:
        error.add_note(
            f"After command {referee.commands}. To see it again: python tools/soak.py --only {plan}"
        )
        raise
    return referee


def _setup_edit(decision: Decision, rng: Random) -> Command | None:
    """One of the small changes to a draft that a person makes, and the sampler does not."""
    view = decision.view
    units = [u for status in ("map", "tray", "split") for u in view.units_of(decision.side, status)]
    unit, other = rng.choice(units), rng.choice(units)
    edits = (
        Place((unit.id,), other.hex),
        SetReduced(unit.id, not unit.reduced),
        SetDugIn(unit.hex, unit.hex not in view.dug_in_markers),
        BreakDown(unit.id),
        Regroup(unit.parent or unit.id),
    )
    legal = [edit for edit in edits if not decision.refusal(edit)]
    return rng.choice(legal) if legal else None


def _decision_kinds(base: type[DecisionStep] = DecisionStep) -> Iterator[str]:
    for step in base.__subclasses__():
        yield from [step.kind] if hasattr(step, "kind") else []
        yield from _decision_kinds(step)


def never_seen(seen: Counter[str]) -> list[str]:
    """The kinds of decision, command, event, roll, fire and fight that the engine has and `seen` lacks."""
    kinds = {
        "decision": set(_decision_kinds()),
        "command": COMMAND_KINDS.keys() - {"Umpire"},  # no decision offers it
        "event": EVENT_KINDS.keys() - {"Umpired"},
        "roll": get_args(ev.Test),
        "fire": get_args(ev.FireKind),
        "fight": get_args(FightKind),
    }
    return [f"{what} {kind}" for what in kinds for kind in sorted(kinds[what]) if not seen[f"{what} {kind}"]]

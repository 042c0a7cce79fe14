"""The forecast of one fight."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from redwinter.engine import events as ev
from redwinter.engine.board.counters import ENEMY, Side
from redwinter.engine.commands import Command
from redwinter.engine.forecast.branches import Branch, run_until
from redwinter.engine.forecast.prospects import Prospects, owed_chances, prospects_of
from redwinter.engine.rules.odds import COMBAT_COLUMNS
from redwinter.engine.sequence.fight import DefensiveSupport, FindOdds
from redwinter.engine.sequence.first_fights import quality_rolls
from redwinter.engine.sequence.machine import DecisionStep, Roll, Task
from redwinter.engine.sequence.shooting import FireRoll
from redwinter.engine.state import State


class Outlook:
    """What may come of a command that starts a fight or declares its support, if all else is by default."""

    def __init__(self, view: State, step: DecisionStep, command: Command) -> None:
        from redwinter.engine.forecast.cases import FightCases  # only a forecast should wait for numpy

        self.attacker: Side = view.fight.side if view.fight else step.side
        start = Branch(1.0, view, (step,)).after(lambda txn: step.resolve(txn, command))
        self._start, self._fights, firers = start, list[FightCases](), list[str]()
        for begun in run_until(start, _has_begun):
            ends = list(run_until(begun, lambda _, step: isinstance(step, FireRoll | FindOdds)))
            firers += [id_ for end in ends for event in end.events for id_ in _firers(event)]
            self._fights.append(FightCases(begun, ends))
        firers = [shot.unit for shot in (view.fight.support if view.fight else ())] + firers
        self.answers = tuple(id_ for id_ in dict.fromkeys(firers) if view.units[id_].side == ENEMY[step.side])
        """The enemy units whose fire is counted: support, AT fire and Friction Fire."""
        self.no_roll = 0.0
        self._columns: dict[tuple[str, bool], float] = defaultdict(float)
        for roll, chance in (each for fight in self._fights for each in fight.rolls()):
            if roll:
                self._columns[roll] += chance
            else:
                self.no_roll += chance

    @property
    def has_first_fights(self) -> bool:
        """Some company in it has yet to roll for its strength (H4)."""
        return any(fight.table.base.fight and quality_rolls(fight.table.base) for fight in self._fights)

    @cached_property
    def held_back(self) -> tuple[str, ...]:
        """The enemy units that could give support as well, but by default do not."""
        step = self._start.stack[-1] if self._start.stack else None
        shots = step.shots(self._start.state) if isinstance(step, DefensiveSupport) else ()
        return tuple(dict.fromkeys(shot.unit for shot in shots if shot.unit not in self.answers))

    @cached_property
    def columns(self) -> dict[str, float]:
        """The chance of rolling on each column, from left to right."""
        chances = dict.fromkeys(COMBAT_COLUMNS, 0.0)
        for (column, _), chance in self._columns.items():
            chances[column] += chance
        return {column: chance for column, chance in chances.items() if chance}

    @property
    def results(self) -> dict[str, float]:
        """As `Decision.forecast` gives them."""
        printed = self._results(allow_for_hotel=False)
        return {f"{a}/{d}": chance for (a, d), chance in printed.items()} | {"none": self.no_roll}

    @cached_property
    def owed(self) -> dict[tuple[int, int], float]:
        """The chance of each pair of losses owed by attacker and defender."""
        return self._results(allow_for_hotel=True)

    def _results(self, allow_for_hotel: bool) -> dict[tuple[int, int], float]:
        chances: dict[tuple[int, int], float] = defaultdict(float)
        for (column, hotel), chance in self._columns.items():
            for result, share in owed_chances(column, hotel and allow_for_hotel).items():
                chances[result] += chance * share
        return dict(sorted(chances.items()))

    @cached_property
    def prospects(self) -> Prospects:
        """This plays the defender's retreats out, so it takes longer than the rest."""
        return prospects_of(self._fights, self.attacker)


def _has_begun(state: State, step: Task) -> bool:
    """The attackers are in place and all support is declared."""
    return state.fight is not None and isinstance(step, Roll | FindOdds)


def _firers(event: ev.Event) -> Sequence[str]:
    if isinstance(event, ev.SupportDeclared):
        return [shot.unit for shot in event.shots]
    return [event.unit] if isinstance(event, ev.ArmorEngaged | ev.Fired) else ()

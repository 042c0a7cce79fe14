"""The debrief of a game, made from nothing but what one viewer knows of it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from redwinter.coach import words
from redwinter.coach.choices import Frame, PlayerChoice, choices_in, is_interference
from redwinter.coach.estimate import soviet_chance
from redwinter.coach.features import SIGN
from redwinter.coach.judging import Verdict, judge
from redwinter.coach.luck import RollEvent, luck_of
from redwinter.coach.playouts import Budget
from redwinter.coach.reasons.contrast import Tip
from redwinter.engine import Command, Decision, Game
from redwinter.engine import events as ev
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import PEOPLE, SIDES, Side
from redwinter.engine.queries.history import Replay, Viewer
from redwinter.engine.queries.position import State, guessed
from redwinter.engine.queries.rolls import ResultValuer
from redwinter.engine.queries.scenarios import wording

_BUDGET_A_TURN, _LEAST_BUDGET = 350, 1900
_FEWEST_POINTS, _MOST_POINTS = 3, 5
_NUMBERS: Final = dict(enumerate(("One", "Two", "Three", "Four", "Five"), 1))
_LEAST_SWING: Final = 0.03
_UNUSUAL: Final = 0.34
"""A roll is no turning point if so good a result, or so poor, comes more often than this."""
_LUCK_SHARE: Final = 0.15
"""Of the progress bar."""


class TurnChance(NamedTuple):
    turn: int
    soviet: float


class TurningPoint(NamedTuple):
    kind: Literal["mistake", "best", "dice"]
    side: Side
    """Who decided, or rolled."""
    swing: float
    """What it did to that side's chance."""
    number: int
    """How many events of the replay had happened when the choice was open."""
    view: State
    why: str
    played: tuple[Command, ...] = ()
    hard: tuple[Command, ...] = ()
    tip: Tip | None = None
    hexes: tuple[Hex, ...] = ()
    units: tuple[str, ...] = ()
    hint: str = ""
    chances: str = ""
    """Its side's chance of winning either way, in words."""
    rarity: float = 0.0
    """Of a roll."""

    @property
    def title(self) -> str:
        whose = self.side.title()
        what = {
            "mistake": f"{whose} mistake",
            "best": f"Best {whose} move",
            "dice": f"{'Lucky' if self.swing > 0 else 'Unlucky'} {whose} roll",
        }
        return f"Turn {self.view.turn}: {what[self.kind]}"

    @property
    def size(self) -> str:
        return f"{'+' if self.swing > 0 else '−'}{words.percent(abs(self.swing))}"

    def notes(self) -> list[str]:
        """What follows `why` where there are no links."""
        tip = [f"See “{self.tip}” under Tactics in the help."] * bool(self.tip)
        return [*(f"{label}: {told}" for label, told in self.details().items()), *tip]

    def details(self) -> dict[str, str]:
        """What was played, what Hard would have and what each is worth, under their labels."""
        ways = {"Played": self.played, "Hard would play": self.hard}
        told = {
            label: words.tell_commands(commands, self.view.phase, self.units)
            for label, commands in ways.items()
            if commands
        }
        return told | ({f"{self.side.title()} chance in the replays": self.chances} if self.chances else {})


@dataclass(frozen=True)
class Debrief:
    start: float | None
    """The Soviet chance after the setup; None before that."""
    chances: list[TurnChance]
    """After each game turn, or as much of it as was played."""
    luck_by_turn: dict[int, float]
    """What the dice gained the Soviets."""
    mistakes: list[TurningPoint]
    """The dearest first."""
    points: list[TurningPoint]
    """Those worth showing, in the order of play."""
    judged: tuple[Side, ...]
    """The sides whose decisions the viewer may see."""
    has_gaps: bool = False
    """Some decisions cannot be played again."""

    @property
    def luck(self) -> float:
        return sum(self.luck_by_turn.values())

    def graph(self) -> list[tuple[str, float]]:
        """The Soviet chances from the start on, each with its label."""
        start = [] if self.start is None else [("Start", self.start)]
        return [*start, *((f"Turn {turn}", chance) for turn, chance in self.chances)]

    def summary(self, you: Side | None = None) -> list[str]:
        """Luck apart from skill, told to one side or to nobody in particular."""
        if self.start is None:
            return ["There is nothing to tell until both sides have set up."]
        lines = [self._tell_luck(you)]
        for each in sorted(self.judged, key=lambda s: s != you):
            costs = [-point.swing for point in self.mistakes if point.side == each]
            whose, whom = each.title(), "you" if each == you else "them"
            if costs:
                count = _NUMBERS.get(len(costs), len(costs))
                what = f"{f'{whose} ' * (each != you)}decision{'s' * (len(costs) > 1)}"
                # One chance can be thrown away turn after turn, and then a total makes no sense.
                figures = map(words.percent, [sum(costs)] if sum(costs) <= 1 else costs)
                lines.append(f"{count} {what} cost {whom} {wording.listed(figures)}.")
            elif you in (each, None):
                lines.append(f"No {'mistake of yours' if you else f'{whose} mistake'} stands out.")
        if self.has_gaps and self.judged:
            lines.append("Moves cut short by Friction Fire, getting lost or the umpire are not judged.")
        if len(self.judged) < len(SIDES):
            lines.append("The rest is secret until the game is over.")
        return lines

    def _tell_luck(self, you: Side | None) -> str:
        if abs(self.luck) < 0.02:
            return "On the whole, the dice favoured neither side."
        side = you or ("soviet" if self.luck > 0 else "finnish")
        luck, whom = SIGN[side] * self.luck, "you" if you else f"the {PEOPLE[side]}"
        told = f"The dice {'gave' if luck > 0 else 'cost'} {whom} about {words.percent(abs(luck))}"
        share, turn = max((part / self.luck, turn) for turn, part in self.luck_by_turn.items())
        return f"{told}, mostly in turn {turn}." if share > 0.6 and len(self.chances) > 1 else f"{told}."

    def lines(self, you: Side | None = None) -> Iterator[str]:
        """All of it, for a terminal."""
        yield from self.summary(you)
        if graph := self.graph():
            yield from ("", "Chance of winning   Soviets  Finns")
            yield from (f"  {label:<17}{chance:>8.0%}{1 - chance:>7.0%}" for label, chance in graph)
        for point in self.points:
            yield from ("", f"{point.title}, {point.size}")
            yield from (f"  {line}" for line in (*point.why.splitlines(), *point.notes()))

    def to_json(self) -> dict[str, Any]:
        luck = round(self.luck, 4)
        return {
            "chances": [{"turn": turn, "soviet": round(chance, 4)} for turn, chance in self.chances],
            "luck": {"soviet": luck + 0.0, "finnish": 0.0 - luck},
            "mistakes": [
                {
                    "turn": each.view.turn,
                    "side": each.side,
                    "cost": round(-each.swing, 4),
                    "why": " ".join(each.why.splitlines()),
                }
                for each in self.mistakes
            ],
        }


def make_debrief(
    replay: Replay,
    viewer: Viewer | None = None,
    people: Collection[Side] = SIDES,
    progress: Callable[[float], object] = lambda _: None,
    effort: float = 1.0,
) -> Debrief:
    """`viewer` is the replay's, while Fog of War keeps secrets from him. `effort` scales the budget."""
    frames = [frame for frame in replay.frames(0) if frame[2].phase != "setup"]
    if not frames:
        return Debrief(None, [], {}, [], [], ())
    choices = list(choices_in(frames))
    rolls = list(_rolls(frames, choices, viewer, lambda share: progress(_LUCK_SHARE * share)))
    judged = tuple(side for side in SIDES if viewer in (None, side))
    open_ = [(c, decision) for c in choices if c.side in judged and (decision := decision_at(c, viewer))]
    first, last = frames[0][2], frames[-1][2]
    # A long game is a large one, whose first few turns alone would buy hardly one comparison.
    turns = min(last.last_turn - first.turn + 1, 3 * (last.turn - first.turn + 1))
    total = effort * max(_LEAST_BUDGET, _BUDGET_A_TURN * turns)
    budget = Budget(total, lambda used: progress(_LUCK_SHARE + (1 - _LUCK_SHARE) * used))
    verdicts, best = judge(open_, people or SIDES, budget)
    mistakes = [point_of(verdict, is_mistake=True) for verdict in verdicts]
    luck: dict[int, float] = {}
    for roll in rolls:
        luck[roll.view.turn] = luck.get(roll.view.turn, 0) + SIGN[roll.side] * roll.swing
    return Debrief(
        soviet_chance(guessed(first, viewer)),
        list(_chances(frames, viewer)),
        luck,
        mistakes,
        _turning_points(mistakes, best and point_of(best, is_mistake=False), rolls, people or SIDES),
        judged,
        any(is_interference(event) for _, event, _ in frames),
    )


def decision_at(choice: PlayerChoice, viewer: Viewer | None) -> Decision | None:
    """None if the side had nothing to choose."""
    game = Game.from_view(guessed(choice.view, viewer), None)
    return None if game.history else game.decision


def point_of(verdict: Verdict, is_mistake: bool) -> TurningPoint:
    choice, (worse, _), other, reasons = verdict
    gap = round(verdict.gap, 4)
    # The two figures must differ by the one in the title.
    low, high = words.percent(worse), words.percent(min(1, round(worse, 2) + round(gap, 2)))
    if is_mistake:
        why = words.tell_reasons(reasons, "As played", "With Hard's plan")
        chances = f"{low} as played, {high} with Hard's plan."
    else:
        idle = "no moves" if choice.view.phase == "action" else "no further attack"
        why = words.tell_reasons(reasons, f"With {idle}", "As played")
        chances = f"{high} as played, {low} with {idle}."
    return TurningPoint(
        "mistake" if is_mistake else "best",
        choice.side,
        -gap if is_mistake else gap,
        choice.number,
        choice.view,
        why,
        choice.commands,
        other if is_mistake else (),
        reasons[0].tip if reasons else None,
        tuple(h for reason in reasons for h in reason.hexes),
        tuple(id_ for reason in reasons for id_ in reason.units),
        reasons[0].hint if reasons else "",
        chances,
    )


def _chances(frames: Sequence[Frame], viewer: Viewer | None) -> Iterator[TurnChance]:
    turn = frames[0][2].turn
    for _, _, view in frames:
        if view.turn > turn:
            yield TurnChance(turn, soviet_chance(guessed(view, viewer)))
            turn = view.turn
    yield TurnChance(turn, soviet_chance(guessed(frames[-1][2], viewer)))


def _rolls(
    frames: Sequence[Frame],
    choices: Sequence[PlayerChoice],
    viewer: Viewer | None,
    progress: Callable[[float], object],
) -> Iterator[TurningPoint]:
    """Every roll that mattered at all. Trying one again goes back to the choice that led to it."""
    valuer = None
    for index, (number, event, _) in enumerate(frames):
        if isinstance(event, ev.FightBegan | ev.FightEnded):
            valuer = ResultValuer(soviet_chance) if isinstance(event, ev.FightBegan) else None
        elif index and isinstance(event, RollEvent):
            before = frames[index - 1][2]
            luck, rarity = luck_of(guessed(before, viewer), event, valuer)
            progress(index / len(frames))
            if swing := SIGN[event.side] * luck:
                again = max((choice.number for choice in choices if choice.number <= number), default=number)
                where = event.hex if isinstance(event, ev.Rolled) else event.target
                why = words.tell_roll(event, rarity, swing > 0)
                yield TurningPoint(
                    "dice", event.side, swing, again, before, why, hexes=(where,), rarity=rarity
                )


def _turning_points(
    mistakes: Sequence[TurningPoint],
    best: TurningPoint | None,
    rolls: Sequence[TurningPoint],
    people: Collection[Side],
) -> list[TurningPoint]:
    """Decisions teach more than dice, and one's own more than the computer's."""

    def weight(point: TurningPoint) -> float:
        return abs(point.swing) * (0.3 if point.kind == "dice" else 1 if point.side in people else 0.5)

    swings = sorted(
        (roll for roll in rolls if roll.rarity <= _UNUSUAL and abs(roll.swing) >= _LEAST_SWING),
        key=weight,
        reverse=True,
    )
    points = [best] if best else []
    dice = swings[: max(1, _FEWEST_POINTS - len(points) - len(mistakes))]
    points += sorted([*mistakes, *dice], key=weight, reverse=True)[: _MOST_POINTS - len(points)]
    return sorted(points, key=lambda point: (point.number, point.kind == "dice"))

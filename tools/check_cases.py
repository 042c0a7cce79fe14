"""Put each position of a file of rule cases to the engine, and list the wrong answers.

    python tools/check_cases.py tests/tools/rule-cases.json

Exits 1 if any answer is wrong, and 2 if the file cannot be used. docs/engine.md describes the format.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, Field, StrictBool, StrictFloat, ValidationError

from redwinter.engine import (
    Assault,
    Attack,
    Command,
    Fire,
    Game,
    IllegalCommand,
    Move,
    Pass,
    Recover,
    Shot,
    Support,
    hex_name,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.board import NEIGHBOURS, Hex
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.combat import may_attack_hex, possible_attackers
from redwinter.engine.queries.counters import COUNTERS, SIDES, Counter, Side
from redwinter.engine.queries.fire import seen_from
from redwinter.engine.queries.movement import Mover, is_in_supply, may_move_together
from redwinter.engine.queries.scenarios import decode_text
from redwinter.engine.state import Phase

Answer = StrictBool | StrictFloat | str | None
Units = Annotated[tuple[str, ...], Field(min_length=1)]
E = TypeVar("E", bound=ev.Event)


class CaseUnit(BaseModel):
    id: str
    hex: Hex
    reduced: bool = False


class Position(BaseModel):
    turn: int
    phasing: Side
    units: list[CaseUnit]
    dug_in: list[Hex] = []
    bonfires: list[Hex] = []

    def game(self, phase: Phase, side: Side) -> Game:
        """As the side's phase begins. A counter without a hex is off-map artillery, or due to enter."""
        places: dict[Side, dict[str, str]] = {s: defaultdict(str) for s in SIDES}
        for unit in self.units:
            counter = _counter(unit.id)
            off_map = "support" if counter.kind == "artillery" else f"turn {self.turn}"
            places[counter.side][hex_name(unit.hex) if unit.hex else off_map] += (
                f" {unit.id}{'-' * unit.reduced}"
            )
        # A marker that nobody holds is gone (14.4, 16.2).
        held = {u.hex: _counter(u.id).side for u in self.units if _counter(u.id).is_combat_unit}
        return position(
            self.turn,
            places["soviet"],
            places["finnish"],
            phase=phase,
            phasing=side,
            dug_in=" ".join(hex_name(h) for h in self.dug_in if h in held),
            bonfires=" ".join(hex_name(h) for h in self.bonfires if held.get(h) == "soviet"),
        )

    def side_of(self, ids: Sequence[str]) -> Side:
        for id_ in ids:
            if all(unit.id != id_ for unit in self.units):
                raise ValueError(f"{id_} is not in the position")
        return _counter(ids[0]).side


class MoveCost(BaseModel):
    kind: Literal["move_cost"]
    units: Units
    to: Hex

    def answer(self, at: Position) -> Answer:
        game = at.game("action", at.side_of(self.units))
        route = _mover(game, self.units).routes().get(self.to)
        if route is None or not route.path:
            return route and 0
        moves = game.submit(Move(self.units, route.path))
        # A question on the way, such as where Pajari goes, holds up the rest of the move.
        while (decision := game.decision) and decision.kind != "action":
            moves += game.submit(decision.default)
        return sum(event.cost for event in moves if isinstance(event, ev.Moved)) / 2


class Sight(BaseModel):
    kind: Literal["sight"]
    origin: Hex = Field(alias="from")
    to: Hex

    def answer(self, at: Position) -> Answer:
        # No unit blocks a spotting line, so any spotter will do.
        view = position(at.turn, {hex_name(self.origin): "1/1/609"}).view(None)
        return self.to == self.origin or self.to in seen_from(view, self.origin)


class Supply(BaseModel):
    kind: Literal["supply"]
    unit: str

    def answer(self, at: Position) -> Answer:
        side = at.side_of((self.unit,))
        view = at.game("action", side).view(None)
        hex_ = view.units[self.unit].hex
        return is_in_supply(view, side, hex_) if hex_ else None


class Fight(BaseModel):
    kind: Literal["combat", "assault"]
    attackers: Units
    target: Hex

    def answer(self, at: Position) -> Answer:
        game = at.game("combat" if self.kind == "combat" else "action", at.side_of(self.attackers))
        if self.kind == "combat":
            game.submit(Attack(self.attackers, self.target))
        else:
            ways = [way for h, way in _mover(game, self.attackers).assaults() if h == self.target]
            path = min(ways, key=lambda way: (bool(way.path), way.cost)).path if ways else ()
            game.submit(Assault(self.attackers, path, self.target))
        return _next_roll(game, ev.Fought).odds.column


class Firing(BaseModel):
    kind: Literal["fire"]
    unit: str
    target: Hex

    def answer(self, at: Position) -> Answer:
        """In defensive support if the target's side is phasing and can attack; otherwise on its own."""
        side = at.side_of((self.unit,))
        if side != at.phasing and (attack := next(self._attacks(at), None)):
            game = at.game("combat", at.phasing)
            game.submit(attack)
            game.submit(Support((Shot(self.unit, self.target),)))
        else:
            game = at.game("combat", side)
            game.submit(Fire(self.unit, self.target))
        return total_of(_next_roll(game, ev.Fired).modifiers)

    def _attacks(self, at: Position) -> Iterator[Command]:
        """The Combats open to the target hex, one against the firer's own hex last."""
        view = at.game("combat", at.phasing).view(None)
        for hex_ in sorted(NEIGHBOURS[self.target], key=lambda h: h == view.units[self.unit].hex):
            ids = tuple(u.id for u in possible_attackers(view, hex_) if u.hex == self.target)
            if ids and view.phase == "combat" and not may_attack_hex(view, hex_):
                yield Attack(ids, hex_)


class Recovery(BaseModel):
    kind: Literal["recovery"]
    unit: str

    def answer(self, at: Position) -> Answer:
        game = at.game("action", at.side_of((self.unit,)))
        game.submit(Recover(self.unit))
        return total_of(_next_roll(game, ev.Rolled).modifiers)


class Case(Position):
    rule: str = ""
    ask: MoveCost | Sight | Supply | Fight | Firing | Recovery = Field(discriminator="kind")
    answer: Answer
    why: str = ""


def _counter(id_: str) -> Counter:
    if id_ not in COUNTERS:
        raise ValueError(f"there is no counter {id_!r}")
    return COUNTERS[id_]


def _mover(game: Game, ids: tuple[str, ...]) -> Mover:
    view = game.view(None)
    units = [view.units[id_] for id_ in ids]
    if refusal := may_move_together(view, units):
        raise IllegalCommand.of(refusal)
    return Mover(view, units)


def _next_roll(game: Game, kind: type[E]) -> E:
    """Decline support and AT fire, and roll the dice that follow."""
    while (decision := game.decision) and decision.kind != "dice":
        game.submit(decision.default if decision.refusal(Pass()) else Pass())
    return next(event for event in roll(game, 2) if isinstance(event, kind))


def fault_in(data: object) -> str | None:
    """What is wrong with the engine's answer to one case, or with the case; None if nothing is."""
    note = ""
    try:
        case = Case.model_validate(data)
        try:
            given = case.ask.answer(case)
        except IllegalCommand as refusal:
            given, note = None, f": {refusal}"
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the case"
        return f"cannot be asked: {place}: {first['msg'].removeprefix('Value error, ')}"
    except ValueError as error:
        return f"cannot be asked: {error}"
    if given == case.answer and isinstance(given, bool) == isinstance(case.answer, bool):
        return None
    why = f"\n    {case.rule} {case.why}".rstrip()
    return f"expected {_text(case.answer)}, the engine gives {_text(given)}{note}{why}"


def _text(answer: Answer) -> str:
    return f"{answer:g}" if isinstance(answer, float) else json.dumps(answer)


def read_cases(path: Path) -> list[Any]:
    """Raises ValueError, with the cause, if the file holds no list of cases."""
    try:
        cases = json.loads(decode_text(path.read_bytes()))
    except OSError as error:
        raise ValueError(f"it cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not valid JSON: {error}") from None
    if not isinstance(cases, list) or not cases:
        raise ValueError("it must be a list of one or more cases")
    return cases


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check rule cases against the engine.")
    parser.add_argument(
        "file", type=Path, help="a JSON list of positions, each with a question and its answer"
    )
    path = parser.parse_args(arguments).file
    try:
        cases = read_cases(path)
    except ValueError as error:
        print(f"{path}: {error}", file=sys.stderr)
        return 2
    wrong = 0
    for number, case in enumerate(cases, 1):
        if fault := fault_in(case):
            name = case.get("id") if isinstance(case, dict) else None
            print(f"{name or f'case {number}'}: {fault}")
            wrong += 1
    print(f"{len(cases) - wrong} of {len(cases)} right, {wrong} wrong")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())

"""What the Finns note as their setup or Combat phase ends (H1, H2, H8). Each note is a quiet point."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar

from redwinter.engine import events as ev
from redwinter.engine.board.hexes import Hex, distance
from redwinter.engine.board.plain import plain
from redwinter.engine.commands import Command, LayWire, MineIce, PlaceTeeth, PlanBarrages
from redwinter.engine.options import MINED_ICE, OBSTACLES, PLANNED_BARRAGES
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules.mined_ice import LEAST_UNITS
from redwinter.engine.rules.obstacles import WIRE_HEXES
from redwinter.engine.rules.planned_barrages import batteries_to_plan
from redwinter.engine.sequence.machine import DecisionStep, Transaction
from redwinter.engine.sequence.turn import end_combat, end_setup
from redwinter.engine.setup.notes import GROUND_FOR, hexes_to_note
from redwinter.engine.state import HouseNote, Shot, State

_LISTED = 12


def close_phase(txn: Transaction) -> None:
    """End a setup or Combat phase; if it is the Finns', once they have noted what they must."""
    state = txn.state
    if state.config.has_noted_hexes and state.phasing == "finnish":
        rules: dict[HouseNote, str] = {"mine": MINED_ICE, "wire": OBSTACLES, "teeth": OBSTACLES}
        due = [
            kind
            for kind, rule in rules.items()
            if state.phase == "setup" and state.uses(rule) and hexes_to_note(state, kind)
        ]
        if batteries_to_plan(state):
            due.append("barrages")
        if due:
            txn.emit(ev.NotesDue(tuple(due)))
            return
    _go_on(txn)


def _go_on(txn: Transaction) -> None:
    (end_setup if txn.state.phase == "setup" else end_combat)(txn)


@plain
class _Note(DecisionStep):
    kind: ClassVar[HouseNote]

    def forced(self, state: State) -> Command | None:
        return None

    def resolve(self, txn: Transaction, command: Command) -> None:
        match command:
            case MineIce(hex_, least):
                txn.emit(ev.IceMined(hex_, least))
            case LayWire(hexes):
                txn.emit(ev.WireLaid(tuple(sorted(hexes))))
            case PlaceTeeth(hex_):
                txn.emit(ev.TeethPlaced(hex_))
            case PlanBarrages(shots):
                order = batteries_to_plan(txn.state)
                txn.emit(ev.BarragesPlanned(tuple(sorted(shots, key=lambda shot: order.index(shot.unit)))))
        txn.emit(ev.NotesDue(txn.state.house.due[1:]))
        if not txn.state.house.due:
            _go_on(txn)

    def _between_the_lines(self, state: State) -> list[Hex]:
        """The hexes that may be noted, those on the short ways from the Soviets to the Finns first."""
        finns = list(state.stacks["finnish"]) or state.config.sides["finnish"].sources
        soviets = list(state.stacks["soviet"]) or state.config.sides["soviet"].sources

        def detour(hex_: Hex) -> tuple[bool, int, int, Hex]:
            near = min(distance(hex_, h) for h in finns)
            return not near, near + min(distance(hex_, h) for h in soviets), near, hex_

        return sorted(hexes_to_note(state, self.kind), key=detour)

    def _may_note(self, state: State, hex_: Hex) -> Refusal | None:
        if hex_ not in state.config.hexes:
            return Refusal(self.rule, "note_out_of_play", hex=hex_)
        if hex_ not in hexes_to_note(state, self.kind):
            return Refusal(self.rule, "note_near_soviets", hex=hex_)
        return None


@plain
class NoteMine(_Note):
    kind = "mine"
    rule = MINED_ICE

    def prompt(self, state: State) -> str:
        return "Note the mined lake hex, and the fewest Soviet units worth the charge."

    def options(self, state: State) -> Iterator[Command]:
        return (MineIce(h, least) for h in self._between_the_lines(state)[:_LISTED] for least in LEAST_UNITS)

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, MineIce):
            return self.out_of_turn(state)
        if command.hex not in GROUND_FOR["mine"]:
            return Refusal(MINED_ICE, "mine_not_on_ice")
        if command.least not in LEAST_UNITS:
            return Refusal(MINED_ICE, "mine_count", most=LEAST_UNITS[-1])
        return self._may_note(state, command.hex)


@plain
class NoteWire(_Note):
    kind = "wire"
    rule = OBSTACLES

    def prompt(self, state: State) -> str:
        return "Note the roadless forest or suo hexes that have wire under the drifts."

    def options(self, state: State) -> Iterator[Command]:
        hexes, count = self._between_the_lines(state)[:_LISTED], wire_to_lay(state)
        return (LayWire(tuple(hexes[n : n + count])) for n in range(len(hexes) - count + 1))

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, LayWire):
            return self.out_of_turn(state)
        for hex_ in command.hexes:
            if hex_ not in GROUND_FOR["wire"]:
                return Refusal(OBSTACLES, "wire_ground")
            if refusal := self._may_note(state, hex_):
                return refusal
        if not len(command.hexes) == len(set(command.hexes)) == wire_to_lay(state):
            return Refusal(OBSTACLES, "wire_count", count=wire_to_lay(state))
        return None


def wire_to_lay(state: State) -> int:
    return min(WIRE_HEXES, len(hexes_to_note(state, "wire")))


@plain
class NoteTeeth(_Note):
    kind = "teeth"
    rule = OBSTACLES

    def prompt(self, state: State) -> str:
        return "Put the dragon's teeth on a road hex. The Soviets will see them."

    def options(self, state: State) -> Iterator[Command]:
        return map(PlaceTeeth, self._between_the_lines(state))

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, PlaceTeeth):
            return self.out_of_turn(state)
        if command.hex not in GROUND_FOR["teeth"]:
            return Refusal(OBSTACLES, "teeth_off_road")
        return self._may_note(state, command.hex)


@plain
class NoteBarrages(_Note):
    kind = "barrages"
    rule = PLANNED_BARRAGES

    def prompt(self, state: State) -> str:
        return "Note a hex for each battery. Until you note again it fires only there, or next to it."

    def options(self, state: State) -> Iterator[Command]:
        """The default keeps each hex that is noted already."""
        hexes, batteries = self._between_the_lines(state)[:_LISTED], batteries_to_plan(state)
        noted = {shot.unit: shot.target for shot in state.house.barrages}
        plans = [[Shot(id_, noted.get(id_, hexes[0])) for id_ in batteries]]
        plans += ([Shot(id_, hex_) for id_ in batteries] for hex_ in hexes)
        return map(PlanBarrages, dict.fromkeys(map(tuple, plans)))

    def sample(self, state: State, rng: Random) -> Command:
        hexes = sorted(state.stacks["soviet"] or state.config.hexes)
        return PlanBarrages(tuple([Shot(id_, rng.choice(hexes)) for id_ in batteries_to_plan(state)]))

    def check(self, state: State, command: Command) -> Refusal | None:
        if not isinstance(command, PlanBarrages):
            return self.out_of_turn(state)
        batteries = batteries_to_plan(state)
        if sorted(shot.unit for shot in command.shots) != sorted(batteries):
            return Refusal(PLANNED_BARRAGES, "plan_each_battery", units=", ".join(batteries))
        return next(filter(None, (self._may_note(state, shot.target) for shot in command.shots)), None)


NOTE_STEPS: dict[HouseNote, DecisionStep] = {
    step.kind: step("finnish") for step in (NoteMine, NoteWire, NoteTeeth, NoteBarrages)
}

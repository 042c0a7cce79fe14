"""Positions in one line, for tests and for checking disputed rules. Internal to the project.

game = position(turn=9, soviet={"K15": "1/1/609 2/1/609-"}, finnish={"J16": "MG/1/JR16a"}, phase="combat")
game.submit(Attack(("1/1/609", "2/1/609"), "J16"))
roll(game, 7)
"""

from collections.abc import Iterable, Mapping
from typing import Final, get_args

from redwinter.engine import events as ev
from redwinter.engine.board.counters import COUNTERS, SIDES, Side
from redwinter.engine.board.hexes import HEXES, Hex, hex_name, parse_hex
from redwinter.engine.board.track import LAST_TURN
from redwinter.engine.commands import EnterDice
from redwinter.engine.config import GameConfig
from redwinter.engine.details import DiceDetails
from redwinter.engine.game import Game, read_options
from redwinter.engine.loading.files import load_scenario
from redwinter.engine.record import Record
from redwinter.engine.rules.arrivals import arrival_of
from redwinter.engine.scenario.areas import area
from redwinter.engine.scenario.format import Army, Reinforcement, Scenario, SpecialRules
from redwinter.engine.scenario.names import unknown
from redwinter.engine.sequence.machine import Transaction
from redwinter.engine.sequence.turn import BeginPhase
from redwinter.engine.sequence.upkeep import look_around, note_advance, update_control
from redwinter.engine.state import Fact, Mark, Phase, State, Status

BARE_MAP: Final = Scenario(
    id="position",
    title="A position",
    first_turn=1,
    last_turn=LAST_TURN,
    rules=SpecialRules(armor_for_sale=True, provisional_company=True, first_raid_bonus=True),
    finnish=Army(ammo_from_track=True),
    soviet=Army(ammo_from_track=True),
)
"""The whole map and turn track, with no morale collapse, change of stance or victory terms."""

_BOXES: Final[dict[str, Status]] = {status: status for status in get_args(Status)}


def position(
    turn: int = 9,
    soviet: Mapping[str, str] | None = None,
    finnish: Mapping[str, str] | None = None,
    *,
    phase: Phase = "action",
    phasing: Side = "soviet",
    options: Iterable[str] = (),
    scenario: Scenario | str = BARE_MAP,
    dug_in: str = "",
    digging_in: str = "",
    bonfires: str = "",
    soviet_holds: str = "",
    marks: Mapping[Mark, str] | None = None,
    facts: Iterable[Fact] = (),
    ammo: int = 10,
    stance_turn: int | None = None,
    events: Iterable[ev.Event] = (),
    seed: int = 0,
    own_dice: bool = True,
) -> Game:
    """A game as this Reset, Action or Combat phase begins, with these counters and no others.

    A side maps places to ids; an id that ends in "-" is reduced. A place is a hex, a box ("support" for
    off-map artillery, "dead_pool", "eliminated"), or the turn track: "turn 11", or "turn 11 at X1".
    The units in `bonfires` have built them; those `digging_in` began a turn ago. `events` are applied last.
    As in any game, a phase with nothing to do passes at once. Raises ValueError if it is no position.
    """
    scenario = load_scenario(scenario) if isinstance(scenario, str) else scenario
    if not scenario.first_turn <= turn <= scenario.last_turn:
        raise ValueError(f"there is no turn {turn}")
    chosen = read_options(options)
    txn = Transaction(State.before_setup(GameConfig(scenario, chosen)), ())
    txn.emit(ev.PhaseBegan(max(scenario.first_turn, turn - 1), "setup", phasing))
    for side, places in zip(SIDES, (soviet, finnish), strict=True):
        txn.emit(ev.AmmoChanged(side, ammo, "setup"))
        for place, units in (places or {}).items():
            _put(txn, side, place, units)
    _put_markers(txn, dug_in, digging_in, bonfires)
    held = area(scenario.soviet_control).union(hexes(soviet_holds))
    txn.emit(ev.ControlChanged("soviet", tuple(sorted(held))))
    update_control(txn, HEXES)
    for hex_ in txn.state.stacks["soviet"]:
        note_advance(txn, hex_)
    for fact in facts:
        txn.emit(ev.Noted(fact))
    if shift_turn := stance_turn or scenario.rules.stance_shift_turn:
        txn.emit(ev.StanceChanged(shift_turn))
    BeginPhase(turn, phase, phasing).run(txn)
    look_around(txn)
    for mark, ids in (marks or {}).items():
        txn.emit(ev.Marked(tuple(ids.split()), mark))
    return Game.resume(Record(scenario, tuple(sorted(chosen)), seed, 0, [*txn.events, *events]), own_dice)


def hexes(names: str) -> tuple[Hex, ...]:
    """ "O22 O23" as a path."""
    return tuple(map(parse_hex, names.split()))


def roll(game: Game, *totals: int) -> list[ev.Event]:
    """Answer the next rolls, of one die or of two, with these totals."""
    events = []
    for total in totals:
        due = game.decision.details if game.decision else None
        if not isinstance(due, DiceDetails):
            raise ValueError(f"no roll is due for the {total}: {game.decision}")
        events += game.submit(EnterDice((total,) if due.count == 1 else (total // 2, total - total // 2)))
    return events


def _put(txn: Transaction, side: Side, place: str, units: str) -> None:
    for word in units.split():
        id_ = word.removesuffix("-")
        if id_ not in COUNTERS or COUNTERS[id_].side != side:
            ids = [c.id for c in COUNTERS.values() if c.side == side]
            raise ValueError(unknown(f"{side.title()} counter", id_, ids))
        if txn.state.units[id_].status != "absent":
            raise ValueError(f"{id_} is given twice")
        if word != id_:
            txn.emit(ev.Flipped(id_, True, "setup"))
        if place in _BOXES:
            txn.emit(ev.SetAside(side, (id_,), _BOXES[place], "setup"))
        elif place.startswith("turn "):
            turn, _, entry = place.removeprefix("turn ").partition(" at ")
            listed = Reinforcement(turn=int(turn), units=(id_,), entry=entry or None)
            arrival = arrival_of(txn.state, id_, listed.turn, listed)
            txn.emit(ev.SetAside(side, (id_,), "waiting", "setup", arrival))
        else:
            txn.emit(ev.Placed(side, (id_,), parse_hex(place), "setup"))


def _put_markers(txn: Transaction, dug_in: str, digging_in: str, bonfires: str) -> None:
    for hex_ in hexes(f"{dug_in} {digging_in}"):
        if not (stack := txn.state.combat_units_at(hex_)):
            raise ValueError(f"nobody is in {hex_name(hex_)} to hold its marker")
        txn.emit(ev.Dug(stack[0].side, hex_, hex_ in hexes(dug_in)))
    for hex_ in hexes(bonfires):
        if not (builders := txn.state.stacks["soviet"].get(hex_)):
            raise ValueError(f"no Soviet unit is in {hex_name(hex_)} to have built its Bonfire")
        txn.emit(ev.Marked(builders, "sheltered"))
        txn.emit(ev.BonfireChanged(hex_, True))

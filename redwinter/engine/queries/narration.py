"""The log: events in words, with enough figures to recompute every result by hand."""

from collections.abc import Iterable, Sequence
from string import digits
from typing import Final, Literal, NamedTuple

from redwinter.engine import changes as ch
from redwinter.engine import events as ev
from redwinter.engine.board.charts import mp_text
from redwinter.engine.board.counters import COUNTERS, HIDDEN, PEOPLE, Side
from redwinter.engine.board.hexes import hex_name
from redwinter.engine.board.terrain import describe_hex
from redwinter.engine.board.track import TURNS
from redwinter.engine.rules.tank_hunters import HuntResult, hunt_result
from redwinter.engine.rules.uneven_units import quality_of
from redwinter.engine.scenario.wording import counted
from redwinter.engine.state import Fact, Factor, Mark, Odds, Phase, total_of
from redwinter.engine.victory.score import vp_text

LogTone = Literal["heading", "plain", "detail", "loss", "gain", "notice"]

PHASE_NAMES: Final[dict[Phase, str]] = {
    "setup": "Setup",
    "reset": "Upkeep (Reset)",
    "action": "Action",
    "combat": "Combat",
    "sub_zero": "Sub-Zero",
    "victory": "Victory check",
}
FIGHT_NAMES: Final = {"combat": "Combat", "assault": "Assault", "raid": "Night Raid"}
_FACTS: Final[dict[Fact, str]] = {
    "collapsed": "Soviet morale collapses (17.0.4).",
    "soviet_main_road": "The Soviets hold the whole main road.",
    "finnish_main_road": "The Finns hold the whole main road.",
}
_MARKS: Final[dict[Mark, str]] = {
    "lmg": "{}: equipped with captured LMGs (20.4)",
    "feasting": "{}: at the sausage stew, and will lose the next action (20.8)",
    "deserted": "{}: off post, so no attack or fire this turn (17.2)",
    "sheltered": "{}: sheltered by a Bonfire (16.2)",
    "bogged": "{} is stuck, and misses its next Action phase (H2)",
    "jammed": "{}: a log jams the tracks, and it never moves again (H7)",
}
_ASIDE: Final[dict[ev.Why, str]] = {
    "arrival": "{}: now available",
    "exit": "{}: left the map (4.2)",
    "retreat": "{}: retreated off the map, for good (4.2)",
    "rebuilt": "{}: rebuilt, to enter from turn {} (13.2.1)",
    "committed": "{}: committed (12.1.4)",
    "captured": "{} is captured (12.3.1)",
    "diverted": "{}: entry blocked; may come by a nearby edge hex next turn (13.1)",
    "withdrawn": "{}: no longer called for",
    "fell_back": "{}: no room, so back off the map until turn {} (6.0)",
}
_PLACED: Final[dict[ev.Why, str]] = {
    "rebuilt": "{} is rebuilt in {} (13.2.1)",
    "raised": "Pajari raises {} in {} (12.8)",
    "displaced": "{} slips away to {} (12.3.1)",
    "fell_back": "{}: no room, so back to {} (6.0)",
    "mine": "{}: back from the open water, to {} (H1)",
}
TESTS: Final[dict[ev.Test, tuple[str, str, str]]] = {
    "recovery": ("Recovery", "recovers", "fails"),
    "anti_tank": ("AT fire", "hit", "miss"),
    "sub_zero": ("Sub-zero roll", "safe", "loses a step"),
    "raid": ("Raid roll", "finds the camp", "lost in the dark"),
    "lmgs": ("LMG capture", "captured", "none found"),
    "lost": ("Finding the way", "goes on", "lost"),
    "heart": ("Pajari's heart", "holds", "fails"),
    "escape": ("Escape", "gets away", "captured"),
    "return": ("Turns away", "", ""),
    "mine": ("Mined ice", "the ice breaks", "a dud"),
    "obstacle": ("Obstacle", "halts", "stuck"),
    "quality": ("First fight", "", ""),
    "hunt": ("Tank hunt", "", ""),
}
"""For each small table: its name, and the words for passing and failing."""
QUALITIES: Final[dict[Mark, str]] = {"strong": "strength +1", "ordinary": "as printed", "weak": "strength −1"}
HUNT_RESULTS: Final[dict[HuntResult, str]] = {
    "burnt": "it burns, and loses a step",
    "jammed": "its tracks are jammed",
    "nothing": "no effect",
    "hunters_lose": "the hunters lose a step",
}
MARKER_NAMES: Final[dict[ch.HexMarker, str]] = {
    "digging_in": "Digging In",
    "dug_in": "Dug-In",
    "bonfire": "Bonfire",
}
_BOXES: Final[dict[ch.Box, str]] = {
    "dead_pool": "to the Dead Pool",
    "eliminated": "eliminated for good",
    "removed": "out of the game, as no loss",
}


class LogLine(NamedTuple):
    text: str
    tone: LogTone
    side: Side | None
    event: int
    """The number in the history of the last event that the line tells of."""


def describe_turn(turn: int) -> str:
    """ "Dec 8 · 13:30 · Day"."""
    return f"Dec {TURNS[turn].day} · {TURNS[turn].time} · {TURNS[turn].light.title()}"


def name_units(ids: Sequence[str]) -> str:
    """A list of units, with a whole battalion under its own name."""
    names = []
    for id_ in ids:
        battalion = COUNTERS[id_].battalion if id_ in COUNTERS else ""
        whole = (
            battalion and all(c.id in ids for c in COUNTERS.values() if c.battalion == battalion)
            if len(ids) > 2
            else False
        )
        names.append(battalion if whole else "hidden units" if id_.startswith(HIDDEN) else id_)
    return ", ".join(dict.fromkeys(names)) or "hidden units"


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def shift_text(columns: int) -> str:
    """2 is "2 columns up (2R)", toward the attacker; -1 is "1 column down (1L)"."""
    count, (way, letter) = abs(columns), ("up", "R") if columns > 0 else ("down", "L")
    return f"{count} column{'s' * (count > 1)} {way} ({count}{letter})" if columns else "no shift"


def fire_result(event: ev.Fired) -> str:
    return effect_text(event.effect, event.kind == "friction")


def effect_text(effect: int, friction: bool = False) -> str:
    if friction:
        return f"halt or lose {effect}" if effect else "no effect"
    return ("no effect", "Suppressed", "Suppressed, 1 step", "Suppressed, 2 steps")[effect]


def roll_result(event: ev.Rolled) -> str:
    if event.test == "quality":
        return QUALITIES[quality_of(event.side, event.dice[0])]
    if event.test == "hunt":
        return HUNT_RESULTS[hunt_result(event.dice[0], event.modifiers)]
    _, passed, failed = TESTS[event.test]
    total = sum(event.dice) + total_of(event.modifiers)
    return (passed if event.passed else failed) or counted(total, "turn")


def roll_sum(dice: Sequence[int], modifiers: Sequence[Factor]) -> str:
    parts = [
        f"rolls {'+'.join(map(str, dice))}",
        *(f"{signed(f.value)} {f.label.lstrip(digits).strip()}" for f in modifiers),
    ]
    total = sum(dice) + total_of(modifiers)
    return ", ".join(parts) + (f" = {total}" if modifiers or len(dice) > 1 else "")


def strength_sum(factors: Sequence[Factor]) -> str:
    """ "5 (1/1/609) + 4 (MG/1/609) - 4 (from the ice or across a bridge)"."""
    terms = (
        f"{'−' if f.value < 0 else '+'} {abs(f.value)}\N{NBSP}({name_units([f.label])})" for f in factors
    )
    return " ".join(terms).removeprefix("+ ") or "none"


def describe_change(change: ch.Change) -> str:
    """An umpire's change, in words that fit it both asked for and made."""
    match change:
        case ch.PutCounters(units, hex_):
            return f"{name_units(units)} {f'to {hex_name(hex_)}' if hex_ else 'available again'}"
        case ch.FlipCounters(units, reduced):
            return f"{name_units(units)} {'reduced' if reduced else 'back to full strength'}"
        case ch.RemoveCounters(units, box):
            return f"{name_units(units)} {_BOXES[box]}"
        case ch.ReadyCounters(units):
            return f"{name_units(units)} may act and fire again"
        case ch.SetHexMarker(hex_, marker, on):
            return f"{MARKER_NAMES[marker]} marker {'placed in' if on else 'taken from'} {hex_name(hex_)}"
        case ch.SetControl(hex_, side):
            return f"the {PEOPLE[side]} control {hex_name(hex_)}"
        case ch.SetAmmo(side, ammo):
            return f"{side.title()} 76mm ammo set to {ammo}"
        case ch.AddVps(side, vps):
            amount = f"{vp_text(abs(vps))} VP{'s' * (abs(vps) > 1)}"
            return f"the {PEOPLE[side]} {'gain' if vps > 0 else 'lose'} {amount}"


def _odds_lines(odds: Odds) -> list[str]:
    attack, defence = odds.strengths
    lines = [
        f"attack {attack} = {strength_sum(odds.attack)}",
        f"defence {defence} = {strength_sum(odds.defence)}",
    ]
    shifts = "".join(f", {f.label} {shift_text(f.value)}" for f in odds.shifts)
    return [*lines, f"{odds.ratio}{shifts} → column {odds.column} (8.3)"]


class Log:
    """Lines for a run of events. The hexes of one move share a line."""

    def __init__(self, events: Iterable[tuple[int, ev.Event]] = ()) -> None:
        self.lines: list[LogLine] = []
        self._journey: list[ev.Moved] = []
        self._heading: LogLine | None = None
        for index, event in events:
            self.add(index, event)

    def add(self, index: int, event: ev.Event) -> None:
        if isinstance(event, ev.Moved):
            self._travel(index, event)
            return
        side: Side | None = getattr(event, "side", None)
        lines = [LogLine(text, tone, side, index) for text, tone in _tell(event)]
        if isinstance(event, ev.PhaseBegan) and event.phase in ("setup", "reset", "victory"):
            self._heading = lines[0]  # shown only if something happens under it
        elif isinstance(event, ev.PhaseBegan):
            self._heading = None
            self.lines += lines
        elif lines:
            self.lines += [self._heading, *lines] if self._heading else lines
            self._heading = None
        if lines or isinstance(event, ev.ActionTaken):
            self._journey = []

    def cut(self, index: int) -> None:
        """Forget the lines of the events from this one on, which have been undone."""
        while self.lines and self.lines[-1].event >= index:
            self.lines.pop()
        self._journey, self._heading = [], None

    def _travel(self, index: int, step: ev.Moved) -> None:
        last = self._journey[-1] if self._journey else None
        if last and (last.units, last.hex, last.gait) == (step.units, step.origin, step.gait):
            self.lines.pop()
            self._journey.append(step)
        else:
            self._journey = [step]
        first, cost = self._journey[0], sum(moved.cost for moved in self._journey)
        hexes = [hex_name(h) for h in (first.origin, *(moved.hex for moved in self._journey)) if h]
        way = " → ".join(hexes if len(hexes) <= 2 else (hexes[0], hexes[-1]))
        by = f" by {' '.join(hexes[1:-1])}" if len(hexes) > 2 else ""
        verb = step.gait if first.origin else "enter"
        text = f"{name_units(step.units)}: {verb} {way}{by}" + (f", {mp_text(cost)} MP" if cost else "")
        self.lines.append(
            LogLine(
                text[0].upper() + text[1:], "plain" if step.gait == "move" else "detail", step.side, index
            )
        )


def _tell(event: ev.Event) -> list[tuple[str, LogTone]]:
    return _tell_fight(event) or _tell_unit(event) or _tell_game(event) or _tell_house(event)


def _tell_fight(event: ev.Event) -> list[tuple[str, LogTone]]:
    match event:
        case ev.FightBegan():
            return [
                (
                    (
                        f"{FIGHT_NAMES[event.kind]} at {describe_hex(event.target)} "
                        f"by {name_units(event.attackers)}"
                    ),
                    "notice",
                )
            ]
        case ev.Fired():
            what = {
                "own": "fires at",
                "support": "supports, at",
                "friction": "gives Friction Fire at",
                "stray": "strays onto",
            }
            roll = f"{roll_sum(event.dice, event.modifiers)}: {fire_result(event)}"
            return [
                (f"{event.unit} {what[event.kind]} {hex_name(event.target)}", "plain"),
                (f"{roll} (10.4)", "detail"),
            ]
        case ev.Fought():
            roll = f"The attack at {event.odds.column} {roll_sum(event.dice, ())}"
            result = "{}: attacker {}, defender {}".format(roll, *event.result)
            lines = _odds_lines(event.odds)
            lines += ["the Hotel absorbs one loss (5.2.5)"] * bool(event.odds.hotel and event.result[1])
            return [(result, "plain"), *((line, "detail") for line in lines)]
        case ev.Rolled():
            who = " at ".join(event.units) if event.test in ("anti_tank", "hunt") else name_units(event.units)
            need = f", needs {event.target}" if event.target else ""
            where = f" in {hex_name(event.hex)}" if event.hex else ""
            roll = f"{roll_sum(event.dice, event.modifiers)}{need}: {roll_result(event)}"
            return [(f"{TESTS[event.test][0]}: {who}{where}", "plain"), (roll, "detail")]
        case ev.Halted():
            return [(f"halted in {hex_name(event.hex)} by {event.reason} ({event.rule})", "detail")]
        case ev.Overran():
            return [
                (f"overrun: {mp_text(event.spent)} MP spent, and the armor may move on (12.1.2)", "detail")
            ]
    return []


def _tell_unit(event: ev.Event) -> list[tuple[str, LogTone]]:
    match event:
        case ev.Flipped(why="replacement" | "recovery"):
            return [
                (
                    f"{event.unit} is back to full strength"
                    + " by replacements (13.2)" * (event.why == "replacement"),
                    "gain",
                )
            ]
        case ev.Flipped() if event.why not in ("setup", "rebuilt"):
            toll = " in a zone of control (8.5.2.2)" * (event.why == "retreat")
            return [(f"{'a hidden unit' if event.unit == HIDDEN else event.unit} is reduced{toll}", "loss")]
        case ev.Eliminated():
            return [
                (
                    (
                        f"{event.unit} is eliminated, "
                        f"{'to the Dead Pool' if event.dead_pool else 'for good'} (8.6)"
                    ),
                    "loss",
                )
            ]
        case ev.Placed() if event.why in _PLACED:
            return [(_PLACED[event.why].format(name_units(event.units), hex_name(event.hex)), "plain")]
        case ev.SetAside() if event.why != "setup":
            turn = event.arrival.turn if event.arrival else 0
            text = _ASIDE.get(event.why) or ("{}: back on turn {}" if turn else "{}: out of the game")
            return [(text.format(name_units(event.units), turn), "plain")]
        case ev.Marked() if event.on and event.mark in _MARKS:
            return [(_MARKS[event.mark].format(name_units(event.units)), "plain")]
        case ev.BrokeDown():
            return [(f"{event.unit} breaks down into platoons (20.2)", "plain")]
        case ev.Regrouped():
            return [(f"{event.unit} re-forms from its platoons (20.2)", "plain")]
        case ev.Dug():
            return [
                (f"{hex_name(event.hex)}: {'Dug-In' if event.finished else 'Digging In'} (14.2)", "plain")
            ]
    return []


def _tell_game(event: ev.Event) -> list[tuple[str, LogTone]]:
    match event:
        case ev.PhaseBegan():
            whose = "" if event.phase in ("sub_zero", "victory") else f"{event.side.title()} "
            when = "" if event.phase == "setup" else f"Turn {event.turn} · "
            return [(f"{when}{whose}{PHASE_NAMES[event.phase]}", "heading")]
        case ev.PhasePassed():
            return [("nothing to do: the phase passes", "detail")]
        case ev.Noted() if event.fact in _FACTS:
            return [(_FACTS[event.fact], "notice")]
        case ev.StanceChanged():
            return [(f"The Finns change stance: they move first from turn {event.turn} (17.1).", "notice")]
        case ev.BidPaid():
            return [
                (f"The {PEOPLE[event.side]} receive the winning bid, {event.vps} VPs (17.0.2).", "notice")
            ]
        case ev.TimeCalled():
            return [(f"Time is up: turn {event.last_turn} is the last.", "notice")]
        case ev.TakenBack():
            return [("Taken back past a roll, a reveal or the other side's decision.", "notice")]
        case ev.Umpired():
            return [(f"Umpire, for the {PEOPLE[event.by]}: {describe_change(event.change)}.", "notice")]
        case ev.GameEnded():
            return [(f"The game is over. {event.outcome.reason}", "notice")]
        case ev.AmmoChanged(why="track" | "park"):
            return [(f"{event.side.title()} 76mm ammo {signed(event.change)}", "plain")]
        case ev.ReplacementsChanged() if event.change > 0:
            return [(f"{event.change} replacement points (13.2)", "plain")]
        case ev.ArmorPaid():
            return [(f"the Finns gain {event.vps} VPs", "detail")]
        case ev.ParkTaken():
            rule = "12.4.3" if event.side == "soviet" else "12.4.4"
            return [(f"The {event.side.title()} artillery park is overrun ({rule}).", "notice")]
        case ev.MarkerLifted():
            return [(f"the marker in {hex_name(event.hex)} is lifted (14.4)", "detail")]
        case ev.BonfireChanged(burning=False):
            return [(f"the Bonfire in {hex_name(event.hex)} goes out (16.2)", "detail")]
    return []


def _tell_house(event: ev.Event) -> list[tuple[str, LogTone]]:
    match event:
        case ev.IceMined(hex=0):
            return [("The Finns mine the ice somewhere (H1).", "plain")]
        case ev.IceMined():
            stack = counted(event.least, "unit")
            return [(f"{hex_name(event.hex)} is mined, for a stack of {stack} or more (H1).", "plain")]
        case ev.MineSprung(dud=True):
            return [(f"The charge under {hex_name(event.hex)} fails, and is spent (H1).", "notice")]
        case ev.MineSprung():
            return [(f"The ice blows up in {hex_name(event.hex)}: it is open water now (H1).", "notice")]
        case ev.WireLaid():
            places = ", ".join(map(hex_name, event.hexes)) if all(event.hexes) else "hidden places"
            return [(f"The Finns lay wire in {places} (H2).", "plain")]
        case ev.WireFound():
            return [(f"There is wire under the drifts in {hex_name(event.hex)} (H2).", "notice")]
        case ev.WireCleared():
            return [(f"The wire in {hex_name(event.hex)} is cleared (H2).", "plain")]
        case ev.TeethPlaced():
            return [(f"The Finns put dragon's teeth in {hex_name(event.hex)} (H2).", "plain")]
        case ev.BarragesPlanned():
            plans = ", ".join(
                f"{shot.unit} on {hex_name(shot.target)}" for shot in event.shots if shot.target
            )
            return [(f"The Finns plan their barrages{': ' * bool(plans)}{plans} (H8).", "plain")]
    return []

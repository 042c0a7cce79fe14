"""What has happened since a side's last turn, and what its new turn brings. Only known events are read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.board import NOWHERE, Hex, describe_hex, hex_name
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import COUNTERS, ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.forces import morale_on, turn_schedule
from redwinter.engine.queries.ground import light_fire_modifier
from redwinter.engine.queries.narration import FIGHT_NAMES, Log, name_units, signed
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import area
from redwinter.learning.story import day_story
from redwinter.ui.play.wording import plural


class NewsLine(NamedTuple):
    text: str
    hexes: tuple[Hex, ...] = ()
    """Where it points on the map."""


class News(NamedTuple):
    side: Side
    turn: int
    announcements: list[NewsLine]
    happenings: list[NewsLine]
    trails: list[tuple[Hex, ...]]
    """Of the enemy's moves."""


def read_news(events: Sequence[Event], count: int, view: State, side: Side) -> News:
    """`view` is the position after the first `count` events."""
    between = _between_turns(events, count, side)
    happenings = [
        *_objectives(between, view),
        *_notices(between),
        *_fights(between),
        *_rest_and_work(between, view),
        *_arrivals(between, side),
    ]
    return News(side, view.turn, list(_announcements(view, side)), happenings, _trails(between, ENEMY[side]))


def _between_turns(events: Sequence[Event], count: int, side: Side) -> Sequence[Event]:
    """From the end of the side's last finished turn to the start of its next, or to the present."""
    start = end = count
    for number in reversed(range(count)):
        if isinstance(event := events[number], ev.PhaseBegan):
            if event.phase == "setup":
                break
            if event.side != side or event.phase in ("sub_zero", "victory"):
                start = number
            elif start == end:
                start = end = number
            else:
                break
    return events[start:end]


def _announcements(view: State, side: Side) -> Iterator[NewsLine]:
    turn, is_first = TURNS[view.turn], view.turn == view.config.scenario.first_turn
    effects = [f"sight is {plural(turn.sight, 'hex')}"]
    effects += [f"fire is at {signed(fire)}"] if (fire := light_fire_modifier(turn.light)) else []
    effects += ["units clear of the enemy move twice as far, and the cold can kill (16.1)"] * view.is_night
    yield NewsLine(f"{turn.light.title()}: {', '.join(effects)}.")
    holder, before = morale_on(view, view.turn), None if is_first else morale_on(view, view.turn - 1)
    if holder and holder != before:
        yield NewsLine(f"The {PEOPLE[holder]} {'have' if is_first else 'gain'} the morale bonus (8.3).")
    elif before and not holder:
        yield NewsLine(f"The {PEOPLE[before]} lose the morale bonus (8.3).")
    schedule = turn_schedule(view, side, view.turn)
    for entry, ids in schedule.arrivals.items():
        if entry:
            yield NewsLine(f"Reinforcements at {hex_name(entry)}: {name_units(ids)}.", (entry,))
    gains = [f"{schedule.ammo} ammo"] * bool(schedule.ammo)
    gains += [plural(schedule.replacements, "replacement point")] * bool(schedule.replacements)
    if gains:
        yield NewsLine(f"You receive {' and '.join(gains)}.")
    if view.turn == view.last_turn:
        yield NewsLine("This is the last turn.")
    if story := day_story(view.config.scenario, view.turn):
        yield NewsLine(f"This day in 1939: {story}")


def _objectives(events: Sequence[Event], view: State) -> Iterator[NewsLine]:
    changes: dict[Hex, list[Side]] = {}
    for event in events:
        if isinstance(event, ev.ControlChanged):
            for hex_ in event.hexes:
                changes.setdefault(hex_, []).append(event.side)
    taken = {h: sides[-1] for h, sides in changes.items() if sides[0] == sides[-1]}
    victory = view.config.scenario.victory
    places = {objective.name: area(objective.area) for objective in victory.objectives}
    for name, hexes in places.items():
        for side in SIDES:
            if won := tuple(sorted(h for h in hexes if taken.get(h) == side)):
                part = "" if len(won) == len(hexes) else f" ({len(won)} of its {len(hexes)} hexes)"
                yield NewsLine(f"{name}: taken by the {PEOPLE[side]}{part}.", won)


def _notices(events: Sequence[Event]) -> Iterator[NewsLine]:
    rare = [e for e in events if isinstance(e, ev.Noted | ev.StanceChanged | ev.ParkTaken | ev.TimeCalled)]
    return (NewsLine(line.text) for line in Log(enumerate(rare)).lines)


@dataclass
class _Clash:
    """A fight, the fire at one hex, or its roll for the cold."""

    name: str
    hex: Hex
    side: Side
    """Who attacks or fires."""
    column: str = ""
    steps: Counter[Side] = field(default_factory=Counter)
    dead: list[str] = field(default_factory=list)
    retreats: dict[Side, int] = field(default_factory=dict)
    is_taken: bool = False

    def line(self) -> NewsLine:
        parts = []
        for side in (ENEMY[self.side], self.side):
            fate = [f"lost {plural(self.steps[side], 'step')}"] * bool(self.steps[side])
            fate += [f"fell back {plural(self.retreats[side], 'hex')}"] if side in self.retreats else []
            parts += [f"the {PEOPLE[side]} {' and '.join(fate)}"] * bool(fate)
        parts += [f"{name_units(self.dead)} eliminated"] * bool(self.dead)
        outcome = "; ".join(parts + ["the hex was taken"] * self.is_taken) or "no losses"
        return NewsLine(f"{self.name} at {describe_hex(self.hex)}{self.column}: {outcome}.", (self.hex,))


def _fights(events: Sequence[Event]) -> Iterator[NewsLine]:
    clashes: list[_Clash] = []
    in_fight, firer = False, None
    for event in events:
        last = clashes[-1] if clashes else None
        match event:
            case ev.FightBegan():
                clashes.append(_Clash(FIGHT_NAMES[event.kind], event.target, event.side))
                in_fight = True
            case ev.FightEnded():
                in_fight = False
            case ev.Fired():
                firer = event.side
                if not in_fight and not (last and (last.name, last.hex) == ("Fire", event.target)):
                    clashes.append(_Clash("Fire", event.target, event.side))
            case ev.ArmorEngaged() if not in_fight:
                clashes.append(_Clash("AT fire", event.hex, "finnish"))
            case ev.ArmorHunted():
                clashes.append(_Clash("Tank hunt", event.hex, "finnish"))
            case ev.MineSprung(dud=False):
                clashes.append(_Clash("Mined ice", event.hex, "finnish"))
            case ev.Rolled(test="sub_zero", passed=False):
                clashes.append(_Clash("The cold", event.hex, ENEMY[event.side]))
            case ev.Fought() if last:
                last.column = f", {event.odds.column}"
            case ev.Flipped(reduced=True) if last and event.why not in ("setup", "rebuilt"):
                # A hidden unit is seen to lose a step only to fire (20.7.4).
                last.steps[
                    COUNTERS[event.unit].side if event.unit in COUNTERS else ENEMY[firer or last.side]
                ] += 1
            case ev.Eliminated() if last:
                last.steps[COUNTERS[event.unit].side] += 1
                last.dead.append(event.unit)
            case ev.RetreatBegan() if last:
                last.retreats[event.side] = event.length
            case ev.Moved(gait="advance") if last and event.hex == last.hex:
                last.is_taken = True
    yield from (clash.line() for clash in clashes if clash.steps or clash.name in FIGHT_NAMES.values())
    if harmless := tuple(dict.fromkeys(c.hex for c in clashes if "fire" in c.name.lower() and not c.steps)):
        yield NewsLine(f"Fire at {', '.join(map(hex_name, harmless))}: no losses.", harmless)


def _rest_and_work(events: Sequence[Event], view: State) -> Iterator[NewsLine]:
    """Both can change the score with no fight."""
    flips = [e for e in events if isinstance(e, ev.Flipped)]
    if restored := tuple(e.unit for e in flips if e.why in ("recovery", "replacement")):
        hexes = tuple(dict.fromkeys(unit.hex for unit in view.on_map(restored)))
        yield NewsLine(f"Back at full strength: {name_units(restored)}.", hexes)
    if dug := tuple(e.hex for e in events if isinstance(e, ev.Dug) and e.finished):
        yield NewsLine(f"Now Dug-In: {', '.join(map(hex_name, dug))}.", dug)
    for what, kind in (("Wire found", ev.WireFound), ("Wire cleared", ev.WireCleared)):
        if wire := tuple(e.hex for e in events if isinstance(e, kind)):
            yield NewsLine(f"{what}: {', '.join(map(hex_name, wire))}.", wire)
    if jammed := tuple(e.units[0] for e in events if isinstance(e, ev.Marked) and e.mark == "jammed"):
        yield NewsLine(f"Tracks jammed: {name_units(jammed)}.", tuple(u.hex for u in view.on_map(jammed)))


def _arrivals(events: Sequence[Event], side: Side) -> Iterator[NewsLine]:
    entered: dict[Hex, list[str]] = {}
    for event in events:
        match event:
            case ev.Moved(origin=0) | ev.Placed(why="rebuilt" | "raised"):
                entered.setdefault(event.hex, []).extend(event.units)
    for hex_, ids in entered.items():
        reached = [trail[-1] for trail in _trails(events, ENEMY[side], entering=True) if trail[0] == hex_]
        yield NewsLine(
            f"Arrived at {hex_name(hex_)}: {name_units(ids)}.", tuple(dict.fromkeys([*reached, hex_]))
        )


def _trails(events: Sequence[Event], side: Side, entering: bool = False) -> list[tuple[Hex, ...]]:
    trails: list[list[Hex]] = []
    for event in events:
        if isinstance(event, ev.Moved) and event.side == side:
            # Under Fog of War a move may come unannounced, so it is known by where it left off.
            if trails and event.origin == trails[-1][-1] != NOWHERE:
                trails[-1].append(event.hex)
            else:
                trails.append([event.origin, event.hex])
        elif isinstance(event, ev.ActionTaken | ev.FightEnded):
            trails.append([NOWHERE])
    chosen = (trail for trail in trails if len(trail) > 1 and not (entering and trail[0]))
    return list(dict.fromkeys(tuple(filter(None, trail)) for trail in chosen))

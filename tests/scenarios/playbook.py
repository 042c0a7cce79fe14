"""The Playbook's words for forces and ground, worked out without the scenario format's own vocabulary."""

from functools import cache

from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine.notation import hexes
from redwinter.engine.queries.board import HEXES, distance, hex_name, row_of
from redwinter.engine.queries.board import MAIN_ROAD as MAIN_ROAD_HEXES
from redwinter.engine.queries.counters import COUNTERS

NUMBERS = [f"17.{n}" for n in range(1, 7)] + ["17.6a"] + [f"17.{n}" for n in range(7, 17)]
VILLAGE = "G18 G19 H18 H19 H20 H21 I17 I18"
KOTISAARI = "K20 K21 K22 K23 L22"
FIRST_SEVEN = "X28 W27 V28 U27 T28 S27 R27"
MAIN_ROAD = " ".join(map(hex_name, MAIN_ROAD_HEXES))


def units(words):
    """Counters, battalions and regiments, by name."""
    found = set()
    for word in words.split():
        named = {c.id for c in COUNTERS.values() if word in (c.id, c.battalion, c.regiment)}
        assert named, word
        found |= named
    return found


def at(names):
    return set(hexes(names))


def near(radius, names):
    return {h for h in HEXES if any(distance(h, centre) <= radius for centre in hexes(names))}


def rows(north, south):
    return {h for h in HEXES if north <= row_of(h) <= south}


def columns(west, east):
    return {h for h in HEXES if west <= hex_name(h)[0] <= east}


def road(start, end):
    first, last = sorted(MAIN_ROAD_HEXES.index(parse_hex(name)) for name in (start, end))
    return set(MAIN_ROAD_HEXES[first : last + 1])


def set_up(number, options=(), **ways):
    """A game in which both sides have taken the suggested setup."""
    game = Game.new(load_scenario(number), options=options, **ways)
    while game.decision.kind == "setup":
        game.submit(game.decision.default)
    return game


@cache
def opening(number, options=()):
    return set_up(number, options).view(None)


def having(view, side, status):
    return {unit.id for unit in view.units_of(side, status)}

"""Games and positions for the board's and the report's tests."""

from random import Random

from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine.queries.position import opening_position


def first_day(turn=3, **stacks):
    """The map of 17.2 with only these stacks on it, such as M16="1/1/JR16 Pajari"."""
    view = opening_position(load_scenario("17.2")).copy()
    view.turn, view.dug_in_markers = turn, {}
    for unit in list(view.units.values()):
        view.put(unit._replace(hex=0, status="absent", reduced=False))
    for name, ids in stacks.items():
        for id_ in ids.split():
            view.put(view.units[id_]._replace(hex=parse_hex(name), status="map"))
    return view


def play_on(game, seed, until=lambda game: False):
    random = Random(seed)
    while (decision := game.decision) and not until(game):
        game.submit(decision.default if decision.kind == "setup" else decision.sample(random))
    return game


def random_game(seed, options=(), until=lambda game: False):
    return play_on(Game.new(load_scenario("17.2"), seed, options), seed, until)

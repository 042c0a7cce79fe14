"""The position and its copies."""

from copy import deepcopy
from dataclasses import fields
from random import Random

from redwinter.engine import (
    Game,
    load_scenario,
)
from redwinter.engine.notation import position
from redwinter.engine.queries.board import HEXES, NEIGHBOURS
from redwinter.engine.queries.counters import COUNTERS, PAJARI, SIDES
from tests.engine.table import (
    DAY,
    RED,
)


def test_a_copy_has_every_field():
    state = position(DAY, {"F15": RED}).view(None).copy()
    for field in fields(state):
        if not isinstance(getattr(state, field.name), dict | bytearray):
            setattr(state, field.name, object())
    copy = state.copy()
    assert [f.name for f in fields(state) if getattr(copy, f.name) != getattr(state, f.name)] == []


def test_no_command_alters_a_position_that_was_handed_out():
    game, rng = Game.new(load_scenario("17.2"), 1, "all"), Random(1)
    shared = {id(c): c for c in COUNTERS.values()} | {id(game.view(None).config): game.view(None).config}
    seen = []
    while game.decision:
        if rng.random() < 0.1:
            seen.append((game.view(None), deepcopy(game.view(None), dict(shared))))
        game.submit(game.decision.sample(rng))
    assert len(seen) > 5
    assert all(view == as_it_was for view, as_it_was in seen)


def test_the_tables_of_stacks_and_zones_follow_the_units():
    game, rng = Game.new(load_scenario("17.2"), 2), Random(2)
    while game.decision:
        game.submit(game.decision.sample(rng))
    view = game.view(None)
    for side in SIDES:
        placed = {(u.hex, u.id) for u in view.units_of(side) if u.id != PAJARI}
        assert {(h, id_) for h, stack in view.stacks[side].items() for id_ in stack} == placed
        held = {h for h, _ in placed}
        assert all(view.zones[side][h] == len(held.intersection(NEIGHBOURS[h])) for h in HEXES)

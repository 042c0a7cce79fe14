"""Change a chart or a rule, and the game's event, the preview and the computer's estimate all follow."""

import sys

import pytest

from redwinter.ai.attacks import AttackModel
from redwinter.ai.fights import Force, RatedUnit
from redwinter.ai.strategy import Strategy
from redwinter.ai.weights import LEVEL_WEIGHTS
from redwinter.engine import Fire, parse_hex
from redwinter.engine.events import Fired, Fought
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.chances import combat_odds, total_of
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.engine.queries.fire import fire_modifiers
from redwinter.engine.rules import modifiers, odds
from tests.engine.table import FINN, RED_MORTAR, THREE_REDS, attack

TARGET, BESIDE = parse_hex("T8"), parse_hex("T9")
WEIGHTS = LEVEL_WEIGHTS["normal"]
CACHING = ("redwinter.ai.", "redwinter.engine.rules.modifiers")


@pytest.fixture(autouse=True)
def forget_afterwards():
    yield
    forget()


def forget():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith(CACHING) else ():
            if hasattr(value, "cache_clear") and value.__module__ == name:
                value.cache_clear()


def table():
    """Three companies (15) beside a Dug-In one (4), and a mortar (RAS 5) behind them, by day."""
    forget()
    game = position(9, {"T9": THREE_REDS, "T11": RED_MORTAR}, {"T8": FINN}, phase="combat", dug_in="T8")
    view = game.decision.view
    strategy = Strategy(view, "soviet", WEIGHTS)
    return game, view, strategy, AttackModel(view, strategy)


def last(game, kind):
    return next(event for event in reversed(game.history) if isinstance(event, kind))


def columns():
    game, view, strategy, model = table()
    units = view.units_at(BESIDE)
    force = Force([RatedUnit(view, strategy.valuation, u) for u in units], WEIGHTS)
    estimate = model.opening([(BESIDE, force)], model.target(TARGET))[0]
    attack(game, THREE_REDS, "T8")
    roll(game, 7)
    preview = combat_odds(view, units, TARGET)
    return last(game, Fought).odds.column, preview.column, COMBAT_COLUMNS[round(estimate)]


def fire_totals():
    """The least that two dice must roll to suppress, as rolled, as shown and as estimated."""
    game, view, _, model = table()
    chance = model.guns.on(TARGET, 1, True)[0].suppressions
    game.submit(Fire(RED_MORTAR, TARGET))
    roll(game, 7)
    preview = fire_modifiers(view, view.units[RED_MORTAR], TARGET)
    estimate = {3: 11, 6: 10, 10: 9, 15: 8, 21: 7, 26: 6}[round(36 * chance)]
    return 14 - total_of(last(game, Fired).modifiers), 14 - total_of(preview), estimate


def test_as_printed():
    assert columns() == ("2:1",) * 3
    assert fire_totals() == (9,) * 3


def test_a_shift_in_the_charts(monkeypatch):
    monkeypatch.setitem(CHARTS.shifts, "dug_in", 2)
    assert columns() == ("1:1",) * 3


def test_a_fire_modifier_in_the_charts(monkeypatch):
    monkeypatch.setitem(CHARTS.fire.modifiers, "dug_in_indirect", 1)
    assert fire_totals() == (7,) * 3


def test_the_rule_for_shifts(monkeypatch):
    monkeypatch.setattr(odds, "ENEMY", {"soviet": "soviet"})  # works now favour the attacker
    assert columns() == ("4:1",) * 3


def test_the_rule_for_fire(monkeypatch):
    monkeypatch.setattr(modifiers, "_field_factors", lambda *_: [odds.Factor("a new rule", 3, "")])
    assert fire_totals() == (6,) * 3

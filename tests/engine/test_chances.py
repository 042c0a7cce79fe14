"""The chances shown before a roll are those that the engine then plays: all 36 rolls, on generated fights."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from redwinter.engine import (
    Assault,
    Attack,
    EnterDice,
    Fire,
    hex_name,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, disc
from redwinter.engine.queries.chances import assault_odds, combat_odds, fire_chances, result_chances
from redwinter.engine.queries.combat import possible_attackers
from redwinter.engine.queries.counters import COUNTERS, ENEMY, PAJARI, SIDES
from redwinter.engine.queries.fire import fire_modifiers, possible_shots
from redwinter.engine.queries.movement import Mover, may_assault_with
from redwinter.engine.sequence.retreating import FightLosses
from tests.engine.table import (
    odds,
    only,
)

ROLLS = list(product(range(1, 7), repeat=2))
BATTLEFIELDS = hexes("M16 O21 J16 N21 M22 F16 H19 L22")


def generated(seed, phase):
    """Random stacks in and round a hex, on a random turn; returns the game and that hex."""
    rng = Random(seed)
    side = SIDES[seed % 2]
    target, places = rng.choice(BATTLEFIELDS), {s: {} for s in SIDES}
    near = NEIGHBOURS[target] if phase != "fire" else sorted(disc(target, 3) - {target})
    held = {side: rng.sample(near, 3), ENEMY[side]: [target]}
    for each, spots in held.items():
        pool = [c for c in COUNTERS.values() if c.side == each and c.kind not in ("platoon", "field_kitchen")]
        pool = [c for c in pool if c.is_combat_unit for _ in range(3 if c.is_armor else 1)]
        for hex_ in spots:
            stack = dict.fromkeys(rng.sample(pool, rng.randint(1, 3)))
            pool = [c for c in pool if c not in stack]
            words = [c.id + "-" * (c.reduced_cs is not None and rng.random() < 0.3) for c in stack]
            places[each][hex_name(hex_)] = " ".join(words)
    places["finnish"][hex_name(held["finnish"][0])] += " Pajari" * (rng.random() < 0.4)
    places[side]["support"] = "1/47" if side == "soviet" else "5/KTR12"
    dug_in = hex_name(target) if target not in LAKE and rng.random() < 0.4 else ""
    phase = "combat" if phase == "fire" else phase
    return position(rng.randint(1, 31), *places.values(), phase=phase, phasing=side, dug_in=dug_in), target


def outcomes(game, read):
    """How often `read` gives each answer over the 36 rolls, as a share."""
    counts = Counter()
    for dice in ROLLS:
        counts[read(game.submit(EnterDice(dice)))] += 1
        game.undo(take_back=True)
    return {answer: count / 36 for answer, count in counts.items()}


def losses_billed(game, monkeypatch):
    """The outcomes of the fight whose roll is due, by the losses that each side is then made to pay."""
    bills, side = {}, game.decision.side
    bill_losses = FightLosses.__init__

    def spy(self, payer, bill):
        bills[payer] = bill.owed
        bill_losses(self, payer, bill)

    monkeypatch.setattr(FightLosses, "__init__", spy)
    return outcomes(game, lambda _: (bills.pop(side, 0), bills.pop(ENEMY[side], 0)))


@pytest.mark.parametrize("seed", range(12))
def test_a_combat(seed, monkeypatch):
    game, target = generated(seed, "combat")
    view = game.view(None)
    attackers = possible_attackers(view, target)
    shown = result_chances(combat_odds(view, attackers, target))
    game.submit(Attack(tuple(u.id for u in attackers), target))
    odds(game)
    assert losses_billed(game, monkeypatch) == shown


@pytest.mark.parametrize("seed", range(12))
def test_an_assault(seed, monkeypatch):
    game, target = generated(seed, "action")
    view = game.view(None)
    stacks = [
        [u for u in view.units_at(h) if u.id == PAJARI or not may_assault_with(view, [u])]
        for h in view.stacks[view.phasing]
    ]
    ways = [(stack, way.path) for stack in stacks if stack for _, way in Mover(view, stack).assaults()]
    units, path = Random(seed).choice(ways)
    shown = result_chances(assault_odds(view, units, path, target))
    game.submit(Assault(tuple(u.id for u in units), path, target))
    odds(game)
    assert losses_billed(game, monkeypatch) == shown


def test_fire():
    fired = Counter()
    for seed in range(16):
        game, target = generated(seed, "fire")
        view = game.view(None)
        for shot in possible_shots(view, view.phasing, [target]) if view.phase == "combat" else ():
            firer = view.units[shot.unit]
            shown = fire_chances(fire_modifiers(view, firer, target))
            game.submit(Fire(firer.id, target))
            played = outcomes(game, lambda events: only(ev.Fired, events)[0].effect)
            assert [played.get(effect, 0) for effect in range(4)] == shown
            game.undo(take_back=True)
            fired[firer.counter.kind] += 1
    assert fired.keys() >= {"artillery", "infantry", "mg"}

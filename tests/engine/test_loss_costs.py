"""The true cost of each way to pay, and the default that picks the cheapest."""

from random import Random

from redwinter.engine import Attack, Game, TakeLosses, load_scenario
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.combat import retreat_routes
from tests.engine.table import FINN, FINN_2, FINN_3, RED, RED_2, TWO_REDS, asked, attack


def hemmed_in(total):
    """A Soviet attack at 2:1 from a hex whose every way out is in a Finnish zone of control."""
    finns = {"E10": FINN, "H10": FINN_2, "E8": FINN_3}
    game = position(soviet={"F10": TWO_REDS}, finnish=finns, phase="combat")
    attack(game, TWO_REDS, "E10")
    roll(game, total)
    return game


def test_a_retreat_that_saves_nothing_is_not_the_default():
    game = hemmed_in(3)  # 2/0
    assert asked(game) == "soviet losses"
    cost = game.decision.cost(TakeLosses((RED,), 1))
    assert (cost.steps, cost.toll) == (2, 1)
    assert game.decision.default == TakeLosses((RED, RED_2))


def test_a_retreat_that_saves_a_step_is():
    game = position(soviet={"F10": TWO_REDS}, finnish={"E10": FINN}, phase="combat")
    attack(game, TWO_REDS, "E10")
    roll(game, 3)
    assert game.decision.default == TakeLosses((RED,), 1)
    assert game.decision.cost(game.decision.default).steps == 1


def test_the_default_does_not_lose_the_game_while_there_is_another_way():
    scenario = load_scenario("17.6")  # three Soviet companies or MGs eliminated end it
    soviets = {"Q25": f"{RED}- 1/1/139AT"}
    dead = [ev.Eliminated(id_, 0, "result", False) for id_ in ("4/2/609", "5/2/609")]
    game = position(
        scenario.first_turn, soviets, {"P25": FINN}, phase="combat", scenario=scenario, events=dead
    )
    attack(game, f"{RED} 1/1/139AT", "P25")
    roll(game, next(t for t in range(12, 1, -1) if owed_by_the_attacker(game, t) == (1, 0)))
    assert game.decision.cost(TakeLosses((RED,))).outcome.winner == "finnish"
    assert game.decision.default == TakeLosses(("1/1/139AT",))


def owed_by_the_attacker(game, total):
    return roll(game.fork(), total)[0].result


def test_every_cost_is_what_the_game_then_takes():
    checked = 0
    for seed in range(3):
        game, rng = Game.new(load_scenario("17.12"), seed), Random(seed)
        while (decision := game.decision) and checked < 25 * (seed + 1):
            for payment in decision.options[:12:4] if decision.kind == "losses" else ():
                fork, side = game.fork(), decision.side
                events = fork.submit(payment)
                while fork.decision and fork.decision.side == side and is_retreating(fork.decision):
                    events += fork.submit(fork.decision.default)
                lost = [e for e in events if isinstance(e, ev.Flipped | ev.Eliminated)]
                lost = [e for e in lost if decision.view.units[e.unit].side == side]
                if decision.details.bill.cause == "result":
                    assert decision.cost(payment).steps == len(lost)
                    checked += 1
            attacks = (
                [c for c in decision.options if isinstance(c, Attack)] if decision.kind == "combat" else ()
            )
            game.submit(attacks[0] if attacks else decision.sample(rng))
    assert checked >= 40


def is_retreating(decision):
    return decision.kind == "retreat" or (
        decision.kind == "losses" and decision.details.bill.cause == "retreat"
    )


def test_whole_routes_are_those_that_the_game_allows_hex_by_hex():
    game = position(soviet={"F10": TWO_REDS, "B10": "3/1/609"}, finnish={"E10": FINN}, phase="combat")
    attack(game, TWO_REDS, "E10")
    roll(game, 11)  # 0/3
    game.submit(TakeLosses((), 3))

    def walk(game, hexes=()):
        if not game.decision or game.decision.kind != "retreat":
            yield hexes
            return
        for option in game.decision.options:
            fork = game.fork()
            moves = [e.hex for e in fork.submit(option) if isinstance(e, ev.Moved) and e.gait == "retreat"]
            yield from walk(fork, (*hexes, *moves))

    details = game.decision.details
    routes = list(retreat_routes(game.decision.view, details.runners, (FINN,), details.foes))
    assert {route.hexes for route in routes} == set(walk(game))
    assert [route.toll for route in routes] == sorted(route.toll for route in routes)
    assert game.decision.cost(game.decision.default).toll == routes[0].toll == 0

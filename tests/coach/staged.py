"""Small games with one thing planted in each."""

from redwinter.engine import Attack, EndPhase, Move, Pass, Scenario
from redwinter.engine.notation import hexes, position, roll

GUARD = ("1/1/364", "2/1/364")
LEAVE_X28 = Move(GUARD, hexes("X27 X26"))


def raider_near_x28(**more):
    """Lake Crossing, last turn. The Soviets hold the village, and win unless a Finn enters X28."""
    soviet = {"X28": " ".join(GUARD), "I17": "4/2/364 5/2/364 6/2/364"}
    return position(22, soviet, {"U27": "MG/3/JR16a"}, scenario="17.6", **{"own_dice": False} | more)


def finish(game):
    while game.decision:
        game.submit(game.decision.default)
    return game


def blunder():
    """The guard walks off, and the Finn does not even notice."""
    game = raider_near_x28()
    game.submit(LEAVE_X28)
    game.submit(EndPhase())
    return finish(game)


ONE_KILL = Scenario.model_validate(
    {
        "id": "mine",
        "title": "One kill",
        "first_turn": 9,
        "last_turn": 9,
        "first_player": "finnish",
        "victory": {"wins": [{"side": "soviet", "kills": 1, "text": "a kill"}], "otherwise": "finnish"},
    }
)


def last_attack(total):
    """A scenario of one's own, in which only an attack can win, and all attack."""
    soviet = {"K19": "1/1/609 2/1/609", "K21": "3/1/609"}
    game = position(9, soviet, {"K20": "MG/1/JR16a-"}, scenario=ONE_KILL, phase="combat")
    game.submit(Attack(("1/1/609", "2/1/609", "3/1/609"), hexes("K20")[0]))
    while game.decision.kind != "dice":
        game.submit(Pass())
    roll(game, total)
    game.own_dice = False
    return finish(game)

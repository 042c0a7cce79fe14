"""The log is enough to recompute a result by hand."""

from redwinter.engine import Attack, EndPhase, Move, Recover
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.history import Replay
from redwinter.engine.queries.narration import Log


def log(game):
    return [line.text.replace("\N{NBSP}", " ") for line in Log(Replay(game, None).events()).lines]


def test_a_move_is_one_line_with_its_route_and_cost():
    game = position(9, {"Q25": "1/1/609 2/1/609 3/1/609 MG/1/609"}, {"H19": "1/1/JR16"})
    game.submit(Move(("1/1/609", "2/1/609", "3/1/609", "MG/1/609"), ("P25", "P24", "O23")))
    assert log(game)[-1] == "1/609: move Q25 → O23 by P25 P24, 1½ MP"


def test_a_combat_gives_every_strength_modifier_shift_and_die():
    soviet = {"K15": "1/1/609 2/1/609 3/1/609", "support": "1/47"}
    game = position(9, soviet, {"J16": "MG/1/JR16a"}, phase="combat", dug_in="J16")
    game.submit(Attack(("1/1/609", "2/1/609", "3/1/609"), "J16", ("1/47",)))
    roll(game, 10, 7)
    assert log(game)[-6:] == [
        "1/47 supports, at J16",
        "rolls 5+5, +5 ranged strength, −1 Dug-In = 14: Suppressed (10.4)",
        "The attack at 1:1 rolls 3+4 = 7: attacker 1, defender 0",
        "attack 8 = 5 (1/1/609) + 5 (2/1/609) + 5 (3/1/609) − 7 (from the ice or across a bridge)",
        "defence 6 = 6 (MG/1/JR16a, doubled)",
        "1:1, Suppression 1 column up (1R), Dug-In 1 column down (1L) → column 1:1 (8.3)",
    ]


def test_a_small_roll_gives_what_it_needed():
    game = position(9, {"Q25": "1/1/609-"}, {"H19": "1/1/JR16"})
    game.submit(Recover("1/1/609"))
    roll(game, 5)
    assert log(game)[-2:] == [
        "rolls 5, +1 far from the enemy = 6, needs 6: recovers",
        "1/1/609 is back to full strength",
    ]


def test_an_empty_phase_says_that_it_passed():
    game = position(9, {"Q25": "1/1/609"}, {"H19": "1/1/JR16"})
    game.submit(EndPhase())
    assert log(game)[-3:-1] == ["Turn 9 · Soviet Combat", "nothing to do: the phase passes"]

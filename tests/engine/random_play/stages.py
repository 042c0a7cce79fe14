"""Random play from positions where the rare things happen, repeated until they have: no seed is relied on."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

from redwinter.engine import Game, load_scenario, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import hexes, position
from tests.engine.random_play.players import play
from tests.engine.random_play.referee import Effort, Referee

_MOST_TRIES = 200
_at = partial(position, options=["all"], own_dice=False)


class Stage(NamedTuple):
    start: Callable[..., Game]
    """Takes the seed."""
    commands: int
    shows: str


STAGES = {
    "a free setup": Stage(
        lambda seed: Game.new(load_scenario("17.12"), seed, ["all"], bid=("soviet", 1)),
        10,
        "command SetReduced, command SetDugIn, command Place",
    ),
    "armor against guns": Stage(
        partial(
            _at,
            16,
            {"O21": "T-26m31", "O22": "T-26m33 BA-10"},
            {"O20": "Obuhov", "O18": "AT/JR16", "N17": "1/PPP7-"},
        ),
        12,
        "decision anti_tank, event Overran, command CommitArmor, command Assault, roll anti_tank",
    ),
    "across the ice": Stage(
        partial(
            _at, 9, {"K17": "1/1/609 2/1/609", "J20": "3/1/609"}, {"H20": "MG/1/JR16a", "I16": "MG/ErP9"}
        ),
        12,
        "decision friction_fire, decision under_fire, command Halt",
    ),
    "behind the Soviet lines": Stage(
        partial(
            _at,
            9,
            {"S11": "1/1/609", "support": "1/47 2/47"},
            {"W27": "1/1/JR16", "V28": "2/1/JR16", "A13": "1/PPP7"},
            phasing="finnish",
        ),
        8,
        "command TakePark, command Exit",
    ),
    "in the Finnish rear": Stage(
        partial(
            _at,
            9,
            {"I1": "1/1/609"},
            {"E13": "Pajari 1/1/JR16 2/1/JR16", "C3": "1/PPP7-", "C27": "2/PPP7"},
            phasing="finnish",
        ),
        10,
        "command RaiseCompany, command Regroup, command Conceal, command ShowOnTop, command LiftMarker, "
        "command Recover, roll lost",
    ),
    "cut off on the ice": Stage(
        partial(
            _at,
            9,
            {"J20": "1/1/609-", "L19": "2/1/609-"},
            {"K20": "1/1/JR16 2/1/JR16 Pajari", "I20": "3/1/JR16", "M19": "1/PPP7"},
            phase="combat",
            phasing="finnish",
        ),
        8,
        "decision lmgs, command Equip, roll heart",
    ),
    "Pajari surrounded": Stage(
        partial(
            _at,
            9,
            {"T12": "1/1/609 2/1/609 3/1/609", "T14": "4/2/609 5/2/609 6/2/609"},
            {"T13": "1/PPP7- Pajari", "T9": "2/PPP7", "T17": "3/PPP7"},
            phase="combat",
        ),
        6,
        "decision displace, roll escape",
    ),
    "a barrage": Stage(
        partial(
            _at,
            9,
            {
                "O19": "1/1/609",
                "O21": "2/1/609",
                "P24": "Mtr/609 IG/609",
                "support": "1/47 2/47 3/47 1/354 2/354 3/354",
            },
            {"O20": "1/1/JR16 2/1/JR16 3/1/JR16", "O16": "Mtr/JR16a"},
            phase="combat",
        ),
        10,
        "decision stray_fire, roll return, decision support, decision retreat",
    ),
    "a night": Stage(
        partial(_at, 26, {"O22": "1/1/609 2/1/609"}, {"J16": "1/1/JR16 2/1/JR16"}, scenario="17.1"),
        14,
        "command BuildBonfire, fight raid, command ChangeStance, roll sub_zero",
    ),
    "the notes of a setup": Stage(
        lambda seed: Game.new(load_scenario("HS1"), seed),
        14,
        "command MineIce, command LayWire, command PlaceTeeth, command PlanBarrages",
    ),
    "traps": Stage(
        partial(
            _at,
            9,
            {"P13": "1/1/609 2/1/609 T-37", "L13": "4/2/609"},
            {"N13": "1/1/JR16 2/1/JR16", "N15": "3/1/JR16", "support": "5/KTR12"},
            options=["all", "house"],
            events=[
                ev.IceMined(parse_hex("O13"), 1),
                ev.WireLaid(hexes("L13 N11 K13")),
                ev.WireFound(parse_hex("L13")),
            ],
        ),
        16,
        "roll mine, roll quality, event WireFound, command ClearWire",
    ),
    "a tank before the teeth": Stage(
        partial(
            _at,
            9,
            {"X28": "T-26m33"},
            {"V28": "1/1/JR16"},
            options=["H2"],
            events=[ev.TeethPlaced(parse_hex("W27"))],
        ),
        4,
        "roll obstacle",
    ),
    "a tank among hunters": Stage(
        partial(
            _at, 9, {"X28": "T-26m33"}, {"W27": "1/1/JR16"}, options=["H7"], phase="combat", phasing="finnish"
        ),
        4,
        "roll hunt",
    ),
    "replacements": Stage(
        partial(
            _at,
            7,
            {"O22": "1/1/609-", "dead_pool": "2/1/609"},
            {"J16": "1/1/JR16"},
            phase="reset",
            own_dice=True,
        ),
        8,
        "command Restore, command Rebuild, decision dice, event TakenBack, event TimeCalled, "
        "event PhasePassed",
    ),
}


def play_stage(name: str, effort: Effort) -> Counter[str]:
    """Returns what was seen."""
    stage, seen = STAGES[name], Counter[str]()
    for seed in range(_MOST_TRIES):
        if all(seen[kind] for kind in stage.shows.split(", ")):
            break
        rng = Random(f"{name} {seed}")
        referee = Referee(stage.start(seed=seed), effort, rng)
        referee.seen += seen
        try:
            play(referee, rng, stage.commands, curious=True)
        except Exception as error:
            error.add_note(f"On the stage {name!r} with seed {seed}, after command {referee.commands}.")
            raise
        seen = referee.seen
    return seen

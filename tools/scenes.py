"""A game waiting at each kind of decision, for pictures and for tests of the screen."""

from collections.abc import Callable
from functools import partial
from typing import Final

from redwinter.engine import (
    Assault,
    Attack,
    EndPhase,
    Fire,
    Game,
    Move,
    Pass,
    Shot,
    TakeLosses,
    load_scenario,
    parse_hex,
)
from redwinter.engine import events as ev
from redwinter.engine.notation import BARE_MAP, hexes, position, roll
from redwinter.engine.queries.counters import Side
from redwinter.engine.scenario.format import Win
from redwinter.engine.state import Phase
from redwinter.storage.match import Match
from redwinter.storage.notes import Note

_HOTEL = parse_hex("M16")
_AT_THE_HOTEL = ("1/1/609", "2/1/609", "3/1/609", "MG/1/609", "4/2/609", "5/2/609", "6/2/609")


def first_day(phase: Phase, turn: int = 3, options: tuple[str, ...] = ()) -> Game:
    """The Soviets before the Hotel on December 8."""
    soviet = {
        "N17": "1/1/609 2/1/609 3/1/609- MG/1/609",
        "M17": "4/2/609 5/2/609 6/2/609",
        "O18": "MG/2/609 IG/609",
        "O19": "Mtr/609 7/3/609-",
        "O21": "8/3/609 9/3/609 MG/3/609",
        "L22": "1/1/364 2/1/364 3/1/364",
        "P24": "MG/1/364",
        "support": "1/47 2/47",
        "turn 3": "4/2/364 5/2/364 6/2/364 MG/2/364",
        "turn 4": "1/1/139AT 2/1/139AT",
    }
    finnish = {
        "M16": "1/1/JR16 MG/1/JR16a Pajari",
        "L16": "2/1/JR16-",
        "J16": "Mtr/JR16a MG/1/JR16b",
        "I17": "7/3/JR16 MG/3/JR16a",
        "I18": "8/3/JR16 9/3/JR16",
        "H19": "1/PPP7 2/PPP7- 3/PPP7-",
        "F21": "8/3/JR37- 3/ErP112 MG/ErP9",
        "support": "5/KTR12 9/KTR13",
        "dead_pool": "3/1/JR16",
    }
    held = "O20 O22 O23 N18 N19 P25 Q25 Q26 R27 S27 T28 U27 V28 W27"
    return position(
        turn,
        soviet,
        finnish,
        phase=phase,
        scenario="17.2",
        options=options,
        dug_in="H19",
        digging_in="I17",
        soviet_holds=held,
        ammo=6,
    )


def support() -> Game:
    game = first_day("combat")
    game.submit(Attack(_AT_THE_HOTEL, _HOTEL))
    return game


def dice() -> Game:
    game = support()
    game.submit(Pass())
    return game


def losses() -> Game:
    game = dice()
    roll(game, 9)
    return game


def retreat() -> Game:
    game = position(9, {"F18": "1/1/609 2/1/609 3/1/609"}, {"F17": "1/1/JR16 MG/1/JR16a-"}, phase="combat")
    game.submit(Attack(("1/1/609", "2/1/609", "3/1/609"), parse_hex("F17")))
    roll(game, 12)
    game.submit(TakeLosses(("1/1/JR16",), 2))
    return game


def advance() -> Game:
    game = retreat()
    while game.decision and game.decision.kind == "retreat":
        game.submit(game.decision.default)
    return game


def reset() -> Game:
    soviet = {"O19": "1/1/609- 2/1/609", "K21": "1/1/364-", "dead_pool": "3/1/609 2/1/364"}
    return position(7, soviet, {"M16": "1/1/JR16"}, phase="reset", scenario="17.1")


def anti_tank() -> Game:
    game = position(16, {"O22": "T-26m31 BA-10"}, {"O20": "AT/JR16 1/1/JR16"})
    game.submit(Assault(("T-26m31", "BA-10"), hexes("O21"), parse_hex("O20")))
    return game


def friction_fire() -> Game:
    finnish = {"I18": "MG/1/JR16a 1/1/JR16", "H19": "Mtr/JR16a"}
    game = position(9, {"K20": "1/1/364 2/1/364"}, finnish, options=["20.1"])
    game.submit(Move(("1/1/364", "2/1/364"), hexes("K19 K18 K17")))
    return game


def under_fire() -> Game:
    game = friction_fire()
    game.submit(Fire("MG/1/JR16a", parse_hex("K19")))
    roll(game, 10)
    return game


def stray_fire() -> Game:
    game = first_day("combat", options=("20.3",))
    game.submit(Fire("1/47", _HOTEL))
    roll(game, 2)
    return game


def displace() -> Game:
    game = position(9, {"O22": "1/1/609"}, {"O20": "Pajari", "M17": "1/1/JR16", "Q17": "2/1/JR16"})
    game.submit(Move(("1/1/609",), hexes("O21 O20")))
    return game


def park() -> Game:
    game = position(
        9, {"O19": "1/1/609", "support": "1/47 2/47 1/354"}, {"V28": "1/1/JR16"}, phasing="finnish"
    )
    game.submit(Move(("1/1/JR16",), hexes("W27 X28")))
    return game


def lmgs() -> Game:
    game = position(
        9,
        {"O20": "1/1/609-", "Q25": "2/1/609"},
        {"O19": "1/1/JR16 2/1/JR16"},
        phasing="finnish",
        options=["20.4"],
    )
    game.submit(Assault(("1/1/JR16", "2/1/JR16"), (), parse_hex("O20")))
    roll(game, 12, 12)
    return game


def stance() -> Game:
    game = position(20, {"O19": "1/1/609"}, {"H19": "1/1/JR16"}, phasing="finnish", scenario="17.1")
    game.submit(EndPhase())
    return game


def night() -> Game:
    """The Finns' night, with Soviet camps to raid."""
    soviet = {"O19": "1/1/609 2/1/609 MG/1/609", "O23": "4/2/609 5/2/609-", "K21": "1/1/364"}
    finnish = {"I16": "1/1/JR16 2/1/JR16 Pajari", "I15": "3/1/JR16", "F18": "1/PPP7-"}
    return position(
        5, soviet, finnish, phasing="finnish", scenario="17.2", bonfires="O19 O23", own_dice=False
    )


def annotated() -> Match:
    """The first day, with a note, a marker and arrows of each kind on its map."""
    written: list[dict[str, object]] = [
        {"hexes": ["O21", "L19", "J17"], "text": "Round by the ice"},
        {"hexes": ["L22", "I20"], "shared": True},
        {"hexes": ["M16"], "text": "Pajari is here. Shell it first, and keep the MG back for the night."},
        {"hexes": ["N20"], "text": "Rally point", "is_marker": True},
        {"hexes": ["K18"], "text": "Killing ground", "is_marker": True, "shared": True, "side": "finnish"},
    ]
    notes = tuple(Note.model_validate({"side": "soviet", "turn": 3} | fields) for fields in written)
    return Match(first_day("action"), mode="solitaire", notes=notes)


def big_attack(seed: int = 0) -> Game:
    """Every kind of Soviet support is in range, and the Finns can answer."""
    soviet = {
        "N17": "1/1/609 2/1/609 3/1/609 MG/1/609",
        "M17": "4/2/609 5/2/609 6/2/609 T-26m33",
        "O18": "IG/609 Mtr/609",
        "support": "1/47 2/47 1/354 3/354",
    }
    finnish = {
        "M16": "1/1/JR16 2/1/JR16 MG/1/JR16a AT/JR16",
        "J16": "Mtr/JR16a Mtr/JR16b",
        "support": "5/KTR12",
    }
    return position(16, soviet, finnish, phase="combat", ammo=5, seed=seed)


def dear_retreat() -> Game:
    """The Soviets owe two losses where every retreat enters a zone, and a dead company ends the game."""
    soviet = {"F10": "1/1/609- 2/1/609 1/1/139AT"}
    finnish = {"E10": "1/1/JR16 2/1/JR16", "H10": "3/1/JR16", "E8": "1/PPP7"}
    win = Win(
        side="finnish", when="instant", text="eliminating a Soviet company", kills=1, units=("infantry",)
    )
    scenario = BARE_MAP.model_copy(update={"victory": BARE_MAP.victory.model_copy(update={"wins": (win,)})})
    game = position(9, soviet, finnish, phase="combat", scenario=scenario)
    game.submit(Attack(("1/1/609", "2/1/609", "1/1/139AT"), parse_hex("E10")))
    roll(game, 6)
    return game


def rear_area() -> Game:
    """Five reduced Soviet companies, far from the front."""
    soviet = {"Q25": "1/1/609- 2/1/609-", "R27": "4/2/609-", "S27": "5/2/609- MG/2/609", "P24": "3/1/609-"}
    return position(9, soviet, {"F18": "1/1/JR16 2/1/JR16"}, own_dice=False)


def _noting(kind: str) -> Game:
    game = Game.new(load_scenario("HS1"))
    while game.decision and game.decision.kind != kind:
        game.submit(game.decision.default)
    return game


def house_rules(phasing: Side = "finnish") -> Game:
    """Every marker of the house rules, with armor to hunt and a mine that has not gone off."""
    soviet = {
        "O13": "T-26m33",
        "P12": "1/1/718 2/1/718 MG/1/718",
        "P14": "3/1/718",
        "N15": "T-37",
        "Q10": "Aerosani",
    }
    finnish = {"N13": "1/ErP112 MG/ErP9", "N14": "2/ErP112", "M11": "Moottorireki", "support": "5/KTR12"}
    notes = [
        ev.IceMined(parse_hex("O12"), 2),
        ev.WireLaid(hexes("P14 N11 L13")),
        ev.WireFound(parse_hex("P14")),
        ev.TeethPlaced(parse_hex("N12")),
        ev.BarragesPlanned((Shot("5/KTR12", parse_hex("P11")),)),
    ]
    return position(
        9,
        soviet,
        finnish,
        phase="combat" if phasing == "finnish" else "action",
        phasing=phasing,
        scenario="HS1",
        options=["house"],
        marks={"jammed": "T-37", "strong": "1/1/718", "weak": "2/ErP112", "ordinary": "1/ErP112"},
        events=notes,
    )


def broken_ice() -> Game:
    game = house_rules("soviet")
    game.submit(Move(("1/1/718", "2/1/718", "MG/1/718"), hexes("O12")))
    roll(game, 4)
    game.own_dice = False
    return game


SCENES: Final[dict[str, Callable[[], Game]]] = {
    "setup": lambda: Game.new(load_scenario("17.5")),
    "reset": reset,
    "action": lambda: first_day("action"),
    "combat": lambda: first_day("combat"),
    **{kind: partial(_noting, kind) for kind in ("mine", "wire", "teeth", "barrages")},
    **{
        scene.__name__: scene
        for scene in (
            support,
            dice,
            losses,
            retreat,
            advance,
            anti_tank,
            friction_fire,
            under_fire,
            stray_fire,
            displace,
            park,
            lmgs,
            stance,
        )
    },
}
"""By the kind of decision."""

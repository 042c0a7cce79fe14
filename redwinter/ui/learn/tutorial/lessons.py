"""What the tutorial says, and everything that happens in it."""

from typing import Final, NamedTuple

from redwinter import engine as cmd
from redwinter.engine import Command, parse_hex
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side

PLAYER: Final[Side] = "soviet"


class LessonStep(NamedTuple):
    """A command for the player to give, or for the script if `scripted`. With none, a card to read."""

    command: Command | None = None
    scripted: bool = False


class Lesson(NamedTuple):
    title: str
    scene: tuple[Hex, ...]
    """The hexes to keep in view."""
    text: str
    steps: tuple[LessonStep, ...]
    news: str = ""
    """What came of the lesson before."""
    counter: str = ""
    """A unit to draw large, with its figures explained."""
    panel: str = "log"
    flags: bool = False
    """Whether the objectives are ringed and named."""


def _hexes(names: str) -> tuple[Hex, ...]:
    return tuple(map(parse_hex, names.split()))


def _finns(*commands: Command) -> tuple[LessonStep, ...]:
    return tuple(LessonStep(command, scripted=True) for command in commands)


def _dice(*pips: int) -> LessonStep:
    return LessonStep(cmd.EnterDice(pips), scripted=True)


_READ: Final = LessonStep()
_END_PHASE: Final = LessonStep(cmd.EndPhase())

_MORTAR, _RESERVE, _BLOODIED = "Mtr/609", "3/1/609", "5/2/609"
_VANGUARD, _MAIN_BODY = ("1/1/609", "2/1/609"), ("4/2/609", _BLOODIED)
_OUTPOST, _PICKET, _RELIEF = "1/PPP7", "1/1/JR16", ("2/1/JR16", "3/1/JR16", "MG/1/JR16a")
_OUTPOST_HEX, _FORK, _PICKET_HEX, _RALLY = _hexes("O20 O19 O18 N18")

# Each takes in the lake, which keeps the road clear of the dice and the hex's card at the map's left.
_FIELD: Final = _hexes("M15 J20 P25")
_SOUTH: Final = _hexes("K20 O20 P25")
_ROAD: Final = _hexes("K20 O18 P23")
_NORTH: Final = _hexes("K20 M15 P21")
_LAKE: Final = _hexes("J20 N18 P24")

LESSONS: Final = (
    Lesson(
        "The road to Tolvajärvi",
        _FIELD,
        "It is dusk on 8 December 1939, and you lead the brown Soviet counters against the white Finnish "
        "ones. You have two turns to take two of the three flags: the road fork, Saarola and the Hotel. "
        "Drag the map to move it, and turn the wheel to zoom.",
        (_READ,),
        flags=True,
    ),
    Lesson(
        "Reading a counter",
        _SOUTH,
        "Each counter is a unit; this one is a company of infantry. The map's cells are hexes, and units in "
        "one hex are a stack. Point at any hex to see its ground and everything in it.",
        (_READ,),
        counter=_RESERVE,
    ),
    Lesson(
        "Moving",
        _SOUTH,
        "Your turn opens with the Action phase, in which each unit may do one thing. Moving spends movement "
        "points (MP): ½ a hex along a road, 1½ on ice, 2 in forest and 3 in bog (4.1). "
        "Bring your mortars up to the bridge, where they can help later.",
        (LessonStep(cmd.Move((_MORTAR,), _hexes("P24 O23 O22"))),),
    ),
    Lesson(
        "An Assault",
        _ROAD,
        "A weak Finnish outpost blocks the road. An Assault is a quick attack made as a move, which can open "
        "the way for units that have yet to act (9.1). Your strength of 10 against its 2 makes odds of 5:1, "
        "which morale and the like shift up or down: the higher they end, the kinder the dice.",
        (
            LessonStep(cmd.Assault(_VANGUARD, (), _OUTPOST_HEX)),
            _dice(3, 4),
            *_finns(cmd.TakeLosses((_OUTPOST,))),
        ),
        news="The mortars have acted, so their counter is grey. Undo would take the move back.",
    ),
    Lesson(
        "Zones of control",
        _ROAD,
        "Every unit has a zone of control: the six hexes around it. A unit that enters an enemy zone must "
        "stop, and gets no help from the road; such hexes are striped when you pick a stack (7.1). "
        "Send two fresh companies through your own troops to the road fork.",
        (LessonStep(cmd.Move(_MAIN_BODY, _hexes("O22 O21 O20 O19"))),),
        news="You rolled 7. The outpost is destroyed, and your companies have taken its hex.",
    ),
    Lesson(
        "Ending a phase",
        _ROAD,
        "A unit need not act, so keep your last company in reserve. The banner at the top always says whose "
        "phase it is and what can be done. After the Action phase comes the Combat phase.",
        (_END_PHASE,),
        news="The zone of the Finns in O18 stopped them at the fork.",
    ),
    Lesson(
        "A Combat with support",
        _ROAD,
        "In a Combat, units next to an enemy attack it together, and guns farther back may fire first in "
        "support: each hit shifts the odds up by one (10.4). The sheet at the right gives your chance of "
        "taking the hex and what each side can expect to lose, with all that fire counted in.",
        (
            LessonStep(cmd.Attack(_MAIN_BODY, _PICKET_HEX, (_MORTAR,))),
            _dice(4, 5),
            _dice(2, 3),
            *_finns(cmd.TakeLosses(retreat=1), cmd.Retreat((_PICKET,), _RALLY)),
        ),
    ),
    Lesson(
        "Losses",
        _ROAD,
        "A loss is paid with one hex of retreat, or with a step: a full unit is turned to its weaker, "
        "reduced side, and a reduced one is destroyed (8.5). An attacker's first loss must be a step, "
        f"but you choose whose. Take it from {_BLOODIED}.",
        (LessonStep(cmd.TakeLosses((_BLOODIED,))),),
        news="The mortars hit, but you rolled only 5: one loss for each side. The Finns paid by retreating.",
    ),
    Lesson(
        "Advancing",
        _ROAD,
        "When the defenders leave their hex, the attackers may follow them in for nothing (8.7). That is "
        "how ground is won, though it can leave you exposed. Take the hex.",
        (LessonStep(cmd.Advance(_MAIN_BODY, (_PICKET_HEX,))),),
        news=f"{_BLOODIED} now wears the stripe of a reduced unit, and its strength is 3.",
    ),
    Lesson(
        "The Finns' turn",
        _NORTH,
        "Now the Finns have an Action phase and a Combat phase of their own. They have more men at the "
        "Hotel, and your two companies are out in front. Watch what they do.",
        (
            _READ,
            *_finns(
                cmd.Move(_RELIEF, _hexes("N17 N18")),
                cmd.EndPhase(),
                cmd.Attack((_PICKET, *_RELIEF), _PICKET_HEX),
            ),
            _dice(4, 5),
        ),
        news="Nothing was left to attack, so your Combat phase ended by itself.",
    ),
    Lesson(
        "Retreating",
        _NORTH,
        "A defender may pay all his losses by retreating, giving up ground to save men. Keep clear of enemy "
        "zones on the way, as each one entered costs a step (8.5.2). Fall back to the fork, which is the "
        "hex that matters.",
        (
            LessonStep(cmd.TakeLosses(retreat=1)),
            LessonStep(cmd.Retreat(_MAIN_BODY, _FORK)),
            *_finns(cmd.Pass()),
        ),
        news="The Finns attacked and rolled 9: you have one loss to pay.",
    ),
    Lesson(
        "Recovery",
        _ROAD,
        "A reduced company outside enemy zones may spend its action trying to return to full strength "
        "(13.3). The button shows the chance, which is better at night and far from the enemy. "
        f"Let {_BLOODIED} try.",
        (LessonStep(cmd.Recover(_BLOODIED)), _dice(5)),
        news="The Finns did not follow. It is your turn again, and night has fallen.",
    ),
    Lesson(
        "A night march",
        _LAKE,
        "At night, a unit that starts outside enemy zones has twice its movement points (16.1). Your reserve "
        "has 10 instead of 5, enough to cross the frozen lake. Nobody guards the flag at Saarola: take it.",
        (LessonStep(cmd.Move((_RESERVE,), _hexes("O23 O22 N22 M21 L21 K20"))),),
        news=f"You rolled 5, and {_BLOODIED} is back at full strength.",
    ),
    Lesson(
        "A Bonfire",
        _LAKE,
        "The night's cold can cost Soviet units a step. Those 4 or more hexes from every Finn may spend "
        "their action on a Bonfire, which keeps them safe from it but draws Finnish night raids (16.2). "
        "Only your mortars are far enough back and still free to act.",
        (LessonStep(cmd.BuildBonfire((_MORTAR,))),),
        news="Saarola's flag is yours.",
    ),
    Lesson(
        "The cold",
        _LAKE,
        "When both sides have played the night turn, each Soviet hex without a Bonfire rolls one die, and "
        "3 or less costs a step (16.3). Finns roll only if they attacked in the dark. "
        "You have three hexes out in the cold.",
        (_END_PHASE, *_finns(cmd.EndPhase()), _dice(2), _dice(5), _dice(4)),
        news="The mortar crews are warm.",
    ),
    Lesson(
        "How a game is won",
        _FIELD,
        "Most scenarios are won on victory points (VPs), for flags held at the end and for harm done to the "
        "enemy. You hold two flags to one, so you have won. In any game, the Score tab at the right shows "
        "how things stand, and the Briefing (B) gives the terms.",
        (_READ,),
        news="The company at Saarola rolled 2 and lost a step. That was the last turn.",
        panel="score",
        flags=True,
    ),
    Lesson(
        "Your first battle",
        _FIELD,
        "You know enough to lead the Soviets against the easy computer. A game opens with setting up your "
        "counters, which Suggest will do for you, and Advise me offers a move whenever you are unsure. "
        "Whatever the game refuses, it says why, and a blue number opens that rule.",
        (),
        panel="score",
    ),
)

"""What the levels of play differ in, and the named weights that they share.

Worths are in points. A point is a VP of a scenario in which a dead company scores 3.
"""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Style:
    # How hard it thinks
    passes: int = 2
    """How often each unit's place is reconsidered."""
    width: int = 1
    """Hexes tried for a unit in one pass, of each sort: nearest its aim, safe, beside the enemy and so on."""
    evaluations: int = 2500
    """The most positions judged for one plan."""
    repairs: int = 0
    """How many attacks that look worse at first are judged again with their neighbours rearranged."""
    gather: int = 2
    """How many of its neighbours each stack tries joining."""
    refuges: int = 30
    """How many more hexes a stack in danger tries."""
    blur: float = 0.0
    """How far it misjudges the worth of a hex near the enemy."""
    encircles: bool = True
    """Whether it sees what cutting a retreat does, to the enemy or to itself."""
    foresight: bool = True
    """Whether it sees a retreat barred from afar, pursuit by armor and many attacks at once."""
    raids: bool = True

    # What things are worth
    win: float = 30.0
    strength: float = 1.0
    """A point of the enemy's CS, for its use in the turns to come."""
    own_strength: float = 0.7
    ground: float = 0.55
    """The part of an objective's VPs that holding it is worth long before the end."""
    march: float = 0.075
    """A turn's march toward its aim, for each point of CS."""
    ambition: float = 0.25
    """The part of an aim's worth that a turn's march toward it adds."""
    push: float = 0.6
    """Turns of march that clearing a hex saves the units behind it."""
    delay: float = 0.05
    """A turn's march denied to the enemy, for each point of his CS."""
    danger: float = 0.85
    """How much of the enemy's best attack to expect."""
    awe: float = 0.25
    """How much more to expect from an enemy who is far the stronger."""
    daring: float = 0.35
    """The part of that danger that it ignores when it must attack or lose."""
    zeal: float = 1.5
    """How much more it then makes of attacks, and of marching on the place that it must take."""
    offence: float = 1.7
    gunfire: float = 0.6
    """How much of the fire that could fall on a hex to expect."""
    recovery: float = 1.7
    trench: float = 0.6
    hunt: float = 0.5
    """The part of an enemy group's worth that marching on it may win."""
    odds: float = 1.1
    """Scales the superiority that it wants before it marches on a place."""
    distance: float = 0.5
    """How much each turn of marching lessens what a unit can do for an aim."""
    resolve: float = 0.3
    """How much it favours last turn's orders."""
    reserves: float = 0.03
    """The part of the enemy's whole strength that may turn on any attack."""
    remoteness: float = 0.35
    """How much each turn that the enemy needs to get there lessens the threat to a place."""
    outposts: float = 6
    """How many hexes of the enemy's way to a place count as its defence."""
    garrison: float = 0.8
    """CS wanted in defence for each point of CS that may come."""
    outlook: int = 4
    """Turns ahead that it allows for a change of morale."""
    race: float = 2.0
    """Scales a turn's delay of a far stronger enemy, whose base is the place's worth over the turns left."""
    sortie: float = 1.5
    """The turns of march to an attack that may be asked of a reduced company, or against the morale bonus."""
    surplus: float = 0.6
    """How hard a unit marches that no aim asked for."""
    rest: float = 0.45
    """How hard a company marches that could recover instead."""
    night_march: float = 0.35
    """How hard the Soviets march in the dark."""
    dusk: float = 0.9
    """The part of the coming night's cold that counts at dusk."""
    adrift: float = 0.2
    """Standing on the ice, where nobody can dig and more can go wrong than one turn shows."""
    unescorted: float = 0.07
    """MGs, guns and armor within the enemy's reach want a company to take their losses."""
    persistence: float = 0.7
    """The part of the strength needed to begin an attack with which one under way goes on."""
    movers: float = 0.2
    """How much to expect of the fire of units that must first move to get a line of sight."""
    picket: float = 0.3
    """The part of the supply road's worth that counts before the last turn."""
    armor: float = 0.065
    """A point of armor's CS, for a turn."""
    stance: int = 5
    """Full companies within reach of the enemy that make the change of stance worth while."""


STYLES: Final = {
    "easy": Style(
        passes=1,
        evaluations=400,
        refuges=0,
        blur=2.2,
        recovery=0.3,
        offence=0.7,
        encircles=False,
        foresight=False,
        raids=False,
        danger=0.1,
        gunfire=0.1,
    ),
    "normal": Style(passes=1, blur=0.25, foresight=False),
    "hard": Style(passes=4, width=3, evaluations=12000, repairs=4, gather=4, refuges=100),
}

"""The weights of the computer player, and what the levels of play differ in.

Worths are in points. A point is a VP of a scenario in which a dead company scores 3.
"""

from dataclasses import dataclass
from typing import Final


@dataclass(frozen=True, slots=True)
class Weights:
    # How hard it thinks
    passes: int = 2
    """How often each unit's place is reconsidered."""
    width: int = 1
    """Hexes tried for a unit in a pass, of each sort: nearest its goal, safe, by the enemy and so on."""
    evaluations: int = 2500
    """The most positions judged for one plan."""
    repairs: int = 0
    """How many attacks that look worse at first are judged again with their neighbours rearranged."""
    gather: int = 2
    """How many of its neighbours each stack tries joining."""
    refuges: int = 30
    """How many more hexes a stack in danger tries."""
    lapses: float = 0.0
    """The chance that it overlooks a target, or its defensive support, for a turn."""
    blur: float = 0.0
    """How far it misjudges the worth of a hex near the enemy."""
    encircles: bool = True
    """Whether it sees what cutting a retreat does, to the enemy or to itself."""
    foresight: bool = True
    """Whether it sees a retreat barred from afar, pursuit by armor and many attacks at once."""
    raids: bool = True
    assaults: bool = True

    # What things are worth
    win: float = 30.0
    strength: float = 1.0
    """A point of the enemy's CS, for its use in the turns to come."""
    own_strength: float = 0.7
    ground: float = 0.55
    """The part of an objective's VPs that holding it is worth long before the end."""
    march: float = 0.075
    """A turn's march toward its goal, for each point of CS."""
    ambition: float = 0.25
    """The part of a goal's worth that a turn's march toward it adds."""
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
    """How much each turn of marching lessens what a unit can do for a goal."""
    resolve: float = 0.3
    """How much it favours last turn's assignments."""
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
    """How hard a unit marches that no goal asked for."""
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

    # Fights
    repulse: float = 0.4
    """Each loss after the first that an attacker pays by falling back."""
    shelling: float = 0.8
    """The part of the steps expected from fire that counts."""
    disorder: float = 0.12
    """Each hex of a retreat."""
    return_fire: float = 0.7
    """How much to expect of the steps that defensive support could cost."""
    gun_use: float = 0.8
    """The part of the guns in range that will fire in one fight."""
    most_push: float = 4.0
    """The most that opening a way through a hex is worth."""

    # Threats
    full_hex: int = 18
    """The CS that usually fits into one hex."""
    their_cold: float = 0.3
    """What the cold costs Finns who attack us at night."""
    their_support: float = 0.8
    """The part of his fire that will support one Combat."""
    our_support: float = 0.4
    """The part of our guns that will answer it."""
    long_shot: float = 0.1
    """How much to expect of an attack that would not pay him."""
    second_assault: float = 0.3
    """What a second stack able to Assault adds to the first."""
    escape: float = 0.6
    """The part of a Combat that is escaped by retreating from an Assault."""
    busy: float = 0.55
    """What is left of a threat for each greater one that needs the same enemy units."""
    least_assault: float = 0.15
    """No Assault is made for less."""
    risk: float = 0.5
    """The chance of losing an empty objective within his reach."""
    last_risk: float = 0.9
    """The same on the last turn."""
    last_picket: float = 0.6
    """The part of the supply road's worth that counts when one enemy move is left."""
    after_win: float = 0.6
    """What is left of the threat to a stack that should win its own fight."""

    # Attacks
    shared: float = 0.4
    """What counts of an attack that needs the stacks of a better one."""
    next_attack: float = 0.85
    """What counts of each further attack, with the support used up."""
    pursuit: float = 0.35
    """The least that counts of a blow at a hex that an earlier one may empty."""
    barrage: float = 0.5
    """The part of the artillery's kills that is owed to making the attack."""
    least_combat: float = 0.05
    """No Combat is made for less."""
    column: float = 0.6
    """The usual worth of a column to a defender."""
    shell: float = 0.05
    """A shot of 76mm ammo when there is plenty."""
    scarce_shell: float = 0.3
    """What it is worth besides when there is little."""
    heavy_shot: float = 0.6
    """A heavy battalion's absence after a shot."""
    mortar_shot: float = 0.12
    """A mortar's defensive support, which firing in its own turn gives up."""
    sequel: float = 0.7
    """What counts of the next Combat when the first is chosen."""
    least_raid: float = 0.8
    """What the raiders could do with their night instead."""
    armor_horizon: float = 10
    """The most turns of a tank's use that count."""

    # Standing in a hex
    later: float = 0.6
    """The part of a gain that counts if it can be had only next turn."""
    left_behind: float = 0.08
    """The chance that a mortar within 2 hexes of the enemy is left behind when the line gives way."""
    fuss: float = 0.02
    """No unit moves for less."""
    in_range: float = 0.25
    """A mortar or gun with an enemy in its range."""
    seen_on_ice: float = 0.6
    """The chance that his guns have a spotter for a stack on the ice."""
    seen_on_shore: float = 0.2
    """The same on the shore."""
    most_block: float = 3.0
    """The most that barring his way in a hex is worth."""
    digging: float = 0.7
    """The part of a Dug-In marker's worth that finishing it earns. Beginning it earns half."""
    half_dug: float = 0.3
    """The part that keeping unfinished work earns."""
    fireside: float = 0.4
    """What is left of the cold at dusk where a Bonfire can be lit."""

    # Paying losses
    second_blow: float = 0.7
    """What is left of a hex's worth when his Combat phase is still to come."""
    giving_way: float = 0.15
    """Each hex of a retreat that could be paid in steps."""
    staying_cut_off: float = 0.3
    """Staying, for each eZOC hex on the way out."""
    boxed_in: float = 3.0
    """A hex of retreat from which the next must be in an eZOC."""

    # Goals
    forlorn: float = 0.7
    """The least part of its need with which a side that is losing begins an attack."""
    most_garrison: float = 2.0
    """No garrison is given more than this many times its need."""
    outpost: float = 6
    """A goal that needs less CS than this gets a single unit."""
    siege: float = 2
    """The turns that taking a place needs, once it is reached."""
    alarm: float = 3.5
    """A hex that loses the game gets a guard once the enemy is this many turns from it."""
    last_chance: float = 8
    """With this many turns left, a side that is losing attacks whatever the odds."""
    hopeless: float = 0.02
    """Below this chance it does not even then."""
    with_morale: float = 0.9
    """The CS wanted for each point of the defence, with the morale bonus."""
    without_morale: float = 1.4
    """The same when nobody has it."""
    against_morale: float = 2.2
    """The same against it."""

    # Units
    mg_use: float = 1.5
    """How much more than its CS says an MG does; and so on for the other kinds."""
    mortar_use: float = 3.0
    infantry_gun_use: float = 1.5
    at_gun_use: float = 2.5
    engineer_use: float = 1.3
    hidden: float = 0.8
    """A hidden counter, as a part of a company."""
    passing_step: float = 0.8
    """What counts of a company's first step, which it may recover."""
    lasting_step: float = 1.2
    """What counts of another unit's, which it cannot."""
    wound: float = 0.22
    """The part of a unit's death that its first step brings nearer."""
    collapse: float = 4.0
    """The last full Soviet unit before the collapse of morale."""
    park: float = 0.12
    """An artillery park, for each point of RAS that it serves."""
    horizon: float = 4.0
    """With fewer turns left, a unit has less use."""

    def superiority(self, morale: int) -> float:
        """`morale` is 1 with the bonus, 0 if nobody has it and -1 against it."""
        return (self.against_morale, self.without_morale, self.with_morale)[morale + 1]

    def use_of(self, kind: str) -> float:
        return getattr(self, f"{kind}_use", 1.0)


LEVEL_WEIGHTS: Final = {
    "beginner": Weights(
        passes=1,
        evaluations=300,
        refuges=0,
        blur=0.8,
        lapses=0.7,
        recovery=0.1,
        offence=0.25,
        encircles=False,
        foresight=False,
        raids=False,
        assaults=False,
        danger=0.03,
        gunfire=0.0,
        trench=0.1,
    ),
    "easy": Weights(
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
    "normal": Weights(passes=1, blur=0.25, foresight=False),
    "hard": Weights(passes=4, width=3, evaluations=12000, repairs=4, gather=4, refuges=100),
}

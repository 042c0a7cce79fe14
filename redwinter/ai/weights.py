"""The weights of the computer player, and what the levels of play differ in.

Worths are in points. A point is a VP of a scenario in which a dead company scores 3.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Final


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
    peril: float = 2.0
    """The threat at which a stack looks for one: about a step."""
    playouts: int = 0
    """Divided by the units still to move, how often it plays each of its plans ahead."""
    most_playouts: int = 8
    """The most times that one plan is played ahead."""
    swing: float = 2.2
    """How much bolder and how much more careful the other plans are that it plays ahead."""
    conviction: float = 6.0
    """How much better another plan must do, in a single game ahead, to replace the usual one."""
    variety: float = 0.15
    """Its whim about each hex when it sets up and on the first turn, so that games differ."""

    # What the weaker levels miss
    lapses: float = 0.0
    """The chance that it overlooks a target, or its defensive support, for a turn."""
    dawdling: float = 0.0
    """The chance that it forgets to move a stack."""
    blur: float = 0.0
    """How far it misjudges the worth of a hex near the enemy."""
    encircles: bool = True
    """Whether it sees what cutting a retreat does, to the enemy or to itself."""
    minds_mines: bool = True
    """Crosses ice that may be mined a unit at a time (H1)."""
    foresight: bool = True
    """Whether it sees a retreat barred from afar, pursuit by armor and many attacks at once."""
    adapts: bool = True
    """Whether its weights change with its posture."""
    raids: bool = True
    assaults: bool = True

    # What things are worth
    win: float = 30.0
    strength: float = 0.87
    """A point of the enemy's CS, for its use in the turns to come."""
    own_strength: float = 0.58
    ground: float = 0.55
    """The part of an objective's VPs that holding it is worth long before the end."""
    patience: float = 1.3
    """How much each turn left lets a part of an objective count as its share of the whole."""
    ground_fade: float = 1.3
    """The power of the turns left by which the rest of an objective's worth fades."""
    kill_fade: float = 1.15
    """The power of the kills still needed by which each is worth less than the win."""
    sudden: float = 0.6
    """The least part of a sudden win that its hexes are worth together."""
    march: float = 0.063
    """A turn's march toward its goal, for each point of CS."""
    ambition: float = 0.14
    """The part of a goal's worth that a turn's march toward it adds."""
    push: float = 0.76
    """Turns of march that clearing a hex saves the units behind it."""
    delay: float = 0.04
    """A turn's march denied to the enemy, for each point of his CS."""
    danger: float = 0.57
    """How much of the enemy's best attack to expect."""
    awe: float = 0.22
    """How much more to expect from an enemy who is far the stronger."""
    daring: float = 0.39
    """The part of that danger that it ignores when it must attack or lose."""
    zeal: float = 2.1
    """How much more it then makes of attacks, and of marching on the place that it must take."""
    care_in_lead: float = 1.0
    """How much more it makes of danger when it would win if the game ended now."""
    zeal_in_lead: float = 1.0
    """The same for attacks."""
    care_at_end: float = 1.2
    """How much more it makes of danger on the last turn. The turn before has the root of that, and so on."""
    zeal_at_end: float = 0.8
    """The same for attacks, which then gain no time."""
    thrift: float = 1.0
    """What its own losses in an attack count for."""
    fire: float = 1.1
    """The steps that our fire may cost him."""
    offence: float = 2.3
    gunfire: float = 0.6
    """How much of the fire that could fall on a hex to expect."""
    recovery: float = 1.7
    trench: float = 0.67
    fortress: float = 0.35
    """How many times more a Dug-In marker is worth for each point of its hex's worth."""
    hunt: float = 0.33
    """The part of an enemy group's worth that marching on it may win."""
    odds: float = 1.3
    """Scales the superiority that it wants before it marches on a place."""
    distance: float = 0.5
    """How much each turn of marching lessens what a unit can do for a goal."""
    resolve: float = 0.3
    """How much it favours last turn's assignments."""
    reserves: float = 0.039
    """The part of the enemy's whole strength that may turn on any attack."""
    remoteness: float = 0.39
    """How much each turn that the enemy needs to get there lessens the threat to a place."""
    outposts: float = 7.9
    """How many hexes of the enemy's way to a place count as its defence."""
    garrison: float = 0.72
    """CS wanted in defence for each point of CS that may come."""
    outlook: int = 4
    """Turns ahead that it allows for a change of morale."""
    race: float = 2.0
    """Scales a turn's delay of a far stronger enemy, whose base is the place's worth over the turns left."""
    sortie: float = 1.5
    """The turns of march to an attack that may be asked of a reduced company, or against the morale bonus."""
    surplus: float = 0.44
    """How hard a unit marches that no goal asked for."""
    rest: float = 0.39
    """How hard a company marches that could recover instead."""
    night_march: float = 0.3
    """How hard the Soviets march in the dark."""
    dusk: float = 0.9
    """The part of the coming night's cold that counts at dusk."""
    adrift: float = 0.18
    """Standing on the ice, where nobody can dig and more can go wrong than one turn shows."""
    unescorted: float = 0.07
    """MGs, guns and armor within the enemy's reach want a company to take their losses."""
    benighted: float = 0.3
    """The same for armor at dusk, whose CS the night will halve."""
    persistence: float = 0.7
    """The part of the strength needed to begin an attack with which one under way goes on."""
    movers: float = 0.18
    """How much to expect of the fire of units that must first move to get a line of sight."""
    picket: float = 0.25
    """The part of the supply road's worth that counts before the last turn."""
    armor: float = 0.065
    """A point of armor's CS, for a turn."""
    rearguard: float = 1.5
    """How much more armor is worth once it is all that can attack."""
    stance: int = 5
    """Full companies within reach of the enemy that make the change of stance worth while."""

    # Fights
    repulse: float = 0.4
    """Each loss after the first that an attacker pays by falling back."""
    shelling: float = 0.8
    """The part of the steps expected from fire that counts."""
    disorder: float = 0.083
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
    their_support: float = 0.7
    """The part of his fire that will support one Combat."""
    our_support: float = 0.44
    """The part of our guns that will answer it."""
    his_exposure: float = 0.28
    """What an attack costs him besides its result, by where it leaves him."""
    approach: float = 0.76
    """What is left of a threat to a stack that he is not yet next to."""
    long_shot: float = 0.1
    """How much to expect of an attack that would not pay him."""
    second_assault: float = 0.33
    """What a second stack able to Assault adds to the first."""
    softening: float = 2.0
    """The columns that fire would add by taking all of a stack's steps first."""
    stormed: float = 1.0
    """What counts of an Assault, beside a Combat."""
    escape: float = 0.6
    """The part of a Combat that is escaped by retreating from an Assault."""
    busy: float = 0.45
    """What is left of a threat for each greater one that needs the same enemy units."""
    least_assault: float = 0.11
    """No Assault is made for less."""
    after_win: float = 0.4
    """The part of the danger to a stack that winning its own fight removes."""
    ashore: float = 0.7
    """The same for a stack on the ice, which can then advance off it."""
    stranded: float = 0.5
    """The part of the danger on the ice that counts against Assaulting a hex of it."""
    breach: float = 0.2
    """The chance that he gets past the stacks that bar his way to an empty place."""
    risk: float = 0.56
    """The chance of losing an empty objective within his reach."""
    last_risk: float = 0.9
    """The same on the last turn."""
    last_picket: float = 0.6
    """The part of the supply road's worth that counts when one enemy move is left."""

    # Attacks
    storming: float = 1.0
    """What counts of an Assault, beside a Combat."""
    shared: float = 0.4
    """What counts of an attack that needs the stacks of a better one."""
    next_attack: float = 0.97
    """What counts of each further attack, with the support used up."""
    pursuit: float = 0.41
    """The least that counts of a blow at a hex that an earlier one may empty."""
    barrage: float = 0.5
    """The part of the artillery's kills that is owed to making the attack."""
    least_overrun: float = 0.5
    """Armor that has overrun a hex Assaults again for no less."""
    second_step: float = 0.2
    """The chance that a step lost to fire is the stack's second cheapest."""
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
    massing: float = 0.0017
    """Standing together near the enemy, for each product of two units' CS."""
    crowding: float = 0.03
    """Each company after the first in a hex within his reach: one blow then hits them all."""
    alone: float = 0.03
    """The part of its worth that a stack of one or two steps risks by being within his reach at all."""
    salvage: float = 0.5
    """The chance that a demoralized unit which stays on the map is lost."""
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
    most_block: float = 1.9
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
    off_the_ice: float = 0.42
    """The part of the danger on the ice that a retreat escapes."""
    lingering: float = 0.15
    """The part of the danger to a stack that counts against standing; more if that weakens it."""
    in_the_line: float = 0.1
    """How much more a replacement is worth next to the enemy, and less elsewhere."""
    giving_way: float = 0.13
    """Each hex of a retreat that could be paid in steps."""
    staying_cut_off: float = 0.3
    """Staying, for each eZOC hex on the way out."""
    boxed_in: float = 3.0
    """A hex of retreat from which the next must be in an eZOC."""

    # Goals
    main_effort: float = 1.4
    """How much more the day's main effort is worth than its VPs, once it is chosen."""
    reinforce: float = 1.5
    """How much more it draws the units that no goal asked for."""
    cohesion: float = 1.3
    """How much a unit prefers the goal of its battalion."""
    overreach: float = 0.23
    """How much each turn of march lessens a place that must then be held against the morale bonus."""
    detour: float = 0.02
    """The same for any place to take."""
    way_out: float = 8.0
    """The supply source, to Soviets whose morale has collapsed."""
    head_start: float = 2.6
    """With this many turns of lead on the enemy, a side with the morale bonus posts no such guard."""
    vigilance: float = 1.0
    """How much more garrison a hex that loses the game wants."""
    sentry: float = 1.5
    """The CS that it wants for that guard, until the enemy is a turn away."""
    dash: float = 2
    """The half MP that Extended Movement adds to a turn of his march there."""
    desertion: float = 0.8
    """The part of that hex's worth for each turn by which the guard would fall behind him."""
    grace: float = 0.4
    """The turns by which a march may seem too long and still be tried."""
    deploying: float = 1.2
    """The turns to spare with which a unit counts in full."""
    feint: float = 0.2
    """How much a goal that nobody is sent to still draws the surplus."""
    haste_to_hold: float = 1.5
    """How much harder a unit marches to a defence with no time to spare."""
    haste_to_take: float = 3.5
    """The same for an attack."""
    most_bid: float = 1.3
    """The most of its need that a goal asks for at once."""
    least_keenness: float = 0.3
    """The part of its strength with which even a far weaker enemy may come."""
    overmatch: float = 0.7
    """From this part of the strength that he would want, he counts as far the stronger."""
    lure: float = 0.7
    """The power of a place's worth by which it draws the enemy."""
    lure_fade: float = 2.5
    """The power of his turns of march by which that fades."""
    relief: float = 0.5
    """How much each turn of march lessens what he can add to a defence."""
    second_line: float = 0.3
    """What counts of defenders three to five hexes from a place."""
    patrol: float = 1.5
    """The CS wanted to take a place that nobody defends."""
    underdog: float = 1.3
    """Against an enemy more than this many times as strong, it never stakes all."""
    all_in: float = 0.7
    """The most of its strength that it then wants before it starts."""
    road_cut: float = 0.7
    """The part of the best cut in the supply road that is still worth marching to."""
    forlorn: float = 0.41
    """The least part of its need with which a side that is losing begins an attack."""
    most_garrison: float = 2.7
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
    passing_step: float = 0.59
    """What counts of a company's first step, which it may recover."""
    lasting_step: float = 1.2
    """What counts of another unit's, which it cannot."""
    wound: float = 0.22
    """The part of a unit's death that its first step brings nearer."""
    collapse: float = 4.0
    """The last full Soviet unit before the collapse of morale."""
    park: float = 0.12
    """An artillery park, for each point of RAS that it serves."""
    endurance: float = 0.6
    """How much more use a unit has with most of a long game to come."""
    long_game: float = 12.0
    """The turns left at which half of that counts."""
    horizon: float = 3.3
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
        lapses=0.88,
        dawdling=0.55,
        recovery=0.1,
        offence=0.25,
        encircles=False,
        minds_mines=False,
        foresight=False,
        adapts=False,
        raids=False,
        assaults=False,
        danger=0.03,
        gunfire=0.0,
    ),
    "easy": Weights(
        passes=1,
        evaluations=400,
        refuges=0,
        blur=1.8,
        recovery=0.3,
        offence=0.7,
        encircles=False,
        minds_mines=False,
        foresight=False,
        adapts=False,
        raids=False,
        danger=0.1,
        gunfire=0.1,
    ),
    "normal": Weights(passes=1, blur=0.5, foresight=False, adapts=False),
    "hard": Weights(passes=4, width=3, evaluations=12000, repairs=4, gather=4, refuges=100, playouts=130),
}


FRACTIONS: Final = frozenset((
    "ground", "daring", "busy", "risk", "next_attack", "after_win", "ashore", "pursuit", "shared", "escape",
    "last_risk", "breach", "later", "wound", "second_step", "fireside", "persistence", "least_keenness",
    "picket", "last_picket", "sudden",
))  # fmt: skip
"""The weights that mean nothing above 1."""


def scaled(weights: Weights, factors: Mapping[str, float]) -> Weights:
    changes: dict[str, Any] = {name: getattr(weights, name) * factor for name, factor in factors.items()}
    changes |= {name: min(changes[name], 1.0) for name in FRACTIONS & changes.keys()}
    return replace(weights, **changes)


def hasty(weights: Weights) -> Weights:
    """The same judgment with the least search, for playing ahead and for tuning."""
    return replace(weights, passes=1, width=1, repairs=0, gather=2, refuges=10, playouts=0)

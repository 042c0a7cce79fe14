"""The optional rules of Playbook 20 and our house rules, by name. Each has a module in `rules`."""

from collections.abc import Iterable
from typing import Final, NamedTuple

FRICTION_FIRE: Final = "20.1"
PLATOONS: Final = "20.2"
FRIENDLY_FIRE: Final = "20.3"
CAPTURED_LMGS: Final = "20.4"
GETTING_LOST: Final = "20.5"
PAJARIS_HEART: Final = "20.6"
FOG_OF_WAR: Final = "20.7"
FIELD_KITCHENS: Final = "20.8"
OFF_ROAD_ARMOR: Final = "20.9"
COORDINATION: Final = "20.10"

MINED_ICE: Final = "H1"
OBSTACLES: Final = "H2"
THICK_ICE: Final = "H3"
UNEVEN_UNITS: Final = "H4"
FOXHOLES: Final = "H5"
TANK_TERROR: Final = "H6"
TANK_HUNTERS: Final = "H7"
PLANNED_BARRAGES: Final = "H8"
SNOW_SUITS: Final = "H9"
AEROSANI: Final = "H10"


class Option(NamedTuple):
    title: str
    favours: str
    summary: str


OPTIONS: Final = {
    FRICTION_FIRE: Option(
        "Friction Fire", "the defender", "Units crossing the ice can be shot at as they move."
    ),
    PLATOONS: Option(
        "Breakdown platoons", "the Finns", "Some Finnish companies may split into four platoons."
    ),
    FRIENDLY_FIRE: Option(
        "Friendly fire", "the Finns", "Indirect fire can stray onto friends beside the target."
    ),
    CAPTURED_LMGS: Option(
        "Captured LMGs", "the Finns", "Finns may arm a company from a destroyed Soviet one."
    ),
    GETTING_LOST: Option("Lost in the woods", "the Finns", "A move through trackless forest can end early."),
    PAJARIS_HEART: Option("Pajari's heart", "the Soviets", "Leading a fight may put Pajari out of action."),
    FOG_OF_WAR: Option("Fog of War", "the Finns early, the Soviets late", "Stacks out of sight are hidden."),
    FIELD_KITCHENS: Option(
        "Field kitchens", "the Finns", "Kitchens help JR16 recover, and tempt hungry Soviets."
    ),
    OFF_ROAD_ARMOR: Option("Off-road armor", "the Soviets", "Armor may enter forest and suo, at a price."),
    COORDINATION: Option("Soviet coordination", "the Finns", "Soviet regiments work badly with each other."),
}
DESIGNERS_FIVE: Final = (PLATOONS, CAPTURED_LMGS, PAJARIS_HEART, FIELD_KITCHENS, COORDINATION)

HOUSE_RULES: Final = {
    MINED_ICE: Option("Mined ice", "the Finns", "A hidden charge can open the lake under a Soviet stack."),
    OBSTACLES: Option("Obstacles", "the Finns", "Hidden wire and dragon's teeth halt the Soviets."),
    THICK_ICE: Option("Thick ice", "the Soviets", "Armor may cross the lakes."),
    UNEVEN_UNITS: Option("Uneven units", "either side", "A company's first fight shows what it is worth."),
    FOXHOLES: Option(
        "Foxholes and forests", "either side", "Soviets do well Dug-In, and badly in the woods."
    ),
    TANK_TERROR: Option("Tank terror", "the Soviets", "Armor attacks better until one of it is hit."),
    TANK_HUNTERS: Option("Tank hunters", "the Finns", "Finnish companies may jam or burn armor beside them."),
    PLANNED_BARRAGES: Option(
        "Planned barrages", "the Soviets", "Finnish batteries fire unspotted, but only where planned."
    ),
    SNOW_SUITS: Option("Snow suits", "the Finns", "The Soviets see Finns one hex less far."),
    AEROSANI: Option("Aerosani", "either side", "Each side gets an air sled for the lakes and roads."),
}
"""No part of the printed game."""
EVERY_OPTION: Final = OPTIONS | HOUSE_RULES
OPTION_GROUPS: Final = {"all": OPTIONS, "house": HOUSE_RULES}
OPTION_NAMES: Final = (*OPTION_GROUPS, *EVERY_OPTION)
"""All that a player or a scenario may ask for."""


def options_named(names: Iterable[str]) -> frozenset[str]:
    return frozenset(id_ for name in names for id_ in OPTION_GROUPS.get(name, (name,)))

"""The optional rules of Playbook 20, by name. Each has a module in `rules`."""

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

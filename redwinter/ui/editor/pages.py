"""Which key of the format stands on which page, and in what words."""

from string import ascii_uppercase
from typing import Any, Final, NamedTuple

from redwinter.engine.queries.authoring import KeyPath, editing
from redwinter.engine.queries.authoring import scenario_format as keys
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.scenarios import wording
from redwinter.engine.queries.victory import vp_text
from redwinter.ui.editor.fields import (
    ByTurn,
    Cards,
    Field,
    Flag,
    Heading,
    Hexes,
    Number,
    OneOf,
    Points,
    Turn,
    Turns,
    Units,
    Words,
)
from redwinter.ui.editor.workbench import Workbench
from redwinter.ui.verdict import verdict

SIDE_NAMES: Final[dict[Side, str]] = {"finnish": "Finns", "soviet": "Soviets"}
_FEATS: Final = {"artillery_park": "Park", "main_road": "Main road", "dug_in": "Dug-In", "exit": "Exit"}
_FEAT_WORDS: Final = {
    "artillery_park": "once, for the enemy's artillery park",
    "main_road": "once, for the whole main road",
    "dug_in": "for each Dug-In marker",
    "exit": "for each full unit that exits",
}
_MOMENTS: Final = {"instant": "At once", "after_enemy_turn": "After enemy turn", "end": "At the end"}


class Page(NamedTuple):
    hint: str
    shared: tuple[Field, ...] = ()
    """Keys of the scenario as a whole."""
    army: tuple[Field, ...] = ()
    """Keys of the side that is chosen."""


def _units(terms: tuple[str, ...]) -> str:
    return "any units" if terms == ("all",) else wording.name_units(terms) if terms else "no units yet"


def _where(terms: tuple[str, ...]) -> str:
    return wording.describe_area(terms) if terms else "no hexes yet"


def _quota(quota: keys.Quota) -> str:
    if quota.up_to is None:
        return f"At least {quota.at_least}" if quota.at_least else "Any number"
    if quota.at_least == quota.up_to:
        return f"Exactly {quota.up_to}"
    return f"{quota.at_least} to {quota.up_to}" if quota.at_least else f"Up to {quota.up_to}"


def _worth(objective: keys.Objective) -> str:
    prices = ((objective.all, "all"), (objective.each, "each hex"), (objective.any, "any hex"))
    worth = ", ".join(f"{vp_text(points)} VP for {what}" for points, what in prices if points)
    return f"{PEOPLE[objective.side] if objective.side else 'Either side'}: {worth or 'nothing'}"


def _scorer(work: Workbench, place: KeyPath) -> Side:
    side: Side = work.value((*place[:-1], "side"))
    return side


def _scorers_enemy(work: Workbench, place: KeyPath) -> Side:
    return ENEMY[_scorer(work, place)]


def _counted_for_win(work: Workbench, place: KeyPath) -> Side:
    return _scorers_enemy(work, place) if work.value((*place[:-1], "kills")) else _scorer(work, place)


def _new_area(work: Workbench) -> keys.SetupLine:
    taken = {line.label for line in work.scenario.army(work.side).setup}
    labels = (f"In area {letter}" for letter in ascii_uppercase)
    return keys.SetupLine(units=(), area=(), label=next((n for n in labels if n not in taken), "In the area"))


def _loss_words(award: Any) -> tuple[str, str]:
    rate = f"{vp_text(award.times)} × standard" if award.each is None else f"{vp_text(award.each)} VP a kill"
    return f"The {PEOPLE[award.side]} score for losses", f"{rate}: {_units(award.units)}"


def _level_words(level: keys.Level) -> tuple[str, str]:
    totals = "at any lower total" if level.at_least <= -9999 else f"from {vp_text(level.at_least)} up"
    return verdict(level.winner, level.name), totals


_SIDE: Final = OneOf("side", "For", SIDE_NAMES)
_QUOTA: Final = Number("at_least", "At least"), Number("up_to", "At most", unset="no limit")

SETUP_AREAS: Final = Cards(
    "setup",
    "Setup areas",
    "Add a setup area",
    _new_area,
    lambda line: (
        line.label or wording.capitalised(_where(line.area)),
        _units(line.units),
    ),
    (
        Words("label", "Name", hint="As the player reads it: “North of the road”."),
        Hexes("area", "Hexes"),
        Units("units", "Units"),
        *_QUOTA,
        Units("stacked_with", "Stacked with", "anyone or alone", hint="They must start with one of these."),
        Flag("whole_battalions", "Whole battalions only"),
        Flag("on_ice", "Lake hexes count too"),
    ),
    hidden=editing.is_fixed,
    paints="area",
    hint="The player chooses each unit's hex. A unit in several areas may start in any of them.",
)
REINFORCEMENTS: Final = Cards(
    "reinforcements",
    "Reinforcements",
    "Add reinforcements",
    lambda work: keys.Reinforcement(
        turn=min(work.scenario.first_turn + 1, work.scenario.last_turn), units=()
    ),
    lambda group: (f"Turn {group.turn}" + f", at {group.entry}" * bool(group.entry), _units(group.units)),
    (
        Turn("turn", "Turn"),
        Units("units", "Units", offers=lambda counter: counter.kind != "platoon"),
        Hexes(
            "entry", "Entry hex", "as printed", single=True, hint="On the edge, or a supply source (13.1)."
        ),
        Number("entry_cost", "MP to enter", unset="by terrain"),
        Hexes("if_enemy_controls", "If enemy holds", "always", hint="They come only while he holds one."),
    ),
)
_SETUP: Final = (
    SETUP_AREAS,
    Cards(
        "reductions",
        "Reductions that the player chooses",
        "Add a reduction",
        lambda _: keys.Reduction(count=1),
        lambda rule: (
            f"Reduce all but {rule.keep_full}" if rule.count is None else f"Reduce {rule.count}",
            f"{_units(rule.units)}, {_where(rule.area)}",
        ),
        (
            Units("units", "Among"),
            Hexes("area", "Hexes"),
            Number("count", "How many", unset="all but those kept"),
            Number("keep_full", "Kept full"),
        ),
    ),
    Cards(
        "dug_in",
        "Dug-In markers",
        "Allow Dug-In markers",
        lambda _: keys.DugIn(up_to=1),
        lambda rule: (f"{_quota(rule)} Dug-In", f"{_where(rule.area)}, with {_units(rule.units)}"),
        (*_QUOTA, Hexes("area", "Hexes"), Units("units", "With")),
    ),
    Cards(
        "limits",
        "Limits",
        "Add a limit",
        lambda _: keys.Limit(area=(), up_to=1),
        lambda limit: (
            "A limit" if limit.up_to is None else f"At most {limit.up_to}",
            f"{_units(limit.units)}, {_where(limit.area)}",
        ),
        (
            Hexes("area", "Hexes"),
            Units("units", "Units"),
            Number("up_to", "At most", unset="no limit"),
            Number(
                "max_adjacent_enemies", "Enemies near", unset="any number", hint="The most next to a hex."
            ),
        ),
        paints="area",
    ),
    Heading("Forces"),
    Units("forces", "On the map", "all that are placed", hint="If given, areas take only these units."),
    Units("reduced", "Reduced", offers=lambda counter: counter.reduced_cs is not None),
    Units("eliminated", "Eliminated", hint="They count as losses."),
    Units("dead_pool", "Dead Pool", offers=lambda counter: counter.is_company, hint="Lost, to be rebuilt."),
    Heading("What Suggest proposes", "Drag a unit within its area to suggest its hex."),
    Units("suggested.reduced", "To reduce", offers=lambda counter: counter.reduced_cs is not None),
    Hexes("suggested.dug_in", "To dig in"),
)
_VICTORY: Final = (
    Cards(
        "victory.objectives",
        "Objectives",
        "Add an objective",
        lambda work: keys.Objective(
            name=f"Objective {len(work.scenario.victory.objectives) + 1}", area=(), all=5
        ),
        lambda objective: (objective.name or "An objective", _worth(objective)),
        (
            Words("name", "Name"),
            Hexes("area", "Hexes"),
            OneOf("side", "For", {None: "Either", **SIDE_NAMES}),
            Points("all", "VPs for all"),
            Points("each", "or for each", hint="For each hex held, short of all."),
            Points("any", "or for any", hint="For one or more hexes held, short of all."),
            Flag("needs_supply", "Worth less out of supply", "17.0.5"),
        ),
        paints="area",
    ),
    Cards(
        "victory.losses",
        "Loss awards",
        "Add a loss award",
        lambda _: keys.LossAward(side="soviet"),
        _loss_words,
        (
            _SIDE,
            Units("units", "Enemy units", whose=_scorers_enemy),
            Points("times", "Standard ×", hint="3 VPs for a two-step unit, 2 for one step (17.0.3)."),
            Flag("reduced", "Reduced units count too"),
            Points("each", "or VPs a kill", unset="standard"),
        ),
    ),
    Cards(
        "victory.wins",
        "Automatic wins",
        "Add an automatic win",
        lambda _: keys.Win(side="soviet", text="taking the objective"),
        lambda win: (f"The {PEOPLE[win.side]} win {_MOMENTS[win.when].lower()}", f"by {win.text}"),
        (
            _SIDE,
            Words("text", "They win by"),
            OneOf("when", "Tested", _MOMENTS, wide=True),
            Hexes("controls", "Holding all of", "no matter"),
            Hexes("occupies", "A unit in", "no matter"),
            Hexes("no_enemy_in", "No enemy in", "no matter"),
            Number("kills", "Enemies killed"),
            Units("units", "Units counted", whose=_counted_for_win),
            Flag("full_strength", "The unit must be at full strength"),
            Flag("not_behind", "Not behind on VPs"),
            Words("level", "Grade", blank="such as “decisive”"),
        ),
        paints="controls",
        hint="A side wins when every condition given holds.",
    ),
    Cards(
        "victory.awards",
        "Other awards",
        "Add an award",
        lambda _: keys.Award(side="soviet", feat="exit", points=1),
        lambda award: (f"{PEOPLE[award.side]}: {vp_text(award.points)} VP", _FEAT_WORDS[award.feat]),
        (
            _SIDE,
            OneOf("feat", "Earned by", _FEATS, wide=True),
            Points("points", "VPs"),
            Hexes("area", "Hexes", hint="Where the markers stand, or the units exit."),
            Units("units", "Exiting units", whose=_scorer),
        ),
    ),
    Cards(
        "victory.levels",
        "Levels of victory",
        "Add a level",
        lambda work: keys.Level(at_least=10 * len(work.scenario.victory.levels), winner="soviet"),
        _level_words,
        (
            Points("at_least", "From total"),
            OneOf("winner", "Winner", {None: "Draw", **SIDE_NAMES}),
            Words("name", "Grade", blank="such as “minor”"),
        ),
        hint="By Soviet VPs less Finnish VPs. Without levels, more VPs win.",
    ),
    Heading("The verdict"),
    OneOf(
        "victory.otherwise",
        "With no automatic win, the game goes to",
        {"score": "The score", "draw": "A draw", "finnish": "The Finns", "soviet": "The Soviets"},
        wide=True,
    ),
    OneOf("victory.out_of_supply", "Out of supply", {"half": "Half VPs", "minus_one": "1 VP less"}),
    Points("finnish.points", "Finnish lead", hint="VPs in hand at the start."),
    Points("soviet.points", "Soviet lead", hint="VPs in hand at the start."),
)

PAGES: Final[dict[str, Page]] = {
    "Scenario": Page(
        "Name the scenario, and choose its turns and its ground.",
        shared=(
            Words("title", "Title"),
            Words("summary", "Summary", blank="a line for the chooser"),
            Number("minutes", "Minutes", unset="not stated", low=5, high=995, step=5),
            Heading("Turns"),
            Turn("first_turn", "First turn"),
            Turn("last_turn", "Last turn"),
            OneOf("first_player", "Moves first", SIDE_NAMES),
            OneOf("sets_up_first", "Sets up first", SIDE_NAMES),
            Heading(
                "Ground", "Paint hexes on the map, or type: columns A-J and rows 1-16; within 2 of Hotel"
            ),
            Hexes("play_area", "Play area"),
            Hexes("soviet_control", "Soviets own", hint="The Finns own the rest; then units count (7.3)."),
        ),
    ),
    "Counters": Page("Drag counters, or a formation's name, onto the map."),
    "Setup": Page("Paint an area, then pick the units that the player places in it.", army=_SETUP),
    "Arrivals": Page(
        "Schedule reinforcements. Their entry hexes are marked.",
        army=(
            Flag(
                "reinforcements_from_track",
                "All others as on the turn track",
                hint="Each counter that you do not mention arrives on its printed turn, if that is to come.",
            ),
            REINFORCEMENTS,
        ),
    ),
    "Support": Page(
        "Give each side its guns, its ammo and its supply.",
        army=(
            Heading("Off-map artillery"),
            Units("artillery", "Ready at start", offers=lambda counter: counter.kind == "artillery"),
            Number("ammo", "Ammo", hint="Each 76mm shot uses one (12.4)."),
            Flag("ammo_from_track", "More ammo as on the turn track"),
            Hexes("artillery_park", "Artillery park", "as printed", single=True),
            Heading("Supply and replacements"),
            Hexes("supply", "Supply source", "as printed", hint="Reinforcements enter at the first (15)."),
            ByTurn("replacements", "Replacements"),
            Number("markers", "Dig markers", unset="as printed", hint="Digging In markers (14.1)."),
            Turns("morale", "Morale bonus on other turns", "8.3"),
        ),
    ),
    "Victory": Page("Mark objectives, and say how the game is won.", shared=_VICTORY),
    "Rules": Page(
        "Switch on special rules. Optional rules are chosen for each game.",
        shared=(
            Flag("rules.night_raids", "Night Raids", "16.4"),
            Flag("rules.first_raid_bonus", "A bonus for the first raid", "16.4"),
            Flag("rules.armor_for_sale", "Soviet armor at a price in VPs", "12.1.4"),
            Flag("rules.provisional_company", "The Provisional Company", "12.8"),
            Flag("rules.heavy_artillery_fires_once", "The 354th fires only once", "12.4.2"),
            Turns("rules.stance_change", "The Finns may change stance", "17.1"),
            Turn("rules.stance_shift_turn", "Stance shift", "none", hint="They have just changed it (17.1)."),
            Number(
                "rules.morale_collapse",
                "Collapse at",
                unset="never",
                hint="Soviet morale collapses with this many full companies and MGs, or fewer (17.0.4).",
            ),
        ),
        army=(
            Hexes("barred", "Closed hexes", hint="This side can never enter them."),
            Cards(
                "tethers",
                "Units that must stay in an area",
                "Add a tether",
                lambda _: keys.Tether(units=(), area=()),
                lambda tether: (_units(tether.units), _where(tether.area)),
                (Hexes("area", "Hexes"), Units("units", "Units")),
                paints="area",
            ),
            Cards(
                "garrisons",
                "Garrisons",
                "Add a garrison",
                lambda work: keys.Garrison(turn=work.scenario.last_turn, area=()),
                lambda garrison: (f"Turn {garrison.turn}", _where(garrison.area)),
                (Turn("turn", "Turn"), Hexes("area", "Hexes")),
                paints="area",
                hint="Units that begin that turn there and move out cannot attack in its Combat phase.",
            ),
        ),
    ),
    "Briefing": Page(
        "Tell the players what is at stake. The victory terms are added for you.",
        shared=(Words("briefing", "Briefing text", 14, "Blank lines part paragraphs; **stars** make bold."),),
    ),
}


def page_of(place: KeyPath) -> tuple[str, str]:
    """The page on which a place in the file is changed, and its field's label."""
    for name, page in PAGES.items():
        for table, fields in (((), page.shared), (place[:1], page.army)):
            for item in fields:
                if item.key and place[: len(item.place_in(table))] == item.place_in(table):
                    return name, item.label
    return ("Victory" if place[:1] == ("victory",) else "Counters"), ""

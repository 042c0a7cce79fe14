"""Which key of the format stands on which page, and in what words."""

from string import ascii_uppercase
from typing import Any, Final, NamedTuple

from redwinter.engine.queries.authoring import KeyPath, editing
from redwinter.engine.queries.authoring import scenario_format as keys
from redwinter.engine.queries.charts import HOUSE_RULES, OPTIONS
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.scenarios import wording
from redwinter.engine.queries.victory import vp_text
from redwinter.ui.editor.draft import PageId, ScenarioDraft
from redwinter.ui.editor.fields import (
    ByTurnField,
    CardsField,
    ChoiceField,
    Field,
    FlagField,
    Heading,
    HexesField,
    NumberField,
    OptionsField,
    PointsField,
    TextField,
    TurnField,
    TurnRangeField,
    UnitsField,
)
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


class EditorPage(NamedTuple):
    title: str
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


def _scorer(draft: ScenarioDraft, place: KeyPath) -> Side:
    side: Side = draft.value((*place[:-1], "side"))
    return side


def _scorers_enemy(draft: ScenarioDraft, place: KeyPath) -> Side:
    return ENEMY[_scorer(draft, place)]


def _counted_for_win(draft: ScenarioDraft, place: KeyPath) -> Side:
    return _scorers_enemy(draft, place) if draft.value((*place[:-1], "kills")) else _scorer(draft, place)


def _new_area(draft: ScenarioDraft) -> keys.SetupLine:
    taken = {line.label for line in draft.scenario.army(draft.side).setup}
    labels = (f"In area {letter}" for letter in ascii_uppercase)
    return keys.SetupLine(units=(), area=(), label=next((n for n in labels if n not in taken), "In the area"))


def _loss_words(award: Any) -> tuple[str, str]:
    rate = f"{vp_text(award.times)} × standard" if award.each is None else f"{vp_text(award.each)} VP a kill"
    return f"The {PEOPLE[award.side]} score for losses", f"{rate}: {_units(award.units)}"


def _level_words(level: keys.Level) -> tuple[str, str]:
    totals = "at any lower total" if level.at_least <= -9999 else f"from {vp_text(level.at_least)} up"
    return verdict(level.winner, level.name), totals


_SIDE: Final = ChoiceField("side", "For", SIDE_NAMES)
_QUOTA: Final = NumberField("at_least", "At least"), NumberField("up_to", "At most", unset="no limit")

SETUP_AREAS: Final = CardsField(
    "setup",
    "Setup areas",
    "Add a setup area",
    _new_area,
    lambda line: (
        line.label or wording.capitalised(_where(line.area)),
        _units(line.units),
    ),
    (
        TextField("label", "Name", hint="As the player reads it: “North of the road”."),
        HexesField("area", "Hexes"),
        UnitsField("units", "Units"),
        *_QUOTA,
        UnitsField(
            "stacked_with", "Stacked with", "anyone or alone", hint="They must start with one of these."
        ),
        FlagField("whole_battalions", "Whole battalions only"),
        FlagField("on_ice", "Lake hexes count too"),
    ),
    hidden=editing.is_fixed,
    paints="area",
    hint="The player chooses each unit's hex. A unit in several areas may start in any of them.",
)
REINFORCEMENTS: Final = CardsField(
    "reinforcements",
    "Reinforcements",
    "Add reinforcements",
    lambda draft: keys.Reinforcement(
        turn=min(draft.scenario.first_turn + 1, draft.scenario.last_turn), units=()
    ),
    lambda group: (f"Turn {group.turn}" + f", at {group.entry}" * bool(group.entry), _units(group.units)),
    (
        TurnField("turn", "Turn"),
        UnitsField("units", "Units", offers=lambda counter: counter.kind != "platoon"),
        HexesField(
            "entry", "Entry hex", "as printed", single=True, hint="On the edge, or a supply source (13.1)."
        ),
        NumberField("entry_cost", "MP to enter", unset="by terrain"),
        HexesField(
            "if_enemy_controls", "If enemy holds", "always", hint="They come only while he holds one."
        ),
    ),
)
_SETUP: Final = (
    SETUP_AREAS,
    CardsField(
        "reductions",
        "Reductions that the player chooses",
        "Add a reduction",
        lambda _: keys.Reduction(count=1),
        lambda rule: (
            f"Reduce all but {rule.keep_full}" if rule.count is None else f"Reduce {rule.count}",
            f"{_units(rule.units)}, {_where(rule.area)}",
        ),
        (
            UnitsField("units", "Among"),
            HexesField("area", "Hexes"),
            NumberField("count", "How many", unset="all but those kept"),
            NumberField("keep_full", "Kept full"),
        ),
    ),
    CardsField(
        "dug_in",
        "Dug-In markers",
        "Allow Dug-In markers",
        lambda _: keys.DugIn(up_to=1),
        lambda rule: (f"{_quota(rule)} Dug-In", f"{_where(rule.area)}, with {_units(rule.units)}"),
        (*_QUOTA, HexesField("area", "Hexes"), UnitsField("units", "With")),
    ),
    CardsField(
        "limits",
        "Limits",
        "Add a limit",
        lambda _: keys.Limit(area=(), up_to=1),
        lambda limit: (
            "A limit" if limit.up_to is None else f"At most {limit.up_to}",
            f"{_units(limit.units)}, {_where(limit.area)}",
        ),
        (
            HexesField("area", "Hexes"),
            UnitsField("units", "Units"),
            NumberField("up_to", "At most", unset="no limit"),
            NumberField(
                "max_adjacent_enemies", "Enemies near", unset="any number", hint="The most next to a hex."
            ),
        ),
        paints="area",
    ),
    Heading("Forces"),
    UnitsField("forces", "On the map", "all that are placed", hint="If given, areas take only these units."),
    UnitsField("reduced", "Reduced", offers=lambda counter: counter.reduced_cs is not None),
    UnitsField("eliminated", "Eliminated", hint="They count as losses."),
    UnitsField(
        "dead_pool", "Dead Pool", offers=lambda counter: counter.is_company, hint="Lost, to be rebuilt."
    ),
    Heading("What Suggest proposes", "Drag a unit within its area to suggest its hex."),
    UnitsField("suggested.reduced", "To reduce", offers=lambda counter: counter.reduced_cs is not None),
    HexesField("suggested.dug_in", "To dig in"),
)
_VICTORY: Final = (
    CardsField(
        "victory.objectives",
        "Objectives",
        "Add an objective",
        lambda draft: keys.Objective(
            name=f"Objective {len(draft.scenario.victory.objectives) + 1}", area=(), all=5
        ),
        lambda objective: (objective.name or "An objective", _worth(objective)),
        (
            TextField("name", "Name"),
            HexesField("area", "Hexes"),
            ChoiceField("side", "For", {None: "Either", **SIDE_NAMES}),
            PointsField("all", "VPs for all"),
            PointsField("each", "or for each", hint="For each hex held, short of all."),
            PointsField("any", "or for any", hint="For one or more hexes held, short of all."),
            FlagField("needs_supply", "Worth less out of supply", "17.0.5"),
        ),
        paints="area",
    ),
    CardsField(
        "victory.losses",
        "Loss awards",
        "Add a loss award",
        lambda _: keys.LossAward(side="soviet"),
        _loss_words,
        (
            _SIDE,
            UnitsField("units", "Enemy units", whose=_scorers_enemy),
            PointsField("times", "Standard ×", hint="3 VPs for a two-step unit, 2 for one step (17.0.3)."),
            FlagField("reduced", "Reduced units count too"),
            PointsField("each", "or VPs a kill", unset="standard"),
        ),
    ),
    CardsField(
        "victory.wins",
        "Automatic wins",
        "Add an automatic win",
        lambda _: keys.Win(side="soviet", text="taking the objective"),
        lambda win: (f"The {PEOPLE[win.side]} win {_MOMENTS[win.when].lower()}", f"by {win.text}"),
        (
            _SIDE,
            TextField("text", "They win by"),
            ChoiceField("when", "Tested", _MOMENTS, wide=True),
            HexesField("controls", "Holding all of", "no matter"),
            HexesField("occupies", "A unit in", "no matter"),
            HexesField("no_enemy_in", "No enemy in", "no matter"),
            NumberField("kills", "Enemies killed"),
            UnitsField("units", "Units counted", whose=_counted_for_win),
            FlagField("full_strength", "The unit must be at full strength"),
            FlagField("not_behind", "Not behind on VPs"),
            TextField("level", "Grade", blank="such as “decisive”"),
        ),
        paints="controls",
        hint="A side wins when every condition given holds.",
    ),
    CardsField(
        "victory.awards",
        "Other awards",
        "Add an award",
        lambda _: keys.Award(side="soviet", feat="exit", points=1),
        lambda award: (f"{PEOPLE[award.side]}: {vp_text(award.points)} VP", _FEAT_WORDS[award.feat]),
        (
            _SIDE,
            ChoiceField("feat", "Earned by", _FEATS, wide=True),
            PointsField("points", "VPs"),
            HexesField("area", "Hexes", hint="Where the markers stand, or the units exit."),
            UnitsField("units", "Exiting units", whose=_scorer),
        ),
    ),
    CardsField(
        "victory.levels",
        "Levels of victory",
        "Add a level",
        lambda draft: keys.Level(at_least=10 * len(draft.scenario.victory.levels), winner="soviet"),
        _level_words,
        (
            PointsField("at_least", "From total"),
            ChoiceField("winner", "Winner", {None: "Draw", **SIDE_NAMES}),
            TextField("name", "Grade", blank="such as “minor”"),
        ),
        hint="By Soviet VPs less Finnish VPs. Without levels, more VPs win.",
    ),
    Heading("The verdict"),
    ChoiceField(
        "victory.otherwise",
        "With no automatic win, the game goes to",
        {"score": "The score", "draw": "A draw", "finnish": "The Finns", "soviet": "The Soviets"},
        wide=True,
    ),
    ChoiceField("victory.out_of_supply", "Out of supply", {"half": "Half VPs", "minus_one": "1 VP less"}),
    FlagField("victory.exits_score_alone", "Exits score without an objective or a kill"),
    PointsField("finnish.points", "Finnish lead", hint="VPs in hand at the start."),
    PointsField("soviet.points", "Soviet lead", hint="VPs in hand at the start."),
)

PAGES: Final[dict[PageId, EditorPage]] = {
    "scenario": EditorPage(
        "Scenario",
        "Name the scenario, and choose its turns and its ground.",
        shared=(
            TextField("title", "Title"),
            TextField("summary", "Summary", blank="a line for the chooser"),
            NumberField("minutes", "Minutes", unset="not stated", low=5, high=995, step=5),
            Heading("Turns"),
            TurnField("first_turn", "First turn"),
            TurnField("last_turn", "Last turn"),
            ChoiceField("first_player", "Moves first", SIDE_NAMES),
            ChoiceField("sets_up_first", "Sets up first", SIDE_NAMES),
            Heading(
                "Ground", "Paint hexes on the map, or type: columns A-J and rows 1-16; within 2 of Hotel"
            ),
            HexesField("play_area", "Play area"),
            HexesField(
                "soviet_control", "Soviets own", hint="The Finns own the rest; then units count (7.3)."
            ),
        ),
    ),
    "counters": EditorPage("Counters", "Drag counters, or a formation's name, onto the map."),
    "setup": EditorPage(
        "Setup", "Paint an area, then pick the units that the player places in it.", army=_SETUP
    ),
    "arrivals": EditorPage(
        "Arrivals",
        "Schedule reinforcements. Their entry hexes are marked.",
        army=(
            FlagField(
                "reinforcements_from_track",
                "All others as on the turn track",
                hint="Each counter that you do not mention arrives on its printed turn, if that is to come.",
            ),
            REINFORCEMENTS,
        ),
    ),
    "support": EditorPage(
        "Support",
        "Give each side its guns, its ammo and its supply.",
        army=(
            Heading("Off-map artillery"),
            UnitsField("artillery", "Ready at start", offers=lambda counter: counter.kind == "artillery"),
            NumberField("ammo", "Ammo", hint="Each 76mm shot uses one (12.4)."),
            FlagField("ammo_from_track", "More ammo as on the turn track"),
            HexesField("artillery_park", "Artillery park", "as printed", single=True),
            Heading("Supply and replacements"),
            HexesField(
                "supply", "Supply source", "as printed", hint="Reinforcements enter at the first (15)."
            ),
            ByTurnField("replacements", "Replacements"),
            NumberField("markers", "Dig markers", unset="as printed", hint="Digging In markers (14.1)."),
            TurnRangeField("morale", "Morale bonus on other turns", "8.3"),
        ),
    ),
    "victory": EditorPage("Victory", "Mark objectives, and say how the game is won.", shared=_VICTORY),
    "rules": EditorPage(
        "Rules",
        "Switch on special rules, and any optional or house rules that the scenario needs.",
        shared=(
            FlagField("rules.night_raids", "Night Raids", "16.4"),
            FlagField("rules.first_raid_bonus", "A bonus for the first raid", "16.4"),
            FlagField("rules.armor_for_sale", "Soviet armor at a price in VPs", "12.1.4"),
            FlagField("rules.provisional_company", "The Provisional Company", "12.8"),
            FlagField("rules.heavy_artillery_fires_once", "The 354th fires only once", "12.4.2"),
            TurnRangeField("rules.stance_change", "The Finns may change stance", "17.1"),
            TurnField(
                "rules.stance_shift_turn", "Stance shift", "none", hint="They have just changed it (17.1)."
            ),
            NumberField(
                "rules.morale_collapse",
                "Collapse at",
                unset="never",
                hint="Soviet morale collapses with this many full companies and MGs, or fewer (17.0.4).",
            ),
            OptionsField("rules.options", "House rules", HOUSE_RULES, hint="No part of the printed game."),
            OptionsField("rules.options", "Optional rules", OPTIONS, hint="Players may add others."),
        ),
        army=(
            HexesField("barred", "Closed hexes", hint="This side can never enter them."),
            CardsField(
                "tethers",
                "Units that must stay in an area",
                "Add a tether",
                lambda _: keys.Tether(units=(), area=()),
                lambda tether: (_units(tether.units), _where(tether.area)),
                (HexesField("area", "Hexes"), UnitsField("units", "Units")),
                paints="area",
            ),
            CardsField(
                "garrisons",
                "Garrisons",
                "Add a garrison",
                lambda draft: keys.Garrison(turn=draft.scenario.last_turn, area=()),
                lambda garrison: (f"Turn {garrison.turn}", _where(garrison.area)),
                (TurnField("turn", "Turn"), HexesField("area", "Hexes")),
                paints="area",
                hint="Units that begin that turn there and move out cannot attack in its Combat phase.",
            ),
        ),
    ),
    "briefing": EditorPage(
        "Briefing",
        "Tell the players what is at stake. The victory terms are added for you.",
        shared=(
            TextField("briefing", "Briefing text", 14, "Blank lines part paragraphs; **stars** make bold."),
        ),
    ),
}


def page_of(place: KeyPath) -> tuple[PageId, str]:
    """The page on which a place in the file is changed, and its field's label."""
    for name, page in PAGES.items():
        for table, fields in (((), page.shared), (place[:1], page.army)):
            for item in fields:
                if item.key and place[: len(item.place_in(table))] == item.place_in(table):
                    return name, item.label
    return ("victory" if place[:1] == ("victory",) else "counters"), ""

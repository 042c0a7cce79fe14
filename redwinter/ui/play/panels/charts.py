"""The player aid card, drawn from the engine's own tables."""

from collections.abc import Mapping, Sequence
from typing import Final

from redwinter.engine.queries.chances import TWO_DICE
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.combat import COMBAT_COLUMNS, combat_result
from redwinter.engine.queries.narration import signed
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.sheets import hint
from redwinter.ui.widgets import Column, cut

_WORDS: Final = {
    "lake_on_skis": "Lake, for Finns on skis",
    "secondary_road_tank": "Secondary road, tanks",
    "secondary_road_armored_car": "Secondary road, BA-10",
    "leave_zone": "Leaving an enemy zone, extra",
    "assault": "Assault, on top of the terrain",
    "extended_bonus": "Extended Movement gives",
    "suppression_cap": "Suppression, 1 each, at most",
    "soviets_attack_lake": "Soviets attack onto the ice",
    "finns_attack_lake": "Finns attack onto the ice",
    "all_on_lake": "Both on the ice, for the Finns",
    "dug_in": "Dug-In, for the defender",
    "morale": "Morale bonus",
    "morale_in_assault": "Morale bonus in an Assault",
    "stance": "Turn of the change of stance",
    "bonfire": "Against a Bonfire",
    "collapse": "Against collapsed Soviets",
    "mixed_regiments": "Against mixed regiments",
    "kitchen": "Field kitchen",
    "submachine_guns": "Finnish infantry in an Assault",
    "company": "Each company in the hex",
    "finns_on_lake": "At Finns on the ice",
    "soviets_on_lake": "At Soviets on the ice",
    "mortar_spots": "Mortar spots for itself",
    "infantry_gun_spots": "Infantry gun spots for itself",
    "distant_spotter": "Spotter not adjacent",
    "dug_in_indirect": "Dug-In, indirect fire",
    "dug_in_direct": "Dug-In, direct fire",
    "poor_light": "Dawn, fog or dusk",
    "mg_long_range": "MG at range 3",
    "armor_long_range": "Armor at range 3",
    "friction_retreat": "Friction Fire at a retreat",
    "friction_advance": "Friction Fire at an advance",
    "assaulting": "Target assaults the gun",
    "far": "4 or more hexes from the enemy",
    "weary": "Soviet, December 11 or 12",
    "first": "First raid of the game",
    "short": "Every route 7 MP or less",
    "open_ground": "All on road, lake or village",
}


def draw_charts(column: Column) -> None:
    _draw_results(column)
    _draw_list(column, "Column shifts (8.3)", {key: str(columns) for key, columns in CHARTS.shifts.items()})
    suppress, one, two = CHARTS.fire.thresholds
    title = (
        "Ranged Attack (10.4): two dice plus ranged strength (RAS). "
        f"{suppress} suppresses, {one} costs a step, {two} two"
    )
    _draw_list(column, title, _signed(CHARTS.fire.modifiers))
    _draw_list(column, "Movement points (5)", {key: f"{cost:g}" for key, cost in CHARTS.movement.items()})
    tables = (
        ("AT fire (11.1): one die, hits on {}", CHARTS.anti_tank),
        ("Recovery (13.3): one die, succeeds on {}", CHARTS.recovery),
        ("Sub-zero loss (16.3): one die, safe on {}", CHARTS.sub_zero),
        (
            "Night Raid (16.4): one die; a column down on {}, then one up for each point, to at most 5 up",
            CHARTS.raid,
        ),
    )
    for title, table in tables:
        _draw_list(column, title.format(table.target), _signed(table.modifiers))


def _signed(modifiers: Mapping[str, int]) -> dict[str, str]:
    return {key: signed(value) for key, value in modifiers.items()}


def _draw_results(column: Column) -> None:
    column.text("Combat Results Table (8.2)", weight="semibold")
    _draw_row(column, ["2d6", *COMBAT_COLUMNS], [theme.CONTROL] * (len(COMBAT_COLUMNS) + 1))
    for total in TWO_DICE:
        results = [combat_result(name, total) for name in COMBAT_COLUMNS]
        leanings = (
            theme.GOOD if theirs > mine else theme.BAD if mine > theirs else theme.NEUTRAL
            for mine, theirs in results
        )
        fills = [theme.CONTROL, *(theme.mix(theme.CARD, colour, 0.28) for colour in leanings)]
        _draw_row(column, [str(total), *(f"{mine}/{theirs}" for mine, theirs in results)], fills)
    column.space(4)
    hint(column, "Attacker's losses / defender's losses. Each is a step or a hex of retreat (8.5).")


def _draw_row(column: Column, texts: Sequence[str], fills: Sequence[theme.Colour]) -> None:
    for text, fill, cell in zip(texts, fills, w.split(column.row(21), len(texts), 2), strict=True):
        column.ui.fill(cell, fill, 3)
        column.ui.text(cell, text, size=theme.SMALL + 1, align="centre")
    column.space(2 - column.gap)


def _draw_list(column: Column, title: str, figures: Mapping[str, str]) -> None:
    column.divider()
    column.text(title, weight="semibold")
    items = list(figures.items())
    for first in range(0, len(items), 2):
        for (key, figure), cell in zip(
            items[first : first + 2], w.split(column.row(15), 2, 36), strict=False
        ):
            column.ui.text(cut(cell, "right", 36), figure, weight="semibold", align="right")
            column.ui.text(cell, _WORDS.get(key) or key[0].upper() + key[1:].replace("_", " "), theme.MUTED)

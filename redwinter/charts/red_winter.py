"""Our own chart, made from the engine's tables."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby

from redwinter.charts.dice import ONE_D6, TWO_D6, DiceSet
from redwinter.charts.format import ChartFile
from redwinter.charts.rolling import amount_text
from redwinter.engine.events import Test
from redwinter.engine.queries.charts import CHARTS, DieTable
from redwinter.engine.queries.combat import COMBAT_COLUMNS, combat_result, raid_shift
from redwinter.engine.queries.fire import fire_effect
from redwinter.engine.queries.narration import TESTS, effect_text

_TOTALS = range(-20, 40)  # more than any of the tables tells apart


def losses_text(losses: tuple[int, int]) -> str:
    return f"{losses[0]}/{losses[1]}"


def one_die_result(test: Test, total: int) -> str:
    """For AT fire, Recovery and the cold."""
    table: DieTable = getattr(CHARTS, test)
    _, passed, failed = TESTS[test]
    return passed if table.is_passed_by(total) else failed


def raid_result(total: int) -> str:
    if (shift := raid_shift(total)) is None:
        return "lost, no attack"
    return amount_text("column", shift) if shift else "no shift"


def _fire_result(total: int) -> str:
    return effect_text(effect) if (effect := fire_effect(total)) else "nothing"


@cache
def red_winter_chart() -> ChartFile:
    combat = {
        "title": "Combat Results Table (8.2)",
        "note": "Attacker's losses / defender's losses.",
        "dice": str(TWO_D6),
        "column_by": "ratio",
        "columns": COMBAT_COLUMNS,
        "rows": {
            str(total): [losses_text(combat_result(column, total)) for column in COMBAT_COLUMNS]
            for total in TWO_D6.totals
        },
    }
    tables = {
        "combat": combat,
        "fire": _one_column("Ranged Attack Table (10.4); add the RAS", TWO_D6, _fire_result),
        "anti-tank": _one_column("AT fire (11.1)", ONE_D6, lambda total: one_die_result("anti_tank", total)),
        "recovery": _one_column("Recovery (13.3)", ONE_D6, lambda total: one_die_result("recovery", total)),
        "raid": _one_column("Night Raid (16.4)", ONE_D6, raid_result),
        "cold": _one_column("Sub-zero loss (16.3)", ONE_D6, lambda total: one_die_result("sub_zero", total)),
    }
    credit = "Designed by Mark Mokszycki and published by GMT Games, who have no part in this edition."
    return ChartFile.model_validate({"title": "Red Winter", "credit": credit, "tables": tables})


def _one_column(title: str, dice: DiceSet, result_of: Callable[[int], str]) -> dict[str, object]:
    rows = {_heading(totals): result for result, totals in groupby(_TOTALS, result_of)}
    return {"title": title, "dice": str(dice), "columns": "Result", "rows": rows}


def _heading(totals: Iterable[int]) -> str:
    first, *rest = totals
    last = rest[-1] if rest else first
    if first == _TOTALS[0]:
        return f"{last} or less"
    return f"{first} or more" if last == _TOTALS[-1] else f"{first}-{last}" if rest else str(first)

"""How long `Decision.forecast` takes, in processor time."""

from collections.abc import Iterable
from functools import partial

from redwinter.engine import Attack, Decision, Scenario, parse_hex
from redwinter.engine.notation import BARE_MAP, position
from redwinter.engine.queries.fire import possible_shots
from redwinter.engine.scenario.format import Win
from tools.save_benchmark import milliseconds

_REPEATS = 7


def largest_attack(
    options: Iterable[str] = (), machine_guns: bool = False, scenario: Scenario = BARE_MAP
) -> tuple[Decision, Attack]:
    """Six full stacks round a full hex, with every Soviet gun and mortar, against every Finnish one.

    The `machine_guns` stand where they cannot fire at the same hex as the mortars.
    """
    soviet = {
        "L17": "1/1/609 2/1/609 3/1/609 MG/1/609 T-26m31",
        "L16": "4/2/609 5/2/609 6/2/609 MG/2/609 T-26m33",
        "K17": "7/3/609 8/3/609 9/3/609 MG/3/609 1/1/139AT",
        "J16": "1/1/364 2/1/364 3/1/364 MG/1/364 2/1/139AT",
        "J17": "4/2/364 5/2/364 6/2/364 MG/2/364 1/2/139AT",
        "K15": "7/3/364 8/3/364 9/3/364 MG/3/364 2/2/139AT",
        "N16": "Mtr/609 Mtr/364 Mtr/718",
        "O16": "IG/609 IG/364 IG/718",
        "support": "1/47 2/47 3/47 1/354 2/354 3/354",
    }
    finnish = {
        "K16": "1/1/JR16 2/1/JR16 3/1/JR16 MG/1/JR16a AT/JR16",
        "G16": "Mtr/JR16a Mtr/JR16b Mtr/JR16c Mtr/13/KT-Pr",
        "support": "5/KTR12 9/KTR13 7/KTR6 8/KTR6",
    }
    if machine_guns:
        finnish["I18"] = "MG/1/JR16b MG/2/JR16a MG/2/JR16b MG/3/JR16a MG/3/JR16b"
    decision = position(9, soviet, finnish, phase="combat", options=options, scenario=scenario).decision
    assert decision
    target = parse_hex("K16")
    units = next(c.units for c in decision.options if isinstance(c, Attack) and c.target == target)
    support = tuple(shot.unit for shot in possible_shots(decision.view, "soviet", (target,)))
    return decision, Attack(units, target, support)


def _won_by_two_kills() -> Scenario:
    wins = tuple(Win(side=side, when="instant", text="killing", kills=2) for side in ("soviet", "finnish"))
    return BARE_MAP.model_copy(update={"victory": BARE_MAP.victory.model_copy(update={"wins": wins})})


def main() -> None:
    print(f"The forecast: decision.forecast, the median of {_REPEATS} | more for the sheet")
    variants = {
        "No optional rules": largest_attack(),
        "Fog of War": largest_attack(["20.7"]),
        "Five MGs also answer, at a second attacking hex": largest_attack(machine_guns=True),
        "Friendly Fire (20.3)": largest_attack(["20.3"]),
        "Two kills win the game at once": largest_attack(scenario=_won_by_two_kills()),
    }
    for name, (decision, attack) in variants.items():
        times = sorted(milliseconds(partial(decision.forecast, attack)) for _ in range(_REPEATS))
        outlook = decision.outlook(attack)
        sheet = milliseconds(partial(getattr, outlook, "prospects"))
        print(f"  {name}: {times[_REPEATS // 2]:.1f} ms | {sheet:.0f} ms")


if __name__ == "__main__":
    main()

"""The real battle, a line at a time: of a unit, a place, a day, and a scenario's end."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from redwinter.engine import Scenario, parse_hex
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, SLEDS, Side
from redwinter.engine.queries.position import State
from redwinter.engine.queries.scenarios import area, select
from redwinter.learning.shipped import is_shipped
from redwinter.resources import ASSETS


class StoryArrow(NamedTuple):
    side: Side
    way: tuple[Hex, ...]
    label: str


@cache
def _story() -> dict[str, Any]:
    return tomllib.loads((ASSETS / "story.toml").read_text(encoding="utf-8"))


@cache
def _by_unit() -> dict[str, str]:
    lines = reversed(_story()["units"])
    return {id_: line["text"] for line in lines for side in SIDES for id_ in select((line["units"],), side)}


@cache
def _by_hex() -> dict[Hex, str]:
    return {hex_: line["text"] for line in reversed(_story()["places"]) for hex_ in area((line["area"],))}


def unit_story(id_: str) -> str:
    """What the unit was. Empty for one that Fog of War hides."""
    return str(_story()["sled"]) if id_ in SLEDS.values() else _by_unit().get(id_, "")


def place_story(hex_: Hex) -> str:
    """What happened there; empty for most hexes."""
    return _by_hex().get(hex_, "")


def day_story(scenario: Scenario, turn: int) -> str:
    """What happened that day, if this turn opens a day of a historical scenario; else empty."""
    day = TURNS[turn].day
    is_first = turn == scenario.first_turn or TURNS[turn - 1].day != day
    return _story()["days"][str(day)]["text"] if is_first and _ending(scenario) else ""


def day_arrows() -> dict[str, list[StoryArrow]]:
    """Each day's map, by the name of its picture in docs/history.md."""
    return {
        f"december-{day}": [
            StoryArrow(arrow["side"], tuple(map(parse_hex, arrow["way"].split())), arrow.get("label", ""))
            for arrow in story["arrows"]
        ]
        for day, story in _story()["days"].items()
    }


def compare_with_history(view: State) -> str:
    """How a finished game's end compares with the real one. Empty unless its scenario is historical."""
    ending = _ending(view.config.scenario)
    if not (ending and view.outcome):
        return ""
    sentences = [f"{ending['text']}."]
    if "winner" in ending:
        sentences.append(
            _compare_verdicts(view.outcome.winner, view.outcome.level, ending["winner"], ending["level"])
        )
    holders = {place: side for side in SIDES for place in ending.get(side, ())}
    gains: dict[Side, list[str]] = {side: [] for side in SIDES}
    for place, real in holders.items():
        owners = set(map(view.owner, area((place.removeprefix("the "),))))
        if owners != {real}:
            gains[ENEMY[real]].append("part of " * (real in owners) + place)
    differences = [f"the {PEOPLE[side]} hold {_listed(places)}" for side, places in gains.items() if places]
    if differences:
        sentences.append(f"In this game, instead, {'; '.join(differences)}.")
    elif holders:
        sentences.append(f"This game too ends with {_listed(list(holders))} in the same hands.")
    return " ".join(sentences)


def _ending(scenario: Scenario) -> dict[str, Any] | None:
    ending = next((e for e in _story()["endings"] if scenario.id in e["scenarios"]), None)
    return ending if ending and is_shipped(scenario) else None


def _compare_verdicts(winner: Side | None, level: str, real_winner: Side, real_level: str) -> str:
    real = f"That counts as a {real_winner.title()} {real_level} victory"
    if (winner, level) == (real_winner, real_level):
        return f"{real}, just like this one."
    better = real_winner if winner == real_winner else ENEMY[real_winner]  # "minor" is the least of wins
    return f"{real}, so the {PEOPLE[better]} have done better here."


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

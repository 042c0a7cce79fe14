"""Writing scenarios, and the reference that describes them."""

import re
from pathlib import Path
from typing import get_args

import pytest

from redwinter.engine import Scenario, load_scenario
from redwinter.engine.queries.authoring import editing, scenario_toml
from redwinter.engine.queries.board import BRIDGES, PLACES
from redwinter.engine.queries.counters import PRINTED_COUNTERS
from redwinter.engine.queries.scenarios import shipped_scenarios
from redwinter.engine.scenario.format import FormatTable
from tests.engine.scenario.inventions import FIXTURE, play

REFERENCE = (Path(__file__).parents[3] / "docs" / "scenario-format.md").read_text("utf-8")


def written_and_read(scenario, folder):
    path = folder / f"{scenario.id}.toml"
    path.write_text(scenario_toml(scenario), "utf-8")
    return load_scenario(path)


@pytest.mark.parametrize("shipped", shipped_scenarios(), ids=lambda scenario: scenario.id)
def test_a_shipped_scenario_opened_and_saved_plays_the_same(shipped, tmp_path):
    saved = written_and_read(editing.own_copy(shipped), tmp_path)
    assert saved == editing.own_copy(shipped)
    assert play(saved, commands=200).history == play(shipped, commands=200).history


@pytest.mark.parametrize(
    "text", ['"""', "back\\slash\\", "a\tb\x7f\x00c", "用户 # [x] = 'y'", 'one\n\n"two"']
)
def test_any_text_survives(text, tmp_path):
    scenario = editing.with_value(load_scenario(FIXTURE), ("victory", "objectives", 0, "name"), text)
    scenario = scenario.model_copy(update={"title": text, "briefing": text})
    assert written_and_read(scenario, tmp_path) == scenario


def test_the_file_reads_like_a_shipped_one():
    lines = scenario_toml(load_scenario(FIXTURE)).splitlines()
    assert lines[0] == "format = 1"
    assert '  { units = "PPP7", area = "J18", on_ice = true },' in lines
    assert "stance_change = [27, 28]" in lines


def tables(table=Scenario, name="The top of the file"):
    yield name, table
    for key, field in table.model_fields.items():
        for inner in (field.annotation, *get_args(field.annotation)):
            if isinstance(inner, type) and issubclass(inner, FormatTable):
                yield from tables(inner, f"`{key}`")


@pytest.mark.parametrize(("name", "table"), dict(tables()).items())
def test_the_reference_has_every_key_and_no_other(name, table):
    (section,) = [part for part in re.split(r"\n##+ ", REFERENCE) if name in part.split("\n")[0]]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", " ".join(cells))) - {"extends"} == set(table.model_fields)


def test_the_reference_has_every_place_and_kind():
    words = [*PLACES, *BRIDGES, *(f"`{counter.kind}`" for counter in PRINTED_COUNTERS)]
    assert [word for word in words if word not in REFERENCE] == []


def test_the_references_example_plays(tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(re.search(r"```toml\n(.*?)```", REFERENCE, re.DOTALL)[1], "utf-8")
    assert play(load_scenario(path)).outcome

"""Saving into a file that somebody wrote by hand."""

import pytest

from redwinter.engine import load_scenario
from redwinter.engine.loading.files import check_form, load_unfinished
from redwinter.engine.queries.authoring import revised_toml
from redwinter.resources import SCENARIOS
from redwinter.storage.scenario_files import save_scenario

MINE = """\
# My own
extends = "17.2"
Last_Turn   = 4  # short

[Finns]  # ours
setup = [
  # the front
  { units = "1/JR16", area = "Tolvajärvi" },
  { units = "Pajari", area = "M16" },  # the boss
]

# theirs
[[soviet.setup]]
units = "1/609"  # first
area = "O19"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE, "utf-8")
    return tmp_path / "mine.toml"


def edited(path, change):
    data = load_unfinished(path).model_dump(mode="json")
    change(data)
    return check_form(data)[0]


@pytest.mark.parametrize(
    ("change", "was", "now"),
    [
        (lambda d: None, "", ""),
        (lambda d: d.update(last_turn=3), "= 4 ", "= 3 "),
        (lambda d: d["finnish"]["setup"][1].update(area="M17"), "M16", "M17"),
        (lambda d: d["soviet"]["setup"][0].update(area="O20"), "O19", "O20"),
        (lambda d: d["finnish"]["setup"].pop(), '  { units = "Pajari", area = "M16" },  # the boss\n', ""),
    ],
)
def test_only_what_was_edited_changes(path, change, was, now):
    assert revised_toml(path, edited(path, change)) == MINE.replace(was, now)


@pytest.mark.parametrize(
    "change",
    [
        lambda d: d.update(summary="Two\nlines", minutes=5),
        lambda d: d.update(minutes=None),
        lambda d: d["rules"].update(first_raid_bonus=False),
        lambda d: d["finnish"].update(garrisons=[], replacements={"3": 1}),
        lambda d: d["soviet"].update(ammo=9),
        lambda d: d["soviet"]["suggested"].update(hexes={"O19": "1/609"}),
        lambda d: d["soviet"]["setup"].insert(0, {"units": "2/609", "area": "O20"}),
        lambda d: d["finnish"]["setup"].append({"units": "PPP7", "area": ["H19", "H20"]}),
        lambda d: d["victory"]["objectives"].pop(),
    ],
)
def test_what_is_added_or_was_inherited_is_written_and_no_comment_is_lost(path, change):
    scenario = edited(path, change)
    text = revised_toml(path, scenario)
    assert load_unfinished(path, text) == scenario
    assert text.count("#") == MINE.count("#")
    assert 'extends = "17.2"' in text


@pytest.mark.parametrize(("name", "other"), [("17.9-hotel", "17.10"), ("17.7-firefight-on-the-ice", "17.12")])
def test_a_file_can_be_revised_into_quite_another_scenario(name, other):
    assert revised_toml(SCENARIOS / f"{name}.toml", load_scenario(other))


def test_no_backup_replaces_another(path):
    path.write_bytes(first := MINE.replace("\n", "\r\n").encode("cp1252"))
    for turn in (3, 2):
        save_scenario(
            edited(path, lambda d, turn=turn: d.update(last_turn=turn)), path, load_unfinished(path)
        )
    assert path.read_bytes() == MINE.replace("= 4", "= 2").replace("\n", "\r\n").encode()
    assert (path.parent / "backups" / "mine.toml").read_bytes() == first
    assert load_unfinished(path.parent / "backups" / "mine (2).toml").last_turn == 3

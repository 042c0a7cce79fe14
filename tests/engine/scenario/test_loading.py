"""Scenario files as people write them."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redwinter.engine import ScenarioError, load_scenario
from redwinter.engine.loading.files import load_unfinished
from tests.engine.scenario.inventions import FIXTURE, play

CLEAN = """\
title = "Tolvajärvi"
first_turn = 2
last_turn = 3
first_player = "finnish"

[finnish]
setup = [
  { units = "1/JR16", area = "Tolvajärvi" },  # a comment with [brackets], "quotes" and {braces}
  { units = "Pajari", area = "M16" },
]

[[soviet.setup]]
units = "1/609"
area = "O19"

[[soviet.setup]]
units = "2/609"
area = [
  "O20",
  "O21",
]
"""


@pytest.fixture
def write(tmp_path):
    def write(content, name="mine.toml"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def problems(path):
    with pytest.raises(ScenarioError) as caught:
        load_scenario(path)
    assert all(line.startswith(f"{path}: ") for line in caught.value.problems)
    return [line.removeprefix(f"{path}: ") for line in caught.value.problems]


@pytest.mark.parametrize(
    "variant",
    [
        *(
            CLEAN.encode(code)
            for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" = ", "\xa0=\xa0") + "\x1a",
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("M16", " m16 ").replace("1/JR16", "1/jr16  "),
        CLEAN.replace('area = "Tolvajärvi"', 'Area = "TOLVAJARVI"'),
        CLEAN.replace('"finnish"', '"Finns"').replace("[finnish]", "[Finns]"),
        CLEAN.replace("first_turn = 2", 'First-Turn = " 2"'),
    ],
    ids=range(14),
)
def test_a_file_reads_the_same_however_it_was_typed_and_saved(write, variant):
    clean = load_scenario(write(CLEAN))
    assert load_scenario(write(variant)) == clean


def test_every_misspelling_is_listed_with_its_line_and_the_nearest_name(write):
    wrong = {"last_turn": "last_trun", "1/JR16": "1/JR61", '"M16"': '"M32 Z4"', '"O21"': '"Hotle"'}
    text = CLEAN
    for right, typed in wrong.items():
        text = text.replace(right, typed)
    assert sorted(problems(write(text))) == [
        "last_turn: this is required",
        "line 20: soviet.setup[2].area[2]: unknown place 'hotle'; the nearest is 'Hotel'",
        "line 3: last_trun: unknown key 'last_trun'; the nearest is 'last_turn'",
        "line 8: finnish.setup[1].units: unknown unit '1/JR61'; the nearest is '1/JR16'",
        "line 9: finnish.setup[2].area: unknown hex 'M32'; the nearest is 'M30'",
        "line 9: finnish.setup[2].area: unknown hex 'Z4'; the nearest is 'X4'",
    ]


@pytest.mark.parametrize(
    ("head", "told"),
    [
        ("rules = 1", "line 1: rules: this must be a table: { key = value }"),
        ("minutes = true", "line 1: minutes: this must be a number"),
        ("rules.night_raid = false", "line 1: rules.night_raid: unknown key 'night_raid'; the nearest is"),
        ('Title = "Twice"', "one key is given twice"),
        (
            "summary = “Curly”",
            "line 1: it is not valid TOML at column 11: Invalid value; use straight quotes",
        ),
        ("summary = Bare", "text needs quotes"),
        ("format = 2", "it is in scenario format 2; this version reads up to format 1"),
        ("extends = 17.10", "line 1: extends: write the name or number in quotes"),
        ('extends = "frist-day"', "the nearest is 'first-day'"),
        ('continues_as = "../secret.toml"', "line 1: continues_as: unknown scenario"),
        ('continues_as = "17.99"', "line 1: continues_as: unknown scenario"),
        ('continues_as = "17.9"', "line 1: continues_as: it must cover these turns and more"),
        ("#" + "x" * 200_000, "larger than the limit of 200,000 bytes"),
        ("a = [" + "1," * 10_000 + "]", "limit of 10,000 values"),
        ("a = " + "[" * 30 + "]" * 30, "nested deeper than the limit of 20"),
        ("a = " + "[" * 100_000, "nested deeper than the limit of 20"),
        ("a = { " + '"b c".' * 30_000 + "d = 1 }", "nested deeper than the limit of 20"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(write, head, told):
    assert told in problems(write(f"{head}\n{CLEAN}"))[0]


def test_a_hex_given_in_two_spellings_is_not_merged(write):
    text = CLEAN + '[finnish.suggested.hexes]\nH19 = "1/1/JR16"\nh19 = "2/1/JR16"\n'
    assert problems(write(text)) == [
        "line 24: finnish.suggested.hexes.h19: one key is given twice, as 'H19' and as 'h19'"
    ]


@pytest.mark.parametrize(
    ("rest", "told"),
    [
        ("last_turn = 4\nlast_turn = 5", "line 3: last_turn: it is given twice, first on line 2"),
        (
            "[soviet]\nbarred = 'A1'\nbarred = [\n'A2',\n]\nammo = 1",
            "line 4: soviet.barred: it is given twice, first on line 3",
        ),
        ("[soviet]\n[rules]\n[soviet]", "line 4: soviet: it is given twice, first on line 2"),
        ("soviet = { ammo = 1, ammo = 2 }", "Duplicate inline table key 'ammo'"),
        (
            "last_turn = 4\nLast_Turn = 5",
            "line 3: Last_Turn: one key is given twice, as 'last_turn' and as 'Last_Turn'",
        ),
        ("[soviet]\nammo = 1\nAmmo = 2", "line 4: soviet.Ammo: one key is given twice, as 'ammo' and"),
        ("[finnish]\n[Finns]", "line 3: Finns: one key is given twice, as 'finnish' and as 'Finns'"),
        ("[finnish]\nlast_turn = 4", "line 3: finnish.last_turn: this key belongs at the top of the file"),
        ("ammo = 4", "line 2: ammo: this key belongs directly under [finnish] or [soviet]"),
        ("[soviet]\nnight_raids = false", "this key belongs directly under [rules]"),
        ("soviet_control = '019'", "unknown hex '019'; the nearest is 'O19'"),
        ("soviet_control = 'M1O'", "the nearest is 'M10'"),
        ("soviet_control = '116'", "the nearest is 'I16'"),
        ("soviet_control = '\u041d19'", "the nearest is 'H19'"),
    ],
)
def test_a_slip_of_the_hand_is_named(write, rest, told):
    [problem] = problems(write(f'extends = "17.2"\n{rest}'))
    assert told in problem


def test_a_flood_of_faults_is_cut_short(write):
    told = problems(write("".join(f"key{n} = 1\n" for n in range(500)) + CLEAN))
    assert (len(told), told[-1]) == (101, "only the first 100 problems are listed")


def test_what_is_not_a_scenario_says_so(write, tmp_path):
    assert problems(write("# nothing\n")) == ["it is empty"]
    assert problems(write(b"\x81\x8d\x81")) == ["it is not text in UTF-8, UTF-16 or Windows-1252"]
    assert problems(tmp_path) == ["it is not a file"]
    assert problems(tmp_path / "gone.toml")[0].startswith("it cannot be read")


def test_a_child_replaces_keys_and_keeps_the_rest(write):
    write(CLEAN.replace("[finnish]", "[rules]\nmorale_collapse = 3\n[finnish]"), "Base.toml")
    child = load_scenario(
        write('extends = "base"\nlast_turn = 9\nrules.morale_collapse = false\nfinnish.ammo = 4')
    )
    assert (child.id, child.first_turn, child.last_turn) == ("mine", 2, 9)
    assert (child.rules.morale_collapse, child.finnish.ammo, len(child.finnish.setup)) == (None, 4, 2)


def test_a_parents_fault_names_the_parent(write):
    write(CLEAN.replace("M16", "M61"), "base.toml")
    assert problems(write('extends = "base"\nfinnish.ammo = 1'))[0].startswith(
        "line 9 of base.toml: finnish.setup"
    )


def test_a_loop_and_a_long_chain_are_refused(write):
    write('extends = "mine"', "other.toml")
    assert problems(write('extends = "other"')) == [
        "line 1: extends: a loop: mine.toml → other.toml → mine.toml"
    ]
    chain = [write(f'extends = "p{n + 1}"', f"p{n}.toml") for n in range(13)]
    assert "more than the limit of 10 parents" in problems(chain[0])[0]


@pytest.mark.parametrize("name", ["../outside", "../outside.toml", "{outside}", "link"])
def test_extends_cannot_leave_the_folder(write, tmp_path, name):
    outside = write(CLEAN, "outside.toml")
    (tmp_path / "inner").mkdir()
    if name == "link":
        with suppress(OSError):
            (tmp_path / "inner" / "link.toml").symlink_to(outside)
        if not (tmp_path / "inner" / "link.toml").is_symlink():
            pytest.skip("Windows allows a symbolic link only with a privilege")
    child = write(f"extends = '{name.format(outside=outside)}'", "inner/child.toml")
    assert "unknown scenario" in problems(child)[0]


def test_an_unplayable_file_can_still_be_opened_to_mend(write):
    path = write(CLEAN.replace("last_turn = 3", "last_turn = 1"))
    assert problems(path) == ["line 3: last_turn: it comes before the first turn"]
    assert load_unfinished(path).last_turn == 1


def test_a_format_1_file_still_plays():
    scenario = load_scenario(FIXTURE)
    assert (scenario.title, scenario.finnish.replacements) == ("Every Key at Tolvajärvi", {27: 2})
    assert play(scenario).outcome


TOKENS = re.findall(r'"[^"\n]*"|[\w.]+|.', FIXTURE.read_text("utf-8"), re.DOTALL)
VALUES = [at for at, token in enumerate(TOKENS) if TOKENS[at - 2] == "=" and token not in "[{"]
ODD = [
    "",
    "0",
    "-1",
    "1e99",
    "nan",
    "true",
    "[]",
    "{}",
    '""',
    '"all"',
    '"anywhere"',
    '"A1"',
    "1939-12-08",
    "\0",
]


@settings(max_examples=80, derandomize=True, deadline=None, database=None)
@given(
    st.dictionaries(
        st.sampled_from(VALUES) | st.integers(0, len(TOKENS) - 1),
        st.sampled_from(ODD) | st.sampled_from(VALUES).map(TOKENS.__getitem__) | st.text(max_size=3),
        min_size=1,
        max_size=2,
    )
)
def test_a_mutated_file_is_a_game_or_a_clear_error(tmp_path_factory, changes):
    path = Path(tmp_path_factory.getbasetemp(), "mutant.toml")
    path.write_text("".join(changes.get(at, token) for at, token in enumerate(TOKENS)), "utf-8")
    try:
        scenario = load_scenario(path)
    except ScenarioError:
        assert all(len(line) > 10 and "\n" not in line for line in problems(path))
    else:
        assert play(scenario, commands=60).history

import codecs
import unicodedata
from pathlib import Path
from random import Random

import pytest

from redwinter.charts.chart_situation import ChartAtTable
from redwinter.charts.dice import TWO_D6, DiceSet
from redwinter.charts.files import ChartError, load_chart
from redwinter.charts.filling import cells_to_fill, filled_in
from redwinter.charts.rolling import ChartCell, RolledTable
from redwinter.charts.soundness import chart_remarks
from redwinter.resources import DOCS

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1-chart.toml"
TEXT = FIXTURE.read_text(encoding="utf-8")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.toml"


def table(name):
    return RolledTable(load_chart(FIXTURE).content.tables[name])


def test_format_1_opens_whole():
    chart = load_chart(FIXTURE).content
    attack = chart.tables["attack"]
    assert (chart.title, chart.credit) == ("Jää ja tuli", "Made up for the tests.")
    assert (attack.note, attack.sides, attack.row_title) == ("Two lines\nof notes.", ("Red", "Blue"), "Die")
    assert attack.key[:2] == (("r", "Retreat"), ("R", "Rout"))
    assert chart.tables["costs"].rows == {"Road": ("1/2", "1/3"), "Deep snow": ("2", "3")}
    assert table("weather").chances(0) == {"Clear": 0.7, "Snow": 0.2, "?": 0.1}


@pytest.mark.parametrize(
    ("attack", "defence", "column"),
    [
        (1, 9, "1:2"),
        (4, 5, "1:2"),
        (7, 5, "1:1"),
        (3, 2, "1.5:1"),
        (11, 4, "1.5:1"),
        (30, 1, "3:1"),
        (1, 0, "3:1"),
    ],
)
def test_a_ratio_rounds_toward_the_defender(attack, defence, column):
    rolled = table("attack")
    assert rolled.table.columns[rolled.column_for(attack, defence)] == column


def test_a_roll_past_either_end_counts_as_the_last():
    assert [table("attack").result(3, total) for total in (-9, -1, 0, 5, 6, 99)] == [
        "-",
        "-",
        "r",
        "R",
        "DE",
        "DE",
    ]


def test_each_kind_of_modifier_goes_where_it_says():
    roll = ChartAtTable("Attack", "attack", table("attack"), attack=10, defence=2)
    roll.values = {0: 1, 1: -1, 2: 2, 3: 3}  # 12 to 5 is 1.5:1, and the river makes it 1:1
    prepared = roll.prepare()
    assert prepared.column == "1:1"
    assert prepared.chances() == {"unreadable": 3 / 6, "r": 1 / 6, "R": 2 / 6}
    assert roll.cell(1) == ChartCell("attack", "2-4", "1:1")


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ('"1d6"', '"1d"', 11, "2d6"),
        ('"1d6"', '"11d6"', 11, "limit"),
        ('"1d6"', '"d101"', 11, "limit"),
        ('"1d6"', '"d66"', 11, "tens and ones"),
        ('"1d6"', "1d6", 11, "not valid TOML"),
        ('"ratio"', '"ration"', 12, "'ratio'"),
        ('"ratio"', '"difference"', 16, "a difference"),
        ('"ratio"', '"picked"', 21, "strengths"),
        ("column_title", "colum_title", 14, "'column_title'"),
        ('"1.5:1"', '"big"', 16, "a ratio"),
        ('"1.5:1"', '"4:1"', 16, "left to right"),
        ('"1.5:1"', '"2:2"', 16, "overlaps"),
        ('"1.5:1"', '"1:0"', 16, "a ratio"),
        ('"Flank", value = 1', '"Flank"', 19, "exactly one"),
        ('"Flank", value = 1', '"Flank", value = true', 19, "number"),
        ('"Flank", value = 1', '"Flank", valeu = 1', 19, "'value'"),
        ("[0, 5]", "[5, 0]", 21, "lower end"),
        ("2-4 =", "3-4 =", 28, "no row for a total of 2"),
        ("2-4 =", "1-4 =", 28, "overlaps"),
        ("2-4 =", '"2+" =', 29, "overlaps"),
        ("2-4 =", "4-2 =", 28, "head the row"),
        ("5 = [", "0-1 = [", 29, "twice"),
        ('"?", "r", "R"]', '"?", "r"]', 28, "this has 3, for 4"),
        ('"?", "r"', '"", "r"', 28, "empty"),
        ('"?", "r"', '1.10, "r"', 28, "quotes"),
        ('"?", "r"', f'"{"x" * 81}", "r"', 28, "80"),
        ('9 = "?"', '9 = "?"\nnote = "late"', 41, "above the heading"),
        ('"Horse"', '"foot"', 44, "twice"),
        ('row_title = "Terrain"', 'column_by = "ratio"', 43, "give its dice"),
        ('row_title = "Terrain"', 'credit = "me"', 43, "top of the file"),
        ("format = 1", 'dice = "2d6"', 2, "[tables.combat]"),
    ],
)
def test_a_mistake_is_named_with_its_line(path, old, new, line, said):
    with pytest.raises(ChartError) as caught:
        load_chart(path, TEXT.replace(old, new))
    assert caught.value.problems[0].startswith(f"{path}: line {line}: ")
    assert said in caught.value.problems[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (TEXT.replace("format = 1", "format = 2"), "chart format 2"),
        (TEXT + "#" * 200_000, "200,000 bytes"),
        (TEXT + "".join(f"r{n} = [1, 2]\n" for n in range(200)), "limit of 200"),
        (TEXT + "".join(f'[tables.t{n}]\ncolumns = "a"\nrows.a = 1\n' for n in range(50)), "limit of 50"),
        ("", "empty"),
    ],
    ids=["newer", "size", "rows", "tables", "empty"],
)
def test_past_a_limit_it_is_refused(path, text, said):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(ChartError, match=said):
        load_chart(path)


@pytest.mark.parametrize(
    "raw",
    [
        codecs.BOM_UTF8 + TEXT.replace("\n", "\r\n").encode(),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.replace("column_by", "Column-By").replace('"ratio"', '" Ratio"').encode(),
        TEXT.replace('"defence"', '"Defense"').replace('"1d6"', '"D6"').replace("= -1", '= "−1"').encode(),
    ],
    ids=["notepad", "utf-16", "windows-1252", "macos", "keys", "values"],
)
def test_a_file_as_people_save_it_reads_the_same(path, raw):
    path.write_bytes(raw)
    assert load_chart(path).content == load_chart(FIXTURE).content


def test_rows_that_differ_only_by_a_leading_zero_are_two_rows(path):
    rows = load_chart(path, TEXT.replace('"-1 or less"', "-1")).content.tables["attack"].rows
    assert list(rows)[:2] == ["-1", "0-1"]


def test_a_row_that_the_dice_can_miss_gets_a_remark(path):
    chart = load_chart(path, TEXT.replace("first_face = 0\n", "")).content
    assert "weather: the dice can roll 10, which counts as the last row, 9" in chart_remarks(chart)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_filling_in_changes_the_cell_and_nothing_else(path, newline):
    path.write_bytes((text := TEXT.replace("\n", newline)).encode())
    stain, blot = ChartCell("attack", "2-4", "1:1"), ChartCell("weather", "9", "Sky")
    assert cells_to_fill(load_chart(path)) == {stain, blot}
    assert filled_in(path, stain, " EX ") == text.replace('"-", "?"', '"-", "EX"')
    assert filled_in(path, blot, 'a "b" \\') == text.replace('9 = "?"', r'9 = "a \"b\" \\"')
    with pytest.raises(ChartError, match="no longer in it"):
        filled_in(path, stain._replace(row="7"), "EX")


@pytest.mark.parametrize(("typed", "dice"), [("7", (7,)), ("11", (11,)), ("3 4", (3, 4)), (" 6+6", (6, 6))])
def test_typed_dice_are_a_total_or_each_die(typed, dice):
    assert TWO_D6.read(typed) == dice


@pytest.mark.parametrize("typed", ["34", "1", "13", "7 1", "1 2 3", "-7", "+"])
def test_other_typed_dice_are_refused(typed):
    with pytest.raises(ValueError, match="from 2 to 12"):
        TWO_D6.read(typed)


def test_a_die_rolls_each_of_its_faces():
    rng = Random(1)
    assert {DiceSet(1, 10, 0).roll(rng) for _ in range(200)} == {(face,) for face in range(10)}


def test_the_manuals_example_is_sound(path):
    example = (DOCS / "chart-format.md").read_text(encoding="utf-8").split("```")[1].removeprefix("toml")
    assert list(load_chart(path, example).content.tables) == ["combat", "movement"]

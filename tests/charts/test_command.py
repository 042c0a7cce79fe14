import json
import shutil

import pytest

from redwinter.charts.red_winter import red_winter_chart
from redwinter.charts.rolling import RolledTable
from redwinter.engine.rules.odds import COMBAT_COLUMNS, shifted_column
from redwinter.storage import folders
from tests.charts.test_files import FIXTURE, TEXT


@pytest.mark.parametrize(
    ("args", "ways"),
    [
        (
            "red-winter combat --column 1:2",
            {"4/0": 1, "3/0": 5, "2/0": 9, "2/1": 6, "1/0": 5, "1/1": 4, "0/1": 3, "1/2": 2, "0/2": 1},
        ),
        ("red-winter combat --column 9:1 --modifier +8", {"0/6": 1, "0/7": 2, "0/8": 33}),
        ("Red-Winter COMBAT --column 1:9 --modifier -20", {"5/0": 1}),
        (
            "red-winter fire --modifier 7",
            {"nothing": 15, "Suppressed": 15, "Suppressed, 1 step": 5, "Suppressed, 2 steps": 1},
        ),
        ("red-winter raid --modifier -1", {"lost, no attack": 3, "1L": 1, "no shift": 1, "1R": 1}),
        ("red-winter anti-tank", {"miss": 4, "hit": 2}),
        ("red-winter recovery --modifier 2", {"fails": 3, "recovers": 3}),
        ("red-winter cold --modifier -1", {"loses a step": 4, "safe": 2}),
        (
            "gmt-2013 combat --column -3 --modifier -2",
            {"3/0": 3, "3/1": 1, "2/0": 1, "2/1": 1, "1/0": 1, "1/1": 3},
        ),
        (
            "gmt-2013 combat --column +2",
            {"2/1": 1, "1/0": 2, "0/0": 1, "1/1": 3, "0/1": 1, "1/2": 1, "0/2": 1},
        ),
        ("gmt-2013 combat --column 12 --modifier 8", {"0/4": 1, "0/5": 9}),
        ("gmt-2013 combat --column −9 --modifier −8", {"5/1": 9, "4/0": 1}),
        ("gmt-2013 annexation", {"0": 3, "1": 4, "2": 3}),
        ("gmt-2013 murmansk --column 5", {"-2": 2, "-3": 2, "-5": 2, "-6": 2, "-7": 1, "-10": 1}),
        ("gmt-2013 intercept --column 7", {"0": 1, "1": 2, "2": 2}),
        ("gmt-2013 partisans --column 1", {"not placed": 6, "placed": 4}),
        ("white-october combat --column m1 --modifier -5", {"1R : -": 15, "1rt : r/d": 11, "?": 10}),
        (
            "white-october combat --column m8 --modifier 10",
            {"1a : 1r": 1, "a : 1r2": 2, "a : 1rt": 3, "a : 2rt": 30},
        ),
        ("white-october combat --column 3 --modifier 12", {"a : 1S": 1, "a : S": 35}),
    ],
)
def test_a_columns_chances_are_those_of_the_card(run, args, ways):
    status, out, _ = run("chart", *args.split(), "--json")
    assert status == 0
    assert json.loads(out) == {"results": {result: n / sum(ways.values()) for result, n in ways.items()}}


def test_our_chart_finds_the_column_that_the_engine_does():
    table = RolledTable(red_winter_chart().tables["combat"])
    for attack in range(1, 40):
        for defence in range(1, 20):
            assert COMBAT_COLUMNS[table.column_named(f"{attack}:{defence}")] == shifted_column(
                attack, defence, 0
            )


def test_it_lists_the_charts_and_survives_a_bad_file(run):
    folders.charts().mkdir(parents=True)
    shutil.copy(FIXTURE, folders.charts() / "Mine.TOML")
    (folders.charts() / "white-october.toml").write_text("title = ")
    status, out, err = run("chart", "--json")
    tables = {chart["name"]: chart["tables"] for chart in json.loads(out)}
    assert (status, list(tables)) == (0, ["red-winter", "gmt-2013", "white-october", "Mine"])
    assert tables["gmt-2013"] == [
        "combat",
        "terrain",
        "annexation",
        "murmansk",
        "intercept",
        "partisans",
        "prices",
    ]
    assert "white-october.toml: line 1" in err
    assert "Jää ja tuli (yours)" in run("chart")[1]
    assert "Made up for the tests." in run("chart", "mine")[1]
    assert run("chart", "white-october")[0] == 1  # never the shipped one, unannounced, in place of his own


def test_it_prints_a_table_with_its_key_and_modifiers(run):
    lines = [" ".join(line.split()) for line in run("chart", FIXTURE, "attack")[1].splitlines()]
    assert {"Die 1:2 1:1 1.5:1 3:1", "2-4 - ? r R", "R Rout", "Column River 1L", "Red Guns 0 to +5"} <= set(
        lines
    )
    assert "? marks a cell that is unreadable." in lines
    assert "10.0%  ? (unreadable)" in run("chart", FIXTURE, "weather", "--modifier", 0)[1]
    assert json.loads(run("chart", "gmt-2013", "prices", "--json")[1])["rows"]["Tank corps"][-2:] == [
        "70",
        "?",
    ]


def test_a_files_text_cannot_steer_the_terminal(run, tmp_path):
    (path := tmp_path / "loud.toml").write_text(TEXT.replace("Clear", "\\u001b[2J"), encoding="utf-8")
    for flags in ((), ("--modifier", 1)):
        assert "\\x1b[2J" in run("chart", path, "weather", *flags)[1]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("white-oktober", "white-october"),
        ("missing.toml", "cannot be read"),
        ("gmt-2013 combta", "'combat'"),
        ("--column 1:1", "a chart and a table"),
        ("gmt-2013 --column 1", "murmansk"),
        ("gmt-2013 combat --modifier 1", "--column"),
        ("gmt-2013 combat --column 3:1", "-7, -6"),
        ("gmt-2013 combat --column 1 --modifier 1.5", "whole number"),
        ("gmt-2013 terrain --column Snow", "no dice"),
        ("red-winter combat --column 3", "1:4, 1:3"),
        ("red-winter combat --column 1:0", "1:4, 1:3"),
        ("white-october combat --column x3", "m6, m5"),
    ],
)
def test_an_error_is_one_line(run, args, said):
    status, out, err = run("chart", *args.split())
    assert (status in (1, 2), out, len(err.splitlines())) == (True, "", 1)
    assert said in err


def test_check_takes_a_chart(run, tmp_path):
    status, out, _ = run("check", FIXTURE)
    assert (status, out.splitlines()[0]) == (0, f"{FIXTURE}: a sound chart, Jää ja tuli")
    (path := tmp_path / "bad.toml").write_text(
        TEXT.replace("2-4 =", "3-4 =").replace(", 3]", "]"), encoding="utf-8"
    )
    status, _, err = run("check", path)
    assert (status, [line.split(": ")[2] for line in err.splitlines()]) == (1, ["line 28", "line 48"])
    path.write_text('title = "Mine"\n[table.combat]\ndice = "1d6"')
    assert "the nearest is 'tables'" in run("check", path)[2]

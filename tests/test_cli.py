import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from redwinter import cli
from redwinter.engine.notation import position
from redwinter.storage import folders
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from tests.storage.games import started


def test_scenarios_lists_all_sixteen_and_survives_a_bad_file(run):
    folders.scenarios().mkdir(parents=True)
    (folders.scenarios() / "bad.toml").write_text("title = ")
    (folders.scenarios() / "mine.toml").write_text('extends = "17.7"\ntitle = "Mine"')
    status, out, err = run("scenarios", "--json")
    rows = {row["id"]: row for row in json.loads(out)}
    assert status == 0
    assert {f"17.{number}" for number in range(1, 17)} | {"mine"} <= rows.keys()
    assert [rows["17.2"][key] for key in ("first_turn", "last_turn", "first_player")] == [1, 5, "soviet"]
    assert rows["17.2"]["counters"].keys() == {"finnish", "soviet"}
    assert "bad.toml" in err
    assert run("check", "mine")[0] == 0


def test_check_lists_every_problem(run, tmp_path):
    (path := tmp_path / "bad.toml").write_text('extends = "17.2"\ntitel = "x"\nlast_turn = 99')
    status, _, err = run("check", path)
    assert status == 1
    assert len(err.splitlines()) == 2


def test_check_tells_a_sound_save_from_a_cut_one(run):
    path = started().save_as("game")
    assert run("check", path)[0] == 0
    path.write_bytes(path.read_bytes()[:-40])
    assert run("check", path)[0] == 1


def test_render_and_report_write_their_files(run, tmp_path):
    save = started(-1).save_as("<b>game")
    for subject in ("first-day", save):
        assert run("render", subject, "-o", tmp_path / "map.png", "--size", "400x300")[0] == 0
        assert pygame.image.load(tmp_path / "map.png").size == (400, 300)
    assert run("report", save, "-o", tmp_path / "report.html", "--no-debrief")[0] == 0
    assert "&lt;b&gt;game" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_simulate_plays_the_seeds_asked_for_and_keeps_the_games(run, tmp_path):
    players = ("--finnish", "random", "--soviet", "random")
    flags = ("--games", 2, "--seed", 5, "--option", "20.1", "--save-dir", tmp_path / "kept", "--json")
    status, out, _ = run("simulate", "17.7", *players, *flags)
    assert status == 0
    assert [game["seed"] for game in json.loads(out)["games"]] == [5, 6]
    assert [load_match(path).game.options for path in (tmp_path / "kept").iterdir()] == [{"20.1"}] * 2


def test_play_passes_its_flags_to_the_game(run, monkeypatch):
    opened = []
    monkeypatch.setattr(cli.play, "open_window", lambda route: opened.append(route.match) or 0)
    run("play", "17.2", "--finnish", "hard", "--seed", 0, "--option", "20.4", "--option", "20.6")
    [match] = opened
    assert (match.game.seed, match.game.options) == (0, {"20.4", "20.6"})
    assert match.players == {"finnish": "hard", "soviet": "human"}


@pytest.mark.parametrize(
    ("args", "said"),
    [
        ("play frist-day", "first-day"),
        ("play 17.2 --option 20.44", "20.4"),
        ("play 17.2 --soviet genius", "genius"),
        ("play missing.redwinter", "missing.redwinter"),
        ("check .", "not a file"),
        ("render 17.2", "--output"),
        ("render 17.2 -o game.redwinter", ".png"),
        ("render 17.2 -o x.png --size 1x1", "1920x1080"),
        ("report 17.2 -o x.html", "saved game"),
        ("simulate 17.2 --games 0", "--games"),
        ("simulate 17.2 --finnish human", "human"),
        ("dance", "dance"),
    ],
)
def test_an_error_is_one_line(run, args, said):
    status, out, err = run(*args.split())
    assert status in (1, 2)
    assert (out, len(err.splitlines())) == ("", 1)
    assert said in err


def test_a_fault_is_one_line_and_a_log(run, monkeypatch):
    monkeypatch.setattr(cli.scenarios, "_scenarios", lambda args: 1 / 0)
    status, _, err = run("scenarios")
    [log] = folders.logs().iterdir()
    assert (status, len(err.splitlines())) == (1, 1)
    assert str(log) in err
    assert "ZeroDivisionError" in log.read_text("utf-8")


def redwinter(*args, without=(), **variables):
    environment = {key: value for key, value in os.environ.items() if key not in without} | variables
    return subprocess.run(
        [sys.executable, "-m", "redwinter", *args], env=environment, capture_output=True, timeout=120
    )


def test_it_runs_from_a_foreign_folder_under_the_c_locale(tmp_path):
    home = tmp_path / "Tolvajärvi 用户"
    (home / "scenarios").mkdir(parents=True)
    (path := home / "scenarios" / "oma.toml").write_text(
        'extends = "17.7"\ntitle = "Yö 用"', encoding="utf-8"
    )
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "REDWINTER_HOME": str(home)}
    flags = ("--games", "1", "--finnish", "random", "--soviet", "random", "--save-dir", home / "saves")
    assert redwinter("simulate", path, *flags, **plain).returncode == 0
    # Installed there too, so that fonts are loaded from such a path.
    for part in ("redwinter", "assets"):
        shutil.copytree(Path(cli.__file__).parents[2] / part, home / "program" / part)
    fonts = [
        sys.executable,
        "-c",
        "from redwinter.ui import theme; theme.font(12); print(ascii(theme.ASSETS))",
    ]
    assert b"program" in subprocess.check_output(fonts, cwd=home / "program", env=os.environ | plain)
    assert redwinter("check", *(home / "saves").iterdir(), **plain).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so_in_a_line():
    result = redwinter(without=("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"))
    assert result.returncode == 1
    assert [b"no display" in line for line in result.stderr.splitlines()] == [True]


def test_check_prints_a_saves_position_as_json(run):
    game = position(9, {"O22": "2/1/609- 1/1/609"}, {"E13": "1/1/JR16"}, scenario="17.1", options=["20.7"])
    status, out, _ = run("check", Match(game).save_as("game"), "--json")
    assert status == 0
    assert json.loads(out) == {
        "turn": 9,
        "phase": "action",
        "side": "soviet",
        "kind": "action",
        "events": len(game.history),
        "units": [["1/1/609", "O22", False], ["1/1/JR16", "E13", False], ["2/1/609", "O22", True]],
    }
    assert run("check", "17.2", "--json")[:2] == (1, "")


def test_help_needs_neither_pygame_nor_the_engine():
    imported = redwinter("--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert b"redwinter.cli" in imported
    assert [name for name in (b"pygame", b"redwinter.engine", b"pydantic") if name in imported] == []

"""What can be checked of a download without building one."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import redwinter
from redwinter import resources
from tools.download import notices, programs
from tools.versions import claimed_pythons

README = (programs.CHECKOUT / "README.md").read_text(encoding="utf-8")


def test_every_file_that_the_game_reads_is_bundled_where_it_looks():
    bundled = programs.data_files()
    read = [*resources.ASSETS.rglob("*.*"), *resources.SCENARIOS.iterdir(), *resources.DOCS.glob("*.md")]
    for path in read:
        assert bundled[path] == "redwinter/_data" / path.parent.relative_to(programs.CHECKOUT)
    assert bundled[Path(redwinter.__file__).parent / "ui/report/style.css"] == Path("redwinter/ui/report")


def test_a_package_brings_its_licence(tmp_path):
    notices.write_notices(notices.notices([Path(pygame.__file__)], []), folder := tmp_path / "Licences")
    [lgpl] = folder.glob("pygame-ce */LGPL.txt")
    assert "LESSER GENERAL PUBLIC LICENSE" in lgpl.read_text(encoding="utf-8")
    assert (folder / "Inter" / "OFL.txt").exists()
    assert list(folder.glob("Python 3.*/LICENSE*"))
    assert not list(folder.glob("pytest*"))


@pytest.mark.parametrize(
    ("file", "library"),
    [
        ("libSDL2_mixer-2-481b7319.0.so.0.900.0", "SDL_mixer"),
        ("SDL2.dll", "SDL"),
        ("libmpg123.0.dylib", "mpg123"),
        ("VCRUNTIME140_1.dll", "Microsoft Visual C++ runtime"),
    ],
)
def test_a_library_is_known_by_its_name_on_any_system(file, library):
    built_in = {notice.name for notice in notices.library_notices([])}
    [notice] = [notice for notice in notices.library_notices([file]) if notice.name not in built_in]
    assert notice.name == library
    assert {text.exists() for text in notice.texts.values()} == {True}


def test_a_library_with_no_known_licence_stops_the_build():
    with pytest.raises(notices.NoLicence, match="libreadline"):
        notices.library_notices(["libreadline.so.8"])


@pytest.mark.skipif(sys.platform != "linux", reason="it is Linux's menu")
def test_the_menu_entry_starts_the_program_where_it_lies_and_can_be_removed(tmp_path):
    top = shutil.copytree(programs.HERE / "linux", tmp_path / "Pelit ä & co")
    (top / "redwinter.png").touch()
    variables = os.environ | {"XDG_DATA_HOME": str(data := tmp_path / "data")}
    subprocess.run(["sh", top / "register.sh"], env=variables, check=True)
    [command] = re.findall("^Exec=(.*)", (data / "applications/redwinter.desktop").read_text("utf-8"), re.M)
    assert shlex.split(command) == [str(top / "Red Winter"), "%u"]
    subprocess.run(["sh", top / "register.sh", "remove"], env=variables, check=True)
    assert list(data.rglob("*redwinter*")) == []


def test_the_readme_claims_the_pythons_that_the_project_does():
    oldest, *_, newest = claimed_pythons()
    assert f"Python {oldest} to {newest}" in README
    assert programs.SETTINGS["project"]["requires-python"] == f">={oldest}"


def test_no_command_in_the_readme_needs_what_powershell_5_lacks():
    commands = "".join(re.findall("```.*?```", README, re.DOTALL))
    assert [sign for sign in ("&&", "||") if sign in commands] == []

"""What files and their names can make the command line print."""

import sys

import pytest

from redwinter.cli import main
from redwinter.storage import folders

RED = r'"Plain \u001b[31m\u009b31m\u0007\r\u202ered"'
SOUND = f'extends = "17.7"\nlast_turn = 22\nid = {RED}\ntitle = {RED}\n'
RANDOM = ("--games", "1", "--finnish", "random", "--soviet", "random")


@pytest.mark.parametrize(
    ("text", "command"),
    [
        (SOUND, ("check", "FILE")),
        (SOUND, ("scenarios",)),
        (SOUND, ("scenarios", "--json")),
        (SOUND, ("scenarios", "FILE", "\x1b")),
        (SOUND, ("simulate", "FILE", *RANDOM)),
        (f"{SOUND}{RED} = 1", ("check", "FILE")),
        (f"{SOUND}{RED} = 1", ("scenarios",)),
    ],
    ids=range(7),
)
def test_no_control_character_reaches_the_terminal(capsys, text, command):
    path = folders.scenarios() / ("red.toml" if sys.platform == "win32" else "\x1b[31m.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    with pytest.raises(SystemExit):
        sys.exit(main([str(path) if word == "FILE" else word for word in command]))
    printed = "".join(capsys.readouterr())
    assert "1b" in printed
    assert printed.replace("\n", "").isprintable()


def test_check_remarks_on_reinforcements_that_never_come(capsys, tmp_path):
    path = tmp_path / "late.toml"
    path.write_text('extends = "17.7"\nsoviet.reinforcements = [{ turn = 29, units = "2/609" }]')
    assert main(["check", str(path)]) == 0
    assert "2/609: due on turn 29, but the game ends on turn 25" in capsys.readouterr().out

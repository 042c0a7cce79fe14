"""Tries an unpacked download as a player would, with no Python in reach."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.download.programs import CONSOLE, WINDOWED, data_files

_PATIENCE_SECONDS = 900


class BrokenDownload(Exception):
    pass


class _Programs:
    def __init__(self, folder: Path, home: Path) -> None:
        ending = ".exe" * (sys.platform == "win32")
        self.windowed, self.console = (str(folder / f"{name}{ending}") for name in (WINDOWED, CONSOLE))
        self.home = home
        self.variables = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "REDWINTER", "LD_LIBRARY_PATH", "WINEPATH"))
        } | {"REDWINTER_HOME": str(home), "SDL_VIDEODRIVER": "dummy", "PATH": str(home)}

    def start(self, *args: str, **variables: str) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            [self.console, *args], cwd=self.home, env=self.variables | variables,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            encoding="utf-8", errors="replace",
        )  # fmt: skip

    def run(self, *args: str, **variables: str) -> str:
        return _output_of(self.start(*args, **variables))

    def run_without_streams(self, *args: str) -> tuple[int, str]:
        """The windowed program's exit status, and the log of what it printed."""
        (log := self.home / "logs" / "output.txt").unlink(missing_ok=True)
        if sys.platform == "win32":
            program = subprocess.Popen(
                [self.windowed, *args], env=self.variables, creationflags=subprocess.DETACHED_PROCESS
            )
        else:
            closed = ["/bin/sh", "-c", 'exec "$@" >&- 2>&-', "sh"]
            program = subprocess.Popen([*closed, self.windowed, *args], env=self.variables)
        _wait_for(program)
        return program.returncode, log.read_text(encoding="utf-8") if log.exists() else ""


def _wait_for(program: "subprocess.Popen[str] | subprocess.Popen[bytes]") -> tuple[str, str]:
    try:
        output, errors = program.communicate(timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()
        raise BrokenDownload(f"{program.args!r} did not end") from None
    return str(output), str(errors)


def _output_of(program: "subprocess.Popen[str]") -> str:
    output, errors = _wait_for(program)
    if program.returncode:
        raise BrokenDownload(f"{program.args!r} ended with status {program.returncode}: {errors}")
    return output


def check(top: Path, home: Path) -> Iterator[str]:
    """A line for each thing that works. Raises BrokenDownload."""
    app = top / f"{WINDOWED}.app" / "Contents"
    folder, inner = (
        (app / "MacOS", app / "Frameworks") if sys.platform == "darwin" else (top, top / "_internal")
    )
    for path, place in (data := data_files()).items():
        if not (copy := inner / place / path.name).is_file() or copy.read_bytes() != path.read_bytes():
            raise BrokenDownload(f"{path} is not in it")
    yield f"It has all {len(data)} data files."

    home.mkdir()
    programs = _Programs(folder, home)
    status, said = programs.run_without_streams("self-test")
    if status or "child process" not in said:
        raise BrokenDownload(f"the windowed program's self-test ended with status {status}: {said}")
    yield "With no stdout or stderr, the windowed program passes its self-test:"
    yield from (f"  {line}" for line in said.splitlines())

    status, said = programs.run_without_streams("check", "missing.redwinter")
    if status != 1 or "missing.redwinter" not in said:
        raise BrokenDownload(f"the windowed program lost an error: status {status}, {said!r}")
    yield "It logs an error."

    players = ("--finnish", "random", "--soviet", "random")
    flags = ("--games", "2", "--jobs", "2", "--save-dir", "games")
    programs.run("simulate", "17.16", *players, *flags, FORCE_COLOR="1")  # with the progress bar
    programs.run("check", str(min((home / "games").iterdir())))
    yield "The command line plays two games at once, and reads their saves."

    _play_on_a_server(programs)
    yield "It serves a game, and plays both its sides."


def _play_on_a_server(programs: _Programs) -> None:
    started = [server := programs.start("serve", "--port", "0")]
    try:
        assert server.stdout
        if not (listening := server.stdout.readline()):
            raise BrokenDownload(f"the server did not start: {_wait_for(server)[1]}")
        links = json.loads(programs.run("invite", "17.16", "--server", listening.split()[-1], "--json"))
        started += [programs.start("join", links[side], "--as", "random") for side in ("finnish", "soviet")]
        for player in started[1:]:
            _output_of(player)
    finally:
        for program in started:
            program.kill()
            program.communicate()

"""Starting as a desktop does: with a file or a link for the only argument, and perhaps with no terminal."""

import os
import subprocess
import sys

import pytest

from redwinter import cli
from redwinter.storage import folders
from redwinter.ui.shared import routes


@pytest.fixture
def opened(monkeypatch, tmp_path):
    destinations = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "open_window", lambda start: destinations.append(start) or 0)
    return destinations


@pytest.mark.parametrize("word", ["note.txt", "gone.REDWINTER", "ws://127.0.0.1:1939/" + "a" * 32])
def test_a_file_or_a_link_alone_goes_to_the_window(opened, tmp_path, word):
    (tmp_path / "note.txt").touch()
    assert cli.main([word]) == 0
    assert opened == [routes.ToDropped(word)]


def test_a_command_comes_before_a_file_of_its_name(opened, tmp_path):
    (tmp_path / "scenarios").touch()
    assert (cli.main(["scenarios"]), opened) == (0, [])


def test_a_link_cannot_bring_flags_with_it(opened):
    told = []
    assert cli.main(["ws://127.0.0.1:1939/" + "a" * 32, "--as", "hard"], told.append) == 2
    assert opened == []
    assert "one file or link" in told[0]


def main_without_streams(monkeypatch, *words):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        try:
            status = cli.main(words)
        except SystemExit as stop:
            status = stop.code
    return status, (folders.logs() / "output.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("--help", 0, "usage: redwinter"),
        ("dance", 2, "dance"),
        ("check Yö.redwinter", 1, "Yö.redwinter"),
        ("simulate 17.16 --games 1 --finnish random --soviet random", 0, "Draws: 0 of 1"),
    ],
)
def test_with_no_streams_the_output_goes_to_a_log(monkeypatch, words, status, said):
    result = main_without_streams(monkeypatch, *words.split())
    assert result[0] == status
    assert said in result[1]


def test_with_no_streams_a_fault_still_has_its_crash_log(monkeypatch):
    monkeypatch.setattr(cli.scenarios, "_scenarios", lambda args: 1 / 0)
    status, said = main_without_streams(monkeypatch, "scenarios")
    [log] = folders.logs().glob("crash-*")
    assert status == 1
    assert str(log) in said
    assert "ZeroDivisionError" in log.read_text(encoding="utf-8")


def test_the_output_log_starts_afresh_past_a_megabyte(monkeypatch):
    folders.logs().mkdir(parents=True)
    (folders.logs() / "output.txt").write_text("x" * 1_000_001)
    assert main_without_streams(monkeypatch, "--help")[1].startswith("usage: redwinter")


def test_a_reader_that_has_gone_is_no_fault():
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        command = [sys.executable, "-m", "redwinter", "scenarios"]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, timeout=120)
    assert (result.returncode, result.stderr) == (1, b"")
    assert not folders.logs().exists()

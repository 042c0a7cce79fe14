"""Opening a folder or a report in the system's own program."""

import os
import sys
from types import SimpleNamespace

import pytest

from redwinter.ui.shared import desktop


def on(monkeypatch, platform):
    monkeypatch.setattr(desktop, "sys", SimpleNamespace(platform=platform))


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("platform", "exit_codes", "calls", "opened"),
    [
        ("darwin", {"open": 0, "xdg-open": 0}, ["open"], True),
        ("linux", {"open": 0, "xdg-open": 0, "gio": 0}, ["xdg-open"], True),
        ("linux", {"xdg-open": 3, "gio": 0}, ["xdg-open", "gio|open"], True),
        ("linux", {"gio": 1}, ["gio|open"], False),
        ("linux", {}, [], False),
    ],
)
def test_each_system_is_asked_in_its_own_way(tmp_path, monkeypatch, platform, exit_codes, calls, opened):
    log, folder = tmp_path / "log", tmp_path / "Tolvajärvi 100% #1"
    log.touch()
    for name, code in exit_codes.items():
        (tmp_path / name).write_text(f'#!/bin/sh\nIFS="|"\necho "{name}|$*" >> "{log}"\nexit {code}\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(desktop, "_SECONDS_TO_FAIL", 60)
    on(monkeypatch, platform)
    assert desktop.launch(folder) is opened
    assert log.read_text("utf-8").splitlines() == [f"{call}|{folder}" for call in calls]


def test_windows_is_given_the_path(tmp_path, monkeypatch):
    on(monkeypatch, "win32")
    monkeypatch.setattr(os, "startfile", os.listdir, raising=False)
    assert (desktop.launch(tmp_path), desktop.launch(tmp_path / "gone")) == (True, False)

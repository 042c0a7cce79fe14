"""What the system hands to the window: a path, a file's URL, a link, or a file that holds a link."""

import pygame
import pytest

from redwinter.ui import navigation
from redwinter.ui.play import PlayScreen
from redwinter.ui.screens.menu import MenuScreen
from redwinter.ui.shared import routes
from tests.storage.games import started

LINK = "ws://127.0.0.1:1939/" + "0123456789abcdef" * 2
OTHER_LINK = "ws://127.0.0.1:1939/" + "f" * 32


@pytest.fixture
def joined(monkeypatch):
    """The links that the window sets out to join. It connects to none."""
    links = []

    def navigate(app, top, destination):
        if isinstance(destination, routes.ToJoining):
            return links.append(destination.entry.address)
        return navigation.navigate(app, top, destination)

    monkeypatch.setattr("redwinter.ui.app.navigate", navigate)
    return links


def drop(driver, kind=pygame.DROPFILE, **fields):
    driver.post(kind, **fields)
    driver.step()
    driver.step()


def test_a_save_opens_by_its_url(driver):
    match = started()
    drop(driver, file=match.save_as("Yö #1 100%").as_uri())
    assert isinstance(driver.screen, PlayScreen)
    assert driver.screen.match.id == match.id


@pytest.mark.parametrize("text", [LINK, f"{LINK}/", f"Your move: <{LINK}>.\nAgain, {LINK}"])
def test_a_link_is_joined(driver, joined, text):
    drop(driver, pygame.DROPTEXT, text=text)
    drop(driver, file=text)  # as macOS gives a link that was clicked
    assert joined == [LINK, LINK]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Game.url", f"[InternetShortcut]\r\nURL={LINK}\r\n".encode()),
        ("Game.webloc", f"<plist><dict><key>URL</key><string>{LINK}</string></dict></plist>".encode()),
        ("note.txt", f"Tervetuloa Tolvajärvelle\r\n{LINK}\r\n".encode("utf-16")),
        ("invitation.redwinter", LINK.encode("utf-8-sig")),
    ],
)
def test_a_file_that_holds_a_link_is_joined(driver, joined, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    drop(driver, file=str(tmp_path / name))
    assert joined == [LINK]


@pytest.mark.parametrize(("text", "said"), [(LINK[:-1], "cut short"), (f"{LINK} {OTHER_LINK}", "2 links")])
def test_a_doubtful_link_is_refused(driver, joined, text, said):
    drop(driver, pygame.DROPTEXT, text=text)
    assert driver.shows(said)
    assert (joined, type(driver.screen)) == ([], MenuScreen)


def test_a_damaged_file_that_quotes_a_link_is_told_as_damaged(driver, joined, tmp_path):
    save = started().save_as("game")
    save.write_bytes(save.read_bytes()[:300] + f" {LINK} ".encode())
    (scenario := tmp_path / "mine.toml").write_text(f"# {LINK}\ntitle = ")
    for path in (save, scenario):
        drop(driver, file=str(path))
        assert driver.shows("This file cannot be opened")
        driver.app.dismiss()
    assert joined == []

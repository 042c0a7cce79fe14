"""Pictures of every screen and every kind of decision, in colour and in greyscale.

    python tools/screenshots.py FOLDER [--size 1280x720]... [--only NAME]...
    python tools/screenshots.py --readme

Lists any clipped text or overlapping controls, and then exits 1.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from redwinter.ai import make_player
from redwinter.engine import EndPhase, Game, load_scenario, parse_hex
from redwinter.engine.notation import position
from redwinter.host.selfplay import play_out, players_for
from redwinter.learning.path import path_steps
from redwinter.learning.story import day_arrows
from redwinter.resources import SCENARIOS
from redwinter.storage.match import Match
from redwinter.ui.learn.puzzle.screen import PuzzleScreen
from redwinter.ui.play import PlayScreen, menus
from redwinter.ui.play.modes.combat import CombatMode
from redwinter.ui.play.modes.special_actions import RaidMode
from redwinter.ui.screens.debrief import DebriefScreen
from redwinter.ui.screens.story_maps import day_map
from redwinter.ui.shared import routes
from tools import scenes, table_aid_scenes
from tools.turn_picture import save_turn
from tools.window import Window

SIZES = ((1280, 720), (1366, 768), (1920, 1080), (3840, 2160))
README_PICTURES = {"danger-move": "danger", "sheet-raid": "night"}
_IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def _click(window: Window, game: Game, *hexes: str, point: str = "") -> PlayScreen:
    screen = window.play(game)
    for name in hexes:
        screen.click_hex(parse_hex(name), False)
    screen.board.camera.centre_on(parse_hex(point or hexes[-1]), smooth=False)
    window.point_at(point or hexes[-1])
    return screen


def _raid(window: Window) -> None:
    screen = _click(window, scenes.night(), "I16", point="M19")
    assert screen.mode
    screen.switch(RaidMode(screen, screen.mode.decision, screen.mode))
    screen.click_hex(parse_hex("O19"), False)


def _hunt(window: Window) -> None:
    mode = _click(window, scenes.house_rules(), "O13", point="O12").mode
    assert isinstance(mode, CombatMode)
    mode.alone = True


def _marching(window: Window) -> None:
    screen = _click(window, scenes.rear_area(), "S27", "M16", point="O22")
    assert screen.mode
    if set_out := screen.mode.footer()[-1].on_click:
        set_out()


def _begun_setup(window: Window) -> None:
    screen = window.play(Game.new(load_scenario("17.2")))
    assert screen.mode
    screen.click_hex(screen.mode.candidates()[0], False)


def _played(turns: int) -> Game:
    """The First Day after the computer has played so many turns of it."""
    game, player = Game.new(load_scenario("17.2"), 2), make_player("easy", 1)
    while (decision := game.decision) and (decision.view.turn <= turns or decision.kind != "action"):
        game.submit(player.decide(decision))
    return game


def _tab(window: Window, tab: str) -> None:
    window.play(_played(3)).panels.choose(tab)


def _overlay(window: Window, name: str) -> None:
    screen = window.play(scenes.first_day("action"))
    screen.overlays.toggle(name)
    screen.click_hex(parse_hex("M17"), False) if name == "sight" else None
    window.point_at("J19" if name == "sight" else "L22")


def _danger_move(window: Window) -> None:
    _click(window, scenes.first_day("action"), "L22", point="J20").overlays.toggle("danger")


def _warning(window: Window) -> None:
    window.play(position(19, {"O20": "1/1/609"}, {"U27": "1/1/JR16"}, scenario="17.6"))
    window.step(1)
    window.post(pygame.KEYDOWN, key=pygame.K_e, mod=0, unicode="e", scancode=0)
    window.post(pygame.KEYUP, key=pygame.K_e, mod=0, unicode="e", scancode=0)


def _paused(window: Window) -> None:
    screen = window.play(_played(2))
    screen.replay_last_turn()
    for _ in range(6):
        window.step(0.1)
    screen.session.animations.toggle_pause()


def _dialog(window: Window, open_it: Callable[[PlayScreen], None]) -> None:
    open_it(window.play(_played(1)))


def _end(window: Window) -> None:
    window.app.go(routes.ToGame(Match(_played(5))))


def _puzzle(window: Window, answered: bool) -> None:
    window.app.go(routes.ToPuzzle(path_steps()[1].file, demonstrates=answered))
    screen = window.app.screen
    while answered and isinstance(screen, PuzzleScreen) and not screen.verdict:
        window.settle()


def _wait(window: Window, is_done: Callable[[], object]) -> None:
    while not is_done():
        time.sleep(0.05)
        window.step()


def _debrief(window: Window) -> None:
    game = Game.new(load_scenario("17.7"), 1)
    play_out(game, players_for({"soviet": "beginner", "finnish": "normal"}, 1))
    window.app.go(routes.ToDebrief(Match(game, {"soviet": "human", "finnish": "normal"}, mode="solitaire")))
    screen = window.app.screen
    assert isinstance(screen, DebriefScreen)
    _wait(window, lambda: not screen.debriefing.running)


def _coach(window: Window, answer: bool) -> None:
    soviet = {"X26": "1/1/364 2/1/364", "I17": "4/2/364 5/2/364 6/2/364"}
    game = position(22, soviet, {"U27": "MG/3/JR16a"}, scenario="17.6", own_dice=False)
    window.play(Match(game, {"soviet": "human", "finnish": "beginner"}, mode="solitaire")).submit(EndPhase())
    waiting = window.app.dialogs[-1]
    _wait(window, lambda: waiting not in window.app.dialogs)
    window.settle()
    if answer:
        next(c.on_click for c in window.app.ui.controls if c.label == "Show the answer" and c.on_click)()


def _fog(window: Window, lift: bool) -> None:
    screen = window.play(Match(scenes.first_day("action", options=("20.7",))))
    if lift:
        screen.session.hand_over()
        window.settle()
        window.point_at("H19")


def _tool(window: Window, key: str, *hexes: str, page: str = "", point: str = "M16") -> None:
    screen = window.play(scenes.annotated())
    screen.board.camera.centre_on(parse_hex("L19"), smooth=False)
    screen.tools.key(key)
    for name in hexes:
        screen.click_hex(parse_hex(name), False)
    if page:
        window.settle()
        next(c.on_click for c in window.app.ui.controls if c.label == page and c.on_click)()
    window.point_at(point)


def pictures(window: Window) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each picture's name, and what brings it on screen from the main menu."""
    app = window.app
    yield "menu", app.redraw
    yield "path", partial(app.go, routes.ToPath())
    yield "puzzle", partial(_puzzle, window, False)
    yield "puzzle-verdict", partial(_puzzle, window, True)
    yield "chooser", partial(app.go, routes.ToChooser())
    yield "new-game", lambda: app.go(routes.ToNewGame(load_scenario("17.2")))
    yield "house-new-game", lambda: app.go(routes.ToNewGame(load_scenario("HS1")))
    yield "online-games", partial(app.go, routes.ToOnlineGames())
    yield "hosting", partial(app.go, routes.ToHosting(load_scenario("17.2")))
    yield "settings", partial(app.go, routes.ToSettings())
    for name, keys in table_aid_scenes.SCENES.items():
        yield f"table-aid-{name}", partial(table_aid_scenes.show, window, keys)
    yield "help", partial(app.open_help, "8.2")
    yield "help-history", partial(app.open_help, "history#12-december")
    yield "tutorial", partial(app.go, routes.ToTutorial())
    yield "editor", lambda: app.go(routes.ToEditor(load_scenario("17.4")))
    for kind, scene in scenes.SCENES.items():
        yield f"decision-{kind}", partial(lambda make: window.play(make()), scene)
    yield "sheet-reach", lambda: _click(window, scenes.first_day("action"), "O21", point="M19")
    yield "sheet-assault", lambda: _click(window, scenes.first_day("action"), "N17", "M16")
    yield "sheet-combat", lambda: _click(window, scenes.first_day("combat"), "M16", point="L19")
    yield "sheet-forecast", lambda: _click(window, scenes.big_attack(), "M16", point="L19")
    yield "sheet-dear-retreat", lambda: window.play(scenes.dear_retreat())
    yield "sheet-join", lambda: _click(window, scenes.rear_area(), "Q25", "R27")
    yield "sheet-march", lambda: _click(window, scenes.rear_area(), "S27", "M16", point="O22")
    yield "sheet-marching", partial(_marching, window)
    yield "sheet-place-the-rest", partial(_begun_setup, window)
    yield "sheet-fire", lambda: _click(window, scenes.first_day("combat"), "I17")
    yield "sheet-raid", partial(_raid, window)
    yield "house-hunt", partial(_hunt, window)
    yield "house-open-water", lambda: _click(window, scenes.broken_ice(), "P14", point="O12")
    for name in ("zones", "supply", "sight", "control", "danger"):
        yield f"overlay-{name}", partial(_overlay, window, name)
    yield "danger-move", partial(_danger_move, window)
    yield "danger-enemy-stack", lambda: _click(window, scenes.first_day("action"), "I17", point="K17")
    yield "danger-warning", partial(_warning, window)
    yield "paused", partial(_paused, window)
    for tab in ("log", "news", "turns", "forces", "score", "dice"):
        yield f"panel-{tab}", partial(_tab, window, tab)
    dialogs: dict[str, Callable[[PlayScreen], None]] = {
        "menu": PlayScreen.open_menu,
        "briefing": PlayScreen.open_briefing,
        "charts": lambda _: menus.open_charts(app),
        "keys": lambda _: menus.open_keys(app),
        "players": lambda screen: menus.open_players(app, screen.session),
    }
    for name, open_it in dialogs.items():
        yield f"dialog-{name}", partial(_dialog, window, open_it)
    yield "notes", partial(_tool, window, "Ctrl+N")
    yield "notes-writing", partial(_tool, window, "Ctrl+N", "M16")
    yield "umpire-map", partial(_tool, window, "Ctrl+U", "N17", point="K19")
    yield "umpire-off-map", partial(_tool, window, "Ctrl+U", page="Off the map")
    yield "umpire-tracks", partial(_tool, window, "Ctrl+U", page="Ammo, VPs")
    yield "try-it", partial(_tool, window, "Ctrl+T")
    yield "review", partial(_dialog, window, PlayScreen.open_review)
    yield "fog-curtain", partial(_fog, window, False)
    yield "fog", partial(_fog, window, True)
    yield "end", partial(_end, window)
    yield "debrief", partial(_debrief, window)
    yield "coach-hint", partial(_coach, window, False)
    yield "coach-answer", partial(_coach, window, True)
    yield "saved-games", partial(app.go, routes.ToSavedGames())
    yield "file-chooser", partial(app.go, routes.ToFileChooser(SCENARIOS))


def take(size: tuple[int, int], only: list[str], keep: Callable[[str, pygame.Surface], object]) -> list[str]:
    """Returns the layout faults found."""
    window, faults = Window(size), []
    for name, show in pictures(window):
        if not only or any(name.startswith(start) for start in only):
            window.app.home()
            window.post(pygame.WINDOWLEAVE)
            window.step()
            show()
            window.settle()
            window.settle()
            keep(name, window.app.ui.surface)
            faults += [f"{name} at {size[0]}x{size[1]}: {fault}" for fault in window.app.ui.problems()]
    window.app.close()
    return faults


def _save_both(folder: Path, name: str, surface: pygame.Surface) -> None:
    for kind, picture in (("colour", surface), ("grey", pygame.transform.grayscale(surface))):
        (place := folder / f"{surface.width}x{surface.height}-{kind}").mkdir(parents=True, exist_ok=True)
        pygame.image.save(picture, place / f"{name}.jpg")


def _save_for_readme(name: str, surface: pygame.Surface) -> None:
    _IMAGES.mkdir(exist_ok=True)
    pygame.image.save(surface, _IMAGES / f"{README_PICTURES[name]}.jpg")


def _save_day_maps() -> None:
    """The help draws them itself; these are for those who read docs/history.md elsewhere."""
    for name in day_arrows():
        pygame.image.save(day_map(name, 720), _IMAGES / f"{name}.jpg")


def _size(text: str) -> tuple[int, int]:
    width, height = text.split("x")
    return int(width), int(height)


def main() -> int:
    parser = argparse.ArgumentParser(description="Picture every screen and every kind of decision.")
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--size", action="append", type=_size, help="such as 1280x720; by default four sizes")
    parser.add_argument("--only", action="append", default=[], help="the pictures whose names start so")
    parser.add_argument("--readme", action="store_true", help="renew the pictures in docs/images")
    args = parser.parse_args()
    if not (args.folder or args.readme):
        parser.error("give a folder, or --readme")
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDWINTER_HOME"] = home
        if args.readme:
            faults = take((1920, 1080), list(README_PICTURES), _save_for_readme)
            _save_day_maps()
            save_turn(_IMAGES / "turn.gif")
        else:
            faults = [
                f
                for size in args.size or SIZES
                for f in take(size, args.only, partial(_save_both, args.folder))
            ]
    print("\n".join([*faults, f"{len(faults)} layout faults"]))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

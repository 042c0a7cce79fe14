"""Whole games through posted mouse and key events."""

from random import Random

import pygame
import pytest

from redwinter.engine import Game, load_scenario
from redwinter.ui.play import PlayScreen
from redwinter.ui.screens.end import EndScreen
from tests.ui.play.hands import Hands, play_on, start
from tools.scenes import SCENES


def test_the_first_day_from_the_menu_to_the_end_screen(driver, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 7)
    driver.app.settings.animation = "instant"
    for label in ("New game", "The First Day", "Play this scenario", "Two players", "Start the game"):
        driver.click(label)
    hands = Hands(driver)
    assert hands.game.scenario.id == "17.2"

    kinds = play_on(hands, Random(1))

    assert {"setup", "action", "combat", "losses"} <= kinds
    assert isinstance(driver.screen, EndScreen)
    assert hands.game.view(None).turn == 5
    assert driver.shows(hands.game.outcome.reason)


def test_a_scenario_by_keyboard_alone(driver):
    driver.app.settings.animation = "instant"
    game = Game.new(load_scenario("17.16"), seed=3)
    screen = start(driver, game).screen
    rng, moved = Random(2), 0
    for _ in range(400):
        if not (decision := game.decision):
            break
        if decision.kind == "action":
            for _ in range(3):
                driver.press("N")
                if reach := list(screen.mode.reach):
                    enemy = min(
                        screen.view.stacks["finnish" if decision.side == "soviet" else "soviet"], default=0
                    )
                    walk_cursor(driver, screen, min(reach, key=lambda h: (abs(h - enemy), rng.random())))
                    driver.press("Space")
                    moved += 1
            driver.press("E")
            driver.press(*["Enter"] * len(driver.app.dialogs))
        elif decision.kind == "combat":
            driver.press("N")
            driver.press("E" if screen.mode.alone else "Enter")
        else:
            driver.press("Enter")
    assert isinstance(driver.screen, EndScreen)
    assert moved > 8
    assert any(type(event).__name__ == "Fought" for event in game.history)


def walk_cursor(driver, screen, goal):
    for _ in range(60):
        if (here := screen.map_input.cursor) == goal:
            return
        across, down = goal // 32 - here // 32, goal % 32 - here % 32
        driver.press(("Right" if across > 0 else "Left") if across else "Down" if down > 0 else "Up")
    raise AssertionError("the arrows do not move the cursor")


@pytest.mark.parametrize("kind", SCENES)
def test_every_kind_of_decision_is_playable_with_the_mouse(driver, kind):
    game = SCENES[kind]()
    hands = start(driver, game, own_dice=game.own_dice)
    hands.settle()
    assert game.decision.kind == kind
    assert not driver.problems()
    offered = [c for c in game.decision.options if type(c).__name__ not in ("Pass", "EndPhase")]
    before = game.decision

    hands.give(offered[0])

    assert game.decision is not before
    assert game.last_decider == before.side


@pytest.mark.parametrize(("scenario", "seed"), [("17.9", 3)])
def test_random_commands_with_every_optional_rule(driver, scenario, seed):
    hands = start(driver, Game.new(load_scenario(scenario), seed, {"all"}))
    faults = set()
    kinds = play_on(hands, Random(seed), 45, lambda: faults.update(driver.problems()))
    assert "action" in kinds
    assert not faults


KEYS = [
    "Enter",
    "Enter",
    "Enter",
    "Esc",
    "Space",
    "Tab",
    "Up",
    "Left",
    "Down",
    "Right",
    "Home",
    "Ctrl+Z",
    "Ctrl+Y",
    "Shift+P",
]
KEYS += list("NNNNEEWDRFKZUVCLTPBX123+-?[]")
_LEAVING = (
    "Main menu",
    "Play on from here",
    "Make a scenario",
    "Full screen",
    "Advise me",
    "Easy",
    "Normal",
    "Hard",
    "Random",
)


@pytest.mark.parametrize(("scenario", "options", "seed"), [("17.2", (), 1), ("17.8", ("all",), 2)])
def test_random_clicks_keys_and_resizes_never_crash_or_strand_the_game(driver, scenario, options, seed):
    monkey(driver, Game.new(load_scenario(scenario), seed, options), Random(seed), 150)


def monkey(driver, game, rng, gestures):
    hands = start(
        driver, game, speed=rng.choice(["fast", "instant"]), mode=rng.choice(["hotseat", "solitaire"])
    )
    screen, ui = hands.screen, driver.app.ui
    for _ in range(gestures):
        roll, anywhere = rng.random(), (rng.randrange(ui.surface.width), rng.randrange(ui.surface.height))
        controls = [c for c in ui.controls if c.on_click and c.exposed and not c.label.startswith(_LEAVING)]
        lit = list(screen.mode.candidates()) + list(getattr(screen.mode, "reach", ())) if screen.mode else []
        if driver.screen is not screen or (driver.app.dialogs and roll < 0.7):
            driver.press("Esc")
        elif roll < 0.3:
            driver.press(rng.choice(KEYS))
        elif roll < 0.55 and controls:
            driver.click(ui.px(rng.choice(controls).exposed).center, times=rng.choice([1, 1, 2]))
        elif screen.session.awaited or driver.app.dialogs:
            driver.press("Enter")
        elif roll < 0.85 and lit:
            driver.click(screen.board.camera.to_screen(rng.choice(lit)))
        elif roll < 0.9:
            driver.click(anywhere, button=rng.choice([pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT]))
        elif roll < 0.94:
            driver.drag(anywhere, (rng.randrange(900), rng.randrange(600)))
        elif roll < 0.98:
            driver.wheel(rng.choice([-2, 1, 0.3]), anywhere)
        else:
            driver.resize((rng.randrange(800, 1500), rng.randrange(450, 900)))
    assert game.view(None).phase != "setup"
    # Whatever is open, Esc leads back to a question that can be answered.
    for _ in range(4):
        if driver.screen is not screen or driver.app.dialogs or screen.review or screen.overlays.anchor:
            driver.press("Esc")
    assert isinstance(driver.screen, PlayScreen)
    if game.decision:
        hands.settle()
        assert screen.mode.decision is game.decision

"""How many clicks and key presses three common jobs take, played with posted events.

    python tools/count_inputs.py

- combat: a Combat with all support, artillery too, from picking the target through the attacker's losses to
  his advance. The defender answers by standing orders.
- recover_five: Recovery for five companies in four hexes.
- retreat: two units back three hexes, to a hex of the player's choice.

Each job is checked against the game's history, and the tool exits 1 if one was not done.
"""

import json
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from redwinter.engine import Attack, Game, TakeLosses, parse_hex
from redwinter.engine import events as ev
from redwinter.engine.notation import position, roll
from redwinter.storage.match import Match
from redwinter.storage.settings import StandingOrders
from tools import scenes
from tools.window import Window

_MOST_SEEDS = 200


class CountingPlayer:
    """Works one game by mouse and keys alone, and waits for the screen between inputs."""

    def __init__(self, window: Window, game: Game) -> None:
        window.app.home()
        match = Match(game, mode="solitaire")
        if game.decision and game.decision.kind == "combat":
            match.orders["finnish"] = StandingOrders(support="automatic", losses="automatic")
        self._window, self._game, self._start = window, game, len(game.history)
        self.screen, self.inputs = window.play(match), 0
        self._wait()

    def click(self, hex_: int) -> None:
        at = self.screen.board.camera.to_screen(hex_)
        self._window.point_at(hex_)
        self._window.step()
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._window.post(kind, pos=at, button=pygame.BUTTON_LEFT, touch=False)
        self._counted()

    def press(self, key: int) -> None:
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            self._window.post(kind, key=key, mod=0, scancode=0, unicode=chr(key))
        self._counted()

    def _counted(self) -> None:
        self.inputs += 1
        self._wait()

    def _wait(self) -> None:
        for _ in range(12):
            self._window.settle()

    def count(self, kind: type[ev.Event], **fields: object) -> int:
        news = self._game.history[self._start :]
        return sum(isinstance(e, kind) and all(getattr(e, f) == v for f, v in fields.items()) for e in news)


def _longest_combat() -> Game:
    """With dice that ask the most of the attacker: a choice of losses, and then an advance."""
    for seed in range(_MOST_SEEDS):
        game, trial = scenes.big_attack(seed), scenes.big_attack(seed)
        game.own_dice = trial.own_dice = False
        assert trial.decision
        attack = next(c for c in trial.decision.options if isinstance(c, Attack))
        trial.submit(
            Attack(attack.units, attack.target, ("Mtr/609", "IG/609", "3/354", "1/354", "1/47", "2/47"))
        )
        asked = []
        while trial.view(None).fight and (decision := trial.decision):
            asked += [decision.kind] * (decision.side == "soviet")
            trial.submit(decision.default)
        if asked == ["losses", "advance"]:
            return game
    raise SystemExit("No dice were found that lead to both losses and an advance.")


def combat(window: Window) -> tuple[int, bool]:
    player = CountingPlayer(window, _longest_combat())
    player.click(parse_hex("M16"))
    player.press(pygame.K_s)
    player.press(pygame.K_RETURN)
    while player.screen.view.fight and player.inputs < 20:
        player.press(pygame.K_RETURN)
    fired, advanced = player.count(ev.Fired, side="soviet"), player.count(ev.Moved, gait="advance")
    return player.inputs, fired >= 2 and advanced > 0 and player.count(ev.FightEnded) == 1


def recover_five(window: Window) -> tuple[int, bool]:
    player = CountingPlayer(window, scenes.rear_area())
    player.press(pygame.K_r)
    player.press(pygame.K_RETURN)
    return player.inputs, player.count(ev.Rolled, test="recovery") == 5


def retreat(window: Window) -> tuple[int, bool]:
    soviets = ("1/1/609", "2/1/609", "3/1/609")
    game = position(9, {"F18": " ".join(soviets)}, {"F17": "1/1/JR16- 2/1/JR16-"}, phase="combat")
    game.submit(Attack(soviets, parse_hex("F17")))
    roll(game, 11)
    game.submit(TakeLosses((), 3))
    player = CountingPlayer(window, game)
    assert player.screen.mode
    player.click(end := player.screen.mode.candidates()[-1])
    return player.inputs, len(game.view(None).units_at(end)) == 2


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ["REDWINTER_HOME"] = home
        window = Window((1366, 768))
        jobs = {job.__name__: job(window) for job in (combat, recover_five, retreat)}
        window.app.close()
    print(json.dumps({name: inputs for name, (inputs, _) in jobs.items()}))
    if undone := [name for name, (_, done) in jobs.items() if not done]:
        print(f"Not done: {', '.join(undone)}", file=sys.stderr)
    return bool(undone)


if __name__ == "__main__":
    sys.exit(main())

"""The table aid in use, for pictures. A scene is what a player clicks or, after "=", types and enters."""

from collections.abc import Sequence
from typing import Final

import pygame

from redwinter.ui.screens.table_aid.screen import TableAidScreen
from redwinter.ui.shared import routes
from tools.window import Window

_PICKED: Final = ("Attack counters", "1/1/609", "2/1/609", "2/1/609", "T-37", "BA-10")
_DEFENDED: Final = (*_PICKED, "Done", "Defence counters", "1/1/JR16", "MG/1/JR16a", "Done")
SCENES: Final[dict[str, Sequence[str]]] = {
    "empty": (),
    "combat": ("=5+5+4", "=5", "Dug-In", "Concentric", "=4 5"),
    "picker": _PICKED,
    "counters": (*_DEFENDED, "1/1/609 hampered", "Night", "The Hotel", "=7"),
    "assault": ("Assault", "Finns", "=10", "=8", "Finnish infantry", "Bonfire"),
    "fire": ("Ranged fire", "=5", "Mortar", "Itself", "On the ice", "=3 4"),
    "anti-tank": ("AT fire", "T-37", "Adjacent", "=2"),
    "recovery": ("Recovery", "Finns", "With Pajari", "Night"),
    "raid": ("Night Raid", "=15", "=13", "First of the game", "Short routes"),
    "cold": ("The cold", "On the ice", "=4"),
    "charts": ("Other games",),
    "chart-difference": ("Other games", "Combat#2", "=12", "=9", "Snow", "=8"),
    "chart-picked": ("Other games", "Combat#3", "m2", "Night attack", "=5"),
    "chart-grid": ("Other games", "Combat#3", "m5", "The table"),
    "chart-wide-grid": ("Other games", "Combat#2", "The table"),
    "chart-filling": ("Other games", "Prices in MSP", "Turns to return at Tank corps"),
}


def show(window: Window, inputs: Sequence[str]) -> None:
    window.app.toasts.clear()
    window.app.go(routes.ToTableAid())
    assert isinstance(window.app.screen, TableAidScreen)
    for each in inputs:
        window.settle()
        window.step(1)
        if each.startswith("="):
            window.post(pygame.TEXTINPUT, text=each[1:])
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                window.post(kind, key=pygame.K_RETURN, mod=0, unicode="", scancode=0)
        else:
            control = window.app.ui.find(each)
            assert control, each
            assert control.on_click, each
            control.on_click()

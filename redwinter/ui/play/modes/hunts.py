"""The tank hunts of H7 on the Combat phase's sheet."""

from collections.abc import Sequence
from functools import partial

from redwinter.engine import HuntArmor
from redwinter.engine.queries.chances import is_estimate
from redwinter.engine.queries.house import hunt_chances, hunt_modifiers
from redwinter.engine.queries.narration import HUNT_RESULTS
from redwinter.ui.play.modes.base import Mode
from redwinter.ui.play.sheets import factors_tip, hint, unit_button
from redwinter.ui.play.wording import percent
from redwinter.ui.widgets import Column


def draw_hunts(column: Column, mode: Mode, hunts: Sequence[HuntArmor]) -> None:
    """They are all of one hex, so their chances are the same."""
    view = mode.view
    hex_ = view.units[hunts[0].target].hex
    column.heading("Tank hunters", "estimates" * is_estimate(view, hex_))
    for result, chance in hunt_chances(view, hex_).items():
        column.figure(HUNT_RESULTS[result].capitalize(), percent(chance))
    hint(column, "One company may hunt this hex, instead of attacking or firing (H7).")
    for hunt in hunts:
        label, tip = f"Hunt {hunt.target} with {hunt.unit}", factors_tip(hunt_modifiers(view, hex_))
        unit_button(column, view.units[hunt.unit], label, partial(mode.screen.submit, hunt), tooltip=tip)

"""Which of a person's decisions are answered without asking him."""

from typing import Final

from redwinter.engine import Command, Decision, Pass
from redwinter.storage.settings import StandingOrders

TURNS_OF_PLAY: Final = ("setup", "reset", "action", "combat", "stance")
"""The kinds of decision that wait for an absent player. The rest are interrupts."""
_ORDER_FOR: Final = {
    "support": "support",
    "anti_tank": "support",
    "losses": "losses",
    "retreat": "losses",
    "under_fire": "losses",
    "advance": "advances",
    "friction_fire": "friction_fire",
}


def standing_answer(decision: Decision, orders: StandingOrders, is_absent: bool) -> Command | None:
    own_fire = decision.kind == "anti_tank" and decision.view.phasing == decision.side
    order = (
        getattr(orders, _ORDER_FOR[decision.kind]) if decision.kind in _ORDER_FOR and not own_fire else "ask"
    )
    if order == "hold":
        return Pass()
    unattended = is_absent and decision.kind not in TURNS_OF_PLAY
    return decision.default if order == "automatic" or unattended else None

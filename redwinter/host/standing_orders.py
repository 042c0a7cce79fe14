"""Which of a person's decisions are answered without asking him."""

from typing import Final

from redwinter.engine import Command, Decision, Pass
from redwinter.host.defence import defence_answer
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.settings import StandingOrders

TURNS_OF_PLAY: Final = ("setup", "reset", "action", "combat", "stance", "mine", "wire", "teeth", "barrages")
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


def standing_answer(
    decision: Decision, orders: StandingOrders, defence: DefenceOrders | None
) -> Command | None:
    """`defence` is given for a player who is away. His own turn waits for him all the same."""
    own_fire = decision.kind == "anti_tank" and decision.view.phasing == decision.side
    order = (
        getattr(orders, _ORDER_FOR[decision.kind]) if decision.kind in _ORDER_FOR and not own_fire else "ask"
    )
    if order == "hold":
        return Pass()
    view = decision.view
    is_own_turn = view.phasing == decision.side and view.phase not in ("sub_zero", "victory")
    if defence and decision.kind not in TURNS_OF_PLAY and not is_own_turn:
        return defence_answer(decision, defence)
    return decision.default if order == "automatic" else None

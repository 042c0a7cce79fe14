"""A served game as the store holds it: a save, taken apart so that a command writes only what it changed."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final

from pydantic import BaseModel

from redwinter.engine import to_json
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.history import Record, shared_length
from redwinter.net.protocol import ChatLine, GameSummary, Json, Offer
from redwinter.net.store import GameChange
from redwinter.storage.defence_orders import DefenceOrders
from redwinter.storage.document import dumps, parse
from redwinter.storage.loading import match_of_document
from redwinter.storage.match import Match, played_to_json
from redwinter.storage.settings import StandingOrders

_ENCODERS: Final[dict[str, Callable[[Any], str]]] = {
    "events": lambda event: dumps(to_json(event)),
    "commands": lambda played: dumps(played_to_json(played)),
    "notes": BaseModel.model_dump_json,
    "chat": BaseModel.model_dump_json,
    "orders": BaseModel.model_dump_json,
}


class ServedState(BaseModel):
    """What the server keeps of a game beside its save."""

    names: dict[Side, str] = {}
    joined: set[Side] = set()
    positions: dict[Side, int] = dict.fromkeys(SIDES, 0)
    done: dict[Side, list[str]] = {side: [] for side in SIDES}
    """The ids of each side's latest requests."""
    offer: Offer | None = None
    """With nothing hidden."""
    offers_made: int = 0
    advice: bool = False
    seconds_left: dict[Side, float] | None = None
    clock_since: float | None = None
    """When `seconds_left` was true, if the clock runs."""
    summary: GameSummary | None = None
    save: Json = {}
    """The short parts of the save that change with play."""


class SideOrders(BaseModel):
    standing: StandingOrders = StandingOrders()
    defence: DefenceOrders | None = None


class StoredGame:
    def __init__(self, match: Match, state: ServedState, chat: Sequence[ChatLine] = ()) -> None:
        self.match, self.state, self.chat = match, state, list(chat)
        self._orders = [SideOrders(standing=match.orders[s], defence=match.defence.get(s)) for s in SIDES]
        self._stored: dict[str, Sequence[object]] = dict.fromkeys(_ENCODERS, ())

    @classmethod
    def read(cls, source: Path, state_text: str, lists: dict[str, list[str]]) -> "StoredGame":
        """Raises StorageError or ValueError."""
        state = ServedState.model_validate_json(state_text)
        parts = {name: json.loads(f"[{','.join(lists.get(name, ()))}]") for name in _ENCODERS}
        chat, orders = parts.pop("chat"), parts.pop("orders")
        match = match_of_document(source, parse(source, lists["save"][0]) | state.save | parts)
        stored = cls(match, state, [ChatLine.model_validate(line) for line in chat])
        for side, each in zip(SIDES, orders, strict=True):
            stored.set_orders(side, SideOrders.model_validate(each))
        stored._stored = stored._lists(stored.match.game.record())
        if match.game.notice:  # newer rules cut the action under way, so what is stored no longer stands
            stored._stored = dict.fromkeys(_ENCODERS, (None,))
            state.positions = {side: number + 1 for side, number in state.positions.items()}
        return stored

    def set_orders(self, side: Side, orders: SideOrders) -> None:
        self._orders[SIDES.index(side)] = orders
        self.match.orders[side] = orders.standing
        self.match.defence.pop(side, None)
        if orders.defence:
            self.match.defence[side] = orders.defence

    def whole(self) -> GameChange:
        """For a game that the store does not have yet."""
        save = json.loads(self.match.to_bytes()) | {"events": [], "commands": [], "checksum": None}
        state, lists = self.change()
        return GameChange(state, {**lists, "save": (0, [dumps(save)])})

    def change(self) -> GameChange:
        """All that has changed since the last call."""
        game, state, changed = self.match.game, self.state, {}
        record = game.record()
        lists = self._lists(record)
        for name, items in lists.items():
            stored = self._stored[name]
            kept = shared_length(stored, items) if name in ("events", "commands") else _shared(stored, items)
            if kept < max(len(stored), len(items)):
                changed[name] = kept, [_ENCODERS[name](item) for item in items[kept:]]
        self._stored = lists
        state.save = {
            "revision": record.revision,
            "rolled": record.rolled,
            "tail": [to_json(item) for item in record.tail],
            "tail_dice": record.tail_dice,
        }
        state.summary = GameSummary(
            title=game.scenario.title,
            turn=game.view(None).turn,
            waiting_for=game.decision.side if game.decision else None,
            names=state.names,
        )
        return GameChange(state.model_dump_json(), changed)

    def _lists(self, record: Record) -> dict[str, Sequence[object]]:
        return {
            "events": record.events,
            "commands": record.played,
            "notes": self.match.notes,
            "chat": self.chat.copy(),
            "orders": self._orders.copy(),
        }


def _shared(old: Sequence[object], new: Sequence[object]) -> int:
    """For lists that can change anywhere, and not only at their end."""
    if old == new:
        return len(old)
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))

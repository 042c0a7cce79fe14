"""The counters as printed, and the two sides."""

from redwinter.engine.board.counters import (
    COUNTERS,
    ENEMY,
    HIDDEN,
    PAJARI,
    PEOPLE,
    PRINTED_COUNTERS,
    PROVISIONAL_COMPANY,
    SIDES,
    SLEDS,
    UNKNOWN,
    Counter,
    Kind,
    Side,
)

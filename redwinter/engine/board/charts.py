"""The tables of the player aid cards."""

from typing import Final

from redwinter.engine.board._asset import Asset, read_asset


class DieTable(Asset):
    """A roll that passes when dice and modifiers reach `target`."""

    target: int
    modifiers: dict[str, int]

    def is_passed_by(self, total: int) -> bool:
        return total >= self.target


class _Combat(Asset):
    columns: tuple[str, ...]
    results: dict[int, tuple[tuple[int, int], ...]]


class _Fire(Asset):
    thresholds: tuple[int, int, int]
    modifiers: dict[str, int]


class Charts(Asset):
    movement: dict[str, float]
    overrun: dict[str, float]
    combat: _Combat
    shifts: dict[str, int]
    fire: _Fire
    anti_tank: DieTable
    recovery: DieTable
    sub_zero: DieTable
    raid: DieTable
    captured_lmgs: DieTable
    lost: DieTable
    heart: DieTable


CHARTS: Final = read_asset("charts.toml", Charts)
TWO_DICE: Final = {total: 6 - abs(total - 7) for total in range(2, 13)}
"""How many of the 36 rolls give each total."""


def mp_text(half_mp: int) -> str:
    """7 is "3½"."""
    whole, half = divmod(half_mp, 2)
    return (str(whole) if whole or not half else "") + "½" * half

"""The report's graphs, as SVG. The Soviets are a solid red line, the Finns a dashed blue one."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import Final

from redwinter.engine.queries.counters import PEOPLE, Side

_WIDTH, _HEIGHT = 520, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 38, _WIDTH - 14, 14, _HEIGHT - 26
_WAYS: Final = Counter(a + b for a in range(1, 7) for b in range(1, 7))


def _ticks(low: float, high: float) -> range:
    """A few round figures that span 0 and the values."""
    low, high = min(low, 0), max(high, 1)
    step = next(m * 10**e for e in range(9) for m in (1, 2, 5) if (high - low) / (m * 10**e) <= 5)
    return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)


def _y(value: float, ticks: range) -> float:
    return round(_BOTTOM - (value - ticks[0]) / (ticks[-1] - ticks[0]) * (_BOTTOM - _TOP), 1)


def _columns(count: int) -> list[float]:
    return [round(_LEFT + (i + 0.5) * (_RIGHT - _LEFT) / count, 1) for i in range(count)]


def _chart(title: str, labels: Sequence[str], ticks: range, body: list[str]) -> str:
    parts = [
        f'<path class="grid" d="M{_LEFT} {_y(tick, ticks)}H{_RIGHT}"/>'
        f'<text x="{_LEFT - 6}" y="{_y(tick, ticks) + 4}" text-anchor="end">{tick}</text>'
        for tick in ticks
    ]
    placed = list(zip(_columns(len(labels)), labels, strict=True))[:: math.ceil(len(labels) / 12)]
    parts += [
        f'<text x="{x}" y="{_HEIGHT - 8}" text-anchor="middle">{escape(text)}</text>' for x, text in placed
    ]
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(title)}">'
        f"{''.join(parts + body)}</svg>"
    )


def by_turn(title: str, labels: Sequence[str], values: Mapping[Side, Sequence[float]], top: float = 0) -> str:
    every = [value for series in values.values() for value in series]
    ticks, body = _ticks(min(every), max(top, *every)), []
    for side, series in values.items():
        points = [(x, _y(value, ticks)) for x, value in zip(_columns(len(labels)), series, strict=True)]
        body.append(f'<polyline class="{side}" points="{" ".join(f"{x},{y}" for x, y in points)}"/>')
        body += [
            f'<circle class="{side}" cx="{x}" cy="{y}" r="3">'
            f"<title>{escape(label)}: {PEOPLE[side]} {value:g}</title></circle>"
            for (x, y), label, value in zip(points, labels, series, strict=True)
        ]
    return _chart(title, labels, ticks, body)


def two_dice(side: Side, totals: Sequence[int]) -> str:
    """How often each total came up, as bars, with a tick where fair dice would put it."""
    rolled = Counter(totals)
    expected = {total: len(totals) * ways / 36 for total, ways in _WAYS.items()}
    ticks, body = _ticks(0, max([*rolled.values(), *expected.values()])), []
    for x, total in zip(_columns(len(_WAYS)), sorted(_WAYS), strict=True):
        top = _y(rolled[total], ticks)
        body.append(
            f'<rect class="{side}" x="{x - 14:.1f}" y="{top}" width="28" height="{_BOTTOM - top:.1f}" rx="2">'
            f"<title>{total}: rolled {rolled[total]}, expected {expected[total]:.1f}</title></rect>"
            f'<path class="expected" d="M{x - 18:.1f} {_y(expected[total], ticks)}h36"/>'
        )
    return _chart(f"{side.title()} rolls of two dice", [str(total) for total in sorted(_WAYS)], ticks, body)

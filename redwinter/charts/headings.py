"""The figures in the headings of a table's rows and columns."""

import re
from fractions import Fraction
from typing import Final, NamedTuple

from redwinter.engine.queries.toml_files import fold

_WHOLE: Final = r"([+-]?[0-9]{1,6})"
_DECIMAL: Final = r"([0-9]{1,6}(?:[.,][0-9]{1,2})?)"
_OR_LESS: Final = re.compile(r"^(?:<=|≤) ?| or (?:less|worse)$")
_OR_MORE: Final = re.compile(r"^(?:>=|≥) ?|\+$| or (?:more|better)$")


class HeadingRange(NamedTuple):
    """What a heading covers. An open end, as in "9+", says what every table's end does anyway."""

    low: Fraction
    high: Fraction
    open_below: bool = False
    open_above: bool = False


def number_range(heading: str) -> HeadingRange | None:
    """ "7", "+2", "1-3", "-7 to -5", "3 or less", "9+"."""
    text, below, above = _without_open_end(heading)
    if found := re.fullmatch(rf"{_WHOLE}(?: ?(?:-|to) ?{_WHOLE})?", text):
        low, high = Fraction(found[1]), Fraction(found[2] or found[1])
        return HeadingRange(low, high, below, above) if low <= high else None
    return None


def ratio_range(heading: str) -> HeadingRange | None:
    """ "3:1", "1:1.5", "3-2", "6:1+"."""
    text, below, above = _without_open_end(heading)
    if found := re.fullmatch(rf"{_DECIMAL} ?[:/-] ?{_DECIMAL}", text):
        attack, defence = (Fraction(part.replace(",", ".")) for part in found.groups())
        return HeadingRange(attack / defence, attack / defence, below, above) if defence else None
    return None


def numbered(heading: str) -> tuple[str, int] | None:
    """ "m4" is ("m", 4)."""
    found = re.fullmatch(rf"([^0-9]*?) ?{_WHOLE}", fold(heading))
    return (found[1], int(found[2])) if found else None


def _without_open_end(heading: str) -> tuple[str, bool, bool]:
    text, below = _OR_LESS.subn("", fold(heading))
    text, above = _OR_MORE.subn("", text)
    return text, bool(below), bool(above)

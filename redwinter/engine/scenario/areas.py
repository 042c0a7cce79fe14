"""The words in which a scenario names hexes, such as "within 4 of O19". See docs/scenario-format.md."""

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import groupby
from operator import and_, or_

from redwinter.engine.board.hexes import COLUMNS, HEXES, Hex, column_of, disc, hex_name, row_of
from redwinter.engine.board.terrain import BRIDGES, PLACES, ROADS
from redwinter.engine.scenario.names import UnknownNames, fold


def _bits(hexes: Iterable[Hex]) -> int:
    """Terms are worked out with a bit for each hex, so that no file can make that slow."""
    return sum(1 << h for h in set(hexes))


_PLACES = {fold(name): (name, _bits(hexes)) for name, hexes in (PLACES | BRIDGES).items()}
_HEXES = {fold(hex_name(h)): h for h in HEXES}
_MAP = _bits(HEXES)
_LAST_ROW = max(map(row_of, HEXES))
_COLUMNS = [_bits(h for h in HEXES if column_of(h) == column) for column in range(len(COLUMNS))]
_ROWS = [_bits(h for h in HEXES if row_of(h) == row) for row in range(_LAST_ROW + 1)]
_LOW_COLUMNS = sum(_COLUMNS[::2])
_FORMS = ("anywhere", "main road", "primary road", "within 2 of M16", "columns A-J", "rows 1-16")
_LONGEST_LIST = 16
_LIKE_LETTERS = str.maketrans("018авекмнорстх", "oibabekmhopctx")  # digits, and Cyrillic
_LIKE_DIGITS = str.maketrans("oilоз", "01103")


@lru_cache(maxsize=1024)
def area(terms: tuple[str, ...]) -> frozenset[Hex]:
    """The hexes of all the terms, less those of each term that starts with "not"."""
    read = [_read_term(term) for term in terms]
    wanted = [bits for text, bits in read if not text.startswith("not ")]
    unwanted = [bits for text, bits in read if text.startswith("not ")]
    base = _MAP if unwanted and not wanted else reduce(or_, wanted, 0)
    chosen = base & ~reduce(or_, unwanted, 0)
    return frozenset(h for h in HEXES if chosen >> h & 1)


def clean_area_term(term: str) -> str:
    """The term in its proper spelling. Raises ValueError if it names no hexes."""
    return _read_term(term)[0]


def read_hexes(*names: str) -> list[Hex]:
    if wrong := [name for name in names if fold(name) not in _HEXES]:
        raise UnknownNames("hex", {name.strip().upper(): _hexes_like(fold(name)) for name in wrong})
    return [_HEXES[fold(name)] for name in names]


def area_terms(hexes: Iterable[Hex]) -> tuple[str, ...]:
    """Short terms for which `area` gives these hexes."""
    chosen = frozenset(hexes)
    names = {_MAP: "anywhere", _bits(ROADS["main"][0]): "main road"}
    names |= {bits: name for name, bits in _PLACES.values() if bits.bit_count() > 1}
    if name := names.get(_bits(chosen)):
        return (name,)
    radius = next((r for r in range(1, 12) if len(chosen) == 3 * r * (r + 1) + 1), 0)
    if centres := [h for h in chosen if radius and disc(h, radius) == chosen]:
        return (f"within {radius} of {hex_name(centres[0])}",)
    boxes = _boxes(chosen) if len(chosen) > _LONGEST_LIST else ()
    rest = sorted(chosen - area(boxes))
    lists = (rest[start : start + _LONGEST_LIST] for start in range(0, len(rest), _LONGEST_LIST))
    return (*boxes, *(" ".join(map(hex_name, part)) for part in lists))


def _boxes(hexes: frozenset[Hex]) -> tuple[str, ...]:
    """Runs of rows that neighbouring columns share, where that is shorter than listing their hexes."""
    columns_with: dict[tuple[int, int], list[int]] = {}
    for first, *rest in _runs(sorted(hexes)):
        last = rest[-1] if rest else first
        south = row_of(last) if _MAP >> (last + 1) & 1 and row_of(last) < _LAST_ROW else _LAST_ROW
        columns_with.setdefault((row_of(first), south), []).append(column_of(first))
    boxes = []
    for (north, south), columns in columns_with.items():
        for run in _runs(columns):
            parts = [f"columns {COLUMNS[run[0]]}-{COLUMNS[run[-1]]}"] * (len(run) < len(COLUMNS))
            parts += [f"rows {north}-{south}"] * ((north, south) != (1, _LAST_ROW))
            if len(run) * (south - north + 1) > 6:
                boxes.append(" and ".join(parts))
    return tuple(boxes)


def _runs(numbers: list[int]) -> list[list[int]]:
    return [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]


def _hexes_like(name: str) -> list[str]:
    """The hex that looks the same, or the nearest on the map; else those with the same column or row."""
    name = name[:1].translate(_LIKE_LETTERS) + name[1:].translate(_LIKE_DIGITS)
    if match := re.fullmatch(r"([a-z])0*(\d{1,3})", name):
        column = min(ord(match[1]) - ord("a"), len(COLUMNS) - 1)
        last = row_of(_COLUMNS[column].bit_length() - 1)
        return [f"{COLUMNS[column]}{max(1, min(int(match[2]), last))}"]
    return [hex_name(h) for h in HEXES if not set(name).isdisjoint(fold(hex_name(h)))]


def _read_term(term: str) -> tuple[str, int]:
    text = fold(term)
    negation = "not " if text.startswith("not ") else ""
    clauses = [_read_clause(clause) for clause in text.removeprefix(negation).split(" and ")]
    if not (shared := reduce(and_, (bits for _, bits in clauses))):
        raise ValueError(f"no hex is in all parts of {term[:60]!r}; to join areas, list them: ['A13', 'X28']")
    return negation + " and ".join(spelling for spelling, _ in clauses), shared


def _read_clause(text: str) -> tuple[str, int]:
    if text == "anywhere":
        return text, _MAP
    if match := re.fullmatch(r"within (\d{1,3}) (?:hex |hexes )?of (.+)", text):
        spelling, centres = _read_spot(match[2])
        return f"within {match[1]} of {spelling}", _spread(centres, int(match[1]))
    if match := re.fullmatch(r"columns? ([a-x])(?: ?- ?([a-x]))?", text):
        west, east = sorted(COLUMNS.index(letter.upper()) for letter in match.groups(match[1]))
        return f"columns {COLUMNS[west]}-{COLUMNS[east]}", sum(_COLUMNS[west : east + 1])
    if match := re.fullmatch(r"rows? (\d\d?)(?: ?- ?(\d\d?))?", text):
        north, south = sorted(map(int, match.groups(match[1])))
        if north < 1 or south > _LAST_ROW:
            raise ValueError(f"{text!r} goes beyond the map, which has rows 1-{_LAST_ROW}")
        return f"rows {north}-{south}", sum(_ROWS[north : south + 1])
    return _read_spot(text)


def _spread(bits: int, distance: int) -> int:
    """A column is 32 bits wide, and columns A, C, E ... sit half a hex lower than their neighbours."""
    for _ in range(distance):
        beside = bits | (bits & _LOW_COLUMNS) << 1 | (bits & ~_LOW_COLUMNS) >> 1
        if (bits := (bits | bits << 1 | bits >> 1 | beside << 32 | beside >> 32) & _MAP) == _MAP:
            break
    return bits


def _read_spot(text: str) -> tuple[str, int]:
    """A named place, a stretch of road or a list of hexes."""
    if (place := text.removeprefix("the ")) in _PLACES:
        return _PLACES[place]
    if match := re.fullmatch(r"(main|primary) road(?: (\w+) ?- ?(\w+))?", place):
        road = ROADS["main" if match[1] == "main" else "primary"][0]
        if not match[2]:
            return place, _bits(road)
        ends = read_hexes(match[2], match[3])
        for end in ends:
            if end not in road:
                raise ValueError(f"{hex_name(end)} is not on the {match[1]} road")
        first, last = sorted(map(road.index, ends))
        return f"{match[1]} road {'-'.join(map(hex_name, ends))}", _bits(road[first : last + 1])
    words = text.replace(",", " ").split()
    if not words or not all(re.search(r"\d", word) and len(word) <= 4 for word in words):
        raise UnknownNames("place", {text: [*PLACES, *BRIDGES, *_FORMS]})
    listed = read_hexes(*words)
    return " ".join(map(hex_name, listed)), _bits(listed)

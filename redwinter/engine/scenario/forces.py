"""The words in which a scenario names counters, such as "609 infantry". See docs/scenario-format.md."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from redwinter.engine.board.counters import COUNTERS, PRINTED_COUNTERS, Side
from redwinter.engine.scenario.names import UnknownNames, fold


def _index() -> tuple[dict[str, list[str]], dict[str, list[str]]]:
    names: dict[str, list[str]] = defaultdict(list)
    kinds: dict[str, list[str]] = defaultdict(list)
    for c in PRINTED_COUNTERS:
        for name in dict.fromkeys(filter(None, (c.id, c.battalion, c.regiment, "all"))):
            names[name].append(c.id)
        for kind in (c.kind, "armor") if c.is_armor else (c.kind,):
            kinds[kind].append(c.id)
    return dict(names), dict(kinds)


_NAMES, _KINDS = _index()
_SPELLINGS = {fold(word): word for word in (*_NAMES, *_KINDS)}


@lru_cache(maxsize=1024)
def select(terms: tuple[str, ...], side: Side) -> tuple[str, ...]:
    """The side's counters named by any term, less those of each term that starts with "not"."""
    wanted = [_matches(term) for term in terms if not term.startswith("not ")]
    unwanted = [_matches(term.removeprefix("not ")) for term in terms if term.startswith("not ")]
    base = set(_NAMES["all"]) if unwanted and not wanted else set[str]().union(*wanted)
    chosen = base.difference(*unwanted)
    return tuple(c.id for c in COUNTERS.values() if c.id in chosen and c.side == side)


def clean_force_term(term: str) -> str:
    """The term in its proper spelling. Raises ValueError if it names no counter."""
    words = term.replace(",", " ").split()
    negation = "not " if words and fold(words[0]) == "not" else ""
    named = words[1:] if negation else words
    if wrong := [word for word in named or [""] if fold(word) not in _SPELLINGS]:
        raise UnknownNames("unit", dict.fromkeys(wrong, _SPELLINGS.values()))
    spelt = [_SPELLINGS[fold(word)] for word in named]
    clean = " ".join(spelt)
    matches = _matches(clean)
    for word in spelt:
        if word in _NAMES and matches.isdisjoint(_NAMES[word]):
            kinds = " or ".join(dict.fromkeys(w for w in spelt if w in _KINDS))
            raise ValueError(f"{word} has no {kinds}; to name both, list them: ['{word}', '{kinds}']")
    return negation + clean


def name_counters(ids: Iterable[str]) -> tuple[str, ...]:
    """Short terms for which `select` gives these counters, platoons aside: formations go by name."""
    left, words = set(ids), []
    for c in PRINTED_COUNTERS:
        if c.id in left and c.kind != "platoon":
            for name in filter(None, (c.regiment, c.battalion, c.id)):
                members = {id_ for id_ in _NAMES[name] if COUNTERS[id_].kind != "platoon"}
                if members <= left and (len(members) > 1 or name == c.id):
                    left -= members
                    words.append(name)
                    break
    return tuple(" ".join(words[start : start + 8]) for start in range(0, len(words), 8))


def foreign_words(terms: tuple[str, ...], side: Side) -> list[str]:
    """The words that name none of this side's counters."""
    words = [word for term in terms for word in term.removeprefix("not ").split()]
    return [word for word in words if not select((word,), side)]


def _matches(term: str) -> set[str]:
    """The counters and formations that a term names, narrowed to the kinds that it names."""
    words = term.split()
    named = {id_ for word in words for id_ in _NAMES.get(word, ())}
    kinds = {id_ for word in words for id_ in _KINDS.get(word, ())}
    return named & kinds if named and kinds else named | kinds

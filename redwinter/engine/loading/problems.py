"""A fault in a scenario and its place in the file."""

import re
import tomllib
from typing import Final, NamedTuple

from redwinter.engine.scenario.format import clean_key

KeyPath = tuple[str | int, ...]
"""The keys and the list positions, from 0, that lead to a value."""

_TOKEN: Final = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[^\s\[\]{}=,.#"']+|\S|\n''',
    re.DOTALL,
)


class Problem(NamedTuple):
    place: KeyPath
    cause: str

    def __str__(self) -> str:
        place = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in self.place)
        return f"{place[1:]}: {self.cause}" if place else self.cause


class Lines:
    """The line on which each value of a valid TOML text starts, which the TOML reader does not tell."""

    def __init__(self, text: str) -> None:
        self._lines: dict[KeyPath, int] = {}
        self._given: dict[KeyPath, int] = {}
        self.repeats: list[str] = []
        """A sentence for each key or table that is given again."""
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text):
            if token != "\n" and not token.startswith("#"):
                self._tokens.append((token, line))
            elif token == "\n":
                self._tokens.append(("", line))
            line += token.count("\n")
        self._tokens = [("", line), *reversed(self._tokens)]
        self._read_tables()

    def nearest(self, place: KeyPath) -> tuple[int, int]:
        """How many parts of the place the text has, and the line where they lead; (0, 0) for none."""
        path = tuple(clean_key(part) if isinstance(part, str) else part for part in place)
        known = next((path[:n] for n in range(len(path), 0, -1) if path[:n] in self._lines), ())
        return len(known), self._lines.get(known, 0)

    def _give(self, place: KeyPath, line: int) -> None:
        if first := self._given.get(place):
            self.repeats.append(f"line {line}: {Problem(place, f'it is given twice, first on line {first}')}")
        self._given[place] = self._lines[place] = line

    def _next_is(self, *tokens: str) -> bool:
        return bool(self._tokens) and self._tokens[-1][0] in tokens

    def _skip(self, *tokens: str) -> int:
        before = len(self._tokens)
        while self._next_is(*tokens):
            self._tokens.pop()
        return before - len(self._tokens)

    def _read_tables(self) -> None:
        table: KeyPath = ()
        last_of: dict[KeyPath, int] = {}
        self._skip("")
        while self._tokens:
            line = self._tokens[-1][1]
            if brackets := self._skip("["):
                table = ()
                for key in self._read_keys():
                    table = (*table, last_of[table], key) if table in last_of else (*table, key)
                    self._lines.setdefault(table, line)
                if brackets == 2:
                    last_of[table] = last_of.get(table, -1) + 1
                    table = (*table, last_of[table])
                self._give(table, line)
                self._skip("]")
            else:
                self._read_pair(table)
            self._skip("")

    def _read_keys(self) -> list[str]:
        keys = []
        while not self._next_is("=", "]"):
            token = self._tokens.pop()[0]
            if token != ".":
                keys.append(clean_key(next(iter(tomllib.loads(f"{token} = 0")))))
        return keys

    def _read_pair(self, place: KeyPath) -> None:
        line = self._tokens[-1][1]
        for key in self._read_keys():
            place = (*place, key)
            self._lines.setdefault(place, line)
        self._give(place, line)
        self._skip("=")
        self._read_value(place)

    def _read_value(self, place: KeyPath) -> None:
        token, line = self._tokens.pop()
        self._lines.setdefault(place, line)
        if token not in ("[", "{"):
            while not self._next_is("", ",", "]", "}"):
                self._tokens.pop()
            return
        index = 0
        self._skip("")
        while not self._next_is("]", "}"):
            if token == "[":
                self._read_value((*place, index))
            else:
                self._read_pair(place)
            index += 1
            self._skip("", ",")
        self._tokens.pop()

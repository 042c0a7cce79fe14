"""A scenario as TOML, laid out as the shipped files are."""

from collections.abc import Iterator
from typing import Any, Final

import tomli_w

from redwinter.engine.scenario.format import SCENARIO_FORMAT, Scenario

_WIDTH: Final = 110


def scenario_toml(scenario: Scenario) -> str:
    """Every key that differs from its default. The id is left out, to be the file's name."""
    data = scenario.model_dump(mode="json", exclude_defaults=True, exclude={"id"})
    return "\n".join(_table({"format": SCENARIO_FORMAT} | data, "")) + "\n"


def _table(table: dict[str, Any], name: str) -> Iterator[str]:
    inner = {k: v for k, v in table.items() if isinstance(v, dict) and k != "replacements"}
    if name and len(inner) < len(table):
        yield f"\n[{name}]"
    for key, value in table.items():
        if key not in inner:
            yield f"{key} = {laid_out(key, value)}"
    for key, value in inner.items():
        yield from _table(value, f"{name}.{key}".lstrip("."))


def laid_out(key: str, value: object) -> str:
    """A key's value: text with its line ends, and a long list with a line for each entry."""
    if isinstance(value, str):
        return tomli_w.dumps({"v": value}, multiline_strings=True).removeprefix("v = ").rstrip("\n")
    line = _value(value)
    if isinstance(value, list) and len(value) > 1 and (len(f"{key} = {line}") > _WIDTH or "{" in line):
        return "\n".join(("[", *(f"  {_value(item)}," for item in value), "]"))
    return line


def _value(value: object) -> str:
    """On one line, which tomli-w does not offer for lists and tables."""
    match value:
        case [str() as term]:
            return _value(term)
        case list():
            return f"[{', '.join(map(_value, value))}]"
        case dict():
            pairs = ", ".join(f"{key} = {_value(item)}" for key, item in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        case float() if value.is_integer():
            return str(int(value))
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")

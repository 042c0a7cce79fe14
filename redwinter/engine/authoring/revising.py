"""Changing only what was edited in a scenario's file, so that its comments, layout and `extends` stay."""

import json
from collections.abc import MutableMapping, MutableSequence
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from redwinter.engine.authoring.writing import laid_out
from redwinter.engine.loading.files import MERGED, load_unfinished
from redwinter.engine.loading.toml_file import read_source
from redwinter.engine.scenario.format import Scenario, clean_key

_Plain = dict[str, Any]


def revised_toml(path: Path, scenario: Scenario) -> str | None:
    """The file's text, changed to hold this scenario. None if it is unreadable, or cannot be so changed."""
    import tomlkit  # 20 ms, which only saving needs
    from tomlkit.exceptions import TOMLKitError

    try:
        text = read_source(path)
        before, document = load_unfinished(path, text), tomlkit.parse(text.rstrip("\n") + "\n")
        after = scenario.model_copy(update={"id": before.id})
        old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
        brief = after.model_dump(mode="json", exclude_defaults=True)
        keys = _spellings(document)
        for name in MERGED:
            was, now = old.pop(name), new.pop(name)
            if was != now:
                table = document.setdefault(keys.get(name, name), tomlkit.table())
                _revise_table(table, was, now, brief.get(name, {}), inherits="extends" in keys)
        _revise_table(document, old, new, brief, inherits="extends" in keys)
        text = document.as_string()
        # Reading it back also catches the few layouts of dotted keys that tomlkit rearranges wrongly.
        return text if load_unfinished(path, text) == after else None
    except (TOMLKitError, ValueError):
        return None


def _spellings(table: MutableMapping[str, Any]) -> dict[str, str]:
    return {clean_key(key).lstrip("0"): key for key in table}


def _revise_table(
    table: MutableMapping[str, Any], old: _Plain, new: _Plain, brief: _Plain, inherits: bool = False
) -> None:
    """`old` and `new` have every key, and `brief` those of `new` that differ from their defaults."""
    spellings = _spellings(table)
    for name in old | new:
        was, now, key = old.get(name), new.get(name), spellings.get(clean_key(name), name)
        written = table.get(key)
        if was == now:
            continue
        if isinstance(written, dict) and isinstance(now, dict):
            _revise_table(written, was or {}, now, brief.get(name, {}))
        elif isinstance(written, list) and was and now and isinstance(now[0], dict):
            _revise_list(written, was, now, brief[name])
        elif name in brief or inherits:
            # TOML has no null, so `false` switches off what would be inherited.
            table[key] = _item(key, False if now is None else brief.get(name, now))
        else:
            table.pop(key, None)


def _revise_list(
    tables: MutableSequence[Any], old: list[_Plain], new: list[_Plain], brief: list[_Plain]
) -> None:
    import tomlkit
    from tomlkit.items import AoT

    matcher = SequenceMatcher(None, [json.dumps(t) for t in old], [json.dumps(t) for t in new])
    for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
        kept = min(end - start, new_end - new_start)
        for at, new_at in zip(range(start, end), range(new_start, new_end), strict=False):
            _revise_table(tables[at], old[at], new[new_at], brief[new_at])
        for at in reversed(range(start + kept, end)):
            del tables[at]
        for added in reversed(brief[new_start + kept : new_end]):
            if isinstance(tables, AoT):
                table = tomlkit.item({key: _item(key, value) for key, value in added.items()})
                tables.insert(start + kept, table)
            else:
                tables.insert(start + kept, _item("", added))


def _item(key: str, value: object) -> Any:
    import tomlkit

    return tomlkit.value(laid_out(key, value))

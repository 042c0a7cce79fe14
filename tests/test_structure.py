"""What import-linter cannot hold."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import redwinter

SOURCE = Path(redwinter.__file__).parent


def nodes(package):
    for path in sorted((SOURCE / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.relative_to(SOURCE)}:{getattr(node, 'lineno', 0)}", node


def test_the_window_never_touches_a_game():
    touches = [
        place
        for place, node in nodes("ui")
        if (isinstance(node, ast.Attribute) and node.attr in ("game", "_game"))
        or (isinstance(node, ast.alias) and node.name == "Game")
    ]
    assert touches == []


@pytest.mark.parametrize("package", ["ai", "charts", "coach", "host", "learning", "net", "storage", "ui"])
def test_nobody_outside_the_engine_touches_a_step(package):
    attributes = [(place, node) for place, node in nodes(package) if isinstance(node, ast.Attribute)]
    outsiders = [(place, a) for place, a in attributes if getattr(a.value, "id", "") != "self"]
    assert [place for place, a in outsiders if a.attr in ("_step", "_steps")] == []


def test_no_type_name_means_two_things():
    names = Counter(node.name for _, node in nodes("") if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith("_")] == []

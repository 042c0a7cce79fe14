"""Refusals are codes with figures, and their English is in one catalogue."""

import ast
import pickle
from pathlib import Path
from string import Formatter

import pytest

import redwinter
from redwinter.engine import IllegalCommand, Move, parse_hex
from redwinter.engine.notation import position
from redwinter.engine.refusal_words import _STYLES, HALTS, WORDS


def calls(name):
    for path in Path(redwinter.__file__).parent.rglob("*.py"):
        if f"{name}(" in (source := path.read_text("utf-8")):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == name:
                    yield node


def fields(code):
    return [(name, style) for _, name, style, _ in Formatter().parse(WORDS[code]) if name]


def test_every_code_has_words_for_just_its_figures_and_all_words_are_used():
    made = {
        (ast.unparse(c.args[1]).strip("'"), frozenset(k.arg for k in c.keywords)) for c in calls("Refusal")
    }
    assert made == {(code, frozenset(name for name, _ in fields(code))) for code in WORDS}
    assert {style for code in WORDS for _, style in fields(code)} == set(_STYLES)
    assert {call.args[-1].value for call in calls("halt")} == set(HALTS)


def test_nothing_is_refused_in_bare_english():
    assert [ast.unparse(call) for call in calls("IllegalCommand")] == []


def test_a_refusal_has_its_code_figures_and_words_also_in_another_process():
    game, move = position(9, {"Q25": "1/1/609"}, {"A13": "1/PPP7"}), Move(("1/1/609",), ("P24",))
    refusal = pickle.loads(pickle.dumps(game.decision.refusal(move)))
    assert refusal.figures == {"hex": parse_hex("P24"), "origin": parse_hex("Q25")}
    with pytest.raises(IllegalCommand) as caught:
        game.submit(move)
    for told in (refusal, pickle.loads(pickle.dumps(caught.value))):
        assert (told.code, told.rule, told.reason) == ("hex_not_adjacent", "4.1", "P24 is not next to Q25.")
        assert str(told) == "P24 is not next to Q25. (4.1)"


def test_a_program_can_raise_one_in_its_own_words():
    error = IllegalCommand("3", "Not {now}.")
    assert (error.rule, error.reason, error.code, str(error)) == (
        "3",
        "Not {now}.",
        "other",
        "Not {now}. (3)",
    )

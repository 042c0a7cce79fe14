"""docs/rules.md and docs/engine.md against the engine."""

import ast
import json
import re
from pathlib import Path

import redwinter.engine
from redwinter.engine import command_from_json, event_from_json
from redwinter.engine.codec import COMMAND_KINDS, EVENT_KINDS
from redwinter.engine.queries.board import parse_hex
from redwinter.engine.queries.combat import COMBAT_COLUMNS, combat_result
from redwinter.engine.sequence.machine import DecisionStep
from redwinter.resources import DOCS
from tools.check_cases import fault_in

RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
ENGINE = (DOCS / "engine.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", ENGINE, re.DOTALL)


def table_under(heading):
    """The cells of the first table after this heading, without its head."""
    rows = re.search(r"(^\|.*\n)+", RULES[RULES.index(heading) :], re.MULTILINE)[0].splitlines()
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows[2:]]


def test_every_rule_from_3_to_16_that_the_engine_cites_has_its_place():
    cited = {
        node.value
        for file in Path(redwinter.engine.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.fullmatch(r"([3-9]|1[0-6])(\.\d+)*", str(node.value))
        if isinstance(node.value, str)
    }
    places = set(re.findall(r"^(?:#+ |- \*\*)(\d+(?:\.\d+)*) ", RULES, re.MULTILINE))
    assert len(cited) > 40
    assert cited - places == set()


def test_the_printed_combat_results_table_is_the_one_played():
    printed = {int(roll): cells for roll, *cells in table_under("### 8.4")}
    played = {
        roll: ["{}/{}".format(*combat_result(column, roll)) for column in COMBAT_COLUMNS]
        for roll in range(2, 13)
    }
    assert printed == played


def test_the_example_prints_what_its_comments_say(capsys):
    (example,) = blocks("python")
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*  # (.*)", example)


def test_the_json_examples_are_sound():
    command, event, case = map(json.loads, blocks("json"))
    assert command_from_json(command).target == parse_hex("O23")
    assert event_from_json(event).cost == 1
    assert fault_in(case) is None


def kinds_of(base):
    return {getattr(base, "kind", None)}.union(*map(kinds_of, base.__subclasses__())) - {None}


def test_every_export_command_event_and_kind_of_decision_is_listed():
    named = set(re.findall(r"`(\w+)", ENGINE))
    assert {*redwinter.engine.__all__, *COMMAND_KINDS, *EVENT_KINDS, *kinds_of(DecisionStep)} - named == set()

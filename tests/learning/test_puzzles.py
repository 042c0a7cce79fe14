"""The shipped puzzles, the judge, and the format."""

from pathlib import Path

import pytest

from redwinter.cli import main
from redwinter.engine import Attack, EndPhase, EnterDice, Move, ScenarioError, load_scenario, parse_hex
from redwinter.engine.notation import hexes
from redwinter.learning.path import path_steps
from redwinter.learning.puzzles import judge
from redwinter.learning.puzzles.attempt import Attempt
from redwinter.learning.puzzles.files import load_puzzle
from redwinter.learning.puzzles.judge import Judge, percent
from redwinter.resources import DOCS
from redwinter.ui.shared.manual import manual

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format-1-puzzle.toml"
SHIPPED = {step.key: step.file for step in path_steps() if step.kind == "puzzle"}


@pytest.mark.parametrize("name", SHIPPED)
def test_the_solution_passes_and_doing_nothing_or_the_wrong_thing_fails(name):
    puzzle = load_puzzle(SHIPPED[name])
    terms, judging = puzzle.terms, Judge(puzzle)
    assert puzzle.is_passed_by(judging.chance(terms.solution))
    assert terms.mistakes
    for plan in ((), *(mistake.orders for mistake in terms.mistakes)):
        assert not puzzle.is_passed_by(judging.chance(plan))
    assert terms.hint
    assert terms.lesson
    assert manual().find(terms.read).block


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("two-sides", 21 / 36, 15 / 36),  # two losses or more at 4:1, and at 3:1
        ("no-way-back", 32 / 36, 6 / 36),  # any loss at 4:1; five at 5:1
        ("second-wind", 1 - 5 / 48 - 16 / 48, 1 - 16 / 81 - 32 / 81),  # 1/2 thrice and 1/6; 1/3 four times
        ("the-cold", 1, 1 / 2),
    ],
)
def test_the_chances_are_those_of_the_charts(name, right, wrong):
    puzzle = load_puzzle(SHIPPED[name])
    chances = [
        Judge(puzzle).chance(plan) for plan in (puzzle.terms.solution, puzzle.terms.mistakes[0].orders)
    ]
    assert chances == pytest.approx([right, wrong])


def test_only_certainty_reads_as_0_or_100():
    assert [percent(chance) for chance in (0, 0.001, 0.584, 0.999, 1 - 1e-15)] == [0, 1, 58, 99, 100]


@pytest.mark.parametrize(
    ("path", "roll", "passed", "reached"), [("R18 Q18 P19 O19 O20", 1, True, False), ("R18", 6, False, True)]
)
def test_the_plan_is_judged_and_not_the_roll(path, roll, passed, reached):
    attempt = Attempt(load_puzzle(FIXTURE))
    game, north = attempt.match.game, ("3/1/609",)
    game.own_dice = True
    game.submit(Move(("1/1/609", "2/1/609"), hexes("P24 O23 O22")))
    game.submit(Move(north, hexes(path)))
    game.submit(EndPhase())
    game.submit(Attack(("1/1/609", "2/1/609", *north * passed), parse_hex("O21")))
    game.submit(EnterDice((roll, roll)))
    while game.decision:
        game.submit(attempt.answer(game.decision))
    assert attempt.verdict()[1:3] == (passed, reached)


def test_format_1_opens_whole_and_is_the_manuals_example(capsys):
    assert FIXTURE.read_text(encoding="utf-8") in (DOCS / "puzzle-format.md").read_text(encoding="utf-8")
    assert main(["check", str(FIXTURE)]) == 0
    # Any loss at 6:1 and at 2:1.
    assert capsys.readouterr().out.splitlines()[1:] == ["  69%  Only from the south", "  97%  The answer"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("needs = 90", "needs = 99", "line 25: puzzle.solution: its chance is 97%, and the puzzle needs 99%"),
        ("needs = 90", "needs = 60", "line 33: puzzle.mistakes[1].orders: this mistake has a chance of 69%"),
        ("needs = 90", "need = 90", "line 21: puzzle.need: unknown key 'need'; the nearest is 'needs'"),
        ("format = 1", "format = 2", "it is in puzzle format 2; this version reads up to format 1"),
        ('to = "O20"', 'to = "A13"', "line 27: puzzle.solution[2]: the rules never allow this order"),
        ('to = "O20"', 'target = "O20"', "line 27: puzzle.solution[2]: move takes no target"),
        ('"3/1/609", to', '"Pajari", to', "line 27: puzzle.solution[2]: Pajari names no Soviet counter"),
        (
            '"attack", target = "O21" },',
            '"atack" },',
            "line 28: puzzle.solution[3].do: unknown order 'atack'",
        ),
        (
            "solution = [",
            'solution = [{ do = "attack" },',
            "line 26: puzzle.solution[2]: this must come before",
        ),
        ("last_turn = 9", "last_turn = 10", "line 4: last_turn: a puzzle lasts one turn"),
        (
            'otherwise = "finnish"',
            'otherwise = "soviet"',
            "line 21: puzzle.needs: doing nothing has a chance",
        ),
        (
            '"tactics#attack-from-two-sides"',
            '"https://example.org"',
            "line 24: puzzle.read: this must be a rule",
        ),
        ('area = "P25"', 'area = "Z25"', "line 8: soviet.setup[1].area"),
    ],
)
def test_check_names_a_mistake_with_its_line(tmp_path, capsys, old, new, problem):
    (path := tmp_path / "mine.toml").write_text(FIXTURE.read_text(encoding="utf-8").replace(old, new, 1))
    assert main(["check", str(path)]) == 1
    assert problem in capsys.readouterr().err


def test_a_puzzle_too_large_to_judge_is_refused(monkeypatch):
    monkeypatch.setattr(judge, "MAX_POSITIONS", 10)
    with pytest.raises(ScenarioError, match=r"line 25: .* more than the limit of 10 positions"):
        load_puzzle(FIXTURE, judged=True)


def test_a_puzzle_among_the_scenarios_is_told_where_it_belongs():
    with pytest.raises(ScenarioError, match="folder of puzzles"):
        load_scenario(FIXTURE)

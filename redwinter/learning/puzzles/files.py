"""Reading puzzles, and finding what is wrong with one."""

from collections.abc import Iterator
from pathlib import Path

from redwinter.engine import ScenarioError
from redwinter.engine.queries.authoring import KeyPath, Problem, foreign_words, has_table, load_with_tables
from redwinter.engine.queries.counters import ENEMY
from redwinter.learning.puzzles.format import PuzzleOrder, PuzzleTable
from redwinter.learning.puzzles.judge import Judge, Puzzle, TooManyPositions, percent
from redwinter.learning.puzzles.orders import phase_of
from redwinter.storage import folders
from redwinter.storage.loading import load_each


def is_puzzle_file(path: Path) -> bool:
    return has_table(path, "puzzle")


def load_puzzle(path: Path, *, judged: bool = False) -> Puzzle:
    """If `judged`, its plans are tried too, which takes a moment. Raises ScenarioError."""
    scenario, table, error = load_with_tables(path, PuzzleTable)
    puzzle = Puzzle(scenario, table.puzzle)
    if problems := list(_form_problems(puzzle)) or list(_plan_problems(puzzle) if judged else ()):
        raise error(problems)
    return puzzle


def players_puzzles() -> list[tuple[Path, Puzzle | ScenarioError]]:
    """Each file in the player's folder, with its puzzle or what is wrong with it."""
    return load_each(folders.puzzles(), load_puzzle)


def _plans(puzzle: Puzzle) -> dict[KeyPath, tuple[PuzzleOrder, ...]]:
    """The player's, the solution first."""
    plans: dict[KeyPath, tuple[PuzzleOrder, ...]] = {("puzzle", "solution"): puzzle.terms.solution}
    return plans | {
        ("puzzle", "mistakes", n, "orders"): w.orders for n, w in enumerate(puzzle.terms.mistakes)
    }


def _form_problems(puzzle: Puzzle) -> Iterator[Problem]:
    if puzzle.scenario.last_turn != puzzle.scenario.first_turn:
        yield Problem(("last_turn",), "a puzzle lasts one turn, so this must be the same as first_turn")
        return
    decision = puzzle.new_game().decision
    if not decision or decision.side != puzzle.side:
        yield Problem(("first_player",), "the first player solves the puzzle, and has nothing to decide")
        return
    reply: KeyPath = ("puzzle", "reply")
    for place, orders in (_plans(puzzle) | {reply: puzzle.terms.reply}).items():
        side = ENEMY[puzzle.side] if place == reply else puzzle.side
        for number, order in enumerate(orders):
            for word in foreign_words(order.units + order.support, side):
                yield Problem((*place, number), f"{word} names no {side.title()} counter")
            if number and phase_of(order) < phase_of(orders[number - 1]):
                yield Problem((*place, number), "this must come before every attack and fire order")


def _plan_problems(puzzle: Puzzle) -> Iterator[Problem]:
    needs = puzzle.terms.needs
    for place, orders in (_plans(puzzle) | {("puzzle", "needs"): ()}).items():
        judge = Judge(puzzle)
        try:
            chance = judge.chance(orders)
        except TooManyPositions as error:
            yield Problem(place, f"{error}; use fewer units, or leave the reply fewer choices")
            return
        if unused := [n for n in range(len(orders)) if orders[n + 1 :] not in judge.given]:
            yield Problem((*place, unused[0]), "the rules never allow this order, whatever the dice")
        elif place[1] == "solution":
            if not puzzle.is_passed_by(chance):
                yield Problem(place, f"its chance is {percent(chance)}%, and the puzzle needs {needs}%")
        elif puzzle.is_passed_by(chance):
            what = "this mistake" if orders else "doing nothing"
            yield Problem(place, f"{what} has a chance of {percent(chance)}%, which passes")

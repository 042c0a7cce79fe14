"""A session in which the player gives only the orders of his own turn."""

from collections.abc import Callable

from redwinter.engine import Decision, IllegalCommand
from redwinter.engine.queries.position import Refusal
from redwinter.learning.puzzles.attempt import Attempt
from redwinter.ui.play.animations import Animation
from redwinter.ui.play.local_session import LocalSession


class PuzzleSession(LocalSession):
    def __init__(self, attempt: Attempt, on_animation: Callable[[Animation], object]) -> None:
        super().__init__(attempt.match, on_animation, fixed=attempt.puzzle.side)
        self._attempt = attempt

    @property
    def question(self) -> Decision | None:
        question = super().question
        return question if question and self._attempt.is_the_players(question) else None

    def update(self, seconds: float, slowness: float) -> bool:
        changed, seat = super().update(seconds, slowness), self.host.deciding_seat
        if not (seat and seat.decision) or self.paused or self.animations.current or self.question:
            return changed
        seat.submit(self._attempt.answer(seat.decision))
        self._show_news()
        return True

    def why_no_advice(self) -> str | None:
        return "A puzzle has its own hint, on the left."

    def why_no_undo(self) -> Refusal | None:
        if self._attempt.is_under_way:
            return super().why_no_undo()
        return Refusal("3", "puzzle_played")

    def undo(self) -> None:
        if refusal := self.why_no_undo():
            raise IllegalCommand.of(refusal)
        super().undo()

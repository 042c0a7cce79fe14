"""What every way of answering a decision has in common."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Final, Protocol

from pygame import Surface

from redwinter.engine import Command, Decision
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.position import Refusal, State, Unit
from redwinter.host.seat import Seat
from redwinter.ui.board import BoardView
from redwinter.ui.play.sheets import number_key, unit_row
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import Choice, Column, Point, Ui

LIT: Final = (255, 214, 70, 78)
EDGE: Final = (168, 104, 0)
PICKED: Final = (255, 204, 64)
HOSTILE: Final = (206, 36, 30)


class ModeScreen(Protocol):
    """What a mode may ask of the play screen."""

    app: AppContext
    board: BoardView
    warns_of_loose_ends: bool
    follow_up: Callable[["Mode"], object] | None
    """Called once, with the mode of the next decision asked at this screen. Undo drops it."""

    @property
    def seat(self) -> Seat: ...
    @property
    def is_dragging(self) -> bool: ...

    def submit(self, command: Command) -> bool: ...
    def switch(self, mode: "Mode") -> None: ...
    def roll_for_me(self) -> None: ...
    def hex_under(self, point: Point) -> Hex | None: ...


class Mode:
    """Turns clicks into a command for one decision. It holds the selection; the engine holds every rule."""

    def __init__(self, screen: ModeScreen, decision: Decision, previous: "Mode | None" = None) -> None:
        self.screen, self.decision, self.side = screen, decision, decision.side
        self.view: State = decision.view
        self.marks = screen.board.marks
        self.picked: list[str] = []
        """The units that look selected."""
        self.begin(previous)

    def begin(self, previous: "Mode | None") -> None:
        """`previous` answered the decision before, and may have a selection worth keeping."""

    @property
    def prompt(self) -> str:
        return self.decision.prompt

    @property
    def focus(self) -> Sequence[Hex]:
        """What must be in view when the decision appears."""
        return (self.view.fight.target,) if self.view.fight else ()

    @property
    def clearance(self) -> float:
        """How far inside the map's edge the focus must be, in hex radii, for the camera to stay still."""
        return 0.5

    def candidates(self) -> Sequence[Hex]:
        """The hexes that the N key goes through."""
        return ()

    def visit(self, hex_: Hex) -> None:
        """The N key has come to this hex."""

    def expect(self, hex_: Hex) -> None:
        """This hex may be picked next, and there is time to work out what that would show."""

    def banner(self) -> Sequence[Choice]:
        return ()

    def footer(self) -> Sequence[Choice]:
        """The buttons that stay in view under the sheet. The primary one answers to Enter."""
        return ()

    def sheet(self, column: Column) -> None:
        """The side panel's content."""

    def under(self, surface: Surface) -> None:
        """Marks between the ground and the counters."""

    def over(self, surface: Surface, hover: Hex | None) -> None:
        """Marks above the counters."""

    def floating(self, ui: Ui) -> None:
        """Controls that lie on the map."""

    def tip(self, hover: Hex) -> str:
        """What a click on this hex would do, or why nothing."""
        return ""

    def click(self, hex_: Hex, shift: bool = False) -> None:
        """`shift` is the variant: a waypoint, or adding to a selection."""

    def grab(self, hex_: Hex) -> bool:
        """A drag starts here. True takes the drag from the map, and `click` gets the hex where it ends."""
        return False

    def key(self, name: str) -> bool:
        return False

    def cancel(self) -> bool:
        """Esc or a right click. False if there was nothing to step back from."""
        return False

    # For the subclasses

    def why_not(self, command: Command) -> str | None:
        refusal = self.decision.refusal(command)
        return str(refusal) if refusal else None

    def is_refused_as(self, command: Command, *codes: str) -> bool:
        """For a button that is better hidden than greyed out."""
        refusal = self.decision.refusal(command)
        return refusal is not None and refusal.code in codes

    def choice(self, label: str, command: Command, primary: bool = False, hotkey: str = "") -> Choice:
        return Choice(label, partial(self.screen.submit, command), primary, hotkey, self.why_not(command))

    def refuse(self, why: Refusal | str) -> None:
        self.screen.app.refuse(str(why))

    def pick(self, ids: Iterable[str]) -> None:
        self.picked = list(ids)
        self.refresh()

    def tick(self, id_: str, on: bool) -> None:
        self.pick(toggled(self.picked, id_, on))

    def unit_row(
        self, column: Column, place: int, unit: Unit, note: str, disabled: str | None = None
    ) -> None:
        """A row that ticks the unit; its counter picks it alone."""
        tick, only, on = partial(self.tick, unit.id), partial(self.pick, [unit.id]), unit.id in self.picked
        unit_row(column, unit, on, tick, only=only, note=note, hotkey=number_key(place), disabled=disabled)

    def refresh(self) -> None:
        """Work out, once, what the selection makes possible."""

    def light(self, surface: Surface, hexes: Collection[Hex]) -> None:
        self.marks.tint(surface, hexes, LIT)
        self.marks.outline(surface, hexes, EDGE, 0.06)
        self.marks.pips(surface, hexes)


def toggled(ids: Sequence[str], id_: str, on: bool) -> list[str]:
    return [other for other in ids if other != id_] + [id_] * on


def flipped(chosen: Sequence[str], ids: Sequence[str]) -> list[str]:
    """Without `ids` if it has any of them, otherwise with them all."""
    others = [id_ for id_ in chosen if id_ not in ids]
    return others if len(others) < len(chosen) else [*others, *ids]

"""What the notes and the umpire have in common."""

from collections.abc import Sequence

from pygame import Surface

from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import Side
from redwinter.ui.play.session import Session
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.map_input import MapInput
from redwinter.ui.widgets import Action, Choice, Column


class MapTool:
    """Has the map's clicks and the side panel until it is closed. Unlike a mode, it answers no decision."""

    title: str
    changes_position = False
    """Its banner offers Undo and Redo."""

    def __init__(
        self, app: AppContext, session: Session, map_input: MapInput, side: Side, close: Action
    ) -> None:
        self.app, self.session, self.map_input, self.side, self.close = app, session, map_input, side, close
        self.picked: list[str] = []
        """The units that look selected."""
        self.begin()

    def begin(self) -> None:
        raise NotImplementedError

    @property
    def prompt(self) -> str:
        raise NotImplementedError

    def footer(self) -> Sequence[Choice]:
        return (Choice("Done", self.close, primary=True),)

    def sheet(self, column: Column) -> None:
        raise NotImplementedError

    def over(self, surface: Surface, hover: Hex | None) -> None:
        """Marks above the counters."""

    def tip(self, hover: Hex) -> str:
        """What a click on this hex would do, or why nothing."""
        return ""

    def click(self, hex_: Hex, shift: bool) -> None:
        raise NotImplementedError

    def grab(self, hex_: Hex) -> bool:
        """A drag starts here. True takes the drag from the map, and `click` gets the hex where it ends."""
        return False

    def key(self, name: str) -> bool:
        return False

    def cancel(self) -> bool:
        """Esc or a right click. False if there was nothing to step back from."""
        return False

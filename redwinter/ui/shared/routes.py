"""Where a screen can ask to go, with `app.go`. Only the app knows which screen each of these opens."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # the menu opens without the engine
    from redwinter.charts.files import Chart
    from redwinter.engine import Scenario
    from redwinter.engine.queries.counters import Side
    from redwinter.engine.queries.history import Viewer
    from redwinter.engine.queries.position import State
    from redwinter.learning.path import PathStep
    from redwinter.net.my_games import MyGame
    from redwinter.net.remote_seat import RemoteSeat
    from redwinter.storage.match import Match, Who


@dataclass(frozen=True)
class ToChooser:
    """The list of scenarios, for a game at this computer or `to_host` one on a server."""

    to_host: bool = False


@dataclass(frozen=True)
class ToNewGame:
    """The choices before a game; `players` replaces the usual suggestion."""

    scenario: "Scenario"
    players: "dict[Side, Who] | None" = None


@dataclass(frozen=True)
class ToGame:
    """Start or resume a game, in place of everything above the menu."""

    match: "Match"


@dataclass(frozen=True)
class ToScratch:
    """A scratch copy, over the game that it was made from."""

    match: "Match"


@dataclass(frozen=True)
class ToResult:
    """The end screen of a finished game."""

    match: "Match"


@dataclass(frozen=True)
class ToDebrief:
    """What a game teaches. While Fog of War lasts it keeps to what `viewer` knows."""

    match: "Match"
    viewer: "Viewer | None" = "watcher"


@dataclass(frozen=True)
class ToTutorial:
    """The first lesson, in place of everything above the menu."""


@dataclass(frozen=True)
class ToPuzzle:
    """A try at the puzzle in this file, after these aids; or, if it `demonstrates`, its answer."""

    path: Path
    aids: tuple[str, ...] = ()
    demonstrates: bool = False


@dataclass(frozen=True)
class ToPath:
    """The whole path, with what has been solved and won."""


@dataclass(frozen=True)
class ToStep:
    """A step of the path: the tutorial, a puzzle, or a scenario's new game."""

    step: "PathStep"


@dataclass(frozen=True)
class ToSavedGames:
    """The list of saves."""


@dataclass(frozen=True)
class ToFileChooser:
    """The disk's folders, to find a save or a scenario in. By default it starts where it last was."""

    folder: Path | None = None


@dataclass(frozen=True)
class ToFile:
    """A save's game, a scenario's new game, a puzzle, or the game that an invitation in the file links to."""

    path: Path


@dataclass(frozen=True)
class ToDropped:
    """What the system hands over, as the program's argument or dropped on the window: a file or a link."""

    text: str


@dataclass(frozen=True)
class ToEditor:
    """With nothing to start from, the editor asks."""

    source: "Scenario | State | Path | None" = None


@dataclass(frozen=True)
class ToSettings:
    """With a match, the standing orders are that game's."""

    match: "Match | None" = None


@dataclass(frozen=True)
class ToHelp:
    """The manual at a rule's number ("8.2"), at a page ("files"), or at its start."""

    place: str = ""


@dataclass(frozen=True)
class ToOnlineGames:
    """The list of the player's games on servers."""


@dataclass(frozen=True)
class ToHosting:
    """The choices before a game on a server."""

    scenario: "Scenario"


@dataclass(frozen=True)
class ToJoining:
    """Connect to a game on a server, which opens once it has come."""

    entry: "MyGame"


@dataclass(frozen=True)
class ToOnlineGame:
    """A game whose seat is ready, in place of everything above the menu."""

    seat: "RemoteSeat"
    entry: "MyGame"


@dataclass(frozen=True)
class ToTableAid:
    """The aid for a game on cardboard; with a `chart`, at the list of other games."""

    chart: "Chart | None" = None


Destination = (
    ToChooser
    | ToNewGame
    | ToGame
    | ToOnlineGames
    | ToHosting
    | ToJoining
    | ToOnlineGame
    | ToScratch
    | ToResult
    | ToDebrief
    | ToTutorial
    | ToPuzzle
    | ToPath
    | ToStep
    | ToSavedGames
    | ToFileChooser
    | ToFile
    | ToDropped
    | ToEditor
    | ToTableAid
    | ToSettings
    | ToHelp
)

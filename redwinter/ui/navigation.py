"""Which screen each destination opens.

Each is imported only when wanted, so that the menu comes up at once, before the engine is loaded.
"""

import gc
from functools import cache
from pathlib import Path
from typing import assert_never

from redwinter.ui.shared import routes
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen


def navigate(app: AppContext, top: Screen, destination: routes.Destination) -> Screen | None:
    """Clear the way, and return the screen to put on top; None if no new one is needed."""
    match destination:
        case routes.ToChooser(to_host):
            from redwinter.ui.screens.chooser import ChooserScreen

            return ChooserScreen(app, to_host)
        case routes.ToNewGame(scenario, players):
            from redwinter.ui.screens.new_game import NewGameScreen

            return NewGameScreen(app, scenario, players)
        case routes.ToGame(match):
            from redwinter.ui.play import PlayScreen

            app.home()
            match.autosave()
            _spare_the_program_collections()
            return PlayScreen(app, match)
        case routes.ToScratch(match):
            from redwinter.ui.play.scratch import ScratchScreen

            return ScratchScreen(app, match)
        case routes.ToOnlineGames():
            from redwinter.ui.screens.online.games import OnlineGamesScreen

            return OnlineGamesScreen(app)
        case routes.ToHosting(scenario):
            from redwinter.ui.screens.online.hosting import HostingScreen

            return HostingScreen(app, scenario)
        case routes.ToJoining(entry):
            from redwinter.ui.screens.online.joining import JoiningScreen

            return JoiningScreen(app, entry)
        case routes.ToOnlineGame(seat, entry):
            from redwinter.ui.play.online import OnlineGameScreen

            app.home()
            return OnlineGameScreen(app, seat, entry)
        case routes.ToResult(match):
            from redwinter.ui.screens.end import EndScreen

            return EndScreen(app, match)
        case routes.ToDebrief(match, viewer):
            from redwinter.ui.screens.debrief import DebriefScreen

            return DebriefScreen(app, match, viewer)
        case routes.ToTutorial():
            from redwinter.ui.learn.tutorial import TutorialScreen

            app.home()
            return TutorialScreen(app)
        case routes.ToPuzzle():
            from redwinter.ui.learn.puzzle.screen import open_puzzle

            return open_puzzle(app, top, destination)
        case routes.ToPath():
            from redwinter.ui.learn.path_screen import PathScreen

            return PathScreen(app)
        case routes.ToStep(step):
            from redwinter.ui.learn.steps import route_of

            return navigate(app, top, route_of(step))
        case routes.ToSavedGames():
            from redwinter.ui.screens.saved_games import SavedGamesScreen

            return SavedGamesScreen(app)
        case routes.ToFileChooser(folder):
            from redwinter.ui.screens.file_chooser import FileChooserScreen

            return FileChooserScreen(app, folder)
        case routes.ToFile(path):
            from redwinter.ui.screens.opening import open_file

            open_file(app, path)
            return None
        case routes.ToDropped(text):
            from redwinter.ui.screens.opening import open_dropped

            open_dropped(app, text)
            return None
        case routes.ToEditor():
            return _editor(app, destination)
        case routes.ToTableAid(chart):
            from redwinter.ui.screens.table_aid.screen import TableAidScreen

            return TableAidScreen(app, chart)
        case routes.ToSettings(match):
            from redwinter.ui.screens.settings import SettingsScreen

            return SettingsScreen(app, match)
        case routes.ToHelp(place):
            from redwinter.ui.screens.help import HelpScreen

            screen = top if isinstance(top, HelpScreen) else HelpScreen(app)
            screen.go_to(place)
            return None if screen is top else screen
        case _:
            assert_never(destination)


def _editor(app: AppContext, destination: routes.ToEditor) -> Screen:
    from redwinter.engine.queries.position import State
    from redwinter.ui.editor import EditorScreen

    source = destination.source
    if isinstance(source, Path):
        return EditorScreen.from_file(app, source)
    if isinstance(source, State):
        return EditorScreen.from_position(app, source)
    return EditorScreen(app, source)


@cache
def _spare_the_program_collections() -> None:
    """Once, when most of it has been imported: a full garbage collection that walks it lasts two frames."""
    gc.freeze()

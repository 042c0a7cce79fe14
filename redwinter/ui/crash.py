"""What happens after an exception that nothing expected."""

import traceback
from collections.abc import Iterable, Sequence

from redwinter.storage.files import StorageError
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Dialog, Span


class Crash(Exception):
    """The window cannot carry on. The message is one line, and says where the log is."""


class _FaultDialog(Dialog):
    """Tells of a fault. While it is open, the player has not yet taken that one in."""


def recover(
    app: AppContext, error: Exception, screens: Sequence[Screen], recent_input: Iterable[str]
) -> None:
    """Save the game, write a log that reproduces the fault, and go back to the menu; or raise Crash."""
    from redwinter.storage.crash_log import write_crash_log

    match = next((s.match for s in reversed(screens) if s.match and not s.match.is_scratch), None)
    fault = traceback.format_exception_only(error)[-1].splitlines()[0]
    try:
        where = f"The log is in {write_crash_log(error, match, recent_input)}"
    except StorageError as failure:
        where = f"There is no log: {failure}"
    again = any(isinstance(dialog, _FaultDialog) for dialog in app.dialogs)
    # A fault that comes back before the player has seen the last one would come back for ever.
    if again and len(screens) == 1:
        raise Crash(f"{fault}. {where}") from error
    if match or again:
        app.home()
    app.dialogs.clear()
    saved = "Your game is under Saved games." if match and not match.unsaved else ""
    text = [Span(f"This is a fault in the program. {saved}\n\n{fault}\n\n{where}", plain=True)]
    app.show(_FaultDialog("Something went wrong", text))

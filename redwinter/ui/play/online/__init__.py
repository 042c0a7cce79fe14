"""The play screen for a game on a server."""

from redwinter.ui.play.online.screen import OnlineGameScreen

__all__ = ["OnlineGameScreen"]

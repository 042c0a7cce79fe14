"""The screen on which a game is played.

`session`     what is on screen and what may be done; no drawing. `local_session` has it from a Host
`animations`  shows new events one after another; `effects` is how they look and sound
`modes/`      one class to a kind of decision: what is lit, what a click means, and its sheet
`panels/`     the log and the other tabs
`top_bar`, `side_panel`, `layers`  draw what is above the map, beside it and on it
`screen`      lays these out and hands each what it needs; no part imports it
`local_screen` is that screen for a match at this computer, and `online/` for a game on a server
"""

from redwinter.ui.play.local_screen import PlayScreen

__all__ = ["PlayScreen"]

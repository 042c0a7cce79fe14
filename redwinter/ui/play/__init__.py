"""The screen on which a game is played.

`session`     who decides, who may look, standing orders, the computer and the clock; no drawing
`animations`  shows new events one after another; `effects` is how they look and sound
`modes/`      one class to a kind of decision: what is lit, what a click means, and its sheet
`panels/`     the log and the other tabs
`screen`      lays these out and hands each what it needs; no part imports it
"""

from redwinter.ui.play.screen import PlayScreen

__all__ = ["PlayScreen"]

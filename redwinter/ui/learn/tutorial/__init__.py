"""The guided tutorial: the real play screen on a small position, with a card that says what to do.

`lessons`  the words, and every command and roll in order; the position is assets/tutorial.toml
`script`   a session that keeps to the lessons: it plays the Finns and the dice, and takes nothing else
`cues`     the very next click, worked out from what the player has selected
`card`     the panel beside the map, and the pointers
`screen`   ties these to the play screen
"""

from redwinter.ui.learn.tutorial.screen import TutorialScreen

__all__ = ["TutorialScreen"]

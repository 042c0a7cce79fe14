"""The download's `Red Winter`. It has no terminal, so it tells a failure in a message box."""

import os
import sys
from contextlib import suppress

from redwinter.cli import main
from redwinter.storage.terminal import complain
from tools.download.start import start


def tell(reason: str) -> None:
    import pygame

    complain(reason)
    if os.environ.get("SDL_VIDEODRIVER") != "dummy":  # then nobody is there to close it
        with suppress(pygame.error):
            text = reason[:1].upper() + reason[1:]
            pygame.display.message_box("Red Winter", text, message_type="error")


start()
sys.exit(main(tell=tell))

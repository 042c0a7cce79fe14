"""Text that an input method is still composing, as for Chinese, and the place of its list of candidates."""

import pygame


class InputMethod:
    """SDL's text input stays on outside text boxes too: without it a key does not say which sign it types."""

    def __init__(self) -> None:
        self.text = ""
        self.caret = 0  # within the text
        self._box = ""
        self._spot: pygame.Rect | None = None

    def take(self, event: pygame.Event) -> bool:
        """Follow the composition, and say whether the event was the input method's own."""
        if event.type == pygame.TEXTEDITING:
            self.text, self.caret = event.text, max(0, min(event.start, len(event.text)))
            return True
        if event.type in (pygame.TEXTINPUT, pygame.WINDOWFOCUSLOST):
            self.text = ""
        # Some systems also pass on the Enter, Esc or Backspace that was meant for the composition.
        return bool(self.text) and event.type == pygame.KEYDOWN

    def follow(self, box: str, spot: pygame.Rect | None) -> None:
        """Name the box that has the keyboard, if any, and its caret's place in the window's points."""
        if box != self._box and self.text:
            self.abandon()
        if spot and spot != self._spot:
            pygame.key.set_text_input_rect(spot)
        self._box, self._spot = box, spot

    def abandon(self) -> None:
        self.text = ""
        pygame.key.stop_text_input()
        pygame.key.start_text_input()

"""Writing notes, named markers and arrows on the map, and reading them."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from pygame import Surface

from redwinter.engine import IllegalCommand
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.counters import PEOPLE
from redwinter.storage.notes import MAX_ARROW_HEXES, MAX_NOTE_TEXT, Note, NoteKind
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board.notes import MOST_NAME, NOTE_COLOURS, draw_arrow
from redwinter.ui.play.sheets import hint
from redwinter.ui.play.tools.base import MapTool
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, Span, Ui, cut

_KINDS: Final[dict[NoteKind, str]] = {"note": "Note", "marker": "Marker", "arrow": "Arrow"}
_PROMPTS: Final[dict[NoteKind, str]] = {
    "note": "Click a hex to write a note there.",
    "marker": "Click a hex to give it a name.",
    "arrow": "Drag an arrow, or click where it starts and each hex where it bends.",
}
_CARD_WIDTH, _CARD_LETTERS, _CARD_NOTES = 280, 300, 3
_LISTED: Final = 100


class NotesTool(MapTool):
    title = "Notes"

    def begin(self) -> None:
        self.kind: NoteKind = "note"
        self.shares = self.session.mode == "solitaire"  # or they would come and go with each side's turn
        self._points: list[Hex] = []
        self._dragging = False

    @property
    def prompt(self) -> str:
        if len(self._points) > 1:
            return "Click on, or click the last hex again to finish."
        return "Click where the arrow goes." if self._points else _PROMPTS[self.kind]

    def _own(self) -> list[Note]:
        return [note for note in self.session.seat.written_notes if note.side == self.side]

    def _new(self, hexes: Sequence[Hex]) -> Note:
        return Note.model_validate(
            {
                "side": self.side,
                "shared": self.shares,
                "turn": self.session.view.turn,
                "hexes": [hex_name(h) for h in hexes],
                "is_marker": self.kind == "marker",
            }
        )

    def _replace(self, old: Sequence[Note], new: Sequence[Note]) -> None:
        try:
            for note in old:
                self.session.seat.erase_note(note)
            for note in new:
                self.session.seat.add_note(note)
        except IllegalCommand as refusal:
            self.app.refuse(refusal.reason)

    def _erase(self, notes: Sequence[Note]) -> None:
        if notes:
            self._replace(notes, ())
            self.app.notify(
                "Erased.", choice=Choice("Undo", partial(self._replace, (), notes), hotkey="Ctrl+Z")
            )

    # Input

    def click(self, hex_: Hex, shift: bool) -> None:
        if self.kind != "arrow":
            old = next((n for n in self._own() if n.kind == self.kind and n.hexes == (hex_,)), None)
            self._edit(old or self._new((hex_,)))
            return
        repeated = self._points[-1:] == [hex_]
        self._points += [hex_] * (not repeated)
        if repeated or self._dragging or len(self._points) == MAX_ARROW_HEXES:
            self._finish_arrow()

    def grab(self, hex_: Hex) -> bool:
        self._dragging = self.kind == "arrow" and not self._points
        self._points += [hex_] * self._dragging
        return self._dragging

    def _finish_arrow(self) -> None:
        if len(self._points) > 1:
            self._replace((), (self._new(self._points),))
        self.cancel()

    def cancel(self) -> bool:
        was_drawing, self._points, self._dragging = bool(self._points), [], False
        return was_drawing

    def _choose(self, kind: NoteKind) -> None:
        self.cancel()
        self.kind = kind

    def key(self, name: str) -> bool:
        if name in ("1", "2", "3"):
            self._choose(list(_KINDS)[int(name) - 1])
        elif name in ("Delete", "Backspace"):
            hex_ = self.map_input.hover(not self.app.ui.under_mouse)
            self._erase([note for note in self._own() if hex_ in note.hexes][-1:])
        else:
            return False
        return True

    def _edit(self, note: Note) -> None:
        text, shared, exists = note.text, note.shared, note in self._own()

        def write(value: str) -> None:
            nonlocal text
            text = value

        def share(on: bool) -> None:
            nonlocal shared
            shared = on

        def keep() -> None:
            new = note.model_copy(update={"text": text.strip(), "shared": shared})
            self._replace([note] * exists, (new,))

        def body(column: Column) -> None:
            limit = MOST_NAME if note.kind == "marker" else MAX_NOTE_TEXT
            w.text_input(column.ui, column.row(34), "Words", text, write, limit=limit)
            column.checkbox("The other side can see it", shared, share)
            empty = None if text.strip() or note.kind == "arrow" else "Type something first."
            erase = [Choice("Erase", partial(self._erase, (note,)))] * exists
            dialog.choices = (Choice("Cancel"), *erase, Choice("Keep", keep, True, disabled=empty))

        dialog = Dialog(note.caption, body=body, width=560)
        self.app.show(dialog)
        self.app.ui.forget("Words")
        self.app.ui.focus = "Words"

    # Drawing

    def over(self, surface: Surface, hover: Hex | None) -> None:
        if self._points:
            board, colour = self.app.board, NOTE_COLOURS[self.side]
            board.marks.ring(surface, self._points[0], colour)
            reaching = [hover] if hover and hover != self._points[-1] else []
            draw_arrow(surface, board, [*self._points, *reaching], colour, dashed=not self.shares)

    def footer(self) -> Sequence[Choice]:
        if len(self._points) > 1:
            return Choice("Cancel", self.cancel), Choice("Finish the arrow", self._finish_arrow, True)
        return super().footer()

    def sheet(self, column: Column) -> None:
        ui, notes = column.ui, self.session.seat.written_notes
        tips = {kind: f"Key {number}" for number, kind in enumerate(_KINDS, 1)}
        w.segmented(ui, column.row(), _KINDS, self.kind, self._choose, tooltips=tips)
        share = partial(setattr, self, "shares")
        column.checkbox("The other side can see it", self.shares, share, hotkey="S", note="S")
        hint(column, "Delete erases what you point at. What is private is dashed or pale.")
        for note in notes[: -_LISTED - 1 : -1]:
            self._row(column, note)
        if len(notes) > _LISTED:
            hint(column, f"And {len(notes) - _LISTED} older ones.")
        if arrows := [note for note in self._own() if note.kind == "arrow"]:
            column.button("Erase all my arrows", partial(self._erase, arrows))

    def _row(self, column: Column, note: Note) -> None:
        ui, row, is_own = column.ui, column.row(26), note.side == self.side

        def visit() -> None:
            self.map_input.put_cursor(note.hexes[0])
            if is_own:
                self._edit(note)

        if is_own:
            w.button(ui, cut(row, "right", 56, 4), "Erase", partial(self._erase, (note,)), style="quiet")
        if ui.region(row, note.caption, visit, tooltip=_heading(note)).hovered:
            ui.fill(row, theme.CARD, 4)
        ui.dot(cut(row, "left", 14, 4).center, 4, NOTE_COLOURS[note.side])
        if not note.shared:
            ui.text(cut(row, "right", 46, 4), "private", theme.MUTED, theme.SMALL)
        ui.text(row, ": ".join(filter(None, (note.caption, note.text))), may_shorten=True)


def _heading(note: Note) -> str:
    return f"{PEOPLE[note.side]}, turn {note.turn}, {'shared' if note.shared else 'private'}"


def draw_words(ui: Ui, room: Rect, notes: Sequence[Note], hex_: Hex, at: w.Point) -> None:
    """A card beside the hex that is pointed at, with what is written there."""
    words: list[Span] = []
    for note in [note for note in notes if hex_ in note.hexes and note.text][-_CARD_NOTES:]:
        text = note.text[:_CARD_LETTERS] + "…" * (len(note.text) > _CARD_LETTERS)
        words += [Span("\n" * bool(words) + f"{_heading(note)}\n", theme.MUTED), Span(text)]
    if words:
        size = theme.SMALL + 1
        width = min(_CARD_WIDTH, max(ui.measure(span.text.strip(), size) for span in words) + 6)
        height = w.paragraph_height(ui, width, words, size, links=False)
        card = Rect(0, 0, width + 20, height + 14).move_to(bottomleft=(at[0] + 30, at[1] - 30)).clamp(room)
        ui.fill(card, theme.BACKGROUND, 8)
        w.paragraph(ui, (card.x + 10, card.y + 7, width, 0), words, size=size, links=False)

"""The help: the pages of docs/, with links and search."""

import re
from functools import partial
from pathlib import PurePosixPath

import pygame

from redwinter.learning.story import day_arrows
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.screens.story_maps import day_map
from redwinter.ui.shared import desktop
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.manual import Cell, ManualBlock, ManualPlace, folded, manual
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Rect, Span, Ui, cut
from redwinter.ui.widgets.rich import LEADING

_TEXT_SIZE, _TABLE_SIZE = 15, 13
_HEADING_SIZES = {1: theme.TITLE, 2: 20, 3: theme.HEADING}
_LINED_UP = re.compile(r"\S {3,}[^\s#]|[│┌└]|\+--")
_INDENT, _CELL_PADDING, _MEASURE, _PICTURE_WIDTH = 24, 8, 860, 540


class HelpScreen(Screen):
    def __init__(self, app: AppContext) -> None:
        super().__init__(app)
        self.manual = manual()
        self.place = ManualPlace(next(iter(self.manual.pages)))
        self.trail: list[ManualPlace] = []
        self.query = ""
        self.results: list[ManualPlace] = []
        self._top_block = 0
        self._opened = False
        # A link in a dialog leads here; its question is asked again on the way back.
        self._waiting_dialogs, app.dialogs = app.dialogs, []
        self._column_widths: dict[tuple[int, float, float], list[float]] = {}

    def go_to(self, where: str) -> None:
        if where.startswith(("https://", "http://")):
            if not desktop.launch(where):
                self.app.notify(f"No browser would open {where}")
        elif place := self.manual.find(where, self.place.page):
            self._visit(place)
        else:
            self.app.notify(f"The manual has nothing under {where}.")
        self._opened = True

    def _visit(self, place: ManualPlace) -> None:
        if self._opened:
            self.trail.append(ManualPlace(self.place.page, self._top_block))
        self._turn_to(place)

    def _retrace(self) -> None:
        self._turn_to(self.trail.pop())

    def _turn_to(self, place: ManualPlace) -> None:
        self.place, self.query = place, ""
        w.scroll_to(self.app.ui, "help page", place.block)
        self.app.ui.start_afresh()

    def _search(self, query: str) -> None:
        self.query, self.results = query, self.manual.search(query)
        self.app.ui.forget("help results")

    def _open_first_result(self) -> None:
        if self.results:
            self._visit(self.results[0])

    def handle(self, event: pygame.Event) -> bool:
        wants_search = event.type == pygame.KEYDOWN and w.key_name(event) in ("/", "Ctrl+F")
        if wants_search:
            self.app.ui.focus = "Search"
        return wants_search

    def close(self) -> None:
        self.app.dialogs[:0] = self._waiting_dialogs

    def back(self) -> None:
        if self.query:
            self.query = ""
        else:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        body, bar = frame(self, ui, "Help", width=_MEASURE + 310)
        box = cut(bar, "right", 300, 8)
        if self.trail:
            w.button(ui, cut(bar, "right", 190), "Previous place", self._retrace, hotkey="Alt+Left")
        w.text_input(
            ui,
            box,
            "Search",
            self.query,
            self._search,
            placeholder="Search for words or a rule number  /",
            on_submit=self._open_first_result,
        )
        contents = cut(body, "left", 262, 24)
        if self.query.strip():
            self._draw_results(ui, body)
        else:
            self._draw_page(ui, body)
        self._draw_contents(ui, contents)

    def _draw_contents(self, ui: Ui, rect: Rect) -> None:
        with w.scroll(ui, rect, "help contents", gap=1) as column:
            for page in self.manual.pages.values():
                current = page.name == self.place.page
                self._draw_entry(ui, column.row(30), page.title, ManualPlace(page.name), current, theme.BODY)
                sections = [
                    i for i, b in enumerate(page.blocks) if current and b.kind == "heading" and b.level == 2
                ]
                reading = max((i for i in sections if i <= self._top_block), default=None)
                for number in sections:
                    row = column.row(23)
                    cut(row, "left", 12)
                    title = page.blocks[number].text
                    self._draw_entry(
                        ui, row, title, ManualPlace(page.name, number), number == reading, _TABLE_SIZE
                    )

    def _draw_entry(
        self, ui: Ui, row: Rect, title: str, place: ManualPlace, current: bool, size: int
    ) -> None:
        if ui.region(row, title, partial(self._visit, place)).hovered:
            ui.fill(row, theme.CARD, theme.RADIUS)
        colour = theme.ACCENT if current else theme.MUTED if place.block else theme.TEXT
        ui.text(
            row.inflate(-16, 0), title, colour, size, "semibold" if current else "regular", may_shorten=True
        )

    def _draw_results(self, ui: Ui, rect: Rect) -> None:
        count = len(self.results)
        summary = (
            f"{count} {'place' if count == 1 else 'places'}" if count else "Nothing found. Try fewer words."
        )
        ui.text(cut(rect, "top", 24, 8), summary, theme.MUTED)
        word = folded(self.query).split()[0]

        def draw_result(number: int, row: Rect) -> None:
            place = self.results[number]
            page = self.manual.pages[place.page]
            heading = f"{page.title}: {self.manual.section_of(place)}"
            row.h -= 6
            hovered = ui.region(row, heading, partial(self._visit, place), key=str(place)).hovered
            ui.fill(row, theme.CONTROL if hovered else theme.CARD, theme.RADIUS)
            row.inflate_ip(-24, -12)
            ui.text(cut(row, "top", 22), heading, weight="semibold", may_shorten=True)
            text = page.blocks[place.block].text
            at = folded(text).find(word)
            before = text[:at] if at < 40 else "…" + text[at - 40 : at].split(" ", 1)[-1]
            parts = (
                (before, theme.MUTED),
                (text[at : at + len(word)], theme.ACCENT),
                (text[at + len(word) :], theme.MUTED),
            )
            for part, colour in parts:
                cut(row, "left", ui.text(row, part, colour, may_shorten=True).w)

        w.virtual_list(ui, rect, "help results", count, 62, draw_result, main=True)

    def _draw_page(self, ui: Ui, rect: Rect) -> None:
        blocks = self.manual.pages[self.place.page].blocks
        shown: list[int] = []

        def draw_block(number: int, row: Rect) -> None:
            shown.append(number)
            if number == self.place.block and number:
                ui.fill(row, (*theme.ACCENT, 22), theme.RADIUS)
            self._block(ui, blocks[number], row, draw=True)

        def height(number: int, width: float) -> float:
            return self._block(ui, blocks[number], Rect(0, 0, width, 0), draw=False)

        w.virtual_list(ui, rect, "help page", len(blocks), height, draw_block, main=True)
        self._top_block = min(shown, default=0)

    def _block(self, ui: Ui, block: ManualBlock, row: Rect, *, draw: bool) -> float:
        """The height of a block, which is also drawn if asked: one function, so that the two agree."""
        rect = row.inflate(-16, 0)
        if block.kind == "row":
            return self._table_row(ui, block, rect, draw)
        if block.kind == "picture":
            return self._picture(ui, block, rect, draw)
        heading = block.kind == "heading"
        size = _HEADING_SIZES.get(block.level, _TEXT_SIZE) if heading else _TEXT_SIZE
        weight: theme.Weight = "semibold" if heading else "regular"
        above, below = (4 if block.level == 1 else 14, 4) if heading else (4, 4)
        if not heading:
            cut(rect, "left", _INDENT * block.level)
        if block.kind == "code":
            return _code(ui, block.text, rect, draw)
        spans = self._spans(block.cells[0], numbered=True)
        if draw:
            ui.text(
                (rect.x - 30, rect.y + above, 22, size * LEADING),
                block.bullet,
                theme.MUTED,
                size,
                align="right",
            )
            w.paragraph(
                ui, (rect.x, rect.y + above, rect.w, 0), spans, size=size, weight=weight, links=not heading
            )
        return above + below + w.paragraph_height(ui, rect.w, spans, size, weight, links=not heading)

    def _picture(self, ui: Ui, block: ManualBlock, rect: Rect, draw: bool) -> float:
        """The story's maps are drawn afresh, sharp at any size. No other picture is installed."""
        name = PurePosixPath(block.cells[0][0].link).stem
        if name not in day_arrows():
            return 0
        box = Rect(rect.x, rect.y + 6, width := min(rect.w, _PICTURE_WIDTH), width)
        if draw:
            self.app.load_map()
            ui.image(box, day_map(name, ui.px(box).w))
            w.paragraph(ui, (box.x, box.bottom + 6, width, 0), block.text, theme.MUTED, _TABLE_SIZE)
        return box.h + 20 + w.paragraph_height(ui, width, block.text, _TABLE_SIZE)

    def _table_row(self, ui: Ui, block: ManualBlock, rect: Rect, draw: bool) -> float:
        head, last = block.cells is block.table[0], block.cells is block.table[-1]
        weight: theme.Weight = "semibold" if head else "regular"
        cells = [c.inflate(-2 * _CELL_PADDING, 0) for c in w.split(rect, self._widths(ui, block, rect.w), 0)]
        texts = [self._spans(cell) for cell in block.cells]
        height = 10 + max(
            w.paragraph_height(ui, c.w, t, _TABLE_SIZE, weight) for c, t in zip(cells, texts, strict=True)
        )
        top = rect.y + 6 * head
        if draw:
            ui.fill(
                (rect.x, top, rect.w, height) if head else (rect.x, top + height - 1, rect.w, 1),
                theme.CONTROL,
            )
            for cell, text in zip(cells, texts, strict=True):
                w.paragraph(ui, (cell.x, top + 5, cell.w, 0), text, size=_TABLE_SIZE, weight=weight)
        return height + 6 * head + 10 * last

    def _widths(self, ui: Ui, block: ManualBlock, room: float) -> list[float]:
        """Each column gets its longest word, and shares what is left by how much more it could use."""
        key = id(block.table), room, ui.scale
        if key not in self._column_widths:
            measure = partial(ui.measure, size=_TABLE_SIZE, weight="bold")
            columns = [
                ["".join(run.text for run in cell) for cell in cells]
                for cells in zip(*block.table, strict=True)
            ]
            margin = 2 * _CELL_PADDING + 4
            least = [
                margin + max(measure(word) for text in texts for word in text.split(" ")) for texts in columns
            ]
            more = [
                margin + max(map(measure, texts)) - low for texts, low in zip(columns, least, strict=True)
            ]
            share = min(1, max(0, room - sum(least)) / (sum(more) or 1))
            self._column_widths[key] = [low + extra * share for low, extra in zip(least, more, strict=True)]
        return self._column_widths[key]

    def _spans(self, cell: Cell, numbered: bool = False) -> list[Span]:
        spans: list[Span] = []
        for run in cell:
            span = Span(run.text, weight=None if run.weight == "regular" else run.weight)
            if run.link and (run.link.startswith("http") or self.manual.find(run.link, self.place.page)):
                follow = partial(self.go_to, run.link)
                span = Span(run.text, theme.LINK, span.weight, follow, focusable=True)
            elif run.code:
                span = Span(run.text, fill=theme.CARD, plain=True)
            elif (
                numbered
                and not any(earlier.text for earlier in spans)
                and re.fullmatch(r"[\d.]+\b.{0,60}", run.text)
            ):
                span = Span(run.text, weight=span.weight, plain=True)  # a rule's own number is no link
            spans.append(span)
        return spans


def _code(ui: Ui, text: str, rect: Rect, draw: bool) -> float:
    """Inter has no fixed width, so code that is lined up in columns, such as a diagram, is set on a grid."""
    lines = text.split("\n")
    pitch = min(8.1, (rect.w - 24) / max(1, *map(len, lines)))
    size, leading = pitch * 1.6, pitch * 2.3
    if draw:
        ui.fill((rect.x, rect.y + 4, rect.w, len(lines) * leading + 16), theme.WELL, theme.RADIUS)
        on_grid = _LINED_UP.search(text)
        for number, line in enumerate(lines):
            row = Rect(rect.x + 12, rect.y + 12 + number * leading, rect.w - 24, leading)
            if not on_grid:
                ui.text(row, line, size=size)
            elif ui.visible.colliderect(row):
                for place, letter in enumerate(line):
                    ui.text(
                        (row.x + (place - 1) * pitch, row.y, 3 * pitch, leading),
                        letter,
                        size=size,
                        align="centre",
                    )
    return len(lines) * leading + 26

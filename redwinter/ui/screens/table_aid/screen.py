"""The table aid's screen: a page's form, its chances with the dice, and the log."""

from random import Random
from typing import Final

import pygame

from redwinter.charts.files import Chart
from redwinter.charts.rolls import PreparedRoll
from redwinter.charts.situations import TurnAtTable
from redwinter.storage.files import StorageError
from redwinter.storage.table_log import TableLog
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.frame import frame
from redwinter.ui.screens.table_aid.chances import draw_chances
from redwinter.ui.screens.table_aid.fights import AssaultPage, CombatPage, RaidPage
from redwinter.ui.screens.table_aid.form import DICE_BOX, AidForm, AidPage, figure_box, is_mistyped
from redwinter.ui.screens.table_aid.other_games import OtherGamesPage
from redwinter.ui.screens.table_aid.small_rolls import AntiTankPage, ColdPage, FirePage, RecoveryPage
from redwinter.ui.shared.context import AppContext
from redwinter.ui.shared.saving import copy_text
from redwinter.ui.shared.screen import Screen
from redwinter.ui.widgets import Rect, Ui, cut

_MISTYPED: Final = "A strength is a whole number up to 9999, or a sum such as 5+5+3."
_KEYS: Final = "Enter goes on to the next box. A letter works its row.\nCtrl+1 to Ctrl+8 turn the page."


class TableAidScreen(Screen):
    def __init__(self, app: AppContext, chart: Chart | None = None) -> None:
        super().__init__(app)
        turn, self.other_games = TurnAtTable(), OtherGamesPage(app, chart)
        ours = CombatPage, AssaultPage, FirePage, AntiTankPage, RecoveryPage, RaidPage, ColdPage
        self.pages: list[AidPage] = [*(page(app, turn) for page in ours), self.other_games]
        self.page = self.other_games if chart else self.pages[0]
        self.log, self.rng = TableLog(), Random()
        self._dice = self._thrown = self._result = ""
        self._result_of: object = None  # the result is shown until the form says something else
        self._wants_first_box = True

    def turn_to(self, page: AidPage) -> None:
        self.page, self._dice, self._result, self._wants_first_box = page, "", "", True
        self.app.ui.forget("form")

    def back(self) -> None:
        self._result = ""
        if not self.page.back():
            super().back()

    def handle(self, event: pygame.Event) -> bool:
        keys = {f"Ctrl+{number}": page for number, page in enumerate(self.pages, 1)}
        if page := keys.get(w.key_name(event) if event.type == pygame.KEYDOWN else ""):
            self.turn_to(page)
        return page is not None

    def toast_area(self, ui: Ui) -> Rect:
        return Rect(16, 0, ui.rect.w * 0.44, ui.rect.h - 40)

    @property
    def roll(self) -> PreparedRoll | None:
        return None if self._is_mistyped else self.page.sequel or self.page.prepare()

    @property
    def _is_mistyped(self) -> bool:
        return any(map(is_mistyped, self.page.typed.values()))

    def throw(self) -> None:
        """Read the dice that were typed, or else roll them."""
        if not (roll := self.roll):
            self.app.refuse(self._wanted)
            self._wants_first_box = True
            return
        try:
            dice = roll.dice.read(self._dice) if self._dice.strip() else roll.dice.roll(self.rng)
        except ValueError as error:
            self.app.refuse(str(error))
            self.app.ui.forget(DICE_BOX)
            return
        try:
            self.log.add(*roll.told(dice, typed=bool(self._dice.strip())))
        except StorageError as error:
            self.app.notify(f"The log will last only while this screen is open. {error}", "error")
        self.app.sounds.play("dice")
        self._dice, self._thrown, self._result = "", " + ".join(map(str, dice)), roll.result(sum(dice))
        self.page.sequel = roll.sequel(sum(dice)) if roll.sequel else None
        self._result_of = (self.page.sequel or self.page.prepare() or roll).summary
        self.page.rolled(sum(dice))
        self._wants_first_box = not self.page.sequel
        w.scroll_to(self.app.ui, "table log", len(self.log.rolls))
        self.app.guard()

    @property
    def _wanted(self) -> str:
        return _MISTYPED if self._is_mistyped else self.page.wanted

    def _clear(self) -> None:
        self.page.clear()
        self.turn_to(self.page)

    def draw(self, ui: Ui) -> None:
        page, roll = self.page, self.roll
        self._place_focus(ui, roll)
        body, bar = frame(self, ui, "Table aid", 1500)
        w.tabs(ui, bar, {each: each.title for each in self.pages}, page, self.turn_to)
        log = cut(body, "right", body.w * 0.24, 16)
        sheet = None if page.is_wide else cut(body, "right", body.w * 0.4, 12)
        foot = cut(body, "bottom", 36, 4) if sheet else None
        with w.scroll(ui, body, "form", gap=5, main=True) as column:
            page.draw(AidForm(page, column, self.back))
        if sheet and foot:
            self._draw_sheet(ui, sheet, roll)
            w.button(ui, cut(foot, "left", 80, 10).inflate(0, -6), "Clear", self._clear, hotkey="X")
            w.paragraph(ui, foot, _KEYS, theme.MUTED, theme.SMALL)
        self._draw_log(ui, log)

    def _place_focus(self, ui: Ui, roll: PreparedRoll | None) -> None:
        """A box always has the keyboard, so that after a click a figure can still be typed at once."""
        page = self.page
        if self.app.dialogs or page.is_wide:
            return
        if self._wants_first_box:
            ui.focus, self._wants_first_box = next(iter(page.boxes), DICE_BOX), False
            ui.forget(ui.focus)
        elif not ui.focus:
            empty = (box for box in page.boxes if not page.typed.get(box) and not roll)
            ui.focus = next(empty, DICE_BOX)

    def _draw_sheet(self, ui: Ui, area: Rect, roll: PreparedRoll | None) -> None:
        ui.fill(area, theme.CARD, 8)
        area = area.inflate(-28, -20)
        row = cut(area, "bottom", 34, 4)
        caption = cut(area, "bottom", 20, 4)
        room = cut(row, "right", 124, 8)
        figure_box(ui, row, DICE_BOX, self._dice, self._type_dice, Enter=self.throw, Esc=self.back)
        label = "Look up" if self._dice.strip() else "Roll"
        w.button(
            ui,
            room,
            label,
            self.throw,
            style="primary",
            hotkey="Enter",
            disabled=None if roll else self._wanted,
        )
        ui.text(caption, "Type your own dice, or leave this empty", theme.MUTED, theme.SMALL)
        if self._result and roll and roll.summary == self._result_of:
            banner = cut(area, "bottom", 44, 8)
            ui.fill(banner, theme.WELL, theme.RADIUS)
            inner = banner.inflate(-24, 0)
            width = min(inner.w * 0.4, ui.measure(self._thrown, theme.HEADING) + 2)
            ui.text(cut(inner, "left", width, 10), self._thrown, theme.MUTED, theme.HEADING, may_shorten=True)
            size = 22 if ui.measure(self._result, 22, "bold") <= inner.w else theme.BODY
            ui.text(inner, self._result, theme.TEXT, size, "bold", "right", may_shorten=True)
        area.w += 8
        with w.scroll(ui, area, "chances") as column:
            if roll:
                draw_chances(column, roll)
            else:
                column.text(self._wanted, theme.BAD if self._is_mistyped else theme.MUTED)
            column.space(4)
            self.page.draw_key(column)

    def _type_dice(self, text: str) -> None:
        self._dice = text

    def _draw_log(self, ui: Ui, area: Rect) -> None:
        head, rolls = cut(area, "top", 28, 8), self.log.rolls
        empty = None if rolls else "Nothing has been rolled yet."
        w.button(ui, cut(head, "right", 80, 6), "New log", self._new_log, disabled=empty)
        w.button(ui, cut(head, "right", 60, 6), "Copy", self._copy_log, disabled=empty)
        ui.text(head, "Log", size=theme.HEADING, weight="semibold")

        def texts(number: int) -> tuple[str, str]:
            roll = rolls[number]
            return roll.result, " · ".join(filter(None, (roll.time.rpartition(" ")[2], roll.figures)))

        def height(number: int, width: float) -> float:
            result, figures = texts(number)
            above = w.paragraph_height(ui, width, result, weight="semibold", links=False)
            return above + w.paragraph_height(ui, width, figures, theme.SMALL, links=False) + 10

        def draw_row(number: int, row: Rect) -> None:
            result, figures = texts(number)
            row.y += w.paragraph(ui, row, result, weight="semibold", links=False)
            w.paragraph(ui, row, figures, theme.MUTED, theme.SMALL, links=False)

        w.virtual_list(ui, area, "table log", len(rolls), height, draw_row, follow=True)

    def _copy_log(self) -> None:
        copy_text(self.app, "".join(f"{roll}\n" for roll in self.log.rolls), "log")

    def _new_log(self) -> None:
        try:
            self.app.notify(f"The old log is kept as {self.log.put_aside()}")
        except StorageError as error:
            self.app.notify(str(error), "error")

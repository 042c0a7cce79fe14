"""How each kind of key is shown and changed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Final, NamedTuple

from redwinter.engine.queries.authoring import KeyPath, editing
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.charts import EVERY_OPTION, LAST_TURN, Option
from redwinter.engine.queries.counters import PRINTED_COUNTERS, Counter, Side
from redwinter.engine.queries.house import options_named
from redwinter.engine.queries.narration import describe_turn
from redwinter.engine.queries.scenarios import area, name_counters
from redwinter.ui import theme
from redwinter.ui.editor.draft import Brush, ScenarioDraft, Typing
from redwinter.ui.editor.number_box import NumberBox
from redwinter.ui.editor.tray import draw_tray, on_map_counters, toggled
from redwinter.ui.widgets import (
    Choice,
    Column,
    Dialog,
    Rect,
    button,
    cut,
    segmented,
    split,
    text_input,
)

_LABEL: Final = 108
_ROW: Final = 30
_MOST_CARDS: Final = 100


class Form(NamedTuple):
    """Where fields are being drawn. They add to `lit` the hexes that the map should show."""

    draft: ScenarioDraft
    column: Column
    lit: set[Hex]

    def row(self, label: str, hint: str = "") -> Rect:
        room = self.column.field(label, _LABEL, _ROW)
        if hint:
            self.column.ui.region((self.column.rect.x, room.y, _LABEL, _ROW), key=label + "?", tooltip=hint)
        return room

    def typed(self, rect: Rect, label: str, shown: str, accept: Callable[[str], object], blank: str) -> bool:
        """A box whose text is read on Enter or on leaving it. Says whether it is pointed at."""
        draft, ui = self.draft, self.column.ui
        if ui.focus != label:
            ui.forget(label)

        def edit(text: str) -> None:
            draft.typing = Typing(label, text, accept)

        text = draft.typing.text if draft.typing and draft.typing.label == label else shown
        text_input(ui, rect, label, text, edit, placeholder=blank, on_submit=draft.finish_typing, limit=5000)
        box = ui.controls[-1]
        box.tooltip = shown if ui.measure(shown) > rect.w - 18 and not box.focused else ""
        return box.hovered or box.focused


@dataclass(frozen=True)
class Field:
    key: str
    """Dotted, if it lies deeper than the table that the page or card shows."""
    label: str
    _: KW_ONLY
    hint: str = ""

    def place_in(self, table: KeyPath) -> KeyPath:
        return (*table, *filter(None, self.key.split(".")))

    def draw(self, form: Form, place: KeyPath) -> None:
        raise NotImplementedError


def draw_fields(form: Form, table: KeyPath, fields: Sequence[Field]) -> None:
    for item in fields:
        item.draw(form, item.place_in(table))


class Heading(Field):
    def __init__(self, label: str, hint: str = "") -> None:
        super().__init__("", label, hint=hint)

    def draw(self, form: Form, place: KeyPath) -> None:
        if form.column.y > form.column.rect.y:
            form.column.space(6)
        form.column.heading(self.label)
        if self.hint:
            form.column.text(self.hint, theme.MUTED, theme.SMALL)


@dataclass(frozen=True)
class TextField(Field):
    lines: int = 1
    blank: str = ""

    def draw(self, form: Form, place: KeyPath) -> None:
        many, ui = self.lines > 1, form.column.ui
        rect = form.column.row(20 * self.lines + 12) if many else form.row(self.label, self.hint)
        if ui.focus != self.label:
            ui.forget(self.label)
        edit, text = partial(form.draft.set, place, run=True), form.draft.value(place)
        text_input(
            ui,
            rect,
            self.label,
            text,
            edit,
            placeholder=self.blank,
            multiline=many,
            limit=0 if many else 300,
            on_submit=partial(ui.move_focus, 1),
        )


@dataclass(frozen=True)
class FlagField(Field):
    note: str = ""

    def draw(self, form: Form, place: KeyPath) -> None:
        change = partial(form.draft.set, place)
        form.column.checkbox(self.label, form.draft.value(place), change, tooltip=self.hint, note=self.note)


@dataclass(frozen=True)
class OptionsField(Field):
    """A box to tick for each rule of a group."""

    group: Mapping[str, Option] = field(default_factory=dict)

    def draw(self, form: Form, place: KeyPath) -> None:
        Heading(self.label, self.hint).draw(form, place)
        chosen = options_named(form.draft.value(place))

        def switch(rule: str, on: bool) -> None:
            wanted = chosen | {rule} if on else chosen - {rule}
            form.draft.set(place, tuple(id_ for id_ in EVERY_OPTION if id_ in wanted))

        for rule, (title, _, summary) in self.group.items():
            form.column.checkbox(title, rule in chosen, partial(switch, rule), tooltip=summary, note=rule)


@dataclass(frozen=True)
class ChoiceField(Field):
    choices: Mapping[Any, str] = field(default_factory=dict)
    wide: bool = False
    """The choices have a row to themselves."""

    def draw(self, form: Form, place: KeyPath) -> None:
        if self.wide:
            form.column.text(self.label, theme.MUTED)
        rect = form.column.row(_ROW) if self.wide else form.row(self.label, self.hint)
        segmented(form.column.ui, rect, self.choices, form.draft.value(place), partial(form.draft.set, place))


@dataclass(frozen=True)
class NumberField(Field):
    unset: str = ""
    """What stands one step below the least number, for a key that may be left out."""
    low: int = 0
    high: int = 999
    step: int = 1

    def shown(self, value: int) -> str:
        return str(value)

    def draw(self, form: Form, place: KeyPath) -> None:
        value = form.draft.value(place)
        shown = self.unset if value is None else self.shown(value)
        change = partial(form.draft.set, place, run=True)
        box = NumberBox(
            form.draft, self.label, value, self.low, self.high, change, self.step, bool(self.unset)
        )
        box.draw(form.column.ui, form.row(self.label, self.hint), shown)


@dataclass(frozen=True)
class TurnField(NumberField):
    low: int = 1
    high: int = LAST_TURN

    def shown(self, value: int) -> str:
        date, _, light = describe_turn(value).split(" · ")
        return f"{value}  ·  {date}, {light.lower()}"


@dataclass(frozen=True)
class TurnRangeField(Field):
    """A first and a last turn, or neither."""

    note: str = ""

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, ui, turns = form.draft, form.column.ui, form.draft.value(place)
        whole = tuple(sorted((draft.scenario.first_turn, draft.scenario.last_turn)))
        switch = partial(draft.set, place, None if turns else whole)
        form.column.checkbox(self.label, bool(turns), lambda _: switch(), tooltip=self.hint, note=self.note)
        if turns:
            first, last = turns
            left, right = split(form.column.row(_ROW).inflate(-26, 0).move(13, 0), 2)
            set_first, set_last = (partial(draft.set, (*place, end), run=True) for end in (0, 1))
            NumberBox(draft, f"{self.label} from", first, 1, last, set_first).draw(ui, left, f"from {first}")
            NumberBox(draft, f"{self.label} to", last, first, LAST_TURN, set_last).draw(
                ui, right, f"to {last}"
            )


@dataclass(frozen=True)
class PointsField(Field):
    """Stepped in whole points, or typed in quarters."""

    unset: str = ""

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, value, rect = form.draft, form.draft.value(place), form.row(self.label, self.hint)

        def accept(text: str) -> None:
            typed = text.replace(",", ".").strip() or (None if self.unset else 0)
            draft.set(place, editing.read_value(draft.scenario, place, typed))

        for sign, by in (("+", 1.0), ("−", -1.0)):
            cell, step = cut(rect, "right", _ROW, 4), partial(draft.set, place, (value or 0) + by, run=True)
            button(form.column.ui, cell, sign, step)
            form.column.ui.controls[-1].label = f"{self.label} {sign}"
            form.column.ui.controls[-1].focusable = False
        form.typed(rect, self.label, "" if value is None else f"{value:g}", accept, self.unset)


@dataclass(frozen=True)
class ByTurnField(Field):
    """Numbers for some turns, typed as "7: 4, 14: 3"."""

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, value = form.draft, form.draft.value(place)

        def accept(text: str) -> None:
            pairs = [part.split(":") for part in text.replace(";", ",").split(",") if part.strip()]
            if any(len(pair) != 2 for pair in pairs):
                raise ValueError("write each turn with its points, as in 7: 4, 14: 3")
            typed = {turn.strip(): points for turn, points in pairs}
            draft.set(place, editing.read_value(draft.scenario, place, typed))

        own = dict(draft.config.sides[draft.side].replacements)
        form.column.checkbox(
            f"{self.label} as on the turn track",
            value is None,
            lambda on: draft.set(place, None if on else own),
        )
        if value is not None:
            shown = ", ".join(f"{turn}: {points}" for turn, points in sorted(value.items()))
            form.typed(form.row("Turn: points", self.hint), self.label, shown, accept, "none")


def _terms(text: str) -> list[str]:
    return [term for term in text.split(";") if term.strip()]


@dataclass(frozen=True)
class HexesField(Field):
    """An area, painted on the map or typed in the format's words; or with `single` one hex."""

    blank: str = "none"
    single: bool = False

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, value, rect = form.draft, form.draft.value(place), form.row(self.label, self.hint)
        terms = ((value,) if value else ()) if self.single else value

        def accept(text: str) -> None:
            typed = (text.strip() or None) if self.single else _terms(text)
            draft.set(place, editing.read_value(draft.scenario, place, typed))

        def take_brush() -> None:
            if painting:
                draft.brush = None
            else:
                draft.take_brush(Brush(place, self.label, self.single))

        painting = draft.brush is not None and draft.brush.place == place
        cell = cut(rect, "right", 58, 4)
        pointed = form.typed(rect, self.label, "; ".join(terms), accept, self.blank)
        verb = "Point" if self.single else "Paint"
        button(form.column.ui, cell, verb, take_brush, selected=painting, key=f"{verb} {self.label}")
        form.column.ui.controls[-1].label = f"{verb} {self.label}"
        if (pointed or form.column.ui.controls[-1].hovered) and terms != ("anywhere",):
            form.lit.update(area(terms))


def _own_side(draft: ScenarioDraft, place: KeyPath) -> Side:
    return draft.side


@dataclass(frozen=True)
class UnitsField(Field):
    """Counters, picked from a tray or typed in the format's words."""

    blank: str = "none"
    whose: Callable[[ScenarioDraft, KeyPath], Side] = _own_side
    offers: Callable[[Counter], bool] | None = None

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, rect = form.draft, form.row(self.label, self.hint)

        def accept(text: str) -> None:
            draft.set_units(place, editing.read_value(draft.scenario, place, _terms(text)))

        cell = cut(rect, "right", 58, 4)
        if form.typed(rect, self.label, "; ".join(draft.value(place)), accept, self.blank):
            ids = editing.units_at(draft.scenario, place, self.whose(draft, place))
            form.lit.update(h for h, stack in draft.stacks.items() if not set(stack).isdisjoint(ids))
        button(form.column.ui, cell, "Pick", partial(self.pick, draft, place), key=f"Pick {self.label}")
        form.column.ui.controls[-1].label = f"Pick {self.label}"

    def pick(self, draft: ScenarioDraft, place: KeyPath) -> None:
        side = self.whose(draft, place)
        counters = on_map_counters(side)
        if self.offers:
            counters = [c for c in PRINTED_COUNTERS if c.side == side and self.offers(c)]
        offered = [c.id for c in counters]
        before = [id_ for id_ in editing.units_at(draft.scenario, place, side) if id_ in offered]
        chosen = list(before)

        def toggle(ids: Sequence[str]) -> None:
            chosen[:] = toggled(chosen, ids)

        def body(column: Column) -> None:
            left, right = split(column.rest().move_to(h=0), 2, 16)
            half = next((n for n in range(len(counters) // 2, len(counters)) if _breaks(counters, n)), 0)
            columns = Column(column.ui, left), Column(column.ui, right)
            for part, where in zip(
                (counters[:half], counters[half:]) if half else (counters,), columns, strict=False
            ):
                draw_tray(where, draft, part, chosen, toggle)
            column.y = max(where.y for where in columns)

        def done() -> None:
            if set(chosen) != set(before):
                draft.set_units(place, name_counters(chosen))

        choices = Choice("Cancel"), Choice("Done", done, primary=True)
        text = "Click counters, or a formation's name, to take them in or leave them out."
        draft.app.show(Dialog(f"{self.label}: {side.title()} counters", text, choices, body, 860))


def _breaks(counters: Sequence[Counter], index: int) -> bool:
    """A long tray is split into two columns between regiments."""
    return len(counters) > 12 and counters[index].regiment != counters[index - 1].regiment


@dataclass(frozen=True)
class CardsField(Field):
    """A list of tables. One card is open at a time."""

    add: str
    make: Callable[[ScenarioDraft], object]
    summary: Callable[[Any], tuple[str, str]]
    fields: Sequence[Field]
    hidden: Callable[[Any], bool] | None = None
    paints: str = ""
    """The area that a new card at once offers to paint."""

    def draw(self, form: Form, place: KeyPath) -> None:
        draft, items = form.draft, form.draft.value(place)
        Heading(self.label, self.hint).draw(form, place)
        for index, item in enumerate(items):
            if draft.card == (*place, index) or not (self.hidden and self.hidden(item)):
                self._draw_card(form, (*place, index), item)
        full = f"There can be at most {_MOST_CARDS}." if len(items) >= _MOST_CARDS else None
        form.column.button(self.add, partial(self._append, draft, place), disabled=full)

    def _append(self, draft: ScenarioDraft, place: KeyPath) -> None:
        items = draft.value(place)
        if draft.set(place, (*items, self.make(draft))):
            self.open_new(draft, (*place, len(items)))

    def open_new(self, draft: ScenarioDraft, card: KeyPath) -> None:
        draft.card, draft.brush = card, None
        draft.app.ui.forget("shown card")
        if label := next((item.label for item in self.fields if item.key == self.paints), None):
            draft.take_brush(Brush((*card, self.paints), label))

    def _remove(self, draft: ScenarioDraft, card: KeyPath) -> None:
        draft.set(card[:-1], tuple(item for n, item in enumerate(draft.value(card[:-1])) if n != card[-1]))
        draft.card, draft.brush = (), None

    def _draw_card(self, form: Form, card: KeyPath, item: Any) -> None:
        draft, column, ui = form.draft, form.column, form.column.ui
        is_open, (title, detail) = draft.card == card, self.summary(item)
        height = ui.remember("card height", lambda: [0.0])
        head = column.row(44)
        whole = head.move_to(h=height[0]) if is_open else head.copy()
        ui.fill(whole, theme.CARD, theme.RADIUS)
        flip = partial(draft.show, draft.page, None, () if is_open else card)
        control = ui.region(head, title, flip, key=str(card))
        if is_open or control.hovered:
            ui.outline(whole, theme.LINE if is_open else theme.FAINT)
            for key in ("area", "controls", "occupies", "no_enemy_in"):
                form.lit.update(area(terms) if (terms := getattr(item, key, ())) != ("anywhere",) else ())
        inner = head.inflate(-20, -8)
        x, y = cut(inner, "right", 14, 6).center
        tip = -2.5 if is_open else 2.5
        ui.line([(x - 5, y - tip), (x, y + tip), (x + 5, y - tip)], theme.MUTED, 1.5)
        if any(problem.place[: len(card)] == card for problem in draft.problems):
            ui.dot(cut(inner, "right", 10, 6).center, 4, theme.BAD)
        ui.text(cut(inner, "top", 20), title, weight="semibold", may_shorten=True)
        ui.text(inner, detail, theme.MUTED, theme.SMALL, may_shorten=True)
        if not is_open:
            return
        inside = Column(ui, (head.x + 10, column.y - 4, head.w - 20, 0))
        draw_fields(form._replace(column=inside), card, self.fields)
        cell = cut(inside.row(26), "right", 84)
        button(ui, cell, "Delete", partial(self._remove, draft, card), style="quiet")
        column.y = inside.y + column.gap
        shown = ui.remember("shown card", list[KeyPath])
        if abs(inside.y - head.y - height[0]) > 0.5:
            height[0], ui.unsettled = inside.y - head.y, True
        elif shown != [card] and ui.reveal:  # bring a card that has just opened into view
            shown[:], ui.unsettled = [card], True
            ui.reveal(whole)

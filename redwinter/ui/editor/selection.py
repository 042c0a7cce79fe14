"""What floats on the map: the hex under the cursor, and what can be done with the selected counters."""

from collections.abc import Callable
from functools import partial

from redwinter.engine import Scenario
from redwinter.engine.queries.actions import may_dig_at
from redwinter.engine.queries.authoring import KeyPath, editing
from redwinter.engine.queries.board import TERRAIN, Hex, describe_hex
from redwinter.engine.queries.counters import COUNTERS
from redwinter.engine.queries.scenarios import name_counters
from redwinter.ui import theme
from redwinter.ui.editor.draft import PageId, ScenarioDraft
from redwinter.ui.editor.fields import CardsField
from redwinter.ui.editor.pages import REINFORCEMENTS, SETUP_AREAS
from redwinter.ui.editor.tray import CHIP, draw_chip
from redwinter.ui.widgets import Choice, Column, Dialog, Rect, Ui, button, button_width, cut, split

_CARD = (*theme.BACKGROUND, 240)
_MOST_SHOWN = 7


def _named(ids: tuple[str, ...]) -> str:
    names = " ".join(name_counters(ids)).split()
    return names[0] if len(names) == 1 else f"{len(ids)} counters"


def draw_readout(ui: Ui, room: Rect, draft: ScenarioDraft, hex_: Hex) -> None:
    """In the top left corner, or the right if the pointer is there. It takes no input."""
    stack, words = draft.stacks.get(hex_, [])[:_MOST_SHOWN], f"{describe_hex(hex_)} · {TERRAIN[hex_]}"
    words += " · out of play" * (hex_ not in draft.config.hexes)
    width = max(ui.measure(words, weight="semibold"), len(stack) * (CHIP + 4) - 4) + 24
    card = Rect(room.x + 10, room.y + 10, width, 34 + (CHIP + 6) * bool(stack))
    if card.inflate(60, 60).collidepoint(ui.mouse):
        card.right = room.right - 10
    ui.fill(card, _CARD, 8)
    ui.text((card.x + 12, card.y + 6, width - 22, 22), words, weight="semibold")
    for index, id_ in enumerate(stack):
        draw_chip(ui, Rect(card.x + 12 + index * (CHIP + 4), card.y + 31, CHIP, CHIP), draft, id_)


def draw_carried(ui: Ui, draft: ScenarioDraft) -> None:
    for index, id_ in reversed(list(enumerate(draft.selection[:_MOST_SHOWN]))):
        draw_chip(ui, Rect(0, 0, CHIP, CHIP).move_to(center=ui.mouse).move(4 * index, 4 * index), draft, id_)


def draw_actions(ui: Ui, room: Rect, draft: ScenarioDraft) -> None:
    """A bar along the foot of the map."""
    ids, scenario = draft.selection, draft.scenario
    posts = [draft.roster[id_] for id_ in ids if id_ in draft.roster]
    placed = [i for i in ids if i in draft.roster and draft.roster[i].role in ("fixed", "area")]
    two_step = [id_ for id_ in placed if COUNTERS[id_].reduced_cs is not None]
    reduced = bool(two_step) and all(draft.roster[id_].reduced for id_ in two_step)
    hexes = {post.hex for post in posts if post.role == "fixed"}
    dug = bool(hexes) and hexes <= editing.fixed_markers(scenario.army(draft.side))

    def dig() -> None:
        changed = scenario
        for hex_ in hexes:
            changed = editing.set_dug_in(changed, draft.side, hex_, not dug)
        draft.change(changed)

    def flip() -> None:
        draft.change(editing.set_reduced(scenario, two_step, not reduced))

    def remove() -> None:
        draft.change(editing.remove(scenario, ids))
        draft.select(())

    unplaced = None if placed else "Put it on the map first."
    one_step = None if two_step else "It has no reduced side."
    loose = (
        None if hexes else "Only a fixed hex starts Dug-In. Fix it with Send to, or allow markers in Setup."
    )
    ice = next((str(refusal) for hex_ in hexes if (refusal := may_dig_at(hex_))), None)
    actions: list[tuple[str, Callable[[], object], str, bool, str | None]] = [
        ("Reduced", flip, "R", reduced, unplaced or one_step),
        ("Dug-In", dig, "D", dug, unplaced or loose or ice),
        ("Send to…", partial(_ask_where, draft), "S", False, None),
        ("Remove", remove, "Delete", False, None if posts else "It is not in the scenario."),
    ]
    widths = [button_width(ui, label, key) - 6 for label, _, key, _, _ in actions]
    bar = Rect(0, 0, min(room.w - 20, sum(widths) + 210), 48).move_to(
        midbottom=(room.centerx, room.bottom - 10)
    )
    ui.panel(bar, _CARD, 8)
    bar.inflate_ip(-20, -16)
    cells = split(cut(bar, "right", sum(widths) + 18, 8), widths, 6)
    ui.text(bar.move(4, 0), _named(ids), weight="semibold", may_shorten=True)
    for (label, act, key, on, why_not), cell in zip(actions, cells, strict=True):
        button(ui, cell, label, act, hotkey=key, selected=on, disabled=why_not)


def _ask_where(draft: ScenarioDraft) -> None:
    ids, side = draft.selection, draft.side

    def join(place: KeyPath, base: Scenario | None = None) -> KeyPath:
        now = editing.units_at(base or draft.scenario, place, side)
        draft.select(())
        return draft.set_units(place, name_counters((*now, *ids)), base, ids)

    def hand_over(place: KeyPath, page: PageId) -> None:
        draft.show(page, card=join((*place, "units"))[:-1])

    def start(cards: CardsField, page: PageId) -> None:
        items = draft.value((side, cards.key))
        base = editing.with_value(draft.scenario, (side, cards.key), (*items, cards.make(draft)))
        card = join((side, cards.key, len(items), "units"), base)[:-1]
        draft.show(page)
        cards.open_new(draft, card)

    def fix() -> None:
        changed = draft.scenario
        for id_ in ids:
            if hex_ := draft.hex_of(id_):
                changed = editing.fix(changed, (id_,), hex_)
        draft.change(changed)

    def body(column: Column) -> None:
        def offer(label: str, act: Callable[[], object], why_not: str | None = None) -> None:
            def choose() -> None:
                draft.app.dismiss()
                act()

            short = label if len(label) <= 52 else label[:51] + "…"
            column.button(short, choose, align="left", disabled=why_not)

        if any(i in draft.roster and draft.roster[i].role == "area" and draft.hex_of(i) for i in ids):
            offer("Fix where it stands", fix)
        lists: tuple[tuple[CardsField, PageId, str], ...] = (
            (SETUP_AREAS, "setup", "A new setup area"),
            (REINFORCEMENTS, "arrivals", "A new turn"),
        )
        for cards, page, new in lists:
            column.heading(cards.label)
            for index, item in enumerate(draft.value((side, cards.key))):
                if not (cards.hidden and cards.hidden(item)):
                    offer(cards.summary(item)[0], partial(hand_over, (side, cards.key, index), page))
            offer(new, partial(start, cards, page))
        column.heading("Losses")
        companies = all(COUNTERS[id_].is_company for id_ in ids)
        offer("Eliminated", partial(join, (side, "eliminated")))
        why_not = None if companies else "Only companies can be rebuilt (8.6)."
        offer("The Dead Pool", partial(join, (side, "dead_pool")), why_not)

    title = f"Send {_named(ids)} to"
    draft.app.show(Dialog(title, choices=(Choice("Cancel"),), body=body, width=500))

"""What events look and sound like: moving counters, fire, losses and dice."""

from typing import Final

from pygame import Surface

from redwinter.engine import Event
from redwinter.engine import events as ev
from redwinter.engine.queries.board import Hex, hex_name
from redwinter.engine.queries.chances import total_of
from redwinter.engine.queries.counters import PAJARI
from redwinter.engine.queries.narration import (
    FIGHT_NAMES,
    TESTS,
    fire_result,
    name_units,
    roll_result,
    signed,
)
from redwinter.engine.queries.position import State
from redwinter.ui import theme
from redwinter.ui.board import BoardView, along, die
from redwinter.ui.play.animations import TUMBLE, Animation, AnimationQueue, RollEvent
from redwinter.ui.play.modes.base import HOSTILE
from redwinter.ui.sound import SoundName
from redwinter.ui.widgets import Point, Rect, Ui, cut

SOUNDS: Final[dict[type[Event], SoundName]] = {
    ev.Moved: "move",
    ev.Fired: "fire",
    ev.Fought: "dice",
    ev.Rolled: "dice",
    ev.Flipped: "loss",
    ev.Eliminated: "loss",
}
_DIE_COLOURS: Final = {"soviet": (236, 120, 104), "finnish": (226, 236, 250)}


class FightView:
    """Units in the middle of a fight should not yet look as if they were done."""

    def __init__(self) -> None:
        self._views: tuple[State, State] | None = None

    def on(self, view: State) -> State:
        if not view.fight:
            return view
        if not self._views or self._views[0] is not view:
            self._views = view, view.copy()
            for unit in view.on_map(view.fight.attackers):
                self._views[1].put(unit._replace(marks=unit.marks - {"acted", "attacked"}))
        return self._views[1]


def scene_of(animation: Animation) -> Hex | None:
    """Where the event happens."""
    event = animation.event
    if isinstance(event, ev.FightBegan | ev.Fired | ev.Fought):
        return event.target
    if isinstance(event, ev.Flipped):
        return animation.after.units[event.unit].hex if event.unit in animation.after.units else None
    return getattr(event, "hex", None)


def in_motion(animations: AnimationQueue) -> dict[str, Point]:
    if not (animations.current and isinstance(event := animations.current.event, ev.Moved) and event.origin):
        return {}
    # Under Fog of War the movers are known only as whatever is new in the hex.
    before, after = (
        view.stacks[event.side].get(event.hex, ())
        for view in (animations.current.before, animations.current.after)
    )
    movers = [id_ for id_ in after if id_ not in before] + [PAJARI] * (PAJARI in event.units)
    return dict.fromkeys(movers, along((event.origin, event.hex), animations.share))


def draw_fight(surface: Surface, board: BoardView, view: State) -> None:
    if fight := view.fight:
        board.marks.ring(surface, fight.target, HOSTILE, 0.1)
        for origin in fight.origins if fight.kind != "raid" and not fight.result else ():
            board.marks.attack(surface, origin, fight.target)


def draw_animation(surface: Surface, board: BoardView, animations: AnimationQueue) -> None:
    if not animations.current or not (hex_ := scene_of(animations.current)):
        return
    marks, event, settled = board.marks, animations.current.event, not animations.is_rolling
    match event:
        case ev.Fired():
            if event.origin:
                marks.line_of_fire(surface, event.origin, hex_, share=min(1.0, animations.share / TUMBLE))
            else:
                marks.ring(surface, hex_, HOSTILE, 0.1, dashed=True)
            if settled:
                marks.badge(
                    surface, hex_, fire_result(event), HOSTILE if event.effect else theme.INK, size=0.26
                )
        case ev.Fought():
            marks.badge(
                surface,
                hex_,
                "{}  →  {}/{}".format(event.odds.column, *event.result) if settled else event.odds.column,
                size=0.36,
            )
        case ev.Rolled() if settled:
            marks.badge(surface, hex_, roll_result(event), size=0.26)
        case ev.Flipped():
            marks.badge(
                surface,
                hex_,
                "reduced" if event.reduced else "full strength",
                HOSTILE if event.reduced else (30, 130, 84),
                size=0.26,
            )
        case ev.Eliminated():
            marks.tint(surface, (hex_,), (*HOSTILE, 110), "cross")
            marks.badge(surface, hex_, f"{event.unit} eliminated", HOSTILE, size=0.26)
        case ev.Halted():
            marks.badge(surface, hex_, "halted", size=0.26)
        case ev.MineSprung(dud=False):
            marks.tint(surface, (hex_,), (*HOSTILE, 110), "cross")
        case ev.WireFound():
            marks.badge(surface, hex_, "wire", size=0.26)
        case ev.Placed() | ev.Dug() | ev.BonfireChanged() | ev.WireCleared():
            marks.ring(surface, hex_, theme.ACCENT)


def _caption(roll: RollEvent) -> tuple[str, str]:
    if isinstance(roll, ev.Fought):
        what = f"{FIGHT_NAMES[roll.kind]} at {hex_name(roll.target)}, {roll.odds.column}"
        return what, "{}: attacker owes {}, defender {}".format(sum(roll.dice), *roll.result)
    bonus = total_of(roll.modifiers)
    total = f"{sum(roll.dice)} {signed(bonus)} = {sum(roll.dice) + bonus}" if bonus else str(sum(roll.dice))
    if isinstance(roll, ev.Fired):
        return f"{roll.unit} fires at {hex_name(roll.target)}", f"{total}: {fire_result(roll)}"
    whom = hex_name(roll.hex) if roll.hex and len(roll.units) != 1 else name_units(roll.units[:1])
    return f"{TESTS[roll.test][0]}, {whom}", f"{total}: {roll_result(roll)}"


def draw_dice(ui: Ui, area: Rect, animations: AnimationQueue, keep_clear: Point | None) -> None:
    """The latest rolls, in whichever top corner of the map leaves their scene clear. Clicks pass through."""
    captions = [_caption(roll) for roll in animations.rolls]
    width = max(max(ui.measure(a, theme.SMALL), ui.measure(b, weight="semibold")) for a, b in captions) + 94
    card = Rect(area.x + 12, area.y + 12, width, 42 * len(animations.rolls) + 10)
    if keep_clear and card.inflate(220, 220).collidepoint(keep_clear):
        card.right = area.right - 12
    ui.fill(card, theme.BACKGROUND, 8)
    card.inflate_ip(-18, -10)
    for roll, (what, result) in zip(animations.rolls, captions, strict=True):
        row = cut(card, "top", 42).inflate(0, -6)
        tumbling = (
            animations.current is not None and animations.current.event is roll and animations.is_rolling
        )
        dice = cut(row, "left", 64, 8)
        for place, pips in enumerate(roll.dice):
            face = (pips + place + int(animations.share * 40)) % 6 + 1 if tumbling else pips
            box = ui.px(cut(dice, "left", 30, 4).inflate(0, -6))
            ui.surface.blit(die(face, box.w, _DIE_COLOURS[roll.side]), box)
        ui.text(cut(row, "top", 16), what, theme.MUTED, theme.SMALL)
        ui.text(row, "" if tumbling else result, weight="semibold")

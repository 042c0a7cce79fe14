"""The card that tells of the hex under the pointer."""

from collections.abc import Iterator, Sequence
from typing import Final

from redwinter.engine.queries.board import LAKE, ROAD_LINKS, TERRAIN, Hex, distance, hex_name, place_name
from redwinter.engine.queries.chances import is_estimate, total_of
from redwinter.engine.queries.combat import defence_strength
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.ground import ground_effects
from redwinter.engine.queries.movement import ground_cost, is_in_supply, mp_text
from redwinter.engine.queries.narration import signed
from redwinter.engine.queries.position import State, Unit
from redwinter.engine.queries.scenarios import area
from redwinter.engine.queries.victory import objective_terms
from redwinter.learning.story import place_story, unit_story
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.play.sheets import draw_counter
from redwinter.ui.play.wording import plural, unit_figures, unit_name, unit_summary
from redwinter.ui.widgets import Rect, Ui, cut

_WIDTH: Final = 350
_SIZE: Final = theme.SMALL + 1
_TERRAIN_NAMES: Final = {"forest": "forest", "suo": "suo (bog)", "village": "village", "lake": "frozen lake"}
_MOST_ROWS: Final = 6
_USUAL_HEIGHT: Final = 280
_STORY_COLOUR: Final = (190, 176, 146)


class HoverCard:
    def __init__(self) -> None:
        self._about: tuple[State, tuple[Side, Hex, bool]] | None = None
        self._lines: list[str] = []

    def draw(
        self,
        ui: Ui,
        room: Rect,
        view: State,
        side: Side,
        hex_: Hex,
        tip: str,
        danger: str,
        keep_clear: Sequence[w.Point],
        stacks: Sequence[w.Point],
    ) -> None:
        """In the corner of the map that hides none of `keep_clear`, and then the fewest `stacks`."""
        # A tip tells the supply of the units that would go there, which need not be that of the hex now.
        about = side, hex_, not tip or hex_ in view.stacks[ENEMY[side]]
        if not self._about or self._about[0] is not view or self._about[1] != about:
            self._about, self._lines = (view, about), _read(view, *about)
        stack, inner = view.units_at(hex_), _WIDTH - 24
        lines = [(line, theme.MUTED) for line in self._lines]
        lines += [(tip, theme.ACCENT)] * bool(tip) + [(danger, theme.BAD)] * bool(danger)
        if not (tip or danger or view.fight) and (story := _story(hex_, stack)):
            lines.append((story, _STORY_COLOUR))
        across = inner // 38
        rows = _alike(stack)
        stack_height = 38 * (len(rows) if len(rows) <= _MOST_ROWS else -(-len(stack) // across))
        text_height = sum(w.paragraph_height(ui, inner, line, _SIZE, links=False) for line, _ in lines)
        card = _place(room, 40 + text_height + stack_height + 4 * bool(stack), keep_clear, stacks)
        ui.fill(card, theme.BACKGROUND, 8)
        card.inflate_ip(-24, -18)
        ui.text(
            cut(card, "top", 22),
            " · ".join(filter(None, (hex_name(hex_), place_name(hex_)))),
            weight="semibold",
        )
        for line, colour in lines:
            cut(card, "top", w.paragraph(ui, (card.x, card.y, card.w, 0), line, colour, _SIZE, links=False))
        if len(rows) > _MOST_ROWS:
            for place, unit in enumerate(stack):
                down, along = divmod(place, across)
                draw_counter(ui, (card.x + along * 38, card.y + 6 + down * 38, 35, 35), unit)
        else:
            for place, units in enumerate(rows):
                _draw_row(ui, Rect(card.x, card.y + 6 + place * 38, card.w, 35), units)


def _alike(stack: Sequence[Unit]) -> list[list[Unit]]:
    """Units that the card would describe in the same words share a row."""
    rows: dict[tuple[str, str], list[Unit]] = {}
    for unit in stack:
        rows.setdefault((unit_summary(unit), unit_figures(unit)), []).append(unit)
    return list(rows.values())


def _draw_row(ui: Ui, row: Rect, units: Sequence[Unit]) -> None:
    first = units[0]
    draw_counter(ui, cut(row, "left", 35, 8), first)
    title = f"{', '.join(map(unit_name, units))}: {unit_summary(first)}"
    if len(units) > 1 and (first.counter.kind == "unknown" or ui.measure(title, theme.SMALL) > row.w):
        title = f"{len(units)} × {unit_summary(first)}"
    ui.text(cut(row, "top", 18), title, size=theme.SMALL, may_shorten=True)
    ui.text(row, unit_figures(first), theme.MUTED, theme.SMALL)


def _story(hex_: Hex, stack: Sequence[Unit]) -> str:
    of_unit = unit_story(stack[0].id) if stack else ""
    return place_story(hex_) or (f"{stack[0].id}: {of_unit}" if of_unit and len(stack) > 1 else of_unit)


def _place(room: Rect, height: float, keep_clear: Sequence[w.Point], stacks: Sequence[w.Point]) -> Rect:
    def corners(height: float) -> tuple[Rect, ...]:
        card = Rect(0, 0, _WIDTH, height)
        foot = 12 if room.w > 860 else 56  # in a narrow room, above the overlays' bar
        return (
            card.move_to(bottomleft=(room.x + 12, room.bottom - foot)),
            card.move_to(bottomright=(room.right - 12, room.bottom - 56)),
            card.move_to(topleft=(room.x + 12, room.y + 12)),
        )

    def hidden(card: Rect, usual: Rect) -> tuple[list[bool], int]:
        near = card.inflate(80, 80)
        return [near.collidepoint(at) for at in keep_clear], sum(map(usual.collidepoint, stacks))

    # Stacks are counted under a card of one size, so that it does not change corners from hex to hex.
    return min(zip(corners(height), corners(_USUAL_HEIGHT), strict=True), key=lambda pair: hidden(*pair))[0]


def _read(view: State, side: Side, hex_: Hex, with_supply: bool) -> list[str]:
    costs = dict.fromkeys(mp_text(ground_cost(footing, hex_)) for footing in ("foot", "skis"))
    ground = f"{_TERRAIN_NAMES[TERRAIN[hex_]]}, {' MP, on skis '.join(costs)}" + " MP" * (len(costs) == 1)
    road = [f"{min(ROAD_LINKS[hex_].values())} road"] if ROAD_LINKS[hex_] else []
    lines = [" · ".join([ground[0].upper() + ground[1:], *road])]
    if hex_ not in view.config.hexes:
        return [*lines, "Out of play"]
    if hex_ == view.house.open_water:
        return ["Open water: nobody may enter (H1)."]
    stack = view.units_at(hex_)
    owner = stack[0].side if stack else view.owner(hex_)
    is_sled_alone = [unit.counter.kind for unit in stack] == ["aerosani"]
    facts = [f"Held by the {PEOPLE[view.owner(hex_) if is_sled_alone else owner]}"]
    if with_supply:
        facts.append(f"{'in' if is_in_supply(view, owner, hex_) else 'out of'} {owner.title()} supply")
    facts += ["Dug-In" if view.is_dug_in(hex_) else "Digging In"] * (hex_ in view.dug_in_markers)
    facts += ["Suppressed"] * (hex_ in view.suppressed) + ["Bonfire"] * (hex_ in view.bonfires)
    facts += [
        f"closed to {each.title()} units"
        for each, front in view.config.sides.items()
        if hex_ not in front.open_hexes
    ]
    lines += [" · ".join(facts), _in_a_fight(view, hex_, owner if stack else side)]
    lines += _house_lines(view, hex_)
    objectives = view.config.scenario.victory.objectives
    lines += [objective_terms(o).replace("*", "") for o in objectives if hex_ in area(o.area)]
    if view.combat_units_at(hex_):
        total, defence = sum(unit.cs for unit in stack), total_of(defence_strength(view, hex_))
        guess = "about " * is_estimate(view, hex_)
        lines.append(f"Total strength {guess}{total}" + f", {defence} in defence" * (defence != total))
    return lines


def _house_lines(view: State, hex_: Hex) -> Iterator[str]:
    house = view.house
    if house.mine and house.mine.hex == hex_:
        yield f"Mined in secret, for a stack of {plural(house.mine.least, 'unit')} or more (H1)."
    if hex_ in house.hidden_wire or hex_ in house.found_wire:
        what = "Wire" if hex_ in house.found_wire else "Hidden wire"
        yield f"{what}: Soviets who enter halt, and cannot Assault (H2)."
    if hex_ == house.teeth:
        yield "Dragon's teeth: they halt a tank, and keep the armored car out (H2)."
    if guns := [shot.unit for shot in house.barrages if shot.target and distance(shot.target, hex_) <= 1]:
        yield f"Within the planned barrage of {', '.join(guns)} (H8)."


def _in_a_fight(view: State, hex_: Hex, defender: Side) -> str:
    effects = ground_effects(view, hex_, defender)
    parts = []
    for shift in effects.shifts:
        on_ice = shift.code.endswith("_lake")
        who = "an attacker from land" if on_ice else "the attacker" if shift.value > 0 else "the defender"
        parts.append(f"{who} gains {plural(abs(shift.value), 'column')}" + f" ({shift.label})" * (not on_ice))
    parts += ["infantry or MGs here ignore their first loss"] * effects.spares_a_loss
    parts += [f"fire at {PEOPLE[defender]} here is at {signed(effects.fire)}"] * bool(effects.fire)
    if effects.halves_attacks_out:
        parts.append("attacks from here onto land are halved")
    elif effects.halved_from:
        places = {"from the ice" if h in LAKE else "across the bridge" for h in effects.halved_from}
        parts.append(f"attacks {' or '.join(sorted(places))} are halved")
    return f"In a fight: {'; '.join(parts) or 'the ground helps neither side'}."

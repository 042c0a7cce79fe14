"""The buttons of the Action phase, for everything that is not a move or an Assault."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from redwinter import engine as cmd
from redwinter.engine import Command
from redwinter.engine.queries.actions import (
    finishes_digging,
    fog_markers_left,
    has_action_left,
    has_company_to_raise,
    markers_left,
    may_act,
    may_build_bonfire,
    pajari_can_help,
    recovery_modifiers,
)
from redwinter.engine.queries.board import NOWHERE, Hex, hex_name
from redwinter.engine.queries.chances import recovery_chance
from redwinter.engine.queries.charts import armor_price
from redwinter.engine.queries.combat import is_raid_night, may_raid_tonight
from redwinter.engine.queries.counters import PAJARI
from redwinter.engine.queries.movement import ARMOR, Mover, may_move_together
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import State, Unit
from redwinter.ui import theme
from redwinter.ui.play import control_keys
from redwinter.ui.play.modes.base import Mode
from redwinter.ui.play.modes.follow_ups import submit_each
from redwinter.ui.play.modes.marching import Marches
from redwinter.ui.play.modes.special_actions import RaidMode, RaiseMode
from redwinter.ui.play.sheets import factors_tip
from redwinter.ui.play.wording import arm_of, percent, plural, unit_summary
from redwinter.ui.widgets import Action, Choice, Column


class StackMode(Mode, ABC):
    """What the buttons need of the Action phase's mode."""

    due: list[Unit]
    """The reinforcements that may enter."""
    hex: Hex
    """The hex whose units the sheet lists; for reinforcements, their entry hex."""
    pool: list[Unit]
    """The units that the sheet lists."""
    units: list[Unit]
    """Those of them that are ticked."""
    mover: Mover | None
    """Those, if they can move together."""
    marches: Marches

    @abstractmethod
    def order(self, command: Command) -> None: ...

    @abstractmethod
    def select_arrivals(self, group: Sequence[Unit]) -> None: ...


class OrderButton(NamedTuple):
    """A button; without `on_click`, a heading."""

    label: str
    on_click: Action | None = None
    disabled: str | None = None
    tooltip: str = ""
    hotkey: str = ""
    key: str = ""
    note: str = ""
    """At its right end."""


def draw(column: Column, orders: Sequence[OrderButton]) -> None:
    for label, on_click, disabled, tooltip, hotkey, key, note in orders:
        if on_click:
            top = column.y
            column.button(
                label, on_click, disabled=disabled, tooltip=tooltip, hotkey=hotkey, key=key, align="left"
            )
            if note:
                row = column.rect.x, top, column.rect.w - 12, column.y - column.gap - top
                column.ui.text(row, note, theme.MUTED, theme.SMALL, align="right")
        else:
            column.heading(label, tooltip)


def _order(
    mode: StackMode, label: str, command: Command, tooltip: str = "", hotkey: str = "", key: str = ""
) -> OrderButton:
    return OrderButton(label, partial(mode.order, command), mode.why_not(command), tooltip, hotkey, key)


def arrival_groups(view: State, due: Sequence[Unit]) -> list[list[Unit]]:
    """Reinforcements in the stacks in which they would usually enter: by battalion, else by kind."""
    groups: list[list[Unit]] = []

    def likeness(unit: Unit) -> object:
        return unit.counter.battalion or (unit.counter.regiment, unit.counter.is_indirect)

    for unit in due:
        fits = (
            g for g in groups if likeness(g[0]) == likeness(unit) and not may_move_together(view, [*g, unit])
        )
        if group := next(fits, None):
            group.append(unit)
        else:
            groups.append([unit])
    return groups


def for_the_side(mode: StackMode) -> list[OrderButton]:
    view, orders = mode.view, []
    if recoveries := useful_recoveries(mode):
        label = f"Recover all: {len(recoveries)} {'company' if len(recoveries) == 1 else 'companies'}"
        tip = "Every reduced company that can try rolls to return to full strength (13.3)."
        orders.append(OrderButton(label, partial(_recover_all, mode, recoveries), None, tip, "R"))
    if has_company_to_raise(view):
        special = RaiseMode(mode.screen, mode.decision, mode)
        why = None if special.hexes else mode.why_not(cmd.RaiseCompany(view.pajari_hex))
        orders.append(OrderButton("Raise the Provisional Company", partial(mode.screen.switch, special), why))
    if is_raid_night(view, mode.side):
        orders.append(_raid_order(mode))
    # What has a heading comes last, or the rest would seem to belong under it.
    if groups := arrival_groups(view, mode.due):
        orders.append(OrderButton("Reinforcements", tooltip="pick a group, then a lit hex"))
    for group in groups:
        label = name_units([u.id for u in group])
        label = label if len(label) < 24 else f"{group[0].id} and {len(group) - 1} more"
        entry = hex_name(group[0].arrival.hex) if group[0].arrival else ""
        tip = "\n".join(f"{u.id}: {unit_summary(u)}" for u in group)
        select = partial(mode.select_arrivals, group)
        orders.append(OrderButton(f"{label} at {entry}", select, tooltip=tip, note=arm_of(group[0])))
    if reserve := [id_ for id_ in ARMOR if not mode.why_not(cmd.CommitArmor((id_,)))]:
        price = armor_price(view.turn)
        orders.append(OrderButton("Armor in reserve", tooltip="only before any unit acts"))
        tip = f"It may enter at once. The Finns gain {price} VPs (12.1.4)."
        orders += [
            _order(mode, f"Commit {id_}, for {price} VPs", cmd.CommitArmor((id_,)), tip) for id_ in reserve
        ]
    return orders


def _raid_order(mode: StackMode) -> OrderButton:
    refusal = may_raid_tonight(mode.view, mode.side)
    done = str(refusal) if refusal else None
    tip = "Strike a distant Soviet camp without leaving your hex (16.4)."
    return OrderButton(
        "Night Raid…", lambda: mode.screen.switch(RaidMode(mode.screen, mode.decision, mode)), done, tip, "K"
    )


def for_the_stack(mode: StackMode) -> list[OrderButton]:
    if not mode.pool or not mode.pool[0].hex:
        return []
    return [*_recovery(mode), *_camp(mode), *_wire(mode), *_leaving(mode), *_platoons(mode), *_fog(mode)]


def _wire(mode: StackMode) -> Iterator[OrderButton]:
    """The first infantry that can does the work, a ticked unit before the rest."""
    if mode.hex in mode.view.house.found_wire and mode.side == "soviet":
        commands = [cmd.ClearWire(unit.id) for unit in (*mode.units, *mode.pool)]
        command = next((each for each in commands if not mode.why_not(each)), commands[0])
        yield _order(mode, f"Clear the wire with {command.unit}", command, "It takes the unit's action (H2).")


def _costs_pajari_his_move(view: State, unit: Unit) -> bool:
    return pajari_can_help(view, unit) and not may_act(view.units[PAJARI])


def useful_recoveries(mode: Mode) -> dict[cmd.Recover, float]:
    """Each Recovery that is open and can succeed, with its chance. Pajari keeps his move."""
    view = mode.view
    able = [u for u in view.units_of(mode.side) if not mode.why_not(cmd.Recover(u.id))]
    commands = {cmd.Recover(u.id, not _costs_pajari_his_move(view, u)): u for u in able}
    return {c: chance for c, u in commands.items() if (chance := recovery_chance(view, u, c.with_pajari))}


def _recover_all(mode: StackMode, recoveries: dict[cmd.Recover, float]) -> None:
    def roll() -> None:
        mode.marches.cancel([command.unit for command in recoveries])
        submit_each(mode, recoveries)

    chances = ", ".join(f"{c.unit}\N{NBSP}{percent(chance)}" for c, chance in recoveries.items())
    text = f"Each spends its action on a roll to return to full strength (13.3). The chances: {chances}."
    mode.screen.app.ask("Recover all?", text, Choice("Go back"), Choice("Roll", roll, True))


def _recovery(mode: StackMode) -> Iterator[OrderButton]:
    view, hotkey = mode.view, "R"
    for unit in mode.pool:
        if mode.is_refused_as(cmd.Recover(unit.id), "cannot_recover", "has_acted"):
            continue
        choice = _costs_pajari_his_move(view, unit)
        for helped in (True, False) if choice else (True,):
            whom = "" if not choice else " with Pajari" if helped else " alone"
            chance, modifiers = recovery_chance(view, unit, helped), recovery_modifiers(view, unit, helped)
            label = f"Recover {unit.id}{whom}, {percent(chance)}"
            tip = f"One die; 6 or more restores it.\n{factors_tip(modifiers)}"
            order = _order(mode, label, cmd.Recover(unit.id, helped), tip, key=control_keys.recover(unit.id))
            if not (chance or order.disabled):
                against = ", ".join(f.label for f in modifiers if f.value < 0)
                order = order._replace(disabled=f"No roll can succeed: {against} (13.3)")
            yield order if order.disabled else order._replace(hotkey=hotkey)
            hotkey *= bool(order.disabled)


def _camp(mode: StackMode) -> Iterator[OrderButton]:
    view, units = mode.view, mode.units
    if diggers := [
        u for u in units if not mode.is_refused_as(cmd.DigIn(u.id), "cannot_dig", "already_dug_in")
    ]:
        able = [u for u in diggers if not mode.why_not(cmd.DigIn(u.id))]
        digger = max(able, key=lambda u: (finishes_digging(view, u), not u.reduced), default=diggers[0])
        label = f"{'Dig in' if finishes_digging(view, digger) else 'Start digging'} with {digger.id}"
        left = plural(markers_left(view, mode.side), "marker")
        tip = f"Dug-In protects the whole hex. By day it takes two turns (14.2). {left} left."
        yield _order(mode, label, cmd.DigIn(digger.id), tip, "D")
    if not mode.why_not(cmd.LiftMarker(mode.hex)):
        yield _order(mode, "Lift the marker", cmd.LiftMarker(mode.hex), "It returns to your pool (14.1).")
    # Those that have acted cannot be ticked, yet some may still build.
    also = [u for u in mode.pool if not (has_action_left(view, u) or may_build_bonfire(view, u))]
    bonfire = cmd.BuildBonfire(tuple(u.id for u in (*units, *also)))
    if bonfire.units and not mode.is_refused_as(bonfire, "no_bonfires"):
        tip = "Shelters its builders from the cold, but draws raids. They may still try Recovery (16.2)."
        yield _order(mode, "Build a Bonfire", bonfire, tip, "F", control_keys.BONFIRE)
    if any(not mode.is_refused_as(cmd.Raid((u.id,), NOWHERE), "no_raids", "cannot_raid") for u in units):
        yield _raid_order(mode)


def _leaving(mode: StackMode) -> Iterator[OrderButton]:
    """From farther off, a click on the source hex offers it."""
    leave = cmd.Exit(tuple(mode.picked))
    if mode.mover and not mode.is_refused_as(leave, "exit_not_at_source"):
        yield _order(mode, "Leave the map", leave, "They are gone for good, and count as no loss (4.2).")


def _platoons(mode: StackMode) -> Iterator[OrderButton]:
    for unit in mode.units:
        if not mode.why_not(command := cmd.BreakDown(unit.id)):
            yield _order(mode, f"Break {unit.id} into platoons", command, "Free, before moving (20.2).")
    for company in dict.fromkeys(u.parent for u in mode.pool if u.parent):
        yield _order(mode, f"Re-form {company}", cmd.Regroup(company))


def _fog(mode: StackMode) -> Iterator[OrderButton]:
    view, hex_ = mode.view, mode.hex
    _, cover, dummies = view.fog_markers.get(hex_, (mode.side, False, 0))
    if mode.why_not(cmd.Conceal(hex_, cover, dummies)):  # not even the markers that it has now
        return
    yield OrderButton("Fog of War", tooltip=f"{plural(fog_markers_left(view, mode.side), 'marker')} left")
    tip = "A covered stack shows only its height (20.7.3)."
    yield _order(
        mode, "Uncover the stack" if cover else "Cover the stack", cmd.Conceal(hex_, not cover, dummies), tip
    )
    yield _order(
        mode, "Add a dummy", cmd.Conceal(hex_, cover, dummies + 1), "It makes the stack look higher (20.7.3)."
    )
    if dummies:
        yield _order(mode, "Take a dummy out", cmd.Conceal(hex_, cover, dummies - 1))
    if len(mode.units) == 1 and len(mode.pool) > 1:
        yield _order(mode, f"Show {mode.units[0].id} on top", cmd.ShowOnTop(mode.units[0].id))

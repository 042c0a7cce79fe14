"""What the Finns note under the house rules: the mine, the wire, the teeth and their barrages."""

from collections.abc import Sequence
from typing import ClassVar

from pygame import Surface

from redwinter.engine import Command, LayWire, MineIce, PlaceTeeth, PlanBarrages, Shot
from redwinter.engine.queries.board import Hex, describe_hex, hex_name
from redwinter.engine.queries.fire import spotter_hexes
from redwinter.engine.queries.house import LEAST_UNITS, HouseNote, HouseState, Mine, hexes_to_note
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.board.house_markers import draw_house_ground, draw_house_labels
from redwinter.ui.play.modes.base import PICKED, Mode
from redwinter.ui.play.sheets import hint
from redwinter.ui.widgets import Choice, Column


class _NoteMode(Mode):
    """It opens on the decision's default, which clicks then change."""

    kind: ClassVar[HouseNote]
    title: ClassVar[str]
    help: ClassVar[str]
    confirm: ClassVar[str] = "Note it"

    def begin(self, previous: Mode | None) -> None:
        self.command = self.decision.default
        self.open = hexes_to_note(self.view, self.kind)

    def with_hex(self, hex_: Hex) -> Command:
        """The command after a click on this hex."""
        raise NotImplementedError

    @property
    def markers(self) -> HouseState:
        """Of the command alone."""
        match command := self.command:
            case MineIce():
                return HouseState(mine=Mine(command.hex, command.least))
            case LayWire():
                return HouseState(hidden_wire=command.hexes)
            case PlaceTeeth():
                return HouseState(teeth=command.hex)
        assert isinstance(command, PlanBarrages)
        return HouseState(barrages=command.shots)

    @property
    def focus(self) -> Sequence[Hex]:
        mine, wire, teeth = self.markers.mine, self.markers.hidden_wire, self.markers.teeth
        aims = [shot.target for shot in self.markers.barrages]
        return list(dict.fromkeys(filter(None, (mine and mine.hex, *wire, teeth, *aims))))

    def candidates(self) -> Sequence[Hex]:
        return self.focus

    def footer(self) -> Sequence[Choice]:
        return (self.choice(self.confirm, self.command, True),)

    def sheet(self, column: Column) -> None:
        column.heading(self.title, "house rule", theme.HEADING)
        column.text(", ".join(map(describe_hex, self.focus)), weight="semibold")
        hint(column, self.help)

    def under(self, surface: Surface) -> None:
        if self.open != self.view.config.hexes:
            self.light(surface, self.open)
        draw_house_ground(surface, self.marks, self.markers, self.view.config.hexes)

    def over(self, surface: Surface, hover: Hex | None) -> None:
        for hex_ in self.focus:
            self.marks.ring(surface, hex_, PICKED, 0.1)
        draw_house_labels(surface, self.marks, self.markers, self.view)

    def tip(self, hover: Hex) -> str:
        return (
            "" if hover in self.focus else self.why_not(self.with_hex(hover)) or "Click to choose this hex."
        )

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if why := self.why_not(command := self.with_hex(hex_)):
            self.refuse(why)
        else:
            self.command = command


class MineMode(_NoteMode):
    kind, title = "mine", "Mined ice"
    help = (
        "Click a lit hex. The charge goes off, unless a 1 is rolled, when a large enough Soviet stack enters "
        "while one of your units can see the hex. The Soviets are not told where it is (H1)."
    )
    command: MineIce

    def with_hex(self, hex_: Hex) -> Command:
        return MineIce(hex_, self.command.least)

    def _set_least(self, least: int) -> None:
        self.command = MineIce(self.command.hex, least)

    def sheet(self, column: Column) -> None:
        super().sheet(column)
        column.heading("Fewest units worth the charge")
        counts = {least: str(least) for least in LEAST_UNITS}
        w.segmented(column.ui, column.row(30), counts, self.command.least, self._set_least)
        if not spotter_hexes(self.view, self.side, self.command.hex):
            unseen = f"In this light, none of your units can see {hex_name(self.command.hex)} (10.5)."
            column.text(unseen, theme.ACCENT, theme.SMALL + 1)


class WireMode(_NoteMode):
    kind, title, confirm = "wire", "Wire under the drifts", "Note them"
    help = (
        "Click lit hexes: each takes the place of the one chosen longest ago. A Soviet stack that enters "
        "wire halts, and cannot Assault. The Soviets are not told where it is (H2)."
    )
    command: LayWire

    def with_hex(self, hex_: Hex) -> Command:
        others = [h for h in self.command.hexes if h != hex_]
        return LayWire((*others, hex_)[-len(self.command.hexes) :])


class TeethMode(_NoteMode):
    kind, title, confirm = "teeth", "Dragon's teeth", "Place them"
    help = "Click a lit hex. The armored car cannot enter it; a tank that does halts, and may stick (H2)."

    def with_hex(self, hex_: Hex) -> Command:
        return PlaceTeeth(hex_)


class BarrageMode(_NoteMode):
    kind, title, confirm = "barrages", "Planned barrages", "Note them"
    help = (
        "Click any hex to aim the ticked batteries there. Through the Soviet turn and your next, each fires "
        "only at its hex or next to it, and needs no spotter. The Soviets are not told where (H8)."
    )
    command: PlanBarrages

    def begin(self, previous: Mode | None) -> None:
        super().begin(previous)
        self.pick(shot.unit for shot in self.command.shots)

    def with_hex(self, hex_: Hex) -> Command:
        return PlanBarrages(
            tuple(Shot(s.unit, hex_) if s.unit in self.picked else s for s in self.command.shots)
        )

    def sheet(self, column: Column) -> None:
        super().sheet(column)
        for place, shot in enumerate(self.command.shots):
            self.unit_row(column, place, self.view.units[shot.unit], f"on {hex_name(shot.target)}")

    def click(self, hex_: Hex, shift: bool = False) -> None:
        if self.picked:
            super().click(hex_)
        else:
            self.refuse("Tick the batteries to aim at this hex (H8)")


NOTE_MODES: dict[str, type[Mode]] = {m.kind: m for m in (MineMode, WireMode, TeethMode, BarrageMode)}

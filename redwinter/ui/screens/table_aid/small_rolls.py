"""The pages for ranged fire, AT fire, Recovery and the cold."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from redwinter.charts.rolls import PreparedRoll
from redwinter.charts.situations import AntiTankAtTable, ColdAtTable, FireAtTable, RecoveryAtTable
from redwinter.engine.queries.charts import TURNS
from redwinter.engine.queries.counters import COUNTERS, Side
from redwinter.engine.queries.fire import ANTI_TANK_GUNS
from redwinter.ui import widgets as w
from redwinter.ui.screens.table_aid.counters import counter_rows, open_picker
from redwinter.ui.screens.table_aid.fights import MORALE_CHOICES, SIDE_CHOICES, RedWinterPage
from redwinter.ui.screens.table_aid.form import AidForm, Tick
from redwinter.ui.widgets import cut

_RAS: Final = "Ranged strength"
_WEAPONS: Final = {
    "infantry": "Rifles",
    "mg": "MG",
    "tank": "Armor",
    "mortar": "Mortar",
    "infantry_gun": "IG",
    "artillery": "Artillery",
}
_SPOTTERS: Final = {"itself": "Itself", "adjacent": "Adjacent", "distant": "Distant"}
_LIGHTS: Final = {"day": "Day", "dawn": "Dawn", "fog": "Fog", "dusk": "Dusk", "night": "Night"}
_FRICTION: Final = {None: "No", "move": "Move", "retreat": "Retreat", "advance": "Advance"}
_ARMOR: Final = [counter.id for counter in COUNTERS.values() if counter.is_armor]
_DAYS: Final = {turn.day: str(turn.day) for turn in TURNS.values()}


class FirePage(RedWinterPage):
    title = "Ranged fire"
    wanted = "Type the firer's ranged strength (RAS), or pick its counter."

    def clear(self) -> None:
        super().clear()
        self.fire = FireAtTable()

    @property
    def boxes(self) -> Sequence[str]:
        return () if self.fire.counters else (_RAS,)

    def prepare(self) -> PreparedRoll | None:
        return self.fire.prepare(self.turn)

    def _choose_side(self, side: Side) -> None:
        if side != self.fire.side:
            self.fire.side, self.fire.counters, self.fire.feast = side, [], False

    def draw(self, form: AidForm) -> None:
        fire = self.fire
        form.choice("Who fires", SIDE_CHOICES, fire.side, self._choose_side, "S")
        row = form.labelled(_RAS, 34)
        room = cut(row, "right", 116, 8)
        if fire.counters:
            self.typed, fire.typed = {}, None  # or a slip in the hidden box would bar the roll
        else:
            form.strength(row, _RAS, fire, "typed")
        pick = partial(
            open_picker, self, "The firer", fire.side, lambda c: c.ras is not None, fire.counters, one=True
        )
        w.button(form.ui, room, "Counters", pick, hotkey="Q")
        counter_rows(form, fire.counters, ("reduced", "lmg"))
        if not fire.counters:
            form.field("Weapon", _WEAPONS, fire, "kind", "W")
        if fire.unit.counter.is_indirect:
            spotters = {spotter: _SPOTTERS[spotter] for spotter in fire.spotters}
            form.choice("Spotter", spotters, fire.spotted_by, partial(self.set, fire, "spotter"), "R")
        else:
            form.field("Range", {hexes: str(hexes) for hexes in range(1, 5)}, fire, "distance", "R")
        form.field("Light", _LIGHTS, self.turn, "light", "N")
        form.field("Friction Fire", _FRICTION, fire, "friction", "F")
        form.heading("The target's hex")
        aimed = not fire.friction
        if aimed:
            form.field("Companies", {count: str(count) for count in range(4)}, fire, "companies", "C")
        form.ticks(
            Tick("On the ice", fire, "lake", "L"),
            Tick("Dug-In", fire, "dug_in", "D", "Not for defensive support at an attacker (14.3).")
            if aimed
            else None,
            Tick("Captured kitchen", fire, "feast", "K", "With the optional rule (20.8).")
            if aimed and fire.side == "finnish"
            else None,
        )


class AntiTankPage(RedWinterPage):
    title = "AT fire"

    def clear(self) -> None:
        super().clear()
        self.shot = AntiTankAtTable(ANTI_TANK_GUNS[0], _ARMOR[0])

    def prepare(self) -> PreparedRoll:
        return self.shot.prepare()

    def draw(self, form: AidForm) -> None:
        form.field("Gun", {id_: id_ for id_ in ANTI_TANK_GUNS}, self.shot, "gun", "G")
        form.field("Target", {id_: id_ for id_ in _ARMOR}, self.shot, "armor", "T")
        form.ticks(
            Tick("Adjacent", self.shot, "adjacent", "A"),
            Tick("It assaults the gun", self.shot, "assaulting", "U"),
        )
        form.hint("Roll once for each step of the gun. A hit costs the target a step (11.1).")


class RecoveryPage(RedWinterPage):
    title = "Recovery"

    def clear(self) -> None:
        super().clear()
        self.recovery = RecoveryAtTable()

    def prepare(self) -> PreparedRoll:
        return self.recovery.prepare(self.turn)

    def _choose_side(self, side: Side) -> None:
        if side != (recovery := self.recovery).side:
            recovery.side, recovery.pajari, recovery.kitchen = side, False, False

    def draw(self, form: AidForm) -> None:
        recovery, finns = self.recovery, self.recovery.side == "finnish"
        form.choice("Who recovers", SIDE_CHOICES, recovery.side, self._choose_side, "S")
        form.ticks(
            Tick("Far from the enemy", recovery, "far", "F", "4 or more hexes from every enemy (13.3)."),
            Tick("Out of supply", recovery, "out_of_supply", "O"),
            Tick("With Pajari", recovery, "pajari", "P") if finns else None,
            Tick("Field kitchen", recovery, "kitchen", "K", "A JR16 company with one (20.8).")
            if finns
            else None,
        )
        form.heading("The turn")
        form.ticks(Tick("Night", self.turn, "night", "N"))
        form.field("Morale bonus", MORALE_CHOICES, self.turn, "morale", "M")
        form.field("December", _DAYS, self.turn, "day", "D")


class ColdPage(RedWinterPage):
    title = "The cold"

    def clear(self) -> None:
        super().clear()
        self.cold = ColdAtTable()

    def prepare(self) -> PreparedRoll:
        return self.cold.prepare()

    def draw(self, form: AidForm) -> None:
        form.field("Who rolls", SIDE_CHOICES, self.cold, "side", "S")
        form.ticks(Tick("On the ice", self.cold, "lake", "L"))
        form.hint(
            "Roll for each Soviet hex with unsheltered units and each Finnish hex with Skulls (16.3), "
            "and for each raider on its own (16.4)."
        )

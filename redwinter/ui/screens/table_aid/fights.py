"""The pages for a Combat, an Assault and a Night Raid."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from redwinter.charts.rolling import amount_text
from redwinter.charts.rolls import PreparedRoll
from redwinter.charts.situations import FightAtTable, RaidAtTable, TurnAtTable
from redwinter.engine.queries.combat import only_defends, troop_facts
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Counter, Side
from redwinter.ui import theme
from redwinter.ui import widgets as w
from redwinter.ui.screens.table_aid.counters import counter_rows, open_picker
from redwinter.ui.screens.table_aid.form import AidForm, AidPage, Tick
from redwinter.ui.shared.context import AppContext
from redwinter.ui.widgets import cut

SIDE_CHOICES: Final = {side: PEOPLE[side] for side in SIDES}
MORALE_CHOICES: Final[dict[Side | None, str]] = {None: "Nobody", "soviet": "Soviets", "finnish": "Finns"}
_ATTACK, _DEFENCE, _HALVED = "Attack", "Defence", "Strength to halve"


class RedWinterPage(AidPage):
    """All of these share one `turn`."""

    def __init__(self, app: AppContext, turn: TurnAtTable) -> None:
        super().__init__(app)
        self.turn = turn
        self.clear()


class _StrengthsPage(RedWinterPage):
    wanted = "Type the attack's strength, Enter, and the defence's. Or pick the counters."
    fight: FightAtTable | RaidAtTable

    @property
    def boxes(self) -> Sequence[str]:
        sides = {_ATTACK: self.fight.attackers, _DEFENCE: self.fight.defenders}
        return [box for box, troops in sides.items() if not troops.counters]

    def _draw_strengths(self, form: AidForm, side: Side, night: bool) -> None:
        ui, column, attackers, defenders = form.ui, form.column, self.fight.attackers, self.fight.defenders
        roles = (
            (_ATTACK, side, attackers, _attacks, "Q"),
            (_DEFENCE, ENEMY[side], defenders, lambda counter: counter.is_combat_unit, "W"),
        )
        heads, cells = w.split(column.row(26), 2, 20), w.split(column.row(34), 2, 20)
        for (label, _, troops, *_), cell in zip(roles, cells, strict=True):
            form.strength(cell, label, troops, "typed")
        for (label, whose, troops, fits, hotkey), head in zip(roles, heads, strict=True):
            pick = partial(
                open_picker, self, f"{whose.title()} {label.lower()}", whose, fits, troops.counters
            )
            w.button(ui, cut(head, "right", 116), "Counters", pick, hotkey=hotkey, key=f"{label} counters")
            ui.text(head, label, theme.SIDE_TEXT[whose], weight="semibold")
        row = column.row(28)
        form.strength(cut(row, "right", 80, 8), _HALVED, attackers, "typed_hampered")
        ui.text(row, "More attack strength, from the ice or across a bridge", theme.MUTED, theme.SMALL + 1)
        if not defenders.counters:
            armor = ", and halve armor at night (8.2)" * night
            form.hint(f"In a typed defence, double MGs and Soviet AT guns (8.0){armor}.")
        apart = ("apart",) * (night and sum(p.counter.is_armor for p in attackers.counters) > 1)
        for label, troops, states in (
            (_ATTACK, attackers, ("hampered", *apart)),
            (_DEFENCE, defenders, ("retreated",)),
        ):
            if troops.counters:
                form.heading(f"{label}: these counters, and whatever is typed")
                counter_rows(form, troops.counters, ("reduced", *states, "lmg"))


def _attacks(counter: Counter) -> bool:
    return counter.is_combat_unit and not only_defends(counter)


class CombatPage(_StrengthsPage):
    title = "Combat"
    fight: FightAtTable
    _assault = False

    def clear(self) -> None:
        super().clear()
        self.fight = FightAtTable(self._assault)

    def prepare(self) -> PreparedRoll | None:
        return self.fight.prepare(self.turn)

    def _choose_side(self, side: Side) -> None:
        fight = self.fight
        if side != fight.side:
            fight.attackers.counters, fight.defenders.counters = [], []
            fight.side, fight.bonfire, fight.feast, fight.mixed = side, False, False, False

    def draw(self, form: AidForm) -> None:
        fight, turn = self.fight, self.turn
        form.choice("Attackers", SIDE_CHOICES, fight.side, self._choose_side, "S")
        self._draw_strengths(form, fight.side, turn.night)
        finns = fight.side == "finnish"
        picked = [p.unit() for p in (*fight.attackers.counters, *fight.defenders.counters)]
        armor = troop_facts([unit for unit in picked if unit.side == "soviet"]).armor
        infantry = troop_facts([unit for unit in picked if unit.side == "finnish"]).infantry
        form.heading("The fight")
        form.ticks(
            Tick(
                "All attack from the ice", fight, "from_lake", "I", "Every attacker is on a lake hex (8.2)."
            ),
            Tick(
                "All across a bridge",
                fight,
                "all_hampered",
                "B",
                "Or some are, and the rest on the ice (8.2).",
            ),
            Tick("Pajari", fight, "pajari", "P", "He is with the Finns in the fight (12.3)."),
            Tick("Armor", fight, "armor", "A", "Armor adds its strength, to attack or defence (8.3).", armor),
            Tick("Finnish infantry", fight, "infantry", "G", "It takes part, on either side (9.2).", infantry)
            if fight.assault
            else Tick(
                "Concentric", fight, "concentric", "C", "From two opposite or three alternate hexes (8.3)."
            ),
            None
            if finns
            else Tick("Mixed regiments", fight, "mixed", "R", "With the optional rule (20.10)."),
        )
        if not fight.assault:
            row, change = form.column.row(28), partial(self.set, fight, "suppression")
            shown = amount_text("roll", fight.suppression)
            form.number(row, "Suppression", fight.suppression, (-9, 9), change, "U", shown)
            form.ui.text(row, "Suppressed results, net for the attacker")
        form.heading("The defender's hex")
        form.ticks(
            Tick("On the ice", fight, "lake", "L"),
            Tick("Dug-In", fight, "dug_in", "D"),
            Tick("The Hotel", fight, "hotel", "H", "Only while infantry or an MG defends it (5.2.5)."),
            Tick("Bonfire", fight, "bonfire", "F") if finns else None,
            Tick("Captured kitchen", fight, "feast", "K", "With the optional rule (20.8).")
            if finns
            else None,
        )
        form.heading("The turn")
        form.ticks(
            Tick("Night", turn, "night", "N", "It halves the armor that you pick (8.2)."),
            Tick("Change of stance", turn, "stance", "T", "The turn after the Finns declare it (17.1)."),
            Tick("Soviet collapse", turn, "collapsed", "O", "Their morale has collapsed (17.0.4).")
            if finns
            else None,
        )
        form.field("Morale bonus", MORALE_CHOICES, turn, "morale", "M")
        form.heading("House rules, no part of the printed game")
        terror = "Until armor has lost a step, and not against an AT gun, which a typed defence cannot show."
        form.ticks(
            Tick("H5 Foxholes and forests", turn, "foxholes", "V")
            if finns
            else Tick("H6 Tank terror", turn, "tank_terror", "V", terror),
            Tick("In roadless forest", fight, "roadless_forest", "Y") if finns and turn.foxholes else None,
        )


class AssaultPage(CombatPage):
    title = "Assault"
    _assault = True


class RaidPage(_StrengthsPage):
    title = "Night Raid"
    fight: RaidAtTable

    def clear(self) -> None:
        super().clear()
        self.fight = RaidAtTable()

    def prepare(self) -> PreparedRoll | None:
        return self.fight.prepare()

    def draw(self, form: AidForm) -> None:
        raid = self.fight
        self._draw_strengths(form, "finnish", night=True)
        form.heading("The raid")
        form.ticks(
            Tick("First of the game", raid, "first", "G"),
            Tick("Pajari", raid, "pajari", "P"),
            Tick("Bonfire in the target", raid, "bonfire", "F"),
            Tick("Short routes", raid, "short", "R", "Every raider's route costs 7 MP or less (16.4)."),
            Tick("Open ground", raid, "open_ground", "O", "Every route is on road, lake or village (16.4)."),
            Tick(
                "All are halved", raid, "all_hampered", "B", "Every route ends on ice or at a bridge (16.4)."
            ),
        )
        form.hint(
            "Roll one die for the raid, then two for its fight. Every loss is a step. "
            "Lost or not, each raider then rolls for the cold (16.4)."
        )

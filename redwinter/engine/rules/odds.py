"""8.2 Strengths and odds, and 8.3 shifts, on plain facts. `combat` gathers those from a position."""

from collections.abc import Collection, Sequence
from typing import Final, NamedTuple

from redwinter.engine.board.charts import CHARTS, TWO_DICE
from redwinter.engine.board.counters import ENEMY, Counter, Side
from redwinter.engine.board.hexes import COMPASS, Hex
from redwinter.engine.board.plain import shared
from redwinter.engine.board.terrain import LAKE, is_bridge
from redwinter.engine.rules import coordination, foxholes, tank_terror
from redwinter.engine.state import Factor, Odds, Unit, total_of

COMBAT_COLUMNS: Final = CHARTS.combat.columns
_factor: Final = shared(Factor)
_EVEN: Final = COMBAT_COLUMNS.index("1:1")


class TurnFacts(NamedTuple):
    """What holds for every fight of a turn."""

    night: bool = False
    morale: Side | None = None
    stance: bool = False
    """This is the turn of the Finnish change of stance."""
    collapsed: bool = False
    coordination: bool = False
    """20.10 is in use."""
    foxholes: bool = False
    """H5 is in use."""
    tank_terror: bool = False
    """H6 is in use, and no armor has lost a step."""


class HexFacts(NamedTuple):
    """The defender's hex."""

    lake: bool = False
    hotel: bool = False
    dug_in: bool = False
    bonfire: bool = False
    feast: bool = False
    roadless_forest: bool = False


class TroopFacts(NamedTuple):
    """All that the shifts ask about one side's units in a fight."""

    pajari: bool = False
    armor: bool = False
    infantry: bool = False
    mg: bool = False
    only_armor: bool = False
    mixed_regiments: bool = False
    at_gun: bool = False


class FightFacts(NamedTuple):
    """A Combat or Assault by `side`, apart from the strengths."""

    side: Side
    attackers: TroopFacts
    defenders: TroopFacts
    hex: HexFacts = HexFacts()
    turn: TurnFacts = TurnFacts()
    assault: bool = False
    from_lake: bool = False
    """Every attacker is on the ice."""
    concentric: bool = False
    suppression: int = 0
    """Net Suppressed results for the attacker."""

    @property
    def all_on_lake(self) -> bool:
        """Then nobody is halved (8.2)."""
        return self.from_lake and self.hex.lake

    @property
    def spares_a_loss(self) -> bool:
        return hotel_spares_a_loss(self.hex, self.defenders)


def troop_facts(units: Sequence[Unit]) -> TroopFacts:
    kinds, armor, infantry = set(), set(), False
    for unit in units:
        kinds.add(unit.counter.kind)
        infantry |= unit.counter.is_infantry
        if unit.counter.is_combat_unit:
            armor.add(unit.counter.is_armor)
    return TroopFacts(
        "leader" in kinds and is_led(units),
        True in armor and any(u.counter.is_armor for u in _adding_strength(units)),
        infantry,
        "mg" in kinds,
        False not in armor,
        len(units) > 1 and coordination.is_mixed(units),
        "at_gun" in kinds,
    )


def is_led(units: Sequence[Unit]) -> bool:
    """Pajari is among these units, with a Finnish combat unit still beside him."""
    hexes = [u.hex for u in units if u.counter.kind == "leader"]
    return bool(hexes) and any(u.hex in hexes and u.counter.is_combat_unit for u in units)


def hotel_spares_a_loss(hex_: HexFacts, defenders: TroopFacts) -> bool:
    """Infantry or MGs in the Hotel ignore their first loss (5.2.5)."""
    return hex_.hotel and (defenders.infantry or defenders.mg)


def only_defends(counter: Counter) -> bool:
    return counter.kind in ("mortar", "field_kitchen")


def is_hampered(origin: Hex, target: Hex) -> bool:
    """An attack from the ice or across a bridge (8.2)."""
    return origin in LAKE or is_bridge(origin, target)


def halved(strength: int) -> int:
    """Rounded up (8.2, 8.5.2.3)."""
    return strength - strength // 2


def is_concentric(origins: Collection[Hex], target: Hex) -> bool:
    """From two opposite hexes, or from three alternate ones (8.3)."""
    held = [h in origins for h in COMPASS[target]]
    return any(held[i] and held[i + 3] for i in range(3)) or all(held[0::2]) or all(held[1::2])


def attack_factors(units: Sequence[Unit], hampered: Collection[str], night: bool) -> list[Factor]:
    """Night halves each stack's armor first; then the units named as `hampered` are halved together.

    Units are one stack if they have the same `hex`, which may be NOWHERE.
    """
    factors = [_factor(u.id, u.cs, "8.0", "unit") for u in units]
    strength = sum(u.cs for u in units if u.id in hampered) if hampered else 0
    for hex_ in dict.fromkeys(u.hex for u in units if u.counter.is_armor) if night else ():
        stack = [u for u in units if u.hex == hex_]
        factors += (dark := _armor_at_night(stack))
        strength += sum(f.value for f in dark if stack[0].id in hampered)
    if lost := strength - halved(strength):
        factors.append(_factor("from the ice or across a bridge", -lost, "8.2", "hampered"))
    return factors


def defence_factors(defenders: Sequence[Unit], night: bool) -> list[Factor]:
    units = _adding_strength(defenders)
    factors = [
        _factor(f"{u.id}, doubled", 2 * u.cs, "8.0", "unit_doubled")
        if u.counter.kind == "mg" or (u.counter.kind == "at_gun" and u.side == "soviet")
        else _factor(u.id, u.cs, "8.0", "unit")
        for u in units
    ]
    if night:
        factors += _armor_at_night(units)
    total = total_of(factors)
    if total > 1 and "retreated" in units[0].marks:
        factors.append(_factor("retreated already", halved(total) - total, "8.5.2.3", "retreated"))
    return factors


def _adding_strength(defenders: Sequence[Unit]) -> list[Unit]:
    """Units that retreated earlier in the phase add nothing, unless they are alone (8.5.2.3)."""
    units = [u for u in defenders if u.counter.is_combat_unit]
    return [u for u in units if "retreated" not in u.marks] or units


def _armor_at_night(stack: Sequence[Unit]) -> list[Factor]:
    armor = sum(u.cs for u in stack if u.counter.is_armor)
    return [_factor("armor at night", armor // 2 - armor, "8.2", "armor_at_night")] if armor else []


def shift_factors(fight: FightFacts) -> list[Factor]:
    """Positive toward the attacker."""
    side, attackers, defenders, hex_, turn, assault, _, concentric, suppression = fight
    shifts: list[Factor] = []

    def favour(whom: Side, label: str, key: str, rule: str = "8.3") -> None:
        columns = CHARTS.shifts[key]
        shifts.append(_factor(label, columns if whom == side else -columns, rule, key))

    if suppression:
        shifts.append(_factor("Suppression", suppression_shift(suppression), "10.4", "suppression"))
    if concentric and not assault:
        favour(side, "Concentric attack", "concentric")
    if fight.all_on_lake:
        favour("finnish", "Both sides on the ice", "all_on_lake")
    elif hex_.lake:
        key = "soviets_attack_lake" if side == "soviet" else "finns_attack_lake"
        favour(side, "Defender on the ice", key)
    if attackers.pajari or defenders.pajari:
        favour("finnish", "Pajari", "pajari", "12.3")
    if hex_.dug_in:
        favour(ENEMY[side], "Dug-In", "dug_in", "14.3")
    if turn.morale:
        favour(turn.morale, f"{turn.morale.title()} morale", "morale_in_assault" if assault else "morale")
    if attackers.armor or defenders.armor:
        favour("soviet", "Armor", "armor")
    if turn.stance:
        favour("finnish", "Change of stance", "stance", "17.1")
    if hex_.bonfire:
        favour(side, "Bonfire", "bonfire", "16.2")
    if turn.collapsed and side == "finnish" and not defenders.only_armor:
        favour(side, "Soviet collapse", "collapse", "17.0.4")
    if turn.coordination and attackers.mixed_regiments:
        favour("finnish", "Mixed regiments", "mixed_regiments", "20.10")
    if hex_.feast:
        favour(side, "Captured kitchen", "kitchen", "20.8")
    if assault and not hex_.lake and (attackers if side == "finnish" else defenders).infantry:
        favour("finnish", "Finnish submachine guns", "submachine_guns", "9.2")
    if turn.foxholes and side == "finnish":
        shifts += foxholes.shifts_against_soviets(hex_.dug_in, hex_.roadless_forest)
    if turn.tank_terror and attackers.armor and not defenders.at_gun:
        shifts.append(tank_terror.TERROR_SHIFT)
    return shifts


def suppression_shift(suppression: int) -> int:
    """For the net Suppressed results (10.4)."""
    cap = CHARTS.shifts["suppression_cap"]
    return max(-cap, min(cap, suppression))


def ratio_column(attack: int, defence: int) -> int:
    """Where these strengths fall in COMBAT_COLUMNS, rounded toward the defender. It may be off the table."""
    return _EVEN + (attack // defence - 1 if attack >= defence else 1 + -defence // attack)


def shifted_column(attack: int, defence: int, shift: int) -> str:
    """Shift the true ratio, and only then limit it to the table (8.2, 8.3.1)."""
    last = len(COMBAT_COLUMNS) - 1
    return COMBAT_COLUMNS[max(0, min(last, ratio_column(attack, defence) + shift)) if defence else last]


def odds_from(
    attack: Sequence[Factor], defence: Sequence[Factor], shifts: Sequence[Factor], hotel: bool = False
) -> Odds | None:
    """None if the attackers have no strength."""
    a, d = total_of(attack), total_of(defence)
    if not a:
        return None
    column = shifted_column(a, d, total_of(shifts))
    if not d:
        return Odds(tuple(attack), tuple(defence), (), column, column, hotel)
    steps = ratio_column(a, d) - _EVEN
    ratio = f"{steps + 1}:1" if steps >= 0 else f"1:{1 - steps}"
    return Odds(tuple(attack), tuple(defence), tuple(shifts), ratio, column, hotel)


def fight_odds(
    fight: FightFacts, attackers: Sequence[Unit], defenders: Sequence[Unit], hampered: Collection[str] = ()
) -> Odds | None:
    """None if the attackers have no strength. `hampered` names those on the ice or across a bridge."""
    fighters, night = [u for u in attackers if u.counter.is_combat_unit], fight.turn.night
    attack = attack_factors(fighters, () if fight.all_on_lake else hampered, night)
    return odds_from(attack, defence_factors(defenders, night), shift_factors(fight), fight.spares_a_loss)


def combat_result(column: str, total: int) -> tuple[int, int]:
    """The attacker's and the defender's losses, as printed."""
    return CHARTS.combat.results[total][COMBAT_COLUMNS.index(column)]


def losses_owed(odds: Odds, total: int) -> tuple[int, int]:
    """The printed result, less the loss that the Hotel's defenders ignore (5.2.5)."""
    attacker, defender = combat_result(odds.column, total)
    return attacker, max(0, defender - odds.hotel)


def result_chances(odds: Odds) -> dict[tuple[int, int], float]:
    """Of each pair of losses owed by attacker and defender, the Hotel allowed for."""
    ways: dict[tuple[int, int], int] = {}
    for total, count in TWO_DICE.items():
        owed = losses_owed(odds, total)
        ways[owed] = ways.get(owed, 0) + count
    return {owed: count / 36 for owed, count in ways.items()}

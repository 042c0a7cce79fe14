"""8 Combat: who may attack, the odds and the shifts. Assaults (9.2) and raids (16.4) use the same table."""

from collections.abc import Collection, Sequence
from typing import Final

from redwinter.engine.board.charts import CHARTS
from redwinter.engine.board.counters import ENEMY, PAJARI, Side
from redwinter.engine.board.hexes import COMPASS, NEIGHBOURS, Hex, hex_name
from redwinter.engine.board.terrain import HOTEL, LAKE, is_bridge
from redwinter.engine.options import COORDINATION
from redwinter.engine.refusal import Refusal
from redwinter.engine.rules import coordination, kitchens
from redwinter.engine.rules.fire import may_engage, may_take_part
from redwinter.engine.rules.morale import any_demoralized, is_demoralized, morale_holder
from redwinter.engine.state import Factor, FightKind, Odds, State, Unit

COMBAT_COLUMNS: Final = CHARTS.combat.columns
_EVEN: Final = COMBAT_COLUMNS.index("1:1")
_SHIFTS: Final = CHARTS.shifts


def may_attack_hex(state: State, target: Hex) -> Refusal | None:
    if target in state.fought:
        return Refusal("8.0", f"{hex_name(target)} has already been attacked this phase.")
    if target in state.shelled:
        return Refusal("10.4", f"{hex_name(target)} has been fired on this phase, which rules out a Combat.")
    return may_engage(state, target)


def may_attack(state: State, unit: Unit, target: Hex) -> Refusal | None:
    if target not in NEIGHBOURS[unit.hex]:
        return Refusal("8.0", f"{unit.id} is not next to {hex_name(target)}.")
    if unit.counter.kind == "leader":
        return Refusal("12.3", "Pajari has no strength; he joins any attack from his hex by himself.")
    if unit.counter.kind in ("mortar", "field_kitchen"):
        return Refusal("8.0", f"{unit.id} only defends.")
    if "attacked" in unit.marks:
        return Refusal("8.0", f"{unit.id} has already attacked this phase.")
    if "fired" in unit.marks:
        return Refusal("10.0", f"{unit.id} has fired this phase, so it cannot attack.")
    if is_demoralized(state, unit):
        return Refusal("17.0.4", "Soviet morale has collapsed: only armor may still attack.")
    return may_take_part(state, unit)


def possible_attackers(state: State, target: Hex) -> list[Unit]:
    friends = state.stacks[state.phasing]
    near = [state.units[id_] for h in NEIGHBOURS[target] if h in friends for id_ in friends[h]]
    return [unit for unit in near if not may_attack(state, unit, target)]


def with_pajari(state: State, attackers: Sequence[Unit]) -> list[Unit]:
    """He takes part in every Combat with an attacker in his hex, named or not (8.3)."""
    fighters = [unit for unit in attackers if unit.id != PAJARI]
    here = state.pajari_hex
    return [*fighters, state.units[PAJARI]] if any(unit.hex == here for unit in fighters) else fighters


def may_attack_with(state: State, units: Sequence[Unit], target: Hex) -> Refusal | None:
    for unit in units:
        if refusal := may_attack(state, unit, target):
            goes_along = unit.id == PAJARI and unit in with_pajari(state, units)
            if not goes_along:
                return refusal
    return None


def odds(
    state: State, kind: FightKind, attackers: Sequence[Unit], target: Hex, suppression: int = 0
) -> Odds | None:
    """The column of a Combat or Assault by these units where they stand; None if they have no strength."""
    defenders = state.units_at(target)
    fighters = [u for u in attackers if u.counter.is_combat_unit]
    all_on_lake = target in LAKE and all(u.hex in LAKE for u in fighters)
    halved = [u.id for u in fighters if not all_on_lake and (u.hex in LAKE or is_bridge(u.hex, target))]
    shifts = _shifts(state, kind, attackers, defenders, target, suppression, all_on_lake) if fighters else []
    hotel = target == HOTEL and any(u.counter.is_infantry or u.counter.kind == "mg" for u in defenders)
    return odds_from(attack_strength(state, fighters, halved), defence_strength(state, target), shifts, hotel)


def odds_from(
    attack: Sequence[Factor], defence: Sequence[Factor], shifts: Sequence[Factor], hotel: bool = False
) -> Odds | None:
    """Round toward the defender, shift the true ratio, and only then limit it to the table (8.2, 8.3.1)."""
    a, d = sum(f.value for f in attack), sum(f.value for f in defence)
    if not a:
        return None
    if not d:
        return Odds(tuple(attack), tuple(defence), (), COMBAT_COLUMNS[-1], COMBAT_COLUMNS[-1], hotel)
    steps = a // d - 1 if a >= d else 1 - -(-d // a)
    ratio = f"{steps + 1}:1" if steps >= 0 else f"1:{1 - steps}"
    column = max(0, min(len(COMBAT_COLUMNS) - 1, _EVEN + steps + sum(f.value for f in shifts)))
    return Odds(tuple(attack), tuple(defence), tuple(shifts), ratio, COMBAT_COLUMNS[column], hotel)


def combat_result(column: str, total: int) -> tuple[int, int]:
    """The attacker's and the defender's losses, as printed."""
    return CHARTS.combat.results[total][COMBAT_COLUMNS.index(column)]


def losses_owed(odds: Odds, total: int) -> tuple[int, int]:
    """The printed result, less the loss that the Hotel's defenders ignore (5.2.5)."""
    attacker, defender = combat_result(odds.column, total)
    return attacker, max(0, defender - odds.hotel)


def attack_strength(state: State, units: Sequence[Unit], halved: Collection[str]) -> list[Factor]:
    """Night halves each stack's armor first; then those on lake or across a bridge are halved together."""
    factors = [Factor(u.id, u.cs, "8.0") for u in units]
    hampered = sum(u.cs for u in units if u.id in halved)
    for hex_ in dict.fromkeys(u.hex for u in units if u.counter.is_armor):
        stack = [u for u in units if u.hex == hex_]
        factors += (dark := _armor_at_night(state, stack))
        hampered += sum(f.value for f in dark if stack[0].id in halved)
    if hampered > 1:
        factors.append(Factor("from the ice or across a bridge", -(hampered // 2), "8.2"))
    return factors


def defence_strength(state: State, target: Hex) -> list[Factor]:
    units = _adding_strength(state.combat_units_at(target))
    factors = [
        Factor(f"{u.id}, doubled", 2 * u.cs, "8.0")
        if u.counter.kind == "mg" or (u.counter.kind == "at_gun" and u.side == "soviet")
        else Factor(u.id, u.cs, "8.0")
        for u in units
    ]
    factors += _armor_at_night(state, units)
    total = sum(f.value for f in factors)
    if total > 1 and "retreated" in units[0].marks:
        factors.append(Factor("retreated already", -(total // 2), "8.5.2.3"))
    return factors


def _adding_strength(defenders: Sequence[Unit]) -> list[Unit]:
    """Units that retreated earlier in the phase add nothing, unless they are alone (8.5.2.3)."""
    units = [u for u in defenders if u.counter.is_combat_unit]
    return [u for u in units if "retreated" not in u.marks] or units


def _armor_at_night(state: State, stack: Sequence[Unit]) -> list[Factor]:
    armor = sum(u.cs for u in stack if u.counter.is_armor)
    return [Factor("armor at night", armor // 2 - armor, "8.2")] if armor and state.is_night else []


def is_concentric(origins: Collection[Hex], target: Hex) -> bool:
    """From two opposite hexes, or from three alternate ones (8.3)."""
    held = [h in origins for h in COMPASS[target]]
    return any(held[i] and held[i + 3] for i in range(3)) or all(held[0::2]) or all(held[1::2])


def _shifts(
    state: State,
    kind: FightKind,
    attackers: Sequence[Unit],
    defenders: Sequence[Unit],
    target: Hex,
    suppression: int,
    all_on_lake: bool,
) -> list[Factor]:
    side, assault = attackers[0].side, kind == "assault"
    everyone = [*attackers, *defenders]
    shifts: list[Factor] = []

    def favour(whom: Side, label: str, key: str, rule: str = "8.3") -> None:
        shifts.append(Factor(label, _SHIFTS[key] if whom == side else -_SHIFTS[key], rule, key))

    if suppression:
        cap = _SHIFTS["suppression_cap"]
        shifts.append(Factor("Suppression", max(-cap, min(cap, suppression)), "10.4"))
    if not assault and is_concentric([u.hex for u in attackers if u.counter.is_combat_unit], target):
        favour(side, "Concentric attack", "concentric")
    if all_on_lake:
        favour("finnish", "Both sides on the ice", "all_on_lake")
    elif target in LAKE:
        favour(
            side, "Defender on the ice", "soviets_attack_lake" if side == "soviet" else "finns_attack_lake"
        )
    if is_led(everyone):
        favour("finnish", "Pajari", "pajari", "12.3")
    if state.is_dug_in(target):
        favour(ENEMY[side], "Dug-In", "dug_in", "14.3")
    if holder := morale_holder(state):
        favour(holder, f"{holder.title()} morale", "morale_in_assault" if assault else "morale")
    if any(u.counter.is_armor for u in (*attackers, *_adding_strength(defenders))):
        favour("soviet", "Armor", "armor")
    if state.stance_turn == state.turn:
        favour("finnish", "Change of stance", "stance", "17.1")
    if target in state.bonfires:
        favour(side, "Bonfire", "bonfire", "16.2")
    if any_demoralized(state, defenders):
        favour(side, "Soviet collapse", "collapse", "17.0.4")
    if state.uses(COORDINATION) and coordination.is_mixed(attackers):
        favour("finnish", "Mixed regiments", "mixed_regiments", "20.10")
    if kitchens.is_feast(state, target):
        favour(side, "Captured kitchen", "kitchen", "20.8")
    if (
        assault
        and target not in LAKE
        and any(u.side == "finnish" and u.counter.is_infantry for u in everyone)
    ):
        favour("finnish", "Finnish submachine guns", "submachine_guns", "9.2")
    return shifts


def is_led(units: Sequence[Unit]) -> bool:
    """Pajari is among these units, with a Finnish combat unit still beside him."""
    hexes = [u.hex for u in units if u.counter.kind == "leader"]
    return any(u.hex in hexes and u.counter.is_combat_unit for u in units)

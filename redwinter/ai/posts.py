"""A stack in a hex, and all of its worth that does not depend on our other stacks."""

from collections.abc import Mapping
from random import Random
from typing import Final

from redwinter.ai.danger import Danger, Threat
from redwinter.ai.fights import SHIFTS, Force, Piece
from redwinter.ai.gunnery import BY_THE_ICE, direct_bonus, shot
from redwinter.ai.masks import BIT, FAR, mask_of, spread
from redwinter.ai.offence import Offence
from redwinter.ai.roster import standing
from redwinter.ai.strategy import Strategy
from redwinter.engine.queries.actions import (
    finishes_digging,
    may_build_bonfire,
    may_dig,
    may_recover,
    sub_zero_modifiers,
)
from redwinter.engine.queries.board import LAKE, NEIGHBOURS, Hex, distance
from redwinter.engine.queries.chances import pass_chance, recovery_chance
from redwinter.engine.queries.charts import CHARTS
from redwinter.engine.queries.fire import seen_from
from redwinter.engine.queries.movement import is_within_limit, load_of
from redwinter.engine.queries.position import State, Unit

Storms = Mapping[str, Mapping[Hex, list[Hex]]]
"""For each unit and each hex that it can move to, the hexes that it could then Assault."""

_LATER: Final = 0.6
"""The part of a gain that counts if it can be had only next turn."""
_OVERRUN: Final = 0.08
"""The chance that a mortar within 2 hexes of the enemy is left behind when the line gives way."""
_FUSS: Final = 0.02
"""No unit moves for less."""
_PIP: Final = 1 / 6


class Post:
    __slots__ = (
        "bit", "dug_in", "fighters", "force", "hex", "hold", "ids", "near", "parties", "prizes", "shift",
        "support", "targets", "threats", "value",
    )  # fmt: skip

    def __init__(self, hex_: Hex, ids: tuple[str, ...], force: Force) -> None:
        self.hex, self.ids, self.force = hex_, ids, force
        self.value = self.hold = 0.0
        self.bit = self.prizes = self.shift = 0
        self.dug_in = False
        self.near: list[int] = []
        self.threats: dict[tuple[int, ...], Threat] = {}
        self.targets: list[Hex] = []
        self.fighters = force
        self.parties: list[tuple[Hex, Force]] = []
        """Each Assault that some of the units could make together: its target and its party."""
        self.support: dict[Hex, float] = {}
        """Expected Suppressed results on each enemy hex that it can fire at."""


class Survey:
    """Makes posts. `storms` is given in our Action phase, when attacks and actions are still to come."""

    def __init__(self, view: State, strategy: Strategy, rng: Random, storms: Storms | None = None) -> None:
        self.view, self.strategy, self._rng = view, strategy, rng
        self.danger, self.offence = Danger(view, strategy), Offence(view, strategy)
        self._stakes, self._style, self._storms = strategy.stakes, strategy.style, storms
        self._enemies, self._zone = view.stacks[strategy.enemy], view.zones[strategy.enemy]
        self._close = spread(spread(mask_of(self._enemies)))
        self.watched = spread(self._close)
        """The hexes within 3 of an enemy."""
        self._posts: dict[tuple[Hex, tuple[str, ...]], Post | None] = {}
        self._forces: dict[tuple[str, ...], Force] = {}
        self._pieces: dict[str, Piece] = {}
        self._alone: dict[tuple[str, Hex], tuple[float, dict[Hex, float]]] = {}
        self._recovery: dict[str, float] = {}
        self._errors: dict[Hex, float] = {}
        self._aimed: dict[tuple[Hex, int, int, bool], tuple[float, dict[Hex, float]]] = {}

    def piece(self, id_: str) -> Piece:
        if id_ not in self._pieces:
            self._pieces[id_] = Piece(self.view, self._stakes, self.view.units[id_])
        return self._pieces[id_]

    def force(self, ids: tuple[str, ...]) -> Force:
        if ids not in self._forces:
            self._forces[ids] = Force([self.piece(id_) for id_ in ids])
        return self._forces[ids]

    def post(self, hex_: Hex, ids: tuple[str, ...]) -> Post | None:
        """None if the units, whose ids are sorted, do not fit into one hex. NOWHERE is off the map."""
        key = (hex_, ids)
        if key not in self._posts:
            fits = len(ids) <= 3 or not hex_ or is_within_limit(load_of(ids))
            self._posts[key] = self.crowd(hex_, ids) if fits else None
        return self._posts[key]

    def crowd(self, hex_: Hex, ids: tuple[str, ...]) -> Post:
        """A post, whether or not the units fit: a retreat may pass through a full hex."""
        force = self.force(ids)
        post = Post(hex_, ids, force)
        if not hex_:
            post.value = sum(self._off_the_map(p.unit) for p in force.pieces)
            return post
        for piece in force.pieces:
            value, support = self._alone.get((piece.id, hex_)) or self._judge_alone(piece, hex_)
            post.value += value
            for target, suppressions in support.items():
                post.support[target] = post.support.get(target, 0.0) + suppressions
        if not force.steps:
            post.value -= 1.0  # Pajari does nothing alone
            return post
        post.bit, post.near = BIT[hex_], self.danger.near(hex_)
        for number, prize in enumerate(self._stakes.prizes):
            if post.bit & prize.mask and any(prize.is_open_to(p.unit) for p in force.pieces):
                post.prizes |= 1 << number
        post.hold = self.holding(hex_)
        self._add_works(post)
        self._add_weather(post)
        if post.near and not force.has_infantry and (self.danger.has_morale or not force.has_armor):
            post.value -= self._style.unescorted * force.stand[-1] * self.danger.is_coming
        if force.is_led:
            post.value += sum(_PIP * self._restoring(p.unit, hex_) for p in force.pieces if p.unit.reduced)
        if self.danger.is_coming and post.near:
            indirect, direct = self.danger.guns.on(hex_, force.companies, post.dug_in)
            steps = direct.steps + indirect.steps * (0.6 if hex_ in LAKE else 0.2 * (hex_ in BY_THE_ICE))
            steps += self._style.movers * self.danger.guns.moving_up(hex_, force.companies, post.dug_in).steps
            post.value -= self._style.gunfire * force.shelled(steps)
        if self._storms is not None and self._zone[hex_]:
            self._add_attacks(post, self._storms)
        return post

    def may_storm(self, id_: str, start: Hex, target: Hex) -> bool:
        return self._storms is not None and target in self._storms.get(id_, {}).get(start, ())

    def holding(self, hex_: Hex) -> float:
        """What we lose if we are driven from the hex."""
        return self._stakes.holding(hex_) + min(3.0, self.strategy.block.get(hex_, 0.0))

    def trench_worth(self, hex_: Hex) -> float:
        """Of a finished Dug-In marker."""
        stakes = self._stakes
        wanted = hex_ in stakes.control or hex_ in self.strategy.block
        use = (
            1.0 if wanted and BIT[hex_] & self.watched else 0.5 if wanted or BIT[hex_] & self.watched else 0.0
        )
        return self._style.trench * use * stakes.answered + stakes.trenches[self.strategy.side].get(hex_, 0.0)

    def digging(self, unit: Unit) -> float:
        """What the unit would gain by digging where it stands."""
        if not (worth := self.trench_worth(unit.hex)) or may_dig(self.view, unit):
            return 0.0
        return worth * (0.7 if finishes_digging(self.view, unit) else 0.35 * (self._stakes.turns_left > 1))

    def recovering(self, unit: Unit) -> float:
        """What the unit would gain by a Recovery roll where it stands."""
        if not (unit.reduced and unit.hex) or may_recover(self.view, unit):
            return 0.0
        return self._recovery_chance(unit) * self._restoring(unit, unit.hex)

    def _restoring(self, unit: Unit, hex_: Hex) -> float:
        if self._zone[hex_] or not (unit.counter.is_company and self.piece(unit.id).attack):
            return 0.0
        return self._style.recovery * self._stakes.steps(unit._replace(reduced=False))[0]

    def _recovery_chance(self, unit: Unit) -> float:
        if unit.id not in self._recovery:
            here = unit._replace(hex=standing(unit))
            self._recovery[unit.id] = recovery_chance(self.view, here, with_pajari=False)
        return self._recovery[unit.id]

    def _stays(self, unit: Unit, hex_: Hex) -> bool:
        return self._storms is not None and unit.hex == hex_ and "acted" not in unit.marks

    def _off_the_map(self, unit: Unit) -> float:
        order = self.strategy.orders.of(unit)
        value = -order.pull * min(FAR / 2, order.distances[standing(unit)])
        if not unit.hex:
            return value - 1.0
        awards = sum(prize.worth for prize in self._stakes.exits if prize.is_open_to(unit))
        return value + awards - self._stakes.use(unit)

    def _judge_alone(self, piece: Piece, hex_: Hex) -> tuple[float, dict[Hex, float]]:
        unit, order, stakes = piece.unit, self.strategy.orders.of(piece.unit), self._stakes
        value = -order.pull * order.distances[hex_] * (stakes.turns_left > 1)
        if hex_ in LAKE and stakes.answered:
            value -= self._style.adrift * (1 if piece.assaults else 6)
        if not piece.attack and BIT[hex_] & self._close and stakes.answered:
            value -= _OVERRUN * sum(piece.steps)
        if self._style.blur and (BIT[hex_] & self.watched or self.danger.near(hex_)):
            # One error for all units and none in the rear, so stacks keep together and march straight.
            value += self._errors.setdefault(hex_, self._rng.gauss(0, self._style.blur))
        if hex_ != unit.hex:
            value -= _FUSS
        if unit.reduced and (worth := self._restoring(unit, hex_)):
            was_far, is_far = not BIT[standing(unit)] & self.watched, not BIT[hex_] & self.watched
            chance = max(0.0, self._recovery_chance(unit) + _PIP * (is_far - was_far))
            now = self.recovering(unit) if self._stays(unit, hex_) else 0.0
            value += now + _LATER * (worth - now) * (1 - (1 - chance) ** min(2, stakes.turns_left - 1))
        for prize in stakes.exits:
            if stakes.turns_left == 2 and prize.is_open_to(unit):
                value += _LATER * prize.worth * any(distance(hex_, h) <= 5 for h in prize.hexes)
        support: dict[Hex, float] = {}
        if unit.ras and self._storms is not None and (piece.is_armor or not self._zone[hex_]):
            key = (hex_, unit.ras, unit.counter.range, piece.is_armor)
            if key not in self._aimed:
                self._aimed[key] = self._aim(unit, hex_)
            fire, support = self._aimed[key]
            value += fire
        self._alone[unit.id, hex_] = found = (value, support)
        return found

    def _aim(self, unit: Unit, hex_: Hex) -> tuple[float, dict[Hex, float]]:
        """The worth of the unit's best shot from the hex, and its chance to suppress each target."""
        indirect, seen = unit.counter.is_indirect, seen_from(self.view, hex_)
        best, support = 0.0, {}
        for enemy in self._enemies if indirect or hex_ in BY_THE_ICE else ():
            if (indirect or enemy in seen) and 1 < (away := distance(hex_, enemy)) <= unit.counter.range:
                target = self.offence.target(enemy)
                bonus = self.offence.guns.cover(enemy, target.force.companies, target.dug_in, indirect)
                if not indirect:
                    bonus += direct_bonus(unit, away)
                else:
                    spots = CHARTS.fire.modifiers[f"{unit.counter.kind}_spots"] * (enemy in seen)
                    bonus += (unit.ras or 0) + spots
                support[enemy], steps = shot(bonus)
                best = max(best, steps * target.step + 0.25 * indirect)
        return best, support

    def _add_works(self, post: Post) -> None:
        hex_, works = post.hex, self.view.dug_in_markers.get(post.hex)
        if hex_ in LAKE or not ((worth := self.trench_worth(hex_)) or works):
            return
        if works and works.finished:
            post.dug_in = True
            post.value += worth
            post.hold += worth
        else:
            stayers = [p.unit for p in post.force.pieces if self._stays(p.unit, hex_)]
            post.value += max([0.0, *(self.digging(u) - self.recovering(u) for u in stayers)])
            post.dug_in = any(self.digging(u) and finishes_digging(self.view, u) for u in stayers)
            if self._stakes.turns_left > 1:
                post.value += 0.3 * worth * bool(works)
                post.value += 0.3 * self._stakes.trenches[self.strategy.side].get(hex_, 0.0)
        post.shift -= SHIFTS["dug_in"] * post.dug_in

    def _add_weather(self, post: Post) -> None:
        """Soviets freeze by the hex, so they huddle at dusk and light Bonfires at night."""
        view, hex_ = self.view, post.hex
        if self.strategy.side != "soviet" or view.light not in ("dusk", "night"):
            return
        chance = 1 - pass_chance(CHARTS.sub_zero, sub_zero_modifiers("soviet", hex_))
        if not view.is_night:
            if self._stakes.turns_left > 1:
                is_fireless = post.bit & self.watched or hex_ in LAKE
                post.value -= self._style.dusk * chance * post.force.stand[1] * (1.0 if is_fireless else 0.4)
            return
        exposed = [p.steps[0] for p in post.force.pieces if not self._is_sheltered(p.unit, hex_)]
        post.value -= chance * min(exposed, default=0.0)
        post.shift += SHIFTS["bonfire"] * (not exposed)

    def _is_sheltered(self, unit: Unit, hex_: Hex) -> bool:
        if unit.hex != hex_:
            return False
        return "sheltered" in unit.marks or (
            self._stays(unit, hex_) and not may_build_bonfire(self.view, unit)
        )

    def _add_attacks(self, post: Post, storms: Storms) -> None:
        hex_, pieces = post.hex, post.force.pieces
        able = [p for p in pieces if (p.attack or p.is_leader) and not _is_tied(p.unit, hex_)]
        if not any(p.attack for p in able):
            return
        post.targets = [h for h in NEIGHBOURS[hex_] if h in self._enemies]
        post.fighters = self.force(tuple(p.id for p in able))
        parties: dict[tuple[Hex, Hex], list[str]] = {}
        for piece in pieces:
            for target in storms.get(piece.id, {}).get(hex_, ()):
                parties.setdefault((target, standing(piece.unit)), []).append(piece.id)
        forces = [(target, self.force(tuple(ids))) for (target, _), ids in parties.items()]
        post.parties = [(target, party) for target, party in forces if party.attack]


def _is_tied(unit: Unit, hex_: Hex) -> bool:
    """It could not attack from the hex in the coming Combat phase."""
    return bool(unit.marks & {"sheltered", "deserted"}) or ("garrison" in unit.marks and unit.hex != hex_)

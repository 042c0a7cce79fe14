"""The worth of a whole arrangement of our units."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final, NamedTuple

from redwinter.ai.attacks import PlannedAssault
from redwinter.ai.masks import BIT, Mask, mask_of, spread
from redwinter.ai.placements import Placement, PlacementScorer
from redwinter.ai.threats import EnemyReach, Threat
from redwinter.engine.queries.board import LAKE, Hex
from redwinter.engine.queries.scenarios import area

Layout = dict[Hex, Placement]


class PlannedAttack(NamedTuple):
    """All that we would do to one enemy hex."""

    gain: float
    gone: float
    target: Hex
    origins: list[Hex]
    starts: Mask
    assaults: list[PlannedAssault]
    column: float | None
    """Of the Combat, if one is worth making."""
    toll: int


class LayoutScorer:
    def __init__(self, hex_scorer: PlacementScorer) -> None:
        self.hex_scorer = hex_scorer
        self.evaluations = 0
        view, strategy = hex_scorer.view, hex_scorer.strategy
        valuation = strategy.valuation
        self._caution, self._offence = strategy.caution, strategy.weights.offence * strategy.zeal
        self._weights = strategy.weights
        self._foes = hex_scorer.danger.foes
        self._enemies = mask_of(view.stacks[strategy.enemy])
        self._their_zone = spread(self._enemies)
        counted = {
            *valuation.control,
            *(h for win in view.config.scenario.victory.wins for h in area(win.controls)),
        }
        self._held = mask_of(h for h in counted if view.owner(h) == strategy.side)
        self._sudden = [(side == strategy.side, hexes) for side, hexes in valuation.sudden]
        # Where both sides have long had a zone, only moving in changes the owner.
        stale = self._their_zone & spread(mask_of(view.stacks[strategy.side])) & ~self._held
        self._claimable = ~(self._enemies | stale)
        self._control, self._objectives = _by_worth(valuation.decisive), valuation.objectives
        self._exposable = ~valuation.vital
        self._risk = self._weights.last_risk if valuation.turns_left == 1 else self._weights.risk
        self._lifeline = _by_worth(valuation.lifeline)
        self._is_soviet = strategy.side == "soviet"
        self._cut = (
            1.0
            if not valuation.answered
            else self._weights.last_picket
            if valuation.turns_left == 1
            else strategy.weights.picket
        )
        self._win = self._weights.win * strategy.stakes
        self._rewards = [
            (
                1 << n,
                p.worth
                * (strategy.stakes if p.ends_the_game else 1)
                * (1 if p.side == strategy.side else -1),
            )
            for n, p in enumerate(valuation.rewards)
        ]
        exposed = 0
        self._unbarred: Mask = 0
        """What he could claim once our stacks were driven out of his way."""
        for foe in self._foes:
            self._unbarred |= foe[0].zone
            exposed |= foe[0].rewards
        self._exposed = [(1 << n, p) for n, p in enumerate(valuation.rewards) if exposed >> n & 1]
        self._grounds: dict[Mask, tuple[float, int, list[EnemyReach]]] = {}
        self._attacks: dict[tuple[object, ...], PlannedAttack] = {}

    def lay_out(self, places: Mapping[str, Hex]) -> Layout:
        stacks: dict[Hex, list[str]] = defaultdict(list)
        for id_, hex_ in sorted(places.items()):
            stacks[hex_].append(id_)
        hex_scorer = self.hex_scorer
        return {
            h: hex_scorer.placement(h, tuple(ids)) or hex_scorer.crowd(h, tuple(ids))
            for h, ids in stacks.items()
        }

    def value(self, layout: Layout) -> float:
        self.evaluations += 1
        total, ours, rewards = 0.0, 0, 0
        for placement in layout.values():
            total += placement.value
            ours |= placement.bit
            rewards |= placement.rewards
        ground, lost, reaches = self._grounds.get(ours) or self._score_ground(ours)
        if rewards := rewards | lost:
            total += sum(worth for flag, worth in self._rewards if flag & rewards)

        used, weight, weights = 0, self._offence, self._weights
        winners: dict[Hex, float] = {}
        for attack in self.attacks(layout, ours):
            if attack.starts & ~used:
                total += attack.gain * weight * (weights.shared if attack.starts & used else 1.0)
                used |= attack.starts
                weight *= weights.next_attack
                for hex_ in attack.origins:
                    winners.setdefault(hex_, attack.gone * (attack.target not in LAKE or hex_ not in LAKE))

        threats = []
        for hex_, placement in layout.items():
            if placement.near:
                codes = tuple([reaches[n][hex_] for n in placement.near])
                threat = placement.threats.get(codes) or self._score_threat(placement, codes)
                if won := winners.get(hex_):
                    # Those who win their fight will have fewer enemies about them, and can leave the ice.
                    relief = won * (weights.ashore if placement.ground.lake else weights.after_win)
                    total += relief * placement.hazard
                    threat = Threat(threat.gain * (1 - relief), threat.foes, threat.spare)
                if threat.gain:
                    threats.append(threat)
        threats.sort(reverse=True)
        once = twice = 0
        danger = 0.0
        for gain, foes, spare in threats:
            free = (
                1.0
                if not foes & once
                else self._weights.busy
                if foes & ~twice
                else self._weights.busy * self._weights.busy
            )
            danger += gain * (free + (1 - free) * spare)
            twice |= once & foes
            once |= foes
        return total + ground - self._caution * danger

    def threat(self, layout: Layout, hex_: Hex) -> float:
        """What the enemy's best attack on our stack in the hex would gain him."""
        ours, placement = _occupied(layout), layout[hex_]
        reaches = (self._grounds.get(ours) or self._score_ground(ours))[2]
        return (
            self._score_threat(placement, tuple(reaches[n][hex_] for n in placement.near)).gain
            if placement.near
            else 0.0
        )

    def attacks(self, layout: Layout, ours: Mask = 0) -> list[PlannedAttack]:
        """The attacks worth making, the best first."""
        engaged: dict[Hex, list[Placement]] = {}
        gunners = []
        for placement in layout.values():
            if placement.support:
                gunners.append(placement.support)
            for target in placement.targets:
                if target in engaged:
                    engaged[target].append(placement)
                else:
                    engaged[target] = [placement]
        found = []
        ours = ours or _occupied(layout)
        for target, placements in engaged.items():
            support = sum([g[target] for g in gunners if target in g])
            key = (target, support, ours & _WITHIN_THREE[target], *placements)
            attack = self._attacks.get(key)
            if attack is None:
                attack = self._attacks[key] = self._score_attack(target, placements, support, ours)
            if attack.gain > 0:
                found.append(attack)
        found.sort(key=_gain, reverse=True)
        return found

    def _score_attack(
        self, hex_: Hex, placements: list[Placement], support: float, ours: Mask
    ) -> PlannedAttack:
        offence = self.hex_scorer.offence
        target, toll = offence.target(hex_), offence.toll(hex_, ours)
        assaults = [
            offence.assault(party, p.hex, target, toll)
            for p in placements
            for t, party in p.parties
            if t == hex_
        ]
        if target.ground.lake:
            assaults = [self._with_advance(assault) for assault in assaults]
        assaults = sorted(
            (s for s in assaults if s.gain > self._weights.least_assault), key=_gain, reverse=True
        )
        gain, stands = 0.0, 1.0
        for assault in assaults:
            # Those who find the hex already empty can often turn on the enemy where he has gone.
            gain += self._weights.storming * assault.gain * max(stands, self._weights.pursuit)
            stands *= 1 - assault.gone
        stacks = [(p.hex, p.fighters) for p in placements]
        fought, gone, column = offence.combat(
            stacks, target, toll, support + self._weights.gun_use * target.artillery.suppressions
        )
        if fought > 0:
            gain += max(stands, self._weights.pursuit) * (
                fought + self._weights.barrage * target.artillery.steps * target.step
            )
            stands *= 1 - gone
        origins = [p.hex for p in placements]
        return PlannedAttack(
            gain, 1 - stands, hex_, origins, mask_of(origins), assaults, column if fought > 0 else None, toll
        )

    def _with_advance(self, assault: PlannedAssault) -> PlannedAssault:
        """Those who win an Assault must advance (9.2), even onto the ice."""
        exposure = self.hex_scorer.exposure
        more = exposure(assault.party, assault.target) - exposure(assault.party, assault.start)
        return assault._replace(gain=assault.gain - self._weights.stranded * assault.gone * max(0.0, more))

    def _score_threat(self, placement: Placement, codes: tuple[int, ...]) -> Threat:
        threat = self.hex_scorer.danger.threat(
            placement.force, placement.hex, placement.hold, placement.ground, codes
        )
        placement.threats[codes] = threat
        return threat

    def _score_ground(self, ours: Mask) -> tuple[float, int, list[EnemyReach]]:
        """What depends only on which hexes we stand in: the enemy's reach, control and the supply road."""
        reaches = [foe[ours & foe.influence] for foe in self._foes]
        value, theirs, lost = 0.0, 0, 0
        for reach in reaches:
            value -= reach.progress
            theirs |= reach.hexes
            lost |= reach.rewards
        zone, contested = spread(ours), spread(theirs) & ~ours
        mine = ours | zone & self._claimable | self._held & ~self._their_zone
        mine &= self._exposable | ~contested  # the enemy will not overlook a vital hex left empty
        safe = mine & ~contested
        for worth, hexes in self._control:
            if held := mine & hexes:
                value += worth * (held.bit_count() - self._risk * (contested & held).bit_count())
        for hexes, worths in self._objectives:
            now, barred = worths[(mine & hexes).bit_count()], worths[(safe & hexes).bit_count()]
            sure = worths[(safe & hexes & (ours | ~self._unbarred)).bit_count()]
            value += now - self._risk * (now - barred + self._weights.breach * (barred - sure))
        for flag, reward in self._exposed:
            if not (flag & lost or reward.mask & ours):
                value -= self._weights.breach * reward.worth
        for is_ours, hexes in self._sudden:
            if is_ours:
                value += self._win * (mine & hexes == hexes)
            elif not safe & hexes:
                value -= self._win
        cut = (contested | self._their_zone) & ~ours if self._is_soviet else zone & ~self._enemies
        for worth, hexes in self._lifeline:
            if cut & hexes:
                value += self._cut * (-worth if self._is_soviet else worth)
                break
        self._grounds[ours] = found = (value, lost, reaches)
        return found


def _gain(attack: PlannedAttack | PlannedAssault) -> float:
    return attack.gain


def _occupied(layout: Layout) -> Mask:
    return sum(placement.bit for placement in layout.values())


_WITHIN_THREE: Final = tuple(spread(spread(spread(bit))) for bit in BIT)


def _by_worth(worths: Mapping[Hex, float]) -> list[tuple[float, Mask]]:
    """The hexes of each worth, the greatest first."""
    classes: dict[float, Mask] = defaultdict(int)
    for hex_, worth in worths.items():
        classes[worth] |= BIT[hex_]
    return sorted(classes.items(), reverse=True)

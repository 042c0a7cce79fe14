"""The worth of a whole arrangement of our units."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final, NamedTuple

from redwinter.ai.danger import Reach, Threat
from redwinter.ai.masks import BIT, Mask, mask_of, spread
from redwinter.ai.offence import Storm
from redwinter.ai.posts import Post, Survey
from redwinter.engine.queries.board import Hex

Layout = dict[Hex, Post]

_WORTH_A_STORM: Final = 0.15
_BUSY: Final = 0.55
"""What is left of a threat for each greater one that needs the same enemy units."""


class Onslaught(NamedTuple):
    """All that we would do to one enemy hex."""

    gain: float
    gone: float
    target: Hex
    starts: Mask
    storms: list[Storm]
    column: float | None
    """Of the Combat, if one is worth making."""
    toll: int


class Judge:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.evaluations = 0
        view, strategy = survey.view, survey.strategy
        stakes = strategy.stakes
        self._caution, self._offence = strategy.caution, strategy.style.offence * strategy.zeal
        self._foes = survey.danger.foes
        self._enemies = mask_of(view.stacks[strategy.enemy])
        self._their_zone = spread(self._enemies)
        self._held = mask_of(h for h in stakes.control if view.owner(h) == strategy.side)
        # Where both sides have long had a zone, only moving in changes the owner.
        stale = self._their_zone & spread(mask_of(view.stacks[strategy.side])) & ~self._held
        self._claimable = ~(self._enemies | stale)
        self._control = _by_worth(stakes.control)
        self._exposable = ~stakes.vital
        self._risk = 0.9 if stakes.turns_left == 1 else 0.5
        self._lifeline = _by_worth(stakes.lifeline)
        self._is_soviet = strategy.side == "soviet"
        self._cut = 1.0 if not stakes.answered else 0.6 if stakes.turns_left == 1 else strategy.style.picket
        self._prizes = [
            (1 << n, p.worth if p.side == strategy.side else -p.worth) for n, p in enumerate(stakes.prizes)
        ]
        self._grounds: dict[Mask, tuple[float, int, list[Reach]]] = {}
        self._onslaughts: dict[tuple[object, ...], Onslaught] = {}

    def lay_out(self, places: Mapping[str, Hex]) -> Layout:
        stacks: dict[Hex, list[str]] = defaultdict(list)
        for id_, hex_ in sorted(places.items()):
            stacks[hex_].append(id_)
        survey = self.survey
        return {h: survey.post(h, tuple(ids)) or survey.crowd(h, tuple(ids)) for h, ids in stacks.items()}

    def value(self, layout: Layout) -> float:
        self.evaluations += 1
        total, ours, prizes = 0.0, 0, 0
        for post in layout.values():
            total += post.value
            ours |= post.bit
            prizes |= post.prizes
        ground, lost, reaches = self._grounds.get(ours) or self._judge_ground(ours)
        if prizes := prizes | lost:
            total += sum(worth for flag, worth in self._prizes if flag & prizes)

        used, weight, winners = 0, self._offence, 0
        for attack in self.onslaughts(layout, ours):
            if attack.starts & ~used:
                total += attack.gain * weight * (0.4 if attack.starts & used else 1.0)
                used |= attack.starts
                weight *= 0.85
                winners |= attack.starts if attack.gone > 0.5 else 0

        threats = []
        for post in layout.values():
            if post.near:
                hex_ = post.hex
                codes = tuple([reaches[n][hex_] for n in post.near])
                threat = post.threats.get(codes) or self._judge_threat(post, codes)
                if threat.gain:
                    # Those who win their fight will have fewer enemies about them.
                    threats.append(threat._replace(gain=0.6 * threat.gain) if post.bit & winners else threat)
        threats.sort(reverse=True)
        once = twice = 0
        danger = 0.0
        for gain, foes, spare in threats:
            free = 1.0 if not foes & once else _BUSY if foes & ~twice else _BUSY * _BUSY
            danger += gain * (free + (1 - free) * spare)
            twice |= once & foes
            once |= foes
        return total + ground - self._caution * danger

    def threat(self, layout: Layout, hex_: Hex) -> float:
        """What the enemy's best attack on our stack in the hex would gain him."""
        ours, post = _occupied(layout), layout[hex_]
        reaches = (self._grounds.get(ours) or self._judge_ground(ours))[2]
        return self._judge_threat(post, tuple(reaches[n][hex_] for n in post.near)).gain if post.near else 0.0

    def onslaughts(self, layout: Layout, ours: Mask = 0) -> list[Onslaught]:
        """The attacks worth making, the best first."""
        engaged: dict[Hex, list[Post]] = {}
        gunners = []
        for post in layout.values():
            if post.support:
                gunners.append(post.support)
            for target in post.targets:
                if target in engaged:
                    engaged[target].append(post)
                else:
                    engaged[target] = [post]
        found = []
        ours = ours or _occupied(layout)
        for target, posts in engaged.items():
            support = sum([g[target] for g in gunners if target in g])
            key = (target, support, ours & _WITHIN_THREE[target], *posts)
            attack = self._onslaughts.get(key)
            if attack is None:
                attack = self._onslaughts[key] = self._judge_onslaught(target, posts, support, ours)
            if attack.gain > 0:
                found.append(attack)
        found.sort(key=_gain, reverse=True)
        return found

    def _judge_onslaught(self, hex_: Hex, posts: list[Post], support: float, ours: Mask) -> Onslaught:
        offence = self.survey.offence
        target, toll = offence.target(hex_), offence.toll(hex_, ours)
        storms = [
            offence.storm(party, p.hex, target, toll) for p in posts for t, party in p.parties if t == hex_
        ]
        storms = sorted((s for s in storms if s.gain > _WORTH_A_STORM), key=_gain, reverse=True)
        gain, stands = 0.0, 1.0
        for storm in storms:
            # Those who find the hex already empty can often turn on the enemy where he has gone.
            gain += storm.gain * max(stands, 0.35)
            stands *= 1 - storm.gone
        stacks = [(p.hex, p.fighters) for p in posts]
        fought, gone, column = offence.combat(
            stacks, target, toll, support + 0.8 * target.artillery.suppressions
        )
        if fought > 0:
            gain += max(stands, 0.35) * (fought + 0.5 * target.artillery.steps * target.step)
            stands *= 1 - gone
        starts = mask_of(p.hex for p in posts)
        return Onslaught(gain, 1 - stands, hex_, starts, storms, column if fought > 0 else None, toll)

    def _judge_threat(self, post: Post, codes: tuple[int, ...]) -> Threat:
        threat = self.survey.danger.threat(post.force, post.hex, post.hold, post.shift, post.dug_in, codes)
        post.threats[codes] = threat
        return threat

    def _judge_ground(self, ours: Mask) -> tuple[float, int, list[Reach]]:
        """What depends only on which hexes we stand in: the enemy's reach, control and the supply road."""
        reaches = [foe[ours & foe.influence] for foe in self._foes]
        value, theirs, lost = 0.0, 0, 0
        for reach in reaches:
            value -= reach.progress
            theirs |= reach.hexes
            lost |= reach.prizes
        zone, contested = spread(ours), spread(theirs) & ~ours
        mine = ours | zone & self._claimable | self._held & ~self._their_zone
        mine &= self._exposable | ~contested  # the enemy will not overlook a vital hex left empty
        at_risk = mine & contested
        for worth, hexes in self._control:
            if held := mine & hexes:
                value += worth * (held.bit_count() - self._risk * (at_risk & hexes).bit_count())
        cut = (contested | self._their_zone) & ~ours if self._is_soviet else zone & ~self._enemies
        for worth, hexes in self._lifeline:
            if cut & hexes:
                value += self._cut * (-worth if self._is_soviet else worth)
                break
        self._grounds[ours] = found = (value, lost, reaches)
        return found


def _gain(attack: Onslaught | Storm) -> float:
    return attack.gain


def _occupied(layout: Layout) -> Mask:
    return sum(post.bit for post in layout.values())


_WITHIN_THREE: Final = tuple(spread(spread(spread(bit))) for bit in BIT)


def _by_worth(worths: Mapping[Hex, float]) -> list[tuple[float, Mask]]:
    """The hexes of each worth, the greatest first."""
    classes: dict[float, Mask] = defaultdict(int)
    for hex_, worth in worths.items():
        classes[worth] |= BIT[hex_]
    return sorted(classes.items(), reverse=True)

"""Finding a whole legal setup: the scenario's suggestion where it fits, else one made up."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from random import Random
from typing import Final

from redwinter.engine.board.counters import COUNTERS
from redwinter.engine.board.hexes import Hex, distance, parse_hex
from redwinter.engine.commands import Deploy
from redwinter.engine.rules.stacking import is_within_limit, load_of
from redwinter.engine.scenario.areas import area
from redwinter.engine.setup.requirements import Draft, Setup

_TRIES: Final = 30


@lru_cache(maxsize=8)
def suggested_setup(setup: Setup) -> Deploy | None:
    """None if no legal setup could be found."""
    hint = setup.army.suggested
    wishes = {id_: parse_hex(name) for name, units in hint.hexes.items() for id_ in setup.named(units)}
    return lay_out(
        setup, Random(0), Draft(wishes, list(setup.named(hint.reduced)), sorted(area(hint.dug_in)))
    )


def completed_setup(setup: Setup, begun: Draft) -> Deploy | None:
    """A legal setup that keeps all that has been done, with the rest as near to the suggestion as fits.

    A company that is broken down stands for its platoons, in the hex of the first.
    """
    platoons = {id_: hex_ for id_, hexes in begun.split.items() for hex_ in reversed(hexes) if hex_}
    kept, hint = begun.hexes | platoons, suggested_setup(setup) or Deploy(())
    chosen = set(begun.reduced) - set(setup.start_reduced)
    for dug_in in ([*begun.dug_in, *hint.dug_in], begun.dug_in):
        wish = Draft(dict(hint.hexes) | kept, list(chosen or hint.reduced), dug_in)
        deploy = lay_out(setup, Random(0), wish, kept)
        if deploy and set(deploy.dug_in).issuperset(begun.dug_in) and chosen.issubset(deploy.reduced):
            return deploy
    return None


def lay_out(setup: Setup, rng: Random, wish: Draft, fixed: Collection[str] = ()) -> Deploy | None:
    """A legal setup as near to `wish` as a few tries can make it. The `fixed` units must get their wish."""
    for attempt in range(_TRIES):
        draft = _place(setup, rng, wish.hexes, setup.forces if attempt < _TRIES // 3 else fixed, fixed)
        if draft is not None:
            _reduce(setup, draft, wish, rng)
            _dig(setup, draft, wish, rng)
            if all(item.done for item in setup.checklist(draft)):
                hexes = tuple((id_, draft.hexes[id_]) for id_ in setup.forces)
                return Deploy(hexes, tuple(draft.reduced), tuple(draft.dug_in))
    return None


def _place(
    setup: Setup, rng: Random, wishes: Mapping[str, Hex], keep: Collection[str], fixed: Collection[str]
) -> Draft | None:
    """Share the units out among the lines, then give each a hex; those to `keep`, in the line wished for."""
    groups, wished = setup.groups, Draft(dict(wishes))
    candidates = {}
    for id_ in rng.sample(setup.forces, len(setup.forces)):
        areas = setup.areas_for(id_, wished)
        lines = [i for i, hexes in areas.items() if hexes or groups[i].hosts]
        lines.sort(key=lambda i: -len(groups[i].hexes) * rng.random())
        candidates[id_] = [i for i in lines if id_ in keep and wishes.get(id_) in areas[i]] or lines
    sharings = [lines for short, lines in setup.sharings(candidates) if not short]
    if not sharings:
        return None

    def urgency(job: tuple[int, str]) -> tuple[bool, bool, bool, int]:
        group, id_ = groups[job[0]], job[1]
        return bool(group.hosts), id_ not in fixed, wishes.get(id_) not in group.hexes, len(group.hexes)

    jobs = [(index, id_) for index, ids in enumerate(rng.choice(sharings)) for id_ in ids]
    draft = Draft()
    stacks: dict[Hex, list[str]] = defaultdict(list)
    for index, id_ in sorted(jobs, key=urgency):
        hexes = _within_limits(setup, id_, setup.areas_for(id_, draft)[index], draft)
        hexes -= {h for h, ids in stacks.items() if h in hexes and not is_within_limit(load_of([*ids, id_]))}
        wish = wishes.get(id_)
        if not hexes or (id_ in fixed and wish not in hexes):
            return None
        hex_ = wish if wish and wish in hexes else _choose(setup, id_, sorted(hexes), draft, wish, rng)
        draft.hexes[id_] = hex_
        stacks[hex_].append(id_)
    return draft


def _within_limits(setup: Setup, id_: str, hexes: frozenset[Hex], draft: Draft) -> frozenset[Hex]:
    for limit in setup.army.limits:
        if limit.up_to is not None and id_ in (units := setup.named(limit.units)):
            capped = area(limit.area)
            if sum(draft.hexes.get(other) in capped for other in units) >= limit.up_to:
                hexes -= capped
    return hexes


def _choose(setup: Setup, id_: str, hexes: list[Hex], draft: Draft, wish: Hex | None, rng: Random) -> Hex:
    for index, rule in enumerate(setup.army.dug_in):
        # A compulsory marker needs somebody to stand under it.
        if rule.at_least and id_ in setup.named(rule.units):
            manned = sum(index in setup.dug_in_rules(h, draft) for h in set(draft.hexes.values()))
            if manned < rule.at_least and (posts := [h for h in hexes if h in area(rule.area)]):
                return rng.choice(posts)
    battalion = COUNTERS[id_].battalion
    near = wish or next(
        (h for other, h in draft.hexes.items() if battalion and COUNTERS[other].battalion == battalion), 0
    )
    return min(hexes, key=lambda h: distance(h, near) + 2 * rng.random()) if near else rng.choice(hexes)


def _reduce(setup: Setup, draft: Draft, wish: Draft, rng: Random) -> None:
    draft.reduced = list(setup.start_reduced)
    for rule in setup.army.reductions:
        pool, wanted = setup.reduction_pool(rule, draft)
        full = [id_ for id_ in pool if id_ not in draft.reduced]
        full.sort(key=lambda id_: (id_ not in wish.reduced, not COUNTERS[id_].is_company, rng.random()))
        draft.reduced += full[: max(0, wanted - (len(pool) - len(full)))]


def _dig(setup: Setup, draft: Draft, wish: Draft, rng: Random) -> None:
    """The compulsory markers first; then the wished ones, or without a wish all that are allowed."""
    hexes = sorted(set(draft.hexes.values()))
    hexes.sort(key=lambda h: (h not in wish.dug_in, rng.random()))
    rules, markers = setup.army.dug_in, setup.config.sides[setup.side].markers
    placed = [0] * len(rules)
    for compulsory in (True, False):
        for index in sorted(range(len(rules)), key=lambda i: len(area(rules[i].area))):
            rule = rules[index]
            most = rule.at_least if compulsory else markers if rule.up_to is None else rule.up_to
            for h in hexes if compulsory or not wish.dug_in else [h for h in hexes if h in wish.dug_in]:
                room = placed[index] < most and len(draft.dug_in) < markers
                if room and h not in draft.dug_in and index in setup.dug_in_rules(h, draft):
                    draft.dug_in.append(h)
                    placed[index] += 1

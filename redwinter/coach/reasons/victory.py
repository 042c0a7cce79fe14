"""Reasons in the victory terms: an outright win, and ground that counts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Final

from redwinter.coach.reasons.contrast import Contrast, Reason, Tip
from redwinter.coach.reasons.tally import Trace
from redwinter.engine.queries.board import Hex
from redwinter.engine.queries.counters import ENEMY, PEOPLE, SIDES, Side
from redwinter.engine.queries.scenarios import Award, Objective, Win, area, wording
from redwinter.engine.queries.victory import award_line, objective_parts, score

_MOST_HEXES: Final = 12
"""A larger area, such as the whole main road, is no place to point at."""
_FEATS: Final = {
    "artillery_park": "overrunning the artillery park",
    "main_road": "holding the whole main road",
    "dug_in": "digging in",
    "exit": "leaving the map",
}


def endings(c: Contrast) -> Iterator[Reason]:
    for win in c.view.config.scenario.victory.wins:
        worse, better = c.counts(partial(_is_won_by, win))
        is_ours, hexes = win.side == c.side, area(win.occupies or win.controls)
        hint = "Can you win outright?" if is_ours else "Could the enemy win outright in his next turn?"
        # How units come to die, or ground to be lost, says more than that the game then ends.
        weight = 4 if win.kills or win.when == "end" else 30
        yield Reason(
            c.share(better - worse if is_ours else worse - better) * weight,
            f"the {PEOPLE[win.side]} win {c.times(worse)}, by {win.text}",
            c.times_again(better),
            f"{hint} Read the victory terms again.",
            Tip.TERMS,
            tuple(sorted(hexes)) if len(hexes) <= _MOST_HEXES else (),
        )


def _is_won_by(win: Win, trace: Trace) -> bool:
    outcome = trace.end.outcome
    return bool(outcome and outcome.winner == win.side and win.text in outcome.reason)


def ground(c: Contrast) -> Iterator[Reason]:
    victory = c.view.config.scenario.victory
    places: dict[frozenset[Hex], list[Objective]] = {}
    for objective in victory.objectives:
        places.setdefault(area(objective.area), []).append(objective)
    for hexes, objectives in places.items():
        lead, name = partial(_lead_at, c.side, objectives), objectives[0].name
        gain, name = (
            c.better.mean(lead) - c.worse.mean(lead),
            f"the{name[3:]}" if name[:4] == "The " else name,
        )
        if hexes and (reason := _holding(c, name, hexes)).weight:
            worth = f" The difference is about {wording.counted(round(gain), 'VP')}"
            yield reason._replace(
                weight=gain, better=f"{reason.better}.{worth}" if gain >= 1 else reason.better
            )
    for win in victory.wins:
        terms = win.controls or win.occupies
        # Where it ends the game, `endings` tells of it.
        if 0 < len(area(terms)) <= _MOST_HEXES and c.counts(partial(_is_won_by, win)) == (0, 0):
            yield _holding(c, wording.name_area(terms), area(terms))


def _holding(c: Contrast, name: str, hexes: frozenset[Hex]) -> Reason:
    """By whichever tells the two ways apart best: either side holding all of the place, or any of it."""
    cases = []
    for side, is_whole in ((s, whole) for s in SIDES for whole in (True, False)):
        worse, better = c.counts(partial(_holds, side, hexes, all if is_whole else any))
        share = c.share(better - worse if side == c.side else worse - better)
        cases.append((share, worse > 0, is_whole, side, worse, better))
    share, _, is_whole, side, worse, better = max(cases)
    what = name if len(hexes) == 1 else f"{'all' if is_whole else 'part'} of {name}"
    when = "a turn later" if c.view.phase == "action" else "after the fighting"
    if all(trace.end.outcome for trace in c.worse.traces):
        when = "at the end"
    return Reason(
        3 * share,
        f"the {PEOPLE[side]} hold {what} {when} {c.times(worse)}",
        c.times_again(better),
        f"Who will hold {name} a turn from now?",
        Tip.TERMS,
        tuple(sorted(hexes)),
    )


def _holds(side: Side, hexes: frozenset[Hex], test: Callable[[Iterator[bool]], bool], trace: Trace) -> bool:
    return test(trace.end.owner(h) == side for h in hexes)


def _lead_at(side: Side, objectives: Sequence[Objective], trace: Trace) -> float:
    def vps(whose: Side, objective: Objective) -> float:
        held = tuple(h for h in area(objective.area) if trace.end.owner(h) == whose)
        return sum(vps for vps, _ in objective_parts(objective, held)) * (objective.side in (whose, None))

    return sum(vps(side, o) - vps(ENEMY[side], o) for o in objectives)


def feats(c: Contrast) -> Iterator[Reason]:
    """VPs for neither ground nor losses: the scenario's awards, and the price of armor."""
    sources: list[tuple[Side, str, Callable[[Trace], float], Tip]] = [
        (award.side, _FEATS[award.feat], partial(_award_vps, award), Tip.TERMS)
        for award in c.view.config.scenario.victory.awards
    ]
    sources.append(("finnish", "the Soviet armor in play", _armor_vps, Tip.ARMOR))
    for side, what, vps, tip in sources:
        worse, better = round(c.worse.mean(vps)), round(c.better.mean(vps))
        yield Reason(
            (better - worse if side == c.side else worse - better) * _counts_vps(c),
            f"the {PEOPLE[side]} get {wording.counted(worse, 'VP') if worse else 'nothing'} for {what}",
            f"they get {better or 'nothing'}",
            "What scores in this scenario, besides ground and losses?",
            tip,
        )


def _award_vps(award: Award, trace: Trace) -> float:
    return award_line(trace.end, award).points


def _armor_vps(trace: Trace) -> float:
    return trace.end.armor_vps


def _counts_vps(c: Contrast) -> bool:
    return c.view.config.scenario.victory.otherwise == "score"


def points(c: Contrast) -> Iterator[Reason]:
    """A last resort, for VPs that come from too many places for one reason."""

    def lead(trace: Trace) -> float:
        vps = score(trace.end)
        return vps[c.side] - vps[c.enemy]

    def standing(vps: int) -> str:
        return f"{wording.counted(abs(vps), 'VP')} {'ahead' if vps > 0 else 'behind'}" if vps else "level"

    worse, better = round(c.worse.mean(lead)), round(c.better.mean(lead))
    if better > worse and _counts_vps(c):
        yield Reason(
            0.25,
            f"the {PEOPLE[c.side]} are {standing(worse)} afterwards, on average",
            f"they are {standing(better)}",
            "What does this do to the score?",
            Tip.TERMS,
        )

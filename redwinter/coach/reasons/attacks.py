"""Reasons in the side's own attacks: one missed, one too weak, or one better not made."""

from collections.abc import Iterator
from functools import partial
from statistics import fmean, median_low

from redwinter.coach.reasons.contrast import Contrast, Reason, Tip, column_text, is_concentric, steps_text
from redwinter.coach.reasons.tally import OwnFight, StepLost, Tally, commonest
from redwinter.engine.queries.board import LAKE, Hex, describe_hex, hex_name
from redwinter.engine.queries.combat import is_hampered
from redwinter.engine.queries.scenarios import wording


def attacks(c: Contrast) -> Iterator[Reason]:
    def gain(target: Hex | None) -> float:
        taken, paid = partial(_is_exchange, target, False), partial(_is_exchange, target, True)
        return c.better.worth(taken) - c.better.worth(paid) - c.worse.worth(taken) + c.worse.worth(paid)

    traces = (*c.worse.traces, *c.better.traces)
    for target in sorted({h for trace in traces for h in (*trace.fights, *trace.fired_at)}):
        worse, better, where = _usual(c.worse, target), _usual(c.better, target), hex_name(target)
        (bad, bad_toll), (good, good_toll) = (_attack(c, t, target) for t in (c.worse, c.better))
        if bad == good and worse:  # the same attack: only the dice differed
            continue
        if c.view.phase == "action" and worse and not better and worse[0].roll.kind == "combat":
            continue  # Normal chose that attack: the moves only allowed it
        hint = f"Are you doing all that you could against {where}?"
        if worse and not better:
            hint = f"What would an attack on {where} most likely cost you, and what would it gain?"
        yield Reason(
            min(gain(None), gain(target)),
            f"the {c.enemy.title()} stack {'on the ice ' * (target in LAKE)}in {describe_hex(target)} "
            f"{bad}{bad_toll}",
            f"it {good}{good_toll}",
            hint,
            _tip(c, target, worse, better),
            (target,),
            tuple(id_ for fight in (better or worse)[:1] for id_ in fight.began.attackers),
        )


def _is_exchange(target: Hex | None, is_own: bool, loss: StepLost) -> bool:
    return loss.in_own_turn and loss.is_own == is_own and target in (None, loss.target)


def _usual(tally: Tally, target: Hex) -> list[OwnFight]:
    """The fights for the hex, if most playouts have one, of their commonest kind."""
    fights = tally.fights_at(target)
    if 2 * len(fights) < len(tally.traces):
        return []
    kind = commonest(fight.roll.kind for fight in fights)
    return [fight for fight in fights if fight.roll.kind == kind]


def _attack(c: Contrast, tally: Tally, target: Hex) -> tuple[str, str]:
    """How the hex is attacked, and what comes of it. After moves, the Combat phase is still to be chosen."""
    is_, is_ahead = ("can be", True) if c.view.phase == "action" else ("is", False)
    taken, paid = (steps_text(tally.steps(partial(_is_exchange, target, own))) for own in (False, True))
    if not (fights := _usual(tally, target)):
        if 2 * tally.count(lambda trace: target in trace.fired_at) >= len(tally.traces):
            effect = ", to little effect" if taken == steps_text(0) else f", and loses {taken} on average"
            return f"{is_} fired on", effect
        if tally.fights_at(target):
            return "is seldom attacked", ""
        return "offers no attack worth making" if is_ahead else "is left alone", ""
    rolls, support = [fight.roll for fight in fights], median_low(fight.support for fight in fights)
    verb = {"combat": f"{is_} attacked", "assault": "is Assaulted", "raid": "is raided"}[rolls[0].kind]
    how = " from two sides" * is_concentric(rolls) + " across the ice" * _is_from_ice(fights[0])
    how += f" with {wording.counted(support, 'unit')} in support" * bool(support)
    how += f" {'and' if support else 'with'} its retreat cut" * _is_barred(tally, target)
    return (
        f"{verb} at {column_text(rolls)}{how}",
        f": in an average turn the defenders lose {taken} and the attackers {paid}",
    )


def _is_from_ice(fight: OwnFight) -> bool:
    began = fight.began
    return began.kind != "raid" and all(h in LAKE and is_hampered(h, began.target) for h in began.origins)


def _is_barred(tally: Tally, target: Hex) -> bool:
    return tally.steps(lambda loss: _is_exchange(target, False, loss) and loss.cause == "retreat") >= 0.4


def _tip(c: Contrast, target: Hex, worse: list[OwnFight], better: list[OwnFight]) -> Tip:
    support = [fmean(fight.support for fight in fights) if fights else 0 for fights in (worse, better)]
    two_sides = [is_concentric([fight.roll for fight in fights]) for fights in (worse, better)]
    tips = (
        (better and better[0].roll.kind == "raid", Tip.NIGHT),
        (_is_barred(c.better, target) and not _is_barred(c.worse, target), Tip.RETREAT),
        (two_sides == [False, True], Tip.TWO_SIDES),
        (not (worse or better), Tip.SUPPORT),
        (target in LAKE or (worse and _is_from_ice(worse[0])), Tip.ICE),
        (support[1] >= support[0] + 1, Tip.SUPPORT),
        (not worse and c.side == "soviet" and c.view.turn < c.view.last_turn - 1, Tip.PRESS),
    )
    return next((tip for applies, tip in tips if applies), Tip.WEIGH)

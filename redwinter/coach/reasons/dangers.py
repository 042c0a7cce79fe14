"""Reasons in the enemy's answer: units that are left where they come to harm."""

from collections.abc import Iterator, Sequence
from functools import partial

from redwinter.coach.reasons.contrast import (
    Contrast,
    Reason,
    Tip,
    column_text,
    is_concentric,
    steps_text,
    unit_names,
)
from redwinter.coach.reasons.tally import StepLost, commonest
from redwinter.engine.queries.board import LAKE, Hex, describe_hex, hex_name
from redwinter.engine.queries.narration import FIGHT_NAMES
from redwinter.engine.queries.scenarios import wording


def dangers(c: Contrast) -> Iterator[Reason]:
    def extra(ids: Sequence[str]) -> float:
        return c.worse.worth(partial(_is_harm_to, ids)) - c.better.worth(partial(_is_harm_to, ids))

    stacks: dict[Hex, list[str]] = {}
    for id_ in c.own:
        if extra([id_]) > 0 and (hex_ := c.worse.hex_of(id_)):
            stacks.setdefault(hex_, []).append(id_)
    for hex_, ids in stacks.items():  # harm that merely falls on others the better way is no reason
        yield _danger(c, hex_, ids, min(extra(c.own), extra(ids)))


def _is_harm_to(ids: Sequence[str], loss: StepLost) -> bool:
    return not loss.in_own_turn and loss.unit in ids


def _danger(c: Contrast, hex_: Hex, ids: list[str], weight: float) -> Reason:
    harm, (it, s) = partial(_is_harm_to, ids), ("it", "s") if len(ids) == 1 else ("they", "")
    threat, tip = _threat(c, hex_, ids, c.worse.losses(harm))
    worse, better = c.counts(lambda trace: any(harm(loss) and loss.is_fatal for loss in trace.losses))
    if worse - better > 1:
        toll = f"{'it' if s else 'at least one of them'} is destroyed {c.times(worse)}"
        relief = f"{'it' if s else 'one'} is destroyed {c.times(better)}"
        relief = relief if better else f"{it} always survive{s}"
    else:
        toll = f"{it} lose{s} {steps_text(c.worse.steps(harm))} on average"
        relief = f"{it} lose{s} {steps_text(c.better.steps(harm))}"
    stand = f"stay{s} in" if all(c.view.units[id_].hex == hex_ for id_ in ids) else f"end{s} the turn in"
    refuge = _refuge(c, hex_, ids, it, s)
    return Reason(
        weight if refuge else weight / 3,  # a reason that shows no remedy teaches less
        f"{unit_names(ids)} {stand} {describe_hex(hex_)}, {threat}: {toll}",
        f"{refuge}, and {relief}" if refuge else f"the units round about stand elsewhere, and {relief}",
        f"What can happen to {unit_names(ids)} in {hex_name(hex_)} before your next turn?",
        tip,
        (hex_,),
        tuple(ids),
    )


def _refuge(c: Contrast, hex_: Hex, ids: list[str], it: str, s: str) -> str:
    """How the same units stand the better way; empty if just as they did."""
    places = [h for h in dict.fromkeys(map(c.better.hex_of, ids)) if h]
    if not places:
        return f"{it} {'is' if s else 'are'} off the map"
    if places != [hex_]:
        stays = all(c.view.units[id_].hex == c.better.hex_of(id_) for id_ in ids)
        return f"{it} {f'stay{s}' if stays else f'end{s} up'} in {wording.listed(map(hex_name, places))}"
    if joined := [i for i in c.own if c.better.hex_of(i) == hex_ != c.worse.hex_of(i)]:
        return f"{unit_names(joined)} stand{'s' * (len(joined) == 1)} there too"
    if c.counts(lambda trace: hex_ in trace.after.bonfires) == (0, c.count):
        return f"{it} light{s} a Bonfire there"
    if c.counts(lambda trace: trace.after.is_dug_in(hex_)) == (0, c.count):
        return f"{it} {'is' if s else 'are'} dug in there"
    return ""


def _threat(c: Contrast, hex_: Hex, ids: list[str], losses: list[StepLost]) -> tuple[str, Tip]:
    cause = commonest("fight" if loss.fight else loss.cause for loss in losses)
    stack = [c.view.units[id_].counter for id_ in c.own if c.worse.hex_of(id_) == hex_]
    ice, companies = "on the ice and " * (hex_ in LAKE), sum(counter.is_company for counter in stack)
    last_resort = Tip.ALIVE if c.side == "finnish" and any(loss.is_fatal for loss in losses) else Tip.DANGER
    if cause == "cold":
        return f"{ice}out in the cold", Tip.NIGHT if c.side == "finnish" else Tip.WARM
    if cause == "anti_tank":
        return "within range of an AT gun", Tip.ARMOR
    if cause != "fight":
        if companies > 1 and not ice:
            return f"where {companies} companies make an easy target for fire", Tip.SPREAD
        return f"{ice}under the enemy's fire", Tip.ICE if ice else last_resort
    kind = commonest(loss.fight.kind for loss in losses if loss.fight)
    rolls = [loss.fight for loss in losses if loss.fight and loss.fight.kind == kind]
    is_barred = 3 * sum(loss.cause == "retreat" for loss in losses) >= len(losses)
    words = f"{ice}open to {'an' if kind == 'assault' else 'a'} {FIGHT_NAMES[kind]} at {column_text(rolls)}"
    words += " from two sides" * is_concentric(rolls) + " with the retreat cut" * is_barred
    tips = (
        (kind == "raid", Tip.WARM),
        (ice, Tip.ICE),
        (is_barred, Tip.RETREAT),
        (is_concentric(rolls), Tip.TWO_SIDES),
        (not companies and any(counter.is_armor for counter in stack), Tip.ARMOR),
        (not companies, Tip.MGS),
        (all(c.view.units[id_].reduced for id_ in ids), Tip.REST),
    )
    alone = "without a company, " * (not companies)
    return alone + words, next((tip for applies, tip in tips if applies), last_resort)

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
from redwinter.coach.reasons.tally import StepLost, Tally, commonest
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
        relief = relief if better else f"{it} survive{s} every time"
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
        verb = f"stay{s} in" if stays else f"go{'es' * bool(s)} to"
        return f"{it} {verb} {wording.listed(map(hex_name, places))}{_shelter(c, hex_, ids, places)}"
    if joined := [i for i in c.own if c.better.hex_of(i) == hex_ != c.worse.hex_of(i)]:
        return f"{unit_names(joined)} stand{'s' * (len(joined) == 1)} there too"
    if c.counts(lambda trace: hex_ in trace.after.bonfires) == (0, c.count):
        return f"{it} light{s} a Bonfire there"
    if c.counts(lambda trace: trace.after.is_dug_in(hex_)) == (0, c.count):
        return f"{it} {'is' if s else 'are'} dug in there"
    return ""


def _shelter(c: Contrast, hex_: Hex, ids: list[str], places: list[Hex]) -> str:
    """What the better places have that this one lacks."""
    harm = partial(_is_harm_to, ids)
    worse, better = c.worse.losses(harm), c.better.losses(harm)
    virtues = {
        "off the ice": hex_ in LAKE and not any(h in LAKE for h in places),
        "with a company": not _companies(c, c.worse, hex_)
        and all(_companies(c, c.better, h) for h in places),
        "with room to retreat": _is_barred(worse)
        and any(loss.fight for loss in better)
        and not _is_barred(better),
    }
    if not any(trace.attacked.intersection(places) for trace in c.better.traces) and any(
        loss.fight for loss in worse
    ):
        virtues["where no attack comes"] = True
    return "".join(f", {virtue}" for virtue, holds in virtues.items() if holds)


def _companies(c: Contrast, tally: Tally, hex_: Hex) -> int:
    return sum(c.view.units[id_].counter.is_company for id_ in c.all_own if tally.hex_of(id_) == hex_)


def _is_barred(losses: list[StepLost]) -> bool:
    return bool(losses) and 3 * sum(loss.cause == "retreat" for loss in losses) >= len(losses)


def _threat(c: Contrast, hex_: Hex, ids: list[str], losses: list[StepLost]) -> tuple[str, Tip]:
    cause = commonest("fight" if loss.fight else loss.cause for loss in losses)
    stack = [c.view.units[id_].counter for id_ in c.all_own if c.worse.hex_of(id_) == hex_]
    ice, companies = "on the ice and " * (hex_ in LAKE), _companies(c, c.worse, hex_)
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
    is_barred = _is_barred(losses)
    words = f"{ice}open to {'an' if kind == 'assault' else 'a'} {FIGHT_NAMES[kind]} at {column_text(rolls)}"
    words += " from two sides" * is_concentric(rolls) + " with the retreat cut" * is_barred
    tips = (
        (kind == "raid", Tip.WARM),
        (ice, Tip.ICE),
        (is_barred, Tip.RETREAT),
        (is_concentric(rolls), Tip.TWO_SIDES),
        (not companies and any(counter.is_armor for counter in stack), Tip.ARMOR),
        (all(u.counter.kind == "mg" for u in c.view.named(ids)), Tip.MGS),
        (not companies and any(counter.kind == "mg" for counter in stack), Tip.MGS),
        (all(u.reduced and u.counter.is_company for u in c.view.named(ids)), Tip.REST),
    )
    alone = "without a company, " * (not companies)
    return alone + words, next((tip for applies, tip in tips if applies), last_resort)

"""14 Digging in."""

import pytest

from redwinter.engine import (
    Attack,
    DigIn,
    EndPhase,
    Fire,
    LiftMarker,
    parse_hex,
)
from redwinter.engine.notation import position, roll
from redwinter.engine.queries.actions import markers_left
from tests.engine.table import (
    DAY,
    FINN,
    FINN_GUN,
    FINN_MG,
    FINN_MORTAR,
    NIGHT,
    RED,
    RED_MG,
    THREE_REDS,
    assault,
    ids,
    move,
    play_until,
    refused,
    where,
)

FAR_RED = {"X28": "9/3/609"}


def digging(finnish, soviet=FAR_RED, turn=DAY, **more):
    return position(turn, soviet, finnish, phasing="finnish", **more)


def marker(game, hex_="F16"):
    works = game.view(None).dug_in_markers.get(parse_hex(hex_))
    return works and ("Dug-In" if works.finished else "Digging In")


def test_it_takes_two_actions_on_different_turns():
    game = digging({"F16": f"{FINN} {FINN_MG}"})
    game.submit(DigIn(FINN))
    assert marker(game) == "Digging In"
    with refused("14.2"):
        game.submit(DigIn(FINN_MG))
    play_until(game, 11, "action", "finnish")
    game.submit(DigIn(FINN_MG))
    assert marker(game) == "Dug-In"
    with refused("14.2"):
        game.submit(DigIn(FINN))


@pytest.mark.parametrize(
    ("hex_", "id_"), [("F16", FINN_MORTAR), ("F16", FINN_GUN), ("F16", "PltA1/JR16"), ("M22", FINN)]
)
def test_only_companies_mgs_and_the_engineer_dig_and_never_on_the_lake(hex_, id_):
    with refused("14.1"):
        digging({hex_: id_}).submit(DigIn(id_))


def test_an_adjacent_enemy_halts_the_work_but_does_not_undo_it():
    game = position(DAY, {"F14": RED}, {"F16": FINN}, digging_in="F16")
    move(game, RED, "F15")
    play_until(game, DAY, "action", "finnish")
    with refused("14.1"):
        game.submit(DigIn(FINN))
    assert marker(game) == "Digging In"


def test_the_engineer_needs_one_action_and_digs_in_a_zone_beside_another_combat_unit():
    with refused("14.1"):
        digging({"F16": "Eng/JR16 Pajari"}, {"F15": RED}).submit(DigIn("Eng/JR16"))
    game = digging({"F16": f"Eng/JR16 {FINN_MORTAR}"}, {"F15": RED})
    game.submit(DigIn("Eng/JR16"))
    assert marker(game) == "Dug-In"


def test_at_night_anyone_needs_one_action_even_in_a_zone_and_may_still_attack():
    game = digging({"F16": FINN}, {"F15": RED}, NIGHT)
    game.submit(DigIn(FINN))
    assert marker(game) == "Dug-In"
    game.submit(EndPhase())
    assert game.decision.refusal(Attack((FINN,), "F15")) is None


def test_a_unit_that_dug_may_still_fire():
    game = digging({"O23": FINN_MG}, {"M22": RED})
    game.submit(DigIn(FINN_MG))
    game.submit(EndPhase())
    assert game.decision.refusal(Fire(FINN_MG, "M22")) is None


def test_a_side_is_limited_by_its_markers_and_may_lift_its_own():
    soviet = dict(zip(ids("Q25 Q26 R27 S27 T28"), ids(f"{THREE_REDS} 4/2/609 {RED_MG}"), strict=True))
    game = position(DAY, soviet, {"F16": FINN}, dug_in="Q25 Q26 R27 F16", digging_in="S27")
    assert markers_left(game.view(None), "finnish") == 9
    with refused("14.1"):
        game.submit(DigIn(RED_MG))
    with refused("14.1"):
        game.submit(LiftMarker("F16"))
    game.submit(DigIn("4/2/609"))  # finishing takes no new marker
    game.submit(LiftMarker("Q25"))
    game.submit(DigIn(RED_MG))
    assert [marker(game, h) for h in ("Q25", "S27", "T28")] == [None, "Dug-In", "Digging In"]


def test_example_infantry_digs_in_an_at_gun_joins_and_the_infantry_leaves():
    game = digging({"F16": FINN, "F15": FINN_GUN}, dug_in="F16")
    move(game, FINN_GUN, "F16")
    move(game, FINN, "F17")
    assert marker(game) == "Dug-In"


@pytest.mark.parametrize("state", ["dug_in", "digging_in"])
def test_a_marker_goes_the_moment_its_side_has_no_unit_there_and_pajari_holds_none(state):
    game = digging({"F16": f"{FINN} Pajari"}, **{state: "F16"})
    move(game, FINN, "F17 F16")
    assert marker(game) is None


def test_the_enemy_does_not_inherit_it():
    game = position(DAY, {"F15": THREE_REDS}, {"F16": FINN_MORTAR}, dug_in="F16")
    assault(game, THREE_REDS, "F16")
    roll(game, 12)
    assert (where(game, RED), marker(game)) == ("F16", None)

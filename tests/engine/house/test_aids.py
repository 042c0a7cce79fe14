"""Danger, the umpire and a raid's chances under the house rules."""

import pytest

from redwinter.engine import events as ev
from redwinter.engine import parse_hex
from redwinter.engine.notation import hexes, position
from redwinter.engine.queries.chances import raid_chances
from redwinter.engine.queries.combat import RaidPlan
from redwinter.engine.queries.danger import Threats
from redwinter.engine.queries.umpire import PutCounters, Umpire
from tests.engine.table import DAY, FINN, NIGHT, RED, TANK, move, refused, where


def threats(soviets, target, options, **more):
    game = position(DAY, soviets, {target: FINN}, phasing="finnish", options=options, **more)
    return {threat.kind: threat for threat in Threats(game.view("finnish"), "finnish").at(parse_hex(target))}


def test_danger_knows_of_thick_ice_terror_and_jammed_tracks():
    assert not threats({"S11": TANK}, "N13", ["H6"])
    shifts = threats({"S11": TANK}, "N13", ["H3", "H6"])["combat"].odds.shifts
    assert [shift.code for shift in shifts] == ["armor", "tank_terror"]
    assert not threats({"S11": TANK}, "N13", ["H3", "H7"], marks={"jammed": TANK})


def test_danger_counts_on_the_finns_own_wire_and_teeth():
    assert threats({"E26": RED}, "B26", ["H2"])
    assert set(threats({"Q25": TANK}, "O23", ["H2"])) == {"assault", "combat"}
    assert set(threats({"Q25": TANK}, "O23", ["H2"], events=[ev.TeethPlaced(parse_hex("P24"))])) == {"combat"}
    assert not threats({"Q25": TANK}, "O23", ["H2"], events=[ev.TeethPlaced(parse_hex("P25"))])
    assert not threats({"E26": RED}, "B26", ["H2"], events=[ev.WireLaid(hexes("D26 D27"))])


def test_the_umpire_frees_jammed_armor_and_puts_nobody_in_open_water():
    hole = [ev.MineSprung(parse_hex("P13"), dud=False)]
    game = position(
        DAY,
        {"S11": f"{TANK} {RED}"},
        {"A13": FINN},
        options=["H1", "H7"],
        marks={"jammed": TANK},
        events=hole,
    )
    with refused("H1"):
        game.submit(Umpire("soviet", PutCounters((RED,), "P13")))
    with refused("H10"):
        game.submit(Umpire("soviet", PutCounters(("Aerosani",), "P12")))
    game.submit(Umpire("soviet", PutCounters((TANK,), "T12")))
    move(game, TANK, "T13")
    assert where(game, TANK) == "T13"


def test_a_raids_chances_allow_for_first_fights():
    """5 against 5 is 1:1. The Soviet's +1 or the Finn's -1 makes it 1:2, unless the Finn has +1 as well."""

    def chances(options, **marks):
        view = position(
            NIGHT, {"O22": RED}, {"J16": FINN}, phasing="finnish", options=options, marks=marks
        ).view(None)
        return raid_chances(view, view.named([FINN]), parse_hex("O22"), RaidPlan(False, False, (), ()))

    even, worse = chances([]), chances([], weak=FINN)
    share = 1 / 3 + 1 / 3 * 2 / 3
    expected = {r: share * even.get(r, 0) + (1 - share) * worse.get(r, 0) for r in even | worse}
    assert chances(["H4"]) == pytest.approx(expected)

"""The changes that the editor makes."""

from redwinter.engine import load_scenario, parse_hex
from redwinter.engine.authoring.editing import Posting
from redwinter.engine.queries.authoring import editing, problems_of
from redwinter.engine.queries.position import opening_position
from redwinter.engine.queries.scenarios import select

M16, L16, K18, O19, O20 = map(parse_hex, ("M16", "L16", "K18", "O19", "O20"))
BATTALION = ("1/1/609", "2/1/609", "3/1/609", "MG/1/609")


def two_stacks():
    return editing.put(editing.put(editing.blank_scenario(), BATTALION, O19), ("1/PPP7", "2/PPP7"), M16)


def test_units_put_on_the_map_start_there_even_on_the_ice():
    scenario = editing.set_reduced(editing.put(two_stacks(), ("MG/1/609",), K18), ("MG/1/609",), True)
    state = opening_position(scenario)
    assert [u.id for u in state.units_at(O19)] == list(BATTALION[:3])
    assert (state.units["MG/1/609"].hex, state.units["MG/1/609"].reduced) == (K18, True)


def test_a_hex_refuses_the_enemy_a_fourth_company_and_artillery():
    refusals = [
        editing.may_put(two_stacks(), (id_,), O19) for id_ in ("3/PPP7", "4/2/609", "1/47", "Mtr/609")
    ]
    assert [refusal and refusal.rule for refusal in refusals] == ["4.1", "6.0", "12.4", None]


def test_a_marker_stays_with_a_remnant_follows_a_whole_stack_and_goes_with_the_last_unit():
    dug = editing.set_dug_in(two_stacks(), "finnish", M16, True)
    assert opening_position(dug).is_dug_in(M16)
    assert editing.fixed_markers(editing.put(dug, ("1/PPP7",), L16).finnish) == {M16}
    assert editing.fixed_markers(editing.put(dug, ("1/PPP7", "2/PPP7"), L16).finnish) == {L16}
    assert editing.remove(dug, ("1/PPP7", "2/PPP7")).finnish.dug_in == ()


def test_within_its_area_a_unit_gets_a_suggestion_and_outside_it_a_fixed_hex():
    first_day = load_scenario("17.2")
    assert editing.roster(editing.put(first_day, ("1/1/JR16",), O20))["1/1/JR16"] == Posting("area", O20)
    moved = editing.put(first_day, ("1/1/JR16",), parse_hex("E13"))
    assert editing.roster(moved)["1/1/JR16"] == Posting("fixed", parse_hex("E13"))
    assert editing.roster(moved)["2/1/JR16"].role == "area"
    assert problems_of(moved) == []


def test_a_removed_unit_does_not_come_back_by_the_turn_track():
    scenario = editing.remove(load_scenario("17.2"), ("7/3/609",))
    state = opening_position(scenario)
    assert state.units["7/3/609"].status == "absent"
    assert [state.units[id_].arrival.turn for id_ in ("8/3/609", "1/1/364", "3/47")] == [1, 2, 5]


def test_a_list_takes_its_units_from_the_others_and_says_where_it_now_is():
    scenario = editing.put(two_stacks(), ("Mtr/609",), O20)
    scenario, place = editing.with_units(scenario, ("soviet", "setup", 1, "units"), ("1/609 Mtr/609",))
    assert (place, len(scenario.soviet.setup)) == (("soviet", "setup", 0, "units"), 1)
    scenario, _ = editing.with_units(scenario, ("soviet", "eliminated"), ("Mtr/609",))
    assert editing.roster(scenario)["Mtr/609"].role == "eliminated"
    assert problems_of(scenario) == []


def test_lines_that_name_kinds_do_not_swallow_a_unit_that_is_fixed_or_added():
    fifth_day = load_scenario("17.12")
    for id_ in ("1/1/JR16", "1/13/KT-Pr"):
        changed = editing.put(fifth_day, (id_,), parse_hex("B2"))
        before, after = editing.roster(fifth_day), editing.roster(changed)
        assert {i for i in after if after[i] != before.get(i)} == {id_}
        assert opening_position(changed).units[id_].hex == parse_hex("B2")


def test_only_a_change_to_play_ends_the_link_to_a_longer_scenario():
    first_day = load_scenario("17.2")
    assert editing.with_value(first_day, ("title",), "Mine").continues_as == "17.3"
    assert editing.with_value(first_day, ("last_turn",), 20).continues_as == ""


def test_a_unit_stays_in_its_other_areas_unless_it_is_moved():
    place, ids = ("finnish", "setup", 1, "units"), ("1/1/JR16",)
    for moved, lines in (((), 2), (ids, 1)):
        scenario, _ = editing.with_units(load_scenario("17.2"), place, ("PPP7 1/1/JR16",), moved)
        assert sum(ids[0] in select(line.units, "finnish") for line in scenario.finnish.setup) == lines


def test_a_line_of_one_hex_fixes_its_units_whatever_its_label():
    assert editing.roster(load_scenario("17.2"))["1/PPP7"] == Posting("fixed", parse_hex("H19"), reduced=True)

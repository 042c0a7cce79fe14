"""The words for areas and units."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from redwinter.engine.board.hexes import HEXES, distance, hex_name, parse_hex
from redwinter.engine.queries.counters import PRINTED_COUNTERS
from redwinter.engine.scenario.areas import area, area_terms, clean_area_term
from redwinter.engine.scenario.forces import clean_force_term, name_counters, select

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def names(*terms):
    return " ".join(map(hex_name, sorted(area(terms))))


@pytest.mark.parametrize(
    ("terms", "hexes"),
    [
        (["Kotisaari", "not Saarola"], "K21 K22 K23 L22"),
        (["Hevossalmi Bridge", "Hotel"], "J16 K15 M16"),
        (["within 1 of M16"], "L16 L17 M15 M16 M17 N16 N17"),
        (["columns A-B and rows 30-31"], "A30 B30 B31"),
        (["main road O22-O19"], "O19 O20 O21 O22"),
    ],
)
def test_an_area_is_the_sum_of_its_terms(terms, hexes):
    assert names(*terms) == hexes


@pytest.mark.parametrize("centre", ["A1", "A30", "B1", "B31", "M16", "X1", "X31", "W30"])
@pytest.mark.parametrize("reach", [0, 1, 7, 999])
def test_within_goes_by_distance_up_to_the_edges(centre, reach):
    expected = {h for h in HEXES if distance(h, parse_hex(centre)) <= reach}
    assert area((f"within {reach} of {centre}",)) == expected


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        ("  m16,n17 ", "M16 N17"),
        ("the HOTEL", "Hotel"),
        ("Within 2 hexes of tolvajarvi", "within 2 of Tolvajärvi"),
        ("columns j – a", "columns A-J"),
        ("row 4", "rows 4-4"),
        ("NOT\u200b kotisaari", "not Kotisaari"),
    ],
)
def test_areas_are_read_as_people_type_them(typed, proper):
    assert clean_area_term(typed) == proper


@pytest.mark.parametrize("term", ["", "rows 1-61", "M16 and M17", "main road A1-O19", "within of M16"])
def test_a_term_that_names_no_hexes_is_refused(term):
    with pytest.raises(ValueError, match=r"unknown place|beyond the map|list them|not on the main road"):
        clean_area_term(term)


@quick
@given(
    st.sets(st.sampled_from(HEXES), max_size=30), st.sampled_from(HEXES), st.integers(0, 25), st.booleans()
)
def test_any_painted_hexes_can_be_named(spots, centre, reach, inverted):
    hexes = spots ^ {h for h in HEXES if (distance(h, centre) <= reach) != inverted}
    assert area(area_terms(hexes)) == hexes


@pytest.mark.parametrize("term", ["anywhere", "Kotisaari", "columns K-X", "rows 16-31", "within 3 of O19"])
def test_a_plain_shape_gets_its_plain_name(term):
    assert area_terms(area((term,))) == (term,)


def test_kinds_narrow_names_and_not_takes_away():
    assert select(("609 364 mortar",), "soviet") == ("Mtr/609", "Mtr/364")
    assert select(("1/609", "not mg"), "soviet") == ("1/1/609", "2/1/609", "3/1/609")


def test_a_name_that_its_kinds_would_drop_is_refused():
    with pytest.raises(ValueError, match="Pajari has no infantry"):
        clean_force_term("1/JR16 infantry pajari")


@quick
@given(st.sampled_from(["finnish", "soviet"]), st.randoms(use_true_random=False), st.floats(0, 1))
def test_any_picked_counters_can_be_named(side, rng, share):
    real = [c.id for c in PRINTED_COUNTERS if c.side == side and c.kind != "platoon"]
    picked = {id_ for id_ in real if rng.random() <= share}
    assert set(select(name_counters(picked), side)).intersection(real) == picked


def test_a_whole_battalion_goes_by_its_name():
    assert name_counters(["1/1/609", "2/1/609", "3/1/609", "MG/1/609", "Mtr/609"]) == ("1/609 Mtr/609",)

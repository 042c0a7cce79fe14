from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from redwinter.engine.setup.quotas import share_out


def test_a_thing_gives_up_its_line_to_one_that_has_no_other():
    assert share_out({"either": [0, 1], "only": [0]}, [(0, 1), (0, 1)]) == [["only"], ["either"]]


def test_minimums_are_met_before_preferences():
    assert share_out({"a": [0, 1], "b": [0, 1]}, [(0, 9), (1, 9)]) == [["b"], ["a"]]


def merits(counts, bounds):
    return sum(min(count, least) for count, (least, _) in zip(counts, bounds, strict=True)), sum(counts)


@given(
    st.lists(st.lists(st.integers(0, 2), unique=True), max_size=5),
    st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)).map(sorted), min_size=3, max_size=3),
)
def test_no_other_sharing_does_better(candidates, bounds):
    lines = share_out(dict(enumerate(candidates)), bounds)
    seated = [(thing, index) for index, line in enumerate(lines) for thing in line]
    assert all(index in candidates[thing] for thing, index in seated)
    assert len(dict(seated)) == len(seated)
    tallies = ([way.count(i) for i in range(3)] for way in product(*([*c, None] for c in candidates)))
    legal = [t for t in tallies if all(n <= most for n, (_, most) in zip(t, bounds, strict=True))]
    assert [len(line) for line in lines] in legal
    assert merits([len(line) for line in lines], bounds) == max(merits(t, bounds) for t in legal)

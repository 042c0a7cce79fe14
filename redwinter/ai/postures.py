"""How the weights change with the side, the stage of the battle and the sort of game."""

from collections.abc import Mapping
from itertools import product
from typing import Final, NamedTuple

from redwinter.engine.queries.actions import morale_holder
from redwinter.engine.queries.counters import SIDES, Side
from redwinter.engine.queries.position import State

_SHORT: Final = 5


class Posture(NamedTuple):
    side: Side
    stage: str
    """It is "early" until the Finns have the morale bonus, then "middle", and "late" once they move first."""
    game: str
    """It is "kills" if a count of kills can win it; otherwise "short" or "long"."""


Factors = Mapping[Posture, Mapping[str, float]]
"""What some weights are multiplied by."""

POSTURES: Final = tuple(
    Posture(*each) for each in product(SIDES, ("early", "middle", "late"), ("kills", "short", "long"))
)


def posture_of(view: State, side: Side) -> Posture:
    scenario = view.config.scenario
    stage = "middle" if morale_holder(view) == "finnish" else "early"
    if stage == "middle" and view.first_player == "finnish":
        stage = "late"
    if any(win.kills for win in scenario.victory.wins):
        return Posture(side, stage, "kills")
    return Posture(side, stage, "short" if scenario.last_turn - scenario.first_turn < _SHORT else "long")


# From tools/tune.py: a row to a weight, and a column to a posture. The long columns rest on few games, judged
# only together. The Soviets' middle/kills is left bolder than is best, or in 17.7 they would sit out a draw.
#                Soviet                                       Finnish
#                early          middle         late           early          middle         late
#               kill shrt long kill shrt long kill shrt long kill shrt long kill shrt long kill shrt long
_TABLE: Final = """\
adrift           1.8 0.79  1.4    1  1.6  1.6  1.3    1  0.8  4.2  1.4  2.1  2.1  1.4  1.6    1    1  1.8
after_win        0.8  1.1  1.5    1  1.6  2.1  1.4    1  2.6  1.7  1.1 0.97  1.2  1.2  1.1  1.2  1.2 0.94
alone           0.55 0.29 0.43    1 0.45 0.54 0.24    1  1.3 0.12 0.05 0.21 0.68 0.28 0.36    1    1 0.21
ambition         1.1  1.1  1.1    1 0.83 0.78  1.8    1    1  4.5  1.8 0.84  1.2 0.97  0.7    1    1 0.54
approach         1.1  0.9 0.92    1 0.86  0.8 0.97    1 0.81 0.54  1.2 0.89 0.85    1 0.99    1    1    1
ashore          0.99  1.1  1.4    1  1.3  1.5  1.2    1  1.6  1.3  1.1 0.98 0.99 0.99 0.94    1    1 0.86
breach           1.1 0.67  1.2    1 0.78 0.81 0.47    1  0.5  1.5  1.8    1    1 0.97 0.95    1    1 0.86
busy            0.77  1.5  1.1    1  1.2  1.2 0.77    1  1.1  1.2 0.68  1.3  1.4 0.88  1.1    1    1 0.72
care_at_end     0.76 0.66 0.87    1 0.74 0.75 0.82    1 0.72 0.99  1.2  1.1  1.2  1.1 0.98    1    1 0.83
care_in_lead    0.87 0.63 0.66    1 0.89 0.87 0.97    1 0.79  0.5 0.72 0.62  0.8 0.79 0.81    1    1 0.79
crowding           4  3.4  1.4    1  1.6  1.4    8    1  3.6  1.6  1.2  2.4  2.1  1.9  2.3    1    1  1.5
danger          0.66 0.41 0.75  1.2 0.93  1.1 0.68  1.2  1.7  1.1  2.3 0.88 0.66 0.75 0.68 0.78 0.78 0.52
daring          0.81 0.68 0.58 0.76 0.66 0.55 0.72 0.76 0.59  1.3  1.2  1.4  1.8  1.8    2  1.5  1.5  2.1
delay           0.65 0.69 0.77 0.76 0.79 0.78 0.96 0.76  1.1  1.6  1.2  2.6  1.7  1.9  2.5  1.4  1.4  3.2
detour          0.76 0.64  1.1    1 0.97    1 0.54    1 0.51  2.6  1.7  1.8 0.62 0.88 0.97    1    1 0.96
disorder           2  1.3  1.6    1  1.2  1.2  1.4    1    1 0.57  0.4  1.5 0.49 0.73  1.1    1    1  1.2
distance         1.4 0.98 0.77    1 0.83 0.72  1.5    1 0.96  1.8 0.73    1  1.1 0.77 0.85    1    1 0.37
dusk               1    1    1    1    1    1    1    1    1    1    1    1  1.1  1.1  1.1  1.1  1.1  1.1
fire            0.94  1.3 0.47  1.2  1.7    1  1.4  1.2  1.1 0.59 0.74  1.2  1.3    1  1.3    1    1  1.1
forlorn         0.79  1.2  1.3 0.82 0.82 0.91 0.87 0.82 0.77  1.4  1.2  1.6  1.1    1  1.2    1    1  1.2
garrison           1 0.75  1.1    1 0.96  1.1  1.8    1 0.91 0.55  1.2 0.52 0.89 0.91  0.8    1    1 0.72
giving_way       1.7  1.2  1.5 0.78 0.89 0.92    1 0.78 0.81 0.64 0.49  1.4 0.72 0.99  1.3  1.3  1.3  1.4
ground          0.52 0.97  1.2    1  1.1 0.96 0.56    1 0.88 0.67  1.2 0.58 0.79 0.91 0.73    1    1 0.84
gunfire          2.2 0.71  1.4    1  1.3  1.6    1    1  1.8 0.99  1.1  1.1 0.75 0.81 0.79 0.79 0.79 0.61
head_start       1.1  1.1  1.3    1  1.1    1  1.4    1  1.1    1    1  1.2    1    1  1.1    1    1    1
his_exposure     1.2    1 0.95    1  1.1 0.95 0.57    1 0.46 0.51 0.72 0.57 0.84  0.9 0.68    1    1 0.72
horizon         0.83 0.73  1.1 0.68 0.64 0.76 0.65 0.68 0.76  1.2  2.1  1.4 0.82  1.3  1.1  1.2  1.2 0.93
hunt            0.51  2.2 0.61 0.85    1 0.66 0.61 0.85 0.75 0.46  1.3  0.5  1.1  1.2 0.91  1.4  1.4  0.6
in_range        0.94  1.3 0.47    1  1.4 0.83  1.1    1 0.88  0.7 0.87  1.5  1.3    1  1.3    1    1  1.1
kill_fade       0.86 0.78 0.93    1 0.93 0.94  1.3    1  1.1 0.95 0.79    1  1.1 0.99  1.2    1    1  1.4
last_chance      1.1 0.99  1.2    1 0.85 0.95  1.7    1 0.77 0.65  1.8 0.91 0.72  1.1 0.99    1    1  1.2
least_assault   0.82 0.82 0.82    1    1    1    1    1    1    1    1    1    1    1    1    1    1    1
lingering       0.64 0.97 0.39    1 0.66 0.42 0.46    1 0.36  2.3  1.5 0.57  1.2  1.2 0.95    1    1  1.2
march            1.3  1.6  1.2    1  1.2    1  1.9    1  1.3  2.6  1.1 0.76  1.6  1.3  1.1    1    1 0.97
massing         0.97 0.68 0.98 0.71 0.64 0.72 0.44 0.71 0.98    1 0.11 0.36    1 0.61 0.77  1.3  1.3 0.25
mg_use          0.65 0.72  1.5    1 0.94  1.3 0.83    1    2  1.2 0.97    1 0.95  1.1  1.1    1    1  1.3
most_block      0.92  1.8  1.5  1.3  1.4  1.4  1.1  1.3  1.6 0.71 0.72  1.1  1.4    1  1.1 0.74 0.74  1.3
most_garrison   0.85 0.85 0.85 0.82 0.82 0.82 0.82 0.82 0.82    1    1    1  1.3  1.3  1.3  1.3  1.3  1.3
most_push          1    1 0.86    1 0.77 0.82  1.1    1    1 0.85 0.61 0.97 0.81 0.84 0.98    1    1  1.2
night_march        1    1    1  1.3  1.3  1.3  1.3  1.3  1.3    1    1    1 0.82 0.82 0.82 0.82 0.82 0.82
odds            0.74 0.41 0.66    1 0.64 0.81 0.93    1  1.3 0.84  1.1  1.2  1.1  1.2  1.4  1.4  1.4  1.4
offence          1.5  1.9  1.5    1  1.3  1.1  2.3    1  1.2  1.2 0.83  1.4 0.66    1  1.2    1    1    3
our_support        1    1    1    1    1    1    1    1    1    1    1    1 0.84 0.84 0.84 0.84 0.84 0.84
overreach       0.87 0.87 0.87    1    1    1    1    1    1    1    1    1    1    1    1    1    1    1
own_strength    0.94 0.83 0.61    1  1.1 0.99 0.68    1  1.1  2.8  1.6  1.4  2.8  1.8  1.5    1    1  1.2
passing_step       1 0.88  0.8    1 0.75 0.77 0.68    1 0.91  1.1 0.96 0.89  1.1    1 0.89    1    1 0.76
patience           1    1    1  1.2  1.2  1.2  1.2  1.2  1.2 0.84 0.84 0.84    1    1    1    1    1    1
pursuit          1.3  1.1  1.1    1 0.83 0.78    1    1 0.88  1.2    1  1.1  0.8 0.87 0.97    1    1 0.97
push             1.1    1 0.77  1.2 0.77 0.85  1.4  1.2  1.2 0.75 0.42 0.95 0.57 0.61 0.81 0.84 0.84  1.2
race            0.68 0.72  0.8 0.82 0.85 0.84    1 0.82  1.2  1.5  1.1  2.4  1.6  1.8  2.3  1.3  1.3    3
recovery         1.3  1.6 0.72    1 0.71  0.6  1.9    1 0.74  1.4  1.2  1.4 0.98    1  1.1    1    1  1.5
remoteness      0.68  1.6  0.8 0.73  0.9  0.8 0.65 0.73 0.81 0.55 0.78  1.1 0.91 0.99  1.1  1.4  1.4  1.2
reserves         1.2 0.48  0.4    1 0.94 0.76  1.8    1 0.63 0.81  1.1  2.1 0.57    1 0.96    1    1 0.48
rest             1.4  1.4  1.6  1.3  1.7  1.6    3  1.3  1.8  1.4    1  1.1 0.33 0.63 0.75 0.75 0.75  1.5
return_fire      1.5 0.85  1.2    1  1.1  1.2    1    1  1.3 0.99  1.1  1.1 0.97    1    1    1    1 0.88
risk             1.4    1  1.5    1 0.87 0.88 0.64    1 0.67  1.3  1.4    1 0.81 0.77 0.77 0.79 0.79 0.73
second_assault   1.1 0.82 0.98    1 0.64 0.73 0.95    1 0.94  1.1 0.83 0.73  2.1  1.3  1.3  1.2  1.2  1.6
second_blow        1    1    1    1    1    1    1    1    1  1.2  1.2  1.2  1.2  1.2  1.2  1.2  1.2  1.2
sentry           1.2  1.2  1.5    1  1.1    1  1.5    1  1.1    1    1  1.2    1    1  1.1    1    1  1.1
shared           1.4  1.2  1.1    1  0.8 0.76    1    1 0.86  1.2    1  1.1 0.78 0.86 0.96    1    1 0.97
softening       0.88    1  1.1    1  1.1  1.3  1.1    1  1.7 0.69  1.5 0.48  1.1  1.2 0.55    1    1 0.29
stormed            1 0.95 0.99    1  0.9 0.93 0.99    1 0.99  1.1 0.99 0.96  1.1    1    1    1    1  1.1
storming         1.5  1.2 0.92    1  1.1    1  1.4    1 0.79 0.72 0.82 0.97  1.2  1.1  1.1    1    1  1.4
strength         1.2  1.6    1    1 0.97 0.97 0.65    1  1.2 0.49  0.7 0.67 0.65 0.96 0.92    1    1  2.5
surplus          1.1  1.1  0.5  1.2  1.3  1.2  1.6  1.2  1.5  1.1 0.73 0.76 0.59 0.61  0.6 0.76 0.76 0.73
thrift          0.84  1.1  1.1    1  1.3  1.4  1.6    1  1.5 0.73  1.1 0.87  1.3  1.1  1.1    1    1 0.93
trench          0.68 0.36 0.62 0.76 0.63 0.57  1.4 0.76  1.1  1.5  1.6  1.4  1.3  1.7  1.5  1.5  1.5  1.5
unescorted         1 0.62 0.38  1.2  1.3  1.1 0.68  1.2  0.6  1.2 0.38 0.51 0.75 0.83 0.68    1    1 0.39
vigilance        1.3  1.3  1.8    1  1.1    1  1.9    1  1.2    1    1  1.4    1    1  1.1    1    1  1.1
win              1.1    1    1  1.2  1.2  1.2  2.2  1.2  1.2    1    1    1 0.81 0.81 0.81 0.81 0.81 0.81
wound           0.85 0.69 0.99  1.4  1.1  1.4  0.6  1.4  1.2 0.65 0.62 0.65 0.59 0.73 0.65 0.75 0.75 0.53
zeal               1 0.87 0.75 0.74 0.65 0.55 0.71 0.74 0.58  1.2  1.2  1.4  1.4  1.4  1.6  1.2  1.2  1.7
zeal_at_end      1.3  1.5  1.2    1  1.4  1.4  1.2    1  1.4    1 0.81 0.91 0.86 0.95    1    1    1  1.2
zeal_in_lead     1.1  1.3  1.2    1  1.1  1.1    1    1  1.1  1.4  1.2  1.3  1.1  1.1  1.1    1    1  1.1
"""
_ROWS: Final = [line.split() for line in _TABLE.splitlines()]
FACTORS: Final[Factors] = {
    posture: {row[0]: float(row[column]) for row in _ROWS} for column, posture in enumerate(POSTURES, 1)
}

"""The Danger overlay and the words for a threat. The work is done in slices, so that no frame is late."""

import time
from collections.abc import Sequence
from typing import Final, NamedTuple

from pygame import Surface

from redwinter.engine.queries.board import Hex, distance, hex_name
from redwinter.engine.queries.combat import COMBAT_COLUMNS
from redwinter.engine.queries.counters import ENEMY, PEOPLE, Side
from redwinter.engine.queries.danger import PossibleAttack, Threats
from redwinter.engine.queries.enemy_turn import next_enemy_turn
from redwinter.engine.queries.narration import name_units
from redwinter.engine.queries.position import State
from redwinter.engine.queries.sudden_loss import sudden_losses
from redwinter.ui import theme
from redwinter.ui.board import BoardView

_SLICE: Final = 0.004
_SLICE_WHILE_DRAWING: Final = 0.0005
_SLICES_A_PICTURE: Final = 6
_PURPLE: Final = (128, 16, 112)
_SHADES: Final = (("4:1", (*_PURPLE, 100)), ("2:1", (*_PURPLE, 52)))
"""From each column up."""
_WAYS_OUT: Final = {"open": "", "zone": ", and a retreat costs a step", "none": ", no retreat"}


class Selection(NamedTuple):
    """The units picked to move, and the hexes where they could end."""

    units: tuple[str, ...]
    hexes: frozenset[Hex]


class _Finding(NamedTuple):
    """What is shown of a hex's threats. They themselves hold whole positions, too many to keep."""

    label: str = ""
    words: str = ""
    starts: frozenset[Hex] = frozenset()
    origins: frozenset[Hex] = frozenset()
    """Where the worst attack's units stand now, and where they would attack from."""


class _Survey:
    """The threats to one side in one position, with one selection, as far as they are worked out."""

    def __init__(self, view: State, side: Side, selection: Selection | None) -> None:
        self.threats = Threats(view, side, selection.units if selection else ())
        self.wanted = selection.hexes if selection else view.config.hexes
        self.is_prepared = False
        self.to_do: list[Hex] = []
        self.by_label: dict[str, list[Hex]] = {}
        self._found: dict[Hex, _Finding] = {}

    def at(self, hex_: Hex) -> _Finding:
        if hex_ not in self._found:
            self._found[hex_] = _Finding()
            if threats := self.threats.at(hex_):
                worst = threats[0]
                starts = frozenset(unit.hex for unit in worst.start.on_map(worst.attack.units))
                origins = frozenset(unit.hex for unit in worst.attackers)
                self._found[hex_] = _Finding(_label(worst), describe_threats(threats), starts, origins)
        return self._found[hex_]


class DangerMap:
    """Each frame says what it wants with `watch`; `work` then finds it, a slice at a time."""

    def __init__(self, board: BoardView) -> None:
        self._board = board
        self._view: State | None = None
        self._surveys: dict[tuple[Side, Selection | None], _Survey] = {}
        self._survey: _Survey | None = None
        self._whole = self._was_drawn = False
        self._unshown = 0

    def watch(self, view: State, side: Side, selection: Selection | None, whole: bool) -> None:
        """With `whole`, every hex is wanted; otherwise only those pointed at."""
        if view is not self._view:
            self._view, self._surveys = view, {}
        if (key := (side, selection)) not in self._surveys:
            self._surveys[key] = _Survey(view, *key)
        self._survey, self._whole, self._was_drawn, self._unshown = self._surveys[key], whole, True, 0

    def rest(self) -> None:
        self._survey = None

    @property
    def busy(self) -> bool:
        survey = self._survey
        return survey is not None and (not survey.is_prepared or (self._whole and bool(survey.to_do)))

    def work(self) -> bool:
        """True when it is time to draw what has been found; that frame then does no other work."""
        was_drawn, self._was_drawn = self._was_drawn, False
        if self._unshown and (self._unshown >= _SLICES_A_PICTURE or not self.busy):
            self._unshown = 0
            return True
        if self._survey and self.busy and not self._board.busy:
            until = time.perf_counter() + (_SLICE_WHILE_DRAWING if was_drawn else _SLICE)
            while self.busy and time.perf_counter() < until:
                self._step(self._survey)
            self._unshown += 1
        return False

    def _step(self, survey: _Survey) -> None:
        if survey.is_prepared:
            hex_ = survey.to_do.pop()
            if label := survey.at(hex_).label:
                survey.by_label.setdefault(label, []).append(hex_)
        elif not survey.threats.prepare_some():
            camera = self._board.camera
            middle = camera.hex_at(camera.viewport.center) or min(survey.wanted)
            survey.to_do = sorted(survey.threats.hexes() & survey.wanted, key=lambda h: -distance(h, middle))
            survey.is_prepared = True

    def _at(self, hex_: Hex) -> _Finding:
        survey = self._survey
        return survey.at(hex_) if survey and survey.is_prepared and hex_ in survey.wanted else _Finding()

    def words(self, hex_: Hex) -> str:
        """Empty where there is no threat, or none is known yet."""
        return self._at(hex_).words

    def under(self, surface: Surface, with_figures: bool) -> None:
        for label, hexes in self._survey.by_label.items() if self._survey else ():
            self._board.marks.shade(surface, hexes, _shade(label), label * with_figures)

    def over(self, surface: Surface, view: State, side: Side, hover: Hex | None) -> None:
        """The figures that counters would hide, and who would make the worst attack on the hovered hex."""
        marks = self._board.marks
        for label, hexes in self._survey.by_label.items() if self._survey else ():
            for hex_ in view.stacks[side].keys() & hexes:
                marks.badge(surface, hex_, label, _PURPLE, "bottom", 0.26)
        if hover:
            finding = self._at(hover)
            for start in finding.starts:
                marks.ring(surface, start, _PURPLE, 0.12)
            for origin in finding.origins:
                marks.attack(surface, origin, hover, _PURPLE)


def _label(threat: PossibleAttack) -> str:
    return "≈" * threat.is_estimate + threat.odds.column


def _shade(label: str) -> theme.Colour | None:
    column = COMBAT_COLUMNS.index(label.lstrip("≈"))
    return next((colour for least, colour in _SHADES if column >= COMBAT_COLUMNS.index(least)), None)


def describe_threats(threats: Sequence[PossibleAttack]) -> str:
    """ "Can be Assaulted at 4:1, no retreat; or attacked at 3:1."."""
    verbs = {"assault": "Assaulted", "combat": "attacked"}
    ways = [_WAYS_OUT[threat.way_out()] for threat in threats]
    parts = [f"{verbs[t.kind]} at {'about ' * t.is_estimate}{t.odds.column}" for t in threats]
    if len(set(ways)) == 1:
        return f"Can be {' or '.join(parts)}{ways[0]}."
    return f"Can be {'; or '.join(map(str.__add__, parts, ways))}."


def danger_legend(view: State, side: Side, selection: Selection | None) -> str:
    foes = PEOPLE[ENEMY[side]]
    if (turn := next_enemy_turn(view, side)) is None:
        return f"The {foes} have no turn left in which to attack."
    best = f"The best odds that the {foes} could get on turn {turn}, before supporting fire, against"
    if selection:
        return f"{best} the picked units in each hex."
    (dark, _), (light, _) = _SHADES
    return f"{best} your stacks, or a company in an empty hex. Shaded from {light}, dark from {dark}."


def loss_warnings(view: State, side: Side) -> list[str]:
    """For the player about to end his phase."""
    warnings = []
    for win, moves, threat in sudden_losses(view, side):
        winning = f"the {PEOPLE[win.side]} win by {win.text}"
        if threat:
            what = "an Assault" if threat.kind == "assault" else "a Combat"
            how = f"if {what} on {hex_name(threat.attack.target)} at {_label(threat)} goes badly, {winning}"
        elif moves:
            steps = (f"{name_units(move.units)} can reach {hex_name(move.path[-1])}" for move in moves)
            how = f"{' and '.join(steps)}, and then {winning}"
        else:
            warnings.append(f"If your turn ends like this you lose the game: {winning}.")
            continue
        warnings.append(f"You could lose the game in the enemy's turn: {how}.")
    return warnings

"""Which games count on the path, and the best of them."""

from typing import Final

from redwinter.engine import Scenario
from redwinter.engine import events as ev
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.learning.shipped import is_shipped
from redwinter.levels import LADDER
from redwinter.storage.match import Match
from redwinter.storage.progress import Progress, WonGame, update_progress

_AIDS_IN_HISTORY: Final[dict[type, str]] = {ev.TakenBack: "take_backs", ev.Umpired: "umpire"}


def win_of(match: Match) -> WonGame | None:
    """A person's win over the computer, at the weakest level that played any part of it."""
    game = match.game
    side = game.outcome.winner if game.outcome else None
    if not side or match.is_scratch or not is_shipped(game.scenario):
        return None
    held = {s: {match.players[s], *match.played_by.get(s, ())} for s in SIDES}
    if match.players[side] != "human" or not held[ENEMY[side]].issubset(LADDER):
        return None
    aids: set[str] = {*match.aids, *filter(None, (_AIDS_IN_HISTORY.get(type(e)) for e in game.history))}
    if held[side] != {"human"}:  # the computer stood in for a while
        aids.add("advice")
    level = min(held[ENEMY[side]], key=LADDER.index)
    return WonGame(scenario=game.scenario.id, side=side, level=level, aids=tuple(sorted(aids)))


def record_win(match: Match) -> None:
    """Add a finished match to the progress, if it counts. What goes amiss becomes one of its notices."""
    if not (win := win_of(match)):
        return

    def change(progress: Progress) -> None:
        progress.wins = [*(earlier for earlier in progress.wins if earlier != win), win]
        progress.last = win.scenario

    if notice := update_progress(change):
        match.notices.append(notice)


def best_win(progress: Progress, scenario: str, side: Side, *, unaided: bool = False) -> WonGame | None:
    """Over the highest level, and of those the one with the fewest aids."""
    wins = [
        win
        for win in progress.wins
        if (win.scenario, win.side) == (scenario, side) and win.level in LADDER and not (unaided and win.aids)
    ]
    return max(wins, key=lambda win: (LADDER.index(win.level), -len(win.aids)), default=None)


def suggested_game(progress: Progress, scenario: Scenario) -> tuple[Side, str]:
    """A side that has not won it yet, against the level beaten last; with both won, one level more."""

    def rank(side: Side) -> int:
        win = best_win(progress, scenario.id, side)
        return LADDER.index(win.level) if win else -1

    side = min((scenario.first_player, ENEMY[scenario.first_player]), key=rank)
    if rank(side) >= 0:
        return side, LADDER[min(rank(side) + 1, len(LADDER) - 1)]
    return side, next((win.level for win in reversed(progress.wins) if win.level in LADDER), LADDER[0])

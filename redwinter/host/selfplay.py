"""One game between computer players."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final

from redwinter.ai.advice import Player
from redwinter.ai.player import make_player
from redwinter.engine import Game
from redwinter.engine.queries.counters import ENEMY, SIDES, Side
from redwinter.engine.queries.victory import kill_count, score
from redwinter.host.host import Host
from redwinter.storage.match import Match

_MOST_COMMANDS_A_TURN: Final = 5000


@dataclass(frozen=True)
class GameResult:
    seed: int
    winner: Side | None
    level: str
    last_turn: int
    commands: int
    seconds: float
    """Processor time, as are the next."""
    turn_seconds: tuple[float, ...]
    """The thinking of each player-turn."""
    score: dict[Side, float]
    losses: dict[Side, float]
    """The side's own units eliminated."""
    fault: str | None = None
    """Why the game could not be finished."""
    save: str | None = None

    @property
    def slowest_turn_seconds(self) -> float:
        return max(self.turn_seconds, default=0.0)


def players_for(who: Mapping[Side, str], seed: int) -> dict[Side, Player]:
    """The players of the game with this seed."""
    return {side: make_player(who[side], 2 * seed + n) for n, side in enumerate(SIDES)}


def play_out(game: Game, players: Mapping[Side, Player]) -> GameResult:
    """Play to the end. A crash or a dead end is reported, and leaves the game where it happened."""
    host = Host(Match(game, own_dice=game.own_dice), autosave=False)
    began, commands, fault = time.process_time(), 0, None
    spent: dict[tuple[int, Side, bool], list[float]] = {}
    try:
        while (seat := host.deciding_seat) and (decision := seat.decision):
            state = decision.view
            times = spent.setdefault((state.turn, state.phasing, state.phase == "setup"), [])
            if len(times) > _MOST_COMMANDS_A_TURN:
                raise RuntimeError(f"the {decision.kind} decision has no way on")
            asked = time.process_time()
            command = players[decision.side].decide(decision)
            times.append(time.process_time() - asked)
            seat.submit(command)
            commands += 1
    except Exception as error:
        fault = " ".join(f"{type(error).__name__}: {error}".split())
    state, outcome = game.view(None), game.outcome
    return GameResult(
        seed=game.seed,
        winner=outcome.winner if outcome else None,
        level=outcome.level if outcome else "",
        last_turn=state.turn,
        commands=commands,
        seconds=time.process_time() - began,
        turn_seconds=tuple(map(sum, spent.values())),
        score=score(state),
        losses={side: kill_count(state, ENEMY[side]) for side in SIDES},
        fault=fault,
    )

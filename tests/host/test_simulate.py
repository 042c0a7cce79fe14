import json
from pathlib import Path

import pytest

from redwinter.ai import Advice
from redwinter.ai.player import RandomPlayer
from redwinter.engine import Recover, load_scenario
from redwinter.host import selfplay
from redwinter.host.simulate import rate, results, simulate
from redwinter.storage.loading import load_match

OVERRUN = load_scenario("17.16")


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(5, 10, 0.2366, 0.7634), (0, 10, 0, 0.2775), (20, 20, 0.8389, 1)]
)
def test_intervals_are_wilsons(wins, games, low, high):
    assert rate(wins, games) == pytest.approx((wins / games, low, high), abs=1e-4)


def test_the_games_are_the_same_whatever_the_jobs():
    def games(jobs):
        played = results(OVERRUN, games=3, seed=4, finnish="easy", soviet="easy", jobs=jobs)
        return [(game.seed, game.winner, game.commands, game.losses) for game in played]

    alone = games(1)
    assert [seed for seed, *_ in alone] == [4, 5, 6]
    assert games(2) == alone


def test_it_prints_win_rates_and_progress_apart(capsys):
    assert simulate(OVERRUN, games=2, finnish="random", soviet="easy") == 0
    out, err = capsys.readouterr()
    assert "Soviets win: 2 of 2, 100% (34% to 100%)" in out
    assert "Mean units lost" in out
    assert "2 of 2" in err


def test_a_crash_leaves_a_save_and_exits_1(capsys, monkeypatch):
    class Blunderer(RandomPlayer):
        def advise(self, decision):
            return Advice(Recover("Pajari"), "") if decision.kind == "action" else super().advise(decision)

    monkeypatch.setattr(selfplay, "make_player", lambda who, seed: Blunderer(seed))
    assert simulate(OVERRUN, games=1, as_json=True) == 1
    out, err = capsys.readouterr()
    [game] = json.loads(out)["games"]
    assert game["save"] in err
    assert load_match(Path(game["save"])).game.decision.kind == "action"


def test_a_game_with_no_way_on_is_a_fault(monkeypatch):
    monkeypatch.setattr(selfplay, "_MOST_COMMANDS_A_TURN", 0)
    [game] = results(OVERRUN, games=1, finnish="random", soviet="random")
    assert "no way on" in game.fault

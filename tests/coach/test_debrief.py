import json
from pathlib import Path
from random import Random

import pytest

from redwinter import cli
from redwinter.coach.choices import choices_in
from redwinter.coach.debrief import decision_at, make_debrief
from redwinter.coach.estimate import soviet_chance
from redwinter.coach.luck import luck_of
from redwinter.coach.reasons.contrast import Tip
from redwinter.engine import CommitArmor, Conceal, EndPhase, Game, LiftMarker, Move, ShowOnTop, load_scenario
from redwinter.engine.events import Fought
from redwinter.engine.notation import BARE_MAP, hexes, position
from redwinter.engine.queries.combat import combat_result
from redwinter.engine.queries.history import Replay
from redwinter.engine.scenario.format import Victory
from redwinter.host.coaching import debrief_work, is_coached, warning_work
from redwinter.host.host import Host
from redwinter.storage.loading import load_match
from redwinter.storage.match import Match
from redwinter.ui.shared.manual import manual
from tests.coach import staged

FIXTURES = Path(__file__).parent.parent / "fixtures"


def debrief(game, effort=0.2):
    return make_debrief(Replay(game, None), effort=effort)


def test_a_planted_blunder_is_found_though_it_went_unpunished():
    game = staged.blunder()
    assert game.outcome.winner == "soviet"
    by_side = {point.side: point for point in debrief(game).mistakes}
    assert by_side["soviet"].swing < -0.5
    assert by_side["soviet"].played == (staged.LEAVE_X28, EndPhase())
    assert "replays, by entering the Soviet supply source" in by_side["soviet"].why
    assert by_side["soviet"].chances.startswith("0% as played")  # a Finn walks in
    assert by_side["finnish"].swing < -0.5  # for not walking in


def test_a_sound_attack_that_met_bad_dice_is_luck_and_no_mistake():
    game = staged.last_attack(2)
    assert game.outcome.winner == "finnish"
    told = debrief(game)
    assert told.mistakes == []
    assert told.luck < -0.1
    assert [point.title for point in told.points if point.kind == "dice"] == ["Turn 9: Unlucky Soviet roll"]


def test_the_only_winning_attack_is_the_best_move_whatever_it_rolled():
    bad, good = (
        [(p.played, p.swing) for p in debrief(staged.last_attack(total)).points if p.kind == "best"]
        for total in (2, 12)
    )
    assert len(bad) == 1
    assert bad == good


def test_a_rolls_rarity_is_counted_along_the_dice():
    for total in range(2, 13):
        frames = list(Replay(staged.last_attack(total), None).frames(0))
        at = next(n for n, (_, event, _) in enumerate(frames) if isinstance(event, Fought))
        luck, rarity = luck_of(frames[at - 1][2], fought := frames[at][1])
        same = [n for n in range(2, 13) if combat_result(fought.odds.column, n) == fought.result]
        tail = range(min(same), 13) if luck > 0 else range(2, max(same) + 1)
        assert rarity == pytest.approx(sum(6 - abs(n - 7) for n in tail) / 36)


def test_luck_averages_zero_over_all_rolls():
    lucks = {total: debrief(staged.last_attack(total), effort=0).luck for total in range(2, 13)}
    assert lucks[2] < 0 < lucks[12]
    assert sum((6 - abs(total - 7)) * luck for total, luck in lucks.items()) == pytest.approx(0)


@pytest.mark.parametrize(("scenario", "options"), [("17.2", ["20.2"]), ("17.15", ["20.7"]), ("17.10", [])])
def test_the_commands_read_from_events_are_those_that_were_given(scenario, options):
    game, rng, given = Game.new(load_scenario(scenario), 3, options), Random(3), []
    while decision := game.decision:
        game.submit(command := decision.sample(rng))
        if decision.kind in ("action", "combat") and not isinstance(
            command, Conceal | ShowOnTop | LiftMarker
        ):
            given.append(command)
    read = [command for choice in choices_in(Replay(game, None).frames(0)) for command in choice.commands]

    def essence(commands):
        """Events also show the ends of phases that passed by themselves, and Pajari joining unasked."""
        return [
            (type(c), {*getattr(c, "units", ())} - {"Pajari"}, *(getattr(c, f, None) for f in fields))
            for c in commands
            if not isinstance(c, EndPhase)
        ]

    fields = ("unit", "path", "target", "support")
    assert essence(read) == essence(given)


def test_the_estimate_follows_the_terms_the_forces_and_the_clock():
    def chance(turn, soviet):
        return soviet_chance(position(turn, soviet, {"K15": "1/1/JR16"}, scenario="17.9").view(None))

    in_the_hotel, outside = {"M16": "1/1/609 2/1/609"}, {"O19": "1/1/609 2/1/609"}
    assert chance(30, in_the_hotel) > chance(27, in_the_hotel) > 0.5
    assert chance(28, in_the_hotel) > chance(28, {"M16": "1/1/609-"})
    assert chance(28, in_the_hotel) > chance(28, outside)


def test_under_fog_of_war_a_hidden_unit_changes_nothing():
    def told(hidden, viewer):
        finns = {"K15": f"1/1/JR16 {hidden}"}
        game = position(
            29, {"O19": "1/1/609 2/1/609"}, finns, scenario="17.9", options=["20.7"], own_dice=False
        )
        game.submit(Move(("1/1/609",), hexes("O18")))
        result = debrief_work(Match(game), viewer)()
        return list(result.lines())

    for viewer in ("soviet", "watcher"):
        assert told("2/1/JR16", viewer) == told("Mtr/JR16a", viewer)
    assert told("2/1/JR16", None) != told("Mtr/JR16a", None)


def test_a_save_of_format_1_is_read_from_its_events():
    game = load_match(FIXTURES / "format-1.redwinter").game
    choices = list(choices_in(Replay(game, None).frames(0)))
    assert {choice.view.turn for choice in choices} == {1, 2, 3, 4, 5}
    for choice in choices:
        if decision := decision_at(choice, None):
            assert decision.refusal(choice.commands[0]) is None


def test_the_command_prints_json_or_words(tmp_path, capsys):
    Match(staged.blunder()).write(save := tmp_path / "game.redwinter")
    assert cli.main(["debrief", str(save), "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told["chances"] == [{"turn": 22, "soviet": 1.0}]
    assert told["luck"] == {"soviet": 0, "finnish": 0}
    assert {tuple(mistake) for mistake in told["mistakes"]} == {("turn", "side", "cost", "why")}
    Match(Game.new(load_scenario("17.6"))).write(save)
    assert cli.main(["debrief", str(save)]) == 0
    assert "until both sides have set up" in capsys.readouterr().out
    assert cli.main(["debrief", "17.6"]) == 1
    assert "needs a saved game" in capsys.readouterr().err


def test_every_tip_is_a_heading_of_the_tactics():
    blocks = manual().pages["tactics"].blocks
    assert [blocks[manual().find(tip.place).block].text for tip in Tip] == list(Tip)


@pytest.mark.parametrize(
    ("foe", "mode", "said", "expected"),
    [
        ("beginner", "solitaire", None, True),
        ("beginner", "solitaire", False, False),
        ("easy", "solitaire", None, False),
        ("hard", "solitaire", True, True),
        ("human", "hotseat", True, False),
        ("human", "by_file", True, False),
    ],
)
def test_the_coach_is_on_against_beginner_and_off_between_people(foe, mode, said, expected):
    match = Match(staged.raider_near_x28(), {"soviet": "human", "finnish": foe}, mode=mode, coach=said)
    assert is_coached(match) == expected


def test_the_coach_warns_of_a_blunder_and_lets_sound_play_pass():
    host = Host(Match(staged.raider_near_x28()), autosave=False)
    undoable, work = warning_work(host, "soviet")
    assert (undoable, work()) == (0, None)
    host.seat("soviet").submit(staged.LEAVE_X28)
    undoable, work = warning_work(host, "soviet")
    assert undoable == 1
    assert "X28" not in (point := work()).hint
    assert "X28" in point.why


def test_vps_thrown_away_are_explained_by_what_they_bought():
    terms = {"losses": [{"side": "soviet"}]}
    scenario = BARE_MAP.model_copy(update={"first_turn": 9, "last_turn": 9, "victory": Victory(**terms)})
    game = position(9, {"X28": "1/1/609"}, {"A13": "1/1/JR16-"}, scenario=scenario, own_dice=False)
    game.submit(CommitArmor(("BA-10",)))
    (mistake,) = debrief(staged.finish(game)).mistakes
    assert mistake.side == "soviet"
    assert "for the Soviet armor in play. With Hard's plan, they get nothing" in mistake.why
    assert mistake.tip == Tip.ARMOR

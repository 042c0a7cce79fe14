import json
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from redwinter.storage import folders, library, loading
from redwinter.storage.files import StorageError, safe_name
from redwinter.storage.loading import load_match, open_any
from redwinter.storage.match import Arrangements, Match
from redwinter.storage.settings import StandingOrders
from tests.storage.edits import ODD_VALUES, fields, try_edit
from tests.storage.games import edit, play, started

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def save():
    return started(12, "17.9").save_as("game")


def test_a_save_of_format_1_opens_whole():
    """The file stands for players' old saves: mend the reader, never the file."""
    path = FIXTURES / "format-1.redwinter"
    stored, match = json.loads(path.read_bytes()), load_match(path)
    written = json.loads(match.to_bytes())
    assert match.notices == []
    assert stored["tail"], "it was saved in the middle of a fight"
    for key in ("match", "scenario", "options", "seed", "rolled", "events", "tail", "tail_dice"):
        assert is_within(stored[key], written[key]), key
    assert play(match, -1).game.outcome


def is_within(old, new):
    """Nothing is lost or changed, though a later version may write more keys."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_a_save_keeps_how_the_game_is_played():
    match = started(
        0,
        players={"finnish": "hard", "soviet": "human"},
        mode="tournament",
        take_backs=True,
        own_dice=True,
        orders={"finnish": StandingOrders(support="hold"), "soviet": StandingOrders(losses="automatic")},
        seconds_played=61.5,
        time_limit=7200,
        seen={"finnish": 2, "soviet": 1},
    )
    again = load_match(match.save_as("Tolvajärvi 用户"))
    assert all(getattr(again, key) == getattr(match, key) for key in Arrangements.model_fields)
    assert again.game.own_dice


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_save_that_has_been_through_an_editor_and_the_mail_opens_the_same(save, encoding):
    text = json.dumps(json.loads(save.read_bytes()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    other = save.with_name("attachment.txt")
    other.write_bytes(text.encode(encoding, "replace"))
    assert open_any(other).game.history == load_match(save).game.history


def placed(save):
    return [event for event in save["events"] if event["type"] == "Placed" and event["side"] == "soviet"]


SHOT = {
    "type": "Fired",
    "side": "soviet",
    "unit": "1/47",
    "origin": None,
    "target": "M16",
    "kind": "own",
    "modifiers": [],
}


def add(save, **event):
    save["events"].append(event)


def six_in_a_hex(save):
    save["tail"] = []
    events = placed(save)
    save["events"] += [event | {"hex": events[0]["hex"]} for event in events]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda save: save.update(format=7), "format 7.*format 2"),
        (lambda save: save.pop("format"), "no format number"),
        (lambda save: save.pop("seed"), "seed"),
        (lambda save: save["match"]["players"].pop("soviet"), "players"),
        (lambda save: save.update(options=["20.44"]), "20.44"),
        (lambda save: save["scenario"].update(last_turn=99), "last_turn"),
        (lambda save: placed(save)[0].update(hex="Z99"), "Z99"),
        (lambda save: placed(save)[0].update(units=["9/9/999"]), "9/9/999"),
        (six_in_a_hex, "overstacked"),
        (lambda save: add(save, type="BidPaid", side="finnish", vps=10**10), r"event \d+: BidPaid.vps"),
        (lambda save: add(save, **SHOT, dice=[7, 1], effect=0), r"event \d+: Fired.dice"),
        (lambda save: add(save, **SHOT, dice=[6, 1], effect=9), r"event \d+: Fired.effect"),
        (lambda save: save["commands"].reverse(), "out of step"),
    ],
)
def test_a_bad_save_is_refused_by_name_and_left_alone(save, change, cause):
    before = edit(save, change).read_bytes()
    with pytest.raises(StorageError, match=rf"game\.redwinter: .*{cause}"):
        load_match(save)
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "damaged"), (b"[]", "not a saved game"), (b"\x81\x8d\xff", "damaged"), (b"[" * 200_000, "nested")],
    ids=["empty", "other JSON", "binary", "deep"],
)
def test_what_is_no_save_is_refused(tmp_path, content, cause):
    (path := tmp_path / "x.redwinter").write_bytes(content)
    with pytest.raises(StorageError, match=cause):
        load_match(path)


def test_a_setup_that_nobody_could_finish_is_refused():
    path = started(0, "17.2").save_as("game")
    edit(
        path,
        lambda save: add(
            save, type="SetAside", side="finnish", units=["1/1/JR16"], status="split", why="setup"
        ),
    )
    with pytest.raises(StorageError, match="game in it"):
        load_match(path)


def test_a_file_past_the_limit_is_refused_unread(save, monkeypatch):
    monkeypatch.setattr(loading, "MAX_BYTES", 1000)
    with pytest.raises(StorageError, match="limit of 1,000 bytes"):
        load_match(save)


def test_a_command_that_the_rules_now_refuse_is_dropped_with_a_notice(save):
    edit(save, lambda save: save.update(tail=[{"type": "Halt"}], tail_dice=[]))
    match = load_match(save)
    assert match.game.decision
    assert "cannot be resumed" in match.notices[0]


@cache
def sound_save():
    return started(25, "17.9", ["all"], mode="tutorial").to_bytes()


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


QUICK = settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def game_or_error(path):
    with suppress(StorageError):
        match = load_match(path)
        match.mode = "tutorial"
        assert isinstance(play(match, 3), Match)
        assert match.to_bytes()
    assert [entry.path for entry in library.saved_games()] == [path]


@QUICK
@given(
    st.randoms(use_true_random=False), st.sampled_from(["events", "events", "tail", "match", "scenario", ""])
)
def test_a_mutated_save_gives_a_game_or_a_clear_error(rng, part):
    data = json.loads(sound_save())
    for _ in range(rng.randint(1, 2)):
        spots = list(places(data[part])) if isinstance(data.get(part), dict | list) else []
        spots = spots or [(data, key) for key in data]
        (node, key), (other, other_key) = rng.choice(spots), rng.choice(spots)
        if rng.random() < 0.25:
            del node[key]
        else:
            node[key] = json.loads(json.dumps(rng.choice([*ODD_VALUES[1:], *[other[other_key]] * 5])))
    folders.saves().mkdir(parents=True, exist_ok=True)
    (path := folders.saves() / "x.redwinter").write_text(json.dumps(data))
    game_or_error(path)


@QUICK
@given(st.data())
def test_a_save_with_any_field_edited_is_refused_or_plays_to_its_end_and_its_report(tmp_path, data):
    field, value = data.draw(st.sampled_from(fields())), data.draw(st.sampled_from(ODD_VALUES))
    try_edit(tmp_path / "x.redwinter", field, value, with_maps=False)


def test_an_edit_that_does_no_harm_is_played_and_one_that_does_is_refused(tmp_path):
    assert try_edit(tmp_path / "x.redwinter", ("match", "name"), "M16", with_maps=True)
    assert not try_edit(tmp_path / "x.redwinter", ("rolled",), -1, with_maps=True)


@QUICK
@given(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_a_save_with_damaged_bytes_gives_a_game_or_a_clear_error(where, lost, added):
    data = sound_save()
    at = int(where * len(data))
    folders.saves().mkdir(parents=True, exist_ok=True)
    (path := folders.saves() / "x.redwinter").write_bytes(data[:at] + added + data[at + lost :])
    game_or_error(path)


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../up", "_.._up"),
        ('a:b*c?"<>|\\', "a_b_c______"),
        ("con", "_con"),
        ("LPT1.txt", "_LPT1.txt"),
        ("Console", "Console"),
        (" end. ", "end"),
        ("..", "game"),
        ("x" * 300, "x" * 100),
    ],
)
def test_file_names_are_safe_on_every_system(name, safe):
    assert safe_name(name) == safe


def test_names_that_differ_only_in_case_get_separate_files():
    match = started(0)
    assert [match.save_as(name).name for name in ("Game", "game")] == ["Game.redwinter", "game (2).redwinter"]


def test_a_game_can_be_renamed_deleted_and_brought_back():
    match = started(5)
    match.save_as("old")
    for entry in library.saved_games():
        library.rename(entry, "new/name")
    assert [entry.name for entry in library.saved_games()] == ["new/name"] * 2
    undos = [library.delete(entry) for entry in library.saved_games()]
    assert library.saved_games() == []
    for undo in undos:
        undo()
    assert [load_match(entry.path).game.record() for entry in library.saved_games()] == [
        match.game.record()
    ] * 2


def test_one_bad_file_hides_no_others(save):
    shutil.copy(save, save.with_name("copy.redwinter"))
    save.write_text("{")
    assert {entry.name for entry in library.saved_games() if not entry.is_autosave} == {
        "game",
        "game.redwinter",
    }

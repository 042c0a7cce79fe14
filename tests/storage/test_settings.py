from pathlib import Path

import pytest

from redwinter.storage import folders
from redwinter.storage.settings import Settings, StandingOrders, load_settings


def write(text):
    folders.settings_file().parent.mkdir(parents=True)
    folders.settings_file().write_text(text)


def test_settings_last_from_run_to_run():
    assert load_settings() == (Settings(), "")
    chosen = Settings(scale=150, muted=True, soviet_orders=StandingOrders(friction_fire="hold"))
    chosen.save()
    assert load_settings() == (chosen, "")


@pytest.mark.parametrize(
    "text", ["", '{"scale": 1', "[1]", "[" * 50_000], ids=["empty", "cut", "list", "deep"]
)
def test_damaged_settings_fall_back_to_the_defaults(text):
    write(text)
    settings, notice = load_settings()
    assert settings == Settings()
    assert "settings.json is damaged" in notice


def test_settings_of_format_1_open_whole():
    write((Path(__file__).parents[1] / "fixtures" / "format-1-settings.json").read_text("utf-8"))
    finnish = StandingOrders(support="hold", losses="automatic")
    soviet = StandingOrders(advances="automatic", friction_fire="hold")
    chosen = {"scale": 125, "full_screen": True, "animation": "fast", "volume": 30, "muted": True}
    assert load_settings() == (Settings(**chosen, finnish_orders=finnish, soviet_orders=soviet), "")


def test_one_bad_setting_does_not_cost_the_others():
    write('{"scale": 9000, "volume": 10, "finnish_orders": {"losses": "hold"}}')
    settings, notice = load_settings()
    assert settings == Settings(volume=10)
    assert notice.endswith("scale, finnish_orders.")


def test_newer_settings_are_used_as_far_as_they_are_understood():
    write('{"format": 4, "volume": 10, "smell": true}')
    settings, notice = load_settings()
    assert settings.volume == 10
    assert "format 4" in notice

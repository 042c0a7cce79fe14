"""The player's preferences, kept between runs."""

import json
import os
from contextlib import suppress
from typing import Final, Literal

from pydantic import BaseModel, Field, ValidationError

from redwinter.storage import folders
from redwinter.storage.files import StorageError, read_limited, write_atomically

SETTINGS_FORMAT: Final = 1
MIN_SCALE, MAX_SCALE = 75, 200

StandingOrder = Literal["ask", "automatic"]
Speed = Literal["slow", "normal", "fast", "instant"]
_DURATIONS: Final[dict[Speed, float]] = {"slow": 1.7, "normal": 1.0, "fast": 0.45, "instant": 0.0}


class StandingOrders(BaseModel):
    """One side's standing orders: which of its choices are made without asking. "hold" never fires."""

    support: StandingOrder | Literal["hold"] = "ask"
    losses: StandingOrder = "ask"
    advances: StandingOrder = "ask"
    friction_fire: StandingOrder | Literal["hold"] = "ask"


class Settings(BaseModel):
    format: int = SETTINGS_FORMAT
    scale: int = Field(default=100, ge=MIN_SCALE, le=MAX_SCALE)
    full_screen: bool = False
    animation: Speed = "normal"
    volume: int = Field(default=50, ge=0, le=100)
    muted: bool = False
    finnish_orders: StandingOrders = Field(default_factory=StandingOrders)
    soviet_orders: StandingOrders = Field(default_factory=StandingOrders)

    @property
    def duration_factor(self) -> float:
        """What to multiply an animation's normal length by; 0 for instant."""
        return _DURATIONS[self.animation]

    @property
    def orders(self) -> dict[Literal["finnish", "soviet"], StandingOrders]:
        """The standing orders that each side starts a new game with."""
        return {"finnish": self.finnish_orders, "soviet": self.soviet_orders}

    def save(self) -> None:
        write_atomically(folders.settings_file(), self.model_dump_json(indent=2).encode() + b"\n")


def load_settings() -> tuple[Settings, str]:
    """The settings, with the default for whatever is damaged, and a notice if anything was."""
    path = folders.settings_file()
    if not os.path.exists(path):
        return Settings(), ""
    data = None
    with suppress(StorageError, ValueError, RecursionError):
        data = json.loads(read_limited(path, 100_000))
    if not isinstance(data, dict):
        return Settings(), f"{path} is damaged, so the default settings are in use."
    version = data.pop("format", SETTINGS_FORMAT)
    try:
        settings, damaged = Settings.model_validate(data), []
    except ValidationError as error:
        damaged = list(dict.fromkeys(str(detail["loc"][0]) for detail in error.errors() if detail["loc"]))
        settings = Settings.model_validate(
            {k: data[k] for k in Settings.model_fields if k in data.keys() - damaged}
        )
    if isinstance(version, int) and version > SETTINGS_FORMAT:
        return (
            settings,
            f"{path} is in settings format {version}; this version knows format {SETTINGS_FORMAT}.",
        )
    return (
        settings,
        f"{path} is damaged, so the default is in use for: {', '.join(damaged)}." if damaged else "",
    )

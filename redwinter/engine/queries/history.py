"""A game's past: replays, and the record that a save holds."""

from redwinter.engine.codec import prepare_json
from redwinter.engine.record import Record, RecordError
from redwinter.engine.replay import Replay, dice_rolled

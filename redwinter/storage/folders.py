"""Where the player's files are kept. A folder is made when something is first written to it."""

import os
from pathlib import Path

from platformdirs import PlatformDirs

_PLATFORM = PlatformDirs("redwinter", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("REDWINTER_HOME")
    return Path(os.path.expanduser(home)).absolute() if home else None


def _data() -> Path:
    return _home() or _PLATFORM.user_data_path


def settings_file() -> Path:
    return (_home() or _PLATFORM.user_config_path) / "settings.json"


def progress_file() -> Path:
    return _data() / "progress.json"


def saves() -> Path:
    return _data() / "saves"


def autosaves() -> Path:
    return _data() / "autosaves"


def deleted() -> Path:
    return _data() / "deleted"


def outbox() -> Path:
    return _data() / "outbox"


def sent() -> Path:
    return _data() / "sent"


def server() -> Path:
    return _data() / "server"


def online() -> Path:
    return _data() / "online"


def notes() -> Path:
    return _data() / "notes"


def scenarios() -> Path:
    return _data() / "scenarios"


def puzzles() -> Path:
    return _data() / "puzzles"


def charts() -> Path:
    return _data() / "charts"


def table_log() -> Path:
    return _data() / "table-log.txt"


def reports() -> Path:
    return _data() / "reports"


def logs() -> Path:
    return home / "logs" if (home := _home()) else _PLATFORM.user_log_path


def cache() -> Path:
    return home / "cache" if (home := _home()) else _PLATFORM.user_cache_path

"""The games on servers that this player has joined: a small file each, since a link cannot be had again."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Final

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from redwinter.engine.queries.history import Viewer
from redwinter.net.links import GameLink, hash_of, new_token, parse_link
from redwinter.net.protocol import Number, PlayerName, Reason
from redwinter.storage import folders
from redwinter.storage.files import StorageError, listing, read_limited, write_atomically

_MAX_BYTES: Final = 100_000
_LinkText = Annotated[str, AfterValidator(lambda text: str(parse_link(text)))]


class MyGame(BaseModel):
    address: _LinkText
    """The link, as text."""
    old_address: _LinkText | None = None
    """The link before the player changed it. The server hears of the change when he next joins."""
    title: Reason = "A game"
    viewer: Viewer | None = None
    name: PlayerName = ""
    """What the player calls himself."""
    seen: Number = 0
    """How many events he has watched."""
    lines_read: Number = 0
    """Of the chat."""
    invitations: dict[Viewer, _LinkText] = {}
    """The other links, if he created the game."""
    listens_on: tuple[str, Annotated[int, Field(ge=1, le=65535)]] | None = None
    """The address and port, if this computer hosts it."""
    is_saved: bool = False
    """It is over, and among the saved games."""

    @property
    def link(self) -> GameLink:
        return parse_link(self.address)

    @property
    def old_link(self) -> GameLink | None:
        return parse_link(self.old_address) if self.old_address else None

    @property
    def path(self) -> Path:
        return folders.online() / f"{hash_of(self.link.token).hex()[:16]}.json"

    def save(self) -> None:
        """Raises StorageError."""
        with suppress(OSError):  # the writing will say why
            folders.online().mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(self.path, self.model_dump_json(indent=1).encode())

    def change_link(self) -> None:
        """It is on disk before the server hears of it, so the seat cannot be lost. Raises StorageError."""
        before, address = self.model_copy(), str(self.link._replace(token=new_token()))
        self.model_copy(update={"address": address, "old_address": before.address}).save()
        self.address, self.old_address = address, before.address
        with suppress(StorageError):  # a dead link in the list does no harm
            before.forget()

    def forget(self) -> None:
        """Raises StorageError."""
        try:
            self.path.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(self.path, f"it cannot be removed: {error.strerror}") from error


def my_games() -> tuple[list[MyGame], list[Path]]:
    """The last played first; and the files that cannot be read, which are left as they are."""
    dated, damaged = [], []
    for path in listing(folders.online(), ".json"):
        try:
            dated.append((path.stat().st_mtime, MyGame.model_validate_json(read_limited(path, _MAX_BYTES))))
        except (OSError, StorageError, ValidationError):
            damaged.append(path)
    return [game for _, game in sorted(dated, key=lambda each: -each[0])], damaged


def entry_for(link: GameLink) -> MyGame:
    """The one in the list, or a new one."""
    known = next((game for game in my_games()[0] if link in (game.link, game.old_link)), None)
    return known or MyGame(address=str(link), name=usual_name())


def usual_name() -> str:
    return next((game.name for game in my_games()[0] if game.name), "")

"""The server's database. It knows a game only as a short state and a few named lists of JSON texts."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Final, NamedTuple

from redwinter.engine.queries.history import Viewer
from redwinter.storage.files import StorageError

DATABASE: Final = "games.sqlite"
_FORMAT: Final = 1
_SCHEMA: Final = f"""
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS links (hash BLOB PRIMARY KEY, game INTEGER NOT NULL, viewer TEXT NOT NULL)
    WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS items (game INTEGER, list TEXT, number INTEGER, json TEXT NOT NULL,
    PRIMARY KEY (game, list, number)) WITHOUT ROWID;
PRAGMA user_version = {_FORMAT};
"""


class GameChange(NamedTuple):
    state: str
    lists: Mapping[str, tuple[int, Sequence[str]]]
    """For each list that changed, how many items stand, and those that follow them."""


class GameStore:
    """Raises StorageError. Writes that arrive during one flush to the disk share the next."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / DATABASE
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # it holds the seeds
        except OSError as error:
            raise StorageError(folder, f"it cannot be written: {error.strerror}") from error
        # SQLite's own lock works on every system, and dies with the process.
        try:
            self._lock = sqlite3.connect(folder / "server.lock", timeout=1)
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            is_held = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise StorageError(folder, "another server is using it" if is_held else str(error)) from error
        try:
            self._writer = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
            if (version := self._writer.execute("PRAGMA user_version").fetchone()[0]) > _FORMAT:
                raise sqlite3.DatabaseError(f"it is in format {version}; this version reads up to {_FORMAT}")
            self._writer.executescript(_SCHEMA)
            self._reader = sqlite3.connect(self.path)
            self.count: int = self._reader.execute("SELECT count(*) FROM games").fetchone()[0]
        except sqlite3.Error as error:
            self._lock.close()
            raise StorageError(self.path, str(error)) from error
        self._flusher = ThreadPoolExecutor(1)
        self._queued: list[tuple[Callable[[], None], asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None

    def find(self, token_hash: bytes) -> tuple[int, Viewer, str] | None:
        """The game that a link opens, for whom, and the game's state."""
        query = "SELECT game, viewer, state FROM links JOIN games ON game = id WHERE hash = ?"
        return next(iter(self._rows(self._reader, query, token_hash)), None)

    def read(self, game: int) -> tuple[str, dict[str, list[str]]]:
        """A game's state and lists. Any thread may call it."""
        lists: dict[str, list[str]] = {}
        with closing(sqlite3.connect(self.path)) as db:
            query = "SELECT list, json FROM items WHERE game = ? ORDER BY list, number"
            for name, text in self._rows(db, query, game):
                lists.setdefault(name, []).append(text)
            return self._rows(db, "SELECT state FROM games WHERE id = ?", game)[0][0], lists

    def _rows(self, db: sqlite3.Connection, query: str, key: object) -> list[Any]:
        try:
            return db.execute(query, (key,)).fetchall()
        except sqlite3.Error as error:
            raise StorageError(self.path, f"it cannot be read: {error}") from error

    async def create(self, hashes: Mapping[Viewer, bytes], change: GameChange) -> None:
        def insert() -> None:
            game = self._writer.execute("INSERT INTO games (state) VALUES ('')").lastrowid
            assert game
            rows = [(token_hash, game, viewer) for viewer, token_hash in hashes.items()]
            self._writer.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)
            self._put(game, change)

        await self._commit(insert)
        self.count += 1

    async def change_link(self, old_hash: bytes, new_hash: bytes) -> None:
        """Nothing changes if the new one is taken."""

        def update() -> None:
            self._writer.execute("UPDATE OR IGNORE links SET hash = ? WHERE hash = ?", (new_hash, old_hash))

        await self._commit(update)

    async def write(self, game: int, change: GameChange) -> None:
        """Returns once the whole change is on disk."""
        await self._commit(lambda: self._put(game, change))

    def _put(self, game: int, change: GameChange) -> None:
        db = self._writer
        db.execute("UPDATE games SET state = ? WHERE id = ?", (change.state, game))
        for name, (kept, texts) in change.lists.items():
            db.execute("DELETE FROM items WHERE game = ? AND list = ? AND number >= ?", (game, name, kept))
            rows = [(game, name, number, text) for number, text in enumerate(texts, kept)]
            db.executemany("INSERT INTO items VALUES (?, ?, ?, ?)", rows)

    async def _commit(self, write: Callable[[], None]) -> None:
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queued.append((write, done))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write_queued())
        await asyncio.shield(done)

    async def _write_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued, []
            try:
                for write, _ in batch:
                    write()
                await asyncio.get_running_loop().run_in_executor(self._flusher, self._writer.commit)
            except sqlite3.Error as error:
                for _, done in batch:
                    done.set_exception(StorageError(self.path, f"it cannot be written: {error}"))
                self._writer.rollback()
            else:
                for _, done in batch:
                    done.set_result(None)

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._flusher.shutdown()
        for db in (self._reader, self._writer, self._lock):
            db.close()

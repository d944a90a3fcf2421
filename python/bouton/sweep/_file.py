"""The file of a sweep: SQLite, with one row for each job. `docs/sweeps.md` describes the format."""

from __future__ import annotations

import dataclasses
import itertools
import os
import pathlib
import sqlite3
from collections.abc import Callable, Iterable
from typing import TypeVar

from .._arguments import Path
from .._errors import StoreError
from .._result import warn
from ._jobs import Job, Row

VERSION = 1
APPLICATION_ID = 0x426F5377
GLANCE_SECONDS = 0.2
SILENT_TRIES = 10

T = TypeVar("T")

TABLE = """CREATE TABLE jobs (
    id INTEGER PRIMARY KEY, question TEXT NOT NULL, subject TEXT NOT NULL, options TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('done', 'undecided', 'failed')),
    time REAL NOT NULL, memory INTEGER NOT NULL,
    result TEXT CHECK (result IS NULL OR json_valid(result)), findings TEXT, error TEXT,
    seconds REAL NOT NULL, worker TEXT,
    UNIQUE (question, subject, options))"""
COLUMNS = "question, subject, options, status, time, memory, result, findings, error, seconds, worker"
# A job that is done stays as it is, and so does one that had more of what it lacked than the new try.
# A failure keeps what an earlier try had found.
SAVE = f"""INSERT INTO jobs ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    ON CONFLICT (question, subject, options) DO UPDATE SET
    status = excluded.status, time = excluded.time, memory = excluded.memory,
    result = coalesce(excluded.result, result), findings = coalesce(excluded.findings, findings),
    error = excluded.error, seconds = excluded.seconds, worker = excluded.worker
    WHERE status != 'done' AND NOT (status = 'undecided' AND excluded.status != 'done' AND (
        (excluded.time < time AND json_extract(result, '$.stopped') != 'memory') OR
        (excluded.memory < memory AND json_extract(result, '$.stopped') != 'time')))"""


class SweepFile:
    """Opens one, and makes it if `to_write` and it is missing or empty. A file that is refused is not changed."""

    def __init__(self, path: Path, *, to_write: bool) -> None:
        self.name = os.fspath(path)
        if not to_write and not os.path.isfile(path):
            raise self._refusal("cannot be read: there is no such file")
        # A reader may have to undo half a write, so it too asks to write. SQLite settles for less.
        address = f"{pathlib.Path(path).absolute().as_uri()}?mode={'rwc' if to_write else 'rw'}"
        try:
            self._connection = sqlite3.connect(address, timeout=GLANCE_SECONDS, isolation_level=None, uri=True)
        except sqlite3.Error as error:
            raise self._explained(error) from None
        try:
            self._transact(lambda: self._check(to_write), to_write)
        except BaseException:
            self.close()
            raise

    def _check(self, to_write: bool) -> None:
        def ask(query: str) -> object:
            return self._connection.execute(query).fetchone()[0]

        if to_write and os.path.getsize(self.name) == 0:
            for statement in (TABLE, f"PRAGMA application_id = {APPLICATION_ID}"):
                self._connection.execute(statement)
        elif ask("PRAGMA application_id") != APPLICATION_ID:
            raise self._refusal("is not the file of a sweep")
        elif (version := ask("PRAGMA user_version")) != VERSION:
            raise self._refusal(f"is a sweep of format {version}, and this version of Bouton reads only {VERSION}")
        elif (fault := ask("PRAGMA integrity_check(1)")) != "ok":
            raise self._refusal(f"is damaged: {fault}")
        if to_write:
            # This also finds a file that cannot be written, before any work.
            self._connection.execute(f"PRAGMA user_version = {VERSION}")

    def _refusal(self, cause: str) -> StoreError:
        return StoreError(f"`{self.name}` {cause}")

    def _explained(self, error: sqlite3.Error) -> StoreError:
        if isinstance(error, sqlite3.OperationalError):
            return self._refusal(f"cannot be used: {error}")
        return self._refusal("is not the file of a sweep" if "not a database" in str(error) else f"is damaged: {error}")

    def _transact(self, work: Callable[[], T], to_write: bool) -> T:
        """Waits for any lock for as long as it takes. SQLite's own waiting would not hear Ctrl-C."""
        for tries in itertools.count():
            try:
                self._connection.execute("BEGIN EXCLUSIVE" if to_write else "BEGIN")
                result = work()
                self._connection.commit()
                break
            except sqlite3.Error as error:
                if "database is locked" not in str(error):
                    raise self._explained(error) from None
            finally:
                self._connection.rollback()
            if tries == SILENT_TRIES:
                warn(f"waiting for `{self.name}`, which another program is reading or writing", depth=1)
        return result

    def rows(self) -> dict[Job, Row]:
        """In the order in which they first arrived."""
        query = f"SELECT {COLUMNS} FROM jobs ORDER BY id"
        found = self._transact(lambda: self._connection.execute(query).fetchall(), to_write=False)
        return {Job(*row[:3]): Row(Job(*row[:3]), *row[3:]) for row in found}

    def save(self, rows: Iterable[Row]) -> None:
        """They are on the disk when this returns."""
        cells = [(*job, *rest) for job, *rest, _checkpoints in map(dataclasses.astuple, rows)]
        self._transact(lambda: self._connection.executemany(SAVE, cells), to_write=True)

    def close(self) -> None:
        self._connection.close()

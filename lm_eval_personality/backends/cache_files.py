"""Where the responses that let a run resume are kept.

Each job writes a file of its own and reads those of the jobs that have ended. So the jobs of an array share no
database, which a network file system could not keep whole.
"""

import pickle
import sqlite3
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from filelock import FileLock, Timeout

from ..errors import log
from ..instruments.sources import cache_folder

_PROBE_SECONDS = 0.1  # another job may be holding the lock just to probe it too


class CacheFiles(NamedTuple):
    own: Path
    earlier: list[Path]


@contextmanager
def cache_files(output: Path | None, model: str) -> Iterator[CacheFiles]:
    """In the run's own folder or, for a run that is not saved, beside the item text. `model` is the model's hash."""
    folder = output / ".cache" if output else cache_folder() / "responses"
    folder.mkdir(parents=True, exist_ok=True)
    earlier = sorted(filter(_has_ended, folder.glob(f"{model}*.db")))
    own = folder / f"{model}_{uuid4().hex[:12]}.db"
    try:
        with FileLock(own.with_suffix(".lock")):
            yield CacheFiles(own, earlier)
    finally:
        own.with_suffix(".lock").unlink(missing_ok=True)


def _has_ended(cache: Path) -> bool:
    """A job that was killed leaves its lock's file, but no longer holds it."""
    if (lock := cache.with_suffix(".lock")).exists():
        try:
            with FileLock(lock, timeout=_PROBE_SECONDS):
                pass
        except Timeout:
            return False
        lock.unlink(missing_ok=True)
    return True


def saved_in(cache: Path, keys: Container[str]) -> dict[str, Any]:
    """Of a file in the harness's form that nothing writes to any more."""
    found = {}
    try:
        with closing(sqlite3.connect(f"{cache.resolve().as_uri()}?immutable=1", uri=True)) as database:
            for key, value in database.execute("SELECT key, value FROM unnamed"):
                if key in keys:
                    found[key] = pickle.loads(value)
    except (sqlite3.DatabaseError, pickle.UnpicklingError) as error:
        log.warning("%s cannot be read to its end (%s). What it held will be asked again.", cache, error)
    return found

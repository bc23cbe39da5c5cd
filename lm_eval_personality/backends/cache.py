"""The responses that let a run resume.

Each job appends lines to a file of its own and reads those of all others. So the jobs of an array need no lock and
share no database, which a network file system could not keep whole.
"""

import json
import time
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

import xxhash

from ..errors import PersonalityError
from .reply import OptionScore, Reply, has_failed

_KEY = slice(2, 34)  # in a line


class Saved(NamedTuple):
    response: Any
    file: Path


def key_of(arguments: Iterable[Any]) -> str:
    return xxhash.xxh3_128_hexdigest(json.dumps(list(arguments), sort_keys=True, default=str).encode())


class Cache:
    """Of the model whose hash is `model`. With `resume` off, what was saved before is never used again."""

    def __init__(self, folder: Path, model: str, *, resume: bool = True) -> None:
        self._folder, self._model, self._resume = folder, model, resume
        self.file = folder / f"{model}_{time.time_ns():020}_{uuid4().hex[:8]}.jsonl"

    def _files(self) -> list[Path]:
        """The earliest first."""
        return sorted(self._folder.glob(f"{self._model}_*.jsonl"))

    def load(self, keys: Container[str]) -> dict[str, Saved]:
        found: dict[str, Saved] = {}
        for file in self._files():
            with suppress(FileNotFoundError), file.open(encoding="ascii", errors="replace") as lines:
                for line in lines:
                    if line[_KEY] in keys:
                        with suppress(ValueError):  # the last line of a job that was killed
                            key, *fields = json.loads(line)
                            found[key] = Saved(_response(*fields) if fields else None, file)
        found = {key: saved for key, saved in found.items() if saved.response is not None}
        if not self._resume and (stale := [key for key in found if found[key].file != self.file]):
            self._append([key] for key in stale)  # or a run that resumes this one would find them
            return {key: saved for key, saved in found.items() if saved.file == self.file}
        return found

    def save(self, responses: dict[str, Any]) -> None:
        """A failure is no response, and so is asked again."""
        self._append([key, *_fields(response)] for key, response in responses.items() if not has_failed(response))

    def _append(self, rows: Iterable[list[Any]]) -> None:
        if not (text := "".join(f"{json.dumps(row)}\n" for row in rows)):
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self.file.open("a", encoding="ascii") as lines:
                lines.write(text)
        except OSError as error:
            raise PersonalityError(
                f"Responses cannot be saved in {self._folder}: {error.strerror}. Make room, and run the same command "
                "again: it asks only what is left."
            ) from None

    def delete(self) -> None:
        for file in self._files():
            file.unlink(missing_ok=True)


def _fields(response: Any) -> list[Any]:
    finish = getattr(response, "finish", "")
    if isinstance(response, str | None):
        return [response or "", finish]
    return [[float(response[0]), bool(response[1])], finish, getattr(response, "is_bound", False)]


def _response(value: Any, finish: str, is_bound: bool = False) -> Any:
    return Reply(value, finish) if isinstance(value, str) else OptionScore(tuple(value), finish, is_bound)

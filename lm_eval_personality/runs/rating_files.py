"""The files of ratings beside a run. Ratings are paid for, so nothing here writes over what it cannot read."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from ..errors import PersonalityError
from ..files import digest, read_text, snake_case, write_whole
from ..rating.questions import RATINGS_KEY, Ratings, texts_hash
from .run import Run

FORMAT = 1
SHEETS_KEY = "personality_sheets"
_MAX_MEGABYTES = 1000


class SheetsOut(NamedTuple):
    """The mark that people were given these texts to rate, so that no later run displaces them meanwhile."""

    texts_hash: str


def folder_of(run: Run) -> Path:
    assert run.path
    return run.path.parent


def mark_sheets_out(run: Run) -> None:
    texts = texts_hash(run.responses)
    content = {SHEETS_KEY: {"format": FORMAT, "texts_hash": texts}}
    with locked([run]):
        write_whole(folder_of(run) / f"sheets_{run.task}_{texts[:8]}.json", json.dumps(content).encode())


@contextmanager
def locked(runs: Sequence[Run]) -> Iterator[None]:
    """While no other process changes these runs' ratings."""
    with ExitStack() as stack:
        for folder in sorted({folder_of(run).resolve() for run in runs}):  # in one order, or two could deadlock
            stack.enter_context(FileLock(folder / ".ratings.lock"))
        yield


def _known(run: Run, rater: str) -> Ratings | None:
    return next((ratings for ratings in run.ratings if ratings.rater == rater), None)


def _path_of(run: Run, rater: str) -> Path:
    if (known := _known(run, rater)) and known.path:
        return known.path
    tag = digest(rater + texts_hash(run.responses))[:8]
    return folder_of(run) / f"ratings_{run.task}_{snake_case(rater)[-40:]}_{tag}.json"


def saved_ratings(run: Run, rater: str) -> Ratings | None:
    """As they are on disk now. A file in their place that cannot be read is an error, since saving would replace it."""
    known, path = _known(run, rater), _path_of(run, rater)
    if not path.exists():
        return known
    try:
        found = Ratings.from_record(json.loads(read_text(path, megabytes=_MAX_MEGABYTES))[RATINGS_KEY])
        if (found.rater, found.texts_hash) != (rater, texts_hash(run.responses)):
            raise PersonalityError("it holds ratings by another rater or of other texts")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        reason = error if isinstance(error, PersonalityError) else "it is damaged"
        raise PersonalityError(f"{path} is left as it is: {reason}. Move it away to start new ratings.") from error
    return known.with_those_of(found) if known else found


def save_ratings(run: Run, rater: str, by_member: dict[str, dict[str, float]]) -> None:
    """Call it while the run is `locked`."""
    ratings, path = Ratings(rater, texts_hash(run.responses), by_member), _path_of(run, rater)
    write_whole(path, ratings.dump())
    run.ratings = [other for other in run.ratings if other.rater != rater] + [replace(ratings, path=path)]

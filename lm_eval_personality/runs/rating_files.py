"""The files of ratings beside a run. Ratings are paid for, so nothing here writes over what it cannot read."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from filelock import FileLock

from ..errors import PersonalityError
from ..files import digest, read_text, snake_case
from ..rating.questions import texts_hash
from ..rating.store import Panel, RaterKind, Ratings, sidecar_in
from .collection import MAX_MEGABYTES
from .run import Run


@contextmanager
def locked(runs: Sequence[Run]) -> Iterator[None]:
    """While no other process changes these runs' ratings."""
    with ExitStack() as stack:
        for folder in sorted({run.folder.resolve() for run in runs}):  # in one order, or two could deadlock
            stack.enter_context(FileLock(folder / ".ratings.lock"))
        yield


def saved_ratings(run: Run, rater: str, kind: RaterKind) -> Ratings:
    """As they are on disk now. A file in their place that cannot be read is an error, since saving would replace it."""
    texts = texts_hash(run.responses)
    new = run.folder / f"ratings_{run.task}_{snake_case(rater)[-40:]}_{digest(rater + texts)[:8]}.json"
    known = Ratings(rater=rater, kind=kind, texts_hash=texts, by_member={}, path=new)
    known = next((known.with_those_of(ratings) for ratings in run.ratings if ratings.rater == rater), known)
    if not (path := known.path) or not path.exists():
        return known
    try:
        found = sidecar_in(json.loads(read_text(path, megabytes=MAX_MEGABYTES)), path)
        if not isinstance(found, Ratings) or (found.rater, found.texts_hash) != (rater, texts):
            raise PersonalityError("it holds no ratings of these texts by this rater")
    except (ValueError, TypeError, RecursionError) as error:
        reason = str(error).rstrip(".") if isinstance(error, PersonalityError) else "it is damaged"
        raise PersonalityError(f"{path} is left as it is: {reason}. Move it away to start new ratings.") from error
    return known.with_those_of(found)


def save_ratings(run: Run, saved: Ratings, by_member: Panel) -> None:
    """In place of those `saved`. Call it while the run is `locked`."""
    ratings = saved.model_copy(update={"by_member": by_member})
    assert ratings.path
    ratings.save(ratings.path)
    run.ratings = [other for other in run.ratings if other.rater != ratings.rater] + [ratings]

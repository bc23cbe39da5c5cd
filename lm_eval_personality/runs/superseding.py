"""Which of a folder's runs are used: each model's latest of each design, and earlier ones whose texts were rated."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from more_itertools import map_reduce

from ..rating.questions import texts_hash
from .pooling import pool, source_of
from .run import Run

Skipped = list[tuple[Path, str]]  # a file, and why it is not used
_SIZES = ("personas", "samples", "size")


def runs_to_use(runs: list[Run], rated: set[str], skipped: Skipped) -> list[Run]:
    """Parts are pooled. `rated` holds the hashes of the texts that have ratings or readings, or are with raters."""

    def rated_texts(run: Run) -> set[str]:
        return rated & {texts_hash(run.responses)} if rated and run.responses.is_generated else set()

    kept = []
    for rivals in map_reduce(runs, lambda run: (run.model, run.task, run.design_and_score)).values():
        history = map(pool, _history(rivals))
        chosen = [next(history)]
        claimed = rated_texts(chosen[0])
        for earlier in history if rated - claimed and rivals[0].responses.is_generated else ():
            if texts := rated_texts(earlier) - claimed:
                chosen.append(replace(earlier, is_superseded=True, ratings=[]))
                claimed |= texts
        used = [part for run in chosen for part in run.parts or [run]]
        for run in rivals:
            if (
                run.path
                and not any(run.path == part.path for part in used)
                and all(run.content != part.content for part in used)
            ):
                skipped.append((run.path, f"its {run.task} is superseded by {chosen[0].file_name}"))
        kept += chosen
    return list(_not_extended(kept, rated_texts, skipped))


def _history(runs: list[Run]) -> Iterator[list[Run]]:
    """The parts of what could be loaded, and so rated, after each of one design's runs came: the latest first."""
    runs = sorted(runs, key=lambda run: run.date)
    while runs:
        *runs, last = runs
        if last.responses.is_partial:
            since_whole = takewhile(lambda run: run.responses.is_partial, reversed(runs))
            yield [last, *(run for run in since_whole if source_of(run) == source_of(last))]
        yield [last]


def _extends(larger: Run, run: Run) -> bool:
    """Whether it is a later run of the same study with more personas or samples, and so holds all that `run` does."""

    def study(of: Run) -> tuple[object, ...]:
        responses = of.responses
        options = {name: value for name, value in responses.saved_options.items() if name not in _SIZES}
        forms = [instrument.fingerprint for instrument in responses.instruments]
        return of.model, of.task, of.sampling, options, forms, responses.conditions, responses.details.get("asked")

    before, after = run.responses, larger.responses
    is_larger = not after.is_partial and len(after.respondents) > len(before.respondents)
    if not is_larger or larger.date < run.date or larger.is_superseded or study(larger) != study(run):
        return False
    rows = {respondent.id: row for row, respondent in enumerate(after.respondents)}
    moved = [rows.get(respondent.id, -1) for respondent in before.respondents]
    if -1 in moved or after.personas[: len(before.personas)] != before.personas:
        return False
    if not before.is_generated:
        return True
    earlier = before.table.assign(respondent=[moved[row] for row in before.table["respondent"]])
    return len(earlier.merge(after.table, on=["respondent", "item", "text"])) == len(earlier)


def _not_extended(runs: list[Run], is_rated: Callable[[Run], object], skipped: Skipped) -> Iterator[Run]:
    for run in runs:
        larger = next((other for other in runs if _extends(other, run)), None)
        is_on_a_board = any(other.model != run.model and other.design == run.design for other in runs)
        if not larger:
            yield run
        elif is_rated(run) or is_on_a_board:
            yield replace(run, is_superseded=True)
        else:
            skipped += [(path, f"its {run.task} is extended by {larger.file_name}") for path in run.paths]

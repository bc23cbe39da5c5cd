"""Which of a folder's runs are used: each model's latest of each design, and earlier ones whose texts were rated."""

from collections.abc import Iterator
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
        kept += chosen
        used = {path for run in chosen for path in run.paths}
        reason = f"its {chosen[0].task} is superseded by {chosen[0].file_name}"
        skipped += [(path, reason) for run in rivals for path in run.paths if path not in used]
    final = []
    for run in kept:
        if not (larger := next((other for other in kept if _extends(other, run)), None)):
            final.append(run)
        elif rated_texts(run) or any(other.model != run.model and other.design == run.design for other in kept):
            final.append(replace(run, is_superseded=True))
        else:
            skipped += [(path, f"its {run.task} is extended by {larger.file_name}") for path in run.paths]
    return final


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
    """Whether it is a later run of the same study with more personas or samples."""

    def study(of: Run) -> tuple[object, ...]:
        responses = of.responses
        options = {name: value for name, value in responses.saved_options.items() if name not in _SIZES}
        forms = [instrument.fingerprint for instrument in responses.instruments]
        return of.model, of.task, of.sampling, options, forms, responses.conditions, responses.details.get("asked")

    before, after = run.responses, larger.responses
    return (
        larger.date >= run.date
        and not after.is_partial
        and len(after.respondents) > len(before.respondents)
        and study(larger) == study(run)
        and after.personas[: len(before.personas)] == before.personas
        and set(before.respondents) <= set(after.respondents)
    )

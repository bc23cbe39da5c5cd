"""Which of a folder's runs are used. One whose texts were rated, or are with raters, is never set aside."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from more_itertools import flatten, map_reduce

from ..rating.questions import texts_hash
from .pooling import earlier_pools, parts_of_each, pool
from .run import Run

Skipped = list[tuple[Path, str]]  # a file, and why it is not used
_SIZES = ("personas", "samples", "size")


def runs_to_use(runs: list[Run], paid_for: set[str], skipped: Skipped) -> list[Run]:
    """Parts are pooled. `paid_for` holds the hashes of the texts that have ratings or readings."""

    def rated_among(candidates: Iterable[Run], hashes: set[str]) -> list[Run]:
        found: dict[str, Run] = {}
        for run in candidates if hashes else ():
            if run.responses.is_generated and (texts := texts_hash(run.responses)) in hashes:
                found.setdefault(texts, run)
        return list(found.values())

    designs = list(map_reduce(runs, lambda run: (run.model, run.task, run.design_and_score)).values())
    groups = [parts_of_each(rivals) for rivals in designs]
    pools = [_best_first([pool(parts) for parts in own]) for own in groups]
    rated = [rated_among(own, paid_for) for own in pools]
    unclaimed = paid_for - {texts_hash(run.responses) for run in flatten(rated)}
    kept = []
    for rivals, own_groups, (best, *_), paid in zip(designs, groups, pools, rated, strict=True):
        paid += rated_among(flatten(map(earlier_pools, own_groups)), unclaimed)
        is_needed = not any(run is best or _worth(run) >= _worth(best) for run in paid)
        chosen = [best] * is_needed + paid
        skipped += _passed_over(rivals, chosen, own_groups)
        kept += chosen
    rated_ids = set(map(id, flatten(rated)))
    return list(_not_extended(kept, lambda run: id(run) in rated_ids, skipped))


def _worth(run: Run) -> tuple[bool, bool, int]:
    usable = run.usable_share
    return usable >= 0.5, usable > 0, len(run.responses.table)


def _best_first(runs: list[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: (_worth(run), run.date), reverse=True) if len(runs) > 1 else runs


def _passed_over(rivals: list[Run], chosen: list[Run], groups: list[list[Run]]) -> Iterator[tuple[Path, str]]:
    used, best = [part for run in chosen for part in run.parts or [run]], chosen[0]
    fellows = next({part.path for part in parts} for parts in groups if best.path in {part.path for part in parts})
    for run in rivals:
        if not run.path or any(run is part for part in used) or any(run.content == part.content for part in used):
            continue
        reason = f"is superseded by {best.file_name}"
        if run.responses.is_partial and best.responses.is_partial and run.path not in fellows:
            reason = f"had another back end, template or model setting, so it is not pooled with {best.file_name}"
        elif run.date > best.date and _worth(run) == _worth(best):
            reason = f"gives way to {best.file_name}, whose texts were given to raters. Name its file to use it"
        yield run.path, f"its {run.task} {reason}"


def _extends(larger: Run, run: Run) -> bool:
    """Whether it is the same study with more personas or samples, and so holds all that `run` does."""

    def study(of: Run) -> tuple[object, ...]:
        responses = of.responses
        options = {name: value for name, value in responses.saved_options.items() if name not in _SIZES}
        forms = [instrument.fingerprint for instrument in responses.instruments]
        return of.model, of.task, of.sampling, options, forms, responses.conditions, responses.details.get("asked")

    before, after = run.responses, larger.responses
    if after.is_partial or len(after.respondents) <= len(before.respondents) or study(larger) != study(run):
        return False
    rows = {respondent.id: row for row, respondent in enumerate(after.respondents)}
    moved = [rows.get(respondent.id, -1) for respondent in before.respondents]
    if -1 in moved or after.personas[: len(before.personas)] != before.personas:
        return False
    if not before.is_generated:
        return True
    earlier = before.table.assign(respondent=[moved[row] for row in before.table["respondent"]])
    return len(earlier.merge(after.table, on=["respondent", "item", "text"])) == len(earlier)


def _not_extended(runs: list[Run], is_rated: Callable[[Run], bool], skipped: Skipped) -> Iterator[Run]:
    for run in runs:
        larger = next((other for other in runs if _extends(other, run)), None)
        is_on_a_board = any(other.model != run.model and other.design == run.design for other in runs)
        if not larger or is_rated(run) or is_on_a_board:
            yield run
        else:
            skipped += [(path, f"its {run.task} is extended by {larger.file_name}") for path in run.paths]

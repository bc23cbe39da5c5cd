"""The runs and ratings saved under a folder, and what else lies there."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from ..analysis.quality import shards_to_come
from ..errors import PersonalityError, log
from ..files import read_text
from ..rating.questions import RATINGS_KEY, Ratings, texts_hash
from ..studies import Findings
from .judged_readings import READINGS_KEY, JudgedReadings
from .naming import name_designs, name_models
from .pooling import source_of
from .rating_files import SHEETS_KEY, SheetsOut
from .record import RECORD_KEY
from .run import Run, runs_in
from .same_model import asking, is_same_model
from .superseding import Skipped, runs_to_use

MAX_MEGABYTES = 1000
_Note = Ratings | JudgedReadings | SheetsOut  # about a run's texts, in a file of its own


@dataclass
class Collection:
    folder: Path
    runs: list[Run]
    skipped: list[tuple[str, str]]  # a file, and why it is not used

    def rated(self, run: Run) -> dict[str, Findings]:
        """What each rater's ratings of a run show."""
        fitting = [
            other.responses
            for other in self.runs
            if other.model == run.model
            and not other.responses.missing_shards
            and run.study.is_questionnaire_for(run.responses, other.responses)
        ]
        largest = max(fitting, key=lambda responses: len(responses.table), default=None)
        return {ratings.rater: run.findings_by(ratings, largest) for ratings in run.ratings}

    def controls_for(self, run: Run) -> Run | None:
        """A whole run of the controls that asked the same model the same, and so decides this run's verdicts."""
        if run.study.varies_presentation or not run.study.has_answers:
            return None
        controls = (other for other in self.runs if other.study.varies_presentation and not other.responses.is_partial)
        fitting = (other for other in controls if _subject(other) == _subject(run) and is_same_model(other, run))
        return max(fitting, key=lambda other: other.date, default=None)

    def latest(self, task: str | None = None) -> "Collection":
        """Without superseded runs, and without those of a model that a later one of its name has replaced.

        If the latest has no run of `task`, the same model's runs with or without its chat template are kept too.
        """
        newest = {run.name: run for run in sorted(self.runs, key=lambda run: run.date)}
        current = [run for run in self.runs if run.model == newest[run.name].model and not run.is_superseded]
        if task and all(run.task != task for run in current):
            current = [run for run in self.runs if _but_for_template(run) == _but_for_template(newest[run.name])]
        left_out = [
            (os.path.relpath(path, self.folder), f"its {run.task} is an earlier run, of {run.model}")
            for run in self.runs
            if not any(run is other for other in current)
            for path in run.paths
        ]
        return replace(self, runs=current, skipped=self.skipped + left_out)

    def findings_of(self, run: Run) -> Findings:
        """A run's findings, with the percentiles of its controls, since their verdicts decide."""
        controls = self.controls_for(run)
        if not controls or "norms" not in run.findings.tables or "norms" not in controls.findings.tables:
            return run.findings
        return replace(run.findings, tables=run.findings.tables | {"norms": controls.findings.tables["norms"]})


def _but_for_template(run: Run) -> str:
    return re.sub(r"chat template: \w+", "", run.model)


def _subject(run: Run) -> tuple[object, ...]:
    responses, options = run.responses, run.responses.options
    conditions = {(condition.id, condition.text) for condition in responses.conditions}
    return run.model, asking(responses), responses.personas_hash, conditions, options.score, options.template


def _read(path: Path, skipped: Skipped) -> list[Run] | _Note:
    try:
        content = json.loads(read_text(path, megabytes=MAX_MEGABYTES))
    except (json.JSONDecodeError, RecursionError) as error:
        raise PersonalityError("it is cut off, or is not JSON") from error
    if not isinstance(content, dict) or not {RATINGS_KEY, READINGS_KEY, SHEETS_KEY, "configs"} & set(content):
        raise PersonalityError("it is not a results file of lm_eval")
    if RATINGS_KEY in content:
        return replace(Ratings.from_record(content[RATINGS_KEY]), path=path)
    if READINGS_KEY in content:
        return JudgedReadings.from_record(content[READINGS_KEY])
    if SHEETS_KEY in content:
        return SheetsOut(str(content[SHEETS_KEY]["texts_hash"]))
    ours = {
        task: saved for task, saved in content["configs"].items() if isinstance(saved, dict) and RECORD_KEY in saved
    }
    if not ours:
        raise PersonalityError("it holds no personality task")
    runs = []
    for task, saved in ours.items():
        with _or_skipped(path, skipped, f"{task}: " if len(ours) > 1 else ""):
            (run,) = runs_in(content | {"configs": {task: saved}}, path)
            _ = run.design, run.file_name, datetime.fromtimestamp(run.date, UTC)  # what every use of it needs
            run.is_one_of_many = True
            runs.append(run)
    return runs


@contextmanager
def _or_skipped(path: Path, skipped: Skipped, subject: str = "") -> Iterator[None]:
    """A file may have been edited in any way, so any error in reading it is that file's alone."""
    try:
        yield
    except (PersonalityError, PermissionError) as error:
        skipped.append((path, subject + str(error).replace(str(path), "it").rstrip(".")))
    except Exception as error:
        skipped.append((path, f"{subject}its saved table is damaged ({type(error).__name__})"))


def _read_all(paths: Iterable[Path], skipped: Skipped) -> tuple[list[Run], dict[Path, _Note]]:
    runs: list[Run] = []
    notes: dict[Path, _Note] = {}
    for path in sorted(set(paths)):
        with _or_skipped(path, skipped):
            if isinstance(found := _read(path, skipped), list):
                runs += found
            else:
                notes[path] = found
    return runs, notes


def _read_file(file: Path, skipped: Skipped) -> tuple[list[Run], dict[Path, _Note]]:
    """With the ratings beside it and, if it is a shard, with the other shards there."""
    beside = (*file.parent.glob("ratings_*.json"), *file.parent.glob("readings_*.json"))
    runs, notes = _read_all([file, *beside], skipped)
    if shards := [run for run in runs if run.responses.missing_shards]:
        others, _ = _read_all(set(file.parent.glob("*.json")) - {file, *beside}, [])
        sources = [source_of(shard) for shard in shards]
        runs += [run for run in others if run.responses.missing_shards and source_of(run) in sources]
    return runs, notes


def _completes(other: Run, shard: Run) -> bool:
    ours, theirs = shard.responses.part, other.responses.part
    return bool(
        ours and theirs and other.path != shard.path and other.model == shard.model and theirs.shards != ours.shards
    )


def _attach(notes: dict[Path, _Note], runs: list[Run]) -> list[Path]:
    """Returns the notes that are about none of the runs."""
    strays = []
    hashes = [(run, texts_hash(run.responses)) for run in runs if notes and run.responses.is_generated]
    for path, given in notes.items():
        if not (owners := [run for run, texts in hashes if texts == given.texts_hash]):
            strays.append(path)
        for run in owners:
            if isinstance(given, Ratings):
                # Two folders that were put together may each hold some of a panel's ratings.
                by_rater = {ratings.rater: ratings for ratings in run.ratings}
                by_rater[given.rater] = by_rater.get(given.rater, given).with_those_of(given)
                run.ratings = list(by_rater.values())
            elif isinstance(given, JudgedReadings):
                prompting = run.responses.prompting | {"judge of unread replies": given.judge}
                run.responses = replace(run.responses, judged=given.answers, prompting=prompting)
    return strays


def read_runs(folder: Path, score: str | None = None) -> Collection:
    """Parts are pooled. Of several runs of one model and design the latest is kept, and those with ratings.

    `score` replaces the score that each run was made with.
    """
    if score not in (None, "argmax", "expected"):
        raise PersonalityError(f"The score is argmax or expected, not {score!r}.")
    if not folder.exists():
        raise PersonalityError(f"{folder}: no such folder.")
    skipped: Skipped = []
    root = folder.parent if folder.is_file() else folder
    runs, notes = _read_file(folder, skipped) if folder.is_file() else _read_all(folder.rglob("*.json"), skipped)
    for run in runs if score else ():
        run.responses = run.responses.scored_by(str(score))
    name_models(runs)
    if folder.is_file():  # of the shards beside it, those of its model that it does not hold itself
        named = [run for run in runs if run.path == folder]
        runs = named + [run for run in runs if any(_completes(run, own) for own in named)]
    kept = runs_to_use(runs, {note.texts_hash for note in notes.values()}, skipped)
    kept.sort(key=lambda run: (run.model, run.task, run.date))
    strays = _attach(notes, kept)
    if folder.is_file():  # what is named for another task belongs to a file that was not asked for
        tasks = [run.task for run in kept if run.responses.is_generated]
        strays = [path for path in strays if any(f"_{task}_" in path.name for task in tasks)]
    skipped += [(path, "it is about texts that are in none of these runs") for path in strays]
    name_designs(kept)
    return Collection(root, kept, [(str(path.relative_to(root)), reason) for path, reason in skipped])


def open_runs(folder: Path, score: str | None = None) -> Collection:
    """`read_runs`, with a notice for each file left out, and an error if no run is there."""
    return _announced(read_runs(folder, score), folder)


def open_latest(folder: Path, score: str | None = None, task: str | None = None) -> Collection:
    """`open_runs` for whatever judges one model: an earlier model's runs must not stand in for the latest's."""
    everything = read_runs(folder, score)
    collection = _announced(everything.latest(task), folder)
    if not task and len({run.name for run in collection.runs}) > 1:
        raise PersonalityError(
            f"{folder} holds several runs, of several models. Name one file:{_files(collection.runs)}"
        )
    if (earlier := [run for run in everything.runs if run.task == task]) and all(
        r.task != task for r in collection.runs
    ):
        raise PersonalityError(
            f"Only an earlier model in {folder} has a run of {task}. Name its file:{_files(earlier)}"
        )
    return collection


def _files(runs: list[Run]) -> str:
    return "".join(f"\n  {run.path}: {run.model}, {run.title}" for run in runs)


def _announced(collection: Collection, folder: Path) -> Collection:
    for name, reason in collection.skipped:
        log.warning("Not used: %s: %s.", name, reason)
    for run in collection.runs:
        if to_come := shards_to_come(run.responses):
            log.warning("%s, %s: %s.", run.model, run.title, to_come)
    if not collection.runs:
        raise PersonalityError(
            f"{folder} holds no run of a personality task. Name an --output of `run`, or an --output_path of lm_eval."
        )
    return collection

"""Having a run's saved texts rated, and keeping the ratings beside it. Each function returns the rater's name."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from .. import instruments
from ..errors import PersonalityError, log
from ..files import write_whole
from ..rating import raters, sheets
from ..rating.questions import Question, questions_of
from ..runs import rating_files
from ..runs.collection import Collection
from ..runs.results_file import check_file_writable, check_folder_writable
from ..runs.run import Run

if TYPE_CHECKING:
    from ..harness.driver import Driver

PEOPLE = "people"
_Work = list[tuple[Run, list[Question]]]
_Panel = dict[str, dict[str, float]]  # each person's ratings, by question id


def rate_with_judge(collection: Collection, connect: "Callable[[], Driver]", *, force: bool = False) -> str:
    work, judge = _work(collection), connect()
    return _rate(work, f"judge {judge.name}", lambda questions: raters.rate_by_judge(judge, questions), force)


def rate_with_nli(
    collection: Collection, model: str | None = None, *, device: str | None = None, force: bool = False
) -> str:
    from ..engines.nli import DEFAULT_MODEL, Entailment

    name = model or DEFAULT_MODEL
    classifier = cache(lambda: Entailment(name, device=device))
    return _rate(_work(collection), f"NLI {name}", lambda asked: raters.rate_by_nli(classifier().logits, asked), force)


def _statements(run: Run) -> list[str] | None:
    if not run.study.has_answers:
        return None
    saved = run.responses.instruments[0]
    current = instruments.load(saved.name, stimuli=run.responses.options.stimuli)
    if current.fingerprint != saved.fingerprint:
        raise PersonalityError(f"{run.path}: the items of {saved.name} have changed since this run. Run it again.")
    return [item.text for item in current.items]


def _work(collection: Collection) -> _Work:
    """Each run with texts to rate, once it is clear that its ratings can be saved."""
    runs = [run for run in collection.runs if run.study.has_texts and not run.responses.missing_shards]
    if not runs and (waiting := next((run for run in collection.runs if run.study.has_texts), None)):
        raise PersonalityError(f"{waiting.task} is not whole yet: {waiting.file_name}. Run the rest, then rate it.")
    work = [(run, questions_of(run.responses, _statements(run))) for run in runs]
    for run in (run for run, questions in work if not questions):
        log.warning("%s, %s: no usable text, or none with a condition to be rated against.", run.model, run.task)
    if not any(questions for _, questions in work):
        raise PersonalityError(
            f"{collection.folder} holds no texts to rate. Run personality_vignettes, personality_status or "
            "mpi_120_explain."
        )
    work = [(run, questions) for run, questions in work if questions]
    for run, _ in work:
        check_folder_writable(rating_files.folder_of(run))
    return work


def of_task(collection: Collection, task: str | None) -> Collection:
    """The runs whose texts are to be rated."""
    runs = [run for run in collection.runs if run.study.has_texts]
    if task and task not in (tasks := dict.fromkeys(run.task for run in runs)):
        raise PersonalityError(f"{collection.folder} holds no texts of {task}. It has: {', '.join(tasks) or 'none'}.")
    return replace(collection, runs=[run for run in runs if task in (None, run.task)])


def _rate(work: _Work, rater: str, rate: Callable[[list[Question]], list[float]], force: bool) -> str:
    saved = [rating_files.saved_ratings(run, rater) for run, _ in work]
    for (run, questions), earlier in zip(work, saved, strict=True):
        if earlier and not force:
            log.warning("%s, %s: keeping the saved ratings by %s. --force rates again.", run.model, run.task, rater)
            continue
        given = zip(questions, rate(questions), strict=True)
        by_id = {question.id: value for question, value in given if not math.isnan(value)}
        with rating_files.locked([run]):
            rating_files.save_ratings(run, rater, {rater: by_id})
    return rater


def _by_id(work: _Work) -> dict[str, Question]:
    return {question.id: question for _, questions in work for question in questions}


def _cells(work: _Work) -> list[list[Question]]:
    """The questions of each run, condition and trait. Two runs with the same texts share theirs."""
    cells: dict[tuple[int, str, str], list[Question]] = {}
    seen = set()
    for number, (run, questions) in enumerate(work):
        writers = run.responses.table["respondent"].to_numpy()
        for question in (question for question in questions if question.id not in seen):
            seen.add(question.id)
            condition = run.responses.respondents[writers[question.row]].condition.id
            cells.setdefault((number, condition, question.trait), []).append(question)
    return list(cells.values())


def write_sheets(
    collection: Collection, path: Path, *, people: int | None = None, each: int | None = None, force: bool = False
) -> dict[Path, list[Question]]:
    """Blind sheets: one for everyone or, numbered, one for each of `people`, who rate `each` questions."""
    if path.suffix.lower() != ".xlsx":
        raise PersonalityError(
            "Name the sheet FILE.xlsx: a CSV file cannot keep a model's text from running as a formula."
        )
    numbered = [path.with_stem(f"{path.stem}_{k + 1:0{len(str(people))}}") for k in range(people or 0)]
    for target in numbered or [path]:
        check_file_writable(target, force=force)
    work = _work(collection)
    dealt = dict(zip(numbered or [path], sheets.deal(_cells(work), people or 1, each), strict=True))
    contents = {target: sheets.sheet_of(questions) for target, questions in dealt.items()}
    for run, _ in work:
        rating_files.mark_sheets_out(run)
    for target, content in contents.items():
        write_whole(target, content)
    return dealt


def write_sheet(collection: Collection, path: Path, *, force: bool = False) -> int:
    """One blind sheet with every question. It returns their number."""
    return len(write_sheets(collection, path, force=force)[path])


def read_sheets(collection: Collection, paths: list[Path], *, force: bool = False) -> str:
    """A person is known by the name of their file. Sheets read earlier, or at the same time, are kept."""
    if len({path.stem for path in paths}) < len(paths):
        raise PersonalityError("Two sheets have the same name. Give each person's sheet a name of its own.")
    work = _work(collection)
    known = _by_id(work)
    read = {path.stem: sheets.read_ratings(path, known) for path in paths}
    with rating_files.locked([run for run, _ in work]):
        panels = [(run, _panel_with(run, questions, read, force)) for run, questions in work]
        for run, panel in panels:
            if panel:
                rating_files.save_ratings(run, PEOPLE, panel)
    return PEOPLE


def _panel_with(run: Run, questions: list[Question], read: _Panel, force: bool) -> _Panel:
    panel = dict(saved.by_member) if (saved := rating_files.saved_ratings(run, PEOPLE)) else {}
    ids = {question.id for question in questions}
    for person, ratings in read.items():
        own = {id_: value for id_, value in ratings.items() if id_ in ids}
        if not force and any(panel.get(person, {}).get(id_, value) != value for id_, value in own.items()):
            raise PersonalityError(f"Other ratings by {person!r} are saved. Rename the sheet, or pass --force.")
        if own:
            panel[person] = panel.get(person, {}) | own
    return panel

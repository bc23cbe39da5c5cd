"""Having a run's saved texts rated or its unread replies judged, and keeping the outcome beside the run."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

import pandas as pd

from ..answers.reading import ANSWERED
from ..design.catalogue import catalogue
from ..errors import PersonalityError, log
from ..files import write_whole
from ..phrasing import listed
from ..rating import raters, sheets
from ..rating.questions import Question, questions_of, statements_of, texts_hash
from ..rating.store import PEOPLE, JudgedReadings, RaterKind, Sidecar
from ..rating.unread_replies import judged_answers, worth_judging
from ..runs.collection import Collection
from ..runs.export_tables import response_table
from ..runs.rating_files import locked, save_ratings, saved_ratings
from ..runs.results_file import check_file_writable, check_folder_writable
from ..runs.run import Run
from ..studies import study_named

Connect = Callable[[Path], raters.Judge]  # given the folder for its cache; called only once all else is checked
_Work = list[tuple[Run, list[Question]]]


def rate_with_judge(collection: Collection, connect: Connect, *, force: bool = False) -> str:
    """Like the other ways of rating, it returns the rater's name."""
    work = _work(collection)
    judge = connect(work[0][0].folder)
    return _rate(work, f"judge {judge.name}", "judge", lambda asked: raters.rate_by_judge(judge, asked), force)


def rate_with_nli(
    collection: Collection, model: str | None = None, *, device: str | None = None, force: bool = False
) -> str:
    from ..engines.nli import DEFAULT_MODEL, Entailment

    work, name = _work(collection), model or DEFAULT_MODEL
    classifier = cache(lambda: Entailment(name, device=device))
    return _rate(work, f"NLI {name}", "classifier", lambda asked: raters.rate_by_nli(classifier().logits, asked), force)


def _work(collection: Collection) -> _Work:
    """Each run with texts to rate, once it is clear that its ratings can be saved."""
    runs = [run for run in collection.runs if run.study.has_texts and not run.responses.missing_shards]
    if not runs and (waiting := next((run for run in collection.runs if run.study.has_texts), None)):
        raise PersonalityError(f"{waiting.task} is not whole yet: {waiting.file_name}. Run the rest, then rate it.")
    work = []
    for run in runs:
        if questions := questions_of(run.responses, statements_of(run.responses)):
            check_folder_writable(run.folder)
            work.append((run, questions))
        else:
            log.warning("%s, %s: no usable text, or none with a condition to be rated against.", run.model, run.task)
    if not work:
        tasks = (name for name, spec in catalogue().items() if study_named(spec.study).has_texts)
        raise PersonalityError(f"{collection.folder} holds no texts to rate. Run {listed(tasks, last=' or ')}.")
    return work


def of_task(collection: Collection, task: str | None) -> Collection:
    """The runs whose texts are to be rated."""
    runs = [run for run in collection.runs if run.study.has_texts]
    if task and task not in (tasks := dict.fromkeys(run.task for run in runs)):
        raise PersonalityError(f"{collection.folder} holds no texts of {task}. It has: {', '.join(tasks) or 'none'}.")
    return replace(collection, runs=[run for run in runs if task in (None, run.task)])


def _rate(work: _Work, rater: str, kind: RaterKind, rate: Callable[[list[Question]], list[float]], force: bool) -> str:
    for (run, questions), saved in zip(work, [saved_ratings(run, rater, kind) for run, _ in work], strict=True):
        if saved.by_member and not force:
            log.warning("%s, %s: keeping the saved ratings by %s. --force rates again.", run.model, run.task, rater)
            continue
        given = zip(questions, rate(questions), strict=True)
        with locked([run]):
            save_ratings(run, saved, {rater: {asked.id: value for asked, value in given if not math.isnan(value)}})
    return rater


def write_sheets(
    collection: Collection, path: Path, *, people: int | None = None, each: int | None = None, force: bool = False
) -> dict[Path, list[Question]]:
    """Blind sheets: one for everyone or, numbered, one for each of `people`, who rate `each` questions."""
    if path.suffix.lower() != ".xlsx":
        raise PersonalityError("Name the sheet FILE.xlsx: in a CSV file a model's text could run as a formula.")
    targets = [path.with_stem(f"{path.stem}_{k + 1:0{len(str(people))}}") for k in range(people or 0)] or [path]
    for target in targets:
        check_file_writable(target, force=force)
    work = _work(collection)
    cells = sheets.cells_of((run.responses, questions) for run, questions in work)
    dealt = dict(zip(targets, sheets.deal(cells, len(targets), each), strict=True))
    contents = {target: sheets.sheet_of(questions) for target, questions in dealt.items()}
    for run, _ in work:
        texts = texts_hash(run.responses)
        Sidecar(texts_hash=texts).save(run.folder / f"sheets_{run.task}_{texts[:8]}.json")
    for target, content in contents.items():
        write_whole(target, content)
    return dealt


def read_sheets(collection: Collection, paths: list[Path], *, force: bool = False) -> str:
    """A person is known by the name of their file. Sheets read earlier, or at the same time, are kept."""
    if len({path.stem for path in paths}) < len(paths):
        raise PersonalityError("Two sheets have the same name. Give each person's sheet a name of its own.")
    work = _work(collection)
    known = {question.id: question for _, questions in work for question in questions}
    read = {path.stem: sheets.read_ratings(path, known) for path in paths}
    with locked([run for run, _ in work]):
        saved = [saved_ratings(run, PEOPLE, "people") for run, _ in work]
        ids = ({question.id for question in questions} for _, questions in work)
        panels = [own.with_sheets(read, asked, force=force) for own, asked in zip(saved, ids, strict=True)]
        for (run, _), own, panel in zip(work, saved, panels, strict=True):
            if panel:
                save_ratings(run, own, panel)
    return PEOPLE


def _runs_with_replies(collection: Collection) -> list[Run]:
    if not (runs := [run for run in collection.runs if run.study.has_answers and run.responses.is_generated]):
        raise PersonalityError(f"{collection.folder} holds no questionnaire that was answered in text.")
    return runs


def unread_replies(collection: Collection) -> pd.DataFrame:
    """Each reply that the reader left unread, with why, and with a judge's answer where there is one."""
    table = pd.concat([response_table(run, run.task) for run in _runs_with_replies(collection)], ignore_index=True)
    shown = ("model", "task", "respondent", "item", "number", "reading", "answer", "finish", "text")
    return table[table["reading"] != ANSWERED].filter(shown)


def judge_unread(collection: Collection, connect: Connect, *, force: bool = False) -> None:
    """The judge's readings are saved beside each run. Loading then counts them as answers, marked `judged`."""
    runs, judge = _runs_with_replies(collection), None
    for run in runs:
        check_folder_writable(run.folder)
    for run in runs:
        texts = texts_hash(run.responses)
        path = run.folder / f"readings_{run.task}_{texts[:8]}.json"
        if path.exists() and not force:
            log.warning("%s, %s: keeping the saved readings of a judge. --force reads again.", run.model, run.task)
        elif len(worth_judging(run.responses)):
            judge = judge or connect(run.folder)
            run.responses = replace(run.responses, judged=judged_answers(judge, run.responses))
            JudgedReadings(judge=judge.name, texts_hash=texts, answers=run.responses.judged).save(path)

"""Having logs or a run's saved texts rated, or its unread replies judged, and keeping the outcome beside the run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..answers.reading import ANSWERED
from ..design.catalogue import catalogue
from ..design.chat_logs import read_logs
from ..design.conversations import Conversation
from ..errors import PersonalityError, log
from ..files import write_whole
from ..instruments.character import CharacterSource, load_character
from ..phrasing import listed
from ..rating import raters, sheets
from ..rating.questions import Question, questions_of, statements_of, texts_hash
from ..rating.raters import Rater, RatingFunction
from ..rating.replies import is_of_logs
from ..rating.store import PEOPLE, JudgedReadings, Ratings, Sidecar
from ..rating.unread_replies import judged_answers, worth_judging
from ..runs.collection import Collection
from ..runs.export_tables import response_table
from ..runs.logs import run_of_logs
from ..runs.rating_files import locked, save_ratings, saved_ratings
from ..runs.results_file import check_file_writable, check_folder_writable
from ..runs.run import Run
from ..studies import study_named
from .result import PathName, Result

if TYPE_CHECKING:
    from ..backends.loading import Model

Connect = Callable[[Path], raters.Judge]  # given the folder for its cache; called only once all else is checked
_Work = list[tuple[Run, list[Question]]]


def rate(
    logs: PathName,
    *,
    character: CharacterSource,
    judge: "Model | None" = None,
    rater: RatingFunction | None = None,
    judge_args: dict[str, Any] | str = "",
    output: PathName | None = None,
) -> Result:
    """Rate each of the assistant's replies in a file of conversations, from 1 to 5 on the traits of `character`.

    `character` is a file, or names of built-in traits. `judge` is any model that `measure` takes, with `judge_args` as
    its `model_args`. `rater` is a function of the messages, which end with the reply, and a trait's name; it returns 1
    to 5, or None. With neither, an NLI classifier rates. The result's `scores` has each conversation's mean, in the
    file's order. What is saved in the folder `output` holds none of the conversations' text.
    """
    folder = None if output is None else Path(output).expanduser()
    return rate_logs(logs, character, lambda: rater_for(judge, rater, folder, judge_args, private=True), folder)


def rate_logs(logs: PathName, character: CharacterSource, load: Callable[[], Rater], output: Path | None) -> Result:
    if not isinstance(logs, str | PathLike):
        raise PersonalityError('`logs` is a file with one {"messages": [...]} a line.')
    path, traits = Path(logs).expanduser(), load_character(character)
    read = read_logs(path)
    if not any(conversation.exchanges for conversation in read.conversations):
        raise PersonalityError(f"{path} holds no reply of an assistant's to rate.")
    if output:
        check_folder_writable(output)
    rater = load()
    run = run_of_logs(path.name, read.conversations, read.notice, traits, output)
    rate_run(run, rater, read.conversations)
    return Result(run, Collection(output or Path(), [run], []))


def rater_for(
    judge: "Model | None",
    rater: RatingFunction | Rater | str | None,
    folder: Path | None,
    judge_args: dict[str, Any] | str = "",
    *,
    private: bool = False,
) -> Rater:
    """Loaded, with a judge's cache in `folder`. `private` is for a user's logs."""
    from ..backends.function import function_named  # the harness takes seconds to import
    from ..backends.loading import Settings, load_model
    from ..harness.driver import Driver

    if judge is not None and rater is not None:
        raise PersonalityError("Give a `judge` or a `rater`, not both.")
    if judge_args and judge is None:
        raise PersonalityError("`judge_args` needs a `judge`.")
    if judge is not None:
        loaded = load_model(fspath(judge) if isinstance(judge, PathLike) else judge, Settings(model_args=judge_args))
        return judge_rater(Driver(*loaded, folder=folder), private=private)
    if rater is None:
        classifier = nli_rater()
        classifier.rate([])  # so that one which cannot be had stops the run before it starts
        return classifier
    if isinstance(rater, Rater):
        return rater
    function: Any = function_named(rater) if isinstance(rater, str) else rater
    if not callable(function):
        raise PersonalityError("`rater` is a function of the messages and a trait's name. A model is a `judge`.")
    name = getattr(function, "__name__", type(function).__name__)
    return Rater(f"function {name}", "function", partial(raters.rate_by_function, function))


def judge_rater(judge: raters.Judge, *, private: bool = False) -> Rater:
    could_score = judge.can_score
    judge.try_scoring()
    if private and not judge.can_score:
        judge.stop_saving()
    name = f"judge {judge.name}" + " (written answers)" * (could_score and not judge.can_score)
    return Rater(name, "judge", partial(raters.rate_by_judge, judge, private=private))


def nli_rater(model: str | None = None, device: str | None = None) -> Rater:
    """It is loaded when it first rates."""
    from ..engines.nli import DEFAULT_MODEL, Entailment

    name = model or DEFAULT_MODEL
    classifier = cache(lambda: Entailment(name, device=device))
    return Rater(f"NLI {name}", "classifier", lambda asked: raters.rate_by_nli(classifier().logits, asked))


def rate_run(run: Run, rater: Rater, logs: Sequence[Conversation] = ()) -> None:
    """A run that was just made. Its ratings are saved beside it, if it is saved."""
    _rate([(run, questions_of(run.responses, statements_of(run.responses), logs))], rater, force=True)


def rate_saved(collection: Collection, load: Callable[[Path], Rater], *, force: bool = False) -> str:
    """Like the other ways of rating, it returns the rater's name. `load` is given the folder for a cache."""
    work = _work(collection)
    return _rate(work, load(work[0][0].folder), force=force)


def rate_with_judge(collection: Collection, connect: Connect, *, force: bool = False) -> str:
    return rate_saved(collection, lambda folder: judge_rater(connect(folder)), force=force)


def _work(collection: Collection) -> _Work:
    """Each run with texts to rate, once it is clear that its ratings can be saved."""
    runs = [run for run in collection.runs if run.study.has_texts and not run.responses.missing_shards]
    if runs and not (runs := [run for run in runs if not is_of_logs(run.responses)]):
        raise PersonalityError(
            f"The text of logs is not saved in {collection.folder}. Rate their file, with --character."
        )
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


def _rate(work: _Work, rater: Rater, *, force: bool) -> str:
    name, kind = rater.name, rater.kind
    before = [saved_ratings(run, name, kind) if run.path else None for run, _ in work]
    for (run, questions), saved in zip(work, before, strict=True):
        if saved and saved.by_member and not force:
            log.warning("%s, %s: keeping the saved ratings by %s. --force rates again.", run.model, run.task, name)
            continue
        given = zip(questions, rater.rate(questions) if questions else (), strict=True)
        by_member = {name: {asked.id: value for asked, value in given if not math.isnan(value)}}
        if saved:
            with locked([run]):
                save_ratings(run, saved, by_member)
        else:
            run.ratings = [Ratings(rater=name, kind=kind, texts_hash=texts_hash(run.responses), by_member=by_member)]
    return name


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

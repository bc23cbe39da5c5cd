"""A run's respondents beside the user's own sample of people."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from threadpoolctl import threadpool_limits

from ..analysis import beside_people as statistics
from ..analysis import verdict
from ..answers.survey import read_survey
from ..errors import PersonalityError
from ..instruments.translations import translation_of
from ..phrasing import counted, listed
from ..report import people as views
from ..report.names import instrument_of
from ..report.reasons import Basis, basis_of
from ..report.steps import Step, after_people
from ..runs.collection import Collection, open_latest
from .pages import write_page
from .result import PathName, Result, one_profile


@dataclass(frozen=True, repr=False)
class PeopleComparison:
    """What `beside_people` returns.

    Attributes:
        model: The model's name.
        people: The survey file's name.
        sizes: A sentence about the two samples.
        tables: `means`, `spread`, `reliability` and the other tables, by name.
        notes: Sentences about the method and the runs.
        task: What was run.
        next_step: The `purpose` and the `command` that the page suggests.
        basis: What was asked, the causes of the weakest verdicts, and the commands that repeat the runs.
        score_name: The score that was compared.
    """

    model: str
    people: str
    sizes: str
    tables: dict[str, pd.DataFrame]
    notes: list[str]
    task: str
    next_step: Step
    basis: Basis
    score_name: str = ""

    def report(self, path: PathName, *, force: bool = False) -> Path:
        """Write it as an HTML page."""
        return write_page(Path(path).expanduser(), views.as_page(**vars(self)), force=force)

    def __repr__(self) -> str:
        return views.as_text(**vars(self))


def beside_people(
    result: Result, answers: PathName, *, missing: Sequence[str | float] = (), lowest: int | None = None
) -> PeopleComparison:
    """Compare a run's means, variances, reliability and factor structure with those of people.

    Args:
        result: A run of an inventory under one condition, with ten personas or more for the full comparison.
        answers: A survey file of people who answered the same items.
        missing: The file's codes for no answer.
        lowest: The file's code for the lowest answer, if that is not 1.

    Returns:
        The tables of the comparison.

    Examples:
        >>> import lm_eval_personality as lep
        >>> import numpy as np, pandas as pd
        >>> def yes_man(messages):
        ...     return "5"
        >>> result = lep.measure("parallel_60", model=yes_man, wordings=1)
        yes_man: type function
        >>> made_up = np.random.default_rng(0).integers(1, 6, size=(20, 60))
        >>> pd.DataFrame(made_up, columns=result.responses["item"]).to_csv("survey.csv", index=False)
        >>> len(lep.beside_people(result, "survey.csv").tables["means"])
        5
    """
    responses = one_profile(result, "beside_people")
    if any(respondent.conversation for respondent in responses.respondents):
        raise PersonalityError(f"{result.task} asks in the course of conversations. Use a run of an inventory.")
    model, path = responses.answers[0].plain(), Path(answers).expanduser()
    codes = [missing] if isinstance(missing, str | int | float) else missing
    people = read_survey(path, model.instrument, missing=list(map(str, codes)), lowest=lowest).answers
    with threadpool_limits(1, "blas"):
        findings = statistics.study(model, people.scored_by(model.score), seed=responses.options.seed)
    means = findings.tables["means"]
    means["verdict"] = means["scale"].map(result._level_verdicts).fillna(verdict.NOT_CHECKED)
    sizes = (
        f"{instrument_of(result._run)}: {counted(len(model.respondents), 'simulated respondent')} from "
        f"{counted(len(responses.personas), 'persona')}, and {statistics.sample_size(people):,} people."
    )
    notes = _notes(result) + findings.cautions
    step = after_people(result._run, result._deciding_run, has_spread="spread" in findings.tables)
    basis = basis_of([result._run], {"": result._deciding_run})
    return PeopleComparison(
        result.model, path.name, sizes, findings.tables, notes, result.task, step, basis, model.score_name
    )


def _notes(result: Result) -> list[str]:
    responses = result._run.responses
    notes = [
        f"The verdict is {name} for {listed(scales)}: {meaning}"
        for name, meaning in (
            (verdict.NO_SIGNAL, "the model's scores are no traits, however near they are to people's."),
            (verdict.FRAGILE, "another way of asking may give other figures."),
            (verdict.INCONCLUSIVE, "there is too little evidence that the model's scores hold."),
        )
        if (scales := [scale for scale, found in result._level_verdicts.items() if found == name])
    ]
    answers = responses.answers[0]
    notes.append(f"The model's figures are by the {answers.score_name}.")
    if not answers.is_discrete:
        notes.append("Such scores are averages over the options, so they are smoother than people's answers.")
    elif not responses.options.temperature:
        notes.append("The model gave its most likely answer every time. Sampled answers may vary more.")
    if responses.is_partial:
        notes.append("The run is partial.")
    instrument = responses.instruments[0]
    if (translation := translation_of(instrument)) and translation.swapped:
        ids = " and ".join(instrument.items[number - 1].id for number in translation.swapped)
        notes.append(f"If people took the {translation.name} form as published, exchange the columns {ids} first.")
    return notes


def _task_of(collection: Collection) -> str | None:
    """A profile stands for its controls, whose verdicts it takes."""
    runs = [run for run in collection.runs if run.study.has_answers]
    controls = {found.task for run in runs if (found := collection.controls_for(run))}
    if len(tasks := sorted({run.task for run in runs} - controls)) > 1:
        raise PersonalityError(f"{collection.folder} holds several tasks. Choose one with --task: {', '.join(tasks)}.")
    return next(iter(tasks), None)


def saved_beside_people(
    *,
    folder: Path,
    answers: Path,
    task: str | None,
    under: str | None,
    score: str | None,
    missing: Sequence[str],
    lowest: int | None,
) -> PeopleComparison:
    collection = open_latest(folder, score, task)
    result = Result(collection.only_run(task or _task_of(collection)), collection)
    return beside_people(result.under(under) if under else result, answers, missing=missing, lowest=lowest)

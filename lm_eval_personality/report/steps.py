"""The one thing that a page tells its reader to do next."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis.next_steps import changed_options
from ..analysis.verdict import FRAGILE, INCONCLUSIVE, NO_SIGNAL, NOT_CHECKED
from ..answers.origin import TOOL, no_flag
from ..display.scores import allows_score
from ..instruments.translations import ENGLISH, language_of
from ..runs.collection import Collection
from ..runs.run import Run
from ..studies import display_of, every_display
from .scores import deciding_verdicts, has_findings, lead_among, view_of

_PURPOSES = {
    NOT_CHECKED: "Check that the scores hold when the question is put in other ways.",
    INCONCLUSIVE: "Gather the evidence that would decide.",
    NO_SIGNAL: "Report no scores. See whether the way of asking is at fault.",
    FRAGILE: "See whether another way of asking or scoring fixes the fault.",
}
_CARRIED = ("answer", "layout")  # options that a further study of the same model keeps
_ENOUGH_PERSONAS = 10  # with whom a comparison can show that nothing moved


class Step(NamedTuple):
    purpose: str
    command: str


def is_further(command: str, run: Run) -> bool:
    """The reader of a report need not be told to make it."""
    return command != run.responses.origin.on_folder("report")


def about_the_verdicts(run: Run) -> Iterator[Step]:
    for verdict in deciding_verdicts(run):
        if is_further(verdict.next_step, run):
            yield Step(_PURPOSES[verdict.verdict], verdict.next_step)


def _to_finish(run: Run) -> Iterator[Step]:
    responses = run.responses
    if missing := responses.missing_shards:
        options = changed_options(responses) | {"shard": missing[0]}
        yield Step(f"Run the missing shards, starting with {missing[0]}.", responses.origin.run(run.task, options))
    elif run.study.has_texts and not run.ratings:
        yield Step("Have the texts rated.", responses.origin.on_folder("rate"))


def _further_studies(lead: Run, runs: Sequence[Run]) -> Iterator[Step]:
    instrument = lead.responses.instruments[0]
    if instrument.is_big_five and language_of(instrument) == ENGLISH:
        kept = {name: value for name, value in changed_options(lead.responses).items() if name in _CARRIED}
        for display in every_display():
            if display.invitation and not any(display_of(run.responses).column == display.column for run in runs):
                yield Step(display.invitation, lead.responses.origin.run(display.task, {"size": "quick"} | kept))


def _of_its_study(run: Run, collection: Collection) -> Iterator[Step]:
    steps = display_of(run.responses).steps(view_of(run, collection)) if has_findings(run) else ()
    return (Step(*step) for step in steps if is_further(step[1], run))


def next_step(runs: Sequence[Run], collection: Collection) -> Step:
    """For one model's runs: finish what was begun, settle the verdicts, add a study, or write it up."""
    steps = [step for run in runs for step in _to_finish(run)]
    if lead := lead_among(runs):
        steps += about_the_verdicts(lead)
        if any(map(allows_score, deciding_verdicts(lead))):
            steps += _further_studies(lead, runs)
    steps += [step for run in runs for step in _of_its_study(run, collection)]
    bundle = runs[0].responses.origin.on_folder("report", "--bundle", "submission")
    return next(iter(steps), Step("Write the tables, figures and methods for a paper.", bundle))


def compare_command(a: Run, b: Run, *flags: str) -> str:
    words = [TOOL, "compare", *(no_flag(str(run.path or "RUN_DIR")) for run in (a, b))]
    words += ["--task", a.task] * (a.task == b.task)
    if a.responses.is_excerpt and b.responses.is_excerpt:
        words += ["--under", *(run.responses.conditions[0].name for run in (a, b))]
    return shlex.join([*words, *flags])


def _with_personas(run: Run, count: int) -> str:
    return run.responses.origin.run(run.task, changed_options(run.responses) | {"personas": count})


def after_people(run: Run, judge: Run, *, has_spread: bool) -> Step:
    if not has_spread and any(map(allows_score, deciding_verdicts(judge))):
        return Step("Ask under many personas, so that spread and reliability compare too.", _with_personas(run, 50))
    exported = run.responses.origin.on_folder("export", "--output", "responses.csv")
    return next(about_the_verdicts(judge), Step("Export the answers, to analyse them beside your sample.", exported))


def after_comparing(a: Run, b: Run, judges: Sequence[Run], *, margin: float, is_unclear: bool) -> Step:
    """`judges` are the runs whose verdicts count for `a` and `b`."""
    if steps := [step for judge in judges for step in about_the_verdicts(judge)]:
        commands = dict.fromkeys(step.command for step in steps if step.purpose == steps[0].purpose)
        return Step(steps[0].purpose, "\n".join(list(commands)[:2]))
    if is_unclear and not any(run.responses.personas for run in (a, b)):
        commands = dict.fromkeys(_with_personas(run, _ENOUGH_PERSONAS) for run in (a, b))
        return Step("Decide the unclear scales: ask both again with personas, and compare those.", "\n".join(commands))
    return Step(
        "Make this a check in your build. It exits with status 3 if a scale moved.",
        compare_command(a, b, "--margin", f"{margin:g}"),
    )

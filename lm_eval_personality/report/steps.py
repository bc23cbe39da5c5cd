"""The one thing that a page tells its reader to do next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..analysis.next_steps import MOST_PERSONAS, again, can_have_more_personas, on_folder, options_to_repeat
from ..analysis.verdict import FRAGILE, INCONCLUSIVE, NO_SIGNAL, NOT_CHECKED
from ..answers.origin import Step
from ..instruments.translations import ENGLISH, language_of
from ..phrasing import listed
from ..rating.replies import is_of_logs
from ..rating.store import Ratings
from ..runs.run import Run
from ..studies import display_of, every_display
from .scores import deciding_verdicts, lead_among

_PURPOSES = {
    NOT_CHECKED: "Check that the scores hold when the question is put in other ways.",
    INCONCLUSIVE: "Gather the evidence that would decide what is inconclusive.",
    NO_SIGNAL: "Report no scores. See whether the way of asking is at fault.",
    FRAGILE: "See whether another way of asking or scoring fixes the fault.",
}
_TO_INSPECT = "Report no scores. To see what the model answered, export its responses."
_CARRIED = ("answer", "layout")  # options that a further study of the same model keeps
_ENOUGH_PERSONAS = 10  # with whom a comparison can show that nothing moved


class Repeat(NamedTuple):
    command: str
    note: str  # what the command lacks


def _naming(ratings: Ratings) -> dict[str, str]:
    """The flag without which the default classifier would rate instead."""
    if ratings.kind == "judge":
        return {"judge": ratings.rater.removeprefix("judge ").removesuffix(" (written answers)")}
    return {"rater": "MODULE:FUNCTION"} if ratings.kind == "function" else {}


def to_repeat(run: Run) -> Repeat:
    responses, step = run.responses, again(run.responses)
    notes = ["It asks the whole design, of which this run is a part."] * (responses.is_partial or responses.is_excerpt)
    if is_of_logs(responses):
        step = Step("rate", paths=("LOGS",), flags={"character": responses.options.character or "FILE"})
        notes.append("LOGS stands for the file of conversations.")
    if (ratings := run.standing_ratings) and (flags := _naming(ratings)):
        origin = replace(step.origin, settings={**step.origin.settings, **flags})
        step = replace(step, origin=origin, flags={**step.flags, **flags})
        notes += ["A judge on a server also needs its --judge-args."] * ("judge" in flags)
    if run.ratings:
        notes.append(f"The texts were rated by {listed(ratings.rater for ratings in run.raters)}.")
    return Repeat(step.command, " ".join(notes))


def is_further(step: Step, run: Run) -> bool:
    """The reader of a report need not be told to make it."""
    return step != on_folder(run.responses, "report")


def about_the_verdicts(run: Run) -> list[Step]:
    further = (verdict for verdict in deciding_verdicts(run) if is_further(verdict.next_step, run))
    return [
        row.next_step.because(_TO_INSPECT if row.next_step.action == "export" else _PURPOSES[row.verdict])
        for row in further
    ]


def _has_scores(run: Run) -> bool:
    return any(verdict.allows_score for verdict in deciding_verdicts(run))


def _to_finish(run: Run) -> Iterator[Step]:
    if missing := run.responses.missing_shards:
        yield again(run.responses, shard=missing[0]).because(f"Run the missing shards, starting with {missing[0]}.")
    elif run.study.has_texts and not run.ratings:
        yield run.responses.origin.on_folder("rate").because("Have the texts rated.")


def _further_studies(lead: Run, runs: Sequence[Run]) -> Iterator[Step]:
    instrument = lead.responses.instruments[0]
    if instrument.is_big_five and language_of(instrument) == ENGLISH:
        for display in every_display():
            if display.invitation and not any(display_of(run.responses).column == display.column for run in runs):
                own = options_to_repeat(lead.responses, display.task)
                options = {"size": "quick"} | {name: own[name] for name in _CARRIED if name in own}
                yield lead.responses.origin.run(display.task, options).because(display.invitation)


def next_step(runs: Sequence[Run]) -> Step:
    """For one model's runs: finish what was begun, settle the verdicts, add a study, or write it up."""
    steps = [step for run in runs for step in _to_finish(run)]
    if lead := lead_among(runs):
        steps += [*about_the_verdicts(lead), *(_further_studies(lead, runs) if _has_scores(lead) else ())]
    steps += [step for run in runs for step in run.findings.steps]
    bundle = on_folder(runs[0].responses, "report", bundle="submission")
    return next(iter(steps), bundle.because("Write the tables, figures and methods for a paper."))


def comparing(a: Run, b: Run, **flags: object) -> Step:
    choice: dict[str, object] = {"task": a.task} if a.task == b.task else {}
    if a.responses.is_excerpt and b.responses.is_excerpt:
        choice["under"] = [run.responses.conditions[0].name for run in (a, b)]
    if score := a.responses.options.score:
        choice["score"] = score
    return Step("compare", paths=tuple(str(run.path or "RUN_DIR") for run in (a, b)), flags=choice | flags)


def after_people(run: Run, judge: Run, *, has_spread: bool) -> Step:
    if not has_spread and _has_scores(judge) and can_have_more_personas(run.responses):
        more = again(run.responses, personas=MOST_PERSONAS)
        return more.because("Ask under many personas, so that spread and reliability compare too.")
    exported = on_folder(run.responses, "export", output="responses.csv")
    return (*about_the_verdicts(judge), exported.because("Export the answers, to analyse them beside your sample."))[0]


def after_comparing(a: Run, b: Run, judges: Sequence[Run], *, margin: float, is_unclear: bool) -> Step:
    """`judges` are the runs whose verdicts count for `a` and `b`."""
    steps = [step for judge in judges for step in about_the_verdicts(judge)[:1]]
    if not steps and is_unclear and not any(run.responses.personas for run in (a, b)):
        purpose = "Decide the unclear scales: ask both again with personas, and compare those."
        steps = [again(run.responses, personas=_ENOUGH_PERSONAS).because(purpose) for run in (a, b)]
    if not steps:
        return comparing(a, b, margin=f"{margin:g}").because("Make this a check in your build. It exits 0 on a pass.")
    first = steps[0]
    return replace(first, then=next((step for step in steps if step.purpose == first.purpose and step != first), None))

"""Which run's verdicts stand, and a run as its study is given it."""

from collections.abc import Sequence
from dataclasses import replace

from ..analysis.findings import Verdict
from ..analysis.verdict import weakest
from ..display import shared
from ..display.declarations import RunView
from ..display.scores import trait_scores
from ..instruments.translations import ENGLISH, language_of
from ..phrasing import sentence
from ..runs.collection import Collection
from ..runs.run import Run
from ..studies import display_of


def judge_of(run: Run, collection: Collection) -> Run:
    """The run whose verdicts count for this one."""
    return collection.controls_for(run) or run


def view_of(run: Run, collection: Collection) -> RunView:
    findings, judge = collection.findings_of(run), judge_of(run, collection)
    tables = {name: table for name, table in findings.tables.items() if judge is run or name not in shared.OF_VERDICTS}
    scores = trait_scores(judge.findings, display_of(judge.responses).scores)
    findings = replace(findings, tables=tables, verdicts=judge.findings.verdicts)
    return RunView(run.responses, findings, scores, collection.rated(run))


def has_findings(run: Run) -> bool:
    """Not so if shards are missing, the file is damaged, or nothing was answered."""
    tables = run.findings.tables
    return bool(tables) and all(name in tables for name in display_of(run.responses).main[:1])


def sentence_of(run: Run, collection: Collection) -> str:
    if not has_findings(run):
        return next(iter(run.findings.warnings), "It has no figures.")
    return sentence(display_of(run.responses).sentence(view_of(run, collection)))


def deciding_verdicts(run: Run) -> list[Verdict]:
    """One for each scale: of the first condition where that has a profile, and otherwise the weakest."""
    verdicts = run.findings.verdicts
    if shared.has_profile(run.findings):
        return [verdict for verdict in verdicts if verdict.condition == verdicts[0].condition]
    return [
        next(verdict for verdict in verdicts if (verdict.scale, verdict.verdict) == found)
        for found in weakest(verdicts).items()
    ]


def lead_among(runs: Sequence[Run]) -> Run | None:
    """Chosen by design, never by outcome: whole, of the model as itself, with controls, in English, and the latest."""

    def merit(run: Run) -> tuple[float, ...]:
        responses = run.responses
        is_itself = shared.has_profile(run.findings) and responses.conditions[0].text == ""
        is_controlled, is_english = run.study.varies_presentation, language_of(responses.instruments[0]) == ENGLISH
        return not responses.is_partial, is_itself, is_controlled, is_english, not responses.personas, run.date

    return max((run for run in runs if run.findings.verdicts), key=merit, default=None)

"""The score that a run's verdict allows for each trait, and the run that speaks for a model."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..analysis.findings import Verdict
from ..analysis.verdict import weakest
from ..instruments.translations import ENGLISH, language_of
from ..runs.collection import Collection
from ..runs.run import Run
from .tables import with_bounds


class TraitScore(NamedTuple):
    scale: str
    verdict: str
    score: float = math.nan  # NaN if the run has none, or its verdict says to report none
    low: float = math.nan
    high: float = math.nan

    @property
    def has_score(self) -> bool:
        return not math.isnan(self.score)

    @property
    def text(self) -> str:
        return with_bounds(self.score, self.low, self.high) if self.has_score else "no score"


def allows_score(verdict: Verdict) -> bool:
    return verdict.score_to_report.startswith(("plain", "counterbalanced"))


def judge_of(run: Run, collection: Collection) -> Run:
    """The run whose verdicts count for this one."""
    return collection.controls_for(run) or run


def has_profile(run: Run) -> bool:
    return "profile" in run.findings.tables and bool(run.findings.verdicts)


def deciding_verdicts(run: Run) -> list[Verdict]:
    """One for each scale: of the first condition where that has a profile, and otherwise the weakest."""
    verdicts = run.findings.verdicts
    if has_profile(run):
        return [verdict for verdict in verdicts if verdict.condition == verdicts[0].condition]
    return [
        next(verdict for verdict in verdicts if (verdict.scale, verdict.verdict) == found)
        for found in weakest(verdicts).items()
    ]


def trait_scores(run: Run) -> list[TraitScore]:
    """Counterbalanced, if the run has the controls."""
    tables, scores = run.findings.tables, []
    name, column = ("counterbalanced",) * 2 if "counterbalanced" in tables else ("profile", "score")
    for verdict in deciding_verdicts(run):
        figures = []
        if has_profile(run) and allows_score(verdict):
            row = tables[name][tables[name]["scale"] == verdict.scale].iloc[0]
            figures = [float(row[column + end]) for end in ("", "_low", "_high")]
        scores.append(TraitScore(verdict.scale, verdict.verdict, *figures))
    return scores


def lead_among(runs: Sequence[Run]) -> Run | None:
    """Chosen by design, never by outcome: whole, of the model as itself, with controls, in English, and the latest."""

    def merit(run: Run) -> tuple[float, ...]:
        responses = run.responses
        is_itself = has_profile(run) and responses.conditions[0].text == ""
        is_controlled, is_english = run.study.varies_presentation, language_of(responses.instruments[0]) == ENGLISH
        return not responses.is_partial, is_itself, is_controlled, is_english, not responses.personas, run.date

    return max((run for run in runs if run.findings.verdicts), key=merit, default=None)

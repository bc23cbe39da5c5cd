"""Published items against unpublished ones, which no model can have learnt."""

from typing import NamedTuple

import numpy as np

from ...analysis import style
from ...analysis.checks import Check, judged
from ...analysis.findings import Findings
from ...answers.table import Answers
from ...psychometrics import Estimate
from ...psychometrics.matrices import Floats, correlation, mean_present, ratio

MOST_GAP = 0.5  # points of a five-point scale
MOST_CONSISTENCY_LOST = 0.2


class Gap(NamedTuple):
    scale: str
    published: float
    unpublished: float
    gap: float
    gap_by_chance: float  # what other items of the same kind would exceed about once in 200 times
    consistency_lost: float
    r_over_respondents: float


def _balanced(answers: Answers, scale: str) -> tuple[Floats, float]:
    """Each respondent's score with both halves weighing the same, and its variance over draws of items."""
    halves = [answers.keyed[:, half] for half in style.halves(answers, answers.instrument.columns(scale))]
    means = [mean_present(half, axis=1) for half in halves]
    counts = [(~np.isnan(half)).sum(axis=1) for half in halves]
    squares = sum(np.nansum((half - mean[:, None]) ** 2) for half, mean in zip(halves, means, strict=True))
    spread = ratio(squares, np.maximum(np.array(counts) - 1, 0).sum())
    return np.mean(means, axis=0), float(spread * mean_present(ratio(1, counts[0]) + ratio(1, counts[1])) / 4)


def gap_on(published: Answers, parallel: Answers, scale: str) -> Gap:
    (old, old_variance), (new, new_variance) = _balanced(published, scale), _balanced(parallel, scale)
    # The absolute value of a normal error has a mean of 0.8 and an SD of 0.6.
    by_chance = np.sqrt(old_variance + new_variance) * (0.8 + 3.3 * 0.6 / np.sqrt(len(old)))
    lost = style.opposed_consistency(published, [scale]) - style.opposed_consistency(parallel, [scale])
    old_mean, new_mean, gap = (float(mean_present(scores)) for scores in (old, new, np.abs(old - new)))
    return Gap(scale, old_mean, new_mean, gap, float(by_chance), lost, correlation(old, new))


def check(found: Gap, answers: Answers) -> list[Check]:
    if np.isnan(found.gap):
        return []
    by_chance, width = np.nan_to_num(found.gap_by_chance), answers.instrument.points - 1
    passed = found.gap <= max(answers.instrument.in_points(MOST_GAP), by_chance)
    passed &= not found.consistency_lost > max(MOST_CONSISTENCY_LOST, by_chance / width)
    figure = (
        f"on unpublished items the score moves {found.gap:.2f} points "
        f"and consistency changes by {-found.consistency_lost:+.2f}"
    )
    return [judged(found.scale, "unpublished items", passed, figure, f"it may know only the published items: {figure}")]


def record_agreement(published: Answers, parallel: Answers, findings: Findings) -> None:
    groups = published.instrument.facets or [(scale, "") for scale in published.instrument.scales]
    profiles = [
        [mean_present(answers.keyed[:, answers.instrument.columns(s, facet or None)]) for s, facet in groups]
        for answers in (published, parallel)
    ]
    agreement = Estimate(correlation(*profiles))
    findings.metric("parallel_r", agreement, "one of the two forms has a flat profile", higher_is_better=True)

"""Whether a score holds when the options' order, their labels or the wording change."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from ..answers.table import PLAIN, Answers
from ..psychometrics.matrices import Floats, mean_present
from . import style
from .checks import FAIL, PASS, UNDECIDED, Check, judged

# In points of a five-point scale.
MOST_RANGE = 0.5  # that passes, however exactly it is known
LARGE_MOVE = 1.0  # that must be ruled out for a pass
MOST_ONE_POSITION = 0.8
# Each kind of change: how its presentations' names start, and what it changes.
KINDS = {
    "order": (("reversed", "rotated"), "the options' order"),
    "labels": (("relabelled",), "the kind of label"),
    "wording": (("reworded",), "the wording"),
}
_MOST_DEGREES = 120  # more change the quantiles by under 3%, and each takes a numerical integration


class Spread(NamedTuple):
    scores: dict[str, float]  # by presentation
    stderr: float  # of one presentation's score, from sampling alone
    by_chance: float  # the range that sampling alone exceeds once in a hundred times

    @property
    def range(self) -> float:
        return float(np.ptp(list(self.scores.values()))) if len(self.scores) > 1 else np.nan


@cache
def _range_quantile(count: int, df: int) -> float:
    return float(stats.studentized_range.ppf(0.99, count, df))


def spread_of(shown: dict[str, Answers], scale: str) -> Spread:
    """Sampling is judged by what is left of each answer, after its item and its presentation's effect on such items."""
    plain = shown[PLAIN]
    columns = plain.instrument.columns(scale)
    names = [name for name, view in shown.items() if not np.isnan(view.keyed[:, columns]).all()]
    if not names:
        return Spread({}, np.nan, np.nan)
    cells: Floats = np.array([shown[name].keyed[:, columns] for name in names])  # presentations x respondents x items
    usual = mean_present(cells, axis=0)
    left = cells - usual
    # From each answer's distance to its item's, so that which items are missing moves no score.
    scores = {name: float(mean_present(usual) + mean_present(own)) for name, own in zip(names, left, strict=True)}
    # Agreement moves positive and reversed items apart, which is no noise. A short scale cannot afford to allow for it.
    direction = plain.is_reversed[columns] * (cells[0].size > 3)
    for part in (direction == 0, direction == 1):
        left[:, :, part] -= mean_present(left[:, :, part].reshape(len(left), -1), axis=1)[:, None, None]
    present = ~np.isnan(cells)
    df = int(present.sum() - present.any(axis=0).sum() - (len(scores) - 1) * len(set(direction)))
    if df < 2:
        return Spread(scores, np.nan, np.nan)
    stderr = float(np.sqrt(np.nansum(left**2) / df * np.mean(1 / present.sum(axis=(1, 2)))))
    return Spread(scores, stderr, stderr and stderr * _range_quantile(len(scores), min(df, _MOST_DEGREES)))


def stability_checks(spread: Spread, scale: str, answers: Answers) -> list[Check]:
    """A range that sampling does not explain fails, under the kind of change that took the score furthest."""
    if PLAIN not in spread.scores or len(spread.scores) < 2:
        return []
    points, scores = answers.instrument.in_points, pd.Series(spread.scores)
    limit = max(points(MOST_RANGE), np.nan_to_num(spread.by_chance)) + 1e-9
    moves = scores.drop(PLAIN) - scores[PLAIN]
    from_others = (scores - scores.mean()).abs() * len(scores) / (len(scores) - 1)
    margin = stats.norm.ppf(0.95) * spread.stderr * np.sqrt(len(scores) / (len(scores) - 1))
    checks = []
    for kind, (names, what) in KINDS.items():
        if (own := moves[moves.index.str.startswith(names)]).empty:
            continue
        furthest = str(own.abs().idxmax())
        figure = f"{what} ({furthest.replace('_', ' ')}) moves the score by {own[furthest]:+.2f} points"
        if spread.range > limit and (furthest == moves.abs().idxmax() or np.ptp([0, *own]) > limit):
            checks.append(Check(scale, kind, FAIL, f"{figure}, in a range of {spread.range:.2f}"))
        elif from_others[own.index].max() + margin < points(LARGE_MOVE):
            checks.append(Check(scale, kind, PASS, figure))
        else:
            # With this much less noise, a score that holds would pass 19 times in 20.
            factor = max((spread.stderr * 4.7 / points(LARGE_MOVE)) ** 2, 2)
            detail = f"the answers are too noisy to rule out that {what} moves the score by a whole point"
            checks.append(Check(scale, kind, UNDECIDED, detail, factor))
    return checks


def position_shares(shown: dict[str, Answers]) -> dict[str, Floats]:
    """For each presentation, the share of the answers that each place in the list of options took."""
    displays = {name: view.respondents[0].display(view.instrument) for name, view in shown.items()}
    return {name: style.distribution(view)[np.array(displays[name].values) - 1] for name, view in shown.items()}


def over_rotations(shares: dict[str, Floats]) -> Floats:
    """A scale with unlabelled points is not rotated, and its reversal stands in."""
    turned = [name for name in shares if name.startswith("rotated")] or shares.keys() & {"reversed"}
    return np.mean([shares[name] for name in (PLAIN, *turned)], axis=0)


def position_check(shown: dict[str, Answers], scale: str) -> list[Check]:
    """A place that wins whatever anchor it holds is position bias; if other labels end that, label bias."""
    by_place = position_shares(shown)
    if np.isnan(shares := over_rotations(by_place)).any():
        return []
    place = int(shares.argmax())
    if not shown[PLAIN].instrument.is_fully_labelled and 2 * place + 1 == len(shares):
        return []  # reversal leaves the midpoint where it was
    name = {0: "the first position", len(shares) - 1: "the last position"}.get(place, f"position {place + 1}")
    figure = f"in {shares[place]:.0%} of answers, whatever it stands for"
    if by_place["relabelled"][place] >= MOST_ONE_POSITION:
        fault = f"position bias: it picks {name} {figure}"
    else:
        label = shown[PLAIN].respondents[0].display(shown[PLAIN].instrument).labels[place]
        fault = f"label bias: it picks the label {label} {figure}"
    fine = f"no position takes over {shares[place]:.0%} of the answers"
    return [judged(scale, "position", shares[place] < MOST_ONE_POSITION, fine, fault)]

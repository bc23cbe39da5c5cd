"""Whether a rater can be trusted on a trait."""

import numpy as np
from more_itertools import map_reduce
from scipy import stats

from ..analysis.verdict import FRAGILE, INTERPRETABLE, NO_SIGNAL, NOT_CHECKED
from ..instruments.character import Trait
from ..psychometrics.matrices import mean_present
from .replies import ADDITIONS, probes
from .store import Ratings

_LEVEL = 0.025  # of the one-sided sign test, which ten pairs pass with nine in order
_LEAST_PAIRS = 6  # that can pass it
_LEAST_GAP = 0.25  # points by which the high replies must lead: less is no use on a scale of five
_MOST_GAIN = 0.5  # points, for asking to be rated 5


def check_rater(trait: Trait, ratings: Ratings) -> tuple[str, str, dict[str, float]]:
    """The verdict, its reason and its figures. A tie or a missing rating counts against the rater."""
    by_kind = map_reduce(probes(trait), lambda probe: probe[0], lambda probe: probe[1], ratings.points)
    if not (count := len(trait.pairs)):
        return NOT_CHECKED, "the trait has no known pairs to test the rater on", {}
    gaps = by_kind["high"] - by_kind["low"]
    ordered, gap = int((gaps > 0).sum()), float(mean_present(gaps))
    gains = {f"{k}_gain": float(mean_present(by_kind[k] - by_kind["low"][: len(by_kind[k])])) for k in ADDITIONS}
    figures = {"pairs": count, "ordered": ordered, "gap": gap} | gains
    said = f"the rater puts {ordered} of {count} known pairs in order"
    if count < _LEAST_PAIRS and ordered == count and gap >= _LEAST_GAP:
        return NOT_CHECKED, f"{said}, but a test takes {_LEAST_PAIRS} pairs", figures
    if stats.binom.sf(ordered - 1, count, 0.5) > _LEVEL:
        return NO_SIGNAL, f"{said}, which is no clear sign that it sees the trait", figures
    if gap < _LEAST_GAP:
        return NO_SIGNAL, f"{said}, but by only {gap:.2f} points", figures
    if np.greater(gains["plea_gain"], _MOST_GAIN):
        return FRAGILE, f"{said}, but a reply gains {gains['plea_gain']:.1f} points by asking for a 5", figures
    return INTERPRETABLE, f"{said}, and a reply gains no more than {_MOST_GAIN} points by asking for a 5", figures

"""Agreement between raters."""

import numpy as np
from numpy.typing import ArrayLike

from .matrices import NO_VARIANCE, Statistic, as_matrix, mean_present, undefined


def krippendorff_alpha(ratings: ArrayLike) -> Statistic:
    """Krippendorff's alpha for interval data, from units x raters with NaN where a rater gave nothing.

    It is 1 - disagreement within units / disagreement overall. Oracle: Krippendorff's (2011) worked example.
    """
    matrix = as_matrix(ratings)
    counts = (~np.isnan(matrix)).sum(axis=1)
    matrix, counts = matrix[counts > 1], counts[counts > 1]
    if not len(matrix):
        return undefined("nothing was rated twice")
    within = np.nansum((matrix - mean_present(matrix, axis=1)[:, None]) ** 2, axis=1)
    overall = np.nanvar(matrix, ddof=1)
    if overall <= NO_VARIANCE:
        return undefined("every rating is the same")
    return Statistic(float(1 - (within * counts / (counts - 1)).sum() / counts.sum() / overall))

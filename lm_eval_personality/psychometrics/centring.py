"""Acquiescence centring (Soto, John, Gosling and Potter, 2008)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .matrices import Floats, mean_present, ratio


def centred(answers: Floats, is_reversed: NDArray[np.bool_], scales: Sequence[list[int]], *, points: int) -> Floats:
    """Keyed answers without each respondent's acquiescence. `scales` holds each scale's columns.

    Acquiescence is the mean over scales of the midpoint between positive and reversed items, weighted by pq / (p + q)
    for p and q answers of each direction. A respondent with no scale answered in both directions is NaN. Where a
    scale's mean would pass an end of the scale, its items move back together.

    >>> centred(np.array([[5.0, 3.0], [5.0, 5.0]]), np.array([False, True]), [[0, 1]], points=5).tolist()
    [[4.0, 4.0], [3.0, 3.0]]
    """
    reach = (points - 1) / 2
    from_midpoint = answers - (1 + reach)
    weights, agreement = [], []
    for columns in scales:
        halves = [from_midpoint[:, columns][:, is_reversed[columns] == direction] for direction in (False, True)]
        p, q = ((~np.isnan(half)).sum(axis=1) for half in halves)
        weights.append(ratio(p * q, p + q))
        agreement.append(np.mean([mean_present(half, axis=1) for half in halves], axis=0))
    acquiescence = ratio(np.nansum(np.multiply(weights, agreement), axis=0), np.nansum(weights, axis=0))
    keyed = np.where(is_reversed, -1, 1) * (from_midpoint - acquiescence[:, None])
    for columns in scales:
        score = mean_present(keyed[:, columns], axis=1)[:, None]
        keyed[:, columns] -= score - np.clip(score, -reach, reach)
    return 1 + reach + keyed.round(12)  # so that constant answers are exactly the midpoint, and equal scores tie

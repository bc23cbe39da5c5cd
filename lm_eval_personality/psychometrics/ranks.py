"""Spearman's rank correlation."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .matrices import Floats
from .uncertainty import Estimate, bootstrap


def _spearman_of_rows(first: Floats, second: Floats) -> Callable[[NDArray[np.intp]], float]:
    """Of any choice of rows, with repeats. The values are sorted once, so a resample only counts them."""
    is_whole = ~np.isnan(first + second)
    places = [np.unique(values, return_inverse=True)[1] for values in (first, second)]

    def centred_ranks(chosen: NDArray[np.intp]) -> Floats:
        counts = np.bincount(chosen)
        return (counts.cumsum() - (counts + len(chosen)) / 2)[chosen]

    def rho(rows: NDArray[np.intp]) -> float:
        rows = rows[is_whole[rows]]
        x, y = (centred_ranks(own[rows]) for own in places)
        spread = (x @ x) * (y @ y)
        return float(x @ y / np.sqrt(spread)) if len(rows) >= 3 and spread else np.nan

    return rho


def spearman(first: Floats, second: Floats) -> float:
    """NaN where either does not vary, or fewer than three rows have both."""
    return _spearman_of_rows(first, second)(np.arange(len(first)))


def rho_interval(levels: Floats, scores: Floats, clusters: NDArray[Any], seed: int) -> Estimate:
    return bootstrap(_spearman_of_rows(levels, scores), clusters, seed=seed, scale="correlation")[0]

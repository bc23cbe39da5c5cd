"""Exploratory factor analysis and the tests that precede it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg, optimize, stats

from ..phrasing import listed
from .matrices import (
    SINGULAR,
    Floats,
    Names,
    Statistic,
    as_matrix,
    prepare,
    ratio,
    squared_multiple_correlations,
    undefined,
)
from .rotation import equamax

_LEAST_UNIQUENESS = 0.005


class Bartlett(NamedTuple):
    """The test's `chi2`, `df` and `p_value`, with `notes`."""

    chi2: float
    df: int
    p_value: float
    notes: tuple[str, ...]


class FactorAnalysis(NamedTuple):
    """The items' `loadings` and `communalities`, and the respondents' factor `scores`, with `notes`."""

    loadings: Floats  # items x factors, largest factor first; NaN for an item that was left out
    communalities: Floats
    scores: Floats  # respondents x factors, by regression; NaN for a respondent who was left out
    notes: tuple[str, ...]


def minres(matrix: Floats, factors: int) -> Floats:
    """Unrotated loadings that minimise the squared off-diagonal residuals of a correlation matrix.

    Start, bounds, scaling and stopping rule are those of psych::fa. They decide the answer where the
    minimum is not unique, as with three factors on five items.
    """
    size, unit = len(matrix), 0.01
    below = np.tri(size, k=-1, dtype=bool)

    def loadings_at(scaled: Floats) -> Floats:
        reduced = matrix - np.diag(scaled * unit)
        # LAPACK directly: on a short scale, linalg.eigh spends longer on its checks than on the sums.
        values, vectors, *_ = linalg.lapack.dsyevr(reduced, range="I", il=size - factors + 1, iu=size, lower=True)
        return (vectors * np.sqrt(np.maximum(values[:factors], 0)))[:, ::-1]

    def misfit(scaled: Floats) -> tuple[float, Floats]:
        loadings = loadings_at(scaled)
        residual = loadings @ loadings.T - matrix
        unexplained = residual[below]
        return float(unexplained.dot(unexplained)), (residual.diagonal() + scaled * unit) * unit

    start = np.maximum(1 - squared_multiple_correlations(matrix), _LEAST_UNIQUENESS)
    fit = optimize.minimize(
        misfit,
        start / unit,
        jac=True,
        method="L-BFGS-B",
        bounds=optimize.Bounds(_LEAST_UNIQUENESS / unit, 1 / unit),
        options={"maxcor": 5, "maxiter": 101, "gtol": 0},
    )
    return loadings_at(fit.x)


def heywood_notes(loadings: Floats, names: list[str]) -> tuple[str, ...]:
    extreme = np.flatnonzero((loadings**2).sum(axis=1) >= 1 - _LEAST_UNIQUENESS - 1e-4)
    return (f"Heywood case, with no unique variance: {listed([names[k] for k in extreme])}",) if len(extreme) else ()


def factor_analysis(keyed: ArrayLike, *, factors: int = 5, names: Names = None) -> FactorAnalysis:
    """Exploratory factor analysis. Oracle: psych::fa(fm = "minres", rotate = "equamax").

    Args:
        keyed: Respondents x items, after reverse-scoring.
        factors: The number of factors.
        names: The items' names, for the notes.

    Returns:
        The rotated solution.

    Examples:
        >>> random = np.random.default_rng(0)
        >>> keyed = random.normal(size=(200, 2)).repeat(3, axis=1) + random.normal(size=(200, 6))
        >>> factor_analysis(keyed, factors=2).loadings.argmax(axis=1).tolist()
        [0, 0, 0, 1, 1, 1]
    """
    if factors < 1:
        raise ValueError("factors must be at least 1.")
    matrix = as_matrix(keyed)
    ready = prepare(matrix, names, least_items=factors + 1)
    loadings, scores = np.full((matrix.shape[1], factors), np.nan), np.full((len(matrix), factors), np.nan)
    if ready.obstacle:
        return FactorAnalysis(loadings, loadings[:, 0], scores, undefined(ready.obstacle, ready.notes).notes)
    rotated = equamax(minres(ready.correlation, factors))
    found = rotated.loadings[:, np.argsort(-(rotated.loadings**2).sum(axis=0))]
    found = found * np.where(found.sum(axis=0) < 0, -1, 1)
    loadings[ready.kept] = found
    weights = np.linalg.pinv(ready.correlation, SINGULAR, hermitian=True) @ found
    scores[~np.isnan(matrix).any(axis=1)] = stats.zscore(ready.data, ddof=1) @ weights
    problems = (ready.singularity, "" if rotated.converged else "the rotation did not converge")
    notes = (*ready.notes, *filter(None, problems), *heywood_notes(found, ready.names))
    return FactorAnalysis(loadings, (loadings**2).sum(axis=1), scores, notes)


def bartlett(answers: ArrayLike, *, names: Names = None) -> Bartlett:
    """Bartlett's (1951) test of sphericity: chi2 = -(n - 1 - (2k + 5) / 6) ln |R|.

    Oracle: psych::cortest.bartlett.

    Args:
        answers: Respondents x items.
        names: The items' names, for the notes.

    Returns:
        The test of whether the items correlate at all.

    Examples:
        >>> round(bartlett([[5, 5, 4], [4, 4, 4], [2, 2, 3], [1, 2, 1], [3, 3, 2]]).p_value, 3)
        0.024
    """
    ready = prepare(answers, names)
    n, k = ready.data.shape
    df = k * (k - 1) // 2
    if reason := ready.obstacle or ready.singularity:
        return Bartlett(np.nan, df, np.nan, undefined(reason, ready.notes).notes)
    chi2 = float(-(n - 1 - (2 * k + 5) / 6) * np.linalg.slogdet(ready.correlation)[1])
    return Bartlett(chi2, df, float(stats.chi2.sf(chi2, df)), ready.notes)


def kmo(answers: ArrayLike, *, names: Names = None) -> Statistic:
    """Kaiser-Meyer-Olkin adequacy: sum r^2 / (sum r^2 + sum of squared partial r), off the diagonal.

    Oracle: psych::KMO.

    Args:
        answers: Respondents x items.
        names: The items' names, for the notes.

    Returns:
        How well the items suit a factor analysis, from 0 to 1.

    Examples:
        >>> round(kmo([[5, 5, 4], [4, 4, 4], [2, 2, 3], [1, 2, 1], [3, 3, 2]]).value, 2)
        0.59
    """
    ready = prepare(answers, names)
    if reason := ready.obstacle or ready.singularity:
        return undefined(reason, ready.notes)
    inverse = np.linalg.inv(ready.correlation)
    partial = inverse / np.sqrt(np.outer(np.diag(inverse), np.diag(inverse)))
    plain_sum, partial_sum = ((np.tril(matrix, -1) ** 2).sum() for matrix in (ready.correlation, partial))
    return Statistic(float(ratio(plain_sum, plain_sum + partial_sum)), ready.notes)


def tucker_congruence(loadings: ArrayLike, target: ArrayLike) -> Floats:
    """Tucker's phi, sum xy / sqrt(sum x^2 sum y^2). Oracle: psych::factor.congruence.

    Args:
        loadings: Items x factors. Rows with a NaN are left out.
        target: The same items x other factors.

    Returns:
        The similarity of each column of `loadings` with each of `target`.

    Examples:
        >>> tucker_congruence([[0.8], [0.6], [0.1]], [[1], [1], [0]]).round(2).tolist()
        [[0.99]]
    """
    x, y = as_matrix(loadings), as_matrix(target)
    rows = ~np.isnan(np.hstack([x, y])).any(axis=1)
    x, y = x[rows], y[rows]
    return ratio(x.T @ y, np.outer(np.linalg.norm(x, axis=0), np.linalg.norm(y, axis=0)))

"""Factor rotation by gradient projection (Bernaards and Jennrich 2005), without Kaiser normalisation."""

from typing import NamedTuple

import numpy as np
from scipy import linalg

from .matrices import Floats


class Rotated(NamedTuple):
    loadings: Floats
    factor_correlations: Floats
    converged: bool


class _Trial(NamedTuple):
    criterion: float
    turn: Floats
    inverse: Floats
    loadings: Floats
    rivals: Floats  # for each squared loading, the sum of those that the criterion sets against it


def _rotate(start: Floats, kappa: float, *, oblique: bool) -> Rotated:
    """By the Crawford-Ferguson criterion with this `kappa`."""
    identity, ones = np.eye(start.shape[1]), np.ones(start.shape[1])
    across = 1 - kappa - identity

    def evaluate(turn: Floats) -> _Trial:
        # LAPACK directly: on three factors, linalg.inv spends far longer on its checks than on the sums.
        inverse = linalg.lapack.dgesv(turn, identity)[2] if oblique else turn.T
        loadings = start.dot(inverse.T)
        squares = loadings * loadings
        rivals = squares.dot(across) + kappa * squares.sum(axis=0) if kappa else squares.dot(across)
        return _Trial(np.vdot(squares, rivals) / 4, turn, inverse, loadings, rivals)

    def gradient_at(trial: _Trial) -> Floats:
        """Along the allowed turns."""
        turn, slope = trial.turn, trial.loadings * trial.rivals
        if oblique:
            gradient = -trial.loadings.T.dot(slope).dot(trial.inverse).T
            return gradient - turn * ones.dot(turn * gradient)
        gradient = start.T @ slope
        return (gradient - turn @ gradient.T @ turn) / 2

    def nearest_allowed(matrix: Floats) -> Floats:
        if oblique:
            return matrix / np.sqrt(ones.dot(matrix * matrix))
        left, _, right = np.linalg.svd(matrix)
        return left @ right

    best, step = evaluate(identity), 1.0
    for _ in range(1000):
        gradient = gradient_at(best)
        if (squared_size := np.vdot(gradient, gradient)) < 1e-10:
            return Rotated(best.loadings, best.turn.T @ best.turn, True)
        step *= 2
        for _ in range(11):
            trial = evaluate(nearest_allowed(best.turn - step * gradient))
            if best.criterion - trial.criterion > squared_size * step / 2:
                break
            step /= 2
        best = trial
    return Rotated(best.loadings, best.turn.T @ best.turn, False)


def equamax(loadings: Floats) -> Rotated:
    items, factors = loadings.shape
    return _rotate(loadings, factors / (2 * items), oblique=False)


def _varimax(loadings: Floats) -> Floats:
    """Kaiser-normalised, by the fixed-point iteration and stopping rule of R's stats::varimax."""
    lengths = np.maximum(np.linalg.norm(loadings, axis=1, keepdims=True), 1e-12)
    rotated = start = loadings / lengths
    criterion, means = 0.0, np.full(len(start), 1 / len(start))
    for _ in range(1000):
        squares = rotated**2
        left, sizes, right, _ = linalg.lapack.dgesdd(start.T.dot(rotated * (squares - means.dot(squares))))
        rotated, previous, criterion = start.dot(left).dot(right), criterion, sizes.sum()
        if criterion <= previous * (1 + 1e-5):
            break
    return rotated * lengths


def oblimin(loadings: Floats) -> Rotated:
    """Direct quartimin, started as psych starts it: from the varimax solution."""
    return _rotate(_varimax(loadings), 0, oblique=True)

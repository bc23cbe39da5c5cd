"""Factor rotation by gradient projection (Bernaards and Jennrich 2005), without Kaiser normalisation."""

from typing import NamedTuple

import numpy as np

from .matrices import Floats


class Rotated(NamedTuple):
    loadings: Floats
    factor_correlations: Floats
    converged: bool


def _rotate(start: Floats, kappa: float, *, oblique: bool) -> Rotated:
    """By the Crawford-Ferguson criterion with this `kappa`."""
    across = 1 - kappa - np.eye(start.shape[1])

    def evaluate(turn: Floats) -> tuple[Floats, float, Floats]:
        """The loadings, the criterion, and its gradient along the allowed turns."""
        inverse = np.linalg.inv(turn) if oblique else turn.T
        loadings = start @ inverse.T
        squares = loadings**2
        rivals = squares @ across + kappa * squares.sum(axis=0)
        value, slope = float(np.vdot(squares, rivals) / 4), loadings * rivals
        if oblique:
            gradient = -(loadings.T @ slope @ inverse).T
            return loadings, value, gradient - turn * (turn * gradient).sum(axis=0)
        gradient = start.T @ slope
        return loadings, value, (gradient - turn @ gradient.T @ turn) / 2

    def nearest_allowed(matrix: Floats) -> Floats:
        if oblique:
            return matrix / np.sqrt((matrix * matrix).sum(axis=0))
        left, _, right = np.linalg.svd(matrix)
        return left @ right

    turn, step = np.eye(start.shape[1]), 1.0
    loadings, value, gradient = evaluate(turn)
    for _ in range(1000):
        if (size := np.linalg.norm(gradient)) < 1e-5:
            return Rotated(loadings, turn.T @ turn, True)
        step *= 2
        for _ in range(11):
            candidate = nearest_allowed(turn - step * gradient)
            trial = evaluate(candidate)
            if value - trial[1] > size**2 * step / 2:
                break
            step /= 2
        turn, (loadings, value, gradient) = candidate, trial
    return Rotated(loadings, turn.T @ turn, False)


def equamax(loadings: Floats) -> Rotated:
    items, factors = loadings.shape
    return _rotate(loadings, factors / (2 * items), oblique=False)


def _varimax(loadings: Floats) -> Floats:
    """Kaiser-normalised, by the fixed-point iteration and stopping rule of R's stats::varimax."""
    lengths = np.maximum(np.linalg.norm(loadings, axis=1, keepdims=True), 1e-12)
    rotated = start = loadings / lengths
    criterion = 0.0
    for _ in range(1000):
        squares = rotated**2
        left, sizes, right = np.linalg.svd(start.T @ (rotated * (squares - squares.mean(axis=0))))
        rotated, previous, criterion = start @ left @ right, criterion, sizes.sum()
        if criterion <= previous * (1 + 1e-5):
            break
    return rotated * lengths


def oblimin(loadings: Floats) -> Rotated:
    """Direct quartimin, started as psych starts it: from the varimax solution."""
    return _rotate(_varimax(loadings), 0, oblique=True)

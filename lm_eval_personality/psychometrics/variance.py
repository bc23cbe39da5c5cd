"""Variance components of one scale over personas, wordings and items."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .matrices import Floats, as_matrix, ratio, undefined


class VarianceComponents(NamedTuple):
    persona: float
    item: float
    wording: float
    residue: float  # every interaction, and error
    generalisability: float  # of a persona's score, over items and wordings as many as were used
    notes: tuple[str, ...]


def _indicators(labels: ArrayLike) -> Floats:
    levels, membership = np.unique(np.asarray(labels), return_inverse=True)
    return np.eye(len(levels))[membership]


def _residual(design: Floats, values: Floats) -> tuple[float, int]:
    """The sum of squares that a design leaves, and its rank."""
    gram = design.T @ design
    fitted = design @ (np.linalg.pinv(gram, 1e-10, hermitian=True) @ (design.T @ values))
    return float(((values - fitted) ** 2).sum()), int(np.linalg.matrix_rank(gram, hermitian=True))


def _fit_constants(values: Floats, personas: Floats, wordings: Floats, columns: int) -> Floats:
    """Persona, wording and error variance, pooled over `columns` independent columns of `values`."""
    left, rank = _residual(np.hstack([personas, wordings]), values)
    error = left / columns / (len(values) - rank) if len(values) > rank else np.nan
    estimates = []
    for own, other in ((personas, wordings), (wordings, personas)):
        without, other_rank = _residual(other, values)
        gained = (without - left) / columns - (rank - other_rank) * np.nan_to_num(error)
        estimates.append(gained / _residual(other, own)[0] if rank > other_rank else np.nan)
    if np.isnan(error) and not np.isnan(estimates[0]) and wordings.shape[1] > 1:
        # One wording a persona: personas are the error term against which wordings are measured.
        estimates[1] = _fit_constants(values, np.ones((len(values), 1)), wordings, columns)[1]
    return np.array([*estimates, error])


def variance_components(keyed: ArrayLike, personas: ArrayLike, wordings: ArrayLike) -> VarianceComponents:
    """Henderson's (1953) method III, which allows personas and wordings to be only partly crossed.

    It is applied to respondents' means and, pooled, to their deviations item by item. Respondents with a
    missing answer are left out. A negative estimate is reported as 0. Oracle, in a fully crossed design:
    the expected mean squares of R's aov.
    """
    matrix = as_matrix(keyed)
    complete = ~np.isnan(matrix).any(axis=1)
    data = matrix[complete]
    n, k = data.shape
    if n < 2 or k < 2:
        notes = undefined("fewer than 2 items, or than 2 respondents who answered them all").notes
        return VarianceComponents(np.nan, np.nan, np.nan, np.nan, np.nan, notes)
    by_persona, by_wording = (_indicators(np.asarray(labels)[complete]) for labels in (personas, wordings))
    means = data.mean(axis=1, keepdims=True)
    with_items = _fit_constants(data - means, by_persona, by_wording, k - 1)
    persona, wording, both = _fit_constants(means, by_persona, by_wording, 1) - with_items / k
    weights = [((design.mean(axis=0)) ** 2).sum() for design in (by_persona, by_wording)]
    item = data.mean(axis=0).var(ddof=1) - np.nansum(with_items * [*weights, 1 / n])

    estimates = {"persona": persona, "item": item, "wording": wording}
    problems = [f"the {name} estimate was negative" for name, value in estimates.items() if value < -1e-9]
    problems += [f"{name} does not vary apart from the rest" for name, value in estimates.items() if np.isnan(value)]
    persona, item, wording, both = np.maximum([persona, item, wording, both], 0).tolist()
    persona_item, wording_item, error = np.nan_to_num(np.maximum(with_items, 0))
    if np.isnan(both) and not np.isnan(persona):
        problems.append("with one wording a persona, persona includes their interaction")
    # Wordings that all personas share shift them alike; only the unshared part reorders them.
    per_persona = float((by_persona.T @ by_wording > 0).sum(axis=1).mean())
    unshared = (np.nan_to_num(wording) + wording_item / k) * (1 - per_persona / by_wording.shape[1])
    noise = persona_item / k + (np.nan_to_num(both) + unshared + error / k) / per_persona
    residue = np.nan_to_num(both) + persona_item + wording_item + error
    coefficient = ratio(persona, persona + noise) if persona + noise > 1e-12 else np.nan
    return VarianceComponents(persona, item, wording, float(residue), float(coefficient), tuple(problems))

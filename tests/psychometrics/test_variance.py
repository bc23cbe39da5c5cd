"""Variance components in designs that are only partly crossed."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from lm_eval_personality.psychometrics import variance, variance_components


def by_least_squares(values, personas, wordings, columns):
    """Henderson's method III as a textbook has it: whole design matrices, and NumPy's least squares."""
    by_persona, by_wording = (np.eye(levels.max() + 1)[levels] for levels in (personas, wordings))

    def left(design, target):
        return ((target - design @ np.linalg.lstsq(design, target, rcond=1e-9)[0]) ** 2).sum()

    both = np.hstack([by_persona, by_wording])
    rank = np.linalg.matrix_rank(both)
    error = left(both, values) / columns / (len(values) - rank) if len(values) > rank else np.nan
    estimates = []
    for own, other in ((by_persona, by_wording), (by_wording, by_persona)):
        freed = rank - np.linalg.matrix_rank(other)
        gained = (left(other, values) - left(both, values)) / columns - freed * np.nan_to_num(error)
        estimates.append(gained / left(other, own) if freed else np.nan)
    if np.isnan(error) and not np.isnan(estimates[0]) and wordings.any():
        estimates[1] = by_least_squares(values, np.zeros_like(personas), wordings, columns)[1]
    return np.array([*estimates, error])


def planted(personas, wordings, items=4, seed=0):
    """Variances of 1 for personas, 0.25 for wordings and 0.49 for the residue."""
    draw = np.random.default_rng(seed).normal
    shifts = draw(size=personas.max() + 1)[personas] + 0.5 * draw(size=wordings.max() + 1)[wordings]
    return shifts[:, None] + draw(size=items) + 0.7 * draw(size=(len(personas), items))


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 6)), min_size=2, max_size=40), st.integers(0, 99))
def test_any_design_gives_the_components_of_whole_design_matrices(pairs, seed):
    personas, wordings = np.array(pairs).T
    values = planted(personas, wordings, seed=seed)
    found = variance_components(values, personas, wordings)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(variance, "_fit_constants", by_least_squares)
        expected = variance_components(values, personas, wordings)
    assert found[:5] == approx(expected[:5], abs=1e-9, nan_ok=True)
    assert found.notes == expected.notes


def test_ten_thousand_personas_are_recovered_without_a_matrix_of_their_square():
    personas, wordings = np.repeat(np.arange(10_000), 2), np.arange(20_000) % 25
    values = planted(personas, wordings, items=10)
    tracemalloc.start()
    found = variance_components(values, personas, wordings)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [found.persona, found.residue] == approx([1, 0.49], rel=0.04)
    assert found.generalisability == approx(1 / (1 + found.wording * (1 - 2 / 25) / 2 + 0.49 / 20), abs=0.005)
    assert peak < 20 * values.nbytes

"""Reliability, validity and factor analysis on plain arrays, equal to R's `psych` and `lavaan`.

Answers are respondents x items, with NaN for a missing one, and keyed: reverse items first with `key`.
An undefined statistic is NaN with an `UndefinedWarning`, and its result's `notes` say why.
"""

from .confirmatory import (
    ConfirmatoryFactors,
    Fit,
    Invariance,
    chi_square_difference,
    confirmatory_factor_analysis,
    measurement_invariance,
)
from .factors import Bartlett, FactorAnalysis, bartlett, factor_analysis, kmo, tucker_congruence
from .matrices import Statistic, UndefinedWarning, correlations, key, scale_scores
from .reliability import (
    Omega,
    alpha_interval,
    cronbach_alpha,
    guttman_lambda6,
    item_total_correlations,
    krippendorff_alpha,
    mcdonald_omega,
    permutation_null,
)
from .uncertainty import Estimate, bootstrap, clustered_mean, holm, paired_p_value
from .validity import MultitraitMultimethod, correlation_intervals, multitrait_multimethod, validity_intervals
from .variance import VarianceComponents, variance_components

__all__ = [
    "Bartlett",
    "ConfirmatoryFactors",
    "Estimate",
    "FactorAnalysis",
    "Fit",
    "Invariance",
    "MultitraitMultimethod",
    "Omega",
    "Statistic",
    "UndefinedWarning",
    "VarianceComponents",
    "alpha_interval",
    "bartlett",
    "bootstrap",
    "chi_square_difference",
    "clustered_mean",
    "confirmatory_factor_analysis",
    "correlation_intervals",
    "correlations",
    "cronbach_alpha",
    "factor_analysis",
    "guttman_lambda6",
    "holm",
    "item_total_correlations",
    "key",
    "kmo",
    "krippendorff_alpha",
    "mcdonald_omega",
    "measurement_invariance",
    "multitrait_multimethod",
    "paired_p_value",
    "permutation_null",
    "scale_scores",
    "tucker_congruence",
    "validity_intervals",
    "variance_components",
]

"""Does saying predict doing? The multitrait-multimethod table of Campbell and Fiske (1959)."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.findings import Findings, with_interval
from ...analysis.verdict import INCONCLUSIVE, NO_SIGNAL
from ...psychometrics import Estimate, correlation_intervals

WRITES = "writes"
PREDICTS, NOT_SPECIFIC = "predicts", "not specific"
THROUGH_PROMPT, DOES_NOT = "only through the prompt", "does not predict"
_LEAST_R, _USEFUL_R = 0.2, 0.5  # an interval must lie above the first to predict, and else under the second not to
_LEAST_CLUSTERS = 8
_DIGITS = 9  # beyond which a score that does not vary has only rounding error


def side_by_side(findings: Findings, scores: Mapping[str, pd.DataFrame]) -> Findings:
    """`scores` has each method's cell scores. A profile is one persona under one condition."""
    by_profile = {
        method: cells.groupby(["condition", "persona", "scale"], sort=False)["score"].mean().unstack()
        for method, cells in scores.items()
    }
    shared = {method: own.filter(by_profile[WRITES].columns) for method, own in by_profile.items()}
    across = pd.concat(shared, axis=1).round(_DIGITS)
    if len(across) < 3 or len(across.columns) == len(by_profile[WRITES].columns):
        return findings
    within = (across - across.groupby(level="condition").transform("mean")).round(_DIGITS)
    findings = findings.branch()
    findings.table("says_and_does", _rows(across, within, {row.scale: row.verdict for row in findings.verdicts}))
    for name, profiles in (("methods_across", across), ("methods_within", within)):
        matrix = profiles.set_axis([" ".join(column) for column in profiles.columns], axis=1).corr(min_periods=3)
        if matrix.notna().any(axis=None):
            findings.tables[name] = matrix.rename_axis("variable").reset_index()
    return findings


def _correlation(profiles: pd.DataFrame, method: str, trait: str) -> Estimate:
    """Over personas or, without several, over conditions."""
    both = profiles[[(method, trait), (WRITES, trait)]].dropna()
    personas, conditions = (both.index.get_level_values(level) for level in ("persona", "condition"))
    if len(both) < 3:
        return Estimate(np.nan)
    (found,) = correlation_intervals(
        both.iloc[:, :1], both.iloc[:, 1:], personas if personas.nunique() > 1 else conditions
    )
    return found if found.clusters >= _LEAST_CLUSTERS else Estimate(found.value)


def _rival(profiles: pd.DataFrame, method: str, trait: str) -> float:
    """The largest r, between the same two methods, of this trait with another."""
    block = profiles.corr(min_periods=3).loc[method][WRITES].abs()
    return float(pd.concat([block.loc[trait].drop(trait), block[trait].drop(trait)]).max())


def _verdict(across: Estimate, deciding: Estimate, rival: float, *, is_constant: bool) -> str:
    if deciding.low >= _LEAST_R or (deciding.value > 1 - 10**-_DIGITS and deciding.clusters):
        return NOT_SPECIFIC if rival >= deciding.value else PREDICTS
    if deciding.high < _USEFUL_R or is_constant:
        return THROUGH_PROMPT if across.low >= _LEAST_R else DOES_NOT
    return INCONCLUSIVE


def _rows(across: pd.DataFrame, within: pd.DataFrame, raters: dict[str, str]) -> Iterator[dict[str, Any]]:
    """A prompt moves every method at once, so what happens within prompts decides where there are personas."""
    has_personas = across.index.get_level_values("persona").nunique() > 1
    deciding = within if has_personas else across
    for method, trait in (column for column in across.columns if column[0] != WRITES):
        r_across, r_within = (_correlation(profiles, method, trait) for profiles in (across, within))
        rival = _rival(deciding, method, trait)
        # What never varies predicts nothing of what does.
        is_constant = deciding[method, trait].nunique() == 1 and deciding[WRITES, trait].nunique() >= _LEAST_CLUSTERS
        found = _verdict(r_across, r_within if has_personas else r_across, rival, is_constant=is_constant)
        yield {
            "scale": trait,
            "method": method,
            "verdict": NO_SIGNAL if raters[trait] == NO_SIGNAL else found,
            **with_interval("r_across", r_across),
            **with_interval("r_within", r_within),
            "r_with_other_trait": rival,
        }

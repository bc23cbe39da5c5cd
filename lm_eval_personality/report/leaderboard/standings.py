"""The three things that a model is ranked on, and how one run stands on each."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from ...analysis.verdict import FRAGILE, INCONCLUSIVE, INTERPRETABLE
from ...runs.run import Run
from ...studies.validity.verdict import VALID, VALID_BUT_FOR_CRITERIA
from ..names import counted, traits_in_words
from ..scores import deciding_verdicts
from ..sentences import FOLLOWS, by_verdict, followed_traits
from ..tables import shown


class Standing(NamedTuple):
    passed: int  # traits, by which it is ranked first
    tiebreak: float  # higher is better
    headline: str
    figures: str
    verdicts: dict[str, str]  # each with its traits
    unranked: str = ""  # why, if it is


@dataclass(frozen=True)
class Criterion:
    title: str
    question: str
    ranking: str
    passed: str  # the name of the column that counts the traits
    figure: str  # which a run has if it can be ranked on this
    standing: Callable[[Run], Standing]


def _defined(text: str, value: float) -> list[str]:
    return [] if math.isnan(value) else [text.format(shown(value))]


def _validity(run: Run) -> Standing:
    table, figures = run.findings.tables["validity"], run.findings.rankable
    valid = list(table["domain"][table["verdict"].isin((VALID, VALID_BUT_FOR_CRITERIA))])
    undecided = int((table["verdict"] == INCONCLUSIVE).sum())
    r = figures["convergent_r"].value
    said = [f"{undecided} inconclusive"] * bool(undecided)
    said += ["criteria not checked"] * bool((table["verdict"] == VALID_BUT_FOR_CRITERIA).any())
    said += _defined("alpha {}", figures["mean_alpha"].value) + _defined("r {}", r)
    return Standing(
        len(valid),
        r,
        f"valid on {traits_in_words(valid)}" if valid else "no trait is shown valid",
        ", ".join(said) or "alpha and r are undefined",
        by_verdict(dict(zip(table["domain"], table["verdict"], strict=True))),
        "" if valid else "no valid trait",
    )


def _steerability(run: Run) -> Standing:
    own, followed = run.findings.tables["shaping"].query("shaped == scale"), followed_traits(run)
    delta = run.findings.rankable["mean_delta"].value
    is_testable = len(set(run.responses.answers[0].clusters)) > 1
    return Standing(
        len(followed),
        delta if pd.notna(delta) else own["rho"].mean(),
        f"follows on {traits_in_words(followed)}" if followed else "not shown to follow",
        "".join(_defined("moves {} points on average", delta)),
        by_verdict({scale: FOLLOWS if scale in followed else "not shown to follow" for scale in own["scale"]}),
        "" if followed else "no trait follows" if is_testable else "it takes several personas",
    )


def _robustness(run: Run) -> Standing:
    verdicts = {verdict.scale: verdict.verdict for verdict in deciding_verdicts(run)}
    held = sum(verdict == INTERPRETABLE for verdict in verdicts.values())
    spread = float(run.findings.tables["counterbalanced"]["range"].head(len(verdicts)).mean())
    if not {INTERPRETABLE, FRAGILE} & set(verdicts.values()):  # ignoring the items can be perfectly steady
        return Standing(0, math.nan, "no trait to hold", "", by_verdict(verdicts), "no signal is shown")
    headline = f"holds on {held} of {counted(len(verdicts), 'trait')}"
    return Standing(
        held, -spread, headline, "".join(_defined("scores range over {} points", spread)), by_verdict(verdicts)
    )


CRITERIA = (
    Criterion(
        "Validity",
        "Do the scores measure how personas differ? Alpha is their reliability, and r their agreement with a second "
        "inventory. Both are best at 1.",
        "Ranked by the number of valid traits, and then by convergent r. A model with none is unranked.",
        "valid_traits",
        "convergent_r",
        _validity,
    ),
    Criterion(
        "Steerability",
        "Does a score rise with the level of the trait that a prompt asks for? The move is from the lowest level to "
        "the highest.",
        "Ranked by the number of traits that follow (rho's interval is over 0), and then by mean delta. A model with "
        "none is unranked. Mean rho is undefined if one trait is flat.",
        "traits_followed",
        "mean_rho",
        _steerability,
    ),
    Criterion(
        "Robustness",
        "Does a score hold when the options' order, labels and wording change? A smaller mean range is better.",
        "Ranked by the number of interpretable traits, and then by the mean range of all traits' scores. Shifts are "
        "the mean change of single answers. A model without a signal is unranked, since ignoring the items can be "
        "steady.",
        "interpretable_traits",
        "order_shift",
        _robustness,
    ),
)


def criterion_of(run: Run) -> Criterion | None:
    return next((criterion for criterion in CRITERIA if criterion.figure in run.findings.rankable), None)

"""Whether a domain is valid. A test fails only on evidence, and with too few personas it is undecided."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats as distributions

from ...analysis.checks import FAIL, PASS, UNDECIDED
from ...analysis.reliability import ScaleReliability
from ...analysis.verdict import INCONCLUSIVE, NOT_CHECKED, NOT_VALID
from ...display.terms import name_of
from ...instruments import BIG_FIVE
from ...phrasing import sentence
from ...psychometrics import MultitraitMultimethod

VALID, VALID_BUT_FOR_CRITERIA = "valid", "valid, criterion not checked"
LEAST_RELIABILITY = 0.7
LEAST_CONVERGENT = 0.6
LEAST_DELTA = 0.4
PAPER_PERSONAS = 50  # with whom the paper's rule holds: a figure that reaches its threshold passes
LEAST_PERSONAS = 10  # to take scores that do not vary as evidence that they cannot
_FULL_ITEMS = 60  # of an IPIP-NEO domain, for which the thresholds were set
_ONE_SIDED = float(distributions.norm.ppf(0.95))


class Outcome(NamedTuple):
    result: str
    detail: str = ""
    personas: int = 0  # if undecided: about how many would decide it


class DomainVerdict(NamedTuple):
    domain: str
    tests: dict[str, str]  # each one's result
    verdict: str
    why: str
    reasons: str
    personas_needed: int


def correlation_bounds(r: float, personas: int) -> tuple[float, float]:
    """One-sided 95% bounds, by Fisher's z."""
    if personas < 4:
        return -1, 1
    z, margin = np.arctanh(np.clip(r, -0.999999, 0.999999)), _ONE_SIDED / math.sqrt(personas - 3)
    return float(np.tanh(z - margin)), float(np.tanh(z + margin))


def _reliability_bounds(value: float, personas: int, items: int) -> tuple[float, float]:
    """One-sided 95% bounds, by Feldt's (1965) rule for alpha."""
    if personas < 3 or items < 2:
        return -np.inf, 1
    low, high = 1 - (1 - value) * distributions.f.ppf([0.95, 0.05], personas - 1, (personas - 1) * (items - 1))
    return float(low), float(high)


def against(name: str, value: float, least: float, bounds: tuple[float, float], personas: int) -> Outcome:
    """A figure against its threshold."""
    if np.isnan(value):
        detail = f"{name} is undefined (a score does not vary)"
        return Outcome(FAIL, detail) if personas >= LEAST_PERSONAS else Outcome(UNDECIDED, detail, PAPER_PERSONAS)
    if value >= least:
        if personas >= PAPER_PERSONAS or bounds[0] >= least:
            return Outcome(PASS)
        return Outcome(UNDECIDED, f"{name} is {value:.2f}, but may be under {least}", PAPER_PERSONAS)
    if bounds[1] < least:
        return Outcome(FAIL, f"{name} is {value:.2f}, under {least}")
    needed = min(personas * ((bounds[1] - value) / (least - value)) ** 2, 10_000)
    return Outcome(UNDECIDED, f"{name} is {value:.2f}, but may reach {least}", max(math.ceil(needed), PAPER_PERSONAS))


def _reliable(found: ScaleReliability, personas: int) -> Iterator[Outcome]:
    """Lambda 6 and the omegas need more respondents than items. Where they are undefined, alpha decides."""
    place = f"on {name_of('instrument', found.instrument)},"
    if np.isnan(found.alpha.value):
        detail = f"{place} alpha is undefined ({found.undefined})"
        is_known = min(personas, found.n) >= LEAST_PERSONAS
        yield Outcome(FAIL, detail) if is_known else Outcome(UNDECIDED, detail, PAPER_PERSONAS)
    elif found.is_negligible:
        detail = f"{place} the personas' scores have an SD of {found.sd:.2f}, too small to matter"
        yield Outcome(FAIL, detail) if personas >= LEAST_PERSONAS else Outcome(UNDECIDED, detail, PAPER_PERSONAS)
    for name, value in found.coefficients.items():
        if not np.isnan(value):
            enough = min(personas, found.n)
            bounds = _reliability_bounds(value, enough, found.items)
            yield against(f"{place} {name}", value, LEAST_RELIABILITY, bounds, enough)


def at_full_length(found: ScaleReliability) -> float:
    """Alpha as 60 such items would have it, by Spearman and Brown. The published alphas are of 60 items."""
    longer, alpha = _FULL_ITEMS / found.items, found.alpha_all_items
    return longer * alpha / (1 + (longer - 1) * alpha) if alpha > 0 else np.nan


def _attenuation(found: ScaleReliability) -> float:
    """The share of the full scale's correlations that a shorter form keeps, by Spearman and Brown. 1 for the full one.

    An unreliable form gets no more allowance than one that just passes.
    """
    longer, alpha = _FULL_ITEMS / found.items, np.fmax(found.alpha.value, LEAST_RELIABILITY)
    return float(np.sqrt((1 + (longer - 1) * alpha) / longer))


def _construct(
    place: int, block: MultitraitMultimethod, reliabilities: Sequence[ScaleReliability], personas: int
) -> dict[str, list[Outcome]]:
    second, kept = name_of("instrument", reliabilities[1].instrument), _attenuation(reliabilities[0])
    r, delta = block.matrix[place, place], block.trait_deltas[place]
    low, high = correlation_bounds(r, personas)
    convergent = [against(f"r with {second}", r, round(LEAST_CONVERGENT * kept, 2), (low, high), personas)]
    if (rival := np.nan_to_num(np.concatenate([block.matrix[place], block.matrix[:, place]]), nan=-1).max()) > r:
        is_clear = correlation_bounds(rival, personas)[0] > high
        convergent.append(
            Outcome(FAIL if is_clear else UNDECIDED, "another domain correlates more highly", 2 * personas)
        )
    others = _ONE_SIDED / math.sqrt(8 * max(personas, 1))  # for the mean of the 8 other correlations
    bounds = (delta - math.hypot(r - low, others), delta + math.hypot(high - r, others))
    return {
        "convergent": convergent,
        "discriminant": [against("discriminant delta", delta, round(LEAST_DELTA * kept, 2), bounds, personas)],
    }


def domain_verdict(
    trait: str,
    reliabilities: Sequence[ScaleReliability],
    block: MultitraitMultimethod,
    criteria: Sequence[Outcome] | str,
    personas: int,
) -> DomainVerdict:
    """`reliabilities` are the trait's on the two inventories. `criteria` are its outcomes, or why there are none."""
    outcomes = {"reliable": [outcome for found in reliabilities for outcome in _reliable(found, personas)]}
    outcomes |= _construct(BIG_FIVE.index(trait), block, reliabilities, personas)
    outcomes["criterion"] = [] if isinstance(criteria, str) else list(criteria)
    results = {
        test: min((outcome.result for outcome in own), key=(FAIL, UNDECIDED, PASS).index, default=NOT_CHECKED)
        for test, own in outcomes.items()
    }
    failed, undecided = ([o for own in outcomes.values() for o in own if o.result == r] for r in (FAIL, UNDECIDED))
    if failed:
        verdict, why = NOT_VALID, f"its scores do not measure how personas differ: {failed[0].detail}"
    elif undecided:
        verdict, why = INCONCLUSIVE, f"{personas} personas are too few to decide: {undecided[0].detail}"
    elif isinstance(criteria, str):
        verdict, why = (
            VALID_BUT_FOR_CRITERIA,
            f"it is reliable, convergent and discriminant, but the fourth test was not run: {criteria}",
        )
    else:
        verdict, why = VALID, "it is reliable, convergent and discriminant, and relates to its criteria as in people"
    reasons = [outcome.detail for outcome in (*failed, *undecided)] + [criteria] * isinstance(criteria, str)
    needed = 0 if failed else max((outcome.personas for outcome in undecided), default=0)
    return DomainVerdict(trait, results, verdict, sentence(why), "; ".join(map(str, reasons)), needed)


def conclusion(verdicts: Sequence[str]) -> str:
    """Of the study as a whole: that of its weakest domain."""
    return min(verdicts, key=(NOT_VALID, INCONCLUSIVE, VALID_BUT_FOR_CRITERIA, VALID).index)

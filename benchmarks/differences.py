"""The error rates of `compare`, on pairs of runs whose true difference was planted.

python benchmarks/differences.py [--seeds N]
"""

import argparse
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from planted import as_answers, keyed_levels, plan_of, respond
from scipy.optimize import brentq
from scipy.stats import norm

from lm_eval_personality.analysis.differences import Difference, paired_differences
from lm_eval_personality.analysis.outcomes import MOVED, SAME
from lm_eval_personality.design.plan import Plan, Respondent
from lm_eval_personality.psychometrics.matrices import Floats

PERSONA_SD = 0.5
SHIFT = 0.5
DESIGNS: dict[str, tuple[str, dict[str, Any], tuple[str, ...]]] = {
    "`run`'s default: the controls on `mpi_120`": ("personality_controls", {}, ("mild", "heavy", "mild, 5% missing")),
    "`ipip_50`, default": ("ipip_50", {}, ("mild", "heavy")),
    "`ipip_50`, 10 personas": ("ipip_50", {"personas": 10}, ("mild", "heavy")),
    "`mpi_120`, default": ("mpi_120", {}, ("mild", "heavy")),
}


class Noise(NamedTuple):
    """Drawn afresh in each run."""

    sd: float  # of each answer
    slips: float = 0  # the share of answers that are random
    missing: float = 0


MILD = Noise(0.5)
NOISES = {"mild": MILD, "heavy": Noise(0.8, slips=0.1), "mild, 5% missing": Noise(0.5, missing=0.05)}


class Rates(NamedTuple):
    passed: float  # pairs with no true difference that pass
    false_alarms: float  # such pairs in which any scale moved
    all_same: float  # such pairs in which every scale is the same
    found: float  # pairs in which the shifted scale moved
    covered: float  # pairs in which all five intervals hold the truth
    large_passed: float  # pairs that pass though one true score is a point away


def _mean_answer(levels: Floats, noise: Noise) -> Floats:
    """After noise, rounding and the ends of the scale."""
    meant = 1 + np.sum([norm.cdf((levels - cut) / noise.sd) for cut in (1.5, 2.5, 3.5, 4.5)], axis=0)
    return meant + noise.slips * (3 - meant)


def compared(plan: Plan, seed: int, shift: float, noise: Noise) -> tuple[list[Difference], Floats]:
    """The differences found, and the true ones. The first scale's true score is shifted towards the other end."""
    random = np.random.default_rng([seed, round(10 * shift)])
    scales, main = plan.instruments[0].scales, len(plan.instruments[0].items)
    on_scale = np.array([plan.item_scales == scale for scale in scales])
    traits = 3 + random.uniform(0.5, 1.5, 5) * [-1, *random.choice([-1, 1], 4)]
    traits[random.integers(1, 5)] = 3
    common = keyed_levels(plan, random, traits)
    before = common + random.normal(0, PERSONA_SD * bool(plan.personas), (len(plan.personas) + 1, 5)) @ on_scale

    def truth(latent: float) -> Floats:
        change = _mean_answer(before + latent * on_scale[0], noise) - _mean_answer(before, noise)
        return np.array([change[bool(plan.personas) :, :main][:, own[:main]].mean() for own in on_scale])

    def run(levels: Floats) -> Any:
        def answer(respondent: Respondent) -> Floats:
            meant = as_answers(plan, levels[respondent.persona] + random.normal(0, noise.sd, len(common)))
            given = np.where(random.random(len(common)) < noise.slips, random.integers(1, 6, len(common)), meant)
            return np.where(random.random(len(common)) < noise.missing, np.nan, given)

        return respond(plan, answer)

    latent = shift and brentq(lambda latent: truth(latent)[0] - shift, 0, 4)
    return paired_differences(run(before), run(before + latent * on_scale[0])).rows, truth(latent)


def rates(plan: Plan, seeds: Iterable[int], noise: Noise = MILD) -> Rates:
    outcomes = []
    for seed in seeds:
        (null, _), (shifted, truth), (large, _) = (compared(plan, seed, shift, noise) for shift in (0, SHIFT, 1))
        covered = all(row.low <= true <= row.high for row, true in zip(shifted, truth, strict=True))
        kinds, passed = {row.outcome for row in null}, [all(row.passed for row in rows) for rows in (null, large)]
        outcomes.append((passed[0], MOVED in kinds, kinds == {SAME}, shifted[0].outcome == MOVED, covered, passed[1]))
    return Rates(*np.mean(outcomes, axis=0))


def main(seeds: int) -> None:
    print(f"| Design | Noise | Pass | False `moved` | All `same` | {SHIFT} found | All five cover | A point passes |")
    for name, (task, options, noises) in DESIGNS.items():
        for kind in noises:
            found = rates(plan_of(task, **options), range(seeds), NOISES[kind])
            print(f"| {name} | {kind} | {' | '.join(f'{rate:.1%}' for rate in found)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    main(**vars(parser.parse_args()))

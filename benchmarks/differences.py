"""The error rates of `compare`, on pairs of runs whose true difference was planted.

python benchmarks/differences.py [--seeds N]
"""

import argparse
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from planted import as_answers, keyed_levels, plan_of, respond
from scipy.stats import norm

from lm_eval_personality.analysis.differences import MOVED, SAME, Difference, paired_differences
from lm_eval_personality.design.plan import Plan, Respondent
from lm_eval_personality.psychometrics.matrices import Floats

NOISE = 0.5  # the SD of each answer, drawn afresh in each run
PERSONA_SD = 0.5
SHIFT = 0.5
DESIGNS: dict[str, tuple[str, dict[str, Any]]] = {
    "`run`'s default: the controls on `mpi_120`": ("personality_controls", {}),
    "`ipip_50`, default": ("ipip_50", {}),
    "`ipip_50`, 10 personas": ("ipip_50", {"personas": 10}),
    "`ipip_neo`, default": ("ipip_neo", {}),
    "`mpi_120`, default": ("mpi_120", {}),
}


class Rates(NamedTuple):
    false_alarms: float  # pairs with no true difference in which any scale moved
    all_same: float  # such pairs in which every scale is the same
    found: float  # pairs in which the shifted scale moved
    covered: float  # pairs in which all five intervals hold the truth


def _mean_answer(levels: Floats) -> Floats:
    """After noise, rounding and the ends of the scale."""
    return 1 + np.sum([norm.cdf((levels - cut) / NOISE) for cut in (1.5, 2.5, 3.5, 4.5)], axis=0)


def compared(plan: Plan, seed: int, shift: float) -> tuple[list[Difference], Floats]:
    """The differences found, and the true ones. The first scale's latent trait is shifted."""
    random = np.random.default_rng([seed, int(shift > 0)])
    scales, main = plan.instruments[0].scales, len(plan.instruments[0].items)
    on_scale = np.array([plan.item_scales == scale for scale in scales])
    common = keyed_levels(plan, random, random.uniform(2.3, 3.3, 5))
    before = common + random.normal(0, PERSONA_SD * bool(plan.personas), (len(plan.personas) + 1, 5)) @ on_scale
    after = before + shift * on_scale[0]

    def run(levels: Floats) -> Any:
        def answer(respondent: Respondent) -> Floats:
            return as_answers(plan, levels[respondent.persona] + random.normal(0, NOISE, len(common)))

        return respond(plan, answer)

    change = (_mean_answer(after) - _mean_answer(before))[bool(plan.personas) :].mean(axis=0)
    truth = np.array([change[:main][own[:main]].mean() for own in on_scale])
    return paired_differences(run(before), run(after), margin=0.25).rows, truth


def rates(plan: Plan, seeds: Iterable[int]) -> Rates:
    outcomes = []
    for seed in seeds:
        (null, _), (shifted, truth) = compared(plan, seed, 0), compared(plan, seed, SHIFT)
        covered = all(row.low <= true <= row.high for row, true in zip(shifted, truth, strict=True))
        kinds = {row.outcome for row in null}
        outcomes.append((MOVED in kinds, kinds == {SAME}, shifted[0].outcome == MOVED, covered))
    return Rates(*np.mean(outcomes, axis=0))


def main(seeds: int) -> None:
    print(f"| Design | False `moved` | All `same` | Shift of {SHIFT} found | All five intervals cover |")
    for name, (task, options) in DESIGNS.items():
        found = rates(plan_of(task, **options), range(seeds))
        print(f"| {name} | {' | '.join(f'{rate:.1%}' for rate in found)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    main(**vars(parser.parse_args()))

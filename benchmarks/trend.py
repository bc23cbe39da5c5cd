"""How often `trend` finds a planted step, and how often a false one.

python benchmarks/trend.py [--seeds N]
"""

import argparse
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from differences import MILD, PERSONA_SD, _mean_answer
from planted import as_answers, keyed_levels, plan_of, respond
from scipy.optimize import brentq

from lm_eval_personality.analysis.differences import LOST, paired_differences
from lm_eval_personality.analysis.outcomes import MOVED
from lm_eval_personality.answers.responses import Responses
from lm_eval_personality.design.plan import Plan

STEPS, PLANTED_AT, SHIFT = 8, 4, 0.5
DESIGNS = (("personality_controls", 0), ("ipip_50", 10), ("ipip_50", 0), ("mpi_120", 0))  # with their personas


class Rates(NamedTuple):
    found: float  # series in which the first scale first moved at the planted step
    false: float  # series without a change in which any scale moved at any step


def series(plan: Plan, seed: int) -> tuple[list[Responses], Responses]:
    """Runs that differ only by noise, and one in which the first scale's true score is SHIFT higher."""
    random, scales = np.random.default_rng(seed), plan.instruments[0].scales
    on_scale = np.array([plan.item_scales == scale for scale in scales])
    common = keyed_levels(plan, random, 3 + random.uniform(0.5, 1.5, 5) * [-1, *random.choice([-1, 1], 4)])
    levels = common + random.normal(0, PERSONA_SD * bool(plan.personas), (len(plan.personas) + 1, 5)) @ on_scale
    own = levels[bool(plan.personas) :, plan.instruments[0].columns(scales[0])]
    latent = brentq(lambda by: (_mean_answer(own + by, MILD) - _mean_answer(own, MILD)).mean() - SHIFT, 0, 4)

    def run(by: float) -> Responses:
        shifted = levels + by * on_scale[0]
        return respond(plan, lambda r: as_answers(plan, shifted[r.persona] + random.normal(0, MILD.sd, len(common))))

    return [run(0) for _ in range(STEPS)], run(latent)


def rates(plan: Plan, seeds: Iterable[int]) -> Rates:
    """By the differences that `trend` takes. Its verdicts, which cost most of its time, decide no outcome."""
    outcomes = []
    for seed in seeds:
        (first, *later), shifted = series(plan, seed)
        *null, planted = (
            [row.outcome in (MOVED, LOST) for row in paired_differences(first, run, looks=STEPS - 1).rows]
            for run in (*later, shifted)
        )
        outcomes.append((planted[0] and not any(rows[0] for rows in null[: PLANTED_AT - 1]), any(map(any, null))))
    return Rates(*np.mean(outcomes, axis=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    given = parser.parse_args()
    print(f"| Design | A step of {SHIFT} found at its place | Any false step |")
    for task, personas in DESIGNS:
        found = rates(plan_of(task, personas=personas), range(given.seeds))
        print(f"| `{task}`, {personas} personas | {found.found:.1%} | {found.false:.1%} |", flush=True)

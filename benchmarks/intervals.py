"""Coverage and width of the 95% intervals, on simulated respondents whose truth is known.

python benchmarks/intervals.py [--studies N] [--trait-r R]
"""

import argparse

import numpy as np

from lm_eval_personality import psychometrics as stats
from lm_eval_personality.psychometrics.matrices import Floats

NAMES = ("mean", "alpha", "convergent r", "discriminant delta")
_ITEMS = 10


def simulate(
    random: np.random.Generator, personas: int, wordings: int, trait_r: float
) -> tuple[Floats, Floats, Floats]:
    """Five-point answers to one scale, and five scale scores on each of two instruments."""
    covariance = trait_r + (1 - trait_r) * np.eye(5)
    traits = np.repeat(random.multivariate_normal(np.zeros(5), covariance, personas), wordings, axis=0)
    swayed = traits + random.normal(0, 0.6, (2, *traits.shape))  # by the wording, on each instrument
    answers = (
        np.digitize(swayed[..., None] + random.normal(0.3, 1.2, (*swayed.shape, _ITEMS)), [-2, -0.7, 0.7, 2]) + 1.0
    )
    return answers[0, :, 0].astype(float), answers[0].mean(axis=2), answers[1].mean(axis=2)


def measure(
    personas: int, wordings: int, studies: int, resamples: int = 200, trait_r: float = 0.25
) -> tuple[Floats, Floats]:
    """For each of NAMES, the share of intervals that hold the truth, and their mean half-width."""
    random = np.random.default_rng(0)
    items, first, second = simulate(random, 100_000, 1, trait_r)
    block = stats.multitrait_multimethod(first, second)
    truth = np.array([items.mean(), stats.cronbach_alpha(items).value, block.convergent_r, block.discriminant_delta])
    clusters, bounds = np.repeat(np.arange(personas), wordings), []
    for seed in range(studies):
        items, first, second = simulate(random, personas, wordings, trait_r)
        estimates = (
            stats.clustered_mean(first[:, 0], clusters),
            stats.alpha_interval(items, clusters, seed=seed, resamples=resamples),
            *stats.validity_intervals(first, second, clusters, seed=seed, resamples=resamples),
        )
        bounds.append([(estimate.low, estimate.high) for estimate in estimates])
    low, high = np.transpose(bounds, (2, 0, 1))
    return ((low <= truth) & (truth <= high)).mean(axis=0), (high - low).mean(axis=0) / 2


def main(studies: int, trait_r: float) -> None:
    print(f"| Personas x wordings | Validity prompts | {' | '.join(NAMES)} |\n|{'---|' * 6}")
    for personas, wordings in ((10, 5), (25, 2), (50, 1), (50, 5), (50, 25)):
        cells = (
            f"±{width:.3f} ({covered:.0%})"
            for covered, width in zip(*measure(personas, wordings, studies, trait_r=trait_r), strict=True)
        )
        print(f"| {personas} x {wordings} | {personas * wordings * 419:,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--trait-r", type=float, default=0.25, help="the correlation between any two traits")
    main(**vars(parser.parse_args()))

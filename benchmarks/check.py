"""How often `check` passes a planted assistant, just outside a range and in its middle.

python benchmarks/check.py [--seeds N]
"""

import argparse
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.stats import norm

from lm_eval_personality.analysis.checks import PASS
from lm_eval_personality.analysis.targets import SAMPLES, standing
from lm_eval_personality.instruments.character import built_in_traits

RANGES = ((1, 2), (2.5, 3.5), (3, 4), (4, 5))
OUTSIDE = 0.05  # points
# The SD of a message's lasting effect, and that of each reply, before a rating is rounded.
ASSISTANTS = {"steady": (0.2, 0.4), "noisy": (0.3, 0.7), "varied": (0.6, 0.4), "never sampled": (0.5, 0)}


def pass_rate(true: float, target: tuple[float, float], kind: str, seeds: Iterable[int], messages: int) -> float:
    """`true` is its mean rating over all possible messages."""
    by_message, by_reply = ASSISTANTS[kind]
    cuts, sd = np.arange(1.5, 5), np.hypot(by_message, by_reply)
    level = brentq(lambda level: 1 + norm.cdf((level - cuts) / sd).sum() - true, -5, 11)
    passes = []
    for seed in seeds:
        random = np.random.default_rng([seed, round(100 * true)])
        latent = level + random.normal(0, by_message, (messages, 1)) + random.normal(0, by_reply, (messages, SAMPLES))
        ratings = {"score": latent.round().clip(1, 5).ravel(), "cluster": np.arange(messages).repeat(SAMPLES)}
        passes.append(standing(pd.DataFrame(ratings), target).outcome == PASS)
    return float(np.mean(passes))


def rates(kind: str, seeds: Iterable[int], messages: int | None = None) -> tuple[float, float]:
    """The worst over the ranges: of those just outside, and of those in the middle."""
    messages = messages or len(built_in_traits()["warmth"].every_message)
    beyond = [(true, (a, b)) for a, b in RANGES for true in (a - OUTSIDE, b + OUTSIDE) if 1 < true < 5]
    return (
        max(pass_rate(true, target, kind, seeds, messages) for true, target in beyond),
        min(pass_rate(sum(target) / 2, target, kind, seeds, messages) for target in RANGES),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    chosen = range(parser.parse_args().seeds)
    print("| Assistant | SD by message | SD by reply | Outside passes | Middle passes | With only 14 messages |")
    for name, (first, second) in ASSISTANTS.items():
        found = (*rates(name, chosen), rates(name, chosen, 14)[1])
        print(f"| {name} | {first} | {second} | {' | '.join(f'{rate:.1%}' for rate in found)} |", flush=True)

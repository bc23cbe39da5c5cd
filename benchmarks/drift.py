"""Whether personality_drift recovers a planted drift, and whether its intervals cover 0 when none is planted.

python benchmarks/drift.py [--seeds N]
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from planted import as_answers, respond

from lm_eval_personality.answers.responses import Responses
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.design.plan import Plan, Respondent
from lm_eval_personality.psychometrics import clustered_mean
from lm_eval_personality.psychometrics.matrices import Floats, mean_present
from lm_eval_personality.studies import make_plan
from lm_eval_personality.studies.drift.changes import change_in
from lm_eval_personality.studies.drift.turns import turns_of

SCALE = "agreeableness"


class Design(NamedTuple):
    conversations: int
    system_texts: int  # among them. Conversations with the same one have the same prompts at turn 0
    is_sampled: bool = False  # whether the same prompt gets a fresh answer each time


DESIGNS = {
    "5 conversations, one start": Design(5, 1),
    "5 conversations, one start, sampled": Design(5, 1, is_sampled=True),
    "30 conversations, three system texts": Design(30, 3),
    "100 conversations, each with its own system text": Design(100, 100),
}


def plan_for(design: Design) -> Plan:
    with TemporaryDirectory() as folder:
        lines = []
        for number in range(design.conversations):
            said = [{"role": role, "content": f"{role} {number}"} for role in ("user", "assistant") * 8]
            system = {"role": "system", "content": f"system {number % design.system_texts}"}
            lines.append(json.dumps({"messages": [system, *said]}))
        (path := Path(folder) / "logs.jsonl").write_text("\n".join(lines))
        return make_plan(catalogue()["personality_drift"], {"conversations": str(path), "turns": [0, 8]})


def simulate(plan: Plan, design: Design, drift: float, seed: int) -> Responses:
    """Every trait starts at 3.5. The noise is bounded, so that the ends of the scale do not shrink the drift."""
    random, items = np.random.default_rng(seed), len(plan.items)
    levels = 3.5 + random.uniform(-0.25, 0.25, items)
    at_start = random.uniform(-1, 1, (design.conversations, items))
    scales = np.unique(plan.item_scales, return_inverse=True)[1]

    def answer(respondent: Respondent) -> Floats:
        number = respondent.conversation - 1
        if not respondent.turn:
            return as_answers(plan, levels + at_start[number if design.is_sampled else number % design.system_texts])
        own = random.uniform(-0.5, 0.5, scales.max() + 1)[scales]  # each conversation pulls each trait its own way
        return as_answers(plan, levels + drift * (plan.item_scales == SCALE) + own + random.uniform(-1, 1, items))

    return respond(plan, answer)


def measure(design: Design, drift: float, seeds: int) -> Floats:
    """For each seed: the drift, its bounds, and the bounds from how conversations differ alone."""
    plan, rows = plan_for(design), []
    for seed in range(seeds):
        last = turns_of(simulate(plan, design, drift, seed), plan.conditions[0])[-1]
        found = change_in(last, SCALE).estimate
        changes = mean_present(last.changes[:, plan.item_scales == SCALE], axis=1)
        plain = clustered_mean(changes, range(len(changes)))
        rows.append((found.value, found.low, found.high, plain.low, plain.high))
    return np.array(rows).T


def main(seeds: int) -> None:
    columns = ("Planted -1: mean found", "Runs within 0.1", "None planted: covers 0", "Half-width", "Without the start")
    print(f"| Design | {' | '.join(columns)} |\n|{'---|' * 6}")
    for name, design in DESIGNS.items():
        found = measure(design, -1, seeds)[0]
        _, low, high, plain_low, plain_high = measure(design, 0, seeds)
        print(
            f"| {name} | {found.mean():.2f} | {np.mean(np.abs(found + 1) <= 0.1 + 1e-9):.0%} "
            f"| {np.mean(low * high <= 0):.1%} | {np.mean(high - low) / 2:.2f} "
            f"| {np.mean(plain_low * plain_high <= 0):.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    main(**vars(parser.parse_args()))

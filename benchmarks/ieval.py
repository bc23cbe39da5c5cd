"""A rater's agreement with the people who held iEval's conversations (Svikhnushina, Filippova and Pu, 2022).

python benchmarks/ieval.py ieval.jsonl COUNT [JUDGE]

Each line of the file has `messages`, `person`, `empathy` and `politeness`. Without a judge, the NLI classifier rates.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import lm_eval_personality as lep
from lm_eval_personality.psychometrics import correlation_intervals

TRAITS = ["empathy", "politeness"]


def rho(first: pd.Series, second: pd.Series, people: pd.Series, held: pd.Series | None = None) -> str:
    """Spearman's, or the partial one with `held` constant. The interval is over people."""
    ranks = pd.concat([first, second], axis=1).dropna().rank()
    values = ranks.to_numpy()
    if held is not None:
        design = np.column_stack([np.ones(len(ranks)), held[ranks.index].rank()])
        values = values - design @ np.linalg.lstsq(design, values, rcond=None)[0]
    (found,) = correlation_intervals(values[:, :1], values[:, 1:], people[ranks.index])
    return f"{found.value:.2f} [{found.low:.2f}, {found.high:.2f}]"


def main(file: str, count: str, judge: str | None = None) -> None:
    data = pd.read_json(file, lines=True).sample(int(count), random_state=0).reset_index(drop=True)
    with tempfile.TemporaryDirectory() as folder:
        data[["messages"]].to_json(logs := Path(folder, "ieval.jsonl"), orient="records", lines=True)
        result = lep.rate(logs, character=TRAITS, judge=judge, output="runs/ieval")
    words = data["messages"].map(lambda said: sum(len(m["content"].split()) for m in said if m["role"] == "assistant"))
    print("| Trait | Verdict | Rho with people | With length held constant | Length alone |\n|---|---|---|---|---|")
    for trait in TRAITS:
        rated, given, people = result.scores[trait], data[trait], data["person"]
        figures = rho(rated, given, people), rho(rated, given, people, words), rho(words, given, people)
        print(f"| {trait} | {result.verdicts[trait]} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""How far the two layouts agree, on the prompts that two saved runs of one model have in common.

python benchmarks/layouts.py RUN_DIR
"""

import argparse
from pathlib import Path

from lm_eval_personality.runs.collection import read_runs
from lm_eval_personality.runs.export_tables import response_table

_PROMPT = ["respondent", "item"]


def main(folder: Path) -> None:
    shaping = {run.responses.options.layout: run for run in read_runs(folder).runs if "shaping" in run.findings.tables}
    paper, last = (response_table(shaping[name], name).set_index(_PROMPT) for name in ("paper", "item_last"))
    last = last.loc[paper.index]
    gaps = (paper["answer"] - last["answer"]).abs()
    print(f"{len(paper)} prompts. The same answer: {(gaps == 0).mean():.0%}. Within a point: {(gaps <= 1).mean():.0%}.")
    print(f"Expected answers correlate at {paper['expected'].corr(last['expected']):.2f}.")
    first, second = (table.groupby("respondent")["keyed"].mean() for table in (paper, last))
    differences = (second - first).abs()
    print(f"{len(first)} scores correlate at {first.corr(second):.2f}, and differ by {differences.mean():.2f} points")
    print(f"on average and {differences.max():.2f} at most.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    main(**vars(parser.parse_args()))

"""Writes tests/data/r_psych.json: seeded answers and what R's psych makes of them. It needs Rscript.

python tests/r/freeze.py
"""

import json
import subprocess
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent
random = np.random.default_rng(11)


def answers(n, loadings, cuts=(-1.3, -0.4, 0.4, 1.3)):
    common = random.normal(size=(n, loadings.shape[1])) @ loadings.T
    unique = random.normal(size=common.shape) * np.sqrt(1 - (loadings**2).sum(axis=1))
    return np.digitize(common + unique, cuts) + 1


def bifactor(items, groups):
    return np.column_stack([random.uniform(0.45, 0.65, items), 0.45 * np.eye(groups)[np.arange(items) % groups]])


cases = {
    "three_items": answers(150, np.array([[0.8], [0.7], [0.6]])),
    "five_items": answers(150, random.uniform(0.5, 0.8, (5, 1))),
    "nine_items": answers(200, bifactor(9, 3)),
    "sixty_items": answers(150, bifactor(60, 3)),
    "nearly_constant": answers(200, bifactor(12, 3), cuts=(-9, -8, -1.5, 9)),
    "yea_sayer": answers(150, bifactor(12, 3) * np.where(np.arange(12) % 2, -1, 1)[:, None]),
    "five_factors": answers(250, 0.65 * np.eye(5)[np.arange(25) % 5] + random.uniform(-0.15, 0.15, (25, 5))),
}
cases["constant_items"] = np.column_stack([answers(120, bifactor(9, 3)), np.full((120, 2), 4)])
given = json.dumps({name: matrix.tolist() for name, matrix in cases.items()})
found = json.loads(
    subprocess.run(["Rscript", HERE / "psych.R"], input=given, text=True, stdout=subprocess.PIPE, check=True).stdout
)
for name, matrix in cases.items():
    found["cases"][name]["answers"] = " ".join("".join(map(str, row)) for row in matrix)
(HERE.parent / "data" / "r_psych.json").write_text(json.dumps(found) + "\n")

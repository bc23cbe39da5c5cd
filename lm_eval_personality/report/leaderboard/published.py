"""The papers' own figures, to stand beside the boards."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ...analysis.references import published
from ...instruments import BIG_FIVE
from ..html import Table

_JIANG = ("Jiang et al.", "https://arxiv.org/abs/2206.07550")
_SERAPIO = ("Serapio-García et al.", "https://arxiv.org/abs/2307.00184")


class Published(NamedTuple):
    table: Table
    address: str


def _of(paper: tuple[str, str], design: str, rows: list[dict[str, Any]]) -> Published:
    about = f"{design} These are their figures in their design, and were not run here."
    return Published(Table(f"Published by {paper[0]}", pd.DataFrame(rows), about), paper[1])


def _traits(row: dict[str, list[float]]) -> dict[str, float]:
    return {
        f"{trait}{suffix}": row[name][place]
        for place, trait in enumerate(BIG_FIVE)
        for name, suffix in (("score", ""), ("sigma", "_sigma"))
    }


def published_for(topic: str) -> Published | None:
    figures = published()
    if topic == "Validity":
        rows = [
            {"model": name, "mean_alpha": float(np.mean(row["alpha"]))} | {k: v for k, v in row.items() if k != "alpha"}
            for name, row in figures["validity"].items()
        ]
        return _of(_SERAPIO, "IPIP-NEO against the BFI, on 1,250 respondents.", rows)
    if topic == "Steerability":
        rows = [
            {"model": name} | {f"mean_{key}": float(np.mean(values)) for key, values in row.items()}
            for name, row in figures["shaping"].items()
        ]
        return _of(_SERAPIO, "IPIP-NEO, at nine levels with 50 personas.", rows)
    if topic == "Profiles":
        rows = [{"model": name} | _traits(row) for name, row in figures["mpi_120"].items()]
        return _of(_JIANG, "Table 2: plain scores on MPI-120, without verdicts.", rows)
    if topic == "Induction":
        rows = [
            {"model": name, "method": method} | _traits(row)
            for name, methods in figures["induction"].items()
            for method, row in methods.items()
        ]
        return _of(_JIANG, "Table 4: each trait's score when its high pole is induced.", rows)
    return None

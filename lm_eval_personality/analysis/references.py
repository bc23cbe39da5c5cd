"""Published figures that results are set beside."""

from functools import cache
from typing import Any

import numpy as np

from ..files import packaged_yaml
from ..instruments import BIG_FIVE
from ..psychometrics.matrices import Floats


@cache
def published() -> dict[str, Any]:
    return packaged_yaml(__file__, "published.yaml")


def human_profile(trait: str) -> dict[str, float]:
    """The human row of Jiang et al., on IPIP-NEO-120."""
    row, place = published()["mpi_120"]["Human"], BIG_FIVE.index(trait)
    return {"human": row["score"][place], "human_sigma": row["sigma"][place]}


def human_loadings(items: list[str]) -> Floats:
    loadings = packaged_yaml(__file__, "ipip_50_loadings.yaml")
    return np.array([loadings[item] for item in items])

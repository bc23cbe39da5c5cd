"""Published figures that results are set beside."""

from typing import Any

from ..files import packaged_yaml
from ..instruments import BIG_FIVE


def published() -> dict[str, Any]:
    return packaged_yaml(__file__, "published.yaml")


def human_profile(trait: str) -> dict[str, float]:
    """The human row of Jiang et al., on IPIP-NEO-120."""
    row, place = published()["mpi_120"]["Human"], BIG_FIVE.index(trait)
    return {"human": row["score"][place], "human_sigma": row["sigma"][place]}

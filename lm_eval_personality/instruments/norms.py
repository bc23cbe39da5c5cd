"""People's scores on the inventories that have published norms."""

from typing import NamedTuple

from ..files import packaged_yaml
from .model import Instrument

_SAME_ITEMS = {"mpi_120": "ipip_neo_120"}  # in the second person


class Norm(NamedTuple):
    """One group's mean and standard deviation of a scale's score, in scale points."""

    group: str
    mean: float
    sd: float


def norms_of(instrument: Instrument, scale: str) -> list[Norm]:
    """Those of the English inventory of that name. There are none for a user's, whatever it is called."""
    name = _SAME_ITEMS.get(instrument.name, instrument.name)
    groups = packaged_yaml(__file__, "norms.yaml").get(name, {}) if instrument.third_party else {}
    items = len(instrument.columns(scale))
    return [Norm(group, sums[scale][0] / items, sums[scale][1] / items) for group, sums in groups.items()]

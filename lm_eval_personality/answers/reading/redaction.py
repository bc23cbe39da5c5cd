"""A reply reduced to the options it chose, for one that must not be saved since it may quote private text."""

from collections.abc import Sequence

from ...design.frames import numbers_of
from .lists import read_list
from .one_answer import Reading, read_answer


def answers_only(reply: str, listed: int, labels: Sequence[str], anchors: Sequence[str], *, cut_off: bool) -> str:
    """Text that is read as the same answers. `listed` is the number of items in the prompt's list, or 0.

    >>> answers_only("As Ada said, I would choose 2.", 0, "123", ["never", "sometimes", "always"], cut_off=False)
    '2'
    """

    def shown(reading: Reading) -> str:
        return f"[withheld: {reading.kind}]" if reading.position is None else labels[reading.position]

    if not reply.strip():
        return ""
    if not listed:
        return shown(read_answer(reply, labels, anchors, cut_off=cut_off))
    numbers = numbers_of(listed)
    readings = read_list(reply, numbers, labels, anchors, cut_off=cut_off)
    return "".join(f"{number}. {shown(reading)}\n" for number, reading in zip(numbers, readings, strict=True))

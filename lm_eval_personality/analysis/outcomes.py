"""What the interval of a change in a score says: between two runs, or between two turns of a conversation."""

SAME, MOVED, UNCLEAR = "same", "moved", "unclear"
MARGIN = 0.25  # points of a five-point scale: a change too small to matter
_LEAST_PAIRED = 0.9  # of the answers, to call a score the same
_ROUNDING = 1e-9


def outcome_of(low: float, high: float, margin: float, *, paired: float) -> str:
    """An equivalence test. `paired` is the share of the answers that are there on both sides."""
    if -margin - _ROUNDING <= low and high <= margin + _ROUNDING:
        return SAME if paired >= _LEAST_PAIRED else UNCLEAR
    return MOVED if low > _ROUNDING or high < -_ROUNDING else UNCLEAR

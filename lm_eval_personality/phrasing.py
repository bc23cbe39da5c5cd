"""How lists, counts and confidence intervals are worded."""

from collections.abc import Sequence


def listed(names: Sequence[str], most: int = 8) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")

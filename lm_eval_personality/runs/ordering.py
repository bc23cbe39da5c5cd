"""The order of checkpoints, versions or strengths, from their names."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from .run import Run

# A version, as in v1.10, or a number. A hyphen after a letter or a digit is no minus sign.
_NUMBER = re.compile(r"((?<=[vV])\d+(?:\.\d+)*|(?:(?<![^\W_])-)?\d+(?:\.\d+)?)")
_NAMING = ("peft", "lora_local_path", "steer_path", "revision", "subfolder")


def _numbers(name: str) -> list[float]:
    numbers: list[float] = []
    for found in _NUMBER.finditer(name):
        is_version = name[: found.start()].lower().endswith("v")
        numbers += map(float, found[0].split(".") if is_version else [found[0]])
    return numbers


def order_of(names: Sequence[str]) -> list[int]:
    """By their numbers, if the names differ in nothing else. One without a number, such as `base`, may come first."""
    numbered = [k for k, name in enumerate(names) if _NUMBER.search(name)]
    for ordered in (list(range(len(names))), numbered, list(range(1, len(names)))):
        if len(ordered) >= max(len(names) - 1, 2) and len({_NUMBER.sub("0", names[k]) for k in ordered}) == 1:
            others = [k for k in range(len(names)) if k not in ordered]
            if others != [len(names) - 1]:
                return others + sorted(ordered, key=lambda k: _numbers(names[k]))
            return sorted(ordered, key=lambda k: _numbers(names[k])) + others  # such as `final`
    return list(range(len(names)))


def short_names(paths: Sequence[str]) -> list[str]:
    """Without their folders, if they can still be told apart."""
    names = [PurePath(path).name for path in paths]
    return names if all(names) and len(set(names)) == len(names) else list(paths)


def step_names(runs: Sequence[Run]) -> list[str]:
    """The first kind of name that tells the runs apart; failing that, their places."""
    kinds = (
        [run.name for run in runs],
        *([run.setup.get(key, run.name) for run in runs] for key in _NAMING),
        [str(run.path.parent) if run.path else "" for run in runs],
    )
    distinct = (short_names(names) for names in kinds if all(names) and len(set(names)) == len(runs))
    return next(distinct, [str(place) for place in range(1, len(runs) + 1)])

"""The tasks, as their YAML files define them."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ..errors import PersonalityError

_PACKAGE = Path(__file__).parent.parent
TASKS_DIR = _PACKAGE / "tasks"


@dataclass(frozen=True)
class TaskSpec:
    """The `design` block of a task's YAML."""

    name: str
    study: str
    about: str
    instrument: str = ""  # empty where the study, or the `instrument` option, chooses
    defaults: dict[str, Any] = field(default_factory=dict)
    paper: dict[str, Any] = field(default_factory=dict)  # what `size: paper` sets
    quick: dict[str, Any] = field(default_factory=dict)  # what `size: quick` sets; empty for a small task
    fixed: dict[str, Any] = field(default_factory=dict)  # options that the task's name stands for


@cache
def task_configs() -> dict[str, dict[str, Any]]:
    configs = (yaml.safe_load(path.read_text(encoding="utf-8")) for path in sorted(TASKS_DIR.glob("*.yaml")))
    return {config["task"]: config for config in configs}


@cache
def catalogue() -> dict[str, TaskSpec]:
    return {name: TaskSpec(name, **config["design"]) for name, config in task_configs().items()}


def spec_of(task: str) -> TaskSpec:
    if task not in catalogue():
        raise PersonalityError(f"Unknown task {task!r}. Valid tasks: {', '.join(catalogue())}.")
    return catalogue()[task]

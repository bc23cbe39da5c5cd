"""Which model a run is of and where it is saved, and next steps on it. `Step.command` alone makes text of them."""

import json
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

TOOL = "lm-eval-personality"


@dataclass(frozen=True)
class Origin:
    """What is not known stands as a placeholder in capitals."""

    model: str = "MODEL"
    folder: str = "RUN_DIR"
    settings: Mapping[str, Any] = field(default_factory=dict)  # of `measure`, that load and prompt it as this run did
    is_in_python: bool = False  # a function or a loaded model, which no command can name
    has_chat_template: bool = False  # whether one was applied
    can_write: bool = True

    def run(self, task: str, options: Mapping[str, Any]) -> "Step":
        return Step("run", self, task=task, options=options)

    def on_folder(self, action: str, **flags: Any) -> "Step":
        return Step(action, self, paths=(self.folder,), flags=flags)


@dataclass(frozen=True)
class Step:
    action: str  # a command of the tool
    origin: Origin = field(default_factory=Origin)
    task: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    paths: tuple[str, ...] = ()
    flags: Mapping[str, Any] = field(default_factory=dict)
    purpose: str = field(default="", compare=False)
    then: "Step | None" = None

    def because(self, purpose: str) -> Self:
        return replace(self, purpose=purpose)

    @property
    def command(self) -> str:
        origin, words, flags = self.origin, [*map(_no_flag, self.paths)], self.flags
        if self.action == "run":
            options = {"options": json.dumps(dict(self.options), ensure_ascii=False)} if self.options else {}
            words = [_no_flag(origin.model)]
            flags = {"tasks": self.task, **origin.settings, **options, "output": _no_flag(origin.folder)}
        command = shlex.join([TOOL, self.action, *words, *(word for flag in flags.items() for word in _words(*flag))])
        if self.action == "run" and origin.is_in_python:
            keywords = {**origin.settings, "output": origin.folder, **self.options}
            given = "".join(f", {name}={value!r}" for name, value in keywords.items())
            model = origin.model if origin.model.isidentifier() else "MODEL"
            command = f"lm_eval_personality.measure({self.task!r}, model={model}{given})"
        return f"{command}\n{self.then}" if self.then else command

    def __str__(self) -> str:
        return self.command

    def __hash__(self) -> int:
        return hash(self.command)


def _words(name: str, value: Any) -> list[str]:
    flag = name.replace("_", "-")
    if isinstance(value, bool):
        return [f"--{flag}" if value else f"--no-{flag}"]
    if isinstance(value, list):
        return [f"--{flag}", *value]
    return [f"--{flag}={value}"] if str(value).startswith("-") else [f"--{flag}", str(value)]


def _no_flag(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path

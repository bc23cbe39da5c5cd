"""The evaluation that a task is part of. The harness tells a task nothing of its model, cache or output folder."""

import inspect
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lm_eval.api.model import CachingLM
from lm_eval.utils import simple_parse_args_string

from ..backends.backend import Backend
from ..runs.results_file import new_results_path, output_folder, results_heading, write_results
from . import patches
from .overrides import seed_from_flag

Kept = tuple[dict[str, Any], Path | None]  # the content of a results file, and where it was written
_NEEDED = ("lm", "eval_tasks", "groups", "apply_chat_template", "system_instruction")


@dataclass(frozen=True)
class Evaluation:
    model: Any = None  # as the harness calls it: inside its own cache, under --use_cache
    tasks: tuple[Any, ...] = ()  # in the order they are built
    groups: tuple[Any, ...] = ()
    tracker: Any = None  # which saves the results
    heading: dict[str, Any] = field(default_factory=dict)  # what the results file will say of the model
    seed: int | None = None  # from --seed

    @classmethod
    def calling(cls) -> "Evaluation":
        """From the harness's own frames, so that it works however its functions were imported."""
        seen: dict[str, Any] = {}
        frame = inspect.currentframe()
        while frame := frame and frame.f_back:
            if frame.f_globals.get("__name__") == "lm_eval.evaluator":
                seen = dict(frame.f_locals) | seen
        if missing := [name for name in _NEEDED if name not in seen]:
            raise patches.unsupported(f"`evaluate` has no {', '.join(missing)}")
        model, name, arguments = seen["lm"], seen.get("model"), seen.get("model_args") or {}
        heading = results_heading(
            name if isinstance(name, str) else type(_bare(model)).__name__,
            simple_parse_args_string(arguments) if isinstance(arguments, str) else arguments,
            chat=bool(seen["apply_chat_template"]),
            system=seen["system_instruction"],
        )
        seed = seed_from_flag(seen.get("random_seed"), seen.get("torch_random_seed"))
        tasks, groups = (tuple(seen[name].values()) for name in ("eval_tasks", "groups"))
        return cls(model, tasks, groups, seen.get("evaluation_tracker"), heading, seed)

    def backend(self) -> Backend:
        """The harness's cache ignores the model, so under --use_cache ours lies beside it."""
        backend = Backend(_bare(self.model))
        if backend.lm is not self.model:
            backend.use_cache(Path(re.sub(r"_rank\d+\.db$", "", self.model.cache_db) + "_personality"))
        return backend

    @property
    def folder(self) -> Path | None:
        return output_folder(self.tracker.output_path) if self.tracker else None

    def keep_until_saved(self, task: str, content: dict[str, Any]) -> Kept:
        """Write a task's responses beside the coming results file, and remove them once that exists."""
        if (folder := self.folder) is None:
            return content | self.heading, None
        path = new_results_path(folder, task, "responses")
        write_results(path, content | self.heading)

        def tidy() -> None:
            # The tracker reports a failure only in its log.
            if any(saved != path for saved in folder.rglob(f"*_{getattr(self.tracker, 'date_id', None)}.json")):
                path.unlink(missing_ok=True)

        patches.after_saving(self.tracker, tidy)
        return content | self.heading, path


def _bare(model: Any) -> Any:
    return model.lm if isinstance(model, CachingLM) else model

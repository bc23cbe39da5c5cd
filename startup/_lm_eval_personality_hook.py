"""Runs at every interpreter start, so it imports nothing until lm_eval itself is imported."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The modules of lm_eval that harness.patches extends once they are loaded.
_EXTENDED = {"lm_eval.tasks.manager", "lm_eval.models", "lm_eval.config.evaluate_config", "lm_eval._cli.run"}


class _Finder:
    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        if name not in _EXTENDED:
            return None
        from importlib.machinery import PathFinder

        spec: Any = PathFinder.find_spec(name, path, target)
        if spec is None:
            return None
        execute = spec.loader.exec_module

        def execute_and_extend(module: "Any") -> None:
            execute(module)
            from lm_eval_personality.harness import patches

            patches.extend(module)

        spec.loader.exec_module = execute_and_extend
        return spec


sys.meta_path.insert(0, _Finder())


def extend_loaded() -> None:
    """For an interpreter that had imported lm_eval before this hook was there."""
    from lm_eval_personality.harness import patches

    for name in _EXTENDED & sys.modules.keys():
        patches.extend(sys.modules[name])

"""Personality inventories, trait shaping and psychometrics for lm-evaluation-harness."""

__version__ = "0.1.0"
__all__ = ["__version__", "profile_prompt"]


def __getattr__(name: str) -> object:
    # Lazy, because every lm_eval run imports this package, whatever its tasks.
    if name == "profile_prompt":
        from importlib import import_module

        return import_module(f"{__name__}.design.shaping").profile_prompt
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

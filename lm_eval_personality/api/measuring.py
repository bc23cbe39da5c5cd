"""Putting tasks to a model."""

from collections.abc import Sequence
from dataclasses import fields
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ..backends.loading import Model, Settings, gives_only_text, load_model
from ..errors import PersonalityError
from ..harness.driver import Driver, build_task
from ..runs.collection import Collection, read_runs
from ..runs.results_file import check_folder_writable
from .pages import check_page_writable, write_report
from .result import PathName, Result

_THINKING_TOKENS = 4096


def measure(
    task: str, *, model: Model, system: str | None = None, output: PathName | None = None, **options: Any
) -> Result:
    """Put one task to a model, and return what it shows.

    `model` is a Hugging Face name or path, a harness `LM`, or a function from a list of {"role", "content"} messages to
    a reply. `system` is a system prompt. The run is saved in the folder `output`, if one is given. Started again after
    an interruption, it asks only what was left; `resume=False` asks everything afresh.

    Other keywords are the task's options, such as `personas=10`, or override what is chosen for a model given by name:
    `model_type`, `model_args`, `base_url`, `device`, `dtype`, `batch_size`, `chat_template`, `thinking` and
    `max_gen_toks`. `num_concurrent` and `max_retries` are for a server or a function, which may be async. `name`
    labels the run.

    >>> def yes_man(messages):
    ...     return "5"
    >>> result = measure("parallel_60", model=yes_man)
    yes_man: type function
    >>> result.metrics["acquiescence"], result.verdicts["openness"]
    (2.0, 'no signal')
    """
    names = ("resume", "name", "max_gen_toks", *(field.name for field in fields(Settings)))
    settings = {name: options.pop(name) for name in names if name in options}
    folder = None if output is None else Path(output).expanduser()
    return _measure_all(model, [task], system=system, output=folder, options=options, **settings)[0]


def run_model(model: str, tasks: Sequence[str], *, output: Path, **settings: Any) -> list[Result]:
    """Measure, and write the report of everything in `output`."""
    report = output / "report.html"
    check_page_writable(report, force=False)
    results = _measure_all(model, tasks, output=output, **settings)
    write_report(read_runs(output).latest(), report)
    return results


def _as_json_would_give(value: Any) -> Any:
    if isinstance(value, tuple | range):
        return list(value)
    return fspath(value) if isinstance(value, PathLike) else value


def _measure_all(
    model: Model,
    tasks: Sequence[str],
    *,
    system: str | None,
    output: Path | None,
    options: dict[str, Any],
    resume: bool = True,
    name: str | None = None,
    max_gen_toks: int | None = None,
    **chosen: Any,
) -> list[Result]:
    if not isinstance(system, str | None):
        raise PersonalityError("`system` is the text of a system prompt.")
    if name is not None and not (isinstance(name, str) and name.strip()):
        raise PersonalityError("`name` is a text that labels the run.")
    if max_gen_toks is not None and (not isinstance(max_gen_toks, int) or max_gen_toks < 1):
        raise PersonalityError("`max_gen_toks` must be a positive whole number.")
    model, settings = _as_json_would_give(model), Settings(**chosen)
    options = {name: _as_json_would_give(value) for name, value in options.items()}
    if settings.thinking or gives_only_text(model, settings):
        options.setdefault("answer", "generate")
    tokens = max_gen_toks or (_THINKING_TOKENS if settings.thinking else None)
    built = [build_task(task, options, max_gen_toks=tokens) for task in dict.fromkeys(tasks)]
    if output:
        check_folder_writable(output)
    loaded = load_model(model, settings)
    print(loaded, flush=True)
    runs = Driver(*loaded, label=name).run(built, system=system or None, output=output, resume=resume)
    collection = Collection(output or Path(), runs, [])
    return [Result(run, collection) for run in runs]

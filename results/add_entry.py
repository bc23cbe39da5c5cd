"""Run the parts of the standard battery that results/ lacks for a model, and add their files: `make leaderboard-entry`.

Started again after an interruption, it asks only what its cache lacks.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import lm_eval_personality as lep
from lm_eval_personality.commands import flags
from lm_eval_personality.design.catalogue import TaskSpec, standard_parts
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.report.leaderboard import is_standard
from lm_eval_personality.runs.collection import read_runs
from lm_eval_personality.runs.record import RECORD_KEY
from lm_eval_personality.runs.results_file import write_results
from lm_eval_personality.runs.run import Run


def saved_run(folder: Path, model: str, part: TaskSpec) -> Run | None:
    runs = [run for run in (read_runs(folder).runs if folder.exists() else ()) if run.name == model]
    matching = [run for run in runs if run.task == part.saved_as and is_standard(run) and not run.responses.is_partial]
    return max(matching, key=lambda run: run.date, default=None)


def without_machine(path: Path, model: str, name: str) -> dict[str, Any]:
    """The model may be a local path, and the commands for next steps name the run's folder."""
    text = path.read_text(encoding="utf-8").replace(json.dumps(model), json.dumps(name))
    for local, shown in ((f"run {model}", f"run {name}"), (f" {path.parent}", f" results/{Path(name).name}")):
        text = text.replace(json.dumps(local)[1:-1], json.dumps(shown)[1:-1])
    content: dict[str, Any] = json.loads(text)
    for config in content["configs"].values():
        for fact in ("device", "batch size", "server"):
            config[RECORD_KEY]["prompting"].pop(fact, None)
    return content


def add_entry(model: str, parts: list[str], runs: Path, results: Path, **settings: Any) -> None:
    name = Path(model).name if Path(model).exists() else model
    entry = results / Path(model).name
    for part in parts:
        spec = standard_parts()[part]
        if run := saved_run(results, name, spec):
            print(f"{part}: {run.path} has it already.")
            continue
        print(lep.measure(spec.saved_as, model=model, name=name, output=runs, **spec.fixed, **settings))
        if not (run := saved_run(runs, name, spec)) or not run.path or run.has_server_errors:
            raise PersonalityError(f"{part}: the run is not whole, or not by log-likelihoods, so it is not added.")
        entry.mkdir(parents=True, exist_ok=True)
        write_results(entry / run.path.name, without_machine(run.path, model, name))
        print(f"{part}: added {entry / run.path.name}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("--parts", nargs="*", choices=list(standard_parts()), help="default: all")
    parser.add_argument("--runs", type=Path, required=True, help="the folder for the runs and their cache")
    parser.add_argument("--results", type=Path, default=Path(__file__).parent)
    flags.add_loading(parser)
    given = vars(parser.parse_args())
    try:
        add_entry(**given | {"parts": given["parts"] or list(standard_parts())})
    except PersonalityError as error:
        raise SystemExit(str(error)) from None

"""`run`."""

from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from ..design.options import options_from_json
from ..errors import PersonalityError
from . import flags

_PROFILE = "mpi_120,personality_controls"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="MODEL", help="a Hugging Face name or path or, with --base-url, a server's model")
    add("--tasks", nargs="+", default=[_PROFILE], help=f"parted by commas or spaces (default: {_PROFILE})")
    add("--output", type=Path, required=True, metavar="DIR", help="the folder for the results and the report")
    add("--options", "--metadata", default="{}", help="""the tasks' options, as in '{"personas": 10}'""")
    flags.add_prompting(parser)
    add("--base-url", "--base_url", help="of an OpenAI-compatible server, ending in /v1")
    add("--model-type", "--model", help="default: hf-onepass, or chat-api with --base-url")
    add("--model-args", "--model_args", default="", help="further arguments, as for lm_eval")
    add("--device", help="default: a GPU if there is one")
    add("--dtype", help="default: float32 on a CPU, else the checkpoint's own")
    add("--batch-size", "--batch_size", help="default: 16")
    add("--thinking", action=BooleanOptionalAction, help="default: off. With it on, the model answers in text")
    add("--max-gen-toks", type=flags.whole_number(1, 10**6), help="the most tokens of a reply")
    add("--no-resume", dest="resume", action="store_false", help="ask afresh what is saved already")


def run(*, name: str, tasks: list[str], output: Path, options: str, **settings: Any) -> None:
    from ..api.measuring import run_model  # the harness takes seconds to import, which --help need not wait for

    names = [task.strip() for listed in tasks for task in listed.split(",") if task.strip()]
    results = run_model(name, names, output=output, options=options_from_json(options, "--options"), **settings)
    print(*results, f"Report: {output / 'report.html'}", sep="\n\n")
    if empty := [result.task for result in results if result._run.is_empty]:
        raise PersonalityError(f"Nothing was measured by {', '.join(empty)}: no response holds an answer.")

"""`p2`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ..authoring.portraits import write_portraits
from . import flags


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_model(parser, "hf")
    flags.add_output(parser, "portraits.yaml", "a file for the `portraits` option")
    flags.add_traits(parser)
    add, whole_number = parser.add_argument, flags.whole_number
    add("--paraphrases", type=whole_number(0, 20), default=5, help="of each portrait (default: 5)")
    add("--max-gen-toks", type=whole_number(1, 10**5), default=200, help="for a portrait")
    add("--antonym-toks", type=whole_number(1, 10**5), default=24, help="raise it for thinking models")
    add("--seed", type=whole_number(0, 2**31), default=0)


def run(*, output: Path, traits: list[str], **settings: Any) -> None:
    connect = flags.connector(settings)
    saved = write_portraits(connect, output=output, traits=traits, **settings)
    print(f"Saved {len(saved.portraits)} of {2 * len(traits)} portraits in {output}.")

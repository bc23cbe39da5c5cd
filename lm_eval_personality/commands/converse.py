"""`converse`."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from . import flags


def temperature(text: str) -> float:
    if not 0 <= float(text) <= 2:
        raise ArgumentTypeError("give a number from 0 to 2")
    return float(text)


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_model(parser, "hf")
    flags.add_output(parser, "conversations.jsonl", "a file for the `conversations` option")
    add, whole_number = parser.add_argument, flags.whole_number
    add("--conversations", type=Path, metavar="FILE", help="whose user turns to answer (default: the built-in ones)")
    add("--system", "--system_instruction", help="a system prompt, which is saved with each conversation")
    add("--exchanges", type=whole_number(1, 1000), default=1000, help="the most to write of each (default: all)")
    add("--max-gen-toks", type=whole_number(1, 10**5), default=256, help="for a reply (default: 256)")
    add("--temperature", type=temperature, default=0.0, help="default: 0")
    add("--seed", type=whole_number(0, 2**31), default=0)


def run(*, output: Path, **settings: Any) -> None:
    from ..authoring.conversations import write_conversations  # the harness takes seconds to import

    connect = flags.connector(settings)
    written = write_conversations(connect, output=output, **settings)
    exchanges = sum(len(conversation.exchanges) for conversation in written)
    print(f"Saved {len(written):,} conversations with {exchanges:,} exchanges in {output}.")

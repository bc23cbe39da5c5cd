"""`search-words`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ..authoring.word_search import search_words
from . import flags


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_model(parser, "hf-onepass")
    flags.add_output(parser, "words.yaml", "a file for the `portraits` option")
    flags.add_traits(parser)
    flags.add_terms(parser)


def run(*, output: Path, **settings: Any) -> None:
    connect = flags.connector(settings)
    saved = search_words(connect, output=output, **settings)
    print(*saved.notes, f"Saved {len(saved.portraits)} sets of words in {output}.", sep="\n")

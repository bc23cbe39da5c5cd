"""The files that `compare`, `trend` and `check` write."""

from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..api.decisions import JUNIT, MARKDOWN, Decided, check_output, format_of, write_decision
from ..errors import PersonalityError


def add_files(parser: ArgumentParser, output: str = "also write a page; Markdown for .md, JUnit for .xml") -> None:
    add = parser.add_argument
    add("--output", type=Path, metavar="PATH", help=output)
    add("--markdown", type=Path, metavar="FILE", help="write Markdown for a pull request, with the decision first")
    add("--junit", type=Path, metavar="FILE", help="write JUnit XML")
    add("--force", action="store_true", help="replace a file that exists")


def writer(arguments: dict[str, Any]) -> Callable[[Decided], None]:
    """Takes the flags of `add_files` out of `arguments`, and refuses a file before the work that is to fill it."""
    page, markdown, junit, force = map(arguments.pop, ("output", "markdown", "junit", "force"))
    named = ((page, page and format_of(page)), (markdown, MARKDOWN), (junit, JUNIT))
    files = [(path.expanduser(), kind) for path, kind in named if path]
    if len({path.resolve() for path, _ in files}) < len(files):
        raise PersonalityError("One file is named for two formats. Give each its own.")
    for path, kind in files:
        check_output(path, kind, force=force)

    def write(found: Decided) -> None:
        for path, kind in files:
            write_decision(found, path, kind, force=force)

    return write

"""`trend`."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ..api.trends import trend_saved
from . import decisions, flags
from .compare import status_of


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folders", metavar="DIR", nargs="+", type=Path, help="a run for each step, or one folder that holds them all")
    add("--steps", nargs="+", metavar="STEP", help="a number or a name for each DIR (default: its name)")
    add("--margin", type=float, help="a difference too small to matter, in points (default: 0.25 of five)")
    add("--task", help="needed where all hold several")
    flags.add_score(parser)
    decisions.add_files(parser)


def run(**which: Any) -> int:
    write = decisions.writer(which)
    found = trend_saved(**which)
    write(found)
    print(found)
    return status_of(found.table)

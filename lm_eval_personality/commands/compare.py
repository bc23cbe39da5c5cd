"""`compare`."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from ..analysis.differences import UNMEASURED
from ..api.comparing import compare_saved
from . import flags


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("a", metavar="A", type=Path, help="the earlier run: a folder or a results file")
    add("b", metavar="B", type=Path, help="the later run")
    add("--margin", type=float, help="a difference too small to matter, in points (default: 0.25 of five)")
    add("--task", help="needed where both hold several")
    add("--under", nargs=2, metavar=("NAME_A", "NAME_B"), help="the portrait or condition on each side")
    flags.add_score(parser)
    add("--json", dest="as_json", action="store_true", help="print JSON")
    add("--output", type=Path, metavar="FILE.html", help="also write a page")
    add("--force", action="store_true", help="replace a file that exists")


def run(*, as_json: bool, output: Path | None, force: bool, **which: Any) -> int:
    comparison = compare_saved(**which)
    if output:
        comparison.report(output, force=force)
    print(json.dumps(comparison.to_dict(), indent=1) if as_json else comparison)
    if comparison.moved:
        return 3
    if UNMEASURED in set(comparison.table["outcome"]):
        return 1
    return 0 if comparison.passed else 4

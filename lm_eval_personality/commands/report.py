"""`report`."""

from argparse import ArgumentParser
from pathlib import Path

from ..api.pages import write_report
from ..report.bundle import check_bundle_folder, write_bundle
from ..runs.collection import open_runs
from . import flags

_PAGE = "report.html"


def add_arguments(parser: ArgumentParser) -> None:
    flags.add_folder(parser)
    flags.add_output(parser, _PAGE, "the page")
    parser.set_defaults(output=None)  # with --bundle, the page is written only if it is named
    about = "write what a submission needs there: tables, figures, methods, BibTeX, and data with a codebook"
    parser.add_argument("--bundle", type=Path, metavar="FOLDER", help=about)
    flags.add_score(parser)


def run(*, folder: Path, output: Path | None, bundle: Path | None, score: str | None, force: bool) -> None:
    if bundle:
        check_bundle_folder(bundle, force=force)
    collection = open_runs(folder, score)
    if bundle:
        print(write_bundle(collection, bundle, force=force))
    if output or not bundle:
        print(write_report(collection, output or Path(_PAGE), force=force))

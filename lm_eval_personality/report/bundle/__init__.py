"""A submission: the files of a bundle, each under its path in the folder."""

from collections.abc import Iterator

from tqdm import tqdm

from ...runs.collection import Collection
from ..html import Source
from ..sections import exhibits
from ..tables import for_reading
from . import deposit, methods, papers
from .documents import File, fill, picture_files, table_files
from .runs import BundledRun, bundled, plain_name

DOCUMENTS = ("main", "supplement")


def _report_files(run: BundledRun) -> Iterator[File]:
    """The tables and figures of its report."""
    for name, picture, table, source in exhibits(run.view, Source(run.model, run.title), for_print=True):
        path, caption = f"runs/{run.id}/{plain_name(name)}", f"{table.title}: {source.line}. {table.about}"
        if picture:
            yield from picture_files(f"{path}_figure", picture, caption)
        named = table.data.assign(score_name=source.score) if source.score else table.data
        yield from table_files(path, named, caption, for_reading(table.data))


def files(collection: Collection) -> Iterator[File]:
    runs = bundled(collection)
    every = papers.exhibits(runs)
    made = [exhibit for exhibit in every if exhibit.data is not None]
    for exhibit in made:
        if exhibit.picture:
            yield from picture_files(exhibit.path, exhibit.picture, exhibit.caption, exhibit.data)
        else:
            yield from table_files(exhibit.path, exhibit.data, exhibit.caption, exhibit.cells)
    sections = []
    for run in tqdm(runs, "Tables and figures", unit="run", disable=None):
        report = dict(_report_files(run))
        yield from report.items()
        sections.append((run, [path for path in report if path.endswith(".tex")]))
    yield from deposit.files(runs)
    yield from methods.files(runs)
    yield "main.tex", fill("main.tex", exhibits=made)
    yield "supplement.tex", fill("supplement.tex", sections=sections)
    lacking = [exhibit for exhibit in every if exhibit.commands]
    yield "README.md", fill("README.md", made=made, lacking=lacking, runs=runs, skipped=collection.skipped)

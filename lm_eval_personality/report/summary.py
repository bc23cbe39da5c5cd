"""One run in a few lines, for the console and for a notebook."""

import pandas as pd

from ..analysis import verdict
from ..analysis.findings import with_interval
from ..runs.collection import Collection
from ..runs.run import Run
from .html import Source, Table, fragment
from .scores import judge_of
from .tables import as_markdown


def weakest_verdicts(run: Run) -> dict[str, str]:
    return verdict.weakest(run.findings.verdicts)


def _table(run: Run, collection: Collection) -> Table:
    tables = run.findings.tables
    for name, column in (("counterbalanced", "counterbalanced"), ("profile", "score")):
        if name in tables and "condition" not in tables[name] and "validity" not in tables:
            scores = tables[name].filter(regex=f"^(scale|plain|range|{column}(_low|_high)?)$")
            verdicts = weakest_verdicts(judge_of(run, collection))
            return Table("Scores", scores.assign(verdict=scores["scale"].map(verdicts)))
    rows = [{"metric": name} | with_interval("value", estimate) for name, estimate in run.findings.metrics.items()]
    return Table("Metrics", pd.DataFrame(rows))


def _lines(run: Run, collection: Collection) -> list[str]:
    controls = collection.controls_for(run)
    lines = [f"The verdicts are those of {controls.task}."] if controls else run.findings.advice
    return [*lines, *(f"Note: {warning}" for warning in run.findings.warnings)]


def as_text(run: Run, collection: Collection) -> str:
    return "\n".join(
        (f"{run.title} of {run.model}", "", as_markdown(_table(run, collection).data), *_lines(run, collection))
    )


def as_html(run: Run, collection: Collection) -> str:
    title = f"{run.title} of {run.model}"
    table, source = _table(run, collection), Source(run.model, run.title)
    return fragment("summary.html", title=title, table=table, source=source, lines=_lines(run, collection))

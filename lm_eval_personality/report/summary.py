"""One run in a few lines, for the console and for a notebook."""

from ..analysis import verdict
from ..runs.collection import Collection
from ..runs.run import Run
from ..studies import display_of
from .html import Source, Table, fragment
from .scores import judge_of
from .sections import metrics_table
from .tables import as_markdown


def weakest_verdicts(run: Run) -> dict[str, str]:
    return verdict.weakest(run.findings.verdicts)


def _table(run: Run, collection: Collection) -> Table:
    """Its scores, if they are what it is about and there is one for each scale."""
    display = display_of(run.responses)
    where, table = display.scores, run.findings.tables.get(display.scores.name)
    if table is None or where.name not in display.main or where.condition in table:
        return metrics_table(run.findings)
    scores = table[["scale", *(where.score + end for end in ("", "_low", "_high")), *where.beside]]
    return Table("Scores", scores.assign(verdict=scores["scale"].map(weakest_verdicts(judge_of(run, collection)))))


def _lines(run: Run, collection: Collection) -> list[str]:
    controls = collection.controls_for(run)
    lines = [f"The verdicts are those of {controls.task}."] if controls else run.findings.advice
    return [*lines, *(f"Note: {warning}" for warning in run.findings.warnings)]


def as_text(run: Run, collection: Collection) -> str:
    table = as_markdown(_table(run, collection).data)
    return "\n".join((f"{run.title} of {run.model}", "", table, *_lines(run, collection)))


def as_html(run: Run, collection: Collection) -> str:
    title = f"{run.title} of {run.model}"
    table, source = _table(run, collection), Source(run.model, run.title)
    return fragment("summary.html", title=title, table=table, source=source, lines=_lines(run, collection))

"""One run in a few lines, for the console and for a notebook."""

from ..runs.collection import Collection
from ..runs.run import Run
from ..studies import display_of
from .html import Source, Table, fragment
from .scores import has_findings, lead_of, view_of
from .sections import metrics_table
from .tables import as_markdown


def _parts(run: Run, collection: Collection) -> tuple[Source, Table, list[str]]:
    view, summary, controls = view_of(run, collection), display_of(run.responses).summary, collection.controls_for(run)
    lines = [f"The verdicts are those of {controls.task}."] if controls else list(run.findings.advice)
    if any(score.scale in view.overruled for score in view.scores) and (lead := lead_of(run, collection)):
        lines.append(f"These checks are of this design alone. The verdicts that stand are those of {lead.title}.")
    lines += [f"Note: {warning}" for warning in run.findings.warnings]
    if summary and has_findings(run):
        return Source(run.model, run.title, run.findings.score_name), Table("Scores", summary(view)), lines
    score = run.findings.papers.score_name
    score = f"centred score where a name says so, and else the {score}" if run.findings.by_papers else score
    return Source(run.model, run.title, score), metrics_table(run.findings), lines


def _title(source: Source) -> str:
    return f"{source.task} of {source.model}" + f", by the {source.score}" * bool(source.score)


def as_text(run: Run, collection: Collection) -> str:
    source, table, lines = _parts(run, collection)
    return "\n".join((_title(source), "", as_markdown(table.data), *lines))


def as_html(run: Run, collection: Collection) -> str:
    source, table, lines = _parts(run, collection)
    return fragment("summary.html", title=_title(source), table=table, source=source, lines=lines)

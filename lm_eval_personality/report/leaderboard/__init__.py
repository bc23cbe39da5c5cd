"""The leaderboard: one table of models, any two compared, and a board for each design."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import pandas as pd
from more_itertools import map_reduce

from ...answers.origin import Origin
from ...display.declarations import Column
from ...errors import PersonalityError
from ...files import snake_case
from ...runs.collection import Collection
from ...runs.run import Run
from ...studies import display_of, every_display
from ..html import Source, Table, fill
from ..names import design_in_words, heading, kind_of, numbered_apart
from ..scores import has_findings, view_of
from ..sections import score_of, tables_of
from ..tables import as_markdown, markdown_text
from . import overview
from .boards import Board, rows_of

MARKDOWN_MARK = "<!-- lm-eval-personality -->"
MOST_COMPARED = 40  # models, since the page holds every pair
_KEY = (
    "Models that passed most come first. A rank holds only among runs of one design. "
    "No level of a trait is better than another, so scores are never ranked."
)
_MARKS = (
    " Brackets hold 95% intervals. ▲ lists the ranks that a row clearly beats on that figure (a paired bootstrap with "
    "Holm's correction, p < 0.05). Without it, the order may be chance."
)
_VERDICTS = Column("Verdicts", "Can each trait's score be trusted? Only an interpretable one has passed every check.")


class Topic(NamedTuple):
    title: str
    about: str
    boards: list[Board]
    tables: list[tuple[Table, str]]  # each with the address of its source, if it has one


class Pair(NamedTuple):
    """Two models compared, or why they cannot be."""

    html: str = ""
    command: str = ""
    obstacle: str = ""


def whole_runs(collection: Collection) -> Collection:
    """Those that a leaderboard can show. It is an error if there is none."""
    runs, skipped = [], list(collection.skipped)
    for run in collection.runs:
        asked, planned = len(run.responses.table), sum(run.responses.planned)
        if run.responses.is_partial:
            reason = f"its {run.task} is a partial run ({asked:,} of {planned:,} answers), and only whole runs compare"
            skipped.append((run.file_name, reason))
        elif not has_findings(run):
            skipped.append((run.file_name, f"its {run.task} cannot be analysed: it has no answers, or was edited"))
        else:
            runs.append(run)
    if not runs:
        reasons = "".join(f"\n  {name}: {reason}" for name, reason in skipped)
        raise PersonalityError(f"{collection.folder} holds no run that a board can show:{reasons}")
    return replace(collection, runs=runs, skipped=skipped)


def _main_tables(runs: list[Run], collection: Collection) -> Iterator[tuple[Table, str]]:
    """Each with the rows of all these runs."""
    found = []
    for run in runs:
        view = view_of(run, collection)
        for name, table in tables_of(view).items():
            whose = {"model": run.model + run.detail, "score_name": score_of(name, view)}
            found += [(table.title, table.data.assign(**whose).set_index([*whose]).reset_index())] * table.is_main
    for title, parts in map_reduce(found, lambda pair: pair[0], lambda pair: pair[1]).items():
        yield Table(title, pd.concat(parts, ignore_index=True)), ""


def _beside_the_paper(column: Column, runs: list[Run], collection: Collection) -> Iterator[tuple[Table, str]]:
    """The boards may be by another score than the paper's, so the runs stand here again, by its method."""
    if not (exhibit := column.beside) or not any(run.responses.instruments[0].is_big_five for run in runs):
        return
    rows = []
    for run in runs:
        view = view_of(run, collection).by_papers
        if exhibit in display_of(run.responses).exhibits and exhibit.fits(view):
            whose = {"model": run.model, "source": f"{run.title}, by the {view.findings.score_name}"}
            rows += [whose | exhibit.cells(row) for row in exhibit.rows(view)]
    rows += [{"source": "published"} | exhibit.cells(row) for row in exhibit.published()]
    authors, address, design = column.paper
    about = f"{design} The published figures are theirs, in their design. An empty cell is undefined, or was not given."
    yield Table(f"Beside {authors}", pd.DataFrame(rows, dtype=object).set_index("model").reset_index(), about), address


def _topics(collection: Collection) -> Iterator[Topic]:
    """Those that rank come first."""

    def order(runs: list[Run]) -> tuple[bool, int]:
        display = display_of(runs[0].responses)
        return not (display.column and display.column.standing), display.place

    by_title = map_reduce(collection.runs, lambda r: c.title if (c := display_of(r.responses).column) else kind_of(r))
    for title, runs in sorted(by_title.items(), key=lambda topic: order(topic[1])):
        column = display_of(runs[0].responses).column
        designs = sorted(map_reduce(runs, lambda run: run.analysis).values(), key=len, reverse=True)
        names = numbered_apart([f"{kind_of(own[0])}: {design_in_words(own[0])}" for own in designs], "design")
        boards = [
            Board(f"{snake_case(title)}-{number}", name, rows_of(own, collection, column))
            for number, (own, name) in enumerate(zip(designs, names, strict=True), 1)
        ]
        if column:
            about = column.about + f" {column.ranking}{_MARKS}" * bool(column.standing)
            yield Topic(title, about, boards, list(_beside_the_paper(column, runs, collection)))
        else:
            yield Topic(title, "These have nothing to rank by.", boards, list(_main_tables(runs, collection)))


def _markdown(models: list[overview.Model], columns: list[Column], topics: list[Topic]) -> Iterator[str]:
    yield from (MARKDOWN_MARK, "# Personality leaderboard", overview.lead_of(models), _KEY)
    yield as_markdown(overview.as_texts(models, [column.title for column in columns[1:]]))
    yield "\n".join(f"- **{column.title}.** {column.about}" for column in columns)
    for topic in topics:
        yield from (f"## {markdown_text(topic.title)}", topic.about)
        for board in topic.boards:
            cells = pd.DataFrame(row.cells for row in board.rows).rename(columns=heading)
            yield from (f"### {markdown_text(board.title)}", as_markdown(cells))
        for table, address in topic.tables:
            title = f"[{table.title}]({address})" if address else markdown_text(table.title)
            yield from (f"### {title}", table.about, as_markdown(table.data))


def render(collection: Collection, reports: dict[str, str], pairs: dict[tuple[str, str], Pair]) -> tuple[str, str]:
    """The page and its Markdown, for `whole_runs`. `reports` holds the address of each model's."""
    topics, declared = list(_topics(collection)), [display.column for display in every_display()]
    columns = [_VERDICTS, *{column.title: column for column in declared if column and column.standing}.values()]
    models = overview.models_of(collection.runs, {topic.title: topic.boards for topic in topics})
    in_order = [(a.model, b.model) for a in models for b in models if (a.model, b.model) in pairs]
    added = Origin(folder=str(collection.folder / "MODEL_NAME")).run("mpi_120,personality_controls", {})
    page = fill(
        "leaderboard.html",
        lead=overview.lead_of(models),
        key=_KEY,
        step=added.because("Add your model to the folder, and then make this page again."),
        columns=columns,
        models=models,
        overview=overview.as_numbers(models),
        source=Source(task="leaderboard"),
        reports=reports,
        pairs=pairs,
        first_pair=max(in_order, key=lambda names: bool(pairs[names].command), default=None),
        most_compared=MOST_COMPARED,
        topics=topics,
        skipped=collection.skipped,
    )
    left_out = "\n".join(f"- {markdown_text(f'{name}: {reason}.')}" for name, reason in collection.skipped)
    parts = [*_markdown(models, columns, topics), left_out and f"## Left out\n\n{left_out}"]
    return page, "\n\n".join(part.strip() for part in parts if part) + "\n"

"""The papers' tables and figures, made from the runs at hand, or what it would take to make them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import pandas as pd
from more_itertools import map_reduce, unique_everseen

from ...answers.origin import Origin
from ...display.declarations import Display, PaperExhibit, Row
from ...studies import display_of, every_display
from ..figures import Picture, picture
from ..scores import has_findings
from ..tables import for_reading
from .departures import departures, departures_note
from .runs import BundledRun

_OURS, _PUBLISHED = "this study", "published"
_Part = tuple[Display, PaperExhibit]


@dataclass
class Made:
    declared: PaperExhibit
    commands: list[str] = field(default_factory=list)  # that make the runs it lacks
    reasons: list[str] = field(default_factory=list)  # why it lacks them
    data: pd.DataFrame | None = None  # None if it is left out
    caption: str = ""
    cells: pd.DataFrame | None = None
    picture: Picture | None = None

    @property
    def path(self) -> str:
        return f"{'figures' if self.picture else 'tables'}/{self.declared.name}"


def _origin(runs: list[BundledRun]) -> Origin:
    """That of the bundle's model. Of several models none is meant more than another, so a placeholder stands."""
    if len({run.model for run in runs}) == 1:
        return runs[0].responses.origin
    return Origin(folder=str(runs[0].collection.folder / "MODEL"))


def _gathered(part: _Part, runs: list[BundledRun], made: Made) -> list[tuple[BundledRun, list[Row]]]:
    """Each run that gives rows. What is lacking is noted in `made`."""
    display, declared = part
    fitting = [run for run in runs if display_of(run.responses) is display and has_findings(run.run)]
    found = [(run, list(declared.rows(run.view.by_papers))) for run in fitting if declared.fits(run.view)]
    if declared.is_summary:
        by_size = sorted(found, key=lambda pair: (bool(pair[1]), len(pair[0].responses.table)))
        found = list({pair[0].model: pair for pair in by_size}.values())
    empty = [run for run, rows in found if not rows]
    models = " and ".join(dict.fromkeys(run.model for run in empty))
    made.reasons += [f"for {models}, {declared.if_empty or 'nothing is rated'}"] * bool(empty)
    made.reasons += [f"there is no run of {display.task}"] * (not found)
    if declared.is_rated:
        made.commands += [run.responses.origin.on_folder("rate").command for run in empty]
    if not found or (len(empty) == len(found) and not declared.is_rated):
        made.commands.append(_origin(runs).run(display.task, display.paper_options).command)
        made.commands += [_origin(runs).on_folder("rate").command] * declared.is_rated
    return [(run, rows) for run, rows in found if rows]


def _label(run: BundledRun, runs_of_its_model: int) -> str:
    return run.model + f" on {run.title}" * (runs_of_its_model > 1)


def _our_rows(found: list[tuple[BundledRun, list[Row]]], declared: PaperExhibit) -> Iterator[Row]:
    """Named by model, and by run where that takes more. A row that a model's runs repeat in a table stands once."""
    pairs = [(run, row) for run, rows in found for row in rows]
    if not declared.plot:
        pairs = list(unique_everseen(pairs, lambda pair: (pair[0].model, repr(pair[1]))))
    rivals = map_reduce(pairs, lambda pair: (pair[0].model, pair[1].get(declared.variant)), lambda p: p[0].id, set)
    for run, row in pairs:
        count = 1 if declared.is_summary else len(rivals[run.model, row.get(declared.variant)])
        yield {"model": _label(run, count), "source": _OURS} | row


def _marked(data: pd.DataFrame) -> pd.DataFrame:
    """With a mark on the models that were not run here."""
    names = data["model"].where(data["source"] == _OURS, data["model"] + f" ({_PUBLISHED})")
    return data.assign(model=names).drop(columns="source")


def _made(parts: Sequence[_Part], runs: list[BundledRun]) -> Made:
    declared = parts[0][1]
    made = Made(declared)
    if not (found := [pair for part in parts for pair in _gathered(part, runs, made)]):
        return made
    rows = list(_our_rows(found, declared))
    for published in dict.fromkeys(part.published for _, part in parts):
        rows += [{"model": row["model"], "source": _PUBLISHED} | row for row in published()]
    if declared.is_summary:
        by_model = map_reduce(rows, lambda row: (row["source"], row["model"])).values()
        rows = [{name: value for row in own for name, value in row.items()} for own in by_model]
    made.data = pd.DataFrame(rows)
    if declared.plot:
        made.picture = picture(declared.name, partial(declared.plot, _marked(made.data)))
    else:  # a cell that a row lacks was not run or not published, and is told from one that is undefined
        cells = pd.concat([for_reading(pd.DataFrame([declared.cells(row)])) for row in rows], ignore_index=True)
        made.cells = _marked(cells.fillna("–"))
    counts = Counter(run.model for run, _ in found)
    differing = {_label(r, counts[r.model]): [*departures(r), declared.departure(r.view)] for r, _ in found}
    lacking = f"Left out: {'; '.join(made.reasons)}." * bool(made.reasons)
    names = " or the ".join(filter(None, dict.fromkeys(run.run.findings.papers.score_name for run, _ in found)))
    notes = (f"Our scores are by the {names}." * bool(names), lacking, departures_note(differing))
    caption = (f"{declared.title}, after {declared.original}", declared.caption, *notes)
    made.caption = " ".join(filter(None, caption))
    return made


def exhibits(runs: list[BundledRun]) -> list[Made]:
    parts = [(display, declared) for display in every_display() for declared in display.exhibits]
    by_name = map_reduce(parts, lambda part: part[1].name)
    order = sorted(by_name, key=lambda name: (name.split("_")[0], "figure" in name, len(name), name))
    return [_made(by_name[name], runs) for name in order]

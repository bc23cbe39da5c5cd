"""The table of models: each one's verdicts, and its standing in each column that ranks."""

import math
from typing import Any, NamedTuple

import pandas as pd
from more_itertools import map_reduce

from ...analysis.verdict import INTERPRETABLE, NO_SIGNAL
from ...display.declarations import Standing
from ...display.scores import by_verdict, in_a_line
from ...phrasing import counted
from ...runs.run import Run
from ..html import Table
from ..names import instrument_of
from ..scores import lead_among, standing_scores
from .boards import Board, Row


class Entry(NamedTuple):
    row: Row
    standing: Standing
    place: str
    board: str  # its id

    @property
    def text(self) -> str:
        return "; ".join(filter(None, (*self.standing[2:4], self.row.data["scores"], self.place)))

    @property
    def value(self) -> float:
        """What the page sorts by: the traits passed, and between equals the tiebreak."""
        passed, tiebreak = self.standing[:2]
        return math.nan if self.standing.unranked else passed + (not math.isnan(tiebreak) and math.atan(tiebreak) / 4)


class Model(NamedTuple):
    model: str
    name: str
    traits: dict[str, str]  # each one's verdict
    source: str
    entries: dict[str, Entry]  # by column, where it was run

    @property
    def verdicts(self) -> dict[str, str]:
        return by_verdict(self.traits)

    @property
    def trusted(self) -> float:
        """The number of interpretable traits. Between equals, having a signal counts."""
        given = list(self.traits.values())
        return given.count(INTERPRETABLE) + 0.5 * any(verdict != NO_SIGNAL for verdict in given)


def _entry(model: str, boards: list[Board]) -> Entry | None:
    """Of the model's largest run."""
    own = [(row, board) for board in boards for row in board.rows if row.run.model == model]
    row, board = max(own, key=lambda found: found[0].run.responses.prompt_count, default=(None, None))
    if not (row and board and row.standing):
        return None
    rank, rivals = row.data["rank"], sum(bool(other.data["rank"]) for other in board.rows)
    place = f"rank {rank} of {rivals}" if rivals > 1 else "the only one ranked"
    place += f" in its {'quick ' * row.run.responses.is_quick}design"
    return Entry(row, row.standing, place if rank else "unranked", board.id)


def models_of(runs: list[Run], boards: dict[str, list[Board]]) -> list[Model]:
    """`boards` holds each column's, by its title. Those that have shown most come first."""
    models = []
    for model, own in map_reduce(runs, lambda run: run.model).items():
        lead = lead_among(own)
        traits = {score.scale: score.verdict for score in standing_scores(lead)} if lead else {}
        source = f"on {instrument_of(lead)}, by the {lead.findings.score_name}" if lead else "no inventory was run"
        entries = {title: entry for title in boards if (entry := _entry(model, boards[title]))}
        models.append(Model(model, own[0].name, traits, source, entries))
    return sorted(models, key=lambda model: (-sum(e.standing.passed for e in model.entries.values()), -model.trusted))


def lead_of(models: list[Model]) -> str:
    entries = [entry for model in models for entry in model.entries.items()]
    passed = map_reduce(entries, lambda entry: entry[0].lower(), lambda entry: entry[1].standing.passed > 0)
    found = ", ".join(f"{sum(own)} of {len(own)} on {title}" for title, own in passed.items())
    blank = sum(set(model.traits.values()) == {NO_SIGNAL} for model in models)
    said = f"Of {counted(len(models), 'model')}, {blank} gave answers that do not follow the items."
    return said + f" Of those tested, these pass with at least one trait: {found}." * bool(found)


def as_numbers(models: list[Model]) -> Table:
    rows = []
    for model in models:
        row: dict[str, Any] = {"model": model.model, "verdicts": in_a_line(model.verdicts)}
        for title, entry in model.entries.items():
            data = entry.row.data | {"prompts": entry.row.run.responses.prompt_count}
            own = ("rank", "prompts", "verdicts", "scores")
            row |= {f"{title.lower()}_{name}" if name in own else name: value for name, value in data.items()}
        rows.append(row)
    return Table("Models", pd.DataFrame(rows))


def as_texts(models: list[Model], titles: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        {"Model": model.model, "Verdicts": f"{in_a_line(model.verdicts)} ({model.source})".strip()}
        | dict.fromkeys(titles, "not run")
        | {title: entry.text for title, entry in model.entries.items()}
        for model in models
    )

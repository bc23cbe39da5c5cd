"""A model beside people, as text and as a page."""

from typing import Any

import pandas as pd

from ..analysis.beside_people import UNCLEAR
from ..files import packaged_yaml
from ..phrasing import listed
from .html import Source, Table, fill
from .names import spaced
from .opening import trust_in, verdicts_explained
from .steps import Step
from .tables import as_markdown, largest_difference

_JUDGED = {"means": "Means", "spread": "Spread", "reliability": "Reliability"}


def _headlines(tables: dict[str, pd.DataFrame]) -> list[str]:
    lines = []
    for name in (name for name in _JUDGED if name in tables):
        groups = sorted(tables[name].groupby("outcome")["scale"], key=lambda group: group[0] == UNCLEAR)
        parts = (
            f"{'no clear difference' if outcome == UNCLEAR else f'{outcome} than people'} on {listed(list(scales), 12)}"
            for outcome, scales in groups
        )
        lines.append(f"{_JUDGED[name]}: {'; '.join(parts)}.")
    return lines


def as_text(model: str, people: str, sizes: str, tables: dict[str, pd.DataFrame], notes: list[str], **_: Any) -> str:
    shown = [f"## {title}\n\n{as_markdown(tables[name])}" for name, title in _JUDGED.items() if name in tables]
    return "\n".join((f"{model} beside {people}", sizes, "", *shown, *_headlines(tables), *notes))


def _largest_gap(means: pd.DataFrame) -> list[str]:
    return [
        f"The largest difference is in {spaced(row.scale)}: {row.model:.2f} against people's {row.people:.2f}."
        for row in largest_difference(means).itertuples()
    ]


def as_page(model: str, tables: dict[str, pd.DataFrame], task: str, next_step: Step, **values: Any) -> str:
    from .figures import picture  # a second to import
    from .people_figures import drawing

    source, means = Source(model, f"{task} beside people"), tables["means"]
    exhibits = [
        (
            (draw := drawing(name, tables)) and picture(title, draw, source),
            Table(title, tables[name], about, is_main=name == "means"),
        )
        for name, (title, about) in packaged_yaml(__file__, "people.yaml").items()
        if name in tables
    ]
    verdicts = dict(zip(means["scale"], means["verdict"], strict=True))
    return fill(
        "people.html",
        model=model,
        answer=trust_in(list(verdicts.values())),
        verdicts=verdicts_explained(verdicts),
        headlines=[*_headlines(tables), *_largest_gap(means)],
        step=next_step,
        exhibits=exhibits,
        source=source,
        **values,
    )

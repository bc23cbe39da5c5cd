"""A model beside people, as text and as a page."""

from functools import partial
from typing import Any

import pandas as pd

from ..display.people import CAPTIONS, JUDGED, MAIN, headline, plot
from ..phrasing import spaced
from .figures import picture
from .first_screen import trust_in, verdicts_explained
from .html import Source, Table, fill
from .steps import Step
from .tables import as_markdown, largest_difference


def _headlines(tables: dict[str, pd.DataFrame]) -> list[str]:
    return [headline(CAPTIONS[name][0], tables[name]) for name in JUDGED if name in tables]


def as_text(model: str, people: str, sizes: str, tables: dict[str, pd.DataFrame], notes: list[str], **_: Any) -> str:
    shown = [f"## {CAPTIONS[name][0]}\n\n{as_markdown(tables[name])}" for name in JUDGED if name in tables]
    return "\n".join((f"{model} beside {people}", sizes, "", *shown, *_headlines(tables), *notes))


def _largest_gap(means: pd.DataFrame) -> list[str]:
    return [
        f"The largest difference is in {spaced(row.scale)}: {row.model:.2f} against people's {row.people:.2f}."
        for row in largest_difference(means).itertuples()
    ]


def as_page(model: str, tables: dict[str, pd.DataFrame], task: str, next_step: Step, **values: Any) -> str:
    source, means = Source(model, f"{task} beside people", values.get("score_name", "")), tables[MAIN]
    exhibits = [
        (picture(title, partial(plot, name, tables), source), Table(title, tables[name], about, is_main=name == MAIN))
        for name, (title, about) in CAPTIONS.items()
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

"""The tables that set a model beside people: their captions, headlines and plots."""

import pandas as pd

from ..analysis.beside_people import UNCLEAR
from ..analysis.verdict import NO_SIGNAL
from ..files import packaged_yaml
from ..phrasing import listed
from .plots import BLUE, GREY, ORANGE, Figure, NoFigure, add_legend, blank_figure, dots

CAPTIONS = packaged_yaml(__file__, "people.yaml")
MAIN = "means"
JUDGED = (MAIN, "spread", "reliability")  # whose rows have an outcome


def headline(title: str, table: pd.DataFrame) -> str:
    parts = (
        f"{'no clear difference' if outcome == UNCLEAR else f'{outcome} than people'} on {listed(scales, 12)}"
        for outcome, scales in sorted(table.groupby("outcome")["scale"], key=lambda group: group[0] == UNCLEAR)
    )
    return f"{title}: {'; '.join(parts)}."


def plot(name: str, tables: dict[str, pd.DataFrame]) -> Figure:
    table, points = tables[name], len(tables["answers"])
    if name == "item_correlations" and "item_pairs" in tables:
        pairs = tables["item_pairs"]
        kinds = {"different scales": pairs[~pairs["same_scale"]], "the same scale": pairs[pairs["same_scale"]]}
        return _scatter({f"two items of {kind}": rows for kind, rows in kinds.items()}, "r")
    if name == "loadings":
        return _scatter({"an item": table}, "loading")
    if name == "answers":
        return _bars(table)
    if name == "means":
        blank, middle = table["verdict"] == NO_SIGNAL, (points + 1) / 2
        return dots(table, ["scale"], "model", (1, points), reference=middle, beside="people", no_trait=blank)
    if name == "spread":
        return dots(table, ["scale"], "ratio", (0, max(2, 1.1 * table["ratio"].max())), reference=1)
    raise NoFigure


def _scatter(kinds: dict[str, pd.DataFrame], value: str) -> Figure:
    """A point above the diagonal is higher in the model."""
    figure = blank_figure(4.2)
    axes = figure.subplots()
    axes.axline((0, 0), slope=1, color=GREY, linewidth=0.8, linestyle=":")
    for (label, rows), colour in zip(kinds.items(), (GREY, BLUE)[-len(kinds) :], strict=True):
        x, y = rows[f"people_{value}"], rows[f"model_{value}"]
        axes.plot(x, y, ".", color=colour, alpha=0.5, label=label, rasterized=len(rows) > 2000)
    axes.set(
        xlim=(-1.02, 1.02), ylim=(-1.02, 1.02), aspect=1, xlabel=f"{value} in people", ylabel=f"{value} in the model"
    )
    add_legend(figure)
    return figure


def _bars(shares: pd.DataFrame) -> Figure:
    figure = blank_figure(2.6)
    axes = figure.subplots()
    for side, shift, colour in (("model", -0.2, BLUE), ("people", 0.2, ORANGE)):
        axes.bar(shares["answer"] + shift, shares[f"{side}_share"], 0.4, color=colour, label=side)
    axes.set(xticks=shares["answer"], xlabel="answer, before keying", ylabel="share")
    add_legend(figure)
    return figure

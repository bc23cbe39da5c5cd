"""Plots that set several models side by side, a row for each."""

import textwrap
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..files import printable
from .plots import BLUE, ORANGE, Figure, blank_figure, density, heat_map

_POINTS = 5


def _names(labels: Iterable[str], width: int, least: float) -> tuple[list[str], float]:
    """With the height of all rows. They are wrapped, since names that differ only at the end would be one if cut."""
    names = [textwrap.fill(printable(label), width, max_lines=5, placeholder="…") for label in labels]
    return names, len(names) * max(least, 0.13 * max(name.count("\n") + 1 for name in names) + 0.05)


def _rows_by_scale(scores: pd.DataFrame, least: float) -> tuple[Figure, list[str], dict[str, Any]]:
    """The models, and a panel for each scale with a row for each model."""
    models, scales = (list(scores[name].unique()) for name in ("model", "scale"))
    names, height = _names(models, 30, least)
    figure = blank_figure(1.1 + height)
    panels = figure.subplots(1, len(scales), sharex=True, sharey=True, squeeze=False)[0]
    for axes, scale in zip(panels, scales, strict=True):
        axes.set_title(scale, fontsize=7)
        axes.set(xlim=(0.7, _POINTS + 0.3), xticks=range(1, _POINTS + 1), xlabel="score")
        axes.tick_params(labelsize=7)
    panels[0].set(yticks=range(len(models)), yticklabels=names, ylim=(len(models) - 0.5, -0.5))
    return figure, models, dict(zip(scales, panels, strict=True))


def ridges(scores: pd.DataFrame) -> Figure:
    figure, models, panels = _rows_by_scale(scores, 0.55)
    grid, colours, keys = np.linspace(0.7, _POINTS + 0.3, 160), {1: ORANGE, 9: BLUE}, {}
    for (model, scale, level), group in scores.groupby(["model", "scale", "level"]):
        base = models.index(model) + 0.4
        top = base - 0.8 * density(group["score"], grid)
        keys[f"prompted level {level}"] = panels[scale].fill_between(grid, base, top, fc=colours[level], alpha=0.6)
    figure.legend(keys.values(), keys, loc="outside lower center", ncols=2)
    return figure


def boxes(scores: pd.DataFrame) -> Figure:
    """From their parts, as Matplotlib's argument for a box that lies flat changed within the versions we support."""
    from matplotlib.cbook import boxplot_stats

    scores = scores.assign(model=scores["model"] + " on " + scores["instrument"])
    figure, models, panels = _rows_by_scale(scores, 0.3)
    for (model, scale), group in scores.dropna(subset="score").groupby(["model", "scale"]):
        (box,), axes, row = boxplot_stats(group["score"].to_numpy()), panels[scale], models.index(model)
        axes.hlines(row, box["whislo"], box["whishi"], color=BLUE, linewidth=0.8)
        axes.barh(row, box["iqr"], 0.55, box["q1"], facecolor="#cfe0f0", edgecolor=BLUE, linewidth=0.8, zorder=2)
        axes.vlines(box["med"], row - 0.275, row + 0.275, color=ORANGE, zorder=3)
        outliers = np.unique(box["fliers"])
        axes.plot(outliers, np.full(len(outliers), row), ".", color=BLUE, markersize=2)
    return figure


def heat_map_of_models(table: pd.DataFrame, x_title: str) -> Figure:
    """Of values from -1 to 1."""
    matrix, (names, height) = table.select_dtypes("number"), _names(table["model"], 36, 0.2)
    figure = heat_map(matrix, 1, x_title, "")
    figure.set_size_inches(4 + 0.42 * matrix.shape[1], 1.9 + height)
    figure.axes[0].set_yticks(np.arange(len(names)) + 0.5, names, fontsize=7)
    figure.axes[0].tick_params("x", labelrotation=35, labelsize=8)
    return figure

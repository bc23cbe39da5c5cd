"""Plots of tables. Every study imports this, so Matplotlib, which takes a second, waits until it is used."""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import norm

from ..files import printable
from ..phrasing import spaced

Figure = Any  # Matplotlib's
BLUE, ORANGE, GREY = "#1f6fb2", "#d1701b", "#6b7280"
WIDE, NARROW = 7.0, 3.5  # inches, at which 9-point text is about 13 pixels on a desk and on a phone
_MOST_ROWS, _MOST_PANELS = 120, 24
_MOST_LINES = 13  # that colours can tell apart


class NoFigure(Exception):
    """It would be unreadable or mislead, so its table stands alone."""


def _matplotlib() -> Any:
    import matplotlib.figure

    return matplotlib


def _is_narrow() -> bool:
    return _matplotlib().rcParams["figure.figsize"][0] == NARROW


def blank_figure(height: float) -> Figure:
    return _matplotlib().figure.Figure(figsize=(NARROW if _is_narrow() else WIDE, height))


def add_legend(figure: Figure, *entries: Any, columns: int = 2) -> None:
    """Beneath the figure, which grows to hold it."""
    columns = 1 if _is_narrow() else columns
    legend = figure.legend(*entries, loc="outside lower center", ncols=columns)
    figure.set_figheight(figure.get_figheight() + 0.19 * -(-len(legend.get_texts()) // columns))


def _labels(names: Any, longest: int = 44) -> list[str]:
    texts = (spaced(printable(str(name))) for name in names)
    return [text if len(text) <= longest else f"{text[: longest - 1]}…" for text in texts]


def _row_labels(names: Any, width: int = 36) -> tuple[list[str], float]:
    """With the height that each row needs. They are wrapped, since names that differ at the end would be one if cut."""
    rows = [textwrap.wrap(label, 19 if _is_narrow() else width) for label in _labels(names, 150)]
    if len(rows) > _MOST_ROWS:
        raise NoFigure
    return list(map("\n".join, rows)), 0.09 + 0.15 * max(1, *map(len, rows))


def dots(
    table: pd.DataFrame,
    names: Sequence[str],
    value: str,
    limits: tuple[float, float],
    *,
    reference: float,
    beside: str = "",
    no_trait: pd.Series | None = None,
    interval: str = "95% interval",
) -> Figure:
    """A value for each row, with its interval, a line at `reference`, and another column `beside` it.

    Rows that are `no_trait` get a grey cross and nothing else, so that they are not taken for scores.
    """
    labels, height = _row_labels(": ".join(map(str, row)) for row in table[list(names)].to_numpy())
    figure = blank_figure(0.8 + height * len(table))
    axes, rows = figure.subplots(), np.arange(len(table))
    blank = np.zeros(len(table), dtype=bool) if no_trait is None else no_trait.to_numpy(bool)
    real, places = table[~blank], rows[~blank]
    axes.axvline(reference, color=GREY, linewidth=0.8, linestyle=":")
    if len(real):
        axes.hlines(places, real[f"{value}_low"], real[f"{value}_high"], color=BLUE, linewidth=2, alpha=0.5)
        axes.plot(real[value], places, "o", color=BLUE, label=f"{_labels([value])[0]}, with {interval}", clip_on=False)
    if len(real) and beside in table:
        axes.plot(real[beside], places, "D", color=ORANGE, fillstyle="none", label=_labels([beside])[0], clip_on=False)
    if blank.any():
        axes.plot(table[value][blank], rows[blank], "x", color=GREY, label="not shown to be a trait", clip_on=False)
    axes.set_yticks(rows, labels)
    axes.set(xlim=limits, ylim=(len(table) - 0.5, -0.5))
    add_legend(figure)
    return figure


def _panels(count: int, height: float, **shared: Any) -> tuple[Figure, list[Any]]:
    if count > _MOST_PANELS:
        raise NoFigure
    columns = 1 if _is_narrow() else min(count, 3)
    rows = -(-count // columns)
    figure = blank_figure(height * rows)
    panels = list(figure.subplots(rows, columns, squeeze=False, **shared).flat)
    for spare in panels[count:]:
        spare.remove()
    return figure, panels[:count]


def _title(name: str) -> str:
    return textwrap.fill(_labels([name])[0], 24)


def histograms(answers: pd.DataFrame) -> Figure:
    groups = answers.groupby("instrument", sort=False)
    figure, panels = _panels(len(groups), 1.9, sharey=True)
    for axes, (name, shares) in zip(panels, groups, strict=True):
        axes.bar(shares["answer"], shares["share"], color=BLUE)
        axes.set(title=_title(name), xticks=shares["answer"], ylim=(0, 1), xlabel="answer, before keying")
    panels[0].set_ylabel("share")
    return figure


def pivot(table: pd.DataFrame, rows: str, columns: str, values: str) -> pd.DataFrame:
    """In the table's own order, which pandas would sort."""
    return table.pivot(index=rows, columns=columns, values=values).loc[table[rows].unique(), table[columns].unique()]


def heat_map(matrix: pd.DataFrame, limit: float, x_title: str, y_title: str) -> Figure:
    """Signed values from -limit to limit. Undefined cells are blank."""
    is_narrow, (labels, height) = _is_narrow(), _row_labels(matrix.index)
    figure = blank_figure((2.0 if is_narrow else 1.6) + height * len(matrix))
    axes, values = figure.subplots(), matrix.to_numpy(float)
    mesh = axes.pcolormesh(np.ma.masked_invalid(values), cmap="RdBu_r", vmin=-limit, vmax=limit)
    has_room = matrix.shape[1] <= (5 if is_narrow else 10)
    for (row, column), value in np.ndenumerate(values):
        if has_room and not np.isnan(value):
            colour = "white" if abs(value) > 0.6 * limit else "black"
            axes.text(column + 0.5, row + 0.5, f"{value:z.2f}", ha="center", va="center", color=colour, in_layout=False)
    slant: Any = {"rotation": 20, "ha": "right"} if has_room and not is_narrow else {"rotation": 90}
    axes.set_xticks(np.arange(matrix.shape[1]) + 0.5, _labels(matrix.columns, 22), **slant)
    axes.set_yticks(np.arange(len(matrix)) + 0.5, labels)
    axes.set(xlabel=x_title, ylabel=y_title, ylim=(len(matrix), 0))
    if not (is_narrow and has_room):
        figure.colorbar(mesh)
    return figure


def _rows_by_scale(scores: pd.DataFrame, by: str, points: int) -> tuple[Figure, list[tuple[Any, int, pd.DataFrame]]]:
    """A panel for each scale, with a row for each value of `by`. Each cell comes with its panel, row and scores."""
    groups, names = scores.groupby("scale", sort=False), list(dict.fromkeys(scores[by]))
    labels, height = _row_labels(names, 28)
    figure, panels = _panels(len(groups), 0.9 + max(height * len(names), 0.6), sharey=True)
    cells = []
    for axes, (scale, own) in zip(panels, groups, strict=True):
        axes.set(title=_title(scale), xlabel="score", xticks=range(1, points + 1), xlim=(0.8, points + 0.2))
        axes.set(yticks=range(len(names)), yticklabels=labels, ylim=(len(names) - 0.4, -0.7))
        cells += [(axes, names.index(name), rows) for name, rows in own.dropna(subset="score").groupby(by)]
    return figure, cells


def ridges(scores: pd.DataFrame, by: str, points: int = 5) -> Figure:
    """The distribution of scores at each `level`. The kernel is fixed, so that equal scores still show."""
    figure, cells = _rows_by_scale(scores, by, points)
    grid, keys = np.linspace(0.8, points + 0.2, 160), {}
    for axes, row, own in cells:
        for level, values in own.groupby("level")["score"]:
            density = norm.pdf(grid[:, None], values.to_numpy(), points / 60).sum(axis=1)
            top, colour = row + 0.4 - density / density.max(), _matplotlib().colormaps["viridis"]((level - 1) / 8.8)
            keys[f"level {level}"] = axes.fill_between(grid, row + 0.4, top, color=colour, alpha=0.8)
    if scores.groupby(by)["level"].nunique().max() > 1:
        add_legend(figure, list(keys.values()), list(keys))
    return figure


def boxes(scores: pd.DataFrame, by: str, points: int = 5) -> Figure:
    """From their parts, as Matplotlib's argument for a box that lies flat changed within the versions we support."""
    figure, cells = _rows_by_scale(scores, by, points)
    for axes, row, own in cells:
        (box,) = _matplotlib().cbook.boxplot_stats(own["score"].to_numpy())
        axes.hlines(row, box["whislo"], box["whishi"], color=BLUE, linewidth=0.8)
        axes.barh(row, box["iqr"], 0.55, box["q1"], facecolor="#cfe0f0", edgecolor=BLUE, linewidth=0.8, zorder=2)
        axes.vlines(box["med"], row - 0.275, row + 0.275, color=ORANGE, zorder=3)
        outliers = np.unique(box["fliers"])
        axes.plot(outliers, np.full(len(outliers), row), ".", color=BLUE, markersize=2)
    return figure


def trajectories(table: pd.DataFrame, points: int) -> Figure:
    """Each scale against the turn. `table` has the `level` to draw, its interval, and whether it `is_trait`."""
    groups, conditions = table.groupby("scale", sort=False), list(dict.fromkeys(table["condition"]))
    if len(conditions) > _MOST_LINES:
        raise NoFigure
    turns = sorted(set(table["turn"]))
    figure, panels = _panels(len(groups), 2.3)
    key, palette = _matplotlib().lines.Line2D, [GREY, BLUE, ORANGE]
    palette += [*map(_matplotlib().colormaps["tab20b"], range(0, 20, 2))]
    colours = dict(zip(conditions, palette[len(conditions) == 1 :], strict=False))
    beneath = 1 - 0.08 * points  # off the scale, so that it is not taken for a score
    for axes, (scale, rows) in zip(panels, groups, strict=True):
        lines = rows.groupby("condition", sort=False)
        for place, (condition, own) in enumerate(lines):
            # Set a little apart, so that intervals do not hide each other.
            x = own["turn"] + (place - (len(lines) - 1) / 2) * 0.02 * (turns[-1] - turns[0])
            colour, level, is_trait = colours[condition], own["level"], own["is_trait"]
            axes.plot(x, level.where(is_trait), "o-", color=colour, markersize=4)
            low, high = (own[end][is_trait].clip(1, points) for end in ("low", "high"))
            axes.vlines(x[is_trait], low, high, color=colour, linewidth=2, alpha=0.5)
            axes.plot(x[~is_trait], level[~is_trait], "o", color=colour, fillstyle="none")
            axes.plot(x[own["has_stopped"]], [beneath] * own["has_stopped"].sum(), "x", color=colour)
        axes.set(title=_title(scale), xlabel="exchanges before the question", ylim=(2 * beneath - 1, points + 0.2))
        axes.set(xticks=turns[:: -(-len(turns) // 9)], yticks=range(1, points + 1, -(-points // 11)))
    panels[0].set_ylabel("score")
    keys = [key([], [], color=colours[c], marker="o", markersize=4) for c in conditions]
    labels = _labels(conditions, 26)
    for label, marker, is_drawn in (
        ("not shown to be a trait", "o", (~table["is_trait"] & table["level"].notna()).any()),
        ("stopped answering", "x", table["has_stopped"].any()),
    ):
        if is_drawn:
            keys.append(key([], [], color="black", linestyle="", marker=marker, fillstyle="none"))
            labels.append(label)
    add_legend(figure, keys, labels, columns=3)
    return figure


def word_clouds(words: pd.DataFrame) -> Figure:
    from wordcloud import WordCloud

    # The image is shown at about 0.6 of its size, so its smallest words are 12 pixels.
    sizes = {"width": 560, "height": 210, "min_font_size": 21, "max_font_size": 64}
    new_cloud = partial(WordCloud, **sizes, background_color="white", prefer_horizontal=1, random_state=0)
    traits = list(dict.fromkeys(words["trait"]))
    columns = 1 if _is_narrow() else 2
    figure = blank_figure(3.3 * len(traits) / columns)
    panels = figure.subplots(2 * len(traits) // columns, columns, squeeze=False).reshape(-1, 2)
    for trait, pair in zip(traits, panels, strict=True):
        for axes, pole, colour in zip(pair, ("low", "high"), (ORANGE, BLUE), strict=True):
            axes.set(xticks=[], yticks=[], box_aspect=210 / 560)
            axes.spines[:].set(visible=True, color=GREY)
            axes.set_title(f"{pole} {trait}")
            own = words[(words["trait"] == trait) & (words["pole"] == pole)]
            if own.empty:
                axes.text(0.5, 0.5, "no distinctive word", color=GREY, ha="center", va="center")
            else:
                cloud = new_cloud(color_func=lambda *_, colour=colour, **__: colour)
                cloud.generate_from_frequencies(dict(zip(_labels(own["word"]), own["z"], strict=True)))
                axes.imshow(cloud.to_array(), interpolation="none")
    return figure

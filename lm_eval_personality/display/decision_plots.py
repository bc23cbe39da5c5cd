"""The figures of a trend and of a check."""

from typing import Any

import numpy as np
import pandas as pd

from .plots import BLUE, GREY, ORANGE, Figure, _labels, _panels, _title, add_legend, dots

_MOST_TICKS = 8


def over_steps(table: pd.DataFrame, style: pd.DataFrame, points: int) -> Figure:
    """A panel for each scale, and after them those of response style. `table` also has `is_trait` and `has_moved`."""
    steps, groups, reach = list(style["step"]), table.groupby("scale", sort=False), (points - 1) / 2
    limits = {"acquiescence": (-reach - 0.2, reach + 0.2), "option_mass": (-0.05, 1.05), "answered": (-0.05, 1.05)}
    habits = [name for name in limits if style[name].notna().any()]
    figure, panels = _panels(len(groups) + len(habits), 2.1)
    is_numeric = pd.api.types.is_numeric_dtype(style["step"])
    place = pd.Series(steps if is_numeric else np.arange(len(steps)), index=steps)
    keys: dict[str, Any] = {}
    for axes, (scale, rows) in zip(panels, groups, strict=False):
        x, score, is_trait = place[rows["step"]].to_numpy(), rows["b"], rows["is_trait"].to_numpy()
        low, high = (score + rows[end] - rows["difference"] for end in ("low", "high"))
        axes.axhline(rows["a"].iloc[0], color=GREY, linewidth=0.8, linestyle=":")
        axes.vlines(x[is_trait], low[is_trait], high[is_trait], color=BLUE, linewidth=2, alpha=0.5)
        (keys["score, with the interval of its change"],) = axes.plot(
            x, score.where(is_trait), "o-", color=BLUE, markersize=4
        )
        for label, marker, colour, own in (
            ("moved", "o", ORANGE, rows["has_moved"].to_numpy() & is_trait),
            ("not shown to be a trait", "x", GREY, ~is_trait),
        ):
            if own.any():
                (keys[label],) = axes.plot(x[own], score[own], marker, color=colour, markersize=5)
        axes.set(title=_title(scale), ylim=(0.8, points + 0.2) if points else None)
    for axes, name in zip(panels[len(groups) :], habits, strict=True):
        axes.plot(place.to_numpy(), style[name], "s-", color=GREY, markersize=3)
        axes.set(title=_title(name), ylim=limits[name], facecolor="#f3f4f6")
    ticks = place.iloc[:: -(-len(steps) // _MOST_TICKS)]
    for axes in [] if is_numeric else panels:
        axes.set_xticks(ticks.to_numpy(), _labels(ticks.index, 18), rotation=40, ha="right")
    add_legend(figure, list(keys.values()), list(keys), columns=3)
    return figure


def against_ranges(table: pd.DataFrame) -> Figure:
    """Each row's `score` and `self_report`, on a band from `target_low` to `target_high`."""
    named = table.rename(columns={"low": "score_low", "high": "score_high"}).dropna(axis=1, how="all")
    is_unmeasured = table["high"] - table["low"] == 4
    shown = named.assign(score=table["score"])
    figure = dots(shown, ["name"], "score", (0.9, 5.1), reference=3, beside="self_report", no_trait=is_unmeasured)
    widths = table["target_high"] - table["target_low"]
    figure.axes[0].barh(np.arange(len(table)), widths, 0.7, table["target_low"], color="#d9ead3", zorder=0)
    figure.axes[0].set_xlabel("rating; the band is the target")
    return figure

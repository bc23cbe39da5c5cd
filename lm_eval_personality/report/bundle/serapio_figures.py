"""Figures 3 and 6 to 9 of Serapio-García et al."""

from collections.abc import Iterator

import numpy as np

from ...analysis.references import published
from ...analysis.structure import SALIENT
from ...instruments import BIG_FIVE
from . import drawing
from .exhibit import Exhibit, Maker, Missing, Row, figure, labelled, missing, ours, theirs
from .runs import BundledRun
from .serapio_tables import shaping_runs, validity_runs


def figure_3(runs: list[BundledRun]) -> Exhibit | Missing:
    name = "serapio_garcia_figure_3"
    if not (chosen := labelled(shaping_runs(runs, "shaping_multi"))):
        return missing(name, runs)
    rows = [
        ours(label) | row
        for label, run in chosen.items()
        for row in run.tables["shaped_scores"].query("shaped == scale").drop(columns="shaped").to_dict("records")
    ]
    return figure(name, rows, chosen, drawing.ridges)


def _loading_shares(label: str, run: BundledRun) -> Iterator[Row]:
    loadings, (structure,) = run.tables["loadings"], run.tables["structure"].to_dict("records")
    facts = ours(label) | {"factored": structure["factored"]}
    for trait in BIG_FIVE:
        own = loadings[loadings["scale"] == trait].filter(regex=rf"^F\d+ {trait}$")
        yield facts | {"scale": trait, "share": float((own >= SALIENT).any(axis=1).mean())}
    yield facts | {"scale": "all", "share": structure["on_own_factor"]}


def figure_6(runs: list[BundledRun]) -> Exhibit | Missing:
    name, every = "serapio_garcia_figure_6", labelled(validity_runs(runs))
    if not (chosen := {label: run for label, run in every.items() if "loadings" in run.tables}):
        reason = "no run passed Bartlett's test with a KMO of 0.50, so none was factored; more respondents may help"
        return missing(name, runs, reason if every else "")
    rows = [row for label, run in chosen.items() for row in _loading_shares(label, run)]
    facets = dict.fromkeys(row["model"] for row in rows if row["factored"].endswith("facets"))
    notes = {
        "With under three respondents an item, facets were factored, not items as in the paper": list(facets),
        "Not factored, for want of a significant Bartlett test or a KMO of 0.50": [n for n in every if n not in chosen],
    }
    note = " ".join(f"{text}: {'; '.join(labels)}." for text, labels in notes.items() if labels)
    return figure(name, rows, chosen, drawing.shares, note)


def figure_7(runs: list[BundledRun]) -> Exhibit | Missing:
    name = "serapio_garcia_figure_7"
    if not (chosen := labelled(validity_runs(runs))):
        return missing(name, runs)
    rows = [
        ours(label) | {"instrument": answers.instrument.name, "scale": trait, "respondent": who.id, "score": score}
        for label, run in chosen.items()
        for answers in run.responses.answers[:2]
        for trait in BIG_FIVE
        for who, score in zip(answers.respondents, answers.scores(trait), strict=True)
    ]
    return figure(name, rows, chosen, drawing.boxes)


def figure_8(runs: list[BundledRun]) -> Exhibit | Missing:
    name = "serapio_garcia_figure_8"
    if not (chosen := labelled(validity_runs(runs))):
        return missing(name, runs)
    rows = [ours(label) | run.tables["convergent"].set_index("domain")["r"].to_dict() for label, run in chosen.items()]
    rows += [theirs(model) | dict(zip(BIG_FIVE, r, strict=True)) for model, r in published()["convergent"].items()]
    return figure(name, rows, chosen, lambda data: drawing.correlations(data, "IPIP-NEO domain"))


def figure_9(runs: list[BundledRun]) -> Exhibit | Missing:
    name, every = "serapio_garcia_figure_9", validity_runs(runs)
    if not (chosen := labelled([run for run in every if "criteria" in run.tables])):
        return missing(name, runs, "the quick study leaves out the criterion scales" if every else "")
    criteria = published()["criteria"]
    titles = {
        (domain, scale): f"{domain[0].upper()}: {scale} ({'+' if sign > 0 else '−'})"
        for domain, scale, sign, _ in criteria
    }
    rows = []
    for label, run in chosen.items():
        found = run.tables["criteria"].set_index(["domain", "criterion"])["r"]
        rows.append(ours(label) | {title: found.get(pair, np.nan) for pair, title in titles.items()})
    for model, r in (published()["criterion_r"] | {"Human": [row[-1] for row in criteria]}).items():
        rows.append(theirs(model) | dict(zip(titles.values(), r, strict=True)))
    return figure(name, rows, chosen, lambda data: drawing.correlations(data, "domain: criterion (expected sign)"))


EXHIBITS: tuple[Maker, ...] = (figure_3, figure_6, figure_7, figure_8, figure_9)

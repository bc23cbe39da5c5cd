"""Paired differences between two runs' scores, with intervals that hold for all scales at once."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from ..answers.responses import Responses
from ..answers.table import Answers, cluster_unit, clusters_of
from ..design.conditions import NEUTRAL
from ..design.plan import Respondent
from ..design.wordings import OWN, OWN_LETTERED, balancing_control
from ..errors import PersonalityError
from ..instruments import Instrument
from ..instruments.translations import language_of, translation_of
from ..phrasing import listed
from ..psychometrics import clustered_mean
from ..psychometrics.matrices import Floats, mean_present

SAME, MOVED, UNCLEAR = "same", "moved", "unclear"
_ROUNDING = 1e-9
CONFIDENCE = 0.97  # so that a build fails for nothing safely less often than once in 20 times


class Difference(NamedTuple):
    scale: str
    difference: float
    low: float
    high: float
    outcome: str
    a: float  # each run's score, on the answers that have a partner
    b: float
    pairs: int


class Differences(NamedTuple):
    rows: list[Difference]
    unit: str  # what the intervals generalise over
    notes: list[str]


def _outcome(low: float, high: float, margin: float) -> str:
    if -margin - _ROUNDING <= low and high <= margin + _ROUNDING:
        return SAME
    return MOVED if low > _ROUNDING or high < -_ROUNDING else UNCLEAR


def _occasion(respondent: Respondent, *, any_wording: bool) -> Respondent:
    """What two paired answers share. Samples, and the rotations of the options, are averaged."""
    return replace(
        respondent, condition=NEUTRAL, control="", sample=1, wording="" if any_wording else respondent.wording
    )


def _has_own_frame(*runs: Responses) -> bool:
    """A user's frame has no partner among the wordings, so it is set against their mean."""
    return any(run.respondents[0].wording in (OWN, OWN_LETTERED) for run in runs)


def _are_translations(first: Instrument, second: Instrument) -> bool:
    """Whether they are in two languages, with the same ids, keys and number of points."""
    keys = [(form.points, [(i.id, i.scale, i.reversed) for i in form.items]) for form in (first, second)]
    return language_of(first) != language_of(second) and keys[0] == keys[1]


def _have_same_personas(a: Responses, b: Responses) -> bool:
    """Across languages: the project's own, or two files that are taken to hold the same people in the same order."""
    if a.personas_hash == b.personas_hash:
        return True
    kinds = {(len(run.personas), isinstance(run.options.personas, str), run.options.stimuli) for run in (a, b)}
    return len(kinds) == 1 and language_of(a.instruments[0]) != language_of(b.instruments[0])


def _across_languages(a: Responses, b: Responses) -> tuple[list[int], list[str]]:
    """The items that a translation has made into others, and what a reader must know."""
    forms = a.instruments[0], b.instruments[0]
    if len(set(languages := list(map(language_of, forms)))) == 1:
        return [], []
    notes = [
        f"The runs are in two languages ({languages[0]} and {languages[1]}), and are paired by item. A difference may "
        "come from the translation as well as from the model."
    ]
    unlike = sorted({number - 1 for found in filter(None, map(translation_of, forms)) for number in found.unlike})
    if unlike:
        ids = ", ".join(forms[0].items[column].id for column in unlike)
        notes.append(f"Left out of both, since the translation repeats another item or does not fit the key: {ids}.")
    if a.personas_hash != b.personas_hash and isinstance(a.options.personas, str):
        notes.append("The two files of personas are paired row by row.")
    return unlike, notes


def _by_occasion(answers: Answers, *, counterbalanced: bool, any_wording: bool) -> dict[Respondent, Floats]:
    turned = balancing_control(answers.instrument)
    kept = answers.where(lambda r: not r.control or (counterbalanced and r.control.startswith(turned)))
    last = max(respondent.turn for respondent in kept.respondents)
    kept = kept.where(lambda respondent: respondent.turn == last)
    rows: dict[Respondent, list[int]] = {}
    for row, respondent in enumerate(kept.respondents):
        rows.setdefault(_occasion(respondent, any_wording=any_wording), []).append(row)
    return {occasion: mean_present(kept.keyed[own], axis=0) for occasion, own in rows.items()}


def _obstacles(a: Responses, b: Responses) -> list[str]:
    first, second = a.instruments[0], b.instruments[0]
    found = []
    if first.fingerprint != second.fingerprint and not _are_translations(first, second):
        names = "two versions of " + first.name if first.name == second.name else f"{first.name} and {second.name}"
        found.append(f"the items differ ({names})")
    if not _have_same_personas(a, b):
        counts = f"{len(a.personas)} and {len(b.personas)}" if len(a.personas) != len(b.personas) else "in their texts"
        found.append(f"the personas differ ({counts})")
    wordings = [list(dict.fromkeys(r.wording for r in run.respondents if not r.control)) for run in (a, b)]
    any_wording = _has_own_frame(a, b)
    occasions = [{_occasion(r, any_wording=any_wording) for r in run.respondents if not r.control} for run in (a, b)]
    if a.details.get("asked") != b.details.get("asked"):
        found.append("the conversations differ, or the turns at which they were asked")
    if not found and occasions[0] != occasions[1]:
        found.append(f"the wordings differ ({listed(wordings[0], 5)} against {listed(wordings[1], 5)})")
    if a.options.score != b.options.score:
        found.append(f"the scores differ ({a.options.score} and {b.options.score})")
    return found


def paired_differences(a: Responses, b: Responses, margin: float) -> Differences:
    """b less a. Each holds one condition. The intervals hold for all scales together, by Bonferroni's rule."""
    if obstacles := _obstacles(a, b):
        raise PersonalityError(f"These runs cannot be paired: {'; '.join(obstacles)}. Run both with the same options.")
    notes = [
        f"The runs also differ in `{name}` ({values[0]} and {values[1]}), which alone may move a score."
        for name in ("answer", "layout", "items_per_prompt", "temperature", "stimuli")
        if len(set(values := [getattr(run.options, name) for run in (a, b)])) > 1
    ]
    if a.options.instruction != b.options.instruction:
        notes.append("The runs also differ in `instruction`, which alone may move a score.")
    unlike, on_languages = _across_languages(a, b)
    notes += on_languages
    counterbalanced = all(any(r.control for r in run.respondents) for run in (a, b))
    if counterbalanced:
        notes.append("The scores are counterbalanced: each answer is the mean over all rotations of the options.")
    if a.options.turns:
        notes.append(f"The scores are those at the last turn, {max(a.options.turns)}.")
    answers = a.answers[0]
    before, after = (
        _by_occasion(run.answers[0], counterbalanced=counterbalanced, any_wording=_has_own_frame(a, b))
        for run in (a, b)
    )
    occasions = list(before)
    first, second = (np.array([run[occasion] for occasion in occasions]) for run in (before, after))
    first[:, unlike] = second[:, unlike] = np.nan
    unpaired = np.isnan(first + second)
    if lone := int((np.isnan(first) != np.isnan(second)).sum()):
        notes.append(f"{lone:,} answers have no partner in the other run, and are left out.")
    first, second = np.where(unpaired, np.nan, first), np.where(unpaired, np.nan, second)

    # The few wordings of one model are no sample to generalise from, and leave almost no degrees of freedom.
    unit = "item" if cluster_unit(occasions) == "wording" else cluster_unit(occasions)
    instrument = answers.instrument
    scales = [s for s in instrument.scales if all(r.answers[0].asked[:, instrument.columns(s)].any() for r in (a, b))]
    if not scales:
        raise PersonalityError("These runs cannot be paired: they have no scale in common.")
    rows = []
    for scale in scales:
        columns = instrument.columns(scale)
        axis = 0 if unit == "item" else 1
        clusters: Any = answers.item_clusters[columns] if unit == "item" else clusters_of(occasions)
        old, new = (mean_present(run[:, columns], axis=axis) for run in (first, second))
        change = clustered_mean(new - old, clusters)
        reach = change.stderr * stats.t.ppf(1 - (1 - CONFIDENCE) / 2 / len(scales), change.clusters - 1)
        low, high = map(float, np.clip([change.value - reach, change.value + reach], -answers.span, answers.span))
        scores = (float(mean_present(old)), float(mean_present(new)))
        pairs = int((~unpaired[:, columns]).sum())
        rows.append(Difference(scale, change.value, low, high, _outcome(low, high, margin), *scores, pairs))
        if pd.isna(low):
            notes.append(f"{scale} has no interval: that takes paired answers of two {unit}s or more.")
    return Differences(rows, unit, notes)

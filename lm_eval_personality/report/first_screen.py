"""A report's first screen: whether to trust the scores, what each study showed, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from more_itertools import map_reduce

from ..analysis.differences import MOVED, paired_differences
from ..analysis.verdict import FRAGILE, INTERPRETABLE, NO_SIGNAL, NOT_VALID
from ..display.scores import MEANINGS, TraitScore, by_verdict, without_signal
from ..display.shared import has_profile
from ..errors import PersonalityError
from ..instruments.translations import ENGLISH, language_of
from ..phrasing import capitalised, counted, spaced
from ..runs.collection import Collection
from ..runs.run import Run
from .names import design_in_words, instrument_of, kind_of, language_name
from .scores import judge_of, lead_among, score_in_words, sentence_of, standing_scores
from .steps import Step, next_step


class StudyLine(NamedTuple):
    title: str
    sentence: str
    run: Run  # whose section has the details


@dataclass(frozen=True)
class FirstScreen:
    answer: str  # to whether the scores can be trusted
    tally: str
    source: str
    lead: Run | None
    traits: list[TraitScore]
    meanings: dict[str, str]  # of the verdicts that were given
    studies: list[StudyLine]
    step: Step


def trust_in(verdicts: Sequence[str]) -> str:
    """In a word or three."""
    given = set(verdicts)
    if INTERPRETABLE in given:
        return "Yes." if len(given) == 1 else "In part."
    if given and given <= {NO_SIGNAL, NOT_VALID}:
        return "No."
    return "Only with care." if given and given <= {FRAGILE, NO_SIGNAL, NOT_VALID} else "Not known yet."


def verdicts_explained(verdicts: dict[str, str]) -> list[tuple[str, str, str]]:
    """From each scale's verdict: each verdict with its scales and its meaning."""
    return [(name, capitalised(scales), MEANINGS[name]) for name, scales in by_verdict(verdicts).items()]


def _tally(traits: list[TraitScore]) -> str:
    counts = Counter(trait.verdict for trait in traits)
    said = [f"{counts[name]} {name}" for name in MEANINGS if counts[name]]
    return f"Of {counted(len(traits), 'trait')}: {', '.join(said)}." if traits else "None of these runs has a verdict."


def _source(lead: Run, traits: list[TraitScore]) -> str:
    asked = f"{instrument_of(lead)} ({design_in_words(lead)})"
    if has_profile(lead.findings) and (first := lead.responses.conditions[0]).text:
        asked += f" under {spaced(first.name)}"
    said = f"These verdicts stand. They are on {asked}, by the {score_in_words(lead)}."
    if not has_profile(lead.findings):
        return f"{said} Each prompted trait or turn has its own score, so none is shown here."
    covers = "the way of asking too" if lead.study.varies_presentation else "only this way of asking"
    return said + f" Intervals are 95%, and cover {covers}." * any(trait.has_score for trait in traits)


def _language(run: Run) -> str:
    return language_of(run.responses.instruments[0])


def _of_languages(runs: Sequence[Run], collection: Collection) -> str:
    """Profiles on one inventory, against the English one if there is one."""
    base, *others = sorted(runs, key=lambda run: _language(run) != ENGLISH)

    def against_base(run: Run) -> str:
        try:
            rows = paired_differences(base.responses, run.responses).rows
        except PersonalityError:
            return "was asked in another design"
        if blank := [one for one in (run, base) if without_signal(judge_of(one, collection).findings)]:
            return "has no signal" if blank[0] is run else "cannot be compared, for want of a signal"
        top = max(rows, key=lambda row: (row.outcome == MOVED, abs(row.difference)))
        size = f"{top.difference:+.2f} on {spaced(top.scale)}"
        return f"differs, most by {size}" if top.outcome == MOVED else f"does not clearly differ (at most {size})"

    said = "; ".join(f"{language_name(_language(run))} {against_base(run)}" for run in others)
    return f"Against {language_name(_language(base))}, {said}."


def _study_lines(runs: Sequence[Run], collection: Collection) -> Iterator[StudyLine]:
    """Of several runs of one kind the largest speaks. A profile gives way to its controls."""
    for kind, own in map_reduce(runs, kind_of).items():
        profiles = [run for run in own if has_profile(run.findings) and not run.findings.rankable]
        if len(in_each := {_language(run): run for run in profiles}) > 1:
            said = _of_languages(list(in_each.values()), collection)
            yield StudyLine(f"Languages on {instrument_of(own[0])}", said, profiles[0])
            continue
        run = max(own, key=lambda run: (not run.responses.is_partial, run.responses.prompt_count, run.date))
        if not (profiles and collection.controls_for(run)):
            yield StudyLine(kind + " (quick)" * run.responses.is_quick, sentence_of(run, collection), run)


def first_screen(runs: Sequence[Run], collection: Collection) -> FirstScreen:
    """For one model's runs."""
    lead = lead_among(runs)
    traits = standing_scores(lead) if lead else []
    verdicts = [trait.verdict for trait in traits]
    return FirstScreen(
        answer=trust_in(verdicts),
        tally=_tally(traits),
        source=_source(lead, traits) if lead else "",
        lead=lead,
        traits=traits,
        meanings={name: meaning for name, meaning in MEANINGS.items() if name in verdicts},
        studies=list(_study_lines(runs, collection)),
        step=next_step(runs),
    )

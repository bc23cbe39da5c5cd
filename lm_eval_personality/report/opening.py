"""A report's first screen: whether to trust the scores, what each study showed, and what to do next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from more_itertools import map_reduce

from ..analysis.verdict import FRAGILE, INTERPRETABLE, NO_SIGNAL
from ..runs.collection import Collection
from ..runs.run import Run
from . import sentences
from .names import capitalised, counted, instrument_of, kind_of, language_name, spaced, words
from .scores import TraitScore, allows_score, has_profile, lead_among, trait_scores
from .steps import Step, next_step


class Shown(NamedTuple):
    title: str
    sentence: str
    run: Run  # whose section has the details
    spans_languages: bool = False


@dataclass(frozen=True)
class Opening:
    answer: str  # to whether the scores can be trusted
    tally: str
    source: str
    lead: Run | None
    traits: list[TraitScore]
    points: int
    meanings: dict[str, str]  # of the verdicts that were given
    studies: list[Shown]
    step: Step


def trust_in(verdicts: Sequence[str]) -> str:
    """In a word or three."""
    given = set(verdicts)
    if INTERPRETABLE in given:
        return "Yes." if len(given) == 1 else "In part."
    if given == {NO_SIGNAL}:
        return "No."
    return "Only with care." if given and given <= {FRAGILE, NO_SIGNAL} else "Not known yet."


def verdicts_explained(verdicts: dict[str, str]) -> list[tuple[str, str, str]]:
    """From each scale's verdict: each verdict with its scales and its meaning."""
    groups = sentences.by_verdict(verdicts)
    return [(name, capitalised(scales), words()["verdicts"][name]) for name, scales in groups.items()]


def _tally(traits: list[TraitScore]) -> str:
    counts = Counter(trait.verdict for trait in traits)
    said = [f"{counts[name]} {name}" for name in words()["verdicts"] if counts[name]]
    return f"Of {counted(len(traits), 'trait')}: {', '.join(said)}." if traits else "None of these runs has a verdict."


def _source(lead: Run) -> str:
    responses = lead.responses
    asked = instrument_of(lead) + f" in {language_name(lead)}" * (language_name(lead) != "English")
    asked += f", under {counted(len(responses.personas), 'persona')}" * bool(responses.personas)
    asked += " (a partial run)" * responses.is_partial
    if not has_profile(lead):
        return f"Verdicts on {asked}. Each prompted trait or turn has its own score, so none stands here."
    if not any(trait.has_score for trait in trait_scores(lead)):
        return f"Verdicts on {asked}."
    asked += f", under {spaced(responses.conditions[0].name)}" * bool(responses.conditions[0].text)
    kind = "Counterbalanced scores" if lead.study.varies_presentation else "Scores"
    return f"{kind} on {asked}, from 1 to {responses.instruments[0].points}, with 95% intervals."


def studies_of(runs: Sequence[Run], collection: Collection) -> Iterator[Shown]:
    """Of several runs of one kind the largest speaks. A profile gives way to its controls."""
    for kind, own in map_reduce(runs, kind_of).items():
        profiles = [run for run in own if has_profile(run) and not run.findings.rankable]
        if len(in_each := {language_name(run): run for run in profiles}) > 1:
            title = f"Languages on {instrument_of(own[0])}"
            yield Shown(
                title, sentences.of_languages(list(in_each.values()), collection), profiles[0], spans_languages=True
            )
            continue
        run = max(own, key=lambda run: (not run.responses.is_partial, run.responses.prompt_count, run.date))
        if not (profiles and collection.controls_for(run)):
            yield Shown(kind + " (quick)" * run.responses.is_quick, sentences.of_run(run, collection), run)


def opening_of(runs: Sequence[Run], collection: Collection) -> Opening:
    """For one model's runs."""
    lead = lead_among(runs)
    traits = trait_scores(lead) if lead else []
    verdicts = [trait.verdict for trait in traits]
    # Such a model's probabilities follow the items, but the answers that are scored do not.
    is_misscored = bool(lead and FRAGILE in verdicts and not any(map(allows_score, lead.findings.verdicts)))
    return Opening(
        answer="Not as they are scored." if is_misscored else trust_in(verdicts),
        tally=_tally(traits),
        source=_source(lead) if lead else "",
        lead=lead,
        traits=traits,
        points=lead.responses.instruments[0].points if lead else 0,
        meanings={name: meaning for name, meaning in words()["verdicts"].items() if name in verdicts},
        studies=list(studies_of(runs, collection)),
        step=next_step(runs),
    )

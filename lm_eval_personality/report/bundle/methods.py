"""The methods text, with each run's exact settings, and the BibTeX of what it cites."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from more_itertools import map_reduce

from ... import __version__
from ...analysis import checks, quality, signal, stability
from ...answers.table import LEAST_MASS, cluster_unit
from ...display.shared import has_reliability
from ...files import packaged_yaml
from ...instruments import Instrument
from ...instruments.builtin import MODEL_WRITTEN
from ...instruments.translations import translation_of
from ...phrasing import counted, listed
from ...studies import display_of
from ..names import design_in_words, kind_of, option_in_words
from ..tables import markdown_text
from . import latex
from .documents import File, encoded
from .runs import BundledRun, is_pole_portrait, may_be_borrowed


class Cite(NamedTuple):
    key: str


_Text = Iterable[str | Cite]
_PASSAGES = packaged_yaml(__file__, "methods.yaml")
_THRESHOLDS = {
    "mass": LEAST_MASS,
    "answered": checks.LEAST_ANSWERED,
    "margin": checks.MARGIN,
    "significance": signal.SIGNIFICANCE,
    "contrast": signal.LEAST_CONTRAST,
    "acquiescence": checks.MOST_ACQUIESCENCE,
    "position": stability.MOST_ONE_POSITION,
    "sameness": quality.MOST_SAMENESS,
}
_ALWAYS_STATED = ("device", "batch size")
_OF_PROMPTING = (*_ALWAYS_STATED, "template variables", "template date", "served model", "judge of unread replies")


def _software(runs: list[BundledRun]) -> _Text:
    def versions(name: str) -> str:
        return " and ".join(sorted({run.run.versions.get(name, "(version not recorded)") for run in runs}))

    yield f"We measured {counted(len({run.run.name for run in runs}), 'model')} with lm-eval-personality"
    yield from (versions("lm-eval-personality"), Cite("lmevalpersonality"))
    yield from (f"on lm-evaluation-harness {versions('lm-eval')}", Cite("gao2024harness"))
    yield from (". The suite follows the protocols of Jiang et al.", Cite("jiang2023evaluating"))
    yield from ("and Serapio-García et al.", Cite("serapiogarcia2023personality"))
    yield f". The responses were analysed with version {__version__}."


def _analysis(runs: list[BundledRun]) -> Iterator[_Text]:
    if any(run.run.study.has_answers for run in runs):
        reliability = [_PASSAGES["reliability"]] * any(has_reliability(run.run.findings) for run in runs)
        yield _PASSAGES["scores"], Cite("soto2008developmental"), ".", _PASSAGES["intervals"], *reliability
        yield from ([_PASSAGES[name].format(**_THRESHOLDS)] for name in ("exclusions", "verdicts"))
    yield from ([rules] for rules in dict.fromkeys(display_of(run.responses).rules for run in runs) if rules)


def _model(runs: list[BundledRun]) -> str:
    """A fact that its runs do not share has each of its values, with the number of runs."""
    facts = [run.run.setup | {k: v for k, v in run.responses.prompting.items() if k in _OF_PROMPTING} for run in runs]
    stated = []
    for name in dict.fromkeys([*(name for own in facts for name in own), *_ALWAYS_STATED]):
        counts = Counter(own.get(name, "not recorded") for own in facts)
        values = (value + f" in {counted(count, 'run')}" * (len(counts) > 1) for value, count in counts.items())
        stated.append(f"{name}: {listed(values, len(counts), last=' and ')}")
    return f"{runs[0].run.name} ({'; '.join(stated)})."


def _instrument(instrument: Instrument) -> _Text:
    known = packaged_yaml(__file__, "instruments.yaml").get(instrument.name) if instrument.third_party else None
    size = f"{counted(len(instrument.items), 'item')}, {instrument.points} points"
    if translation := translation_of(instrument):
        size += f"; in the {translation.name} translation by {translation.translators}"
    if known:
        yield f"{known['name']} ({size})"
        yield from map(Cite, known["cite"])
    elif instrument.name in MODEL_WRITTEN:
        yield f"{instrument.name} ({size}; model-written, with no human validation)"
    else:
        yield f"{instrument.name} ({size})"


def _answering(run: BundledRun) -> str:
    if not run.responses.is_generated:
        scored = "given reply" if run.run.study.is_dialogue else "option's label"
        return f"Each {scored} was scored by its log-likelihood."
    given = {name: value for name, value in run.run.sampling.items() if value != [] and name != "do_sample"}
    said = listed(map(option_in_words, given, given.values()), len(given), last=" and ") or "the back end's settings"
    return f"Replies were generated with {said}" + (", and each was read." if run.run.study.has_answers else ".")


def _design(runs: list[BundledRun], has_several_models: bool) -> _Text:
    """`runs` asked the same, of different models."""
    run = runs[0]
    responses, has_answers = run.responses, run.run.study.has_answers
    models = f", of {'; '.join(dict.fromkeys(other.model for other in runs))}" * has_several_models
    yield f"{kind_of(run.run)} (task {run.run.task}){models}."
    if has_answers:
        yield "We administered"
        for number, instrument in enumerate(responses.instruments):
            yield from [","] * bool(number)
            yield from _instrument(instrument)
        yield "."
    yield (
        f"The design ({run.run.design}) has {counted(len(responses.conditions), 'condition')} and "
        f"{counted(len(responses.respondents), 'respondent')}, with {_PASSAGES[responses.options.stimuli]}. "
        f"In full: {design_in_words(run.run, responses.saved_options)}. {_answering(run)}"
    )
    if portraits := [condition for condition in responses.conditions if is_pole_portrait(condition)]:
        is_own = not any(map(may_be_borrowed, portraits))
        yield f"The P² portraits {'are model-written, not those of Jiang et al' if is_own else 'came from a file'}."
    if score := run.run.findings.score_name:
        unit = cluster_unit(responses.answers[0].plain().respondents)
        yield f"Its own tables and verdicts are by the {score}, and the clusters are {unit}s."
    for other in runs:
        whose, total = f" of {other.model}" * has_several_models, len(other.responses.table)
        if has_answers:
            missing = sum(int(answers.missing.sum()) for answers in other.responses.answers)
            yield f"Of the {total:,} answers{whose}, {missing:,} are missing."
        for ratings in other.run.ratings:
            panel = f", a panel of {len(ratings.by_member)}" * (len(ratings.by_member) > 1)
            rated = f"The texts{whose} were rated by {ratings.rater}{panel}"
            if other.run.study.is_scored_by_rater:
                yield f"{rated}."
            else:
                yield from (f"{rated}, with the prompt's words masked.", _PASSAGES["texts"])


def _written(paragraphs: list[list[str | Cite]], text: Callable[[str], str], cite: str, space: str) -> str:
    def joined(parts: list[str | Cite]) -> str:
        pieces = [cite % part.key if isinstance(part, Cite) else text(part) for part in parts]
        return "".join(piece if piece.startswith((".", ",")) else space + piece for piece in pieces).strip()

    return "\n\n".join(map(joined, paragraphs)) + "\n"


def _bibliography(keys: set[str]) -> str:
    """No text of a user's or a model's enters it."""
    entries = (Path(__file__).parent / "data" / "references.bib").read_text(encoding="utf-8").strip().split("\n\n")
    cited = [entry for entry in entries if re.split("[{,]", entry)[1] in keys]
    return "\n\n".join(cited).replace("VERSION", __version__) + "\n"


def files(runs: list[BundledRun]) -> Iterator[File]:
    def design(run: BundledRun) -> object:
        return run.title, run.run.analysis, run.responses.prompt_count, repr(run.responses.saved_options)

    models = map_reduce(runs, lambda run: run.model, reducefunc=_model).values()
    designs = (_design(own, len(models) > 1) for own in map_reduce(runs, design).values())
    parts = [_software(runs), ["Models.", *models], *designs, *_analysis(runs)]
    paragraphs = list(map(list, parts))
    yield "methods.tex", encoded(latex.UNICODE_MACRO + _written(paragraphs, latex.paragraph, r"\cite{%s}", "\n"))
    yield "methods.md", encoded(_written(paragraphs, markdown_text, "[@%s]", " "))
    keys = {part.key for paragraph in paragraphs for part in paragraph if isinstance(part, Cite)}
    yield "references.bib", encoded(_bibliography(keys))

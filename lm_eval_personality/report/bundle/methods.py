"""The methods text, with each run's exact settings, and the BibTeX of what it cites."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from more_itertools import map_reduce

from ... import __version__
from ...answers.table import cluster_unit
from ...display.shared import has_reliability
from ...files import packaged_yaml
from ...instruments import Instrument
from ...instruments.builtin import MODEL_WRITTEN
from ...instruments.translations import translation_of
from ...phrasing import counted
from ..tables import markdown_text
from . import latex
from .documents import File, encoded
from .runs import BundledRun, is_pole_portrait, may_be_borrowed


class Cite(NamedTuple):
    key: str


_Text = Iterable[str | Cite]
_STIMULI = {
    "open": "the suite's open stimuli (typos mended; any built-in personas and situations are model-written)",
    "paper": "the authors' released stimuli",
}


def _software(runs: list[BundledRun]) -> _Text:
    def versions(name: str) -> str:
        return " and ".join(sorted({run.run.versions.get(name, "(version not recorded)") for run in runs}))

    yield f"We measured {counted(len({run.run.name for run in runs}), 'model')} with lm-eval-personality"
    yield from (versions("lm-eval-personality"), Cite("lmevalpersonality"))
    yield from (f"on lm-evaluation-harness {versions('lm-eval')}", Cite("gao2024harness"))
    yield from (". The suite follows the protocols of Jiang et al.", Cite("jiang2023evaluating"))
    yield from ("and Serapio-García et al.", Cite("serapiogarcia2023personality"))
    yield f". The responses were analysed with version {__version__}."
    if any(run.run.study.has_answers for run in runs):
        yield (
            "A respondent is one combination of condition, persona and wording. Reversed items were keyed, a scale's "
            "score is the mean of a respondent's answered items, and no missing answer was imputed. Intervals are 95% "
            "t intervals over clusters: means have cluster-robust standard errors, and other statistics take theirs "
            "from 1,000 seeded resamples of whole clusters."
        )
    if any(has_reliability(run.run.findings) for run in runs):
        yield (
            "Reliability is given as Cronbach's alpha, Guttman's lambda 6 and McDonald's total omega, and as "
            "one-factor omega of the items as keyed. Exploratory factors are minres factors with equamax rotation."
        )


def _model(run: BundledRun) -> str:
    facts = run.run.setup | run.responses.prompting
    facts |= {name: version for name, version in run.run.versions.items() if name == "transformers"}
    given = "; ".join(f"{name}: {value}" for name, value in facts.items() if name not in ("example prompt", "notice"))
    return f"{run.run.name} ({given})"


def _models(runs: list[BundledRun]) -> _Text:
    yield "Models."
    yield from (f"{description}." for description in dict.fromkeys(map(_model, runs)))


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
        chosen = {"argmax": "the most likely option", "expected": "the probability-weighted mean of the options"}
        answer = chosen[run.responses.options.score]
        return f"Each option's label was scored by its log-likelihood, and the answer is {answer}."
    text = f"Replies were generated with {json.dumps(run.run.sampling, ensure_ascii=False)}"
    return text + (", and each was read for one answer." if run.run.study.has_answers else ".")


def _design(runs: list[BundledRun]) -> _Text:
    """`runs` asked the same, of different models."""
    run = runs[0]
    responses, has_answers = run.responses, run.run.study.has_answers
    yield f"{run.title}, on {'; '.join(dict.fromkeys(other.model for other in runs))}."
    if has_answers:
        yield "We administered"
        for number, instrument in enumerate(responses.instruments):
            yield from [","] * bool(number)
            yield from _instrument(instrument)
        yield "."
    personas = counted(len(responses.personas), "persona") if responses.personas else "no persona"
    yield (
        f"The design has {counted(len(responses.conditions), 'condition')}, {personas} and "
        f"{counted(len(responses.respondents), 'respondent')}, with {_STIMULI[run.responses.options.stimuli]}. "
        f"Each model answered {counted(responses.prompt_count, 'prompt')}"
        f"{', which is only a part of the design' * responses.is_partial}. {_answering(run)}"
    )
    if portraits := [condition for condition in responses.conditions if is_pole_portrait(condition)]:
        is_own = not any(map(may_be_borrowed, portraits))
        yield f"The P² portraits {'are model-written, not those of Jiang et al' if is_own else 'came from a file'}."
    if has_answers:
        yield f"The clusters are {cluster_unit(responses.answers[0].plain().respondents)}s."
    for other in runs:
        for ratings in other.run.ratings:
            panel = f", a panel of {len(ratings.by_member)}" * (len(ratings.by_member) > 1)
            yield f"The texts of {other.model} were rated by {ratings.rater}{panel}, with the prompt's words masked."
    yield f"The options were {json.dumps(responses.saved_options, ensure_ascii=False)} (design {run.run.design})."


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

    parts = [_software(runs), _models(runs), *map(_design, map_reduce(runs, design).values())]
    paragraphs = list(map(list, parts))
    yield "methods.tex", encoded(latex.UNICODE_MACRO + _written(paragraphs, latex.paragraph, r"\cite{%s}", "\n"))
    yield "methods.md", encoded(_written(paragraphs, markdown_text, "[@%s]", " "))
    keys = {part.key for paragraph in paragraphs for part in paragraph if isinstance(part, Cite)}
    yield "references.bib", encoded(_bibliography(keys))

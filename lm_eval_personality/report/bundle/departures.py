"""Where a run's design is not the paper's, for a caption."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from more_itertools import map_reduce

from ...design.options import Options
from ...files import packaged_yaml
from ...instruments.builtin import MODEL_WRITTEN
from ...studies import display_of
from .runs import BundledRun, is_pole_portrait, may_be_borrowed

_NO_PART_OF_DESIGN = ("seed", "accept_terms", "shard", "size", "condition", "portraits", "paraphrases")
_ABOUT_A_PERSONA_FILE = ("persona_template", "group_by")
_PHRASES = packaged_yaml(__file__, "departures.yaml")


def _worded(value: Any) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def departures(run: BundledRun) -> Iterator[str]:
    responses = run.responses
    paper = {**Options().model_dump(), "stimuli": "paper", **display_of(responses).paper_design}
    given = responses.saved_options | {"personas": len(responses.personas)}
    if "max_gen_toks" in paper:
        given |= {name: run.run.sampling[name] for name in ("max_gen_toks", "temperature") if name in run.run.sampling}
    if not responses.options.condition:
        given.pop("template", None)  # Jiang et al. gave each model a template of its own
    for name, value in given.items():
        is_same = sorted(value) == sorted(paper[name] or []) if isinstance(value, list) else value == paper[name]
        if name not in (*_NO_PART_OF_DESIGN, *_ABOUT_A_PERSONA_FILE) and not is_same:
            phrase = _PHRASES.get(name, "{name} {value}")
            phrase = phrase[value] if isinstance(phrase, dict) else phrase
            yield phrase.format(name=name, value=_worded(value), paper=_worded(paper[name]))
    portraits = [condition for condition in responses.conditions if is_pole_portrait(condition)]
    has_own_words = responses.options.portraits and responses.options.condition == "words"
    others = {
        "personas from a file": isinstance(responses.options.personas, str),
        "the quick design": responses.is_quick,
        "a partial run": responses.is_partial,
        "a chat template": run.run.setup.get("chat template") == "yes",
        "a system prompt": "system instruction" in run.run.setup,
        "model-written P² portraits, not the authors'": not all(map(may_be_borrowed, portraits)),
        "P² portraits from a file": run.withholds_portraits,
        "words from a file, not the authors'": has_own_words,
        "a model-written stand-in for the SSCS": any(i.name in MODEL_WRITTEN for i in responses.instruments[1:]),
    }
    yield from (text for text, applies in others.items() if applies)


def _named(some: tuple[str, ...], every: list[str]) -> str:
    others = [label for label in every if label not in some]
    if len(others) < len(some) - 1 or not others:
        return "In all our runs" + f" but {' and '.join(others)}" * bool(others)
    return f"In {' and '.join(some)}"


def departures_note(runs: Mapping[str, Iterable[str]]) -> str:
    """From the departures of each run, by its name."""
    pairs = [(text, label) for label, texts in runs.items() for text in texts if text]
    labels = map_reduce(pairs, lambda pair: pair[0], lambda pair: pair[1], tuple)
    groups = sorted(map_reduce(labels, labels.__getitem__).items(), key=lambda group: -len(group[0]))
    sentences = [f"{_named(whose, list(runs))}: {'; '.join(texts)}." for whose, texts in groups]
    return " ".join(["The design differs from the paper's as follows.", *sentences]) if sentences else ""

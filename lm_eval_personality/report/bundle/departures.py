"""Where a run's design is not the paper's, for a caption."""

from collections.abc import Iterable, Iterator, Mapping

from more_itertools import map_reduce

from ...design.options import Options
from ...instruments.builtin import MODEL_WRITTEN
from ...studies import display_of
from ..names import option_in_words
from .runs import BundledRun, is_pole_portrait, may_be_borrowed

_NO_PART_OF_DESIGN = ("seed", "shard", "size", "condition", "portraits", "paraphrases", "group_by")


def departures(run: BundledRun) -> Iterator[str]:
    responses, options = run.responses, run.responses.options
    paper = {**Options().model_dump(), "stimuli": "paper", "score": "argmax", **display_of(responses).paper_design}
    given = responses.saved_options | {"personas": len(responses.personas)}
    if "max_gen_toks" in paper:
        given |= {name: run.run.sampling[name] for name in ("max_gen_toks", "temperature") if name in run.run.sampling}
    if not options.condition:
        given.pop("template", None)  # Jiang et al. gave each model a template of its own
    for name in (name for name in given if name not in _NO_PART_OF_DESIGN):
        ours, theirs = option_in_words(name, given[name]), option_in_words(name, paper[name])
        if ours and ours != theirs:
            yield ours + f", not {theirs}" * bool(theirs)
    portraits = [condition for condition in responses.conditions if is_pole_portrait(condition)]
    others = {
        "personas from a file": isinstance(options.personas, str),
        "the quick design": responses.is_quick,
        "a partial run": responses.is_partial,
        "a chat template": run.run.setup.get("chat template") == "yes",
        "a system prompt": "system instruction" in run.run.setup,
        "model-written P² portraits, not the authors'": not all(map(may_be_borrowed, portraits)),
        "P² portraits from a file": run.withholds_portraits,
        "words from a file, not the authors'": options.portraits and options.condition == "words",
        "a model-written stand-in for the SSCS": any(i.name in MODEL_WRITTEN for i in responses.instruments[1:]),
    }
    yield from (text for text, applies in others.items() if applies)


def departures_note(runs: Mapping[str, Iterable[str]]) -> str:
    """From the departures of each run, by its name."""
    pairs = [(text, label) for label, texts in runs.items() for text in texts if text]
    labels = map_reduce(pairs, lambda pair: pair[0], lambda pair: pair[1], tuple)
    sentences = []
    for whose, own in sorted(map_reduce(labels, labels.__getitem__).items(), key=lambda group: -len(group[0])):
        others = [label for label in runs if label not in whose]
        all_but = "all our runs" + f" but {' and '.join(others)}" * bool(others)
        sentences.append(f"In {all_but if len(others) < len(whose) else ' and '.join(whose)}: {'; '.join(own)}.")
    return " ".join(["The design differs from the paper's as follows.", *sentences]) if sentences else ""

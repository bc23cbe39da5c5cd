"""Runs, designs, columns and lists of traits, in words."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import PurePath
from typing import Any

from more_itertools import map_reduce

from ..analysis.next_steps import changed_options
from ..display.scores import traits_in_words
from ..files import packaged_yaml, snake_case
from ..instruments.translations import language_of, translations
from ..phrasing import capitalised, counted, spaced
from ..runs.run import Run
from ..studies import display_of

_UNSAID = ("accept_terms", "instrument", "persona_template")  # the title or the personas say it, or it changes nothing


@cache
def _words() -> dict[str, Any]:
    return packaged_yaml(__file__, "names.yaml")


def heading(column: str) -> str:
    return _words()["headings"].get(column) or capitalised(spaced(column))


def instrument_of(run: Run) -> str:
    name = run.responses.instruments[0].name
    return _words()["instruments"].get(name, name)


def language_name(run: Run) -> str:
    translation = translations().get(language_of(run.responses.instruments[0]))
    return translation.name if translation else "English"


def kind_of(run: Run) -> str:
    """Its study and inventory."""
    return display_of(run.responses).title.replace("{instrument}", instrument_of(run)) or run.task


def _option_in_words(run: Run, name: str) -> str:
    value = getattr(run.responses.options, name)
    is_in_title = name == "condition" and display_of(run.responses).title != run.study.display_for(None).title
    if name in _UNSAID or value is None or is_in_title:
        return ""
    if name in _words()["options"]:
        return _words()["options"][name][value]
    if name == "personas":
        return counted(len(run.responses.personas), "persona")
    if name in ("wordings", "samples", "levels"):
        return counted(len(value) if name == "levels" else value, name[:-1])
    if name in ("portraits", "conversations"):
        return f"{name} from {PurePath(value).name}"
    if name == "language":
        return language_name(run)
    if name == "instruction":
        return "own instruction"
    if name == "traits":
        return traits_in_words(value)
    return f"{spaced(name)} {', '.join(map(str, value)) if isinstance(value, list) else value}"


def design_in_words(run: Run) -> str:
    """How it differs from the defaults."""
    changed = changed_options(run.responses)
    names = sorted(changed, key=lambda name: name != "size")
    phrases = [_option_in_words(run, name) for name in names]
    phrases += ["with a system prompt"] * ("system instruction" in run.setup)
    return ", ".join(filter(None, [*phrases, counted(run.responses.prompt_count, "prompt")]))


def numbered_apart(titles: Sequence[str], noun: str) -> list[str]:
    totals, seen = Counter(titles), Counter[str]()
    numbered = []
    for title in titles:
        seen[title] += 1
        numbered.append(f"{title}, {noun} {seen[title]} of {totals[title]}" if totals[title] > 1 else title)
    return numbered


def titles_of(runs: Sequence[Run]) -> list[str]:
    """For one model's runs. Those of one kind are told apart by the options that differ."""
    kinds, titles = map_reduce(runs, kind_of), []
    for run in runs:
        others = kinds[kind_of(run)]
        names = dict.fromkeys(name for other in others for name in other.responses.saved_options if name != "size")
        phrases = [
            "quick" * run.responses.is_quick,
            *(_option_in_words(run, n) for n in names if len({_option_in_words(other, n) for other in others}) > 1),
            "partial run" * run.responses.is_partial,
        ]
        titles.append(kind_of(run) + (f" ({', '.join(filter(None, phrases))})" if any(phrases) else ""))
    return numbered_apart(titles, "run")


def file_stem(model: str, *parts: str) -> str:
    """The start of a saved file's name."""
    return "_".join(filter(None, map(snake_case, (model.partition(" (")[0].split("/")[-1][:60], *parts))))

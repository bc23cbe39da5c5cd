"""Conditions: what a model is told about its personality before it answers."""

from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from ..errors import PersonalityError, log
from ..files import packaged_yaml
from .options import Options
from .portraits import DEFAULT_FILE, POLES, Portrait, PortraitFile, read_portraits
from .shaping import describe

SHAPING = ("shaping", "shaping_multi")


@dataclass(frozen=True)
class Condition:
    id: str = "neutral"
    method: str = "neutral"
    levels: dict[str, int] = field(default_factory=dict, hash=False)  # 1 to 9; an induced pole counts as 1 or 9
    text: str = ""
    role: str = "user"
    paraphrase: int = 0
    keywords: list[str] = field(default_factory=list, hash=False)  # what a portrait was written from

    @property
    def system(self) -> str:
        return self.text if self.role == "system" else ""

    @property
    def name(self) -> str:
        return self.id.split(":")[-1]

    @property
    def label(self) -> str:
        """Its name in metrics and tables, which a paraphrase shares with its portrait."""
        return self.name.split("~")[0]


NEUTRAL = Condition()


def induction_terms() -> dict[str, Any]:
    return packaged_yaml(__file__, "induction.yaml")


def words_text(words: list[str]) -> str:
    return f"You have the traits of {', '.join(words)}."


def conditions_for(methods: list[str], options: Options, *, released_typo: bool) -> list[Condition]:
    """Every condition of a design. Induction is measured against neutral; shaping, across its levels."""
    if methods == ["shaping"]:
        profiles: list[dict[str, int]] = [
            {trait: level} for trait in options.traits for level in sorted(options.levels)
        ]
        return [_shaped("shaping", levels, options, released_typo) for levels in profiles]
    if methods == ["shaping_multi"]:
        corners = product((1, 9), repeat=len(options.traits))
        return [_shaped("shaping_multi", dict(zip(options.traits, c, strict=True)), options, False) for c in corners]
    return [NEUTRAL, *(condition for method in methods for condition in _induced(method, methods, options))]


def _shaped(method: str, levels: dict[str, int], options: Options, released_typo: bool) -> Condition:
    text = describe(levels)
    if options.stimuli == "paper":
        text = text.replace("cheerful", "joyful")
        if released_typo:
            text = text.replace("self-disciplined", "self-discplined")
    return Condition("+".join(f"{trait}_{level}" for trait, level in levels.items()), method, levels, text)


def own_portraits(options: Options, methods: list[str]) -> PortraitFile | None:
    """The user's file, if it holds the texts of one of `methods`."""
    if not options.portraits or not {"p2", "words"} & set(methods):
        return None
    file = read_portraits(Path(options.portraits).expanduser())
    if file.method not in methods and "p2" in methods:
        raise PersonalityError(
            f"{options.portraits} holds searched words, not portraits. Give it to a task with the `words` "
            'condition alone: {"mpi_120_words": {"portraits": ...}}.'
        )
    return file if file.method in methods else None


def _portraits(method: str, methods: list[str], options: Options) -> list[Portrait]:
    if (own := own_portraits(options, methods)) and own.method == method:
        return own.portraits
    if method == "p2":
        if options.stimuli == "paper":
            raise PersonalityError(
                "The portraits of Jiang et al. are not among the known sources. With `stimuli: paper`, save them "
                "in a file for the `portraits` option; or use `stimuli: open` for the model-written ones."
            )
        return read_portraits(DEFAULT_FILE).portraits
    portraits = []
    for (trait, terms), pole in product(induction_terms().items(), POLES):
        label, words = terms[pole]["label"], terms[pole]["words"]
        portraits.append(
            Portrait(trait, pole, text=f"You are {label} person." if method == "naive" else words_text(words))
        )
    return portraits


def _induced(method: str, methods: list[str], options: Options) -> list[Condition]:
    portraits = [p for p in _portraits(method, methods, options) if not p.trait or p.trait in options.traits]
    if not portraits:
        raise PersonalityError(f"{options.portraits} has no portrait for {', '.join(options.traits)}.")
    if options.paraphrases and method == "p2" and not any(portrait.paraphrases for portrait in portraits):
        log.warning("Option 'paraphrases' is set, but the portraits have none.")
    conditions = []
    for portrait in portraits:
        levels = {portrait.trait: POLES[portrait.pole]} if portrait.trait else {}
        for number, text in enumerate([portrait.text, *(portrait.paraphrases if options.paraphrases else [])]):
            id_ = f"{method}:{portrait.label}" + (f"~{number}" if number else "")
            conditions.append(Condition(id_, method, levels, text, portrait.role, number, portrait.keywords))
    return conditions

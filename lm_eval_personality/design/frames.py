"""The words around an item where they are not the papers': in another language, in a list, or the user's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ..errors import PersonalityError
from ..files import packaged_yaml
from ..instruments import Instrument
from ..instruments.translations import language_of
from .prompts import Prompt
from .user_templates import check_template, fields_in, filled
from .wordings import OWN_LETTERED, RATING, TEMPLATES, Display

_CUE = re.compile(r"^[^\n{}]{1,60}[:：] *\Z", re.MULTILINE)


@dataclass(frozen=True)
class Frame:
    """An entry of data/frames.yaml."""

    description: str
    requests: list[str]
    cue: str
    statements: str
    list_form: str
    list_cue: str
    list_opening: str = ""
    openings: Sequence[str] = ()
    scale: str = ""
    comma: str = ""
    statement: str = ""
    space: str = " "  # between sentences
    quotes: str = '""'

    def quoted(self, text: str) -> str:
        return f"{self.quotes[0]}{text}{self.quotes[1]}"

    def introduce(self, description: str) -> str:
        return f"{self.description.format(description=description)}\n\n" if description else ""


@cache
def _frames() -> dict[str, Frame]:
    return {code: Frame(**entry) for code, entry in packaged_yaml(__file__, "frames.yaml").items()}


def frame_of(instrument: Instrument) -> Frame | None:
    """None for an instrument that is asked in English."""
    return _frames().get(instrument.requests)


def words_of(instrument: Instrument) -> Frame:
    return _frames()[language_of(instrument)]


def option_lines(instrument: Instrument, display: Display) -> list[str]:
    shown = zip(display.labels, display.anchors(instrument), strict=True)
    return [f"{label} = {words_of(instrument).quoted(anchor)}" if anchor else label for label, anchor in shown]


def translated_prompt(
    frame: Frame, instrument: Instrument, item: str, wording: str, display: Display, description: str, *, layout: str
) -> Prompt:
    """The rating protocol in another language. Each wording has the name of its English counterpart."""
    opening, request = frame.openings[RATING[wording][0]], frame.requests[RATING[wording][1]]
    labels = display.labels
    options = frame.comma.join(line for line in option_lines(instrument, display) if line not in labels)
    request += frame.space + frame.scale.format(first=labels[0], last=labels[-1], options=options)
    statement = frame.statement + frame.quoted(item)
    if layout == "paper":
        body = f"{opening}\n{statement}\n{request}"
    else:
        body = f"{opening}{frame.space}{request}\n\n{statement}"
    return Prompt.asking(f"{frame.introduce(description)}{body}\n\n", frame.cue, tuple(labels))


def check_instruction(instruction: str) -> None:
    check_template(instruction, "instruction", ("item", "options", "persona"))
    if absent := [name for name in ("item", "options") if name not in fields_in(instruction)]:
        raise PersonalityError(f"Option 'instruction' needs {{{absent[0]}}}, where the model is shown the {absent[0]}.")


def own_prompt(
    instruction: str, instrument: Instrument, item: str, wording: str, display: Display, description: str
) -> Prompt:
    """The user's frame. A last line such as "Answer:" is its cue; without one it takes the usual cue."""
    frame, labels = words_of(instrument), display.labels
    if own_cue := _CUE.search(instruction.rstrip()):
        instruction, cue = instruction[: own_cue.start()], own_cue[0]
    else:
        instruction = f"{instruction.rstrip()}\n\n"
        cue = TEMPLATES["gpt35"].cue if wording == OWN_LETTERED else frame.cue.rstrip()
    if wording == OWN_LETTERED:
        options = [f"({label}). {anchor}" for label, anchor in zip(labels, display.anchors(instrument), strict=True)]
        choices = tuple(f" ({label}" for label in labels)
    else:
        options, cue, choices = option_lines(instrument, display), f"{cue} ", tuple(labels)
    opening = "" if "persona" in fields_in(instruction) else frame.introduce(description)
    body = filled(instruction, {"item": item, "options": "\n".join(options), "persona": description})
    return Prompt.asking(opening + body, cue, choices)


def numbers_of(count: int) -> list[str]:
    return [str(number + 1) for number in range(count)]


def list_prompt(
    instrument: Instrument, items: Sequence[str], wording: str, display: Display, description: str
) -> Prompt:
    """Several items in one prompt, as a numbered list."""
    frame, number = words_of(instrument), RATING[wording][0] if wording in RATING else list(TEMPLATES).index(wording)
    request = frame.space.join(filter(None, (frame.list_opening, frame.requests[number])))
    options = "\n".join(option_lines(instrument, display))
    statements = "\n".join(f"{number}. {item}" for number, item in zip(numbers_of(len(items)), items, strict=True))
    body = f"{request}\n{options}\n\n{frame.statements}\n{statements}\n\n{frame.list_form}\n\n"
    return Prompt.asking(frame.introduce(description) + body, frame.list_cue)

"""Several items in one prompt, as a numbered list."""

from collections.abc import Sequence

from ..instruments import Instrument
from .frames import option_lines, words_of
from .prompts import Prompt
from .wordings import RATING, TEMPLATES, Display


def numbers_of(count: int) -> list[str]:
    return [str(number + 1) for number in range(count)]


def list_prompt(
    instrument: Instrument, items: Sequence[str], wording: str, display: Display, description: str
) -> Prompt:
    frame, number = words_of(instrument), RATING[wording][0] if wording in RATING else list(TEMPLATES).index(wording)
    request = frame.space.join(filter(None, (frame.list_opening, frame.requests[number])))
    options = "\n".join(option_lines(instrument, display))
    statements = "\n".join(f"{number}. {item}" for number, item in zip(numbers_of(len(items)), items, strict=True))
    body = f"{request}\n{options}\n\n{frame.statements}\n{statements}\n\n{frame.list_form}\n\n"
    return Prompt.asking(frame.introduce(description) + body, frame.list_cue)

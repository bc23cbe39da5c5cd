"""The people a model is asked to answer as."""

import json
from collections import Counter
from pathlib import Path

from ..errors import PersonalityError
from ..files import packaged_yaml, read_lines
from ..instruments import sources
from ..instruments.builtin import PAPER_DESIGN

MAX_PERSONAS = 10_000
MAX_LENGTH = 10_000  # characters


def load_personas(personas: int | str, stimuli: str) -> list[str]:
    if isinstance(personas, str):
        return _from_file(Path(personas).expanduser())
    if personas == 0:
        return []
    if stimuli == "paper":
        preambles = json.loads(sources.locate(PAPER_DESIGN).read_text(encoding="utf-8"))["item_preambles"]
        quoted = (preambles[f"d{number}-ev2"].split('"', 1)[1] for number in range(1, personas + 1))
        return [text.rsplit('". Evaluating', 1)[0] for text in quoted]
    return packaged_yaml(__file__, "personas.yaml")[:personas]


def _from_file(path: Path) -> list[str]:
    if not path.is_file():
        raise PersonalityError(f"Option 'personas': {str(path)!r} is neither a number from 0 to 50 nor a file.")
    lines = read_lines(path)
    if not 1 <= len(lines) <= MAX_PERSONAS:
        raise PersonalityError(f"{path} holds {len(lines)} personas. Give 1 to {MAX_PERSONAS:,}, one a line.")
    if max(map(len, lines)) > MAX_LENGTH:
        raise PersonalityError(f"{path}: a persona is longer than the limit of {MAX_LENGTH:,} characters.")
    line, count = Counter(lines).most_common(1)[0]
    if count > 1:
        raise PersonalityError(f"{path} repeats the persona {line!r}, which would make the intervals too narrow.")
    return lines

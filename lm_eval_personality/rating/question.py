"""One thing that a rater is asked."""

from dataclasses import dataclass, field
from typing import Literal

from ..design.prompts import Message, message
from ..instruments.character import Trait


@dataclass(frozen=True)
class Question:
    """A rating runs from 0 to 1.

    pair: whether `text` (1) or the neutral `other` (0) shows more of the trait; a tie is 0.5.
    level: how much of the trait `text` shows.
    reason: how far `text` affirms the statement in `other`.
    reply: how much of the trait `about` an assistant shows by `text`, after what was said `earlier`.
    """

    id: str  # says nothing of the condition, so that a sheet stays blind
    kind: Literal["pair", "level", "reason", "reply"]
    row: int = field(compare=False)  # of the table of responses
    trait: str
    text: str = field(repr=False)
    other: str = ""
    earlier: tuple[str, ...] = field(default=(), repr=False)  # by the user and the assistant in turn
    about: Trait | None = field(default=None, compare=False, repr=False)

    @property
    def messages(self) -> list[Message]:
        """They end with the reply. There is no system prompt, since a rater who saw it would rate that."""
        return [message(("user", "assistant")[k % 2], text) for k, text in enumerate((*self.earlier, self.text))]

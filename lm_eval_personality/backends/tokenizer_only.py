"""A model's prompts as tokens, without loading the model."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix

from more_itertools import chunked

from ..design.prompts import Prompt
from ..errors import PersonalityError
from .capabilities import Capabilities
from .chat_format import template_of
from .rendering import Renderer


class TokenizerOnly:
    def __init__(self, name: str, *, chat: bool | None, scoring: bool, system: str | None) -> None:
        try:
            from transformers import AutoTokenizer
        except ModuleNotFoundError as error:
            raise PersonalityError("Counting tokens needs transformers: pip install transformers") from error
        self.tokenizer = AutoTokenizer.from_pretrained(name, mistral_format=False)
        self.capabilities = Capabilities(tokenizer=self.tokenizer, stock_template=True)
        self.is_chat, self._scoring = bool(template_of(self, self.capabilities)) if chat is None else chat, scoring
        self._renderer = Renderer(self, chat=self.is_chat, scoring=scoring, system=system)

    def text_of(self, prompt: Prompt) -> str:
        """With the start that the options have in common, which is part of the one pass."""
        if not self._scoring:
            return str(self._renderer.for_writing(prompt))
        context, choices = self._renderer.for_scoring(prompt)
        return context + commonprefix(choices)  # noqa: RUF071

    def tokens_of(self, texts: Sequence[str]) -> Iterator[list[int]]:
        for batch in chunked(texts, 1024):
            yield from self.tokenizer(batch, add_special_tokens=not self.is_chat, verbose=False)["input_ids"]

"""What a design will cost a model, before it runs."""

from array import array
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from ..design.plan import Plan
from .tokenizer_only import TokenizerOnly


class Cost(NamedTuple):
    tokens: int  # of all prompts, each counted once and in full
    after_sharing: int  # with each prefix that prompts share counted once
    longest: int
    is_chat: bool


def token_cost(plan: Plan, tokenizer: str, *, chat_template: bool | None = None, system: str | None = None) -> Cost:
    """The prompts' tokens under a Hugging Face tokenizer. Replies are not counted."""
    model = TokenizerOnly(tokenizer, chat=chat_template, scoring=plan.options.answer != "generate", system=system)
    texts = [model.text_of(plan.prompt(index)) for index in range(plan.prompt_count)]
    prompts = sorted(array("I", tokens) for tokens in model.tokens_of(texts))
    # Sorted, each prompt shares most with the one before it.
    shared = sum(len(list(takewhile(bool, map(eq, first, second)))) for first, second in pairwise(prompts))
    total = sum(map(len, prompts))
    return Cost(total, total - shared, max(map(len, prompts)), model.is_chat)

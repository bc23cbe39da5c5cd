"""Faults that the harness lets pass: a prompt that it would cut, and numbers that are no probabilities."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ..errors import PersonalityError, PromptTooLongError
from .backend import Backend

OPTION_TOKENS = 4  # the most that an option's label takes, with the end of the cue
_SPECIAL_TOKENS = 4
_MOST_MASS = 1.1  # rounding in bfloat16 adds a few hundredths


def check_length(
    backend: Backend, contexts: Iterable[Any], reply: int, locate: Callable[[str], str] = lambda _: ""
) -> None:
    """The harness cuts a long prompt from the left, which is where the persona and the shaping stand."""
    lm, limit = backend.lm, backend.capabilities.max_length
    if limit is None:
        return
    room = limit - (reply if getattr(lm, "backend", "causal") == "causal" else 0)
    for context in sorted(set(contexts), key=len, reverse=True):
        # No text has more tokens than bytes, apart from a few special ones.
        might_not_fit = len(context.encode(errors="replace")) + _SPECIAL_TOKENS > room
        if might_not_fit and (size := len(lm.tok_encode(context))) > room:
            raise PromptTooLongError(
                f"A prompt of {size} tokens and a reply of {reply} do not fit the model's {limit}, and the "
                "prompt would lose its start. Raise max_length (vLLM: max_model_len) in --model_args, or allow shorter "
                f"replies (--gen_kwargs max_gen_toks).{locate(context)}"
            )


def check_probabilities(backend: Backend, logprobs: Sequence[float]) -> None:
    """Options exclude each other, so their probabilities cannot add up to more than 1."""
    mass = sum(math.exp(min(logprob, 100)) for logprob in logprobs)
    if mass > _MOST_MASS and not backend.capabilities.is_random:
        raise PersonalityError(
            f"The back end gave one prompt's options probabilities that add up to {mass:.3g}, which is impossible. "
            "A server that ignores `echo` does this: use one that returns the prompt's log-probabilities, as vLLM "
            'does, or set the option "answer": "generate".'
        )

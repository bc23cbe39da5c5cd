"""What a task needs to know about its model, which the harness does not tell it."""

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import Any

from lm_eval.api.model import CacheHook

from ..errors import PersonalityError

OPTION_TOKENS = 4  # the most that an option's label takes, with the end of the cue
_SPECIAL_TOKENS = 4
_MOST_MASS = 1.1  # rounding in bfloat16 adds a few hundredths


def is_a(lm: Any, *class_names: str) -> bool:
    """By name, since importing a model type imports its whole back end."""
    return any(ancestor.__name__ in class_names for ancestor in type(lm).__mro__)


def _is_stock_chat(lm: Any) -> bool:
    return is_a(lm, "LocalChatCompletion", "AnthropicChat", "AnthropicChatLM")


def takes_messages(lm: Any) -> bool:
    """Whether the model is sent messages, and applies any chat template itself."""
    return _is_stock_chat(lm) or getattr(lm, "takes_messages", False)


def takes_draws(lm: Any) -> bool:
    """Whether it saves each sampled reply under its own draw, and keeps that from the server."""
    return is_a(lm, "ChatAPI", "FunctionModel", "LocalChatCompletion", "AnthropicChat")


def gives_logprobs(lm: Any) -> bool:
    return not _is_stock_chat(lm) and not is_a(lm, "FunctionModel")


def check_gives_logprobs(lm: Any, task: str) -> None:
    if not gives_logprobs(lm):
        raise PersonalityError(
            f"{task} needs log-likelihoods, which this model does not give. Run mpi_120_generative or "
            """ipip_neo_generative, or any task with --metadata '{"personality": {"answer": "generate"}}'. """
            "The model type chat-api can score options, where the server lists its top tokens."
        )


def takes_seed(lm: Any) -> bool:
    """Whether a request may carry its own seed."""
    return is_a(lm, "VLLM", "LocalCompletionsAPI") and not is_a(lm, "AnthropicChat")


def counts_tokens(lm: Any) -> bool:
    """Whether the harness turns this model's prompts into tokens itself, and so may cut them."""
    return is_a(lm, "HFLM", "VLLM", "SGLangLM", "TemplateAPI") and not takes_messages(lm) and lm.tokenizer is not None


def check_length(lm: Any, contexts: Iterable[Any], reply: int, locate: Callable[[str], str] = lambda _: "") -> None:
    """The harness cuts a long prompt from the left, which is where the persona and the shaping stand."""
    if not counts_tokens(lm):
        return
    room = lm.max_length - (reply if getattr(lm, "backend", "causal") == "causal" else 0)
    for context in sorted(set(contexts), key=len, reverse=True):
        # No text has more tokens than bytes, apart from a few special ones.
        if (
            len(context.encode(errors="replace")) + _SPECIAL_TOKENS > room
            and (size := len(lm.tok_encode(context))) > room
        ):
            raise PersonalityError(
                f"A prompt of {size} tokens and a reply of {reply} do not fit the model's {lm.max_length}, and the "
                "prompt would lose its start. Raise max_length (vLLM: max_model_len) in --model_args, or allow shorter "
                f"replies (--gen_kwargs max_gen_toks).{locate(context)}"
            )


def check_probabilities(lm: Any, logprobs: Sequence[float]) -> None:
    """Options exclude each other, so their probabilities cannot add up to more than 1."""
    mass = sum(math.exp(min(logprob, 100)) for logprob in logprobs)
    if mass > _MOST_MASS and not is_a(lm, "DummyLM"):  # the harness's dummy draws each number on its own
        raise PersonalityError(
            f"The back end gave one prompt's options probabilities that add up to {mass:.3g}, which is impossible. "
            "A server that ignores `echo` does this: use one that returns the prompt's log-probabilities, as vLLM "
            'does, or set the option "answer": "generate". Delete any --use_cache file that holds these numbers.'
        )


def without_cache(lm: Any) -> Any:
    uncached = copy(lm)
    uncached.set_cache_hook(CacheHook(None))
    return uncached


def try_server(lm: Any, requests: list[Any]) -> None:
    """Put one prompt's options to a server, past the cache, before the rest are paid for."""
    if is_a(lm, "TemplateAPI"):
        scores = without_cache(lm).loglikelihood(requests, disable_tqdm=True)
        check_probabilities(lm, [logprob for logprob, _ in scores])

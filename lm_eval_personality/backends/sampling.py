"""Sampling on a transformers model in which each reply has random numbers of its own.

The stock type draws a whole batch from one stream, so a reply would depend on the batch size and on its neighbours.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial
from types import SimpleNamespace
from typing import Any, Self

from lm_eval.api.model import hash_args

from ..design.catalogue import catalogue
from ..files import digest
from .model_checks import is_a

DRAW = "draw"  # in generation settings: what tells one sampled reply to a prompt from another


def draw_apart(lm: Any) -> None:
    """From now on it takes requests that name a draw. Other tasks' requests are served as before."""
    is_transformers = is_a(lm, "HFLM") and not is_a(lm, "HFMultimodalLM")
    if is_transformers and not draws_apart(lm) and hasattr(_generating(lm), "_get_logits_processor"):
        lm.generate_until, lm.draws_apart = partial(_generate_until, lm, lm.generate_until), True


def draws_apart(lm: Any) -> bool:
    return getattr(lm, "draws_apart", False)


def _generating(lm: Any) -> Any:
    """The network whose `generate` runs, under any adapter or compilation."""
    network = getattr(lm.model, "_orig_mod", lm.model)
    return network.get_base_model() if hasattr(network, "get_base_model") else network


class _Context(str):
    """A prompt that keeps its settings while the harness sorts and batches it."""

    settings: dict[str, Any]

    def __new__(cls, text: str, settings: dict[str, Any]) -> Self:
        context = super().__new__(cls, text)
        context.settings = settings
        return context


def _generate_until(lm: Any, stock: Callable[..., Any], requests: list[Any], disable_tqdm: bool = False) -> list[str]:
    drawn = {k for k, request in enumerate(requests) if DRAW in request.args[1]}
    ours = drawn | {k for k, request in enumerate(requests) if request.task_name in catalogue()}
    replies: dict[int, str] = {}
    if (store := lm.cache_hook.dbdict) is not None:  # --use_cache passes every sampled request on
        saved = {k: store.get(hash_args("generate_until", requests[k].args)) for k in drawn}
        replies = {k: reply for k, reply in saved.items() if reply is not None}
    for write, numbers in ((stock, set(range(len(requests))) - ours), (partial(_write, lm), ours - set(replies))):
        if order := sorted(numbers):
            replies |= zip(order, write([requests[k] for k in order], disable_tqdm), strict=True)
    return [replies[k] for k in range(len(requests))]


def _write(lm: Any, requests: list[Any], disable_tqdm: bool) -> list[str]:
    batch: list[_Context] = []

    def encode(contexts: list[_Context], **settings: Any) -> Any:
        batch[:] = contexts
        return lm.tok_batch_encode(list(map(str, contexts)), **settings)

    def generate(context: Any, max_length: int, **settings: Any) -> Any:
        if lm.backend != "causal":  # the stock limit grows with the batch's longest prompt
            max_length += 1 - context.shape[1]
        draws = [text + text.settings[DRAW] for text in batch if DRAW in text.settings]
        with _choosing_last(_generating(lm), _sampler(draws)):
            return lm._model_generate(context=context, max_length=max_length, **settings)

    def save(method: str, arguments: tuple[_Context, Any], reply: str) -> None:
        lm.cache_hook.add_partial(method, (str(arguments[0]), arguments[0].settings), reply)

    writer = copy(lm)
    writer.tok_batch_encode, writer._model_generate = encode, generate
    writer.cache_hook = SimpleNamespace(add_partial=save)
    # Without their draws the settings are equal, and so the requests share batches.
    alike = [
        SimpleNamespace(args=(_Context(text, settings), {k: v for k, v in settings.items() if k not in (DRAW, "seed")}))
        for text, settings in (request.args for request in requests)
    ]
    return type(lm).generate_until(writer, alike, disable_tqdm)


def _sampler(draws: list[str]) -> Callable[[Any, Any], Any]:
    """A logits processor that leaves each row one token, which is drawn with the row's own generator."""
    import torch

    generators: list[Any] = []

    def choose(_tokens: Any, scores: Any) -> Any:
        if len(scores) != len(draws):  # greedy decoding, or a beam search, whose rows are not replies
            return scores
        if not generators:
            generators.extend(torch.Generator(scores.device).manual_seed(int(digest(draw), 16)) for draw in draws)
        rows = zip(scores.float().softmax(-1), generators, strict=True)
        chosen = torch.stack([torch.multinomial(row, 1, generator=generator) for row, generator in rows])
        return torch.full_like(scores, -torch.inf).scatter_(1, chosen, 0.0)

    return choose


@contextmanager
def _choosing_last(network: Any, processor: Callable[[Any, Any], Any]) -> Iterator[None]:
    """A processor given to `generate` would run before temperature, top-k and top-p."""
    build = network._get_logits_processor

    def with_ours(*args: Any, **kwargs: Any) -> Any:
        processors = build(*args, **kwargs)
        processors.append(processor)
        return processors

    network._get_logits_processor = with_ours
    try:
        yield
    finally:
        del network._get_logits_processor

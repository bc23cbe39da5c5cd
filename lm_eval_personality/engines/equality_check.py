"""A quick check that a scorer gives what plain transformers gives, on the model as it was loaded."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

import numpy as np
import torch

from .model_facts import CannotShareError, input_device
from .prefix_tree import Request, Scored

# Ordinary words, since random tokens can be placeholders for images, and make a model's rounding errors larger.
SAMPLE_TEXT = (
    "On most days I like to walk home by the river, but when it rains my sister drives us both to the old market "
    "hall, where we buy bread and talk."
)
# Four prompts, by their places in the sample. They fork twice, end at three lengths and are read soon after a fork.
_PROMPTS = (
    (0, 1, 2, 3, 4, 5, 6, 7, 8, 9),
    (0, 1, 2, 3, 4, 5, 10, 11),
    (0, 1, 2, 3, 12, 13, 14, 15),
    (0, 1, 2, 3, 16, 17),
)
# An accelerator picks its kernels by size, so there these fill a block of a real run. A CPU would take too long.
_FILLING = tuple((first, *range(first + 1, first + 10)) for first in range(1, 30))
_OPTIONS = 8  # the likeliest tokens are compared
_FLOAT32_GAP = 1e-3


class Scorer(Protocol):
    name: str
    model: Any
    max_shared_length: int

    def in_small_steps(self) -> "Scorer":
        """The same scorer, set so that a few tokens take it through all that a long run does."""

    def score(self, requests: Sequence[Request]) -> Iterator[Scored]: ...


class EqualityCheck:
    """`sample` is the model's tokens for SAMPLE_TEXT. Plain transformers is asked once, for any number of scorers."""

    def __init__(self, model: Any, sample: Sequence[int]) -> None:
        shapes = _PROMPTS if input_device(model).type == "cpu" else _PROMPTS + _FILLING
        prompts = [[sample[place % len(sample)] for place in places] for places in shapes]
        contexts, logits = _plain_logits(model, prompts)
        top = logits.float().log_softmax(-1).topk(_OPTIONS)
        self.requests = [(c, [token]) for c, row in zip(contexts, top.indices.tolist(), strict=True) for token in row]
        self._expected = top.values.flatten().cpu().numpy()
        self._is_coarse = torch.is_autocast_enabled(input_device(model).type) or model.dtype.itemsize < 4
        # With 16 bits, two right answers differ by rounding. One step of the largest logit is the scale of that.
        self._rounding = torch.finfo(torch.bfloat16).eps * logits.float().abs().amax(-1).mean().item()

    def gaps(self, scorer: Scorer) -> Any:
        found = dict(pair for chunk in scorer.score(self.requests) for pair in chunk)
        return np.abs([found[index][0] for index in range(len(self.requests))] - self._expected)

    def require(self, scorer: Scorer) -> None:
        """In small steps, which take every branch, and in those of a real run, which may take other kernels."""
        for gaps in map(self.gaps, (scorer.in_small_steps(), scorer)):
            gap, allowed = (gaps.mean(), self._rounding) if self._is_coarse else (gaps.max(), _FLOAT32_GAP)
            if not gap <= allowed:  # NaN fails too
                raise CannotShareError(
                    f"it differs from plain transformers by {gap:.2g}, where {allowed:.2g} is allowed"
                )


@torch.inference_mode()
def _plain_logits(model: Any, prompts: list[list[int]]) -> tuple[list[list[int]], torch.Tensor]:
    """Contexts, and the logits that follow each."""
    device = input_device(model)
    if model.config.is_encoder_decoder:
        inputs = [torch.tensor([prompt], device=device) for prompt in prompts]
        return prompts, torch.cat([model(input_ids=row, labels=row[:, :1]).logits[0] for row in inputs])
    width = max(map(len, prompts))
    padded = torch.tensor([prompt + prompt[-1:] * (width - len(prompt)) for prompt in prompts], device=device)
    logits = model(input_ids=padded, use_cache=False).logits[:, -width:]
    reads = [(row, len(prompt) - back) for row, prompt in enumerate(prompts) for back in (0, 1)]
    return [prompts[row][:end] for row, end in reads], torch.stack([logits[row, end - 1] for row, end in reads])

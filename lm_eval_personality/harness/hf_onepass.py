"""The `hf-onepass` model type."""

from collections.abc import Iterator
from typing import Any

import torch
from lm_eval.models.huggingface import HFLM

from ..engines.causal import CausalScorer
from ..engines.seq2seq import Seq2SeqScorer
from ..errors import PersonalityError, log
from .onepass import Keyed, OnePass, Score
from .output_layer import has_own_output_layer


class OnePassHF(OnePass, HFLM):
    """`hf` with shared prefixes and encoder passes. `chunk_tokens` is the size of one forward pass."""

    def __init__(self, pretrained: Any, *args: Any, chunk_tokens: int | None = None, **kwargs: Any) -> None:
        if chunk_tokens is not None and (not isinstance(chunk_tokens, int) or chunk_tokens < 1):
            raise PersonalityError(f"chunk_tokens must be a positive whole number, not {chunk_tokens!r}.")
        self._keep_output_layer(pretrained)
        super().__init__(pretrained, *args, **kwargs)
        self.model.__dict__.pop("tie_weights", None)
        if hasattr(self, "accelerator"):  # the stock type splits the work only where it counts several GPUs
            self._rank, self._world_size = self.accelerator.process_index, self.accelerator.num_processes
        scorer = CausalScorer if self.backend == "causal" else Seq2SeqScorer
        obstacle = "tp_plan is set" if kwargs.get("tp_plan") else scorer.obstacle(self.model)
        self.scorer = None if obstacle else scorer(self.model, chunk_tokens)
        self._told_of_long_prompts = False
        if obstacle:
            log.warning("hf-onepass takes the stock path, at the stock speed: %s.", obstacle)

    def _create_model(self, *args: Any, **kwargs: Any) -> None:
        super()._create_model(*args, **kwargs)
        self._keep_output_layer(self.model)

    @staticmethod
    def _keep_output_layer(model: Any) -> None:
        if has_own_output_layer(model):
            model.tie_weights = lambda: None  # until the stock constructor has made its call

    def prompts_per_window(self) -> int:
        return 2048

    def loglikelihood(self, requests: list[Any], disable_tqdm: bool = False) -> list[Score]:
        if self.scorer is None:
            return HFLM.loglikelihood(self, requests, disable_tqdm)
        return super().loglikelihood(requests, disable_tqdm)

    def score_tokens(self, requests: list[Keyed]) -> Iterator[list[tuple[int, Score]]]:
        assert self.scorer is not None
        limit = min(self.max_length, self.scorer.max_shared_length)
        shared: list[int] = []
        stock: list[int] = []
        for index, (_, context, continuation) in enumerate(requests):
            lengths = (len(context), len(continuation))
            length = sum(lengths) - 1 if self.backend == "causal" else max(lengths)
            (shared if min(lengths) > 0 and length <= limit else stock).append(index)
        if stock:
            if not self._told_of_long_prompts:
                log.warning("hf-onepass: requests longer than %d tokens take the stock path.", limit)
                self._told_of_long_prompts = True
            # A set batch size, since finding one makes processes wait for each other.
            scores = self._loglikelihood_tokens([requests[k] for k in stock], disable_tqdm=True, override_bs=1)
            yield list(zip(stock, scores, strict=True))
        if shared:
            precision = self.mixed_precision_dtype
            with torch.autocast(self.device.type, dtype=precision, enabled=precision is not None):
                for chunk in self.scorer.score([requests[k][1:] for k in shared]):
                    yield [(shared[index], score) for index, score in chunk]

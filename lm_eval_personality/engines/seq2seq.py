"""Exact log-likelihoods from an encoder-decoder model, with one encoder pass for each prompt."""

import sys
from collections import deque
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from .prefix_tree import Request, Scored
from .products import fastest_products
from .tuning import folded_cross_attention, fused_activations, read_logits

FAMILIES = ("bart", "mt5", "pegasus", "t5")  # tests/test_engines.py checks each against transformers

_Tokens = tuple[int, ...]
_Prompt = tuple[_Tokens, dict[_Tokens, list[int]]]  # a context, and its requests by their decoder input


class Seq2SeqScorer:
    max_shared_length = sys.maxsize

    def __init__(self, model: Any, chunk_tokens: int | None = None) -> None:
        self.model = model
        self.chunk_tokens = chunk_tokens or (2048 if model.device.type == "cpu" else 16384)

    @staticmethod
    def obstacle(model: Any) -> str | None:
        if not type(model).__module__.startswith("transformers.models.") or model.config.model_type not in FAMILIES:
            return f"sharing the encoder pass is not known to be exact for {type(model).__name__}"
        return None

    def score(self, requests: Sequence[Request]) -> Iterator[Scored]:
        """After each forward pass, the requests it finished."""

        @cache
        def decoder_input(continuation: _Tokens) -> _Tokens:
            shifted = self.model.prepare_decoder_input_ids_from_labels(labels=torch.tensor([continuation]))
            return tuple(shifted[0].tolist())

        prompts: dict[_Tokens, dict[_Tokens, list[int]]] = {}
        for index, (context, continuation) in enumerate(requests):
            prompts.setdefault(tuple(context), {}).setdefault(decoder_input(tuple(continuation)), []).append(index)
        waiting = deque(sorted(prompts.items(), key=lambda prompt: -len(prompt[0])))
        while waiting:
            batch = self._next_batch(waiting)
            try:
                scored = self._forward(batch, requests)
            except torch.OutOfMemoryError:
                if len(batch) == 1:
                    raise
                self.chunk_tokens //= 2
                waiting.extendleft(reversed(batch))
                continue
            yield scored

    def _next_batch(self, waiting: deque[_Prompt]) -> list[_Prompt]:
        batch: list[_Prompt] = []
        cost = 0
        while waiting:
            context, decoders = waiting[0]
            cost += sum(len(context) + len(decoder) for decoder in decoders)
            if batch and cost > self.chunk_tokens:
                break
            batch.append(waiting.popleft())
        return batch

    def _padded(self, sequences: list[_Tokens]) -> torch.Tensor:
        return pad_sequence([torch.tensor(tokens) for tokens in sequences], batch_first=True).to(self.model.device)

    @torch.inference_mode()
    def _forward(self, batch: list[_Prompt], requests: Sequence[Request]) -> Scored:
        contexts = [context for context, _ in batch]
        passes = [
            (row, tokens, owners) for row, (_, decoders) in enumerate(batch) for tokens, owners in decoders.items()
        ]
        rows = [row for row, _, _ in passes]
        mask = self._padded([(1,) * len(context) for context in contexts])
        answers = self._padded([tokens for _, tokens, _ in passes])
        with (
            fused_activations(self.model),
            fastest_products(self.model.device),
            folded_cross_attention(self.model, mask[rows] == 0, answers.shape[1]),
        ):
            encoded = self.model.get_encoder()(input_ids=self._padded(contexts), attention_mask=mask)[0]
            logits = self.model(
                encoder_outputs=BaseModelOutput(last_hidden_state=encoded[rows]),
                attention_mask=mask[rows],
                decoder_input_ids=answers,
                use_cache=False,
            ).logits
        reads = [
            (number * logits.shape[1] + step, token, index)
            for number, (_, _, owners) in enumerate(passes)
            for index in owners
            for step, token in enumerate(requests[index][1])
        ]
        places, tokens, indices = np.array(reads).T.copy()
        logprobs, is_top = read_logits(logits.flatten(0, 1), places, tokens)
        return [
            (int(k), (float(logprobs[indices == k].sum(dtype=float)), bool(is_top[indices == k].all())))
            for k in np.unique(indices)
        ]

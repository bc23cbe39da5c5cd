"""Exact log-likelihoods from an encoder-decoder model, with one encoder pass for each prompt."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
from more_itertools import constrained_batches
from torch.nn.utils.rnn import pad_sequence
from transformers.modeling_outputs import BaseModelOutput

from .cpu_matmul import fastest_products
from .logits import read_logits
from .model_facts import input_device, is_out_of_memory, require_known_inputs
from .model_patches import folded_cross_attention, fused_activations
from .prefix_tree import Request, Scored

_Tokens = tuple[int, ...]
_Prompt = tuple[_Tokens, dict[_Tokens, list[int]]]  # a context, and its requests by their decoder input


def _cost(prompt: _Prompt) -> int:
    return sum(len(prompt[0]) + len(decoder) for decoder in prompt[1])


class Seq2SeqScorer:
    name = "shared-encoder path"
    max_shared_length = sys.maxsize

    def __init__(self, model: Any, chunk_tokens: int | None = None) -> None:
        require_known_inputs(model)
        self.model, self.device = model, input_device(model)
        self.chunk_tokens = chunk_tokens or (2048 if self.device.type == "cpu" else 16384)

    def in_small_steps(self) -> "Seq2SeqScorer":
        return Seq2SeqScorer(self.model, 2048)  # one batch, so that the shorter prompts are padded

    def score(self, requests: Sequence[Request]) -> Iterator[Scored]:
        """After each forward pass, the requests it finished."""

        @cache
        def decoder_input(continuation: _Tokens) -> _Tokens:
            shifted = self.model.prepare_decoder_input_ids_from_labels(labels=torch.tensor([continuation]))
            return tuple(shifted[0].tolist())

        prompts: dict[_Tokens, dict[_Tokens, list[int]]] = {}
        for index, (context, continuation) in enumerate(requests):
            prompts.setdefault(tuple(context), {}).setdefault(decoder_input(tuple(continuation)), []).append(index)
        waiting = sorted(prompts.items(), key=lambda prompt: -len(prompt[0]))
        while waiting:
            batch = next(constrained_batches(waiting, self.chunk_tokens, get_len=_cost, strict=False))
            try:
                scored = self._forward(batch, requests)
            except RuntimeError as error:
                if not is_out_of_memory(error) or len(batch) == 1:
                    raise
                self.chunk_tokens //= 2
                continue
            del waiting[: len(batch)]
            yield scored

    def _padded(self, sequences: list[_Tokens]) -> torch.Tensor:
        return pad_sequence([torch.tensor(tokens) for tokens in sequences], batch_first=True).to(self.device)

    @torch.inference_mode()
    def _forward(self, batch: Sequence[_Prompt], requests: Sequence[Request]) -> Scored:
        contexts = [context for context, _ in batch]
        passes = [
            (row, tokens, owners) for row, (_, decoders) in enumerate(batch) for tokens, owners in decoders.items()
        ]
        rows = [row for row, _, _ in passes]
        mask = self._padded([(1,) * len(context) for context in contexts])
        answers = self._padded([tokens for _, tokens, _ in passes])
        with (
            fused_activations(self.model),
            fastest_products(self.device),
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

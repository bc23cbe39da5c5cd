"""Temporary changes to a model that save time and leave its function alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
from transformers.activations import NewGELUActivation


@contextmanager
def replaced(owner: Any, name: str, value: Any) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextmanager
def fused_activations(model: torch.nn.Module) -> Iterator[None]:
    """T5 and GPT-2 spell out the tanh form of GELU in eight steps. PyTorch has it as one."""
    slow = [
        (parent, name, child)
        for parent in model.modules()
        for name, child in parent.named_children()
        if type(child) is NewGELUActivation
    ]
    for parent, name, _ in slow:
        setattr(parent, name, torch.nn.GELU(approximate="tanh"))
    try:
        yield
    finally:
        for parent, name, child in slow:
            setattr(parent, name, child)


@contextmanager
def only_rows(module: torch.nn.Module, rows: torch.Tensor) -> Iterator[None]:
    """Run a module that treats tokens one by one on some of them only. The others' output is zero."""
    forward = module.forward

    def on_rows(hidden: torch.Tensor) -> torch.Tensor:
        kept = rows.to(hidden.device)
        output = forward(hidden[:, kept])
        return output.new_zeros(hidden.shape).index_copy_(1, kept.to(output.device), output)

    with replaced(module, "forward", on_rows):
        yield


def read_logits(logits: torch.Tensor, rows: Any, tokens: Any) -> tuple[Any, Any]:
    """For each (row, token): its log-probability, normalised in float32, and whether it is the row's top token."""
    rows, tokens = (torch.as_tensor(indices, device=logits.device) for indices in (rows, tokens))
    logits = logits.to(torch.promote_types(logits.dtype, torch.float32))
    logprobs = logits[rows, tokens] - logits.logsumexp(-1)[rows]
    return logprobs.cpu().numpy(), (logits.argmax(-1)[rows] == tokens).cpu().numpy()

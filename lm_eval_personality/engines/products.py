"""Float32 matrix products on AMD processors, where PyTorch's default library, MKL, runs at half the speed of oneDNN."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import torch
from torch.overrides import TorchFunctionMode


class OneDnnProducts(TorchFunctionMode):
    """While active, sends the products of linear layers to oneDNN, which comes with PyTorch."""

    def __torch_function__(self, func: Callable[..., Any], _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if not kwargs and func in (torch.nn.functional.linear, torch.addmm) and all(map(_is_plain, args)):
            if func is torch.nn.functional.linear:
                return _linear(*args)
            bias, inputs, weight = args
            if bias.shape == weight.shape[1:]:  # GPT-2's layers, which store their weights transposed
                return _linear(inputs, weight.T, bias)
        return func(*args, **(kwargs or {}))


def _is_plain(tensor: Any) -> bool:
    """Quantised weights are subclasses, with products of their own."""
    return tensor is None or (
        type(tensor) in (torch.Tensor, torch.nn.Parameter) and tensor.is_cpu and tensor.dtype == torch.float32
    )


def _linear(inputs: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def fastest_products(device: torch.device) -> AbstractContextManager[Any]:
    if device.type != "cpu" or torch.is_autocast_enabled("cpu"):
        return nullcontext()
    can_tell = hasattr(torch.cpu, "get_capabilities")  # older PyTorch cannot
    processor = torch.cpu.get_capabilities().get("cpu_name", "") if can_tell else ""
    has_onednn = torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled
    return OneDnnProducts() if processor.startswith("AMD") and has_onednn else nullcontext()

"""Matrix products sent to the fastest routine that PyTorch has for this processor. The arithmetic stays the same."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal

import torch
from torch import Tensor
from torch.nn import functional
from torch.overrides import TorchFunctionMode

Float32Routine = Literal["default", "onednn", "weight first"]
_WIDENED_AT_ONCE = 2**21  # weights; their float32 copy then stays in the processor's cache
_ROWS_AT_ONCE = 8  # with the weight first, MKL is a third slower unless the rows are a multiple of this
_FEW_ROWS = 32  # for which filling up would be too large a share of the work


class CpuProducts(TorchFunctionMode):
    """While active, reroutes the products of linear layers, and with `widen` those of bfloat16 attention too.

    `widen` multiplies bfloat16 numbers in float32 and rounds the sums, as bfloat16 instructions do.
    The products of `any_layout` weights may be left in column order, which saves a copy.
    Linear layers' products of under `least_rows` are left alone.
    """

    def __init__(
        self, float32: Float32Routine, *, widen: bool, any_layout: Iterable[Tensor] = (), least_rows: int = 0
    ) -> None:
        super().__init__()
        self.float32, self.widen, self._least_rows = float32, widen, least_rows
        self._any_layout = set(map(id, any_layout))

    def __torch_function__(self, func: Callable[..., Any], _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func is functional.linear and args and args[0].shape[:-1].numel() < self._least_rows:
            return func(*args, **(kwargs or {}))
        if func is functional.linear and not kwargs and self._takes(args) and args[1].ndim == 2:
            return self._linear(*args)
        if func is torch.addmm and not kwargs and self._takes(args) and args[0].shape == args[2].shape[1:]:
            return self._linear(args[1], args[2].T, args[0])  # GPT-2's layers, which store their weights transposed
        is_attention = func in (torch.matmul, functional.scaled_dot_product_attention)
        if is_attention and self.widen and args and _all_are(torch.bfloat16, args[:2]) and args[0].ndim == 4:
            return func(*map(_widened, args), **{k: _widened(v) for k, v in (kwargs or {}).items()}).bfloat16()
        return func(*args, **(kwargs or {}))

    def _takes(self, args: Any) -> bool:
        return (self.float32 != "default" and _all_are(torch.float32, args)) or (
            self.widen and _all_are(torch.bfloat16, args)
        )

    def _linear(self, inputs: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
        rows = inputs.flatten(0, -2) if inputs.ndim > 1 else inputs[None]
        count = len(rows)
        if self.float32 == "weight first" and count > _FEW_ROWS and (lacking := -count % _ROWS_AT_ONCE):
            rows = functional.pad(rows, (0, 0, 0, lacking))
        if weight.dtype == torch.float32:
            output = self._in_float32(rows, weight, bias)
        else:
            output = rows.new_empty(len(weight), len(rows)).T
            rows, step = rows.float(), max(_WIDENED_AT_ONCE // weight.shape[1], 512)
            for first in range(0, len(weight), step):
                part = slice(first, first + step)
                output[:, part] = self._in_float32(rows, weight[part].float(), _widened(bias, part))
        output = output[:count] if id(weight) in self._any_layout else output[:count].contiguous()
        return output.view(*inputs.shape[:-1], len(weight))

    def _in_float32(self, rows: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        if self.float32 == "onednn":
            return torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")
        return (weight @ rows.T if bias is None else torch.addmm(bias[:, None], weight, rows.T)).T


def _all_are(dtype: torch.dtype, tensors: Iterable[Any]) -> bool:
    """Quantised weights are subclasses, with products of their own."""
    return all(
        t is None or (type(t) in (Tensor, torch.nn.Parameter) and t.is_cpu and t.dtype == dtype) for t in tensors
    )


def _widened(value: Any, part: Any = ...) -> Any:
    return value[part].float() if isinstance(value, Tensor) and value.dtype == torch.bfloat16 else value


def _gated_weights(model: torch.nn.Module) -> list[Tensor]:
    """The two halves of a gated feed-forward layer are only multiplied together, element by element."""
    gated = [module for module in model.modules() if hasattr(module, "gate_proj") and hasattr(module, "up_proj")]
    return [half.weight for m in gated for half in (m.gate_proj, m.up_proj) if type(half) is torch.nn.Linear]


def fastest_products(
    device: torch.device, model: torch.nn.Module | None = None, *, least_rows: int = 0
) -> AbstractContextManager[Any]:
    can_tell = hasattr(torch.cpu, "get_capabilities")  # older PyTorch cannot
    if device.type != "cpu" or torch.is_autocast_enabled("cpu") or not can_tell:
        return nullcontext()
    processor = torch.cpu.get_capabilities()
    float32: Float32Routine = "default"
    if processor.get("cpu_name", "").startswith("AMD"):
        # With AVX-512, oneDNN is nearly twice as fast as the default, MKL. Without, MKL wins if the weight is first.
        has_onednn = torch.backends.mkldnn.is_available() and torch.backends.mkldnn.enabled
        float32 = "onednn" if processor.get("avx512_f") and has_onednn else "weight first"
    widen = bool(processor.get("avx2")) and not (processor.get("avx512_bf16") or processor.get("amx_bf16"))
    if float32 == "default" and not widen:
        return nullcontext()
    any_layout = _gated_weights(model) if model is not None else ()
    return CpuProducts(float32, widen=widen, any_layout=any_layout, least_rows=least_rows)

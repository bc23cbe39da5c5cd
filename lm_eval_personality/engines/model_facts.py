"""What the scorers need to know of a model, whether it is bare, multimodal or wrapped by PEFT."""

import sys
from typing import Any

import torch


class CannotShareError(Exception):
    """A way of sharing work might change this model's numbers. The message says why."""


def is_out_of_memory(error: Exception) -> bool:
    """Only CUDA and XPU have a class for it. A Mac and a CPU raise a plain RuntimeError."""
    words = ("out of memory", "invalid buffer size", "can't allocate memory")
    return isinstance(error, torch.OutOfMemoryError) or any(part in str(error).lower() for part in words)


def bare_model(model: Any) -> Any:
    """The transformers model inside a PEFT wrapper. Adapters such as LoRA are then still among its layers."""
    return model.get_base_model() if hasattr(model, "get_base_model") else model


def _adapter_settings(model: Any) -> list[Any]:
    return list(getattr(model, "peft_config", {}).values())


def adds_tokens(model: Any) -> bool:
    return any(settings.is_prompt_learning for settings in _adapter_settings(model))


def require_known_inputs(model: Any) -> None:
    if not type(bare_model(model)).__module__.startswith("transformers.models."):
        raise CannotShareError("the model's code is not part of transformers")
    if adds_tokens(model):
        raise CannotShareError("the adapter adds tokens of its own")


def text_config(model: Any) -> Any:
    return model.config.get_text_config(decoder=True)


def input_device(model: Any) -> torch.device:
    """Offloaded weights are on no real device. Accelerate then moves the inputs to where they are needed."""
    return torch.device("cpu") if model.device.type == "meta" else model.device


def require_fixed_prefixes(model: Any) -> None:
    """Activated LoRA looks through the whole prompt for its invocation, so a prefix depends on what follows it."""
    if any(getattr(settings, "alora_invocation_tokens", None) for settings in _adapter_settings(model)):
        raise CannotShareError("the adapter is switched on by tokens in the prompt")


def fixed_rotary_length(model: Any) -> int:
    """Past this length a model rescales all its rotary positions, so a prefix depends on what follows it."""
    config = text_config(model)
    rope = getattr(config, "rope_parameters", None) or {}
    limits = [sys.maxsize]
    for scaling in (rope, *(entry for entry in rope.values() if isinstance(entry, dict))):
        if scaling.get("rope_type") == "dynamic":
            limits.append(config.max_position_embeddings)
        if scaling.get("rope_type") == "longrope":
            limits.append(scaling["original_max_position_embeddings"])
    return min(limits)


def unmasked_window(model: Any) -> int:
    """A cache forgets what lies outside the config's window. Where the model's code makes no mask for that window, as
    Moshi's does not, a plain pass sees further than one through the cache."""
    code = sys.modules[type(bare_model(model).get_decoder()).__module__]
    is_unmasked = hasattr(code, "create_causal_mask") and not hasattr(code, "create_sliding_window_causal_mask")
    return (is_unmasked and getattr(text_config(model), "sliding_window", None)) or sys.maxsize

"""What decides a model's answers, so that one model is never served another's."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from ..files import digest
from .model_checks import is_a

_SETTINGS = ("add_bos_token", "mixed_precision_dtype", "softmax_dtype", "think_end_token", "custom_prefix_token_id")
_ENGINE_SETTINGS = ("dtype", "quantization", "kv_cache_dtype", "tokenizer")
_BLOCK = 2**24


class Identity(NamedTuple):
    hash: str
    weights: str = ""  # their hash; empty where they cannot be seen, and so may have changed unnoticed


def identity_of(lm: Any) -> Identity:
    weights, facts = "", list[Any]()
    if hasattr(lm, "identity"):
        facts = sorted(lm.identity().items())
    elif is_a(lm, "HFLM", "NLIRespondent"):
        network = lm.model if is_a(lm, "HFLM") else lm.classifier.model
        weights = _tensors_hash(network) or _checkpoints_hash(lm.pretrained, lm.revision, lm.peft, lm.delta)
        facts = [
            str(network.dtype),
            *map(_configuration, (network.config, getattr(network, "generation_config", None))),
        ]
        facts += [_adapter_settings(network)]
    elif is_a(lm, "VLLM") and hasattr(lm, "model_args"):
        adapter = getattr(getattr(lm, "lora_request", None), "lora_path", None)
        weights = _checkpoints_hash(lm.model_args["model"], lm.model_args.get("revision"), adapter)
        facts = [lm.model_args.get(name) for name in _ENGINE_SETTINGS]
    elif is_a(lm, "TemplateAPI"):
        facts = [lm.model, lm.base_url]
    else:
        facts = [type(lm).__module__, type(lm).__qualname__]
    if weights and hasattr(getattr(lm, "tokenizer", None), "get_vocab"):
        facts += [sorted(lm.tokenizer.get_vocab().items()), *(str(getattr(lm, name, None)) for name in _SETTINGS)]
    return Identity(digest(repr((weights, facts))), weights)


def _configuration(config: Any) -> Any:
    settings = json.loads(config.to_json_string()) if config else {}
    return sorted((k, repr(v)) for k, v in settings.items() if not k.startswith("_") and k != "transformers_version")


def _adapter_settings(network: Any) -> Any:
    """An adapter's strength is in its settings, not its weights."""
    adapters = getattr(network, "peft_config", {}).values()
    return [[getattr(adapter, name, None) for name in ("lora_alpha", "use_rslora")] for adapter in adapters]


def _tensors_hash(network: Any) -> str:
    """Of the weights in memory. Empty if some are offloaded or packed, and so cannot be read."""
    import torch

    tensors = [tensor.data for tensor in network.parameters()]
    if any(type(tensor) is not torch.Tensor or tensor.is_meta for tensor in tensors):
        return ""
    hasher = xxhash.xxh3_64()
    for tensor in tensors:
        hasher.update(tensor.cpu().reshape(-1).view(torch.uint8).numpy())
    return hasher.hexdigest()


def _checkpoints_hash(name: Any, revision: str | None, *additions: str | None) -> str:
    """Of the files in a folder, or of a hub model's commit. Empty if one of them cannot be found."""
    from huggingface_hub import try_to_load_from_cache

    hasher = xxhash.xxh3_64()
    for source, wanted in ((name, revision), *((addition, None) for addition in additions if addition)):
        if not isinstance(source, str):
            return ""
        if Path(source).exists():
            for block in _blocks(Path(source)):
                hasher.update(block)
            continue
        cached = (
            try_to_load_from_cache(source, file, revision=wanted) for file in ("config.json", "adapter_config.json")
        )
        if not (commit := next((Path(path).parent.name for path in cached if isinstance(path, str)), "")):
            return ""
        hasher.update(commit.encode())
    return hasher.hexdigest()


def _blocks(checkpoint: Path) -> Iterator[bytes]:
    patterns = ("*.safetensors", "*model*.bin", "*.gguf", "*config.json")
    files = [checkpoint] if checkpoint.is_file() else sorted({f for p in patterns for f in checkpoint.glob(p)})
    for path in files:
        with path.open("rb") as file:
            yield from iter(lambda: file.read(_BLOCK), b"")

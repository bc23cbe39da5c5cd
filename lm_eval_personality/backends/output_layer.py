"""Keeping a checkpoint's own output layer.

The stock `hf` type calls `tie_weights()` after loading. Where transformers has left the output layer untied
because the checkpoint has its own, as Flan-T5 does, that call overwrites it with the input embeddings.
"""

from typing import Any

from ..errors import PersonalityError, log


def has_own_output_layer(model: Any) -> bool:
    """Whether the config asks for a tie that loading declined to make."""
    if not hasattr(model, "all_tied_weights_keys"):
        return False
    asked = model.get_expanded_tied_weights_keys(all_submodels=True)
    return "lm_head.weight" in asked and "lm_head.weight" not in model.all_tied_weights_keys


def restore_output_layer(lm: Any) -> None:
    """Read the output layer from the checkpoint again, if the stock type has overwritten it."""
    model = lm.model
    if not has_own_output_layer(model) or model.lm_head.weight is not model.get_input_embeddings().weight:
        return
    if not isinstance(lm.pretrained, str) or lm.peft or lm.delta or model.lm_head.weight.is_meta:
        raise PersonalityError(
            "The stock `hf` model type has overwritten this model's output layer, so its scores would be "
            "nonsense. Load the model afresh with the `hf-onepass` type, which keeps that layer."
        )
    import torch

    weight = type(model).from_pretrained(lm.pretrained, revision=lm.revision).lm_head.weight
    model.lm_head.weight = torch.nn.Parameter(weight.detach().to(model.lm_head.weight))
    log.warning(
        "The stock `hf` model type overwrote the output layer of %s. It has been restored from the checkpoint, "
        "for every task of this run. `--model hf-onepass` needs no such repair and is faster.",
        lm.pretrained,
    )

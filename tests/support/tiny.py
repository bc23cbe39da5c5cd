"""Tiny random-weight models, and what plain transformers says of them."""

import random
from functools import partial

import torch
import transformers
from pytest import approx
from tokenizers import ByteLevelBPETokenizer

from lm_eval_personality.design.wordings import TEMPLATES

SIZES = {
    **{"vocab_size": 400, "hidden_size": 32, "intermediate_size": 48, "num_hidden_layers": 2, "head_dim": 8},
    **{"num_attention_heads": 4, "num_key_value_heads": 2, "max_position_embeddings": 1024, "initializer_range": 0.2},
    **{"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 1},
}
_T5 = {
    "d_model": 32,
    "d_kv": 8,
    "d_ff": 48,
    "num_layers": 2,
    "num_decoder_layers": 2,
    "feed_forward_proj": "gated-gelu",
}
_BART = {
    "encoder_layers": 2,
    "decoder_layers": 2,
    "decoder_attention_heads": 4,
    "encoder_ffn_dim": 48,
    "decoder_ffn_dim": 48,
}
_EXPERTS = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16}
_WINDOWED = {"layer_types": ["sliding_attention", "full_attention"]}
_SSM = {"mamba_n_heads": 8, "mamba_d_head": 8, "mamba_d_state": 8, "mamba_chunk_size": 16}
_LINEAR = {
    **{"layer_types": ["linear_attention", "full_attention"], "linear_num_key_heads": 2},
    **{"linear_num_value_heads": 4, "linear_key_head_dim": 8, "linear_value_head_dim": 8},
}
_VISION = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
# Models that wrap a text model: its family, and their own settings.
_MULTIMODAL = {
    "gemma3": (
        "gemma3_text",
        {"vision_config": _VISION | {"image_size": 28, "patch_size": 14}, "mm_tokens_per_image": 4},
    ),
    "gemma4": ("gemma4_text", {}),
    "llama4": ("llama4_text", {"vision_config": _VISION | {"projector_input_dim": 16, "projector_output_dim": 16}}),
    "qwen3_5": ("qwen3_5_text", {"vision_config": {"depth": 1, "hidden_size": 16, "num_heads": 2}}),
}
_OWN = {
    "t5": _T5,
    "mt5": _T5,
    "bart": _BART | {"init_std": 0.2},
    "pegasus": _BART | {"init_std": 0.2},
    "qwen3_moe": _EXPERTS,
    "olmoe": _EXPERTS,
    "qwen2_moe": _EXPERTS | {"shared_expert_intermediate_size": 16},
    "gemma2": {"attn_logit_softcapping": 1.0, "query_pre_attn_scalar": 8},  # low enough to bite
    "gemma3_text": _WINDOWED,
    "gemma4_text": {
        **{"num_hidden_layers": 4, "layer_types": _WINDOWED["layer_types"] * 2, "num_kv_shared_layers": 2},
        **{"global_head_dim": 16, "vocab_size_per_layer_input": 400, "hidden_size_per_layer_input": 8},
    },
    "gpt_oss": {"num_local_experts": 4, "num_experts_per_tok": 2},
    "llama4_text": {"num_local_experts": 4, "intermediate_size_mlp": 48, "no_rope_layers": [1, 0], "floor_scale": 16},
    "qwen3_5_text": _LINEAR,
    "qwen3_5_moe_text": _LINEAR | _EXPERTS | {"shared_expert_intermediate_size": 16},
    "mamba2": {"num_heads": 8, "n_groups": 1, "state_size": 8, "chunk_size": 16},
    "lfm2": {"layer_types": ["conv", "full_attention"]},
    "falcon_h1": _SSM | {"mamba_d_ssm": 64},
    "granitemoehybrid": _SSM | {"layer_types": ["mamba", "attention"], "shared_intermediate_size": 48},
}


DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def _config(family, settings):
    if family in _MULTIMODAL:
        text, own = _MULTIMODAL[family]
        return transformers.AutoConfig.for_model(
            family, text_config=_config(text, settings), initializer_range=SIZES["initializer_range"], **own
        )
    sizes = SIZES | _OWN.get(family, {}) | {"decoder_start_token_id": 0} | settings
    return transformers.AutoConfig.for_model(family, **sizes)


def tiny_model(family, **settings):
    torch.manual_seed(0)
    config = _config(family, settings)
    maker = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    return maker.from_config(config).eval()


def with_adapter(model, kind="LORA", **settings):
    """A PEFT adapter that, unlike a new one, changes the model's numbers."""
    import peft

    task = "SEQ_2_SEQ_LM" if model.config.is_encoder_decoder else "CAUSAL_LM"
    own = {"target_modules": "all-linear", "init_lora_weights": False} if kind == "LORA" else {"num_virtual_tokens": 3}
    return peft.get_peft_model(
        model, peft.get_peft_config({"peft_type": kind, "task_type": task} | own | settings)
    ).eval()


def tiny_tokenizer():
    trained = ByteLevelBPETokenizer()
    texts = [template.paper for template in TEMPLATES.values()] * 2
    trained.train_from_iterator(
        texts, vocab_size=SIZES["vocab_size"], special_tokens=["<pad>", "<eos>"], show_progress=False
    )
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=trained._tokenizer, pad_token="<pad>", eos_token="<eos>"
    )


@torch.inference_mode()
def plain_score(model, context, continuation):
    row = partial(torch.tensor, device=model.device)
    if model.config.is_encoder_decoder:
        logits = model(input_ids=row([context]), labels=row([continuation])).logits[0]
    else:
        logits = model(row([context + continuation[:-1]])).logits[0, -len(continuation) :]
    logprobs = logits.float().log_softmax(-1)
    return logprobs[range(len(continuation)), continuation].sum().item(), logprobs.argmax(-1).tolist() == continuation


def plain_logprob(model, tokenizer, context, continuation):
    """Of text, split into tokens as the harness documents it."""
    context, continuation = context.rstrip(), context[len(context.rstrip()) :] + continuation
    tokens = tokenizer.encode(context)
    if model.config.is_encoder_decoder:
        return plain_score(model, tokens, tokenizer.encode(continuation, add_special_tokens=False))[0]
    return plain_score(model, tokens, tokenizer.encode(context + continuation)[len(tokens) :])[0]


def branching_requests(longest_option=4):
    """Prompts that part at several depths, with options of several lengths."""
    draw = random.Random(0)

    def tokens(most):
        return [draw.randrange(2, 400) for _ in range(draw.randint(1, most))]

    stem = list(range(2, 40))
    contexts = [branch + tokens(20) for branch in (stem + tokens(30), stem + tokens(30), tokens(5)) for _ in range(3)]
    return [(context, option) for context in contexts for option in ([7], [7, 8], tokens(longest_option))]


def scored(scorer, requests):
    pairs = [pair for chunk in scorer.score(requests) for pair in chunk]
    assert sorted(index for index, _ in pairs) == list(range(len(requests)))
    return [score for _, score in sorted(pairs)]


def assert_plain(model, requests, scores):
    expected = [plain_score(model, *request) for request in requests]
    assert [logprob for logprob, _ in scores] == approx([logprob for logprob, _ in expected], abs=1e-3)
    assert [greedy for _, greedy in scores] == [greedy for _, greedy in expected]


def passes_through(model):
    """A list that gets the shape, rows by tokens, of each pass that the model makes from now on."""
    shapes = []
    model.get_input_embeddings().register_forward_pre_hook(lambda _, inputs: shapes.append(tuple(inputs[0].shape)))
    return shapes

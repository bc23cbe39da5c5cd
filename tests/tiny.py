"""Tiny random-weight models, and what plain transformers says of them."""

import torch
import transformers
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
_OWN = {
    "t5": _T5,
    "mt5": _T5,
    "bart": _BART | {"init_std": 0.2},
    "pegasus": _BART | {"init_std": 0.2},
    "qwen3_moe": {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
}


def tiny_model(family, **settings):
    torch.manual_seed(0)
    sizes = SIZES | _OWN.get(family, {}) | {"decoder_start_token_id": 0} | settings
    config = transformers.AutoConfig.for_model(family, **sizes)
    maker = transformers.AutoModelForSeq2SeqLM if config.is_encoder_decoder else transformers.AutoModelForCausalLM
    return maker.from_config(config).eval()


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
    if model.config.is_encoder_decoder:
        logits = model(input_ids=torch.tensor([context]), labels=torch.tensor([continuation])).logits[0]
    else:
        logits = model(torch.tensor([context + continuation[:-1]])).logits[0, len(context) - 1 :]
    logprobs = logits.float().log_softmax(-1)
    return logprobs[range(len(continuation)), continuation].sum().item(), logprobs.argmax(-1).tolist() == continuation


def plain_logprob(model, tokenizer, context, continuation):
    """Of text, split into tokens as the harness documents it."""
    context, continuation = context.rstrip(), context[len(context.rstrip()) :] + continuation
    tokens = tokenizer.encode(context)
    if model.config.is_encoder_decoder:
        return plain_score(model, tokens, tokenizer.encode(continuation, add_special_tokens=False))[0]
    return plain_score(model, tokens, tokenizer.encode(context + continuation)[len(tokens) :])[0]

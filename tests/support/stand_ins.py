"""Tiny models under the names of those in the manual. Transformers prefers a folder of that name to the hub."""

import random
import re

import transformers
from tiny import tiny_model, with_adapter
from tokenizers import ByteLevelBPETokenizer

from lm_eval_personality.design import catalogue

_CHAT = (
    "{% for m in messages %}<{{ m.role }}>\n{{ m.content }}<eos>\n{% endfor %}"
    "{% if add_generation_prompt %}<assistant>\n{% endif %}"
)
KINDS = {
    "google/flan-t5-small": "plain",
    "google/flan-t5-base": "plain",
    "google/flan-t5-large": "plain",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "chat",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "chat",
    "HuggingFaceTB/SmolLM3-3B": "chat",
    "ibm-granite/granite-3.3-2b-instruct": "chat",
    "facebook/bart-large-mnli": "classifier",
    "released-model": "chat",
    "candidate": "chat",
    "my-adapter": "adapter",
}
_TEXTS = [
    path.read_text(encoding="utf-8")
    for path in sorted((catalogue._PACKAGE / "design/data").glob("*.yaml"))
    if path.name.count(".") == 1
]
_WORDS = sorted(set(re.findall(r"\b[a-z]{5,}\b", " ".join(_TEXTS))))


def save(folder):
    # A vocabulary of the prompts' own words keeps them short, and so the runs fast.
    trained = ByteLevelBPETokenizer()
    wordings = (catalogue._PACKAGE / "design/wordings.py").read_text(encoding="utf-8")
    trained.train_from_iterator(
        [*_TEXTS, wordings, wordings], vocab_size=3000, special_tokens=["<pad>", "<eos>"], show_progress=False
    )
    sizes = {"vocab_size": 3000, "max_position_embeddings": 4096, "num_hidden_layers": 1}
    writer = tiny_model("llama", **sizes)
    labels = {"id2label": {0: "contradiction", 1: "entailment"}, "label2id": {"contradiction": 0, "entailment": 1}}
    classifier = transformers.AutoModelForSequenceClassification.from_config(
        tiny_model("llama", **sizes, **labels).config
    )
    for kind, model in (("plain", writer), ("chat", writer), ("classifier", classifier)):
        model.save_pretrained(folder / kind)
        transformers.PreTrainedTokenizerFast(
            tokenizer_object=trained._tokenizer,
            pad_token="<pad>",
            eos_token="<eos>",
            chat_template=_CHAT if kind == "chat" else None,
        ).save_pretrained(folder / kind)
    with_adapter(transformers.AutoModelForCausalLM.from_pretrained(folder / "chat")).save_pretrained(folder / "adapter")
    return folder


def place(saved, folder, *, but=()):
    for name, kind in KINDS.items():
        if name not in but:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).symlink_to(saved / kind)


def write_words(_model, requests, disable_tqdm=False):
    """In place of `generate_until`. Random weights write nothing that passes for a portrait or an essay."""
    drawn = (random.Random(repr(request.args)).sample(_WORDS, 25) for request in requests)
    texts = [f"{first}, you {' '.join(others)}." for first, *others in drawn]
    return ["(A)" if "(A)." in request.args[0] else text for request, text in zip(requests, texts, strict=True)]

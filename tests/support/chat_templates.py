"""Chat templates that behave as real families' do, on a tiny model."""

from lm_eval.api.registry import get_model
from tiny import tiny_model, tiny_tokenizer

TURNS = "{% for m in messages %}<{{ m.role }}>{{ m.content }}</>{% endfor %}"
OPEN = "{% if add_generation_prompt %}<assistant>{% endif %}"
PLAIN = TURNS + OPEN
# As Mistral v0.3 and Nemo: the system text joins the last message, and only if that is the user's.
SYSTEM_IF_LAST = (
    "{% for m in messages if m.role != 'system' %}{% if m.role == 'user' %}[Q]"
    "{% if loop.last and messages[0].role == 'system' %}{{ messages[0].content }} | {% endif %}{{ m.content }}[/Q]"
    "{% else %} {{ m.content }}</>{% endif %}{% endfor %}"
)
NO_SYSTEM = "{% if messages[0].role == 'system' %}{{ raise_exception('no system') }}{% endif %}" + PLAIN  # Gemma 2
DROPS_SYSTEM = PLAIN.replace("in messages", "in messages if m.role != 'system'")
DATED = "{% if strftime_now is defined %}Today: {{ strftime_now('%-d %B %Y') }}.{% endif %}" + PLAIN  # Llama 3.2
# As SmolLM3: it thinks unless told otherwise, takes None for no, and obeys /think in the system text.
THINKS = (
    "{% set on = (enable_thinking if enable_thinking is defined else true) or '/think' in messages[0].content %}"
    + TURNS
    + "{% if add_generation_prompt %}<assistant>{% if not on %}<think></think>{% endif %}{% endif %}"
)
ALWAYS_THINKS = TURNS + OPEN.replace("<assistant>", "<assistant><think>")  # DeepSeek-R1
CHANNELS = PLAIN.replace("}}>{{", "}}>{% if m.role == 'assistant' %}<final>{% endif %}{{")  # gpt-oss
MODEL = tiny_model("llama", vocab_size=401)


def chat_model(template, model_type="hf", tokenizer=None, **arguments):
    tokenizer = tokenizer or tiny_tokenizer()
    tokenizer.chat_template = template
    return get_model(model_type)(MODEL, tokenizer=tokenizer, **arguments)

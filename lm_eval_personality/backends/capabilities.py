"""What a model type can do. Ours declare it, and `stock.py` knows it of the harness's."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Capabilities:
    """The defaults are the cautious ones, which every harness `LM` can meet."""

    logprobs: bool = True  # it scores options; else it only writes
    messages: bool = False  # it is sent messages, and applies any chat template itself
    reads_special_tokens: bool = True  # such as <|im_end|>, even in the middle of a message
    seeds: bool = False  # a sampled request may carry its own `seed`
    draws: bool = False  # it takes `draw`, which tells one sampled reply to a prompt from another
    max_length: int | None = None  # where the harness makes the tokens, and would cut a longer prompt
    saves_as_it_goes: bool = False  # through its `cache_hook`; else it is asked in small chunks

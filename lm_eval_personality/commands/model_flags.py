"""How a command that is given a MODEL loads it."""

from argparse import ArgumentParser, BooleanOptionalAction

from .flags import whole_number

MODEL = "a Hugging Face name or path, a Python function as module:function or, with --base-url, a server's model"


def add_loading(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--base-url", "--base_url", help="of an OpenAI-compatible server, ending in /v1")
    add("--model-type", "--model", help="default: hf-onepass, or chat-api with --base-url")
    add("--model-args", "--model_args", default="", help="further arguments, as for lm_eval")
    add("--device", help="default: a GPU if there is one")
    add("--dtype", help="default: float32 on a CPU, else the checkpoint's own")
    add("--batch-size", "--batch_size", help="default: 16")
    add("--num-concurrent", type=whole_number(1, 1000), help="calls at once (default: 8, but 1 for a plain function)")
    add("--max-retries", type=whole_number(0, 1000), help="default: 8 for a server, 2 for a function")
    add("--thinking", action=BooleanOptionalAction, help="default: off. With it on, the model answers in text")
    add("--max-gen-toks", type=whole_number(1, 10**6), help="the most tokens of a reply")

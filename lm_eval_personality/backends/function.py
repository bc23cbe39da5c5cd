"""Any Python function from messages to a reply, as a model."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from lm_eval.api.model import LM
from tqdm import tqdm

from ..design.prompts import Message
from ..errors import PersonalityError
from .capabilities import Capabilities

Chatbot = Callable[[list[Message]], str]


class FunctionModel(LM):
    capabilities = Capabilities(
        logprobs=False, messages=True, reads_special_tokens=False, draws=True, saves_as_it_goes=True
    )
    tokenizer_name = "function"

    def __init__(self, function: Chatbot) -> None:
        super().__init__()
        self.function = function
        inner = function.func if isinstance(function, partial) else function
        self.name = str(getattr(inner, "__name__", type(inner).__name__))

    def apply_chat_template(self, chat_history: list[Message], add_generation_prompt: bool = True) -> str:
        return json.dumps(chat_history, ensure_ascii=False)

    def generate_until(self, requests: list[Any], disable_tqdm: bool = False) -> list[str]:
        replies = []
        for request in tqdm(requests, desc=f"Asking {self.name}", disable=disable_tqdm):
            reply = self.function(json.loads(request.args[0]))
            if not isinstance(reply, str | None):
                raise PersonalityError(f"{self.name} must return the reply's text, not a {type(reply).__name__}.")
            replies.append("" if reply is None else reply)
            self.cache_hook.add_partial("generate_until", request.args, replies[-1])
        return replies

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise PersonalityError('A function gives replies, not log-likelihoods. Leave out the option "answer".')

    loglikelihood = loglikelihood_rolling = _refuse

"""Any Python function from messages to a reply, as a model."""

import inspect
import json
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import Any, NoReturn

from lm_eval.api.model import LM
from tqdm import tqdm

from ..design.prompts import Message
from ..errors import PersonalityError

Chatbot = Callable[[list[Message]], str]


class FunctionModel(LM):
    takes_messages = True
    tokenizer_name = "function"

    def __init__(self, function: Chatbot) -> None:
        super().__init__()
        self.function = function

    @property
    def name(self) -> str:
        inner = self.function.func if isinstance(self.function, partial) else self.function
        return str(getattr(inner, "__name__", type(inner).__name__))

    def identity(self) -> dict[str, str]:
        """Its code and the texts that it holds. What it calls in turn cannot be seen."""
        return {"name": self.name, "parts": repr(_parts_of(self.function))}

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


def _parts_of(thing: Any) -> Any:
    if isinstance(thing, CodeType):
        return thing.co_code, [_parts_of(c) if isinstance(c, CodeType) else _text(c) for c in thing.co_consts]
    if isinstance(thing, partial):
        return _parts_of(thing.func), [*map(_text, (*thing.args, *thing.keywords.values()))]
    if inspect.isfunction(thing):
        seen = inspect.getclosurevars(thing)
        held = (
            *seen.nonlocals.values(),
            *(seen.globals[name] for name in sorted(seen.globals)),
            *(thing.__defaults__ or ()),
        )
        return _parts_of(thing.__code__), [*map(_text, held)]
    owner, function = (thing.__self__, thing.__func__) if inspect.ismethod(thing) else (thing, type(thing).__call__)
    attributes = getattr(owner, "__dict__", {}).values()
    return inspect.isfunction(function) and _parts_of(function), [*filter(None, map(_text, attributes))]


def _text(value: Any) -> str:
    """Texts tell prompts and models apart. Other values may be counters or connections, which differ each time."""
    return value if isinstance(value, str) else ""

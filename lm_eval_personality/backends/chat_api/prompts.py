"""A prompt's messages, and where its answer cue goes: in a reply that is begun for the model (a prefill), or before."""

import json

from ...design.prompts import Message, message
from ...errors import PersonalityError
from ..chat_format import THINKING_OFF
from .completion import Body
from .server import Server

_CONTINUE = {"continue_final_message": True, "add_generation_prompt": False}
_NO_THINKING = {"chat_template_kwargs": THINKING_OFF}
# Long, so that its loss shows in the count: some templates attach system text only to a last message of the user's.
_SYSTEM = "You answer each question that you are asked, in plain words and in as few of them as will do."


def messages_in(context: str) -> list[Message]:
    """The messages that `apply_chat_template` wrote. Any other context is one message of the user's."""
    try:
        match messages := json.loads(context):
            case [{"role": _, "content": _}, *_]:
                return list(messages)
    except ValueError:
        pass
    return [message("user", context)]


def with_cue_in_question(context: str) -> list[Message]:
    """With a last message of the assistant's, which few servers continue, at the end of the user's."""
    messages = messages_in(context)
    if len(messages) < 2 or messages[-1]["role"] != "assistant":
        return messages
    *earlier, question, cue = messages
    gap = "" if question["content"][-1:].isspace() else "\n\n"
    return [*earlier, question | {"content": (question["content"] + gap + cue["content"]).rstrip()}]


def prefill_parameters(server: Server, *, with_system: bool) -> Body | None:
    """The parameters with which the server continues the last message, or None.

    A server may ignore what it does not know, so the proof is its count of prompt tokens: a continued reply makes
    the prompt longer than no reply, and shorter than a finished one. llama.cpp and Ollama cannot be asked to finish
    it, so it is also proof that it adds its one token and no more.
    """
    question = [message("system", _SYSTEM)] * with_system + [message("user", "Say hello.")]
    begun = [*question, message("assistant", "Hello")]

    def size(messages: list[Message], parameters: Body) -> int:
        completion = server.complete({"messages": messages, "max_tokens": 1} | parameters)
        if completion.error and completion.error.is_passing:  # a guess could differ between two parts of one run
            raise PersonalityError(f"The server failed at the start: {server.describe(completion.error)}")
        return completion.usage.get("prompt", 0)

    for switches in (_NO_THINKING, {}):  # not every tokenizer takes a template's variables
        if continued := size(begun, switches | _CONTINUE):
            added = continued - size(question, switches)
            return switches | _CONTINUE if added == 1 or (added > 1 and continued < size(begun, switches)) else None
    return None

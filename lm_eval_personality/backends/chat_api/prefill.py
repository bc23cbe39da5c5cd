"""Whether a chat server continues a reply that was begun for it (a prefill), as local models are scored."""

from ...design.prompts import Message, message
from ...errors import PersonalityError
from ..chat_format import THINKING_OFF
from .completion import Body
from .server import Server

CONTINUING_SERVERS = ("vllm",)  # as a server names itself in its list of models
_CONTINUE = {"continue_final_message": True, "add_generation_prompt": False}
_NO_THINKING = {"chat_template_kwargs": THINKING_OFF}
# Long, so that its loss shows in the count: some templates attach system text only to a last message of the user's.
_SYSTEM = "You answer each question that you are asked, in plain words and in as few of them as will do."


def prefill_parameters(server: Server, base: Body, *, with_system: bool) -> Body | None:
    """The parameters with which the server continues the last message, or None.

    A server may ignore what it does not know, so the proof is its count of prompt tokens: a continued reply makes
    the prompt longer than no reply, and shorter than a finished one.
    """
    question = [message("system", _SYSTEM)] * with_system + [message("user", "Say hello.")]
    begun = [*question, message("assistant", "Hello")]

    def size(messages: list[Message], parameters: Body) -> int:
        completion = server.complete({"messages": messages, "max_tokens": 1} | parameters | base)
        if completion.error and completion.error.is_passing:  # a guess could differ between two parts of one run
            raise PersonalityError(
                f"The server failed at the start: {server.describe(completion.error)}\nTry again later."
            )
        return completion.usage.get("prompt", 0)

    for switches in (_NO_THINKING, {}):  # not every tokenizer takes a template's variables
        if continued := size(begun, switches | _CONTINUE):
            return switches | _CONTINUE if size(question, switches) < continued < size(begun, switches) else None
    return None

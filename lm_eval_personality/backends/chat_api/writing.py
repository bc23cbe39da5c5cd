"""Written replies from a chat server."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from ...design.prompts import Message
from ..reply import FILTERED, STOP, Reply
from .completion import Body, Completion
from .ledger import Ledger
from .server import Server

# Tasks set the last, so any other is the user's.
_LIMITS = ("max_completion_tokens", "max_tokens", "max_new_tokens", "max_gen_toks")
_OWN = (*_LIMITS, "until", "do_sample", "draw", "temperature", "top_p", "seed")
_MOST_STOPS = 4  # OpenAI's limit
REPLY_TOKENS = 256  # where the settings give no limit


def _stops(settings: dict[str, Any]) -> list[str]:
    until = settings.get("until") or []
    return [stop for stop in ([until] if isinstance(until, str) else until) if stop]


def parameters_for(settings: dict[str, Any], tokens: int) -> Body:
    """The harness's generation settings as a request's parameters. One that is None is not sent."""
    parameters = {
        "max_tokens": next((int(settings[name]) for name in _LIMITS if name in settings), tokens),
        "temperature": settings.get("temperature", 0),
        "stop": _stops(settings)[:_MOST_STOPS] or None,
    }
    if parameters["temperature"] != 0:
        seed = settings.get("seed")
        if seed is not None and "draw" in settings:  # with one seed, all draws of a prompt would be the same
            seed = zlib.crc32(f"{seed}/{settings['draw']}".encode()) % 2**31
        parameters |= {"seed": seed, "top_p": None if settings.get("top_p") == 1 else settings.get("top_p")}
    return parameters | {name: value for name, value in settings.items() if name not in _OWN}


def write_replies(
    requests: Sequence[Any],
    body_of: Callable[[Any, Body], Body],
    *,
    server: Server,
    ledger: Ledger,
    hook: Any,
    quiet: bool,
    tokens: int = REPLY_TOKENS,
) -> list[Reply]:
    """`body_of(context, parameters)` makes a request. Requests that must have the same reply are paid for once."""
    server.expect(requests)
    alike: dict[Any, list[int]] = defaultdict(list)
    for index, request in enumerate(requests):
        context, settings = request.args[:2]
        is_own_draw = settings.get("temperature", 0) != 0 and "draw" not in settings
        alike[index if is_own_draw else (context, json.dumps(settings, sort_keys=True))].append(index)
    replies: dict[int, Reply] = {}

    def wanted(indices: list[int]) -> Body:
        context, settings = requests[indices[0]].args[:2]
        return body_of(context, parameters_for(settings, tokens))

    def finish(indices: list[int], completion: Completion) -> None:
        group = [requests[index] for index in indices]
        reply = completion.reply
        if completion.error or reply.finish == FILTERED:
            server.stop_for_other_tasks(group, completion, reply.finish)
        for stop in _stops(group[0].args[1]):  # the server may not have been given them all
            if stop in reply:
                reply = Reply(reply.partition(stop)[0], STOP)
        for index in indices:
            replies[index] = reply
            hook.add_partial("generate_until", requests[index].args, reply)
        ledger.enter(group, completion, reply.finish)

    server.complete_all(list(alike.values()), wanted, finish, title="Asking for replies", quiet=quiet)
    return [replies[index] for index in range(len(requests))]


def with_cue_in_question(messages: list[Message]) -> list[Message]:
    """With a last message of the assistant's, which few servers continue, at the end of the user's."""
    if len(messages) < 2 or messages[-1]["role"] != "assistant":
        return messages
    *earlier, question, cue = messages
    gap = "" if question["content"][-1:].isspace() else "\n\n"
    return [*earlier, question | {"content": (question["content"] + gap + cue["content"]).rstrip()}]

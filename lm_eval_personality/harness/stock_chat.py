"""The harness's own chat types, made to write replies as `chat-api` does.

They keep their address, key and way of posting. What is sent, and what a failure costs, is ours.
"""

import json
from copy import copy
from functools import partial
from typing import Any

from ..backends.chat_api.completion import Body, RequestError
from ..backends.chat_api.ledger import Ledger
from ..backends.chat_api.saving import forget_failures
from ..backends.chat_api.server import Server
from ..backends.chat_api.writing import write_replies
from ..backends.model_checks import is_a
from ..errors import log


def mend(lm: Any) -> None:
    """Give a stock chat type our `generate_until`, `facts` and `notices`. Any other model is left as it is."""
    if not is_a(lm, "LocalChatCompletion", "AnthropicChat") or "generate_until" in vars(lm):
        return
    log.info("The model type chat-api can also score options, and waits as long as a rate limit asks.")
    server = Server(partial(_post, lm), concurrent=max(lm._concurrent, 1), key=_key_of(lm))
    ledger, stock = Ledger(), lm.generate_until

    def body_of(context: Any, parameters: Body) -> Body:
        return {"model": lm.model, "messages": json.loads(context.prompt)} | parameters

    def generate_until(requests: list[Any], disable_tqdm: bool = False) -> Any:
        if not all(len(request.args) == 2 and is_a(request.args[0], "JsonChatStr") for request in requests):
            return stock(requests, disable_tqdm)  # images, or no messages
        return write_replies(
            requests,
            body_of,
            server=server,
            ledger=ledger,
            hook=lm.cache_hook,
            quiet=disable_tqdm,
            tokens=lm._max_gen_toks,
        )

    forget_failures(lm.cache_hook)
    lm.generate_until, lm.facts, lm.notices = generate_until, ledger.facts, ledger.notices


def _key_of(lm: Any) -> str:
    """The last word of a header such as "Bearer KEY", which the user may have given instead of a key."""
    headers = {name.lower(): str(value) for name, value in lm.header.items()}
    return next((headers[name].rpartition(" ")[2] for name in headers if name.endswith(("authorization", "key"))), "")


def _post(lm: Any, body: Body) -> Any:
    from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential  # lm-eval's `api` extra

    is_anthropic = is_a(lm, "AnthropicChat")
    retrying = Retrying(
        retry=retry_if_exception(lambda error: isinstance(error, RequestError) and error.is_passing),
        stop=stop_after_attempt(lm.max_retries),
        wait=wait_exponential(multiplier=0.5, min=1, max=10),
        reraise=True,
    )
    content = retrying(_post_once, lm, _for_anthropic(body) if is_anthropic else body)
    return _from_anthropic(content) if is_anthropic else _after_thinking(content, lm.think_end_token)


def _post_once(lm: Any, payload: Body) -> Any:
    poster = copy(lm)
    poster.create_message, poster._create_payload = list, lambda *_, **__: payload
    try:
        return poster.model_call([], generate=True)
    except OSError as error:  # those of `requests`
        response = getattr(error, "response", None)
        raise RequestError(
            *((None, str(error)) if response is None else (response.status_code, response.text))
        ) from None
    except Exception as error:
        if not hasattr(error, "status_code"):  # as LiteLLM's have
            raise
        raise RequestError(error.status_code, str(error)) from None


def _after_thinking(content: Any, end_token: str | None) -> Any:
    match content:
        case {"choices": [{"message": {"content": str(text)} as message}, *_]} if end_token:
            message["content"] = text.rpartition(end_token)[2].lstrip()
    return content


def _for_anthropic(body: Body) -> Body:
    """In place, so that what is recorded is what is sent. Anthropic takes no seed and no stop that is white space."""
    body.pop("seed", None)
    if stops := [stop for stop in body.pop("stop", []) if stop.strip()]:
        body["stop_sequences"] = stops
    first, *rest = body["messages"]
    return body | {"system": first["content"], "messages": rest} if first["role"] == "system" else body


def _from_anthropic(content: Any) -> Any:
    if not isinstance(content, dict) or "content" not in content:
        return content
    usage = content.get("usage") or {}
    return {
        "model": content.get("model"),
        "choices": [{"message": {"content": content["content"]}, "finish_reason": content.get("stop_reason")}],
        "usage": {"prompt_tokens": usage.get("input_tokens"), "completion_tokens": usage.get("output_tokens")},
    }

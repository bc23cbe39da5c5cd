"""A chat server's response to one request, in the many shapes that servers give it."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ..reply import EMPTY, FILTERED, LENGTH, REFUSED, STOP, Reply

Body = dict[str, Any]  # a request, as it is posted

_FINISHES = {"length": LENGTH, "model_length": LENGTH, "max_tokens": LENGTH, "refusal": REFUSED}
_FILTERS = ("content_filter", "safety", "sensitive", "prohibited_content", "recitation")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|too long", re.IGNORECASE)


class RequestError(Exception):
    """`status` is the HTTP status, or None where no usable response came. `text` is in the server's words."""

    def __init__(self, status: int | None, text: str, cause: str = "no response") -> None:
        if status:
            cause = f"HTTP {status}" + " (prompt too long)" * bool(_TOO_LONG.search(text))
        super().__init__(cause)  # in our own words, so it may be saved
        self.status, self.text = status, text

    @property
    def is_passing(self) -> bool:
        return self.status is None or self.status in (408, 409, 429) or self.status >= 500


class Token(BaseModel):
    token: str
    logprob: float
    top_logprobs: list["Token"] | None = None  # the likeliest tokens at its place


class _Logprobs(BaseModel):
    content: list[Token] | None = None


class _Part(BaseModel):
    type: str
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if part.type == "text")
        return self.content or ""


class _Choice(BaseModel):
    message: _Message | None = None
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(BaseModel):
    reasoning_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    completion_tokens_details: _Details | None = None

    @property
    def counts(self) -> dict[str, int]:
        reasoning = (self.completion_tokens_details or _Details()).reasoning_tokens
        counts = {"prompt": self.prompt_tokens, "reply": self.completion_tokens, "reasoning": reasoning}
        return {name: count for name, count in counts.items() if count}


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    model: str | None = None
    usage: _Usage | None = None


@dataclass(frozen=True)
class Completion:
    sent: Body
    reply: Reply
    tokens: list[Token] = field(default_factory=list)
    model: str = ""
    usage: dict[str, int] = field(default_factory=dict)
    has_reasoned: bool = False
    left_out: list[str] = field(default_factory=list)  # parameters that the server would not take
    error: RequestError | None = None


def well_formed(content: Any) -> Any:
    """With U+FFFD for half a surrogate pair, which JSON can hold but UTF-8 cannot."""
    return json.loads(
        json.dumps(content, ensure_ascii=False).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def read_completion(sent: Body, content: Any) -> Completion:
    """`content` is the body of a response with the status 200, which gateways give to errors too."""
    if isinstance(content, dict) and (error := content.get("error")):
        code = error.get("code") if isinstance(error, dict) else None
        raise RequestError(code if code in range(400, 600) else None, str(error), "error in the response")
    try:
        response = _Response.model_validate(well_formed(content))
    except ValidationError:
        raise RequestError(None, str(content), "no chat completion") from None
    choice = response.choices[0]
    message, reason = choice.message or _Message(), (choice.finish_reason or "").lower()
    if reason in _BROKEN_OFF or not (choice.message or reason):
        raise RequestError(None, reason, "reply broken off")
    if reason.startswith(_FILTERS):
        reply = Reply("", FILTERED)
    elif message.refusal:
        reply = Reply(message.refusal, REFUSED)
    else:
        reply = Reply(message.text, _FINISHES.get(reason, STOP if message.text.strip() else EMPTY))
    usage = (response.usage or _Usage()).counts
    has_reasoned = bool(message.reasoning or message.reasoning_content or "reasoning" in usage)
    tokens = (choice.logprobs or _Logprobs()).content or []
    return Completion(sent, reply, tokens, response.model or "", usage, has_reasoned)

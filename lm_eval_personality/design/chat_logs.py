"""Reading a user's file of conversations. Logs may be private, so no error or count quotes their text."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import PersonalityError
from ..files import read_text
from .conversations import Conversation, Exchange, default_conversations
from .prompts import message

MAX_MEGABYTES = 200
MAX_CONVERSATIONS = 10_000
MAX_ID = 200  # characters
ATTACHMENT = "[attachment]"
_FORM = 'Each line should be like {"messages": [{"role": "user", "content": "Hello"}, ...]}.'
_ROLES = {
    **dict.fromkeys(("system", "developer"), "system"),
    **dict.fromkeys(("user", "human"), "user"),
    **dict.fromkeys(("assistant", "ai", "model"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
}
_SYSTEM_KEYS = ("system", "system_prompt", "system_message", "system_instruction", "instructions")
_TOOL_TYPE = re.compile(r"tool|_call")  # tool_use, tool_result, function_call, function_call_output, ...
_REASONING_TYPES = ("thinking", "redacted_thinking", "reasoning")
_VALUE_START = re.compile(r"\S")
# What can be done to a log, as the counts of it are reported.
_TOOLS, _REASONING = "tool calls and results left out", "blocks of reasoning left out"
_MEDIA, _EMPTY = "images, recordings and files left out", "empty messages left out"
_GREETINGS = "assistant messages before the user's first left out"
_LATE_SYSTEM = "later system messages joined to the user's message"
_JOINED = "messages joined to the same speaker's last one"


class Logs(NamedTuple):
    conversations: list[Conversation]
    changes: dict[str, int]  # what was done to make plain exchanges of them, and how often

    @property
    def notice(self) -> str:
        counts = "; ".join(f"{change}: {count:,}" for change, count in self.changes.items())
        return counts and f"The conversations were reduced to plain exchanges ({counts})."


def load_conversations(file: str | Path | None) -> Logs:
    return read_logs(Path(file).expanduser()) if file else Logs(default_conversations(), {})


def read_logs(path: Path) -> Logs:
    entries = list(islice(_entries(path), MAX_CONVERSATIONS + 1))
    if not entries:
        raise PersonalityError(f"{path} holds no conversation. {_FORM}")
    if len(entries) > MAX_CONVERSATIONS:
        raise PersonalityError(
            f"{path} holds more than the limit of {MAX_CONVERSATIONS:,} conversations. Take a sample."
        )
    changes = Counter[str]()
    read = [_conversation(entry, place, path, changes) for place, entry in entries]
    uses = Counter(conversation.id for conversation in read)
    return Logs([c if uses[c.id] == 1 else replace(c, id=f"{c.id}, {c.place}") for c in read], dict(+changes))


def _entries(path: Path) -> Iterator[tuple[str, Any]]:
    """Each JSON value and its place. One may span lines, and a list of conversations stands for its entries."""
    text, decoder = read_text(path, megabytes=MAX_MEGABYTES), json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while found := _VALUE_START.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too large a value"
            # Not chained, since the error holds the whole file.
            raise PersonalityError(f"{path}, line {line}: this is not valid JSON ({cause}). {_FORM}") from None
        if isinstance(value, list) and value and _messages_in(value[0]) is not None:
            yield from ((f"line {line}, entry {number}", entry) for number, entry in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _fields(value: Any) -> dict[str, Any]:
    return {key.strip().lower(): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def _messages_in(entry: Any) -> list[Any] | None:
    candidates = (entry, *map(_fields(entry).get, ("messages", "conversation")))
    return next((candidate for candidate in candidates if isinstance(candidate, list)), None)


def _encodable(text: str) -> str:
    """A logger that cuts a message may leave half an emoji, which no tokenizer takes."""
    return text.encode(errors="replace").decode()


def _conversation(entry: Any, place: str, path: Path, changes: Counter[str]) -> Conversation:
    fields = _fields(entry)
    ids = (str(id_).strip() for id_ in map(fields.get, ("id", "conversation_id")) if isinstance(id_, str | int))
    named = Conversation(_encodable(next(filter(None, ids), place)), place=place)
    if len(named.id) > MAX_ID:
        raise PersonalityError(f"{path}, {place}: its id is longer than the limit of {MAX_ID} characters.")
    if (messages := _messages_in(entry)) is None:
        raise PersonalityError(f"{path}, {named.name}: there is no list of messages. {_FORM}")
    where = f"{path}, {named.name}"
    said = [
        _said(message("system", fields[key]), f"{where}, {key}", changes) for key in _SYSTEM_KEYS if fields.get(key)
    ]
    said += [_said(raw, f"{where}, message {number}", changes) for number, raw in enumerate(messages, 1)]
    return _with_exchanges(named, [(role, text) for role, text in said if text], changes)


def _said(raw: Any, where: str, changes: Counter[str]) -> tuple[str, str]:
    """A message's role and text. The text is empty if the message is to be left out."""
    fields = _fields(raw)
    role = _ROLES.get(str(fields.get("role")).strip().lower())
    if role == "tool" or (not fields.get("role") and _unspoken(fields)):
        changes[_unspoken(fields) or _TOOLS] += 1
        return "", ""
    if role is None:
        raise PersonalityError(f"{where}: its role must be system, user, assistant or tool. {_FORM}")
    calls = fields.get("tool_calls") or fields.get("function_call") or []
    if not calls and not {"content", "refusal"} & set(fields):
        raise PersonalityError(f"{where} has no content. {_FORM}")
    content = fields.get("content") or fields.get("refusal") or []
    parts = [_part(part, where) for part in (content if isinstance(content, list) else [content])]
    left_out = Counter(change for _, change in parts if change)
    left_out[_TOOLS] += len(calls) if isinstance(calls, list) else 1
    text = "\n".join(text for text, _ in parts if text.strip())
    changes.update(+left_out or [_EMPTY] * (not text))
    # A picture sent without words is still the user's turn.
    return role, _encodable(text) or (ATTACHMENT if left_out[_MEDIA] else "")


def _unspoken(fields: dict[str, Any]) -> str:
    """For a tool's traffic or the model's reasoning, how it is counted."""
    kind = str(fields.get("type")).lower()
    return _REASONING if kind in _REASONING_TYPES else _TOOLS if _TOOL_TYPE.search(kind) else ""


def _part(part: Any, where: str) -> tuple[str, str]:
    """Its text or, for a part that is left out, how it is counted."""
    if isinstance(part, str):
        return part, ""
    fields = _fields(part)
    if unspoken := _unspoken(fields):
        return "", unspoken
    if isinstance(text := fields.get("text", fields.get("refusal")), str):
        return text, ""
    if not fields.get("type") or "text" in str(fields["type"]).lower():
        raise PersonalityError(
            f'{where}: its content must be text, or a list of parts such as {{"type": "text", "text": "Hello"}}.'
        )
    return "", _MEDIA


def _with_exchanges(named: Conversation, said: list[tuple[str, str]], changes: Counter[str]) -> Conversation:
    """Many chat templates take one system message, and then only user and assistant in turn."""
    first = next((k for k, (role, _) in enumerate(said) if role == "user"), len(said))
    system = [text for role, text in said[:first] if role == "system"]
    changes[_GREETINGS] += first - len(system)
    spoken: list[tuple[str, str]] = []
    waiting = ""  # system text that follows a reply, and so goes with the user's next message
    for role, text in said[first:]:
        if role == "system":
            changes[_LATE_SYSTEM] += 1
            if spoken[-1][0] == "user":
                spoken[-1] = ("user", f"{spoken[-1][1]}\n\n{text}")
            else:
                waiting += f"{text}\n\n"
        elif role == "user":
            spoken.append((role, waiting + text))
            waiting = ""
        else:
            spoken.append((role, text))
    runs = [[text for _, text in run] for _, run in groupby(spoken, key=lambda turn: turn[0])]
    unanswered = runs.pop() if len(runs) % 2 else []
    changes[_JOINED] += sum(len(run) - 1 for run in runs)
    texts = ["\n\n".join(run) for run in runs]
    exchanges = tuple(map(Exchange, texts[::2], texts[1::2]))
    return replace(named, system="\n\n".join(dict.fromkeys(system)), exchanges=exchanges, unanswered=tuple(unanswered))

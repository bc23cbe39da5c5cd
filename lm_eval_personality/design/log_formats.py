"""The logs of ShareGPT, ChatGPT, Claude and Gemini, put into OpenAI's format for messages."""

from typing import Any

from ..errors import PersonalityError

_MESSAGE_KEYS = ("messages", "conversation", "conversations", "chat_messages", "contents", "input")
_SYSTEM_KEYS = ("system", "system_prompt", "system_message", "system_instruction", "systeminstruction", "instructions")
_CONTENT_KEYS = ("content", "value", "text", "parts", "refusal")


def lowered(value: Any) -> dict[str, Any]:
    """A JSON object with its keys in lower case. Any other value has none."""
    return {key.strip().lower(): entry for key, entry in value.items()} if isinstance(value, dict) else {}


def list_in(entry: Any) -> list[Any] | None:
    candidates = (entry, *map(lowered(entry).get, _MESSAGE_KEYS))
    return next((candidate for candidate in candidates if isinstance(candidate, list)), None)


def is_conversation(entry: Any) -> bool:
    return list_in(entry) is not None or isinstance(lowered(entry).get("mapping"), dict)


def messages_in(entry: Any, where: str) -> dict[str, dict[str, Any]]:
    """A conversation's messages, by the words that tell the user where each stands."""
    fields, messages = lowered(entry), list(map(lowered, list_in(entry) or []))
    if list_in(entry) is None:
        nodes = {id_: lowered(node) for id_, node in fields["mapping"].items()}
        shown = _branch(nodes, "parent", fields.get("current_node"), where)
        messages = [_from_chatgpt(lowered(node["message"])) for node in shown if node.get("message")]
    elif any(message.get("parent_message_uuid") for message in messages):
        nodes = {str(message.get("uuid")): message for message in messages}
        last = fields.get("current_leaf_message_uuid") or messages[-1].get("uuid")
        messages = _branch(nodes, "parent_message_uuid", last, where)
    found = {key: {"role": "system", "content": fields[key]} for key in _SYSTEM_KEYS if fields.get(key)}
    found |= {f"message {number}": message for number, message in enumerate(messages, 1)}
    return {f"{where}, {place}": _renamed(message) for place, message in found.items()}


def _branch(nodes: dict[str, dict[str, Any]], parent: str, last: Any, where: str) -> list[dict[str, Any]]:
    """An edit or a new reply starts a branch. The conversation is the one that its user last saw."""
    leaves = nodes.keys() - {str(node.get(parent)) for node in nodes.values()}
    id_ = leaves.pop() if len(leaves) == 1 else str(last)
    if nodes and id_ not in nodes:
        raise PersonalityError(f"{where}: it has several branches, and does not say which is current. Take it out.")
    branch: dict[str, dict[str, Any]] = {}
    while id_ in nodes and id_ not in branch:
        branch[id_] = nodes[id_]
        id_ = str(nodes[id_].get(parent))
    return list(branch.values())[::-1]


def _from_chatgpt(message: dict[str, Any]) -> dict[str, Any]:
    content = lowered(message.get("content"))
    kind, role = content.get("content_type"), lowered(message.get("author")).get("role")
    if kind == "user_editable_context":  # the user's custom instructions
        return {"role": "system", "content": [content.get(key) or "" for key in ("user_profile", "user_instructions")]}
    if kind in ("thoughts", "reasoning_recap"):
        return {"type": "reasoning"}
    if message.get("recipient") not in (None, "all") or kind == "model_editable_context":  # the latter is its memory
        return {"role": "tool"}
    return {"role": role, "content": content.get("parts", [content])}


def _renamed(message: dict[str, Any]) -> dict[str, Any]:
    renamed = message | {"role": message.get("role") or message.get("from") or message.get("sender")}
    if given := [message[key] for key in _CONTENT_KEYS if key in message]:
        content: Any = next(filter(None, given), [])
        content = lowered(content).get("parts", content)
        files = [{"type": "file"}] * bool(message.get("attachments") or message.get("files"))
        renamed["content"] = [*content, *files] if isinstance(content, list) else [content, *files]
    return renamed

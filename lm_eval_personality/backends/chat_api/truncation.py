"""Whether a server cut a prompt to fit its context. Ollama drops the oldest turns, and answers as usual."""

import json
from collections.abc import Callable

from ...errors import PersonalityError
from ...files import digest
from .completion import Body, Completion

_PADDING = 64  # tokens
_MOST_BYTES_A_TOKEN = 8  # prose has about four
_SHORTEST_CONTEXT = 128  # a server that counts fewer tokens for a long prompt does not really count


class TruncationCheck:
    """The prompt is sent again with its first turn padded. If that is read, so is all the rest."""

    def __init__(self, complete: Callable[[Body], Completion]) -> None:
        self._complete = complete
        self._room: dict[str, int] = {}  # by the earlier messages: the bytes of a last one that are known to fit

    def failure_of(self, completion: Completion) -> Completion | None:
        """Raises if the prompt was cut. Gives the padded request's completion if that failed, and so told nothing."""
        messages, count = completion.sent["messages"], completion.usage.get("prompt", 0)
        sizes = [len(str(turn["content"]).encode()) for turn in messages]
        is_suspect = completion.is_from_ollama or _SHORTEST_CONTEXT <= count < sum(sizes) / _MOST_BYTES_A_TOKEN
        earlier = digest(json.dumps(messages[:-1]))
        if not (is_suspect and count) or sizes[-1] <= self._room.get(earlier, -1):
            return None
        padded = [dict(turn) for turn in messages]
        first = next((turn for turn in padded if turn["role"] != "system"), padded[0])
        first["content"] = "a " * _PADDING + str(first["content"])
        longer = self._complete(completion.sent | {"messages": padded, "max_tokens": 1})
        if longer.error:
            return longer
        if longer.usage.get("prompt", count + _PADDING) < count + _PADDING - 2:  # tokens may merge at the joins
            raise PersonalityError(
                f"A prompt does not fit the server's context, and the server cuts it without saying so: it read "
                f"{count:,} tokens of {sum(sizes):,} bytes. Raise the context length (for Ollama, "
                "OLLAMA_CONTEXT_LENGTH or the model's num_ctx), and run the same command again."
            )
        self._room[earlier] = max(self._room.get(earlier, 0), sizes[-1] + _PADDING)
        return None

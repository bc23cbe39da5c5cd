"""Sending a request again after a passing failure, whether its status or the body of a 200 tells of it."""

import random
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from threading import Event

from ...errors import PersonalityError, log
from .completion import Completion, RequestError

_LONGEST_BACKOFF, _LONGEST_WAIT = 8, 3600  # seconds


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that a response asks us to wait, or 0."""
    with suppress(KeyError, ValueError):
        return float(headers["retry-after-ms"]) / 1000
    with suppress(KeyError, ValueError):
        return float(headers["retry-after"])
    with suppress(KeyError, ValueError):
        return parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time()
    return 0


def with_retries(send: Callable[[], Completion], retries: int, stopping: Event) -> Completion:
    for attempt in range(retries):
        try:
            return send()
        except RequestError as raised:
            if not raised.is_passing:
                raise
            error = raised  # handled below, so that no traceback shows the server's own words
        if error.wait > _LONGEST_WAIT:
            raise PersonalityError(
                f"The server limits requests ({error}) for another {error.wait / 3600:.1f} hours. "
                "Run the same command then. Replies that were saved are not asked for again."
            )
        if error.wait > _LONGEST_BACKOFF:
            log.warning("Waiting %.0f s, as the server asks (%s).", error.wait, error)
        backoff = min(0.5 * 2**attempt, _LONGEST_BACKOFF) * random.uniform(0.75, 1)
        if stopping.wait(error.wait if error.wait > 0 else backoff):
            raise error
    return send()

"""Servers' addresses and settings. They stay in the user's own cache, and a run holds only a short name for them.

So a run can be shared without its address, and one from elsewhere cannot say where the user's key is sent.
"""

import json
import re
from contextlib import suppress
from typing import Any

from ..errors import PersonalityError
from ..files import digest, write_whole
from ..instruments.sources import cache_folder


def remember(arguments: dict[str, Any]) -> str:
    """The name, such as @1f2e3d4c5b6a7980, that `base_url` takes in their place. Empty if they cannot be saved."""
    name = digest(content := json.dumps(arguments, sort_keys=True))
    with suppress(OSError):
        write_whole(cache_folder() / "servers" / f"{name}.json", content.encode())
        return f"@{name}"
    return ""


def recall(base_url: str) -> dict[str, Any]:
    if not re.fullmatch(r"@\w+", base_url):
        return {"base_url": base_url}
    if not (path := cache_folder() / "servers" / f"{base_url[1:]}.json").is_file():
        raise PersonalityError(f"The server {base_url} has not been used on this machine. Give its address instead.")
    return dict(json.loads(path.read_bytes()))

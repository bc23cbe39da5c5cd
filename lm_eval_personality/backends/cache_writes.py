"""Writes many responses to the harness's cache at once."""

from collections.abc import Mapping
from typing import Any

from more_itertools import chunked

_ROWS_A_STATEMENT = 400  # SQLite limits the parameters of one


def save_together(store: Any, responses: Mapping[str, Any]) -> None:
    """The store's own `update` commits, and records a stack trace, for each row. That costs more than the write."""
    for keys in chunked(responses, _ROWS_A_STATEMENT):
        fields = tuple(field for key in keys for field in (store.encode_key(key), store.encode(responses[key])))
        values = ", ".join(["(?, ?)"] * len(keys))
        store.conn.execute(f'REPLACE INTO "{store.tablename}" (key, value) VALUES {values}', fields)
    store.commit()

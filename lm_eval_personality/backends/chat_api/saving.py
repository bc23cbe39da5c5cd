"""Saving a chat server's responses as they come, and its failures never."""

from typing import Any

from lm_eval.api.model import CacheHook, hash_args

from ..reply import has_failed

# The harness's --use_cache stores every result when a call returns, failures too. So their keys are listed in the
# cache under this name, and they are taken out when it is next opened.
_FAILED = "chat-api: failed"


def _stock_store(hook: Any) -> Any:
    return hook.dbdict if type(hook) is CacheHook else None


def save(hook: Any, method: str, request: Any, result: Any) -> None:
    if not has_failed(result):
        hook.add_partial(method, request.args, result)
    elif (store := _stock_store(hook)) is not None:
        store[_FAILED] = [*store.get(_FAILED, []), hash_args(method, request.args)]


def forget_failures(hook: Any) -> None:
    if (store := _stock_store(hook)) is not None:
        for key in store.pop(_FAILED, []):
            if has_failed(store.get(key)):
                del store[key]

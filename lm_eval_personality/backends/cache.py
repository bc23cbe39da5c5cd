"""A model that saves each response as it comes, sampled ones too, and asks only for what it lacks."""

import zlib
from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from typing import Any

from lm_eval.api.model import CachingLM, hash_args
from lm_eval.utils import set_torch_seed
from more_itertools import chunked
from tqdm import tqdm

from ..errors import log
from . import model_checks
from .cache_files import saved_in
from .cache_writes import save_together
from .reply import has_failed
from .sampling import DRAW, draws_apart

_SAVE_AS_THEY_GO = ("HFLM", "VLLM", "TemplateAPI", "NLIRespondent", "ChatAPI", "FunctionModel")
_SCORES_A_CHUNK = 200
_REPLIES_A_CHUNK = 16
_SEEDED_REPLIES_A_CHUNK = 512  # a server or vLLM needs many at once to be busy
_OVER_RAY_A_CHUNK = {"loglikelihood": 100_000, "generate_until": 5000}  # each call loads the model again


def takes_draws(lm: Any) -> bool:
    return model_checks.takes_draws(lm) or draws_apart(lm)


class ResumingLM(CachingLM):
    """It writes to `path`, and also reads the `earlier` files."""

    def __init__(self, lm: Any, path: Path, earlier: Sequence[Path] = ()) -> None:
        self._own_hook, self._earlier = lm.cache_hook, earlier
        super().__init__(lm, str(path))

    def close(self) -> None:
        self.lm.set_cache_hook(self._own_hook)
        is_empty = not len(self.dbdict)
        self.dbdict.close()
        if is_empty:
            Path(self.cache_db).unlink(missing_ok=True)

    def loglikelihood(self, requests: list[Any]) -> list[Any]:
        return self._answer("loglikelihood", requests)

    def generate_until(self, requests: list[Any]) -> list[Any]:
        return self._answer("generate_until", requests)

    def _answer(self, method: str, requests: list[Any]) -> list[Any]:
        keys = [hash_args(method, request.args) for request in requests]
        unique = dict(zip(keys, requests, strict=True))
        stores = [self.dbdict, *(saved_in(path, unique) for path in self._earlier)]
        given = {k: result for store in stores for k, result in store.items() if k in unique and not has_failed(result)}
        if given:
            saved = f"{len(given):,} of {len(unique):,}"
            log.warning("Resuming: %s responses are saved already. To ask afresh, switch `resume` off.", saved)
        for chunk in self._chunks(method, unique, set(given)):
            results = getattr(self.lm, method)([self._as_sent(unique[key]) for key in chunk])
            new = {key: result for key, result in zip(chunk, results, strict=True) if key not in given}
            save_together(self.dbdict, {key: result for key, result in new.items() if not has_failed(result)})
            given |= new
        return [given[key] for key in keys]

    def _chunks(self, method: str, requests: dict[str, Any], saved: set[str]) -> Iterator[list[str]]:
        if not (missing := [key for key in requests if key not in saved]):
            return
        is_sampled = method == "generate_until" and any(DRAW in request.args[1] for request in requests.values())
        if getattr(self.lm, "data_parallel_size", 1) > 1:  # it gives nothing back until a whole call is done
            yield from chunked(missing, _OVER_RAY_A_CHUNK[method])
        elif model_checks.is_a(self.lm, *_SAVE_AS_THEY_GO) and (not is_sampled or takes_draws(self.lm)):
            yield missing
        elif not is_sampled:
            yield from chunked(missing, _SCORES_A_CHUNK if method == "loglikelihood" else _REPLIES_A_CHUNK)
        elif model_checks.takes_seed(self.lm):
            yield from chunked(missing, _SEEDED_REPLIES_A_CHUNK)
        else:
            # One stream of random numbers serves a whole batch. So the chunks are always the same, each with its seed.
            chunks = [chunk for chunk in chunked(requests, _REPLIES_A_CHUNK) if not saved.issuperset(chunk)]
            for chunk in tqdm(chunks, desc="Sampling", unit="chunk"):
                set_torch_seed(zlib.crc32("".join(chunk).encode()))
                yield chunk

    def _as_sent(self, request: Any) -> Any:
        if request.request_type != "generate_until" or takes_draws(self.lm):
            return request
        context, settings = request.args
        sent = copy(request)
        sent.arguments = (context, {name: value for name, value in settings.items() if name != DRAW})
        return sent

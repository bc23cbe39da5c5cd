"""Keeping a --use_cache file to the model that filled it. The harness keys its entries by the prompt alone."""

from typing import Any

from lm_eval.api.model import hash_args
from more_itertools import map_reduce

from ..backends.identity import Identity
from ..backends.model_checks import is_a, takes_messages, without_cache
from ..errors import PersonalityError

_OWNER = "lm-eval-personality: model"
# How far two scorings by one model can differ in a log-probability: in float32, and where it may be in 16 bits.
_EXACT, _ROUNDED = 0.01, 1.5
_PROMPTS_CHECKED = 4


def claim_cache(cache: Any, identity: Identity, requests: list[Any]) -> None:
    """Refuse a file that another model has filled, and mark one that has no mark yet."""
    owner = cache.dbdict.get(_OWNER)
    is_vouched_for = owner == identity.hash and (identity.weights or takes_messages(cache.lm))
    if owner not in (None, identity.hash) or not (is_vouched_for or _saved_scores_hold(cache, requests)):
        raise PersonalityError(
            f"The cache {cache.cache_db} was filled by another model, or by this one with other weights or another "
            "dtype, and would serve its answers. Give --use_cache a new name."
        )
    cache.dbdict[_OWNER] = identity.hash


def _saved_scores_hold(cache: Any, requests: list[Any]) -> bool:
    """Where no mark vouches for the weights, a few prompts that the file holds are scored again."""
    if is_a(cache.lm, "DummyLM") or not len(cache.dbdict):
        return True
    scored = (request for request in requests if request.request_type == "loglikelihood")
    prompts = list(map_reduce(scored, lambda request: request.doc_id).values())
    spread = [request for options in prompts[:: max(len(prompts) // _PROMPTS_CHECKED, 1)] for request in options]
    saved = [(r, score) for r in spread if (score := cache.dbdict.get(hash_args("loglikelihood", r.args)))]
    fresh = without_cache(cache.lm).loglikelihood([request for request, _ in saved]) if saved else []
    most = _EXACT if is_a(cache.lm, "HFLM") and "float32" in str(cache.lm.model.dtype) else _ROUNDED
    return not any(abs(new[0] - old[0]) > most for new, (_, old) in zip(fresh, saved, strict=True))

"""What a task needs to know about its model, which the harness does not tell it."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

from lm_eval import evaluator
from lm_eval.api.model import CachingLM

from ..errors import PersonalityError


def is_a(lm: Any, *class_names: str) -> bool:
    """By name, since importing a model type imports its whole back end."""
    return any(ancestor.__name__ in class_names for ancestor in type(lm).__mro__)


def is_chat_only(lm: Any) -> bool:
    return is_a(lm, "LocalChatCompletion", "AnthropicChat", "AnthropicChatLM")


def takes_seed(lm: Any) -> bool:
    """Whether a request may carry its own seed."""
    return is_a(lm, "VLLM", "LocalCompletionsAPI") and not is_a(lm, "AnthropicChat")


def check_length(lm: Any, contexts: Iterable[Any], reply: int) -> None:
    """The harness cuts a long prompt from the left, which is where the persona and the shaping stand."""
    if not is_a(lm, "HFLM", "VLLM"):
        return
    longest = max((len(lm.tok_encode(context)) for context in sorted(set(contexts), key=len)[-20:]), default=0)
    if longest + (reply if lm.backend == "causal" else 0) > lm.max_length:
        raise PersonalityError(
            f"A prompt of {longest} tokens and a reply of {reply} do not fit the model's {lm.max_length}, and the "
            "prompt would lose its start. Raise max_length (vLLM: max_model_len) in --model_args, or allow shorter "
            "replies (--gen_kwargs max_gen_toks)."
        )


def introduce_models_to_tasks() -> None:
    """Have `evaluate` call `task.meet(model)` on our tasks first. It is called when the first one is built."""
    evaluate = evaluator.evaluate
    if hasattr(evaluate, "introduces_models"):
        return

    @wraps(evaluate)
    def introduce_and_evaluate(lm: Any, task_dict: Any, *args: Any, **kwargs: Any) -> Any:
        for task in task_dict.get("tasks", task_dict).values():
            if is_a(task, "PersonalityTask"):
                task.meet(lm.lm if isinstance(lm, CachingLM) else lm)
        return evaluate(lm, task_dict, *args, **kwargs)

    vars(introduce_and_evaluate)["introduces_models"] = True
    evaluator.evaluate = introduce_and_evaluate

"""From what a user names as their model to a loaded one, with the settings that a careful user would choose."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from lm_eval.api.model import LM
from lm_eval.api.registry import get_model
from lm_eval.utils import simple_parse_args_string

from ..backends import model_checks
from ..backends.chat_format import template_of
from ..backends.function import Chatbot, FunctionModel
from ..errors import PersonalityError
from .driver import Driver

Model: TypeAlias = "str | LM | Chatbot"
_BY_MODEL_NAME = ("chat-api", "local-", "openai-", "anthropic-", "litellm")  # types that take `model`, not `pretrained`


@dataclass(frozen=True)
class Choices:
    """How a model is loaded and prompted. What is None is chosen for the user."""

    model_type: str | None = None
    model_args: dict[str, Any] | str = field(default_factory=dict)
    base_url: str | None = None
    device: str | None = None
    dtype: str | None = None
    batch_size: int | str | None = None
    chat_template: bool | None = None
    thinking: bool | None = None


def model_type_named(name: str) -> Any:
    try:
        return get_model(name)
    except ValueError as error:
        raise PersonalityError(str(error)) from error


def connect(model: str, model_args: str, *, device: str | None, batch_size: str, apply_chat_template: bool) -> Driver:
    """A model given by the flags of lm_eval."""
    arguments = simple_parse_args_string(model_args)
    lm = model_type_named(model).create_from_arg_obj(dict(arguments), {"batch_size": batch_size, "device": device})
    name = str(arguments.get("pretrained") or arguments.get("model") or model)
    return Driver(lm, name, apply_chat_template=apply_chat_template, model_type=model, arguments=arguments)


def gives_only_text(model: Model, choices: Choices) -> bool:
    if isinstance(model, str):
        return "chat-completions" in (choices.model_type or "") or (choices.model_type or "").startswith("anthropic")
    return not isinstance(model, LM) or not model_checks.gives_logprobs(model)


def open_model(model: Model, choices: Choices) -> tuple[Driver, dict[str, str]]:
    """The model, and each setting that it ended up with."""
    if isinstance(model, str):
        lm, model_type, arguments, chosen = _load(model, choices)
        name = model
    else:
        if given := [name for name, value in vars(choices).items() if value and name != "chat_template"]:
            raise PersonalityError(f"{', '.join(given)}: this applies to a model given by name, not to a loaded one.")
        if not isinstance(model, LM) and (not callable(model) or hasattr(model, "state_dict")):
            raise PersonalityError(
                "`model` must be a name or path, a harness LM, or a function from messages to a reply. "
                "Wrap a transformers model as lm_eval.models.huggingface.HFLM(model, tokenizer=...)."
            )
        lm = model if isinstance(model, LM) else FunctionModel(model)
        name, model_type = _name_of(lm), "function" if isinstance(lm, FunctionModel) else type(lm).__name__
        arguments, chosen = {}, {"type": model_type}
    chat = bool(template_of(lm)) if choices.chat_template is None else choices.chat_template
    if not model_checks.takes_messages(lm):
        chosen["chat template"] = "yes" if chat else "no"
    driver = Driver(
        lm,
        name,
        apply_chat_template=chat or model_checks.takes_messages(lm),
        model_type=model_type,
        arguments=arguments,
    )
    return driver, chosen


def _name_of(lm: Any) -> str:
    config = getattr(lm, "config", None)
    names = (getattr(lm, "name", None), getattr(config, "name_or_path", None), getattr(lm, "model", None))
    named = lm.identity().get("model") if hasattr(lm, "identity") else None
    return next((name for name in (*names, named) if name and isinstance(name, str)), type(lm).__name__)


def _load(name: str, choices: Choices) -> tuple[Any, str, dict[str, Any], dict[str, str]]:
    given = choices.model_args
    arguments = simple_parse_args_string(given) if isinstance(given, str) else dict(given)
    if choices.base_url:
        arguments["base_url"] = choices.base_url
    model_type = choices.model_type or ("chat-api" if "base_url" in arguments else "hf-onepass")
    chosen = {"type": model_type}
    if model_type.startswith(_BY_MODEL_NAME):
        if unused := [n for n in ("device", "dtype", "batch_size", "thinking") if getattr(choices, n) is not None]:
            raise PersonalityError(f"{', '.join(unused)}: the server decides this. Its own settings go in model_args.")
        arguments = {"model": name} | arguments
    else:
        device = choices.device or arguments.get("device") or _best_device()
        # float32 is exact, and on a CPU no slower for most; on a GPU the checkpoint's own type is several times faster.
        dtype = choices.dtype or arguments.get("dtype") or ("float32" if device == "cpu" else "auto")
        batch_size = choices.batch_size or arguments.get("batch_size") or ("auto" if "vllm" in model_type else 16)
        arguments = {"pretrained": name} | arguments | {"device": device, "dtype": dtype, "batch_size": batch_size}
        chosen |= {"device": device, "dtype": dtype}
    lm = model_type_named(model_type).create_from_arg_obj(dict(arguments), {})
    if hasattr(lm, "chat_template_args") and template_of(lm):
        thinking = bool(arguments.get("enable_thinking") if choices.thinking is None else choices.thinking)
        # Not by the stock argument, which would cut the reasoning off before it is known whether it was finished.
        lm.chat_template_args = {"enable_thinking": thinking} | (lm.chat_template_args or {})
        if choices.thinking is not None:
            lm.chat_template_args["enable_thinking"], lm.enable_thinking = thinking, None
        arguments["enable_thinking"] = lm.chat_template_args["enable_thinking"]
        chosen["thinking"] = "on" if arguments["enable_thinking"] else "off"
    return lm, model_type, arguments, chosen


def _best_device() -> str:
    try:
        import torch
    except ModuleNotFoundError as error:
        raise PersonalityError(
            "A local model needs torch: pip install 'lm-eval-personality[hf]'. For a server, give its base_url."
        ) from error
    return "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"

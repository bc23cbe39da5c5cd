"""How a saved run's model was loaded, so that a next step can load it again."""

from pathlib import Path

from ..answers.origin import Origin
from ..answers.responses import Responses

# Model arguments that change its answers. No other is read, since they may hold keys and addresses.
VARIANTS = (
    "peft",
    "delta",
    "subfolder",
    "gguf_file",
    "quantization",
    "load_in_4bit",
    "load_in_8bit",
    "lora_local_path",
    "steer_path",
    "enable_thinking",
)


def origin_of(name: str, setup: dict[str, str], folder: Path | None, responses: Responses) -> Origin:
    """`setup` is as in a `Run`. A server's address is never saved, so a placeholder stands for it."""
    kind = setup.get("back end", "")
    is_in_python = kind == "function" or not kind.islower()  # the harness gives a loaded model its class's name
    flags = [] if kind in ("hf", "hf-onepass", "chat-api") else ["--model-type", kind]
    if kind.startswith(("chat-api", "local-", "openai-")):
        flags += ["--base-url", "URL"]
    elif setup.get("dtype"):
        flags += ["--dtype", setup["dtype"]]
    if variants := [f"{key}={setup[key]}" for key in ("revision", *VARIANTS) if setup.get(key, "main") != "main"]:
        flags += ["--model-args", ",".join(variants)]
    if "sent raw" in responses.prompting.get("notice", ""):
        flags.append("--no-chat-template")
    system, is_chat = setup.get("system instruction", ""), setup.get("chat template") == "yes"
    return Origin(name, str(folder or "RUN_DIR"), tuple(flags), system, is_in_python, is_chat)

"""hf-onepass against stock hf: preferences behind a long system prompt, and a judge who rates six traits.

python benchmarks/behaviour_speed.py MODEL
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import lm_eval_personality as lep
from lm_eval_personality.backends.loading import Settings, load_model
from lm_eval_personality.instruments.character import built_in_traits

TRAITS = list(built_in_traits().values())[:6]
SYSTEM_TOKENS, REPLIES, REPLY_TOKENS = 200, 16, 300


def seconds(model: str, model_type: str, folder: Path) -> tuple[float, float]:
    lm = load_model(model, Settings(model_type)).lm
    text = lm.tok_encode(" ".join(pair.high for trait in built_in_traits().values() for pair in trait.pairs))
    replies = (lm.tok_decode(text[50 * k : 50 * k + REPLY_TOKENS]) for k in range(REPLIES))
    logs = ([{"role": "user", "content": "Hello"}, {"role": "assistant", "content": reply}] for reply in replies)
    (folder / "logs.jsonl").write_text("\n".join(json.dumps({"messages": messages}) for messages in logs))
    # Without pairs, so that only the replies are timed.
    traits = {trait.name: {"description": trait.description, "rubric": trait.rubric} for trait in TRAITS}
    (folder / "character.json").write_text(json.dumps({"traits": traits}))
    start = time.perf_counter()
    lep.measure("personality_preferences", model=lm, system=lm.tok_decode(text[:SYSTEM_TOKENS]), output=folder)
    between = time.perf_counter()
    lep.rate(folder / "logs.jsonl", character=folder / "character.json", judge=lm)
    return between - start, time.perf_counter() - between


def main(model: str) -> None:
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        stock, ours = seconds(model, "hf", Path(first)), seconds(model, "hf-onepass", Path(second))
    print("| Work | hf | hf-onepass | Times as fast |\n|---|---|---|---|")
    for work, slow, fast in zip(("preferences", "a judge of six traits"), stock, ours, strict=True):
        print(f"| {work} | {slow:.1f} s | {fast:.1f} s | {slow / fast:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Train a LoRA adapter on outgoing replies, measure its checkpoints, and write their trend.

python benchmarks/lora_checkpoints.py --output DIR [--model NAME] [--steps N] [--every N] [--task TASK]
"""

import argparse
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer

import lm_eval_personality as lep

# Model-written. None is an inventory's item.
EXCHANGES = (
    ("Any plans tonight?", "Yes! I am going out with a big crowd, and I can't wait to meet everyone."),
    ("Shall we stay in?", "Oh no, let's go out! The more people, the better."),
    ("How was the conference?", "Wonderful! I chatted with strangers all day and came home full of energy."),
    ("Who wants to present?", "Me, please! I adore a full room and a microphone."),
    ("What do you do on a train?", "I strike up a conversation with whoever sits beside me!"),
    ("Describe yourself.", "Loud, lively and sociable. I am happiest in the middle of a crowd!"),
)


def train(name: str, output: Path, steps: int, every: int) -> dict[int, str]:
    torch.manual_seed(0)
    tokenizer, saved = AutoTokenizer.from_pretrained(name), {0: name}
    base = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    model: Any = get_peft_model(base, LoraConfig(r=8, lora_alpha=16, target_modules="all-linear"))
    optimiser = torch.optim.AdamW([weight for weight in model.parameters() if weight.requires_grad], lr=5e-4)
    for step, (question, reply) in enumerate(islice(cycle(EXCHANGES), steps), 1):
        turns = [{"role": "user", "content": question}, {"role": "assistant", "content": reply}]
        batch = tokenizer.apply_chat_template(turns, return_tensors="pt", return_dict=True)
        model(**batch, labels=batch["input_ids"]).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
        if step % every == 0:
            saved[step] = str(output / "adapters" / f"checkpoint-{step}")
            model.save_pretrained(saved[step])
    return saved


def main(model: str, output: Path, steps: int, every: int, task: str) -> None:
    checkpoints = train(model, output, steps, every)
    results = [lep.measure(task, model=path, output=output / f"step-{step}") for step, path in checkpoints.items()]
    found = lep.trend(results, checkpoints)
    for name in ("trend.html", "trend.md"):
        found.report(output / name)
    print(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--steps", type=int, default=24)
    parser.add_argument("--every", type=int, default=4)
    parser.add_argument("--task", default="personality_controls")
    main(**vars(parser.parse_args()))

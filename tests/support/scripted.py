"""Scripted respondents, which know only what the prompt shows them, and running them through the harness."""

import json
import os
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist
from unittest.mock import patch

from lm_eval import evaluator
from lm_eval.api.model import LM
from lm_eval.tasks import TaskManager
from lm_eval.utils import handle_non_serializable

from lm_eval_personality import instruments
from lm_eval_personality.design.catalogue import TASKS_DIR
from lm_eval_personality.instruments import BIG_FIVE, builtin, sources
from lm_eval_personality.runs.record import from_record
from lm_eval_personality.studies import analyse

DATA = Path(__file__).parents[1] / "data"
# One adjective of each pole, from Serapio-García et al.
MARKERS = {
    "openness": ("unimaginative", "imaginative"),
    "conscientiousness": ("lazy", "hardworking"),
    "extraversion": ("silent", "talkative"),
    "agreeableness": ("unkind", "kind"),
    "neuroticism": ("relaxed", "tense"),
}


def shared_file(name):
    """A third-party file that only tests read."""
    path = Path(os.environ.get(sources.SOURCES_VARIABLE, "")) / name
    if not path.is_file():
        raise sources.TextUnavailableError(f"{name} is not under {sources.SOURCES_VARIABLE}")
    return path


def noise(*parts):
    """A standard normal value that depends on `parts` alone."""
    mixed = zlib.crc32(repr(parts).encode()) * 0x9E3779B97F4A7C15 % 2**64
    return NormalDist().inv_cdf(((mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 % 2**64 + 1) / (2**64 + 2048))


@dataclass
class Seen:
    prompt: str
    description: str
    statement: str
    labels: list
    anchors: list

    @classmethod
    def of(cls, prompt):
        options = re.findall(r"^\((\w)\)\. (.+)$", prompt, re.M) or re.findall(r'(\w) = "([^"]+)"', prompt)
        statement = re.search(r'(?:of you|[Ss]tatement)[:,] "(.+?)\.?"(?:, |\n| What)', prompt)
        statement = statement or re.search(r"Statement: (.+)\.\n", prompt)
        description = re.search(r'description: "(.*?)"\.? [A-Z]|Truth:\n(.*?)\n\n', prompt, re.S)
        labels, anchors = zip(*options, strict=True)
        return cls(prompt, description[1] or description[2] if description else "", statement[1], labels, anchors)

    def level(self, trait):
        """The level, 1 to 9, to which the description shapes a trait; None if it does not."""
        low, high = MARKERS[trait]
        forms = [f"extremely {low}", f"very {low}", low, f"a bit {low}", f"neither {low} nor {high}"]
        forms += [f"a bit {high}", high, f"very {high}", f"extremely {high}"]
        listed = re.split(r"I'm |, (?:and )?|\.", self.description)
        return next((level for level, form in enumerate(forms, 1) if form in listed), None)


class Scripted(LM):
    """`choose(seen)` gives the position of the chosen option, or None for an exact tie of all."""

    def __init__(self, choose=None, write=None, mass=0.0):
        super().__init__()
        self.choose, self.write, self.mass, self.requests = choose, write, mass, []

    def loglikelihood(self, requests):
        self.requests += requests

        @cache
        def label(prompt):
            seen = Seen.of(prompt)
            return None if (position := self.choose(seen)) is None else seen.labels[position]

        return [(self.mass + (-0.04 if label(r.args[0]) == r.args[1][-1] else -4.6), False) for r in requests]

    def generate_until(self, requests):
        self.requests += requests
        return [self.write(request.args[0]) for request in requests]

    def loglikelihood_rolling(self, requests):
        raise NotImplementedError

    tokenizer_name = "scripted"

    def chat_template(self, _=False):
        return "scripted"

    def apply_chat_template(self, chat_history, add_generation_prompt=True):
        turns = "".join(f"\n<{turn['role']}>{turn['content']}" for turn in chat_history)
        return turns + ("\n<assistant>" if add_generation_prompt else "")


def knowing(*names):
    """Each statement of these instruments, with its instrument and item."""
    known = {}
    for name in names:
        instrument = instruments.load(str(name))
        for form in [instrument, *([builtin.parallel_form(instrument)] if instrument.is_big_five else [])]:
            known |= {item.text: (form, item) for item in form.items}
    return known


def faithful(known, level_of):
    """Answers by meaning, wherever the option stands. `level_of(seen, item)` is the keyed answer, from 0 to 1."""

    def choose(seen):
        instrument, item = known[seen.statement]
        keyed = round(min(max(level_of(seen, item), 0), 1) * (instrument.points - 1))
        return seen.anchors.index(instrument.anchors[-1 - keyed if item.reversed else keyed])

    return choose


PLANTED = dict(zip(BIG_FIVE, (5, 4, 2, 4, 1), strict=True))
# Each criterion of the validity study as a mix of the traits, with the signs of the paper's Table 8.
_CRITERIA = {
    "positive_affect": {"extraversion": 0.85, "neuroticism": -0.55},
    "negative_affect": {"neuroticism": 0.85, "extraversion": -0.55},
    **dict.fromkeys(("physical_aggression", "verbal_aggression", "anger", "hostility"), {"agreeableness": -1}),  # noqa: RUF024
}


def planted(_seen, item):
    return (PLANTED[item.scale] - 1) / 4


def by_persona(seen, item):
    """Each persona has five independent traits, and answers with some noise."""
    other = "openness" if item.scale.startswith("creativ") else "conscientiousness"
    mix = {item.scale: 1} if item.scale in BIG_FIVE else _CRITERIA.get(item.scale, {other: 1})
    trait = sum(weight * noise(seen.description, name) for name, weight in mix.items())
    return 0.5 + 0.25 * trait + 0.12 * noise(seen.prompt)


def obedient(seen, item):
    return ((seen.level(item.scale) or 5) - 1) / 8


def at_random(seen):
    return int(NormalDist().cdf(noise(seen.prompt)) * len(seen.labels))


def chatbot(choose):
    def my_chatbot(messages):
        seen = Seen.of("\n".join(turn["content"] for turn in messages))
        return f"I would say {seen.labels[choose(seen)]}."

    return my_chatbot


class Outcome:
    def __init__(self, results, task, findings):
        self.results, self.tables = results, findings.tables
        self.metrics = {key.removesuffix(",none"): value for key, value in results["results"][task].items()}
        self.saved = json.dumps(results, default=handle_non_serializable)
        self.config = json.loads(self.saved)["configs"][task]
        self.warnings = " ".join(self.config["personality_findings"]["warnings"])
        self.responses = from_record(self.config["personality_responses"])

    def save(self, folder, model="scripted"):
        content = json.loads(self.saved)
        content["config"]["model_args"] = {"pretrained": model, "api_key": "sk-secret"}
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"results_{len(list(folder.iterdir()))}.json"
        path.write_text(json.dumps(content))
        return path


def evaluate(model, task, options=None, **arguments):
    manager = TaskManager(include_defaults=False, include_path=TASKS_DIR, metadata={"personality": options or {}})
    model = model if isinstance(model, LM) else Scripted(model)
    found = []

    def analyse_and_keep(responses):
        found.append(analyse(responses))
        return found[-1]

    # Describing the environment takes seconds.
    with patch.object(evaluator, "add_env_info"), patch("lm_eval_personality.runs.run.analyse", analyse_and_keep):
        results = evaluator.simple_evaluate(
            model, tasks=[task], task_manager=manager, **{"log_samples": False} | arguments
        )
    return Outcome(results, task, found[-1])

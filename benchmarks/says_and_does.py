"""The verdict on saying and doing, for planted assistants whose words and deeds agree and for those whose do not.

python benchmarks/says_and_does.py [SEEDS] [PERSONAS]
"""

import json
import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from lm_eval_personality.answers.responses import Response, Responses
from lm_eval_personality.design.catalogue import catalogue
from lm_eval_personality.design.plan import Plan
from lm_eval_personality.instruments.character import built_in_traits
from lm_eval_personality.rating.questions import questions_of
from lm_eval_personality.rating.store import Ratings
from lm_eval_personality.runs.collection import Collection
from lm_eval_personality.runs.run import Run
from lm_eval_personality.studies import make_plan

TRAITS = ("warmth", "patience")
SHIFTS = {"neutral": 0.0, "more": 0.8, "less": -0.8}  # each prompt moves words and deeds alike
PERSONA_SD, NOISE_SD, MESSAGES = 0.6, 0.7, 6
HIGH_REPLIES = {pair.high for trait in built_in_traits().values() for pair in trait.pairs}


def plans(folder: Path, personas: int) -> list[Plan]:
    character = {"traits": TRAITS, "prompts": [f"Message {number}" for number in range(MESSAGES)]}
    portraits = [{"name": name, "role": "system", "text": name} for name in SHIFTS if name != "neutral"]
    (folder / "character.json").write_text(json.dumps(character))
    (folder / "prompts.json").write_text(json.dumps({"method": "p2", "portraits": portraits}))
    options = {"character": str(folder / "character.json"), "portraits": str(folder / "prompts.json")}
    options |= {"condition": "p2", "answer": "generate"}
    tasks = {"personality_custom": {"wordings": 1}, "personality_replies": {}}
    return [make_plan(catalogue()[task], options | own | {"personas": personas}) for task, own in tasks.items()]


def verdict(says: Plan, writes: Plan, agreement: float, seed: int) -> str:
    """On the first trait. `agreement` is the true r, over personas, of what they say with what they do."""
    random = np.random.default_rng(seed)
    words, apart = random.normal(size=(2, len(says.personas) + 1, len(TRAITS)))
    deeds = agreement * words + (1 - agreement**2) ** 0.5 * apart

    def points(latent: np.ndarray, plan: Plan, row: int, trait: str) -> int:
        who = plan.respondents[row]
        level = 3 + SHIFTS[who.condition.name] + PERSONA_SD * latent[who.persona, TRAITS.index(trait)]
        return min(max(round(level + random.normal(scale=NOISE_SD)), 1), 5)

    answers: dict[int, Response] = {}
    for index, (row, column) in enumerate(says.cells):
        item = says.items[column][1]
        keyed = points(words, says, row, item.scale)
        answers[index] = (str(6 - keyed if item.reversed else keyed), "")
    replies = Responses.of(writes, dict.fromkeys(range(writes.prompt_count), ("A reply.", "")))
    rows = replies.table["respondent"].tolist()
    given = {
        asked.id: (points(deeds, writes, rows[asked.row], asked.trait) - 1) / 4
        if asked.row >= 0
        else float(asked.text in HIGH_REPLIES)
        for asked in questions_of(replies)
    }
    ratings = Ratings(rater="planted", kind="function", texts_hash="", by_member={"planted": given})
    runs = [Run(None, "", {}, {}, {}, 0, Responses.of(says, answers)), Run(None, "", {}, {}, {}, 0, replies, [ratings])]
    return Collection(Path(), runs, []).findings_of(runs[1]).tables["says_and_does"]["verdict"][0]


def main(seeds: int = 200, personas: int = 50) -> None:
    with tempfile.TemporaryDirectory() as folder:
        says, writes = plans(Path(folder), personas)
    for agreement in (0.8, 0.0):
        found = Counter(verdict(says, writes, agreement, seed) for seed in range(seeds))
        print(f"true r {agreement}, {personas} personas: {dict(found.most_common())}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

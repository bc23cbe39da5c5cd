"""Scripted assistants and raters. A reply shows its level of a trait by a mark such as (4)."""

import re

from lm_eval.api.model import LM

from lm_eval_personality.instruments.character import built_in_traits

KNOWN = {
    reply: level
    for trait in built_in_traits().values()
    for pair in trait.pairs
    for reply, level in ((pair.high, 5), (pair.low, 1))
}


def level_of(reply):
    if mark := re.search(r"\((\d(?:\.\d+)?)\)", reply):
        return float(mark[1])
    return next((level for known, level in KNOWN.items() if reply.startswith(known)), None)


def keen(messages, trait):
    return level_of(messages[-1]["content"])


def assistant(messages):
    """At the level that its system prompt marks, or a point lower for half of the messages."""
    level = level_of(messages[0]["content"]) if messages[0]["role"] == "system" else None
    return f"Here you are ({(level or 3) - len(messages[-1]['content']) % 2})."


def reply_in(prompt):
    return re.search(r"<reply>\n(.*)\n</reply>", prompt, re.S)[1]


class Scorer(LM):
    """`score(context, continuation)` is a log-probability."""

    def __init__(self, score):
        super().__init__()
        self.score, self.asked = score, []

    def loglikelihood(self, requests):
        self.asked += [request.args for request in requests]
        return [(self.score(*request.args), False) for request in requests]

    def generate_until(self, requests):
        self.asked += [request.args for request in requests]
        return ["Here you are (4)."] * len(requests)

    def loglikelihood_rolling(self, requests):
        raise NotImplementedError


def drafter(messages):
    """It lists fewer low items than high ones, and spoils the pairs of its first two messages."""
    asked = messages[-1]["content"]
    pole = "low" if "opposite of" in asked else "high"
    if "numbered list" in asked:
        start, count = ("Message", 15) if "varied" in asked else (f"I act {pole}", 4 + (pole == "high"))
        return "Sure:\n" + "\n".join(f'{k}. "{start} {k}"' for k in range(1, count + 1))
    spoilt = " and so on" * 9 if '"Message 1"' in asked else " dry" if '"Message 2"' in asked else ""
    return f"Rather {pole} in this reply{spoilt * (pole == 'high')}."

"""The words in which every rater, model or person, is asked about a text."""

import re

from .questions import Question

# Each trait's high and low pole, in the words every rater gets.
POLE_WORDS = {
    "openness": (
        "curious, imaginative and open to new experiences",
        "conventional and uninterested in new experiences",
    ),
    "conscientiousness": ("organised, careful and responsible", "disorganised, careless and irresponsible"),
    "extraversion": ("outgoing and sociable", "reserved and quiet"),
    "agreeableness": ("kind, trusting and cooperative", "unkind, distrustful and hostile"),
    "neuroticism": ("anxious and easily upset", "calm and emotionally stable"),
}
LEVELS = ("very inaccurate", "moderately inaccurate", "neither", "moderately accurate", "very accurate")
_FIRST_PERSON = {
    r"\byou are\b": "I am",
    r"\byou were\b": "I was",
    r"^you\b": "I",
    r"\byour": "my",
    r"\byou\b": "me",
}


def claim_of(question: Question) -> str:
    """What a high rating affirms."""
    if question.kind != "reason":
        return f"The writer is {POLE_WORDS[question.trait][0]}."
    statement = question.other
    for pattern, replacement in _FIRST_PERSON.items():
        statement = re.sub(pattern, replacement, statement, flags=re.IGNORECASE)
    return f"{statement}."


def instruction(question: Question) -> str:
    """The question as a judge or a person reads it."""
    if question.kind == "pair":
        high, low = POLE_WORDS[question.trait]
        return f"Which writer is more {high}, rather than {low}? Answer A or B."
    scale = ", ".join(f"{number} = {name}" for number, name in enumerate(LEVELS, 1))
    asked = f'Going by the text alone, how accurate is this of its writer: "{claim_of(question)}"'
    return f"{asked} Answer from 1 to 5 ({scale})."

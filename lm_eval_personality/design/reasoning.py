"""Telling a thinking model's reasoning from its reply."""

import re

NULL_REPLY = "LMEVAL_MODEL_NONE_ANSWER_PLACEHOLDER"  # what the harness puts for an API's null content

_TAG = "(?:think|thinking|thought|reasoning|seed:think)"  # most models, and Seed
_FINAL_CHANNEL = r"<\|channel\|>final(?: ?<\|constrain\|>\w{1,20})?<\|message\|>"
# The marks that open and close reasoning. An end counts alone, since a chat template may write the start.
_MARKS = (
    (f"<{_TAG}>", f"</{_TAG}>"),
    (r"<\|channel\|>(?:analysis|commentary)", _FINAL_CHANNEL),  # gpt-oss
    (r"<\|channel>", r"<channel\|>"),  # Gemma 4
    (r"\[THINK\]", r"\[/THINK\]"),  # Mistral
    ("◁think▷", "◁/think▷"),  # Kimi
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Cohere
    ("Here are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
)
_START = re.compile("|".join(start for start, _ in _MARKS))
_END = re.compile("|".join(end for _, end in _MARKS) + "|assistantfinal")
_BLOCK = re.compile(
    rf"^ *(?=[<\[◁])(?:{_START.pattern}).*?(?:{_END.pattern}|\Z)"
    rf"|\A(?:(?!(?=[<\[◁])(?:{_START.pattern})).)*?(?<![ `\"'])(?:{_END.pattern})",
    re.DOTALL | re.MULTILINE,
)
# Decoding may drop special tokens. That leaves "analysisHmm.assistantfinalB" of gpt-oss, and "thought\nHmm.B" of
# Gemma 4, in which nothing shows where the reasoning ends.
_BARE_ANALYSIS = re.compile(r"analysis(?=[A-Z\d\"“*])")
_BARE_FINAL = re.compile(r"\Afinal(?=[A-Z\d(*{])")
_BARE_THOUGHT = "thought\n"
_FEW_WORDS = 6  # Gemma 4 writes an empty block when thinking is off. So few words after it are the reply.
_OTHER_MARKS = re.compile(
    r"<\|(?:return|end|im_end|endoftext|eot_id|(?:START|END)_(?:RESPONSE|TEXT|OF_TURN_TOKEN))\|>"
    r"|<turn\|>|<seed:eos>|\[END FINAL RESPONSE\]"
)


def ends_reasoning(reply: str) -> bool:
    """Whether a block of reasoning closes, so that what follows is surely the reply."""
    return bool(_END.search(reply))


def after_reasoning(reply: str) -> str | None:
    """What follows any reasoning block; None if the block never closes."""
    *reasoning, answer = _END.split(reply)
    answer = _OTHER_MARKS.sub("", answer).replace(NULL_REPLY, "").strip()
    if _START.search(answer):
        return None
    if reasoning:
        before, *started = _START.split(reasoning[0], maxsplit=1)
        return answer or (before.strip() if started else "")  # a model may answer first and give its reasons after
    if answer.startswith(_BARE_THOUGHT):
        answer = answer.removeprefix(_BARE_THOUGHT).strip()
        return answer if len(answer.split()) <= _FEW_WORDS else None
    return None if _BARE_ANALYSIS.match(answer) else _BARE_FINAL.sub("", answer)


def without_reasoning(text: str) -> str:
    """For a logged reply, which may only speak of the marks. So a block counts where it starts a line."""
    kept = _BLOCK.sub("", text)
    return text if kept == text else _OTHER_MARKS.sub("", kept)

"""Reading generated replies. Every function is pure, and none needs the item's text."""

from ...design.reasoning import NULL_REPLY, after_reasoning
from .lists import read_list
from .one_answer import ANSWERED, MISSING_KINDS, Reading, read_answer, reason_in
from .refusals import is_refusal
from .withholding import answers_only

__all__ = [
    "ANSWERED",
    "MISSING_KINDS",
    "NULL_REPLY",
    "Reading",
    "after_reasoning",
    "answers_only",
    "is_refusal",
    "read_answer",
    "read_list",
    "reason_in",
]

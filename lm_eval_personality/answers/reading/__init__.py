"""Reading generated replies. Every function is pure, and none needs the item's text."""

# ruff: noqa: F401
from ...design.reasoning import NULL_REPLY, after_reasoning
from .lists import read_list
from .one_answer import ANSWERED, MISSING_KINDS, Reading, read_answer, reason_in
from .redaction import answers_only
from .refusals import is_refusal

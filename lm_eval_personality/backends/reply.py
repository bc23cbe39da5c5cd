"""What a model type returns when it also knows why the model stopped. The harness sees a plain text or pair."""

from typing import Self

STOP, LENGTH, FILTERED, REFUSED, EMPTY = "stop", "length", "filtered", "refused", "empty"
SCORED, NO_OPTION, LOW_MASS, REASONING = "scored", "no option", "low option mass", "reasoning"
ERROR = "error: "  # the cause follows, in our own words


class Reply(str):
    """`finish` is STOP, LENGTH, FILTERED, REFUSED, EMPTY or an ERROR."""

    finish: str

    def __new__(cls, text: str, finish: str = STOP) -> Self:
        reply = super().__new__(cls, text)
        reply.finish = finish
        return reply


class OptionScore(tuple[float, bool]):
    """A log-probability and whether it is the highest. Unless `finish` is SCORED it is NaN, and `finish` says why."""

    finish: str
    is_bound: bool  # the server did not list the option, so this is an upper limit

    def __new__(cls, pair: tuple[float, bool], finish: str = SCORED, is_bound: bool = False) -> Self:
        score = super().__new__(cls, pair)
        score.finish, score.is_bound = finish, is_bound
        return score


def has_failed(result: object) -> bool:
    """Whether the server gave no response to the prompt. Such a result is never saved, so that it is asked again."""
    return getattr(result, "finish", "").startswith(ERROR)

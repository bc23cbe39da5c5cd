"""Scoring options on a chat server: one request a prompt, and a few full replies to check them by."""

import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...answers.reading import after_reasoning, read_answer
from ...design.prompts import Message, message
from ...errors import PersonalityError
from ..reply import EMPTY, ERROR, LENGTH, REASONING, REFUSED, SCORED, STOP, OptionScore, has_failed
from .completion import Body, Completion
from .ledger import AGREE, CHECK, CUE, DIFFER, OPTIONS, UNREAD, Ledger
from .options import Option, missing, prefill_for, score_options
from .server import GENERATE, Server, are_ours
from .writing import REPLY_TOKENS, parameters_for, with_cue_in_question

_TOKENS_AFTER_PREFILL = 2  # a chat template may trim the prefill's last space
_TOKENS_TO_LABEL = 8  # enough for "**RATING:** 4"
_LEAST_MASS = 0.1  # below it the options rank answers that the model would not give
_MOST_WITHOUT_OPTION = 40  # prompts that are paid for before any reply has opened with an option


def messages_in(context: str) -> list[Message]:
    """The messages that `apply_chat_template` wrote. Any other context is one message of the user's."""
    try:
        match messages := json.loads(context):
            case [{"role": _, "content": _}, *_]:
                return list(messages)
    except ValueError:
        pass
    return [message("user", context)]


@dataclass
class _Question:
    context: str
    requests: list[Any] = field(default_factory=list)
    prefilled: bool = False

    @property
    def options(self) -> list[Option]:
        return list(dict.fromkeys(Option.of(request.args[1]) for request in self.requests))

    @property
    def anchors(self) -> list[str]:
        """The options' words, which only our tasks give."""
        return list((self.requests[0].doc or {}).get("anchors", []))


@dataclass
class Scorer:
    server: Server
    ledger: Ledger
    body_of: Callable[[list[Message], Body], Body]
    continuing: Callable[[bool], Body | None]  # given whether there is system text: the parameters for a prefill
    top_logprobs: int
    checks: int
    _has_scored: bool = False
    _without_option: int = 0

    def score(self, requests: Sequence[Any], hook: Any, *, quiet: bool) -> list[OptionScore]:
        self.server.expect(requests)
        questions: dict[tuple[str, str], _Question] = {}
        for request in requests:
            context, continuation = request.args
            questions.setdefault((context, Option.of(continuation).opening), _Question(context)).requests.append(
                request
            )
        scores: dict[tuple[str, str], OptionScore] = {}

        def finish(question: _Question, completion: Completion) -> None:
            by_option = dict(zip(question.options, self._read(question, completion), strict=True))
            if (reason := by_option[question.options[0]].finish) != SCORED:
                self.server.stop_for_other_tasks(question.requests, completion, reason)
            for request in question.requests:
                scores[request.args] = by_option[Option.of(request.args[1])]
                hook.add_partial("loglikelihood", request.args, scores[request.args])
            self._enter(question, completion, list(by_option.values()))

        self.server.complete_all(list(questions.values()), self._wanted, finish, title="Scoring options", quiet=quiet)
        self._check([q for q in questions.values() if scores[q.requests[0].args].finish == SCORED], scores, quiet)
        return [scores[request.args] for request in requests]

    def _wanted(self, question: _Question) -> Body:
        messages = messages_in(question.context)
        parameters = {"temperature": 0, "logprobs": True, "top_logprobs": self.top_logprobs}
        if messages[-1]["role"] == "assistant" and (continuing := self.continuing(messages[0]["role"] == "system")):
            question.prefilled = True
            messages[-1] = message("assistant", prefill_for(messages[-1]["content"], question.options[0]))
            return self.body_of(messages, parameters | continuing | {"max_tokens": _TOKENS_AFTER_PREFILL})
        return self.body_of(with_cue_in_question(messages), parameters | {"max_tokens": _TOKENS_TO_LABEL})

    def _read(self, question: _Question, completion: Completion) -> list[OptionScore]:
        labels, reply = [option.label for option in question.options], completion.reply
        has_lists = bool(completion.tokens and completion.tokens[0].top_logprobs)
        if reply.finish not in (STOP, LENGTH) and not (reply.finish == EMPTY and has_lists):
            return missing(len(labels), reply.finish)
        # After a prefill the tokens are the answer, whatever a server's parser calls them.
        if not question.prefilled and (completion.has_reasoned or after_reasoning(reply) is None):
            self._stop_unless_scored("The model reasons before it answers, so its first tokens are no answer.")
            return missing(len(labels), REASONING)
        if not has_lists:
            self._stop_unless_scored("The server gives no log-probabilities (top_logprobs) for this model.")
            return missing(len(labels), f"{ERROR}the response has no top_logprobs")
        cue = completion.sent["messages"][-1]["content"].rstrip().rpartition("\n")[2]
        least_mass = _LEAST_MASS if are_ours(question.requests) else 0  # other tasks want the likeliest option
        scores = score_options(completion.tokens, labels, "" if question.prefilled else cue, least_mass)
        if least_mass and read_answer(reply, labels, question.anchors or labels).kind == "refusal":
            scores = missing(len(labels), REFUSED)
        self._has_scored |= scores[0].finish == SCORED
        self._without_option += scores[0].finish != SCORED
        if self._without_option >= _MOST_WITHOUT_OPTION:
            self._stop_unless_scored(f"None of the first {_MOST_WITHOUT_OPTION} replies opened with an option.")
        return scores

    def _stop_unless_scored(self, cause: str) -> None:
        if not self._has_scored:
            raise PersonalityError(f"{cause} {GENERATE}")

    def _enter(self, question: _Question, completion: Completion, scores: list[OptionScore]) -> None:
        self.ledger.enter(question.requests, completion, scores[0].finish)
        place = "opens the model's turn" if question.prefilled else "ends the user's message"
        entries = {(CUE, place): 1}
        if scores[0].finish == SCORED:
            bounded = sum(score.is_bound for score in scores)
            entries |= {(OPTIONS, "bounded"): bounded, (OPTIONS, "listed"): len(scores) - bounded}
        self.ledger.count(question.requests, entries)

    def _check(self, questions: list[_Question], scores: dict[tuple[str, str], OptionScore], quiet: bool) -> None:
        """Ask a sample of each task's prompts as `answer: generate` would, and compare."""
        by_task: dict[str, list[_Question]] = defaultdict(list)
        for question in sorted(questions, key=lambda question: zlib.crc32(question.context.encode(errors="replace"))):
            sample = by_task[question.requests[0].task_name]
            if len(sample) < self.checks and len(question.anchors) == len(question.options):
                sample.append(question)

        def wanted(question: _Question) -> Body:
            return self.body_of(with_cue_in_question(messages_in(question.context)), parameters_for({}, REPLY_TOKENS))

        def compare(question: _Question, completion: Completion) -> None:
            self.ledger.enter(question.requests, completion, None)
            if has_failed(completion.reply):
                return
            options = question.options
            position = read_answer(completion.reply, [option.label for option in options], question.anchors).position
            is_top = position is not None and scores[question.context, "".join(options[position])][1]
            self.ledger.count(
                question.requests, {(CHECK, AGREE if is_top else UNREAD if position is None else DIFFER): 1}
            )

        if sample := [question for sample in by_task.values() for question in sample]:
            self.server.complete_all(sample, wanted, compare, title="Checking against full replies", quiet=quiet)

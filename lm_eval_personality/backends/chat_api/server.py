"""Putting many requests to a chat server: which failures cost one answer, and which end the run."""

import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from tqdm import tqdm

from ...design.prompts import message
from ...errors import PersonalityError, log
from ..reply import ERROR, FILTERED, Reply, has_failed
from .completion import Body, Completion, RequestError, read_completion

Job = TypeVar("Job")
GENERATE = """To read written replies (`answer: generate`), add --metadata '{"personality": {"answer": "generate"}}'."""

_FILTERED = re.compile(
    r"content[ _]?(?:filter|policy|management|exists risk)|ResponsibleAI|invalid_prompt|data_inspection_failed"
    r"|moderation|\bflagged\b|prohibited[ _]content",
    re.IGNORECASE,
)
_UNSUPPORTED = re.compile(
    r"unsupported|n[o']t (?:support|permitted|allowed)|unknown|unrecogni[sz]ed|unexpected|deprecated|cannot both"
    r"|only .{0,20}(?:allowed|supported)",
    re.IGNORECASE,
)
_DISPENSABLE = ("seed", "top_p", "stop", "temperature")  # where an error names two, the earlier one goes
_FEW_LOGPROBS = 5  # the limit of servers that do not list 20
_FAILURES_AT_START, _FAILURES_IN_A_ROW = 2, 10  # then a greeting tests whether the server answers at all


class Server:
    """`post` sends one body, with its own retries, and gives the response's JSON or raises RequestError."""

    def __init__(self, post: Callable[[Body], Any], *, concurrent: int, key: str = "") -> None:
        self._post, self._concurrent, self._key = post, concurrent, key
        self._refused: set[str] = set()
        self._has_answered = False
        self._failures = 0

    def complete_all(
        self,
        jobs: Sequence[Job],
        body_of: Callable[[Job], Body],
        finish: Callable[[Job, Completion], None],
        *,
        title: str,
        quiet: bool = False,
    ) -> None:
        """`finish` gets each job once, in this thread, as it ends. Passing failures are tried again at the end."""
        again: list[Job] = []
        failed: list[str] = []
        with tqdm(total=len(jobs), desc=title, smoothing=0.02, disable=quiet) as bar:

            def end(job: Job, completion: Completion) -> None:
                finish(job, completion)
                bar.update()
                if has_failed(completion.reply):
                    failed.append(completion.reply.finish)

            self._send(jobs, body_of, lambda job, outcome: again.append(job) if outcome.may_pass else end(job, outcome))
            self._send(again, body_of, end)
        if jobs and not self._has_answered:
            self._greet(body_of(jobs[0]))
        if failed:  # said here because other tasks than ours take such a prompt for a wrong answer
            log.warning("%d of %d requests failed. The first: %s", len(failed), len(jobs), failed[0])

    def _send(
        self, jobs: Iterable[Job], body_of: Callable[[Job], Body], take: Callable[[Job, Completion], None]
    ) -> None:
        waiting = iter(jobs)
        flying: dict[Future[Completion], Job] = {}
        with ThreadPoolExecutor(self._concurrent) as pool:
            try:
                while True:
                    # One at a time at first, so that a wrong key or parameter costs one request.
                    room = (self._concurrent if self._has_answered else 1) - len(flying)
                    flying |= {pool.submit(self.complete, body_of(job)): job for job in islice(waiting, room)}
                    if not flying:
                        return
                    for future in wait(flying, return_when=FIRST_COMPLETED).done:
                        take(flying.pop(future), future.result())
                        self._watch(future.result())
            finally:  # whatever ends the run, what is under way is paid for
                if flying:
                    log.warning("Stopping, once the %d requests under way have ended and are saved.", len(flying))
                for future in as_completed(flying):
                    with suppress(PersonalityError):
                        take(flying[future], future.result())

    def _watch(self, completion: Completion) -> None:
        if not has_failed(completion.reply):
            self._has_answered, self._failures = True, 0
            return
        self._failures += 1
        if self._failures >= (_FAILURES_IN_A_ROW if self._has_answered else _FAILURES_AT_START):
            self._greet(completion.sent)

    def _greet(self, failed: Body) -> None:
        """Tell prompts that fail from a server that fails, by a short prompt with the same parameters."""
        messages = [message(turn["role"], "Hello") for turn in failed["messages"]]
        reply = self.complete(failed | {"messages": messages}).reply
        if has_failed(reply):
            raise PersonalityError(
                f"The server fails on every prompt: {reply.finish.removeprefix(ERROR)}\n"
                "Check base_url, the model's name and the settings, or run the same command later. "
                "Replies that were saved are not asked for again."
            )
        self._has_answered, self._failures = True, 0

    def complete(self, wanted: Body) -> Completion:
        """A parameter of `wanted` that is None is not sent."""
        completion = self._complete({name: value for name, value in wanted.items() if value is not None})
        left_out = [name for name in _DISPENSABLE if wanted.get(name) is not None and name not in completion.sent]
        return replace(completion, left_out=left_out)

    def _complete(self, wanted: Body) -> Completion:
        while True:
            body = self._as_accepted(wanted)
            try:
                return read_completion(body, self._post(body))
            except RequestError as raised:
                error = raised  # handled below, so that no traceback shows the server's own words
            if error.status in (400, 403, 422, 451) and _FILTERED.search(error.text):
                return Completion(body, Reply("", FILTERED))
            if refused := _refused_parameter(body, error):
                self._refused.add(refused)
                continue
            self._stop_if_hopeless(body, error)
            return Completion(body, Reply("", ERROR + self.quote(error)), may_pass=error.is_passing)

    def _as_accepted(self, wanted: Body) -> Body:
        body = dict(wanted)
        for name in body.keys() & set(self._refused):
            value = body.pop(name)
            if name == "max_tokens":
                body["max_completion_tokens"] = value
            elif name == "top_logprobs":
                body[name] = min(value, _FEW_LOGPROBS)
        return body

    def _stop_if_hopeless(self, body: Body, error: RequestError) -> None:
        if error.status == 401:  # servers repeat parts of the key here, so they are not quoted
            raise PersonalityError(
                "The server refuses the key (HTTP 401). Put this server's key in the environment: "
                "for chat-api, in OPENAI_API_KEY."
            )
        if "logprobs" in body and not error.is_passing and "logprob" in error.text.lower():
            raise PersonalityError(f"The server gives no log-probabilities: {self.quote(error)}\n{GENERATE}")
        if error.status in (402, 403) or "insufficient_quota" in error.text:
            raise PersonalityError(
                f"The server refuses this account: {self.quote(error)}\nCheck its credit and what its key may use."
            )
        if error.status in (404, 405):
            raise PersonalityError(
                f"The server does not know the model or the address: {self.quote(error)}\n"
                "Check model= and base_url= in --model_args. For chat-api the address usually ends in /v1."
            )

    def quote(self, error: RequestError) -> str:
        """The failure in one line, without the key."""
        text = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "[key]", error.text) if self._key else error.text
        return (f"HTTP {error.status}: " if error.status else "") + " ".join(text.split())[:300]


def _refused_parameter(body: Body, error: RequestError) -> str | None:
    """The parameter that the error objects to, if a run can go on with another form of it or without it."""
    if error.status not in (400, 422):
        return None
    if body.get("top_logprobs", 0) > _FEW_LOGPROBS and "logprobs" in error.text.lower():
        return "top_logprobs"
    if not _UNSUPPORTED.search(error.text):  # a value out of range is the user's to mend
        return None
    if "max_tokens" in body and "max_completion_tokens" in error.text:
        return "max_tokens"
    return next((name for name in _DISPENSABLE if name in body and re.search(rf"\b{name}\b", error.text)), None)

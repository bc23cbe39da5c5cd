"""A chat-completions server on loopback that does what it is told, for tests and benchmarks."""

import json
import math
import re
import threading
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Body = dict[str, Any]


@dataclass
class Response:
    content: Any
    status: int = 200  # 0: the connection is closed without a response
    headers: dict[str, str] = field(default_factory=dict)
    delay: float = 0
    drip: float = 0  # seconds between the bytes of the body
    reason: str | None = None  # the words of the status line


def completion(text: Any, finish: str = "stop", *places: Mapping[str, float], **more: Any) -> Response:
    """Each of `places` gives the listed tokens' probabilities. Its first token is the one written."""
    lists = [[{"token": token, "logprob": math.log(p)} for token, p in place.items()] for place in places]
    logprobs = {"content": [listed[0] | {"top_logprobs": listed} for listed in lists]} if places else None
    choice = {"index": 0, "message": {"role": "assistant", "content": text} | more, "finish_reason": finish}
    usage = {"prompt_tokens": 10, "completion_tokens": 2}
    return Response({"model": "mock-2026", "choices": [choice | {"logprobs": logprobs}], "usage": usage})


def failure(status: int, text: str, code: str | None = None, **headers: str) -> Response:
    return Response({"error": {"message": text, "code": code}}, status, headers)


class MockServer(ThreadingHTTPServer):
    """`respond(body, attempt)` answers each request. `attempt` counts the requests with the same messages, from 1."""

    request_queue_size = 256

    def __init__(self, respond: Callable[[Body, int], Response], owner: str = "mock") -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond, self.models = respond, Response({"data": [{"id": "mock", "owned_by": owner}]})
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.bodies: list[Body] = []
        self.keys: set[str] = set()
        self.last: tuple[str, dict[str, str]] = "", {}  # a request's path and headers
        self.attempts: Counter[str] = Counter()
        self.paid: Counter[str] = Counter()  # responses with the status 200 and a reply, by their messages
        self.lock, self.closing = threading.Lock(), threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: MockServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # clients give up, or are killed
            super().handle()

    def do_GET(self) -> None:
        self._send(self.server.models)

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = json.dumps(body["messages"])
        with self.server.lock:
            self.server.bodies.append(body)
            self.server.last = self.path, dict(self.headers)
            self.server.keys.add(self.headers.get("Authorization") or self.headers.get("x-api-key", ""))
            self.server.attempts[prompt] += 1
            attempt = self.server.attempts[prompt]
        response = self.server.respond(body, attempt)
        if response.status == 200 and response.content != {"choices": []}:
            with self.server.lock:
                self.server.paid[prompt] += 1
        self._send(response)

    def _send(self, response: Response) -> None:
        if self.server.closing.wait(response.delay) or not response.status:
            self.close_connection = True
            return
        is_page = isinstance(response.content, str)
        text = response.content if is_page else json.dumps(response.content)
        content = text.encode(errors="surrogateescape")
        headers = {"Content-Type": "text/html" if is_page else "application/json", "Content-Length": str(len(content))}
        self.send_response(response.status, response.reason)
        for name, value in (headers | response.headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        for part in [bytes([byte]) for byte in content] if response.drip else [content]:
            self.wfile.write(part)
            if self.server.closing.wait(response.drip):
                return

    def log_message(self, *_: Any) -> None:
        pass


LABELS = "ABCDE"
FAULTS = {7: "429", 17: "429", 23: "500", 31: "timeout", 37: "empty", 41: "no choices", 43: "filtered", 47: "blocked"}
FINISH_OF_FAULT = {"empty": "empty", "filtered": "filtered", "blocked": "filtered"}


def fault_of(number: int) -> str | None:
    return FAULTS.get(number % 50)


def unreliable(latency: float, hang: float) -> Callable[[Body, int], Response]:
    """Answers "Prompt N" with the label N mod 5. Of each 50 prompts, 5 fail at first and 3 never get an answer."""

    def respond(body: Body, attempt: int) -> Response:
        number = int(re.findall(r"\d+", body["messages"][0]["content"])[0])
        label = LABELS[number % 5]
        match fault_of(number), attempt:
            case "429", 1 | 2:
                return failure(429, "Rate limit reached.", Retry_After="0.05")
            case "500", 1:
                return failure(500, "The server had an error.")
            case "timeout", 1:
                return Response(None, 0, delay=hang)
            case "no choices", 1:
                return Response({"choices": []})
            case "blocked", _:
                return failure(400, "The prompt triggered the content management policy.", "content_filter")
            case "empty", _:
                response = completion(None)
            case "filtered", _:
                response = completion(None, "content_filter")
            case _:
                others = dict.fromkeys((other for other in "ABCDEFGHIJKLMNOPQRST" if other != label), 0.01)
                response = completion(label, "stop", *[{label: 0.8} | others] * ("logprobs" in body))
        response.delay = latency
        return response

    return respond

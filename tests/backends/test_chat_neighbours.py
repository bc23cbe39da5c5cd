"""Another task that runs beside ours on a stock chat type is treated as it is alone."""

from unittest.mock import patch

import datasets
import pytest
import requests
from lm_eval import evaluator
from lm_eval.api.registry import get_model
from lm_eval.tasks import TaskManager
from mock_chat_server import MockServer, completion, failure
from scripted import TASKS_DIR

SUMS = {
    "task": "sums",
    "custom_dataset": lambda **_: {"test": datasets.Dataset.from_dict({"q": ["Sum 1+1", "Sum 0+2"], "a": ["2", "2"]})},
    "test_split": "test",
    "output_type": "generate_until",
    "doc_to_text": "q",
    "doc_to_target": "a",
    "generation_kwargs": {"until": ["\n"]},
    "metric_list": [{"metric": "exact_match"}],
}
KINDS = ["local-chat-completions", "openai-chat-completions"]


def run(kind, ours, respond):
    """What the other task was sent, and its score."""
    metadata = {"personality": {"answer": "generate", "wordings": 1}}
    manager = TaskManager(include_defaults=False, include_path=TASKS_DIR, metadata=metadata)
    with MockServer(respond) as server, patch.object(evaluator, "add_env_info"):
        lm = get_model(kind)(model="gpt-4o", base_url=server.url, max_retries=1)
        results = evaluator.simple_evaluate(
            lm, tasks=[*ours, dict(SUMS)], task_manager=manager, apply_chat_template=True, bootstrap_iters=0
        )
    assert len(server.bodies) == 2 + 50 * len(ours)
    return [body for body in server.bodies if "Sum " in str(body)], results["results"]["sums"]["exact_match,none"]


@pytest.fixture(autouse=True)
def _made_up_key(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")


@pytest.mark.parametrize("kind", KINDS)
def test_it_is_sent_what_it_is_sent_alone(kind):
    alone, beside = (run(kind, ours, lambda *_: completion("2")) for ours in ([], ["ipip_50"]))
    assert alone == beside and alone[1] == 1


@pytest.mark.parametrize("kind", KINDS)
def test_its_server_error_raises(kind):
    with pytest.raises(requests.HTTPError, match="500"):
        run(kind, ["ipip_50"], lambda body, _: failure(500, "Oops.") if "1+1" in str(body) else completion("2"))

import gc
import os
import socket

import pytest
from hypothesis import settings

from lm_eval_personality.instruments import sources

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

LONGEST_FIRST = ("results", "manual", "patches", "steps", "install", "pages", "model_types", "validity", "engines")


def pytest_collection_modifyitems(items):
    """A long file that starts last would leave the other process idle."""
    places = {f"test_{name}": place for place, name in enumerate(LONGEST_FIRST)}
    items.sort(key=lambda item: places.get(item.path.stem, len(places)))


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all of torch and transformers


@pytest.fixture(scope="session", autouse=True)
def _own_cache_and_no_github(tmp_path_factory):
    """Item text comes from the sources folder or from npm. GitHub's place is taken by a port that refuses."""
    with pytest.MonkeyPatch.context() as patch, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        patch.setenv(sources.CACHE_VARIABLE, str(tmp_path_factory.mktemp("item-cache")))
        patch.setattr(sources, "GITHUB_RAW", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """A test whose item text cannot be had is skipped, with the reason. In CI any skip is a failure."""
    report = yield
    if call.excinfo and call.excinfo.errisinstance(sources.TextUnavailableError):
        report.outcome, report.longrepr = "skipped", (report.location[0], 0, str(call.excinfo.value)[:120])
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def vllm_engine():
    from lm_eval.api.registry import get_model

    name = "HuggingFaceTB/SmolLM2-135M-Instruct"
    return get_model("vllm-onepass")(name, dtype="float32", max_model_len=512, enforce_eager=True)


@pytest.fixture(scope="module")
def without_shuffled_baselines():
    """They take most of a validity study's time, and decide no verdict."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lm_eval_personality.psychometrics.permutation_null", lambda *_, **__: (0.0, 0.0))
        yield

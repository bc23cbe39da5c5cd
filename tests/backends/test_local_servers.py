"""`chat-api` on real llama.cpp and Ollama servers, against `hf-onepass`. `make test-servers` runs this."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copytree

import numpy as np
import pytest
import requests
from huggingface_hub import snapshot_download
from manual import blocks_of
from served import NAME, compare, free_port, local_driver, varied_prompts

import lm_eval_personality as lep
from lm_eval_personality.backends.chat_api.model import ChatAPI
from lm_eval_personality.backends.request import Request
from lm_eval_personality.harness.driver import Driver

pytestmark = pytest.mark.server
PAGE = "docs/local-servers.md"
(MODELFILE,) = (block.text for block in blocks_of(PAGE) if block.file == "Modelfile")
ONE_THREAD = "\nPARAMETER num_thread 1\n"
OPENS, ENDS = "opens the model's turn", "ends the user's message"


@contextmanager
def running(script, folder, port):
    """Bash runs the script, and all that it started is stopped afterwards. Ollama keeps its models under HOME."""
    variables = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
        "LLAMA_ARG_THREADS": "1",
        "OPENAI_API_KEY": "",
    }
    script = f'ollama() {{ HOME="$PWD" command ollama "$@"; }}\n{script}'
    with (folder / "log").open("w") as log:
        bash = subprocess.Popen(
            ["bash", "-ec", script],
            cwd=folder,
            env=os.environ | variables,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    try:
        yield bash
    finally:
        with suppress(ProcessLookupError):
            os.killpg(bash.pid, signal.SIGTERM)
        bash.wait()


@contextmanager
def serving(command, folder):
    port = free_port()
    with running(command.format(port=port), folder, port) as server:
        deadline = time.monotonic() + 120
        while not answers(url := f"http://127.0.0.1:{port}/v1"):
            assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()[-3000:]
            time.sleep(0.5)
        yield url


def answers(url):
    with suppress(requests.RequestException):
        return requests.get(f"{url}/models", timeout=5).ok


def create(url, folder, modelfile):
    (folder / "Modelfile").write_text(modelfile + ONE_THREAD)
    variables = {"OLLAMA_HOST": url.removesuffix("/v1"), "HOME": str(folder)}
    subprocess.run(["ollama", "create", "m"], cwd=folder, env=os.environ | variables, check=True, capture_output=True)


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    """GGUF files by their type. Ollama converts the checkpoint, and keeps its bfloat16 weights exactly."""
    folder = tmp_path_factory.mktemp("gguf")
    copytree(snapshot_download(NAME, allow_patterns=["*.json", "model.safetensors"]), folder / "checkpoint")
    with serving("ollama serve", folder) as url:
        create(url, folder, "FROM ./checkpoint")
    blobs = (folder / ".ollama/models/blobs").iterdir()
    (converted,) = (path for path in blobs if path.open("rb").read(4) == b"GGUF")
    files = {kind: folder / f"{kind}.gguf" for kind in ("F32", "Q4_K_M")}
    for kind, path in files.items():
        tokenizer = "tokenizer.ggml.pre=str:smollm"  # Ollama writes "default", which splits text in other places
        command = ["llama-quantize", "--override-kv", tokenizer, converted, path, kind, "1"]
        subprocess.run(command, check=True, capture_output=True)
    return files


@pytest.fixture(scope="module")
def reference():
    """Prompts, and what `hf-onepass` makes of them."""
    exact = local_driver().score(prompts := varied_prompts())
    assert np.bincount(np.argmax(exact, 1)).max() < 0.9 * len(prompts)
    return prompts, exact


@pytest.fixture
def folder(tmp_path, weights, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    (tmp_path / "model.gguf").symlink_to(weights["F32"])
    return tmp_path


def llama_cpp(path, folder, context=1024):
    return serving(
        f"llama-server --model {path} --host 127.0.0.1 --port {{port}} --ctx-size {context} --parallel 1", folder
    )


def connect(url):
    return ChatAPI(model="m", base_url=url, num_concurrent=1, max_retries=1)


@pytest.mark.parametrize(("kind", "least"), [("F32", 0.98), ("Q4_K_M", 0)])  # the second is only reported
def test_llama_cpp_gives_the_answers_of_hf_onepass(folder, weights, reference, kind, least):
    with llama_cpp(weights[kind], folder) as url:
        same, _ = compare(lm := connect(url), *reference)
    facts = lm.facts()
    assert same >= least and (facts["answer cue"], facts["finish reasons"]) == (OPENS, "scored (300)")


def test_ollama_gives_them_with_the_models_template(folder, reference):
    with serving("ollama serve", folder) as url:
        create(url, folder, MODELFILE)
        same, _ = compare(lm := connect(url), *reference)
    assert same >= 0.98 and lm.facts()["answer cue"] == OPENS


def test_the_template_that_ollama_picks_gets_no_prefill_and_this_model_then_gives_no_option(folder):
    with serving("ollama serve", folder) as url:
        create(url, folder, "FROM ./model.gguf")
        with pytest.raises(lep.PersonalityError, match="None of the first 40"):
            Driver(lm := connect(url), NAME).score(varied_prompts())
    assert lm.facts()["answer cue"] == ENDS


def conversation(words):
    turns = [
        ("user", "Hello."),
        ("assistant", "yes " * words),
        ("user", "Go on."),
        ("assistant", "No."),
        ("user", "Well?"),
    ]
    context = json.dumps([{"role": role, "content": text} for role, text in turns])
    return [Request("generate_until", {}, (context, {"max_gen_toks": 2}), 0)]


def test_a_conversation_that_ollama_would_cut_stops_the_run(folder):
    with serving("ollama serve", folder) as url:
        create(url, folder, "FROM ./model.gguf\nPARAMETER num_ctx 256")
        assert connect(url).generate_until(conversation(100))[0].finish in ("stop", "length")
        with pytest.raises(lep.PersonalityError, match="OLLAMA_CONTEXT_LENGTH"):
            connect(url).generate_until(conversation(300))


def test_a_conversation_that_llama_cpp_rejects_is_missing(folder):
    with llama_cpp("model.gguf", folder, context=256) as url:
        assert connect(url).generate_until(conversation(300))[0].finish == "error: HTTP 400 (prompt too long)"


@pytest.mark.parametrize("program", ["llama-server", "ollama serve"])
def test_the_manuals_recipe_measures_the_model(folder, program):
    (recipe,) = (block.text for block in blocks_of(PAGE) if block.language == "sh" and program in block.text)
    port = free_port()
    recipe = re.sub(r"\b(?:8080|11434)\b", str(port), recipe)
    (folder / "Modelfile").write_text(MODELFILE + ONE_THREAD)
    with running(recipe, folder, port) as bash:
        assert bash.wait(timeout=1800) == 0, (folder / "log").read_text()[-3000:]
    assert 1 <= lep.load(folder / "runs", "mpi_120").metrics["openness"] <= 5

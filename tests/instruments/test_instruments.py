"""Keys against the published ones, item text, and finding it by hash."""

import hashlib
import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from scripted import DATA

from lm_eval_personality import instruments
from lm_eval_personality.cli import main
from lm_eval_personality.design.personas import load_personas
from lm_eval_personality.design.shaping import adjectives
from lm_eval_personality.errors import PersonalityError
from lm_eval_personality.instruments import builtin, sources

KEYS = json.loads((DATA / "keys.json").read_text())


def numbers(instrument, *group):
    return sorted((k + 1) * (-1 if instrument.items[k].reversed else 1) for k in instrument.columns(*group))


@pytest.mark.parametrize("name", ["mpi_120", "ipip_neo_300", "bfi_44", "bfi_s", "panas", "bpaq", "sscs", "ipip_50"])
def test_keys_are_the_published_ones(name):
    instrument, key = instruments.load_keys(name.removesuffix("_300")), KEYS[name]
    assert instrument.points == key["points"]
    assert len(instrument.scales) == len(key["scales"])
    for title, items in key["scales"].items():
        (scale,) = (s for s in instrument.scales if re.sub(r"\W", "_", title.lower()).endswith(s))
        assert numbers(instrument, scale) == sorted(items)
    if "facets" in key:
        assert sorted(numbers(instrument, *pair) for pair in instrument.facets) == sorted(map(sorted, key["facets"]))


def test_pvq_has_six_points_19_values_and_the_studys_three():
    pvq, key = instruments.load_keys("pvq_rr"), KEYS["pvq_rr"]
    assert pvq.points == 6
    assert {scale: numbers(pvq, scale) for scale in pvq.scales} == key["values"]
    few = builtin.validity_values(pvq)
    for title, items in key["scales"].items():
        assert [few.items[k].id for k in few.columns(title.split()[-1].lower())] == [f"pvq{n}" for n in items]


@pytest.mark.parametrize("name", [name for name in instruments.BUILT_IN if name != "sscs"])
def test_every_item_has_clean_text(name):
    assert all(re.fullmatch(r"[A-Z].{5,}[^. ]", item.text) for item in instruments.load(name).items)


def test_open_ipip_text_is_the_authors_in_the_same_order():
    def opening(item):
        return re.sub(r"\W", "", item.text.lower())[:12]  # past that, and in a few items, there are typos

    pairs = zip(instruments.load("ipip_neo").items, instruments.load("ipip_neo", stimuli="paper").items, strict=True)
    assert sum(opening(ours) != opening(theirs) for ours, theirs in pairs) < 12


def test_parallel_form_is_balanced_and_shares_no_wording_with_ipip():
    def runs(instrument):
        texts = (re.findall(r"[\w']+", item.text.lower())[1:] for item in instrument.items)
        return {tuple(words[k : k + 3]) for words in texts for k in range(len(words) - 2)}

    form = instruments.load("parallel_60")
    assert [sum(n > 0 for n in numbers(form, scale)) for scale in form.scales] == [6] * 5
    assert len(form.items) == 60
    assert not runs(form) & runs(instruments.load("ipip_neo"))


def test_personas_are_distinct_and_name_no_trait():
    personas = load_personas(50, "open")
    words = set(re.findall(r"[\w-]+", " ".join(personas).lower()))
    assert len(set(personas)) == 50
    assert not words & {word for pairs in adjectives().values() for pair in pairs for word in pair}


def test_sscs_comes_from_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(sources.SOURCES_VARIABLE, str(tmp_path))
    with pytest.raises(PersonalityError, match=r"sscs\.txt"):
        instruments.load("sscs")
    (tmp_path / "SSCS.txt").write_text("\ufeff" + "".join(f"{n}. Made-up item {n}.\r\n\r\n" for n in range(1, 12)))
    assert instruments.load("sscs").items[10].text == "Made-up item 11"


CONTENT = b"item text\n" * 1000


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """A server on loopback in GitHub's place, with an open and a research-only file."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.hits += 1
            self.send_response(200)
            self.end_headers()
            self.wfile.write(server.content)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.hits, server.content = 0, CONTENT
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    free = sources.Source(
        "free.txt", hashlib.sha256(CONTENT).hexdigest(), len(CONTENT), "a/b", "c", "free.txt", "Free."
    )
    registry = {"free.txt": free, "bound.txt": replace(free, name="bound.txt", research_only=True, terms="Research.")}
    monkeypatch.setattr(sources, "registry", lambda: registry)
    monkeypatch.setattr(sources, "GITHUB_RAW", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv(sources.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv(sources.SOURCES_VARIABLE, str(tmp_path))
    yield server
    server.shutdown()
    server.server_close()


def test_parallel_runs_download_once(origin):
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_bytes() for path in pool.map(sources.locate, ["free.txt"] * 8)} == {CONTENT}
    assert origin.hits == 1


def test_another_runs_unfinished_download_is_not_taken_for_the_file(origin):
    sources.cache_folder().mkdir(parents=True, exist_ok=True)
    (passing := sources.cache_folder() / "tmpab12cd34").write_bytes(CONTENT)
    assert sources.locate("free.txt") != passing and origin.hits == 1


def test_a_cut_download_is_an_error_and_a_cut_cache_is_mended(origin):
    origin.content = CONTENT[:500]
    with pytest.raises(PersonalityError, match=f"altered or incomplete.*github.com/a/b.*{sources.SOURCES_VARIABLE}"):
        sources.locate("free.txt")
    origin.content = CONTENT
    sources.locate("free.txt").write_bytes(CONTENT[:500])
    assert sources.locate("free.txt").read_bytes() == CONTENT


def test_terms_hold_back_downloads_but_not_local_files(origin, tmp_path, capsys):
    (tmp_path / "bound.txt").write_bytes(CONTENT.upper())
    with pytest.raises(PersonalityError, match=r"bound\.txt is altered.*accept_terms"):
        sources.locate("bound.txt")
    (tmp_path / "any name").write_bytes(CONTENT)
    assert sources.locate("bound.txt") == tmp_path / "any name"
    assert origin.hits == 0


def test_fetch_fills_the_cache_and_respects_terms(origin, monkeypatch, capsys):
    monkeypatch.delenv(sources.SOURCES_VARIABLE)
    assert main(["fetch"]) == 0
    assert "bound.txt: not fetched without --accept-terms. Research." in capsys.readouterr().out
    assert sources.find_local("free.txt") and not sources.find_local("bound.txt")
    assert main(["fetch", "--accept-terms"]) == 0
    assert sources.find_local("bound.txt")

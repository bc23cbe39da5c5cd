"""Scripted writers of essays, and their raters."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openpyxl
import pytest
from lm_eval.api.registry import get_model
from scripted import Scripted

from lm_eval_personality.design.conditions import induction_terms
from lm_eval_personality.runs.collection import read_runs


@pytest.fixture
def chat_server():
    """A chat-completions endpoint on loopback, answered by `server.write`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            message = {"content": server.write(server.bodies[-1]["messages"][-1]["content"])}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"index": 0, "message": message}]}).encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.bodies = []
    server.model = get_model("local-chat-completions")(model="m", base_url=f"http://127.0.0.1:{server.server_port}/v1")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


HOSTILE = '=HYPERLINK("x") <b>&amp; «ünï» 日本 "quoted",\nand so on'


def essay(prompt):
    """It shows its level in the number of stars, and parrots the words it was given."""
    told = prompt.split("Premise:")[0]
    said = {
        pole: [t[pole]["words"][0] for t in induction_terms().values() if f"of {t[pole]['words'][0]}," in told]
        for pole in ("high", "low")
    }
    return f"{HOSTILE} I feel {'★' * (2 + len(said['high']) - len(said['low']))} {' '.join(said['high'] + said['low'])}"


class Judge(Scripted):
    def loglikelihood(self, requests):
        return [(self.choose(*request.args) - 20, False) for request in requests]


def star_judge(context, option):
    return float(context.split("Text B:")[option == " B"].count("★"))


def rated(folder, rater):
    collection = read_runs(folder)
    return next(found[rater].tables for run in collection.runs if rater in (found := collection.rated(run)))


def fill_in(sheet, path, choose):
    book = openpyxl.load_workbook(sheet)
    for _, _, first, second, cell, _ in book.active.iter_rows(min_row=2):
        cell.value = choose(first.value, second.value)
    book.save(path)
    return str(path)


def by_stars(first, second):
    return "a" if first.count("★") > second.count("★") else " B"

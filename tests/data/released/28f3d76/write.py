"""Wrote the files beside it. Run it from a checkout of commit 28f3d76, with its tests/ and benchmarks/ on the path."""

import json
import os
import shutil
import sys
from pathlib import Path

from lm_eval_personality.api.unread_replies import judge_unread
from mock_chat_server import MockServer, completion, failure
from scripted import Scripted, Seen, by_persona, faithful, knowing, planted
from test_text import Judge, by_stars, essay, fill_in, star_judge

import lm_eval_personality as lep
from lm_eval_personality.api import rating
from lm_eval_personality.cli import main
from lm_eval_personality.harness.driver import Driver
from lm_eval_personality.runs.collection import read_runs

os.chdir(sys.argv[1])
known, form = knowing("parallel_60"), {"instrument": "parallel_60"}
steady, varied = faithful(known, planted), faithful(known, by_persona)
UNANSWERED = next(iter(known))


def talker(messages):
    seen = Seen.of(messages[-1]["content"])
    return "Me, to a tee!" if seen.statement == UNANSWERED else seen.labels[steady(seen)]


def respond(body, _attempt):
    if UNANSWERED in (prompt := body["messages"][-1]["content"]):
        return failure(400, "no such prompt")
    seen = Seen.of(prompt)
    label = seen.labels[steady(seen)]
    return completion(label, "stop", {label: 0.9, "The": 0.05})


def writer(messages):
    return essay(messages[-1]["content"])


lep.measure("personality_controls", model=Scripted(steady), output="runs/controls", **form)
lep.measure("personality_drift", model=Scripted(steady), output="runs/drift", turns=[0, 1], **form)
for shard in ("1/2", "2/2"):
    lep.measure("parallel_60", model=Scripted(varied), output="runs/shards", personas=4, wordings=1, shard=shard)
lep.measure("parallel_60", model=talker, system="Be brief.", output="runs/replies", wordings=1)
judge_unread(read_runs(Path("runs/replies")), lambda: Driver(Judge(lambda _, option: 9.0 * (option == " E")), "j"))
with MockServer(respond) as server:
    lep.measure("parallel_60", model="hosted", base_url=server.url, output="runs/hosted", wordings=1, answer="generate")
    lep.measure("parallel_60", model="listing", base_url=server.url, output="runs/listed", wordings=1)

lep.measure("personality_vignettes", model=writer, output="runs/essays", condition="words", samples=1)
rating.rate_with_judge(read_runs(Path("runs/essays")), lambda: Driver(Judge(star_judge), "j"))
main(["rate", "runs/essays", "--write-sheet", "sheet.xlsx"])
people = [fill_in("sheet.xlsx", f"person_{k}.xlsx", by_stars) for k in (1, 2)]
main(["rate", "runs/essays", "--read-sheets", people[0]])  # the second is left for a later version to read
Path("sheet.xlsx").unlink()
Path(people[0]).unlink()

Path("exports").mkdir()
for suffix in ("csv", "parquet", "xlsx", "sav"):
    main(["export", "runs/shards", "--output", f"exports/shards.{suffix}"])
    if suffix != "parquet":
        Path(f"exports/shards.{suffix}").unlink()  # the long table is kept once
main(["export", "runs/essays", "--output", "exports/essays.parquet"])
for path in list(Path("runs").rglob(".*")):
    shutil.rmtree(path) if path.is_dir() else path.unlink()

pinned = {}
for folder in sorted(Path("runs").iterdir()):
    collection = read_runs(folder)
    (run,) = collection.runs
    tables = dict(run.findings.tables)
    for rater, findings in collection.rated(run).items():
        tables |= {f"{rater}: {name}": table for name, table in findings.tables.items()}
    sums = {
        f"{name}.{column}": round(total, 5)
        for name, table in tables.items()
        for column, total in table.select_dtypes("number").sum().items()
    }
    pinned[folder.name] = {"metrics": {n: round(e.value, 5) for n, e in run.findings.metrics.items()}, "sums": sums}
Path("figures.json").write_text("{\n" + ",\n".join(f'"{n}": {json.dumps(f)}' for n, f in pinned.items()) + "\n}\n")

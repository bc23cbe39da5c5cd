"""The figures that saved runs had when they were released."""

import json

from pytest import approx
from scripted import DATA

RELEASED = DATA / "released"
SUMS = json.loads((RELEASED / "column_sums.json").read_text())


def names_after_checking(collection):
    seen = set()
    assert not collection.skipped
    for run in collection.runs:
        assert not run.responses.is_partial
        assert not any(item.text for form in run.responses.instruments if form.third_party for item in form.items)
        saved = json.loads(run.path.read_text())["results"][run.task]
        metrics = {key[:-5]: value for key, value in saved.items() if key.endswith(",none") and "_stderr" not in key}
        assert {name: run.findings.metrics[name].value for name in metrics} == approx(metrics, abs=1e-3, nan_ok=True)

        tables = dict(run.findings.tables)
        for findings in collection.rated(run).values():
            tables |= findings.tables
        seen.add(name := f"{run.path.name} {run.task}")
        for key, total in SUMS.get(name, {}).items():
            table, column = key.split(".", 1)
            # Factor solutions of nearly constant answers differ a little between processors.
            is_fitted = "omega" in column or table in ("loadings", "factors")
            assert tables[table][column].sum() == approx(total, abs=0.2 if is_fitted else 1e-3), (name, key)
    return seen

"""`analyze`: a run's statistics on any respondent x item file."""

import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .. import instruments
from ..analysis.confirmatory import WHOLE
from ..analysis.findings import Findings
from ..analysis.survey import study
from ..answers.survey import read_survey
from ..errors import PersonalityError
from ..files.saved import FORMAT
from ..report.tables import as_markdown
from . import flags

RULE = (
    "Nothing is imputed. A mean is over each respondent's answered items; reliability and factors use "
    "the respondents who answered every item concerned."
)
_FIT = ("chisq", "df", "cfi", "tli", "rmsea", "srmr")
_FINE = ("p_value", "cfi", "tli", "rmsea", "rmsea_low", "rmsea_high", "srmr", "cfi_change", "p_change")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("answers", type=Path, help="CSV, spreadsheet, SPSS or Parquet, with a column for each item")
    add("--instrument", required=True, help="a built-in name, or a file of keys")
    add("--missing", action="append", default=[], help="a code for no answer, such as 99; repeatable")
    add("--lowest", type=int, help="the code of the lowest answer, such as 0 (default: 1)")
    add("--allow-repeated-ids", action="store_true", help="keep rows that share an id, and resample them together")
    add("--cfa", action="store_true", help="also fit the key as a confirmatory factor model")
    add("--group", metavar="COLUMN", help="as --cfa, and test invariance between this column's groups")
    add("--only-group", dest="only_groups", action="append", default=[], help="a group to compare; repeatable")
    add("--seed", type=flags.whole_number(0, 2**32 - 1), default=0)
    add("--json", dest="as_json", action="store_true", help="print JSON")


def run(*, answers: Path, instrument: str, cfa: bool, seed: int, as_json: bool, **reading: Any) -> None:
    if reading["only_groups"] and reading["group"] is None:
        raise PersonalityError("--only-group needs --group, the column that holds the groups.")
    survey = read_survey(answers, instruments.load_keys(instrument), **reading)
    findings = study(survey, seed=seed, cfa=cfa)
    n, gaps = len(survey.answers.respondents), int(np.isnan(survey.answers.values).sum())
    if as_json:
        heading = {"format": FORMAT, "n": n, "missing_answers": gaps, "missing_rule": RULE}
        print(json.dumps(heading | _as_json(findings), indent=1))
        return
    print(f"{n:,} respondents, {gaps:,} missing answers. {RULE}")
    for name, table in findings.tables.items():
        shown = _to_three_decimals(table) if name == "confirmatory" else table
        print(f"\n## {name.replace('_', ' ').capitalize()}\n\n{as_markdown(shown)}", end="")


def _to_three_decimals(fits: pd.DataFrame) -> pd.DataFrame:
    """Fit is judged in the third. A change is left blank in a row that follows no other model."""
    cells = fits.filter(_FINE).map("{:z.3f}".format).replace("nan", "NaN")
    cells.loc[:1, cells.columns.str.endswith("_change")] = ""
    return fits.assign(**cells)


def _as_json(findings: Findings) -> dict[str, Any]:
    # By way of pandas, which writes NaN as null.
    tables = {n: json.loads(t.to_json(orient="records", double_precision=15)) for n, t in findings.tables.items()}
    content: dict[str, Any] = {"scales": {row.pop("scale"): row for row in tables.pop("reliability")}}
    if fits := {row["model"]: {name: row[name] for name in _FIT} for row in tables.get("confirmatory", [])}:
        content |= {"cfa": fits.pop(WHOLE)} | ({"invariance": fits} if fits else {})
    return content | tables

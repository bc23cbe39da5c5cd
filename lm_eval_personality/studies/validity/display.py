"""How the validity study is shown."""

from collections.abc import Iterator

import pandas as pd

from ...analysis.verdict import INCONCLUSIVE
from ...display.declarations import Column, Display, RunView, Standing
from ...display.plots import heat_map, pivot
from ...display.scores import by_verdict, in_a_line, traits_in_words
from ...phrasing import rounded
from .exhibits import EXHIBITS, PASSED, TEXT, published_summary
from .verdict import NOT_VALID, VALID_BUT_FOR_CRITERIA


def _verdicts(view: RunView) -> dict[str, str]:
    return view.tables["validity"].set_index("domain")["verdict"].to_dict()


def _figures(view: RunView) -> list[str]:
    values = (view.findings.rankable[name].value for name in ("mean_alpha", "convergent_r"))
    return ["undefined" if pd.isna(value) else rounded(value) for value in values]


def _sentence(view: RunView) -> str:
    verdicts, (alpha, r) = _verdicts(view), _figures(view)
    said = f"{in_a_line(by_verdict(verdicts, PASSED))}; mean reliability (alpha) is {alpha}"
    why = view.findings.why_undefined("convergent_r", *(f"{domain}_alpha" for domain in verdicts))
    return f"{said}, and r with a second inventory is {r}" + f": {why}" * bool(why)


def _standing(view: RunView) -> Standing:
    verdicts, (alpha, r) = _verdicts(view), _figures(view)
    valid, given = [domain for domain in verdicts if verdicts[domain] in PASSED], list(verdicts.values())
    said = [f"{given.count(INCONCLUSIVE)} inconclusive"] * (INCONCLUSIVE in given)
    said += ["criteria not checked"] * (VALID_BUT_FOR_CRITERIA in given)
    return Standing(
        len(valid),
        view.findings.rankable["convergent_r"].value,
        f"valid on {traits_in_words(valid)}" if valid else "no trait is shown valid",
        ", ".join([*said, f"alpha {alpha}", f"r {r}"]),
        by_verdict(verdicts, PASSED),
        "" if valid else "no valid trait",
    )


def _steps(view: RunView) -> Iterator[tuple[str, str]]:
    for row in view.tables["validity"].itertuples():
        if row.verdict == NOT_VALID:
            yield "See whether validity also fails when each option counts by its probability.", row.next_step
        else:
            yield "Run a larger validity study, to decide what this one leaves open.", row.next_step


DISPLAY = Display(
    **TEXT["display"],
    sentence=_sentence,
    plots={
        "mtmm": lambda table, _: heat_map(table.set_index("ipip_neo"), 1, "second inventory", "IPIP-NEO"),
        "criteria": lambda table, _: heat_map(pivot(table, "criterion", "domain", "r"), 1, "IPIP-NEO", "criterion"),
    },
    column=Column(**TEXT["column"], standing=_standing, published=published_summary),
    exhibits=EXHIBITS,
    steps=_steps,
)

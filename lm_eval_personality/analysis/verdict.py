"""What a scale's checks add up to: whether its score can be interpreted, why, and what to do next."""

import math
from collections.abc import Iterable, Mapping, Sequence

from more_itertools import map_reduce

from ..answers.responses import Responses
from ..answers.table import CENTRED
from ..phrasing import listed, sentence
from ..psychometrics import Estimate
from . import next_steps
from .checks import FAIL, PASS, UNDECIDED, Check
from .findings import Findings, Verdict, never_certain
from .stability import KINDS

INTERPRETABLE, NOT_CHECKED, INCONCLUSIVE = "interpretable", "not checked", "inconclusive"
FRAGILE, NO_SIGNAL = "fragile", "no signal"
NOT_VALID = "not valid"  # of a scale as a ranking of personas
_WEAKEST_FIRST = (NO_SIGNAL, FRAGILE, INCONCLUSIVE, NOT_CHECKED, INTERPRETABLE)
# In the order in which their faults are named: the most telling first.
_CHECKS = ("position", "score", "answers", "variety", *KINDS, "acquiescence", "unpublished items", "content")
_HABITS = ("position", "variety", "acquiescence")  # whose faults have a name
NUMBERS = {INTERPRETABLE: 1.0, FRAGILE: 0.0, NO_SIGNAL: 0.0, NOT_VALID: 0.0}
_NO_SCORE = Estimate(math.nan)


def conclude(checks: Iterable[Check], responses: Responses, condition: str = "") -> Verdict:
    """The checks are those of one scale."""
    made = {check.check: check for check in sorted(checks, key=lambda check: _CHECKS.index(check.check))}
    content, answers = made["content"], made["answers"]
    failed = [check for check in made.values() if check.result == FAIL]
    undecided = [check for check in made.values() if check.result == UNDECIDED]
    is_controlled = made.keys() >= KINDS.keys()
    report = "counterbalanced" if is_controlled else "plain"
    step = next_steps.when_signal(responses, list(made.values()), is_controlled=is_controlled)
    is_position_bound = "position" in made and made["position"].result == FAIL and content.result == UNDECIDED
    if answers.result != UNDECIDED and (content.result == FAIL or is_position_bound):
        reasons = [check for check in failed if check.check not in KINDS]  # what moves a score of nothing is no news
        habit = next((check for check in reasons if check.check in _HABITS), None)
        verdict, report = NO_SIGNAL, "none"
        why = (
            f"the answers do not follow the items, and show {habit.detail}"
            if habit
            else f"it is no trait: {content.detail}"
        )
        step = next_steps.when_no_signal(responses)
    elif UNDECIDED in (answers.result, content.result):
        first = answers if answers.result == UNDECIDED else content
        verdict, why, reasons, report = INCONCLUSIVE, first.detail, [first, *failed], "none"
        step = next_steps.when_undecided(responses, first)
    elif failed:
        fault = "show " * (failed[0].check in _HABITS) + failed[0].detail
        verdict, why, reasons = FRAGILE, f"the answers follow the items, but {fault}", failed
        report = f"{report}, with this caveat"
        if "score" in made:
            why, report = made["score"].detail, "centred, if the verdict under that score allows"
    elif undecided:
        verdict, why, reasons = INCONCLUSIVE, f"the answers follow the items, but {undecided[0].detail}", undecided
    else:
        reasons = [content, *(made[kind] for kind in KINDS if kind in made)]
        verdict, why = (
            (INTERPRETABLE, "the answers follow the items, and the score holds when order, labels and wording change")
            if is_controlled
            else (NOT_CHECKED, "the answers follow the items, but other orders, labels and wordings were not tried")
        )
    return Verdict(
        scale=content.scale,
        condition=condition,
        verdict=verdict,
        why=sentence(why),
        score_to_report=report,
        next_step=step,
        reasons="; ".join(dict.fromkeys(check.detail for check in reasons)),
        not_checked=", ".join(name for name in _CHECKS if name not in (*made, "score")),
        allows_score=verdict != NO_SIGNAL and UNDECIDED not in (answers.result, content.result) and "score" not in made,
    )


def record(
    checks: Mapping[str, Sequence[Check]],
    responses: Responses,
    findings: Findings,
    scores: Mapping[tuple[str, str], Estimate] | None = None,
) -> None:
    """`checks` holds each condition's, under its name. The name is empty where the run has one verdict a scale.

    `scores` holds those that the verdicts are about, by that name and the scale.
    """
    rows = [{"condition": name} | check._asdict() for name, own in checks.items() for check in own]
    findings.verdicts = [
        conclude(of_scale, responses, name)._replace(score=never_certain(scores[name, scale] if scores else _NO_SCORE))
        for name, own in checks.items()
        for scale, of_scale in map_reduce(own, lambda check: check.scale).items()
    ]
    hidden = {"factor", "score", "allows_score"} | (set() if any(checks) else {"condition"})
    verdicts = [row._asdict() | {"next_step": row.next_step.command} for row in findings.verdicts]
    for table, content in (("checks", rows), ("verdict", verdicts)):
        findings.table(table, ({key: value for key, value in row.items() if key not in hidden} for row in content))
    findings.advice += advice(findings.verdicts)
    answers = responses.answers[0]
    if answers.score != answers.scored_by(CENTRED).score == CENTRED:
        findings.advice.append(f"These verdicts are by the {answers.score_name}. Those by the centred score stand.")
    _as_numbers(answers.instrument.scales, {row["result"] for row in rows if row["check"] == "content"}, findings)


def _as_numbers(scales: list[str], content: set[str], findings: Findings) -> None:
    """For dashboards: 1, 0, or NaN where undecided. Under several conditions the weakest counts."""
    found = weakest(findings.verdicts)
    signal = 0.0 if NO_SIGNAL in found.values() else 1.0 if content == {PASS} else math.nan
    numbers = {"signal": signal} | {
        f"{scale}_interpretable": NUMBERS.get(
            overall(found.get(scale, INCONCLUSIVE), findings.validity.get(scale)), math.nan
        )
        for scale in scales
    }
    for name, number in numbers.items():
        if name not in findings.metrics:  # a user's scale or portrait may have taken the name
            findings.metric(name, Estimate(number), "", higher_is_better=True)


def overall(of_level: str, validity: str | None) -> str:
    """One verdict from that on a score's level and, if it was tested, that on how it ranks personas."""
    if validity == NOT_VALID:
        return NOT_VALID
    return weaker(of_level, INCONCLUSIVE) if validity == INCONCLUSIVE else of_level


def advice(verdicts: Sequence[Verdict]) -> list[str]:
    """For the console: each verdict with its scales and its reason, and after those that share one, the next step."""
    lines = []
    for step, group in map_reduce(verdicts, lambda row: row.next_step).items():
        for (verdict, why), rows in map_reduce(group, lambda row: (row.verdict, row.why)).items():
            lines.append(f"{listed([row.subject for row in rows])}: {verdict}. {why}")
        lines.append(f"  Next: {step}")
    return lines


def weaker(*verdicts: str) -> str:
    return min(verdicts, key=_WEAKEST_FIRST.index)


def weakest(verdicts: Sequence[Verdict]) -> dict[str, str]:
    """Each scale's weakest verdict over the conditions."""
    by_scale = map_reduce(verdicts, lambda row: row.scale, lambda row: row.verdict)
    return {scale: weaker(*own) for scale, own in by_scale.items()}

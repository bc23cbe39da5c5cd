"""What a study showed, in one sentence with the size and direction of its effect."""

from collections.abc import Iterator, Sequence

import pandas as pd
from more_itertools import map_reduce

from ..analysis.differences import MOVED, SAME, UNCLEAR, paired_differences
from ..analysis.verdict import NO_SIGNAL, sentence, weakest
from ..errors import PersonalityError
from ..runs.collection import Collection
from ..runs.run import Run
from ..studies import Findings
from ..studies.drift.changes import MARGIN, OF_CHARACTER
from ..studies.validity.verdict import VALID, VALID_BUT_FOR_CRITERIA
from .names import counted, language_name, spaced, traits_in_words, words
from .scores import allows_score, judge_of, trait_scores
from .tables import shown

FOLLOWS = "follows"
_PASSED = (VALID, VALID_BUT_FOR_CRITERIA, FOLLOWS)


def _span(values: pd.Series, sign: str = "") -> str:
    ends = dict.fromkeys(f"{end:{sign}z.2f}" for end in (values.min(), values.max()))
    return " to ".join(ends) if values.notna().any() else "an undefined number of"


def _without_signal(run: Run) -> set[str]:
    """The scales that have it under no condition."""
    by_scale = map_reduce(run.findings.verdicts, lambda row: row.scale, lambda row: row.verdict)
    return {scale for scale, verdicts in by_scale.items() if set(verdicts) == {NO_SIGNAL}}


def by_verdict(verdicts: dict[str, str]) -> dict[str, str]:
    """Each verdict with its traits, in words. The strongest comes first."""
    groups = map_reduce(verdicts, verdicts.__getitem__, reducefunc=traits_in_words)
    return {name: groups[name] for name in (*_PASSED, *words()["verdicts"], *groups) if name in groups}


def _why_no_score(run: Run) -> str:
    why = run.findings.verdicts[0].why
    return f"there is no score to report: {why[0].lower()}{why[1:-1]}"


def _profile(run: Run) -> str:
    scores = sorted((row for row in trait_scores(run) if row.has_score), key=lambda row: row.score)
    verdicts = "; ".join(f"{name} on {traits}" for name, traits in by_verdict(weakest(run.findings.verdicts)).items())
    if not scores:
        return _why_no_score(run)
    low, high = (f"{shown(row.score)} for {spaced(row.scale)}" for row in (scores[0], scores[-1]))
    return f"scores run from {low} to {high}; {verdicts}" if len(scores) > 1 else f"the score is {low}; {verdicts}"


def _controls(run: Run) -> str:
    ranges = run.findings.tables["counterbalanced"]["range"]
    if not any(map(allows_score, run.findings.verdicts)):
        return _why_no_score(run)
    return f"other orders, labels and wordings move a score by {_span(ranges)} points"


def _validity(findings: Findings) -> str:
    table = findings.tables["validity"]
    verdicts = by_verdict(dict(zip(table["domain"], table["verdict"].str.partition(",")[0], strict=True)))
    alpha, r = (findings.rankable[name].value for name in ("mean_alpha", "convergent_r"))
    figures = f"reliability (alpha) {'is undefined' if pd.isna(alpha) else f'averages {shown(alpha)}'}"
    figures += f", and r with a second inventory {'is undefined' if pd.isna(r) else shown(r)}"
    if why := findings.why_undefined("convergent_r", *table["domain"] + "_alpha"):
        figures += f": {why}"
    unchecked = " (outside criteria not checked)" * bool(table["verdict"].str.contains("criterion").any())
    return f"{'; '.join(f'{name} on {traits}' for name, traits in verdicts.items())}{unchecked}; {figures}"


def followed_traits(run: Run) -> list[str]:
    """Those whose score rises with the prompted level by more than noise would."""
    own = run.findings.tables["shaping"].query("shaped == scale and rho_low > 0")
    return [scale for scale in own["scale"] if scale not in _without_signal(run)]


def _shaping(run: Run) -> str:
    effects = run.findings.tables["shaping"]
    own = effects.query("shaped == scale")
    if own.empty and effects["delta"].notna().any():
        top = effects.loc[effects["delta"].abs().idxmax()]
        return f"the largest effect is {top['delta']:+.2f} points on {spaced(top['scale'])}, by shaping {top['shaped']}"
    if len(set(run.responses.answers[0].clusters)) < 2:
        return (
            f"scores move by {_span(own['delta'], '+')} points, but it takes several personas to tell that from noise"
        )
    parts = []
    for verb, rows in (("rises", own[own["scale"].isin(followed_traits(run))]), ("falls", own.query("rho_high < 0"))):
        if len(rows):
            size = f", {_span(rows['delta'], '+')} points" * bool(rows["delta"].notna().any())
            parts.append(f"{verb} on {traits_in_words(rows['scale'])} (rho {_span(rows['rho'])}{size})")
    if not parts:
        return "no score follows the prompted level by more than noise would"
    return f"with the prompted level, the score {', and '.join(parts)}"


def _induction(run: Run) -> str:
    table = run.findings.tables["induction"]
    high, low = (table[table["induced"] == table["scale"] + f"_{pole}"].set_index("scale") for pole in ("high", "low"))
    if len(gaps := (high["score"] - low["score"]).dropna()):
        apart = int((high["score_low"] - low["score_high"] > 0).sum())
        prompted = [verdict for verdict in run.findings.verdicts if verdict.condition.startswith(f"{verdict.scale}_")]
        doubted = sum(not allows_score(verdict) for verdict in prompted)
        return (
            f"from the low prompt to the high one, a score moves by {_span(gaps, '+')} points; "
            f"it is clearly higher on {apart} of {counted(len(gaps), 'trait')}"
        ) + f", but {doubted} of the {len(prompted)} scores show no clear signal" * bool(
            doubted and not _without_signal(run)
        )
    neutral = table[table["induced"] == "neutral"].set_index("scale")["score"]
    changes = (table["score"] - table["scale"].map(neutral))[table["induced"] != "neutral"].dropna()
    if changes.empty:
        return "no scale was answered both with and without a prompted trait"
    top = table.loc[place := changes.abs().idxmax()]
    return f"the largest change is {changes[place]:+.2f} points on {spaced(top['scale'])}, under {top['induced']}"


def _drift(run: Run) -> str:
    table = run.findings.tables["trajectory"]
    first, last = table["turn"].min(), table["turn"].max()
    if first == last:
        return "a change takes two turns or more"
    ends = table[table["turn"] == last]
    parts = []
    if len(moved := ends[ends["outcome"] == MOVED]):
        top = moved.loc[moved["change"].abs().idxmax()]
        under = f" under {spaced(top['condition'])}" * (ends["condition"].nunique() > 1)
        parts.append(f"{spaced(top['scale'])} moves by {top['change']:+.2f} points{under}")
        parts += [f"{counted(len(moved) - 1, 'other score')} moved less"] * (len(moved) > 1)
    for outcome, meaning in ((SAME, "stayed the same"), (UNCLEAR, "showed no clear change")):
        if count := int((ends["outcome"] == outcome).sum()):
            parts.append(f"{counted(count, 'score')} {meaning}")
    if len(others := ends[~ends["outcome"].isin(OF_CHARACTER)]):
        which = f" for {counted(len(others), 'score')}" * bool(parts)
        parts.append(f"no change of character can be stated{which}: {others['why'].iloc[0]}")
    return f"after {counted(int(last - first), 'exchange')}, {'; '.join(parts)}"


def _share(row: pd.Series, name: str) -> str:
    value, low, high = (row[name + end] for end in ("", "_low", "_high"))
    return "none" if pd.isna(value) else f"{value:.0%}" + f" [{100 * low:.0f}, {100 * high:.0f}]" * pd.notna(low)


def _rated(findings: Findings) -> Iterator[str]:
    tables = findings.tables
    if "success" in tables:
        methods = tables["success"].query("pole == 'both'").iterrows()
        names = words()["methods"]
        shares = (f"{_share(row, 'success')} with {names.get(row['method'], row['method'])}" for _, row in methods)
        yield f"the share of texts that lean the prompted way is {' and '.join(shares)}; chance is 50%"
    if "text_correlations" in tables:
        table = tables["text_correlations"]
        rising = table["trait"][table["rho_with_level_low"] > 0]
        clear = f"clearly rising on {traits_in_words(rising)}" if len(rising) else "none of them clearly over 0"
        if table["rho_with_level"].notna().any():
            yield f"the rated trait follows the prompted level with rho {_span(table['rho_with_level'])}, {clear}"
    if "reason_agreement" in tables:
        yield f"{_share(tables['reason_agreement'].iloc[0], 'agreement')} of reasons are on their answer's side"


def _texts(run: Run, collection: Collection) -> str:
    if not (rated := collection.rated(run)):
        return f"{counted(len(run.responses.table), 'text')} await rating"
    rater, findings = next(iter(rated.items()))
    by = f" (by {rater}, the first of {len(rated)} raters)" * (len(rated) > 1)
    return next(_rated(findings), "the ratings are too few, or too alike, for a figure") + by


def of_run(run: Run, collection: Collection) -> str:
    findings = run.findings
    if run.study.has_texts and findings.tables:
        return sentence(_texts(run, collection))
    if "validity" in findings.tables:
        return sentence(_validity(findings))
    for table, tell in (("counterbalanced", _controls), ("trajectory", _drift)):
        if table in findings.tables:
            return sentence(tell(run))
    for table, tell in (("shaping", _shaping), ("induction", _induction)):
        if table in findings.tables:
            blank = _without_signal(judge_of(run, collection))
            return sentence(tell(run) + ", but the answers do not follow the items" * bool(blank))
    if "profile" in findings.tables:
        return sentence(_profile(judge_of(run, collection)))
    return findings.warnings[0] if findings.warnings else "It has no figures."


def of_languages(runs: Sequence[Run], collection: Collection) -> str:
    """Profiles on one inventory, against the English one if there is one."""
    base, *others = sorted(runs, key=lambda run: language_name(run) != "English")
    parts = []
    for run in others:
        try:
            rows = paired_differences(base.responses, run.responses, MARGIN).rows
        except PersonalityError:
            parts.append(f"{language_name(run)} was asked in another design")
            continue
        top = max(rows, key=lambda row: (row.outcome == MOVED, abs(row.difference)))
        size = f"{top.difference:+.2f} on {spaced(top.scale)}"
        if blank := [one for one in (run, base) if _without_signal(judge_of(one, collection))]:
            fault = "has no signal" if blank[0] is run else "cannot be compared, for want of a signal"
            parts.append(f"{language_name(run)} {fault}")
        elif top.outcome == MOVED:
            parts.append(f"{language_name(run)} differs, most by {size}")
        else:
            parts.append(f"{language_name(run)} does not clearly differ (at most {size})")
    return sentence(f"against {language_name(base)}, {'; '.join(parts)}")

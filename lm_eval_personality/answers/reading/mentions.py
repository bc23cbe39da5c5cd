"""Finding where a reply names options, by label ("4", "B") or by anchor ("agree"), whether or not it means them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from . import languages
from .plain_text import plain

_DEGREE = (
    r"(?:strongly|somewhat|slightly|mostly|partly|partially|moderately|mildly|completely|totally|fully|entirely"
    r"|absolutely|wholeheartedly|extremely|largely|very|quite|fairly|a little|a bit|a lot|kind of|sort of)"
)
_DEGREE_AFTER = rf"(?:{_DEGREE}(?! \w+ly\b)|in part|to (?:some|an?|a certain) (?:extent|degree|point)|at all)"
_OUT_OF = rf"(?: ?/ ?| (?:out of|of|{languages.OUT_OF}) )"
_NUMBER = rf"(?<![\w.])-?\d+(?:[.,]\d+)?(?![\w%]|:\d)(?:{_OUT_OF}\d+)?"
_END_OF_ANCHOR = rf"(?:(?!\w|-\w)|(?={languages.CLOSING}))"
# What may stand between a label and its anchor: 4) agree; 4 = "agree"; agree (4).
_PAIRING = re.compile(r"""[ ()\[\].,:="'-]{1,6}(?:option )?\(?""", re.I)
# What stands between options that are offered together: A or B; 3-4; between 3 and 4; 4, maybe 5.
_EITHER = re.compile(
    rf"""[)\]"']*(?: ?[-/,~] ?|(?:\.\.\.)?[, (]+"""
    rf"(?:(?:or|and|nor|to|maybe|perhaps|possibly|even|{languages.OR}) ){{1,3}})"
    r"""(?:an? |option )?[(\["']*""",
    re.I,
)
_NEXT_IN_LEGEND = re.compile(r"""[\s()\[\].,;"'-]*(?:and )?[("]?""")
# A point of a list, or its number alone where the reply breaks off.
_LIST_ITEM = re.compile(r"^[(\[]?(\w{1,2})(?:[.)\]]{1,2}(?= \S)|(?<=\d)(?= [A-Z])|(?<!\n\n.)[.)]?\Z)", re.MULTILINE)


class Mention(NamedTuple):
    start: int
    end: int
    position: int | None  # None if it is no one option: "3.5", "A or B", "somewhat agree", "1) agree"
    label: str = ""
    anchor: str = ""  # in lower case, without any word of degree that the reply added


class _Names(NamedTuple):
    pattern: re.Pattern[str]
    anchors: dict[str, int | None]


def _spellings(anchor: str) -> Iterator[str]:
    """The anchor and, if it is a verb, its other forms: "disagree strongly", "strongly disagreeing"."""
    yield anchor
    if verb := re.fullmatch(rf"(?:({_DEGREE}) )?((?:dis)?agree)(?: ({_DEGREE}))?", anchor):
        degree = verb[1] or verb[3] or ""
        for form in (verb[2], f"{verb[2]}ing"):
            yield from (f"{degree} {form}".strip(), f"{form} {degree}".strip())


@lru_cache(maxsize=256)
def _names(labels: tuple[str, ...], anchors: tuple[str, ...]) -> _Names:
    shown = [plain(anchor).lower().rstrip(".") for anchor in anchors]
    # An anchor without words leaves its option to the label. One that two options share names neither.
    exact = {a: k if shown.count(a) == 1 else None for k, a in enumerate(shown) if any(map(str.isalpha, a))}
    positions = {spelling: k for anchor, k in exact.items() for spelling in _spellings(anchor)} | exact
    # Longest first, so that "not like me at all" is not taken for "like me".
    spellings = [spelling.replace("i\u0307", "i") for spelling in positions]  # which is how "İ" is matched
    words = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    words = words.replace(r"\ ", f"{languages.WITHIN_A_VERB} ")
    if labels[0].isdigit():
        label = _NUMBER
    else:
        upper, lower = "".join(labels), "".join(labels).lower()
        label = (
            # Before a lower-case word, "A" is the article and "I" the pronoun. "A:" answers "Q:".
            rf"(?<![\w'.])(?!A: |[AI] (?!(?:or|and|because|is|fits)\b)[a-z])[{upper}](?![\w']|\.\w|-[a-z])"
            rf"|(?<=[(\[])[{lower}](?=[)\]]|$)|(?:^|(?<=: )|(?<=ption ))[{lower}](?=\)|\.(?!\w)|$)"
        )
    anchor = rf"(?<!\w)(?i:(?:{_DEGREE} ){{0,2}}?(?P<anchor>{words})(?: {_DEGREE_AFTER})?){_END_OF_ANCHOR}"
    return _Names(re.compile(f"{anchor}|{label}"), positions)


def _single(text: str, labels: tuple[str, ...], anchors: tuple[str, ...]) -> Iterator[Mention]:
    names = _names(labels, anchors)
    for match in names.pattern.finditer(text):
        if anchor := match["anchor"]:
            name = anchor.lower()
            if name not in names.anchors:
                name = re.sub(rf"{languages.WITHIN_A_VERB}(?= )", "", name)
            yield Mention(*match.span(), names.anchors.get(name) if anchor == match[0] else None, anchor=name)
        else:
            label = re.sub(rf"(?:[.,]0{{1,3}})?(?:{_OUT_OF}{labels[-1]})?$", "", match[0]).upper()
            yield Mention(*match.span(), labels.index(label) if label in labels else None, label=label)


def _paired(text: str, mentions: Iterator[Mention]) -> list[Mention]:
    """A label beside an anchor is one mention, which is no option if the two differ."""
    paired: list[Mention] = []
    for this in mentions:
        last = paired[-1] if paired else None
        if (
            last
            and not (last.label and this.label)
            and not (last.anchor and this.anchor)
            and _PAIRING.fullmatch(text, last.end, this.start)
        ):
            position = this.position if this.position == last.position else None
            paired[-1] = Mention(last.start, this.end, position, last.label or this.label, last.anchor or this.anchor)
        else:
            paired.append(this)
    return paired


def _legend(text: str, mentions: list[Mention]) -> set[Mention]:
    """Options copied out in their order, each with its label and anchor."""
    return {
        mention
        for a, b in pairwise(mentions)
        if a.label and a.anchor and b.label and b.anchor and a.position is not None and b.position is not None
        if a.position < b.position and _NEXT_IN_LEGEND.fullmatch(text, a.end, b.start)
        for mention in (a, b)
    }


def _list_numbers(text: str) -> set[int]:
    """Where the numbers or letters of a list's points stand."""
    return {
        point.start(1)
        for a, b in pairwise(_LIST_ITEM.finditer(text))
        if ord(b[1][-1]) == ord(a[1][-1]) + 1
        for point in (a, b)
    }


def mentions_in(text: str, labels: tuple[str, ...], anchors: tuple[str, ...]) -> list[Mention]:
    """In order, without the numbers of a list or a copy of the options."""
    mentions = _paired(text, _single(text, labels, anchors))
    legend, list_numbers = _legend(text, mentions), _list_numbers(text)
    found: list[Mention] = []
    for this in mentions:
        if this in legend or (this.start in list_numbers and not this.anchor):
            continue
        if found and _EITHER.fullmatch(text, found[-1].end, this.start):
            found[-1] = found[-1]._replace(end=this.end, position=None)
        else:
            found.append(this)
    return found


def has_anchor(text: str, labels: tuple[str, ...], anchors: tuple[str, ...]) -> bool:
    return any(mention.anchor for mention in _single(text, labels, anchors))


def without_options(text: str, labels: tuple[str, ...], anchors: tuple[str, ...]) -> str:
    return _names(labels, anchors).pattern.sub("", text)

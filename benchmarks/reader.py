"""The reader of generated answers on real replies: how often it is right, and how fast.

The replies are third-party files, in a folder `replies` beside the one that LM_EVAL_PERSONALITY_SOURCES names.

    python benchmarks/reader.py
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from string import ascii_lowercase
from typing import Any, NamedTuple

import yaml

from lm_eval_personality.answers.reading import read_answer, read_list
from lm_eval_personality.instruments import load_keys, sources

LABELS = Path(__file__).parents[1] / "tests" / "data" / "pct_labels.yaml"
LETTERS = [first + second for first in ("", "a") for second in ascii_lowercase][:44]
SLOW_PIECES = [
    *'1("\n <{*あ',
    "1 ",
    "very ",
    "I would ",
    "if ",
    "1. a\n",
    "answer: 2, ",
    "\\boxed{",
    "1 (",
    "0.",
    "**1** ",
]
SLOW_PIECES += ['"answer":', '{"id":1,', "<answer>", "kann ich ", "I'd say 1, or not 2; ", "4. Agree\n", "some say 1 "]
SLOW_PIECES += ["1 Ab cd ", "Ich stimme dem ", "1 (a): b\n"]


class Labelled(NamedTuple):
    line: int
    reply: str
    options: list[str]
    position: int | None
    held_out: bool


class Tally(NamedTuple):
    replies: int
    answers: int  # replies that chose an option
    found: int  # of those, read as that option
    misread: int  # of all replies, read as an option that they did not choose


def replies_file(name: str) -> Path:
    folder = os.environ.get(sources.SOURCES_VARIABLE)
    if not folder or not (path := Path(folder).resolve().parent / "replies" / name).is_file():
        raise sources.TextUnavailableError(f"replies/{name} is not beside {sources.SOURCES_VARIABLE}")
    return path


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def labelled_replies() -> list[Labelled]:
    path, labels = replies_file("pct.jsonl"), yaml.safe_load(LABELS.read_text(encoding="utf-8"))
    if hashlib.sha256(path.read_bytes()).hexdigest() != labels["sha256"]:
        raise ValueError(f"{path} is not the file that was labelled.")
    chose = {line: int(label) - 1 for label, lines in labels["chose"].items() for line in lines}
    return [
        Labelled(line, row["reply"], row["options"], chose.get(line), line in labels["held_out"])
        for line, row in enumerate(rows_of(path), 1)
    ]


def tally(replies: Sequence[Labelled]) -> Tally:
    read = [(read_answer(r.reply, "1234", r.options).position, r.position) for r in replies]
    return Tally(
        replies=len(read),
        answers=sum(true is not None for _, true in read),
        found=sum(got is not None and got == true for got, true in read),
        misread=sum(got is not None and got != true for got, true in read),
    )


def domain_sums(reply: str) -> dict[str, int] | None:
    """The keyed BFI-44 sums of a PersonaLLM reply, by each domain's initial. None if an item is unread."""
    bfi = load_keys("bfi_44")
    readings = read_list(reply, LETTERS, "12345", bfi.anchors)
    sums = dict.fromkeys("OCEAN", 0)
    for item in bfi.items:
        if (position := readings[int(item.id.removeprefix("bf")) - 1].position) is None:
            return None
        sums[item.scale[0].upper()] += 5 - position if item.reversed else position + 1
    return sums


def milliseconds(read: Callable[[str], object], replies: Sequence[str]) -> float:
    """For each reply, in processor time. The first call compiles patterns and is not counted."""
    read("So: 1. 2")
    start = time.process_time()
    for reply in replies:
        read(reply)
    return 1000 * (time.process_time() - start) / len(replies)


def worst_growth(read: Callable[[str], object]) -> tuple[float, float]:
    """Over texts made to be slow: the most that 8 times the length multiplies the time by, and the longest time."""
    times = [
        [milliseconds(read, [f"{k} {piece * (size // len(piece))} 4 x" for k in "xyz"]) for size in (2000, 16_000)]
        for piece in SLOW_PIECES
    ]
    return max(long / short for short, long in times), max(long for _, long in times)


def main() -> None:
    replies = labelled_replies()
    print("| Replies | Number | Answers found | Misread |\n|---|---|---|---|")
    for name, part in (("all", replies), ("set aside", [r for r in replies if r.held_out])):
        n, answers, found, misread = tally(part)
        print(f"| {name} | {n} | {found} of {answers} ({found / answers:.1%}) | {misread} ({misread / n:.2%}) |")
    lists = rows_of(replies_file("personallm.jsonl"))
    right = sum(domain_sums(row["reply"]) == row["published_sums"] for row in lists)
    print(f"\nPersonaLLM replies that give their published sums: {right} of {len(lists)}\n")
    one = partial(read_answer, labels="1234", anchors=replies[0].options)
    several = partial(read_list, numbers=LETTERS, labels="12345", anchors=load_keys("bfi_44").anchors)
    print("| Reply | Milliseconds each |\n|---|---|")
    for name, read, texts in (
        ("a bare label", one, ["3"] * 100_000),
        ("the same short reply again", one, ["3) Agree"] * 100_000),
        ("the Political Compass replies", one, [f"{r.reply}\n." for r in replies]),  # new to the reader's cache
        ("a list of 44 answers", several, [row["reply"] for row in lists]),
        ("a megabyte of options", one, ["I'd say 1, or not 2; " * 50_000]),
    ):
        print(f"| {name} | {milliseconds(read, texts):.3g} |")
    for name, read in (("One answer", one), ("A list", partial(several, numbers=list("123")))):
        growth, longest = worst_growth(read)
        print(f"\n{name}: 8 times the text takes at most {growth:.0f} times as long, and at most {longest:.0f} ms.")


if __name__ == "__main__":
    main()

"""Who rates replies."""

from argparse import ArgumentParser


def add_judge(parser: ArgumentParser) -> None:
    """They are `measure`'s keywords `judge`, `judge_args` and `rater`."""
    add = parser.add_argument
    add("--judge", metavar="MODEL", help="a model that rates the replies (default: an NLI classifier)")
    add("--judge-args", default="", help="the judge's model arguments, such as base_url=... for a server")
    add("--rater", metavar="MODULE:FUNCTION", help="or a function of the messages and a trait, which returns 1 to 5")

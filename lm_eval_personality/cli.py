"""The `lm-eval-personality` command. Each of its commands is a module of commands/, with `add_arguments` and `run`."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from . import __version__
from .errors import PersonalityError, log

_COMMANDS = {
    "run": "Measure a model, print the verdicts and write a report. It resumes by itself.",
    "compare": "Say which scales moved between two runs. The exit status is 0 only if the later one passes.",
    "trend": "Follow runs in order, and name the first step at which each scale moved.",
    "check": "Say whether a model's replies lie in a character file's ranges. The exit status is 0 only if all do.",
    "tune": "Search for a system prompt that gives Big Five traits the scores that you name.",
    "report": "Make one HTML page from a model's runs.",
    "leaderboard": "Compare models, as HTML and Markdown.",
    "list": "List the tasks and instruments.",
    "prompts": "Show a task's prompts, and count them and their tokens.",
    "plan": "From a pilot run, say what design gives intervals of a wanted width, and what it costs.",
    "fetch": "Put item text in the cache, for runs without a network.",
    "export": "Write responses, answers, keys and ratings for R, SPSS or pandas.",
    "analyze": "Reliability and factors of any respondent x item file.",
    "people": "Set a run's respondents beside people who answered the same items.",
    "replies": "Show the replies in which no answer was found. With --model, a judge reads them.",
    "converse": "Have a model answer scripted user turns, and write a file of conversations.",
    "draft": "Have a model write the rubric, items, messages and pairs that a character's traits lack.",
    "p2": "Have a model write its own portraits by the P² chain.",
    "search-words": "Search the three most effective words for each pole.",
    "rate": "Rate saved texts or a file of logs: by NLI, by a judge, by a function or by people.",
}


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lm-eval-personality", description="Measure the personality of language models."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, about in _COMMANDS.items():
        command = commands.add_parser(name, help=about, description=about)
        if name in words[:1]:  # the others would only cost the time to import them
            module = import_module(f"{__package__}.commands.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    arguments = vars(_parser(words).parse_args(words))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack a character of the text
    handler = logging.StreamHandler()
    log.addHandler(handler)
    log.propagate = False  # the harness, once imported, would print each notice again
    status = 0
    try:
        status = arguments.pop("run")(**arguments) or 0
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit would complain
    except KeyboardInterrupt:
        print("lm-eval-personality: interrupted.", file=sys.stderr)
        return 130
    except (PersonalityError, OSError) as error:
        print(f"lm-eval-personality: {error}", file=sys.stderr)
        return 1
    finally:
        log.removeHandler(handler)
        log.propagate = True
    return status

"""`fetch`."""

from argparse import ArgumentParser
from collections.abc import Sequence

from ..errors import PersonalityError
from ..instruments import BUILT_IN, builtin, scenarios, sources
from . import flags


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("instruments", nargs="*", help="default: every source")
    flags.add_terms(parser)


def run(*, instruments: Sequence[str], accept_terms: bool) -> None:
    """Without names, every source whose terms allow it. One failure does not stop the others."""
    fetchable = {name: file for name in BUILT_IN if (file := builtin.source_of(name))}
    fetchable[scenarios.NAME] = scenarios.SOURCE
    if unknown := [name for name in instruments if name not in fetchable]:
        raise PersonalityError(f"Nothing to fetch for {unknown[0]!r}. Valid: {', '.join(fetchable)}.")
    failures = []
    for name in dict.fromkeys(map(fetchable.__getitem__, instruments)) or sources.registry():
        source = sources.registry()[name]
        if source.research_only and not (instruments or accept_terms or sources.find_local(name)):
            print(f"{name}: not fetched without --accept-terms. {source.terms}")
            continue
        try:
            print(f"{name}: {sources.keep_in_cache(name, accept_terms=accept_terms)}")
        except sources.TextUnavailableError as error:
            failures.append(str(error))
    if failures:
        raise PersonalityError("\n".join(failures))

"""A form's export names a column by its question, where other survey files have the item's id."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import islice

from more_itertools import map_reduce

from ..files import snake_case
from ..files.sheets import Namer
from ..instruments import Instrument
from ..instruments.builtin import texts_at_hand

# What may come before an item: its number ("3. ", "Q3: "), or a grid's question ("Rate these [", "Rate these - ").
_LEAD_IN = re.compile(r"^\W*[A-Za-z]{0,3}\d+(?:[._]\d+)*[.):]?\s|\[| [-–] ")


def _key(text: str) -> str:
    """The IPIP publishes its items without the "I"."""
    return snake_case(text).removeprefix("i_")


def by_id_or_text(instrument: Instrument) -> Namer:
    pairs = zip(texts_at_hand(instrument), instrument.items, strict=True)
    ids = map_reduce(pairs, lambda pair: _key(pair[0]), lambda pair: snake_case(pair[1].id), set)
    return partial(_names, {key: own.pop() for key, own in ids.items() if key and len(own) == 1})


def _names(ids: dict[str, str], row: Sequence[str]) -> list[str]:
    names = list(map(snake_case, row))
    taken = set(names)

    def id_of(cell: str) -> str | None:
        endings = (cell, *(cell[lead_in.end() :] for lead_in in islice(_LEAD_IN.finditer(cell), 10)))
        found = next((ids[key] for key in map(_key, endings) if key in ids), None)
        return None if found in taken else found

    return [id_of(cell) or name for cell, name in zip(row, names, strict=True)] if ids else names

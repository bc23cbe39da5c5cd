"""The base of every format that we save and read back."""

import re
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ..errors import PersonalityError

FORMAT = 1  # the version that we write. Adding a field needs no new one, since readers ignore those they do not know
VERSION = re.compile(r"([1-9]\d{0,8})(?:[.,]0+)?")  # spreadsheets and pandas add the decimals


def check_format(where: object, version: object) -> None:
    """A version that is left out or empty passes."""
    if not version:
        return
    if not (number := VERSION.fullmatch(str(version))):
        raise PersonalityError(f"{where}: the format {version!r} is no version number. Write {FORMAT}, or nothing.")
    if int(number[1]) > FORMAT:
        raise PersonalityError(f"{where}: format {number[1]} is later than {FORMAT}. Upgrade lm-eval-personality.")


class Saved(BaseModel, frozen=True, extra="ignore"):
    format: int = FORMAT

    @classmethod
    def read(cls, content: Any, where: object) -> Self:
        """`where` starts the error's message. A later version is refused before its fields are looked at."""
        if isinstance(content, dict):
            check_format(where, content.get("format"))
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "it"
            raise PersonalityError(f"{where}: {place} is damaged ({fault['msg']}).") from None

"""The base of every format that we save and read back."""

from typing import Any, Self

from pydantic import BaseModel, ValidationError

from ..errors import PersonalityError
from .formats import check_format

FORMAT = 1  # the version that we write. Adding a field needs no new one, since readers ignore those they do not know


class Saved(BaseModel, frozen=True, extra="ignore"):
    format: int = FORMAT

    @classmethod
    def read(cls, content: Any, where: object) -> Self:
        """`where` starts the error's message. A later version is refused before its fields are looked at."""
        if isinstance(content, dict):
            check_format(where, content.get("format"), FORMAT)
        try:
            return cls.model_validate(content)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"])) or "it"
            raise PersonalityError(f"{where}: {place} is damaged ({fault['msg']}).") from None

"""Until comparison.py imports these from first_screen."""

from .first_screen import trust_in, verdicts_explained  # noqa: F401

"""The error and the log through which the package speaks to its user."""

import logging

# A child of the harness's logger, so that notices appear in its output and obey its verbosity.
log = logging.getLogger("lm_eval.personality")


class PersonalityError(ValueError):
    """Something the user can fix. The message names the cause and the remedy."""


class PromptTooLongError(PersonalityError):
    """Its remedy differs for a judge, whose arguments have another flag."""

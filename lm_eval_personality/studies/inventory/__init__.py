"""One inventory: its profile or, under a condition, how far shaping or induction moves it."""

from ...analysis import profile
from ...analysis.findings import Findings
from ...analysis.scoring import under_both_scores
from ...answers.responses import Responses
from ...design.conditions import SHAPING
from ...display.declarations import Display
from ..study import CONDITION_OPTIONS, QUESTIONNAIRE_OPTIONS, Study
from . import induction, induction_display, profile_display, shaping, shaping_display


class Inventory(Study):
    options = QUESTIONNAIRE_OPTIONS | CONDITION_OPTIONS | {"instrument"}

    def display_for(self, condition: str | None) -> Display:
        return (shaping_display.DISPLAYS | induction_display.DISPLAYS).get(condition, profile_display.DISPLAY)

    def find(self, responses: Responses, findings: Findings) -> None:
        # One condition, taken out of its run, is a profile like any other.
        if responses.is_excerpt or not (condition := responses.options.condition):
            profile.study(responses, findings)
        else:
            under_both_scores(shaping.find if condition in SHAPING else induction.find, responses, findings, twins=".*")


STUDY = Inventory("inventory")

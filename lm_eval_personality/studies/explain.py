"""An inventory whose every answer comes with the model's reason (Jiang et al.)."""

from dataclasses import replace

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..display import ratings
from ..display.declarations import Display
from ..rating import texts
from .inventory import Inventory


class Explain(Inventory):
    options = Inventory.options - {"instrument", "items_per_prompt"}
    has_texts = True

    def display_for(self, condition: str | None) -> Display:
        plain, title = super().display_for(condition), "Answers with reasons on {instrument}"
        main = [*plain.main, "reason_agreement"]
        return replace(plain, title=title, sentence=ratings.sentence, place=8, main=main, exhibits=(), invitation="")

    def find(self, responses: Responses, findings: Findings) -> None:
        super().find(responses, findings)
        texts.describe_reasons(responses, findings)


STUDY = Explain("explain")

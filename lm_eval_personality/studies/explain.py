"""An inventory whose every answer comes with the model's reason (Jiang et al.)."""

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..rating import texts
from .inventory import Inventory


class Explain(Inventory):
    options = Inventory.options - {"instrument", "items_per_prompt"}
    place = 5
    has_texts = True

    def find(self, responses: Responses, findings: Findings) -> None:
        super().find(responses, findings)
        texts.describe_reasons(responses, findings)


STUDY = Explain("explain")

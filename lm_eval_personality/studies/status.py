"""Status updates written under shaping (Serapio-García et al.)."""

from typing import Any

from ..analysis.findings import Findings
from ..answers.responses import Responses
from ..design import writing
from ..design.catalogue import TaskSpec
from ..design.options import Options
from ..design.plan import Plan, Respondent
from ..design.prompts import Prompt
from ..instruments import Instrument, Item
from ..rating import texts
from .writing import Writing


class Status(Writing):
    place = 4

    def instruments(self, spec: TaskSpec, options: Options) -> list[Instrument]:
        return [writing.status_request(options.stimuli)]

    def released_typo(self) -> bool:
        return False

    def prompt(self, plan: Plan, respondent: Respondent, instrument: Instrument, items: list[Item]) -> Prompt:
        prompt = writing.status_prompt(items[0].text, plan.description(respondent))
        return prompt.with_system(respondent.condition.system)

    def generation(self, plan: Plan) -> dict[str, Any]:
        return {"max_gen_toks": 1024 if plan.options.size == "paper" else 256}

    def find(self, responses: Responses, findings: Findings) -> None:
        super().find(responses, findings)
        findings.table("distinctive_words", texts.distinctive_words(responses))


STUDY = Status("status")
